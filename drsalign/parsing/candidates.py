"""The labels that the words of a text offer: WordNet senses, copied names, and normalised values."""

import math
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drsalign.drs import Concept, Span
from drsalign.drs.notation import Notation
from drsalign.lexicon import wordnet
from drsalign.parsing import units
from drsalign.text import dates, numbers
from drsalign.text.english import PARTICLES, word_set
from drsalign.text.values.units import COMMON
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
_PREFIXES = word_set("co de mis pre re un")
"""Those of verbs, which are no words by themselves."""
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


_PARTS_OF_SPEECH = tuple(zip(Source, "nvar", strict=False))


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
    """Candidates, with their numbers ready to be joined into an array."""

    candidates: tuple[Candidate, ...]
    features: bytes


_FEATURES = struct.Struct("=6i")
"""The fields of a candidate after its label."""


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
    lower, padded = [form.lower() for form in words.forms], not notation.keeps_spelling
    joined = [" " + form if words.spaced(word) else form for word, form in enumerate(lower)]
    kinds = [_kind_in_name(form) for form in words.forms]
    items: list[Candidate] = []
    starts, features = [0], []
    for word, first in enumerate(lower):
        following = joined[word + 1 : word + MAX_LENGTH]
        offers = [_prefixed(first, following) or _single(first, padded), *_longer(first, following, padded)]
        offers.append(_copies(tuple(kinds[word : word + _longest_copy(words, word)])))
        for candidates, numbered in offers:
            items += candidates
            features.append(numbered)
        starts.append(len(items))
    table = np.frombuffer(bytearray().join(features), np.int32).reshape(len(items), len(Candidate._fields) - 1)
    return Candidates(words, notation, items, starts, table)


def _prefixed(first: str, following: list[str]) -> _Offer | None:
    """The verb of `co-founded`, if a word is the prefix of one that WordNet lacks. The prefix alone is then nothing."""
    if first not in _PREFIXES or len(following) < 2 or following[0] != "-":
        return None
    stems = [stem for stem in wordnet.base_forms(following[1], "v") if wordnet.senses(stem, "v")]
    if not stems:
        return None
    unknown = [stem for stem in stems if not any(wordnet.senses(first + joint + stem, "v") for joint in ("", "-"))]
    return _offer([_coined(f"{first}-{stem}", Source.VERB, 3, _form(stem, following[1])) for stem in unknown])


def _longer(first: str, following: list[str], padded: bool) -> Iterator[_Offer]:
    """What a word offers with those that follow it, each of which has a space before it if the text has."""
    stems, numeric = _stems(first), _may_start_value(first)
    phrase, previous = first, first
    for length, joined in enumerate(following, 2):
        last = joined.lstrip(" ")
        phrase += joined
        if 2 < length <= _LONGEST_SEPARATED and last in PARTICLES:
            yield _separated(first, last)
        hyphenated = previous == "-" and last == joined and length <= _LONGEST_HYPHENATED
        previous = last
        # Any two words may be a unit, or a compound that WordNet lacks.
        if not (stems or numeric or hyphenated or length == 2):
            if length >= _LONGEST_SEPARATED:
                return
            continue
        rest = phrase[len(first) :].replace(" ", "_")
        may_be_unit = length == 2 and (bool(stems) or last == joined or phrase in COMMON)
        if stems:
            # However the last word is inflected, its lemma starts with the same letter.
            start = rest[: max(2, len(rest) - len(last) + 1)]
            stems = tuple([stem for stem in stems if wordnet.continues(stem + start)])
        if stems or hyphenated or length == 2:
            yield _expression(first, rest, length, hyphenated and " " not in phrase, bool(stems) or hyphenated)
            stems = tuple([stem for stem in stems if _continues(stem + rest)])
        if numeric or may_be_unit:
            yield _values(phrase, length, padded, numeric)
            numeric = numeric and (_may_start_value(last) or last in _VALUE_JOINS)


