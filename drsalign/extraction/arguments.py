"""Which of a predicate's roles are its subject and object.

A DRS has thematic roles, not grammatical ones, and no voice. Agents are subjects whatever the wording. Other pairs, as
in `she likes it` and `it pleases her`, are settled by word order and voice or, without alignments, by WordNet's frames.
"""

from typing import NamedTuple

from drsalign.drs import Argument, Span
from drsalign.extraction.graph import Edge
from drsalign.extraction.mentions import Reading
from drsalign.lexicon import wordnet
from drsalign.spans import nearest, neighbours
from drsalign.text.english import BE, DETERMINERS, GET, NEGATORS, PREPOSITIONS

BEARER = "AttributeOf"
"""The role of what an adjective is said of, however the release writes it."""

_DOERS = ("Agent", "Causer", "Cause", "Affector")
_SUBJECTS = (BEARER, *_DOERS, "Pivot", "Experiencer", "Theme", "Patient", "Stimulus", "Participant")
_OBJECTS = (
    *("Proposition", "Experiencer", "Patient", "Theme", "Product", "Stimulus", "Topic", "Co-Theme", "Co-Agent"),
    *("Co-Patient", "Affectee", "Value", "Asset", "Result", "Attribute", "Recipient", "PartOf", "Pivot"),
)
_NEVER_OBJECTS = ("Time", "Manner", "Degree", "Frequency", "Start", "Finish", "Duration")
_FRONTED = ("Value", "Location", "Destination", "Extent")
"""Roles that may stand before the verb without being its subject: `here comes the bus`, `six years old`."""
_INTRANSITIVE_FRAMES = {1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 26, 27, 28, 29, 32, 33, 34, 35}
_SOMEBODY_DOES_SOMETHING, _SOMETHING_DOES_SOMEBODY = 8, 10


class Arguments(NamedTuple):
    subject: Edge | None
    object: Edge | None


def arguments(predicate: Argument, roles: list[Edge], reading: Reading) -> Arguments:
    return _Choice(predicate, roles, reading).made()


