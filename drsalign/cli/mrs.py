"""`drsalign mrs`: compare Minimal Recursion Semantics."""

import json
from collections.abc import Callable
from typing import Any

import click

from drsalign.errors import InputError

Result = tuple[str, dict[str, Any]]
"""One item's text and JSON record."""


@click.group()
def command() -> None:
    """Compare Minimal Recursion Semantics across readings, grammars or languages.

    A and B are [incr tsdb()] profiles, paired by item id, or files in SimpleMRS, MRS JSON or MRX, paired by position.
    An unreadable item is named, the rest go on, and the exit status is 1.
    """


def _subcommand(function: Callable[..., None]) -> click.Command:
    options = [
        click.argument("a"),
        click.argument("b"),
        click.option(
            "--method",
            type=click.Choice(["match", "svd"]),
            default="match",
            show_default=True,
            help="Pair whole relations one to one, or use Slayden's SVD.",
        ),
        click.option(
            "--time-limit",
            type=click.FloatRange(min=0),
            metavar="SECONDS",
            help="For match: how long to search for one item.  [default: 10]",
        ),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line."),
    ]
    for option in reversed(options):
        function = option(function)
    return command.command()(function)


@_subcommand
@click.option("--rank", type=click.IntRange(min=1), help="For svd: how many dimensions.  [default: all]")
@click.option("--unscaled", is_flag=True, help="For svd: do not scale vectors by the singular values.")
def align(
    a: str, b: str, method: str, time_limit: float | None, as_json: bool, rank: int | None, unscaled: bool
) -> None:
    """Print what pairs up between the MRSs of A and B, and what differs.

    Of an item with several readings, the first is used.
    """
    from drsalign import mrs
    from drsalign.mrs.output import describe, record

    if method != "svd" and (rank or unscaled):
        raise click.UsageError("--rank and --unscaled need --method svd.")
    seconds = _seconds(method, time_limit)

    def compare(first: mrs.Item, second: mrs.Item) -> Result:
        pair = first.readings(1)[0], second.readings(1)[0]
        alignment = mrs.align_svd(*pair, rank, not unscaled) if method == "svd" else mrs.align(*pair, seconds)
        counts = len(first.sources), len(second.sources)
        text = "" if as_json else describe(alignment)
        if counts != (1, 1):
            text = "first readings of {} and {}, ".format(*counts) + text
        return text, {"readings": counts} | record(alignment) if as_json else {}

    _each_pair(a, b, compare, as_json)


@_subcommand
def select(a: str, b: str, method: str, time_limit: float | None, as_json: bool) -> None:
    """Pick the best pair of readings for each item of A and B. Readings count from 0."""
    from drsalign import mrs
    from drsalign.mrs.output import record, verdict

    seconds = _seconds(method, time_limit)

    def compare(first: mrs.Item, second: mrs.Item) -> Result:
        readings = first.readings(), second.readings()
        best = mrs.select_svd(*readings) if method == "svd" else mrs.select(*readings, seconds)
        counts = len(first.sources), len(second.sources)
        text = f"reading {best.a} of {counts[0]} in A, reading {best.b} of {counts[1]} in B, {verdict(best.alignment)}"
        if len(best.ties) > 1:
            text += f"; {len(best.ties)} pairs tie"
        if not best.proven:
            text += "; the time limit ended the search, so another pair may be better"
        found = {"readings": counts, "a": best.a, "b": best.b, "ties": best.ties}
        return text, found | record(best.alignment) | {"proven": best.proven}

    _each_pair(a, b, compare, as_json)


def _seconds(method: str, time_limit: float | None) -> float:
    from drsalign.mrs.alignment import TIME_LIMIT

    if method == "svd" and time_limit is not None:
        raise click.UsageError("--time-limit does not apply to --method svd.")
    return TIME_LIMIT if time_limit is None else time_limit


def _each_pair(a: str, b: str, compare: Callable[[Any, Any], Result], as_json: bool) -> None:
    from drsalign.mrs import pair_items, read_items

    items = read_items(a)
    compared = failed = 0
    for name, first, second in pair_items(items, items if a == b else read_items(b)):
        try:
            if first and first.sources and second and second.sources:
                text, found = compare(first, second)
                click.echo(
                    json.dumps({"item": name} | found, ensure_ascii=False) if as_json else f"item {name}: {text}"
                )
                compared += 1
            else:
                for present in filter(None, (first, second)):
                    present.readings(1)  # Damage is reported, even in an item that has no partner.
                side, item = (b, second) if first and first.sources else (a, first)
                click.echo(f"item {name}: skipped, {'it has no reading' if item else 'it is not'} in {side}.", err=True)
        except InputError as error:
            click.echo(f"item {name}: {error}", err=True)
            failed += 1
    if failed:
        raise InputError(f"{failed} of {compared + failed} items could not be compared.")
    if not compared:
        raise InputError(f"No item has a reading in both {a} and {b}.")
