"""From a predicted graph to clauses. Edges are taken surest first, and only where they keep the DRS well-formed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter, itemgetter

from drsalign.drs import Argument, Clause, Concept, Constant, Span
from drsalign.drs.merges import Merges
from drsalign.drs.signature import signature
from drsalign.parsing.anaphors import SUBJECT_ROLES, anaphors, deictic_of, subject_rank
from drsalign.parsing.calibration import calibrated
from drsalign.parsing.graph import (
    BARE,
    PRESUPPOSITION,
    ROOT,
    SAME,
    AnchoredGraph,
    Edge,
    Sort,
    deictic_node,
    extents,
    unbundled,
)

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
_WRITTEN_ORDER = {Sort.BOX: 0, Sort.CONSTANT: 1, Sort.REFERENT: 2}
"""Gold SBN gives a concept's edges in the order of their targets, those to boxes first and constants next."""
_REF, _CONCEPT, _EDGE = range(3)
"""The order of the clauses of one node on one word."""

_Wording = tuple[str, str, tuple[Argument, ...], str | None]
"""A clause's box, predicate, arguments and sense. It is much quicker to make and to hash than the clause."""
_Place = tuple[int, int, int]
"""Where a clause goes: by its word, then by its node, then by its kind."""
_Entry = tuple[_Place, _Wording, tuple[Span, ...], float]
"""Its place, wording, spans and confidence."""


def assemble(graph: AnchoredGraph, release: str) -> list[Clause]:
    """The clauses of a graph, in the order of their words."""
    return _Assembly(graph, release).clauses()


