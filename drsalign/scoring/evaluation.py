"""A system scored against gold: figures, intervals, comparisons and warnings, for either notation."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from itertools import islice
from typing import Any, NamedTuple

from drsalign.drs import Document
from drsalign.errors import InputError, TooLargeError, naming_resources
from drsalign.formats.files import StrPath
from drsalign.matching import DEFAULT_TIME_LIMIT
from drsalign.scoring.checking import findings, other_release
from drsalign.scoring.clause_match import ClauseMatch, match_clauses
from drsalign.scoring.counts import Fraction, Record
from drsalign.scoring.metrics import Metric, SmatchScore, metric_for
from drsalign.scoring.pairing import paired
from drsalign.scoring.score import ALIGNMENT_FIGURES, Score, misalignments
from drsalign.scoring.smatch import Smatch
from drsalign.scoring.sources import Source, documents_of, located, name_of

LENGTHS = (0, 5, 10, 20, 40)
"""The most words in each band of length but the last."""

_MOST_NAMED = 10
"""A longer list of documents would push what it is about off the screen."""
_ILL_FORMED_NAMED = 3
"""Enough to show whether a system's faults are all of one kind."""

Progress = Callable[[list[Any]], Iterable[Any]]
"""Wraps the list of pairs while they are scored, as `tqdm` does."""


class Gold(NamedTuple):
    """Read once, for any number of systems."""

    name: str
    documents: list[Document]


class ScoredPair(NamedTuple):
    position: int
    """That of the gold document, from 0."""
    system: Document
    gold: Document
    score: Score | SmatchScore
    match: ClauseMatch | Smatch | None


