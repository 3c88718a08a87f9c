"""From a predicted graph to clauses. Edges are taken surest first, and only where they keep the DRS well-formed."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from drsalign.drs import Argument, Clause, Concept, Constant
from drsalign.drs.merges import Merges
from drsalign.drs.signature import signature
from drsalign.parsing.graph import BARE, PRESUPPOSITION, ROOT, SAME, AnchoredGraph, Edge, Node, Sort, extents

LIKELY = 0.5
"""What it takes for a node or an edge to be accepted: to be likelier than not."""
SURE = 0.9
"""What it takes for a referent to fill one of the exclusive roles twice."""
POSSIBLE = 0.05
"""What it takes for an edge to a referent or a constant that would otherwise have none."""

EXCLUSIVE = frozenset(
    "Agent Causer Co-Agent Co-Patient Co-Theme Experiencer Name Patient Pivot Quantity Recipient Stimulus Theme Time "
    "Unit".split()
)


def assemble(graph: AnchoredGraph, release: str) -> list[Clause]:
    """The clauses of a graph, in the order of their words."""
    return _Assembly(graph, release).clauses()


def _variable_letter(node: Node) -> str:
    if node.sort is Sort.BOX:
        return "b"
    return "x" if node.label == BARE else Concept(node.label).variable_letter


def _product(*chances: float) -> float:
    """Rounded, since further digits depend on what else was in the batch."""
    return round(math.prod(chances), 3)


class AcyclicGraph:
    """A directed graph that is kept free of cycles."""

    def __init__(self) -> None:
        self.below: dict[int, set[int]] = defaultdict(set)

    def add(self, arcs: Iterable[tuple[int, int]]) -> bool:
        """Add all of `arcs` or, if they close a cycle, none."""
        added: list[tuple[int, int]] = []
        for upper, lower in arcs:
            if lower in self.below[upper]:
                continue
            if self.reaches(lower, upper):
                for node, arc in added:
                    self.below[node].remove(arc)
                return False
            self.below[upper].add(lower)
            added.append((upper, lower))
        return True

    def reaches(self, start: int, goal: int) -> bool:
        seen, waiting = {start}, [start]
        while waiting:
            fresh = self.below[waiting.pop()] - seen
            seen |= fresh
            waiting += fresh
        return goal in seen


class _Assembly:
    def __init__(self, graph: AnchoredGraph, release: str) -> None:
        self.graph, self.nodes = graph, graph.nodes
        self.rules, self.notation = signature(release), signature(release).notation
        self.order = AcyclicGraph()
        self.accepted: list[Edge] = []
        self.attached: set[int] = set()
        self.filled: set[tuple] = set()
        """The roles that each referent has, and the ways in which each box has been entered."""
        spare = self.spare_nodes()
        self.kept = [node for index, node in enumerate(self.nodes) if index not in spare]
        edges = [edge for edge in graph.edges if edge.source not in spare and edge.target not in spare]
        edges.sort(key=lambda edge: -edge.presence)
        mentions = Merges[int]()
        for edge in edges:
            # A mention has one antecedent: the surest.
            if edge.label == SAME and edge.presence > LIKELY and mentions.find(edge.source) == edge.source:
                mentions.merge(edge.source, edge.target)
        self.first = [mentions.find(node) for node in range(len(self.nodes))]
        """For each node, the one that stands for it in the DRS."""
        self.referents = [i for i, node in enumerate(self.nodes) if node.sort is Sort.REFERENT and i not in spare]
        self.home = {i: self.nodes[self.first[i]].box for i in self.referents}
        edges = [edge for edge in edges if edge.label != SAME]
        links = [edge for edge in edges if self.nodes[edge.target].sort is Sort.BOX]
        roles = [edge for edge in edges if self.nodes[edge.target].sort is not Sort.BOX]
        self.boxes = {ROOT, *self.home.values()}
        self.boxes |= {edge.source for edge in links if edge.presence > LIKELY and edge.label != PRESUPPOSITION}
        if self.notation.edges_stay_with_source:
            self.order.add((box, referent) for referent, box in self.home.items())
        else:
            self.boxes |= {edge.box for edge in edges if edge.presence > LIKELY and edge.box >= 0}
        for edge in links:
            self.try_link(edge)
        for edge in roles:
            self.try_role(edge)

    def spare_nodes(self) -> set[int]:
        """Nodes that say again what another does: on the same word, or inside a name or an expression."""
        spare, seen, covered = set(), set(), set[int]()
        for index, node in enumerate(self.nodes):
            repeated = (node.position, node.label) in seen and (node.candidate >= 0 or node.sort is Sort.CONSTANT)
            if node.sort is not Sort.BOX and (repeated or node.position in covered):
                spare.add(index)
            elif node.candidate >= 0:
                length = self.graph.candidates.items[node.candidate].length
                covered.update(range(node.position + 1, node.position + length))
            seen.add((node.position, node.label))
        return spare

    def try_link(self, edge: Edge) -> None:
        """Accept an edge to a box. Each box is introduced once, though it may be presupposed by several."""
        presupposed = edge.label == PRESUPPOSITION
        introduced = edge.source if presupposed else edge.target
        from_box = self.nodes[edge.source].sort is Sort.BOX
        if edge.target not in self.boxes or (from_box and edge.source not in self.boxes):
            return
        if edge.presence <= LIKELY and (introduced in self.attached or introduced == ROOT):
            return
        # A box may be entered once in each way: as a segment, from another box, and as the argument of a referent.
        place = (edge.target, edge.label == "DRS", from_box)
        if not presupposed and (edge.target == ROOT or place in self.filled):
            return
        if not from_box:
            edge.box = self.home[edge.source]
            arcs = [(edge.source if self.notation.edges_stay_with_source else edge.box, edge.target)]
        elif len(self.rules.predicates[edge.label].types) == 2:
            edge.box, arcs = -1, [(edge.source, edge.target)]
        else:
            edge.box = edge.box if edge.box in self.boxes else ROOT
            arcs = [(edge.box, edge.source), (edge.box, edge.target)]
            if edge.label in ("IMP", "DUP"):  # Their second box sees the referents of the first.
                arcs.append((edge.source, edge.target))
        if self.order.add(arcs):
            self.accepted.append(edge)
            self.attached.add(introduced)
            if not presupposed:
                self.attached.update(lower for _, lower in arcs)
                self.filled.add(place)

    def try_role(self, edge: Edge) -> None:
        """Accept a role or a comparison, in its predicted box or else in that of one of its referents."""
        source, target = self.first[edge.source], self.first[edge.target]
        if source == target or edge.presence <= self.threshold(edge.label, source, target):
            return
        homes = [self.home[node] for node in (source, target) if node in self.home]
        stays = self.notation.edges_stay_with_source
        for box in homes[:1] if stays else [edge.box, *homes]:
            arcs = [(source, target)] if stays else [(home, box) for home in homes if home != box]
            if box in self.boxes and self.order.add(arcs):
                edge.box = box
                self.accepted.append(edge)
                self.attached |= {source, target}
                self.filled.add((source, edge.label))
                return

    def threshold(self, role: str, source: int, target: int) -> float:
        """Roles compete for a filler, and the fillers of an exclusive role for the role."""
        if role in EXCLUSIVE and (source, role) in self.filled:
            return SURE
        stranded = any(self.nodes[node].position and node not in self.attached for node in (source, target))
        return POSSIBLE if stranded else LIKELY

    def clauses(self) -> list[Clause]:
        names, spans = self.names(), extents(self.graph.candidates, self.kept)
        found: dict[Clause, Clause] = {}
        places: dict[Clause, tuple[int, ...]] = {}

        def put(clause: Clause, *place: int) -> None:
            """`place` sorts it: by word, by node, and then REFs (0) before concepts (1) before edges (2)."""
            known = found.setdefault(clause, clause)
            places.setdefault(clause, place)
            if clause.spans[0] not in known.spans:
                found[clause] = known.aligned(*known.spans, *clause.spans)

        for index in self.referents:
            node, first = self.nodes[index], self.nodes[self.first[index]]
            box, referent = str(names[first.box]), (names[self.first[index]],)
            word = node.word if node is first and not self.notation.aligns_phrases else node.position
            confidence = _product(first.presence, first.box_confidence)
            put(Clause(box, "REF", referent, None, (spans[word],), confidence), word, index, 0)
            if node.label != BARE:
                concept, confidence = Concept(node.label), _product(node.confidence, first.box_confidence)
                rest = self.graph.candidates.particles(node.position - 1, node.candidate) if node.candidate >= 0 else ()
                clause = Clause(box, concept.lemma, referent, concept.sense, (spans[node.position], *rest), confidence)
                put(clause, node.position, index, 1)
        for edge in sorted(self.accepted, key=self.written_place):
            ends = self.nodes[edge.source], self.nodes[edge.target]
            nodes = (end.confidence if end.sort is Sort.CONSTANT else end.presence for end in ends)
            confidence = _product(edge.confidence, edge.box_confidence if edge.box >= 0 else 1, *nodes)
            *boxes, source, target = (names[self.first[i]] for i in (edge.box, edge.source, edge.target) if i >= 0)
            box, arguments = (str(boxes[0]), (source, target)) if boxes else (str(source), (target,))
            word = self.word_of(edge)
            clause = Clause(box, edge.label, arguments, None, (spans[word],), confidence)
            put(clause, word, edge.source if boxes or not self.notation.is_sequence else edge.target, 2)
        return [found[clause] for clause in sorted(found, key=places.__getitem__)]

    def word_of(self, edge: Edge) -> int:
        """SBN aligns a concept with all its edges. A name is aligned to the words that it copies."""
        source, target = self.nodes[edge.source], self.nodes[edge.target]
        if self.notation.aligns_phrases:
            return (target if source.sort is Sort.BOX else source).position
        return target.position if edge.label == "Name" and target.candidate >= 0 else edge.word

    def written_place(self, edge: Edge) -> tuple[int, ...]:
        """Gold SBN gives a concept's edges in the order of their targets, those to boxes first and constants next."""
        return (Sort.BOX, Sort.CONSTANT, Sort.REFERENT).index(self.nodes[edge.target].sort), edge.target

    def names(self) -> dict[int, Argument]:
        """Boxes and referents are numbered in the order of their words."""
        names: dict[int, Argument] = {}
        counts: Counter[str] = Counter()
        for index, node in enumerate(self.nodes):
            if node.sort is Sort.CONSTANT:
                names[index] = Constant(node.label)
            elif self.first[index] == index and (index in self.home or index in self.boxes):
                letter = _variable_letter(node)
                counts[letter] += 1
                names[index] = f"{letter}{counts[letter]}"
        return names
