"""The phrase that stands for an individual: its head word, grown over the modifiers that the DRS ties to it."""

from collections.abc import Iterator

from drsalign.drs import Span
from drsalign.drs.concept import TIME
from drsalign.extraction import values
from drsalign.extraction.individuals import MAX_TIES, VAGUE, Individual
from drsalign.extraction.surroundings import MAX_PHRASE
from drsalign.spans import hull, nearest
from drsalign.text.english import DETERMINERS, PREPOSITIONS

MAX_GAP = 4
"""The most function words between two parts of one phrase or date, as in `, and of the`."""

_DEPTH = 4
"""How deeply modifiers may nest, as in `the roof of the barn behind Priya's house`. It also ends cycles."""
_GLUE = DETERMINERS | PREPOSITIONS | {"'s", "'", "-", ",", "and", "or", '"'}


def phrase(individual: Individual, depth: int = _DEPTH) -> Span | None:
    """A name alone. Any other head with its adjectives, number, possessor and prepositional phrases."""
    if depth not in individual.phrases:
        span = individual.head
        if span and depth and not individual.names and individual.pos != "v":
            span = _grown(individual, span, depth - 1)
        individual.phrases[depth] = span
    return individual.phrases[depth]


def phrase_at(individual: Individual, place: Span, depth: int = _DEPTH) -> Span:
    """The words of one mention: the whole phrase where that stands, and elsewhere the pronoun or repeat alone."""
    if place == individual.head:
        return phrase(individual, depth) or place
    return place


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


def _grown(individual: Individual, head: Span, depth: int) -> Span:
    """A head stretched, leftwards and then rightwards, over the modifiers that only function words part from it."""
    pieces = sorted(set(filter(None, _modifiers(individual, head, depth))))
    left = sorted((piece for piece in pieces if piece.start < head.start), key=lambda piece: -piece.end)
    span = head
    for piece in left + pieces[len(left) :]:
        gap = individual.surroundings.between(*sorted([span, piece]))
        both = hull((span, piece))
        if len(gap) <= MAX_GAP and _GLUE.issuperset(gap) and both.end - both.start <= MAX_PHRASE:
            span = both
    return span


def _modifiers(individual: Individual, head: Span, depth: int) -> Iterator[Span | None]:
    # Its number, unit, order or date, and the preposition of `under the cart`.
    ties = [tie for tie in individual.outgoing if tie.constant not in ("", "now")] + individual.comparisons
    yield from (tie.spans[0] for tie in ties if tie.spans)
    if individual.concept != TIME:
        yield from (clause.spans[0] for clause in individual.concepts if clause.spans)
    # The `I` of `Priya and I`.
    yield from (
        nearest(tie.other.places(head), head) for tie in individual.labelled["Sub"] if tie.other.is_interlocutor
    )
    for other in _modifying(individual):
        if other.concept != TIME and (place := nearest(other.mentions, head)):
            yield phrase_at(other, place, depth)
        else:
            yield phrase(other, depth)


def _modifying(individual: Individual) -> list[Individual]:
    """The individuals whose phrases may be part of this one's. Of an adjective's roles, that is only its degree."""
    roles, adjectives = individual.labelled["Degree"], []
    if individual.pos == "n":
        roles = [tie for tie in individual.outgoing if tie.is_role]
        adjectives = [tie for tie in individual.incoming if tie.other.is_attribute]
    roles = [tie for tie in roles if not tie.constant and (tie.other.pos in ("n", "r") or tie.other.is_attribute)]
    return [tie.other for tie in individual.comparisons + roles + adjectives]
