"""The phrases of a statement as the text has them, with their determiners and prepositions."""

from bisect import bisect_left
from typing import NamedTuple

from drsalign.drs import Span
from drsalign.drs.concept import TIME
from drsalign.extraction.boundaries import closed, with_alternatives
from drsalign.extraction.individuals import MAX_TIES, Individual, Tie
from drsalign.extraction.phrases import MAX_GAP, core, extent, is_name, members, phrase
from drsalign.extraction.surroundings import MAX_PHRASE, Surroundings
from drsalign.spans import hull, nearest, neighbours
from drsalign.text import english
from drsalign.text.english import DETERMINERS, PREPOSITIONS, word_set
from drsalign.text.words import has_content

_MARKERS = PREPOSITIONS | word_set("following including regarding concerning amongst versus unlike alongside")
_COMPOUND_PREPOSITIONS = [
    words.split()
    for words in (
        *("in front of", "on top of", "in spite of", "on behalf of", "in addition to", "according to", "due to"),
        *("because of", "instead of", "prior to", "next to", "close to", "such as", "rather than", "thanks to"),
        *("out of", "up to", "along with", "together with", "ahead of", "back to", "away from", "in favour of"),
        *("in favor of", "in terms of", "in place of", "by means of", "in charge of", "in response to"),
    )
]
_QUOTES = word_set("\" ' `")
_PREDETERMINERS = word_set("all such only either neither")
_PERSONAL = english.THIRD_PERSON - english.POSSESSIVES - english.REFLEXIVES


class Phrase(NamedTuple):
    """A participant at one place in the text."""

    individual: Individual
    head: Span
    span: Span
    """With its determiner and all its modifiers."""
    marker: tuple[Span, ...] = ()
    """Its preposition, if it has one."""
    role: str = ""
    is_object: bool = False
    """Whether it is the direct object, wherever it stands."""
    is_clause: bool = False


def phrase_of(individual: Individual, head: Span) -> Phrase:
    text, span = individual.surroundings, extent(individual, head)
    own = None if text.previous(span) == "the" else _preposition_at(text.index(span.start), text)
    # The phrase of a place or time may start with its preposition: `under the cart`.
    if own and own.end < span.end and individual.comparisons and individual.concept != "quantity.n.01":
        return _after(own, individual, head, span)
    # `Front` is a noun to the DRS in `in front of the mill`.
    opening = _preposition_at(max(text.index(span.start) - 1, 0), text)
    if opening and opening.start < head.start < opening.end < span.end:
        return _after(opening, individual, head, span)
    if text.written(span).endswith(" ."):  # The stop of `Norvik Inc .` is the sentence's too.
        span = Span(span.start, max(span.end - len(" ."), span.start + 1))
    if individual.pos == "n" and not individual.is_interlocutor:
        span = with_alternatives(_with_determiner(span, text), text)
    return Phrase(individual, head, span, _preposition_before(span, text))


def clause_of(individual: Individual, head: Span, span: Span) -> Phrase:
    """What is said or wanted, with its `that` or `to`."""
    text = individual.surroundings
    at = text.index(span.start)
    if at and text.forms[at - 1] in ("that", "whether", "if"):
        span = hull((text.spans[at - 1], span))
    return Phrase(individual, head, span, _preposition_before(span, text), is_clause=True)


def place_of(role: Tie, verb: Span, is_subject: bool = False) -> Span | None:
    """The mention in the verb's sentence that fills a role."""
    filler, text = role.other, role.model.surroundings
    places = filler.places(verb)
    at = bisect_left(places, verb)
    near = [place for place in places[max(at - MAX_TIES, 0) : at + MAX_TIES] if not _is_possessor(place, text)]
    if is_subject:
        near = [place for place in near if text.form(place) not in english.ONLY_OBJECT_PRONOUNS] or near
    before, after = neighbours(near, verb)
    choices = [before, after] if is_subject else [after, before]
    if role.spans and role.spans[0] < verb and text.form(role.spans[0]) in _MARKERS:  # `In Oslo, she...`
        choices.insert(0, neighbours(places, role.spans[0])[1])
    if filler.concept == TIME or not places:
        choices = [filler.head]
    place = next((place for place in choices if place and text.sentence(place) == text.sentence(verb)), None)
    if place and is_subject and text.form(place) not in english.THIRD_PERSON:
        return _main_mention(filler, place)
    return place


def resolved(subject: Phrase) -> Span:
    """The words of a subject, but the name for a pronoun that the DRS ties to one."""
    individual = subject.individual.antecedent
    if individual.names and individual.surroundings.form(subject.span) in _PERSONAL:
        return phrase(individual) or subject.span
    return subject.span


