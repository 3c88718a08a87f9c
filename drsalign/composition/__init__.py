"""Long sentences for training, composed with their DRSs and alignments."""

from collections.abc import Iterator, Sequence
from random import Random

from drsalign.composition.discourse import Scene
from drsalign.composition.fragments import to_document
from drsalign.composition.gold_parts import Harvest
from drsalign.composition.sentences import text
from drsalign.drs import Document

__all__ = ["compose"]

LENGTHS = range(10, 51)
"""How many words a composed text may have."""


def compose(gold: Sequence[Document], seed: int = 0) -> Iterator[Document]:
    """Endless texts in the conventions of release 3.0.0, the same ones for the same `gold` and `seed`."""
    random, harvest = Random(seed), Harvest(gold)
    while True:
        document = to_document(text(Scene(random, harvest)), curly=random.random() < 0.3)
        if len(document.text.split()) in LENGTHS:
            yield document
