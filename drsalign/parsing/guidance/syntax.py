"""What the syntax head predicts of a passage. As in a graph, position `i + 1` is word `i`."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drsalign.parsing.assembly import LIKELY
from drsalign.text.english import ARTICLES, COORDINATORS, PREPOSITIONS, word_set

Chances = NDArray[np.float32]


class Relation(IntEnum):
    """What one word is to another, which governs it. A word may have several governors, as a shared subject has."""

    NONE = 0
    SUBJECT = 1
    """Of a verb in the active voice, which is the `by` phrase of a passive."""
    OBJECT = 2
    """Direct or indirect, or the subject of a passive."""
    OBLIQUE = 3
    """Any other noun that goes with a verb, mostly after a preposition."""
    BEARER = 4
    """The subject of an adjective or a noun: `Ann` in `Ann is tall`."""
    MODIFIER = 5
    """An adjective, a number, a possessor or another noun that describes a noun."""
    CONJUNCT = 6
    """Each later member of a list, to the first."""
    APPOSITION = 7
    """Another description of the same thing, before or after it."""
    CLAUSE = 8
    """The predicate of a subordinate clause."""


class WordClass(IntEnum):
    OTHER = 0
    NOUN = 1
    """Pronouns and names too."""
    ADJECTIVE = 2
    VERB = 3
    PASSIVE = 4
    COMMAND = 5


VERBS = (WordClass.VERB, WordClass.PASSIVE, WordClass.COMMAND)


class NameType(IntEnum):
    PERSON = 0
    ORGANISATION = 1
    PLACE = 2
    OTHER = 3
    """Any other proper noun, such as a title, a product or a month."""


NO_NAME = 0
BEGINS = range(1, 1 + len(NameType))
CONTINUES = range(BEGINS.stop, BEGINS.stop + len(NameType))
NAME_TAGS = CONTINUES.stop
"""A word is in no name, begins one of some type, or continues one."""


ARGUMENTS = (Relation.SUBJECT, Relation.OBJECT, Relation.OBLIQUE)
SURE_MODIFIER = 0.8
"""What it takes to overrule the network on a modifier or an apposition, which the PMB often treats unlike syntax."""
_FAINT = 0.2
"""A dependency that is less likely than this guides nothing."""
_SURE_NAME = 0.7
"""What it takes for the head to say where a name is. Below that, it only has a vote on the type."""
_NEVER_LAST = PREPOSITIONS | COORDINATORS | ARTICLES | {"-", ",", "&"}
_PLACE_TITLES = word_set("mt mount st saint ft fort lake cape")
_LEGAL_FORMS = word_set("inc ltd llc llp plc corp co")
"""They belong to the name before them, even after a comma."""


class Dependency(NamedTuple):
    governor: int
    dependent: int
    relation: Relation
    chance: float
    """That the two words are related at all."""


class Syntax:
    """The head's probabilities for one passage, and the dependencies and names that they make likely."""

    def __init__(self, forms: list[str], relations: Chances, classes: Chances, tags: Chances) -> None:
        """The arrays are (governors, dependents, relations), (positions, word classes) and (positions, NAME_TAGS)."""
        self.forms = ["", *map(str.lower, forms)]
        """By position."""
        self.classes: list[list[float]] = classes.tolist()
        self.nameless: list[float] = tags[:, NO_NAME].tolist()
        """For each position, the probability that it is in no name."""
        self.dependencies = _dependencies(relations)
        types = tags[:, BEGINS.start : BEGINS.stop] + tags[:, CONTINUES.start : CONTINUES.stop]
        types[:, NameType.OTHER] += tags[:, NO_NAME]
        self.names = _names(self.forms, tags, types)
        """For the first position of each person's, organisation's or place's name, the position after its last."""
        for start, stop in self.names.items():
            types[start] = _vote(types[start:stop])
        self.types: list[list[float]] = types.tolist()
        """For each position, the probability of each `NameType`. The first word of a name speaks for all of it."""

    def chance(self, position: int, *classes: WordClass) -> float:
        """That a word is of one of some classes."""
        return sum([self.classes[position][one] for one in classes])


def _dependencies(relations: Chances) -> list[Dependency]:
    related = 1 - relations[..., Relation.NONE]
    pairs = np.nonzero(related > _FAINT)
    likeliest = relations[pairs][:, Relation.NONE + 1 :].argmax(-1) + 1
    rows = zip(*(column.tolist() for column in (*pairs, likeliest, related[pairs])), strict=True)
    return [Dependency(one, other, Relation(kind), chance) for one, other, kind, chance in rows if one and other]


def _names(forms: list[str], tags: Chances, types: Chances) -> dict[int, int]:
    """Where a name starts and ends is settled first, whatever its type."""
    is_opening = tags[:, BEGINS.start : BEGINS.stop].sum(-1) > tags[:, CONTINUES.start : CONTINUES.stop].sum(-1)
    names: dict[int, int] = {}
    start = stop = 0
    for position in (np.flatnonzero(types[1:, NameType.OTHER] < LIKELY) + 1).tolist():
        is_legal_form = forms[position] in _LEGAL_FORMS and forms[stop:position] in ([], [","])
        is_next = position == stop and not is_opening[position]
        is_hyphenated = forms[stop:position] == ["-"] and types[[start, position], NameType.PERSON].min() > LIKELY
        if not (start and (is_legal_form or is_next or is_hyphenated or _are_initials(forms[start:position]))):
            start = _opening(forms, position) if types[position].argmax() != NameType.PERSON else position
        stop = position + 1
        if forms[position] not in _NEVER_LAST:
            names[start] = stop
    return {start: stop for start, stop in names.items() if 1 - _vote(types[start:stop])[NameType.OTHER] > _SURE_NAME}


def _are_initials(forms: list[str]) -> bool:
    """`R. E.` is no whole name, and goes with the next."""
    return all(len(letter) == 1 for letter in forms[::2]) and forms[1::2] == ["."] * len(forms[::2])


def _opening(forms: list[str], first: int) -> int:
    """Where the name of a place starts, given its first word. A treebank takes the `Mt.` of `Mt. Aso` for a title."""
    before = first - 2 if forms[first - 1] == "." else first - 1
    return before if forms[before] in _PLACE_TITLES else first


def _vote(types: Chances) -> Chances:
    """The type of a name, from those of its words. The comma before a legal form has no say."""
    return types[types[:, NameType.OTHER] < LIKELY].mean(0)
