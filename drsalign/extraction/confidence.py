"""The chance that a triple is right: a logistic regression over its shape and the words round its relation.

It reads no clause's confidence, since clause files keep none, and a saved parse is to give the triples of a fresh one.
"""

import json
import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from drsalign.drs import Span
from drsalign.extraction.individuals import PROPOSITION
from drsalign.extraction.nouns import ROLES as NOUN_ROLES
from drsalign.extraction.surroundings import Surroundings
from drsalign.extraction.triple import Mention, Triple
from drsalign.lexicon import wordnet
from drsalign.text import english
from drsalign.text.words import has_content

WEIGHTS = Path(__file__).parent / "data" / "confidence.json"
"""The model that scripts/fit_triple_confidence.py writes."""
_DISTANCES = (1, 2, 4, 8)
_LENGTHS = (4, 8, 16, 32)
"""In words, where one class of gaps or of sentences ends and the next starts."""
_MOST_ROLES = 3
"""More roles than this count as this many."""
_CLASS_OF_WORD = {
    word: name
    for name, words in [
        ("preposition", english.PREPOSITIONS),
        ("pronoun", english.SUBJECT_PRONOUNS | english.OBJECT_PRONOUNS),
        ("determiner", english.DETERMINERS | english.POSSESSIVES),
        ("wh", english.WH_WORDS),
        ("coordinator", english.COORDINATORS),
        ("auxiliary", english.AUXILIARIES | english.MODALS | english.NEGATORS),
        ("be", english.BE),
        ("to", {"to"}),
        ("that", {"that"}),
    ]
    for word in words
}


class Model(NamedTuple):
    weights: dict[str, float]
    base_rate: float
    """The share of right triples, which is all that is known of one that has no words."""

    def chance(self, features: list[str]) -> float:
        """To two decimals, and never quite sure."""
        if not features:
            return self.base_rate
        logit = sum(self.weights.get(feature, 0) for feature in features)
        return min(max(round(1 / (1 + math.exp(-logit)), 2), 0.01), 0.99)


def with_confidence(triples: Sequence[Triple], text: Surroundings) -> list[Triple]:
    """All the triples of a text, each with its confidence."""
    described = zip(triples, features(triples, text), strict=True)
    return [replace(triple, confidence=_shipped().chance(own)) for triple, own in described]


def features(triples: Sequence[Triple], text: Surroundings) -> list[list[str]]:
    """What the model knows of each of the triples of a text."""
    spans = [triple.relation.span for triple in triples if triple.relation.concept]
    predicates = sorted({span.start for span in spans if span})
    found: list[list[str]] = []
    for triple in triples:
        if (word := triple.relation.span) and text.forms:
            found.append(sorted({*_of_relation(triple, word, text), *_of_participants(triple, word, text, predicates)}))
        else:
            found.append([])
    return found


def _of_relation(triple: Triple, word: Span, text: Surroundings) -> Iterator[str]:
    kind, form = _kind(triple), text.first_form(word)
    before, after = _word_class(text.previous(word)), _word_class(text.after(word, 1)[0])
    yield from ("bias", f"kind {kind}", f"tense {triple.tense}, factual {triple.factual}")
    yield from (f"under {context}, tense {triple.tense}" for context in triple.context)
    yield f"sentence of class {bisect_left(_LENGTHS, len(text.segmentation.sentence_words[text.sentence(word)]))}"
    if triple.sentence.text[:1].islower() or triple.sentence.text[-1:].isalnum():
        yield "careless sentence"
    if kind != "verb":
        yield f"{kind} after {before}"
        return
    ending = next((ending for ending in ("ing", "ed", "s") if form.endswith(ending)), "nothing")
    yield f"ends in {ending}, after {before}"
    yield f"before {after}, object {triple.object is not None}, roles {bool(triple.roles)}"
    yield f"after {before}, subject {bool(triple.subject.text)}"
    if text.written(word)[0].isupper():
        yield f"capital after {before}"
    if wordnet.senses(form, "n"):
        yield f"also a noun, after {before}"
    if not wordnet.senses(triple.relation.lemma, "v"):
        yield "unknown verb"


def _of_participants(triple: Triple, word: Span, text: Surroundings, predicates: list[int]) -> Iterator[str]:
    yield f"roles {min(len(triple.roles), _MOST_ROLES)}"
    slots = [("subject", triple.subject), ("object", triple.object), *(("role", role) for role in triple.roles)]
    for slot, mention in slots:
        if not mention or not mention.span:
            yield f"no {slot}"
        elif mention.concept == PROPOSITION:
            yield f"{slot} is a clause"
        else:
            yield from (f"{slot} {trait}" for trait in _traits(mention, mention.span, word, text, predicates))


def _traits(mention: Mention, span: Span, word: Span, text: Surroundings, predicates: list[int]) -> Iterator[str]:
    """How a participant stands to its relation. The more lies between the two, the likelier that the tie is wrong."""
    first, second = sorted([span, word])
    gap = text.between(first, second)
    side = "before" if span < word else "after"
    yield f"{side}, at class {bisect_right(_DISTANCES, len(gap))}"
    yield f"is {mention.role}"
    yield f"starts with {_word_class(text.first_form(span))}"
    if side == "after":
        yield f"follows {_word_class(text.previous(span, english.DETERMINERS))}"
    if bisect_left(predicates, first.end) < bisect_left(predicates, second.start):
        yield f"{side}, beyond a predicate"
    if not all(map(has_content, gap)):
        yield f"{side}, beyond a mark"
    if text.sentence(span) != text.sentence(word):
        yield "in another sentence"


def _kind(triple: Triple) -> str:
    """`verb`, `adjective`, `copula`, or for a noun's triple the role of its object."""
    concept = triple.relation.concept
    if concept and triple.relation.lemma != "be":
        return "verb" if ".v." in concept else "adjective"
    role = triple.object and triple.object.role
    return str(role) if role in NOUN_ROLES else "copula"


def _word_class(form: str) -> str:
    if not has_content(form):
        return "mark"
    return _CLASS_OF_WORD.get(form, "word")


@cache
def _shipped() -> Model:
    return Model(**json.loads(WEIGHTS.read_text(encoding="utf-8")))
