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

from drsalign.drs import Concept, Span
from drsalign.drs.notation import Notation
from drsalign.lexicon import wordnet
from drsalign.parsing import units
from drsalign.text import dates, numbers
from drsalign.text.english import PARTICLES, word_set
from drsalign.text.words import Words, has_content

MAX_LENGTH = 10
"""The most words that one candidate covers."""
MAX_RANK = 60
"""The most senses of one lemma. WordNet's richest, the verb `break`, has 59."""
FREQUENCIES, _FREQUENCIES_PER_DOUBLING = 12, 1.5
"""A sense's count in WordNet is put in one of so many classes, on a logarithmic scale."""

_LONGEST_SEPARATED, _LONGEST_HYPHENATED, _LONGEST_LOWER_CASE_NAME = 6, 5, 3
"""In words: `chop the old oak tree down`, `mother-in-law`, and a name that neither capitals nor quotes mark."""
_MOST_PLACES = 4
"""The names offered for the place of an adjective. WordNet lists the usual ones first."""
_GOVERNED = ("_for", "_of", "_on", "_out", "_to", "_up", "_with")
"""How the lemma of an adjective ends if the PMB keeps its preposition as a token apart, as in `fond_of`."""
_VALUE_JOINS = word_set("- – . ' and point o clock p to past after till before minute minutes")
"""What can stand inside a number or a clock time, though it cannot start one."""
_SENSE = re.compile(r"[nvar]\.\d\d", re.IGNORECASE)


class Form(IntEnum):
    """How words spell a lemma."""

    INFLECTED = 0
    AS_IT_STANDS = 1
    SEPARATED = 2
    """A verb with its particle further on."""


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
    form: Form = Form.INFLECTED


class _Offer(NamedTuple):
    """Candidates, with their numbers ready as an array."""

    candidates: tuple[Candidate, ...]
    features: NDArray[np.int32]


@dataclass(frozen=True, slots=True)
class Candidates:
    """All the candidates of a text, word after word."""

    words: Words
    notation: Notation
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
        if candidate.form is Form.SEPARATED:
            particle = Concept(candidate.label).lemma.rpartition("_")[-1]
            return (next(spans[at] for at in range(word + 2, len(spans)) if self.words.forms[at].lower() == particle),)
        if candidate.length == 1 or not self.words.spaced(word + 1):
            return ()
        governs = candidate.source is Source.ADJECTIVE and Concept(candidate.label).lemma.endswith(_GOVERNED)
        rest = Span(spans[word + 1].start, spans[word + candidate.length - 1].end)
        return (rest,) if governs or candidate.source is Source.VERB else ()

    def label(self, word: int, index: int) -> str:
        candidate = self.items[index]
        if candidate.source is Source.COPY:
            return self.notation.spelled(self.words.phrase(word, candidate.length))
        # Not `spelled`, since the decade `197X` keeps its capital in both notations.
        return candidate.label if self.notation.keeps_spelling else candidate.label.replace(" ", "~")

    def bare_label(self, word: int, index: int) -> str:
        """The lemma of a concept, or a constant in lower case."""
        label = self.label(word, index)
        return Concept(label).lemma if self.items[index].source < Source.COPY else label.lower()


def find_candidates(words: Words, notation: Notation) -> Candidates:
    """What each word offers, alone or with those after it. Constants are spelled as `notation` spells them."""
    lower = Words(words.spans, [form.lower() for form in words.forms])
    items: list[Candidate] = []
    starts, features = [0], []
    for word in range(len(words)):
        for offer in (*_offers(lower, word, padded=not notation.keeps_spelling), _copies(_copy_lengths(words, word))):
            if offer.candidates:
                items += offer.candidates
                features.append(offer.features)
        starts.append(len(items))
    return Candidates(words, notation, items, starts, np.concatenate(features or [_NOTHING.features]))


def _offers(words: Words, start: int, padded: bool) -> Iterator[_Offer]:
    first = words.forms[start]
    yield _single(first, padded)
    stems, numeric = _stems(first), _may_start_value(first)
    for length in range(2, min(MAX_LENGTH, len(words) - start) + 1):
        last = words.forms[start + length - 1]
        if 2 < length <= _LONGEST_SEPARATED and last in PARTICLES:
            yield _separated(first, last)
        after_hyphen = words.forms[start + length - 2] == "-" and not words.spaced(start + length - 1)
        hyphenated = after_hyphen and length <= _LONGEST_HYPHENATED
        # Any two words may be a unit, or a compound that WordNet lacks.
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
            yield _values(phrase, length, padded, numeric)
            numeric = numeric and (_may_start_value(last) or last in _VALUE_JOINS)


_NOTHING = _Offer((), np.empty((0, len(Candidate._fields) - 1), np.int32))


