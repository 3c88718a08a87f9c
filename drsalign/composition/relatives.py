"""Relative clauses, full and reduced. Like gold, they go in the box of the clause that their noun is in."""

from drsalign.composition import arguments, clauses, nouns
from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.lexicon import frames_with_complement
from drsalign.composition.tense import Event


def relative(discourse: Discourse, box: Box, head: Referent, commas: bool) -> Phrase:
    """A clause about `head`. With `commas`, which the caller writes, it never starts with `that` or its subject."""
    if not commas and discourse.chance(0.7):
        discourse.open_clauses += 1
    style = discourse.one_of("subject*10|complement*5|passive*4|ing*2|whose|where*2")
    located = head.kind in ("place", "building")
    if (style == "where" and located) or (style == "subject" and head.kind == "place" and discourse.chance(0.6)):
        return _where(discourse, box, head)
    if style == "whose" and head.kind in ("person", "org"):
        return _whose(discourse, box, head)
    if style == "complement" and (phrase := _of_complement(discourse, box, head, commas)):
        return phrase
    if style in ("passive", "ing"):
        passive = style == "passive"
        frame = clauses.frame_for(discourse, head.kind, lambda f: f.passive == passive and f.head.text != "be")
        if not frame.adjectival or frame.complements:
            event = Event.bare(discourse, box, "participle" if frame.passive else "ing")
            return clauses.predicate(discourse, event, frame, head, reduced=True)
    events = discourse.counts["e"] + 1
    phrase = plain(_pronoun(discourse, head, commas)) + _predicate(discourse, box, head)
    if commas and events == discourse.counts["e"] and discourse.grows(0.1):
        phrase += [Word("and"), *_predicate(discourse, box, head)]
    return phrase


def _predicate(discourse: Discourse, box: Box, head: Referent) -> Phrase:
    """A finite verb phrase, composed or, for a person, sometimes taken from gold."""
    if head.human and not head.plural and discourse.gold.predicates and discourse.chance(0.25):
        return discourse.pick(discourse.gold.predicates).placed(discourse.variable, box, head.variable)
    return clauses.verb_phrase(discourse, Event.finite(discourse, box), head)


def _pronoun(discourse: Discourse, head: Referent, commas: bool) -> str:
    own = "who" if head.human else "which"
    return own if commas or discourse.chance(0.9 if head.human else 0.3) else "that"


def _of_complement(discourse: Discourse, box: Box, head: Referent, commas: bool) -> Phrase:
    """As in `which Mary founded`, `they had talked about` and `for whom he worked`."""
    frame, slot = discourse.pick(frames_with_complement("person" if head.human else head.kind))
    if frame.head.text == "be" or (frame.passive and slot.preposition != "by" and discourse.chance(0.5)):
        return []
    whom = "whom" if head.human else "which"
    if slot.preposition and (discourse.chance(0.7) or not clauses.is_simple(frame)):
        marker = Word(slot.preposition)
        opening = [marker, Word(whom)]
    else:
        marker = None
        opening = plain(discourse.pick([whom, _pronoun(discourse, head, commas), *[""] * (0 if commas else 2)]))
    event = Event.finite(discourse, box)
    with discourse.nested(0.4):
        words, subject = arguments.argument(discourse, box, frame.subject.kinds, last=False, unlike=head)
    return opening + words + clauses.predicate(discourse, event, frame, subject, clauses.Gap(slot, head, marker))


def _where(discourse: Discourse, box: Box, head: Referent) -> Phrase:
    frame = clauses.frame_for(
        discourse, discourse.one_of("person*2|org"), lambda f: all("place" not in slot.kinds for slot in f.complements)
    )
    event, opening = Event.finite(discourse, box), plain(discourse.one_of("where*5|in which"))
    opening[0].evoke(event.box, f"Location {event} {head}")
    words, subject = arguments.argument(discourse, box, frame.subject.kinds, last=False, unlike=head)
    return opening + words + clauses.predicate(discourse, event, frame, subject, taken={"Location"})


def _whose(discourse: Discourse, box: Box, head: Referent) -> Phrase:
    kind = discourse.one_of(
        "person*2|work|building|vehicle|plan" if head.human else "person|level*2|goods|building|plan"
    )
    words, owned = nouns.common(discourse, box, kind, determiner="whose")
    words[0].evoke(box, owned.link(discourse.lexicon.kinds[kind].owners[0].role, head))
    return words + clauses.verb_phrase(discourse, Event.finite(discourse, box), owned)
