"""Which box stands under which, and by what operator. Every release comes out alike: as trees of boxes.

From 3.0.0 a link may put its own box under an operator too, as `b1 CONSEQUENCE b2` makes `b1` an antecedent. A new box
is then wrapped round both, and takes the place of `b1`.
"""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from drsalign.drs import Argument, links
from drsalign.drs.merges import Merges
from drsalign.drs.structure import Link, Structure, Term
from drsalign.errors import InputError
from drsalign.views.logic.sentences import UNKNOWN, Sentences

_CONTENTS = ("proposition.n.01", "question.n.01")
"""The concepts by which 3.0.0 names what an ATTRIBUTION leads to."""
_OPERATORS_A_CLAUSE = 2
"""A negation and a modal, as in `cannot`."""


class Sign(Enum):
    AND = auto()
    NEXT_SENTENCE = auto()
    NOT = auto()
    IF = auto()
    OR = auto()
    POSSIBLE = auto()
    NECESSARY = auto()
    CONTENT = auto()
    """What a box of the DRS holds as said, thought or wanted."""
    ASKED = auto()
    ORDERED = auto()
    REPORTED = auto()
    """A sentence that only its words show to be somebody's claim."""
    OMITTED = auto()
    """An operator over a box that stands under another already. Its other boxes are not asserted either."""


_SIGNS = {
    **dict.fromkeys(links.NEGATIONS, Sign.NOT),
    **dict.fromkeys(links.POSSIBILITIES, Sign.POSSIBLE),
    **dict.fromkeys(links.NECESSITIES, Sign.NECESSARY),
    "IMP": Sign.IF,
    "DIS": Sign.OR,
    "DUP": Sign.ASKED,
}


class Operator(NamedTuple):
    sign: Sign
    host: str
    inner: tuple[str, ...]
    """For IF, the antecedent and the consequent."""
    sentence: int
    holder: Argument | None = None
    """For CONTENT, the saying, thinking or wanting, or the proposition, if the DRS tells which."""


class _Wrapping(NamedTuple):
    """An operator over a box and, unless it only reports the box, another."""

    sign: Sign
    other: str
    other_first: bool = False


