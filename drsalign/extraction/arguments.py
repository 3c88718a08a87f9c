"""Which of a predicate's roles are its subject and object.

A DRS has thematic roles, not grammatical ones, and no voice. Agents are subjects whatever the wording. Other pairs, as
in `she likes it` and `it pleases her`, are settled by word order and voice or, without alignments, by WordNet's frames.
"""

from collections.abc import Iterable
from functools import cached_property

from drsalign.drs import Span
from drsalign.extraction.individuals import SURE_COPULAS, Individual, Tie
from drsalign.extraction.phrases import phrase_at
from drsalign.lexicon import wordnet
from drsalign.spans import nearest, neighbours
from drsalign.text.english import DETERMINERS, GET, PREPOSITIONS

BEARER = "AttributeOf"
"""The role of what an adjective is said of, however the release writes it."""

_DOERS = ("Agent", "Causer", "Cause", "Affector")
_SUBJECTS = (BEARER, *_DOERS, "Pivot", "Experiencer", "Theme", "Patient", "Stimulus", "Participant")
_OBJECTS = (
    *("Proposition", "Experiencer", "Patient", "Theme", "Product", "Stimulus", "Topic", "Co-Theme", "Co-Agent"),
    *("Co-Patient", "Affectee", "Value", "Asset", "Result", "Attribute", "Recipient", "PartOf", "Pivot"),
)
_NEVER_OBJECTS = ("Time", "Manner", "Degree", "Frequency", "Start", "Finish", "Duration")
_NEVER_PROMOTED = ("Value", "Location")
"""Roles that are not the object of a passive even if they stand before it."""
_FRONTED = (*_NEVER_PROMOTED, "Destination", "Extent")
"""Roles that may stand before the verb without being its subject: `here comes the bus`, `six years old`."""
# WordNet's sentence frames, by their numbers there.
_INTRANSITIVE_FRAMES = {1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 26, 27, 28, 29, 32, 33, 34, 35}
_SOMEBODY_DOES_SOMETHING, _SOMETHING_DOES_SOMEBODY = 8, 10


