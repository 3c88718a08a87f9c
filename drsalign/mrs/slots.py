"""An MRS flattened into slots, which both methods and the metrics work on."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from delphin import predicate, variable
from delphin.mrs import CONSTANT_ROLE, EP, MRS, HCons, ICons

from drsalign.errors import InputError

MAX_SLOTS = 4_000
"""The most slots that one MRS may have: about 500 relations."""

Part: TypeAlias = EP | HCons | ICons
Owner = int | str | None
"""A position in `Slots.parts`, a variable (which owns its properties), or None for the MRS itself."""


class Slot(NamedTuple):
    """A role of some owner, and the variable or constant that fills it."""

    owner: Owner
    role: str
    value: str
    sort: str | None
    """The sort of the variable that is the value, such as `x`. None if the value is a constant."""


@dataclass(frozen=True)
class Slots:
    mrs: MRS
    parts: list[Part]
    """The relations, then the handle constraints, then the individual constraints."""
    slots: list[Slot]
    sorts: dict[str, str]
    """Each variable's sort, in order of first mention."""

    @cached_property
    def facts(self) -> list[tuple[tuple, tuple[Owner, ...]]]:
        """All that isomorphism must keep, each as a label and the parts and variables that it is about."""
        facts: list[tuple[tuple, tuple[Owner, ...]]] = [(("sort", sort), (name,)) for name, sort in self.sorts.items()]
        for owner, role, value, sort in self.slots:
            if sort is None:
                facts.append(((type(owner), role, value), (owner,)))
            elif owner is None:
                facts.append((("top", role), (value,)))
            else:
                facts.append((("role", role), (owner, value)))
        constraints = enumerate(self.mrs.hcons, len(self.mrs.rels))
        return facts + [(("kind", constraint_kind(each)), (position,)) for position, each in constraints]

    @cached_property
    def labels(self) -> Counter[tuple]:
        return Counter(label for label, _ in self.facts)

    def list_of(self, position: int) -> str:
        """Which of the MRS's lists holds a part."""
        if position < len(self.mrs.rels):
            return "RELS"
        return "HCONS" if isinstance(self.parts[position], HCons) else "ICONS"

    def name(self, owner: Owner) -> str:
        """An owner as a grammarian knows it: `e2`, `_bark_v_1(e2)`, `h0 qeq h1`. Empty for the MRS itself."""
        if not isinstance(owner, int):
            return owner or ""
        part = self.parts[owner]
        if isinstance(part, EP):
            constant = "" if part.carg is None else f', "{part.carg}"'
            return f"{predicate.normalize(part.predicate)}({part.iv or part.label}{constant})"
        return f"{part[0]} {constraint_kind(part)} {part[2]}"


def constraint_kind(constraint: HCons | ICons) -> str:
    """Such as `qeq` or `topic`."""
    return str(constraint.relation).lower()


def flatten(mrs: MRS | Slots, xarg: str | None = None) -> Slots:
    """The slots of an MRS in Slayden's order: a variable's properties follow the owner that first mentions it.

    Surface strings and spans are dropped. Predicates lose quotes and `_rel`, and they and properties lose case.
    `xarg` is the external argument, which Slayden's MRSs have and PyDelphin's do not. Slots are returned as they are.
    """
    if isinstance(mrs, Slots):
        return mrs
    parts: list[Part] = [*mrs.rels, *mrs.hcons, *mrs.icons]
    slots: list[Slot] = []
    sorts: dict[str, str] = {}

    def own(owner: int | None, roles: list[tuple[str, str | None, bool]]) -> None:
        fresh = []
        for role, value, constant in roles:
            if value is None:
                continue
            if not constant and value not in sorts:
                sorts[value] = _sort(value, role)
                fresh.append(value)
            slots.append(Slot(owner, role, str(value), None if constant else sorts[value]))
        for name in fresh:
            for role, value in sorted(mrs.variables.get(name, {}).items()):
                slots.append(Slot(name, role.upper(), str(value).lower(), None))

    own(None, [("TOP", mrs.top, False), ("XARG", xarg, False), ("INDEX", mrs.index, False)])
    for position, part in enumerate(parts):
        own(position, _roles(part))
        if len(slots) > MAX_SLOTS:
            raise InputError(f"the MRS is past the limit of {MAX_SLOTS:,} slots (about 500 relations).")
    return Slots(mrs, parts, slots, sorts)


def _roles(part: Part) -> list[tuple[str, str | None, bool]]:
    """Each role, its value, and whether that is a constant."""
    if isinstance(part, EP):
        arguments = [(role.upper(), value, role.upper() == CONSTANT_ROLE) for role, value in sorted(part.args.items())]
        return [("PRED", predicate.normalize(part.predicate), True), ("LBL", part.label, False), *arguments]
    if isinstance(part, HCons):
        return [("HARG", part.hi, False), ("LARG", part.lo, False)]
    return [("IARG1", part.left, False), ("RELATION", constraint_kind(part), True), ("IARG2", part.right, False)]


def _sort(name: str, role: str) -> str:
    try:
        return variable.type(name).lower()
    except ValueError:
        raise InputError(f'"{name}", the value of {role}, is not a variable such as x3 or h1.') from None
