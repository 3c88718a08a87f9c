"""What a sentence says with each of its predicates: the subject as written, the verbs, and what follows them."""

from dataclasses import dataclass, field

from drsalign.drs import Span
from drsalign.extraction.arguments import Arguments, looks_like_participle
from drsalign.extraction.individuals import MAX_TIES, DiscourseModel, Individual, Tie
from drsalign.extraction.mentions import Mentions
from drsalign.extraction.openie.complements import Phrase, clause_of, phrase_of, place_of
from drsalign.extraction.phrases import extent, is_prenominal, members
from drsalign.extraction.roles import is_described, roles_of
from drsalign.extraction.scope import Context
from drsalign.extraction.surroundings import FAR, Surroundings, is_adverb
from drsalign.spans import hull
from drsalign.text import english
from drsalign.text.english import COORDINATORS, NEGATORS, PREPOSITIONS, word_set

_HELPERS = english.AUXILIARIES | english.MODALS | word_set("not n't never cannot having")
_ADVERBS = english.POSSIBILITY_ADVERBS | word_set("sometimes later first almost nearly only merely simply well")
"""Those that belong in a relation, beside the ones that leave its claim as it is."""
_SEMI_MODALS = word_set("have has had going used ought about got is are was were")
"""The words that make an auxiliary with `to`."""
_CLAUSE_BREAKS = english.RELATIVE_PRONOUNS | english.SUBORDINATORS | word_set(", ; : ( ) but")
_BEFORE_OBJECTS = english.PARTICLES | english.OBJECT_PRONOUNS | english.FLOATING_QUANTIFIERS | word_set(', : " `')
_AFTER_PARTICLES = PREPOSITIONS | COORDINATORS | word_set("due because . , ;")
"""The words that no preposition takes, and that so show `off` or `in` to be part of the verb."""
_MAX_LINK = 10
"""The most words from one verb of a relation to the next, as in `agreed in principle to sell`."""
_MAX_VERBS = 4
"""The most verbs in one relation."""


@dataclass(slots=True)
class Statement:
    predicate: Individual
    word: Span
    is_passive: bool
    subject: Phrase | None
    lead: list[Span]
    """The words of the relation before the predicate's own: auxiliaries, and the verbs that govern it."""
    verb: list[Span]
    """The verb with its particles. An adjective has none, and is its own first complement."""
    complements: list[Phrase]
    """In the order of the text, but those that precede the verb come last."""
    governors: list["Statement"] = field(default_factory=list)
    """The statements whose verbs are in `lead`, the outermost first."""
    governs: bool = False

    @property
    def start(self) -> Span:
        """Its first word after any auxiliaries."""
        if self.verb:
            return self.verb[0]
        return extent(self.predicate, self.word)

    @property
    def is_denied(self) -> bool:
        return any(self.predicate.surroundings.form(span) in NEGATORS for span in self.lead)


def statements(model: DiscourseModel, mentions: Mentions) -> list[Statement]:
    """One for each predicate that has a word, in the order of the text."""
    events = (model[term.name] for term in model.terms.values() if term.concept and term.concept.pos != "n")
    predicates = {event.word: event for event in events if event.word and event.is_predicate}
    sentence, found = model.surroundings.sentence, list[Statement]()
    for word, predicate in sorted(predicates.items()):
        if is_prenominal(predicate) or predicate.lemma == "according":
            continue
        statement = _statement(predicate, word, mentions)
        earlier = [other for other in found[-MAX_TIES:] if sentence(other.word) == sentence(word)]
        if first := _first_conjunct(statement, earlier):
            _coordinate(statement, first)
        elif earlier and _is_governed(statement, earlier[-1]):
            _govern(statement, earlier[-1])
        found.append(statement)
    return found


def _statement(predicate: Individual, word: Span, mentions: Mentions) -> Statement:
    text, roles = predicate.surroundings, roles_of(predicate)
    chosen = Arguments(predicate, roles)
    role = chosen.promoted if chosen.is_passive else chosen.subject
    subject = _phrase(role, word, mentions, is_subject=True) if role else None
    complements = []
    for other in roles:
        if other is not role and not _is_apart(other, predicate) and (phrase := _phrase(other, word, mentions)):
            complements.append(phrase._replace(role=other.label, is_object=other is chosen.object))
    if subject and text.after(word, 1)[0] in english.REFLEXIVES:  # It brings no clause of its own.
        reflexive = text.spans[text.index(word.end)]
        complements.append(Phrase(subject.individual, reflexive, reflexive))
    if subject and subject.head > word and predicate.pos == "v" and (there := _there(word, text)):
        complements, subject = [*complements, subject], Phrase(predicate, there, there)
    if predicate.pos == "v":
        verb = _verb(predicate, word, complements)
        lead, first = _lead(verb[0], text), []
    else:
        verb, first = [], [Phrase(predicate, word, extent(predicate, word))]
        lead = _lead(first[0].span, text)
    taken = [*lead, *verb, *(phrase.span for phrase in [subject, *first] if phrase)]
    complements = _ordered(complements, word, taken)
    complements = first + [phrase for phrase in complements if _is_joined(phrase, word, taken, complements)]
    return Statement(predicate, word, chosen.is_passive, subject, lead, verb, complements)


