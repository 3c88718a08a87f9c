"""Long sentences for training, composed with their DRSs and alignments.

The modules are a probabilistic grammar. A number given to `chance` or `grows`, or after a `*` in a list of choices,
is the weight of the rule that it stands in. None is fitted: each is a guess at how often news does that.
"""

from collections.abc import Iterator, Sequence
from random import Random

from drsalign.composition.discourse import Discourse
from drsalign.composition.fragments import spell, to_document
from drsalign.composition.gold_parts import GoldParts
from drsalign.composition.sentences import text
from drsalign.drs import Document

__all__ = ["compose"]

LENGTHS = range(10, 51)
"""How many words a composed text may have."""


def compose(gold: Sequence[Document], seed: int = 0) -> Iterator[Document]:
    """Endless texts in the conventions of release 3.0.0, the same ones for the same `gold` and `seed`."""
    random, parts = Random(seed), GoldParts(gold)
    while True:
        words, alignment = spell(text(Discourse(random, parts)))
        if len(words.split()) in LENGTHS:
            # Users' texts have both kinds of quotation mark, so the parser must see both.
            yield to_document(words, alignment, curly=random.random() < 0.3)
