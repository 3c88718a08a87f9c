"""Who did what, and what describes what, as a dependency tree with enhanced edges has it."""

from collections.abc import Iterator

from drsalign.parsing.guidance.syntax import Relation, WordClass
from drsalign.training.data.corpora import Token

ASIDES = ("example", "instance", "fact", "course", "way", "addition", "least", "all")
"""The nouns of `for example`, `of course` and the like, which take no part in an event."""
FUNCTIONS = (
    *("dep", "root", "nsubj", "obj", "iobj", "csubj", "ccomp", "xcomp", "obl", "vocative", "expl", "advcl", "advmod"),
    *("discourse", "aux", "cop", "mark", "nmod", "appos", "nummod", "acl", "amod", "det", "case", "conj", "cc"),
    *("fixed", "flat", "compound", "list", "parataxis", "punct", "nsubj:pass", "acl:relcl", "nmod:poss", "obl:agent"),
)
"""The commoner relations of Universal Dependencies. The first stands for all the others."""
_NOT_PREDICATES = ("amod", "compound", "case", "mark", "fixed", "flat", "reparandum", "discourse")
"""The relations of verbs that state nothing, as in `a broken cup` and `according to`."""
_NOT_NOMINAL = ("VERB", "AUX", "ADJ", "ADV", "ADP", "SCONJ")
_CLASSES = {"NOUN": WordClass.NOUN, "PROPN": WordClass.NOUN, "PRON": WordClass.NOUN, "ADJ": WordClass.ADJECTIVE}
_RELATIONS = {
    **dict.fromkeys(("amod", "nummod", "compound", "nmod", "nmod:poss", "nmod:unmarked"), Relation.MODIFIER),
    **dict.fromkeys(("xcomp", "ccomp", "advcl", "acl", "acl:relcl", "csubj"), Relation.CLAUSE),
    **dict.fromkeys(("appos", "nmod:desc"), Relation.APPOSITION),
    "conj": Relation.CONJUNCT,
}


def is_predicate(token: Token) -> bool:
    return token.upos == "VERB" and token.relation.partition(":")[0] not in _NOT_PREDICATES


def function(token: Token) -> int:
    """The place of a word's relation in `FUNCTIONS`."""
    known = (name for name in (token.relation, token.relation.partition(":")[0]) if name in FUNCTIONS)
    return FUNCTIONS.index(next(known, FUNCTIONS[0]))


def word_class(token: Token, tokens: list[Token]) -> WordClass:
    if not is_predicate(token):
        return _CLASSES.get(token.upos, WordClass.OTHER)
    if "Mood=Imp" in token.features:
        return WordClass.COMMAND
    return WordClass.PASSIVE if "Voice=Pass" in token.features or _is_passive(token, tokens) else WordClass.VERB


def relations(tokens: list[Token]) -> Iterator[tuple[Token, Token, Relation]]:
    """Governors with their dependents. Where a pair comes twice, the later relation counts."""
    for token in tokens:
        if token.relation in _RELATIONS:
            yield tokens[token.head - 1], token, _RELATIONS[token.relation]
    for governor in tokens:
        if is_predicate(governor):
            yield from ((governor, noun, relation) for noun, relation in arguments(governor, tokens))
        elif governor.upos not in ("VERB", "AUX"):
            for noun, relation in arguments(governor, tokens):
                yield governor, noun, Relation.OBLIQUE if relation is Relation.OBLIQUE else Relation.BEARER


def arguments(verb: Token, tokens: list[Token]) -> Iterator[tuple[Token, Relation]]:
    """The head of each of a verb's noun phrases. A list is given by its first member."""
    passive = _is_passive(verb, tokens)
    found: dict[int, Relation] = {}
    for token in (token for token in tokens if token.upos not in _NOT_NOMINAL):
        for label in token.enhanced.get(verb.number, ()):
            relation = label.partition(":")[0]
            if relation == "nsubj" and "outer" not in label:
                found[token.number] = Relation.OBJECT if passive or "pass" in label else Relation.SUBJECT
            elif label == "obl:agent" or (label == "obl:by" and passive):
                found[token.number] = Relation.SUBJECT
            elif relation in ("obj", "iobj"):
                found.setdefault(token.number, Relation.OBJECT)
            elif relation == "obl" and label != "obl:according_to" and token.form.lower() not in ASIDES:
                found.setdefault(token.number, Relation.OBLIQUE)
    # No edge leads back to the noun in `a man singing` or `a song sung`.
    if verb.relation == "acl" and verb.xpos in ("VBG", "VBN") and _below(verb, tokens).isdisjoint(("mark", "nsubj")):
        found.setdefault(verb.head, Relation.SUBJECT if verb.xpos == "VBG" else Relation.OBJECT)
    for number, kind in found.items():
        head = tokens[number - 1]
        if not (head.relation == "conj" and head.head in found):
            yield head, kind


def _is_passive(verb: Token, tokens: list[Token]) -> bool:
    below = _below(verb, tokens)
    is_reduced = verb.xpos == "VBN" and verb.relation in ("acl", "advcl") and "aux" not in below
    return is_reduced or "aux:pass" in below


def _below(governor: Token, tokens: list[Token]) -> set[str]:
    return {token.relation for token in tokens if token.head == governor.number}
