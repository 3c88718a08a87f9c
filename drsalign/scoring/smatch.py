"""Smatch on SBN: the official figure of PMB 5, and the plain one without its quirks. See docs/reference/sbn.md."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from drsalign.drs import Clause, Constant, Document
from drsalign.drs.sbn_order import WrittenOrder, written_order
from drsalign.drs.sbn_rules import written_faults
from drsalign.drs.sbn_tokens import INVERTED_ROLES, writable
from drsalign.matching import DEFAULT_TIME_LIMIT, Item, TooLargeError, match
from drsalign.scoring.counts import Counts

BOX = "box"
MEMBER = "member"
_SHORT = 30
"""Up to this many triples, the search is quick as it is."""


class Triple(NamedTuple):
    """A node's label, an edge to a constant, or a link between two nodes. Labels and values are in lower case."""

    label: str
    variables: tuple[str, ...]
    value: str | int | None = None
    """The constant of an edge. For a node's official label, its depth."""


class TripleCounts(NamedTuple):
    """The triples of one pair of documents. An ill-formed side has none."""

    matched: int
    system: int
    gold: int
    bound: int
    """No variable map matches more than this. It exceeds `matched` only if the time ran out."""

    @property
    def counts(self) -> Counts:
        return Counts(self.matched, self.system, self.gold)

    @property
    def f1(self) -> float:
        return self.counts.f1


class Smatch(NamedTuple):
    """The scores of one pair of documents."""

    official: TripleCounts
    plain: TripleCounts
    system_well_formed: bool
    gold_well_formed: bool
    mapping: dict
    """The system's variables, each with the gold one that it stands for in the plain score."""
    triples: tuple[list[Triple], list[Triple]]
    """The plain triples of the system and of gold."""


def smatch(system: Document, gold: Document, time_limit: float = DEFAULT_TIME_LIMIT) -> Smatch:
    """Score one SBN document against another. Each of the two searches has `time_limit` seconds.

    >>> from drsalign.formats.sbn import parse_sbn
    >>> system, gold = parse_sbn(["time.n.08 TPR now run.v.01 Time -1", "run.v.01 Time +1 time.n.08 TPR now"])
    >>> result = smatch(system, gold)
    >>> result.official[:3], result.plain[:3]
    ((6, 7, 7), (7, 7, 7))
    """
    ours, theirs = _sound_order(system), _sound_order(gold)
    official, mapping = _counts(_official(ours), _official(theirs), time_limit, multiply=True, guess={})
    triples = plain_triples(ours), plain_triples(theirs)
    plain, mapping = _counts(*triples, time_limit, multiply=False, guess=mapping)
    return Smatch(official, plain, bool(ours.boxes), bool(theirs.boxes), mapping, triples)


def renamed(triples: Sequence[Triple], mapping: dict) -> list[tuple]:
    """The system's triples in gold's variables, with None for a variable that stands for none."""
    return [(label, tuple(map(mapping.get, variables)), value) for label, variables, value in triples]


def _sound_order(document: Document) -> WrittenOrder:
    order = written_order(document)
    return order if next(written_faults(order, document), None) is None else WrittenOrder()


def _counts(
    system: Sequence[Triple], gold: Sequence[Triple], time_limit: float, multiply: bool, guess: dict
) -> tuple[TripleCounts, dict]:
    """The best of a guessed map, a quick search and the full one. It stops at the first that reaches a bound."""
    if not (system and gold):
        return TripleCounts(0, len(system), len(gold), 0), {}
    if system == gold:
        # SBN names its variables by position, so a right parse needs no search.
        mapping = {name: name for triple in gold for name in triple.variables}
        matched = _matched(system, gold, mapping, multiply)
        return TripleCounts(matched, len(system), len(gold), matched), mapping
    deadline = time.monotonic() + time_limit
    matched, bound, mapping = 0, len(system) * len(gold), guess
    if guess and not multiply:
        ours, theirs = (Counter((triple.label, triple.value) for triple in side) for side in (system, gold))
        matched, bound = _matched(system, gold, guess, multiply), (ours & theirs).total()
    searches = [_by_box_sizes, _in_full] if min(len(system), len(gold)) > _SHORT else [_in_full]
    for search in searches:
        if matched == bound:
            break
        try:
            score, ceiling, found = search(system, gold, multiply, deadline - time.monotonic())
        except TooLargeError:
            if not matched:
                raise
        else:
            bound = min(bound, ceiling)
            if score > matched:
                matched, mapping = score, found
    return TripleCounts(matched, len(system), len(gold), bound), mapping


def _in_full(system: Sequence[Triple], gold: Sequence[Triple], multiply: bool, seconds: float) -> tuple[int, int, dict]:
    found = match(_items(system, multiply), _items(gold, multiply), time_limit=seconds)
    return found.score, found.bound, found.mapping


