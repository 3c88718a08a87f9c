"""What the syntax head predicts of a passage. As in a graph, position `i + 1` is word `i`."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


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


class Syntax(NamedTuple):
    """Probabilities."""

    relations: NDArray[np.float32]
    """(governors, dependents, relations)"""
    classes: NDArray[np.float32]
    """(positions, word classes)"""
    names: NDArray[np.float32]
    """(positions, NAME_TAGS)"""
