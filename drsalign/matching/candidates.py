"""The ways in which single items could match, and a greedy choice among them."""

from collections import defaultdict
from collections.abc import Iterable

from drsalign.matching.items import Candidate, Graph, Prefer, TooLargeError

MAX_CANDIDATES = 500_000

Group = tuple[list[int], list[int]]
"""The system items and the gold items of one label."""


def shared_labels(system: Graph, gold: Graph) -> list[Group]:
    theirs = gold.by_label()
    return [(ours, theirs[label]) for label, ours in system.by_label().items() if label in theirs]


def label_bound(system: Graph, gold: Graph, groups: Iterable[Group]) -> int:
    """The best score if variables were no obstacle: within each label, the heaviest items pair up."""
    bound = 0
    for ours, theirs in groups:
        left = sorted([system.weights[i] for i in ours], reverse=True)
        right = sorted([gold.weights[j] for j in theirs], reverse=True)
        bound += sum(map(int.__mul__, left, right))
    return bound


def candidates(system: Graph, gold: Graph, groups: list[Group], prefer: Prefer | None, unit: int) -> list[Candidate]:
    """Every candidate, the most promising first. Its gain is `unit` for each point, and one more if it is preferred."""
    if (count := sum(len(ours) * len(theirs) for ours, theirs in groups)) > MAX_CANDIDATES:
        size = f"they have {count:,} pairs of like items, and the limit is {MAX_CANDIDATES:,}"
        raise TooLargeError(f"the graphs are too large to match: {size}. Split them into smaller ones.")
    found = []
    support: defaultdict[tuple[int, int], float] = defaultdict(float)
    for ours, theirs in groups:
        targets = [(j, gold.variables[j]) for j in theirs]
        if gold.symmetric[theirs[0]]:
            targets += [(j, (*v[:-2], *v[:-3:-1])) for j, v in targets if len(set(v[-2:])) == 2]
        shapes = [(j, variables, len(set(variables))) for j, variables in targets]
        rarity = 1 / (len(ours) * len(theirs) * unit)
        for i in ours:
            own, weight = system.variables[i], system.weights[i] * unit
            distinct = len(set(own))
            for j, variables, other_distinct in shapes:
                links = tuple(zip(own, variables, strict=True))
                if distinct < len(own):
                    links = tuple(dict.fromkeys(links))
                if distinct == other_distinct == len(links):
                    preferred = bool(prefer and prefer(i, j))
                    gain = weight * gold.weights[j] + preferred
                    found.append(Candidate(gain, i, j, links))
                    for link in links:
                        support[link] += gain * rarity * (1 + preferred)
    return sorted(found, key=lambda c: -min(map(support.__getitem__, c.links), default=0))


class Selection:
    """Candidates that agree with each other."""

    def __init__(self) -> None:
        self.taken: list[Candidate] = []
        self._partner: dict[int, int] = {}
        self._ours: set[int] = set()
        self._theirs: set[int] = set()

    def allows(self, candidate: Candidate) -> bool:
        _, i, j, links = candidate
        if i in self._ours or j in self._theirs:
            return False
        partner = self._partner
        return all(partner.get(u, v) == v and partner.get(v, u) == u for u, v in links)

    def take(self, candidate: Candidate) -> None:
        self.taken.append(candidate)
        self._ours.add(candidate.system)
        self._theirs.add(candidate.gold)
        for u, v in candidate.links:
            self._partner[u], self._partner[v] = v, u

    def extended(self, ordered: Iterable[Candidate]) -> list[Candidate]:
        """All that is taken, after taking each of `ordered` that agrees with those before it."""
        for candidate in filter(self.allows, ordered):
            self.take(candidate)
        return self.taken


def greedy(ordered: Iterable[Candidate]) -> list[Candidate]:
    return Selection().extended(ordered)
