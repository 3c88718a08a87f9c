"""`drsalign mrs`: compare Minimal Recursion Semantics."""

import json
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from drsalign.errors import InputError

if TYPE_CHECKING:
    from drsalign.mrs import Item
    from drsalign.mrs.summary import Outcome

Pair = tuple[str, "Item | None", "Item | None"]
"""An item's name and its two sides."""


@click.group()
def command() -> None:
    """Compare Minimal Recursion Semantics across readings, grammars or languages.

    A and B are [incr tsdb()] profiles, paired by item id, or ACE's output or files in SimpleMRS, MRS JSON or MRX,
    paired by position. An unreadable item is named, the rest go on, and the exit status is 1.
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
@click.option("--all", "show_all", is_flag=True, help="Also print the items that do not differ, as --json does.")
def align(
    a: str,
    b: str,
    method: str,
    time_limit: float | None,
    as_json: bool,
    rank: int | None,
    unscaled: bool,
    show_all: bool,
) -> None:
    """Print what pairs up between the MRSs of A and B, and what differs.

    Of several items, those that differ are printed, and then a summary. Of several readings, the first is used.
    """
    from drsalign import mrs
    from drsalign.mrs.output import describe, record
    from drsalign.mrs.summary import Outcome, Summary

    if method != "svd" and (rank or unscaled):
        raise click.UsageError("--rank and --unscaled need --method svd.")
    seconds = _seconds(method, time_limit)

    pairs, summary = _pairs(a, b), Summary()
    summarised = len(pairs) > 1 and not as_json
    only_differing = summarised and not show_all

    def compare(name: str, first: mrs.Item, second: mrs.Item) -> None:
        pair = first.readings(1)[0], second.readings(1)[0]
        alignment = mrs.align_svd(*pair, rank, not unscaled) if method == "svd" else mrs.align(*pair, seconds)
        counts = len(first.sources), len(second.sources)
        if as_json:
            _print_json(name, {"readings": counts} | record(alignment))
            return
        outcome = summary.add(alignment, counts)
        if outcome is Outcome.DIFFERENT or not only_differing:
            which = "" if counts == (1, 1) else "first readings of {} and {}, ".format(*counts)
            click.echo(f"item {name}: {which}{describe(alignment, (first.sentence, second.sentence))}")

    passed_over = _each_pair(pairs, (a, b), compare, only_differing=only_differing, with_sentences=not as_json)
    if summarised:
        summary.outcomes += passed_over
        click.echo(summary)
    _require_compared(len(pairs), passed_over, (a, b))


@_subcommand
def select(a: str, b: str, method: str, time_limit: float | None, as_json: bool) -> None:
    """Pick the best pair of readings for each item of A and B. Readings count from 0."""
    from drsalign import mrs
    from drsalign.mrs.output import record, verdict

    seconds = _seconds(method, time_limit)

    def compare(name: str, first: mrs.Item, second: mrs.Item) -> None:
        readings = first.readings(), second.readings()
        best = mrs.select_svd(*readings) if method == "svd" else mrs.select(*readings, seconds)
        counts = len(first.sources), len(second.sources)
        if as_json:
            found = {"readings": counts, "a": best.a, "b": best.b, "ties": best.ties}
            _print_json(name, found | record(best.alignment) | {"proven": best.proven})
            return
        text = f"reading {best.a} of {counts[0]} in A, reading {best.b} of {counts[1]} in B, {verdict(best.alignment)}"
        if len(best.ties) > 1:
            text += f"; {len(best.ties)} pairs tie"
        if not best.proven:
            text += "; the time limit ended the search, so another pair may be better"
        click.echo(f"item {name}: {text}")

    pairs = _pairs(a, b)
    _require_compared(len(pairs), _each_pair(pairs, (a, b), compare), (a, b))


def _seconds(method: str, time_limit: float | None) -> float:
    from drsalign.mrs.alignment import TIME_LIMIT

    if method == "svd" and time_limit is not None:
        raise click.UsageError("--time-limit does not apply to --method svd.")
    return TIME_LIMIT if time_limit is None else time_limit


def _print_json(name: str, record: dict[str, Any]) -> None:
    click.echo(json.dumps({"item": name} | record, ensure_ascii=False))


def _pairs(a: str, b: str) -> list[Pair]:
    from drsalign.mrs import pair_items, read_items

    items = read_items(a)
    return pair_items(items, items if a == b else read_items(b))


def _each_pair(
    pairs: list[Pair],
    paths: tuple[str, str],
    compare: Callable[[str, "Item", "Item"], None],
    *,
    only_differing: bool = False,
    with_sentences: bool = False,
) -> Counter["Outcome"]:
    """Compare the items that have a reading on both sides. The others are named on standard error, and counted."""
    from drsalign.mrs.output import sentence_lines
    from drsalign.mrs.summary import Outcome

    passed_over: Counter[Outcome] = Counter()
    for name, first, second in pairs:
        try:
            if first and first.sources and second and second.sources:
                compare(name, first, second)
                continue
            outcome, message = _skipped(first, second, paths)
        except InputError as error:
            outcome, message = Outcome.FAILED, str(error)
        passed_over[outcome] += 1
        if only_differing and outcome is Outcome.NEITHER:
            continue
        lines = [f"item {name}: {message}"]
        if with_sentences:
            lines += sentence_lines(*(side.sentence if side else None for side in (first, second)))
        click.echo("\n".join(lines), err=True)
    return passed_over


def _skipped(first: "Item | None", second: "Item | None", paths: tuple[str, str]) -> tuple["Outcome", str]:
    from drsalign.mrs.summary import Outcome

    # The readings are decoded so that damage is reported, even in an item that has no partner.
    if first and first.readings(1):
        outcome, lacking, path = Outcome.ONLY_A, second, paths[1]
    elif second and second.readings(1):
        outcome, lacking, path = Outcome.ONLY_B, first, paths[0]
    else:
        outcome, lacking, path = Outcome.NEITHER, first, paths[0]
    return outcome, f"skipped, {'it has no reading' if lacking else 'it is not'} in {path}."


def _require_compared(items: int, passed_over: Counter["Outcome"], paths: tuple[str, str]) -> None:
    from drsalign.mrs.summary import Outcome

    compared = items - passed_over.total()
    if failed := passed_over[Outcome.FAILED]:
        raise InputError(f"{failed} of {compared + failed} items could not be compared.")
    if not compared:
        raise InputError(f"No item has a reading in both {paths[0]} and {paths[1]}.")
