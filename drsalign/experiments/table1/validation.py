"""What a file of results must be like. People edit it, and a slip must not become a figure in the table."""

import json
from collections import Counter
from collections.abc import Collection
from math import isclose
from typing import Any

from drsalign.errors import InputError
from drsalign.experiments.table1.plan import BUDGETS, DEFAULT_PARSER, METHODS, PAPERS_READING, SPLITS
from drsalign.scoring.counts import Counts, Record
from drsalign.scoring.score import SHARES

_RUN_KEYS = ("method", "seed", "split", "f1", *SHARES)
_F1_COUNTS = ("matched", "system", "gold")
_SHARE_COUNTS = tuple(f"{share}_{part}" for share in SHARES for part in ("right", "total"))
_RUN_COUNTS = (*_F1_COUNTS, *_SHARE_COUNTS, "documents", "exact", "ill_formed", "bound", "repaired")
_READING_KEYS = ("method", "row", "alignment_tokens")
_WITHOUT_ATTENTION = ("end-to-end", DEFAULT_PARSER)
_ROUNDING = 0.00005
"""A ratio that was rounded to the table's two decimals of a per cent still agrees with its counts."""


def unique_keys(pairs: list[tuple[str, Any]]) -> Record:
    """For `json.loads`, which would keep the last of two values without a word."""
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f"an object has the key `{key}` {times} times.")
    return dict(pairs)


def check_results(saved: Any) -> None:
    """Raise an `InputError` that names the first thing that no run could have written."""
    _check_keys(saved, "the file", ("budget", "runs", "settings"))
    _check_among(saved, "the file", "budget", list(BUDGETS))
    settings = saved["settings"]
    if not isinstance(settings, dict) or not all(isinstance(one, dict) for one in settings.values()):
        raise InputError("`settings` must have an object for each task.")
    if not isinstance(saved["runs"], list):
        raise InputError("`runs` must be a list.")
    by_seed: dict[str, dict[str, Record]] = {}
    for number, run in enumerate(saved["runs"], 1):
        where = f"entry {number} of `runs`"
        _check_run(run, where)
        name = run["method"] if run["seed"] is None else f"{run['method']}, seed {run['seed']}"
        splits = by_seed.setdefault(name, {})
        if run["split"] in splits:
            raise InputError(f"{where} is a second one for {name}, on {run['split']}. Delete one.")
        splits[run["split"]] = run
    for name, splits in by_seed.items():
        _check_splits(name, splits)


def reading(record: Record) -> tuple[str, str]:
    """How an aligner, or one of a run's `choices`, reads attention."""
    return record["row"], record["alignment_tokens"]


def _check_run(run: Any, where: str) -> None:
    _check_keys(run, where, _RUN_KEYS, optional=(*_RUN_COUNTS, "aligner", "choices"))
    _check_among(run, where, "method", METHODS)
    _check_among(run, where, "split", SPLITS)
    if run["method"] == DEFAULT_PARSER:
        if run["seed"] is not None:
            raise _wrong(run, where, "seed", "null for the default parser")
    elif type(run["seed"]) is not int or run["seed"] < 1:
        raise _wrong(run, where, "seed", "a whole number from 1")
    _check_numbers(run, where, ("f1", *SHARES), _RUN_COUNTS)
    if all(key in run for key in _F1_COUNTS):
        _check_agrees(run, where, "f1", Counts(*(run[key] for key in _F1_COUNTS)).f1)
    for share in SHARES:
        if f"{share}_right" in run and run.get(f"{share}_total"):
            _check_agrees(run, where, share, run[f"{share}_right"] / run[f"{share}_total"])
    if run["method"] not in _WITHOUT_ATTENTION:
        _check_readings(run, where)
    elif "aligner" in run or "choices" in run:
        raise InputError(f"{where} has an `aligner` or `choices`, but {run['method']} reads no attention.")


def _check_readings(run: Record, where: str) -> None:
    _check_keys(run.get("aligner"), f"`aligner` in {where}", _READING_KEYS)
    choices = run.get("choices", [])
    if not isinstance(choices, list):
        raise _wrong(run, where, "choices", "a list")
    for number, choice in enumerate(choices, 1):
        _check_choice(choice, f"choice {number} of {where}", run)
    # The first release wrote choices only for dev.
    if choices or run["split"] == "dev":
        readings = [reading(choice) for choice in choices]
        for wanted in (reading(run["aligner"]), PAPERS_READING, *readings):
            if readings.count(wanted) != 1:
                raise InputError(f"{where} must have the reading {wanted} once among its `choices`.")


def _check_choice(choice: Any, where: str, run: Record) -> None:
    _check_keys(choice, where, (*_READING_KEYS, "right", "total"), optional=SHARES)
    _check_numbers(choice, where, SHARES, ("right", "total"))
    if choice["right"] > choice["total"]:
        raise _wrong(choice, where, "right", "at most `total`")
    if not choice["total"]:
        return
    accuracy = choice["right"] / choice["total"]
    if "alignment" in choice:
        _check_agrees(choice, where, "alignment", accuracy)
    if reading(choice) == reading(run["aligner"]) and not _is_close(run["alignment"], accuracy):
        raise InputError(f"{where} is the reading that `aligner` names, but does not give that entry's `alignment`.")


def _check_splits(name: str, splits: dict[str, Record]) -> None:
    """The table gives one number of runs for both splits, and takes our reading from dev."""
    for split in SPLITS:
        if split not in splits:
            raise InputError(f"{name} has no entry for {split}. Restore it, or delete the other too.")
    dev, test = splits["dev"], splits["test"]
    if dev.get("aligner") != test.get("aligner"):
        raise InputError(f"{name} has another `aligner` on test than on dev.")
    if test.get("choices") and list(map(reading, test["choices"])) != list(map(reading, dev["choices"])):
        raise InputError(f"{name} has other readings among its `choices` on test than on dev.")


def _check_keys(record: Any, where: str, required: Collection[str], optional: Collection[str] = ()) -> None:
    if not isinstance(record, dict):
        raise InputError(f"{where} must be an object with {', '.join(required)}.")
    for key in record:
        if key not in required and key not in optional:
            raise InputError(f"{where} has the unknown key `{key}`.")
    for key in required:
        if key not in record:
            raise InputError(f"{where} has no `{key}`.")


def _check_among(record: Record, where: str, key: str, allowed: Collection[str]) -> None:
    if record[key] not in allowed:
        raise _wrong(record, where, key, f"one of {', '.join(allowed)}")


def _check_numbers(record: Record, where: str, ratios: Collection[str], counts: Collection[str]) -> None:
    """By exact type, since Python takes `true` for a number. A share is null if it had nothing to divide by."""
    for key, value in record.items():
        if key in counts and not (type(value) is int and value >= 0):
            raise _wrong(record, where, key, "a count")
        unmeasured = value is None and key in SHARES
        if key in ratios and not unmeasured and not (type(value) in (int, float) and 0 <= value <= 1):
            raise _wrong(record, where, key, "a number from 0 to 1")


def _check_agrees(record: Record, where: str, key: str, counted: float) -> None:
    if not _is_close(record[key], counted):
        raise _wrong(record, where, key, f"{counted}, as its counts give")


def _is_close(ratio: float | None, counted: float) -> bool:
    return ratio is not None and isclose(ratio, counted, abs_tol=_ROUNDING)


def _wrong(record: Record, where: str, key: str, wanted: str) -> InputError:
    return InputError(f"in {where}, `{key}` is {json.dumps(record[key])}. It must be {wanted}.")
