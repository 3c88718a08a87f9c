"""Where a phrase starts and ends, as far as that is settled by words that bring no clause to the DRS."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from drsalign.drs import Span
from drsalign.extraction.individuals import DiscourseModel
from drsalign.extraction.surroundings import FAR, Surroundings
from drsalign.lexicon import wordnet
from drsalign.text import english
from drsalign.text.english import COORDINATORS, DETERMINERS, POSSESSIVES, PREPOSITIONS, word_set
from drsalign.text.words import has_content

_CONNECTIVES = PREPOSITIONS | COORDINATORS | english.SUBORDINATORS
_FUNCTION_WORDS = (
    _CONNECTIVES
    | DETERMINERS
    | POSSESSIVES
    | english.AUXILIARIES
    | english.MODALS
    | english.NEGATORS
    | english.RELATIVE_PRONOUNS
    | english.FIRST_PERSON
    | english.SECOND_PERSON
    | english.THIRD_PERSON
    | english.MEDIAL_ADVERBS
    | word_set("having there here what how why however")
)
_BOUNDS = [
    bound.split()
    for bound in (
        *("more than", "less than", "fewer than", "at least", "at most", "up to", "as many as", "as much as"),
        *("as few as", "as little as"),
        *("about", "around", "roughly", "approximately", "nearly", "almost", "only", "just"),
    )
]
"""The words that make the number after them a bound or a guess."""
SIGNS = word_set("$ £ € ¥ # ~")
_CLAUSE_ENDS = COORDINATORS | english.SUBORDINATORS | word_set(", ; : . ! ? ( ) [ ] \" ' `")
_BEFORE_CLAUSES = PREPOSITIONS | english.ONLY_OBJECT_PRONOUNS
_PARTNERS = {"(": ")", "[": "]", '"': '"'}
_LINKS = PREPOSITIONS | COORDINATORS | word_set(", ; : - – — /")


def is_loose(at: int, model: DiscourseModel) -> bool:
    """Whether a word has content, though the DRS ties nothing to it. It then belongs to the phrase it stands in."""
    form = model.surroundings.forms[at]
    if at in model.interpreted or form in _FUNCTION_WORDS:
        return False
    return has_content(form) or form in SIGNS or form == "%"


def completed(span: Span, model: DiscourseModel) -> Span:
    """A noun phrase with the loose words next to it, the rest of a hyphenated word, and the bound of its number."""
    text = model.surroundings
    first, last = text.index(span.start), text.index(span.end) - 1
    if first > last:
        return span
    sentence = text.segmentation.sentence_words[text.sentence(span)]
    for _ in range(FAR):
        if first - 2 in sentence and _is_hyphen(first - 1, text):
            first -= 2
        elif first - 1 in sentence and is_loose(first - 1, model) and _may_premodify(text.forms[first - 1]):
            first -= 1
        elif last + 2 in sentence and _is_hyphen(last + 1, text):
            last += 2
        elif last + 1 in sentence and _continues(last + 1, model):
            last += 1
        elif noun := _after_of(last + 1, sentence, model):
            last = noun
        else:
            break
    if _is_number(text.forms[first]):
        first = _with_bounds(first, text)
    elif text.forms[first] == "than":  # SBN may align a bound to its last word.
        first = min(first, _with_bounds(first + 1, text))
    return Span(min(span.start, text.spans[first].start), max(span.end, text.spans[last].end))


def with_alternatives(span: Span, text: Surroundings) -> Span:
    """A noun phrase with the `or a bike` that follows it, which a DRS puts in a box of its own."""
    at = text.index(span.end)
    if text.forms[at : at + 1] not in (["or"], ["nor"]):
        return span
    start = at + 1
    if text.after(text.spans[at], 1)[0] in DETERMINERS | POSSESSIVES:
        start += 1
    words = list(takewhile(_may_be_nominal, text.forms[start : start + FAR]))
    return Span(span.start, text.spans[start + len(words) - 1].end) if words else span


def whole_clause(span: Span, head: Span, model: DiscourseModel) -> Span:
    """A clause with the words at its ends that bring nothing to the DRS, but without its `that` or `to`."""
    text = model.surroundings
    first, last = text.index(span.start), text.index(span.end) - 1
    if first > last:
        return span

    sentence = text.segmentation.sentence_words[text.sentence(span)]

    def is_free(at: int) -> bool:
        return at in sentence and at not in model.interpreted and text.forms[at] not in _CLAUSE_ENDS

    for _ in range(FAR):
        if is_free(first - 1) and text.forms[first - 1] not in _BEFORE_CLAUSES:
            first -= 1
    if first - 1 in sentence and text.forms[first - 1] in english.SUBORDINATORS - {"that", "whether", "if"}:
        first -= 1  # `Said that once it rains, ...`
    # The last words are kept only if they are all that is left of the clause: `to play for free`.
    stop = next((at for at in range(last + 1, last + FAR) if not is_free(at)), last + 1)
    if stop not in sentence or text.forms[stop] in _CLAUSE_ENDS:
        last = stop - 1
    grown = Span(min(span.start, text.spans[first].start), max(span.end, text.spans[last].end))
    return closed(trimmed(grown, [head], text), text)


def trimmed(span: Span, meant: Sequence[Span], text: Surroundings) -> Span:
    """A phrase without conjunctions, prepositions and commas at its ends, but for the words that are `meant`."""
    first, last = text.index(span.start), text.index(span.end) - 1

    def is_spare(at: int) -> bool:
        is_link = text.forms[at] in _LINKS
        return is_link and not any(map(text.spans[at].overlaps, meant))

    start, end = span
    while first < last and is_spare(first) and not _starts_bound(first, text):
        first += 1
        if first < last and text.forms[first] in english.ARTICLES:
            first += 1
        start = text.spans[first].start
    while first < last and is_spare(last):
        last -= 1
        end = text.spans[last].end
    return Span(start, end)


def closed(span: Span, text: Surroundings) -> Span:
    """A phrase with the other half of a pair of brackets or quotation marks that it cuts, if that is next to it."""
    first, stop = text.index(span.start), text.index(span.end)
    forms = text.forms[first:stop]
    for opening, closing in _PARTNERS.items():
        is_cut = forms.count(opening) != forms.count(closing)
        if opening == closing:
            is_cut = forms.count(opening) % 2 == 1
        if is_cut and opening in forms and text.forms[stop : stop + 1] == [closing]:
            span = Span(span.start, text.spans[stop].end)
        elif is_cut and first and text.forms[first - 1] == opening:
            span = Span(text.spans[first - 1].start, span.end)
    if "`" in forms and text.forms[stop : stop + 2] == ["'", "'"]:  # The quotation marks of LaTeX.
        span = Span(span.start, text.spans[stop + 1].end)
    return span


@lru_cache(maxsize=1 << 14)
def main_part_of_speech(form: str) -> str:
    """What a word most often is, by WordNet's counts: `n`, `v`, `a` or `r`. An unknown word is a noun."""

    def frequency(pos: str) -> int:
        senses = [sense for base in wordnet.base_forms(form, pos) for sense in wordnet.senses(base, pos)]
        return len(senses) + sum(sense.frequency for sense in senses)

    return max("nvar", key=frequency)


