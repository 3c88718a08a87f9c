"""Everything that is counted for a pair of DRSs in clause format."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from drsalign.drs import Clause, Document
from drsalign.matching import DEFAULT_TIME_LIMIT
from drsalign.scoring.alignment import ErrorKind, ErrorSorter, lies_on, passes_authors_test, token
from drsalign.scoring.clause_match import ClauseMatch, match_clauses
from drsalign.scoring.counts import ByGroup, Counts, Fraction, Record, Share, Tally, by_class

CLASSES = {
    "operators": "O", "roles": "R", "concepts": "nvar",
    "nouns": "n", "verbs": "v", "adjectives": "a", "adverbs": "r", "events": "va",
}  # fmt: skip
"""Counter's classes of clause, as the letters of `class_letter` that each covers."""

SHARES = ("alignment", "alignment_correct_drs", "alignment_authors", "alignment_authors_correct_drs")
ALIGNMENT_FIGURES = (*SHARES, "aligned_f1")


@dataclass(frozen=True)
class Score(Tally):
    """The counts of clauses and alignments for one document or many."""

    clauses: Counts = field(default_factory=Counts)
    """What clause F1 is computed from."""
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
    by_letter: ByGroup = field(default_factory=Counter, repr=False)

    @property
    def classes(self) -> dict[str, Counts]:
        """`clauses`, split by Counter's classes under the one map."""
        return by_class(self.by_letter, CLASSES)

    def fractions(self) -> dict[str, Fraction]:
        shares = {name: getattr(self, name) for name in SHARES}
        return {
            "f1": _f1_fraction(self.clauses),
            "exact_match": (self.exact, self.documents),
            **{name: (share.right, share.total) for name, share in shares.items()},
            "aligned_f1": _f1_fraction(self.aligned_clauses),
        }

    def counts(self) -> Record:
        shares = {name: asdict(getattr(self, name)) for name in SHARES}
        return {
            **self.clauses.to_json(),
            "bound": self.bound,
            "exact": self.exact,
            "ill_formed": self.ill_formed,
            "classes": self.class_records(),
            "alignment_counts": shares | {"aligned_f1": asdict(self.aligned_clauses)},
            "alignment_errors": {kind.value: self.alignment_errors[kind] for kind in ErrorKind},
        }


class Misalignment(NamedTuple):
    """A matched clause of the system's that points at the wrong word."""

    kind: ErrorKind
    clause: Clause
    token: str
    gold_clause: Clause
    gold_token: str

    def to_json(self, document: int, text: str) -> Record:
        return {
            "kind": self.kind,
            "document": document,
            "line": self.clause.line,
            "text": text,
            "clause": str(self.clause),
            "token": self.token,
            "spans": self.clause.spans,
            "gold_token": self.gold_token,
            "gold_spans": self.gold_clause.spans,
        }


def score_document(system: Document, gold: Document, time_limit: float = DEFAULT_TIME_LIMIT) -> Score:
    """The counts for one pair. Gold must be well-formed. An ill-formed system DRS is a clause that matches nothing."""
    return score_match(match_clauses(system, gold, time_limit))


def score_match(found: ClauseMatch) -> Score:
    counts, pairs = found.counts, found.scored + found.references
    exact = counts.matched == counts.system == counts.gold
    errors = Counter([error.kind for error in misalignments(found)])
    judged = len([theirs for _, theirs in pairs if theirs.spans])
    alignment = Share(judged - errors.total(), judged)
    texts = found.system.text or found.gold.text, found.gold.text
    authors = Share(len([pair for pair in pairs if passes_authors_test(*pair, *texts)]), len(pairs))
    letters = [("matched", class_letter(entry.clause)) for entry, _ in found.scored]
    letters += [("gold", class_letter(entry.clause)) for entry in found.gold_entries.scored]
    letters += [("system", class_letter(entry.clause)) for entry in found.system_entries.scored]
    size = len(found.system_entries) if found.well_formed else 1
    return Score(
        documents=1,
        clauses=counts,
        bound=found.bound,
        exact=int(exact),
        ill_formed=int(not found.well_formed),
        unproven=int(found.bound > counts.matched),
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


def class_letter(clause: Clause) -> str:
    """A concept's part of speech, O for an operator or R for a role."""
    if clause.sense:
        return clause.sense[0]
    # Counter goes by the capitals alone, so that `PRP` and `EQU` are operators and `Proposition` is a role.
    return "O" if clause.predicate.isupper() else "R"


def _f1_fraction(counts: Counts) -> Fraction:
    return 2 * counts.matched, counts.system + counts.gold
