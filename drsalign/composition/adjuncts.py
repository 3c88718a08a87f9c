"""What says when, where, how and why an event happens."""

from drsalign.composition import arguments, nouns, quantities
from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Phrase, Word, plain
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
_ADJOINING = {"yesterday": "TAB {} ?t", "last": "TAB {} ?t", "next": "TAB ?t {}"}
"""How the period that a word names touches the present one, `?t`."""


def adverb(discourse: Discourse, event: Event) -> Phrase:
    """Perhaps an adverb to stand before the verb. Gold gives those such as `also` no clause."""
    if event.negation or not discourse.grows(0.13):
        return []
    if discourse.chance(0.4):
        return plain(discourse.one_of("also*5|still|already|then|later*2|just|even|only"))
    return _manner(discourse, event)


def trailing(discourse: Discourse, event: Event, style: str, subject: Referent, last: bool, taken: set[str]) -> Phrase:
    """An adjunct after the verb: a `when`, an `adverb` or a `circumstance`."""
    if style == "when":
        return when(discourse, event, bare=not last and discourse.chance(0.3))
    return _manner(discourse, event) if style == "adverb" else circumstance(discourse, event, subject, last, taken)


def _manner(discourse: Discourse, event: Event) -> Phrase:
    entry = discourse.pick(_ADVERBS)
    return [discourse.introduce(Word(entry.text), event.box, f"Manner {event} ?s", f"{entry.concept} ?s")]


def when(discourse: Discourse, event: Event, bare: bool = False) -> Phrase:
    """A date, or a time counted from now. If `bare`, a day goes without its `on`, as in `said Monday`."""
    past = event.is_past if event.form in ("past", "present") else discourse.past
    style = discourse.one_of("date*14|last*3|this|ago|yesterday|range*2" if past else "date*5|next*2|this|today")
    event.dated = True
    if style == "range":
        return _range(discourse, event)
    box = event.outer
    t = event.time = event.time or discourse.variable("t")
    if style == "date":
        preposition, *date = quantities.date(discourse, box, t)
        if bare and preposition.text == "on":
            return [event.timed(date[0]), *date[1:]]
        date[0].evoke(box, f"time.n.08 {t}")
        if not event.tensed:
            date[0].evoke(box, f"REF {t}")
        return [preposition.evoke(event.box, f"Time {event} {t}"), *date]
    if style == "ago":
        phrase, period = quantities.measure(discourse, box, "period")
        return [*phrase, event.timed(Word("ago")).evoke(box, f"TAB {t} {period}", f'TAB {period} "now"')]
    earlier = plain("earlier" if style == "this" and past and discourse.chance(0.5) else "")
    return earlier + _period(discourse, event, style)


def _period(discourse: Discourse, event: Event, word: str) -> Phrase:
    """As in `today`, `yesterday`, `this year` and `next week`."""
    unit = "" if word in ("today", "yesterday") else discourse.one_of("year*2|month|week")
    concept = f"{unit}.n.01" if unit else "day.n.03"
    phrase, box, period = plain(f"{word} {unit}"), event.outer, discourse.variable("t")
    event.timed(phrase[0]).evoke(box, f"REF {period}", f"TIN {event.time} {period}")
    phrase[-1].evoke(box, f"{concept} {period}")
    if word in _ADJOINING:
        discourse.introduce(phrase[0], box, f"{concept} ?t", 'TIN "now" ?t', _ADJOINING[word].format(period))
    else:
        phrase[0].evoke(box, f'TIN "now" {period}')
    return phrase


def _range(discourse: Discourse, event: Event) -> Phrase:
    """As in `from 1990 to 1995`, `since 1990` and `until 1995`."""
    phrase = []
    for text in discourse.one_of("from to*2|between and|since*2|until").split():
        t, role = discourse.variable("t"), "Start" if text in ("from", "between", "since") else "Finish"
        year = quantities.year(discourse, event.box, t).evoke(event.box, f"REF {t}", f"time.n.08 {t}")
        phrase += [Word(text).evoke(event.box, f"{role} {event} {t}"), year]
    return phrase


def circumstance(discourse: Discourse, event: Event, subject: Referent, last: bool, taken: set[str]) -> Phrase:
    """A prepositional phrase whose role is not among those `taken`, which it joins."""
    slot = discourse.pick(_CIRCUMSTANCES)
    needs_agent = slot.role in ("Co-Agent", "Beneficiary", "Instrument")
    if slot.role in taken or (slot.role.isupper() and not event.time) or (needs_agent and "Agent" not in taken):
        return []
    taken.add(slot.role)
    with discourse.nested(0.8):
        phrase, other = arguments.argument(discourse, event.box, slot.kinds, subject, last)
    # A role in capitals compares times, where the others belong to the event.
    ends = (event.time if slot.role.isupper() else event.variable, other.variable)
    first, second = ends[::-1] if slot.preposition in ("after", "following") else ends
    return [nouns.preposition(discourse, event.box, slot, f"{slot.role} {first} {second}"), *phrase]
