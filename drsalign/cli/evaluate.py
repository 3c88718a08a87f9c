"""`drsalign evaluate`: score a system's DRSs against gold."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import click

from drsalign.cli.output import check_paths
from drsalign.matching import DEFAULT_TIME_LIMIT


@click.command()
@click.argument("system")
@click.argument("gold")
@click.option("--release", metavar="R", help="The PMB release.  [default: 3.0.0 for clauses, 5.1.0 for SBN]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with figures from 0 to 1.")
@click.option("--per-document", metavar="FILE", help="Write each document's counts to FILE, a JSON object a line.")
@click.option("--against", metavar="OTHER", help="Compare with another system's file, by a paired test.")
@click.option("--by-length", is_flag=True, help="Also give the scores by the number of words.")
@click.option(
    "--examples", metavar="N", type=click.IntRange(0), default=0, help="List N alignment errors of each kind."
)
@click.option("--text", "raw", metavar="RAW", help="The gold texts, one a line.  [default: GOLD.raw, if it exists]")
@click.option(
    "--time-limit",
    metavar="SECONDS",
    type=click.FloatRange(0),
    default=DEFAULT_TIME_LIMIT,
    show_default=True,
    help="For matching one document. If it runs out, the score is a lower bound, and a warning says so.",
)
def command(
    system: str,
    gold: str,
    release: str | None,
    as_json: bool,
    per_document: str | None,
    against: str | None,
    by_length: bool,
    examples: int,
    raw: str | None,
    time_limit: float,
) -> None:
    """Score a system's DRSs against gold.

    Clauses get Counter's clause F1 and alignment accuracy; SBN gets Smatch. Documents pair by position, or by id if
    both files have the same ids. One file may be - for standard input.
    """
    from drsalign.formats.files import write_whole
    from drsalign.scoring.evaluation import Evaluation, Gold
    from drsalign.scoring.tables import format_summary

    check_paths(per_document, system, gold, against, raw)
    reference = Gold(gold, release, raw)
    ours, *others = (
        Evaluation(path, reference, time_limit, _progress) for path in (system, against) if path is not None
    )
    summary = ours.summary()
    warnings = list(ours.warnings(summary))
    for other in others:
        summary["against"] = ours.against(other)
        warnings += [warning for warning in other.warnings(other.summary()) if warning not in warnings]
    if by_length:
        summary["by_length"] = ours.by_length()
    if examples:
        summary["examples"] = ours.examples(examples)
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    if per_document:
        with write_whole(per_document) as file:
            file.writelines(json.dumps(record) + "\n" for record in ours.per_document())
    click.echo(json.dumps(summary) if as_json else format_summary(summary))


def _progress(pairs: list[Any]) -> Iterable[Any]:
    if not sys.stderr.isatty():
        return pairs
    from tqdm import tqdm

    return tqdm(pairs, unit="DRS", delay=2, leave=False)
