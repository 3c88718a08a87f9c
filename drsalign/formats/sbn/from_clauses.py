"""From the clauses of any release to SBN."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from unicodedata import normalize

from drsalign.drs import Argument, Clause, Constant, Document, Span
from drsalign.drs.clause import DEICTICS
from drsalign.drs.concept import ENTITY, PERSON, TIME
from drsalign.drs.sbn_rules import sbn_faults
from drsalign.drs.sbn_tokens import INVERTED_ROLES, writable
from drsalign.drs.signature import SBN_4, SBN_5, is_sbn, signature
from drsalign.drs.subordination import strong_components
from drsalign.errors import InputError
from drsalign.formats.sbn.flattening import flattened
from drsalign.formats.sbn.into_clauses import PADDED
from drsalign.formats.sbn.losses import counted
from drsalign.text.english import THIRD_PERSON

_ONE_WAY = {"TPR": "TSU", "LES": "MOR", "SZP": "SZN", "TOP": "BOT", "TIN": "TCT", "QuantityOf": "Quantity"}
_ONE_WAY |= {name: name for name in ("EQU", "NEQ", "APX", "TAB")}
_ONE_WAY |= {name: name.removesuffix("Of") for name in INVERTED_ROLES}
_CONVERSE = _ONE_WAY | {second: first for first, second in _ONE_WAY.items()}
_MOVED = "Conditions moved to the box of their referent"
_TIES: dict[str | None, int] = {PERSON: -1, TIME: 1}
"""Among the concepts of one word, a person comes before its role, and a tense after its verb."""

_Mention = tuple[Argument, tuple[Span, ...]]
"""A referent and the main word for it, if any. Unlike a clause, it stays the same when boxes are folded."""


def to_sbn(document: Document, release: str = SBN_5) -> Document:
    """A document in SBN, with notes on what was lost. Concepts follow their words, where clauses are aligned.

    `release` chooses the dialect's spelling; the analysis stays that of the clauses. A document that is in SBN already
    keeps its dialect, and changes only where a name cannot be written.
    """
    if not is_sbn(release):
        raise InputError(f"PMB {release} is not in SBN. Choose {SBN_5} or {SBN_4}.")
    if is_sbn(document):
        return _with_writable_names(document)
    result = _with_writable_names(_Conversion(document, release).result())
    verdict = [f"The SBN is ill-formed: {fault.message}" for fault in sbn_faults(result)[:1] if document.clauses]
    return replace(result, notes=(*result.notes, *verdict))


def _with_writable_names(document: Document) -> Document:
    clauses, notes = list(document.clauses), []
    for position, clause in enumerate(clauses):
        last = clause.arguments[-1] if clause.arguments else None
        if isinstance(last, Constant) and (value := writable(last.value)) != last.value:
            clauses[position] = replace(clause, arguments=(*clause.arguments[:-1], Constant(value)))
            notes.append(f'SBN cannot hold the name {last}, so it became "{value}".')
    return replace(document, clauses=tuple(clauses), notes=(*document.notes, *notes)) if notes else document


def _mention(concept: Clause) -> _Mention:
    return concept.arguments[0], concept.spans[:1]


class _Conversion:
    def __init__(self, document: Document, release: str) -> None:
        self.document, self.target = document, signature(release)
        self.losses: Counter[str] = Counter()
        self.links, self.contents = flattened(document, self.target, self.losses)
        self.boxes = {*self.contents.boxes, *(box for link in self.links for box in link.variables)}
        taken = {*self.boxes, *self.contents.terms}
        self.fresh_names = (name for number in count(1) if (name := f"x_{number}") not in taken)
        self.nodes: dict[Argument, Clause] = {}
        self.edges: list[Clause] = []
        self.anaphors: dict[tuple[Argument, int], Argument] = {}
        """The node by which a sentence mentions a referent again, by that referent and the sentence's number."""
        self.seconds: dict[tuple[Argument, tuple[Span, ...]], Argument] = {}
        """The nodes of further concepts on a referent, by that referent and their words."""

    def result(self) -> Document:
        concepts = [clause for clause in self.contents.clauses if clause.sense is not None]
        later = self._later_mentions()
        for concept in concepts:
            if _mention(concept) not in later:
                self._add_concept(concept)
        for concept in concepts:
            if _mention(concept) in later:
                self._add_anaphor(concept)
        for term in self.contents.referents():
            if term.refs:
                self._node(term.name, term.refs[0])
        for edge in self.contents.edges:
            self._add_edge(self._between_mentions(edge.clause))
        self._lower_tenses()
        self._break_cycles()
        clauses = tuple(self._in_order())
        for clause in (*self.nodes.values(), *self.edges):
            if not set(clause.spans) <= set(self.nodes[clause.arguments[0]].spans[:1]):
                self.losses["Clauses lose words when written, as a concept's line has one span"] += 1
        notes = (*self.document.notes, *counted(self.losses))
        return replace(self.document, clauses=clauses, release=self.target.release, notes=notes)

    def _later_mentions(self) -> set[_Mention]:
        """The pronouns, and presupposed names and nouns, whose referent other words introduce. 4.0.0 has no ANA."""
        if "ANA" not in self.target.predicates:
            return set()
        structure = self.document.structure()
        presupposed = {link.box for link in structure.links if link.label == "PRESUPPOSITION"}
        found = set()
        for term in structure.referents():
            if len(term.concepts) < 2:
                continue
            pronouns = list(filter(self._is_pronoun, term.concepts))
            first = {_mention(one) for one in term.concepts if one.box == term.home and one not in pronouns}
            definites = [one for one in term.concepts if one.spans and one.box in presupposed]
            if first:
                found |= set(map(_mention, pronouns + definites)) - first
        return found

    def _is_pronoun(self, concept: Clause) -> bool:
        words = self.document.words(concept)
        return bool(words) and words[0].lower() in THIRD_PERSON

    def _add_anaphor(self, concept: Clause) -> None:
        referent = concept.arguments[0]
        node = self._add_concept(concept, tie="ANA")
        sentence, antecedent = self._sentence(concept), self.nodes.get(referent)
        if antecedent and sentence is not None and sentence != self._sentence(antecedent):
            self.anaphors.setdefault((referent, sentence), node)

    def _sentence(self, clause: Clause) -> int | None:
        return self.document.segmentation.sentence_at(clause.spans[0].start) if clause.spans else None

    def _between_mentions(self, edge: Clause) -> Clause:
        """An edge joins the nodes of its own sentence: in `The company paid`, the Agent is `company`."""
        if not self.anaphors or (sentence := self._sentence(edge)) is None:
            return edge
        first, second = edge.arguments
        if (first, edge.spans) not in self.seconds:
            first = self.anaphors.get((first, sentence), first)
        return replace(edge, arguments=(first, self.anaphors.get((second, sentence), second)))

    def _add_concept(self, concept: Clause, tie: str = "EQU") -> Argument:
        """Add a node. It has the edge `tie` to its argument if that is a constant, or has a node already."""
        name, home = concept.arguments[0], concept.box
        if isinstance(name, Constant) or name in self.nodes or name in self.boxes:
            original, name = name, next(self.fresh_names)
            if original in self.nodes and concept.spans[:1] != self.nodes[original].spans[:1]:
                self.seconds[original, concept.spans] = name
            if original not in self.boxes:
                equal = self._respelled(original, concept)
                self.edges.append(replace(concept, predicate=tie, sense=None, arguments=(name, equal)))
        else:
            home = self.contents.terms[name].home or home
        if home != concept.box:
            self.losses[_MOVED] += 1
        self.nodes[name] = replace(concept, box=home, arguments=(name,))
        return name

    def _node(self, name: Argument, place: Clause) -> Argument:
        """The node of a term. If it has none, one is made with the box and the words of `place`."""
        if name in self.nodes:
            return name
        self.losses[f"Referents with no concept were given {ENTITY}"] += 1
        return self._add_concept(replace(place, predicate=ENTITY.lemma, sense=ENTITY.sense, arguments=(name,)))

    def _add_edge(self, clause: Clause) -> None:
        if clause.predicate == "LEQ":
            clause = replace(clause, predicate="TOP")
        if self._runs_backwards(clause):
            clause = self._turned(clause)
        first, second = clause.arguments
        first = self.seconds.get((first, clause.spans)) or self._node(first, clause)
        if isinstance(second, str) and clause.predicate != "Proposition":
            second = self._node(second, clause)
        if self.nodes[first].box != clause.box:
            self.losses[_MOVED] += 1
        self.edges.append(replace(clause, arguments=(first, self._respelled(second, clause))))

    def _runs_backwards(self, edge: Clause) -> bool:
        """Whether SBN needs an edge's converse. It puts an edge in the box of its first argument, which is a node."""
        first, second = edge.arguments
        if edge.predicate not in self.target.predicates:
            return True
        if first in self.nodes and second in self.nodes:
            # Left as it is, `Attribute x s` in "x is not s" would come out from under the negation.
            return self.nodes[first].box != edge.box == self.nodes[second].box
        return isinstance(first, Constant) and isinstance(second, str)

    def _turned(self, edge: Clause) -> Clause:
        """The edge that says the same from its other end, or `edge` itself if SBN has none."""
        converse = _CONVERSE.get(edge.predicate, "")
        if edge.predicate not in self.target.predicates:
            converse = edge.predicate.removesuffix("Of")
        if converse not in self.target.predicates:
            return edge
        return replace(edge, predicate=converse, arguments=edge.arguments[::-1])

    def _respelled(self, argument: Argument, clause: Clause) -> Argument:
        """Undo the spelling of constants in clauses. A name takes its capitals from the words that it is aligned to."""
        if isinstance(argument, str):
            return argument
        value = argument.value.replace("~", " ").strip() or argument.value
        if clause.predicate in PADDED and value.isdecimal():
            return Constant(value.lstrip("0") or "0")
        if clause.predicate == "Name" or (clause.predicate == "EQU" and value not in DEICTICS):
            for written in self.document.words(clause):
                words = " ".join(normalize("NFC", written).replace("’", "'").split())
                start = words.lower().find(value)
                spelled = words[start : start + len(value)]
                if spelled.lower() == value:
                    return Constant(spelled)
        return Constant(value)

    def _lower_tenses(self) -> None:
        """SBN has a tense in the box of its event, even where that is negated."""
        negations = {(link.box, link.arguments[0]) for link in self.links if link.predicate == "NEGATION"}
        users: dict[Argument, set[str]] = {}
        for edge in self.edges:
            users.setdefault(edge.arguments[1], set()).add(self.nodes[edge.arguments[0]].box)
        for name, (box, *other_boxes) in users.items():
            node = self.nodes.get(name)
            if node and node.concept == TIME and not other_boxes and (node.box, box) in negations:
                self.losses["Tenses moved under their negation"] += 1
                self.nodes[name] = replace(node, box=box)

    def _break_cycles(self) -> None:
        """SBN forbids cycles. Within one, turn round the edges that have a converse and run against all others."""
        inner = [edge for edge in self.edges if edge.arguments[1] in self.nodes]
        groups = self._ranks(inner)
        cyclic = [edge for edge in inner if groups[edge.arguments[0]] == groups[edge.arguments[1]]]
        if cyclic:
            ranks = self._ranks([edge for edge in cyclic if self._turned(edge) is edge])
            contrary = {edge for edge in cyclic if ranks[edge.arguments[0]] < ranks[edge.arguments[1]]}
            self.edges = [self._turned(edge) if edge in contrary else edge for edge in self.edges]

    def _ranks(self, edges: list[Clause]) -> dict[Argument, int]:
        """A number for each node: greater than that of any it leads to, unless that leads back and has the same."""
        targets: dict[str, list[str]] = {str(name): [] for name in self.nodes}
        for edge in edges:
            targets[str(edge.arguments[0])].append(str(edge.arguments[1]))
        return {name: rank for rank, group in enumerate(strong_components(targets)) for name in group}

    def _in_order(self) -> Iterator[Clause]:
        """Each concept with its edges, in the order of the words. An unaligned one follows the concept before it."""
        edges: dict[Argument, list[Clause]] = {name: [] for name in self.nodes}
        for edge in self.edges:
            edges[edge.arguments[0]].append(edge)
        places, start = {}, 0
        for name, node in self.nodes.items():
            start = node.spans[0].start if node.spans else start
            places[name] = (start, _TIES.get(node.concept, 0))
        for name in sorted(self.nodes, key=places.__getitem__):
            node = self.nodes[name]
            yield replace(node, predicate="REF", sense=None)
            yield node
            yield from (edge if edge.box == node.box else replace(edge, box=node.box) for edge in edges[name])
        yield from self.links
