"""Alignments for SBN that has none, learned from that SBN alone.

SBN lists concepts in the order of their words, so an alignment is a path that never goes back. A concept that a word
offers as a candidate goes to that word. Expectation-maximisation finds which words evoke the others.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from drsalign.drs import Constant, Document
from drsalign.drs.clause import DEICTICS
from drsalign.drs.concept import TIME
from drsalign.drs.sbn_order import WrittenNode, WrittenOrder, written_order
from drsalign.parsing.candidates import Candidates, find_candidates
from drsalign.text.words import Words

_ROUNDS = 5
"""Of expectation-maximisation. The offered concepts pin most of each path, so few are needed."""
_SHARING = 0.3
"""The price of putting an item on the same word as the one before it."""
_COMMON = 40
"""A word that is seen this often stands for itself. Rarer ones are pooled by their shape."""
_FIRST_GUESS, _SMOOTHING = 0.01, 1e-4
"""The chance that a word evokes an item before any is learned, and the count that keeps it above zero afterwards."""
_PASSING_OVER = 0.02
"""The price of putting an item on another word than one that offers it."""
_UNDERFLOW = 1e-200
"""Keeps the weight of a long path above zero."""

Scores = NDArray[np.float64]


@dataclass
class _Path:
    """A document's items, which are its concepts and box openers in written order, against its words."""

    words: Words
    owners: list[str]
    """The variable of each item."""
    items: list[str]
    offered: NDArray[np.bool_]
    """(items, words): whether the word offers the item's concept, or one of its constants."""
    shapes: list[str]


def align_sbn(documents: Sequence[Document]) -> list[Document]:
    """The same documents, with each concept and its edges, and each opener, aligned to one word."""
    paths = [_path(document) for document in documents]
    frequency = Counter(form.lower() for path in paths for form in path.words.forms)
    item_ids, word_ids = (defaultdict[str, int](int) for _ in range(2))
    cells = []
    for path in paths:
        forms = zip(map(str.lower, path.words.forms), path.shapes, strict=True)
        rows = [item_ids.setdefault(item, len(item_ids)) for item in path.items]
        columns = [word_ids.setdefault(f if frequency[f] >= _COMMON else shape, len(word_ids)) for f, shape in forms]
        cells.append((np.array(rows, int)[:, None], np.array(columns, int)[None]))
    seen = np.bincount(np.concatenate([columns[0] for _, columns in cells]), minlength=len(word_ids))
    evokes = np.full((len(item_ids), len(word_ids)), _FIRST_GUESS)
    for _ in range(_ROUNDS):
        counts = np.zeros_like(evokes)
        for path, cell in zip(paths, cells, strict=True):
            if path.offered.size:
                np.add.at(counts, cell, np.where(path.offered, 0, _posterior(_scores(path, evokes[cell]))))
        evokes = (counts + _SMOOTHING) / (seen + 1)
    return [
        _aligned(document, path, _best(_scores(path, evokes[cell]))) if path.offered.size else document
        for document, path, cell in zip(documents, paths, cells, strict=True)
    ]


def _path(document: Document) -> _Path:
    words, order = document.segmentation.words, written_order(document)
    candidates = find_candidates(words, document.signature.notation)
    offers = [{candidates.bare_label(word, index) for index in candidates.at(word)} for word in range(len(words))]
    owners, items, offered = [], [], []
    for number, (name, box) in enumerate(order.boxes.items()):
        # A box that only holds a clausal complement has no opener, and goes with its first concept.
        entries = [(name, box.opener.predicate, set[str]())] if number and box.opener else []
        for owner, item, wanted in [
            *entries,
            *((member, *_item(order.nodes[member], order)) for member in box.members),
        ]:
            owners.append(owner)
            items.append(item)
            offered.append([not wanted.isdisjoint(offer) for offer in offers])
    shapes = [_shape(candidates, word) for word in range(len(words))]
    return _Path(words, owners, items, np.array(offered, bool).reshape(len(items), len(words)), shapes)


def _item(node: WrittenNode, order: WrittenOrder) -> tuple[str, set[str]]:
    """How a concept is known to the model, and what a word must offer to be its own: a constant, or else the lemma."""
    constants = [(e.predicate, a.value) for e in node.edges for a in e.arguments[1:] if isinstance(a, Constant)]
    marks = [f"{role} {value}" for role, value in constants if value in (*DEICTICS, "?", "+", "-")]
    marks += [edge.predicate for edge in node.edges if edge.predicate in ("ANA", "Role", "Sub")][:1]
    values = {value.lower() for _, value in constants if value not in DEICTICS and value[0].isalnum()}
    tense = node.concept.concept == TIME and bool(marks)
    # `butcher` evokes a person as well as the role of that person.
    roles = [order.nodes.get(str(edge.arguments[-1])) for edge in node.edges if edge.predicate == "Role"]
    lemmas = {other.concept.predicate for other in (node, *roles) if other and not tense}
    return " ".join([str(node.concept.concept), *marks]), values or lemmas


def _shape(candidates: Candidates, word: int) -> str:
    """What a rare word has in common with others: its look, and the kind of its commonest sense."""
    form = candidates.words.forms[word]
    known = [candidates.items[index] for index in candidates.at(word) if candidates.items[index].synset >= 0]
    usual = max(known, key=lambda candidate: candidate.frequency, default=None)
    capitalised = form[0].isupper() and word > 0
    return repr((form[0].isdigit(), capitalised, usual and (usual.source, usual.form), form.endswith("ing")))


def _scores(path: _Path, evokes: Scores) -> Scores:
    price = np.where(path.offered.any(1, keepdims=True), _PASSING_OVER, 1)
    return np.where(path.offered, 1.0, np.minimum(evokes, 1) * price)


def _reach(scores: Scores) -> Scores:
    """For each item and word, the weight of all the ways to place the items before it."""
    reach = np.ones_like(scores)
    for row in range(1, len(scores)):
        before = reach[row - 1] * scores[row - 1]
        total = before.cumsum()
        reach[row] = (total - (1 - _SHARING) * before) / total[-1] + _UNDERFLOW
    return reach


def _posterior(scores: Scores) -> Scores:
    weights = _reach(scores) * scores * _reach(scores[::-1, ::-1])[::-1, ::-1] + np.finfo(float).tiny
    return weights / weights.sum(1, keepdims=True)


def _best(scores: Scores) -> list[int]:
    """The word of each item on the best path."""
    best = np.log(scores)
    for row in range(1, len(best)):
        earlier = np.concatenate([[-np.inf], np.maximum.accumulate(best[row - 1])[:-1]])
        best[row] += np.maximum(earlier, best[row - 1] + np.log(_SHARING))
    words = [int(best[-1].argmax())]
    for row in best[-2::-1]:
        row[words[-1]] += np.log(_SHARING)
        words.append(int(row[: words[-1] + 1].argmax()))
    return words[::-1]


def _aligned(document: Document, path: _Path, words: list[int]) -> Document:
    spans = {owner: (path.words.spans[word],) for owner, word in zip(path.owners, words, strict=True)}
    clauses = (
        clause.aligned(*spans.get(str(clause.arguments[:1] and clause.arguments[0]), ())) for clause in document.clauses
    )
    return replace(document, clauses=tuple(clauses))
