"""What came of all the items of two inputs."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import fmean

from drsalign.formats.tables import Row, plain_table
from drsalign.mrs.alignment import Alignment, is_isomorphic
from drsalign.mrs.output import rounded
from drsalign.mrs.svd import SvdAlignment


class Outcome(StrEnum):
    """Each item has one. The values are as the summary words them."""

    ISOMORPHIC = "isomorphic"
    DIFFERENT = "different"
    ONLY_A = "with a reading only in A"
    ONLY_B = "with a reading only in B"
    NEITHER = "with no reading in either"
    FAILED = "could not be compared"


@dataclass
class Summary:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    scores: list[float] = field(default_factory=list)
    """Those of the default method. A mean of singular values would say only how large the MRSs are."""
    unproven: int = 0
    ambiguous: int = 0
    """The compared items that have several readings on either side."""

    def add(self, alignment: Alignment | SvdAlignment, readings: tuple[int, int]) -> Outcome:
        """Count an item that was compared, and that has so many readings on each side."""
        if isinstance(alignment, SvdAlignment):
            isomorphic = is_isomorphic(alignment.a, alignment.b)  # The SVD itself cannot tell.
        else:
            isomorphic = alignment.isomorphic
            self.scores.append(alignment.score)
            if not alignment.proven:
                self.unproven += 1
        if max(readings) > 1:
            self.ambiguous += 1
        outcome = Outcome.ISOMORPHIC if isomorphic else Outcome.DIFFERENT
        self.outcomes[outcome] += 1
        return outcome

    def __str__(self) -> str:
        rows: list[Row] = [("Items", self.outcomes.total())]
        for outcome in Outcome:
            if self.outcomes[outcome] or outcome in (Outcome.ISOMORPHIC, Outcome.DIFFERENT):
                rows.append((f"  {outcome}", self.outcomes[outcome]))
        if self.ambiguous:
            rows.append(("Compared by the first of several readings", self.ambiguous))
        if self.unproven:
            rows.append(("Not proven within the time limit", self.unproven))
        if self.scores:
            rows.append((f"Mean score of the {len(self.scores)} compared", rounded(fmean(self.scores))))
        return plain_table(rows)
