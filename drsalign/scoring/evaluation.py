"""One file scored against another: figures, intervals, comparisons and warnings, as records that JSON can hold."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from itertools import islice
from typing import Any

from drsalign.drs.signature import is_sbn
from drsalign.errors import InputError
from drsalign.formats import read
from drsalign.formats.files import StrPath
from drsalign.matching import DEFAULT_TIME_LIMIT, TooLargeError
from drsalign.scoring import intervals
from drsalign.scoring.checking import fault_messages, file_name, located, other_release
from drsalign.scoring.clause_match import match_clauses
from drsalign.scoring.metrics import Record, metric_for
from drsalign.scoring.pairing import paired
from drsalign.scoring.score import misalignments

LENGTHS = (0, 5, 10, 20, 40)
"""The most words in each band of length but the last."""

_MOST_NAMED = 10


class Gold:
    """A gold file, whose notation decides the metric."""

    def __init__(self, path: StrPath, release: str | None = None, raw: StrPath | None = None) -> None:
        self.path, self.documents = path, list(read(path, release, raw))
        if not self.documents:
            raise InputError(f"{file_name(path)} holds no DRS.")
        self.release = self.documents[0].release
        for index, document in enumerate(self.documents):
            if document.release != self.release:
                message = f"this DRS follows {document.release}, and the first {self.release}. Give `--release`."
                raise InputError(located(path, index, document, message))
        self.metric = metric_for(self.release)

    def faults(self) -> list[list[str]]:
        """The messages for each ill-formed document."""
        return [found for index, d in enumerate(self.documents) if (found := fault_messages(self.path, index, d))]

    def require_sound(self) -> None:
        if is_sbn(self.release) or not (found := self.faults()):
            return
        heading = f"{file_name(self.path)} cannot be gold: PMB {self.release} rejects {len(found)} of its DRSs."
        if other := other_release(self.documents):
            heading += f" All are well-formed in {other}: give `--release {other}`."
        raise InputError("\n".join([heading, *_some(messages[0] for messages in found)]))


class Evaluation:
    """A system's file, scored against gold."""

    def __init__(
        self,
        path: StrPath,
        gold: Gold,
        time_limit: float = DEFAULT_TIME_LIMIT,
        progress: Callable[[list[Any]], Iterable[Any]] = iter,
    ) -> None:
        """`progress` wraps the list of pairs while they are scored, as `tqdm` does."""
        self.path, self.gold, self.metric, self.time_limit = path, gold, gold.metric, time_limit
        self.pairs = paired(read(path, gold.release), gold.documents, (file_name(path), file_name(gold.path)))
        self.results = []
        for index, (ours, theirs) in enumerate(progress(self.pairs)):
            try:
                self.results.append(self.metric.score(ours, theirs, time_limit))
            except (InputError, TooLargeError) as error:
                gold.require_sound()
                raise InputError(located(path, index, ours, str(error))) from None
        self._fractions = [self.metric.fractions(result) for result in self.results]
        lacking = self.metric.lacking(self.results)
        self._defined = [name for name in self._fractions[0] if name not in lacking]

    def summary(self) -> Record:
        """Every figure with its interval, and the counts behind it. A figure with nothing to measure is None."""
        record = {"metric": self.metric.name, "release": self.gold.release, **self._record(range(len(self.pairs)))}
        defined = [name for name in self._defined if record[name] is not None]
        record["intervals"] = {name: intervals.interval(self._column(name)) for name in defined}
        signature = f"drsalign:{version('drsalign')}|{self.metric.name}|pmb:{self.gold.release}|{self.metric.settings}"
        search = f"limit:{self.time_limit:g}s" if record["unproven"] else "exact"
        record["signature"] = f"{signature}|search:{search}|bootstrap:{intervals.RESAMPLES}|seed:{intervals.SEED}"
        return record

    def per_document(self) -> Iterator[Record]:
        """The record of each pair. `document` counts from 0."""
        for index, (ours, theirs) in enumerate(self.pairs):
            yield {"document": index, "id": theirs.id or ours.id, **self._record([index])}

    def by_length(self) -> list[Record]:
        """The figures for each band of length, in words between spaces. A text that is not known has 0."""
        bands = defaultdict(list)
        for index, (ours, theirs) in enumerate(self.pairs):
            bands[bisect_left(LENGTHS, max(len(theirs.text.split()), len(ours.text.split())))].append(index)
        least, most = (0, *(length + 1 for length in LENGTHS)), (*LENGTHS, None)
        return [{"words": [least[band], most[band]], **self._record(bands[band])} for band in sorted(bands)]

    def against(self, other: "Evaluation") -> dict[str, Record]:
        """For each figure that both have: the other's value, how far ours is above it, and the paired test."""
        found = {}
        for name in self._defined:
            ours, theirs = self._column(name), other._column(name)
            if name in other._defined and all(any(below for _, below in column) for column in (ours, theirs)):
                found[name] = {"other": intervals.figure(theirs), **intervals.compare(ours, theirs)._asdict()}
        return found

    def examples(self, most: int) -> list[Record]:
        """The first alignment errors of each kind: at most `most`, and one for each word."""
        found: defaultdict[str, dict[tuple[int, str, str], Record]] = defaultdict(dict)
        for index, result in enumerate(self.results if "alignment" in self._defined else ()):
            if any(len(found[kind]) < most for kind in result.alignment_errors):
                ours, theirs = self.pairs[index]
                for error in misalignments(match_clauses(ours, theirs, self.time_limit)):
                    record = {"kind": error.kind, "document": index, "line": error.clause.line, "text": theirs.text}
                    record |= {"clause": str(error.clause), "token": error.token, "spans": error.clause.spans}
                    record |= {"gold_token": error.gold_token, "gold_spans": error.gold_clause.spans}
                    found[error.kind].setdefault((index, error.token, error.gold_token), record)
        return [record for records in found.values() for record in islice(records.values(), most)]

    def warnings(self, summary: Record) -> Iterator[str]:
        """What a reader of `summary` should know about how the figures came about."""
        if summary.get("ill_formed_gold"):
            yield "These gold documents are ill-formed and score 0, as they do officially:"
            yield from (messages[0] for messages in self.gold.faults())
        if summary["ill_formed"]:
            yield f"{file_name(self.path)}: {summary['ill_formed']} ill-formed, scored 0. `drsalign check` names all."
            found = (fault_messages(self.path, index, ours) for index, (ours, _) in enumerate(self.pairs))
            yield from islice((messages[0] for messages in found if messages), min(summary["ill_formed"], 3))
        known = {document.id for document in self.gold.documents}
        for index, (ours, theirs) in enumerate(self.pairs):
            if ours.id and theirs.id and ours.id != theirs.id and ours.id in known:
                yield located(self.path, index, ours, f"gold has {theirs.id} here. The files pair by position.")
                break
        yield from _some(self._unproven(index) for index, r in enumerate(self.results) if not self.metric.proven(r))

    def _unproven(self, index: int) -> str:
        counts = self.metric.counts([self.results[index]])
        counts = counts if counts["matched"] < counts["bound"] else counts["plain"]
        message = f"the optimum is unproven: {counts['matched']} matched, and at most {counts['bound']} can."
        return located(self.path, index, self.pairs[index][0], f"{message} Raise `--time-limit`.")

    def _column(self, name: str) -> list[intervals.Fraction]:
        return [fractions[name] for fractions in self._fractions]

    def _record(self, indices: Sequence[int]) -> Record:
        record: Record = {"documents": len(indices)}
        for name in self._fractions[0]:
            column = [self._fractions[index][name] for index in indices]
            measured = name == "f1" or (name in self._defined and any(below for _, below in column))
            record[name] = intervals.figure(column) if measured else None
        results = [self.results[index] for index in indices]
        return record | self.metric.counts(results) | {"unproven": sum(not self.metric.proven(r) for r in results)}


def _some(messages: Iterable[str]) -> list[str]:
    found = list(messages)
    return found if len(found) <= _MOST_NAMED else [*found[:_MOST_NAMED], f"... and {len(found) - _MOST_NAMED} more."]
