"""`drsalign evaluate`: score a system's DRSs against gold."""

import gc
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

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

    inputs = [path for path in (system, gold, against, raw, f"{gold}.raw") if path]
    if inputs.count("-") > 1:
        raise click.UsageError("Only one file can be standard input.")
    if per_document and Path(per_document).resolve() in [Path(path).resolve() for path in inputs]:
        raise click.UsageError(f"--per-document would overwrite {per_document}, which is an input.")
    with _collecting_rarely():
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


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Whole files stay in memory and hold no cycles, so looking through them for garbage is time lost."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
