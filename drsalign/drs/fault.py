"""What a check finds wrong with a DRS."""

from enum import StrEnum
from typing import NamedTuple

from drsalign.drs.clause import Clause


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
