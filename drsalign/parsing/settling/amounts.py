"""Putting amounts, their bounds and their units into a graph."""

from collections.abc import Container

from drsalign.drs import Concept
from drsalign.drs.concept import ENTITY
from drsalign.extraction.values import QUANTITY, is_unit
from drsalign.lexicon import wordnet
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.graph import Edge, Sort
from drsalign.parsing.settling.draft import MEASURE, Draft, relabel
from drsalign.parsing.settling.sifting import DATE_PARTS
from drsalign.text.values import Amount, Unit

_SBN_BOUNDS = {"~": "APX", "<": "LES", "<=": "TOP", ">": "MOR", ">=": "BOT"}
_CLAUSE_BOUNDS = {"~": "APX", "<": "LES", "<=": "LEQ", ">": "LES", ">=": "LEQ"}
"""Clauses have no `greater`, and turn the arguments round."""
_COMPARISONS = frozenset({*_SBN_BOUNDS.values(), *_CLAUSE_BOUNDS.values()})
_COUNTING = _COMPARISONS | {"Quantity", "EQU", "Order"}
_ENDS = frozenset({"Goal", "Destination", "Finish"})


def put_amount(draft: Draft, word: int, amount: Amount) -> None:
    claims = [edge for edge in draft.claims[word] if edge.label not in DATE_PARTS and edge.label != "Unit"]
    edges = [draft.restore(claim, word, amount.constant) for claim in claims]
    if not edges and not draft.doubts[word]:
        edges = _add_amount(draft, word, amount)
    if not edges:
        return
    edge = edges[0]
    if not amount.is_plain and edge.label not in _COUNTING and draft.nodes[edge.target].sort is Sort.CONSTANT:
        edge = _through_quantity(draft, edge, word)
    if amount.bound:
        _put_bound(draft, edge, word, amount)
    if edge.label == "EQU" and (units := _units(draft, word, amount)):
        _measure(draft, edge.source, units, word)
    _put_start(draft, edge.source, word, amount)
    if draft.notation.is_sequence:
        _mend_concepts(draft, word, amount)


def _units(draft: Draft, word: int, amount: Amount) -> dict[int, Unit]:
    """The units that stand beside an amount, by their words."""
    last = draft.passage.under(amount.span)[-1]
    beside = {at: draft.passage.values.get(at) for at in (word - 1, last + 1)}
    return {at: value for at, value in beside.items() if isinstance(value, Unit)}


def _add_amount(draft: Draft, word: int, amount: Amount) -> list[Edge]:
    """The edge for an amount that the network passed over, if it is surely one."""
    units = _units(draft, word, amount)
    if (amount.is_plain and not units) or draft.is_named(word):
        return []
    constant = draft.constant(amount.constant, word)
    if not units:
        return [draft.connect(draft.referent(QUANTITY, word), "EQU", constant, word)]
    return [draft.connect(_measured(draft, units), "Quantity", constant, word)]


def _measure(draft: Draft, quantity: int, units: dict[int, Unit], word: int) -> None:
    """Tie a quantity to its unit, if the network has tied it to nothing."""
    if all(quantity not in (edge.source, edge.target) for edge in draft.likely(_COMPARISONS | {"Quantity"})):
        draft.connect(_measured(draft, units, beside=quantity), "Quantity", quantity, word)


def _measured(draft: Draft, units: dict[int, Unit], beside: int | None = None) -> int:
    """The referent on the words of a unit, which is added if there is none."""
    holders = _holders(draft, units)
    return holders[0] if holders else draft.referent(MEASURE, min(units), beside)


def _holders(draft: Draft, words: Container[int]) -> list[int]:
    """The referents that a unit brings. The quantities of `at most $5` may stand on its word too."""
    return [index for index in draft.referents_on(words) if draft.nodes[index].label != QUANTITY]


def _through_quantity(draft: Draft, edge: Edge, word: int) -> Edge:
    """Put a quantity in the place of an edge's constant. Gives the edge by which that equals the constant."""
    constant, edge.target = edge.target, draft.referent(QUANTITY, word, beside=edge.source)
    return draft.connect(edge.target, "EQU", constant, word)


