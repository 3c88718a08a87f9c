"""Which of a predicate's roles are its subject and object.

A DRS has thematic roles, not grammatical ones, and no voice. Agents are subjects whatever the wording. Other pairs, as
in `she likes it` and `it pleases her`, are settled by word order and voice or, without alignments, by WordNet's frames.
"""

from collections.abc import Iterable
from functools import cached_property

from drsalign.drs import Span
from drsalign.extraction.individuals import MAX_TIES, SURE_COPULAS, Individual, Tie
from drsalign.extraction.phrases import is_prenominal, phrase_at
from drsalign.lexicon import wordnet
from drsalign.spans import nearest, neighbours
from drsalign.text import english
from drsalign.text.english import DETERMINERS, GET, PREPOSITIONS

BEARER = "AttributeOf"
"""The role of what an adjective is said of, however the release writes it."""

_DOERS = ("Agent", "Causer", "Cause", "Affector")
SUBJECT_ROLES = (BEARER, *_DOERS, "Pivot", "Experiencer", "Theme", "Patient", "Stimulus", "Participant")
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
_TRANSITIVE_FRAMES = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
_SOMEBODY_DOES_SOMETHING, _SOMETHING_DOES_SOMEBODY = 8, 10
_PERFECT = english.word_set("have has had having 've")
_VERB_GROUP = english.AUXILIARIES | english.MODALS | english.NEGATORS
_MARKERS = PREPOSITIONS | {"because", "due"}
_COORDINATED = 30
"""How many words before a participle its shared auxiliary may stand: `was called in ... and told`."""


