"""One DRS from those of a text's passages: their boxes are chained, and `he` and `she` find who they stand for."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from drsalign.drs import Clause, Document, Span
from drsalign.drs.concept import FEMALE, MALE
from drsalign.drs.repair import repair
from drsalign.drs.structure import Structure, Term
from drsalign.parsing.anchoring import box_labels
from drsalign.parsing.graph import PRESUPPOSITION
from drsalign.text.english import CONTRASTIVES, HE_AND_SHE

RULE_CONFIDENCE = 0.5
"""Of the clauses that join passages, which the network never sees."""
_MEMORY = 4
"""How many passages back an antecedent may be."""


def join(parts: Sequence[Document], openings: Sequence[Span]) -> Document:
    """`parts` are sound DRSs of one text, and `openings` the first word of each."""
    if len(parts) == 1:
        return parts[0]
    discourse = _Discourse(parts[0])
    for number, (part, opening) in enumerate(zip(parts, openings, strict=True)):
        if part.clauses:
            discourse.add(part, opening, number)
    notes = (f"parsed in {len(parts)} passages", *discourse.notes)
    return repair(replace(parts[0], clauses=discourse.finished(), notes=notes))


class _Discourse:
    def __init__(self, first: Document) -> None:
        self.text, self.rules = first.text, first.signature
        self.clauses: list[Clause] = []
        self.notes: list[str] = []
        self.counts: Counter[str] = Counter()
        self.last_box: str | None = None
        self.recent: dict[str, tuple[int, str]] = {}
        """For each gendered concept, the passage in which it last came up, and its first referent there."""
        self.mentions: dict[str, list[Span]] = defaultdict(list)

    def add(self, part: Document, opening: Span, number: int) -> None:
        names = {variable: "" for clause in part.clauses for variable in clause.variables}
        for variable in sorted(names, key=lambda name: (len(name), name)):
            self.counts[variable[0]] += 1
            names[variable] = f"{variable[0]}{self.counts[variable[0]]}"
        root = next(iter(box_labels(part.structure())))
        if self.last_box and self.rules.predicates["CONTINUATION"].types == "bb":
            relation = "CONTRAST" if self.text[slice(*opening)].lower() in CONTRASTIVES else "CONTINUATION"
            self.clauses.append(Clause(self.last_box, relation, (names[root],), None, (opening,), RULE_CONFIDENCE))
        elif self.last_box:
            names[root] = self.last_box  # Relations in 2.2.0 would need a box of segments over the whole text.
        structure = Structure([clause.renamed(names) for clause in part.clauses], self.rules)
        self.last_box = _last_in_chain(structure, names[root])
        self.clauses += self.resolved(structure, number)
        self.notes += [f"passage {number + 1}: {note}" for note in part.notes]

    def resolved(self, structure: Structure, number: int) -> list[Clause]:
        """Tie the pronouns that found nobody in their own passage to the last person of their gender."""
        clauses = list(structure.clauses)
        antecedents = {concept: who for concept, (passage, who) in self.recent.items() if number - passage <= _MEMORY}
        met: dict[str, str] = {}
        same: dict[str, str] = {}
        for clause in (clause for clause in structure.clauses if clause.concept in (MALE, FEMALE)):
            concept, referent = str(clause.concept), str(clause.arguments[0])
            if (antecedent := antecedents.get(concept)) and self.is_open_pronoun(structure.terms[clause.arguments[0]]):
                if not self.rules.notation.shares_referents:
                    clauses.append(
                        Clause(clause.box, "ANA", (referent, antecedent), None, clause.spans, RULE_CONFIDENCE)
                    )
                else:
                    same[referent] = antecedent
                    self.mentions[antecedent] += clause.spans
                referent = antecedent
            met.setdefault(concept, referent)
        self.recent |= {concept: (number, referent) for concept, referent in met.items()}
        return _without(clauses, same) if same else clauses

    def is_open_pronoun(self, term: Term) -> bool:
        words = {self.text[slice(*span)].lower() for clause in (*term.refs, *term.concepts) for span in clause.spans}
        return words <= HE_AND_SHE and not any(edge.label in ("Name", "ANA") for edge in term.outgoing)

    def finished(self) -> tuple[Clause, ...]:
        """The clauses, with each pronoun among the words of its antecedent."""
        return tuple(
            clause.aligned(*clause.spans, *self.mentions[str(clause.arguments[0])])
            if len(clause.arguments) == 1 and clause.arguments[0] in self.mentions
            else clause
            for clause in dict.fromkeys(self.clauses)
        )


def _last_in_chain(structure: Structure, box: str) -> str:
    """The box that ends the chain of continuations from `box`."""
    for link in reversed(structure.boxes[box].links):
        if link.label == "CONTINUATION" and len(link.inner) == 1:
            return _last_in_chain(structure, link.inner[0])
    return box


def _without(clauses: list[Clause], same: dict[str, str]) -> list[Clause]:
    """Put antecedents in the place of pronouns, and drop the presupposed boxes that held nothing else."""
    kept = [c.renamed(same) for c in clauses if not (len(c.arguments) == 1 and c.arguments[0] in same)]
    needed = {variable for c in kept for variable in (c.arguments if c.predicate == PRESUPPOSITION else c.variables)}
    return [clause for clause in kept if clause.box in needed]
