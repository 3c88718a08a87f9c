"""The tables of docs/results/mrs.md: each method on translations, on renamed copies, and at picking a translation."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import comb
from pathlib import Path
from statistics import correlation, fmean

from delphin import variable
from delphin.mrs import CONSTANT_ROLE, EP, MRS, HCons, ICons, is_isomorphic

from drsalign.formats.files import StrPath
from drsalign.formats.tables import Row, markdown_table
from drsalign.mrs.alignment import align, score_bound
from drsalign.mrs.items import read_items
from drsalign.mrs.metrics import Metrics, measure
from drsalign.mrs.slots import Owner, Slot, Slots, flatten
from drsalign.mrs.svd import align_svd, first_singular_value

Pair = tuple[Slots, Slots]
Method = Callable[[Slots, Slots], tuple[list[int], list[int]]]
"""Gives where each slot lands, from A to B and from B to A."""

LANGUAGES = {"Japanese": "jpn-mrs.jsonl", "Mandarin": "cmn-mrs.jsonl"}
CANDIDATES = 10


def by_role_name(source: Slots, target: Slots) -> list[int]:
    """The baseline: each slot lands on the target's first slot with its role, or else on the target's first slot."""
    first = {slot.role: position for position, slot in reversed(list(enumerate(target.slots)))}
    return [first.get(slot.role, 0) for slot in source.slots]


def by_owner(source: Slots, target: Slots, owners: Mapping[Owner, Owner]) -> list[int]:
    """Each slot lands on the same role of its owner's partner.

    The metrics need every slot to land. A leftover one takes the target slot that has its role, then is of its kind
    (constant or variable), then has the corresponding value, then its sort.
    """
    positions = {(slot.owner, slot.role): position for position, slot in enumerate(target.slots)}

    def landing(slot: Slot) -> int:
        if slot.owner in owners and (owners[slot.owner], slot.role) in positions:
            return positions[owners[slot.owner], slot.role]
        value = owners.get(slot.value) if slot.sort else slot.value
        fits = [
            (
                other.role == slot.role,
                bool(other.sort) == bool(slot.sort),
                other.value == value,
                other.sort == slot.sort,
            )
            for other in target.slots
        ]
        return fits.index(max(fits))

    return list(map(landing, source.slots)) if target.slots else []


def _baseline(a: Slots, b: Slots) -> tuple[list[int], list[int]]:
    return by_role_name(a, b), by_role_name(b, a)


def _svd(a: Slots, b: Slots, scaled: bool = True) -> tuple[list[int], list[int]]:
    alignment = align_svd(a, b, scaled=scaled)
    return [pairing.target for pairing in alignment.forward], [pairing.target for pairing in alignment.backward]


def _default(a: Slots, b: Slots) -> tuple[list[int], list[int]]:
    owners = align(a, b).owners
    return by_owner(a, b, owners), by_owner(b, a, {theirs: ours for ours, theirs in owners.items()})


METHODS: dict[str, Method] = {
    "By role name": _baseline,
    "SVD": _svd,
    "SVD, unscaled": lambda a, b: _svd(a, b, scaled=False),
    "Default": _default,
}


def tables(folder: StrPath) -> Iterator[str]:
    """Markdown tables, as they are measured. `folder` holds eng-mrs, jpn-mrs, cmn-mrs and eng-csli as `.jsonl`."""
    for language, name in LANGUAGES.items():
        yield markdown_table(list(_translation_rows(language, translations(folder, name))))
    yield markdown_table(list(_copy_rows(copies(folder))))


def _translation_rows(language: str, pairs: Sequence[Pair]) -> Iterator[Row]:
    yield f"English and {language}, {len(pairs)} pairs", *METHODS
    means = [mean_metrics(pairs, method) for method in METHODS.values()]
    for metric in Metrics._fields:
        yield metric.replace("_", " ").capitalize(), *(f"{mean[metric]:.3f}" for mean in means)
    by_svd = f"{among_ten(pairs, first_singular_value):.1%}"
    by_default = f"{among_ten(pairs, lambda a, b: align(a, b).score, score_bound):.1%}"
    yield "The right translation among ten", "", by_svd, by_svd, by_default
    sizes = [len(a.slots) + len(b.slots) for a, b in pairs]
    scores = [first_singular_value(*pair) for pair in pairs], [align(*pair).score for pair in pairs]
    of_svd, of_default = (f"{correlation(sizes, each):.2f}" for each in scores)
    yield "Correlation of score with size", "", of_svd, of_svd, of_default


def _copy_rows(pairs: Sequence[Pair]) -> Iterator[Row]:
    yield f"Renamed, shuffled copies, {len(pairs)} pairs", *METHODS
    yield "Recovered exactly", *(f"{recovered(pairs, method):.1%}" for method in METHODS.values())
    calls: list[Callable[[MRS, MRS], object]] = [
        is_isomorphic,
        lambda a, b: _baseline(flatten(a), flatten(b)),
        align_svd,
        lambda a, b: align_svd(a, b, scaled=False),
        align,
    ]
    peer, *ours = _milliseconds(calls, pairs)
    yield "CPU ms a pair", *(f"{each:.2f}" for each in ours)
    yield f"Against `is_isomorphic` ({peer:.2f} ms)", *(f"{each / peer:.1f}×" for each in ours)


def translations(folder: StrPath, name: str) -> list[Pair]:
    """The English MRSs, each with that of the same id in the file `name`."""
    english, other = _first_readings(Path(folder, "eng-mrs.jsonl")), _first_readings(Path(folder, name))
    return [(english[key], other[key]) for key in english if key in other]


def copies(folder: StrPath) -> list[Pair]:
    chance = random.Random(0)
    originals = _first_readings(Path(folder, "eng-csli.jsonl")).values()
    return [(slots, flatten(disguised(slots.mrs, chance))) for slots in originals]


def disguised(mrs: MRS, chance: random.Random) -> MRS:
    """An isomorphic copy, with its variables renumbered and its relations and constraints shuffled."""
    numbers = chance.sample(range(len(mrs.variables)), len(mrs.variables))
    new = {name: f"{variable.type(name)}{number}" for name, number in zip(mrs.variables, numbers, strict=True)}

    def shuffled(parts: list) -> list:
        return chance.sample(parts, len(parts))

    def arguments(relation: EP) -> dict[str, str]:
        return {role: value if role == CONSTANT_ROLE else new[value] for role, value in relation.args.items()}

    return MRS(
        new.get(mrs.top),
        new.get(mrs.index),
        [EP(relation.predicate, new[relation.label], arguments(relation)) for relation in shuffled(mrs.rels)],
        [HCons(new[high], kind, new[low]) for high, kind, low in shuffled(mrs.hcons)],
        [ICons(new[left], kind, new[right]) for left, kind, right in shuffled(mrs.icons)],
        {new[name]: properties for name, properties in shuffled(list(mrs.variables.items()))},
    )


def mean_metrics(pairs: Sequence[Pair], method: Method) -> dict[str, float]:
    """The mean of each metric over pairs and directions, without those where it has nothing to count."""
    measured = []
    for a, b in pairs:
        forward, backward = method(a, b)
        measured += [measure(a, b, forward), measure(b, a, backward)]
    columns = zip(Metrics._fields, zip(*measured, strict=True), strict=True)
    return {name: fmean(right / total for right, total in ratios if total) for name, ratios in columns}


def recovered(pairs: Sequence[Pair], method: Method) -> float:
    """The share of pairs for which the method's map is an isomorphism."""
    return fmean(_is_isomorphism(a, b, method(a, b)[0]) for a, b in pairs)


