"""Verb phrases and the clauses that they make with a subject."""

from collections.abc import Callable
from typing import NamedTuple

from drsalign.composition import adjuncts, arguments, nouns, sentences
from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Box, Phrase, Word, capitalised, plain
from drsalign.composition.lexicon import CLAUSAL, Frame, Slot, frames_with_subject
from drsalign.composition.tense import Event, verb_group

_DETERMINERS = {"be.v.01": "a", "be.v.08": "a", "be.v.02": "the", "elect.v.01": "none", "appoint.v.02": "none"}
"""Those that a verb calls for in what it says its subject or object is."""
_OPENINGS = {"whether": "whether*3|if|how|why", "that": "that*4|", "say": "that*8|*9|:|,"}
"""What a finite complement starts with. Only `say` takes a quotation, after a colon or a comma."""


class Statement(NamedTuple):
    """A finite clause, with the event of its last verb phrase."""

    phrase: Phrase
    subject: Referent
    event: Event
    embeds: bool = False
    """Whether it ends in an open clause or under a `no`, which would seem to own whatever came next."""

    @property
    def box(self) -> Box:
        """The box from which the text goes on."""
        return self.event.outer


class Gap(NamedTuple):
    """A complement that stands elsewhere. `marker` is the fronted word that carries its role, if there is one."""

    slot: Slot
    referent: Referent
    marker: Word | None = None


def is_simple(frame: Frame) -> bool:
    return not any(slot.clausal for slot in frame.complements)


def is_deed(frame: Frame) -> bool:
    """Whether the subject does it on purpose."""
    return frame.subject.role == "Agent" and is_simple(frame) and not frame.adjectival


def frame_for(discourse: Discourse, kind: str, fits: Callable[[Frame], bool] = lambda _: True) -> Frame:
    """A frame that takes `kind` as its subject, and that `fits` if one can be found."""
    frames = frames_with_subject(kind)
    if kind in ("person", "org") and discourse.chance(0.15):
        frames = discourse.gold.frames
    # Drawing is faster than filtering. The limit ends the search for a kind that has no frame to fit.
    for _ in range(60):
        if fits(frame := discourse.pick(frames)) and (is_simple(frame) or discourse.grows(0.9)):
            break
    return frame


def verb_phrase(
    discourse: Discourse, event: Event, subject: Referent, fits: Callable[[Frame], bool] = lambda _: True
) -> Phrase:
    """A predicate with any verb that suits `subject`."""
    return predicate(discourse, event, frame_for(discourse, subject.kind, fits), subject)


def statement(discourse: Discourse, box: Box, fronting: float = 0, plain_tense: bool = False) -> Statement:
    """A subject and one or more verb phrases. `fronting` is the chance of an adverbial before them."""
    frame = discourse.pick(discourse.gold.frames if discourse.chance(0.12) else discourse.lexicon.frames)
    if not is_simple(frame) and not discourse.grows(0.9):
        frame = frame_for(discourse, discourse.pick(frame.subject.kinds), is_simple)
    if frame.subject.kinds[0] == "person" and discourse.chance(0.015):
        return _denial(discourse, box, frame)
    event, phrase, taken = Event.finite(discourse, box, plain_tense), [], _roles(frame)
    if discourse.chance(fronting):
        if (event.is_past or event.modal) and discourse.chance(0.6):
            phrase = adjuncts.when(discourse, event)
        elif event.box is box:
            phrase = adjuncts.circumstance(discourse, event, Referent("", box, ""), False, taken)
        phrase += plain("," if phrase and discourse.chance(0.75) else "")
    words, subject = arguments.argument(discourse, box, frame.subject.kinds)
    if discourse.chance(0.012) and not phrase:
        words += plain(discourse.one_of(", however ,*2|, meanwhile ,|, for example ,"))
    return predicates(discourse, phrase + words, subject, event, frame, taken)


def _denial(discourse: Discourse, box: Box, frame: Frame) -> Statement:
    """As in `no passengers were hurt`."""
    no, event = Word("no"), Event.finite(discourse, box, plain_tense=True)
    event.box = discourse.subordinate(no, box, "NEGATION")
    words, subject = nouns.common(discourse, event.box, "person", determiner="none")
    no.evoke(event.box, f"REF {subject}")
    return Statement([no, *words, *predicate(discourse, event, frame, subject)], subject, event, embeds=True)