def _continues(at: int, model: DiscourseModel) -> bool:
    """Whether a word belongs with the noun before it: a loose noun, or the number after a currency sign."""
    before, form = model.surroundings.forms[at - 1 : at + 1]
    if before in SIGNS:
        return _is_number(form)
    return is_loose(at, model) and main_part_of_speech(form) == "n"


def _after_of(at: int, sentence: range, model: DiscourseModel) -> int | None:
    """The place of a loose word after `of` at `at`: in `a piece of paper`, that can only belong to the piece."""
    forms = model.surroundings.forms
    if at + 1 not in sentence or forms[at] != "of":
        return None
    noun = at + 2 if forms[at + 1] in DETERMINERS | POSSESSIVES else at + 1
    return noun if noun in sentence and is_loose(noun, model) else None


def _may_be_nominal(form: str) -> bool:
    return has_content(form) and form not in _FUNCTION_WORDS and main_part_of_speech(form) in "na"


def _may_premodify(form: str) -> bool:
    return form in ("own", "only") or main_part_of_speech(form) in "na"


def _is_hyphen(at: int, text: Surroundings) -> bool:
    words = text.segmentation.words
    is_joined = text.forms[at] in ("-", "/", "'") and not words.spaced(at) and not words.spaced(at + 1)
    return is_joined and has_content(text.forms[at - 1]) and has_content(text.forms[at + 1])


def _is_number(form: str) -> bool:
    return form[:1].isdigit() or form in SIGNS or form in english.NUMBER_WORDS or form == "half"


def _with_bounds(first: int, text: Surroundings) -> int:
    """The place of the first word of `no more than` or the like, before the number at `first`."""
    for bound in _BOUNDS:
        if text.forms[max(first - len(bound), 0) : first] == bound:
            first -= len(bound)
            if bound[-1] == "than" and text.forms[max(first - 1, 0) : first] == ["no"]:
                return first - 1
            return first
    return first


def _starts_bound(at: int, text: Surroundings) -> bool:
    for bound in _BOUNDS:
        *words, number = text.forms[at : at + len(bound) + 1]
        if words == bound and _is_number(number):
            return True
    return False
