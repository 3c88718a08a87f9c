"""Guiding the edges of a graph: a word is joined to its governor, and a verb has no arguments but its own."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from drsalign.drs.concept import TIME
from drsalign.extraction.individuals import PROPOSITION
from drsalign.parsing.anaphors import SUBJECT_ROLES
from drsalign.parsing.assembly import LIKELY, SURE
from drsalign.parsing.graph import Edge, Sort, deictic_node
from drsalign.parsing.guidance.roles import DOERS, EXPLETIVE, IDENTITIES
from drsalign.parsing.guidance.sites import Sites
from drsalign.parsing.guidance.syntax import ARGUMENTS, SURE_MODIFIER, VERBS, Dependency, Relation, WordClass

Scorer = Callable[[int, int], Edge | None]
"""The network's best edge from one node to another, however unlikely. None if it can have none."""

_TOLERATED = 0.45
"""An argument that the head finds less likely than this is taken from its verb."""
_MEMBER = "Sub"
_STANDING_IN = IDENTITIES | {_MEMBER, "SubOf", "Quantity"}
"""The edges over which one noun's referent takes the place of another's: a list's, that of `one of them`, and so on."""


def guide_edges(sites: Sites, scored: Scorer) -> None:
    """Change the edges that the network gave a graph."""
    guide = _Guide(sites, scored)
    arguments: dict[int, list[Dependency]] = defaultdict(list)
    for one in sites.dependencies:
        if one.relation in ARGUMENTS and one.chance > _TOLERATED:
            arguments[one.governor].append(one)
    for first in sites.conjuncts:
        guide.complete_list(first)
    for verb, pos in sites.pos.items():
        position = sites.graph.nodes[verb].position
        if pos == "v" and sites.syntax.chance(position, *VERBS) > LIKELY:
            guide.hold(verb, arguments[position])
        elif pos == "a":
            guide.complete_adjective(verb, arguments[position])
    for one in sites.dependencies:
        if one.relation in (Relation.MODIFIER, Relation.APPOSITION) and one.chance > LIKELY:
            guide.attach(one)
    guide.part_places()
    sites.graph.edges = [edge for own in guide.outgoing.values() for edge in own.values()]


