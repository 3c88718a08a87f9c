"""The words for a participant of a predicate: a phrase, a pronoun, or the clause that is said or thought."""

from dataclasses import replace

from drsalign.drs import Span
from drsalign.drs.box_starts import main_words
from drsalign.extraction.boundaries import whole_clause
from drsalign.extraction.entity import Entities
from drsalign.extraction.individuals import MAX_TIES, PROPOSITION, DiscourseModel, Individual, Tie
from drsalign.extraction.phrases import description, extent, members, phrase
from drsalign.extraction.surroundings import MAX_PHRASE
from drsalign.extraction.triple import Mention, Triple
from drsalign.spans import hull, nearest, neighbours
from drsalign.text.english import FLOATING_QUANTIFIERS, OBJECT_PRONOUNS, PREPOSITIONS, THIRD_PERSON

_RIGHT_LINKS = 0.85
"""The precision of coreference on GUM dev. The trees that confidence was fitted to cannot judge a link."""
_MAX_CLAUSES = 200
"""How much of each box of a proposition is read. Many verbs may share a box, and its phrase is short anyway."""


class Mentions:
    def __init__(self, model: DiscourseModel) -> None:
        self._model, self._text = model, model.surroundings
        self._entities = Entities(model)
        self._fillers: dict[tuple[Span | None, int | None], Individual] = {}
        """The individual of each mention that was made, by its head and its entity."""

    def of(self, role: Tie, verb: Span | None, is_subject: bool = False) -> Mention:
        """The filler of a role of the word `verb`. A pronoun gives way to what it refers to in its own sentence.

        `is_subject` is whether it is the grammatical one, as the object of a passive is.
        """
        if box := self._model.propositions.get(role.term.name):
            return self._proposition(box, role, verb)
        filler = role.other
        if len(listed := members(filler)) == 1:  # The `and` of `founder and chairman Piet Moran` joins only titles.
            filler = listed[0][0]
        form = self._text.form(filler.head) if filler.head else ""
        if filler.is_interlocutor or (verb and form in THIRD_PERSON):
            head = span = verb and self._pronoun(filler, verb, is_subject)
        elif role.constant:
            own = (span for span in role.spans if span != verb and self._text.form(span) not in PREPOSITIONS)
            head = span = next(own, None)
        else:
            head, span = filler.head, phrase(filler)
            if span == head and form in FLOATING_QUANTIFIERS and (wholes := filler.labelled["SubOf"]):
                span = phrase(wholes[0].other)
            elif len(listed) > 1:
                head = listed[0][1]
        text = self._text.written(span) or description(filler)
        number = self._entities.number(filler, span)
        self._fillers[head, number] = filler
        return Mention(text, span, head, filler.concept, role.label, number)

    def at(self, individual: Individual, head: Span, span: Span) -> Mention:
        """An individual in the given words, and in no role."""
        number = self._entities.number(individual, span)
        self._fillers[head, number] = individual
        return Mention(self._text.written(span), span, head, individual.concept, entity=number)

    def resolved(self, triple: Triple) -> Triple:
        """A triple whose participants have the words of their antecedents in other sentences."""
        confidence = triple.confidence
        if any(self._rests_on_link(one) for one in (triple.subject, triple.object, *triple.roles) if one):
            confidence = round(confidence * _RIGHT_LINKS, 2)
        return replace(
            triple,
            confidence=confidence,
            subject=self._resolved(triple.subject),
            object=triple.object and self._resolved(triple.object),
            roles=tuple(map(self._resolved, triple.roles)),
            source=triple.source and self._resolved(triple.source),
        )

    def _rests_on_link(self, mention: Mention) -> bool:
        """Whether a pronoun or a noun gives way to other words. A repeated name is no more doubtful than the first."""
        filler = self._fillers.get((mention.head, mention.entity))
        return filler is not None and not filler.names and self._resolved(mention) is not mention

    def _resolved(self, mention: Mention) -> Mention:
        """Any mention gives way to a name, and a pronoun also to a noun or to the members of its group."""
        filler = self._fillers.get((mention.head, mention.entity))
        if not filler or not mention.head:
            return mention
        first = filler.antecedent
        if first.is_pronoun:
            parts = [phrase(tie.other.antecedent) for tie in first.labelled["Sub"][:MAX_TIES] if not tie.constant]
            if len(spans := sorted(filter(None, parts))) > 1:
                return replace(mention, text=" and ".join(map(self._text.written, spans)))
        elif first is not filler and (first.names or filler.is_pronoun) and (span := phrase(first)):
            listed = members(first)
            head = listed[0][1] if listed else first.head
            return replace(mention, text=self._text.written(span), span=span, head=head, concept=first.concept)
        return mention

    def _pronoun(self, filler: Individual, verb: Span, is_subject: bool) -> Span | None:
        """Of the pronouns for an individual, the one that fills a role of this verb."""
        before, after = neighbours(filler.places(verb), verb)
        text = self._text
        is_object = after and text.sentence(after) == text.sentence(verb) and text.form(after) in OBJECT_PRONOUNS
        if is_object and not is_subject:
            return after
        if is_subject and before and text.form(before) in ("me", "us") and text.after(before, 1) == [","]:
            return neighbours(filler.places(verb), before)[0] or before  # `I, by the power vested in me, declare`
        if is_subject and filler.is_interlocutor and not before and after and text.between(verb, after):
            return None  # `Call if you can` does not say who is to call.
        return before or after

    def _proposition(self, box: str, role: Tie, verb: Span | None) -> Mention:
        """What is said, thought or wanted: the words of a box that lie on its side of the verb."""
        boxes = [self._model.structure.boxes[name] for name in self._model.scopes.inside(box, MAX_TIES)]
        clauses = [clause for inner in boxes for clause in inner.clauses[:_MAX_CLAUSES]]
        described = (
            self._model[clause.arguments[0]] for clause in clauses if clause.sense and len(clause.arguments) == 1
        )
        events = [event for event in described if event.pos in ("v", "a") and not event.is_attribute]
        pieces = main_words(clauses)
        head, lemma = min(pieces, default=None), ""
        if events:
            head, lemma = events[0].word, events[0].lemma
        if not head:
            return Mention(lemma.replace("_", " "), concept=PROPOSITION, role=role.label)
        pieces += [piece for event in events[:MAX_TIES] for piece in _participants(event, head)]
        span = hull([head, *(piece for piece in pieces if _belongs(piece, head, verb))])
        span = whole_clause(span, head, self._model)
        return Mention(self._text.written(span), span, head, PROPOSITION, role.label)


