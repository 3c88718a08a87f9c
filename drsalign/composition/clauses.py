"""Verb phrases and the clauses that they make with a subject."""

from collections.abc import Callable
from typing import NamedTuple

from drsalign.composition import adjuncts, arguments, nouns, sentences
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, capitalised, plain
from drsalign.composition.lexicon import CLAUSAL, Frame, Slot
from drsalign.composition.tense import Event, verb_group

_DETERMINERS = {"be.v.01": "a", "be.v.08": "a", "be.v.02": "the", "elect.v.01": "none", "appoint.v.02": "none"}
"""Those that a verb calls for in what it says its subject or object is."""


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


def frame_for(scene: Scene, kind: str, fits: Callable[[Frame], bool] = lambda _: True) -> Frame:
    """A frame that takes `kind` as its subject, and that `fits` if one can be found."""
    frames = scene.lexicon.by_subject["person" if kind == "job" else kind]
    if kind in ("person", "org") and scene.chance(0.15):
        frames = scene.harvest.frames
    for _ in range(60):
        if fits(frame := scene.pick(frames)) and (is_simple(frame) or scene.grows(0.9)):
            break
    return frame


def statement(scene: Scene, box: Box, fronting: float = 0, plain_tense: bool = False) -> Statement:
    """A subject and one or more verb phrases. `fronting` is the chance of an adverbial before them."""
    frame = scene.pick(scene.harvest.frames if scene.chance(0.12) else scene.lexicon.frames)
    if not is_simple(frame) and not scene.grows(0.9):
        frame = frame_for(scene, scene.pick(frame.subject.kinds), is_simple)
    if frame.subject.kinds[0] == "person" and scene.chance(0.015):
        return _denial(scene, box, frame)
    event, phrase, taken = Event.finite(scene, box, plain_tense), [], _roles(frame)
    if scene.chance(fronting):
        if (event.is_past or event.modal) and scene.chance(0.6):
            phrase = adjuncts.when(scene, event)
        elif event.box is box:
            phrase = adjuncts.circumstance(scene, event, Referent("", box, ""), False, taken)
        phrase += plain("," if phrase and scene.chance(0.75) else "")
    words, subject = arguments.argument(scene, box, frame.subject.kinds)
    if scene.chance(0.012) and not phrase:
        words += plain(scene.one_of(", however ,*2|, meanwhile ,|, for example ,"))
    return predicates(scene, phrase + words, subject, event, frame, taken)


def _denial(scene: Scene, box: Box, frame: Frame) -> Statement:
    """As in `no passengers were hurt`."""
    no, event = Word("no"), Event.finite(scene, box, plain_tense=True)
    event.box = scene.subordinate(no, box, "NEGATION")
    words, subject = nouns.common(scene, event.box, "person", determiner="none")
    no.evoke(event.box, f"REF {subject}")
    return Statement([no, *words, *predicate(scene, event, frame, subject)], subject, event, embeds=True)


def predicates(
    scene: Scene, start: Phrase, subject: Referent, event: Event, frame: Frame, taken: set[str] | None = None
) -> Statement:
    """Finish a clause after its subject: one verb phrase, and perhaps more."""
    events, opened = scene.counts["e"], scene.open_clauses
    phrase = start + predicate(scene, event, frame, subject, taken=taken)
    nested = scene.counts["e"] > events
    if scene.grows(0.02 if scene.open_clauses > opened else 0.12 if nested else 0.25):
        for text in scene.one_of("and*10|but*3|, and*2").split():
            conjunction = Word(text)
            box = scene.subordinate(conjunction, event.outer, "CONTRAST" if text == "but" else "CONTINUATION")
            phrase += [*plain("," if text != "," and scene.chance(0.6 if nested else 0.2) else ""), conjunction]
            event = Event.finite(scene, box, plain_tense=scene.chance(0.6))
            with scene.nested(0.3 if text == "," else 0.8):
                phrase += predicate(scene, event, frame_for(scene, subject.kind), subject)
    return Statement(phrase, subject, event, scene.open_clauses > opened)


