"""The labels that the words of a text offer: WordNet senses, copied names, and normalised values."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drsalign.drs import Span
from drsalign.lexicon import wordnet
from drsalign.parsing import units
from drsalign.text import values
from drsalign.text.english import PARTICLES
from drsalign.text.words import Words, has_content

MAX_LENGTH = 10
"""The most words that one candidate covers."""
MAX_RANK = 60
FORMS = 3
"""A lemma is its word inflected, its word as it stands, or a verb with a particle further on."""
SEPARATED = 2
FREQUENCIES = 12

_PREPOSITIONS = ("_for", "_of", "_on", "_out", "_to", "_up", "_with")
_SENSE = re.compile(r"[nvar]\.\d\d", re.IGNORECASE)


class Source(IntEnum):
    """Where a candidate comes from. The first four give concepts, the others constants."""

    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    ADVERB = 3
    COPY = 4
    NUMBER = 5
    CLOCK = 6
    DATE = 7
    UNIT = 8
    PLACE = 9


class Candidate(NamedTuple):
    label: str
    """A concept such as `eagle.n.01`, or a constant. Empty for a copy, which is spelled out when it is asked for."""
    source: Source
    length: int = 1
    synset: int = -1
    rank: int = 0
    """The number of a sense, or the place among a source's alternatives. 0 for a lemma that WordNet lacks."""
    frequency: int = 0
    form: int = 0


class _Offer(NamedTuple):
    """Candidates, with their numbers ready as an array."""

    candidates: tuple[Candidate, ...]
    features: NDArray[np.int32]


@dataclass(frozen=True, slots=True)
class Candidates:
    """All the candidates of a text, word after word."""

    words: Words
    sbn: bool
    items: list[Candidate]
    starts: list[int]
    """Word `i` offers `items[starts[i] : starts[i + 1]]`."""
    features: NDArray[np.int32]
    """(candidates, 6): the fields of each candidate after its label."""

    def at(self, word: int) -> range:
        return range(self.starts[word], self.starts[word + 1])

    def offered(self, word: int, source: Source) -> list[int]:
        return [index for index in self.at(word) if self.items[index].source is source]

    def particles(self, word: int, index: int) -> tuple[Span, ...]:
        """The span of the words that complete a verb or an adjective, if any: `down` in `chop a tree down`."""
        candidate, spans = self.items[index], self.words.spans
        if candidate.form == SEPARATED:
            later = range(word + 2, len(spans))
            return (
                spans[next(at for at in later if candidate.label[:-5].endswith(f"_{self.words.forms[at].lower()}"))],
            )
        if candidate.length == 1 or not self.words.spaced(word + 1):
            return ()
        governs = candidate.source is Source.ADJECTIVE and candidate.label[:-5].endswith(_PREPOSITIONS)
        rest = Span(spans[word + 1].start, spans[word + candidate.length - 1].end)
        return (rest,) if governs or candidate.source is Source.VERB else ()

    def label(self, word: int, index: int) -> str:
        candidate = self.items[index]
        if candidate.source < Source.COPY:
            return candidate.label
        value = candidate.label or self.words.phrase(word, candidate.length)
        return value if self.sbn else (candidate.label or value.lower()).replace(" ", "~")


def find_candidates(words: Words, sbn: bool) -> Candidates:
    """What each word offers, alone or with those after it. `sbn` chooses that notation's spelling of constants."""
    lower = Words(words.spans, [form.lower() for form in words.forms])
    items: list[Candidate] = []
    starts, features = [0], []
    for word in range(len(words)):
        for offer in (*_offers(lower, word, sbn), _copies(_copy_lengths(words, word))):
            if offer.candidates:
                items += offer.candidates
                features.append(offer.features)
        starts.append(len(items))
    return Candidates(words, sbn, items, starts, np.concatenate(features or [_NOTHING.features]))


def _offers(words: Words, start: int, sbn: bool) -> Iterator[_Offer]:
    first = words.forms[start]
    yield _single(first, sbn)
    stems, numeric = _stems(first), values.may_start_value(first)
    for length in range(2, min(MAX_LENGTH, len(words) - start) + 1):
        last = words.forms[start + length - 1]
        if length < 7 and last in PARTICLES and length > 2:
            yield _separated(first, last)
        hyphenated = length < 6 and words.forms[start + length - 2] == "-" and not words.spaced(start + length - 1)
        if not (stems or numeric or hyphenated or length == 2):
            continue
        phrase = words.phrase(start, length)
        rest = phrase[len(first) :].replace(" ", "_")
        # However the last word is inflected, its lemma starts with the same letter.
        stems = tuple(stem for stem in stems if wordnet.continues(stem + rest[: max(2, len(rest) - len(last) + 1)]))
        if stems or hyphenated or length == 2:
            yield _expression(first, rest, length, hyphenated and " " not in phrase, bool(stems) or hyphenated)
            stems = tuple(stem for stem in stems if _continues(stem + rest))
        if numeric or length == 2:
            yield _values(phrase, length, sbn, numeric)
            numeric = numeric and (values.may_start_value(last) or last in _VALUE_JOINS)


_VALUE_JOINS = frozenset("- – . ' and point o clock p to past after till before minute minutes".split())


_NOTHING = _Offer((), np.empty((0, 6), np.int32))