def _by_box_sizes(
    system: Sequence[Triple], gold: Sequence[Triple], multiply: bool, seconds: float
) -> tuple[int, int, dict]:
    """A score, a bound and a map, from a far smaller problem. The two are equal unless concepts have changed boxes.

    Any membership can match any other, which is most of the search. Here two paired boxes simply earn the size of the
    smaller, which is never less than their members would. The map is then completed and scored truly.
    """
    ours, theirs = _members(system), _members(gold)

    def relaxed(triples: Sequence[Triple], boxes: dict[str, list[str]]) -> list[Item]:
        places = [Item((MEMBER, place), (box,)) for box, members in boxes.items() for place in range(len(members))]
        return _items([triple for triple in triples if triple.label != MEMBER], multiply) + places

    # Half of the time is kept for the full search.
    found = match(relaxed(system, ours), relaxed(gold, theirs), time_limit=seconds / 2)
    mapping, taken = dict(found.mapping), set(found.mapping.values())
    for box, members in ours.items():
        free = [other for other in theirs.get(found.mapping.get(box, ""), ()) if other not in taken]
        mapping |= zip([member for member in members if member not in mapping], free, strict=False)
    return _matched(system, gold, mapping, multiply), found.bound, mapping


def _matched(system: Sequence[Triple], gold: Sequence[Triple], mapping: dict, multiply: bool) -> int:
    ours = Counter(renamed(system, mapping))
    theirs: Counter[tuple] = Counter(gold)
    return sum(count * theirs[triple] if multiply else min(count, theirs[triple]) for triple, count in ours.items())


def _members(triples: Sequence[Triple]) -> dict[str, list[str]]:
    boxes: dict[str, list[str]] = {}
    for label, variables, _ in triples:
        if label == MEMBER:
            boxes.setdefault(variables[0], []).append(variables[1])
    return boxes


def _items(triples: Sequence[Triple], multiply: bool) -> list[Item]:
    """Officially, a triple that one side has j times and the other k times earns j times k."""
    counted = Counter(triples).items() if multiply else ((triple, 1) for triple in triples)
    return [
        Item((label, value, len(variables)), variables, weight=count) for (label, variables, value), count in counted
    ]


def plain_triples(order: WrittenOrder) -> list[Triple]:
    """A triple for each box, concept, membership, relation and edge."""
    triples = []
    for name, links in order.links().items():
        triples.append(Triple(_label(order, name), (name,)))
        triples += (_link(name, target, clause) for target, clause in links)
        triples += (Triple(role.lower(), (name,), value) for role, value in _constants(order, name))
    return triples


def _official(order: WrittenOrder) -> list[Triple]:
    # Of several edges to one node, the last survives in the place of the first, which is how a dict is built.
    links = {name: dict(out) for name, out in order.links().items()}
    triples = []
    for name, depth in _depths(links).items():
        constants = _constants(order, name)
        triples.append(Triple(_label(order, name), (name,), depth if links[name] or constants else 0))
        triples += (_link(name, target, clause) for target, clause in links[name].items())
        for role, value in constants:
            if role not in INVERTED_ROLES:
                triples.append(Triple(role.lower(), (name,), value.partition(" ")[0]))
    return triples


def _depths(links: dict[str, dict[str, Clause | None]]) -> dict[str, int]:
    """The depth at which a depth-first walk from the root first meets each node that it reaches."""
    targets = {target for out in links.values() for target in out}
    waiting = [(name, 1) for name in links if name not in targets][:1]
    depths: dict[str, int] = {}
    while waiting:
        name, depth = waiting.pop()
        if name not in depths:
            depths[name] = depth
            waiting += ((target, depth + 1) for target in reversed(links[name]))
    return depths


def _label(order: WrittenOrder, name: str) -> str:
    return str(order.nodes[name].concept.concept).lower() if name in order.nodes else BOX


def _link(source: str, target: str, clause: Clause | None) -> Triple:
    if clause is None:
        return Triple(MEMBER, (source, target))
    if clause.predicate in INVERTED_ROLES:
        return Triple(clause.predicate.removesuffix("Of").lower(), (target, source))
    return Triple(clause.predicate.lower(), (source, target))


def _constants(order: WrittenOrder, name: str) -> list[tuple[str, str]]:
    edges = order.nodes[name].edges if name in order.nodes else ()
    return [(edge.predicate, _value(last)) for edge in edges if isinstance(last := edge.arguments[1], Constant)]


def _value(constant: Constant) -> str:
    value = constant.value if constant.value.isalnum() else writable(constant.value)
    return (value[1:-1] if len(value) > 1 and value[0] == value[-1] == "'" else value).lower()
