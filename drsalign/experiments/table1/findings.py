"""Whether each of the paper's findings holds in a set of results."""

from typing import NamedTuple

from drsalign.experiments.table1.plan import SPLITS
from drsalign.experiments.table1.results import Results

NEAR_PERFECT = 99.0

_CLAIMS: list[tuple[str, str, list[tuple[str, str | None]]]] = [
    ("Bilinear attention aligns better than dot-product", "alignment", [("bilinear", "dot")]),
    ("Generating the words beats attention", "alignment", [("end-to-end", "bilinear"), ("end-to-end", "dot")]),
    ("Combined beats both", "alignment", [("combined", "end-to-end"), ("combined", "bilinear")]),
    ("Generating the words costs F1", "f1", [("bilinear", "combined")]),
    ("Alignment is near perfect on correct DRSs", "alignment_correct_drs", [("end-to-end", None), ("combined", None)]),
]
"""A claim, its measure, and the pairs of methods of which the first must be higher. None stands for NEAR_PERFECT."""


class Finding(NamedTuple):
    claim: str
    verdict: str
    evidence: str


def findings(results: Results) -> list[Finding]:
    """A finding holds if all its comparisons of means do, on both dev and test."""
    return [_judge(results, *claim) for claim in _CLAIMS]


def _judge(results: Results, claim: str, measure: str, pairs: list[tuple[str, str | None]]) -> Finding:
    held, evidence = True, []
    for higher, lower in pairs:
        margins = []
        for split in SPLITS:
            first, second = results.cell(higher, split, measure), lower and results.cell(lower, split, measure)
            if first is None or (lower and second is None):
                return Finding(claim, "not measured", "")
            margin = first.mean - (second.mean if second else NEAR_PERFECT)
            held &= margin > 0
            margins.append(f"{margin:+.2f} {split}")
        evidence.append(f"{higher} against {lower or f'{NEAR_PERFECT:.0f}'}: {', '.join(margins)}")
    return Finding(claim, "held" if held else "failed", "; ".join(evidence))
