"""BenchIE's fact-level measure of open information extraction (Gashteovski et al., 2022).

A fact lists every right way to write it. It is found if any extraction is one of those ways, spaces aside. A further
extraction of the same fact counts neither way, and one that is no way to write any fact is wrong.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from drsalign import Document, InputError
from drsalign.extraction.openie import extractions
from drsalign.formats.files import read_lines

_ARROW = " --> "
_SLOTS = 3

Wording = list[str]
"""A subject, a relation and an object, with optional words in square brackets."""


def cases(paths: Sequence[str]) -> Iterator[tuple[str, Callable[[Document], Iterator[tuple[str, str]]]]]:
    """`paths` are in the format of BenchIE's gold annotations."""
    for path in paths:
        for text, facts in _read(path):
            yield text, partial(_judge, facts)


def _read(path: str) -> list[tuple[str, list[list[Wording]]]]:
    sentences: list[tuple[str, list[list[Wording]]]] = []
    for number, line in enumerate(read_lines(path), start=1):
        try:
            if line.startswith("sent_id"):
                sentences.append((line.split("\t")[1].strip(), []))
            elif "Cluster" in line:
                sentences[-1][1].append([])
            elif len(wording := line.split(_ARROW)) == _SLOTS:
                sentences[-1][1][-1].append(wording)
        except IndexError:
            raise InputError(f"{path}:{number}: expected sent_id, a tab and a sentence, then its clusters.") from None
    return sentences


def _judge(facts: list[list[Wording]], document: Document) -> Iterator[tuple[str, str]]:
    found = set()
    for extraction in extractions(document):
        slots = [extraction.subject, extraction.relation, extraction.object]
        matching = (number for number, fact in enumerate(facts) if any(_matches(way, slots) for way in fact))
        number = next(matching, None)
        if number is None:
            yield "wrong", " | ".join(slots)
        elif number not in found:
            found.add(number)
            yield "right", " | ".join(slots)
    for number, fact in enumerate(facts):
        if number not in found:
            yield "missed", " | ".join(fact[0]).strip() if fact else ""


def _matches(wording: Wording, slots: list[str]) -> bool:
    return all(re.fullmatch(_pattern(way), "".join(slot.split())) for way, slot in zip(wording, slots, strict=True))


def _pattern(slot: str) -> str:
    """
    >>> _pattern("[the] old mill")
    '(?:the)?oldmill'
    """
    return re.sub(r"\\\[(.*?)\\\]", r"(?:\1)?", re.escape("".join(slot.split())))
