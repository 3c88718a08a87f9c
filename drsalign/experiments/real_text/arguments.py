"""Each verb's noun arguments, found by their head word and rightly called its subject or not.

The trees are syntax, so a passive's subject counts as an object, and what they are silent on is not scored.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from drsalign import Document, InputError, Span, entities, triples
from drsalign.drs.concept import Concept
from drsalign.extraction import Mention, Triple
from drsalign.parsing.guidance.syntax import Relation
from drsalign.training.data.corpora import Token, read_conllu
from drsalign.training.data.dependencies import ASIDES, arguments, is_predicate


class Argument(NamedTuple):
    is_subject: bool
    heads: list[Token]
    """Its head, then the words that do as well: conjuncts, appositions, parts of a name and a relative pronoun."""


def cases(paths: Sequence[str]) -> Iterator[tuple[str, Callable[[Document], Iterator[tuple[str, str]]]]]:
    """`paths` are CoNLL-U with enhanced edges."""
    for path in paths:
        for text, tokens, _ in read_conllu(path):
            if not any(token.enhanced for token in tokens):
                raise InputError(f"{path}: there are no enhanced edges (the DEPS column) in: {text}")
            yield text, partial(_judge, tokens)


def bears_out(triple: Triple, verb: Token, tokens: list[Token], document: Document) -> bool:
    """Whether no participant of a triple is wrong, and it lacks neither the verb's subject nor its object."""
    verdicts = list(_judge_verb(verb, tokens, [triple], _chains(document), is_core_enough=True))
    return all(verdict == "right" for verdict, _ in verdicts)


def _judge(tokens: list[Token], document: Document) -> Iterator[tuple[str, str]]:
    stated, chains = triples(document), _chains(document)
    for verb in tokens:
        if is_predicate(verb):
            own = [triple for triple in stated if triple.relation.span and triple.relation.span.overlaps(verb.span)]
            yield from _judge_verb(verb, tokens, own, chains)


def _judge_verb(
    verb: Token, tokens: list[Token], stated: list[Triple], chains: list[Sequence[Span]], is_core_enough: bool = False
) -> Iterator[tuple[str, str]]:
    # In `take place` the noun is part of the relation.
    gold = [a for a in _arguments(verb, tokens) if not any(_within(a.heads[0], t.relation.span) for t in stated)]
    missed = list(gold)
    for span, (mention, is_subject) in _participants(stated).items():
        covered = [token.number for token in tokens if _within(token, span)]
        roots = [token for token in tokens if token.number in covered and token.head not in covered]
        head = mention.head or span
        aliases = [head, *(alias for chain in chains if any(map(head.overlaps, chain)) for alias in chain)]
        meant = [token for token in tokens if token in roots or any(map(token.span.overlaps, aliases))]
        matches = [a for a in gold if a.is_subject == is_subject and any(token in meant for token in a.heads)]
        if fresh := [argument for argument in matches if argument in missed]:
            missed.remove(fresh[0])
            yield "right", _described(verb, mention.text, is_subject)
        elif not matches and _is_annotated(roots, is_subject, verb, tokens, gold):
            yield "wrong", _described(verb, mention.text, is_subject)
    if is_core_enough:
        missed = [argument for argument in missed if argument.is_subject or not _is_oblique(argument, verb)]
    yield from (("missed", _described(verb, argument.heads[0].form, argument.is_subject)) for argument in missed)


def _arguments(verb: Token, tokens: list[Token]) -> Iterator[Argument]:
    for head, relation in arguments(verb, tokens):
        yield Argument(relation is Relation.SUBJECT, [head, *(token for token in tokens if _stands_for(token, head))])


def _is_oblique(argument: Argument, verb: Token) -> bool:
    return any(label.startswith("obl") for label in argument.heads[0].enhanced.get(verb.number, ()))


def _stands_for(token: Token, head: Token) -> bool:
    joined = token.head == head.number and token.relation.partition(":")[0] in ("conj", "appos", "flat")
    return joined or "ref" in token.enhanced.get(head.number, ())


def _participants(stated: list[Triple]) -> dict[Span, tuple[Mention, bool]]:
    """Each noun phrase once, and whether it is the subject. Clauses, manners and degrees are left out."""
    found: dict[Span, tuple[Mention, bool]] = {}
    for triple in stated:
        for place, mention in enumerate((triple.subject, triple.object, *triple.roles)):
            if (
                mention
                and mention.span
                and mention.concept != "proposition.n.01"
                and (not mention.concept or Concept(mention.concept).pos == "n")
            ):
                found.setdefault(mention.span, (mention, place == 0))
    return found


def _is_annotated(roots: list[Token], is_subject: bool, verb: Token, tokens: list[Token], gold: list[Argument]) -> bool:
    """Whether the tree would list a participant if it were right. It lacks the subject of `before leaving`."""
    dependents = [token for token in roots if token.head == verb.number]
    if any(t.relation in ("xcomp", "ccomp", "advcl", "advmod") or t.form.lower() in ASIDES for t in dependents):
        return False
    has_subject = any(label.startswith("nsubj") for token in tokens for label in token.enhanced.get(verb.number, ()))
    may_be_unsaid = not has_subject and (is_subject or verb.xpos == "VBN")
    return bool(dependents) or any(token in argument.heads for argument in gold for token in roots) or not may_be_unsaid


def _chains(document: Document) -> list[Sequence[Span]]:
    """The groups of words that the parse takes for one thing, so that `she` may be given as `Mary`."""
    structure = document.structure()
    words = {name: [s for c in term.concepts for s in c.spans] for name, term in structure.terms.items()}
    anaphors = [words[edge.source] + words[edge.target] for edge in structure.edges if edge.label == "ANA"]
    return [
        *(spans for spans in words.values() if len(spans) > 1),
        *anaphors,
        *(e.mentions for e in entities(document)),
    ]


def _within(token: Token, span: Span | None) -> bool:
    return span is not None and span.start <= token.span.start < token.span.end <= span.end


def _described(verb: Token, words: str, is_subject: bool) -> str:
    return f"{words} ({'subject' if is_subject else 'argument'} of {verb.form})"