def predicates(
    discourse: Discourse, start: Phrase, subject: Referent, event: Event, frame: Frame, taken: set[str] | None = None
) -> Statement:
    """Finish a clause after its subject: one verb phrase, and perhaps more."""
    events, opened = discourse.counts["e"], discourse.open_clauses
    phrase = start + predicate(discourse, event, frame, subject, taken=taken)
    nested = discourse.counts["e"] > events
    # The more clauses the first verb phrase holds, the less clear it is whose subject a second one shares.
    if discourse.grows(0.02 if discourse.open_clauses > opened else 0.12 if nested else 0.25):
        for text in discourse.one_of("and*10|but*3|, and*2").split():
            conjunction, box = discourse.join(text, event.outer)
            phrase += [*plain("," if text != "," and discourse.chance(0.6 if nested else 0.2) else ""), conjunction]
            event = Event.finite(discourse, box, plain_tense=discourse.chance(0.6))
            with discourse.nested(0.3 if text == "," else 0.8):
                phrase += verb_phrase(discourse, event, subject)
    return Statement(phrase, subject, event, discourse.open_clauses > opened)


def predicate(
    discourse: Discourse,
    event: Event,
    frame: Frame,
    subject: Referent,
    gap: Gap | None = None,
    reduced: bool = False,
    taken: set[str] | None = None,
) -> Phrase:
    """A verb with its auxiliaries, complements and adjuncts. A subject with no variable is left unsaid."""
    phrase, verb = main_verb(event, frame, subject, adjuncts.adverb(discourse, event), reduced)
    parts = _plan(discourse, event, frame, gap, reduced)
    twin = _twin(discourse, event, frame, subject, phrase) if not gap and discourse.chance(0.04) else None
    controller, taken, events = subject, taken or _roles(frame), discourse.counts["e"]
    for position, part in enumerate(parts, 1):
        last = position == len(parts)
        if isinstance(part, str):
            phrase += adjuncts.trailing(discourse, event, part, subject, last, taken)
            continue
        if gap and gap.slot is part:
            words, filler, marker = list[Word](), gap.referent, gap.marker
        else:
            (words, filler), marker = _complement(discourse, event, frame, part, verb, subject, controller, last), None
        preposition = [] if marker else plain(part.preposition)
        (marker or (preposition or [verb])[0]).evoke(event.box, f"{part.role} {event} {filler}")
        if twin:
            twin[1].evoke(twin[0].box, f"{part.role} {twin[0]} {filler}")
        controller = filler if part.is_object and filler.kind in ("person", "org") else controller
        phrase += preposition + words
    shares = event.modal or event.perfect or event.progressive or frame.passive or not event.tensed
    if (
        shares
        and not (gap or event.negation or frame.adjectival)
        and events == discourse.counts["e"]
        and discourse.grows(0.12)
    ):
        phrase += _conjunct(discourse, event, frame, subject, reduced)
    return phrase


def main_verb(
    event: Event, frame: Frame, subject: Referent, adverb: Phrase, reduced: bool = False
) -> tuple[Phrase, Word]:
    """The verb group with the event and its subject's role, and the verb alone."""
    phrase, verb = verb_group(event, frame, subject.plural, adverb, reduced)
    verb.evoke(event.box, f"REF {event}", f"{frame.head.concept} {event}")
    if subject.variable and frame.subject.role != "-":
        reverse = frame.subject.role == "Attribute"
        verb.evoke(event.box, f"{frame.subject.role} " + (f"{subject} {event}" if reverse else f"{event} {subject}"))
    return phrase, verb


def _twin(
    discourse: Discourse, event: Event, frame: Frame, subject: Referent, phrase: Phrase
) -> tuple[Event, Word] | None:
    """Add to `phrase` a verb that will share the object, as in `wrote and edited the book`."""
    if event.negation or frame.passive or frame.adjectival or [slot.is_object for slot in frame.complements] != [True]:
        return None
    other = discourse.pick([f for f in discourse.lexicon.frames if f.complements == frame.complements] or [frame])
    if other.head.text == frame.head.text or other.subject != frame.subject:
        return None
    conjunction, second = event.sharing_auxiliaries(discourse)
    words, verb = main_verb(second, other, subject, [])
    phrase += [conjunction, *words]
    return second, verb


def _conjunct(discourse: Discourse, event: Event, frame: Frame, subject: Referent, reduced: bool) -> Phrase:
    """A further verb phrase under the same auxiliaries or `to`."""
    other = frame_for(discourse, subject.kind, lambda f: f.passive == frame.passive and not f.adjectival)
    if other.passive != frame.passive or other.adjectival:
        return []
    conjunction, second = event.sharing_auxiliaries(discourse)
    with discourse.nested():
        return [conjunction, *predicate(discourse, second, other, subject, reduced=reduced)]


