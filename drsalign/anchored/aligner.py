"""Alignments for DRSs that have none.

The parser's own DRS for the text shows where most boxes and referents are. The network then reads the given graph on
those words, and points each clause at its word, as it does for a graph that it predicted.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, tee

import torch

from drsalign.anchored.anchoring import anchor
from drsalign.anchored.candidates import find_candidates
from drsalign.anchored.graph import Edge, Graph, Node, extents
from drsalign.anchored.parser import AnchoredParser, quick_attention
from drsalign.anchored.pieces import pieces
from drsalign.anchored.transfer import canonical, transfer
from drsalign.anchored.words import Words
from drsalign.drs import Clause, Document, Span
from drsalign.drs.errors import InputError
from drsalign.drs.signature import is_sbn

_AT_ONCE = 500


def align(parser: AnchoredParser, documents: Iterable[Document]) -> Iterator[Document]:
    """The same documents, lazily, with every clause aligned to its document's text. Only the spans change."""
    documents, copies = tee(documents)
    parses = parser.parse(document.text for document in copies)
    numbered = zip(count(1), documents, parses)
    while chunk := list(islice(numbered, _AT_ONCE)):
        orders, drafts = zip(*(_draft(*item) for item in chunk), strict=True)
        pointed = _pointed(parser, drafts)
        for (_, document, _), order, draft, words in zip(chunk, orders, drafts, pointed, strict=True):
            spans = {
                index: _spans(clause, words.get(clause)) for index, clause in zip(order, draft.clauses, strict=True)
            }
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
def _pointed(parser: AnchoredParser, drafts: Sequence[Document]) -> list[dict[Clause, Span]]:
    """For each draft, the word that the network picks for each REF and each edge. SBN aligns concepts only."""
    parts: list[tuple[int, Words, Document]] = [
        (number, *part) for number, draft in enumerate(drafts) if not is_sbn(draft) for part in _by_piece(draft)
    ]
    found: list[dict[Clause, Span]] = [{} for _ in drafts]
    with quick_attention():
        for indices, prediction in parser.predictions([words for _, words, _ in parts]):
            graphs = [anchor(parts[index][2], text) for index, text in zip(indices, prediction.texts, strict=True)]
            prediction.point(graphs, prediction.read_nodes(graphs))
            for index, graph in zip(indices, graphs, strict=True):
                found[parts[index][0]] |= _words(graph, parser.network.inventory.edges)
    return found


def _by_piece(draft: Document) -> Iterator[tuple[Words, Document]]:
    split = pieces(Words.of(draft.text))
    piece_at = {span.start: number for number, words in enumerate(split) for span in words.spans}
    clauses = defaultdict(list)
    for clause in draft.clauses:
        clauses[piece_at.get(clause.spans[0].start)].append(clause)
    for number, words in enumerate(split):
        if clauses[number]:
            yield words, replace(draft, clauses=tuple(clauses[number]))


def _words(graph: Graph, predicates: Iterable[str]) -> dict[Clause, Span]:
    """A name stays on the words that spell it, and a predicate that the network never saw keeps its guess."""
    spans = extents(graph.candidates, graph.nodes)
    links: list[Edge | Node] = [edge for edge in graph.edges if edge.label in predicates and edge.label != "Name"]
    return {link.clause: spans[link.word] for link in (*links, *graph.nodes) if link.clause}


def _spans(clause: Clause, pointed: Span | None) -> tuple[Span, ...]:
    return clause.spans if pointed is None or pointed.overlaps(clause.spans[0]) else (pointed,)
