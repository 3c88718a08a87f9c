"""`drsalign evaluate`: score a system's DRSs, or several runs of it, against gold."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import click

from drsalign.cli.options import check_paths, release_option
from drsalign.errors import InputError
from drsalign.matching import DEFAULT_TIME_LIMIT


@click.command()
@click.argument("systems", metavar="SYSTEM...", nargs=-1, required=True)
@click.argument("gold")
@release_option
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
    systems: tuple[str, ...],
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
    both files have the same ids. One file may be - for standard input. A pair too large to match is left out, and the
    exit status is 1.

    Several SYSTEM files are runs of one system, and get the mean and standard deviation of each figure.
    """
    from drsalign.formats.files import file_name, write_whole
    from drsalign.scoring import Evaluation, Runs
    from drsalign.scoring.evaluation import evaluate_on, read_gold
    from drsalign.scoring.tables import format_runs, format_summary

    check_paths(per_document, *systems, gold, against, raw)
    expected = read_gold(gold, release, raw)

    def scored(path: str) -> Evaluation:
        return evaluate_on(path, file_name(path), expected, time_limit, skip_oversized=True, progress=_progress)

    ours: Evaluation | Runs
    if len(systems) == 1:
        ours, as_text = scored(systems[0]), format_summary
    else:
        ours, as_text = Runs.of([scored(path) for path in systems]), format_runs
    other = scored(against) if against else None
    evaluations = [one for one in (ours, other) if one]
    for warning in dict.fromkeys(warning for one in evaluations for warning in one.warnings()):
        click.echo(f"Warning: {warning}", err=True)
    if per_document:
        with write_whole(per_document) as file:
            file.writelines(json.dumps(record) + "\n" for record in ours.per_document())
    summary = ours.to_json(other, by_length, examples)
    click.echo(json.dumps(summary) if as_json else as_text(summary))
    if left_out := [message for one in evaluations for message in one.left_out.values()]:
        raise InputError("\n".join(["The figures leave out these documents:", *left_out]))


def _progress(pairs: list[Any]) -> Iterable[Any]:
    if not sys.stderr.isatty():
        return pairs
    from tqdm import tqdm  # Importing it would add a few per cent to a run that shows nothing.

    return tqdm(pairs, unit="DRS", delay=2, leave=False)
