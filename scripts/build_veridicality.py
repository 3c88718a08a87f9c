"""Derive the package's classes of verbs from FILE, the tab-separated normalised scores of MegaVeridicality 2.1."""

import csv
import textwrap
from collections import defaultdict
from pathlib import Path

import click

from drsalign.drs import Concept
from drsalign.experiments.script import Script
from drsalign.extraction.veridicality import CLASSES, is_speech

CREDIT = """\
# Derived by scripts/build_veridicality.py from MegaVeridicality 2.1, by Aaron Steven White and Kyle Rawlins.
# Like that data set, this file is under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/
"""
# A score says how surely people took the complement to be true, with the verb affirmed and negated alike.
FACTIVE = 1.45
"""Just under `know`."""
VERIDICAL = 0.45
"""Just under `learn`."""
CAUSATIVE = 0.85
"""Just under `force`. Below it come `tempt` and `bribe`, which need not succeed."""
COUNTERFACTIVE = -2.75
"""Just over `fake`. Above it come `imagine` and `dream`, which leave the matter open."""
WAYS_OF_TELLING = {"cry", "weep", "sob", "gasp", "groan", "grin", "cheer", "share", "stress", "display", "leak", "log"}
WAYS_OF_TELLING |= {"update", "reveal", "disclose", "document", "underline", "pout", "grimace", "fuss", "whine", "note"}
"""Verbs that report speech, though their first sense in WordNet is another."""


def classes(scores: dict[str, dict[str, float]]) -> dict[str, list[str]]:
    """`scores` has each verb's score by frame. Verbs of saying are left out: what is announced is still a report."""

    def above(frame: str, least: float) -> list[str]:
        verbs = (verb for verb, score in scores[frame].items() if score >= least and verb not in WAYS_OF_TELLING)
        return sorted(verb for verb in verbs if not is_speech(Concept(f"{verb}.v.01")))

    factive = above("NP Ved that S", FACTIVE)
    return {
        "active_factive": factive,
        "passive_factive": above("NP was Ved that S", FACTIVE),
        "veridical": [verb for verb in above("NP Ved that S", VERIDICAL) if verb not in factive],
        "causative": above("NP Ved NP to VP[+eventive]", CAUSATIVE),
        "counterfactive": sorted(verb for verb, score in scores["NP Ved that S"].items() if score <= COUNTERFACTIVE),
    }


@click.command(cls=Script, help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--output", type=click.Path(path_type=Path), default=CLASSES, help="By default, the package's file.")
def main(file: Path, output: Path) -> None:
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        scores[row["frame"]][row["verb"]] = float(row["veridicalitynorm"])
    lists = (f'\n{name} = """\n{textwrap.fill(" ".join(verbs), 120)}\n"""\n' for name, verbs in classes(scores).items())
    output.write_text(CREDIT + "".join(lists), encoding="utf-8")


if __name__ == "__main__":
    main()
