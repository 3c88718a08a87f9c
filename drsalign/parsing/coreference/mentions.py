"""Mentions. Each is one word, as a referent of the DRS sits on one: a pronoun, a noun, an `and`, or a name's last."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from drsalign.spans import Span
from drsalign.text import english
from drsalign.text.english import word_set
from drsalign.text.words import Words, has_content


class Kind(IntEnum):
    NAME = 0
    NOUN = 1
    LIST = 2
    HE = 3
    SHE = 4
    IT = 5
    THEY = 6


class Determiner(IntEnum):
    NONE = 0
    INDEFINITE = 1
    THE = 2
    DEMONSTRATIVE = 3
    POSSESSIVE = 4


PRONOUNS = {
    **dict.fromkeys(word_set("he him his himself"), Kind.HE),
    **dict.fromkeys(word_set("she her hers herself"), Kind.SHE),
    **dict.fromkeys(word_set("it its itself"), Kind.IT),
    **dict.fromkeys(word_set("they them their theirs themselves"), Kind.THEY),
}
LIKELY_MENTION = 0.3
"""A needless mention only fails to find an antecedent, but a missing one leaves its pronoun to others."""

_DETERMINERS = {
    **dict.fromkeys(english.DETERMINERS, Determiner.INDEFINITE),
    **dict.fromkeys(word_set("this that these those"), Determiner.DEMONSTRATIVE),
    **dict.fromkeys(english.POSSESSIVES | {"'s"}, Determiner.POSSESSIVE),
    "the": Determiner.THE,
}
_LINKING = english.PREPOSITIONS | english.COORDINATORS | english.SUBORDINATORS | english.WH_WORDS
_FUNCTION_WORDS = _LINKING | english.AUXILIARIES | english.SUBJECT_PRONOUNS | _DETERMINERS.keys()
_NEVER = english.FIRST_PERSON | english.SECOND_PERSON | word_set("my mine our ours your yours")
"""The DRS has constants for the speaker and the hearer."""
_INSIDE_NAMES = word_set("- . & ' de del della der di da du la le van von bin al")
_BEFORE_COMPLEMENTS = word_set("of for on")
"""Those that carry a name on past its head, as in `Bank of England`."""
_AFTER_HEADS = (english.PREPOSITIONS | english.RELATIVE_PRONOUNS | {",", "(", "—"}) - {"that"}
_LONGEST_PHRASE = 6
"""How many words to each side of a head may be part of its name, or part it from its determiner."""


class Mention(NamedTuple):
    """Its words are in lower case."""

    span: Span
    """That of its head."""
    word: int
    """The index of its head in its passage."""
    opening: int
    """Likewise, of the first word of a name, or of the determiner of a noun."""
    kind: Kind
    determiner: Determiner
    head: str
    words: tuple[str, ...]
    """Those of a name, or a noun with its modifiers."""
    initials: str
    """The acronym that a name of several words would have."""
    commas: int = 0
    """How many stand before it in its passage."""

    @property
    def is_pronoun(self) -> bool:
        return self.kind >= Kind.HE

    @property
    def is_bare(self) -> bool:
        """Whether it is a noun with no determiner, such as `poets`."""
        return self.kind is Kind.NOUN and self.determiner is Determiner.NONE and self.head not in ("here", "there")


def find_mentions(passage: Words, chances: Sequence[float], sure: Iterable[int] = ()) -> list[Mention]:
    """The mentions of a passage, in order. `chances` has one for each word, and the words `sure` need none."""
    forms = [form.lower() for form in passage.forms]
    heads = {word for word, chance in enumerate(chances) if chance > LIKELY_MENTION and has_content(forms[word])}
    heads.update(sure, (word for word, form in enumerate(forms) if form in PRONOUNS))
    # `US` is no pronoun.
    kept = (word for word in sorted(heads) if forms[word] not in _NEVER or passage.forms[word] == "US")
    return [_mention(passage, forms, word, heads)._replace(commas=forms[:word].count(",")) for word in kept]


def head_of(passage: Words, words: Sequence[int], chances: Sequence[float]) -> int:
    """The word that stands for a name or a phrase: `School` for `Leeds Grammar School`, `Bank` for `Bank of Japan`."""
    ends = (count for count, word in enumerate(words) if count and passage.forms[word] in _AFTER_HEADS)
    core = words[: next(ends, len(words))]
    likely = [word for word in core if chances[word] > LIKELY_MENTION]
    return likely[-1] if likely else max(core, key=chances.__getitem__)


def _mention(passage: Words, forms: list[str], word: int, heads: set[int]) -> Mention:
    span, head = passage.spans[word], forms[word]
    if head in PRONOUNS or head in english.COORDINATORS:
        return Mention(span, word, word, PRONOUNS.get(head, Kind.LIST), Determiner.NONE, head, (head,), "")
    if not passage.forms[word][0].isupper():
        opening = _determiner(forms, word, heads)
        determiner = _DETERMINERS.get(forms[opening], Determiner.NONE)
        return Mention(span, word, opening, Kind.NOUN, determiner, head, (*forms[opening + 1 : word], head), "")
    before = _name_parts(passage, range(word - 1, -1, -1), _INSIDE_NAMES)
    after = []
    if _BEFORE_COMPLEMENTS.intersection(forms[word + 1 : word + 2]):
        after = _name_parts(passage, range(word + 2, len(forms)), _BEFORE_COMPLEMENTS | {"the", "and"})
    parts = [*reversed(before), word, *after]
    words = tuple(forms[part] for part in parts)
    determiner = _DETERMINERS.get(forms[max(parts[0] - 1, 0)], Determiner.NONE)
    initials = "".join(part[0] for part in words) if len(words) > 1 else ""
    return Mention(span, word, parts[0], Kind.NAME, determiner, head, words, initials)


def _name_parts(passage: Words, onward: range, joints: frozenset[str]) -> list[int]:
    """The words with a capital, from the first of `onward` until one that is neither such a word nor a joint."""
    parts = []
    for word in onward[:_LONGEST_PHRASE]:
        form = passage.forms[word]
        if form[0].isupper() and (form.lower() not in _FUNCTION_WORDS or form.isupper()):
            parts.append(word)
        elif form not in joints:
            break
    return parts


def _determiner(forms: list[str], noun: int, heads: set[int]) -> int:
    """The index of a noun's determiner, or its own if it has none."""
    for word in range(noun - 1, -1, -1)[:_LONGEST_PHRASE]:
        if forms[word] in _DETERMINERS:
            return word
        # A noun next to it is the first part of a compound. One further off has taken the determiner.
        is_other_phrase = word in heads and word < noun - 1
        if is_other_phrase or forms[word] in _FUNCTION_WORDS or forms[word] in ",;:(":
            break
    return noun
