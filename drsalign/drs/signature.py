"""The predicates that each release of the Parallel Meaning Bank allows, and what their arguments are."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Protocol

from drsalign.drs.clause import Clause
from drsalign.drs.notation import CLAUSES, SBN, Notation
from drsalign.errors import InputError


class Kind(StrEnum):
    """What a clause does."""

    REF = "ref"
    CONCEPT = "concept"
    ROLE = "role"
    """Joins two terms. `Name` is one."""
    COMPARISON = "comparison"
    """An operator over two terms, such as EQU or SZP."""
    NESTING = "nesting"
    """Puts boxes inside its own, as NOT, IMP and PRP do."""
    RELATION = "relation"
    """Links boxes without nesting them, as CONTINUATION and, from 3.0.0, NEGATION do."""


@dataclass(frozen=True)
class Predicate:
    kind: Kind
    types: str
    """A letter for the box and each argument: `b` box, `x` referent, `c` constant, `t` referent or constant."""


CONCEPT = Predicate(Kind.CONCEPT, "bt")


@dataclass(frozen=True)
class Signature:
    release: str
    predicates: Mapping[str, Predicate]
    notation: Notation

    @property
    def is_sbn(self) -> bool:
        return self.notation is SBN

    def of(self, clause: Clause) -> Predicate | None:
        """The kind and types of a clause's predicate, or None if the release lacks it."""
        return CONCEPT if clause.sense is not None else self.predicates.get(clause.predicate)

    def boxes(self, clause: Clause) -> list[str]:
        """The variables that stand in box positions of a clause, its own box first."""
        types = predicate.types[1:] if (predicate := self.of(clause)) else ""
        inner = (a for a, letter in zip(clause.arguments, types, strict=False) if letter == "b")
        return [clause.box, *(a for a in inner if isinstance(a, str))]


SBN_4 = "4.0.0-sbn"
SBN_5 = "5.1.0"


class HasRelease(Protocol):
    """A document or a parser."""

    @property
    def release(self) -> str: ...


def releases() -> list[str]:
    return list(_tables())


def is_sbn(subject: HasRelease | str) -> bool:
    """Whether a document, or a release, is in SBN. Release 4.0.0 has both notations: its SBN is `4.0.0-sbn`.

    >>> is_sbn("5.1.0"), is_sbn("4.0.0-sbn"), is_sbn("4.0.0")
    (True, True, False)
    """
    return signature(subject if isinstance(subject, str) else subject.release).is_sbn


@cache
def signature(release: str) -> Signature:
    if release not in _tables():
        raise InputError(f'"{release}" is not a known release of the PMB. Choose from {", ".join(releases())}.')
    table = _tables()[release]
    predicates = dict(signature(table["extends"]).predicates) if "extends" in table else {}
    for name in table.get("drops", "").split():
        del predicates[name]
    for kind in Kind:
        for types, names in table.get(kind, {}).items():
            predicates |= dict.fromkeys(names.split(), Predicate(kind, types))
    if table.get("inverses"):
        roles = {name: predicate for name, predicate in predicates.items() if predicate.kind is Kind.ROLE}
        predicates = {f"{name}Of": predicate for name, predicate in roles.items()} | predicates
    return Signature(release, predicates, SBN if table.get("sbn") else CLAUSES)


@cache
def _tables() -> dict[str, dict]:
    return tomllib.loads((Path(__file__).parent / "data" / "signatures.toml").read_text())
