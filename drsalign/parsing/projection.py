"""First guesses at the words of a DRS's clauses, carried over from the parser's own DRS for the same text."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from drsalign.drs import Clause, Constant, Span
from drsalign.drs.clause import DEICTICS
from drsalign.errors import InputError
from drsalign.matching import Item, TooLargeError, canonical_order, match
from drsalign.parsing.candidates import Candidates
from drsalign.parsing.graph import PRESUPPOSITION

TIME_LIMIT = 2.0
"""Seconds for matching one DRS. The best map by then will do."""

GUESSED = 0.0
"""The confidence of a clause that just took the word of a neighbour."""
_LOOSE_WEIGHT = 2
"""Agreeing on what is said of a referent counts for more than agreeing on its box and its sense too."""

Spans = tuple[Span, ...]


def canonical(clauses: Sequence[Clause]) -> tuple[list[int], list[Clause]]:
    """An order for clauses, and the clauses in it with new variables. Neither depends on the given order or names."""
    by_label = sorted(range(len(clauses)), key=lambda index: _label(clauses[index]))
    items = [Item(_label(clauses[index]), clauses[index].variables) for index in by_label]
    order = [by_label[place] for place in canonical_order(items)]
    names = {name: f"v{n}" for n, name in enumerate(dict.fromkeys(v for i in order for v in clauses[i].variables))}
    return order, [clauses[index].renamed(names).aligned() for index in order]


def with_projected_spans(clauses: Sequence[Clause], parsed: Sequence[Clause], candidates: Candidates) -> list[Clause]:
    """Align each clause like its nearest counterpart in `parsed`, or else by its own words or its neighbours'."""
    try:
        mapping = match(_items(parsed), _items(clauses), time_limit=TIME_LIMIT).mapping
    except TooLargeError:
        raise InputError("the DRS is too large to align. Split the text into parts of some hundred words.") from None
    known: dict[Hashable, Spans] = {}
    for clause in parsed:
        renamed = clause.renamed({variable: mapping.get(variable, "") for variable in clause.variables})
        for key in (*_close_keys(renamed), *_loose_keys(renamed)):
            known.setdefault(key, clause.spans)
    spans = [_first(known, _close_keys(clause)) for clause in clauses]
    offers = _offers(candidates)
    for index, clause in enumerate(clauses):
        spans[index] = spans[index] or _offered(clause, offers, clauses, spans) or _first(known, _loose_keys(clause))
    marked = [
        replace(clause, confidence=None if found else GUESSED) for clause, found in zip(clauses, spans, strict=True)
    ]
    _spread(clauses, spans, candidates.words.spans[0])
    return [clause.aligned(*found) for clause, found in zip(marked, spans, strict=True)]


def _label(clause: Clause) -> tuple[str, ...]:
    constants = (argument.value if isinstance(argument, Constant) else "" for argument in clause.arguments)
    return (clause.predicate, clause.sense or "", *constants)


def _items(clauses: Sequence[Clause]) -> list[Item]:
    """Each clause as it is, and once more with no box and no sense, so that near misses still pair their variables."""
    items = [Item(_label(clause), clause.variables) for clause in clauses]
    for clause in clauses:
        if not clause.is_ref and (clause.sense or len(clause.arguments) == 2):
            items.append(Item(("loose", clause.predicate, *_label(clause)[2:]), clause.variables[1:], _LOOSE_WEIGHT))
    return items


def _close_keys(clause: Clause) -> list[Hashable]:
    """A clause, then what it shares with one that differs only in its box, its sense or its role."""
    ends = clause.arguments if clause.sense or len(clause.arguments) != 1 else (clause.box, *clause.arguments)
    if clause.sense:
        return [clause, (clause.predicate, clause.sense, ends), (clause.predicate, ends)]
    if clause.predicate == "REF":
        return [clause, ("REF", clause.arguments)]
    return [clause, (clause.predicate, ends), frozenset(ends)]


def _loose_keys(clause: Clause) -> list[Hashable]:
    """What a clause shares with another concept of its referent, or with another link of its box."""
    if clause.sense:
        return [("concept", clause.arguments)]
    if len(clause.arguments) == 1:
        return [("link", clause.box if clause.predicate == PRESUPPOSITION else clause.arguments[0])]
    return []


def _first(known: dict[Hashable, Spans], keys: list[Hashable]) -> Spans:
    return next((known[key] for key in keys if key in known), ())


def _offers(candidates: Candidates) -> dict[str, list[Span]]:
    """Where each lemma and each constant is on offer."""
    spans, offers = candidates.words.spans, defaultdict(list)
    for word in range(len(spans)):
        for index in candidates.at(word):
            last = word if candidates.particles(word, index) else word + candidates.items[index].length - 1
            offers[candidates.bare_label(word, index)].append(Span(spans[word].start, spans[last].end))
    return offers


def _offered(clause: Clause, offers: dict[str, list[Span]], clauses: Sequence[Clause], spans: list[Spans]) -> Spans:
    """The words that spell a clause's lemma or constant: if there is a choice, free ones near its neighbours."""
    values = [a.value.lower() for a in clause.arguments if isinstance(a, Constant) and a.value not in DEICTICS]
    places = [span for wanted in ([clause.predicate] if clause.sense else values) for span in offers.get(wanted, ())]
    if len(set(places)) < 2:
        return tuple(places[:1])
    aligned = [(other, span) for other, found in zip(clauses, spans, strict=True) for span in found]
    taken = {span for other, span in aligned if _label(other) == _label(clause)}
    near = [span.start for other, span in aligned if set(other.variables[1:]) & set(clause.variables[1:])] or [0]
    return (min(places, key=lambda span: (span in taken, min(abs(span.start - start) for start in near))),)


def _spread(clauses: Sequence[Clause], spans: list[Spans], default: Span) -> None:
    """Give each clause that is left the first word of its closest kin."""
    while waiting := [index for index, found in enumerate(spans) if not found]:
        homes: dict[str, Spans] = {}
        for index in sorted(range(len(clauses)), key=lambda i: (clauses[i].predicate != "Name", not clauses[i].sense)):
            for variable in clauses[index].variables if spans[index] else ():
                homes.setdefault(variable, spans[index][:1])
        for index in waiting:
            spans[index] = next((homes[variable] for variable in _kin(clauses[index]) if variable in homes), ())
        if not any(spans[index] for index in waiting):
            spans[:] = [found or (default,) for found in spans]


def _kin(clause: Clause) -> Iterator[str]:
    if clause.predicate != PRESUPPOSITION:
        yield from clause.variables[1:]
    yield clause.box
