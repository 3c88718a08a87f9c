"""Whether an SBN document is well-formed, by the rules of the official PMB 5 scorer."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import dropwhile

from drsalign.drs import Clause, Document
from drsalign.drs.fault import Fault, Reason
from drsalign.drs.sbn_order import WrittenOrder, is_dangling, written_order
from drsalign.drs.sbn_tokens import BOX_INDEX, CONCEPT, INVENTORY
from drsalign.drs.signature import SBN_5, Kind, Signature, signature
from drsalign.drs.subordination import cyclic_components

_SHOWN_STEPS = 9
_LONGEST_QUOTE = 60


def sbn_faults(document: Document) -> list[Fault]:
    """Every fault of an SBN document: none if the official scorer takes it as well-formed.

    What that scorer tolerates is no fault. The reader leaves it in `document.notes`.
    """
    return list(written_faults(written_order(document), document))


def written_faults(order: WrittenOrder, document: Document) -> Iterator[Fault]:
    """The faults of a document that is already arranged, lazily."""
    if not document.clauses:
        yield Fault(Reason.EMPTY, "the SBN is empty.", None, document_line=document.line)
    for reason, message, clause in _faults(order, signature(document.release)):
        yield Fault(Reason(reason), message, clause)
    yield from _cycles(order)


def _faults(order: WrittenOrder, rules: Signature) -> Iterator[tuple[str, str, Clause]]:
    for clause, reason in order.misfits:
        yield "unwritable", f"`{clause}` cannot be written as SBN: {reason}.", clause
    for clause in order.preamble:
        early = ("no_concept", f"{_quoted(clause.predicate)} comes before the first concept.")
        yield *(_edge_fault(clause, order, rules) or early), clause
    for box in order.boxes.values():
        if box.opener and (fault := _opener_fault(box.opener, order, rules)):
            yield *fault, box.opener
        for stray in box.strays:
            if fault := _edge_fault(stray, order, rules):
                yield *fault, stray
        for member in box.members:
            concept = order.nodes[member].concept
            if not CONCEPT.match(name := str(concept.concept)):
                yield "unknown_token", f"{_quoted(name)} is not a concept.", concept
            for edge in order.nodes[member].edges:
                if fault := _edge_fault(edge, order, rules):
                    yield *fault, edge


def _opener_fault(opener: Clause, order: WrittenOrder, rules: Signature) -> tuple[str, str] | None:
    predicate = rules.of(opener)
    if predicate is None or predicate.kind is not Kind.RELATION:
        return _unknown(opener.predicate, "a relation", rules)
    if opener.box not in order.boxes:
        return "index", f"{_quoted(f'{opener.predicate} {opener.box}')} points at a box that does not exist."
    return None


def _edge_fault(edge: Clause, order: WrittenOrder, rules: Signature) -> tuple[str, str] | None:
    predicate = rules.of(edge)
    if not edge.arguments:
        if predicate is None or predicate.kind is Kind.REF:
            return _unknown(edge.predicate, "a concept, role, operator or relation", rules)
        return "missing_argument", f"{_quoted(edge.predicate)} has no argument."
    if predicate is None or predicate.kind is Kind.RELATION:
        return _unknown(edge.predicate, "a role or operator", rules)
    target = edge.arguments[1]
    if not isinstance(target, str) or target in order.nodes:
        return None
    if target in order.boxes:
        is_operator = predicate.kind is Kind.COMPARISON
        return ("index", f"the operator {edge.predicate} cannot point at a box.") if is_operator else None
    if target.startswith('"'):
        return "open_name", f"the name {target[:_LONGEST_QUOTE].replace('~', ' ')} has no closing quote."
    if not is_dangling(target):
        return "unwritable", f"`{edge}` cannot be written as SBN: {target} has no concept."
    kind = "box" if BOX_INDEX.fullmatch(target) else "concept"
    return "index", f"{_quoted(f'{edge.predicate} {target}')} points at a {kind} that does not exist."


def _unknown(token: str, what: str, rules: Signature) -> tuple[str, str]:
    message = f"{_quoted(token)} is not {what} in PMB {rules.release}."
    if token in INVENTORY and token not in rules.predicates:
        return "unknown_token", f"{message} Give `--release {SBN_5}` if this is that dialect."
    close = get_close_matches(token[:_LONGEST_QUOTE], INVENTORY.keys() - {token}, 1, 0.85)
    return "unknown_token", message + "".join(f' Did you mean "{name}"?' for name in close)


def _cycles(order: WrittenOrder) -> Iterator[Fault]:
    """One cycle of each group of boxes and nodes that all lead to each other."""
    links = {name: dict(out) for name, out in order.links().items()}
    for group in cyclic_components(links):
        members, walk = set(group), {}
        name = group[0]
        while name not in walk:
            walk[name] = next(target for target in links[name] if target in members)
            name = walk[name]
        path = [*dropwhile(name.__ne__, walk), name]
        clause = next(filter(None, (links[step][walk[step]] for step in path)))
        labels = [str(order.nodes[step].concept.concept) if step in order.nodes else "a box" for step in path]
        more = " ..." if len(path) > _SHOWN_STEPS else ""
        message = f"there is a cycle: {' -> '.join(labels[:_SHOWN_STEPS])}{more}."
        yield Fault(Reason.CYCLE, message, clause, tuple(group))


def _quoted(token: str) -> str:
    return f'"{token}"' if len(token) <= _LONGEST_QUOTE else f'"{token[:_LONGEST_QUOTE]}..."'


graph_faults = written_faults
