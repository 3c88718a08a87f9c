"""The words of a text: where they are, and how the parser spells them."""

import unicodedata
from dataclasses import dataclass
from typing import Self

import regex

from drsalign.spans import Span

VERSION = 1
"""Rises when a text is split differently enough that a model must be trained again."""

_WORD = regex.compile(
    r"""
      [\p{L}\p{M}]{1,6}? (?= n['’ʼ]t \b )
    | n['’ʼ]t \b
    | \b can (?= not \b )
    | (?<= [\w.] ) ['’ʼ] (?: s | m | re | ve | ll | d ) \b
    | \d+ (?: st | nd | rd | th | s ) \b
    | \d+ (?: [.,:] \d+ )*
    | \p{L} (?: [\p{L}\p{M}\p{N}\xad] (?<! ʼ ) )*
    | (?= [\p{P}\p{S}\p{N}] ) (?! \p{Extended_Pictographic} | \p{Emoji_Presentation} ) \X
    """,
    regex.IGNORECASE | regex.VERBOSE,
)
_PLAIN: dict[int, int | str | None] = {}
_PLAIN |= str.maketrans("’‘ʼ“”„‐‑", "'''\"\"\"--", "\xad")
_PLAIN |= {ord(ligature): unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}  # Text from PDFs has them.
_HAS_CONTENT = regex.compile(r"[\p{L}\p{N}]")


@dataclass(frozen=True, slots=True)
class Words:
    """Words and punctuation marks, in order. Clitics and the parts of `well-known` are words. Emoji are passed over."""

    spans: list[Span]
    forms: list[str]
    """Each word with its accents composed, its ligatures undone and its quotes straight."""

    @classmethod
    def of(cls, text: str) -> Self:
        """
        >>> Words.of(" I don’t know Zoë.").forms
        ['I', 'do', "n't", 'know', 'Zoë', '.']
        """
        found = list(_WORD.finditer(text))
        forms = [match[0] for match in found] if text.isascii() else [_plain(match[0]) for match in found]
        return cls([Span(*match.span()) for match in found], forms)

    def __len__(self) -> int:
        return len(self.spans)

    def part(self, start: int, stop: int) -> "Words":
        """Some of the words, with their spans into the same text."""
        return Words(self.spans[start:stop], self.forms[start:stop])

    def spaced(self, index: int) -> bool:
        """Whether anything stands between a word and the one before it."""
        return index == 0 or self.spans[index - 1].end < self.spans[index].start

    def phrase(self, start: int, length: int) -> str:
        """`length` words from `start`, with one space wherever the text has any."""
        rest = (" " * self.spaced(index) + self.forms[index] for index in range(start + 1, start + length))
        return self.forms[start] + "".join(rest)

    def under(self, span: Span) -> list[int]:
        """The words that a span touches."""
        return [index for index, (start, end) in enumerate(self.spans) if start < span.end and span.start < end]


def has_content(form: str) -> bool:
    """Whether there is a letter or a digit, and not only punctuation and symbols."""
    return _HAS_CONTENT.search(form) is not None


def bare_text(text: str) -> str:
    """A text without case, spaces or punctuation, by which the same text is known in two data sets."""
    return "".join(filter(str.isalnum, text.lower()))


def _plain(word: str) -> str:
    # A combining mark or a joiner can tie a space into a grapheme.
    return "".join(unicodedata.normalize("NFC", word).translate(_PLAIN).split())
