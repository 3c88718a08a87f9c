"""The ways in which single items could match, and a greedy choice among them."""

from collections import defaultdict
from collections.abc import Iterable

from drsalign.errors import TooLargeError
from drsalign.matching.items import Candidate, NumberedItems, Prefer

MAX_CANDIDATES = 500_000
"""Every candidate is held in memory, and the solver has a column for each."""

Group = tuple[list[int], list[int]]
"""The system items and the gold items of one label."""


def shared_labels(system: NumberedItems, gold: NumberedItems) -> list[Group]:
    theirs = gold.by_label()
    return [(ours, theirs[label]) for label, ours in system.by_label().items() if label in theirs]


def label_bound(system: NumberedItems, gold: NumberedItems, groups: Iterable[Group]) -> int:
    """The best score if variables were no obstacle: within each label, the heaviest items pair up."""
    bound = 0
    for ours, theirs in groups:
        left = sorted([system.weights[i] for i in ours], reverse=True)
        right = sorted([gold.weights[j] for j in theirs], reverse=True)
        bound += sum(map(int.__mul__, left, right))
    return bound


def candidates(
    system: NumberedItems, gold: NumberedItems, groups: list[Group], prefer: Prefer | None, unit: int
) -> list[Candidate]:
    """Every candidate, the most promising first. Its gain is `unit` for each point, and one more if it is preferred."""
    if (count := sum(len(ours) * len(theirs) for ours, theirs in groups)) > MAX_CANDIDATES:
        size = f"they have {count:,} pairs of like items, and the limit is {MAX_CANDIDATES:,}"
        raise TooLargeError(f"the graphs are too large to match: {size}. Split them into smaller ones.")
    found = []
    support: defaultdict[tuple[int, int], float] = defaultdict(float)
    for ours, theirs in groups:
        targets = [(j, gold.variables[j]) for j in theirs]
        if gold.symmetric[theirs[0]]:
            targets += [(j, (*names[:-2], *reversed(names[-2:]))) for j, names in targets if len(set(names[-2:])) == 2]
        shapes = [(j, variables, len(set(variables))) for j, variables in targets]
        # A link that a rare label asks for is more likely right than one that a common label does.
        rarity = 1 / (len(ours) * len(theirs) * unit)
        for i in ours:
            own, weight = system.variables[i], system.weights[i] * unit
            distinct = len(set(own))
            for j, variables, other_distinct in shapes:
                links = tuple(zip(own, variables, strict=True))
                if distinct < len(own):
                    links = tuple(dict.fromkeys(links))
                # The links are one to one only if both items repeat their variables in the same places.
                if distinct == other_distinct == len(links):
                    bonus = 1 if prefer and prefer(i, j) else 0
                    gain = weight * gold.weights[j] + bonus
                    found.append(Candidate(gain, i, j, links))
                    for link in links:
                        support[link] += gain * rarity * (1 + bonus)
    # A candidate is as promising as its weakest link.
    return sorted(found, key=lambda candidate: -min(map(support.__getitem__, candidate.links), default=0))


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
