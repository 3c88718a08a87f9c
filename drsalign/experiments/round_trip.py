"""How much of gold the anchored graph can hold. No network can be taught more than that."""

from collections.abc import Iterable
from dataclasses import replace

from drsalign.drs import Document
from drsalign.parsing.anchoring import anchor
from drsalign.parsing.assembly import assemble
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.graph import bundled
from drsalign.scoring import Counts, score_document


def rebuilt(document: Document) -> Document:
    """What the parser would write for an aligned document if its network made no mistake."""
    graph = anchor(document, find_candidates(document.segmentation.words, document.signature.notation))
    graph.edges = bundled(graph.edges)
    for node in graph.nodes:
        node.word = node.word or node.position
    # The network points every clause at some word, even one that gold leaves unaligned.
    for edge in graph.edges:
        edge.word = edge.word or 1
    return replace(document, clauses=tuple(assemble(graph, document.release)))


def round_trip(documents: Iterable[Document]) -> Counts:
    """The clauses of aligned documents, against those of their rebuilt selves."""
    return sum((score_document(rebuilt(document), document).clauses for document in documents), Counts())
