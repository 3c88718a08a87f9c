"""Text as people write it, from a corpus that has only its tokens."""

import re
from collections.abc import Iterable

from drsalign.spans import Span

_CLOSING = re.compile(r"[.,;:?!%)\]”’]+|''|['’](s|m|d|re|ve|ll)?|n['’]t", re.IGNORECASE)
_OPENING = frozenset(["(", "[", "$", "£", "“", "‘", "``"])
_QUOTE = '"'
_SPELLINGS = {"``": _QUOTE, "''": _QUOTE}


def untokenised(tokens: Iterable[str]) -> tuple[str, list[Span]]:
    """A sentence's text, and the span of each token in it.

    >>> untokenised(["Ann", "did", "n't", "say", '"', "no", '"', "."])[0]
    'Ann didn\\'t say "no".'
    """
    text, spans = "", []
    is_glued, is_quoted = True, False
    for token in tokens:
        if token == _QUOTE:
            opens, closes = not is_quoted, is_quoted
            is_quoted = opens
        else:
            opens, closes = token in _OPENING, bool(_CLOSING.fullmatch(token))
        if not (is_glued or closes):
            text += " "
        form = _SPELLINGS.get(token, token)
        spans.append(Span(len(text), len(text) + len(form)))
        text, is_glued = text + form, opens
    return text, spans
