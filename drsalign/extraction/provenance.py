"""Where a triple is said, who says it, and how far it can be trusted."""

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
_ARGUMENT_PRECISION = 0.85
"""About the share of a verb's participants that are right on web text."""


def completed(triple: Triple, standing: Standing, mentions: Mentions, model: DiscourseModel) -> Triple:
    """A bare triple with its context, source, sentence and confidence."""
    source = None
    if standing.voice and Context.ATTRIBUTION in standing.context:
        source = mentions.of(standing.voice.role, standing.voice.verb, is_subject=True)
    participants = [part for part in (triple.subject, triple.object, *triple.roles) if part]
    confidence = round(_ARGUMENT_PRECISION ** len(participants), 2)
    sentence = _sentence(triple, model.surroundings)
    return replace(triple, context=standing.context, sentence=sentence, source=source, confidence=confidence)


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