def predicate(
    scene: Scene,
    event: Event,
    frame: Frame,
    subject: Referent,
    gap: Gap | None = None,
    reduced: bool = False,
    taken: set[str] | None = None,
) -> Phrase:
    """A verb with its auxiliaries, complements and adjuncts. A subject with no variable is left unsaid."""
    phrase, verb = _verb(event, frame, subject, adjuncts.adverb(scene, event), reduced)
    parts = _plan(scene, event, frame, gap, reduced)
    twin = _twin(scene, event, frame, subject, phrase) if not gap and scene.chance(0.04) else None
    controller, taken, events = subject, taken or _roles(frame), scene.counts["e"]
    for position, part in enumerate(parts, 1):
        last = position == len(parts)
        if isinstance(part, str):
            phrase += adjuncts.trailing(scene, event, part, subject, last, taken)
            continue
        if gap and gap.slot is part:
            words, filler, marker = list[Word](), gap.referent, gap.marker
        else:
            (words, filler), marker = _complement(scene, event, frame, part, verb, subject, controller, last), None
        preposition = [] if marker else plain(part.preposition)
        (marker or (preposition or [verb])[0]).evoke(event.box, f"{part.role} {event} {filler}")
        if twin:
            twin[1].evoke(twin[0].box, f"{part.role} {twin[0]} {filler}")
        controller = filler if part.is_object and filler.kind in ("person", "org") else controller
        phrase += preposition + words
    shares = event.modal or event.perfect or event.progressive or frame.passive or not event.tensed
    if shares and not (gap or event.negation or frame.adjectival) and events == scene.counts["e"] and scene.grows(0.12):
        phrase += _conjunct(scene, event, frame, subject, reduced)
    return phrase


def _verb(event: Event, frame: Frame, subject: Referent, adverb: Phrase, reduced: bool = False) -> tuple[Phrase, Word]:
    phrase, verb = verb_group(event, frame, subject.plural, adverb, reduced)
    verb.evoke(event.box, f"REF {event}", f"{frame.head.concept} {event}")
    if subject.variable and frame.subject.role != "-":
        reverse = frame.subject.role == "Attribute"
        verb.evoke(event.box, f"{frame.subject.role} " + (f"{subject} {event}" if reverse else f"{event} {subject}"))
    return phrase, verb


def _twin(scene: Scene, event: Event, frame: Frame, subject: Referent, phrase: Phrase) -> tuple[Event, Word] | None:
    """Add to `phrase` a verb that will share the object, as in `wrote and edited the book`."""
    if event.negation or [slot.is_object for slot in frame.complements] != [True]:
        return None
    others = [f for f in scene.lexicon.frames if f.complements == frame.complements and f.head.text != frame.head.text]
    if not others or frame.passive or frame.adjectival or (other := scene.pick(others)).subject != frame.subject:
        return None
    conjunction = Word("and")
    second = event.sharing_auxiliaries(scene, conjunction)
    words, verb = _verb(second, other, subject, [])
    phrase += [conjunction, *words]
    return second, verb


def _conjunct(scene: Scene, event: Event, frame: Frame, subject: Referent, reduced: bool) -> Phrase:
    """A further verb phrase under the same auxiliaries or `to`."""
    other = frame_for(scene, subject.kind, lambda f: f.passive == frame.passive and not f.adjectival)
    if other.passive != frame.passive or other.adjectival:
        return []
    conjunction = Word("and")
    with scene.nested():
        return [
            conjunction,
            *predicate(scene, event.sharing_auxiliaries(scene, conjunction), other, subject, None, reduced),
        ]


