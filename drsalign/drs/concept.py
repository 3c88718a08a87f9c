"""The name of a WordNet sense, as concept clauses use it."""

from typing import Self

from drsalign.lexicon import wordnet


class Concept(str):
    """A lemma and a sense. It is the string that WordNet writes, so it prints, compares and is stored as that.

    >>> concept = Concept.of("st._louis", "n.01")
    >>> concept, concept.lemma, concept.pos, concept.sense
    ('st._louis.n.01', 'st._louis', 'n', 'n.01')
    """

    __slots__ = ()

    @classmethod
    def of(cls, lemma: str, sense: str) -> Self:
        return cls(f"{lemma}.{sense}")

    @property
    def lemma(self) -> str:
        """With `_` between its words."""
        return self.rsplit(".", 2)[0]

    @property
    def pos(self) -> str:
        """The part of speech: `n`, `v`, `a` or `r`."""
        return self.rsplit(".", 2)[1]

    @property
    def sense(self) -> str:
        """The part of speech and the number, such as `n.01`."""
        return self[len(self.lemma) + 1 :]

    @property
    def synset(self) -> int | None:
        """The number of its synset, or None if WordNet lacks it."""
        return wordnet.lookup(self.lemma, self.sense)

    @property
    def variable_letter(self) -> str:
        """The letter with which the PMB names a referent of this concept: a time, event, state or other thing."""
        if self == TIME:
            return "t"
        return {"v": "e", "a": "s", "r": "s"}.get(self.pos, "x")


# The concepts that the PMB brings for tense, names and pronouns, and that no word spells.
TIME = Concept("time.n.08")
ENTITY = Concept("entity.n.01")
PERSON = Concept("person.n.01")
MALE = Concept("male.n.02")
FEMALE = Concept("female.n.02")
