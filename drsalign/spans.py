"""Stretches of a text, and finding those that lie near each other."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """A half-open range of characters in the untouched text."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)


def hull(spans: Iterable[Span]) -> Span:
    """The shortest span that covers them all. There must be at least one."""
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))


def neighbours(spans: Sequence[Span], near: Span) -> tuple[Span | None, Span | None]:
    """Of sorted spans, the last that starts before `near` and the first that does not."""
    at = bisect_left(spans, (near.start, 0))
    before = spans[at - 1] if at else None
    after = spans[at] if at < len(spans) else None
    return before, after


def nearest(spans: Sequence[Span], near: Span) -> Span | None:
    """Of sorted spans, the one with the smallest gap to `near`. The earlier wins a tie."""
    before, after = neighbours(spans, near)
    if before is None or after is None:
        return before or after
    if after.start - near.end < near.start - before.end:
        return after
    return before
