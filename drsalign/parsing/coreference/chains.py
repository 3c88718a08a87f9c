"""From the chances of antecedents to chains of mentions. A doubtful link is left out.

A mention's chance of a chain is the sum over that chain's members, weighed by how well the whole chain fits it. Names
and nouns are settled first, in the order of the text, and then the pronouns.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from drsalign.drs.concept import FEMALE, MALE
from drsalign.drs.merges import Merges
from drsalign.extraction.entity import coarse_type
from drsalign.parsing.coreference.kinds import Kinds
from drsalign.parsing.coreference.mentions import Determiner, Kind, Mention
from drsalign.parsing.coreference.names import Name, are_alike, name_of
from drsalign.parsing.coreference.referents import Referent
from drsalign.text.english import POSSESSIVES, REFLEXIVES, word_set

Choices = list[tuple[int, float]]
"""A mention's likelier candidates, by their numbers, with the chance of each. The rest is that of having none."""

# These were chosen on the dev sets.
_SURE = {Kind.NAME: 0.4, Kind.NOUN: 0.6, Kind.LIST: 0.6, Kind.HE: 0.5, Kind.SHE: 0.5, Kind.IT: 0.6, Kind.THEY: 0.6}
"""The chance that a link needs, by the kind of its anaphor."""
_CLASH = 0.05
"""What is left of the odds of a chain whose pronouns or names are unlike the mention."""
_NEW_DESCRIPTION = 0.3
"""Likewise, of a named person whom nothing has yet called by the mention's noun. `The farmer` may well be another."""
_SAME_NAME = 10
"""The odds grow by this for a chain that has the very same name."""
_OVERRULING = 0.5
"""The chance at which a pronoun is taken from the antecedent that the parser gave it in its own passage."""
_SINGULAR = 0.7
"""The chance of having no antecedent but single people, at which `they` is taken for two of them."""
_PAIR = 2
_OTHER_SEX = {
    Kind.HE: word_set("woman girl lady mother wife daughter sister aunt niece grandmother widow queen bride"),
    Kind.SHE: word_set("man boy gentleman father husband son brother uncle nephew grandfather widower king prince"),
}
"""The common nouns that each pronoun cannot stand for."""
_TITLES = {
    **dict.fromkeys(word_set("mr mister sir lord"), Kind.HE),
    **dict.fromkeys(word_set("mrs ms miss lady dame madam"), Kind.SHE),
}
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
        self._titles: dict[int, Kind] = {}
        self._people: set[int] = set()
        self._kinds = Kinds(self.merges)
        self._pronouns: dict[int, Counter[Kind]] = defaultdict(Counter)
        self._names: dict[int, list[Name]] = defaultdict(list)
        self._words: dict[int, set[str]] = defaultdict(set)
        self._parsed: dict[tuple[int, str], int] = {}
        """The mention that was settled first, for each referent of a passage."""
        for number in sorted(range(len(mentions)), key=lambda number: mentions[number].is_pronoun):
            self._settle(number, choices[number])

    def _settle(self, number: int, choices: Choices) -> None:
        mention, referent = self.mentions[number], self.referents[number]
        name = name_of(referent.name) if referent else ()
        chances = self._chances(number, name, choices)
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
        if referent and not mention.is_pronoun:
            self._link_by_kind(number, referent)
        self._note(number, name)

    def _link_by_kind(self, number: int, referent: Referent) -> None:
        """Give a noun that has come to no name the named thing of its kind, if one stands out."""
        mention, passage = self.mentions[number], self.passages[number]
        is_named = bool(referent.name or self._names[self.merges.find(number)])
        if not is_named and not referent.is_specified and (found := self._kinds.likeliest(mention, passage)):
            chain, chance = found
            if is_named := chance > _SURE[Kind.NOUN]:
                self.merges.merge(number, into=chain)
                self.chances[number] = chance
        if is_named:
            self._kinds.add(number, passage, referent.concept)

    def _note(self, number: int, name: Name) -> None:
        """Keep what a settled mention tells of its chain."""
        mention, referent, chain = self.mentions[number], self.referents[number], self.merges.find(number)
        self._words[chain].update(mention.words)
        if mention.is_pronoun:
            self._pronouns[chain][mention.kind] += 1
        elif name and name not in self._names[chain] and len(self._names[chain]) < _MOST_NAMES:
            self._names[chain].append(name)
        if title := _title(mention):
            self._titles[chain] = title
        if referent and name and referent.concept in (MALE, FEMALE):
            self._people.add(chain)

    def _parsed_chain(self, number: int) -> int:
        """The chain that the parser has put a mention in, or else its own."""
        if not (referent := self.referents[number]):
            return number
        return self.merges.find(self._parsed.setdefault((self.passages[number], referent.same), number))

    def _chances(self, number: int, name: Name, choices: Choices) -> dict[int, float]:
        """That of each chain."""
        odds: dict[int, float] = defaultdict(float)
        for other, chance in choices:
            if not self._is_too_late(other, number):
                odds[self.merges.find(other)] += chance
        none = max(1 - sum(odds.values()), 0)
        for chain in odds:
            if self.mentions[number].is_pronoun:
                odds[chain] *= self._pronoun_fit(self.mentions[number], chain)
            elif {_title(self.mentions[number]), self._titles.get(chain)} == {Kind.HE, Kind.SHE}:
                odds[chain] = 0
            elif name:
                odds[chain] *= self._name_fit(name, chain)
            else:
                odds[chain] *= self._noun_fit(number, chain)
        total = none + sum(odds.values())
        if self._follows_new_subject(number):
            near = self._near(number)
            odds = {chain: own for chain, own in odds.items() if chain in near}
        return {chain: own / total for chain, own in odds.items() if own}

    def _is_too_late(self, name: int, pronoun: int) -> bool:
        """A name may follow its pronoun in `when he left, Tom wept` and `his dog bit Tom`, but not in `he met Tom`."""
        own, other = self.mentions[pronoun], self.mentions[name]
        is_same_clause = self.passages[name] == self.passages[pronoun] and own.commas == other.commas
        return name > pronoun and is_same_clause and own.head not in POSSESSIVES

    def _find_members(self, they: int, chances: dict[int, float]) -> None:
        """The corpora have too few split antecedents to learn from. So this takes only the plainest case.

        Nothing plural fits, and just two people are mentioned in its passage and the one before.
        """
        people = {chain for chain in self._people & self._near(they) if chain < they}
        singular = 1 - sum(chance for chain, chance in chances.items() if chain not in people)
        if len(people) == _PAIR and singular > _SINGULAR:
            self.members[they], self.chances[they] = sorted(people), singular

    def _near(self, number: int) -> set[int]:
        """The chains that are mentioned in the passage before a mention's, or in its own."""
        start = bisect_left(self.passages, self.passages[number] - 1)
        return set(map(self.merges.find, range(start, bisect_right(self.passages, self.passages[number]))))

    def _follows_new_subject(self, number: int) -> bool:
        """Whether the passage before a `he` or `she` opens with a noun for some person, who may be meant.

        The head trusts a run of pronouns too far. To pass over such a subject for someone further back is doubtful.
        """
        kind, passage = self.mentions[number].kind, self.passages[number]
        if kind not in _OTHER_SEX:
            return False
        before = range(bisect_left(self.passages, passage - 1), bisect_left(self.passages, passage))
        first = next((other for other in before if self.referents[other]), None)
        if first is None or not (referent := self.referents[first]):
            return False
        noun = self.mentions[first]
        is_one = noun.kind is Kind.NOUN and noun.determiner is not Determiner.NONE and not noun.head.endswith("s")
        return is_one and noun.head not in _OTHER_SEX[kind] and coarse_type(referent.concept) == "person"

    def _noun_fit(self, number: int, chain: int) -> float:
        """A noun may describe anything named. But with no name, `the bill` is seldom the `note` of another passage."""
        is_apart = self.passages[chain] != self.passages[number]
        is_other_noun = self.mentions[chain].head != self.mentions[number].head
        if is_apart and is_other_noun and not self._names[chain]:
            return _CLASH
        is_new = chain in self._people and self.mentions[number].head not in self._words[chain]
        return _NEW_DESCRIPTION if is_apart and is_new else 1.0

    def _pronoun_fit(self, pronoun: Mention, chain: int) -> float:
        counts = self._pronouns[chain]
        if self._titles.get(chain, pronoun.kind) is not pronoun.kind and pronoun.kind in _OTHER_SEX:
            return 0
        if pronoun.kind is Kind.THEY and chain in self._people:
            return _CLASH
        usual = max(counts, key=counts.__getitem__, default=pronoun.kind)
        # A firm or a team may be both.
        return 1.0 if usual is pronoun.kind or {usual, pronoun.kind} == {Kind.IT, Kind.THEY} else _CLASH

    def _name_fit(self, name: Name, chain: int) -> float:
        known = self._names[chain]
        if not known:
            return 1.0
        if name in known:
            return _SAME_NAME
        unlike = [other for other in known if not are_alike(name, other)]
        # `Lars Berg` is like `Berg`, but not if that is `Anna Berg`. `Anna` need not be like `Berg`.
        has_rival = len(name) > 1 and any(len(other) > 1 for other in unlike)
        return _CLASH if has_rival or unlike == known else 1.0


def _title(mention: Mention) -> Kind | None:
    """The pronoun that a name's title calls for. It is all that tells `Mrs Berg` from `Mr Berg`."""
    titles = (_TITLES[word] for word in mention.words if word in _TITLES)
    return next(titles, None) if mention.kind is Kind.NAME else None
