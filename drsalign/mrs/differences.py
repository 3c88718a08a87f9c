"""What differs between two MRSs once their parts are paired, in a grammarian's terms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from delphin.mrs import HCons

from drsalign.mrs.slots import Owner, Slot, Slots, constraint_kind

ABSENT = "(absent)"


@dataclass(frozen=True)
class Difference:
    """A feature with other values in A and in B, or a relation or constraint that one of them lacks.

    >>> print(Difference("e2", "TENSE", "pres", "past"))
    e2 TENSE: pres, against past
    """

    owner: str
    """A's name for the relation, constraint or variable. Empty for the MRS itself."""
    feature: str
    """A role, a property, `sort` or `kind`; or RELS, HCONS or ICONS for a whole part that is unpaired."""
    a: str | None
    b: str | None
    note: str = ""
    """What B's variable is in A, where its name would mislead."""

    def __str__(self) -> str:
        if not self.owner and self.feature in ("RELS", "HCONS", "ICONS"):
            return f"{self.feature}: {self.a or self.b} is only in {'A' if self.a else 'B'}"
        a, b = (ABSENT if value is None else value for value in (self.a, self.b))
        text = f"{self.owner} {self.feature}: {a}, against {b}".lstrip()
        return f"{text} ({self.note})" if self.note else text


def differences(a: Slots, b: Slots, owners: Mapping[Owner, Owner]) -> Iterator[Difference]:
    """In A's order, then B's unpaired parts. An unpaired variable shows only in the slots that it fills."""
    in_a = {theirs: ours for ours, theirs in owners.items()}
    features_a, features_b = _features(a), _features(b)
    for owner, ours in features_a.items():
        if owner in owners:
            theirs = features_b[owners[owner]]
            for role in ours | theirs:
                if difference := _compare(a.name(owner), role, ours.get(role), theirs.get(role), in_a):
                    yield difference
        elif isinstance(owner, int):
            yield Difference("", a.list_of(owner), a.name(owner), None)
    for position in range(len(b.parts)):
        if position not in in_a:
            yield Difference("", b.list_of(position), None, b.name(position))


def _compare(
    owner: str, role: str, ours: Slot | None, theirs: Slot | None, in_a: Mapping[Owner, Owner]
) -> Difference | None:
    mine = ours.value if ours else None
    if theirs is None:
        return Difference(owner, role, mine, None)
    meant = in_a.get(theirs.value) if theirs.sort else theirs.value
    if ours and meant == mine:
        return None
    note = f"A's {meant}" if meant else "only in B"
    return Difference(owner, role, mine, theirs.value, "" if meant == theirs.value else note)


def _features(slots: Slots) -> dict[Owner, dict[str, Slot]]:
    features: dict[Owner, dict[str, Slot]] = defaultdict(dict, {None: {}})
    for slot in slots.slots:
        features[slot.owner][slot.role] = slot
    for name, sort in slots.sorts.items():
        features[name]["sort"] = Slot(name, "sort", sort, None)
    for position, part in enumerate(slots.parts):
        if isinstance(part, HCons):
            features[position]["kind"] = Slot(position, "kind", constraint_kind(part), None)
    return features
