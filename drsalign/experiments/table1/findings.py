"""Whether each of the paper's findings holds in a set of results."""

from typing import NamedTuple

from drsalign.experiments.table1.plan import SPLITS
from drsalign.experiments.table1.results import Results
from drsalign.scoring.spread import Spread

NEAR_PERFECT = 99

_CLAIMS: list[tuple[str, str, list[tuple[str, str | None]]]] = [
    ("Bilinear attention aligns better than dot-product", "alignment_authors", [("bilinear", "dot")]),
    ("Generating the words beats attention", "alignment_authors", [("end-to-end", "bilinear"), ("end-to-end", "dot")]),
    ("Combined beats both", "alignment_authors", [("combined", "end-to-end"), ("combined", "bilinear")]),
    ("Generating the words costs F1", "f1", [("bilinear", "combined")]),
    (
        "Alignment is near perfect on correct DRSs",
        "alignment_authors_correct_drs",
        [("end-to-end", None), ("combined", None)],
    ),
]
"""A claim, its measure, and the pairs of methods of which the first must be higher. None stands for NEAR_PERFECT."""


class Finding(NamedTuple):
    claim: str
    reading: str
    verdict: str
    evidence: str


def findings(results: Results) -> list[Finding]:
    """Each claim under the paper's reading of attention, and under ours.

    It holds if all its comparisons of means do, on both dev and test. F1 does not depend on the reading.
    """
    return [
        _judge(results, claim, measure, pairs, our_reading)
        for claim, measure, pairs in _CLAIMS
        for our_reading in (False, True)
        if measure != "f1" or not our_reading
    ]


def _judge(
    results: Results, claim: str, measure: str, pairs: list[tuple[str, str | None]], our_reading: bool
) -> Finding:
    reading = "ours" if our_reading else "the paper's"
    held, evidence = True, []
    for higher, lower in pairs:
        margins = []
        for split in SPLITS:
            first = results.cell(higher, split, measure, our_reading)
            second = results.cell(lower, split, measure, our_reading) if lower else Spread(NEAR_PERFECT)
            if first is None or second is None:
                return Finding(claim, reading, "not measured", "")
            held &= first.mean > second.mean
            margins.append(f"{first.mean - second.mean:+.2f} {split}")
        evidence.append(f"{higher} against {lower or NEAR_PERFECT}: {', '.join(margins)}")
    return Finding(claim, reading, "held" if held else "failed", "; ".join(evidence))
