"""Which edges can stand for which relations. Among those that can, the network chooses."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.graph import SAME
from drsalign.parsing.guidance.sites import Sites
from drsalign.parsing.guidance.syntax import ARGUMENTS, SURE_MODIFIER, Relation
from drsalign.parsing.inventory import Inventory
from drsalign.text.english import word_set

IDENTITIES = frozenset([SAME, "EQU", "ANA", "Role", "Title"])
"""The edges between two descriptions of one thing."""
EXPLETIVE = "EQU"
"""SBN's edge from a verb to the `it` of `it rains` and the `there` of `there are`."""
DOERS = frozenset(["Agent", "Causer"])
_NEVER_SUBJECTS = word_set(
    "Asset Beneficiary Co-Agent Co-Patient Co-Theme Context Degree Destination Duration Extent Finish Frequency "
    "Location Manner Of PartOf Path Product Proposition Quantity Result Role Start Sub Time Title Topic Value ="
)
"""Listed, and not their opposites, so that a role which a continued model has newly learned can be a subject's."""


def misfits(inventory: Inventory) -> NDArray[np.bool_]:
    """(relations, labels): the edges that cannot join the nodes of two words in each relation."""
    table = np.zeros((len(Relation), len(inventory.predicates) + 1), np.bool_)
    for name, number in inventory.edges.items():
        table[Relation.SUBJECT, number] = name in _NEVER_SUBJECTS or (name.isupper() and name != EXPLETIVE)
        table[Relation.OBJECT, number] = name in DOERS
        table[Relation.OBLIQUE, number] = name == "Agent"
        table[Relation.APPOSITION, number] = name not in IDENTITIES
    return table


def related_nodes(sites: Sites) -> Iterator[tuple[int, int, Relation]]:
    """Sources and targets whose edge, if they have one, must fit a relation."""
    for governor, dependent, relation, chance in sites.dependencies:
        if relation in ARGUMENTS and chance > LIKELY:
            for verb in sites.referents(governor, "v"):
                yield from ((verb, filler, relation) for filler in sites.fillers(dependent) + sites.groups(dependent))
        elif relation is Relation.APPOSITION and chance > SURE_MODIFIER:
            for one in sites.referents(governor, "n"):
                for other in sites.referents(dependent, "n"):
                    yield one, other, relation
                    yield other, one, relation
