"""Persons, organisations and places, by exact span and type. A leading `the` and a final full stop do not count."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from drsalign import Document, InputError, Span, entities
from drsalign.training.data.corpora import read_conllu, read_iob2

_TYPES = {"PER": "person", "ORG": "organisation", "LOC": "place"}


def cases(paths: Sequence[str]) -> Iterator[tuple[str, Callable[[Document], Iterator[tuple[str, str]]]]]:
    """`paths` come in pairs: the names in IOB2, then the trees of the same sentences, which tell the adjectives."""
    if len(paths) % 2:
        raise InputError("`names` takes pairs of files: IOB2, then the CoNLL-U of the same sentences.")
    trees = (tree for path in paths[1::2] for tree in read_conllu(path))
    adjectives = {tree.text: {token.span for token in tree.tokens if token.upos == "ADJ"} for tree in trees}
    for path in paths[::2]:
        for text, names in read_iob2(path):
            gold = {(_trimmed(span, text), _TYPES[tag]) for span, tag in names if tag in _TYPES}
            yield text, partial(_judge, gold, adjectives.get(text, set()))


def _judge(gold: set[tuple[Span, str]], adjectives: set[Span], document: Document) -> Iterator[tuple[str, str]]:
    # A further mention may be a pronoun, so it counts only where there is a name.
    mentions = {
        (span, entity.type)
        for entity in entities(document)
        for span in entity.mentions
        if entity.type in _TYPES.values() and (span == entity.span or any(span.overlaps(name) for name, _ in gold))
    }
    # A DRS names France for `French`, which the corpus leaves untagged.
    found = {
        (_trimmed(span, document.text), kind)
        for span, kind in mentions
        if span not in adjectives or (span, kind) in gold
    }
    for verdict, names in ("right", found & gold), ("missed", gold - found), ("wrong", found - gold):
        yield from ((verdict, f"{document.text[start:end]} ({kind})") for (start, end), kind in sorted(names))


def _trimmed(span: Span, text: str) -> Span:
    name = text[span.start : span.end]
    start = span.start + len("the ") if name.lower().startswith("the ") else span.start
    return Span(start, span.start + len(name.removesuffix(".")))
