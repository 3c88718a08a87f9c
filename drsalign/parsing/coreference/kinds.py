"""Which named thing `the city` or `the firm` is. The head knows a name only by its words, but the DRS has its kind."""

from collections import Counter, defaultdict, deque

from drsalign.drs import Concept
from drsalign.drs.merges import Merges
from drsalign.parsing.coreference.mentions import Determiner, Kind, Mention

_REMEMBERED = 30
"""Mentions of each kind, to keep time linear."""
_FADING = 0.9
"""What is left of a mention's weight after each passage."""
_NOTHING = 0.3
"""The weight of there being some other such thing, which the text never names."""
_KINDS = {"town": "city", "municipality": "city", "nation": "country", "firm": "company", "college": "university"}
"""The nouns for which the PMB has another's concept when it types a name."""
_ABSTRACT = ("state", "church", "person")
"""With `the`, these are as often an institution, or just anyone."""


class Kinds:
    """Give it the mentions of named things in the order of the text, and ask it about the nouns between them."""

    def __init__(self, chains: Merges[int]) -> None:
        self._chains = chains
        self._counts: dict[int, Counter[str]] = defaultdict(Counter)
        self._recent: dict[str, deque[tuple[int, int]]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def add(self, number: int, passage: int, concept: Concept) -> None:
        kind, own = _KINDS.get(concept.lemma, concept.lemma), self._counts[self._chains.find(number)]
        own[kind] += 1
        # The parser takes a city for a country now and then.
        if kind not in _ABSTRACT and own[kind] == max(own.values()):
            self._recent[kind].append((number, passage))

    def likeliest(self, noun: Mention, passage: int) -> tuple[int, float] | None:
        """The chain of the noun's kind that the text has been most about of late, with its share of the weight."""
        if noun.kind is not Kind.NOUN or noun.determiner is not Determiner.THE or len(noun.words) > 1:
            return None
        weights: dict[int, float] = defaultdict(float)
        for number, earlier in self._recent.get(_KINDS.get(noun.head, noun.head), ()):
            weights[self._chains.find(number)] += _FADING ** (passage - earlier)
        if not weights:
            return None
        best = max(weights, key=weights.__getitem__)
        return best, weights[best] / (_NOTHING + sum(weights.values()))
