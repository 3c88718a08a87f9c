"""From an aligned DRS to its graph: each box, referent and constant is put on a word."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from drsalign.drs import Argument, Clause, Constant, Document
from drsalign.drs.signature import Kind, signature
from drsalign.lexicon import wordnet
from drsalign.parsing.candidates import Candidates, Source
from drsalign.parsing.graph import BARE, DEICTICS, PRESUPPOSITION, ROOT, SAME, SLOTS, Edge, Graph, Node, Sort

FREE = "FREE"
"""The label of a box that no clause links to another."""
_REACH = 4
"""How many words away from its clause's own a number is looked for, as in `Theme e1 "2" % plus`."""


def anchor(document: Document, candidates: Candidates) -> Graph:
    """The graph of a document whose text has `candidates`. Clauses that its release lacks are left out."""
    return _Anchoring(document, candidates).graph


def box_labels(document: Document) -> dict[str, tuple[str, Clause | None]]:
    """The label of each box, with the clause that earns it. The outermost box comes first."""
    rules = signature(document.release)
    labels: dict[str, tuple[str, Clause | None]] = {}
    weight: dict[str, float] = defaultdict(float)
    for clause in sorted(document.clauses, key=lambda clause: (clause.predicate == PRESUPPOSITION, clause.predicate)):
        own, *inner = rules.boxes(clause)
        weight[own] += 0.1 + 10 * bool(inner) + 3 * (clause.predicate == "Time")
        if clause.predicate == PRESUPPOSITION and inner:
            labels.setdefault(own, (PRESUPPOSITION, clause))
            weight[inner[0]] += 1
        elif clause.predicate != "DRS":
            for place, box in enumerate(inner):
                labels.setdefault(box, (clause.predicate + "'" * place, clause))
    # In SBN the first box is the outermost, whatever it holds.
    free = sorted(weight.keys() - labels.keys(), key=lambda box: (-weight[box] * (not rules.is_sbn), len(box), box))
    root = free[:1] or sorted(weight, key=lambda box: -weight[box])[:1]
    return dict.fromkeys([*root, *free], (FREE, None)) | labels


