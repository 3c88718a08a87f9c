"""Where a triple is said, and who says it."""

from dataclasses import replace

from drsalign.drs import Span
from drsalign.extraction.contexts import Standing
from drsalign.extraction.individuals import DiscourseModel
from drsalign.extraction.mentions import Mentions
from drsalign.extraction.scope import Context
from drsalign.extraction.surroundings import Surroundings
from drsalign.extraction.triple import Sentence, Triple

_REACH = 1000
"""The most characters of a sentence on each side of a relation, or a text with no stops would be written many times."""


def completed(triple: Triple, standing: Standing, mentions: Mentions, model: DiscourseModel) -> Triple:
    """A bare triple with its context, source and sentence."""
    source = None
    if standing.voice and Context.ATTRIBUTION in standing.context:
        source = mentions.of(standing.voice.role, standing.voice.verb, is_subject=True)
    sentence = _sentence(triple, model.surroundings)
    return replace(triple, context=standing.context, sentence=sentence, source=source)


def _sentence(triple: Triple, text: Surroundings) -> Sentence:
    sentences = text.segmentation.sentences
    place = next((part.span for part in (triple.relation, triple.object, triple.subject) if part and part.span), None)
    if not place and len(sentences) == 1:
        place = Span(sentences[0].start, sentences[0].start)
    if not place or not sentences:
        return Sentence()
    whole = sentences[text.sentence(place)]
    span = Span(max(whole.start, place.start - _REACH), min(whole.end, place.start + _REACH))
    return Sentence(text.written(span), span)
