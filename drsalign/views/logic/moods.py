"""What a text does not assert, though its boxes would: the PMB has no mood, and no box for `allegedly`.

Extraction reads that off the words, so a formula and a table of triples agree on it.
"""

from collections.abc import Collection, Iterator

from drsalign.drs import Argument, Document
from drsalign.drs.structure import Structure, Term
from drsalign.extraction import Context, triples
from drsalign.extraction.scope import Scope
from drsalign.views.logic.anchors import ASKED
from drsalign.views.logic.nesting import Nesting, Sign
from drsalign.views.logic.sentences import UNKNOWN, Sentences

_HEDGES = {Context.ATTRIBUTION: Sign.REPORTED, Context.POSSIBILITY: Sign.POSSIBLE, Context.NECESSITY: Sign.NECESSARY}
_MOODS = {Context.QUESTION: Sign.ASKED, Context.COMMAND: Sign.ORDERED}
_MODALS = (Sign.POSSIBLE, Sign.NECESSARY, Sign.CONTENT)


class Moods:
    def __init__(self, document: Document) -> None:
        self._questions = document.segmentation.question_ends
        self._triples = [triple for triple in triples(document) if not triple.factual]
        self._scopes: dict[int, Scope] = {}
        """What each predicate that is no fact stands under, by the start of its word."""
        for triple in self._triples:
            word = triple.relation.span
            if triple.object and not triple.relation.concept:  # In `is rich`, the predicate is the adjective.
                word = triple.object.head
            if word:
                self._scopes[word.start] = triple.context

    def unrealised(self, structure: Structure) -> list[Argument]:
        """The events that the text only names, as in `a chance to win`."""
        return [event.name for event, scope in self._events(structure) if scope == (Context.EMBEDDED,)]

    def of_sentences(
        self, structure: Structure, sentences: Sentences, nesting: Nesting, presupposed: Collection[str]
    ) -> dict[int, Sign]:
        """The operator for each sentence that is no plain statement. Of the steps below, a later one overrules."""
        direct = _direct_boxes(nesting)
        found = {}
        for event, scope in self._events(structure):
            verb = event.concepts[0]
            hedge = next((_HEDGES[context] for context in scope if context in _HEDGES), None)
            # The whole sentence is hedged, since `allegedly did not steal` is no denial of an allegation.
            if hedge and verb.box in direct and nesting.root(verb.box) not in presupposed:
                found[sentences.of(verb)] = hedge
        for triple in self._triples:
            if mood := _MOODS.get(triple.context[0]):
                found[sentences.at(triple.sentence.span)] = mood
        for edge in structure.edges:
            if edge.target == ASKED and edge.box in direct:
                found[sentences.of(edge.clause)] = Sign.ASKED
        if self._questions:
            # What has no alignment may stand in any sentence.
            found |= dict.fromkeys([*self._questions, UNKNOWN], Sign.ASKED)
        return found

    def _events(self, structure: Structure) -> Iterator[tuple[Term, Scope]]:
        """The events and states that are no facts."""
        for term in structure.referents():
            if term.concept and term.concept.pos in "va":
                words = term.concepts[0].spans
                if words and words[0].start in self._scopes:
                    yield term, self._scopes[words[0].start]


def _direct_boxes(nesting: Nesting) -> set[str]:
    """Those under no modal or attitude. `I know who sang` is a statement."""
    waiting: list[tuple[str, Sign | None]] = [(box, None) for box in nesting.operators if box not in nesting.entries]
    for box, outer in waiting:
        for operator in nesting.operators[box]:
            modal = outer
            # A new sentence leaves every operator behind but a report.
            if outer is not Sign.CONTENT and operator.sign is Sign.NEXT_SENTENCE:
                modal = None
            elif outer is not Sign.CONTENT and operator.sign in _MODALS:
                modal = operator.sign
            waiting += [(inner, modal) for inner in operator.inner]
    return {box for box, modal in waiting if modal is None}
