"""Giving each sentence its own referent for a thing that several mention.

The rules of extraction read the words round a referent. They hold for a mention, and not for all that a long text says
of one thing. So a shared referent is taken apart, an `ANA` between sentences is taken out, and both are kept as pairs.
"""

from collections import defaultdict
from dataclasses import replace

from drsalign.drs import Argument, Clause, Document
from drsalign.drs.concept import TIME
from drsalign.extraction.surroundings import Surroundings

Recurrences = list[tuple[Argument, Argument]]
"""Pairs of referents that are one thing."""


def unshared(document: Document, text: Surroundings) -> tuple[Document, Recurrences]:
    """The document with no noun's referent mentioned in two sentences, and the links that it has lost by that."""
    if len(document.sentences) < 2:
        return document, []
    sentences: dict[Argument, set[int]] = defaultdict(set)
    for clause in document.clauses:
        if (concept := clause.concept) and concept.pos == "n" and concept != TIME and len(clause.arguments) == 1:
            sentences[clause.arguments[0]].update(map(text.sentence, clause.spans))
    recurrences: Recurrences = []
    copies: dict[int, dict[str, str]] = defaultdict(dict)
    for referent, own in sentences.items():
        for sentence in sorted(own)[1:] if isinstance(referent, str) else ():
            # No variable has a space in its name.
            copies[sentence][str(referent)] = copy = f"{referent} {sentence}"
            recurrences.append((copy, referent))
    shared = {referent for _, referent in recurrences}
    clauses = []
    for clause in document.clauses:
        if clause.predicate == "ANA" and _are_apart(clause, sentences):
            recurrences.append((clause.arguments[0], clause.arguments[1]))
        elif shared.isdisjoint(clause.arguments) or not clause.spans or clause.is_ref:
            clauses.append(clause)
        else:
            clauses += _by_sentence(clause, copies, text)
    return replace(document, clauses=tuple(clauses)), recurrences


def _are_apart(anaphora: Clause, sentences: dict[Argument, set[int]]) -> bool:
    ends = [sentences.get(end) for end in anaphora.arguments]
    return len(ends) == 2 and bool(ends[0] and ends[1] and ends[0].isdisjoint(ends[1]))


def _by_sentence(clause: Clause, copies: dict[int, dict[str, str]], text: Surroundings) -> list[Clause]:
    """A clause once for each sentence that it has words in, over that sentence's referents."""
    spans = defaultdict(list)
    for span in clause.spans:
        spans[text.sentence(span)].append(span)
    return [clause.renamed(copies[sentence]).aligned(*own) for sentence, own in spans.items()]
