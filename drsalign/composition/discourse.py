"""The state of one text while it is composed: its variables, who has been mentioned, and how much room is left."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from drsalign.composition.fragments import Box, Word
from drsalign.composition.gold_parts import GoldParts
from drsalign.composition.lexicon import lexicon, weighted
from drsalign.drs.concept import Concept

T = TypeVar("T")

RELATIONS = {
    **dict.fromkeys(("and", "with", ",", ";", "."), "CONTINUATION"),
    **dict.fromkeys(("but", "although", "though", "even though"), "CONTRAST"),
    "because": "EXPLANATION",
    "so": "RESULT",
}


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
    concept: Concept | None = None
    """What a name names, such as `city.n.01`."""

    def __str__(self) -> str:
        return self.variable

    @property
    def human(self) -> bool:
        return self.kind in ("person", "job")

    def link(self, role: str, dependent: "Referent | str") -> str:
        """The condition that joins it to a dependent. What someone is `Of` belongs to their role."""
        return f"{role} {self.role if self.role and role in ('Of', 'Theme') else self} {dependent}"


class Discourse:
    def __init__(self, random: Random, gold: GoldParts) -> None:
        self.random = random
        self.gold = gold
        self.lexicon = lexicon()
        self.mentioned: list[Referent] = []
        self.counts: Counter[str] = Counter()
        """How many variables of each letter there are so far."""
        self.open_clauses = 0
        """How many clauses have been embedded with no mark at their end."""
        self.past = random.random() < 0.75
        """Whether the text is told in the past tense, as most news is."""
        self._richness = random.uniform(0.7, 1.6)
        """Scales every optional part. It differs between texts, so that some are bare and some ornate."""
        self._room = random.randint(9, 26)
        """How many things fit before the text counts as long. The range spreads texts over 10 to 50 words."""

    def variable(self, letter: str) -> str:
        self.counts[letter] += 1
        return f"{letter}{self.counts[letter]}"

    def introduce(self, word: Word, box: Box, *conditions: str) -> Word:
        """Have `word` evoke conditions on referents of its own, which they write as `?t`, `?x`, `?x2` and so on."""
        # In reverse order, so that `?x2` is replaced before `?x`.
        for placeholder in sorted(set(re.findall(r" \?\w+", " ".join(conditions))), reverse=True):
            variable = self.variable(placeholder[2])
            conditions = (f"REF {variable}", *(each.replace(placeholder, f" {variable}") for each in conditions))
        return word.evoke(box, *conditions)

    def box(self, parent: Box | None = None, presupposed: bool = False) -> Box:
        return Box(self.variable("b"), parent, presupposed)

    def presupposition(self, word: Word, box: Box) -> Box:
        """A new box that `word` presupposes for `box`."""
        presupposed = self.box(presupposed=True)
        word.evoke(presupposed, f"PRESUPPOSITION {box}")
        return presupposed

    def subordinate(self, word: Word, box: Box, relation: str) -> Box:
        """A new box that `word` joins to `box` by a relation such as NEGATION."""
        below = self.box(box)
        word.evoke(box, f"{relation} {below}")
        return below

    def join(self, text: str, box: Box) -> tuple[Word, Box]:
        """A conjunction or a mark, and the new box that it joins to `box` by its discourse relation."""
        word = Word(text)
        return word, self.subordinate(word, box, RELATIONS[text])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def grows(self, probability: float) -> bool:
        """Whether to add something optional. That is less likely deep in a phrase, and once the text is long."""
        # An event brings about twice as many words as a thing.
        crowded = self.counts["x"] + 2 * self.counts["e"] > self._room
        return self.random.random() < probability * self._richness * (0.35 if crowded else 1)

    @contextmanager
    def nested(self, damping: float = 0.7) -> Iterator[None]:
        """Make optional parts rarer inside the block. This is what ends the grammar's recursion."""
        before = self._richness
        self._richness *= damping
        yield
        self._richness = before

    def pick(self, items: Sequence[T]) -> T:
        # Faster than `Random.choice`.
        return items[int(self.random.random() * len(items))]

    def one_of(self, choices: str) -> str:
        """One of some words, written as in `the*3|a|at least`."""
        return self.pick(weighted(choices, "|"))
