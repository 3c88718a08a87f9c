"""Fitting and checking the confidence of triples, against people's trees and judgements of what happened.

A triple is right if the tree bears out its participants, and `factual` agrees with the judgement if there is one.
"""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from drsalign import Document, InputError, Span, triples
from drsalign.experiments.real_text import arguments
from drsalign.extraction import Mention, Triple
from drsalign.extraction.confidence import Model, features
from drsalign.extraction.surroundings import Surroundings
from drsalign.formats.tables import markdown_table
from drsalign.training.data.corpora import Token

_PENALTY = 3.0
"""The strength of the L2 penalty. With a few thousand triples, most features are seen only dozens of times."""
_NEWTON_STEPS = 10
"""The loss is convex, and has stopped moving after about six."""
_BANDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95)


class Example(NamedTuple):
    features: list[str]
    confidence: float
    is_right: bool


def examples(
    documents: Iterable[Document], trees: dict[str, list[Token]], events: dict[str, list[tuple[Span, bool]]]
) -> list[Example]:
    """One for each triple that the annotations can judge. Documents that have no tree are passed over."""
    found: list[Example] = []
    for document in documents:
        if document.text in trees:
            found += _examples(document, trees[document.text], events.get(document.text, []))
    if len({example.is_right for example in found}) < 2:
        raise InputError("This needs both right and wrong triples, from parses of the treebank's own sentences.")
    return found


def fit(examples: Sequence[Example]) -> Model:
    names = sorted({name for example in examples for name in example.features})
    column = {name: number for number, name in enumerate(names)}
    inputs = np.zeros((len(examples), len(names)))
    for row, example in enumerate(examples):
        inputs[row, [column[name] for name in example.features]] = 1
    targets = np.array([example.is_right for example in examples], dtype=float)
    weights = np.zeros(len(names))
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (chances - targets) + _PENALTY * weights
        hessian = (inputs.T * (chances * (1 - chances))) @ inputs + _PENALTY * np.eye(len(names))
        weights -= np.linalg.solve(hessian, gradient)
    return Model(dict(zip(names, weights.round(2).tolist(), strict=True)), round(float(targets.mean()), 2))


def calibration_table(examples: Sequence[Example]) -> str:
    """For each band of confidence, how many of its triples are right, and what keeping it and all above it gives."""
    all_right = sum(example.is_right for example in examples)
    rows = []
    for least, limit in zip(_BANDS, (*_BANDS[1:], 1), strict=True):
        kept = [example for example in examples if example.confidence >= least]
        if band := [example for example in kept if example.confidence < limit]:
            right = sum(example.is_right for example in kept)
            mean, share = fmean(e.confidence for e in band), fmean(e.is_right for e in band)
            figures = f"{mean:.2f}", f"{share:.1%}", f"{right / len(kept):.1%}", f"{right / all_right:.1%}"
            rows.append((f"{least} to {limit}", str(len(band)), *figures))
    return markdown_table([("Confidence", "Triples", "Mean", "Right", "Precision", "Recall"), *reversed(rows)])


def _examples(document: Document, tokens: list[Token], events: list[tuple[Span, bool]]) -> Iterator[Example]:
    stated = triples(document)
    for triple, own in zip(stated, features(stated, Surroundings(document)), strict=True):
        word = triple.relation.span
        token = next((token for token in tokens if word and token.span.overlaps(word)), None)
        if not token or (fits := _fits_tree(triple, token, tokens, document)) is None:
            continue
        agrees = all(happened == triple.factual for verb, happened in events if verb.overlaps(token.span))
        yield Example(own, triple.confidence, fits and agrees)


def _fits_tree(triple: Triple, token: Token, tokens: list[Token], document: Document) -> bool | None:
    """None for a verb that only modifies, as in `a broken cup`: the tree gives it no arguments."""
    if token.upos == "VERB":
        return arguments.bears_out(triple, token, tokens, document) if arguments.is_predicate(token) else None
    subject = _tokens_of(triple.subject, tokens)
    if token.upos == "AUX" and token.head:
        token = tokens[token.head - 1]
        if token not in _tokens_of(triple.object, tokens) and token not in _tokens_of(triple.subject, tokens):
            return any(token in _tokens_of(role, tokens) for role in triple.roles) and _is_tied(token, subject)
    elif triple.relation.concept and ".v." in triple.relation.concept:
        return False  # The parser took another word for a verb.
    elif token.upos == "PART":  # The `'s` of a possession
        return any(_is_tied(had, subject) for had in _tokens_of(triple.object, tokens))
    if token in subject:  # `Which is it?`
        return _is_tied(token, _tokens_of(triple.object, tokens))
    return _is_tied(token, subject) or _is_pronouns_referent(token, subject, tokens)


def _tokens_of(mention: Mention | None, tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if mention and mention.span and token.span.overlaps(mention.span)]


def _is_tied(token: Token, others: list[Token]) -> bool:
    """Whether an edge of the tree joins a word to any of some others, in either direction."""
    return any(token.number in other.enhanced or other.number in token.enhanced for other in others)


def _is_pronouns_referent(token: Token, subject: list[Token], tokens: list[Token]) -> bool:
    """Whether the tree has a pronoun for the subject, and the triple an earlier phrase. Trees cannot tell more."""
    pronouns = [other for other in tokens if other.upos == "PRON" and other.relation == "nsubj"]
    return any(own.head == token.number and subject and subject[-1].number < own.number for own in pronouns)
