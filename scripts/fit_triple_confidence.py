"""Fit the confidence of triples on PARSES of the sentences of TREES (CoNLL-U), or with --check measure it on them.

EVENTS has people's judgements of what happened, as for `evaluate_real.py facts`. Fit again when the parser or the rules
change, on sentences that the parser was not trained on.
"""

import json
from pathlib import Path

import click

import drsalign
from drsalign.experiments.confidence import area_under_curve
from drsalign.experiments.real_text.facts import read_events
from drsalign.experiments.script import Script
from drsalign.experiments.triple_confidence import calibration_table, examples, fit
from drsalign.extraction.confidence import WEIGHTS
from drsalign.training.data.corpora import read_conllu


@click.command(cls=Script, help=__doc__)
@click.argument("trees")
@click.argument("events")
@click.argument("parses", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Print how well the package's model is calibrated, and change nothing.")
@click.option("--output", type=click.Path(path_type=Path), default=WEIGHTS, help="By default, the package's file.")
def main(trees: str, events: str, parses: tuple[str, ...], check: bool, output: Path) -> None:
    documents = {document.text: document for path in parses for document in drsalign.read(path)}
    tokens = {tree.text: tree.tokens for tree in read_conllu(trees)}
    judged = examples(documents.values(), tokens, read_events([events]))
    if not check:
        output.write_text(json.dumps(fit(judged)._asdict(), indent=1) + "\n", encoding="utf-8")
        click.echo(f"Fitted on {len(judged):,} triples.")
        return
    right = [example.confidence for example in judged if example.is_right]
    wrong = [example.confidence for example in judged if not example.is_right]
    click.echo(f"Area under the ROC curve: {area_under_curve(right, wrong):.3f}, over {len(judged):,} triples\n")
    click.echo(calibration_table(judged))


if __name__ == "__main__":
    main()
