"""What a check finds wrong with a DRS."""

from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from drsalign.drs.clause import Clause

_LONGEST_NAME = 50
"""No predicate is nearly so long, and comparing takes time."""
_LEAST_LIKENESS = 0.66
"""Two letters in three, so that one slip in an operator such as EQU is still recognised."""


class Reason(StrEnum):
    """Which rule is broken."""

    # Referee's rules, for clauses.
    TOO_FEW_FIELDS = "too_few_fields"
    ARITY = "arity"
    UNKNOWN_OPERATOR = "unknown_operator"
    ARGUMENT_SYNTAX = "argument_syntax"
    TYPE_CLASH = "type_clash"
    SEGMENTS = "segments"
    LOOP = "loop"
    DISCONNECTED = "disconnected"
    MAIN_BOX = "main_box"
    UNBOUND = "unbound"
    # The official scorer's rules, for SBN.
    EMPTY = "empty"
    UNKNOWN_TOKEN = "unknown_token"
    MISSING_ARGUMENT = "missing_argument"
    OPEN_NAME = "open_name"
    INDEX = "index"
    NO_CONCEPT = "no_concept"
    CYCLE = "cycle"
    UNWRITABLE = "unwritable"


class Fault(NamedTuple):
    """One way in which a DRS is ill-formed."""

    reason: Reason
    message: str
    clause: Clause | None
    """The clause at fault or, for a fault of the whole structure, one that takes part in it. None if there is none."""
    variables: tuple[str, ...] = ()
    """The boxes of a loop or an island, all in a cycle, or the variable that is unbound or of two kinds."""
    document_line: int | None = None
    """Where the document starts, for a fault that has no clause."""

    @property
    def line(self) -> int | None:
        return self.clause.line if self.clause else self.document_line


@lru_cache(maxsize=1024)
def did_you_mean(name: str, known: tuple[str, ...]) -> str:
    """A sentence to append to a message, with the known name that is most like `name`. Empty if none is close.

    >>> did_you_mean("Sorce", ("Source", "SOURCE")), did_you_mean("Owl", ("Source",))
    (' Did you mean "Source"?', '')
    """
    # Some names differ only in case. The later of the two wins: the one in the name's style.
    styled = sorted(set(known) - {name}, key=lambda other: other.isupper() == name.isupper())
    folded = {other.lower(): other for other in styled}
    close = get_close_matches(name[:_LONGEST_NAME].lower(), folded, n=1, cutoff=_LEAST_LIKENESS)
    return f' Did you mean "{folded[close[0]]}"?' if close else ""
