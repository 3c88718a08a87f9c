"""From the referents of a DRS to the individuals that it speaks of, with copies and anaphors merged."""

from collections import Counter, defaultdict
from functools import cached_property

from drsalign.drs import Argument, Constant, Document, Span
from drsalign.drs.merges import Merges
from drsalign.drs.structure import Edge, Term
from drsalign.extraction.alignment import aligned_structure
from drsalign.extraction.individual import Individual, Tie
from drsalign.extraction.scope import Scopes
from drsalign.extraction.surroundings import Surroundings
from drsalign.text.english import POSSESSIVES, THIRD_PERSON

_PERSONAL = THIRD_PERSON - POSSESSIVES


class DiscourseModel:
    """A document's individuals and the scopes of its boxes, from which entities and triples are read."""

    def __init__(self, document: Document) -> None:
        self.surroundings = Surroundings(document)
        self.structure = aligned_structure(document, self.surroundings)
        self.scopes = Scopes(self.structure, self.surroundings)
        self.terms = dict(self.structure.terms)
        self.alternatives: dict[Argument, list[Edge]] = defaultdict(list)
        """For a referent, the edges that say what it is on each side of an `or`."""
        self._merges: Merges[Argument] = Merges()
        for edge in self.structure.edges:
            if edge.target not in self.terms:  # A box can fill a role, but is no term of the structure.
                self.terms[edge.target] = Term(edge.target)
            if self._is_alternative(edge):
                self.alternatives[edge.target].append(edge)
            elif self._is_identity(edge):
                self._merges.merge(edge.source, into=edge.target)
        self._groups: dict[Argument, list[Term]] = defaultdict(list)
        for name, term in self.terms.items():
            self._groups[self._merges.find(name)].append(term)
        self._individuals: dict[Argument, Individual] = {}

    def __getitem__(self, name: Argument) -> Individual:
        """The individual that a term stands for. It is made when it is first asked for."""
        if name not in self._individuals:
            terms = self._groups[self._merges.find(name)]
            self._individuals |= dict.fromkeys([term.name for term in terms], Individual(terms, self))
        return self._individuals[name]

    def tie(self, edge: Edge, is_outgoing: bool) -> Tie:
        clause = edge.clause
        end = edge.target if is_outgoing else edge.source
        constant = end.value if isinstance(end, Constant) else ""
        return Tie(clause.predicate, clause.box, clause.spans, is_outgoing, self.terms[end], constant, self)

    def presupposing_pronouns(self, term: Term) -> list[Span]:
        """A pronoun may bring no clause but the PRESUPPOSITION of the box in which its antecedent is alone."""
        if term.home is None or self._referents_in[term.home] > 1:
            return []
        links = (link for link in self.structure.boxes[term.home].links if link.label == "PRESUPPOSITION")
        return [span for link in links for span in link.clause.spans if self.surroundings.form(span) in _PERSONAL]

    @cached_property
    def _referents_in(self) -> Counter[str | None]:
        return Counter(term.home for term in self.terms.values())

    def _is_identity(self, edge: Edge) -> bool:
        """Whether an edge only says that a referent recurs, as SBN must. `x is not y` must not merge the two."""
        if edge.label not in ("EQU", "ANA"):
            return False
        ends = self.terms[edge.source], self.terms[edge.target]
        are_nouns = all(isinstance(end.name, str) and (not end.concept or end.concept.pos == "n") for end in ends)
        return are_nouns and (edge.label == "ANA" or any(end.home == edge.box for end in ends))

    def _is_alternative(self, edge: Edge) -> bool:
        """Whether an edge says, on one side of an `or`, what a referent from outside is."""
        return edge.label == "EQU" and edge.box in self.scopes.disjuncts and self.terms[edge.target].home != edge.box