def _participants(event: Individual, head: Span) -> list[Span]:
    """The words for an event's participants, whose clauses may stand outside the box of its proposition."""
    fillers = [role.other for role in event.outgoing[:MAX_TIES] if role.label != "Time"]
    word, sentence = event.word or head, event.surroundings.sentence
    places = [(filler, nearest(filler.places(head), word)) for filler in fillers]
    # Of `Tessa, a pilot, sold it`, the nearer mention is not all.
    places += [(filler, filler.head) for filler in fillers if _is_apposed(filler, word)]
    return [extent(filler, place) for filler, place in places if place and sentence(place) == sentence(word)]


def _is_apposed(filler: Individual, word: Span) -> bool:
    """Whether a participant's first mention runs on into a further one."""
    if not (span := phrase(filler)) or not (nearer := nearest(filler.mentions, word)) or nearer <= span:
        return False
    return filler.surroundings.after(span, 1) == [","] and nearer.start - span.end < MAX_PHRASE // 4


def _belongs(piece: Span, head: Span, verb: Span | None) -> bool:
    """Whether some words are near the head of a proposition, and the verb that reports it does not part them."""
    is_near = abs(piece.start - head.start) + piece.end - piece.start <= MAX_PHRASE // 2
    if verb and head > verb:
        return is_near and piece.start >= verb.end
    return is_near and (not verb or piece.end <= verb.start)