class Nesting:
    def __init__(self, structure: Structure, sentences: Sentences, from_sbn: bool) -> None:
        self._structure, self._sentences = structure, sentences
        self.operators: dict[str, list[Operator]] = {box: [] for box in structure.boxes}
        """Those that stand in each box."""
        self.entries: dict[str, Operator] = {}
        """The one that leads to each box, unless the box is the root of a tree."""
        self._trees: Merges[str] = Merges()
        self._wrappings: dict[str, list[_Wrapping]] = defaultdict(list)
        """The operators to put round each box, the innermost first."""
        self._joins: list[tuple[str, str]] = []
        """The two boxes of each discourse relation."""
        self._waiting: list[Operator] = []
        """Operators that are added after the wrapping, when it is known what stands in the place of their boxes."""
        self._places = {box: place for place, box in enumerate(structure.boxes)}
        self._read_links(from_sbn)
        self._wrap()
        # Of two links to one box, that which asserts it gives way.
        for operator in sorted(self._waiting, key=lambda operator: operator.sign is Sign.AND):
            self._add(operator._replace(inner=tuple(map(self._outer, operator.inner))))
        for box, other in self._joins:
            self._join(box, other)

    def root(self, box: str) -> str:
        return self._trees.find(box)

    def _read_links(self, from_sbn: bool) -> None:
        alternatives, attributions = defaultdict(list), defaultdict(list)
        for link in self._structure.links:
            box, last = link.box, link.inner[-1]
            sentence = self._sentence(link)
            if link.label in _SIGNS:
                self._waiting.append(Operator(_SIGNS[link.label], box, link.inner, sentence))
            elif link.label == "ATTRIBUTION":
                attributions[box, sentence].append(last)
            elif link.label in links.ATTRIBUTIONS:
                self._waiting.append(Operator(Sign.CONTENT, box, link.inner, sentence, link.clause.arguments[0]))
            elif link.label == "ALTERNATION":
                alternatives[box, sentence].append(last)
            elif link.label == "PRECONDITION" and len(link.inner) == 2:
                self._waiting.append(Operator(Sign.IF, box, link.inner, sentence))
            elif link.label in ("CONSEQUENCE", "PRECONDITION") and from_sbn:
                # Here a PRECONDITION leads to the antecedent. In clauses it leads from it.
                wrapping = _Wrapping(Sign.IF, last, other_first=link.label == "PRECONDITION")
                self._wrappings[self._whole_clause(box)].append(wrapping)
            elif link.label in ("CONSEQUENCE", "PRECONDITION"):
                self._wrappings[box].append(_Wrapping(Sign.IF, last))
            elif link.label == "SOURCE":
                self._wrappings[box].append(_Wrapping(Sign.CONTENT, last))
            elif link.label in links.DISCOURSE and len(link.inner) == 1:
                self._joins.append((box, last))
        self._read_conditions()
        self._widen_antecedents()
        self._read_alternatives(alternatives)
        self._read_attributions(attributions)

    def _sentence(self, link: Link) -> int:
        sentence = self._sentences.of_box(link.inner[0])
        return self._sentences.of(link.clause) if sentence == UNKNOWN else sentence

    def _whole_clause(self, box: str) -> str:
        """The box that holds the negation, if any, of a clause.

        SBN hangs the rest of `if it doesn't rain, ...` on the negated box. Read so, it would say that it rains.
        """
        whole = box
        for _ in range(_OPERATORS_A_CLAUSE):
            entry = next((link for link in self._structure.boxes[box].entries if link.label in _SIGNS), None)
            if not entry:
                break
            box = entry.box
            if entry.label in links.NEGATIONS:
                whole = box
        return whole

    def _read_conditions(self) -> None:
        """The CONSEQUENCE makes a conditional. Without one, an antecedent still is not asserted."""
        for link in self._structure.links:
            if link.label == "CONDITION":
                sign = Sign.AND if link.inner[0] in self._wrappings else Sign.POSSIBLE
                self._waiting.append(Operator(sign, link.box, link.inner, self._sentence(link)))

    def _widen_antecedents(self) -> None:
        """In `if A and B, then C`, only the box of B has the CONSEQUENCE, but A is no more asserted than B."""
        for index, (box, other) in reversed(list(enumerate(self._joins))):
            is_antecedent = any(way.sign is Sign.IF and not way.other_first for way in self._wrappings.get(other, ()))
            in_one_sentence = UNKNOWN != self._sentences.of_box(box) == self._sentences.of_box(other)
            is_conjunct = any(link.label == "CONTINUATION" for link in self._structure.boxes[other].entries)
            if is_antecedent and in_one_sentence and is_conjunct and box not in self._wrappings:
                self._wrappings[box] = self._wrappings.pop(other)
                del self._joins[index]
                self._waiting.append(Operator(Sign.AND, box, (other,), self._sentences.of_box(other)))

    def _read_alternatives(self, alternatives: dict[tuple[str, int], list[str]]) -> None:
        for (box, sentence), sides in alternatives.items():
            if len(sides) > 1:
                self._waiting.append(Operator(Sign.OR, box, tuple(sides), sentence))
            else:
                self._wrappings[box].append(_Wrapping(Sign.OR, sides[0]))

    def _read_attributions(self, attributions: dict[tuple[str, int], list[str]]) -> None:
        """An ATTRIBUTION does not say whose it is. It goes with a proposition of its box and sentence, or a verb."""
        # Release 4.0.0 has a Proposition beside it, which does say.
        held = {operator.inner[0] for operator in self._waiting if operator.sign is Sign.CONTENT}
        contents: dict[tuple[str, int], list[Term]] = defaultdict(list)
        last_verbs: dict[tuple[str, int], Argument] = {}
        for term in self._structure.referents():
            if term.concept:
                place = term.concepts[0].box, self._sentences.of(term.concepts[0])
                if term.concept in _CONTENTS:
                    contents[place].append(term)
                elif term.concept.pos == "v":
                    last_verbs[place] = term.name
        for (box, sentence), reports in attributions.items():
            reports = [report for report in reports if report not in held]
            holders: list[Argument | None] = [term.name for term in contents[box, sentence]]
            if len(holders) != len(reports):
                holders = [last_verbs.get((box, sentence))] * len(reports)
            for report, holder in zip(reports, holders, strict=True):
                self._waiting.append(Operator(Sign.CONTENT, box, (report,), sentence, holder))

    def _wrap(self) -> None:
        for box, ways in self._wrappings.items():
            wrapped, sentence = box, self._sentences.of_box(box)
            for count, (sign, other, other_first) in enumerate(ways, 1):
                wrapper = _wrapper(box, count)
                self.operators[wrapper] = []
                partner = self._outer(other)
                if sign is Sign.CONTENT:  # The source is asserted, and what it says is not.
                    self._add(Operator(Sign.AND, wrapper, (partner,), sentence))
                    self._add(Operator(sign, wrapper, (wrapped,), sentence))
                elif other_first:
                    self._add(Operator(sign, wrapper, (partner, wrapped), sentence))
                else:
                    self._add(Operator(sign, wrapper, (wrapped, partner), sentence))
                wrapped = wrapper

    def _outer(self, box: str) -> str:
        """What takes the place of a box."""
        if box in self._wrappings:
            return _wrapper(box, len(self._wrappings[box]))
        return box

    def _join(self, box: str, other: str) -> None:
        """A discourse relation. It counts only if no operator leads to `other` already."""
        sign = Sign.NEXT_SENTENCE if self._sentences.starts_later(other, than=box) else Sign.AND
        # What follows both halves of a conditional is no part of it.
        if box in self._wrappings and self._places[other] > self._places[self._wrappings[box][0].other]:
            box = self._outer(box)
        sentence, other = self._sentences.of_box(other), self._outer(other)
        # In `"It rained," she said`, the relation runs from the quotation to the box that holds it.
        if other not in self.entries and self.root(box) != other:
            self._add(Operator(sign, box, (other,), sentence))

    def _add(self, operator: Operator) -> None:
        free = tuple(box for box in dict.fromkeys(operator.inner) if box not in self.entries)
        if free != operator.inner:
            operator = operator._replace(sign=Sign.OMITTED, inner=free)
        for box in free:
            if not self._trees.merge(box, into=operator.host):
                raise InputError("it has no formula, as a box stands inside itself.")
            self.entries[box] = operator
        self.operators[operator.host].append(operator)


def _wrapper(box: str, count: int) -> str:
    """The name of the box that holds `count` operators round `box`. No box of a DRS has a space in its name."""
    return f"round {box} {count}"
