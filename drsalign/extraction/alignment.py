"""A document's DRS with each clause once, aligned to its own words and no more."""

import re

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.signature import Signature
from drsalign.drs.structure import Structure
from drsalign.extraction.surroundings import FAR, Surroundings
from drsalign.lexicon import wordnet
from drsalign.text.dates import MONTHS
from drsalign.text.english import DETERMINERS, NUMBER_WORDS, PREPOSITIONS
from drsalign.text.words import Words

_LONGEST_STRETCH = 30
"""In words. Only so much is searched, or a stretch that covers the text would cost its length for each clause."""
_FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | set('.,;:!?"')
_DATE_NUMBERS = ("YearOfCentury", "MonthOfYear", "DayOfMonth")
_DATE_WORD = re.compile("|".join([r"\d", *(month[:3] for month in MONTHS)]))
_NUMBER_PARTS = NUMBER_WORDS | {"-"}


def aligned_structure(document: Document, surroundings: Surroundings) -> Structure:
    """The structure of a DRS without repeated clauses, and without spans that miss the text."""
    spans_of: dict[Clause, list[Span]] = {}
    # Concepts go first, so that terms and each box's events come in the order of their concepts.
    for clause in sorted(document.clauses, key=lambda clause: clause.sense is None):
        spans_of.setdefault(clause, []).extend(clause.spans)
    signature, length, clauses = document.signature, len(document.text), []
    for clause, spans in spans_of.items():
        own = [span for span in spans if 0 <= span.start < span.end <= length]
        if signature.notation.aligns_phrases:
            own = [_own_words(clause, span, surroundings) for span in own]
        if tuple(own) != clause.spans or "~" in clause.predicate:
            clause = Clause(clause.box, clause.predicate.replace("~", "_"), clause.arguments, clause.sense, tuple(own))
        clauses.append(clause)
    # The release may be wrong and the DRS ill-formed. With no predicates to go by, a box is whatever holds clauses.
    return Structure(clauses, Signature(signature.release, {}, signature.notation))


def _own_words(clause: Clause, stretch: Span, text: Surroundings) -> Span:
    """Of a stretch such as `established in 1650.`, the words that spell a clause's lemma or constant.

    Failing that, the stretch without the function words at its ends.
    """
    inside = range(text.index(stretch.start), text.index(stretch.end))[:_LONGEST_STRETCH]
    if not inside:
        return stretch
    wanted, pos = _spelling(clause)
    searched, earliest = list(inside), inside.start
    # A date's own word may imply more than it spells, as `April` does the year in `April to July 2015`.
    is_dated = clause.predicate in _DATE_NUMBERS and any(_DATE_WORD.match(text.forms[at]) for at in inside)
    is_number = (wanted[:1].isdigit() or wanted in ("+", "-")) and not is_dated
    if is_number:  # A number often stands on the line before its noun.
        earliest = max(inside.start - FAR, 0)
        searched += range(earliest, inside.stop + FAR)
    if clause.predicate == "MonthOfYear":  # The month 3 is not the `3` of `March 3`.
        searched = []
    if wanted and (found := _search(wanted, pos, searched, text)):
        return found
    content = [at for at in inside if text.forms[at] not in _FUNCTION_WORDS] or [inside.start]
    first = content[0]
    while is_number and first > earliest and text.forms[first - 1] in _NUMBER_PARTS:
        first -= 1
    if wanted.startswith("0.") and first > inside.start and text.forms[first - 1] == ".":
        first -= 1
    return Span(text.spans[first].start, text.spans[content[-1]].end)


def _spelling(clause: Clause) -> tuple[str, str]:
    """The lemma or constant of a clause, if it has one, and the part of speech as which that inflects."""
    if concept := clause.concept:
        return concept.lemma, concept.pos if concept.pos in ("v", "a", "r") else "n"
    constants = (argument.value for argument in clause.arguments[1:] if isinstance(argument, Constant))
    return next(constants, ""), "n"


def _search(wanted: str, pos: str, starts: list[int], text: Surroundings) -> Span | None:
    parts = Words.of(wanted.lower().replace("_", " ").replace("~", " ")).forms
    for at in starts:
        forms = text.forms[at : at + len(parts)]
        bases = (wordnet.base_forms(form, pos) for form in forms)
        if 0 < len(parts) == len(forms) and all(part in base for part, base in zip(parts, bases, strict=True)):
            return Span(text.spans[at].start, text.spans[at + len(parts) - 1].end)
    return None
