"""The phrase that stands for an individual: its head word, grown over the modifiers that the DRS ties to it.

In `the former owner of Norvik`, the `core` is `former owner`, and the `extent` adds `of Norvik`. A `phrase` is the
extent, but a name stands without its titles. None of them takes in an article or a relative clause.
"""

from bisect import bisect_left
from collections.abc import Iterator

from drsalign.drs import Span
from drsalign.drs.concept import TIME
from drsalign.extraction import values
from drsalign.extraction.boundaries import SIGNS, closed, completed, is_loose, trimmed
from drsalign.extraction.individuals import MAX_TIES, PROPOSITION, VAGUE, Individual, Tie
from drsalign.extraction.surroundings import MAX_PHRASE
from drsalign.spans import hull, nearest, neighbours
from drsalign.text import english
from drsalign.text.english import DETERMINERS, POSSESSIVES, PREPOSITIONS, THIRD_PERSON

MAX_GAP = 4
"""The most function words between two parts of one phrase or date, as in `, and of the`."""
MAX_LIST = 5 * MAX_PHRASE
"""No list grows past this many characters."""

_DEPTH = 5
"""How deeply modifiers may nest, as in `the roof of the barn behind Priya's house`. It also ends cycles."""
_GLUE = DETERMINERS | PREPOSITIONS | POSSESSIVES | SIGNS | english.word_set("'s ' - – / & , . and or \" ` ( )")
_BEFORE_MODIFIERS = (DETERMINERS - {"that"}) | POSSESSIVES | {"'s", "-"}
"""The words after which a participle is sure to modify a noun."""
_POSSESSIVE_MARKS = POSSESSIVES | {"'s", "'", "s"}
_NEVER_LAST = (POSSESSIVES - {"her"}) | (english.RELATIVE_PRONOUNS - {"that"})
_DESCRIBING = ("Role", "Title", "EQU")


def phrase(individual: Individual) -> Span | None:
    """The words of an individual where the text first names it."""
    return individual.head and phrase_at(individual, individual.head)


def phrase_at(individual: Individual, place: Span) -> Span:
    """The words of one mention. A name keeps its adjectives, as in `northern Spain`, but not those of its title."""
    if not is_name(individual, place):
        return extent(individual, place)
    if any(individual.labelled[label] for label in _DESCRIBING):
        return place
    adjectives = [tie.other.word for tie in individual.labelled["Attribute"][:MAX_TIES] if tie.other.word]
    for adjective in sorted(adjectives, reverse=True):
        if adjective.end <= place.start and not individual.surroundings.between(adjective, place):
            place = hull((adjective, place))
    return place


def core(individual: Individual, place: Span) -> Span:
    """A mention with what stands before its head: its number, possessor, titles, adjectives and other nouns."""
    return _grown(individual, place, _DEPTH, is_whole=False)


def extent(individual: Individual, place: Span) -> Span:
    """A mention with all its modifiers. That of a verb has the participants that follow it."""
    return _grown(individual, place, _DEPTH, is_whole=True)


def is_name(individual: Individual, place: Span) -> bool:
    """Whether a mention is one of an individual's names."""
    return place in individual.name_spans


def is_possessive(tie: Tie) -> bool:
    """Whether a role is said by `'s` or by a pronoun such as `her`."""
    return any(tie.model.surroundings.form(span) in _POSSESSIVE_MARKS for span in tie.spans)


def members(group: Individual) -> list[tuple[Individual, Span]]:
    """The members of a list, each with its mention there, in the order of the text. Other things have none."""
    text, joint = group.surroundings, group.head
    if not joint or (group.concept not in VAGUE and group.concept is not None) or text.form(joint) in THIRD_PERSON:
        return []
    found = []
    for tie in group.labelled["Sub"]:
        place = nearest(tie.other.places(joint), joint) or tie.other.head
        if not place or place == joint or text.sentence(place) != text.sentence(joint):
            continue
        if abs(place.start - joint.start) < MAX_LIST / 2:
            found.append((tie.other, place))
    return sorted(found, key=lambda member: member[1])