def among_ten(
    pairs: Sequence[Pair],
    score: Callable[[Slots, Slots], float],
    bound: Callable[[Slots, Slots], float] | None = None,
) -> float:
    """How often a source's own target scores highest beside nine other targets, with ties shared.

    This is the exact mean over every choice of the nine. `bound` is a cheap upper bound on `score`.
    """
    chances = []
    for source, own in pairs:
        right = score(source, own)
        others = [target for _, target in pairs if target is not own]
        rivals = [score(source, target) for target in others if not bound or bound(source, target) >= right]
        tied, below = rivals.count(right), len(others) - sum(rival >= right for rival in rivals)
        wins = sum(comb(tied, k) * comb(below, CANDIDATES - 1 - k) / (k + 1) for k in range(CANDIDATES))
        chances.append(wins / comb(len(others), CANDIDATES - 1))
    return fmean(chances)


def _first_readings(path: Path) -> dict[str | None, Slots]:
    return {item.id: flatten(item.readings(1)[0]) for item in read_items(path) if item.sources}


def _is_isomorphism(a: Slots, b: Slots, landings: list[int]) -> bool:
    if sorted(landings) != list(range(len(b.slots))):
        return False
    links = set()
    for slot, other in zip(a.slots, (b.slots[landing] for landing in landings), strict=True):
        if (slot.role, slot.sort or slot.value) != (other.role, other.sort or other.value):
            return False
        links |= {(slot.owner, other.owner), (slot.value, other.value) if slot.sort else (None, None)}
    return len(links) == len({ours for ours, _ in links}) == len({theirs for _, theirs in links})


def _milliseconds(calls: Sequence[Callable[[MRS, MRS], object]], pairs: Sequence[Pair]) -> list[float]:
    """CPU time a pair, from PyDelphin objects. The calls take turns, and the best of three rounds counts."""

    def timed(call: Callable[[MRS, MRS], object]) -> float:
        start = time.process_time()
        for a, b in pairs:
            call(a.mrs, b.mrs)
        return 1000 * (time.process_time() - start) / len(pairs)

    return [min(times) for times in zip(*([timed(call) for call in calls] for _ in range(3)), strict=True)]
