"""From chains of mentions to links between referents."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from drsalign.drs import Concept
from drsalign.drs.concept import FEMALE, MALE
from drsalign.parsing.coreference.chains import Chains
from drsalign.parsing.coreference.mentions import Determiner, Kind, Mention
from drsalign.parsing.coreference.referents import Referent
from drsalign.text.english import REFLEXIVES

_GENDERS = {Kind.HE: MALE, Kind.SHE: FEMALE}
_DIGITS = 2
"""Of a confidence. Further digits depend on what else was in the batch."""


class Variable(NamedTuple):
    """A referent in the DRS of one passage."""

    passage: int
    name: str


class Link(NamedTuple):
    anaphor: Variable
    antecedent: Variable
    """It is in the same passage or an earlier one, and is not itself the same as some other."""
    mention: Mention
    """The anaphor's."""
    confidence: float
    is_member: bool = False
    """Whether the antecedent is only one of those that the anaphor stands for: `Nora met Felix. They left.`"""


class Resolution(NamedTuple):
    links: list[Link]
    genders: dict[Variable, Concept]
    """The names whose gender the parser guessed wrongly, with the one that the rest of the text shows."""


class _Member(NamedTuple):
    variable: Variable
    mention: Mention
    referent: Referent
    chance: float


def resolution(chains: Chains, referents: Sequence[Referent | None]) -> Resolution:
    """Each chain's referents are linked to its first. `referents` has that of each mention."""
    found = Resolution([], {})
    firsts: dict[int, _Member] = {}
    for chain, members in _members(chains, referents).items():
        first, *later = linked = list(_linked(members))
        firsts[chain] = first
        found.links.extend(Link(one.variable, first.variable, one.mention, one.chance) for one in later)
        found.genders.update(_genders(linked))
    for they, people in chains.members.items():
        if (group := firsts.get(they)) and all(person in firsts for person in people):
            parts = (firsts[person].variable for person in people)
            found.links.extend(Link(group.variable, part, group.mention, group.chance, True) for part in parts)
    return found


def _members(chains: Chains, referents: Sequence[Referent | None]) -> dict[int, list[_Member]]:
    """Those of each chain, in order. A referent that two chains claim stays with that of its name or noun."""
    found: dict[int, _Member] = {}
    for number, (mention, referent) in enumerate(zip(chains.mentions, referents, strict=True)):
        if referent:
            chance = round(chains.chances.get(number, 1.0), _DIGITS)
            found[number] = _Member(Variable(chains.passages[number], referent.same), mention, referent, chance)
    owners: dict[Variable, int] = {}
    for number in sorted(found, key=lambda number: found[number].mention.is_pronoun):
        owners.setdefault(found[number].variable, chains.merges.find(number))
    members = defaultdict(list)
    for number, member in found.items():
        if owners[member.variable] == (chain := chains.merges.find(number)):
            members[chain].append(member)
    return members


def _linked(chain: Sequence[_Member]) -> Iterator[_Member]:
    """The members whose referents become one, each referent once. In a passage, a name comes first."""
    is_first = True
    for _, members in groupby(chain, key=lambda member: member.variable.passage):
        taken: dict[Variable, _Member] = {}
        for member in sorted(members, key=lambda member: (not member.referent.name, member.mention.span)):
            if member.variable in taken or any(_are_apart(member, other) for other in taken.values()):
                continue
            if is_first or _is_anaphoric(member):
                taken[member.variable], is_first = member, False
        yield from taken.values()


def _is_anaphoric(member: _Member) -> bool:
    """`A poet` and `poets` bring a new referent, though a corpus may chain them to an earlier one."""
    is_indefinite = member.mention.kind is Kind.NOUN and member.mention.determiner is Determiner.INDEFINITE
    return bool(member.referent.name) or not (is_indefinite or member.mention.is_bare)


def _are_apart(one: _Member, other: _Member) -> bool:
    """Whether the DRS relates the two, as in `Ann saw her` and `Ann is the mayor`, and so needs them both."""
    is_alias = one.referent.name and other.referent.name and other.referent.variable in one.referent.neighbours
    if is_alias or one.mention.head in REFLEXIVES:
        return False
    return not one.referent.neighbours.isdisjoint(other.referent.neighbours)


def _genders(chain: Sequence[_Member]) -> dict[Variable, Concept]:
    names = [member for member in chain if member.referent.name and member.referent.concept in (MALE, FEMALE)]
    shown = Counter(_GENDERS[member.mention.kind] for member in chain if member.mention.kind in _GENDERS)
    if not names:
        return {}
    gender = max(shown, key=shown.__getitem__, default=names[0].referent.concept)
    return {member.variable: gender for member in names if member.referent.concept != gender}
