"""What a DRS leaves to its English text: sentences, voice, prepositions, and the words for speaker and hearer."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from drsalign.drs import Span
from drsalign.lexicon import wordnet
from drsalign.text.english import FIRST_PERSON, NEGATIVE_PRONOUNS, NEGATORS, SECOND_PERSON, word_set

DEICTICS = {"speaker": FIRST_PERSON, "hearer": SECOND_PERSON}

_ADVERBS = word_set("also always already still just even ever yet all both often then now so too very soon once")
_TOKEN = re.compile(r"n['’]t\b|\w+?(?=n['’]t\b)|['’](?:s|m|re|ve|d|ll)\b|\w+|\S", re.IGNORECASE)
_SENTENCE_END = re.compile(
    r"(?<![.!?])(?:[.!?]*[!?]|(?<!\b[A-Z])(?<!\b[A-Z][rst])(?<!\bMrs)(?<!\bProf)(?<!\.\w)\.+(?=\W{0,3}\s\W{0,9}[A-Z0-9]|$))"
)


class Words:
    """A text as lower-case tokens, for looking around a span in logarithmic time."""

    def __init__(self, text: str) -> None:
        self.text = text
        found = list(_TOKEN.finditer(text))
        self.spans = [Span(*token.span()) for token in found]
        self.forms = [_normal(token[0]) for token in found]
        self._starts = [span.start for span in self.spans]
        ends = list(_SENTENCE_END.finditer(text))
        self._sentence_ends = [end.end() for end in ends]
        self._questions = {number for number, end in enumerate(ends) if "?" in end[0]}
        self._negative: set[int] = set()
        self._pronouns: dict[tuple[str, int], list[Span]] = {}
        for previous, form, span in zip(["", *self.forms], self.forms, self.spans, strict=False):
            if form in NEGATORS or form in NEGATIVE_PRONOUNS:
                self._negative.add(self.sentence(span))
            for deictic, pronouns in DEICTICS.items():
                is_us = deictic == "speaker" and (previous, form) == ("let", "'s")
                if is_us or (form in pronouns and text[span.start : span.end] != "US"):
                    self._pronouns.setdefault((deictic, self.sentence(span)), []).append(span)

    def form(self, span: Span) -> str:
        return _normal(self.text[span.start : min(span.end, span.start + 100)])

    def sentence(self, span: Span) -> int:
        return bisect_right(self._sentence_ends, span.start)

    def is_question(self, span: Span | None) -> bool:
        """Whether the sentence of `span` is a question or, with no span, whether any is."""
        return self.sentence(span) in self._questions if span else bool(self._questions)

    def may_be_negative(self, span: Span | None) -> bool:
        """Whether the sentence of `span`, or with no span the text, has a negative word or is unknown."""
        return self.sentence(span) in self._negative if span else bool(self._negative) or not self.forms

    def pronouns(self, deictic: str, near: Span) -> Sequence[Span]:
        """The personal pronouns for `speaker` or `hearer` in the sentence of `near`."""
        return self._pronouns.get((deictic, self.sentence(near)), ())

    def before(self, span: Span) -> list[str]:
        """The few words before a span, nearest first, without adverbs."""
        at = bisect_left(self._starts, span.start)
        return [form for form in reversed(self.forms[max(at - 5, 0) : at]) if not _is_adverb(form)]

    def previous(self, span: Span, skipping: frozenset[str] = frozenset()) -> str:
        at = bisect_left(self._starts, span.start)
        return next((form for form in reversed(self.forms[max(at - 3, 0) : at]) if form not in skipping), "")

    def last(self, span: Span, among: frozenset[str]) -> Span | None:
        """The nearest of the few words before a span that is in `among`."""
        at = bisect_left(self._starts, span.start)
        return next((self.spans[n] for n in reversed(range(max(at - 5, 0), at)) if self.forms[n] in among), None)

    def after(self, span: Span) -> list[str]:
        at = bisect_left(self._starts, span.end)
        return self.forms[at : at + 2]

    def between(self, left: Span, right: Span) -> list[str]:
        """The words between two spans, or the first few."""
        at = bisect_left(self._starts, left.end)
        return self.forms[at : min(bisect_left(self._starts, right.start), at + 8)]

    def whole(self, span: Span) -> Span:
        """A span with the rest of its word, as the PMB splits `Every|one`, and `no one` counts as one word."""
        at = bisect_right(self._starts, span.start) - 1
        if at < 0 or self.form(span) not in ("one", "body", "thing", "where"):
            return span
        at -= at > 0 and self.forms[at - 1 : at + 1] == ["no", "one"]
        return Span(self.spans[at].start, span.end)

    def with_particles(self, verb: Span, lemma: str) -> Span:
        """A verb's span with the words of its lemma that follow at once: `took place`."""
        at = bisect_left(self._starts, verb.end)
        rest = lemma.split("_")[1:]
        return (
            Span(verb.start, self.spans[at + len(rest) - 1].end)
            if rest == self.forms[at : at + len(rest)] != []
            else verb
        )

    def indices(self, span: Span) -> range:
        """The places in `forms` and `spans` of the tokens that start in a span."""
        return range(bisect_left(self._starts, span.start), bisect_left(self._starts, span.end))


def _normal(word: str) -> str:
    return word.lower().replace("’", "'")


def _is_adverb(form: str) -> bool:
    if form.endswith("ly") and form not in ("only", "merely", "simply", "nearly"):
        return bool(wordnet.senses(form, "r"))
    return form in _ADVERBS
