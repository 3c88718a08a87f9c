"""Why a triple is no plain fact, and whose word it rests on.

The boxes say most of it. But the PMB boxes `managed to` as it does `hoped to`, has no mood, and stops at the sentence.
So the predicate that another depends on counts too, and so do the words round it.
"""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from drsalign.drs import Span
from drsalign.extraction import clause_cues, reach
from drsalign.extraction.dependence import Dependence, taker_of
from drsalign.extraction.individuals import MAX_TIES, DiscourseModel, Individual, Tie
from drsalign.extraction.reports import Report, Reports, Voice, voice_of
from drsalign.extraction.scope import Context, Scope, joined
from drsalign.extraction.sentence_cues import SentenceCues
from drsalign.extraction.triple import Triple
from drsalign.extraction.veridicality import Effect, effect, is_speech
from drsalign.extraction.wording import Form, Wording
from drsalign.lexicon import wordnet
from drsalign.text import english

_OPERATOR_WORDS = {
    Context.NEGATION: english.NEGATORS | english.NEGATIVE_PRONOUNS,
    Context.POSSIBILITY: english.POSSIBILITY_MODALS,
    Context.NECESSITY: english.NECESSITY_MODALS | {"need", "needs", "have", "has", "had"},
}
_MAY_BE_IDLE = frozenset({Context.UNIVERSAL, Context.DISJUNCTION})
_MAX_DEPTH = 20
"""How many predicates may each depend on the next. It also ends cycles."""


class Standing(NamedTuple):
    context: Scope = ()
    voice: Voice | None = None
    """Who says it, if it is under an attribution."""

    def under(self, *inner: Context) -> "Standing":
        return Standing(joined(self.context, inner), self.voice)

    def within(self, outer: "Standing") -> "Standing":
        """The nearest voice counts."""
        return Standing(joined(outer.context, self.context), self.voice or outer.voice)

    def without(self, *contexts: Context) -> "Standing":
        return Standing(tuple(context for context in self.context if context not in contexts), self.voice)


_ASKED, _ORDERED = Standing((Context.QUESTION,)), Standing((Context.COMMAND,))


