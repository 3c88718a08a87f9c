"""What the words round a predicate show and its DRS does not: its form, its auxiliaries, and what opens its clause."""

from enum import Enum, auto
from functools import cached_property

from drsalign.drs import Span
from drsalign.extraction.individuals import Individual
from drsalign.extraction.surroundings import is_adverb
from drsalign.text import english
from drsalign.text.words import has_content

_LONGEST_GROUP = 6
"""The most words of a verb group before its verb: `would not really have been able`."""
_LONGEST_SUBJECT = 12
"""In words. What opens a clause is not sought further back."""
_FINITE_AUXILIARIES = (english.AUXILIARIES | english.MODALS) - english.word_set("be been being having getting gotten")
_GROUP = english.AUXILIARIES | english.MODALS | english.NEGATORS
_GROUP |= english.word_set("to having almost nearly please longer")
_NO_SUBJECTS = english.COORDINATORS | english.PREPOSITIONS | english.SUBORDINATORS | {"", "so", "thus", "thereby"}
_NO_SUBJECTS -= english.RELATIVE_PRONOUNS
_MISTAKEN = english.word_set("provided providing assuming supposing long soon")
"""Words of conjunctions that the parser may take for predicates."""
_WORD_JOINERS = frozenset("-'/&$%.")
"""Marks that may stand inside a noun phrase."""


class Form(Enum):
    TENSED = auto()
    """With a finite auxiliary or ending, or with a subject and a tense."""
    INFINITIVE = auto()
    """After `to`."""
    BASE = auto()
    GERUND = auto()
    """Any form in `-ing` that has no finite auxiliary."""
    PARTICIPLE = auto()


class Wording:
    """The words from the `earlier` predicate, or from the start of the sentence, up to this one's `word`."""

    def __init__(self, predicate: Individual, word: Span, earlier: Span | None) -> None:
        text = predicate.surroundings
        self.predicate, self.word, self.sentence = predicate, word, text.sentence(word)
        self.own_form = text.first_form(word)
        self.place = text.index(word.start)
        sentence = text.segmentation.sentence_words[self.sentence] if text.forms else range(0)
        self.sentence_words = sentence
        floor = max(text.index(earlier.end) if earlier else 0, sentence.start)
        start = self.place
        while start > max(floor, self.place - _LONGEST_GROUP) and _is_in_group(text.forms[start - 1]):
            start -= 1
        is_inflected = predicate.pos == "v" and not self.is_base
        if is_inflected and start < self.place and text.forms[self.place - 1] in english.MODALS - {"'d"}:
            start = self.place  # No modal comes before an inflected verb: `Brian May wrote`, `the will stated`.
        self.group = text.forms[start : self.place]
        """Its auxiliaries, negators and adverbs, and `to`."""
        self.opener = text.forms[start - 1] if start > sentence.start else ""
        """The word before those, or nothing at the start of a sentence."""
        self.gap = text.forms[max(floor, start - _LONGEST_SUBJECT) : start]
        """The last of the words between the earlier predicate and the group."""
        self.rest = text.forms[self.place + 1 : min(sentence.stop, self.place + _LONGEST_SUBJECT)]
        """The first of the words that follow it in its sentence."""

    @cached_property
    def lead(self) -> list[str]:
        """The part of `gap` that no punctuation parts from the group: as a rule a conjunction and the subject."""
        return _unbroken(self.gap[::-1])[::-1]

    @property
    def clause(self) -> list[str]:
        """The words round it, as far as punctuation."""
        return self.lead + self.group + _unbroken(self.rest)

    @property
    def has_subject(self) -> bool:
        """Whether a word that may be its subject stands straight before its group."""
        return bool(self.lead) and self.opener not in _NO_SUBJECTS

    @property
    def is_conjunct(self) -> bool:
        """Whether it follows `and` or the like with no subject of its own."""
        return self.opener in english.COORDINATORS

    @property
    def is_base(self) -> bool:
        return self.predicate.pos == "v" and self.own_form == self.predicate.lemma.partition("_")[0]

    @property
    def is_ing(self) -> bool:
        return self.own_form.endswith("ing") and not self.is_base

    @cached_property
    def tense(self) -> str | None:
        return min(filter(None, (time.other.tense for time in self.predicate.labelled["Time"])), default=None)

    @cached_property
    def form(self) -> Form:
        before_to = self.group[: self.group.index("to")] if "to" in self.group else self.group
        if not _FINITE_AUXILIARIES.isdisjoint(before_to):
            return Form.TENSED
        if self.is_ing or {"being", "having"}.intersection(self.group):
            return Form.GERUND
        if "to" in self.group:
            return Form.INFINITIVE
        if self.is_base:
            has_tense = self.tense in ("past", "present") or self.opener in english.SUBJECT_PRONOUNS
            is_tensed = self.has_subject and has_tense and self.opener not in english.ONLY_OBJECT_PRONOUNS
            return Form.TENSED if is_tensed else Form.BASE
        has_ending = self.own_form.endswith("s") or self.own_form in english.PAST_TENSES
        if self.tense or has_ending or self.opener in english.SUBJECT_PRONOUNS:
            return Form.TENSED
        return Form.PARTICIPLE

    def is_opened_by(self, phrases: tuple[str, ...]) -> bool:
        """Whether one of some conjunctions, such as `as long as`, stands before its subject or among its adverbs."""
        words = f" {' '.join(self._opening)} "
        return any(f" {phrase} " in words for phrase in phrases)

    @cached_property
    def _opening(self) -> list[str]:
        """The lead, with the start of a conjunction that was taken for the earlier predicate."""
        start = self.place - len(self.group) - len(self.lead)
        before = self.predicate.surroundings.forms[max(start - 2, 0) : start]
        if len(self.lead) == len(self.gap) and _MISTAKEN.intersection(before[-1:]):
            return before + self.lead
        return self.lead


def _is_in_group(form: str) -> bool:
    return (form in _GROUP or is_adverb(form)) and form not in ("so", "without", "nor")


def _unbroken(forms: list[str]) -> list[str]:
    """The words up to the first punctuation."""
    for at, form in enumerate(forms):
        if not has_content(form) and form not in _WORD_JOINERS:
            return forms[:at]
    return forms
