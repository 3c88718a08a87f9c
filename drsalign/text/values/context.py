"""The words and marks round a value."""

import re

DASH = "[-–—]"
EDGE = r"(?<![\w\0#@/\\=+*^&$.])(?<!\w[-–:'’])(?<!\d,)(?<!--)"
"""Where a value can start: not inside `B-52`, `#5`, `3.11.2` or an address."""

REACH = 40
"""In characters, which hold the four words or so that a rule looks at."""
_WORD = re.compile(r"\w+")
_NEXT_WORD = re.compile(r"[\s-](\w+)")


def words_before(text: str, start: int) -> list[str]:
    """The last few words before a place, in order and in lower case."""
    return _WORD.findall(text[max(start - REACH, 0) : start].lower())[-4:]


def word_after(text: str, end: int) -> str:
    """The word that follows at once, in lower case. Empty before a mark."""
    found = _NEXT_WORD.match(text, end)
    return found[1].lower() if found else ""
