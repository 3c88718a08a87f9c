"""From an aligned DRS to its graph: each box, referent and constant is put on a word."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from drsalign.drs import Argument, Clause, Concept, Constant, Document
from drsalign.drs.clause import DEICTICS
from drsalign.drs.concept import TIME
from drsalign.drs.structure import Box, Structure, Term
from drsalign.parsing.anaphors import anaphors, mention, subject_rank
from drsalign.parsing.candidates import Candidates, Source
from drsalign.parsing.graph import BARE, PRESUPPOSITION, ROOT, SAME, SLOTS, AnchoredGraph, Edge, Node, Sort
from drsalign.text.english import REFLEXIVES

FREE = "FREE"
"""The label of a box that no clause links to another."""
_REACH = 4
"""How many words away from its clause's own a number is looked for, as in `Theme e1 "2" % plus`."""
_LINK_WEIGHT, _TENSE_WEIGHT, _PRESUPPOSING_WEIGHT = 100, 30, 10
"""Signs of the outermost box, each worth so many plain clauses: it governs other boxes, it has the tense, and other
boxes are presupposed for it. Size only breaks ties, since a presupposed box can be the largest."""
_FORWARD_COST = 1.5
"""A mention after a clause's word counts as this much further off, since clauses mostly point back."""

BoxLabels = dict[str, tuple[str, Clause | None]]


def anchor(document: Document, candidates: Candidates) -> AnchoredGraph:
    """The graph of a document whose text has `candidates`. Clauses that its release lacks are left out."""
    rules = document.signature
    known = [c for c in document.clauses if (found := rules.of(c)) and len(found.types) == len(c.arguments) + 1]
    return _Anchoring(Structure(known, rules), candidates).graph


def box_labels(structure: Structure) -> BoxLabels:
    """The label of each box, with the clause that earns it. The outermost box comes first."""
    labels: BoxLabels = {}
    for link in sorted(structure.links, key=lambda link: (link.label == PRESUPPOSITION, link.label)):
        if link.label == PRESUPPOSITION:
            labels.setdefault(link.box, (PRESUPPOSITION, link.clause))
        elif link.label != "DRS":
            for place, box in enumerate(link.inner):
                labels.setdefault(box, (link.label + "'" * place, link.clause))
    boxes = sorted(structure.boxes.values(), key=lambda box: (len(box.name), box.name))
    if not structure.signature.notation.is_sequence:
        boxes.sort(key=_weight_as_outermost, reverse=True)
    free = [box for box in boxes if box.name not in labels] or boxes[:1]
    return {box.name: (FREE, None) for box in free} | labels


def _weight_as_outermost(box: Box) -> int:
    tenses = sum(_TENSE_WEIGHT for clause in box.clauses if clause.predicate == "Time")
    presupposing = sum(_PRESUPPOSING_WEIGHT for link in box.entries if link.label == PRESUPPOSITION)
    return len(box.clauses) + _LINK_WEIGHT * len(box.links) + tenses + presupposing


