"""Verb phrases and the clauses that they make with a subject."""

from collections.abc import Callable
from typing import NamedTuple

from drsalign.composition import adjuncts, arguments, sentences
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.lexicon import CLAUSAL, Frame, Slot
from drsalign.composition.scene import Referent, Scene
from drsalign.composition.tense import Event, verb_group


class Statement(NamedTuple):
    """A finite clause, with the event of its last verb phrase."""

    phrase: Phrase
    subject: Referent
    event: Event
    embeds: bool = False
    """Whether it ends in a `that` clause, which would seem to own whatever came next."""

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
    for _ in range(60):
        if fits(frame := scene.pick(frames)) and (is_simple(frame) or scene.grows(0.9)):
            break
    return frame


def statement(scene: Scene, box: Box, fronting: float = 0, plain_tense: bool = False) -> Statement:
    """A subject and one or more verb phrases. `fronting` is the chance of an adverbial before them."""
    frame = scene.pick(scene.lexicon.frames)
    if not is_simple(frame) and not scene.grows(0.9):
        frame = frame_for(scene, scene.pick(frame.subject.kinds), is_simple)
    event, phrase, taken = Event.finite(scene, box, plain_tense), [], _roles(frame)
    if scene.chance(fronting):
        if event.negation or event.modal or scene.chance(0.55):
            phrase = adjuncts.when(scene, event)
        else:
            phrase = adjuncts.circumstance(scene, event, Referent("", box, ""), False, taken)
        phrase += plain("," if phrase and scene.chance(0.75) else "")
    words, subject = arguments.argument(scene, box, frame.subject.kinds)
    return predicates(scene, phrase + words, subject, event, frame, taken)


def predicates(
    scene: Scene, start: Phrase, subject: Referent, event: Event, frame: Frame, taken: set[str] | None = None
) -> Statement:
    """Finish a clause after its subject: one verb phrase, and perhaps more."""
    before = scene.counts.copy()
    phrase = start + predicate(scene, event, frame, subject, taken=taken)
    nested = scene.counts["e"] > before["e"]
    if scene.grows(0.02 if scene.counts["that"] > before["that"] else 0.12 if nested else 0.25):
        for text in scene.one_of("and*10|but*3|, and*2").split():
            conjunction = Word(text)
            box = scene.subordinate(conjunction, event.outer, "CONTRAST" if text == "but" else "CONTINUATION")
            phrase += [*plain("," if text != "," and scene.chance(0.6 if nested else 0.2) else ""), conjunction]
            event = Event.finite(scene, box, plain_tense=scene.chance(0.6))
            with scene.nested(0.3 if text == "," else 0.8):
                phrase += predicate(scene, event, frame_for(scene, subject.kind), subject)
    return Statement(phrase, subject, event, scene.counts["that"] > before["that"])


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
    phrase, verb = verb_group(event, frame, subject.plural, adjuncts.adverb(scene, event), reduced)
    verb.evoke(event.box, f"REF {event}", f"{frame.head.concept} {event}")
    if subject.variable and frame.subject.role != "-":
        reverse = frame.subject.role == "Attribute"
        verb.evoke(event.box, f"{frame.subject.role} " + (f"{subject} {event}" if reverse else f"{event} {subject}"))
    parts = _plan(scene, event, frame, gap, reduced)
    controller, taken = subject, taken or _roles(frame)
    for position, part in enumerate(parts, 1):
        last = position == len(parts)
        if part == "when":
            phrase += adjuncts.when(scene, event, bare=not last and scene.chance(0.3))
        elif isinstance(part, str):
            phrase += adjuncts.circumstance(scene, event, subject, last, taken)
        else:
            marker = gap.marker if gap and gap.slot is part else None
            preposition = [] if marker else plain(part.preposition)
            if gap and gap.slot is part:
                words, filler = [], gap.referent
            else:
                words, filler = _complement(scene, event, frame, part, verb, subject, controller, last)
            (marker or (preposition or [verb])[0]).evoke(event.box, f"{part.role} {event} {filler}")
            controller = filler if part.is_object and filler.kind in ("person", "org") else controller
            phrase += preposition + words
    return phrase


def attribution(scene: Scene, box: Box, verb: Word, content: Box) -> Referent:
    """Have `verb` introduce a proposition, which holds what is said in `content`."""
    p = scene.variable("p")
    verb.evoke(box, f"REF {p}", f"ATTRIBUTION {content}", f"proposition.n.01 {p}")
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
        or scene.chance(0.5 + 0.2 * reduced if slot.preposition == "by" else 0.4)
    ]
    clausal = any(isinstance(part, Slot) and set(part.kinds) & set(CLAUSAL) for part in parts)
    finite = any(isinstance(part, Slot) and part.kinds == ("that",) for part in parts)
    if frame.adjectival or frame.head.text == "be" or (clausal and not finite):
        return parts
    extras = ["when"] * (not event.dated and scene.grows(0.06 if event.form == "present" and not event.modal else 0.25))
    extras += ["circumstance"] * (scene.grows(0.06 if finite else 0.22) + scene.grows(0 if finite else 0.03))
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
        return arguments.predicative(scene, box, kind, controller, last)
    if kind not in CLAUSAL:
        return arguments.argument(scene, box, tuple(k for k in slot.kinds if k not in CLAUSAL), subject, last)
    direct = kind == "ing" or slot.role == "PartOf"
    content = box if direct else scene.box(box)
    proposition = None if direct else attribution(scene, box, verb, content)
    with scene.nested(0.85):
        if proposition and kind == "that":
            opening = plain("that" if scene.chance(0.5 if frame.head.text == "say" else 0.8) else "")
            scene.counts["that"] += 1
            return opening + sentences.extended(scene, statement(scene, content, fronting=0.04))[0], proposition
        inner = Event.nonfinite(scene, content, "ing" if kind == "ing" else "base")
        fits = (lambda _: True) if frame.subject.role == "Theme" or scene.chance(0.15) else is_deed
        phrase = predicate(scene, inner, frame_for(scene, controller.kind, fits), controller)
    return plain("to" if kind == "to" else "") + phrase, proposition or Referent(inner.variable, box, "event")
