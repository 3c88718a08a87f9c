"""From the tokens of one SBN to clauses.

Nothing is refused. What is ill-formed becomes a clause that shows it: an index that points nowhere stays as a variable
spelled like the index, and a token that starts nothing is a clause with no arguments. What the official scorer
tolerates is read as it reads it, and noted.
"""

from collections.abc import Iterable
from typing import NamedTuple

from drsalign.drs import Argument, Clause, Concept, Constant, Span
from drsalign.drs.sbn_tokens import (
    BOX_INDEX,
    CONCEPT,
    CONCEPT_INDEX,
    INVENTORY,
    NO_CONCEPT,
    RELATIONS,
    UNLINKED,
    constant_value,
)
from drsalign.drs.signature import SBN_4

_MOST_DIGITS = 10
"""So many already point past any document, and Python refuses to convert thousands."""


class Line(NamedTuple):
    """Some SBN without its comment. The span goes to each clause that starts on the line."""

    body: str
    number: int | None = None
    spans: tuple[Span, ...] = ()


def clauses_of(lines: Iterable[Line], release: str) -> tuple[tuple[Clause, ...], tuple[str, ...]]:
    """The clauses of one SBN in written order, and notes on what had to be tolerated.

    >>> clauses, _ = clauses_of([Line("NEGATION <1 rain.v.01 Time now")], "5.1.0")
    >>> [str(clause) for clause in clauses]
    ['b1 NEGATION b2', 'b2 REF e1', 'b2 rain "v.01" e1', 'b2 Time e1 "now"']
    """
    reading = _Reading(lines, release)
    while reading.position < len(reading.tokens):
        reading.item()
    return reading.finished(), tuple(dict.fromkeys(reading.notes))


class _Pointer(NamedTuple):
    """An index, which can be resolved only when all concepts and boxes are known."""

    clause: int
    token: str
    target: int
    to_box: bool


class _Reading:
    def __init__(self, lines: Iterable[Line], release: str) -> None:
        self.old_dialect = release == SBN_4
        self.tokens: list[str] = []
        self.lines: list[Line] = []
        for line in lines:
            tokens = line.body.split()
            self.tokens += tokens
            self.lines += [line] * len(tokens)
        self.concepts = [CONCEPT.match(token) if "." in token else None for token in self.tokens]
        self.position = 0
        self.line = Line("")
        self.clauses: list[Clause] = []
        self.notes: list[str] = []
        self.pointers: list[_Pointer] = []
        self.referents: list[str] = []
        self.boxes = ["b1"]
        self.broken = False
        self.home = "b1"
        """The box of the latest concept."""

    def item(self) -> None:
        token, concept, self.line = self.tokens[self.position], self.concepts[self.position], self.lines[self.position]
        self.position += 1
        if concept:
            self._note_junk(token, concept[0])
            self._concept(concept[1], concept[2])
            return
        argument = self._peek()
        known = token in INVENTORY
        if argument is None or not (known or (token[0].isupper() and token != "REF" and argument not in INVENTORY)):
            self.broken = True
            self._add(self.boxes[-1], token, ())
            return
        self.position += 1
        if token in RELATIONS or (not known and token.isupper() and BOX_INDEX.fullmatch(argument)):
            self._opener(token, argument)
        else:
            self._edge(token, argument)

    def finished(self) -> tuple[Clause, ...]:
        for index, token, target, to_box in self.pointers:
            names, old = self.boxes if to_box else self.referents, self.clauses[index]
            name = names[target] if 0 <= target < len(names) else token
            box, arguments = (old.box, (old.arguments[0], name)) if len(old.arguments) == 2 else (name, old.arguments)
            self.clauses[index] = Clause(box, old.predicate, arguments, None, old.spans, None, (), old.line)
        return tuple(self.clauses)

    def _peek(self) -> str | None:
        """The next token, unless the item ends here."""
        at = self.position
        return None if at == len(self.tokens) or self.concepts[at] or self.tokens[at] in RELATIONS else self.tokens[at]

    def _add(self, box: str, predicate: str, arguments: tuple[Argument, ...], sense: str | None = None) -> None:
        self.clauses.append(Clause(box, predicate, arguments, sense, self.line.spans, None, (), self.line.number))

    def _concept(self, lemma: str, sense: str) -> None:
        letter = Concept.of(lemma, sense).variable_letter
        self.referents.append(f"{letter}{len(self.referents) + 1}")
        self.home = self.boxes[-1]
        self._add(self.home, "REF", (self.referents[-1],))
        self._add(self.home, lemma, (self.referents[-1],), sense)

    def _opener(self, relation: str, index: str) -> None:
        if not (BOX_INDEX.fullmatch(index) or CONCEPT_INDEX.fullmatch(index)):
            self.notes.append(f"`{relation} {index}` has no box index, and was skipped.")
            if self.broken:
                # Left out, it would let the tokens around it close up into sound SBN.
                self._add(self.boxes[-1], relation, ())
                self._add(self.boxes[-1], index, ())
            return
        offset = _offset(index)
        if index[0] in "-+" and not self.old_dialect:
            self.notes.append(f"`{relation} {index}` is spelled as in 4.0.0, and was read as a box index.")
        if len(self.boxes) + offset < 0:
            self.notes.append(f"`{relation} {index}` points before the first box, and was read as pointing at it.")
        source, box = max(len(self.boxes) + offset, 0), f"b{len(self.boxes) + 1}"
        if len(self.boxes) == 1 and not self.clauses and source != 0:
            self._add("b1", UNLINKED, ("b1",))
        self._drop_filler(source)
        self.boxes.append(box)
        if offset > 0:
            self.pointers.append(_Pointer(len(self.clauses), f">{offset}", source, True))
        if offset != 0 or relation not in RELATIONS:
            self._add(self.boxes[min(source, len(self.boxes) - 1)], relation, (box,))
        elif not (self.position < len(self.tokens) and self.concepts[self.position]):
            # An unlinked box gives no clause, unless nothing else would show where it stands.
            self._add(box, UNLINKED, (box,))

    def _drop_filler(self, source: int) -> None:
        box = self.boxes[-1]
        if source == len(self.boxes) - 1 and self.clauses and self.clauses[-1] == Clause(box, UNLINKED, (box,)):
            self.clauses.pop()

    def _edge(self, predicate: str, token: str) -> None:
        argument: Argument = token
        if token[0] == '"':
            argument = self._name(token)
        elif BOX_INDEX.fullmatch(token):
            self.pointers.append(_Pointer(len(self.clauses), token, len(self.boxes) - 1 + _offset(token), True))
        elif index := CONCEPT_INDEX.match(token):
            self._note_junk(token, index[0])
            to_box = self.old_dialect and predicate == "Proposition"
            here = len(self.boxes if to_box else self.referents) - 1
            self.pointers.append(_Pointer(len(self.clauses), index[0], here + _offset(index[0]), to_box))
        else:
            argument = Constant(constant_value(token))
        self._add(self.home, predicate, (self.referents[-1] if self.referents else NO_CONCEPT, argument))

    def _name(self, first: str) -> Argument:
        words = [first]
        while not words[-1].endswith('"'):
            if (word := self._peek()) is None:
                self.broken = True
                return "~".join(words)
            words.append(word)
            self.position += 1
        return Constant(" ".join(words)[1:-1])

    def _note_junk(self, token: str, kept: str) -> None:
        if token != kept:
            self.notes.append(f"`{token}` was read as `{kept}`.")


def _offset(index: str) -> int:
    size = int(index[1:].lstrip("0")[:_MOST_DIGITS] or 0)
    return -size if index[0] in "-<" else size
