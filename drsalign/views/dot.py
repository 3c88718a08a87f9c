"""A DRS as a graph for Graphviz: referents are nodes in their boxes, and roles and relations are edges."""

from collections import defaultdict
from collections.abc import Iterator

from drsalign.drs import Argument, Document
from drsalign.drs.structure import Structure, Term
from drsalign.views.labels import caption, label, words_label
from drsalign.views.nesting import is_presupposed, term_text

_STYLE = [
    'graph [fontname="Helvetica", labelloc=t, newrank=true, color=gray60]',
    'node [fontname="Helvetica", fontsize=11, shape=box, style=rounded]',
    'edge [fontname="Helvetica", fontsize=9]',
]
_CAPTION_WIDTH = 70


def format_dot(document: Document, number: int = 0) -> str:
    """One `digraph`, which is named for the document's `number`. Any clauses can be drawn."""
    title = _quoted(*caption(document, _CAPTION_WIDTH))
    graph = _Graph(document.structure(), document.text)
    statements = [*_STYLE, f"label={title}", *graph.boxes(), *graph.edges(), *graph.links()]
    return f"digraph document_{number + 1} {{\n" + "".join(f"  {statement}\n" for statement in statements) + "}\n"


class _Graph:
    """Nodes are numbered, since a variable may be spelled in any way."""

    def __init__(self, structure: Structure, text: str) -> None:
        self._structure, self._text = structure, text
        self._boxes = {name: f"box{number}" for number, name in enumerate(structure.boxes, 1)}
        # A constant is drawn anew at each edge, or `now` would tie all sentences together.
        terms = [term for term in structure.terms.values() if isinstance(term.name, str) or term.concepts]
        self._terms: dict[Argument, str] = {term.name: f"term{number}" for number, term in enumerate(terms, 1)}

    def boxes(self) -> Iterator[str]:
        members = defaultdict(list)
        for name in self._terms:
            term = self._structure.terms[name]
            members[term.home or term.uses[0].box].append(term)
        strays = defaultdict(list)
        for clause in self._structure.strays:
            strays[clause.box].append(label(str(clause)))
        for name, box in self._structure.boxes.items():
            node = self._boxes[name]
            border = "dashed" if is_presupposed(box) else "solid"
            yield f'subgraph cluster_{node} {{ label=""; style={border}'
            yield f"  {node} [label={_quoted(label(name), *strays[name])}, style=filled, fillcolor=gray90, height=0.3]"
            for term in members[name]:
                yield f"  {self._terms[term.name]} [label={_quoted(*self._description(term, name))}]"
            yield "}"

    def edges(self) -> Iterator[str]:
        for number, edge in enumerate(self._structure.edges, 1):
            ends = []
            for side, end in (("from", edge.source), ("to", edge.target)):
                if end in self._terms:
                    node = self._terms[end]
                elif isinstance(end, str):
                    node = self._boxes[end]
                else:
                    node = f"{side}{number}"
                    yield f"{node} [label={_quoted(label(term_text(end)))}, shape=plaintext, height=0.2]"
                ends.append(node)
            referents = (self._structure.terms[end] for end in (edge.source, edge.target) if end in self._terms)
            home = next((term.home for term in referents), None)
            yield f"{ends[0]} -> {ends[1]} [label={_quoted(_placed(edge.label, edge.box, home))}]"

    def links(self) -> Iterator[str]:
        for link in self._structure.links:
            if link.clause.arguments[0] not in link.inner:
                continue  # It leads from a referent, and is among the edges.
            border = "dashed" if link.label == "PRESUPPOSITION" else "bold"
            for place, inner in enumerate(link.inner, 1):
                name = label(f"{link.label} {place}" if len(link.inner) > 1 else link.label)
                yield f"{self._boxes[link.box]} -> {self._boxes[inner]} [label={_quoted(name)}, style={border}]"

    def _description(self, term: Term, home: str) -> Iterator[str]:
        yield label(term_text(term.name))
        for clause in term.concepts:
            yield _placed(str(clause.concept), clause.box, home)
            if words := words_label(clause, self._text):
                yield f"“{words}”"


def _placed(name: str, box: str, expected: str | None) -> str:
    """With its box, if that is not the box of its referent."""
    return label(name) if box == expected else f"{label(name)} in {label(box)}"


def _quoted(*lines: str) -> str:
    """Graphviz reads backslashes and HTML entities even in a plain label."""
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'
