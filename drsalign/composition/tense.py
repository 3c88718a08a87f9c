"""An event's tense, aspect, modality and negation: the auxiliaries that say them, and the boxes that they open."""

from dataclasses import dataclass, replace
from typing import Self

from drsalign.composition.discourse import Discourse
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.inflection import Form, conjugate
from drsalign.composition.lexicon import Frame

_MODALS = {
    **dict.fromkeys(("can", "could", "may", "might"), "POSSIBILITY"),
    **dict.fromkeys(("must", "should", "had to"), "NECESSITY"),
}
_STATIVE = ("be", "have", "own", "know", "want", "need", "seem", "include", "contain", "cost", "believe", "remain")


@dataclass(slots=True)
class Event:
    """An event that is planned before its words are, so that what precedes the verb can refer to it."""

    variable: str
    outer: Box
    """Where the subject and the time go."""
    box: Box
    """Where the event and its complements go: below any negation or modal."""
    form: Form
    modal: Word | None = None
    negation: Word | None = None
    perfect: bool = False
    progressive: bool = False
    time: str = ""
    dated: bool = False
    elided: bool = False
    """Whether its auxiliaries are an earlier verb's, as `charged` has them in `was arrested and charged`."""

    def __str__(self) -> str:
        return self.variable

    @classmethod
    def bare(cls, discourse: Discourse, box: Box, form: Form, timed: bool = False) -> Self:
        """An event in just that form, with no auxiliaries. If `timed`, it has a time of its own."""
        return cls(discourse.variable("e"), box, box, form, time=discourse.variable("t") if timed else "")

    @classmethod
    def finite(cls, discourse: Discourse, box: Box, plain_tense: bool = False) -> Self:
        """An event with a tense or a modal. If `plain_tense`, it is a positive simple past or present."""
        # Now and then a verb leaves the tense in which the text is told.
        stray = discourse.chance(0.03 if plain_tense else 0.17)
        event = cls.bare(discourse, box, "past" if discourse.past != stray else "present")
        future = "would" if discourse.past and discourse.counts["p"] else "will"
        choices = f"simple*{36 if event.form == 'past' else 9}|perfect*6|progressive*2|{future}*2|modal*2"
        style = "simple" if plain_tense else discourse.one_of(choices)
        event.perfect = style == "perfect"
        event.progressive = style == "progressive" or (event.perfect and discourse.chance(0.1))
        if style in ("modal", future):
            event.modal = Word(discourse.pick(list(_MODALS)) if style == "modal" else future)
        if style != "modal":
            event.time = discourse.variable("t")
        if (
            not plain_tense
            and discourse.chance(0.15 if event.modal else 0.05)
            and not (event.modal and " " in event.modal.text)
        ):
            event.negation = Word("not" if event.modal else discourse.one_of("not*6|n't*2|never"))
        # `cannot` denies a possibility, where `may not` and `must not` deny what is under them.
        scopes = [(event.negation, "NEGATION"), (event.modal, event.modal and _MODALS.get(event.modal.text))]
        for word, relation in scopes if event.modal and event.modal.text in ("can", "could") else scopes[::-1]:
            if word and relation:
                event.box = discourse.subordinate(word, event.box, relation)
        return event

    def sharing_auxiliaries(self, discourse: Discourse) -> tuple[Word, Self]:
        """An `and`, and the next event under the same auxiliaries, with a time of its own."""
        conjunction, box = discourse.join("and", self.box)
        time = discourse.variable("t") if self.tensed else ""
        return conjunction, replace(
            self, variable=discourse.variable("e"), outer=box, box=box, time=time, dated=False, elided=True
        )

    @property
    def is_past(self) -> bool:
        return not self.modal and (self.perfect or self.form == "past")

    @property
    def tensed(self) -> bool:
        """Whether its verb places it in time. In gold, a modal other than `will` or `would` does not."""
        return self.form in ("past", "present") and not (self.modal and self.modal.text in _MODALS)

    def timed(self, word: Word) -> Word:
        """Have `word` introduce the event's time."""
        return word.evoke(self.outer, f"REF {self.time}", f"time.n.08 {self.time}").evoke(
            self.box, f"Time {self} {self.time}"
        )


def verb_group(event: Event, frame: Frame, plural: bool, adverb: Phrase, reduced: bool = False) -> tuple[Phrase, Word]:
    """The auxiliaries, negation, `adverb` and main verb, and that verb alone. A `reduced` passive drops its `be`."""
    lemma, *particles = frame.head.text.split()
    chain: list[tuple[str, Form]] = []
    if event.perfect:
        chain.append(("have", "participle"))
    if event.progressive and lemma not in _STATIVE and not frame.adjectival and not (event.perfect and frame.passive):
        chain.append(("be", "ing"))
    if (frame.passive or frame.adjectival) and not reduced:
        chain.append(("be", "participle"))
    never = event.negation is not None and event.negation.text == "never"
    if event.negation and not (never or chain or event.modal or lemma == "be"):
        chain.append(("do", "base"))
    words = [event.modal] if event.modal else []
    form: Form = "base" if event.modal else event.form
    for auxiliary, following in chain:
        words.append(Word(conjugate(auxiliary, form, plural)))
        form = following
    verb = Word(lemma if frame.adjectival else conjugate(lemma, form, plural))
    words = [verb] if event.elided else [*words, verb]
    if event.tensed:
        now = f'TPR "now" {event.time}' if event.modal else f'{"TPR" if event.is_past else "EQU"} {event.time} "now"'
        # Gold puts a perfect's tense on the participle after `have`.
        event.timed(words[1 if event.perfect and not event.elided else 0]).evoke(event.outer, now)
    at = 1 if len(words) > 1 or lemma == "be" else 0
    words[at:at] = [event.negation] if event.negation else adverb
    return words + plain(" ".join(particles)), verb