class _Choice:
    def __init__(self, predicate: Argument, roles: list[Edge], reading: Reading) -> None:
        self.reading = reading
        self.concept = reading.graph.concepts[predicate][0]
        self.verb = reading.word(predicate)
        self.times = [role for role in roles if role.label == "Time"]
        self.roles = [role for role in roles if role.label not in _NEVER_OBJECTS]
        self.prepositions = {role: self._preposition(role) for role in self.roles}

    def made(self) -> Arguments:
        if self.concept.sense[0] == "v" and self._is_passive():
            agents = [r for r in self.roles if r.label in _DOERS or self.prepositions[r] == "by"]
            subject = _first(agents, _SUBJECTS)
            rest = [role for role in self.roles if role is not subject]
            # `She was given a book` keeps the object of `gave her a book`.
            return Arguments(subject, self._object(rest, passive=True))
        subject = self._subject()
        if not subject and self.concept.sense[0] != "v":  # `It is true that...`
            subject = self._object(self.roles)
        return Arguments(subject, self._object([role for role in self.roles if role is not subject]))

    def _subject(self) -> Edge | None:
        bare = [role for role in self.roles if not self.prepositions[role]]
        best = _first(bare, _SUBJECTS)
        if best and (best.label in (BEARER, *_DOERS) or self.concept.lemma == "be"):
            return best
        if self.verb:
            if best and not self.reading.places(best.target, self.verb):
                return best
            able = [role for role in bare if not best or role.label not in _FRONTED]
            earlier = [(place, role) for role in able if (place := self._before(role))]
            # Nearest, since a question or a relative clause puts the object before the subject.
            closest = max(earlier, key=lambda pair: pair[0], default=None)
            return closest[1] if closest else best or _first(self.roles, _SUBJECTS)
        frames = self._frames()
        if _SOMETHING_DOES_SOMEBODY in frames and _SOMEBODY_DOES_SOMETHING not in frames:
            return _first(bare, ("Stimulus",)) or best
        if best and best.label == "Theme" and self._must_have_object():
            return _first(bare, ("Recipient", "Goal", "Instrument")) or best
        return best

    def _object(self, roles: list[Edge], passive: bool = False) -> Edge | None:
        bare = [role for role in roles if not self.prepositions[role]]
        if found := _first(bare, _OBJECTS):
            return found
        # `entered the room` has a Destination for its object.
        direct = (r for r in bare if (self._before(r) and r.label not in _FRONTED[:2] if passive else self._follows(r)))
        return next(direct, None) or _first([role for role in roles if self.prepositions[role] != "like"], _OBJECTS)

    def _is_passive(self) -> bool:
        if not self.verb:
            doer = _first(self.roles, (*_DOERS, "Pivot", "Experiencer", "Stimulus", "Goal"))
            return not doer and self._must_have_object() and sum(role.label in _OBJECTS for role in self.roles) == 1
        words = self.reading.words
        form = words.form(self.verb).partition(" ")[0]
        if self.concept.lemma == "be" or form.endswith("ing") or form == f"{self.concept.lemma}s":
            return False
        if any(role.label in _DOERS and not self.prepositions[role] for role in self.roles):
            return False
        auxiliary = next((word for word in words.before(self.verb) if word not in NEGATORS), "")
        tensed = [words.form(span) for time in self.times for span in time.spans[:1] if span != self.verb]
        if auxiliary in GET or (BE - {"'s"}) & {auxiliary, *tensed}:
            return True
        if any(self.prepositions[role] == "by" and role.label in _SUBJECTS for role in self.roles):
            return True
        # A participle with no auxiliary of its own: `had the roof mended`, `the goods stolen in May`.
        inflected = form != self.concept.lemma.partition("_")[0]
        bare = [role for role in self.roles if not self.prepositions[role] and role.label in _OBJECTS]
        alone = len(bare) == 1 and self._before(bare[0]) is not None
        return (
            inflected
            and alone
            and self.verb not in (t for time in self.times for t in time.spans)
            and (self._must_have_object())
        )

    def _must_have_object(self) -> bool:
        return bool(frames := self._frames()) and not frames & _INTRANSITIVE_FRAMES

    def _frames(self) -> set[int]:
        synset = wordnet.lookup(self.concept.lemma, self.concept.sense)
        return set() if synset is None else set(wordnet.synset(synset).frames)

    def _before(self, role: Edge) -> Span | None:
        """The nearest mention of a role's filler before the verb, in its sentence."""
        if not self.verb:
            return None
        place = neighbours(self.reading.places(role.target, self.verb), self.verb)[0]
        sentence = self.reading.words.sentence
        return place if place and sentence(place) == sentence(self.verb) else None

    def _phrase_after(self, role: Edge) -> Span | None:
        """The phrase of a role's filler, if its nearest mention follows the verb."""
        reading, verb = self.reading, self.verb
        if not verb or not (place := nearest(reading.places(role.target, verb), verb)) or place <= verb:
            return None
        thing = reading.things[role.target]
        phrase = reading.phrase(thing) if place == reading.head(thing) else None
        return phrase if phrase and phrase.start >= verb.end else place

    def _follows(self, role: Edge) -> bool:
        phrase, things = self._phrase_after(role), self.reading.things
        if not (self.verb and phrase) or things[role.target].pos != "n" or self.concept.lemma == "be":
            return False
        return DETERMINERS.issuperset(self.reading.words.between(self.verb, phrase))

    def _preposition(self, role: Edge) -> str | None:
        words = self.reading.words
        if self.verb and role.spans and role.spans[0] != self.verb and words.form(role.spans[0]) in PREPOSITIONS:
            return words.form(role.spans[0])
        if not (phrase := self._phrase_after(role)):
            return None
        for form in words.previous(phrase, DETERMINERS), words.form(phrase).partition(" ")[0]:
            if form in PREPOSITIONS and form not in self.concept.lemma.split("_") and role.label != "Proposition":
                # In `pulled it over himself`, the preposition is not the subject's.
                return form if form == "by" or not self._before(role) else None
        return None


def _first(roles: list[Edge], order: tuple[str, ...]) -> Edge | None:
    return min((role for role in roles if role.label in order), key=lambda role: order.index(role.label), default=None)