def proposition(discourse: Discourse, box: Box, word: Word, opening: str) -> tuple[Phrase, Referent]:
    """A finite clause after `opening`, such as `that`, and the proposition that `word` introduces for it."""
    content = discourse.box(box)
    referent = attribution(
        discourse, box, word, content, "proposition" if opening in ("that", "", ":", ",") else "question"
    )
    discourse.open_clauses += 1
    phrase, content = sentences.extended(discourse, statement(discourse, content, fronting=0.04))
    if opening in (":", ","):
        return [
            *plain(f"{opening} “"),
            *capitalised(phrase[: -1 if phrase[-1].text == "," else None]),
            Word("”"),
        ], referent
    if opening in ("that", "") and discourse.grows(0.1):
        conjunction, content = discourse.join("and", content)
        phrase += [*plain(discourse.one_of(",|")), conjunction, Word("that"), *statement(discourse, content).phrase]
    return plain(opening) + phrase, referent


def attribution(discourse: Discourse, box: Box, verb: Word, content: Box, lemma: str = "proposition") -> Referent:
    """Have `verb` introduce a proposition, which holds what is said in `content`."""
    p = discourse.variable("p")
    verb.evoke(box, f"REF {p}", f"ATTRIBUTION {content}", f"{lemma}.n.01 {p}")
    return Referent(p, box, "proposition")


def _roles(frame: Frame) -> set[str]:
    return {slot.role for slot in (frame.subject, *frame.complements)}


def _plan(discourse: Discourse, event: Event, frame: Frame, gap: Gap | None, reduced: bool) -> list[Slot | str]:
    """The complements and adjuncts that will follow the verb, in order."""
    by_phrase = 0.8 if reduced else 0.55
    parts: list[Slot | str] = [
        slot
        for slot in frame.complements
        if not slot.optional
        or (gap and gap.slot is slot)
        or discourse.chance(by_phrase if slot.preposition == "by" else 0.4)
    ]
    clausal = any(isinstance(part, Slot) and set(part.kinds) & set(CLAUSAL) for part in parts)
    finite = any(isinstance(part, Slot) and part.kinds[0] in ("that", "whether") for part in parts)
    if frame.adjectival or frame.head.text == "be" or (clausal and not finite):
        return parts
    # After a finite clause an adjunct would be read as that clause's, so it is rare there, and goes before it.
    chances = [
        ("when", 0 if event.dated else 0.06 if event.form == "present" and not event.modal else 0.25),
        ("circumstance", 0.06 if finite else 0.22),
        ("circumstance", 0 if finite else 0.03),
        ("adverb", 0 if finite else 0.015 if parts else 0.15),
    ]
    extras = [style for style, probability in chances if discourse.grows(probability)]
    if reduced and not parts and not extras:
        extras = ["when"]
    objects = sum(isinstance(part, Slot) and part.is_object for part in parts)
    for extra in extras:
        latest = len(parts) - 1 if finite else len(parts)
        parts.insert(latest if discourse.chance(0.7) else discourse.random.randint(objects, latest), extra)
    return parts


def _complement(
    discourse: Discourse,
    event: Event,
    frame: Frame,
    slot: Slot,
    verb: Word,
    subject: Referent,
    controller: Referent,
    last: bool,
) -> tuple[Phrase, Referent]:
    kind, box = discourse.pick(slot.kinds), event.box
    if kind == "job" or (frame.head.text == "be" and not slot.preposition):
        return arguments.predicative(discourse, box, kind, controller, last, _DETERMINERS.get(frame.head.concept, ""))
    if kind not in CLAUSAL:
        return arguments.argument(discourse, box, tuple(k for k in slot.kinds if k not in CLAUSAL), subject, last)
    with discourse.nested(0.85):
        if kind in _OPENINGS:
            openings = _OPENINGS["say" if kind == "that" and frame.head.text == "say" else kind]
            return proposition(discourse, box, verb, discourse.one_of(openings))
        direct = kind == "ing" or slot.role == "PartOf"
        inner = Event.bare(discourse, box if direct else discourse.box(box), "ing" if kind == "ing" else "base")
        filler = Referent(inner.variable, box, "event") if direct else attribution(discourse, box, verb, inner.box)
        fits = (lambda _: True) if frame.subject.role == "Theme" or discourse.chance(0.15) else is_deed
        phrase = verb_phrase(discourse, inner, controller, fits)
    return plain("to" if kind == "to" else "") + phrase, filler
