"""Which nodes of a graph stand for which words. Syntax relates words, and the graph must relate their nodes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from drsalign.drs import Concept
from drsalign.drs.concept import TIME
from drsalign.parsing.anaphors import anaphor_words, deictic_of
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.graph import BARE, AnchoredGraph, Sort, deictic_node
from drsalign.parsing.guidance.syntax import Dependency, NameType, Relation, Syntax
from drsalign.text.english import COORDINATORS

_JOINTS = COORDINATORS | {",", "&"}


class Sites:
    """Made once the graph's nodes have their labels. Nodes are given by their index."""

    def __init__(self, graph: AnchoredGraph, syntax: Syntax) -> None:
        self.graph, self.syntax, self.forms = graph, syntax, syntax.forms
        self.pos: dict[int, str] = {}
        """The part of speech of each referent."""
        self._starts = list(range(len(self.forms)))
        """For each position, the first of the name or the expression that it is part of."""
        self._nodes: dict[int, list[int]] = defaultdict(list)
        for index, node in enumerate(graph.nodes):
            if node.position and node.sort is not Sort.BOX and self._starts[node.position] == node.position:
                self._add(index)
        for position, last in anaphor_words(graph.candidates).items():
            if not self._nodes[position]:
                self._starts[position] = last
        outer = (one for one in syntax.dependencies if self._starts[one.governor] != self._starts[one.dependent])
        self.dependencies = [one for one in outer if not self._is_dating(one)]
        """Those that are not inside a name or an expression."""
        self.conjuncts = self._dependents(Relation.CONJUNCT)
        self.clauses = self._dependents(Relation.CLAUSE)
        self._modifiers = self._dependents(Relation.MODIFIER)

    def _add(self, index: int) -> None:
        node = self.graph.nodes[index]
        self._nodes[node.position].append(index)
        if node.sort is Sort.REFERENT:
            self.pos[index] = "n" if node.label == BARE else Concept(node.label).pos
        if node.candidate >= 0:
            length = self.graph.candidates.items[node.candidate].length
            self._starts[node.position : node.position + length] = [node.position] * length

    def _is_dating(self, dependency: Dependency) -> bool:
        """Whether an apposition only gives a date, as in `Hamlet (1603)`, and so is no other name for the thing."""
        is_apposition = dependency.relation is Relation.APPOSITION
        return is_apposition and self.is_time(dependency.dependent) and not self.is_time(dependency.governor)

    def is_time(self, position: int) -> bool:
        return any(self.graph.nodes[index].label == TIME for index in self.nodes(position))

    def _dependents(self, relation: Relation) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for one in self.dependencies:
            if one.relation is relation and one.chance > LIKELY:
                found.setdefault(one.governor, []).append(one.dependent)
        return found

    def nodes(self, position: int) -> list[int]:
        """The referents and constants of a word."""
        return self._nodes[self._starts[position]]

    def referents(self, position: int, parts_of_speech: str) -> list[int]:
        return [index for index in self.nodes(position) if index in self.pos and self.pos[index] in parts_of_speech]

    def fillers(self, head: int) -> list[int]:
        """The nodes that may stand for the noun phrase of a word."""
        found = self.referents(head, "n") or self.referents(head, "avr")
        if self.forms[head - 1 : head + 1] == ["let", "'s"]:
            return [*found, deictic_node("speaker")]
        if deictic := deictic_of(self.forms[head]):
            return [*found, deictic_node(deictic)]
        if found:
            return found
        # `Hundreds of people` are people.
        return [noun for later in self._modifiers.get(head, ()) if later > head for noun in self.referents(later, "n")]

    def nested_places(self) -> Iterator[tuple[int, int]]:
        """The referents of a place or an organisation, and of a place whose name follows after a comma."""
        names, types = self.syntax.names, self.syntax.types
        for start, comma in names.items():
            if comma + 1 not in names or self.forms[comma] != ",":
                continue
            if types[start][NameType.PERSON] < LIKELY < types[comma + 1][NameType.PLACE]:
                yield from product(self.referents(start, "n"), self.referents(comma + 1, "n"))

    def groups(self, first: int) -> list[int]:
        """The referents on the words that join a list, given the head of its first member."""
        between = range(first + 1, max(self.conjuncts.get(first, [first])))
        return [group for at in between if self.forms[at] in _JOINTS for group in self.referents(at, "n")]
