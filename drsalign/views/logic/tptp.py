"""The first-order form of the TPTP language, which E, Vampire and most other provers read."""

import json
import re

from drsalign.drs import Document
from drsalign.views.logic.form import EQUALS, Atom, Condition, Drs, Implies, Not, Or, Term, Variable, escape
from drsalign.views.logic.translation import translate

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def format_tptp(document: Document, number: int = 0, conjecture: bool = False) -> str:
    """Comments with the id and the text, and one `fof`, which is named for the document's `number`.

    An empty DRS is `$true` as an axiom and `$false` as a conjecture, so that a failed parse never gives a proof.

    >>> from drsalign.formats.clauses import parse_clauses
    >>> [document] = parse_clauses(["b1 REF x1 % Rain [0...4]", 'b1 rain "n.01" x1 % Rain [0...4]'])
    >>> print(format_tptp(document), end="")
    % "Rain"
    fof(document_1, axiom, ? [X1] : rain_n_01(actual,X1)).
    """
    name, role, empty = ("goal", "conjecture", "$false") if conjecture else ("document", "axiom", "$true")
    drs = translate(document, conjecture)
    formula = _formula(drs) if drs.conditions else empty
    lines = []
    if document.id:
        lines.append(f"% id: {_quoted(document.id)}")
    if words := document.text.split():
        lines.append(f"% {_quoted(' '.join(words))}")
    lines.append(f"fof({name}_{number + 1}, {role}, {formula}).")
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """As JSON, a text has no line break that would end its comment."""
    return json.dumps(text, ensure_ascii=False)


def _formula(condition: Condition) -> str:
    """A formula that needs no brackets round it."""
    match condition:
        case Atom(predicate, (left, right)) if predicate == EQUALS:
            return f"({_term(left)} = {_term(right)})"
        case Atom(predicate, terms):
            return f"{_symbol(predicate)}({','.join(map(_term, terms))})"
        case Not(denied):
            return f"~ {_formula(denied)}"
        case Or(sides):
            return f"({' | '.join(map(_formula, sides))})"
        case Implies(antecedent, consequent):
            return f"{_quantifier('!', antecedent)}({_conjunction(antecedent)} => {_formula(consequent)})"
    assert isinstance(condition, Drs)
    return _quantifier("?", condition) + _conjunction(condition)


def _conjunction(drs: Drs) -> str:
    match drs.conditions:
        case []:
            return "$true"
        case [Atom() as only]:
            return _formula(only)
    return f"({' & '.join(map(_formula, drs.conditions))})"


def _quantifier(sign: str, drs: Drs) -> str:
    return f"{sign} [{','.join(map(_term, drs.referents))}] : " if drs.referents else ""


def _term(term: Term) -> str:
    return str(term).upper() if isinstance(term, Variable) else _symbol(term)


def _symbol(symbol: str) -> str:
    """TPTP has only ASCII, and takes a symbol that starts with no small letter for a variable or a number."""
    spelled = _NOT_ASCII.sub(escape, symbol)
    return spelled if spelled[0].islower() else f"'{spelled}'"
