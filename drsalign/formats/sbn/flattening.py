"""The boxes of a DRS, reduced to what SBN has: no presuppositions, and at most one relation that leads to each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from drsalign.drs import Argument, Clause, Document
from drsalign.drs.merges import Merges
from drsalign.drs.signature import Kind, Signature, signature

_RELATIONS = {"NOT": "NEGATION", "POS": "POSSIBILITY", "NEC": "NECESSITY"}


def flattened(document: Document, target: Signature, losses: Counter[str]) -> tuple[list[Clause], list[Clause]]:
    """The relations between the boxes that remain, and all other clauses. Both are in the inventory of `target`."""
    rules = signature(document.release)
    links, others = [], []
    for clause in dict.fromkeys(document.clauses):
        predicate = rules.of(clause)
        if predicate is None or not _fits(clause, predicate.types):
            losses["Ill-formed clauses were dropped"] += 1
        elif predicate.types == "bxb":
            others.append(replace(clause, predicate="Proposition"))
        elif predicate.kind in (Kind.NESTING, Kind.RELATION):
            links += _links(clause, losses)
        else:
            others.append(clause)
    merges = _folded(links, others, losses)
    others = [merges.applied(clause) for clause in others]
    links = [merges.applied(link) for link in links if link.predicate not in ("PRESUPPOSITION", "DRS")]
    return list(_forest(links, others, target, losses)), others


def is_proposition(clause: Clause) -> bool:
    return clause.predicate == "Proposition" and clause.sense is None


def _fits(clause: Clause, types: str) -> bool:
    pairs = zip(clause.arguments, types[1:], strict=False)
    return len(clause.arguments) == len(types) - 1 and all(isinstance(a, str) or t not in "bx" for a, t in pairs)


def _links(clause: Clause, losses: Counter[str]) -> list[Clause]:
    """A clause over boxes, as relations from one box to another."""
    box, name, (first, *rest) = clause.box, clause.predicate, map(str, clause.arguments)
    if not rest:
        steps = [(box, _RELATIONS.get(name, name), first)]
    elif name in ("IMP", "DUP"):
        losses["Questions (DUP) became conditionals"] += name == "DUP"
        steps = [(box, "CONDITION", first), (first, "CONSEQUENCE", rest[0])]
    elif name == "DIS":
        losses["Disjunctions became nested negations"] += 1
        neither = f"{first}/{rest[0]}"
        steps = [(box, "NEGATION", neither), (neither, "NEGATION", first), (neither, "NEGATION", rest[0])]
    else:
        steps = [(first, name, rest[0])]
    return [replace(clause, box=source, predicate=relation, arguments=(to,)) for source, relation, to in steps]


def _folded(links: list[Clause], others: list[Clause], losses: Counter[str]) -> Merges:
    """Fold each presupposed box into one that uses it, and the first segment of a 2.2.0 box into that box."""
    openers = {link.arguments[0]: link for link in links if link.predicate not in ("PRESUPPOSITION", "DRS")}
    parents = {c.arguments[1]: c.box for c in others if is_proposition(c)}
    parents |= {box: opener.box for box, opener in openers.items()}
    merges, trees = Merges[Argument](), Merges[Argument]()
    for link in links:
        if link.predicate == "DRS" and link.arguments[0] not in parents:
            merges.merge(link.arguments[0], link.box)
            parents[link.arguments[0]] = link.box
    for inner, outer in parents.items():
        trees.merge(inner, outer)
    last_words: dict[str, int] = {}
    for clause in others:
        if clause.spans:
            last_words[clause.box] = max(clause.spans[0].start, last_words.get(clause.box, 0))
    for box, host in _presuppositions(links, others, parents):
        losses["Presuppositions were lost"] += 1
        # Folding a box into one that lies inside it would undo the negations between them.
        if box not in parents and trees.merge(box, host):
            parents[box] = box
            # SBN follows the words: what is said before a box opens stays outside it.
            for _ in openers:
                opener = openers.get(host)
                if not (opener and opener.spans and box in last_words and last_words[box] < opener.spans[0].start):
                    break
                host = opener.box
            merges.merge(box, host)
    return merges


def _presuppositions(
    links: list[Clause], others: list[Clause], inner: Iterable[Argument]
) -> list[tuple[str, Argument]]:
    """Each presupposed box with a box that uses it."""
    marked = [(link.box, link.arguments[0]) for link in links if link.predicate == "PRESUPPOSITION"]
    # 2.2.0 does not mark a presupposed box. It is one that stands alone, while another uses its referents.
    linked = {*inner, *(link.box for link in links), *(c.box for c in others if is_proposition(c))}
    homes = {clause.arguments[0]: clause.box for clause in others if clause.predicate == "REF"}
    unmarked: dict[str, Argument] = {}
    for clause in others:
        for home in map(homes.get, clause.arguments):
            if home and home != clause.box and home not in linked:
                unmarked.setdefault(home, clause.box)
    return [*marked, *unmarked.items()]


def _forest(links: list[Clause], others: list[Clause], target: Signature, losses: Counter[str]) -> Iterator[Clause]:
    complements = {clause.arguments[1] for clause in others if is_proposition(clause)}
    opened, trees = set(), Merges[Argument]()
    for link in dict.fromkeys(links):
        box = link.arguments[0]
        if link.predicate == "ATTRIBUTION" and box in complements and target.release.startswith("5"):
            continue
        if box in opened or not trees.merge(box, link.box):
            losses["Relations were dropped, as one alone may lead to a box"] += 1
            continue
        opened.add(box)
        if link.predicate not in target.predicates:
            losses[f"{link.predicate} became CONTINUATION"] += 1
            link = replace(link, predicate="CONTINUATION")
        yield link
