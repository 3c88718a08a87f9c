"""Laying a system's spans on the gold text, which must be the same text, though it may be spaced differently.

A file that does not state its text has only what its alignments spell. That has holes, and a system may have spelled
a word that was never there, which is an alignment error and no reason to stop.
"""

import re
from collections.abc import Container
from dataclasses import replace

from drsalign.drs import Document, Span
from drsalign.formats.headers import SpelledText
from drsalign.text.words import bare_text

_REACH = 6
"""How many characters a word may stand from where it is expected: even a hole of several words hides few spaces."""


def on_gold_text(system: Document, gold: Document, gold_texts: Container[str]) -> Document | None:
    """The system's document with spans that count in gold's text. None if it is the DRS of another text.

    `gold_texts` holds the `bare_text` of every gold document.

    >>> from drsalign.drs import Clause
    >>> system = Document("Tom 's dog", (Clause("b1", "REF", ("x1",), spans=(Span(7, 10),)),))
    >>> on_gold_text(system, Document("Tom's dog"), ()).clauses[0].spans
    (Span(start=6, end=9),)
    """
    ours, theirs = system.text, gold.text
    if ours.rstrip() == theirs.rstrip() or not (ours.strip() and theirs.strip()):
        return system
    is_anothers = bare_text(ours) != bare_text(theirs) and bare_text(ours) in gold_texts
    if not any(clause.spans for clause in system.clauses):
        return None if is_anothers else system  # Nothing can be laid wrongly, so any other difference is harmless.
    part, whole = sorted((ours, theirs), key=lambda text: (not isinstance(text, SpelledText), len(bare_text(text))))
    # Two texts with holes can have the same letters, and yet show different occurrences of a word.
    if not isinstance(whole, SpelledText) and "".join(ours.split()) == "".join(theirs.split()):
        return _moved(system, theirs, dict(zip(_filled(ours), _filled(theirs), strict=True)))
    if not isinstance(part, SpelledText):
        # A text that was spelled out keeps its holes when it is converted, though the new file states it.
        return system if _stands_in(part, whole) and not is_anothers else None
    letters = bare_text(whole)
    strange = [word for word in map(bare_text, part.split()) if word not in letters]
    mostly_strange = len(strange) > 1 and len("".join(strange)) > len(bare_text(part)) / 2
    return None if mostly_strange or (strange and is_anothers) else _moved(system, theirs, _places(system, theirs))


def _filled(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def _stands_in(part: str, whole: str) -> bool:
    """Whether each word of `part` is at the same offset in `whole`. The PMB's tokens leave out some punctuation."""
    words = re.finditer(r"\S+", part)
    return all(bare_text(whole[word.start() : word.end() + _REACH]).startswith(bare_text(word[0])) for word in words)


def _places(system: Document, text: str) -> dict[int, int]:
    """For each character of the system's words, its offset in `text`. A word that is not there keeps in step."""
    places: dict[int, int] = {}
    shift = 0
    for start, end in system.segmentation.words.spans:
        near = range(max(start + shift - _REACH, 0), start + shift + _REACH + 1)
        found = [offset - start - shift for offset in near if text.startswith(system.text[start:end], offset)]
        shift += min(found, key=abs, default=0)
        places |= {offset: offset + shift for offset in range(start, end)}
    return places


def _moved(system: Document, text: str, places: dict[int, int]) -> Document:
    def moved(span: Span) -> Span:
        offsets = [places[offset] for offset in range(*span) if offset in places]
        return Span(offsets[0], offsets[-1] + 1) if offsets else span

    clauses = tuple(replace(clause, spans=tuple(map(moved, clause.spans))) for clause in system.clauses)
    return replace(system, text=text, clauses=clauses)
