"""Reflexives and reciprocals, which give a second role to what already fills one of their predicate's.

The PMB aligns nothing to `himself` or `each other`. In the graph such a word has a node all the same, so that its role
is learned as that of any other pronoun. The node becomes its antecedent, and gives no clause of its own.
"""

from drsalign.drs.concept import ENTITY, Concept
from drsalign.parsing.candidates import Candidates
from drsalign.parsing.graph import SLOTS, AnchoredGraph, Node, Sort
from drsalign.text.english import FIRST_PERSON, PREPOSITIONS, REFLEXIVES, SECOND_PERSON

SUBJECT_ROLES = ("Agent", "Causer", "Pivot", "Experiencer", "Theme", "Patient", "Recipient", "Stimulus")
"""Of two roles of one predicate, the earlier here is the likelier to be its subject's."""

_RECIPROCALS = {"other": "each", "another": "one"}
"""The last word of each, with the word before it."""


def subject_rank(role: str) -> int:
    return SUBJECT_ROLES.index(role) if role in SUBJECT_ROLES else len(SUBJECT_ROLES)


def anaphors(candidates: Candidates) -> dict[int, str]:
    """Each anaphor's word, by its position. In SBN a reflexive is not one, since it has a concept of its own."""
    found, before = {}, ""
    for position, form in enumerate(map(str.lower, candidates.words.forms), 1):
        if _RECIPROCALS.get(form) == before or (form in REFLEXIVES and candidates.notation.shares_referents):
            found[position] = form
        before = form
    return found


def anaphor_words(candidates: Candidates) -> dict[int, int]:
    """For each word of an anaphor, the position of the last, which has its node."""
    words = {}
    for position, word in anaphors(candidates).items():
        words[position] = position
        if word in _RECIPROCALS:
            words[position - 1] = position
    return words


def mention(position: int) -> Node:
    """The node of an anaphor. With the concept of `him`, a network would take it for `his`, and give it no role."""
    return Node(Sort.REFERENT, ENTITY, position, SLOTS[Sort.REFERENT][0])


def deictic_of(word: str) -> str | None:
    """The constant that a reflexive of the first or second person stands for."""
    if word in FIRST_PERSON:
        return "speaker"
    return "hearer" if word in SECOND_PERSON else None


def add_mentions(graph: AnchoredGraph) -> None:
    """Give a node to each anaphor that is an argument and has none. The graph must have no edges yet.

    One that follows neither a verb nor a preposition only adds stress, as in `I did it myself`.
    """
    forms = ["", *graph.candidates.words.forms]
    for position, word in anaphors(graph.candidates).items():
        start = position - 1 if word in _RECIPROCALS else position
        # The words have their node already, or were read in another sense, as in `each other house`.
        if any(start <= node.position <= position for node in graph.nodes):
            continue
        before = forms[start - 1].lower()
        # `By himself` means alone.
        governed = before in PREPOSITIONS and before != "by"
        if governed or any(node.position == start - 1 and _is_verb(graph, node) for node in graph.nodes):
            place = sum(node.position < position for node in graph.nodes)
            graph.nodes.insert(place, mention(position))


def _is_verb(graph: AnchoredGraph, node: Node) -> bool:
    if node.sort is not Sort.REFERENT or node.candidate < 0:
        return False
    return Concept(graph.candidates.items[node.candidate].label).pos == "v"
