"""The logical form: the DRSs of Kamp and Reyle (1993), with negation, implication and disjunction and nothing more."""

import re
from typing import NamedTuple

from drsalign.drs import Constant
from drsalign.drs.clause import DEICTICS


class Variable(NamedTuple):
    """A letter for its sort, and a number that no other variable of the formula has."""

    letter: str
    number: int

    def __str__(self) -> str:
        return f"{self.letter}{self.number}"


Term = Variable | str
"""A string is the symbol of a constant."""

ACTUAL = "actual"
"""The world of which a text speaks."""
EQUALS = "="


class Atom(NamedTuple):
    predicate: str
    terms: tuple[Term, ...]


class Drs(NamedTuple):
    """There are referents of which all the conditions hold. With no conditions it says nothing."""

    referents: tuple[Variable, ...] = ()
    conditions: tuple["Condition", ...] = ()


class Not(NamedTuple):
    denied: Drs


class Implies(NamedTuple):
    """The referents of the antecedent are universal, and the consequent can use them."""

    antecedent: Drs
    consequent: Drs


class Or(NamedTuple):
    sides: tuple[Drs, ...]


Condition = Atom | Drs | Not | Implies | Or

_ESCAPED_IN_PREDICATES = re.compile(r"[^\w~]|U")
_ESCAPED_IN_CONSTANTS = re.compile(r"[^\w~]|[U_]")


def escape(match: re.Match[str]) -> str:
    """A character as its code point, between `U` and `_`. `U` is escaped too, so different texts stay different."""
    return f"U{ord(match[0]):x}_"


def concept_symbol(lemma: str, sense: str) -> str:
    """
    >>> concept_symbol("post_office", "n.01"), concept_symbol("e-mail", "v.01")
    ('post_office_n_01', 'eU2d_mail_v_01')
    """
    return _ESCAPED_IN_PREDICATES.sub(escape, lemma).replace("~", "_") + "_" + sense.replace(".", "_")


def role_symbol(role: str) -> str:
    """
    >>> role_symbol("Co-Theme"), role_symbol("TPR")
    ('co_theme', 'tpr')
    """
    return role.lower().replace("-", "_")


def constant_symbol(constant: Constant, is_name: bool = False) -> str:
    """A prefix keeps a name or a number apart from variables, predicates, keywords and the deictics.

    >>> constant_symbol(Constant("new~york")), constant_symbol(Constant("2.5")), constant_symbol(Constant("now"))
    ('c_new_york', 'c_2U2e_5', 'now')
    """
    if constant.value in DEICTICS and not is_name:
        return constant.value
    return "c_" + _ESCAPED_IN_CONSTANTS.sub(escape, constant.value).replace("~", "_")