def is_prenominal(verb: Individual) -> bool:
    """Whether a verb is a participle that only modifies the noun after it: `a suspected spy`, `the rising tide`."""
    text, word = verb.surroundings, verb.word
    nouns = [tie.other for tie in verb.outgoing[:MAX_TIES] if tie.is_role and tie.other.pos == "n"]
    if verb.pos != "v" or not word or len(nouns) != 1 or verb.labelled["Time"]:
        return False
    form, noun = text.form(word), nearest(nouns[0].mentions, word)
    if not noun or noun < word or form in (verb.lemma, f"{verb.lemma}s"):
        return False
    gap = text.between(word, noun)
    if len(gap) > MAX_GAP or not (DETERMINERS | POSSESSIVES | PREPOSITIONS).isdisjoint(gap):
        return False
    if form.endswith("ing"):  # After anything else it has an object: `for using spies`.
        return text.previous(word) in _BEFORE_MODIFIERS
    return text.auxiliary(word) not in english.AUXILIARIES


def description(individual: Individual, is_part: bool = False) -> str:
    """Words for an individual from the DRS alone, where it has no phrase. A part names no others in its turn."""
    noun, members = individual.lemma.replace("_", " "), individual.labelled["Sub"][:MAX_TIES]
    if individual.names:
        text = values.plain(individual.names[0].constant)
    elif individual.dates:
        text = values.date(individual.dates[:MAX_TIES])
    elif individual.constant:
        text = values.plain(individual.constant)
    elif amount := values.amount(individual):
        text = f"{amount.value} {amount.unit or noun}"
    elif len(members) > 1 and not is_part:
        text = " and ".join(description(member.other, is_part=True) for member in members)
    elif day := values.relative_day(individual):
        text = day
    elif individual.comparisons and not is_part:
        text = description(individual.comparisons[0].other, is_part=True)
    else:
        text = "?" if individual.is_asked and individual.concept in VAGUE else noun
    return text[:MAX_PHRASE]


def _grown(individual: Individual, place: Span, depth: int, is_whole: bool) -> Span:
    key = place, depth, is_whole
    if key not in individual.phrases:
        individual.phrases[key] = _grow(individual, place, depth, is_whole)
    return individual.phrases[key]


def _grow(individual: Individual, place: Span, depth: int, is_whole: bool) -> Span:
    text = individual.surroundings
    if not depth or individual.is_interlocutor or text.form(place) in THIRD_PERSON:
        return place
    if place == individual.head and (listed := members(individual)):
        parts = [_grown(member, own, depth - 1, is_whole=True) for member, own in listed]
        return closed(hull(parts), text)
    if depth not in individual.modifiers:
        individual.modifiers[depth] = sorted(set(_modifiers(individual, depth - 1)))
    pieces = individual.modifiers[depth]
    middle = bisect_left(pieces, (place.start, 0))
    span = place
    if individual.pos != "v":
        for piece in reversed(pieces[max(middle - MAX_TIES, 0) : middle]):
            span = _joined(individual, span, piece, is_whole=True)
    for piece in pieces[middle : middle + MAX_TIES]:
        span = _joined(individual, span, piece, is_whole or bool(individual.dates))
    if individual.pos == "n" and not is_name(individual, place):
        span = completed(span, individual.model)
    # The preposition of `under the cart` and of `over 50` is the whole of what the DRS says of that place or number.
    meant = [place, *(tie.spans[0] for tie in individual.comparisons if tie.spans)]
    meant += [bound for tie in individual.labelled["Quantity"][:MAX_TIES] for bound in tie.spans[:1] if bound < place]
    return closed(trimmed(span, meant, text), text)


