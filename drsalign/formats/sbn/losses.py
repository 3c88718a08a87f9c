"""What a conversion between the notations loses, as notes that can be added up over many documents."""

from collections import Counter
from typing import Self


class Loss(str):
    """A note that says how often one kind of thing was lost in a document.

    >>> loss = Loss.of("Names lost their capitals", 2)
    >>> loss, loss.kind, loss.times
    ('Names lost their capitals (2).', 'Names lost their capitals', 2)
    """

    kind: str
    times: int

    @classmethod
    def of(cls, kind: str, times: int) -> Self:
        loss = cls(f"{kind} ({times}).")
        loss.kind, loss.times = kind, times
        return loss


def counted(losses: Counter[str]) -> list[Loss]:
    """A note for each kind of loss that occurred."""
    return [Loss.of(kind, times) for kind, times in losses.items() if times]
