"""Slayden's seven metrics, for any map from the slots of one MRS to those of another."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from drsalign.mrs.slots import Slots


class Ratio(NamedTuple):
    right: int
    total: int


class Metrics(NamedTuple):
    """One direction's counts. Variables may share a target, so the ratios over target variables can pass 1."""

    role_accuracy: Ratio
    constant_type_precision: Ratio
    constant_type_recall: Ratio
    constant_value_accuracy: Ratio
    variable_sort_accuracy: Ratio
    variable_precision: Ratio
    variable_recall: Ratio


def measure(source: Slots, target: Slots, landings: Sequence[int]) -> Metrics:
    """Score a map that sends the source's slot `i` to the target's slot `landings[i]`.

    A variable is right when every slot that it fills lands on one and the same variable of its own sort.
    """
    pairs = [(slot, target.slots[landing]) for slot, landing in zip(source.slots, landings, strict=False)]
    on_constants = [(slot, other) for slot, other in pairs if other.sort is None]
    constants = [(slot, other) for slot, other in on_constants if slot.sort is None]
    reached = defaultdict(set)
    for slot, other in pairs:
        if slot.sort is not None:
            reached[slot.value].add(other.value if other.sort == slot.sort else None)
    of_own_sort = [values for values in reached.values() if None not in values]
    whole = sum(len(values) == 1 for values in of_own_sort)
    return Metrics(
        Ratio(sum(slot.role == other.role for slot, other in pairs), len(source.slots)),
        Ratio(len(constants), sum(slot.sort is None for slot in source.slots)),
        Ratio(len(constants), len(on_constants)),
        Ratio(sum(slot.value == other.value for slot, other in constants), len(on_constants)),
        Ratio(len(of_own_sort), len(target.sorts)),
        Ratio(whole, len(source.sorts)),
        Ratio(whole, len(target.sorts)),
    )
