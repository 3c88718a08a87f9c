"""What a DRS leaves to its English text: sentences, voice, prepositions, and the words for speaker and hearer."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from drsalign.drs import Document, Span
from drsalign.lexicon import wordnet
from drsalign.text import english

MAX_PHRASE = 400
"""No phrase grows past this many characters, and no more of a span is read. That keeps output linear in the DRS."""
FAR = 8
"""No rule looks further into a gap than this many words, so a long gap costs no more than a short one."""

_REACH = 5
"""How many words before a predicate may be its auxiliaries: `would not really have been`."""


class Surroundings:
    """The words round any span of a document, in lower case, each found in logarithmic time."""

    def __init__(self, document: Document) -> None:
        self.text, self.segmentation = document.text, document.segmentation
        self.spans = self.segmentation.words.spans
        self.forms = [form.lower() for form in self.segmentation.words.forms]

    def written(self, span: Span | None) -> str:
        return self.text[span.start : span.end] if span else ""

    def form(self, span: Span) -> str:
        return self.text[span.start : min(span.end, span.start + MAX_PHRASE)].lower().replace("’", "'")

    def first_form(self, span: Span) -> str:
        return self.form(span).partition(" ")[0]

    def index(self, offset: int) -> int:
        """The place in `forms` and `spans` of the first word that does not start before a character."""
        return bisect_left(self.spans, (offset, 0))

    def sentence(self, span: Span) -> int:
        return self.segmentation.sentence_at(span.start)

    def may_be_negative(self, span: Span | None) -> bool:
        """Whether the sentence of `span`, or with no span the text, has a negative word or is unknown."""
        if span:
            return self.sentence(span) in self._negative_sentences
        return bool(self._negative_sentences) or not self.forms

    def before(self, span: Span) -> list[str]:
        """The few words before a span, nearest first, without adverbs."""
        return [self.forms[at] for at in self._preceding(span) if not is_adverb(self.forms[at])]

    def auxiliary(self, predicate: Span) -> str:
        """The word before a predicate, not counting adverbs and negators."""
        return next((form for form in self.before(predicate) if form not in english.NEGATORS), "")

    def previous(self, span: Span, skipping: frozenset[str] = frozenset()) -> str:
        return next((self.forms[at] for at in self._preceding(span) if self.forms[at] not in skipping), "")

    def last(self, span: Span, among: frozenset[str]) -> Span | None:
        """The nearest of the few words before a span that is in `among`."""
        return next((self.spans[at] for at in self._preceding(span) if self.forms[at] in among), None)

    def after(self, span: Span, count: int) -> list[str]:
        """The next words, with empty ones beyond the end of the text."""
        at = self.index(span.end)
        return (self.forms[at : at + count] + [""] * count)[:count]

    def between(self, left: Span, right: Span) -> list[str]:
        """The words between two spans, or the first few."""
        at = self.index(left.end)
        return self.forms[at : min(self.index(right.start), at + FAR)]

    def whole(self, span: Span) -> Span:
        """A span with the rest of its word, as the PMB splits `Every|one`, and `no one` counts as one word."""
        if self.form(span) not in english.PRONOUN_ENDINGS:
            return span
        at = self.index(span.start + 1) - 1
        if self.forms[at - 1 : at + 1] == ["no", "one"]:
            at -= 1
        return Span(min(self.spans[at].start, span.start), span.end)

    def with_particles(self, verb: Span, lemma: str) -> Span:
        """A verb's span with the words of its lemma that follow at once: `took place`."""
        particles = lemma.split("_")[1:]
        if particles and all(particles) and self.after(verb, len(particles)) == particles:
            return Span(verb.start, self.spans[self.index(verb.end) + len(particles) - 1].end)
        return verb

    def _preceding(self, span: Span) -> range:
        at = self.index(span.start)
        return range(max(at - _REACH, 0), at)[::-1]

    @cached_property
    def _negative_sentences(self) -> set[int]:
        negative = english.NEGATORS | english.NEGATIVE_PRONOUNS
        return {self.sentence(span) for form, span in zip(self.forms, self.spans, strict=True) if form in negative}

    @cached_property
    def pronouns(self) -> dict[tuple[str, int], list[Span]]:
        """The personal pronouns for `speaker` or `hearer` in each sentence."""
        found = defaultdict(list)
        for form, span in zip(self.forms, self.spans, strict=True):
            is_lets = form == "'s" and self.previous(span) == "let"
            if is_lets or (form in english.FIRST_PERSON and self.written(span) != "US"):
                found["speaker", self.sentence(span)].append(span)
            elif form in english.SECOND_PERSON:
                found["hearer", self.sentence(span)].append(span)
        return found


def is_adverb(form: str) -> bool:
    """Whether a word is an adverb that leaves the claim as it is, as `only` and `nearly` do not."""
    has_suffix = form.endswith("ly") and form not in ("only", "merely", "simply", "nearly")
    return form in english.MEDIAL_ADVERBS or (has_suffix and bool(wordnet.senses(form, "r")))
