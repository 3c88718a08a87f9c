"""The notation that `nltk.sem.drt.DrtExpression.fromstring` reads."""

from drsalign.drs import Document
from drsalign.views.logic.form import EQUALS, Atom, Condition, Drs, Implies, Not, Or
from drsalign.views.logic.translation import translate


def format_nltk(document: Document) -> str:
    """One line. An empty DRS is `([],[])`.

    >>> from drsalign.formats.clauses import parse_clauses
    >>> [document] = parse_clauses(["b1 NEGATION b2", "b2 REF x1", 'b2 rain "n.01" x1'])
    >>> print(format_nltk(document), end="")
    ([],[-([x1],[rain_n_01(actual,x1)])])
    """
    return _expression(translate(document)) + "\n"


def _expression(condition: Condition) -> str:
    match condition:
        case Atom(predicate, (left, right)) if predicate == EQUALS:
            return f"({left} = {right})"
        case Atom(predicate, terms):
            return f"{predicate}({','.join(map(str, terms))})"
        case Not(denied):
            return f"-{_expression(denied)}"
        case Or(sides):
            return f"({' | '.join(map(_expression, sides))})"
        case Implies(antecedent, consequent):
            return f"({_expression(antecedent)} -> {_expression(consequent)})"
    assert isinstance(condition, Drs)
    return f"([{','.join(map(str, condition.referents))}],[{', '.join(map(_expression, condition.conditions))}])"
