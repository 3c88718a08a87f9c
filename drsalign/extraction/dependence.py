"""Which predicate depends on which: as its complement in the DRS, or as its conjunct or modifier in the text."""

from bisect import bisect_left

from drsalign.extraction.individuals import MAX_TIES, DiscourseModel, Individual
from drsalign.extraction.veridicality import is_speech
from drsalign.extraction.wording import Form, Wording
from drsalign.text import english


class Dependence:
    def __init__(self, model: DiscourseModel, predicates: list[Individual]) -> None:
        """`predicates` are in the order of the text."""
        self._model = model
        self.wordings: dict[Individual, Wording] = {}
        """The wording of each predicate that has a word."""
        self.in_order: list[Wording] = []
        for predicate in predicates:
            if predicate.word:
                earlier = self.in_order[-1].word if self.in_order else None
                self.wordings[predicate] = Wording(predicate, predicate.word, earlier)
                self.in_order.append(self.wordings[predicate])
        self.governors = self._governors()
        """For the box of each proposition, what says, thinks or wants it: a verb, an adjective or a noun."""
        self.complements: dict[str | None, Wording] = {}
        """The first predicate in the box of each proposition."""
        for wording in self.in_order:
            self.complements.setdefault(self.report_box(wording.predicate), wording)

    def report_box(self, predicate: Individual) -> str | None:
        """The innermost box of a proposition round a predicate."""
        home = predicate.terms[0].home
        return home and self._model.scopes.report_round(home)

    def is_governed(self, predicate: Individual) -> bool:
        return self.report_box(predicate) in self.governors or taker_of(predicate) is not None

    def host(self, wording: Wording) -> Wording | None:
        """The predicate whose mood this one shares: the one that it is joined to, or that it modifies."""
        if wording.form is Form.INFINITIVE:
            return None
        at = bisect_left(self.in_order, wording.place, key=lambda other: other.place)
        earlier = [w for w in reversed(self.in_order[max(at - MAX_TIES, 0) : at]) if w.sentence == wording.sentence]
        if wording.form is Form.TENSED:
            last = next((other for other in earlier if other.form is Form.TENSED), None)
            return last if last and self._continues(wording, last) else None
        if wording.is_conjunct or (wording.form is Form.BASE and wording.opener == ","):
            return next((w for w in earlier if (w.is_base, w.is_ing) == (wording.is_base, wording.is_ing)), None)
        if wording.form is Form.PARTICIPLE:  # `Will get it mended`
            return next((w for w in earlier[:1] if w.predicate.lemma in ("get", "have") and wording.has_subject), None)
        if earlier or wording.form is Form.BASE:
            return next(iter(earlier), None)
        # `After selling it, she may leave`
        later = (w for w in self.in_order[at + 1 : at + MAX_TIES] if w.sentence == wording.sentence)
        mains = (w for w in later if w.form is Form.TENSED or (w.form is Form.BASE and "," in w.gap))
        return next((main for main in mains if not self.is_governed(main.predicate)), None)

    def _continues(self, wording: Wording, last: Wording) -> bool:
        """Whether a tensed predicate goes on from the last one, under whatever that is under."""
        governor = self.governors.get(self.report_box(last.predicate))
        if governor and is_speech(wording.predicate.concept):  # `Agreed that it stank, but said no more`
            return False
        if wording.is_conjunct:
            return english.MODALS.isdisjoint(last.group) or ("have" in last.group and not wording.group)
        # `Claims that A and B` may report both, and a false fact is worse than a lost one.
        is_joined = wording.lead == wording.gap and not english.COORDINATORS.isdisjoint(wording.lead)
        follows_governor = bool(governor and governor.word and governor.word < last.word)
        return follows_governor and (is_joined or wording.is_opened_by(("and that", "but that")))

    def _governors(self) -> dict[str | None, Individual]:
        """A word that has a proposition in a role governs it. Failing that, the word that brings its box does."""
        model = self._model
        by_word = {wording.word: wording.predicate for wording in self.in_order}
        found: dict[str | None, Individual] = {}
        for link in model.structure.links:
            if link.label == "ATTRIBUTION" and link.clause.spans and link.clause.spans[0] in by_word:
                found[link.inner[-1]] = by_word[link.clause.spans[0]]
        for edge in model.structure.edges:
            if edge.target in model.propositions and edge.label != "PRP":
                found[model.propositions[edge.target]] = model[edge.source]
        return found


def taker_of(verb: Individual) -> Individual | None:
    """What has an event as its argument, as in `stopped singing` and `singing is fun`."""
    if verb.pos != "v":
        return None
    takers = [tie.other for tie in verb.incoming[:MAX_TIES] if tie.is_role and tie.other.lemma != "according"]
    takers += [tie.other for tie in verb.labelled["Attribute"] if tie.other.is_tensed_adjective]
    return next(iter(takers), None)
