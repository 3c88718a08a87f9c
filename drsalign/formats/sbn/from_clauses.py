"""From the clauses of any release to SBN."""

from collections import Counter
from dataclasses import replace
from unicodedata import normalize

from drsalign.drs import Argument, Clause, Constant, Document, Span
from drsalign.drs.sbn_rules import sbn_faults
from drsalign.drs.sbn_tokens import INVERTED_ROLES, writable
from drsalign.drs.signature import SBN_4, SBN_5, is_sbn, signature
from drsalign.drs.subordination import strong_components
from drsalign.errors import InputError
from drsalign.formats.sbn.flattening import flattened, is_proposition
from drsalign.formats.sbn.into_clauses import PADDED
from drsalign.formats.sbn.losses import counted

_ONE_WAY = {"TPR": "TSU", "LES": "MOR", "SZP": "SZN", "TOP": "BOT", "TIN": "TCT", "QuantityOf": "Quantity"}
_ONE_WAY |= {name: name for name in ("EQU", "NEQ", "APX", "TAB")}
_ONE_WAY |= {name: name.removesuffix("Of") for name in INVERTED_ROLES}
_CONVERSE = _ONE_WAY | {second: first for first, second in _ONE_WAY.items()}
_TENSE = "time.n.08"
_TIES = {"person.n.01": -1, _TENSE: 1}
"""Among the concepts of one word, a person comes before its role, and a tense after its verb."""


def to_sbn(document: Document, release: str = SBN_5) -> Document:
    """A document in SBN, with notes on what was lost. Concepts follow their words, where clauses are aligned.

    `release` chooses the dialect's spelling; the analysis stays that of the clauses. A document that is in SBN already
    keeps its dialect, and changes only where a name cannot be written.
    """
    if not is_sbn(release):
        raise InputError(f"PMB {release} is not in SBN. Choose {SBN_5} or {SBN_4}.")
    if is_sbn(document):
        return _with_writable_names(document)
    conversion = _Conversion(document, release)
    result = _with_writable_names(conversion.result())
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


