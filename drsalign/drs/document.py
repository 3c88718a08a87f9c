"""A text with its DRS."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from drsalign.drs.clause import Clause
from drsalign.drs.signature import Signature, signature
from drsalign.drs.structure import Structure
from drsalign.spans import Span
from drsalign.text.named import Text
from drsalign.text.segmentation import Segmentation

DEFAULT_RELEASE = "3.0.0"
MAX_TEXT_LENGTH = 1_000_000
"""The most characters that one text may have."""


@dataclass(frozen=True)
class Document:
    """A text and the clauses of its DRS, whose spans index into the text.

    A document read from a file that does not hold its text has what the alignments tell of it, perhaps nothing.
    """

    text: str
    clauses: tuple[Clause, ...] = ()
    release: str = DEFAULT_RELEASE
    """The release of the Parallel Meaning Bank whose conventions the clauses follow."""
    id: str | None = field(default=None, compare=False)
    """Its name: a path, a row's id, or the Parallel Meaning Bank's, such as `p00/d2862`. A `Text` brings its own."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What was repaired, split or lost in making the document."""
    line: int | None = field(default=None, compare=False, repr=False)
    """The line of the file at which the document starts, counted from 1."""
    if TYPE_CHECKING:
        segmentation: Segmentation = field(init=False)
        """The text's words and sentences. It follows from the text, so at run time it is not one of the fields."""

    def __post_init__(self) -> None:
        if isinstance(self.text, Text):
            object.__setattr__(self, "id", self.id or self.text.id)
            object.__setattr__(self, "text", str(self.text))
        object.__setattr__(self, "segmentation", Segmentation.of(self.text))

    @property
    def sentences(self) -> tuple[Span, ...]:
        """The span of each sentence of the text, in order."""
        return self.segmentation.sentences

    @property
    def signature(self) -> Signature:
        """The predicates and the notation of its release."""
        return signature(self.release)

    def structure(self) -> Structure:
        """The DRS as boxes, referents and edges. Each call builds it anew."""
        return Structure(self.clauses, self.signature)

    def words(self, clause: Clause) -> list[str]:
        """The text under each span of `clause`."""
        return [self.text[start:end] for start, end in clause.spans]