@lru_cache(maxsize=1 << 14)
def _parts(label: str) -> tuple[str, str, str]:
    """The lemma and the sense of a referent's label, and the letter of its variable."""
    if label == BARE:
        return "", "", "x"
    concept = Concept(label)
    return concept.lemma, concept.sense, concept.variable_letter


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
            if lower == upper or (self.below[lower] and self.reaches(lower, upper)):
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
        self.rules = signature(release)
        self.notation = self.rules.notation
        self.order = AcyclicGraph()
        self.accepted: list[Edge] = []
        self.attached: set[int] = set()
        self.filled: set[tuple] = set()
        """The roles that each referent has, and the ways in which each box has been entered."""
        edges, spare = unbundled(graph.edges), self.spare_nodes()
        self.kept = self.nodes
        if spare:
            self.kept = [node for index, node in enumerate(self.nodes) if index not in spare]
            edges = [edge for edge in edges if edge.source not in spare and edge.target not in spare]
        edges.sort(key=attrgetter("presence"), reverse=True)
        self.first = list(range(len(self.nodes)))
        """For each node, the one that stands for it in the DRS."""
        self.referents = [i for i, node in enumerate(self.nodes) if node.sort is Sort.REFERENT and i not in spare]
        self.merge_mentions(edges)
        self.home = {i: self.nodes[self.first[i]].box for i in self.referents}
        links: list[Edge] = []
        roles: list[Edge] = []
        for edge in edges:
            if self.nodes[edge.target].sort is Sort.BOX:
                links.append(edge)
            elif edge.label != SAME:
                roles.append(edge)
        self.boxes = {ROOT, *self.home.values()}
        self.boxes |= {edge.source for edge in links if edge.presence > LIKELY and edge.label != PRESUPPOSITION}
        if self.notation.edges_stay_with_source:
            self.order.add((box, referent) for referent, box in self.home.items())
        else:
            self.boxes |= {edge.box for edge in links + roles if edge.presence > LIKELY and edge.box >= 0}
        for edge in links:
            self.try_link(edge)
        for edge in roles:
            self.try_role(edge)

    def spare_nodes(self) -> set[int]:
        """Nodes that say again what another does: on the same word, or inside a name or an expression."""
        spare, covered = set(), set[int]()
        seen: dict[tuple[int, str], int] = {}
        for index, node in enumerate(self.nodes):
            if node.sort is Sort.BOX:
                continue
            twin = seen.setdefault((node.position, node.label), index)
            repeated = twin != index and (node.candidate >= 0 or node.sort is Sort.CONSTANT)
            if node.position in covered or (repeated and not self.differ(index, twin)):
                spare.add(index)
            elif node.candidate >= 0 and (length := self.graph.candidates.items[node.candidate].length) > 1:
                covered.update(range(node.position + 1, node.position + length))
        return spare

    def differ(self, one: int, other: int) -> bool:
        """Whether one word stands for two things, as `smokes` does in `neither John nor Mary smokes`."""
        if self.nodes[one].sort is Sort.CONSTANT:
            return False
        if self.nodes[one].box != self.nodes[other].box:
            return True
        ends = {one, other}
        return any({edge.source, edge.target} == ends and edge.presence > LIKELY for edge in self.graph.edges)

    def merge_mentions(self, edges: list[Edge]) -> None:
        """Let the first mention of each referent stand for the others. `edges` are in order, the surest first."""
        mentions = Merges[int]()
        for edge in edges:
            # A mention has one antecedent: the surest.
            if edge.label == SAME and edge.presence > LIKELY and mentions.find(edge.source) == edge.source:
                mentions.merge(edge.source, edge.target)
        words = anaphors(self.graph.candidates)
        # A node with a candidate is the word in another sense, as in `each other house`.
        bound = [i for i in self.referents if self.nodes[i].position in words and self.nodes[i].candidate < 0]
        for anaphor in bound:
            antecedent = self.antecedent(anaphor, words[self.nodes[anaphor].position], edges)
            if antecedent is not None and mentions.find(anaphor) == anaphor:
                mentions.merge(anaphor, antecedent)
            if mentions.find(anaphor) != anaphor:
                self.referents.remove(anaphor)
        if mentions:
            self.first = [mentions.find(node) for node in self.first]

    def antecedent(self, anaphor: int, word: str, edges: list[Edge]) -> int | None:
        """The subject of the predicate that an anaphor is an argument of, unless it is the speaker or the hearer."""
        if deictic := deictic_of(word):
            return deictic_node(deictic)
        role = next((edge for edge in edges if edge.target == anaphor and edge.label != SAME), None)
        if role is None:
            return None
        fellows = [edge for edge in edges if edge.source == role.source and edge.presence > LIKELY]
        subjects = [
            edge
            for edge in fellows
            if edge.label in SUBJECT_ROLES
            and self.nodes[edge.target].sort is not Sort.BOX
            and self.nodes[edge.target].position < self.nodes[role.source].position
        ]
        return min(subjects, key=lambda edge: subject_rank(edge.label)).target if subjects else None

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
        if source == target or edge.presence <= self.threshold(edge.label, source, edge.target):
            return
        homes = [self.home[node] for node in (source, target) if node in self.home]
        stays = self.notation.edges_stay_with_source
        for box in homes[:1] if stays else [edge.box, *homes]:
            arcs = [(source, target)] if stays else [(home, box) for home in homes if home != box]
            if box in self.boxes and self.order.add(arcs):
                edge.box = box
                self.accepted.append(edge)
                self.attached.update((source, target, edge.target))
                self.filled.add((source, edge.label))
                return

    def threshold(self, role: str, source: int, target: int) -> float:
        """Roles compete for a filler, and the fillers of an exclusive role for the role."""
        if role in EXCLUSIVE and (source, role) in self.filled:
            return SURE
        # An anaphor needs a role of its own, whatever roles its antecedent has.
        filler = self.first[target] if target in self.home else target
        for node in source, filler:
            if node not in self.attached and self.nodes[node].position:
                return POSSIBLE
        return LIKELY

    def clauses(self) -> list[Clause]:
        """Where several nodes or edges give one clause, it has the spans of all, and the rest from the first."""
        names, spans = self.names(), extents(self.graph.candidates, self.kept)
        found: dict[_Wording, _Entry] = {}
        for entry in self.node_entries(names, spans) + self.edge_entries(names, spans):
            _, wording, own, _ = entry
            place, _, known, confidence = found.setdefault(wording, entry)
            if own[0] not in known:
                found[wording] = place, wording, known + own, confidence
        entries = sorted(found.values(), key=itemgetter(0))
        return [Clause(*wording, own, calibrated(confidence)) for _, wording, own, confidence in entries]

    def node_entries(self, names: dict[int, Argument], spans: dict[int, Span]) -> list[_Entry]:
        entries: list[_Entry] = []
        for index in self.referents:
            node, first = self.nodes[index], self.nodes[self.first[index]]
            box, referent = str(names[first.box]), (names[self.first[index]],)
            word = node.word if node is first and not self.notation.aligns_phrases else node.position
            confidence = first.presence * first.box_confidence
            entries.append(((word, index, _REF), (box, "REF", referent, None), (spans[word],), confidence))
            if node.label != BARE:
                lemma, sense, _ = _parts(node.label)
                own: tuple[Span, ...] = (spans[node.position],)
                if node.candidate >= 0:
                    own += self.graph.candidates.particles(node.position - 1, node.candidate)
                confidence = node.confidence * first.box_confidence
                entries.append(((node.position, index, _CONCEPT), (box, lemma, referent, sense), own, confidence))
        return entries

    def edge_entries(self, names: dict[int, Argument], spans: dict[int, Span]) -> list[_Entry]:
        entries: list[_Entry] = []
        nodes = self.nodes
        for edge in sorted(self.accepted, key=lambda edge: (_WRITTEN_ORDER[nodes[edge.target].sort], edge.target)):
            source, target = names[self.first[edge.source]], names[self.first[edge.target]]
            confidence, owner = edge.confidence, edge.source
            wording: _Wording
            if edge.box >= 0:
                wording = str(names[edge.box]), edge.label, (source, target), None
                confidence *= edge.box_confidence
            else:
                wording = str(source), edge.label, (target,), None
                if self.notation.is_sequence:
                    owner = edge.target
            for end in nodes[edge.source], nodes[edge.target]:
                confidence *= end.confidence if end.sort is Sort.CONSTANT else end.presence
            word = self.word_of(edge)
            entries.append(((word, owner, _EDGE), wording, (spans[word],), confidence))
        return entries

    def word_of(self, edge: Edge) -> int:
        """SBN aligns a concept with all its edges. A name is aligned to the words that it copies."""
        source, target = self.nodes[edge.source], self.nodes[edge.target]
        if self.notation.aligns_phrases:
            return (target if source.sort is Sort.BOX else source).position
        return target.position if edge.label == "Name" and target.candidate >= 0 else edge.word

    def names(self) -> dict[int, Argument]:
        """Boxes and referents are numbered in the order of their words."""
        names: dict[int, Argument] = {}
        counts: dict[str, int] = defaultdict(int)
        for index, node in enumerate(self.nodes):
            if node.sort is Sort.CONSTANT:
                names[index] = Constant(node.label)
            elif self.first[index] == index and (index in self.home or index in self.boxes):
                letter = "b" if node.sort is Sort.BOX else _parts(node.label)[2]
                counts[letter] += 1
                names[index] = f"{letter}{counts[letter]}"
        return names