def _put_bound(draft: Draft, edge: Edge, word: int, amount: Amount) -> None:
    """Make the comparison with a number the one that its words say, and add it if it is missing."""
    constant = draft.constant(amount.constant, word)
    number = edge.source if edge.label == "EQU" else constant
    found = [other for other in draft.likely(_COMPARISONS) if number in (other.source, other.target)]
    if not found and edge.label in _COMPARISONS:
        found = [edge]
    elif not found and amount.is_bound_sure and edge.target == constant:
        found, number = [edge if edge.label == "EQU" else _through_quantity(draft, edge, word)], constant
    for comparison in found:
        true = comparison.source if comparison.target == number else comparison.target
        comparison.source, comparison.target = true, number
        comparison.label = (_SBN_BOUNDS if draft.notation.is_sequence else _CLAUSE_BOUNDS)[amount.bound]
        if amount.bound.startswith(">") and not draft.notation.is_sequence:
            comparison.source, comparison.target = number, true


def _put_start(draft: Draft, holder: int, word: int, amount: Amount) -> None:
    """An amount after `from` is where a change starts, and never where it ends."""
    first = min([word, *_units(draft, word, amount)])
    if not first or draft.passage.forms[first - 1].lower() != "from":
        return
    holders = {holder, *(edge.source for edge in draft.likely({"Quantity"}) if edge.target == holder)}
    for edge in draft.graph.edges:
        if edge.target in holders and edge.label in _ENDS:
            edge.label = "Source"


def _mend_concepts(draft: Draft, word: int, amount: Amount) -> None:
    """SBN has a unit as the concept of what is counted, and the network may think one up on a bare number."""
    names = [unit.name for unit in _units(draft, word, amount).values()]
    for index in draft.referents_on(draft.passage.under(amount.span)):
        node = draft.nodes[index]
        is_age = node.label == "year.n.01" and not names
        if node.candidate < 0 and is_unit(Concept(node.label)) and not is_age:
            relabel(node, _concept(names[0]) if names else ENTITY)


def put_unit(draft: Draft, word: int, unit: Unit) -> None:
    name = draft.notation.spelled(unit.name)
    holders = _holders(draft, [word])
    claims = [draft.restore(claim, word, name) for claim in draft.claims[word] if claim.label == "Unit"]
    if not holders:
        return
    holder = draft.nodes[holders[0]]
    if draft.notation.is_sequence:
        for node in (draft.nodes[index] for index in holders):
            concept = Concept(node.label)
            if (node is holder or is_unit(concept)) and concept.lemma != unit.name.replace(" ", "_"):
                relabel(node, _concept(unit.name))
        return
    if word in draft.passage.stand_ins:
        relabel(holder, MEASURE)
    if holder.label == MEASURE and not claims:
        draft.connect(holders[0], "Unit", draft.constant(name, word), word)


def _concept(unit: str) -> Concept:
    """The sense of a unit's name in which it is a measure, or else the first."""
    lemma = unit.replace(" ", "_")
    senses = enumerate(wordnet.senses(lemma, "n"), 1)
    ranks = (rank for rank, (synset, _) in senses if MEASURE.synset in wordnet.ancestors(synset))
    return Concept.of(lemma, f"n.{next(ranks, 1):02d}")


def keep_nearest_counts(draft: Draft) -> None:
    """The inches of `6 feet 2 inches` are not six, and there are not eight of the `$8 payments`."""
    counts = []
    for edge in draft.graph.edges:
        if edge.label == "Quantity" and isinstance(amount := draft.value(draft.nodes[edge.target]), Amount):
            counts.append((edge, amount))
    counts.sort(key=lambda count: -abs(draft.nodes[count[0].source].position - draft.nodes[count[0].target].position))
    nearest = {edge.source: amount for edge, amount in counts if edge.presence > LIKELY}
    measured = {amount for edge, amount in counts if isinstance(draft.value(draft.nodes[edge.source]), Unit)}
    for edge, amount in counts:
        is_on_noun = draft.value(draft.nodes[edge.source]) is None
        if nearest.get(edge.source, amount) != amount or (is_on_noun and amount in measured):
            edge.presence = 0
