"""Readings that the network learns from slips and quirks of the PMB, put right in a predicted graph."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from drsalign.drs import Concept
from drsalign.drs.concept import FEMALE, MALE, TIME
from drsalign.extraction.entity import coarse_type
from drsalign.parsing.assembly import LIKELY, POSSIBLE, SURE
from drsalign.parsing.candidates import Candidates, Form, Source
from drsalign.parsing.graph import BARE, BUNDLE, PRESUPPOSITION, SAME, SLOTS, AnchoredGraph, Edge, Node, Sort
from drsalign.parsing.universals import rebuild_universal
from drsalign.text.english import NEGATORS, word_set

_UNIVERSALS = word_set("every each all everyone everybody everything")
_NEGATION = "NEGATION"
_MEASURING = word_set("Quantity Unit")
_STOPS = word_set(". ! ? ;")


def correct(graph: AnchoredGraph) -> None:
    """Change a graph in place, after its edges and boxes are predicted and before it is assembled."""
    if mistaken := self_possessions(graph):
        graph.edges = [edge for edge in graph.edges if edge not in mistaken]
    _ask_for_quantities(graph)
    _unname_plurals(graph)
    _identify_they(graph)
    _date_works(graph)
    if not graph.candidates.notation.is_sequence:
        rebuild_universal(graph)
    forms = graph.candidates.words.forms
    for box, node in enumerate(tuple(graph.nodes)):
        if node.label == "CONDITION" and forms[node.position - 1].lower() == "the":
            _make_particular(graph, box)
        elif node.label == _NEGATION:
            if forms[node.position - 1].lower() in _UNIVERSALS and graph.candidates.notation.is_sequence:
                _complete_universal(graph, box)
                _drop_third_negation(graph, box)
            _end_with_clause(graph, box)
            _free_outsiders(graph, box)


def correct_slots(presence: NDArray[np.float32], candidates: Candidates) -> None:
    """Change one text's `presence`, which is (positions, slots), before its nodes are chosen.

    The PMB has `too` only as in `too tired to walk`, where it opens boxes for what cannot be. Alone, it opens none.
    Nor does `not only` deny anything.
    """
    forms = [form.lower() for form in candidates.words.forms]
    for word, form in enumerate(forms):
        is_lone_too = form == "too" and "to" not in forms[word:] and "for" not in forms[word:]
        if is_lone_too or forms[word : word + 2] == ["not", "only"]:
            presence[word + 1, SLOTS[Sort.BOX]] = 0


def self_possessions(graph: AnchoredGraph) -> list[Edge]:
    """The edges that make someone his own relative, as if `his mother` were another mention of whoever `his` is.

    Release 3.0.0 has this slip in many sentences like `Tom kissed his cousin`.
    """
    owners = {(edge.source, edge.target) for edge in graph.edges if edge.label == "Of"}
    if not owners:
        return []
    same = [edge for edge in graph.edges if edge.label == SAME]
    owners |= {(role, edge.target) for role, owner in owners for edge in same if edge.source == owner}
    roles = [edge for edge in graph.edges if edge.label == "Role"]
    related = {frozenset((edge.source, owner)) for edge in roles for role, owner in owners if role == edge.target}
    return [edge for edge in same if {edge.source, edge.target} in related]


def _ask_for_quantities(graph: AnchoredGraph) -> None:
    """`How much` asks for a measure's unit and its quantity. A network may give just one label to the pair."""
    if graph.candidates.notation.is_sequence:
        return
    nodes = graph.nodes
    asking = [edge for edge in graph.edges if edge.label in _MEASURING and nodes[edge.target].label == "?"]
    for edge in asking:
        own = {other.label for other in graph.edges if other.source == edge.source and other.presence > LIKELY}
        if not own >= _MEASURING and (edge.label == "Unit" or nodes[edge.source].label == "measure.n.02"):
            edge.label = f"Quantity{BUNDLE}Unit"
            if edge.presence > POSSIBLE:  # Else only the first of the two would be accepted.
                edge.presence = max(edge.presence, SURE)


