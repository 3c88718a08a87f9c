"""The names in a sentence, from corpora that mark them in full and from those that only hint at them."""

import re
from collections.abc import Iterator
from itertools import groupby

from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.parsing.guidance.syntax import BEGINS, CONTINUES, NAME_TAGS, NO_NAME, NameType
from drsalign.spans import Span
from drsalign.training.data.chains import bracketed
from drsalign.training.data.corpora import Token, Tree
from drsalign.training.data.tokens import untokenised

Tags = dict[Span, frozenset[int]]
"""For each token, the tags that may be right."""

_ANY = frozenset(range(NAME_TAGS))
_NONE = frozenset({NO_NAME})
_OTHER = frozenset({BEGINS[NameType.OTHER], CONTINUES[NameType.OTHER]})
_COLUMN = re.compile(r"(\S+)\s+(?:O|([BI])-(\S+))\s*")
_TYPES = {
    **dict.fromkeys(("PER", "person"), NameType.PERSON),
    **dict.fromkeys(("ORG", "organization", "corporation", "group"), NameType.ORGANISATION),
    **dict.fromkeys(("LOC", "place", "location"), NameType.PLACE),
}
_PROPER = ("NNP", "NNPS")
_LOOSE = ("appos", "list", "parataxis", "nmod:unmarked")
"""The relations that never hold inside a name."""


def read_columns(path: StrPath) -> Iterator[tuple[str, Tags]]:
    """The sentences of a file with a word and its IOB tag on each line, as CoNLL 2003 has them."""
    for is_blank, block in groupby(enumerate(read_lines(path), 1), key=lambda numbered: not numbered[1].strip()):
        rows = []
        for number, line in () if is_blank else block:
            if not (row := _COLUMN.fullmatch(line)):
                raise InputError.at(path, number, "expected a word and its IOB tag.")
            rows.append(row.groups())
        if rows and rows[0][0] != "-DOCSTART-":
            text, spans = untokenised(form for form, _, _ in rows)
            yield text, dict(zip(spans, _column_tags(rows), strict=True))


def _column_tags(rows: list[tuple[str, ...]]) -> Iterator[frozenset[int]]:
    before = None
    for form, place, kind in rows:
        if kind in _TYPES:
            tags = CONTINUES if place == "I" and kind == before else BEGINS
            yield frozenset({tags[_TYPES[kind]]})
        elif kind or not form.islower():
            # Each corpus has its own idea of which other proper nouns are names.
            yield _NONE | _OTHER
        else:
            yield _NONE
        before = kind


def tags_of_label(label: str) -> frozenset[int]:
    """What a tagger's IOB label, such as `B-PER`, may be here."""
    place, _, kind = label.partition("-")
    if kind not in _TYPES:
        return _NONE | _OTHER
    return frozenset({(BEGINS if place == "B" else CONTINUES)[_TYPES[kind]]})


def is_open(tags: frozenset[int]) -> bool:
    """Whether a word that may have these tags may be of any type."""
    return tags >= set(BEGINS) or tags >= set(CONTINUES)


def capitalised(token: Token) -> str:
    """A proper noun with the capital that the web often leaves out, and that a tagger of edited text relies on."""
    return token.form.capitalize() if token.xpos in _PROPER and token.form.islower() else token.form


def hinted_tags(tree: Tree) -> Tags:
    """What a tree alone says: which words are proper nouns, and often where a name begins, but never its type."""
    tags: Tags = {}
    is_proper = [False, *(token.xpos in _PROPER for token in tree.tokens), False, False]
    for token in tree.tokens:
        before, after = is_proper[: token.number], is_proper[token.number + 1 :]
        if token.relation == "nmod:desc":
            tags[token.span] = _NONE | _OTHER
        elif token.xpos not in _PROPER:
            # As in `Bank of the West` and `Royal Navy`.
            is_inside = any(before[-2:]) and any(after[:2]) and token.upos not in ("VERB", "AUX")
            tags[token.span] = _ANY if is_inside or (after[0] and not token.form.islower()) else _NONE
        elif token.relation == "flat":
            tags[token.span] = frozenset(CONTINUES)
        else:
            tags[token.span] = _ANY - _NONE
    tags |= {token.span: frozenset(BEGINS) for token in _after_other_names(tree.tokens)}
    return tags | {token.span: frozenset(CONTINUES) for token in _closing_possessives(tree.tokens)}


def _after_other_names(tokens: list[Token]) -> Iterator[Token]:
    """Proper nouns that the tree parts from the word before, as it does the state in `Reno Nevada`."""
    for token in tokens:
        if token.xpos in _PROPER and token.relation in _LOOSE and 0 < token.head < token.number:
            first = min(word.number for word in tokens if word is token or word.head == token.number)
            if tokens[first - 1].xpos in _PROPER:
                yield tokens[first - 1]


def _closing_possessives(tokens: list[Token]) -> Iterator[Token]:
    """The `'s` of `ate at Luigi's`, where nothing is possessed."""
    for token in tokens:
        owner = tokens[token.head - 1]
        if token.xpos == "POS" and owner.xpos in _PROPER and owner.relation not in ("nmod:poss", "conj"):
            yield token


def typed_tags(tree: Tree) -> Tags:
    """The names in a tree that has GUM's typed mentions. Of a name within another, only the outer one counts."""
    tags = {token.span: _OTHER if token.xpos in _PROPER else _NONE for token in tree.tokens}
    for _, kind, words in sorted(bracketed(tree), key=lambda mention: len(mention[2])):
        if kind in _TYPES and (name := _name(words, _TYPES[kind])):
            tags |= {token.span: frozenset({CONTINUES[_TYPES[kind]]}) for token in name}
            tags[name[0].span] = frozenset({BEGINS[_TYPES[kind]]})
    return tags


def _name(words: list[Token], kind: NameType) -> list[Token]:
    """The words of a mention that are its name, if it has one: no title, article or description."""
    numbers = {word.number for word in words}
    head = next((word for word in words if word.head not in numbers and word.upos != "PUNCT"), words[0])
    below = [word for word in words if word.head == head.number]
    if head.xpos not in _PROPER:
        return []
    if kind is NameType.PERSON:
        # `The President`, `a Catholic`, `King of France` and `Americans` name nobody.
        parts = [word for word in below if word.relation == "flat"]
        is_described = head.xpos == "NNPS" or any(word.relation in ("det", "nmod") for word in below)
        return _hull([head, *parts], words) if parts or not is_described else []
    # A list of names is a mention too, and each of its members one of its own.
    if any(word.relation == "conj" and "Entity=" in word.misc for word in below):
        return []
    return _hull(_proper_phrase(head, words), words)


def _proper_phrase(head: Token, words: list[Token]) -> list[Token]:
    parts = [head]
    for word in (word for word in words if word.head == head.number):
        prepositions = {other.form for other in words if other.head == word.number and other.relation == "case"}
        is_joined = word.relation in ("compound", "amod", "conj") or not prepositions.isdisjoint(("of", "for"))
        if word.relation == "flat" or (is_joined and word.xpos in _PROPER):
            parts += _proper_phrase(word, words)
        elif word.xpos == "POS" and head.relation != "nmod:poss":
            parts.append(word)
    return parts


def _hull(parts: list[Token], words: list[Token]) -> list[Token]:
    numbers = [part.number for part in parts]
    return [word for word in words if min(numbers) <= word.number <= max(numbers)]