def proposition(scene: Scene, box: Box, word: Word, opening: str) -> tuple[Phrase, Referent]:
    """A finite clause after `opening`, such as `that`, and the proposition that `word` introduces for it."""
    content = scene.box(box)
    referent = attribution(
        scene, box, word, content, "proposition" if opening in ("that", "", ":", ",") else "question"
    )
    scene.open_clauses += 1
    phrase, content = sentences.extended(scene, statement(scene, content, fronting=0.04))
    if opening in (":", ","):
        return [
            *plain(f"{opening} “"),
            *capitalised(phrase[: -1 if phrase[-1].text == "," else None]),
            Word("”"),
        ], referent
    if opening in ("that", "") and scene.grows(0.1):
        conjunction = Word("and")
        more = statement(scene, scene.subordinate(conjunction, content, "CONTINUATION")).phrase
        phrase += [*plain(scene.one_of(",|")), conjunction, Word("that"), *more]
    return plain(opening) + phrase, referent


def attribution(scene: Scene, box: Box, verb: Word, content: Box, lemma: str = "proposition") -> Referent:
    """Have `verb` introduce a proposition, which holds what is said in `content`."""
    p = scene.variable("p")
    verb.evoke(box, f"REF {p}", f"ATTRIBUTION {content}", f"{lemma}.n.01 {p}")
    return Referent(p, box, "proposition")


def _roles(frame: Frame) -> set[str]:
    return {slot.role for slot in (frame.subject, *frame.complements)}


def _plan(scene: Scene, event: Event, frame: Frame, gap: Gap | None, reduced: bool) -> list[Slot | str]:
    """The complements and adjuncts that will follow the verb, in order."""
    parts: list[Slot | str] = [
        slot
        for slot in frame.complements
        if not slot.optional
        or (gap and gap.slot is slot)
        or scene.chance(0.55 + 0.25 * reduced if slot.preposition == "by" else 0.4)
    ]
    clausal = any(isinstance(part, Slot) and set(part.kinds) & set(CLAUSAL) for part in parts)
    finite = any(isinstance(part, Slot) and part.kinds[0] in ("that", "whether") for part in parts)
    if frame.adjectival or frame.head.text == "be" or (clausal and not finite):
        return parts
    extras = ["when"] * (not event.dated and scene.grows(0.06 if event.form == "present" and not event.modal else 0.25))
    extras += ["circumstance"] * (scene.grows(0.06 if finite else 0.22) + scene.grows(0 if finite else 0.03))
    extras += ["adverb"] * (not finite and scene.grows(0.015 if parts else 0.15))
    if reduced and not parts and not extras:
        extras = ["when"]
    objects = sum(isinstance(part, Slot) and part.is_object for part in parts)
    for extra in extras:
        latest = len(parts) - finite
        parts.insert(latest if scene.chance(0.7) else scene.random.randint(objects, latest), extra)
    return parts


def _complement(
    scene: Scene,
    event: Event,
    frame: Frame,
    slot: Slot,
    verb: Word,
    subject: Referent,
    controller: Referent,
    last: bool,
) -> tuple[Phrase, Referent]:
    kind, box = scene.pick(slot.kinds), event.box
    if kind == "job" or (frame.head.text == "be" and not slot.preposition):
        return arguments.predicative(scene, box, kind, controller, last, _DETERMINERS.get(frame.head.concept, ""))
    if kind not in CLAUSAL:
        return arguments.argument(scene, box, tuple(k for k in slot.kinds if k not in CLAUSAL), subject, last)
    with scene.nested(0.85):
        if kind == "whether":
            return proposition(scene, box, verb, scene.one_of("whether*3|if|how|why"))
        if kind == "that":
            return proposition(
                scene, box, verb, scene.one_of("that*8|*9|:|," if frame.head.text == "say" else "that*4|")
            )
        direct = kind == "ing" or slot.role == "PartOf"
        inner = Event.nonfinite(scene, box if direct else scene.box(box), "ing" if kind == "ing" else "base")
        filler = Referent(inner.variable, box, "event") if direct else attribution(scene, box, verb, inner.box)
        fits = (lambda _: True) if frame.subject.role == "Theme" or scene.chance(0.15) else is_deed
        phrase = predicate(scene, inner, frame_for(scene, controller.kind, fits), controller)
    return plain("to" if kind == "to" else "") + phrase, filler
