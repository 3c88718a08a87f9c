"""Alignments for DRSs that have none.

The parser's own DRS for the text shows where most boxes and referents are. The network then reads the given graph on
those words, and points each clause at its word, as it does for a graph that it predicted.
"""

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, tee

from drsalign.drs import Clause, Document
from drsalign.errors import InputError, naming_resources
from drsalign.parsing.anchoring import anchor, box_labels
from drsalign.parsing.graph import AnchoredGraph, Edge, Node, Sort, extents
from drsalign.parsing.parser import AnchoredParser, Reading
from drsalign.parsing.prediction import Prediction
from drsalign.parsing.projection import GUESSED, Spans, canonical, with_projected_spans
from drsalign.text.chunks import in_chunks
from drsalign.text.words import Words

_REACH = 3
"""The distance in words over which the trust in a guess falls by a factor of e."""


def align(parser: AnchoredParser, documents: Iterable[Document]) -> Iterator[Document]:
    """The same documents, lazily, with every clause aligned to its document's text. Only the spans change."""
    documents, copies = tee(documents)
    numbered = enumerate(documents, 1)
    for texts in in_chunks(document.text for document in copies):
        readings: list[Reading] = []
        numbers, chunk = zip(*islice(numbered, len(texts)), strict=True)
        orders, drafts = zip(*map(_draft, numbers, chunk, parser.parse_chunk(texts, readings)), strict=True)
        for document, order, draft, found in zip(chunk, orders, drafts, _pointed(readings, drafts), strict=True):
            spans = {index: found.get(clause, clause.spans) for index, clause in zip(order, draft.clauses, strict=True)}
            yield replace(document, clauses=tuple(c.aligned(*spans[i]) for i, c in enumerate(document.clauses)))


def _draft(number: int, document: Document, parsed: Document) -> tuple[list[int], Document]:
    """The canonical order of a document's clauses, and the document in that order with first guesses at its spans."""
    if not document.clauses:
        return [], document
    try:
        if not parsed.clauses:
            raise InputError("the text has no words to align the DRS to. Give the texts with `--text`.")
        order, clauses = canonical(document.clauses)
        return order, with_projected_spans(replace(document, clauses=tuple(clauses)), parsed.clauses)
    except InputError as error:
        raise InputError(f"document {number}: {error}") from None


@naming_resources()
def _pointed(readings: Iterable[Reading], drafts: Sequence[Document]) -> list[dict[Clause, Spans]]:
    """For each draft, the network's words for its clauses."""
    found: list[dict[Clause, Spans]] = [{} for _ in drafts]
    for owners, prediction in readings:
        parts = (_part(drafts[owner], text.words) for owner, text in zip(owners, prediction.texts, strict=True))
        settled = [_settled(part, prediction, row) for row, part in enumerate(parts)]
        graphs = list(map(anchor, settled, prediction.texts))
        prediction.read_nodes(graphs)
        prediction.point(graphs)
        for owner, part, graph in zip(owners, settled, graphs, strict=True):
            found[owner] |= {clause: clause.spans for clause in part.clauses}
            found[owner] |= _corrections(graph, prediction.inventory.edges)
    return found


def _part(draft: Document, passage: Words) -> Document:
    """The clauses on the words of one passage. None of SBN, which aligns only concepts, so that its drafts stand."""
    starts = set() if draft.signature.notation.aligns_phrases else {span.start for span in passage.spans}
    return replace(draft, clauses=tuple(clause for clause in draft.clauses if clause.spans[0].start in starts))


def _settled(draft: Document, prediction: Prediction, row: int) -> Document:
    """Move each concept and box whose word was only guessed to a word that the network thinks could evoke it."""
    words = prediction.texts[row].words
    nodes = {clause: (Sort.BOX, label) for label, clause in box_labels(draft.structure()).values() if clause}
    nodes |= {clause: (Sort.REFERENT, clause.concept) for clause in draft.clauses if clause.concept}
    clauses = list(draft.clauses)
    for index, clause in enumerate(clauses):
        if clause.confidence == GUESSED and clause in nodes and (chances := prediction.evokers(row, *nodes[clause])):
            guess = words.under(clause.spans[0])[0]
            taken = Counter(c.spans[0].start for c in clauses if c is not clause and nodes.get(c) == nodes[clause])
            # A word that already evokes this label must have another slot for it.
            weights = [
                slots[min(taken[span.start], len(slots) - 1)] * math.exp(-abs(word - guess) / _REACH)
                for word, (span, slots) in enumerate(zip(words.spans, chances, strict=False))
            ]
            clauses[index] = clause.aligned(words.spans[weights.index(max(weights))])
    return replace(draft, clauses=tuple(clauses))


def _corrections(graph: AnchoredGraph, predicates: Container[str]) -> dict[Clause, Spans]:
    """A name stays on the words that spell it, and a predicate that the network never saw keeps its guess."""
    spans = extents(graph.candidates, graph.nodes)
    links: list[Edge | Node] = [edge for edge in graph.edges if edge.label in predicates and edge.label != "Name"]
    pointed = ((link.clause, spans[link.word]) for link in (*links, *graph.nodes) if link.clause)
    return {clause: (span,) for clause, span in pointed if not span.overlaps(clause.spans[0])}
