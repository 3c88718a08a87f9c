"""First guesses at the words of a DRS's clauses, carried over from the parser's own DRS for the same text."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.clause import DEICTICS
from drsalign.drs.structure import Structure
from drsalign.errors import InputError
from drsalign.matching import Item, TooLargeError, canonical_order, match
from drsalign.parsing.candidates import Candidates, find_candidates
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


def with_projected_spans(document: Document, parsed: Sequence[Clause]) -> Document:
    """Align each clause like its nearest counterpart in `parsed`, or else by its own words or its neighbours'."""
    clauses, structure = document.clauses, document.structure()
    try:
        mapping = match(_items(parsed), _items(clauses), time_limit=TIME_LIMIT).mapping
    except TooLargeError:
        raise InputError("the DRS is too large to align. Split the text into parts of some hundred words.") from None
    known: dict[Hashable, Spans] = {}
    for clause in parsed:
        renamed = clause.renamed({variable: mapping.get(variable, "") for variable in clause.variables})
        for key in (*_close_keys(renamed), *_loose_keys(renamed)):
            known.setdefault(key, clause.spans)
    spans = {clause: _first(known, _close_keys(clause)) for clause in clauses}
    offers = _offers(find_candidates(document.segmentation.words, document.signature.notation))
    for clause, found in spans.items():
        spans[clause] = found or _offered(clause, offers, structure, spans) or _first(known, _loose_keys(clause))
    marked = [replace(clause, confidence=None if spans[clause] else GUESSED) for clause in clauses]
    _spread(spans, document.segmentation.words.spans[0])
    return replace(document, clauses=tuple(clause.aligned(*spans[clause]) for clause in marked))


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


def _first(known: dict[Hashable, Spans], keys: Sequence[Hashable]) -> Spans:
    return next((known[key] for key in keys if key in known), ())


def _offers(candidates: Candidates) -> dict[str, list[Span]]:
    """Where each lemma and each constant is on offer."""
    spans, offers = candidates.words.spans, defaultdict(list)
    for word in range(len(spans)):
        for index in candidates.at(word):
            last = word if candidates.particles(word, index) else word + candidates.items[index].length - 1
            offers[candidates.bare_label(word, index)].append(Span(spans[word].start, spans[last].end))
    return offers


def _offered(clause: Clause, offers: dict[str, list[Span]], structure: Structure, spans: dict[Clause, Spans]) -> Spans:
    """The words that spell a clause's lemma or constant: if there is a choice, free ones near its neighbours."""
    values = [a.value.lower() for a in clause.arguments if isinstance(a, Constant) and a.value not in DEICTICS]
    places = [span for wanted in ([clause.predicate] if clause.sense else values) for span in offers.get(wanted, ())]
    if len(set(places)) < 2:
        return tuple(places[:1])
    taken = {span for other, found in spans.items() if _label(other) == _label(clause) for span in found}
    terms = filter(None, map(structure.terms.get, clause.variables[1:]))
    near = [span.start for term in terms for other in (*term.refs, *term.uses) for span in spans[other]] or [0]
    return (min(places, key=lambda span: (span in taken, min(abs(span.start - start) for start in near))),)


def _spread(spans: dict[Clause, Spans], default: Span) -> None:
    """Give each clause that is left the first word of its closest kin. Names say best where a referent is."""
    best_first = sorted(spans, key=lambda clause: (clause.predicate != "Name", not clause.sense))
    while waiting := [clause for clause, found in spans.items() if not found]:
        homes: dict[Hashable, Spans] = {}
        for clause in filter(spans.get, best_first):
            for variable in clause.variables:
                homes.setdefault(variable, spans[clause][:1])
        for clause in waiting:
            # A presupposition goes with what is presupposed, and any other clause with its arguments.
            kin = [clause.box] if clause.predicate == PRESUPPOSITION else [*clause.variables[1:], clause.box]
            spans[clause] = _first(homes, kin)
        if not any(spans[clause] for clause in waiting):
            spans |= dict.fromkeys(waiting, (default,))