class _Anchoring:
    def __init__(self, structure: Structure, candidates: Candidates) -> None:
        self.structure, self.notation = structure, structure.signature.notation
        self.candidates = candidates
        self.graph = AnchoredGraph(candidates)
        self.under = cache(lambda span: [word + 1 for word in candidates.words.under(span)])
        self.mentions: dict[Argument, list[int]] = {}
        self.anaphors = anaphors(candidates)
        """Those that have no node yet."""
        self.constants = {(label, 0): node for node, label in enumerate(DEICTICS, 1)}
        self.add_boxes(box_labels(structure))
        written = [clause.arguments[0] for clause in structure.clauses if clause.sense]
        for name in dict.fromkeys([*written, *structure.terms]):
            if isinstance(name, str) and name not in self.boxes:
                self.add_referent(structure.terms[name])
        self.add_edges([clause for clause in structure.clauses if not (clause.is_ref or clause.sense)])
        self.fill_slots()

    def positions(self, clauses: Iterable[Clause]) -> list[int]:
        """Where each aligned token of some clauses starts."""
        return [found[0] for clause in clauses for span in clause.spans if (found := self.under(span))]

    def add(self, node: Node) -> int:
        self.graph.nodes.append(node)
        return len(self.graph.nodes) - 1

    def add_boxes(self, labels: BoxLabels) -> None:
        names = list(labels)
        self.boxes = dict.fromkeys(names[:1], ROOT)
        inside = {name: self.positions(self.structure.boxes[name].clauses) or [1] for name in names[1:]}
        # Of two boxes on one word, as on `his`, the one that reaches further comes first.
        for name in inside if self.notation.is_sequence else sorted(inside, key=lambda name: -max(inside[name])):
            label, clause = labels[name]
            evoking = self.positions([clause]) if clause else []
            self.boxes[name] = self.add(Node(Sort.BOX, label, min(evoking or inside[name])))

    def add_referent(self, term: Term) -> None:
        """A node for each word that mentions it. The first stands for the referent."""
        clauses, ref_words = [*term.refs, *term.uses], self.positions(term.refs[:1])
        fallback = min(ref_words or self.positions(clauses) or [1])
        found: dict[tuple[int, str], int] = {}
        # The concept of a name goes with its first word, even if `Kobe University` ends in one that offers it.
        reach = 1 if any(edge.label == "Name" for edge in term.outgoing) else None
        for clause in term.concepts:
            concept = Concept(clause.concept)
            # The later words of `chop_down` are no further mentions of it.
            spans = clause.spans[:1] if "_" in concept.lemma and concept.pos in "va" else clause.spans
            for positions in list(filter(None, map(self.under, spans))) or [[fallback]]:
                position, candidate = self.find_concept(concept, positions[:reach])
                found.setdefault((position, concept), candidate)
        nodes = [Node(Sort.REFERENT, label, at, candidate=index) for (at, label), index in sorted(found.items())]
        nodes = nodes or [Node(Sort.REFERENT, BARE, fallback)]
        for node in nodes:
            node.box = self.boxes[clauses[0].box]
            self.anaphors.pop(node.position, None)
        nodes[0].word, nodes[0].clause = min(ref_words, default=0), next(iter(term.refs), None)
        head, *others = self.mentions[term.name] = [self.add(node) for node in nodes]
        self.graph.edges += [Edge(other, head, SAME) for other in others]

    def find_concept(self, concept: Concept, positions: list[int]) -> tuple[int, int]:
        """The position of a concept, and its candidate there or -1. The longest wins, then the concept's own lemma."""
        items = self.candidates.items
        synset = concept.synset if self.notation.equates_synonyms else None
        for position in positions:
            offered = self.candidates.at(position - 1)
            if hits := [index for index in offered if items[index].label == concept or items[index].synset == synset]:
                return position, max(hits, key=lambda index: (items[index].length, items[index].label == concept))
        return positions[0], -1

    def find_constant(self, value: str, clause: Clause) -> tuple[int, int]:
        """Likewise, for a constant: under its clause's words, or else near them."""
        terms = filter(None, map(self.structure.terms.get, clause.variables[1:]))
        kin = (other for term in terms for other in (*term.refs, *term.uses))
        near = (self.positions([clause]) or self.positions(kin) or [1])[0]
        inside = [position for span in clause.spans for position in self.under(span)] or [near]
        around = range(max(1, near - _REACH), min(len(self.candidates.words), near + _REACH) + 1)
        # A sign such as `?` or `+` is seldom spelled by a word.
        nearby = sorted(around, key=lambda other: abs(other - near)) if value[:1].isalnum() else []
        items = self.candidates.items
        for position in [*inside, *nearby]:
            offered = [index for index in self.candidates.at(position - 1) if items[index].source >= Source.COPY]
            if hits := [index for index in offered if self.candidates.label(position - 1, index) == value]:
                copied = clause.predicate == "Name"
                return position, max(hits, key=lambda i: ((items[i].source is Source.COPY) == copied, items[i].length))
        return near, -1

    def add_edges(self, links: list[Clause]) -> None:
        evoking = {position for clause in links for position in self.positions([clause])[:1]}
        taken: set[tuple[int, int]] = set()
        if self.anaphors:
            # Of two roles of one filler, the subject's takes the filler's node, and leaves the other to the anaphor.
            links = sorted(links, key=lambda clause: subject_rank(clause.predicate))
        for clause in links:
            ends = clause.arguments if len(clause.arguments) == 2 else (clause.box, *clause.arguments)
            words = self.positions([clause])
            sources, targets = (self.choices(end, clause, words, evoking) for end in ends)
            pairs = [(source, target) for source in sources for target in targets if source != target]
            if not pairs:
                continue
            # A second role goes to another mention if there is one, as in `Tom hurt himself`.
            pair = next((pair for pair in pairs if pair not in taken), None) or self.through_anaphor(*pairs[0])
            taken.add(pair)
            at = [self.graph.nodes[node].position for node in pair]
            word = min(words, key=lambda word: word not in at, default=0)
            box = self.boxes[clause.box] if len(clause.arguments) == 2 else -1
            self.graph.edges.append(Edge(*pair, clause.predicate, box, word, clause=clause))

    def through_anaphor(self, source: int, target: int) -> tuple[int, int]:
        """The pair with a new mention of its target, on the next anaphor after the source. Failing one, the pair."""
        nodes = self.graph.nodes
        is_role = nodes[source].sort is Sort.REFERENT and nodes[target].sort is not Sort.BOX
        later = [position for position in self.anaphors if position > nodes[source].position]
        if not (later and is_role) or nodes[target].label == TIME:
            return source, target
        del self.anaphors[later[0]]
        anaphor = self.add(mention(later[0]))
        self.graph.edges.append(Edge(anaphor, target, SAME))
        return source, anaphor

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

        def distance(node: int) -> tuple[bool, float]:
            at = self.graph.nodes[node].position
            gap = words[0] - at if words else 0
            # A later mention with clauses of its own, such as `his`, takes part in no others.
            aside = gap != 0 and node != mentions[0] and at in evoking
            reflexive = self.candidates.words.forms[at - 1].lower() in REFLEXIVES
            return aside or reflexive, max(gap, -_FORWARD_COST * gap)

        return sorted(mentions, key=distance) if len(mentions) > 1 else mentions

    def fill_slots(self) -> None:
        """Share out each word's slots; the last takes any rest. SBN keeps its written order, which is scored."""
        crowds: dict[tuple[int, Sort], list[Node]] = defaultdict(list)
        for node in self.graph.nodes:
            if node.position:
                crowds[node.position, node.sort].append(node)
        for (_, sort), nodes in crowds.items():
            if not self.notation.is_sequence:
                nodes.sort(key=lambda node: (node.candidate < 0, node.label == PRESUPPOSITION, node.label))
            for rank, node in enumerate(nodes):
                node.slot = SLOTS[sort][min(rank, len(SLOTS[sort]) - 1)]