def conjuncts(whole: Phrase) -> list[Phrase]:
    """Each member of a list that `and` joins. Any other phrase as it is, and so is `between Oslo and Riga`."""
    text, listed = whole.individual.surroundings, members(whole.individual)
    if whole.is_clause or whole.head != whole.individual.head or not listed or text.form(whole.head) in ("or", "nor"):
        return [whole]
    if any(text.form(word) in ("between", "among") for word in whole.marker):
        return [whole]
    parts = (phrase_of(member, place) for member, place in listed)
    return [part._replace(marker=whole.marker, role=whole.role) for part in parts]


def attachments(whole: Phrase) -> list[Phrase]:
    """The prepositional phrases that follow a noun within its phrase, in order."""
    noun, found = whole.individual, []
    if noun.pos != "n" or noun.dates or whole.is_clause or members(noun):
        return []
    for tie in noun.outgoing[:MAX_TIES]:
        if tie.is_role and not tie.constant and tie.other.pos == "n" and (place := place_of(tie, whole.head)):
            inner = phrase_of(tie.other, place)
            if inner.marker and whole.head.end <= inner.marker[0].start and inner.span.end <= whole.span.end:
                found.append(inner)
    return sorted(found, key=lambda inner: inner.span)


def regions(place: Phrase) -> list[Span]:
    """What else is true after `in`: `Utah`, for `in Provo, Utah`."""
    text = place.individual.surroundings
    if [text.form(word) for word in place.marker] != ["in"] or not is_name(place.individual, place.head):
        return []
    wholes = (nearest(tie.other.mentions, place.head) for tie in place.individual.labelled["PartOf"][:MAX_TIES])
    return [whole for whole in wholes if whole and whole > place.head and text.between(place.head, whole) == [","]]


def up_to(whole: Phrase, inner: Phrase) -> Span:
    """The words of a phrase before one of its attachments."""
    text = whole.individual.surroundings
    last = text.index(inner.marker[0].start) - 1
    if text.forms[last] == ",":
        last -= 1
    return Span(whole.span.start, max(text.spans[last].end, whole.head.end))


def _after(preposition: Span, individual: Individual, head: Span, span: Span) -> Phrase:
    """The phrase of the words in `span` that follow a preposition."""
    text = individual.surroundings
    return Phrase(individual, head, Span(text.spans[text.index(preposition.end)].start, span.end), (preposition,))


def _is_possessor(place: Span, text: Surroundings) -> bool:
    form, following = text.form(place), text.after(place, 1)[0]
    if form == "her":
        return has_content(following) and following not in DETERMINERS | PREPOSITIONS | english.COORDINATORS
    return form in english.POSSESSIVES


def _main_mention(individual: Individual, place: Span) -> Span:
    """Of `Omar, a pilot,` before a verb, the nearer mention is the aside."""
    text = individual.surroundings
    earlier = neighbours(individual.mentions, core(individual, place))[0]
    if not earlier or is_name(individual, place) or place.start - earlier.end > MAX_PHRASE:
        return place
    gap = text.between(extent(individual, earlier), core(individual, place))
    return earlier if gap[:1] == [","] and DETERMINERS.issuperset(gap[1:]) else place


def _with_determiner(span: Span, text: Surroundings) -> Span:
    at = _before_quotes(span, text)
    if at > 1 and text.forms[at - 2 : at] == ["the", "following"]:  # `The following year`
        at -= 1
    if at <= 0 or not _is_determiner(at - 1, text):
        return span
    at -= 1
    if at and text.forms[at - 1] in _PREDETERMINERS:
        at -= 1
    return closed(Span(text.spans[at].start, span.end), text)


def _is_determiner(at: int, text: Surroundings) -> bool:
    """Not the `that` of `said that prices rose`. Before a noun, it is sure to be one only after a preposition."""
    if text.forms[at] != "that":
        return text.forms[at] in DETERMINERS or text.forms[at] in _PREDETERMINERS
    following = text.written(text.spans[at + 1])
    is_singular = following.islower() and not following.endswith("s") and following not in english.THIRD_PERSON
    return is_singular or text.written(text.spans[at]) == "That"


def _before_quotes(span: Span, text: Surroundings) -> int:
    """The place of a phrase's first word, or of the quotation marks that open it."""
    first = at = text.index(span.start)
    while at > max(first - MAX_GAP, 0) and text.forms[at - 1] in _QUOTES:
        at -= 1
    return at


def _preposition_before(span: Span, text: Surroundings) -> tuple[Span, ...]:
    stop = _before_quotes(span, text)
    for words in _COMPOUND_PREPOSITIONS:
        if text.forms[max(stop - len(words), 0) : stop] == words:
            return tuple(text.spans[stop - len(words) : stop])
    return (text.spans[stop - 1],) if stop and text.forms[stop - 1] in _MARKERS else ()


def _preposition_at(first: int, text: Surroundings) -> Span | None:
    for words in _COMPOUND_PREPOSITIONS:
        if text.forms[first : first + len(words)] == words:
            return hull(text.spans[first : first + len(words)])
    return text.spans[first] if first < len(text.forms) and text.forms[first] in _MARKERS else None
