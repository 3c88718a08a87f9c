"""Whether an SBN document is well-formed, by the rules of the official PMB 5 scorer."""

from collections.abc import Iterator
from itertools import dropwhile

from drsalign.drs import Clause, Document
from drsalign.drs.fault import Fault, Reason, did_you_mean
from drsalign.drs.sbn_order import WrittenOrder, written_order
from drsalign.drs.sbn_tokens import BOX_INDEX, CONCEPT, INVENTORY, is_dangling
from drsalign.drs.signature import SBN_5, Kind, Signature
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
    rules = document.signature
    yield from order.misfits
    for clause in order.preamble:
        early = Fault(Reason.NO_CONCEPT, f"{_quoted(clause.predicate)} comes before the first concept.", clause)
        yield _edge_fault(clause, order, rules) or early
    for box in order.boxes.values():
        if box.opener and (fault := _opener_fault(box.opener, order, rules)):
            yield fault
        yield from (_token_fault(stray, rules) for stray in box.strays)
        for member in box.members:
            node = order.nodes[member]
            if not CONCEPT.match(name := str(node.concept.concept)):
                yield Fault(Reason.UNKNOWN_TOKEN, f"{_quoted(name)} is not a concept.", node.concept)
            yield from filter(None, [_edge_fault(edge, order, rules) for edge in node.edges])
    yield from _cycles(order)


def _opener_fault(opener: Clause, order: WrittenOrder, rules: Signature) -> Fault | None:
    predicate = rules.of(opener)
    if predicate is None or predicate.kind is not Kind.RELATION:
        return _unknown(opener, "a relation", rules)
    return None if opener.box in order.boxes else _dangling(opener, opener.box, "box")


def _token_fault(stray: Clause, rules: Signature) -> Fault:
    if stray.predicate in INVENTORY and stray.predicate in rules.predicates:
        return Fault(Reason.MISSING_ARGUMENT, f"{_quoted(stray.predicate)} has no argument.", stray)
    return _unknown(stray, "a concept, role, operator or relation", rules)


def _edge_fault(edge: Clause, order: WrittenOrder, rules: Signature) -> Fault | None:
    if not edge.arguments:
        return _token_fault(edge, rules)
    predicate, target = rules.of(edge), edge.arguments[1]
    if predicate is None or predicate.kind in (Kind.RELATION, Kind.REF):
        return _unknown(edge, "a role or operator", rules)
    if target in order.boxes and predicate.kind is Kind.COMPARISON:
        return Fault(Reason.INDEX, f"the operator {edge.predicate} cannot point at a box.", edge)
    if not isinstance(target, str) or target in order or not is_dangling(target):
        return None
    if target.startswith('"'):
        name = target[:_LONGEST_QUOTE].replace("~", " ")
        return Fault(Reason.OPEN_NAME, f"the name {name} has no closing quote.", edge)
    return _dangling(edge, target, "box" if BOX_INDEX.fullmatch(target) else "concept")


def _dangling(clause: Clause, index: str, what: str) -> Fault:
    written = _quoted(f"{clause.predicate} {index}")
    return Fault(Reason.INDEX, f"{written} points at a {what} that does not exist.", clause)


def _unknown(clause: Clause, what: str, rules: Signature) -> Fault:
    token = clause.predicate
    advice = did_you_mean(token, tuple(INVENTORY))
    if token in INVENTORY and token not in rules.predicates:
        advice = f" Give `--release {SBN_5}` if this is that dialect."
    return Fault(Reason.UNKNOWN_TOKEN, f"{_quoted(token)} is not {what} in PMB {rules.release}.{advice}", clause)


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