@dataclass(frozen=True)
class Evaluation:
    """What `evaluate` found. The attributes of `total`, such as `f1`, `clauses` and `alignment`, are its own too."""

    total: Score | SmatchScore
    left_out: dict[int, str]
    """The position of each pair that was too large to match, with a message. No figure counts them."""
    pairs: list[ScoredPair] = field(repr=False)
    gold: list[Document] = field(repr=False)
    """All of it, as it was read."""
    names: tuple[str, str] = field(repr=False)
    """What messages call the system and gold."""
    metric: Metric = field(repr=False)
    time_limit: float = field(repr=False)

    def __getattr__(self, name: str) -> Any:
        # `self.total` would call this again on an object that is being unpickled.
        return getattr(object.__getattribute__(self, "total"), name)

    def to_json(self, against: "Evaluation | None" = None, by_length: bool = False, examples: int = 0) -> Record:
        """The object that `drsalign evaluate --json` prints, given the options of these names."""
        from drsalign.scoring import intervals  # Those who want only the figures do not wait for NumPy.

        release = self.gold[0].release
        record = {"metric": self.metric.name, "release": release, **self.record()}
        record["left_out"] = list(self.left_out)
        columns = _columns(self.pairs)
        record["intervals"] = {name: intervals.interval(columns[name]) for name in self._measured(self.total)}
        search = f"limit:{self.time_limit:g}s" if self.total.unproven else "exact"
        record["signature"] = (
            f"drsalign:{version('drsalign')}|{self.metric.name}|pmb:{release}|{self.metric.settings}"
            f"|search:{search}|bootstrap:{intervals.RESAMPLES}|seed:{intervals.SEED}"
        )
        if against:
            record["against"] = self._against(against)
        if by_length:
            record["by_length"] = self._by_length()
        if examples:
            record["examples"] = self._examples(examples)
        return dict(json.loads(json.dumps(record)))  # Tuples become the lists that a reader of the command gets.

    def record(self) -> Record:
        """The figures and counts of `to_json`, without the intervals."""
        return self._record(self.total)

    def without(self, left_out: dict[int, str]) -> "Evaluation":
        """The same, with further documents left out."""
        if left_out == self.left_out:
            return self
        left_out = dict(sorted((self.left_out | left_out).items()))
        pairs = [pair for pair in self.pairs if pair.position not in left_out]
        if not pairs:
            raise _too_large(left_out)
        return replace(self, total=_total([pair.score for pair in pairs]), left_out=left_out, pairs=pairs)

    def per_document(self) -> Iterator[Record]:
        """The lines of `--per-document`."""
        for pair in self.pairs:
            yield {"document": pair.position, "id": pair.gold.id or pair.system.id, **self._record(pair.score)}

    def warnings(self) -> Iterator[str]:
        """What a reader of the figures should know about how they came about."""
        system_name, gold_name = self.names
        if isinstance(self.total, SmatchScore) and self.total.ill_formed_gold:
            yield "These gold documents are ill-formed and score 0, as they do officially:"
            yield from _first_faults(gold_name, enumerate(self.gold))
        if ill_formed := [(pair.position, pair.system) for pair in self.pairs if pair.score.ill_formed]:
            yield f"{system_name}: {len(ill_formed)} ill-formed, scored 0. `drsalign check` names all."
            yield from _first_faults(system_name, ill_formed[:_ILL_FORMED_NAMED])
        known = {document.id for document in self.gold}
        for position, ours, theirs, *_ in self.pairs:
            if ours.id and theirs.id and ours.id != theirs.id and ours.id in known:
                yield located(system_name, position, ours, f"gold has {theirs.id} here. The files pair by position.")
                break
        yield from _some([self._unproven(pair) for pair in self.pairs if pair.score.unproven])

    def _unproven(self, pair: ScoredPair) -> str:
        counts = pair.score.counts()
        if counts["matched"] == counts["bound"]:
            counts = counts["plain"]
        message = f"the optimum is unproven: {counts['matched']} matched, and at most {counts['bound']} can."
        return located(self.names[0], pair.position, pair.system, f"{message} Raise `--time-limit`.")

    def _measured(self, score: Score | SmatchScore) -> list[str]:
        """The figures that mean something for some of the documents. F1 always does."""
        aligned = isinstance(self.total, Score) and self.total.with_spans
        return [
            name
            for name, (_, below) in score.fractions().items()
            if name == "f1" or (below and (aligned or name not in ALIGNMENT_FIGURES))
        ]

    def _record(self, score: Score | SmatchScore) -> Record:
        measured = self._measured(score)
        figures = {name: value if name in measured else None for name, value in score.figures().items()}
        return {"documents": score.documents, **figures, **score.counts(), "unproven": score.unproven}

    def _by_length(self) -> list[Record]:
        """The figures for each band of length, in words between spaces. A text that is not known has 0."""
        bands = defaultdict(list)
        for pair in self.pairs:
            words = len(pair.gold.text.split()) or len(pair.system.text.split())
            bands[bisect_left(LENGTHS, words)].append(pair.score)
        least, most = (0, *(length + 1 for length in LENGTHS)), (*LENGTHS, None)
        return [{"words": [least[band], most[band]], **self._record(_total(bands[band]))} for band in sorted(bands)]

    def _against(self, other: "Evaluation") -> dict[str, Record]:
        """For each figure that both have: the other's value, how far ours is above it, and the paired test."""
        from drsalign.scoring import intervals

        if self.gold != other.gold:
            raise InputError("Two systems can be compared only if they were scored against the same gold.")
        ours = _columns(pair for pair in self.pairs if pair.position not in other.left_out)
        theirs = _columns(pair for pair in other.pairs if pair.position not in self.left_out)
        return {
            name: {"other": intervals.figure(theirs[name]), **intervals.compare(ours[name], theirs[name])._asdict()}
            for name in ours
            if name in self._measured(self.total) and name in other._measured(other.total)
        }

    def _examples(self, most: int) -> list[Record]:
        """The first alignment errors of each kind: at most `most`, and one for each word."""
        found: defaultdict[str, dict[tuple[int, str, str], Record]] = defaultdict(dict)
        for position, ours, theirs, score, _ in self.pairs if "alignment" in self._measured(self.total) else ():
            if isinstance(score, Score) and any(len(found[kind]) < most for kind in score.alignment_errors):
                for error in misalignments(match_clauses(ours, theirs, self.time_limit)):
                    found[error.kind].setdefault(
                        (position, error.token, error.gold_token), error.to_json(position, theirs.text)
                    )
        return [record for records in found.values() for record in islice(records.values(), most)]


