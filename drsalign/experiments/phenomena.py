"""A model-written suite by phenomenon. A sentence passes if it gives every triple that is listed for it."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from drsalign import Document, triples
from drsalign.extraction import Mention, Triple
from drsalign.loading import Parser

SUITE = Path(__file__).parent / "data/phenomena.toml"


class Outcome(NamedTuple):
    phenomenon: str
    text: str
    missing: list[str]
    """The listed triples that the parse does not give."""


def read_suite() -> dict[str, dict[str, str]]:
    """For each phenomenon, the expected triples by text."""
    return tomllib.loads(SUITE.read_text(encoding="utf-8"))


def run_suite(parser: Parser) -> Iterator[Outcome]:
    for phenomenon, cases in read_suite().items():
        for document in parser.parse(cases):
            yield Outcome(phenomenon, document.text, missing(cases[document.text], document))


def missing(expected: str, document: Document) -> list[str]:
    found = triples(document)
    return [wanted for wanted in expected.split("; ") if not any(_fits(wanted, triple) for triple in found)]


def _fits(wanted: str, triple: Triple) -> bool:
    subject, lemma, other, *contexts = wanted.split()
    if triple.relation.lemma != lemma or set(triple.context) != set(contexts):
        return False
    return _holds_word(triple.subject, subject) and _holds_word(triple.object, other)


def _holds_word(participant: Mention | None, word: str) -> bool:
    words = re.findall(r"\w+", participant.text.lower()) if participant else []
    if word == "-":
        return not words
    return word == "*" or word.lower() in words