def _offer(candidates: list[Candidate]) -> _Offer:
    if not candidates:
        return _NOTHING
    unique = tuple({candidate[:2]: candidate for candidate in reversed(candidates)}.values())[::-1]
    return _Offer(unique, np.array([candidate[1:] for candidate in unique], np.int32))


@lru_cache(maxsize=1 << 14)
def _single(word: str, sbn: bool) -> _Offer:
    found = []
    for source, pos in zip(Source, "nvar", strict=False):
        lemmas = wordnet.base_forms(word, pos)
        if pos == "a" and word.endswith("ly"):
            lemmas += [word[:-2], word[:-3] + "y", word[:-1] + "e"]
        known = [sense for lemma in lemmas for sense in _senses(lemma, source, 1, int(lemma == word))]
        found += known
        # The PMB coins concepts, such as easily.a.01, for words that WordNet lacks or files elsewhere.
        if word.isalnum() and pos != "r" and not (wordnet.senses(word, pos) if pos == "a" else known):
            coined = lemmas if pos != "a" and not found else [word]
            found += [Candidate(f"{lemma}.{pos}.01", source, form=int(lemma == word)) for lemma in coined if lemma]
    places = wordnet.places(word) or wordnet.places(word.removesuffix("s"))
    found += [Candidate(name.replace("_", " "), Source.PLACE, rank=rank) for rank, name in enumerate(places[:4])]
    return _offer([*found, *_values(word, 1, sbn, values.may_start_value(word)).candidates])


@lru_cache(maxsize=1 << 15)
def _expression(first: str, rest: str, length: int, hyphenated: bool, look_up: bool) -> _Offer:
    """The senses of several words. Either the first or the last may be inflected."""
    found, whole = [], first + rest
    for source, pos in zip(Source, "nvar" * look_up, strict=False):
        lemmas = [*wordnet.base_forms(whole, pos), *(stem + rest for stem in wordnet.base_forms(first, pos))]
        if hyphenated:
            lemmas += [lemma.replace("-", joint) for joint in ("_", "") for lemma in lemmas]
        found += [sense for lemma in lemmas for sense in _senses(lemma, source, length, int(lemma == whole))]
    if not found and whole.replace("-", "").replace("_", "").isalnum() and first.isalnum():
        found = [Candidate(f"{whole}.n.01", Source.NOUN, length, form=1)] * (hyphenated or length == 2)
        found += [Candidate(f"{whole}.a.01", Source.ADJECTIVE, length, form=1)] * hyphenated
    return _offer(found)


@lru_cache(maxsize=1 << 14)
def _separated(verb: str, particle: str) -> _Offer:
    """`chop_down` in `chop a tree down`."""
    stems = wordnet.base_forms(verb, "v")
    return _offer([sense for stem in stems for sense in _senses(f"{stem}_{particle}", Source.VERB, 1, SEPARATED)])


def _senses(lemma: str, source: Source, length: int, form: int) -> Iterator[Candidate]:
    pos = "nvar"[source]
    for rank, (synset, count) in enumerate(wordnet.senses(lemma, pos)[:MAX_RANK], 1):
        frequency = min(int(1.5 * math.log2(count + 1)), FREQUENCIES - 1)
        yield Candidate(f"{lemma}.{pos}.{rank:02d}", source, length, synset, rank, frequency, form)


@lru_cache(maxsize=1 << 14)
def _stems(word: str) -> tuple[str, ...]:
    """The base forms of a word with which a longer lemma may begin."""
    forms = dict.fromkeys(form for pos in "nv" for form in wordnet.base_forms(word, pos))
    return tuple(form for form in forms if _continues(form))


def _continues(start: str) -> bool:
    return any(wordnet.continues(start + joint) for joint in ("_", "-", "'", ".")) or (
        not start[-1:].isalnum() and wordnet.continues(start)
    )


@lru_cache(maxsize=1 << 15)
def _values(phrase: str, length: int, sbn: bool, numeric: bool) -> _Offer:
    found = {Source.DATE: values.date_parts(phrase, padded=not sbn) if numeric or length == 1 else []}
    if unit := length <= 2 and units.unit(phrase):
        found[Source.UNIT] = [unit]
    if numeric:
        number = values.number(phrase)
        spelling = values.score(phrase) if number is None else values.spelled(number)
        found |= {Source.NUMBER: [spelling] if spelling else [], Source.CLOCK: values.clock_times(phrase)}
    return _offer(
        [
            Candidate(label, source, length, rank=rank + len(labels))
            for source, labels in found.items()
            for rank, label in enumerate(labels)
        ]
    )


def _copy_lengths(words: Words, start: int) -> tuple[int, ...]:
    """How long a name that starts here may be. The notations cannot escape a double quote, or `n.01`."""
    first = words.forms[start]
    if not has_content(first):
        return ()
    longest = 3 if first.islower() and (start == 0 or words.forms[start - 1] != '"') else MAX_LENGTH
    lengths = []
    for length, form in enumerate(words.forms[start : start + longest], 1):
        if '"' in form or (length == 3 and _SENSE.fullmatch(words.phrase(start, length))):
            break
        if form[0].isalnum() or len(form) > 1 or form in ".!?)+#":
            lengths.append(length)
    return tuple(lengths)


@cache
def _copies(lengths: tuple[int, ...]) -> _Offer:
    candidates = tuple(Candidate("", Source.COPY, length) for length in lengths)
    return _Offer(candidates, np.array([candidate[1:] for candidate in candidates], np.int32))
