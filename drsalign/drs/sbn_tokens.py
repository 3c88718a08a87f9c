"""The kinds of token in SBN, and how a constant is spelled."""

import re

from drsalign.drs.signature import SBN_5, Kind, signature

# The official scorer drops whatever follows a sense or a concept index, so these two match a token's start.
CONCEPT = re.compile(r"(.+)\.([nvarx]\.[0-9]+)")
CONCEPT_INDEX = re.compile(r"[-+][0-9]+")
BOX_INDEX = re.compile(r"[<>][0-9]+")
COMMENT = re.compile(r"(?<!\S)%(?!\S{0,40}\.[nvarx]\.[0-9])")

INVENTORY = {name: predicate.kind for name, predicate in signature(SBN_5).predicates.items() if name != "REF"}
RELATIONS = frozenset(name for name, kind in INVENTORY.items() if kind is Kind.RELATION)
UNLINKED = "CONTINUATION"
"""The filler before `<0`, which opens a box that no relation leads to."""
NO_CONCEPT = "x0"
"""The first argument of an edge that stands before any concept."""
INVERTED_ROLES = ("AttributeOf", "ColourOf", "ContentOf", "InstanceOf", "PartOf", "SubOf")
"""The roles that the official scorer takes as another role, read backwards."""

_DECADE = re.compile(r"[0-9]+X+")
_BARE = re.compile(
    r"now|speaker|hearer|unknown_ref|(?:mon|tues|wednes|thurs|fri|satur|sun)day|[0-9]+(?:[-.:/][0-9]+)*|[^\s\"'%]"
)
_SENSE_DOT = re.compile(r"\.(?=[nvarx]\.[0-9])")


def starts_item(token: str) -> bool:
    """Whether a token is a concept or a relation. Either ends the item before it, even inside a name."""
    return token in RELATIONS or ("." in token and CONCEPT.match(token) is not None)


def is_dangling(variable: str) -> bool:
    """Whether a variable is the reader's record of an index that points nowhere, or of a name left open."""
    return variable.startswith('"') or bool(BOX_INDEX.fullmatch(variable) or CONCEPT_INDEX.fullmatch(variable))


def constant_value(token: str) -> str:
    """The value of a constant that is not in double quotes."""
    return token[1:-1] if token[0] == token[-1] == "'" and _DECADE.fullmatch(token[1:-1]) else token


def constant_token(predicate: str, value: str) -> str:
    """A constant as the PMB spells it after `predicate`.

    >>> print(constant_token("Name", "Tom"), constant_token("TPR", "now"), constant_token("Quantity", "-5"))
    "Tom" now "-5"
    """
    if value == "?" or (predicate != "Name" and _BARE.fullmatch(value)):
        return value
    return f"'{value}'" if predicate != "Name" and _DECADE.fullmatch(value) else f'"{writable(value)}"'


def writable(value: str) -> str:
    """The nearest value that can stand between quotes, as SBN has no escapes. Nearly always the value itself.

    >>> print(writable('The "Big" RESULT Show'))
    The 'Big'~RESULT Show
    """
    words = _SENSE_DOT.sub("_", value.replace('"', "'")).split()
    written = words[:1]
    for count, word in enumerate(words[1:], 2):
        # After a space, % would start a comment and a relation an item. The closing quote disguises the last word.
        ends_name = word.startswith("%") or (word in RELATIONS and count < len(words))
        written += ["~" if ends_name else " ", word]
    return "".join(written)
