"""Relative clauses, full and reduced. Like gold, they go in the box of the clause that their noun is in."""

from drsalign.composition import arguments, clauses, nouns
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.tense import Event


def relative(scene: Scene, box: Box, head: Referent, commas: bool) -> Phrase:
    """A clause about `head`. With `commas`, which the caller writes, it never starts with `that` or its subject."""
    scene.open_clauses += not commas and scene.chance(0.7)
    style = scene.one_of("subject*10|complement*5|passive*4|ing*2|whose|where*2")
    located = head.kind in ("place", "building")
    if (style == "where" and located) or (style == "subject" and head.kind == "place" and scene.chance(0.6)):
        return _where(scene, box, head)
    if style == "whose" and head.kind in ("person", "org"):
        return _whose(scene, box, head)
    if style == "complement" and (phrase := _of_complement(scene, box, head, commas)):
        return phrase
    if style in ("passive", "ing"):
        passive = style == "passive"
        frame = clauses.frame_for(scene, head.kind, lambda f: f.passive == passive and f.head.text != "be")
        if not frame.adjectival or frame.complements:
            event = Event.nonfinite(scene, box, "participle" if frame.passive else "ing")
            return clauses.predicate(scene, event, frame, head, reduced=True)
    events = scene.counts["e"] + 1
    phrase = plain(_pronoun(scene, head, commas)) + _predicate(scene, box, head)
    if commas and events == scene.counts["e"] and scene.grows(0.1):
        phrase += [Word("and"), *_predicate(scene, box, head)]
    return phrase


def _predicate(scene: Scene, box: Box, head: Referent) -> Phrase:
    """A finite verb phrase, composed or, for a person, sometimes taken from gold."""
    if head.human and not head.plural and scene.harvest.predicates and scene.chance(0.25):
        return scene.pick(scene.harvest.predicates).placed(scene.variable, box, head.variable)
    return clauses.predicate(scene, Event.finite(scene, box), clauses.frame_for(scene, head.kind), head)


def _pronoun(scene: Scene, head: Referent, commas: bool) -> str:
    own = "who" if head.human else "which"
    return own if commas or scene.chance(0.9 if head.human else 0.3) else "that"


def _of_complement(scene: Scene, box: Box, head: Referent, commas: bool) -> Phrase:
    """As in `which Mary founded`, `they had talked about` and `for whom he worked`."""
    frame, slot = scene.pick(scene.lexicon.by_complement["person" if head.kind == "job" else head.kind])
    if frame.head.text == "be" or (frame.passive and slot.preposition != "by" and scene.chance(0.5)):
        return []
    whom = "whom" if head.human else "which"
    if slot.preposition and (scene.chance(0.7) or not clauses.is_simple(frame)):
        marker = Word(slot.preposition)
        opening = [marker, Word(whom)]
    else:
        marker = None
        opening = plain(scene.pick([whom, _pronoun(scene, head, commas), *[""] * (0 if commas else 2)]))
    event = Event.finite(scene, box)
    with scene.nested(0.4):
        words, subject = arguments.argument(scene, box, frame.subject.kinds, last=False, unlike=head)
    return opening + words + clauses.predicate(scene, event, frame, subject, clauses.Gap(slot, head, marker))


def _where(scene: Scene, box: Box, head: Referent) -> Phrase:
    frame = clauses.frame_for(
        scene, scene.one_of("person*2|org"), lambda f: all("place" not in slot.kinds for slot in f.complements)
    )
    event, opening = Event.finite(scene, box), plain(scene.one_of("where*5|in which"))
    opening[0].evoke(event.box, f"Location {event} {head}")
    words, subject = arguments.argument(scene, box, frame.subject.kinds, last=False, unlike=head)
    return opening + words + clauses.predicate(scene, event, frame, subject, taken={"Location"})


def _whose(scene: Scene, box: Box, head: Referent) -> Phrase:
    kind = scene.one_of("person*2|work|building|vehicle|plan" if head.human else "person|level*2|goods|building|plan")
    words, owned = nouns.common(scene, box, kind, determiner="whose")
    words[0].evoke(box, nouns.link(scene.lexicon.kinds[kind].owners[0].role, owned, head))
    return words + clauses.predicate(scene, Event.finite(scene, box), clauses.frame_for(scene, kind), owned)
