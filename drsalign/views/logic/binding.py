"""From contexts to a closed formula: every variable is bound, and every predicate has its world (Bos 2004)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count

from drsalign.drs import Argument, Clause, Constant
from drsalign.drs.clause import NOW
from drsalign.drs.concept import ENTITY, FEMALE, MALE, PERSON, TIME
from drsalign.drs.merges import Merges
from drsalign.views.logic import form
from drsalign.views.logic.contexts import Context, Nested
from drsalign.views.logic.form import Atom, Condition, Drs, Implies, Not, Or, Term, Variable
from drsalign.views.logic.nesting import Sign

_SOME_WORLD = {
    Sign.POSSIBLE: "accessible",
    Sign.ASKED: "asked",
    Sign.ORDERED: "ordered",
    Sign.REPORTED: "reported",
    Sign.CONTENT: "reported",
}
"""The relation to a world in which a box holds. A CONTENT needs it only if it has no holder."""


class Binding:
    def __init__(self, top: Context, constants: Mapping[Argument, str]) -> None:
        """`constants` has the symbols of the referents that need no variable."""
        self._constants = constants
        self._numbers = count(1)
        self._variables: dict[tuple[Argument, Context], Variable] = {}
        """The variable of a referent, in each context that uses it."""
        self._binders: dict[Term, Context] = {}
        self._bound: dict[Context, list[Variable]] = defaultdict(list)
        self._equal: Merges[Term] = Merges()
        self._bind(top)
        for context in top.descendants():
            self._eliminate_equations(context)

    def drs(self, context: Context, world: Term = form.ACTUAL) -> Drs:
        conditions = [condition for clause in context.clauses for condition in self._plain(clause, context, world)]
        conditions = list(dict.fromkeys(conditions))
        for nested in context.nested:
            if condition := self._complex(nested, context, world):
                conditions.append(condition)
        referents = [variable for variable in self._bound[context] if self._equal.find(variable) == variable]
        return Drs(tuple(referents), tuple(conditions))

    def _bind(self, top: Context) -> None:
        homes: dict[Argument, set[Context]] = defaultdict(set)
        users: dict[Argument, dict[Context, None]] = defaultdict(dict)
        letters: dict[Argument, str] = {}
        for context in top.descendants():
            for clause in context.clauses:
                if clause.is_ref:
                    homes[clause.arguments[0]].add(context)
                for argument in clause.arguments:
                    users[argument][context] = None
                if clause.concept:
                    letters.setdefault(clause.arguments[0], clause.concept.variable_letter)
                elif clause.predicate == "Time":
                    letters.setdefault(clause.arguments[1], TIME.variable_letter)
            for nested in context.nested:
                if nested.holder:
                    users[nested.holder][context] = None
        for name, contexts in users.items():
            if isinstance(name, str) and name not in self._constants:
                self._bind_referent(name, letters.get(name, "x"), list(contexts), homes[name])

    def _bind_referent(self, name: str, letter: str, users: list[Context], homes: set[Context]) -> None:
        paths = [context.path() for context in users]
        binders = [next((context for context in path if context in homes), None) for path in paths]
        if None in binders:
            # It is used out of reach of its box. The variable rises, but not what is said of it, which may be denied.
            binders = [_lowest_common(paths)] * len(users)
        own: dict[Context, Variable] = {}
        for user, binder in zip(users, binders, strict=True):
            assert binder
            if binder not in own:
                own[binder] = Variable(letter, next(self._numbers))
                self._binders[own[binder]] = binder
                self._bound[binder].append(own[binder])
            self._variables[name, user] = own[binder]

    def _eliminate_equations(self, context: Context) -> None:
        """`There is an x that is Tom and a man` is `Tom is a man`."""
        for clause in context.clauses:
            if clause.predicate == "EQU" and clause.sense is None:
                left, right = self._terms(clause, context)
                if self._binders.get(right) is context:
                    self._equal.merge(right, into=left)
                elif self._binders.get(left) is context:
                    self._equal.merge(left, into=right)

    def _term(self, argument: Argument, context: Context) -> Term:
        if isinstance(argument, Constant):
            return form.constant_symbol(argument)
        return self._constants.get(argument) or self._equal.find(self._variables[argument, context])

    def _terms(self, clause: Clause, context: Context) -> tuple[Term, ...]:
        last = clause.arguments[-1]
        if clause.predicate == "Name" and clause.sense is None and isinstance(last, Constant):
            return self._term(clause.arguments[0], context), form.constant_symbol(last, is_name=True)
        return tuple(self._term(argument, context) for argument in clause.arguments)

    def _plain(self, clause: Clause, context: Context, world: Term) -> Iterator[Condition]:
        terms = self._terms(clause, context)
        # Everything is an entity, and `now` is a time, though no premise would say so.
        if clause.is_ref or clause.concept == ENTITY or (clause.concept == TIME and terms == (NOW.value,)):
            return
        if clause.concept:
            yield Atom(form.concept_symbol(clause.predicate, clause.concept.sense), (world, *terms))
            if clause.concept in (MALE, FEMALE):  # So that `everybody` covers Tom.
                yield Atom(form.concept_symbol(PERSON.lemma, PERSON.sense), (world, *terms))
        elif clause.predicate == "NEQ":
            yield Not(Drs((), (_identity(terms, world),)))
        elif clause.predicate != "EQU":
            yield Atom(form.role_symbol(clause.predicate), (world, *terms))
        elif terms[0] != terms[1]:
            yield _identity(terms, world)

    def _complex(self, nested: Nested, context: Context, world: Term) -> Condition | None:
        """None where a box is empty. The negation of one would be a contradiction, from which everything follows."""
        if nested.sign is Sign.OMITTED:
            return None
        if nested.sign in (Sign.NOT, Sign.IF, Sign.OR):
            boxes = [self.drs(inner, world) for inner in nested.contexts]
            if nested.sign is Sign.IF:
                return Implies(*boxes) if boxes[-1].conditions else None
            if not all(box.conditions for box in boxes):
                return None
            return Not(boxes[0]) if nested.sign is Sign.NOT else Or(tuple(boxes))
        other = Variable("w", next(self._numbers))
        body = self.drs(nested.contexts[0], other)
        if not body.conditions:
            return None
        if nested.sign is Sign.NECESSARY:
            return _in_every(other, Atom(_SOME_WORLD[Sign.POSSIBLE], (world, other)), body)
        if nested.holder:
            holder = self._term(nested.holder, context)
            return _in_every(other, Atom("compatible", (world, holder, other)), body)
        relation = Atom(_SOME_WORLD[nested.sign], (world, other))
        return Drs((other, *body.referents), (relation, *body.conditions))


def _in_every(world: Variable, relation: Atom, body: Drs) -> Implies:
    return Implies(Drs((world,), (relation,)), body)


def _lowest_common(paths: list[list[Context]]) -> Context:
    """The innermost context that is on all the paths. They all start at the top."""
    shared = [level[0] for level in zip(*paths, strict=False) if len(set(level)) == 1]
    return shared[-1]


def _identity(terms: tuple[Term, ...], world: Term) -> Atom:
    """`=` holds in all worlds or in none, so it would turn `Tom may be Bill` into a fact."""
    if world == form.ACTUAL:
        return Atom(form.EQUALS, terms)
    return Atom("same", (world, *terms))
