"""Where a triple is said, who says it, and how far it can be trusted."""

from dataclasses import replace

from drsalign.drs import Span
from drsalign.extraction.arguments import Arguments
from drsalign.extraction.individuals import DiscourseModel
from drsalign.extraction.mentions import Mentions
from drsalign.extraction.surroundings import Surroundings
from drsalign.extraction.triple import Mention, Sentence, Triple

_REACH = 1000
"""The most characters of a sentence on each side of a relation, or a text with no stops would be written many times."""
_ARGUMENT_PRECISION = 0.85
"""About the share of a verb's participants that are right on web text."""


def with_provenance(found: list[tuple[Triple, str | None]], model: DiscourseModel, mentions: Mentions) -> list[Triple]:
    """Triples, each given with the box in which it stands, completed by their sentence, source and confidence."""
    sources = _sources(model, mentions)
    completed = []
    for triple, box in found:
        source = sources.get(box and model.scopes.report_round(box))
        participants = [part for part in (triple.subject, triple.object, *triple.roles) if part]
        confidence = round(_ARGUMENT_PRECISION ** len(participants), 2)
        sentence = _sentence(triple, model.surroundings)
        completed.append(replace(triple, sentence=sentence, source=source, confidence=confidence))
    return completed


def _sources(model: DiscourseModel, mentions: Mentions) -> dict[str | None, Mention]:
    """For the box of each thing that is said or thought, the subject of the verb that reports it."""
    found: dict[str | None, Mention] = {}
    for edge in model.structure.edges:
        box = model.propositions.get(edge.target)
        if not box or (verb := model[edge.source]).pos != "v":
            continue
        if subject := Arguments(verb, [tie for tie in verb.outgoing if tie.is_role]).subject:
            found[box] = mentions.of(subject, verb.word, is_subject=True)
    return found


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
