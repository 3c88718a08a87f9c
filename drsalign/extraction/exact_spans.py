"""SBN aligns a whole line to a stretch such as `established in 1650.` This finds each clause's own words there."""

from drsalign.drs import Span
from drsalign.extraction.surroundings import Words
from drsalign.lexicon import wordnet
from drsalign.text.english import DETERMINERS, PREPOSITIONS, word_set

_REACH = 8
_EDGES = DETERMINERS | PREPOSITIONS | set('.,;:!?"“”')
_NUMBERS = word_set(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen "
    "several many few -"
)


def narrowed(span: Span, words: Words, wanted: str = "", pos: str = "n") -> Span:
    """The words that spell the lemma or constant `wanted`, or else the span without function words at its ends."""
    inside = words.indices(span)[:30]
    if not inside:
        return span
    parts = Words(wanted.replace("_", " ").replace("~", " ")).forms
    # A number often stands on the line before its noun.
    numeric = wanted[:1].isdigit() or wanted in ("+", "-")
    around = range(max(inside.start - _REACH, 0), inside.stop + _REACH) if numeric else ()
    for at in (*inside, *around) if parts else ():
        forms = words.forms[at : at + len(parts)]
        if len(forms) == len(parts) and all(p in wordnet.base_forms(f, pos) for p, f in zip(parts, forms, strict=True)):
            return Span(words.spans[at].start, words.spans[at + len(parts) - 1].end)
    start, end = inside.start, inside.stop
    while end - start > 1 and words.forms[end - 1] in _EDGES:
        end -= 1
    while end - start > 1 and words.forms[start] in _EDGES:
        start += 1
    while numeric and max(inside.start - _REACH, 0) < start and words.forms[start - 1] in _NUMBERS:
        start -= 1
    return Span(words.spans[start].start, words.spans[end - 1].end)
