"""The default method: relations pair as wholes and variables one to one, so that the most facts agree."""

from dataclasses import dataclass
from functools import cached_property

from delphin.mrs import EP, MRS, HCons, ICons

from drsalign.matching import Item, TooLargeError, match
from drsalign.mrs.differences import Difference, differences
from drsalign.mrs.slots import Owner, Slots, flatten

TIME_LIMIT = 10.0
"""Seconds. It is shorter than the limit for DRSs, since a profile may have thousands of items."""


@dataclass(frozen=True)
class Alignment:
    a: Slots
    b: Slots
    owners: dict[Owner, Owner]
    """From A's parts and variables to B's."""
    matched: int
    """How many facts agree."""
    proven: bool
    """Whether no map scores higher. Only the time limit makes it false."""

    @property
    def score(self) -> float:
        """Twice the facts that agree, over the facts of both MRSs. From 0 to 1, and 1 only if they are isomorphic."""
        return _score(self.matched, self.a, self.b)

    @property
    def isomorphic(self) -> bool:
        return self.score == 1

    @property
    def variables(self) -> dict[str, str]:
        return {name: str(self.owners[name]) for name in self.a.sorts if name in self.owners}

    @property
    def relations(self) -> list[tuple[EP, EP]]:
        """The paired relations in A's order. They are the objects that were passed in."""
        return self._pairs(EP)

    @property
    def hcons(self) -> list[tuple[HCons, HCons]]:
        return self._pairs(HCons)

    @property
    def icons(self) -> list[tuple[ICons, ICons]]:
        return self._pairs(ICons)

    @cached_property
    def differences(self) -> list[Difference]:
        """Empty exactly when the score is 1."""
        return list(differences(self.a, self.b, self.owners))

    def _pairs(self, kind: type) -> list[tuple]:
        partners = ((part, self.owners.get(position)) for position, part in enumerate(self.a.parts))
        return [(part, self.b.parts[j]) for part, j in partners if isinstance(j, int) and isinstance(part, kind)]


def align(a: MRS | Slots, b: MRS | Slots, time_limit: float = TIME_LIMIT) -> Alignment:
    """The one-to-one map under which the most facts agree, or the best one found in `time_limit` seconds.

    A fact is a predicate, a label, an argument, the top, the index, a variable's sort, a property, or the kind or one
    end of a constraint. Order, variable numbers, spans and surface strings are ignored. Of maps that tie, one is taken
    whose paired relations have the most role names in common.

    >>> from delphin.codecs.simplemrs import decode
    >>> a = decode("[ TOP: h0 RELS: < [ _rain_v_1 LBL: h1 ARG0: e2 [ e TENSE: pres ] ] > HCONS: < h0 qeq h1 > ]")
    >>> b = decode("[ TOP: h1 RELS: < [ _rain_v_1 LBL: h5 ARG0: e3 [ e TENSE: past ] ] > HCONS: < h1 qeq h5 > ]")
    >>> alignment = align(a, b)
    >>> alignment.variables
    {'h0': 'h1', 'h1': 'h5', 'e2': 'e3'}
    >>> print(*alignment.differences)
    e2 TENSE: pres, against past
    """
    a, b = flatten(a), flatten(b)
    # A fact is worth more than all shared role names together.
    point = len(a.slots) + 1
    found = match(_items(a, point), _items(b, 1), time_limit=time_limit)
    matched = found.score // point
    return Alignment(a, b, {None: None} | found.mapping, matched, proven=found.bound // point == matched)


def is_isomorphic(a: Slots, b: Slots) -> bool:
    """Whether `align` scores them 1. Most that differ are told without a search."""
    try:
        return score_bound(a, b) == 1 and align(a, b).isomorphic
    except TooLargeError:
        return False  # The matcher refuses no graph and its copy.


def score_bound(a: Slots, b: Slots) -> float:
    """No alignment of the two scores higher than this. It costs next to nothing."""
    theirs = b.labels
    return _score(sum(min(count, theirs.get(label, 0)) for label, count in a.labels.items()), a, b)


def _score(matched: int, a: Slots, b: Slots) -> float:
    total = len(a.facts) + len(b.facts)
    return 2 * matched / total if total else 1.0


def _items(slots: Slots, point: int) -> list[Item]:
    items = [Item(label, owners, point) for label, owners in slots.facts]
    for position, part in enumerate(slots.parts):
        if isinstance(part, EP):
            items += [Item(role.upper(), (position,)) for role in ("LBL", *sorted(part.args))]
    return items