def _unname_plurals(graph: AnchoredGraph) -> None:
    """`Senators` and `Muslims` have a capital, but are people of a kind and nobody's name."""
    nodes = graph.nodes
    names = [edge for edge in graph.edges if edge.label == "Name" and nodes[edge.source].label not in (MALE, FEMALE)]
    if plurals := [edge for edge in names if _is_plural_of_people(graph, nodes[edge.source], nodes[edge.target])]:
        graph.edges = [edge for edge in graph.edges if edge not in plurals]


def _is_plural_of_people(graph: AnchoredGraph, bearer: Node, name: Node) -> bool:
    """A team may well be called `Rangers`, so the bearer must be a person too."""
    candidates = graph.candidates
    if name.candidate < 0 or candidates.items[name.candidate].length > 1 or bearer.sort is not Sort.REFERENT:
        return False
    nouns = [candidates.items[index] for index in candidates.offered(name.position - 1, Source.NOUN)[:1]]
    concepts = [Concept(noun.label) for noun in nouns if noun.form is Form.INFLECTED]
    is_person = bearer.label != BARE and coarse_type(Concept(bearer.label)) == "person"
    return is_person and any(coarse_type(concept) == "person" for concept in concepts)


def _identify_they(graph: AnchoredGraph) -> None:
    """A bare `they` is all of its antecedent, and not some of it."""
    forms = ["", *graph.candidates.words.forms]
    for edge in graph.edges:
        if edge.label == "SubOf" and forms[graph.nodes[edge.source].position].lower() == "they":
            edge.label = SAME if graph.candidates.notation.shares_referents else "ANA"


def _date_works(graph: AnchoredGraph) -> None:
    """In `Hamlet (1603)` the year is not the play, and does not take the play's place in a list."""
    nodes = graph.nodes
    named = {edge.source for edge in graph.edges if edge.label == "Name" and nodes[edge.source].label != TIME}
    for dating in graph.edges:
        if dating.label == "EQU" and dating.source in named and nodes[dating.target].label == TIME:
            dating.label = "Time"
            for edge in graph.edges:
                if edge.label == "Sub" and edge.target == dating.target:
                    edge.target = dating.source


def _make_particular(graph: AnchoredGraph, condition: int) -> None:
    """Read `the eagle is white` of one eagle. The PMB reads a few such sentences of the whole species."""
    nodes = graph.nodes
    entry = _surest([edge for edge in graph.edges if edge.target == condition and edge.label == "CONDITION"])
    sequel = _surest([edge for edge in graph.edges if edge.source == condition and edge.label == "CONSEQUENCE"])
    subject = [node for node in nodes if node.box == condition and node.sort is Sort.REFERENT and node.label != TIME]
    # `The more you eat, the more you want` is a true conditional.
    if not (entry and sequel) or any(node.is_of("vr") for node in subject):
        return
    outer, consequence = entry.source, sequel.target
    nodes[condition].label = PRESUPPOSITION
    links = [edge for edge in graph.edges if nodes[edge.target].sort is Sort.BOX]
    for edge in links:
        if edge.label == PRESUPPOSITION and edge.target == consequence:
            edge.target = outer
        elif edge.source == consequence and edge.presence > LIKELY:
            edge.source = outer
    graph.edges = [edge for edge in graph.edges if edge.target not in (condition, consequence) or _presupposes(edge)]
    graph.edges = [edge for edge in graph.edges if edge.source not in (condition, consequence)]
    graph.edges.append(Edge(condition, outer, PRESUPPOSITION, word=entry.word, confidence=entry.confidence))
    for node in nodes:
        if node.box == consequence or (node.box == condition and node.label == TIME):
            node.box = outer
    for edge in graph.edges:
        if edge.box == consequence or (edge.box == condition and nodes[edge.source].box == outer):
            edge.box = outer


def _presupposes(edge: Edge) -> bool:
    return edge.label == PRESUPPOSITION and edge.presence > LIKELY