@naming_resources()
def evaluate(
    system: Source,
    gold: Source,
    time_limit: float = DEFAULT_TIME_LIMIT,
    *,
    release: str | None = None,
    raw: StrPath | None = None,
    skip_oversized: bool = False,
    keep_matches: bool = False,
    progress: Progress = iter,
) -> Evaluation:
    """Score a system against gold, each a file or documents: clauses by clause F1 and alignment, and SBN by Smatch.

    Documents pair by id if both sides have the same ids, and otherwise by position. `time_limit` is for each pair.
    `release` is the one whose rules apply, by default gold's own, and `raw` holds the texts of a gold file.

    A pair too large to match is an error or, with `skip_oversized`, is named in `left_out`. `keep_matches` keeps each
    pair's variable map, which takes memory. `progress` wraps the list of pairs while they are scored, as `tqdm` does.
    """
    name, expected = name_of(system, "system"), read_gold(gold, release, raw)
    return evaluate_on(
        system, name, expected, time_limit, skip_oversized=skip_oversized, keep_matches=keep_matches, progress=progress
    )


def read_gold(gold: Source, release: str | None = None, raw: StrPath | None = None) -> Gold:
    """Its documents must all follow one release."""
    name = name_of(gold, "gold")
    documents = list(documents_of(gold, name, release, raw))
    release = documents[0].release
    for position, document in enumerate(documents):
        if document.release != release:
            message = f"this DRS follows {document.release}, and the first {release}. Give `--release`."
            raise InputError(located(name, position, document, message))
    return Gold(name, documents)


def evaluate_on(
    system: Source,
    system_name: str,
    gold: Gold,
    time_limit: float,
    *,
    skip_oversized: bool,
    progress: Progress,
    keep_matches: bool = False,
) -> Evaluation:
    """`evaluate`, on gold that has been read."""
    gold_name, expected = gold
    names = system_name, gold_name
    release, metric = expected[0].release, metric_for(expected[0])
    pairs, left_out = [], {}
    unscored = paired(documents_of(system, system_name, release), expected, names)
    for position, (ours, theirs) in enumerate(progress(unscored)):
        try:
            found = metric.match(ours, theirs, time_limit)
        except TooLargeError as error:
            left_out[position] = located(system_name, position, ours, str(error))
        except InputError:
            raise _unsound(gold_name, expected) from None
        else:
            pairs.append(ScoredPair(position, ours, theirs, metric.score(found), found if keep_matches else None))
    if left_out and not (skip_oversized and pairs):
        raise _too_large(left_out)
    return Evaluation(_total([pair.score for pair in pairs]), left_out, pairs, expected, names, metric, time_limit)


def _too_large(left_out: dict[int, str]) -> TooLargeError:
    return TooLargeError("\n".join(_some(list(left_out.values()))))


def _unsound(name: str, gold: Sequence[Document]) -> InputError:
    faults = _first_faults(name, enumerate(gold))
    heading = f"{name} cannot be gold: PMB {gold[0].release} rejects {len(faults)} of its DRSs."
    if other := other_release(gold):
        heading += f" All are well-formed in {other}: give `--release {other}`."
    return InputError("\n".join([heading, *_some(faults)]))


def _first_faults(name: str, documents: Iterable[tuple[int, Document]]) -> list[str]:
    return [finding.message for position, document in documents for finding in findings(name, position, document)[:1]]


def _total(scores: Sequence[Any]) -> Score | SmatchScore:
    return type(scores[0]).total(scores)


def _columns(pairs: Iterable[ScoredPair]) -> dict[str, list[Fraction]]:
    """For each figure, what each document adds to it."""
    rows = [pair.score.fractions() for pair in pairs]
    return {name: [row[name] for row in rows] for first in rows[:1] for name in first}


def _some(messages: list[str]) -> list[str]:
    if len(messages) <= _MOST_NAMED:
        return messages
    return [*messages[:_MOST_NAMED], f"... and {len(messages) - _MOST_NAMED} more."]