_NOTHING = _Offer((), b"")


def _offer(candidates: list[Candidate]) -> _Offer:
    """Of those with the same label and source, the first is kept."""
    if not candidates:
        return _NOTHING
    if len(candidates) > 1:
        candidates = list({candidate[:2]: candidate for candidate in reversed(candidates)}.values())[::-1]
    return _numbered(candidates)


def _numbered(candidates: list[Candidate]) -> _Offer:
    return _Offer(tuple(candidates), b"".join([_FEATURES.pack(*candidate[1:]) for candidate in candidates]))


@lru_cache(maxsize=1 << 14)
def _single(word: str, padded: bool) -> _Offer:
    found = []
    for source, pos in _PARTS_OF_SPEECH:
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
    for source, pos in _PARTS_OF_SPEECH if look_up else ():
        lemmas = [*wordnet.base_forms(whole, pos), *(stem + rest for stem in wordnet.base_forms(first, pos))]
        if hyphenated:
            lemmas += [lemma.replace("-", joint) for joint in ("_", "") for lemma in lemmas]
        lemmas = [lemma for lemma in lemmas if wordnet.senses(lemma, pos)]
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


def _senses(lemma: str, source: Source, length: int, form: Form) -> list[Candidate]:
    pos = "nvar"[source]
    return [
        Candidate(f"{lemma}.{pos}.{rank:02d}", source, length, synset, rank, _frequency(count), form)
        for rank, (synset, count) in enumerate(wordnet.senses(lemma, pos)[:MAX_RANK], 1)
    ]


@cache
def _frequency(count: int) -> int:
    return min(int(_FREQUENCIES_PER_DOUBLING * math.log2(count + 1)), FREQUENCIES - 1)


@lru_cache(maxsize=1 << 14)
def _stems(word: str) -> tuple[str, ...]:
    """The base forms of a word with which a longer lemma may begin."""
    forms = dict.fromkeys(form for pos in "nv" for form in wordnet.base_forms(word, pos))
    return tuple(form for form in forms if _continues(form))


def _continues(start: str) -> bool:
    if not wordnet.continues(start):
        return False
    return not start[-1:].isalnum() or any(wordnet.continues(start + joint) for joint in "_-'.")


@lru_cache(maxsize=1 << 14)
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


class _InName(IntEnum):
    """What a word can be in a name. The notations cannot escape a double quote."""

    ANYWHERE = 0
    NOT_FIRST = 1
    NOT_AT_AN_END = 2
    NOWHERE = 3


@lru_cache(maxsize=1 << 14)
def _kind_in_name(form: str) -> _InName:
    if '"' in form:
        return _InName.NOWHERE
    if form[0].isalnum() or len(form) > 1 or form in ".!?)+#":
        return _InName.ANYWHERE if has_content(form) else _InName.NOT_FIRST
    return _InName.NOT_AT_AN_END


def _longest_copy(words: Words, start: int) -> int:
    """How long a name that starts here may be. The notations would take `n.01` in one for a sense."""
    first = words.forms[start]
    if len(first) == 1 and start + 3 <= len(words) and _SENSE.fullmatch(words.phrase(start, 3)):
        return 2
    quoted = start > 0 and words.forms[start - 1] == '"'
    return _LONGEST_LOWER_CASE_NAME if first.islower() and not quoted else MAX_LENGTH


@lru_cache(maxsize=1 << 12)
def _copies(kinds: tuple[_InName, ...]) -> _Offer:
    """The names that can be made of the first few of some words."""
    if kinds[0] is not _InName.ANYWHERE:
        return _NOTHING
    usable = takewhile(lambda kind: kind is not _InName.NOWHERE, kinds)
    lengths = [length for length, kind in enumerate(usable, 1) if kind is not _InName.NOT_AT_AN_END]
    return _numbered([Candidate("", Source.COPY, length) for length in lengths])
