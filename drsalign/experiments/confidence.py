"""How well a parser's confidences tell right clauses from wrong ones."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from statistics import fmean

from drsalign.drs import Document
from drsalign.errors import InputError
from drsalign.formats.tables import markdown_table
from drsalign.scoring import match_clauses

_BOUNDS = (0.5, 0.7, 0.9, 0.97)
"""Where one band of confidence ends and the next starts. Most clauses lie near 1."""


def confidences(system: Sequence[Document], gold: Sequence[Document]) -> tuple[list[float], list[float]]:
    """Those of the right clauses and those of the wrong ones. REFs are left out."""
    if len(system) != len(gold):
        raise InputError(f"There are {len(system):,} parses for {len(gold):,} gold documents.")
    right: list[float] = []
    wrong: list[float] = []
    for ours, theirs in zip(system, gold, strict=True):
        matched = dict(match_clauses(ours, theirs).pairs)
        for index, clause in enumerate(ours.clauses):
            if clause.confidence is not None and not clause.is_ref:
                (right if index in matched else wrong).append(clause.confidence)
    if not (right and wrong):
        raise InputError("This needs right and wrong clauses with confidences, from `drsalign parse --format json`.")
    return right, wrong


def area_under_curve(right: Sequence[float], wrong: Sequence[float]) -> float:
    """The chance that a right clause has a higher confidence than a wrong one. A tie counts half.

    >>> area_under_curve([0.9, 0.5], [0.5, 0.1])
    0.875
    """
    ordered = sorted(wrong)
    return fmean(bisect_left(ordered, each) + bisect_right(ordered, each) for each in right) / (2 * len(wrong))


def band_table(right: Sequence[float], wrong: Sequence[float]) -> str:
    """For each band that has clauses: its share of them all, their mean confidence, and how many of them are right."""
    good = Counter(bisect_right(_BOUNDS, each) for each in right)
    edges, rows = (0, *_BOUNDS, 1), []
    for band, own in groupby(sorted([*right, *wrong]), partial(bisect_right, _BOUNDS)):
        every = list(own)
        shares = len(every) / (len(right) + len(wrong)), fmean(every), good[band] / len(every)
        rows.append((f"{edges[band]} to {edges[band + 1]}", *(f"{share:.1%}" for share in shares)))
    return markdown_table([("Confidence", "Share of clauses", "Mean", "Right"), *rows])
