"""The corpora of coreference, as texts with their mentions marked."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.spans import Span
from drsalign.training.data.chains import read_chains

_TRUTH = {"TRUE": True, "FALSE": False}


class Snippet(NamedTuple):
    """A row of GAP (Webster et al. 2018)."""

    text: str
    pronoun: Span
    names: dict[Span, bool]
    """Two names, each with whether the pronoun refers to it."""


class Marked(NamedTuple):
    text: str
    chains: dict[Span, str]
    """The chain of each mention, by the last character of its head."""


def read_gap(path: StrPath) -> Iterator[Snippet]:
    rows = csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    for row in rows:
        try:
            names = {_span(row, column): _TRUTH[row[f"{column}-coref"].upper()] for column in "AB"}
            snippet = Snippet(row["Text"], _span(row, "Pronoun"), names)
        except (KeyError, ValueError):
            raise InputError.at(path, rows.line_num, "expected GAP's columns, under its header.") from None
        yield snippet


def _span(row: dict[str, str], column: str) -> Span:
    start = int(row[f"{column}-offset"])
    if not row["Text"].startswith(row[column], start):
        raise ValueError("the words are not at their offset")
    return Span(start, start + len(row[column]))


def read_gum(path: StrPath) -> Marked:
    """Every noun phrase is marked, by its head alone."""
    text, mentions = read_chains(path, with_lists=True)
    chains = {Span(mention.span.end - 1, mention.span.end): mention.chain for mention in mentions}
    return Marked(text, chains)
