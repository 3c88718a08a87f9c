"""From the chances of antecedents to chains of mentions. A doubtful link is left out.

A mention's chance of a chain is the sum over that chain's members, weighed by how well the whole chain fits it. Names
and nouns are settled first, in the order of the text, and then the pronouns.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

from drsalign.drs.concept import FEMALE, MALE
from drsalign.drs.merges import Merges
from drsalign.parsing.coreference.mentions import Kind, Mention
from drsalign.parsing.coreference.names import Name, are_alike, name_of
from drsalign.parsing.coreference.referents import Referent
from drsalign.text.english import REFLEXIVES

Choices = list[tuple[int, float]]
"""A mention's likelier candidates, by their numbers, with the chance of each. The rest is that of having none."""

# These were chosen on the dev sets.
_SURE = {Kind.NAME: 0.6, Kind.NOUN: 0.6, Kind.LIST: 0.6, Kind.HE: 0.5, Kind.SHE: 0.5, Kind.IT: 0.6, Kind.THEY: 0.6}
"""The chance that a link needs, by the kind of its anaphor."""
_CLASH = 0.05
"""What is left of the odds of a chain whose pronouns or names are unlike the mention."""
_OVERRULING = 0.5
"""The chance at which a pronoun is taken from the antecedent that the parser gave it in its own passage."""
_SINGULAR = 0.7
"""The chance of having no antecedent but single people, at which `they` is taken for two of them."""
_PAIR = 2
_MOST_NAMES = 8
"""A chain remembers so many spellings, to keep time linear."""


class Chains:
    """The arguments have an item for each mention of a text. A chain goes by the number of one of its mentions."""

    def __init__(
        self,
        mentions: Sequence[Mention],
        referents: Sequence[Referent | None],
        passages: Sequence[int],
        choices: Sequence[Choices],
    ) -> None:
        self.mentions, self.referents, self.passages = mentions, referents, passages
        self.merges = Merges[int]()
        self.chances: dict[int, float] = {}
        """That of each mention's link, if it has one."""
        self.overruled: list[int] = []
        """The pronouns that the parser tied to something else than is found here."""
        self.members: dict[int, list[int]] = {}
        """For a `they` with a split antecedent, the chains that it takes together."""
        self._people: set[int] = set()
        self._pronouns: dict[int, Counter[Kind]] = defaultdict(Counter)
        self._names: dict[int, list[Name]] = defaultdict(list)
        self._parsed: dict[tuple[int, str], int] = {}
        """The mention that was settled first, for each referent of a passage."""
        for number in sorted(range(len(mentions)), key=lambda number: mentions[number].is_pronoun):
            self._settle(number, choices[number])

    def _settle(self, number: int, choices: Choices) -> None:
        mention, referent = self.mentions[number], self.referents[number]
        name = name_of(referent.name) if referent else ()
        chances = self._chances(mention, name, choices)
        best = max(chances, key=chances.__getitem__, default=number)
        chance = chances.get(best, 0)
        if (parsed := self._parsed_chain(number)) not in (number, best):
            if chance > _OVERRULING and mention.is_pronoun and mention.head not in REFLEXIVES:
                self.overruled.append(number)
            else:
                best = parsed
        if parsed != number or chance > _SURE[mention.kind]:
            self.merges.merge(number, into=best)
            self.chances[number] = chance
        elif mention.kind is Kind.THEY:
            self._find_members(number, chances)
        chain = self.merges.find(number)
        if mention.is_pronoun:
            self._pronouns[chain][mention.kind] += 1
        elif name and name not in self._names[chain] and len(self._names[chain]) < _MOST_NAMES:
            self._names[chain].append(name)
        if referent and name and referent.concept in (MALE, FEMALE):
            self._people.add(chain)

    def _parsed_chain(self, number: int) -> int:
        """The chain that the parser has put a mention in, or else its own."""
        if not (referent := self.referents[number]):
            return number
        return self.merges.find(self._parsed.setdefault((self.passages[number], referent.same), number))

    def _chances(self, mention: Mention, name: Name, choices: Choices) -> dict[int, float]:
        """That of each chain."""
        odds: dict[int, float] = defaultdict(float)
        for other, chance in choices:
            odds[self.merges.find(other)] += chance
        none = max(1 - sum(odds.values()), 0)
        for chain in odds:
            odds[chain] *= self._pronoun_fit(mention, chain) if mention.is_pronoun else self._name_fit(name, chain)
        total = none + sum(odds.values())
        return {chain: own / total for chain, own in odds.items()}

    def _find_members(self, they: int, chances: dict[int, float]) -> None:
        """The corpora have too few split antecedents to learn from. So this takes only the plainest case.

        Nothing plural fits, and just two people have been mentioned since the start of the passage before.
        """
        start = bisect_left(self.passages, self.passages[they] - 1)
        people = self._people.intersection(map(self.merges.find, range(start, they)))
        singular = 1 - sum(chance for chain, chance in chances.items() if chain not in people)
        if len(people) == _PAIR and singular > _SINGULAR:
            self.members[they], self.chances[they] = sorted(people), singular

    def _pronoun_fit(self, pronoun: Mention, chain: int) -> float:
        counts = self._pronouns[chain]
        if pronoun.kind is Kind.THEY and chain in self._people:
            return _CLASH
        usual = max(counts, key=counts.__getitem__, default=pronoun.kind)
        # A firm or a team may be both.
        return 1.0 if usual is pronoun.kind or {usual, pronoun.kind} == {Kind.IT, Kind.THEY} else _CLASH

    def _name_fit(self, name: Name, chain: int) -> float:
        known = self._names[chain]
        if not name or not known or name in known:
            return 1.0
        unlike = [other for other in known if not are_alike(name, other)]
        # `Lars Berg` is like `Berg`, but not if that is `Anna Berg`. `Anna` need not be like `Berg`.
        has_rival = len(name) > 1 and any(len(other) > 1 for other in unlike)
        return _CLASH if has_rival or unlike == known else 1.0
