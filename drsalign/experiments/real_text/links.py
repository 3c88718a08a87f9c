"""Each further mention of a named person, organisation or place, given to the right entity.

A mention is a name, a noun or a third-person pronoun, and is found by its head. Whole documents go in.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from drsalign import Document, InputError, Span, entities
from drsalign.text.english import THIRD_PERSON
from drsalign.training.data.chains import Mention, read_chains

_OUR_TYPES = ("person", "organisation", "place")
_GOLD_TYPES = ("person", "organization", "place")
_SHOWN = 60
"""The characters before a mention that an error shows."""


def cases(paths: Sequence[str]) -> Iterator[tuple[str, Callable[[Document], Iterator[tuple[str, str]]]]]:
    """Each of `paths` is one document in CoNLL-U, with coreference as GUM marks it."""
    for path in paths:
        text, mentions = read_chains(path)
        if text and not mentions:
            raise InputError(f"{path} has no coreference. `links` needs `Entity=` in the last column, as GUM has it.")
        scored = [one for one in mentions if one.head.upos != "PRON" or one.head.form.lower() in THIRD_PERSON]
        if text:
            yield text, partial(_judge, scored)


def _judge(mentions: list[Mention], document: Document) -> Iterator[tuple[str, str]]:
    first_names: dict[str, Mention] = {}
    for mention in mentions:
        if mention.head.upos == "PROPN" and mention.type in _GOLD_TYPES:
            first_names.setdefault(mention.chain, mention)
    further = [one for one in mentions if one.chain in first_names and one.span != first_names[one.chain].span]
    judged: set[Span] = set()
    found: list[Mention] = []
    for own, other in _links(document, mentions):
        same = own.chain == other.chain
        # A right link of a thing that gold never names is not scored.
        if other.span in judged or (same and own.chain not in first_names):
            continue
        judged.add(other.span)
        if same:
            # A link back to the first name counts for the later mention that it starts from.
            found.append(other if other in further else own)
        yield "right" if same else "wrong", _described(document.text, other, own)
    for mention in further:
        if mention not in found:
            yield "missed", _described(document.text, mention, first_names[mention.chain])


def _links(document: Document, mentions: list[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Pairs of gold mentions that the parse takes for one thing: that of an entity's own span, and another."""
    for entity in entities(document):
        if entity.type in _OUR_TYPES and entity.span and (own := _mention_at(entity.span, mentions)):
            for span in entity.mentions:
                if (other := _mention_at(span, mentions)) and other is not own:
                    yield own, other


def _mention_at(span: Span, mentions: list[Mention]) -> Mention | None:
    """Of several, as in `Bank of England`, the one that depends on none of the others."""
    under = [mention for mention in mentions if mention.span.overlaps(span)]
    numbers = {mention.head.number for mention in under}
    highest = [mention for mention in under if mention.head.head not in numbers]
    return next(iter(highest or under), None)


def _described(text: str, mention: Mention, name: Mention) -> str:
    lead_in = text[max(0, mention.span.start - _SHOWN) : mention.span.end]
    return f"...{' '.join(lead_in.split())} ({text[name.span.start : name.span.end]})"