def _is_apart(role: Tie, predicate: Individual) -> bool:
    """Whether a role is denied or doubted on its own: `fed the owl, not the goat`."""
    scopes, home = predicate.model.scopes, predicate.terms[0].home
    own = scopes[home] if home else ()
    return any(context not in (*own, Context.DISJUNCTION, Context.UNIVERSAL) for context in scopes[role.box])


def _is_joined(phrase: Phrase, word: Span, taken: list[Span], complements: list[Phrase]) -> bool:
    """Not a phrase that `but` or `not` sets against the rest, nor an object that other words part from the rest."""
    text = phrase.individual.surroundings
    at = text.index([*phrase.marker, phrase.span][0].start) - 1
    if at < 0 or any(map(text.spans[at].overlaps, [*taken, *(other.span for other in complements)])):
        return True
    if text.forms[at] in ("but", "not"):
        return False
    is_object = phrase.head > word and not (phrase.marker or phrase.is_clause or phrase.role == "Time")
    return not is_object or text.forms[at] in _BEFORE_OBJECTS or _is_adverb(text.forms[at])


def _there(verb: Span, text: Surroundings) -> Span | None:
    """The `there` of `there have been floods`."""
    opening = [*_lead(verb, text), verb][0]
    return text.last(opening, frozenset({"there"})) if text.previous(opening) == "there" else None


def _phrase(role: Tie, word: Span, mentions: Mentions, is_subject: bool = False) -> Phrase | None:
    filler = role.other
    if role.term.name in role.model.propositions:
        clause = mentions.of(role, word)
        return clause_of(filler, clause.head, clause.span) if clause.span and clause.head else None
    place = place_of(role, word, is_subject)
    if filler.pos == "v" and place and filler.surroundings.auxiliary(place) == "to":
        return clause_of(filler, place, extent(filler, place))
    if not place or place == word or (role.label == "Time" and not is_described(filler)):
        return None
    return _with_clause(phrase_of(filler, place), mentions)


def _with_clause(phrase: Phrase, mentions: Mentions) -> Phrase:
    """A noun with its `that` clause. `No evidence` denies more than `no evidence that it works`."""
    noun = phrase.individual
    for tie in noun.outgoing[:MAX_TIES]:
        if noun.pos == "n" and tie.term.name in noun.model.propositions:
            clause = mentions.of(tie, phrase.head).span
            if clause and clause > phrase.span and noun.surroundings.between(phrase.span, clause) == ["that"]:
                return phrase._replace(span=hull((phrase.span, clause)))
    return phrase


def _ordered(complements: list[Phrase], word: Span, taken: list[Span]) -> list[Phrase]:
    """Without any that overlaps the subject, the verbs or a longer one."""
    kept = []
    for phrase in sorted(complements, key=lambda phrase: phrase.span.start - phrase.span.end)[:MAX_TIES]:
        if not any(map(phrase.span.overlaps, taken)):
            taken = [*taken, phrase.span]
            marker = tuple(span for span in phrase.marker if not any(map(span.overlaps, taken)))
            kept.append(phrase._replace(marker=marker))
    return sorted(kept, key=lambda phrase: (phrase.head < word, phrase.span))


def _verb(predicate: Individual, word: Span, complements: list[Phrase]) -> list[Span]:
    """A verb with its particles, and the `not` of `is not`."""
    text = predicate.surroundings
    verb = [text.with_particles(word, predicate.lemma)]
    verb += [span for span in predicate.concepts[0].spans[1:2] if span.start >= verb[0].end]
    at = text.index(verb[0].end)
    for place in range(at, min(at + FAR, len(text.forms))):
        form, span = text.forms[place], text.spans[place]
        is_particle = place == at and form in english.PARTICLES and text.after(span, 1)[0] in _AFTER_PARTICLES
        is_adverb = text.form(word) in english.BE and (form in NEGATORS or _is_adverb(form))
        if not (is_particle or is_adverb) or any(span.overlaps(c.span) for c in complements if c.individual.pos != "r"):
            break
        verb.append(span)
    return sorted(set(verb))


