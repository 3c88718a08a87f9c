"""Writing links into the clauses of a passage."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from drsalign.drs import Clause, Concept
from drsalign.drs.concept import FEMALE, MALE
from drsalign.drs.notation import Notation
from drsalign.parsing.coreference.links import Link
from drsalign.parsing.graph import PRESUPPOSITION


class Antecedent(NamedTuple):
    referent: str
    home: str
    """The box that introduces it."""


def with_genders(clauses: Sequence[Clause], genders: Mapping[str, Concept]) -> list[Clause]:
    """The clauses, with `male` or `female` as `genders` has it for their referent."""
    found = list(clauses)
    for index, clause in enumerate(clauses):
        if clause.arguments[0] in genders and clause.concept in (MALE, FEMALE):
            found[index] = replace(clause, predicate=genders[str(clause.arguments[0])].lemma)
    return found


def with_link(
    clauses: Sequence[Clause], anaphor: str, antecedent: Antecedent, link: Link, notation: Notation
) -> list[Clause]:
    """The clauses with one more link, whose ends have these names in them. Some may then be repeated."""
    if link.is_member:
        return _with_edge(clauses, "Sub", anaphor, antecedent, link)
    # Whatever related the two, as `EQU` does a name and its acronym, would now relate a thing to itself.
    relating = (anaphor, antecedent.referent), (antecedent.referent, anaphor)
    kept = [clause for clause in clauses if clause.arguments not in relating]
    if not notation.shares_referents:
        return _with_edge(kept, "ANA", anaphor, antecedent, link)
    if link.mention.is_pronoun:
        # As in the PMB, its REF and its concept go to the box of its antecedent.
        moved = [replace(clause, box=antecedent.home) if clause.arguments == (anaphor,) else clause for clause in kept]
        kept = _without_empty_boxes(moved)
    else:
        # A name or a noun stays in its own box, as what its words presuppose of the antecedent.
        kept = [clause for clause in kept if not (clause.arguments == (anaphor,) and clause.is_ref)]
    names = {anaphor: antecedent.referent}
    return [clause.renamed(names) if anaphor in clause.arguments else clause for clause in kept]


def _with_edge(clauses: Sequence[Clause], label: str, anaphor: str, antecedent: Antecedent, link: Link) -> list[Clause]:
    """The edge follows the anaphor's concept."""
    place = next(index for index, clause in enumerate(clauses) if clause.sense and anaphor in clause.arguments)
    ends = anaphor, antecedent.referent
    edge = Clause(clauses[place].box, label, ends, None, (link.mention.span,), link.confidence)
    return [*clauses[: place + 1], edge, *clauses[place + 1 :]]


def _without_empty_boxes(clauses: list[Clause]) -> list[Clause]:
    """Drop the presupposed boxes that hold nothing."""
    needed = {clause.box for clause in clauses if clause.predicate != PRESUPPOSITION}
    needed.update(argument for clause in clauses for argument in clause.arguments if isinstance(argument, str))
    return [clause for clause in clauses if clause.box in needed]