class Arguments:
    """The `subject` and the `object` among some roles of a predicate. Either may be None."""

    def __init__(self, predicate: Individual, roles: list[Tie]) -> None:
        self._predicate, self._verb, self._text = predicate, predicate.word, predicate.surroundings
        self._times = predicate.labelled["Time"][:MAX_TIES]
        self._roles = [role for role in roles if role.label not in _NEVER_OBJECTS]
        self._prepositions = {role: self._preposition(role) for role in self._roles}
        self._bare = [role for role in self._roles if not self._prepositions[role]]
        self.is_passive = predicate.pos == "v" and self._is_passive()
        self.subject = self._agent() if self.is_passive else self._active_subject()
        if not self.subject and predicate.pos != "v":  # `It is true that...`
            self.subject = self._object(self._roles)
        self.object = self._object([role for role in self._roles if role is not self.subject])

    @property
    def promoted(self) -> Tie | None:
        """What a passive has for its grammatical subject: the nearest role before it that has no preposition."""
        able = [role for role in self._bare if role is not self.subject and role.label not in _NEVER_PROMOTED]
        earlier = {role: place for role in able if (place := self._before(role))}
        return max(earlier, key=earlier.__getitem__, default=None)

    def _agent(self) -> Tie | None:
        """The subject that a passive would have in the active voice."""
        marked = [role for role in self._roles if self._prepositions[role] == "by"]
        named = (role for role in marked if role.other.names)
        return _first(marked, SUBJECT_ROLES) or _first(self._bare, _DOERS) or next(named, None)

    def _active_subject(self) -> Tie | None:
        best = _first(self._bare, SUBJECT_ROLES)
        if best and (best.label in (BEARER, *_DOERS) or self._predicate.lemma == "be"):
            return best
        if not self._verb:
            return self._subject_by_frames(best) or best
        unsaid = _first((role for role in self._bare if self._is_unsaid(role, self._verb)), SUBJECT_ROLES)
        if unsaid and (unsaid is best or unsaid.other.is_interlocutor):
            return unsaid
        able = [role for role in self._bare if not best or role.label not in _FRONTED]
        earlier = {role: place for role in able if (place := self._before(role))}
        # In `I saw the key and took it`, the key is also said before the verb.
        apart = [role for role in earlier if not self._follows(role)]
        if pronoun := next((role for role, place in earlier.items() if self._is_subject_pronoun(place)), None):
            return pronoun
        if apart or len(earlier) > 1:
            # The nearest, since a question or a relative clause puts the object before the subject.
            return max(apart or earlier, key=earlier.__getitem__)
        if self._predicate.pos != "v":
            return best
        if best and self._is_inverted(self._verb):
            return best
        # What only follows is no subject: `to cut emissions`. An earlier sentence may name it, though.
        return _first((role for role in self._bare if not self._phrase_after(role)), SUBJECT_ROLES)

    def _is_subject_pronoun(self, place: Span) -> bool:
        """Whether a word is `I`, `you` or the like, with nothing between it and the verb but auxiliaries."""
        between = self._text.between(place, self._verb or place)
        return self._text.form(place) in english.SUBJECT_PRONOUNS and _VERB_GROUP.issuperset(between)

    def _is_unsaid(self, role: Tie, verb: Span) -> bool:
        if role.other.is_interlocutor:
            return not (self._before(role) or self._phrase_after(role))
        return not role.other.places(verb)

    def _is_inverted(self, verb: Span) -> bool:
        """Whether the subject may follow the verb: `here comes the bus`, `on the hill stood a mill`."""
        if self._text.auxiliary(verb) in ("there", "here") or self._text.previous(verb, english.AUXILIARIES) == "there":
            return True
        is_fronted = any(self._before(role) for role in self._roles)
        return self._is_tensed() and (is_fronted or not self._may_have_object())

    def _subject_by_frames(self, best: Tie | None) -> Tie | None:
        if _SOMETHING_DOES_SOMEBODY in self._frames and _SOMEBODY_DOES_SOMETHING not in self._frames:
            return _first(self._bare, ("Stimulus",))
        if best and best.label == "Theme" and self._must_have_object():
            return _first(self._bare, ("Recipient", "Goal", "Instrument"))
        return None

    def _object(self, roles: list[Tie]) -> Tie | None:
        bare = [role for role in roles if not self._prepositions[role]]
        if self.is_passive:
            direct = (role for role in bare if role.label not in _NEVER_PROMOTED and self._before(role))
        else:
            # `Entered the room` has a Destination for its object.
            direct = (role for role in bare if self._follows(role))
        oblique = (role for role in roles if not self._is_adjunct(role))
        # Roles count before word order, so that `she was given a book` keeps the object of `gave her a book`.
        return _first(bare, _OBJECTS) or next(direct, None) or _first(oblique, _OBJECTS)

    def _is_adjunct(self, role: Tie) -> bool:
        """Whether a role would be misread as an object: `sang like a lark`, `studied with Omar`."""
        preposition = self._prepositions[role]
        if (preposition, role.label) != ("with", "Co-Agent"):
            return preposition == "like"
        commonest = wordnet.senses(self._predicate.lemma, "v")[:1]
        return any(not _TRANSITIVE_FRAMES.isdisjoint(wordnet.synset(sense.synset).frames) for sense in commonest)

    def _is_passive(self) -> bool:
        if not (verb := self._verb):
            doer = _first(self._roles, (*_DOERS, "Pivot", "Experiencer", "Stimulus", "Goal"))
            objects = [role for role in self._roles if role.label in _OBJECTS]
            return not doer and len(objects) == 1 and self._must_have_object()
        auxiliary = self._text.auxiliary(verb)
        if not self._may_be_participle(verb) or _first(self._bare, _DOERS) or auxiliary in _PERFECT:
            return False
        # A question parts the auxiliary from its verb.
        tensed = [self._text.form(span) for time in self._times for span in time.spans[:1] if span < verb]
        if auxiliary in GET or not SURE_COPULAS.isdisjoint([auxiliary, *tensed]):
            return True
        if any(self._prepositions[role] == "by" and role.label in SUBJECT_ROLES for role in self._roles):
            return True
        return is_prenominal(self._predicate) or self._is_bare_passive(verb)

    def _may_be_participle(self, verb: Span) -> bool:
        lemma, form = self._predicate.lemma.partition("_")[0], self._text.first_form(verb)
        if form == lemma:
            # A verb that WordNet lacks may have its participle for a lemma.
            return form in english.BARE_PARTICIPLES or (form.endswith("ed") and not self._frames)
        return lemma != "be" and not form.endswith(("ing", "s")) and form not in english.PAST_TENSES

    def _is_bare_passive(self, verb: Span) -> bool:
        """Whether a verb with no auxiliary of its own is a passive: `the goods stolen`, `was called in and told`."""
        objects = [role for role in self._bare if role.label in _OBJECTS and role.other.pos == "n"]
        if not any(map(self._before, objects)) or self._text.auxiliary(verb) in ("to", *english.MODALS):
            return False
        if any(role.label == "Recipient" and self._before(role) for role in objects):  # `Those told that...`
            return not self._is_tensed() or self._shares_auxiliary(verb)
        if len(objects) > 1:  # `A hymn called "Abide with Me"`
            return not self._is_tensed() and self._text.first_form(verb) not in english.BARE_PARTICIPLES
        if not self._may_have_object():
            return False
        if not self._is_tensed() or self._is_caused(verb):
            return self._text.first_form(verb) not in english.BARE_PARTICIPLES or self._must_have_object()
        return self._shares_auxiliary(verb)

    def _is_caused(self, verb: Span) -> bool:
        """Whether the tense is that of `had` or `got` in `had the roof mended`."""
        forms = {self._text.form(span) for time in self._times for span in time.spans}
        return not forms.isdisjoint(_PERFECT | GET) and not self._text.segmentation.is_asked(verb.start)

    def _shares_auxiliary(self, verb: Span) -> bool:
        """Whether a verb is joined by `and` to an earlier passive."""
        text = self._text
        if text.auxiliary(verb) not in (*english.COORDINATORS, ","):
            return False
        at = text.index(verb.start)
        start = max(text.segmentation.sentence_words[text.sentence(verb)].start, at - _COORDINATED)
        participles = (span for span in text.spans[start:at] if looks_like_participle(text.form(span)))
        return any(text.auxiliary(participle) in SURE_COPULAS for participle in participles)

    def _is_tensed(self) -> bool:
        return any(time.other.tense for time in self._times)

    def _may_have_object(self) -> bool:
        return not self._frames or not _TRANSITIVE_FRAMES.isdisjoint(self._frames)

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
        verb, sentence = self._verb, self._text.sentence
        if not verb or not (place := nearest(role.other.places(verb), verb)) or place <= verb:
            return None
        if sentence(place) != sentence(verb) or self._is_elsewhere(role, verb, place):
            return None
        phrase = phrase_at(role.other, place)
        return phrase if phrase.start >= verb.end else place

    def _is_elsewhere(self, role: Tie, verb: Span, place: Span) -> bool:
        """Whether a later pronoun has another part to play: `people saw their wells`, `go if you are ready`."""
        if role.other.is_interlocutor:
            return not english.SUBORDINATORS.isdisjoint(self._text.between(verb, place))
        return self._text.form(place) in english.POSSESSIVES - {"her"}

    def _follows(self, role: Tie) -> bool:
        """Whether a role's filler is a noun straight after a verb that can have an object."""
        phrase = self._phrase_after(role)
        if not (self._verb and phrase) or role.other.pos != "n" or self._predicate.lemma == "be":
            return False
        return DETERMINERS.issuperset(self._text.between(self._verb, phrase))

    def _preposition(self, role: Tie) -> str | None:
        text = self._text
        if self._verb and role.spans and role.spans[0] != self._verb and text.form(role.spans[0]) in _MARKERS:
            return text.form(role.spans[0])
        if role.other.head and text.form(role.other.head) == "why":
            return "why"
        if role.label == "Proposition" or not (phrase := self._phrase_after(role)):
            return None
        # `At least two` and `about ten` only start like a prepositional phrase.
        opening = "" if role.other.labelled["Quantity"] else text.first_form(phrase)
        for form in text.previous(phrase, DETERMINERS), opening:
            if form in PREPOSITIONS and form not in self._predicate.lemma.split("_"):
                # In `pulled it over himself`, the preposition is not the subject's.
                return form if form == "by" or not self._before(role) else None
        return None


def looks_like_participle(form: str) -> bool:
    """Whether a word may be a past participle, whatever the DRS makes of it."""
    if form.endswith(("ing", "s")) or form in english.BE | english.PAST_TENSES:
        return False
    lemmas = wordnet.base_forms(form, "v")[1:]
    return form in english.BARE_PARTICIPLES or any(wordnet.senses(lemma, "v") for lemma in lemmas)


def _first(roles: Iterable[Tie], order: tuple[str, ...]) -> Tie | None:
    return min((role for role in roles if role.label in order), key=lambda role: order.index(role.label), default=None)
