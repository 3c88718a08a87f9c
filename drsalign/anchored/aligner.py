"""Alignments for DRSs that have none.

The parser's own DRS for the text shows where most boxes and referents are. The network then reads the given graph on
those words, and points each clause at its word, as it does for a graph that it predicted.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, tee

import torch

from drsalign.anchored.anchoring import anchor, box_labels
from drsalign.anchored.candidates import find_candidates
from drsalign.anchored.graph import Edge, Graph, Node, Sort, extents
from drsalign.anchored.parser import AnchoredParser, quick_attention
from drsalign.anchored.pieces import pieces
from drsalign.anchored.prediction import Prediction
from drsalign.anchored.transfer import GUESSED, Spans, canonical, transfer
from drsalign.anchored.words import Words
from drsalign.drs import Clause, Document
from drsalign.drs.errors import InputError
from drsalign.drs.signature import is_sbn

_AT_ONCE = 500
_REACH = 3
"""The distance in words over which the trust in a guess falls by a factor of e."""


def align(parser: AnchoredParser, documents: Iterable[Document]) -> Iterator[Document]:
    """The same documents, lazily, with every clause aligned to its document's text. Only the spans change."""
    documents, copies = tee(documents)
    parses = parser.parse(document.text for document in copies)
    numbered = zip(count(1), documents, parses)
    while chunk := list(islice(numbered, _AT_ONCE)):
        orders, drafts = zip(*(_draft(*item) for item in chunk), strict=True)
        for (_, document, _), order, draft, found in zip(chunk, orders, drafts, _pointed(parser, drafts), strict=True):
            spans = {index: found.get(clause, clause.spans) for index, clause in zip(order, draft.clauses, strict=True)}
            yield replace(document, clauses=tuple(c.aligned(*spans[i]) for i, c in enumerate(document.clauses)))


def _draft(number: int, document: Document, parsed: Document) -> tuple[list[int], Document]:
    if not document.clauses:
        return [], document
    try:
        if not parsed.clauses:
            raise InputError("the text has no words to align the DRS to. Give the texts with `--text`.")
        order, clauses = canonical(document.clauses)
        candidates = find_candidates(Words.of(document.text), is_sbn(document))
        return order, replace(document, clauses=tuple(transfer(clauses, parsed.clauses, candidates)))
    except InputError as error:
        raise InputError(f"document {number}: {error}") from None


@torch.inference_mode()
def _pointed(parser: AnchoredParser, drafts: Sequence[Document]) -> list[dict[Clause, Spans]]:
    """For each draft, the network's words for its clauses. SBN aligns only concepts, so its drafts stand."""
    parts: list[tuple[int, Words, Document]] = [
        (number, *part) for number, draft in enumerate(drafts) if not is_sbn(draft) for part in _by_piece(draft)
    ]
    found: list[dict[Clause, Spans]] = [{} for _ in drafts]
    with quick_attention():
        for indices, prediction in parser.predictions([words for _, words, _ in parts]):
            settled = [_settled(parts[index][2], prediction, row) for row, index in enumerate(indices)]
            graphs = list(map(anchor, settled, prediction.texts))
            prediction.point(graphs, prediction.read_nodes(graphs))
            for index, draft, graph in zip(indices, settled, graphs, strict=True):
                found[parts[index][0]] |= {clause: clause.spans for clause in draft.clauses}
                found[parts[index][0]] |= _corrections(graph, parser.network.inventory.edges)
    return found


def _settled(draft: Document, prediction: Prediction, row: int) -> Document:
    """Move each concept and box whose word was only guessed to a word that the network thinks could evoke it."""
    words = prediction.texts[row].words
    nodes = {clause: (Sort.BOX, label) for label, clause in box_labels(draft).values() if clause}
    nodes |= {clause: (Sort.REFERENT, clause.concept) for clause in draft.clauses if clause.concept}
    clauses = list(draft.clauses)
    for index, clause in enumerate(clauses):
        if clause.confidence == GUESSED and clause in nodes and (chances := prediction.evokers(row, *nodes[clause])):
            guess = words.under(clause.spans[0])[0]
            taken = Counter(c.spans[0].start for c in clauses if c is not clause and nodes.get(c) == nodes[clause])
            weights = [
                slots[min(taken[span.start], len(slots) - 1)] * math.exp(-abs(word - guess) / _REACH)
                for word, (span, slots) in enumerate(zip(words.spans, chances, strict=False))
            ]
            clauses[index] = clause.aligned(words.spans[weights.index(max(weights))])
    return replace(draft, clauses=tuple(clauses))


def _by_piece(draft: Document) -> Iterator[tuple[Words, Document]]:
    split = pieces(Words.of(draft.text))
    piece_at = {span.start: number for number, words in enumerate(split) for span in words.spans}
    clauses = defaultdict(list)
    for clause in draft.clauses:
        clauses[piece_at.get(clause.spans[0].start)].append(clause)
    for number, words in enumerate(split):
        if clauses[number]:
            yield words, replace(draft, clauses=tuple(clauses[number]))


def _corrections(graph: Graph, predicates: Container[str]) -> dict[Clause, Spans]:
    """A name stays on the words that spell it, and a predicate that the network never saw keeps its guess."""
    spans = extents(graph.candidates, graph.nodes)
    links: list[Edge | Node] = [edge for edge in graph.edges if edge.label in predicates and edge.label != "Name"]
    pointed = ((link.clause, spans[link.word]) for link in (*links, *graph.nodes) if link.clause)
    return {clause: (span,) for clause, span in pointed if not span.overlaps(clause.spans[0])}