class _Anchoring:
    def __init__(self, document: Document, candidates: Candidates) -> None:
        self.rules = signature(document.release)
        self.candidates = candidates
        self.graph = Graph(candidates)
        self.under = cache(lambda span: [word + 1 for word in candidates.words.under(span)])
        self.boxes: dict[str, int] = {}
        self.mentions: dict[str, list[int]] = {}
        self.constants = {(label, 0): node for node, label in enumerate(DEICTICS, 1)}
        self.uses: dict[str, list[Clause]] = defaultdict(list)
        links = []
        for clause in document.clauses:
            if (predicate := self.rules.of(clause)) and len(predicate.types) == len(clause.arguments) + 1:
                for variable in clause.variables:
                    self.uses[variable].append(clause)
                if predicate.kind not in (Kind.REF, Kind.CONCEPT):
                    links.append(clause)
        labels = box_labels(document)
        self.add_boxes(labels)
        written = [str(clause.arguments[0]) for clause in document.clauses if clause.sense and clause.arguments]
        for variable in dict.fromkeys([*written, *self.uses]):
            if variable in self.uses and variable not in labels:
                self.add_referent(variable)
        self.add_edges(links)
        self.fill_slots()

    def positions(self, clauses: Iterable[Clause]) -> list[int]:
        """Where each aligned token of some clauses starts."""
        return [found[0] for clause in clauses for span in clause.spans if (found := self.under(span))]

    def add(self, node: Node) -> int:
        self.graph.nodes.append(node)
        return len(self.graph.nodes) - 1

    def add_boxes(self, labels: dict[str, tuple[str, Clause | None]]) -> None:
        self.boxes = dict.fromkeys(list(labels)[:1], ROOT)
        inside = {box: self.positions(c for c in self.uses[box] if c.box == box) or [1] for box in labels}
        # Of two boxes on one word, as on `his`, the one that reaches further comes first.
        for box in sorted(list(labels)[1:], key=lambda box: -max(inside[box]) * (not self.rules.is_sbn)):
            label, clause = labels[box]
            self.boxes[box] = self.add(
                Node(Sort.BOX, label, min(self.positions(filter(None, [clause])) or inside[box]))
            )

    def add_referent(self, variable: str) -> None:
        uses = self.uses[variable]
        concepts = [clause for clause in uses if clause.sense]
        ref = next((clause for clause in uses if clause.predicate == "REF" and not clause.sense), None)
        fallback = min(self.positions([ref] if ref else []) or self.positions(uses) or [1])
        found: dict[tuple[int, str], int] = {}
        # The concept of a name goes with its first word, even if `Kobe University` ends in one that offers it.
        reach = 1 if any(clause.predicate == "Name" for clause in uses) else None
        for clause in concepts:
            # The later words of `chop_down` are no further mentions of it.
            spans = clause.spans[:1] if "_" in clause.predicate and str(clause.sense)[0] in "va" else clause.spans
            for positions in list(filter(None, map(self.under, spans))) or [[fallback]]:
                position, candidate = self.find_concept(clause, positions[:reach])
                found.setdefault((position, str(clause.concept)), candidate)
        nodes = [Node(Sort.REFERENT, label, at, candidate=index) for (at, label), index in sorted(found.items())]
        nodes = nodes or [Node(Sort.REFERENT, BARE, fallback)]
        first = nodes[0]
        first.box, first.clause = self.boxes[(ref or uses[0]).box], ref
        first.word = min(self.positions([ref] if ref else []), default=0)
        head, *others = self.mentions[variable] = [self.add(node) for node in nodes]
        self.graph.edges += [Edge(other, head, SAME) for other in others]

    def find_concept(self, clause: Clause, positions: list[int]) -> tuple[int, int]:
        """The position of a concept, and its candidate there. Counter takes synonyms as equal; Smatch does not."""
        label, items = clause.concept, self.candidates.items
        synset = None if self.rules.is_sbn else wordnet.lookup(clause.predicate, str(clause.sense))
        for position in positions:
            offered = self.candidates.at(position - 1)
            if hits := [index for index in offered if items[index].label == label or items[index].synset == synset]:
                return position, max(hits, key=lambda index: (items[index].length, items[index].label == label))
        return positions[0], -1

    def find_constant(self, value: str, clause: Clause) -> tuple[int, int]:
        near = (
            self.positions([clause]) or self.positions(c for v in clause.variables[1:] for c in self.uses[v]) or [1]
        )[0]
        inside = [position for span in clause.spans for position in self.under(span)] or [near]
        around = range(max(1, near - _REACH), min(len(self.candidates.words), near + _REACH) + 1)
        items = self.candidates.items
        for position in [*inside, *sorted(around if value[0].isalnum() else (), key=lambda other: abs(other - near))]:
            offered = [index for index in self.candidates.at(position - 1) if items[index].source >= Source.COPY]
            if hits := [index for index in offered if self.candidates.label(position - 1, index) == value]:
                copied = clause.predicate == "Name"
                return position, max(hits, key=lambda i: ((items[i].source is Source.COPY) == copied, items[i].length))
        return near, -1

    def add_edges(self, links: list[Clause]) -> None:
        evoking = {position for clause in links for position in self.positions([clause])[:1]}
        taken: set[tuple[int, int]] = set()
        for clause in links:
            ends = clause.arguments if len(clause.arguments) == 2 else (clause.box, *clause.arguments)
            words = self.positions([clause])
            sources, targets = (self.choices(end, clause, words, evoking) for end in ends)
            # A pair holds one edge, so `Tom hurt himself` needs both mentions.
            pairs = ((u, v) for u in sources for v in targets if u != v and (u, v) not in taken)
            if pair := next(pairs, None):
                taken.add(pair)
                at = [self.graph.nodes[node].position for node in pair]
                word = min(words, key=lambda word: word not in at, default=0)
                box = self.boxes[clause.box] if len(clause.arguments) == 2 else -1
                self.graph.edges.append(Edge(*pair, clause.predicate, box, word, clause=clause))

    def choices(self, end: Argument, clause: Clause, words: list[int], evoking: set[int]) -> list[int]:
        """The nodes that can stand for an argument of a clause, the likeliest first."""
        if isinstance(end, Constant):
            position, candidate = (0, -1) if end.value in DEICTICS else self.find_constant(end.value, clause)
            if (end.value, position) not in self.constants:
                self.constants[end.value, position] = self.add(Node(Sort.CONSTANT, end.value, position, 0, candidate))
            return [self.constants[end.value, position]]
        if end in self.boxes:
            return [self.boxes[end]]
        mentions = self.mentions[end]

        def distance(node: int) -> float:
            at = self.graph.nodes[node].position
            gap = words[0] - at if words else 0
            # A later mention with clauses of its own, such as `his`, takes part in no others.
            aside = gap != 0 and node != mentions[0] and at in evoking
            reflexive = self.candidates.words.forms[at - 1].endswith(("self", "selves"))
            return max(gap, -1.5 * gap) + 100 * (aside or reflexive)

        return sorted(mentions, key=distance) if len(mentions) > 1 else mentions

    def fill_slots(self) -> None:
        """Share out each word's slots; the last takes any rest. SBN keeps its written order, which is scored."""
        crowds: dict[tuple[int, Sort], list[Node]] = defaultdict(list)
        for node in self.graph.nodes:
            if node.position:
                crowds[node.position, node.sort].append(node)
        for (_, sort), nodes in crowds.items():
            if not self.rules.is_sbn:
                nodes.sort(key=lambda node: (node.candidate < 0, node.label == PRESUPPOSITION, node.label))
            for rank, node in enumerate(nodes):
                node.slot = SLOTS[sort][min(rank, len(SLOTS[sort]) - 1)]
