"""The words of a text, as the encoder reads them and alignments point at them."""

import re
import unicodedata
from dataclasses import dataclass

from drsalign.drs import Span
from drsalign.drs.errors import InputError

MAX_WORDS = 125
"""Table 2's limit on source tokens."""

_WORD = re.compile(
    r"""
    [a-z]{1,6}(?=n't\b) | n't\b | (?<=\w)'(?:s|m|d|ll|re|ve)\b | can(?=not\b)  # The PMB splits off clitics.
    | (?:[a-z]\.){2,}
    | \d+(?:[.,:]\d+)+
    | [\w\u0300-\u036f]+
    | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    span: Span

    @property
    def alignable(self) -> bool:
        """False for punctuation and invisible characters. Signs that are read aloud, such as `%`, are words."""
        return self.form in "%&#@" or unicodedata.category(self.form[-1])[0] not in "PC" or len(self.form) > 1


def split_words(text: str) -> list[Word]:
    """The words and punctuation of a text. Raises InputError if there are more than the parser can read.

    >>> [word.form for word in split_words("Sue’s cat didn't eat at 5:30 p.m.")]
    ['Sue', "'s", 'cat', 'did', "n't", 'eat', 'at', '5:30', 'p.m.']
    """
    words: list[Word] = []
    for match in _WORD.finditer(text.replace("’", "'")):
        if len(words) == MAX_WORDS:
            raise InputError(
                f'the text that starts "{text[:40]}" has over {MAX_WORDS} words and marks, which is the most that '
                "the paper's parser reads. Split it into sentences, or use the default parser."
            )
        words.append(Word(match[0], Span(*match.span())))
    return words
