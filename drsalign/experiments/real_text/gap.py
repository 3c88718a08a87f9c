"""GAP's F1 (Webster et al. 2018): for each of two names, whether a pronoun is a mention of the same entity."""

import csv
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from drsalign import Document, InputError, Span, entities
from drsalign.formats.files import read_lines

_TRUTH = {"TRUE": True, "FALSE": False}


def cases(paths: Sequence[str]) -> Iterator[tuple[str, Callable[[Document], Iterator[tuple[str, str]]]]]:
    """`paths` are GAP's tab-separated files."""
    for path in paths:
        rows = csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        for row in rows:
            try:
                names = {_span(row, column): _TRUTH[row[f"{column}-coref"].upper()] for column in "AB"}
                judge = partial(_judge, _span(row, "Pronoun"), names)
            except (KeyError, ValueError):
                raise InputError.at(path, rows.line_num, "expected GAP's columns, under its header.") from None
            yield row["Text"], judge


def _span(row: dict[str, str], column: str) -> Span:
    start = int(row[f"{column}-offset"])
    if not row["Text"].startswith(row[column], start):
        raise ValueError("the words are not at their offset")
    return Span(start, start + len(row[column]))


def _judge(pronoun: Span, names: dict[Span, bool], document: Document) -> Iterator[tuple[str, str]]:
    chains = [entity.mentions for entity in entities(document)]
    linked = [span for chain in chains if any(map(pronoun.overlaps, chain)) for span in chain]
    for name, is_antecedent in names.items():
        link = f"{document.text[pronoun.start : pronoun.end]} ({document.text[name.start : name.end]})"
        if any(map(name.overlaps, linked)):
            yield "right" if is_antecedent else "wrong", link
        elif is_antecedent:
            yield "missed", link