class _Conversion:
    def __init__(self, document: Document, release: str) -> None:
        self.document, self.target = document, signature(release)
        self.losses: Counter[str] = Counter()
        self.links, self.others = flattened(document, self.target, self.losses)
        self.boxes = {clause.box for clause in (*self.links, *self.others)} | {c.arguments[0] for c in self.links}
        self.boxes |= {clause.arguments[1] for clause in self.others if is_proposition(clause)}
        self.referents = {c.arguments[0]: c for c in reversed(self.others) if c.predicate == "REF" and not c.sense}
        self.nodes: dict[Argument, Clause] = {}
        self.edges: list[Clause] = []
        self.seconds: dict[tuple[Argument, tuple[Span, ...]], Argument] = {}
        """The nodes of further concepts on a referent, by that referent and their words."""

    def result(self) -> Document:
        for clause in self.others:
            if clause.sense is not None:
                self._add_concept(clause)
        for clause in self.others:
            if clause.sense is None and clause.predicate == "REF":
                self._node(clause.arguments[0], clause)
            elif clause.sense is None:
                self._add_edge(clause)
        self._lower_tenses()
        self._break_cycles()
        clauses = tuple(self._in_order())
        self.losses["Clauses lose words when written, as a concept's line has one span"] += sum(
            not set(edge.spans) <= set(self.nodes[edge.arguments[0]].spans[:1])
            for edge in (*self.nodes.values(), *self.edges)
        )
        notes = (*self.document.notes, *counted(self.losses))
        return replace(self.document, clauses=clauses, release=self.target.release, notes=notes)

    def _add_concept(self, concept: Clause) -> Argument:
        """Add a node. It is EQU to its argument if that is a constant, or has a node already."""
        name = concept.arguments[0]
        if isinstance(name, Constant) or name in self.nodes or name in self.boxes:
            # No variable of a file holds a space.
            original, name = name, f"x {len(self.nodes)}"
            if original in self.nodes and concept.spans[:1] != self.nodes[original].spans[:1]:
                self.seconds[original, concept.spans] = name
            if original not in self.boxes:
                equal = self._constant(original, concept) if isinstance(original, Constant) else original
                self.edges.append(replace(concept, predicate="EQU", sense=None, arguments=(name, equal)))
        home = self.referents[name].box if name in self.referents else concept.box
        self.losses["Conditions moved to the box of their referent"] += home != concept.box
        self.nodes[name] = replace(concept, box=home, arguments=(name,))
        return name

    def _node(self, name: Argument, user: Clause) -> Argument:
        if name in self.nodes:
            return name
        self.losses["Referents with no concept were given entity.n.01"] += 1
        return self._add_concept(
            replace(self.referents.get(name, user), predicate="entity", sense="n.01", arguments=(name,))
        )

    def _add_edge(self, clause: Clause) -> None:
        name, (first, second) = "TOP" if clause.predicate == "LEQ" else clause.predicate, clause.arguments
        converse = _CONVERSE.get(name, "")
        if isinstance(first, Constant) and isinstance(second, str) and converse in self.target.predicates:
            name, first, second = converse, second, first
        elif name not in self.target.predicates and name.removesuffix("Of") in self.target.predicates:
            name, first, second = name.removesuffix("Of"), second, first
        first = self.seconds.get((first, clause.spans)) or self._node(first, clause)
        if isinstance(second, Constant):
            second = self._constant(second, clause)
        elif name != "Proposition":
            second = self._node(second, clause)
        self.losses["Conditions moved to the box of their referent"] += self.nodes[first].box != clause.box
        self.edges.append(replace(clause, predicate=name, arguments=(first, second)))

    def _constant(self, constant: Constant, clause: Clause) -> Constant:
        """Undo the spelling of clauses. A name takes its capitals from the words that it is aligned to."""
        value = constant.value.replace("~", " ").strip() or constant.value
        if clause.predicate in PADDED and value.isdecimal():
            return Constant(value.lstrip("0") or "0")
        if clause.predicate == "Name" or (clause.predicate == "EQU" and value not in ("now", "speaker", "hearer")):
            for written in self.document.words(clause):
                words = " ".join(normalize("NFC", written).replace("’", "'").split())
                if (start := words.lower().find(value)) >= 0 and words[start:][: len(value)].lower() == value:
                    return Constant(words[start:][: len(value)])
        return Constant(value)

    def _lower_tenses(self) -> None:
        """SBN has a tense in the box of its event, even where that is negated."""
        users: dict[Argument, set[str]] = {}
        for edge in self.edges:
            users.setdefault(edge.arguments[1], set()).add(self.nodes[edge.arguments[0]].box)
        openers = {link.arguments[0]: link for link in self.links}
        for name, node in self.nodes.items():
            if node.concept == _TENSE and len(users.get(name, ())) == 1:
                (box,) = users[name]
                if (opener := openers.get(box)) and opener.predicate == "NEGATION" and opener.box == node.box:
                    self.losses["Tenses moved under their negation"] += 1
                    self.nodes[name] = replace(node, box=box)

    def _break_cycles(self) -> None:
        """SBN forbids cycles. Within one, turn round the edges that have a converse and run against all others."""
        out: dict[str, list[str]] = {str(name): [] for name in self.nodes}
        ends = (edge.arguments for edge in self.edges)
        inner = [(at, str(first), str(second)) for at, (first, second) in enumerate(ends) if second in self.nodes]
        for _, first, second in inner:
            out[first].append(second)
        groups = {name: number for number, group in enumerate(strong_components(out)) for name in group}
        cyclic = [(at, first, second) for at, first, second in inner if groups[first] == groups[second]]
        loose = {at for at, _, _ in cyclic if _CONVERSE.get(self.edges[at].predicate, "") in self.target.predicates}
        if not loose:
            return
        out = {name: [] for name in out}
        for at, first, second in cyclic:
            out[first] += [] if at in loose else [second]
        ranks = {name: number for number, group in enumerate(strong_components(out)) for name in group}
        for at, first, second in cyclic:
            if at in loose and ranks[first] < ranks[second]:
                edge = self.edges[at]
                self.edges[at] = replace(edge, predicate=_CONVERSE[edge.predicate], arguments=(second, first))

    def _in_order(self) -> list[Clause]:
        edges: dict[Argument, list[Clause]] = {name: [] for name in self.nodes}
        for edge in self.edges:
            edges[edge.arguments[0]].append(edge)
        places, start = {}, 0
        for name, node in self.nodes.items():
            start = node.spans[0].start if node.spans else start
            places[name] = (start, _TIES.get(str(node.concept), 0))
        clauses = []
        for name in sorted(self.nodes, key=places.__getitem__):
            node = self.nodes[name]
            clauses += [replace(node, predicate="REF", sense=None), node]
            clauses += [edge if edge.box == node.box else replace(edge, box=node.box) for edge in edges[name]]
        names = {name: name.replace(" ", "_") for name in map(str, self.nodes) if " " in name}
        return [clause.renamed(names) if names else clause for clause in (*clauses, *self.links)]
