"""Taking a text through coreference: from the parses of its passages to the links between their referents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drsalign.drs import Document
from drsalign.drs.repair import repair_and_view
from drsalign.drs.structure import Structure
from drsalign.parsing.assembly import assemble
from drsalign.parsing.backend import Backend
from drsalign.parsing.coreference.chains import Chains, Choices
from drsalign.parsing.coreference.links import Resolution, resolution
from drsalign.parsing.coreference.mentions import PRONOUNS, Mention, find_mentions
from drsalign.parsing.coreference.pairs import Pairs
from drsalign.parsing.coreference.referents import Referent, find_referents, first_names
from drsalign.parsing.coreference.unbinding import ANAPHORIC, unbind
from drsalign.parsing.graph import AnchoredGraph
from drsalign.parsing.prediction import Prediction
from drsalign.text.words import Words

_BLOCK = 128
"""How many mentions are scored at once. Their arrays then fit a processor's cache."""
_NEGLIGIBLE = 0.005
"""A candidate with less of a chance is not looked at again."""


class Parse:
    """The DRS of one passage, and what coreference needs to know of it. `blank` is its whole text, with no clauses."""

    def __init__(self, passage: Words, graph: AnchoredGraph, blank: Document, is_alone: bool) -> None:
        self.passage, self.is_alone = passage, is_alone
        self.document, self._structure = assembled(graph, blank)
        # A long text has many graphs, and only one with a link can be wanted again.
        self._graph = graph if any(edge.label in ANAPHORIC for edge in graph.edges) else None
        self.mentions: list[Mention] = []
        self.vectors: NDArray[np.float16]
        """(mentions, 2, the head's width): those of each one's head and opening."""
        self._chances: list[float] = []
        self._referents: dict[int, Referent] = {}

    def may_link(self) -> bool:
        """Whether there could be a link to find. Most texts of one sentence have none, and then cost nothing."""
        if not self.is_alone or len(self.document.sentences) > 1:
            return True
        names = sum(clause.predicate == "Name" for clause in self.document.clauses)
        has_pronoun = any(form.lower() in PRONOUNS for form in self.passage.forms)
        return has_pronoun or names > 1

    def read(self, chances: NDArray[Any], vectors: NDArray[Any]) -> None:
        """Find its mentions, from its rows of what the stage `mentions` returns."""
        self._chances = chances[1 : len(self.passage) + 1].tolist()
        self._referents = find_referents(self.passage, self._structure, self._chances)
        del self._structure  # Those of a long text would take more memory than its clauses.
        names = (word for word, referent in self._referents.items() if referent.name)
        inner = first_names(self._referents)
        self.mentions = [one for one in find_mentions(self.passage, self._chances, names) if one.word not in inner]
        words = np.array([(mention.word, mention.opening) for mention in self.mentions], np.int64)
        self.vectors = vectors[words.reshape(-1, 2) + 1].astype(np.float16)

    def referents(self) -> list[Referent | None]:
        """That of each mention. The DRS has none for some, such as the town in the name of a school."""
        return [self._referents.get(mention.word) for mention in self.mentions]

    def release(self, pronouns: Sequence[Mention]) -> None:
        """Undo the links that the parser gave some pronouns."""
        if graph := self._graph:
            for pronoun in pronouns:
                unbind(graph, pronoun.word + 1)
            self.document, structure = assembled(graph, self.document)
            self._referents = find_referents(self.passage, structure, self._chances)


def assembled(graph: AnchoredGraph, blank: Document) -> tuple[Document, Structure]:
    return repair_and_view(replace(blank, clauses=tuple(assemble(graph, blank.release)), notes=()))


def read_mentions(prediction: Prediction, parses: Sequence[Parse]) -> None:
    """Find the mentions of a batch of passages."""
    if rows := [row for row, parse in enumerate(parses) if parse.may_link()]:
        chances, vectors = prediction.run("mentions", "mention_chances", "word_vectors")
        for row in rows:
            parses[row].read(chances[row], vectors[row])


def resolve(backend: Backend, parses: Sequence[Parse]) -> Resolution:
    """The links that a text's passages lack. Those that the parser made wrongly are taken out of `parses`."""
    if sum(len(parse.mentions) for parse in parses) < 2:
        return Resolution([], {})
    pairs = Pairs([parse.mentions for parse in parses])
    passages = pairs.passages.tolist()
    choices = _choices(backend, pairs, np.concatenate([parse.vectors for parse in parses]))
    chains = Chains(pairs.mentions, _referents(parses), passages, choices)
    overruled = defaultdict(list)
    for number in chains.overruled:
        overruled[passages[number]].append(pairs.mentions[number])
    for passage, pronouns in overruled.items():
        parses[passage].release(pronouns)
    return resolution(chains, _referents(parses))


def _referents(parses: Sequence[Parse]) -> list[Referent | None]:
    return [referent for parse in parses for referent in parse.referents()]


def _choices(backend: Backend, pairs: Pairs, vectors: NDArray[np.float16]) -> list[Choices]:
    choices: list[Choices] = [[] for _ in pairs.mentions]
    for start in range(0, len(choices), _BLOCK):
        anaphors = np.arange(start, min(start + _BLOCK, len(choices)))
        results = backend.run("antecedents", pairs.tables(anaphors, vectors))
        chances = backend.fetch(results["antecedent_chances"])
        likely = np.nonzero(chances > _NEGLIGIBLE)
        columns = anaphors[likely[0]], pairs.candidates(anaphors)[likely], chances[likely]
        for anaphor, candidate, chance in zip(*(column.tolist() for column in columns), strict=True):
            choices[anaphor].append((candidate, chance))
    return choices