def _offer(candidates: list[Candidate]) -> _Offer:
    """Of those with the same label and source, the first is kept."""
    if not candidates:
        return _NOTHING
    unique = tuple({candidate[:2]: candidate for candidate in reversed(candidates)}.values())[::-1]
    return _Offer(unique, np.array([candidate[1:] for candidate in unique], np.int32))


@lru_cache(maxsize=1 << 14)
def _single(word: str, padded: bool) -> _Offer:
    found = []
    for source, pos in zip(Source, "nvar", strict=False):
        lemmas = wordnet.base_forms(word, pos)
        if pos == "a" and word.endswith("ly"):
            # `quickly`, `happily`, `gently`: the PMB files an adverb under its adjective.
            lemmas += [word[:-2], word[:-3] + "y", word[:-1] + "e"]
        known = [sense for lemma in lemmas for sense in _senses(lemma, source, 1, _form(lemma, word))]
        found += known
        # The PMB coins concepts, such as easily.a.01, for words that WordNet lacks or files elsewhere.
        if word.isalnum() and pos != "r" and not (wordnet.senses(word, pos) if pos == "a" else known):
            coined = lemmas if pos != "a" and not found else [word]
            found += [_coined(lemma, source, 1, _form(lemma, word)) for lemma in coined if lemma]
    places = wordnet.places(word) or wordnet.places(word.removesuffix("s"))
    for rank, name in enumerate(places[:_MOST_PLACES]):
        found.append(Candidate(name.replace("_", " "), Source.PLACE, rank=rank))
    return _offer([*found, *_values(word, 1, padded, _may_start_value(word)).candidates])


@lru_cache(maxsize=1 << 15)
def _expression(first: str, rest: str, length: int, hyphenated: bool, look_up: bool) -> _Offer:
    """The senses of several words. Either the first or the last may be inflected."""
    found, whole = [], first + rest
    for source, pos in zip(Source, "nvar" if look_up else "", strict=False):
        lemmas = [*wordnet.base_forms(whole, pos), *(stem + rest for stem in wordnet.base_forms(first, pos))]
        if hyphenated:
            lemmas += [lemma.replace("-", joint) for joint in ("_", "") for lemma in lemmas]
        found += [sense for lemma in lemmas for sense in _senses(lemma, source, length, _form(lemma, whole))]
    if not found and whole.replace("-", "").replace("_", "").isalnum() and first.isalnum():
        if hyphenated or length == 2:
            found.append(_coined(whole, Source.NOUN, length, Form.AS_IT_STANDS))
        if hyphenated:
            found.append(_coined(whole, Source.ADJECTIVE, length, Form.AS_IT_STANDS))
    return _offer(found)


@lru_cache(maxsize=1 << 14)
def _separated(verb: str, particle: str) -> _Offer:
    """`chop_down` in `chop a tree down`."""
    stems = wordnet.base_forms(verb, "v")
    return _offer([sense for stem in stems for sense in _senses(f"{stem}_{particle}", Source.VERB, 1, Form.SEPARATED)])


def _form(lemma: str, words: str) -> Form:
    return Form.AS_IT_STANDS if lemma == words else Form.INFLECTED


def _coined(lemma: str, source: Source, length: int, form: Form) -> Candidate:
    """A first sense for a lemma that WordNet lacks."""
    return Candidate(f"{lemma}.{'nvar'[source]}.01", source, length, form=form)


def _senses(lemma: str, source: Source, length: int, form: Form) -> Iterator[Candidate]:
    pos = "nvar"[source]
    for rank, (synset, count) in enumerate(wordnet.senses(lemma, pos)[:MAX_RANK], 1):
        frequency = min(int(_FREQUENCIES_PER_DOUBLING * math.log2(count + 1)), FREQUENCIES - 1)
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


def _may_start_value(word: str) -> bool:
    """Whether a number or a clock time can begin with `word`."""
    return word[0].isdigit() or word == "a" or word in dates.NAMED_TIMES or numbers.number(word) is not None


@lru_cache(maxsize=1 << 15)
def _values(phrase: str, length: int, padded: bool, numeric: bool) -> _Offer:
    found = {Source.DATE: dates.date_parts(phrase, padded) if numeric or length == 1 else []}
    if unit := length <= 2 and units.unit(phrase):
        found[Source.UNIT] = [unit]
    if numeric:
        number = numbers.number(phrase)
        spelling = numbers.game_score(phrase) if number is None else numbers.spelled(number)
        found |= {Source.NUMBER: [spelling] if spelling else [], Source.CLOCK: dates.clock_times(phrase)}
    # The rank tells the network both which alternative this is, and how many there are.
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
    quoted = start > 0 and words.forms[start - 1] == '"'
    longest = _LONGEST_LOWER_CASE_NAME if first.islower() and not quoted else MAX_LENGTH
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
