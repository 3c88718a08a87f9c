"""Whether a DRS is well-formed, in either notation.

Clauses are held to the rules of Referee (van Noord et al. 2018) for their release, which are here. SBN is held to those
of its official scorer, which are in `sbn_rules`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from drsalign.drs.clause import Clause, Constant
from drsalign.drs.document import Document
from drsalign.drs.fault import Fault, Reason, did_you_mean
from drsalign.drs.sbn_order import written_order
from drsalign.drs.sbn_rules import written_faults
from drsalign.drs.signature import CONCEPT, Kind, Signature, is_sbn, releases, signature
from drsalign.drs.structure import Structure
from drsalign.drs.subordination import Subordination

SEGMENTED_RELEASE = "2.2.0"
"""The release in which discourse segments are nested with `DRS`, and one box is the main one."""

_FEWEST_FIELDS, _MOST_FIELDS = 3, 4
_LISTED_BOXES = 5
_SENSE = re.compile(r"[nvar]\.[0-9][0-9]")
_NEAR_SENSE = re.compile(r"""["']?[a-z]\.\d+["']?""", re.IGNORECASE)
_LEMMA = re.compile(r"(?:[^\W_]|[.'])\S*")
_SEGMENTED_LEMMA = re.compile(r"[^\s%]\S*")
_FIELD = re.compile(r'[^\s"]+')
_NO_SENSE = 'is not a sense. Write n, v, a or r, a dot and two digits, in double quotes: "n.01".'
_TYPE_NAMES = {"b": "a box", "x": "a referent", "c": "a constant", "t": "a referent or constant"}


def faults(document: Document) -> list[Fault]:
    """Every fault of a DRS under its release: none if it is well-formed.

    In clauses, the first has the reason that Referee gives, and what may merely follow from an unreadable clause, such
    as a missing link, is left out.

    >>> faults(Document("", (Clause("b1", "REF", ("e1",)), Clause("b1", "Agnet", ("e1", "e1")))))[0].message
    '"Agnet" is not a role in PMB 3.0.0. Did you mean "Agent"?'
    """
    return Check(document).faults


def is_connected(document: Document) -> bool:
    """Whether nesting, relations and shared referents link all boxes. Referee also passes boxes with no link at all."""
    return len(Subordination(document.structure()).islands) <= 1


class Check:
    """The faults of a DRS, with the views that showed them, so that a repair need not build those again."""

    def __init__(self, document: Document) -> None:
        rules = document.signature
        if rules.is_sbn:
            self.structure = document.structure()
            self.faults = list(written_faults(written_order(document, self.structure), document))
        else:
            sound, unreadable = _sifted(document.clauses, rules)
            self.structure = Structure(sound, rules)
            self.faults = [*unreadable, *self._structural_faults(unreadable)]

    @cached_property
    def subordination(self) -> Subordination:
        return Subordination(self.structure)

    def _structural_faults(self, unreadable: Sequence[Fault]) -> list[Fault]:
        structure, order = self.structure, self.subordination
        loops, unbound = list(_loops(order)), list(_unbound(structure))
        if unreadable:
            unread = [fault.clause for fault in unreadable if fault.clause]
            doubtful = {name for clause in unread for name in (*clause.variables, clause.predicate)}
            return [*loops, *(fault for fault in unbound if fault.variables[0] not in doubtful)]
        if structure.signature.release == SEGMENTED_RELEASE:
            return [*_segments(structure), *(loops or _main_box(structure, order)), *unbound]
        return [*loops, *_islands(structure, order), *unbound]


def _sifted(clauses: Sequence[Clause], rules: Signature) -> tuple[list[Clause], list[Fault]]:
    """The clauses that can be read, and a fault for each of the others."""
    sound, found = [], []
    is_box: dict[str, bool] = {}
    for clause in clauses:
        if fault := _shape_fault(clause, rules) or _argument_fault(clause, rules, is_box):
            found.append(fault)
        else:
            sound.append(clause)
    return sound, found


def _shape_fault(clause: Clause, rules: Signature) -> Fault | None:
    """A fault in the predicate or in the number of fields."""
    count, segmented = len(clause.arguments), rules.release == SEGMENTED_RELEASE
    fields = count + (2 if clause.predicate else 1)
    if clause.sense is not None:
        fields += 1
    if fields < _FEWEST_FIELDS:
        return Fault(Reason.TOO_FEW_FIELDS, f"a clause has 3 or 4 fields, but `{clause}` has {fields}.", clause)
    if fields > _MOST_FIELDS and not segmented:
        quoted = "".join(str(clause).split('"')[1::2])
        advice = ' Write a space in a constant as "~".' if " " in quoted else ""
        return Fault(Reason.ARITY, f"a clause has 3 or 4 fields, but `{clause}` has {fields}.{advice}", clause)
    if (predicate := rules.of(clause)) is None:
        return Fault(Reason.UNKNOWN_OPERATOR, _unknown(clause, rules), clause)
    if clause.sense is not None and (message := _misspelled(clause.predicate, clause.sense, segmented)):
        return Fault(Reason.UNKNOWN_OPERATOR, message, clause)
    if count != len(predicate.types) - 1:
        wanted = ", then ".join(_TYPE_NAMES[letter] for letter in predicate.types[1:])
        given = "1 argument" if count == 1 else f"{count} arguments"
        return Fault(Reason.ARITY, f"{clause.concept or clause.predicate} takes {wanted}, but has {given}.", clause)
    return None


@lru_cache(maxsize=4096)
def _misspelled(lemma: str, sense: str, segmented: bool) -> str | None:
    if not _SENSE.fullmatch(sense):
        return f"{sense} {_NO_SENSE}"
    if not (_SEGMENTED_LEMMA if segmented else _LEMMA).fullmatch(lemma):
        return f'the lemma "{lemma}" must be one word that begins with a letter, digit, dot or \'.'
    return None


def _unknown(clause: Clause, rules: Signature) -> str:
    name, first = clause.predicate, str(clause.arguments[0])
    if _NEAR_SENSE.fullmatch(first):
        return f"{first} {_NO_SENSE}"
    if name[:1].islower() and name.lower() not in map(str.lower, rules.predicates):
        return f'"{name}" needs a sense, as in `{name} "n.01"`.'
    others = [other for other in releases() if name in signature(other).predicates and not is_sbn(other)]
    advice = f" It is one in {others[0]}." if others else did_you_mean(name, tuple(rules.predicates))
    return f'"{name}" is not {"an operator" if name.isupper() else "a role"} in PMB {rules.release}.{advice}'


def _argument_fault(clause: Clause, rules: Signature, is_box: dict[str, bool]) -> Fault | None:
    """A fault in the spelling or the type of a field. Records in `is_box` the kind of each variable met."""
    types = CONCEPT.types if clause.sense is not None else rules.predicates[clause.predicate].types
    box = clause.box
    fields = (Constant(box[1:-1]) if box[:1] == '"' == box[-1:] else box, *clause.arguments)
    for field in fields:
        if field not in is_box and not _FIELD.fullmatch(field if isinstance(field, str) else field.value):
            message = f"`{field}` is neither a variable nor a constant: one word, with no quotes or inside a pair."
            return Fault(Reason.ARGUMENT_SYNTAX, message, clause)
    for field, letter in zip(fields, types, strict=True):
        if letter in ("c" if isinstance(field, str) else "bx"):
            advice = " Put it in straight double quotes." if letter == "c" else ""
            return Fault(Reason.TYPE_CLASH, f"{field} in `{clause}` must be {_TYPE_NAMES[letter]}.{advice}", clause)
        if isinstance(field, str) and is_box.setdefault(field, letter == "b") != (letter == "b"):
            here, before = ("box", "referent") if letter == "b" else ("referent", "box")
            return Fault(Reason.TYPE_CLASH, f"{field} is a {here} here, but was a {before} before.", clause, (field,))
    return None


def _segments(structure: Structure) -> Iterator[Fault]:
    declared: dict[tuple[str, str], Clause] = {}
    related: dict[tuple[str, str], Clause] = {}
    for link in structure.links:
        for segment in link.inner:
            if link.label == "DRS":
                declared.setdefault((link.box, segment), link.clause)
            elif structure.signature.predicates[link.label].kind is Kind.RELATION:
                related.setdefault((link.box, segment), link.clause)
    for (box, segment), clause in related.items():
        if (box, segment) not in declared:
            message = f"{clause.predicate} relates {segment}, which is no segment of {box}. Add `{box} DRS {segment}`."
            yield Fault(Reason.SEGMENTS, message, clause, (segment,))
    for (box, segment), clause in declared.items():
        if (box, segment) not in related:
            yield Fault(Reason.SEGMENTS, f"the segment {segment} is in no relation of {box}.", clause, (segment,))


def _loops(order: Subordination) -> Iterator[Fault]:
    for boxes in order.loops():
        members = set(boxes)
        causes = [(upper, why) for box in boxes for upper, why in order.above[box].items() if upper in members]
        # A referent used out of its reach is likelier to be the mistake than a link is.
        upper, clause = next((cause for cause in causes if cause[0] != cause[1].box), causes[-1])
        subject = f"the boxes {_listed(boxes)} are above each other" if len(boxes) > 1 else f"{upper} is above itself"
        how = f"uses a referent of {upper}" if upper not in clause.variables else "closes the loop"
        yield Fault(Reason.LOOP, f"{subject}: `{clause}` {how}.", clause, tuple(boxes))


def _islands(structure: Structure, order: Subordination) -> Iterator[Fault]:
    if any(order.above.values()):
        mainland = max(order.islands, key=len)
        for boxes in order.islands:
            if boxes is not mainland:
                message = f"nothing links {_listed(boxes)} to {_listed(mainland)}."
                yield Fault(Reason.DISCONNECTED, message, structure.boxes[boxes[0]].first, tuple(boxes))


def _main_box(structure: Structure, order: Subordination) -> list[Fault]:
    outer = [name for name, box in structure.boxes.items() if not box.entries]
    higher = order.all_above(outer)
    # With no loops, every outer box is above one of these. So if there is just one, all the others are above it.
    lowest = [box for box in outer if box not in higher]
    if len(lowest) == 1 or not structure.clauses:
        return []
    if not lowest:
        return [Fault(Reason.MAIN_BOX, "there is no single main box: every box is in another.", structure.clauses[0])]
    message = f"there is no single main box: {_listed(lowest)} are each nested nowhere and used by no other."
    return [Fault(Reason.MAIN_BOX, message, structure.boxes[lowest[-1]].first, tuple(lowest))]


def _unbound(structure: Structure) -> Iterator[Fault]:
    for name, term in structure.terms.items():
        if not term.refs and isinstance(name, str):
            first = term.uses[0]
            message = f'{name} has no REF. Add `{first.box} REF {name}` or, if it is a constant, write "{name}".'
            yield Fault(Reason.UNBOUND, message, first, (name,))


def _listed(boxes: Sequence[str]) -> str:
    shown, hidden = ", ".join(boxes[:_LISTED_BOXES]), boxes[_LISTED_BOXES:]
    return f"{shown} and {len(hidden)} more" if hidden else shown
