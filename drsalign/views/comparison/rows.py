"""The errors in one DRS, each as one row, with the system's variables under the names that they have in gold."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from drsalign.drs import Clause, Constant, Document
from drsalign.scoring import ClauseMatch, Score
from drsalign.scoring.evaluation import ScoredPair
from drsalign.scoring.score import misalignments
from drsalign.views.comparison.claims import Claim, Shape, Sides, clause_sides, group_of, smatch_sides
from drsalign.views.comparison.pairing import Pairing

PRIME = "′"
"""Marks a variable of the system's that stands for none of gold's."""


class Kind(StrEnum):
    """A pair that differs in several ways has the first of these kinds that fits."""

    SENSE = "sense"
    CONCEPT = "concept"
    ROLE = "role"
    OPERATOR = "operator"
    VALUE = "value"
    ARGUMENT = "argument"
    BOX = "box"
    MISSING = "missing"
    SURPLUS = "surplus"
    ILL_FORMED = "ill-formed"
    """It could not match, since one of the two DRSs is ill-formed."""
    MISALIGNED = "misaligned"
    """It matches, and points at the wrong word."""


class Row(NamedTuple):
    kind: Kind
    group: str
    """The class of gold's clause, or else of the system's."""
    system: Clause | None
    gold: Clause | None
    reason: str = ""
    """What the kind and the two clauses do not show."""


class Compared(NamedTuple):
    pair: ScoredPair
    system: Document
    """The system's document, renamed."""
    rows: list[Row]
    """In the order of the text. Each clause or triple that the score leaves unmatched is one side of one row."""
    sides: Sides

    @property
    def f1(self) -> float:
        """The score that the rows account for: clause F1, or plain Smatch."""
        score = self.pair.score
        return score.f1 if isinstance(score, Score) else score.plain_f1


def compare_pair(pair: ScoredPair, aligned: bool) -> Compared:
    """`aligned` is whether the evaluation scores alignments at all."""
    _, system, gold, _, found = pair
    if found is None:
        raise ValueError("Evaluate with `keep_matches=True` to compare clauses.")
    if isinstance(found, ClauseMatch):
        sides, well_formed = clause_sides(found), found.well_formed
    else:
        sides, well_formed = smatch_sides(system, gold, found), found.system_well_formed and found.gold_well_formed
    pairing = Pairing(sides)
    rows = list(_unmatched(sides, pairing))
    if not well_formed:
        rows = [row._replace(kind=Kind.ILL_FORMED, reason="") for row in rows]
    if aligned and isinstance(found, ClauseMatch):
        for error in misalignments(found):
            reason = error.kind.replace("_", " ").removesuffix("other")
            rows.append(Row(Kind.MISALIGNED, group_of(error.gold_clause), error.clause, error.gold_clause, reason))
    # The faults of an ill-formed DRS are told under its own names, and there is no map to go by.
    names = _names(system, gold, pairing.mapping) if well_formed else {}
    rows = [row._replace(system=row.system and row.system.renamed(names)) for row in rows]
    renamed = Document(system.text, tuple(clause.renamed(names) for clause in system.clauses), gold.release)
    return Compared(pair, renamed, sorted(rows, key=_place), sides)


def _unmatched(sides: Sides, pairing: Pairing) -> Iterator[Row]:
    for index, ours in enumerate(sides.surplus):
        if index in pairing.partners:
            yield _mistake(ours, sides.missing[pairing.partners[index]], pairing)
        else:
            yield Row(Kind.SURPLUS, ours.group, ours.clause, None, _why_counted(ours))
    paired = set(pairing.partners.values())
    for index, theirs in enumerate(sides.missing):
        if index not in paired:
            yield Row(Kind.MISSING, theirs.group, None, theirs.clause, _why_counted(theirs))


def _mistake(ours: Claim, theirs: Claim, pairing: Pairing) -> Row:
    difference, reason = pairing.difference(ours, theirs), ""
    # An inverse role, such as AttributeOf, is compared backwards, and a reader goes by what is written.
    written = [claim._replace(arguments=claim.clause.arguments) for claim in (ours, theirs)]
    if any(difference.arguments) and pairing.is_reversal(ours, theirs) and pairing.is_reversal(*written):
        reason = "the other way round"
    wrong = [term for term, differs in zip(theirs.arguments, difference.arguments, strict=True) if differs]
    if difference.label:
        kind = _label_kind(ours, theirs)
    elif not wrong:
        kind = Kind.BOX
    elif all(isinstance(term, Constant) for term in wrong) and len(ours.clause.variables) == len(
        theirs.clause.variables
    ):
        kind = Kind.VALUE
    elif theirs.shape is Shape.LINK:
        kind = Kind.BOX
    else:
        kind = Kind.ARGUMENT
    return Row(kind, theirs.group, ours.clause, theirs.clause, reason)


def _label_kind(ours: Claim, theirs: Claim) -> Kind:
    if theirs.shape is not Shape.CONCEPT:
        return Kind.ROLE if theirs.group in ("roles", "names") else Kind.OPERATOR
    return Kind.SENSE if ours.clause.predicate == theirs.clause.predicate else Kind.CONCEPT


def _why_counted(claim: Claim) -> str:
    """Both sides may have a REF that counts on only one of them, which would look like a mistake of the scorer's."""
    if claim.label == "REF":
        return "counted because nothing else in its box uses the referent"
    return ""


def _names(system: Document, gold: Document, mapping: dict[str, str]) -> dict[str, str]:
    names = dict(mapping)
    taken = {name for clause in gold.clauses for name in clause.variables}
    for clause in system.clauses:
        for variable in clause.variables:
            if variable not in names:
                name = variable + PRIME
                while name in taken:
                    name += PRIME
                names[variable] = name
                taken.add(name)
    return names


def _place(row: Row) -> tuple[bool, list[int], str]:
    """Rows go by the start of their gold word, or else of the system's. Unaligned ones come last."""
    clauses = [clause for clause in (row.gold, row.system) if clause]
    starts = [clause.spans[0].start for clause in clauses if clause.spans]
    return not starts, starts[:1], str(clauses[0])