def _joined(individual: Individual, span: Span, piece: Span, is_whole: bool) -> Span:
    """A span with a modifier, if only function words part them, and words that the DRS passes over."""
    text, both = individual.surroundings, hull((span, piece))
    left, right = sorted([span, piece])
    gap = text.between(left, right)
    if len(gap) > MAX_GAP or both.end - both.start > MAX_PHRASE or text.sentence(left) != text.sentence(right):
        return span
    if not is_whole and piece.start >= span.end and (gap not in ([], ["-"]) or text.first_form(piece) in PREPOSITIONS):
        return span
    if piece.start >= span.end and text.form(piece) in _NEVER_LAST:
        return span
    # An apposition is a mention of its own.
    is_new_phrase = piece < span and not english.ARTICLES.isdisjoint(gap)
    if not {",", "("}.isdisjoint(gap) and (is_new_phrase or _is_mention(individual, piece, span)):
        return span
    places = enumerate(gap, text.index(left.end))
    if all(form in _GLUE or is_loose(at, individual.model) for at, form in places):
        return both
    return span


def _is_mention(individual: Individual, piece: Span, span: Span) -> bool:
    """Whether a piece is, or leads up to, a mention other than that in `span`."""
    before, after = neighbours(individual.mentions, piece)
    if any(mention and mention.overlaps(piece) for mention in (before, after)):
        return True
    if not after or after.overlaps(span) or piece < span:
        return False
    gap = individual.surroundings.between(piece, after)
    return len(gap) <= MAX_GAP and "," not in gap and individual.surroundings.form(after) not in THIRD_PERSON


def _modifiers(individual: Individual, depth: int) -> Iterator[Span]:
    """The words of all that may modify any mention of an individual."""
    # Its name, number, unit, order or date, and the preposition of `under the cart`.
    ties = [tie for tie in individual.outgoing if tie.constant not in ("", "now")] + individual.comparisons
    yield from (tie.spans[0] for tie in ties if tie.spans)
    if individual.concept != TIME:
        yield from (clause.spans[0] for clause in individual.concepts if clause.spans)
    for tie in _modifying(individual):
        other = tie.other
        near = min(tie.spans, default=individual.head)
        place = other.head
        if near and other.concept != TIME:
            place = nearest(other.places(near), near) or place
        if place and not tie.is_outgoing and other.pos == "v":
            yield _with_adverb(other, place)
        elif place:
            yield _grown(other, place, depth, is_whole=True)
        elif tie.spans and individual.pos == "n":  # `Former` is only a time of the owner.
            yield tie.spans[0]


def _with_adverb(participle: Individual, word: Span) -> Span:
    """`Widely used`, for `used`."""
    for tie in participle.outgoing[:MAX_TIES]:
        adverb = tie.other.word
        if tie.other.pos in "ar" and adverb and adverb < word and not participle.surroundings.between(adverb, word):
            return hull((adverb, word))
    return word


def _modifying(individual: Individual) -> list[Tie]:
    """The ties to individuals whose phrases may be part of this one's."""
    roles = [tie for tie in individual.outgoing if tie.is_role and tie.label != "Role"]
    if individual.pos == "v":
        return roles
    if individual.is_predicate:  # Its other roles are participants.
        return [tie for tie in roles if tie.label == "Degree" and not tie.constant]
    if individual.pos != "n":
        return [tie for tie in roles if tie.label != "AttributeOf" and not tie.constant]
    roles = [tie for tie in roles if not tie.constant and _may_modify(tie.other)]
    said = [tie for tie in individual.incoming if tie.other.is_attribute or is_prenominal(tie.other)]
    # The adjective of `according to Ann` does not describe her.
    said = [tie for tie in said if not any(individual.surroundings.form(span) in PREPOSITIONS for span in tie.spans)]
    return individual.comparisons + roles + said


def _may_modify(other: Individual) -> bool:
    """Not an adjective that a verb or a tense makes a claim of: `made the hedge denser`."""
    if other.pos != "a":
        return other.concept != PROPOSITION
    return other.is_attribute and not any(tie.other.pos == "v" for tie in other.incoming[:MAX_TIES])
