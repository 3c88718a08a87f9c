"""Coreference in CoNLL-U, as GUM marks it: brackets such as `Entity=(3-person-new` and `Entity=3)` round mentions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from drsalign.formats.files import StrPath
from drsalign.spans import Span
from drsalign.training.data.corpora import Token, Tree, read_conllu

_BRACKET = re.compile(r"\((?P<opens>\d+)-(?P<type>[a-z]+)[^()]*(?P<shut>\))?|(?P<closes>\d+)\)")


class Mention(NamedTuple):
    chain: str
    """The same for all mentions of one thing in a document."""
    type: str
    head: Token
    span: Span
    """That of its head in the document's text, with the rest of a name such as `Lord Byron`."""


def read_chains(path: StrPath, with_lists: bool = False) -> tuple[str, list[Mention]]:
    """The text of a file's one document, and its mentions in the order of their ends.

    Coordinations are left out, unless `with_lists`. The head of one is then its last `and` or `or`.
    """
    text, mentions = "", []
    for tree in read_conllu(path):
        if text:
            text += "\n\n" if tree.opens_paragraph else " "
        for chain, kind, words in bracketed(tree):
            numbers = {word.number for word in words}
            head = next((word for word in words if word.head not in numbers and word.upos != "PUNCT"), words[0])
            dependents = [word for word in words if word.head == head.number]
            conjuncts = {word.number for word in dependents if word.relation == "conj"}
            joints = [word for word in words if word.relation == "cc" and word.head in conjuncts]
            if joints and with_lists:
                mentions.append(Mention(chain, kind, joints[-1], joints[-1].span.shifted(len(text))))
            elif not conjuncts:
                end = max(word.span.end for word in (head, *dependents) if word is head or word.relation == "flat")
                mentions.append(Mention(chain, kind, head, Span(len(text) + head.span.start, len(text) + end)))
        text += tree.text
    return text, mentions


def bracketed(tree: Tree) -> Iterator[tuple[str, str, list[Token]]]:
    """The chain, the type and the words of each mention in a sentence."""
    unclosed: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for index, token in enumerate(tree.tokens):
        marks = "".join(item for item in token.misc.split("|") if item.startswith("Entity="))
        for bracket in _BRACKET.finditer(marks):
            chain = bracket["opens"] or bracket["closes"]
            if bracket["opens"]:
                unclosed[chain].append((index, bracket["type"]))
            if (bracket["shut"] or bracket["closes"]) and unclosed[chain]:
                start, kind = unclosed[chain].pop()
                yield chain, kind, tree.tokens[start : index + 1]
