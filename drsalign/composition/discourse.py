"""The state of one text while it is composed: its variables, who has been mentioned, and how much room is left."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, TypeVar

from drsalign.composition.fragments import Box, Word
from drsalign.composition.lexicon import lexicon, weighted

if TYPE_CHECKING:
    from drsalign.composition.gold_parts import Harvest

T = TypeVar("T")


@dataclass(slots=True)
class Referent:
    """Something that a noun phrase stands for."""

    variable: str
    box: Box
    kind: str
    plural: bool = False
    gender: str = ""
    """`male`, `female`, or empty if unknown."""
    role: str = ""
    """The variable of the role that a noun such as `teacher` gives a person."""
    name: str = ""
    concept: str = ""
    """What a name names, such as `city.n.01`."""

    def __str__(self) -> str:
        return self.variable

    @property
    def human(self) -> bool:
        return self.kind in ("person", "job")


class Scene:
    def __init__(self, random: Random, harvest: "Harvest") -> None:
        self.random = random
        self.harvest = harvest
        self.lexicon = lexicon()
        self.mentioned: list[Referent] = []
        self.counts: Counter[str] = Counter()
        self.open_clauses = 0
        """How many clauses have been embedded with no mark at their end."""
        self.past = random.random() < 0.75
        self._richness = random.uniform(0.7, 1.6)
        self._room = random.randint(9, 26)

    def variable(self, letter: str) -> str:
        self.counts[letter] += 1
        return f"{letter}{self.counts[letter]}"

    def box(self, parent: Box | None = None) -> Box:
        return Box(self.variable("b"), parent)

    def presupposition(self, word: Word, box: Box) -> Box:
        """A new box that `word` presupposes for `box`."""
        presupposed = Box(self.variable("b"), presupposed=True)
        word.evoke(presupposed, f"PRESUPPOSITION {box}")
        return presupposed

    def subordinate(self, word: Word, box: Box, relation: str) -> Box:
        """A new box that `word` joins to `box` by a relation such as NEGATION."""
        below = self.box(box)
        word.evoke(box, f"{relation} {below}")
        return below

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def grows(self, probability: float) -> bool:
        """Whether to add something optional. That is less likely deep in a phrase, and once the text is long."""
        crowded = self.counts["x"] + 2 * self.counts["e"] > self._room
        return self.random.random() < probability * self._richness * (0.35 if crowded else 1)

    @contextmanager
    def nested(self, damping: float = 0.7) -> Iterator[None]:
        before = self._richness
        self._richness *= damping
        yield
        self._richness = before

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random.random() * len(items))]

    def one_of(self, choices: str) -> str:
        """One of some words, written as in `the*3|a|at least`."""
        return self.pick(weighted(choices.split("|")))
