"""The place of each box in the formula. Presuppositions are accommodated as high as their referents allow."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from drsalign.drs import Argument, Clause
from drsalign.drs.structure import Structure
from drsalign.drs.subordination import strong_components
from drsalign.errors import InputError
from drsalign.views.logic.nesting import Nesting, Operator, Sign
from drsalign.views.logic.sentences import Sentences

MAX_DEPTH = 50
"""No sentence nests so deep. NLTK reads a formula of this depth, and no walk over one can exhaust the stack."""


@dataclass(eq=False)
class Context:
    """A box of the formula. It may hold many boxes of the DRS: a sequence of sentences, and what they presuppose."""

    parent: "Context | None" = None
    """The nearest whose referents it can use. For a consequent, that is the antecedent."""
    depth: int = 0
    report: "Context | None" = None
    """The outermost content of an attitude that it is, or stands in."""
    clauses: list[Clause] = field(default_factory=list)
    nested: list["Nested"] = field(default_factory=list)

    def path(self) -> list["Context"]:
        """The contexts whose referents it can use, from the outermost to itself."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    def open(self, sign: Sign, count: int = 1, holder: Argument | None = None) -> list["Context"]:
        """Add an operator, and give the contexts under it."""
        inner: list[Context] = []
        for _ in range(count):
            parent = inner[0] if inner and sign is Sign.IF else self
            if parent.depth == MAX_DEPTH:
                advice = "If it has many sentences and no alignments, run `drsalign align` first."
                raise InputError(f"its boxes are nested more than {MAX_DEPTH} deep. {advice}")
            inner.append(Context(parent, parent.depth + 1, parent.report))
        if sign is Sign.CONTENT:
            inner[0].report = self.report or inner[0]
        self.nested.append(Nested(sign, inner, holder))
        return inner

    def descendants(self) -> Iterator["Context"]:
        """Itself and all that stand in it."""
        found = [self]
        for context in found:
            yield context
            found += [inner for nested in context.nested for inner in nested.contexts]


class Nested(NamedTuple):
    sign: Sign
    contexts: list[Context]
    holder: Argument | None


class Placement:
    """`top` is the outermost context, with every clause in it or below."""

    def __init__(
        self,
        structure: Structure,
        nesting: Nesting,
        sentences: Sentences,
        moods: dict[int, Sign],
        presupposed: Collection[str],
    ) -> None:
        """`structure` has no links. `presupposed` are roots of `nesting`."""
        self._structure, self._nesting, self._sentences, self._moods = structure, nesting, sentences, moods
        self.top = Context()
        self._unasserted: dict[int, Context] = {}
        self._homes: dict[Argument, Context] = {}
        for box in nesting.operators:
            if box not in nesting.entries and box not in presupposed:
                self._place(box, self.top, is_presupposed=False)
        self._accommodate(presupposed)
        for context in self.top.descendants():
            for nested in context.nested:
                if nested.sign is Sign.IF:
                    _restrict(*nested.contexts)

    def _accommodate(self, presupposed: Collection[str]) -> None:
        """Put each presupposition with the innermost referent that it takes from elsewhere."""
        borrowed: dict[str, list[Argument]] = defaultdict(list)
        lenders: dict[str, list[str]] = {root: [] for root in presupposed}
        for term in self._structure.referents():
            homes = [self._nesting.root(ref.box) for ref in term.refs]
            for user in dict.fromkeys(self._nesting.root(clause.box) for clause in term.uses):
                if user in lenders and user not in homes:
                    borrowed[user].append(term.name)
                    lenders[user] += [home for home in homes[:1] if home in lenders]
        for group in strong_components(lenders):
            for root in group:
                needed = [self._homes[name] for name in borrowed[root] if name in self._homes]
                innermost = max(needed, key=lambda context: context.depth, default=self.top)
                self._place(root, innermost, is_presupposed=True)

    def _place(self, root: str, context: Context, is_presupposed: bool) -> None:
        waiting = [(root, context)]
        for box, context in waiting:
            clauses = self._structure.boxes[box].clauses if box in self._structure.boxes else []
            for clause in clauses:
                own = context if is_presupposed else self._in_mood(context, self._sentences.of(clause))
                own.clauses.append(clause)
                if clause.is_ref:
                    self._homes.setdefault(clause.arguments[0], own)
            for operator in self._nesting.operators[box]:
                waiting += zip(operator.inner, self._under(operator, context, is_presupposed), strict=True)

    def _under(self, operator: Operator, context: Context, is_presupposed: bool) -> list[Context]:
        """The context of each box of an operator."""
        if operator.sign is Sign.AND:
            return [context]
        if operator.sign is Sign.NEXT_SENTENCE:
            # Gold hangs a new sentence on the last box of the one before, even on a negated box. Only a report goes on.
            return [context.report or self.top]
        if not is_presupposed:
            context = self._in_mood(context, operator.sentence)
        if operator.sign is Sign.ASKED:
            return context.open(Sign.ASKED) * len(operator.inner)
        return context.open(operator.sign, len(operator.inner), operator.holder)

    def _in_mood(self, context: Context, sentence: int) -> Context:
        """What an unasserted sentence has in the outermost context goes under an operator, one for the sentence."""
        if context is not self.top or sentence not in self._moods:
            return context
        if sentence not in self._unasserted:
            [self._unasserted[sentence]] = self.top.open(self._moods[sentence])
        return self._unasserted[sentence]


def _restrict(antecedent: Context, consequent: Context) -> None:
    """Move what an antecedent takes from its consequent into it, with its description.

    Otherwise `a dog barks if it is hungry` would say that whatever is hungry is a dog.
    """
    described: dict[Argument, list[Clause]] = defaultdict(list)
    for clause in consequent.clauses:
        described[clause.arguments[0]].append(clause)
    own = {clause.arguments[0] for clause in consequent.clauses if clause.is_ref}
    own -= {clause.arguments[0] for clause in antecedent.clauses if clause.is_ref}
    clauses = [clause for context in antecedent.descendants() for clause in context.clauses]
    taken = set()
    for clause in clauses:
        for argument in clause.arguments:
            if argument in own and argument not in taken:
                taken.add(argument)
                clauses += described[argument]
                antecedent.clauses += described[argument]
    consequent.clauses = [clause for clause in consequent.clauses if clause.arguments[0] not in taken]
