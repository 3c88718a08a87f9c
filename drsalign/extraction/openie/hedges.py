"""An extraction has no field for its context, so its words must show it. If they cannot, it is not written."""

from drsalign.drs import Span
from drsalign.extraction.scope import Context
from drsalign.extraction.surroundings import Surroundings
from drsalign.extraction.triple import Triple
from drsalign.spans import hull
from drsalign.text import english
from drsalign.text.english import word_set

_MODAL = english.MODALS | english.POSSIBILITY_ADVERBS | word_set("necessarily cannot going")
_SHOWN_BY = {
    Context.NEGATION: english.NEGATORS | english.NEGATIVE_PRONOUNS | word_set("almost nearly hardly scarcely barely"),
    Context.POSSIBILITY: _MODAL,
    Context.NECESSITY: _MODAL | {"to"},
    Context.FUTURE: _MODAL | {"to"},
    Context.ATTRIBUTION: english.HEARSAY_ADVERBS,
}
"""The words by which a relation shows each context. For a negation, those of a participant also do: `no heron`."""
_CONDITIONS = [words.split() for words in ("only if", "even if", "if", "unless", "provided that", "as long as")]
_CLAUSE_ENDS = word_set(", ; : . ! ?")
_REACH = 50
"""How many words from its consequent a condition may stand."""


def provisos(triple: Triple, relation: list[str], word: Span, text: Surroundings) -> list[Span] | None:
    """What must follow the object for the contexts of a triple to show: `if it rains`, `according to Ann`.

    `relation` holds the words that will stand in the relation. None if some context cannot be shown.
    """
    found = []
    for context in triple.context:
        if context in (Context.UNIVERSAL, Context.NEGATION, Context.DISJUNCTION):  # See `shows_polarity`.
            continue
        if not _SHOWN_BY.get(context, frozenset()).isdisjoint(relation):
            continue
        proviso = None
        if context is Context.CONDITION:
            proviso = _condition(word, text)
        elif context is Context.ATTRIBUTION:
            proviso = _according_to(triple, word, text)
        if not proviso:
            return None
        found.append(proviso)
    return found


def shows_polarity(triple: Triple, forms: list[str]) -> bool:
    """Whether the words of an extraction have the `not` and the `or` that its triple stands under."""
    if triple.negated and _SHOWN_BY[Context.NEGATION].isdisjoint(forms):
        return False
    return Context.DISJUNCTION not in triple.context or "or" in forms or "nor" in forms


def _condition(word: Span, text: Surroundings) -> Span | None:
    """The one `if` clause of a predicate's sentence, unless the predicate is in that clause."""
    sentence, at = text.segmentation.sentence_words[text.sentence(word)], text.index(word.start)
    near = range(max(sentence.start, at - _REACH), min(sentence.stop, at + _REACH))
    starts = [start for start in near if _opens_condition(start, text)]
    if len(starts) != 1:
        return None
    stop = next((stop for stop in range(starts[0], near.stop) if text.forms[stop] in _CLAUSE_ENDS), near.stop)
    is_cut = stop < sentence.stop and (stop == near.stop or text.forms[stop - 1] in english.COORDINATORS)
    if starts[0] <= at < stop or is_cut:
        return None
    return hull((text.spans[starts[0]], text.spans[stop - 1]))


def _opens_condition(at: int, text: Surroundings) -> bool:
    is_continued = at > 0 and text.forms[at - 1] in ("as", "only", "even")
    return not is_continued and any(text.forms[at : at + len(words)] == words for words in _CONDITIONS)


def _according_to(triple: Triple, word: Span, text: Surroundings) -> Span | None:
    source = triple.source and triple.source.span
    if not source or text.sentence(source) != text.sentence(word):
        return None
    opening = text.last(source, frozenset({"according"}))
    return opening and hull((opening, source))
