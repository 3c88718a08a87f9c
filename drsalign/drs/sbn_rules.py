"""Whether an SBN document is well-formed, by the rules of the official PMB 5 scorer."""

from collections.abc import Iterator
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from drsalign.drs import Clause, Document
from drsalign.drs.fault import Fault, Reason
from drsalign.drs.sbn_order import WrittenOrder, is_dangling, written_order
from drsalign.drs.sbn_tokens import BOX_INDEX, CONCEPT, INVENTORY
from drsalign.drs.signature import SBN_5, Kind, Signature, signature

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
    yield from _cycle(order)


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


def _cycle(order: WrittenOrder) -> Iterator[tuple[str, str, Clause]]:
    links = order.links()
    try:
        TopologicalSorter({name: [target for target, _ in out] for name, out in links.items()}).prepare()
    except CycleError as error:
        path = error.args[1][::-1]
        steps = pairwise(path)
        clause = next(clause for start, end in steps for target, clause in links[start] if clause and target == end)
        names = [str(order.nodes[name].concept.concept) if name in order.nodes else "a box" for name in path[:9]]
        yield "cycle", f"there is a cycle: {' -> '.join(names)}{' ...' * (len(path) > 9)}.", clause


def _quoted(token: str) -> str:
    return f'"{token}"' if len(token) <= _LONGEST_QUOTE else f'"{token[:_LONGEST_QUOTE]}..."'


graph_faults = written_faults
