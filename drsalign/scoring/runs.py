"""Several runs of one system against the same gold: the mean and standard deviation of each figure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike

from drsalign.drs import Document
from drsalign.errors import InputError, naming_resources
from drsalign.formats.files import StrPath
from drsalign.matching import DEFAULT_TIME_LIMIT
from drsalign.scoring.counts import Record
from drsalign.scoring.evaluation import Evaluation, Progress, evaluate_on, read_gold
from drsalign.scoring.sources import Source, name_of
from drsalign.scoring.spread import Spread

CLASS_FIGURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Runs:
    """What `evaluate_runs` found. Every run is scored on the same documents, and has the same weight."""

    evaluations: list[Evaluation]

    @classmethod
    def of(cls, evaluations: Sequence[Evaluation]) -> "Runs":
        """A document that one run leaves out is left out of all, or the deviation would partly be the documents'."""
        left_out = {position: message for one in evaluations for position, message in one.left_out.items()}
        return cls([one.without(left_out) for one in evaluations])

    @property
    def left_out(self) -> dict[int, str]:
        return self.evaluations[0].left_out

    @property
    def f1(self) -> Spread:
        """The headline: clause F1, or the official Smatch."""
        return Spread.of([one.f1 for one in self.evaluations])

    def figures(self) -> dict[str, Spread]:
        """Each figure that every run has, by its name in JSON."""
        records = [one.record() for one in self.evaluations]
        spreads = {name: _spread(records, name) for name in self._names()}
        return {name: spread for name, spread in spreads.items() if spread}

    def to_json(self, against: Evaluation | None = None, by_length: bool = False, examples: int = 0) -> Record:
        """The object that `drsalign evaluate RUN1 RUN2 ... GOLD --json` prints, given the options of these names."""
        runs = [{"name": one.names[0], **one.to_json(against, by_length, examples)} for one in self.evaluations]
        record = {key: runs[0][key] for key in ("metric", "release", "documents", "left_out")}
        record["gold_name"] = self.evaluations[0].names[1]
        record |= _spreads(runs, self._names())
        record["classes"] = {
            name: _spreads([run["classes"][name] for run in runs], CLASS_FIGURES) for name in runs[0]["classes"]
        }
        if against:
            record["against"] = _against([run["against"] for run in runs])
        if by_length:
            record["by_length"] = self._by_length([run["by_length"] for run in runs])
        # If the time ran out in any run, the signature must say so.
        least_proven = max(runs, key=lambda run: run["unproven"])
        record["signature"] = f"{least_proven['signature']}|runs:{len(runs)}|deviation:sample"
        return record | {"runs": runs}

    def per_document(self) -> Iterator[Record]:
        """The lines of `--per-document`, run after run. `run` counts from 0."""
        for number, one in enumerate(self.evaluations):
            for record in one.per_document():
                yield {"run": number, **record}

    def warnings(self) -> Iterator[str]:
        """Those of all runs. One about gold comes once."""
        return iter(dict.fromkeys(warning for one in self.evaluations for warning in one.warnings()))

    def _names(self) -> list[str]:
        return [*self.evaluations[0].total.figures(), "precision", "recall", "ill_formed"]

    def _by_length(self, runs: list[list[Record]]) -> list[Record]:
        """Where gold has no texts, lengths are those of each run's own, so a band may be missing from some runs."""
        names = ["documents", *self._names()]
        lengths = {band["words"][0]: band["words"] for bands in runs for band in bands}
        found = []
        for _, words in sorted(lengths.items()):
            in_each_run = [_band(bands, words) for bands in runs]
            found.append({"words": words, **_spreads(in_each_run, names)})
        return found


@naming_resources()
def evaluate_runs(
    runs: Iterable[Source],
    gold: Source,
    time_limit: float = DEFAULT_TIME_LIMIT,
    *,
    release: str | None = None,
    raw: StrPath | None = None,
    skip_oversized: bool = False,
    progress: Progress = iter,
) -> Runs:
    """Score several runs of a system, each a file or documents, as `evaluate` scores one.

    >>> from drsalign.formats.sbn import parse_sbn
    >>> owl, lark = parse_sbn(["owl.n.01 Quantity 2", "lark.n.01 Quantity 2"])
    >>> result = evaluate_runs([[owl], [lark], [owl], [owl]], [owl])
    >>> result.f1
    Spread(mean=0.9375, deviation=0.125)
    """
    if isinstance(runs, str | PathLike | Document) or not (sources := list(runs)):
        raise InputError("`runs` must be a list with a file, or documents, for each run.")
    expected = read_gold(gold, release, raw)
    evaluations = []
    for number, source in enumerate(sources, 1):
        name = name_of(source, f"run {number}")
        evaluations.append(
            evaluate_on(source, name, expected, time_limit, skip_oversized=skip_oversized, progress=progress)
        )
    return Runs.of(evaluations)


def _band(bands: list[Record], words: Sequence[int | None]) -> Record:
    """A run's figures for texts of these lengths. They are empty if it has no such texts."""
    return next((band for band in bands if band["words"] == words), {})


def _against(runs: list[Record]) -> dict[str, Record]:
    """For each figure that all have: the other system's, and how far the runs are above it."""
    found = {}
    for name, first in runs[0].items():
        if all(name in run for run in runs):
            difference = Spread.of([run[name]["difference"] for run in runs])
            found[name] = {"other": first["other"], "difference": difference._asdict()}
    return found


def _spread(records: Sequence[Record], name: str) -> Spread | None:
    """None unless every run has the figure: a mean over some of them would pass for a mean over all."""
    values = [record[name] for record in records if record.get(name) is not None]
    return Spread.of(values) if len(values) == len(records) else None


def _spreads(records: Sequence[Record], names: Iterable[str]) -> Record:
    spreads = {name: _spread(records, name) for name in names}
    return {name: spread and spread._asdict() for name, spread in spreads.items()}
