"""One DRS from those of a text's passages: their boxes are chained, and referents that are one thing are linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from drsalign.drs import Clause, Concept, Document, Span
from drsalign.drs.referee import faults
from drsalign.drs.repair import repair
from drsalign.drs.structure import Structure
from drsalign.drs.subordination import Subordination
from drsalign.parsing.anchoring import box_labels
from drsalign.parsing.coreference.clauses import Antecedent, with_genders, with_link
from drsalign.parsing.coreference.links import Link, Resolution, Variable
from drsalign.text.english import CONTRASTIVES

RULE_CONFIDENCE = 0.5
"""Of the relations that join passages, which the network never sees."""


def join(parts: Sequence[Document], openings: Sequence[Span], resolution: Resolution) -> Document:
    """`parts` are sound DRSs of one text, and `openings` the first word of each."""
    if len(parts) == 1 and not resolution.links:
        return parts[0]
    discourse = _Discourse(parts[0], resolution)
    for number, (part, opening) in enumerate(zip(parts, openings, strict=True)):
        if part.clauses:
            discourse.add(part, opening, number)
    notes = parts[0].notes
    if len(parts) > 1:
        notes = (f"parsed in {len(parts)} passages", *discourse.notes)
    return repair(replace(parts[0], clauses=_distinct(discourse.clauses), notes=notes))


class _Discourse:
    def __init__(self, first: Document, resolution: Resolution) -> None:
        self.text, self.rules = first.text, first.signature
        self.has_relations = self.rules.predicates["CONTINUATION"].types == "bb"
        """Those of 2.2.0 would need a box of segments over the whole text. There, passages share their main box."""
        self.clauses: list[Clause] = []
        self.notes: list[str] = []
        self.counts: Counter[str] = Counter()
        self.last_box: str | None = None
        self.visible: dict[Variable, Antecedent] = {}
        """Each referent that later passages can use, in its new names."""
        self.links: dict[int, list[Link]] = defaultdict(list)
        for link in resolution.links:
            self.links[link.anaphor.passage].append(link)
        self.genders: dict[int, dict[str, Concept]] = defaultdict(dict)
        for variable, gender in resolution.genders.items():
            self.genders[variable.passage][variable.name] = gender

    def add(self, part: Document, opening: Span, number: int) -> None:
        part = self.linked_within(part, number)
        structure = part.structure()
        names = dict.fromkeys([*structure.boxes, *(str(term.name) for term in structure.referents())], "")
        for variable in sorted(names, key=lambda name: (len(name), name)):
            self.counts[variable[0]] += 1
            names[variable] = f"{variable[0]}{self.counts[variable[0]]}"
        root = next(iter(box_labels(structure)))
        if self.last_box and self.has_relations:
            relation = "CONTRAST" if self.text[slice(*opening)].lower() in CONTRASTIVES else "CONTINUATION"
            self.clauses.append(Clause(self.last_box, relation, (names[root],), None, (opening,), RULE_CONFIDENCE))
        elif self.last_box:
            names[root] = self.last_box
        self.last_box = names[_last_in_chain(structure, root)]
        clauses = [clause.renamed(names) for clause in part.clauses]
        for link in self.links[number]:
            if antecedent := self.visible.get(link.antecedent):
                clauses = with_link(clauses, names[link.anaphor.name], antecedent, link, self.rules.notation)
        for referent, home in self.usable(structure, root):
            self.visible[Variable(number, referent)] = Antecedent(names[referent], names[home])
        self.clauses += clauses
        self.notes += [f"passage {number + 1}: {note}" for note in part.notes]

    def linked_within(self, part: Document, number: int) -> Document:
        """A passage with its own links, but none that would put a box above itself. A link back in the text cannot."""
        if number in self.genders:
            part = replace(part, clauses=tuple(with_genders(part.clauses, self.genders[number])))
        for link in self.links[number]:
            if link.antecedent.passage == number:
                home = next(c.box for c in part.clauses if c.arguments == (link.antecedent.name,) and c.is_ref)
                antecedent = Antecedent(link.antecedent.name, home)
                clauses = with_link(part.clauses, link.anaphor.name, antecedent, link, self.rules.notation)
                if not faults(linked := replace(part, clauses=_distinct(clauses))):
                    part = linked
        return part

    def usable(self, structure: Structure, root: str) -> list[Antecedent]:
        """A passage's referents. If the main box is shared, only those whose use cannot put it above itself."""
        referents = [Antecedent(str(term.name), term.home) for term in structure.referents() if term.home]
        if self.has_relations:
            return referents
        above = Subordination(structure).above
        return [referent for referent in referents if referent.home != root and not above[referent.home]]


def _last_in_chain(structure: Structure, box: str) -> str:
    """The box that ends the chain of continuations from `box`."""
    for link in reversed(structure.boxes[box].links):
        if link.label == "CONTINUATION" and len(link.inner) == 1:
            return _last_in_chain(structure, link.inner[0])
    return box


def _distinct(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    """Each clause once, with the spans of all its copies."""
    spans: dict[Clause, list[Span]] = defaultdict(list)
    for clause in clauses:
        spans[clause] += clause.spans
    return tuple(
        clause.aligned(*dict.fromkeys(own)) if len(own) > len(clause.spans) else clause for clause, own in spans.items()
    )
