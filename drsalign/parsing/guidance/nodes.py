"""Guiding the nodes of a graph: each verb and each argument has one, and a verb's is not a noun."""

from drsalign.parsing.anaphors import anaphor_words, deictic_of
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.candidates import Candidates, Source
from drsalign.parsing.graph import SLOTS, Sort
from drsalign.parsing.guidance.syntax import ARGUMENTS, VERBS, Chances, Syntax, WordClass

_FAINTEST = 0.005
"""Where the network gives a node less than this, the PMB has none on purpose, as for the `going` of `going to`."""


def slots_of(presence: Chances, position: int, sort: Sort) -> Chances:
    """A view of one text's `presence`, which is (positions, slots)."""
    return presence[position, SLOTS[sort].start : SLOTS[sort].stop]


def fill(slots: Chances, chance: float, faintest: float = 0) -> None:
    """Make the best of some slots as likely as `chance`, unless one is filled."""
    if faintest < slots.max() <= LIKELY:
        slots[slots.argmax()] = chance


def fill_arguments(presence: Chances, syntax: Syntax, candidates: Candidates) -> None:
    """Change one text's `presence` so that a word that has an argument, or is one, has a referent."""
    is_empty = (presence.max(1) <= LIKELY).tolist()
    for governor, dependent, relation, chance in syntax.dependencies:
        if relation not in ARGUMENTS or chance <= LIKELY:
            continue
        if is_empty[governor]:
            fill(slots_of(presence, governor, Sort.REFERENT), chance, _FAINTEST)
        if is_empty[dependent] and not _has_antecedent(dependent, candidates):
            fill(slots_of(presence, dependent, Sort.REFERENT), chance, _FAINTEST)


def _has_antecedent(position: int, candidates: Candidates) -> bool:
    """Whether a word stands for the speaker, the hearer or its own subject, and so needs no referent from here."""
    return bool(deictic_of(candidates.words.forms[position - 1].lower())) or position in anaphor_words(candidates)


def prefer_verb(chances: Chances, position: int, syntax: Syntax) -> None:
    """Change the `chances` of a referent's choices, if the head and the network together take its noun for a verb."""
    as_verb = chances[Source.VERB] * syntax.chance(position, *VERBS)
    if as_verb > chances[Source.NOUN] * syntax.chance(position, WordClass.NOUN):
        chances[[Source.NOUN, Source.VERB]] = chances[[Source.VERB, Source.NOUN]]