class Contexts:
    def __init__(self, model: DiscourseModel, predicates: list[Individual]) -> None:
        """`predicates` are in the order of the text."""
        self._text, self._scopes = model.surroundings, model.scopes
        self.dependence = Dependence(model, predicates)
        wordings = self.dependence.in_order
        self._reports = Reports(model, wordings)
        self._places = {wording.place for wording in wordings}
        self._following = {wording.predicate: following for wording, following in pairwise(wordings)}
        self._with_provisos = {wording.sentence for wording in wordings if clause_cues.is_proviso(wording)}
        self._cues: dict[int, SentenceCues] = {}
        self._standings: dict[Individual, Standing] = {}

    def of(self, predicate: Individual, scope: Scope, triple: Triple) -> Standing:
        """The standing of one triple of a predicate, which has `scope` from its boxes."""
        home = predicate.terms[0].home
        of_roles = [context for context in scope if not home or context not in self._scopes[home]]
        standing = self._standing(predicate).under(*of_roles)
        if (wording := self.dependence.wordings.get(predicate)) and not _MAY_BE_IDLE.isdisjoint(standing.context):
            standing = standing.without(*reach.idle_contexts(wording, triple, self._following.get(predicate)))
        if any(clause_cues.is_negative(one, self._text) for one in (triple.subject, triple.object) if one):
            return standing.under(Context.NEGATION)
        return standing

    def at(self, word: Span | None, box: str | None, scope: Scope) -> Standing:
        """The standing of what no predicate says, such as an apposition, from its place and the `scope` of its box."""
        standing = Standing(scope)
        if box and (governor := self.dependence.governors.get(self._scopes.report_round(box))):
            standing = Standing(scope, voice_of(governor))
        # `According to` covers what a sentence asserts, and not what it takes for granted.
        report = self._reports.round(word) if word else None
        return _reported(standing, report if report and report.is_quotation else None)

    def _standing(self, predicate: Individual, depth: int = 0) -> Standing:
        if predicate in self._standings:
            return self._standings[predicate]
        if depth > _MAX_DEPTH:
            return Standing((Context.EMBEDDED,))
        if not (wording := self.dependence.wordings.get(predicate)):
            standing = self._unworded(predicate)
        elif predicate in self._reports.tags:
            standing = self._with_words(Standing(), wording)
        elif self._is_given(wording):
            standing = Standing().under(*clause_cues.from_verb_group(wording))
            standing = _reported(standing, self._reports.round(wording.word))
        else:
            standing = self._with_words(self._from_structure(wording, depth + 1), wording)
            standing = _reported(standing, self._reports.round(wording.word))
        self._standings[predicate] = standing
        return standing

    def _is_given(self, wording: Wording) -> bool:
        """What someone else says or thinks stays theirs, with all that they take for granted."""
        is_reported = self.dependence.report_box(wording.predicate) or self._sentence_cues(wording).hedges
        return not is_reported and reach.is_taken_for_granted(wording)

    def _unworded(self, predicate: Individual) -> Standing:
        """The standing of a noun that governs a clause, or of a predicate in a DRS with no alignments."""
        standing = self.at(None, predicate.terms[0].home, self._boxed(predicate))
        if not predicate.is_predicate:
            return standing
        is_asked = not standing.context and any(role.other.is_asked for role in _participants(predicate))
        if is_asked or (self._text.segmentation.question_ends and not self._is_only_stated(predicate)):
            standing = standing.within(_ASKED)
        if taker_of(predicate):
            standing = standing.under(Context.EMBEDDED)
        times = predicate.labelled["Time"]
        if not times and clause_cues.is_done_by(predicate, "hearer") and set(standing.context) <= {Context.NEGATION}:
            return standing.within(_ORDERED)
        if any(time.other.tense == "future" for time in times):
            return standing.under(Context.FUTURE)
        return standing

    def _is_only_stated(self, predicate: Individual) -> bool:
        """Whether the text has forms of a predicate's lemma, and none of them in a question."""
        lemma = predicate.lemma.partition("_")[0]
        return self._asked_by_lemma.get((lemma, predicate.pos)) == {False}

    @cached_property
    def _asked_by_lemma(self) -> dict[tuple[str, str], set[bool]]:
        segmentation = self._text.segmentation
        asked = defaultdict(set)
        for form, span in zip(self._text.forms, segmentation.words.spans, strict=True):
            for pos in "va":
                for lemma in wordnet.base_forms(form, pos):
                    asked[lemma, pos].add(segmentation.is_asked(span.start))
        return asked

    def _from_structure(self, wording: Wording, depth: int) -> Standing:
        """What a predicate has from its boxes, and from the predicate that it depends on."""
        predicate = wording.predicate
        home, report = predicate.terms[0].home, self.dependence.report_box(predicate)
        governor = self.dependence.governors.get(report)
        standing = Standing(self._scopes.within_report(home) if home and governor else self._boxed(predicate))
        if (governor or not report) and self._stands_alone(wording):
            standing = standing.without(*self._out_of_reach(wording))
        if governor and not self._is_beside(wording, complement := self.dependence.complements[report]):
            standing = standing.within(self._governed(governor, complement, Context.ATTRIBUTION, depth))
        if taker := taker_of(predicate):
            return standing.within(self._governed(taker, wording, Context.EMBEDDED, depth))
        if not (host := self.dependence.host(wording)):
            is_heading = wording.form is Form.GERUND and not wording.opener and not standing.context
            return standing.under(Context.EMBEDDED) if is_heading else standing
        shared = self._standing(host.predicate, depth)
        if wording.form is not Form.BASE:  # `Did not pay and left`, `did not pay, angering them`
            shared = shared.without(Context.NEGATION)
        return standing.within(shared)

    def _with_words(self, standing: Standing, wording: Wording) -> Standing:
        cues, is_past = self._sentence_cues(wording), wording.tense == "past"
        if cues.is_particular or (is_past and not cues.may_be_general):
            standing = standing.without(Context.UNIVERSAL, Context.CONDITION)
        if clause_cues.follows_not_only(wording):
            standing = standing.without(Context.NEGATION)
        is_asked = cues.is_inverted or self._text.segmentation.is_asked(wording.word.start)
        if is_asked and wording.place >= cues.question_start and not self._leads_up_to_question(wording):
            standing = standing.within(_ASKED)
        if wording.sentence in self._with_provisos and not is_past:
            standing = standing.under(Context.CONDITION)
        standing = standing.under(*cues.hedges, *clause_cues.from_conjunction(wording))
        standing = standing.under(*clause_cues.from_verb_group(wording))
        standing = standing.without(*clause_cues.idle_modals(wording))
        may_be_order = set(standing.context) <= {Context.NEGATION, Context.CONDITION}
        if clause_cues.is_entreaty(wording) or (may_be_order and clause_cues.is_imperative(wording)):
            return standing.without(Context.FUTURE).within(_ORDERED)
        if standing.context or self.dependence.is_governed(wording.predicate):
            return standing
        return standing.under(Context.EMBEDDED) if clause_cues.is_unrealised(wording) else standing

    def _leads_up_to_question(self, wording: Wording) -> bool:
        """Whether the speaker tells of himself before he asks: `I lost my key what should I do?`"""
        following = self._following.get(wording.predicate)
        goes_on = following is not None and following.sentence == wording.sentence
        return (
            goes_on and wording.opener in ("i", "we") and self._sentence_cues(wording).opens_as_statement(wording.place)
        )

    def _boxed(self, predicate: Individual) -> Scope:
        """Its box's scope. An event at the top, such as a presupposed one, is no more real than its participants."""
        term = predicate.terms[0]
        if scope := joined(*(self._scopes[clause.box] for clause in term.refs[:1] + term.concepts)):
            return scope
        unnamed = [role for role in _participants(predicate) if not role.other.names and not self._scopes[role.box]]
        boxes = [role.term.home for role in unnamed if role.term.home and not role.other.constant]
        boxes += [clause.box for role in unnamed for clause in role.term.concepts[1:MAX_TIES]]
        return joined(*(self._scopes[box] for box in boxes))

    def _governed(self, governor: Individual, complement: Wording, default: Context, depth: int) -> Standing:
        """The standing that a word gives to its complement. It adds `default` if it does not settle the matter."""
        outer = self._standing(governor, depth)
        settles = effect(governor.lemma, self.dependence.wordings.get(governor), complement)
        is_negated, is_clause = Context.NEGATION in outer.context, complement.form is Form.TENSED
        if not is_negated and settles in (Effect.PRESUPPOSES, Effect.ENTAILS):
            return outer
        if not is_negated and settles is Effect.EXCLUDES:
            return outer.under(Context.NEGATION)
        if not is_clause and settles in (Effect.ENTAILS, Effect.EXCLUDES):
            return outer.under(Context.EMBEDDED)
        # `She didn't know that he left` takes it for granted, whereas `I don't know that he left` casts doubt.
        is_only_negated = outer.context == (Context.NEGATION,)
        if settles is Effect.PRESUPPOSES and is_only_negated and not clause_cues.is_done_by(governor, "speaker"):
            return Standing()
        is_said = is_speech(governor.concept)
        if is_said and complement.form is Form.GERUND:  # `Accused him of stealing`
            default = Context.ATTRIBUTION
        # Who wants or tries is no source, and neither is who did not say.
        is_voiced = (is_said or is_clause) and not is_negated and Context.COMMAND not in outer.context
        # Nor is there one if the parser has taken the first word of `provided that` for a verb.
        is_voiced = is_voiced and not clause_cues.is_proviso(complement)
        standing = Standing((default,), voice_of(governor) if is_voiced else None).within(outer)
        if not is_negated and settles is Effect.DENIES:
            return standing.under(Context.NEGATION)
        return standing

    def _stands_alone(self, wording: Wording) -> bool:
        """Whether a predicate has a tense, and a subject of its own that nothing binds."""
        if wording.form is not Form.TENSED or not wording.has_subject:
            return False
        fillers = [role for role in _participants(wording.predicate) if not role.other.constant]
        earlier = [role for role in fillers if role.other.head and role.other.head < wording.word]
        homes = [role.term.home for role in earlier if role.term.home and not role.other.names]
        return not any(map(self._scopes.within_report, homes))

    def _out_of_reach(self, wording: Wording) -> list[Context]:
        """The operators whose words are in another clause. They do not cover a clause that stands alone."""
        own, everywhere = wording.clause, self._sentence_cues(wording).forms
        return [
            context
            for context, words in _OPERATOR_WORDS.items()
            if words.isdisjoint(own) and not words.isdisjoint(everywhere)
        ]

    def _is_beside(self, wording: Wording, complement: Wording) -> bool:
        """Whether a predicate only tells more of something in an infinitive: `hopes to buy the mill that Tom built`."""
        if wording.tense != "past" or complement.form is not Form.INFINITIVE:
            return False
        is_relative = wording.is_opened_by(("which", "who", "whose", "what")) or "that" in wording.gap[1:]
        return is_relative and self._stands_alone(wording)

    def _sentence_cues(self, wording: Wording) -> SentenceCues:
        if wording.sentence not in self._cues:
            start, stop = wording.sentence_words.start, wording.sentence_words.stop
            self._cues[wording.sentence] = SentenceCues(self._text.forms[start:stop], start, self._places)
        return self._cues[wording.sentence]


def _reported(standing: Standing, report: Report | None) -> Standing:
    if not report:
        return standing
    if report.voice and standing.voice and standing.voice.role.other.constant == "speaker":
        standing = Standing(standing.context)  # The `I` of `"I think it rained," Ann said` is Ann.
    return standing.within(Standing((Context.ATTRIBUTION,), report.voice))


def _participants(predicate: Individual) -> list[Tie]:
    return [tie for tie in predicate.outgoing[:MAX_TIES] if tie.is_role and tie.label != "Time"]