class Arguments:
    """The `subject` and the `object` among some roles of a predicate. Either may be None."""

    def __init__(self, predicate: Individual, roles: list[Tie]) -> None:
        self._predicate, self._verb, self._text = predicate, predicate.word, predicate.surroundings
        self._times = [role for role in roles if role.label == "Time"]
        self._roles = [role for role in roles if role.label not in _NEVER_OBJECTS]
        self._prepositions = {role: self._preposition(role) for role in self._roles}
        self._bare = [role for role in self._roles if not self._prepositions[role]]
        is_passive = predicate.pos == "v" and self._is_passive()
        if is_passive:
            agents = (role for role in self._roles if role.label in _DOERS or self._prepositions[role] == "by")
            self.subject = _first(agents, _SUBJECTS)
        else:
            self.subject = self._active_subject()
        if not self.subject and predicate.pos != "v":  # `It is true that...`
            self.subject = self._object(self._roles, is_passive)
        self.object = self._object([role for role in self._roles if role is not self.subject], is_passive)

    def _active_subject(self) -> Tie | None:
        best = _first(self._bare, _SUBJECTS)
        if best and (best.label in (BEARER, *_DOERS) or self._predicate.lemma == "be"):
            return best
        if not self._verb:
            return self._subject_by_frames(best) or best
        if best and not best.other.places(self._verb):
            return best
        able = [role for role in self._bare if not best or role.label not in _FRONTED]
        earlier = {role: place for role in able if (place := self._before(role))}
        # The nearest, since a question or a relative clause puts the object before the subject.
        return max(earlier, key=earlier.__getitem__, default=best) or _first(self._roles, _SUBJECTS)

    def _subject_by_frames(self, best: Tie | None) -> Tie | None:
        if _SOMETHING_DOES_SOMEBODY in self._frames and _SOMEBODY_DOES_SOMETHING not in self._frames:
            return _first(self._bare, ("Stimulus",))
        if best and best.label == "Theme" and self._must_have_object():
            return _first(self._bare, ("Recipient", "Goal", "Instrument"))
        return None

    def _object(self, roles: list[Tie], is_passive: bool) -> Tie | None:
        bare = [role for role in roles if not self._prepositions[role]]
        if is_passive:
            direct = (role for role in bare if role.label not in _NEVER_PROMOTED and self._before(role))
        else:
            # `Entered the room` has a Destination for its object.
            direct = (role for role in bare if self._follows(role))
        oblique = (role for role in roles if self._prepositions[role] != "like")
        # Roles count before word order, so that `she was given a book` keeps the object of `gave her a book`.
        return _first(bare, _OBJECTS) or next(direct, None) or _first(oblique, _OBJECTS)

    def _is_passive(self) -> bool:
        if not self._verb:
            doer = _first(self._roles, (*_DOERS, "Pivot", "Experiencer", "Stimulus", "Goal"))
            objects = [role for role in self._roles if role.label in _OBJECTS]
            return not doer and len(objects) == 1 and self._must_have_object()
        lemma, form = self._predicate.lemma, self._text.first_form(self._verb)
        if lemma == "be" or form.endswith("ing") or form == f"{lemma}s" or _first(self._bare, _DOERS):
            return False
        auxiliary = self._text.auxiliary(self._verb)
        tensed = [self._text.form(time.spans[0]) for time in self._times if time.spans and time.spans[0] != self._verb]
        has_auxiliary = auxiliary in GET or not SURE_COPULAS.isdisjoint([auxiliary, *tensed])
        has_agent = any(self._prepositions[role] == "by" and role.label in _SUBJECTS for role in self._roles)
        return has_auxiliary or has_agent or (form != lemma.partition("_")[0] and self._is_bare_participle())

    def _is_bare_participle(self) -> bool:
        """Whether a verb with no auxiliary is a passive: `had the roof mended`, `the goods stolen in May`."""
        objects = [role for role in self._bare if role.label in _OBJECTS]
        has_tense = any(self._verb in time.spans for time in self._times)
        return not has_tense and len(objects) == 1 and bool(self._before(objects[0])) and self._must_have_object()

    def _must_have_object(self) -> bool:
        return bool(self._frames) and _INTRANSITIVE_FRAMES.isdisjoint(self._frames)

    @cached_property
    def _frames(self) -> tuple[int, ...]:
        concept = self._predicate.concept
        if concept is None or concept.synset is None:
            return ()
        return wordnet.synset(concept.synset).frames

    def _before(self, role: Tie) -> Span | None:
        """The nearest mention of a role's filler before the verb, in its sentence."""
        verb, sentence = self._verb, self._text.sentence
        if verb and (place := neighbours(role.other.places(verb), verb)[0]) and sentence(place) == sentence(verb):
            return place
        return None

    def _phrase_after(self, role: Tie) -> Span | None:
        """The phrase of a role's filler, if its nearest mention follows the verb."""
        verb = self._verb
        if not verb or not (place := nearest(role.other.places(verb), verb)) or place <= verb:
            return None
        phrase = phrase_at(role.other, place)
        return phrase if phrase.start >= verb.end else place

    def _follows(self, role: Tie) -> bool:
        """Whether a role's filler is a noun straight after a verb that can have an object."""
        phrase = self._phrase_after(role)
        if not (self._verb and phrase) or role.other.pos != "n" or self._predicate.lemma == "be":
            return False
        return DETERMINERS.issuperset(self._text.between(self._verb, phrase))

    def _preposition(self, role: Tie) -> str | None:
        text = self._text
        if self._verb and role.spans and role.spans[0] != self._verb and text.form(role.spans[0]) in PREPOSITIONS:
            return text.form(role.spans[0])
        if role.label == "Proposition" or not (phrase := self._phrase_after(role)):
            return None
        for form in text.previous(phrase, DETERMINERS), text.first_form(phrase):
            if form in PREPOSITIONS and form not in self._predicate.lemma.split("_"):
                # In `pulled it over himself`, the preposition is not the subject's.
                return form if form == "by" or not self._before(role) else None
        return None


def _first(roles: Iterable[Tie], order: tuple[str, ...]) -> Tie | None:
    return min((role for role in roles if role.label in order), key=lambda role: order.index(role.label), default=None)
