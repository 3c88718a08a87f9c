"""Holding the constants of a predicted graph to the values that its text writes.

The network says what a number counts and what a date is the time of. What they are worth is decided here, by rule: a
constant is put right, or else its edge is dropped.
"""

from drsalign.parsing.graph import AnchoredGraph
from drsalign.parsing.settling.amounts import keep_nearest_counts, put_amount, put_unit
from drsalign.parsing.settling.draft import Draft
from drsalign.parsing.settling.sifting import sift
from drsalign.parsing.settling.times import put_date
from drsalign.parsing.stand_ins import Passage
from drsalign.text.values import Amount, Date, Unit


def settle(graph: AnchoredGraph, passage: Passage) -> None:
    """Change a graph on the words of `passage` so that each of its values is the text's."""
    draft = Draft(graph, passage)
    sift(draft)
    # Units come last, since an amount may add the referent of one that stands before it.
    for word in sorted(draft.first_words.values(), key=lambda word: (isinstance(passage.values[word], Unit), word)):
        value = passage.values[word]
        if isinstance(value, Amount):
            put_amount(draft, word, value)
        elif isinstance(value, Unit):
            put_unit(draft, word, value)
        elif isinstance(value, Date):
            put_date(draft, word, value)
    keep_nearest_counts(draft)