def _complete_universal(graph: AnchoredGraph, restrictor: int) -> None:
    """SBN writes `every` as one negation inside another. With the first alone, it would say `no`.

    The second has no word of its own, so the network may spread its chance over several words and put it on none.
    """
    nodes = graph.nodes
    likely = [edge for edge in graph.edges if edge.presence > LIKELY]
    if any(edge.label == _NEGATION and edge.source == restrictor for edge in likely):
        return
    members = [index for index, node in enumerate(nodes) if node.sort is Sort.REFERENT and node.box == restrictor]
    nouns = [index for index in members if not nodes[index].is_of("var") and nodes[index].label != TIME]
    if not nouns:
        return
    noun = nouns[0]
    # Earlier predicates of the noun are those of its adjectives and its relative clause.
    predicates = [edge.source for edge in likely if edge.target == noun and edge.source > noun]
    predicates = [index for index in predicates if index in members and nodes[index].is_of("va")]
    if not predicates:
        return
    main = max(predicates)
    tenses = {edge.target for edge in likely if edge.source == main and edge.label == "Time"}
    scope = len(nodes)
    nodes.append(Node(Sort.BOX, _NEGATION, nodes[main].position, presence=nodes[restrictor].presence))
    graph.edges.append(Edge(restrictor, scope, _NEGATION, word=nodes[main].position))
    for index in members:
        if index >= main or index in tenses:
            nodes[index].box = scope


def _drop_third_negation(graph: AnchoredGraph, restrictor: int) -> None:
    """The network may also give the second negation of `every` twice, on one word. That would say `no` too."""
    nodes = graph.nodes
    if not NEGATORS.isdisjoint(map(str.lower, graph.candidates.words.forms)):
        return
    negations = [edge for edge in graph.edges if edge.label == _NEGATION and edge.presence > LIKELY]
    seconds = [edge.target for edge in negations if edge.source == restrictor]
    for edge in negations:
        second, third = edge.source, edge.target
        if second in seconds and nodes[second].position == nodes[third].position:
            graph.edges = [other for other in graph.edges if third not in (other.source, other.target)]
            for node in nodes:
                if node.box == third:
                    node.box = second


def _end_with_clause(graph: AnchoredGraph, negation: int) -> None:
    """What follows a stop or `, but` is not under an earlier negation. It gets a box of its own beside that."""
    nodes, forms = graph.nodes, graph.candidates.words.forms
    predicates = [node.position for node in nodes if node.box == negation and node.is_of("va")]
    # A position is one more than its word's index, so these are the words strictly between the two predicates.
    between = range(max(min(predicates, default=0), nodes[negation].position), max(predicates, default=0) - 1)
    breaks = [word for word in between if _ends_clause(forms, word)]
    entry = _surest([edge for edge in graph.edges if edge.target == negation and edge.label == _NEGATION])
    if not (breaks and entry):
        return
    position, sequel = breaks[0] + 2, len(nodes)
    label = "CONTINUATION" if forms[breaks[0]] in _STOPS else "CONTRAST"
    for node in nodes:
        if node.box == negation and node.position >= position:
            node.box = sequel
    for edge in graph.edges:
        if edge.box == negation and edge.word >= position:
            edge.box = sequel
    nodes.append(Node(Sort.BOX, label, position, presence=entry.presence))
    graph.edges.append(Edge(entry.source, sequel, label, word=position, confidence=entry.confidence))


def _ends_clause(forms: Sequence[str], word: int) -> bool:
    """A stop before a word in lower case may be an abbreviation's. `But` needs its comma: `nothing but sleep`."""
    following = forms[word + 1]
    if forms[word] == ",":
        return following == "but"
    return forms[word] == ";" or (forms[word] in _STOPS and following[0].isupper())


def _free_outsiders(graph: AnchoredGraph, negation: int) -> None:
    """If a verb or an adjective stands outside a negation, so do its roles and its tense."""
    nodes = graph.nodes
    entry = _surest([edge for edge in graph.edges if edge.target == negation and edge.label == _NEGATION])
    if not entry or graph.candidates.notation.edges_stay_with_source:
        return
    for edge in graph.edges:
        source, target = nodes[edge.source], nodes[edge.target]
        if edge.label == "Time" and edge.presence > LIKELY and (source.box, target.box) == (entry.source, negation):
            target.box = entry.source
            for own in graph.edges:
                if own.source == edge.target:
                    own.box = entry.source
    for edge in graph.edges:
        ends = nodes[edge.source], nodes[edge.target]
        if edge.box == negation and all(end.box != negation for end in ends):
            edge.box = next((end.box for end in ends if end.is_of("va")), negation)


def _surest(edges: list[Edge]) -> Edge | None:
    return max((edge for edge in edges if edge.presence > LIKELY), key=lambda edge: edge.presence, default=None)
