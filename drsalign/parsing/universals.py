"""The boxes of `every` after a verb, in clauses. The PMB aligns them now to one word and now to another, and so the
network often gives a box too many or too few."""

from drsalign.drs.concept import TIME
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.graph import PRESUPPOSITION, ROOT, AnchoredGraph, Edge, Node, Sort
from drsalign.text.english import word_set

_CONDITION, _CONSEQUENCE = "CONDITION", "CONSEQUENCE"
_DETERMINERS = word_set("every each")
_OTHER_CONDITIONS = word_set(
    "all any always anybody anyone anything everybody everyone everything if other unless when whenever whoever"
)
"""With one of these in the sentence, it is not known whose each box is."""


def rebuild_universal(graph: AnchoredGraph) -> None:
    """Give `read every book` one box for the book, and one that follows from it for the reading."""
    forms = [form.lower() for form in graph.candidates.words.forms]
    positions = [position for position, form in enumerate(forms, 1) if form in _DETERMINERS]
    if len(positions) != 1 or not _OTHER_CONDITIONS.isdisjoint(forms):
        return
    nodes, [position] = graph.nodes, positions
    old = {index for index, node in enumerate(nodes) if node.label in (_CONDITION, _CONSEQUENCE)}
    likely = [edge for edge in graph.edges if edge.presence > LIKELY]
    roles = [edge for edge in likely if _reaches_over(nodes[edge.source], nodes[edge.target], position)]
    if not (old and roles):
        return
    role = min(roles, key=lambda edge: nodes[edge.target].position)
    verb, noun = nodes[role.source], nodes[role.target]
    if any(node.is_of("v") and position < node.position <= noun.position for node in nodes):
        return  # In `saw every dog run`, the words after `every` are a clause.
    links = {(edge.source, edge.label, edge.target) for edge in likely if edge.target in old}
    if len(old) == 2 and {noun.box, verb.box} == old and (noun.box, _CONSEQUENCE, verb.box) in links:
        return
    outer = next((source for source, label, _ in sorted(links) if source not in old and label != PRESUPPOSITION), ROOT)
    restrictor, scope = len(nodes), len(nodes) + 1
    for node in nodes:
        if node.sort is Sort.REFERENT and position < node.position <= noun.position:
            node.box = restrictor
        elif node.box in old or node is verb:
            node.box = outer if node.label == TIME else scope
    for edge in likely:
        if edge.label == PRESUPPOSITION and edge.target in old:
            edge.target = outer
    graph.edges = [edge for edge in graph.edges if old.isdisjoint((edge.source, edge.target))]
    for edge in graph.edges:
        homes = {nodes[edge.source].box, nodes[edge.target].box}
        edge.box = next((box for box in (scope, restrictor) if box in homes), outer if edge.box in old else edge.box)
    for source, target, label in (outer, restrictor, _CONDITION), (restrictor, scope, _CONSEQUENCE):
        nodes.append(Node(Sort.BOX, label, position))
        graph.edges.append(Edge(source, target, label, word=position))


def _reaches_over(verb: Node, noun: Node, position: int) -> bool:
    """Whether a verb stands before a position, and a referent after it."""
    return verb.is_of("v") and noun.sort is Sort.REFERENT and verb.position < position < noun.position