class _Guide:
    def __init__(self, sites: Sites, scored: Scorer) -> None:
        self.sites, self.syntax, self.nodes, self.scored = sites, sites.syntax, sites.graph.nodes, scored
        self.outgoing: dict[int, dict[int, Edge]] = defaultdict(dict)
        """Every edge, by its source and its target."""
        self.likely: dict[int, dict[int, Edge]] = defaultdict(dict)
        """The likely edges, by one end and the other."""
        self.loose: set[int] = set()
        """The nouns that were taken from a verb."""
        for edge in sites.graph.edges:
            self._add(edge)

    def attach(self, modifier: Dependency) -> None:
        """Join a noun and what describes it, in either direction."""
        nouns, parts = self.sites.referents(modifier.governor, "n"), self.sites.referents(modifier.dependent, "nav")
        pairs = [(noun, part) for noun in nouns for part in parts]
        if not pairs or any(part in self.likely[noun] for noun, part in pairs):
            return
        if modifier.chance <= SURE_MODIFIER and self.loose.isdisjoint(parts):
            return
        standing = self._standing_for(modifier.dependent)
        # The Tom of `Tom's favourite song` is tied to the adjective.
        standing.update([other for node in standing for other in self.likely[node] if self.sites.pos.get(other) == "a"])
        if all(noun not in standing and standing.isdisjoint(self.likely[noun]) for noun in nouns):
            self._force(pairs + [(part, noun) for noun, part in pairs], modifier.chance)

    def part_places(self) -> None:
        """`Portland, Oregon` has the form of an apposition, but the one is a part of the other."""
        for inner, outer in self.sites.nested_places():
            edge = self.outgoing[inner].pop(outer, None) or self.outgoing[outer].pop(inner, None)
            if edge and edge.label in IDENTITIES:
                self.outgoing[outer].pop(inner, None)
                edge = replace(edge, source=inner, target=outer, label="PartOf")
            if edge:
                self._add(edge)

    def complete_list(self, first: int) -> None:
        """Give a list all its members, if it has one referent."""
        groups = [group for group in self.sites.groups(first) if self._targets(group, _MEMBER)]
        if len(groups) != 1:
            return
        for stray in self._targets(groups[0], _MEMBER):
            if self._is_unlike(stray, first):
                del self.outgoing[groups[0]][stray]
                self.likely[groups[0]].pop(stray, None)
        for member in first, *self.sites.conjuncts[first]:
            fillers = self.sites.fillers(member)
            if self.likely[groups[0]].keys().isdisjoint(fillers) and (edge := self._join(groups[0], fillers, SURE)):
                edge.label = _MEMBER

    def hold(self, verb: int, arguments: list[Dependency]) -> None:
        """Give a verb each of its likely arguments, and take from it the nouns that are none."""
        position = self.nodes[verb].position
        # The `manager` of `appointed him manager` is a clause to syntax.
        supported = {node for clause in self.sites.clauses.get(position, ()) for node in self._standing_for(clause)}
        # In `began to sing`, the beginning is part of the singing, and only that has the singer.
        is_phase = any(self.sites.pos.get(whole) == "v" for whole in self._targets(verb, "PartOf"))
        for argument in arguments:
            standing = self._standing_for(argument.dependent)
            supported |= standing
            if argument.chance > LIKELY and not is_phase:
                self._give(verb, argument, standing)
        is_passive = self.syntax.chance(position, WordClass.PASSIVE) > LIKELY
        fronted = Relation.OBJECT if is_passive else Relation.SUBJECT
        is_said = any(one.relation is fronted and one.chance > LIKELY for one in arguments)
        for target in self.outgoing[verb].keys() - supported:
            # A tree has no subject for `before leaving`, so there the network's own choice stands.
            is_argument = self.outgoing[verb][target].label != EXPLETIVE and self._is_noun(target, position)
            if is_argument and (is_said or self.nodes[target].position > position):
                del self.outgoing[verb][target]
                self.loose.add(target)
        if self.syntax.chance(position, WordClass.PASSIVE) > SURE:
            self._remove_tense(verb)
        if not is_said and self.syntax.chance(position, WordClass.COMMAND) > SURE:
            self._command(verb)

    def complete_adjective(self, adjective: int, arguments: list[Dependency]) -> None:
        """Give an adjective the phrases that go with it, as in `is located off the road`, if nothing else has them."""
        for argument in (one for one in arguments if one.relation is Relation.OBLIQUE and one.chance > SURE):
            standing = self._standing_for(argument.dependent)
            if all(edge.source in standing for node in standing for edge in self.likely[node].values()):
                self._give(adjective, argument, standing)

    def _give(self, verb: int, argument: Dependency, standing: set[int]) -> None:
        own = [edge for target, edge in self.outgoing[verb].items() if target in standing and edge.presence > LIKELY]
        if own:
            surest = max(own, key=lambda edge: edge.presence)
            del self.outgoing[verb][surest.target]
            presence = max(surest.presence, argument.chance)
            self._add(replace(surest, target=self._holder(surest.target), presence=presence))
        else:
            fillers = self.sites.groups(argument.dependent) or self.sites.fillers(argument.dependent)
            self._join(verb, fillers, argument.chance)

    def _remove_tense(self, participle: int) -> None:
        """A participle has no tense but its auxiliary's. With one of its own, `cars sold here` would do the selling."""
        for time in self._targets(participle, "Time"):
            if self.nodes[time].position == self.nodes[participle].position:
                self.outgoing[time].pop(deictic_node("now"), None)
                self.outgoing[deictic_node("now")].pop(time, None)

    def _command(self, verb: int) -> None:
        """It is the hearer who is told to act. In SBN he would need a referent, and no word is there to have it."""
        hearer = deictic_node("hearer")
        has_doer = any(self._targets(verb, role) for role in DOERS)
        if has_doer or hearer in self.likely[verb] or self.sites.graph.candidates.notation.is_sequence:
            return
        if (edge := self._join(verb, [hearer], SURE)) and edge.label not in SUBJECT_ROLES:
            edge.label = "Agent"

    def _is_unlike(self, target: int, first: int) -> bool:
        """Whether a node cannot be in a list with the word `first`: a predicate among nouns, or a time among things."""
        node = self.nodes[target]
        if self.syntax.chance(first, WordClass.NOUN) < LIKELY or self.sites.is_time(first):
            return False
        is_nominal = self.syntax.chance(node.position, WordClass.NOUN) > LIKELY
        is_predicate = self.sites.pos.get(target) in ("v", "a") or node.label == PROPOSITION
        return node.label == TIME or (is_predicate and not is_nominal)

    def _is_noun(self, target: int, verb: int) -> bool:
        """Whether a node is the speaker, the hearer or a noun's, and not a tense or a clause on the verb's own word."""
        node = self.nodes[target]
        if not node.position:
            return node.sort is Sort.CONSTANT
        is_tense = node.label == TIME and len(self.sites.referents(node.position, "n")) > 1
        is_nominal = self.sites.pos.get(target) == "n" and node.position != verb and not is_tense
        return is_nominal and self.syntax.chance(node.position, WordClass.NOUN) > LIKELY

    def _standing_for(self, head: int) -> set[int]:
        """The nodes of a phrase's head, and those that the graph puts in their place."""
        found = {*self.sites.fillers(head), *self.sites.nodes(head), *self.sites.groups(head)}
        for member in self.sites.conjuncts.get(head, ()):
            found.update(self.sites.fillers(member))
        waiting = [node for node in found if self.nodes[node].position]
        while waiting:
            node = waiting.pop()
            for other, edge in self.likely[node].items():
                if other not in found and self.sites.pos.get(other) == "n" and self._stands_in(other, edge):
                    found.add(other)
                    waiting.append(other)
        return found

    def _stands_in(self, noun: int, edge: Edge) -> bool:
        """Whether a referent takes the place of what is at the other end of its edge."""
        # A date has its parts, and the place of `under the cart` is compared with the cart.
        if edge.label in _STANDING_IN or edge.label.isupper() or self.nodes[edge.target].sort is Sort.CONSTANT:
            return True
        return edge.source == noun and self.syntax.chance(self.nodes[noun].position, WordClass.NOUN) < LIKELY

    def _targets(self, source: int, label: str) -> list[int]:
        edges = self.outgoing[source].values()
        return [edge.target for edge in edges if edge.label == label and edge.presence > LIKELY]

    def _join(self, source: int, fillers: list[int], chance: float) -> Edge | None:
        """Add the best edge to one of a phrase's nodes."""
        return self._force([(source, self._holder(filler)) for filler in fillers], chance)

    def _holder(self, node: int) -> int:
        """A teacher is a person with a role, and it is the person who takes part in anything."""
        holders = (other for other, edge in self.likely[node].items() if edge.label == "Role" and edge.target == node)
        return next(holders, node)

    def _force(self, pairs: Iterable[tuple[int, int]], chance: float) -> Edge | None:
        """Add the best of some edges, which is as likely as the head says, whatever the network said."""
        edges = (edge for source, target in pairs if (edge := self.scored(source, target)))
        if best := max(edges, key=lambda edge: edge.presence, default=None):
            best.confidence, best.presence = chance * best.confidence / best.presence, chance
            self._add(best)
        return best

    def _add(self, edge: Edge) -> None:
        self.outgoing[edge.source][edge.target] = edge
        if edge.presence > LIKELY:
            self.likely[edge.source][edge.target] = self.likely[edge.target][edge.source] = edge
