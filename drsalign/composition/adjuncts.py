"""What says when, where, how and why an event happens."""

from drsalign.composition import arguments, quantities
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.lexicon import entries, slots
from drsalign.composition.tense import Event

_ADVERBS = entries(
    """quickly formally officially publicly successfully repeatedly immediately eventually finally suddenly secretly
    briefly gradually strongly widely largely initially recently.01*2 previously subsequently reportedly unexpectedly
    jointly slowly quietly temporarily originally frequently often allegedly directly""",
    "r",
)
_CIRCUMSTANCES = slots(
    """in/Location:place*12 at/Location:building*4 in/Location:building*2 near/Location:place|building*2
    across/Path:place at/Context:event*3 in/Context:event|document*3 under/Context:plan amid/Context:problem
    despite/Context:problem with/Co-Agent:agent for/Beneficiary:agent with/Instrument:goods
    because_of/Causer:problem|disaster*2 due_to/Causer:problem during/TIN:event|disaster*3
    after/TPR:event|disaster|action|crime*4 before/TPR:event following/TPR:event|action for/Duration:period*2"""
)


def adverb(scene: Scene, event: Event) -> Phrase:
    """Perhaps an adverb to stand before the verb. Gold gives those such as `also` no clause."""
    if event.negation or not scene.grows(0.13):
        return []
    if scene.chance(0.4):
        return plain(scene.one_of("also*5|still|already|then|later*2|just|even|only"))
    return _manner(scene, event)


def trailing(scene: Scene, event: Event, style: str, subject: Referent, last: bool, taken: set[str]) -> Phrase:
    """An adjunct after the verb: a `when`, an `adverb` or a `circumstance`."""
    if style == "when":
        return when(scene, event, bare=not last and scene.chance(0.3))
    return _manner(scene, event) if style == "adverb" else circumstance(scene, event, subject, last, taken)


def _manner(scene: Scene, event: Event) -> Phrase:
    entry, s = scene.pick(_ADVERBS), scene.variable("s")
    return [Word(entry.text).evoke(event.box, f"REF {s}", f"Manner {event} {s}", f"{entry.concept} {s}")]


def when(scene: Scene, event: Event, bare: bool = False) -> Phrase:
    """A date, or a time counted from now. If `bare`, a day goes without its `on`, as in `said Monday`."""
    past = event.is_past if event.form in ("past", "present") else scene.past
    style = scene.one_of("date*14|last*3|this|ago|yesterday|range*2" if past else "date*5|last*2|this|today")
    if style == "range":
        event.dated = True
        return _range(scene, event)
    event.dated, event.time = True, event.time or scene.variable("t")
    box, t = event.outer, event.time
    if style == "this":
        this, unit, now = Word(style), scene.one_of("year|month|week"), scene.variable("t")
        event.timed(this).evoke(box, f"REF {now}", f'TIN "now" {now}', f"TIN {t} {now}")
        return [
            *plain("earlier" if past and scene.chance(0.5) else ""),
            this,
            Word(unit).evoke(box, f"{unit}.n.01 {now}"),
        ]
    if style == "date":
        preposition, *date = quantities.date(scene, box, t)
        date[0].evoke(box, f"time.n.08 {t}")
        if bare and preposition.text == "on":
            return [event.timed(date[0]), *date[1:]]
        if not event.tensed:
            date[0].evoke(box, f"REF {t}")
        return [preposition.evoke(event.box, f"Time {event} {t}"), *date]
    if style == "ago":
        phrase, period = quantities.measure(scene, box, "period")
        return [*phrase, event.timed(Word("ago")).evoke(box, f"TAB {t} {period}", f'TAB {period} "now"')]
    now = scene.variable("t")
    if style == "today":
        return [
            event.timed(Word(style)).evoke(box, f"REF {now}", f'TIN "now" {now}', f"TIN {t} {now}", f"day.n.03 {now}")
        ]
    text = "day" if style == "yesterday" else scene.one_of("year*2|month|week")
    concept, then = "day.n.03" if text == "day" else f"{text}.n.01", scene.variable("t")
    first = Word(style if past else "next")
    last = first if style == "yesterday" else Word(text)
    event.timed(first).evoke(box, f"REF {now}", f'TIN "now" {now}', f"{concept} {now}", f"TIN {t} {then}")
    first.evoke(box, f"TAB {then} {now}" if past else f"TAB {now} {then}", f"REF {then}")
    last.evoke(box, f"{concept} {then}")
    return [first] if last is first else [first, last]


def _range(scene: Scene, event: Event) -> Phrase:
    """As in `from 1990 to 1995`, `since 1990` and `until 1995`."""
    phrase = []
    for text in scene.one_of("from to*2|between and|since*2|until").split():
        t, role = scene.variable("t"), "Start" if text in ("from", "between", "since") else "Finish"
        year = quantities.year(scene, event.box, t).evoke(event.box, f"REF {t}", f"time.n.08 {t}")
        phrase += [Word(text).evoke(event.box, f"{role} {event} {t}"), year]
    return phrase


def circumstance(scene: Scene, event: Event, subject: Referent, last: bool, taken: set[str]) -> Phrase:
    """A prepositional phrase whose role is not among those `taken`, which it joins."""
    slot = scene.pick(_CIRCUMSTANCES)
    needs_agent = slot.role in ("Co-Agent", "Beneficiary", "Instrument")
    if slot.role in taken or (slot.role.isupper() and not event.time) or (needs_agent and "Agent" not in taken):
        return []
    taken.add(slot.role)
    with scene.nested(0.8):
        phrase, other = arguments.argument(scene, event.box, slot.kinds, subject, last)
    if slot.preposition == "near":
        return [vicinity(scene, event.box, event.variable, other), *phrase]
    ends = (event.time if slot.role.isupper() else event.variable, other.variable)
    first, second = ends[::-1] if slot.preposition in ("after", "following") else ends
    return [Word(slot.preposition.replace("_", " ")).evoke(event.box, f"{slot.role} {first} {second}"), *phrase]


def vicinity(scene: Scene, box: Box, variable: str, landmark: Referent) -> Word:
    x = scene.variable("x")
    return Word("near").evoke(box, f"REF {x}", f"APX {x} {landmark}", f"Location {variable} {x}", f"location.n.01 {x}")
