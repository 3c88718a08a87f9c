"""What the text gives as someone's words: quotations, and sentences with `according to` or `, she said`.

A parser reads a sentence at a time, so no DRS has a box round a quotation of several.
"""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple

from drsalign.drs import Span
from drsalign.extraction.arguments import Arguments
from drsalign.extraction.individuals import MAX_TIES, DiscourseModel, Individual, Tie
from drsalign.extraction.quotations import quotations
from drsalign.extraction.veridicality import is_speech
from drsalign.extraction.wording import Form, Wording
from drsalign.text import english
from drsalign.text.words import has_content

_RAISING = english.word_set("be seem appear happen tend look sound turn_out")
"""Verbs that take a clause though their subject says nothing."""
_TAGS = english.word_set(
    "say tell add claim allege report write state argue explain note insist warn believe think estimate suggest"
)
"""Verbs that can follow or interrupt what they report: `prices rose, she said`."""
_LONGEST_SOURCE = 8
"""In words, from `according to` to the head of its noun phrase."""


class Voice(NamedTuple):
    """Who says something: the filler of a role of the word `verb`."""

    role: Tie
    verb: Span | None


class Report(NamedTuple):
    voice: Voice | None
    is_quotation: bool


def voice_of(governor: Individual) -> Voice | None:
    """Who says or thinks what a verb, an adjective or a noun governs."""
    roles = [tie for tie in governor.outgoing[:MAX_TIES] if tie.is_role]
    if governor.lemma in _RAISING:
        return None
    if governor.pos == "v":
        role = Arguments(governor, roles).subject
    else:
        holders = ("Source", "Experiencer", "Agent", "Creator", "Owner", "User")
        role = next((tie for tie in roles if tie.label in holders), None)
    if not role or role.term.name in governor.model.propositions:
        return None
    return Voice(role, governor.word)


class Reports:
    def __init__(self, model: DiscourseModel, wordings: list[Wording]) -> None:
        """`wordings` are in the order of the text."""
        self._model, self._text = model, model.surroundings
        self._quotations = list(quotations(self._text.text))
        self._sayings = [w for w in wordings if is_speech(w.predicate.concept) and self._quotation(w.word) is None]
        self.tags = {wording.predicate for wording in self._sayings if _is_tag(wording)}
        """The verbs that report their sentence from outside it."""
        self._sentences = dict(self._accordings())
        for wording in self._sayings:
            if wording.predicate in self.tags:
                self._sentences.setdefault(wording.sentence, voice_of(wording.predicate))

    def round(self, word: Span) -> Report | None:
        """The quotation or the reported sentence in which a word stands."""
        number, sentence = self._quotation(word), self._text.sentence(word)
        if number is not None:
            return Report(self._speakers[number] or self._sentences.get(sentence), is_quotation=True)
        if sentence in self._sentences:
            return Report(self._sentences[sentence], is_quotation=False)
        return None

    def _quotation(self, word: Span) -> int | None:
        number = bisect_right(self._quotations, word.start, key=lambda span: span.start) - 1
        if number >= 0 and word.start < self._quotations[number].end:
            return number
        return None

    @cached_property
    def _speakers(self) -> list[Voice | None]:
        """For each quotation, the subject of the verb beside it, or else the last speaker of its paragraph."""
        speakers: list[Voice | None] = []
        last_end = 0
        for quotation in self._quotations:
            verb = self._saying_beside(quotation)
            voice = voice_of(verb.predicate) if verb else None
            between = self._text.text[last_end : quotation.start]
            goes_on = "\n" not in between and self._sentences_in(Span(last_end, quotation.start)) <= 1
            if not verb and speakers and goes_on:
                voice = speakers[-1]
            speakers.append(voice)
            last_end = quotation.end
        return speakers

    def _sentences_in(self, stretch: Span) -> int:
        return self._text.segmentation.sentence_at(stretch.end) - self._text.sentence(stretch)

    def _saying_beside(self, quotation: Span) -> Wording | None:
        """The verb of saying that shares a sentence with either end of a quotation."""
        at = bisect_left(self._sayings, quotation.start, key=lambda wording: wording.word.start)
        sentence_at = self._text.segmentation.sentence_at
        before = [w for w in self._sayings[max(at - 1, 0) : at] if w.sentence == sentence_at(quotation.start)]
        after = [w for w in self._sayings[at : at + 1] if w.sentence == sentence_at(quotation.end - 1)]
        last_mark = self._text.text[quotation.end - 2]
        if last_mark in "?!":  # `"Why?" Tessa asked.` is split after the mark.
            following = sentence_at(quotation.end) + 1
            after += [w for w in self._sayings[at : at + 1] if w.sentence == following and _ends_clause(w)]
        return next(iter(after + before if last_mark == "," else before + after), None)

    def _accordings(self) -> list[tuple[int, Voice | None]]:
        """Each sentence that is `according to` someone. `Sorted according to size` reports nothing."""
        text, found = self._text, []
        for at, form in enumerate(text.forms):
            if form != "according" or text.forms[at + 1 : at + 2] != ["to"]:
                continue
            voice = self._noun_after(at + 1)
            is_set_off = at == 0 or not has_content(text.forms[at - 1]) or text.forms[at - 1] in ("but", "and", "that")
            if is_set_off or (voice and _can_tell(voice.role.other)):
                found.append((text.sentence(text.spans[at]), voice))
        return found

    def _noun_after(self, place: int) -> Voice | None:
        """The head of the noun phrase that follows a word: the last noun before a preposition, a verb or a mark."""
        text, voice = self._text, None
        for at in range(place + 1, min(place + _LONGEST_SOURCE, len(text.forms))):
            form = text.forms[at]
            if voice and (form in english.PREPOSITIONS | english.DETERMINERS or form in ",.;:()"):
                break
            if role := self._nouns.get(text.spans[at].start):
                voice = Voice(role, text.spans[place])
        return voice

    @cached_property
    def _nouns(self) -> dict[int, Tie]:
        """Each referent as the filler of a role, by where its words start."""
        return {
            span.start: Tie("Source", clause.box, (), True, term, "", self._model)
            for term in self._model.structure.referents()
            for clause in term.concepts
            if clause.concept and clause.concept.pos == "n" and clause.predicate not in ("time", "proposition")
            for span in clause.spans
        }


def _is_tag(verb: Wording) -> bool:
    """Whether a verb with its subject is set off by a comma and has no complement after it."""
    if verb.predicate.lemma not in _TAGS or verb.form is not Form.TENSED:
        return False
    is_set_off = len(verb.lead) < len(verb.gap) and verb.gap[-len(verb.lead) - 1] in (",", '"')
    is_plain = (english.SUBORDINATORS | english.COORDINATORS | english.WH_WORDS | {"as"}).isdisjoint(verb.lead)
    return is_set_off and is_plain and verb.has_subject and _ends_clause(verb)


def _ends_clause(verb: Wording) -> bool:
    return not verb.rest or verb.rest[0] in (".", ",", "on", "in", "at") or verb.rest[0].endswith("day")


def _can_tell(source: Individual) -> bool:
    tellers = "report study survey source official police witness analyst expert document record figure estimate"
    return bool(source.names) or source.lemma in tellers.split()
