"""Whether two names can be one thing's, going by their spelling."""

import re

from drsalign.text import english
from drsalign.text.words import Words, has_content

Name = tuple[str, ...]
"""Its words, in lower case."""
_MINOR = english.ARTICLES | english.word_set("of for and on in 's")
_SHORTEST_ACRONYM = 2
_NUMERAL = re.compile(r"[ivx]+|\d+")


def name_of(spelling: str) -> Name:
    """
    >>> name_of("the U.S. Bureau of Mines")
    ('u', 's', 'bureau', 'mines')
    """
    return tuple(form for form in Words.of(spelling.lower()).forms if has_content(form) and form not in _MINOR)


def are_alike(one: Name, other: Name) -> bool:
    """Whether one name is the other, a part of it, its acronym, or it with some words cut short.

    >>> [are_alike(name_of("Anna Maria Berg"), name_of(name)) for name in ("Berg", "A. Berg", "AMB", "Lars Berg")]
    [True, True, True, False]
    """
    shorter, longer = sorted([one, other], key=len)
    return _is_part(shorter, longer) or _is_acronym("".join(shorter), longer)


def _is_part(part: Name, whole: Name) -> bool:
    return all(any(_is_short_for(word, own) or _is_short_for(own, word) for own in whole) for word in part)


def _is_short_for(short: str, word: str) -> bool:
    """`Tess` and `T` are for `Tessa`, but the `II` of a king is not for `III`."""
    return short == word or (word.startswith(short) and not _NUMERAL.fullmatch(word))


def _is_acronym(letters: str, name: Name) -> bool:
    """It may take letters from the minor words too, as `DoJ` does."""
    remaining = iter(letters)
    is_short = len(letters) <= 2 * len(name) and len(name) >= _SHORTEST_ACRONYM
    return is_short and all(word[0] in remaining for word in name)
