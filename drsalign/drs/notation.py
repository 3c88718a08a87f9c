"""All that differs between a DRS in clauses and one in SBN. Other code asks for the difference that it cares about."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notation:
    name: str
    """That of its format."""
    is_sequence: bool
    """Whether concepts and boxes are written in an order that counts: the first box is the outermost."""
    edges_stay_with_source: bool
    """Whether a role has no box or word of its own, but those of its first argument. Roles then form no cycle."""
    shares_referents: bool
    """Whether a later mention reuses a referent. Otherwise it has its own, with an `ANA` edge to the earlier."""
    keeps_spelling: bool
    """Whether constants keep their capitals and spaces, and `5` is not padded to `05` in a date."""
    equates_synonyms: bool
    """Whether its scorer takes two concepts of one synset as the same."""
    aligns_phrases: bool
    """Whether gold aligns a concept and all its edges to one stretch, such as `established in 1650.`"""

    def spelled(self, words: str) -> str:
        """The value of the constant that copies some words.

        >>> CLAUSES.spelled("New York"), SBN.spelled("New York")
        ('new~york', 'New York')
        """
        if self.keeps_spelling:
            return words
        return words.lower().replace(" ", "~")


CLAUSES = Notation(
    "clauses",
    is_sequence=False,
    edges_stay_with_source=False,
    shares_referents=True,
    keeps_spelling=False,
    equates_synonyms=True,
    aligns_phrases=False,
)
SBN = Notation(
    "sbn",
    is_sequence=True,
    edges_stay_with_source=True,
    shares_referents=False,
    keeps_spelling=True,
    equates_synonyms=False,
    aligns_phrases=True,
)
