"""Clauses in the normal form in which Counter compares them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from drsalign.drs import Argument, Clause, Span
from drsalign.lexicon import wordnet
from drsalign.matching import Item, canonical_order

SYMMETRIC = frozenset({"APX", "EQU", "NEQ", "TAB"})
"""The operators whose arguments Counter matches in either order."""


@dataclass(slots=True)
class Entry:
    """One clause in normal form, with all its repetitions."""

    item: Item
    clause: Clause
    """The first clause that says it."""
    indices: list[int]
    """The place in the document of each clause that says it."""
    spans: tuple[Span, ...]
    """The words of those clauses, in order. An empty span is no alignment."""


@dataclass(frozen=True, slots=True)
class Prepared:
    scored: list[Entry]
    redundant: list[Entry]
    """The REFs whose referent is used in their own box. Clause F1 leaves them out, and alignment accuracy does not."""

    def __len__(self) -> int:
        return len(self.scored) + len(self.redundant)


def prepare(clauses: Sequence[Clause]) -> Prepared:
    """The clauses of a well-formed DRS in normal form, in an order that ignores theirs and their variables' names."""
    entries: dict[Item, Entry] = {}
    used: set[tuple[str, Argument]] = set()
    for index, clause in enumerate(clauses):
        item = _item(clause)
        spans = tuple([span for span in clause.spans if span.start < span.end])
        if entry := entries.get(item):
            entry.indices.append(index)
            entry.spans += spans
        else:
            entries[item] = Entry(item, clause, [index], spans)
        if item.label != "REF":
            used.update([(clause.box, argument) for argument in clause.arguments])
    ordered = sorted(entries.values(), key=_rank)
    prepared = _divided(ordered, used)
    # Label and words mostly settle the order. Only where they tie is the slower canonical order needed.
    if len(set(map(_rank, prepared.scored))) < len(prepared.scored):
        items = [Item(_rank(entry), entry.item.variables) for entry in ordered]
        prepared = _divided([ordered[index] for index in canonical_order(items)], used)
    return prepared


def _rank(entry: Entry) -> tuple[str, tuple[Span, ...]]:
    return str(entry.item.label), entry.spans


def _divided(entries: list[Entry], used: set[tuple[str, Argument]]) -> Prepared:
    prepared = Prepared([], [])
    for entry in entries:
        redundant = entry.item.label == "REF" and entry.item.variables in used
        (prepared.redundant if redundant else prepared.scored).append(entry)
    return prepared


def _item(clause: Clause) -> Item:
    """The label is the predicate or synset, then any constants with `_` in the place of each variable."""
    label, arguments = clause.predicate, clause.arguments
    if clause.sense is not None:
        label = _synset(label, clause.sense)
    elif label.endswith("Of") and label != "Of":
        label, arguments = label.removesuffix("Of"), arguments[::-1]
    variables = [argument for argument in arguments if isinstance(argument, str)]
    if len(variables) == len(arguments):
        return Item(label, (clause.box, *variables), symmetric=label in SYMMETRIC)
    if label in SYMMETRIC and isinstance(arguments[1], str):
        arguments = arguments[::-1]
    fields = ["_" if isinstance(argument, str) else str(argument) for argument in arguments]
    return Item(" ".join([label, *fields]), (clause.box, *variables))


@lru_cache(maxsize=1 << 16)  # Room for every concept of a corpus.
def _synset(lemma: str, sense: str) -> str:
    number = wordnet.lookup(lemma, sense)
    return f"{lemma}.{sense}" if number is None else f"#{number}"
