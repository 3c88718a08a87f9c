"""The boxes of a DRS, reduced to what SBN has: no presuppositions, and at most one relation that leads to each."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf

from drsalign.drs import Argument, Clause, Document
from drsalign.drs.merges import Merges
from drsalign.drs.signature import SBN_5, Kind, Signature
from drsalign.drs.structure import Structure

_RELATIONS = {"NOT": "NEGATION", "POS": "POSSIBILITY", "NEC": "NECESSITY"}
_FOLDED = ("PRESUPPOSITION", "DRS")
"""The links that SBN lacks. Their boxes become one."""


def flattened(document: Document, target: Signature, losses: Counter[str]) -> tuple[list[Clause], Structure]:
    """The relations between the boxes that remain, and all else. Both are in the inventory of `target`."""
    links, others = [], []
    for clause in dict.fromkeys(document.clauses):
        predicate = document.signature.of(clause)
        if predicate is None or not _fits(clause, predicate.types):
            losses["Ill-formed clauses were dropped"] += 1
        elif predicate.types == "bxb":
            others.append(replace(clause, predicate="Proposition"))
        elif predicate.kind in (Kind.NESTING, Kind.RELATION):
            links += _links(clause, losses)
        else:
            others.append(clause)
    merges = _folded(links, Structure(others, target), losses)
    contents = Structure([merges.applied(clause) for clause in others], target)
    links = [merges.applied(link) for link in links if link.predicate not in _FOLDED]
    return list(_forest(links, contents, losses)), contents


def _fits(clause: Clause, types: str) -> bool:
    """Whether a clause has as many arguments as it should, and no constant in the place of a variable."""
    if len(clause.arguments) != len(types) - 1:
        return False
    places = zip(clause.arguments, types[1:], strict=True)
    return all(isinstance(argument, str) for argument, letter in places if letter in "bx")


def _links(clause: Clause, losses: Counter[str]) -> list[Clause]:
    """A clause over boxes, as relations from one box to another."""
    box, name, (first, *rest) = clause.box, clause.predicate, map(str, clause.arguments)
    if not rest:
        steps = [(box, _RELATIONS.get(name, name), first)]
    elif name in ("IMP", "DUP"):
        if name == "DUP":
            losses["Questions (DUP) became conditionals"] += 1
        steps = [(box, "CONDITION", first), (first, "CONSEQUENCE", rest[0])]
    elif name == "DIS":
        losses["Disjunctions became nested negations"] += 1
        neither = f"{first}/{rest[0]}"
        steps = [(box, "NEGATION", neither), (neither, "NEGATION", first), (neither, "NEGATION", rest[0])]
    else:
        steps = [(first, name, rest[0])]
    return [replace(clause, box=source, predicate=relation, arguments=(to,)) for source, relation, to in steps]


def _folded(links: list[Clause], contents: Structure, losses: Counter[str]) -> Merges:
    """Fold each presupposed box into one that uses it, and the first segment of a 2.2.0 box into that box."""
    openers = {link.arguments[0]: link for link in links if link.predicate not in _FOLDED}
    parents: dict[Argument, str] = {proposition.inner[0]: proposition.box for proposition in contents.links}
    parents |= {box: opener.box for box, opener in openers.items()}
    merges, trees = Merges[Argument](), Merges[Argument]()
    for link in links:
        if link.predicate == "DRS" and link.arguments[0] not in parents:
            merges.merge(link.arguments[0], link.box)
            parents[link.arguments[0]] = link.box
    for inner, outer in parents.items():
        trees.merge(inner, outer)
    for box, host in _presuppositions(links, contents, parents):
        losses["Presuppositions were lost"] += 1
        # Folding a box into one that lies inside it would undo the negations between them.
        if box not in parents and trees.merge(box, host):
            parents[box] = box
            said = contents.boxes[box].clauses if box in contents.boxes else []
            merges.merge(box, _box_when_said(said, host, openers))
    return merges


def _box_when_said(said: list[Clause], host: Argument, openers: dict[Argument, Clause]) -> Argument:
    """`host`, or a box round it. SBN follows the words: what is said before a box opens stays outside it."""
    last_word = max((clause.spans[0].start for clause in said if clause.spans), default=inf)
    # Bounded, since the relations of a faulty DRS may run in a circle.
    for _ in openers:
        opener = openers.get(host)
        if not (opener and opener.spans and last_word < opener.spans[0].start):
            break
        host = opener.box
    return host


def _presuppositions(
    links: list[Clause], contents: Structure, inner: Collection[Argument]
) -> list[tuple[str, Argument]]:
    """Each presupposed box with a box that uses it."""
    marked = [(link.box, link.arguments[0]) for link in links if link.predicate == "PRESUPPOSITION"]
    # 2.2.0 does not mark a presupposed box. It is one that stands alone, while another uses its referents.
    linked = {*inner, *(link.box for link in links), *(proposition.box for proposition in contents.links)}
    unmarked: dict[str, Argument] = {}
    for term in contents.referents():
        for use in term.uses:
            if term.home and term.home != use.box and term.home not in linked:
                unmarked.setdefault(term.home, use.box)
    return [*marked, *unmarked.items()]


def _forest(links: list[Clause], contents: Structure, losses: Counter[str]) -> Iterator[Clause]:
    """The relations, without those that would lead to a box a second time or close a circle."""
    target = contents.signature
    complements = {proposition.inner[0] for proposition in contents.links}
    opened, trees = set(), Merges[Argument]()
    for link in dict.fromkeys(links):
        box = link.arguments[0]
        if link.predicate == "ATTRIBUTION" and box in complements and target.release == SBN_5:
            continue
        if box in opened or not trees.merge(box, link.box):
            losses["Relations were dropped, as one alone may lead to a box"] += 1
            continue
        opened.add(box)
        if link.predicate not in target.predicates:
            losses[f"{link.predicate} became CONTINUATION"] += 1
            link = replace(link, predicate="CONTINUATION")
        yield link