def _lead(verb: Span, text: Surroundings) -> list[Span]:
    """The auxiliaries, negators and adverbs straight before a verb."""
    stop = first = text.index(verb.start)
    if not text.forms:
        return []
    opening = max(text.segmentation.sentence_words[text.sentence(verb)].start, stop - FAR)
    while first > opening:
        form, before = text.forms[first - 1], text.forms[max(first - 2, opening)]
        if (before, form) == ("no", "longer") or (form == "to" and before in _SEMI_MODALS):
            first -= 2
        elif form in _HELPERS or _is_adverb(form):
            first -= 1
        else:
            break
    return text.spans[first:stop]


def _is_adverb(form: str) -> bool:
    return form in _ADVERBS or (is_adverb(form) and form not in ("all", "both", "so"))


def _first_conjunct(statement: Statement, earlier: list[Statement]) -> Statement | None:
    """The predicate whose auxiliaries and governors this one shares: `can be cut and dried`, `to buy and sell`."""
    text = statement.predicate.surroundings
    opening = [*statement.lead, statement.start][0]
    if text.previous(opening, frozenset({"to"})) not in (*COORDINATORS, ","):
        return None
    if any(text.form(span) in _HELPERS for span in statement.lead):
        return None
    alike = (other for other in reversed(earlier) if _inflection(other) == _inflection(statement))
    return next((other for other in alike if _may_share_subject(statement, other)), None)


def _coordinate(statement: Statement, first: Statement) -> None:
    text, shared = statement.predicate.surroundings, list(first.lead)
    while shared and _is_adverb(text.form(shared[-1])):
        shared.pop()
    opening = [*statement.lead, statement.start][0]
    if text.previous(opening) == "but":  # `Was not sold but leased`
        shared = [span for span in shared if text.form(span) not in NEGATORS]
    # In `were aided and encouraged by Spain`, both have the agent.
    if statement.is_passive and not first.complements and len(text.between(first.word, opening)) == 1:
        first.complements = [phrase for phrase in statement.complements if phrase.head > statement.word]
    statement.lead, statement.governors, statement.subject = [*shared, *statement.lead], first.governors, first.subject


def _may_share_subject(statement: Statement, other: Statement) -> bool:
    if not statement.subject or not other.subject:
        return other.subject is not None
    if statement.subject.head > other.word and not other.governors:  # It has a subject of its own.
        return False
    if other.governors:  # A verb with a tense is not joined to an infinitive.
        return not any(time.other.tense for time in statement.predicate.labelled["Time"][:MAX_TIES])
    return statement.subject.individual is other.subject.individual


def _inflection(statement: Statement) -> str:
    predicate = statement.predicate
    form = predicate.surroundings.first_form(statement.word)
    if predicate.pos != "v":
        return "adjective"
    if statement.is_passive:
        return "passive"
    if form == predicate.lemma.partition("_")[0]:
        return "base"
    if form.endswith("ing"):
        return "ing"
    return "past" if looks_like_participle(form) else form


def _is_governed(statement: Statement, governor: Statement) -> bool:
    """Whether a verb with no tense makes one relation with the one before it: `agreed to sell`, `died after eating`."""
    text = statement.predicate.surroundings
    link = range(text.index(governor.start.start), text.index(statement.word.start))
    if len(governor.governors) + 1 >= _MAX_VERBS or not 0 < len(link) <= _MAX_LINK:
        return False
    if not _CLAUSE_BREAKS.isdisjoint(text.forms[link.start + 1 : link.stop]):
        return False
    opening = [*statement.lead, statement.start][0]
    before, inflection = text.previous(opening), _inflection(statement)
    helpers = [text.form(span) for span in statement.lead if text.form(span) in _HELPERS - NEGATORS]
    if before == "to":
        return True
    if helpers and helpers[0] not in ("being", "having"):
        return False
    if inflection == "ing" or helpers:
        return before in PREPOSITIONS or not text.between([governor.word, *governor.verb][-1], opening)
    return inflection == "base" and governor.predicate.lemma in ("help", "let", "make")  # `Helped her sell it`


def _govern(statement: Statement, governor: Statement) -> None:
    text = statement.predicate.surroundings
    link = text.spans[text.index(governor.start.start) : text.index(statement.start.start)]
    statement.lead, statement.subject = [*governor.lead, *link], governor.subject
    statement.governors = [*governor.governors, governor]
    statement.complements = [phrase for phrase in statement.complements if phrase.head >= statement.word]
    # What holds the governed verb is now said by that verb's facts.
    holders = [phrase for phrase in governor.complements if phrase.span.overlaps(statement.word)]
    holders = [phrase for phrase in holders if not members(phrase.individual)]
    governor.complements = [phrase for phrase in governor.complements if phrase not in holders]
    # `Agreed in principle` and `is able` are incomplete.
    if not governor.verb or any(phrase.is_clause for phrase in holders):
        governor.complements = [phrase for phrase in governor.complements if phrase.is_object]
    governor.governs = True
