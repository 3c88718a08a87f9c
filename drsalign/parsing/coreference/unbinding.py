"""Taking a pronoun from the antecedent that the parser gave it, in the graph of its passage."""

from drsalign.drs.merges import Merges
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.graph import PRESUPPOSITION, SAME, AnchoredGraph, Edge
from drsalign.text.english import ONLY_OBJECT_PRONOUNS

ANAPHORIC = (SAME, "ANA")
"""The edges by which the parser links mentions."""
_REACH = 6
"""How many words may part a pronoun from the verb or the noun whose role it fills."""


def unbind(graph: AnchoredGraph, position: int) -> None:
    """Give the pronoun at a position a referent of its own, with its role. The graph is changed in place."""
    links = [edge for edge in graph.edges if edge.label in ANAPHORIC]
    referents = Merges[int]()
    for link in links:
        if link.presence > LIKELY:
            referents.merge(link.source, link.target)
    for pronoun in {end for link in links for end in (link.source, link.target)}:
        if graph.nodes[pronoun].position != position:
            continue
        edges = (edge for edge in graph.edges if edge.label not in ANAPHORIC and edge.presence > LIKELY)
        roles = [edge for edge in edges if referents.find(edge.target) == referents.find(pronoun)]
        # To the network all mentions of a referent are one, so it may give the role to another, or to both.
        own = [role for role in roles if role.target == pronoun] or _nearest_role(graph, position, roles)
        taken = {(role.source, role.label) for role in own}
        for role in roles:
            if (role.source, role.label) in taken:
                role.target = pronoun
        home = graph.nodes[referents.find(pronoun)].box
        undone = [link for link in links if pronoun in (link.source, link.target)]
        undone += [
            edge for edge in graph.edges if (edge.label, edge.source, edge.word) == (PRESUPPOSITION, home, position)
        ]
        graph.edges = [edge for edge in graph.edges if edge not in undone]


def _nearest_role(graph: AnchoredGraph, position: int, roles: list[Edge]) -> list[Edge]:
    """The one on a possessive's own word, or else that of the word after a subject or before an object, if any."""
    if possessions := [role for role in roles if role.word == position]:
        return possessions[:1]
    is_object = graph.candidates.words.forms[position - 1].lower() in ONLY_OBJECT_PRONOUNS

    def distance(role: Edge) -> tuple[bool, int]:
        offset = graph.nodes[role.source].position - position
        return (offset > 0) == is_object, abs(offset)

    return sorted((role for role in roles if distance(role)[1] <= _REACH), key=distance)[:1]
