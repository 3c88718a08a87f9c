"""Which item of one input goes with which of the other."""

from collections import Counter
from collections.abc import Sequence

from drsalign.errors import InputError
from drsalign.mrs.items import Item
from drsalign.mrs.output import quoted


def pair_items(first: Sequence[Item], second: Sequence[Item]) -> list[tuple[str, Item | None, Item | None]]:
    """Each item's name and its two sides: by id where both inputs have ids, and otherwise by position from 1.

    A side is None where only the other input has that id.
    """
    if any(item.id for item in first) and any(item.id for item in second):
        a, b = _by_id(first), _by_id(second)
        if not a.keys() & b.keys():
            raise InputError("The two inputs have no item id in common.")
        return [(name, a.get(name), b.get(name)) for name in a | b]
    parting = _out_of_step(first, second)
    if len(first) != len(second):
        cause = parting or next(filter(None, map(_fault, [*first, *second])), "")
        raise InputError(f"A has {len(first)} items, but B has {len(second)}. They pair by position. {cause}".strip())
    if parting:
        raise InputError(f"A and B pair by position, but have their sentences in another order. {parting}")
    return [(a.id or b.id or str(number), a, b) for number, (a, b) in enumerate(zip(first, second, strict=True), 1)]


def _by_id(items: Sequence[Item]) -> dict[str, Item]:
    """An item that is too damaged to have an id goes by its place."""
    names = [item.id or item.place for item in items]
    if len(by_id := dict(zip(names, items, strict=True))) < len(items):
        [(name, _)] = Counter(names).most_common(1)
        raise InputError(f"{by_id[name].place}: the id {name} is used twice.")
    return by_id


def _fault(item: Item) -> str | None:
    try:
        item.readings(1)
    except InputError as error:
        return str(error)
    return None


def _out_of_step(first: Sequence[Item], second: Sequence[Item]) -> str | None:
    """Where two inputs part, if they are mostly about the same sentences but have some at other positions.

    Translations and paraphrases have other sentences throughout, and are not out of step.
    """
    ours, theirs = (Counter(item.sentence for item in side if item.sentence) for side in (first, second))
    common = (ours & theirs).total()
    pairs = list(zip(first, second, strict=False))
    in_place = len([a for a, b in pairs if a.sentence and a.sentence == b.sentence])
    if common == in_place or common <= len(pairs) / 2:
        return None
    a, b = next((a, b) for a, b in pairs if a.sentence != b.sentence and (a.sentence in theirs or b.sentence in ours))
    return f"They part where {a.place} has {quoted(a.sentence)}, and {b.place} has {quoted(b.sentence)}."
