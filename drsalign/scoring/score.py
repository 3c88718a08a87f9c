"""Everything that is counted for a pair of DRSs in clause format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from drsalign.drs import Clause, Document
from drsalign.matching import DEFAULT_TIME_LIMIT
from drsalign.scoring.alignment import ErrorKind, ErrorSorter, lies_on, passes_authors_test, token
from drsalign.scoring.clause_match import ClauseMatch, match_clauses
from drsalign.scoring.counts import Counts, Share
from drsalign.scoring.pairing import paired

CLASSES = {
    "operators": "O", "roles": "R", "concepts": "nvar",
    "nouns": "n", "verbs": "v", "adjectives": "a", "adverbs": "r", "events": "va",
}  # fmt: skip
"""Counter's classes of clause, as the letters of `_letter` that each covers."""


@dataclass(frozen=True, slots=True)
class Score:
    """The counts for one document or many. `Score()` is zero, and scores add with `+`."""

    documents: int = 0
    clauses: Counts = field(default_factory=Counts)
    """What clause F1 is computed from."""
    bound: int = 0
    """No map matches more clauses. It exceeds `clauses.matched` only if the time ran out."""
    exact: int = 0
    """The documents in which every clause on both sides matched."""
    ill_formed: int = 0
    """The system's DRSs that are."""
    alignment: Share = field(default_factory=Share)
    """Of the matched clauses that gold aligns, REFs included, those whose first span lies on a gold token."""
    alignment_correct_drs: Share = field(default_factory=Share)
    """The same, in exactly matched documents."""
    alignment_authors: Share = field(default_factory=Share)
    """Of all matched clauses, those that pass the test in the code of Obereder and Recski."""
    alignment_authors_correct_drs: Share = field(default_factory=Share)
    aligned_clauses: Counts = field(default_factory=Counts)
    """For aligned F1: all clauses, REFs included. A match counts unless its alignment is an error."""
    with_spans: int = 0
    """The documents in which both sides have alignments."""
    alignment_errors: Counter[ErrorKind] = field(default_factory=Counter)
    by_letter: Counter[tuple[str, str]] = field(default_factory=Counter, repr=False)

    def __add__(self, other: "Score") -> "Score":
        return Score.total([self, other])

    @classmethod
    def total(cls, scores: Iterable["Score"]) -> "Score":
        sums = {item.name: getattr(_ZERO, item.name) for item in fields(cls)}
        sums |= {name: Counter() for name, zero in sums.items() if isinstance(zero, Counter)}
        for score in scores:
            for name in sums:
                sums[name] += getattr(score, name)
        return cls(**sums)

    @property
    def classes(self) -> dict[str, Counts]:
        """`clauses`, split by Counter's classes under the one map."""
        sides = ("matched", "system", "gold")
        return {
            name: Counts(*(sum(self.by_letter[side, letter] for letter in letters) for side in sides))
            for name, letters in CLASSES.items()
        }


_ZERO = Score()


class Misalignment(NamedTuple):
    """A matched clause of the system's that points at the wrong word."""

    kind: ErrorKind
    clause: Clause
    token: str
    gold_clause: Clause
    gold_token: str


def evaluate(system: Iterable[Document], gold: Iterable[Document], time_limit: float = DEFAULT_TIME_LIMIT) -> Score:
    """The total over two sequences of documents, which must be equally long. `time_limit` is for each pair."""
    return Score.total(score_document(ours, theirs, time_limit) for ours, theirs in paired(system, gold))


def score_document(system: Document, gold: Document, time_limit: float = DEFAULT_TIME_LIMIT) -> Score:
    """The counts for one pair. Gold must be well-formed. An ill-formed system DRS is a clause that matches nothing."""
    return score_match(match_clauses(system, gold, time_limit))


def score_match(found: ClauseMatch) -> Score:
    counts, pairs = found.counts, found.scored + found.references
    exact = counts.matched == counts.system == counts.gold
    errors = Counter([error.kind for error in misalignments(found)])
    judged = sum([bool(theirs.spans) for _, theirs in pairs])
    alignment = Share(judged - errors.total(), judged)
    texts = found.system.text or found.gold.text, found.gold.text
    authors = Share(sum([passes_authors_test(*pair, *texts) for pair in pairs]), len(pairs))
    letters = [("matched", _letter(entry.clause)) for entry, _ in found.scored]
    letters += [("gold", _letter(entry.clause)) for entry in found.gold_entries.scored]
    letters += [("system", _letter(entry.clause)) for entry in found.system_entries.scored]
    size = len(found.system_entries) if found.well_formed else 1
    return Score(
        documents=1,
        clauses=counts,
        bound=found.bound,
        exact=int(exact),
        ill_formed=int(not found.well_formed),
        alignment=alignment,
        alignment_correct_drs=alignment if exact else Share(),
        alignment_authors=authors,
        alignment_authors_correct_drs=authors if exact else Share(),
        aligned_clauses=Counts(len(pairs) - errors.total(), size, len(found.gold_entries)),
        with_spans=int(all(any(clause.spans for clause in side.clauses) for side in (found.system, found.gold))),
        alignment_errors=errors,
        by_letter=Counter(letters if found.well_formed else [*letters, ("system", "n")]),
    )


def misalignments(found: ClauseMatch) -> Iterator[Misalignment]:
    """The errors that alignment accuracy counts."""
    text = found.gold.text
    sorter = ErrorSorter(found.gold)
    for ours, theirs in found.scored + found.references:
        if theirs.spans and not lies_on(ours.spans, theirs.spans, text):
            yield Misalignment(
                sorter.kind(ours, theirs), ours.clause, token(ours, text), theirs.clause, token(theirs, text)
            )


def _letter(clause: Clause) -> str:
    """A concept's part of speech, O for an operator or R for a role."""
    return clause.sense[0] if clause.sense else "O" if clause.predicate.isupper() else "R"
