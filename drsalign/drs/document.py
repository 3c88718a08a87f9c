"""A text with its DRS."""

from dataclasses import dataclass, field

from drsalign.drs.clause import Clause

DEFAULT_RELEASE = "3.0.0"
MAX_TEXT_LENGTH = 1_000_000
"""The most characters that one text may have."""


@dataclass(frozen=True, slots=True)
class Document:
    """A text and the clauses of its DRS, whose spans index into the text.

    A document read from a file that does not hold its text has what the alignments tell of it, perhaps nothing.
    """

    text: str
    clauses: tuple[Clause, ...] = ()
    release: str = DEFAULT_RELEASE
    """The release of the Parallel Meaning Bank whose conventions the clauses follow."""
    id: str | None = field(default=None, compare=False)
    """The Parallel Meaning Bank's name for the document, such as `p00/d2862`."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What was repaired, split or lost in making the document."""
    line: int | None = field(default=None, compare=False, repr=False)
    """The line of the file at which the document starts, counted from 1."""

    def words(self, clause: Clause) -> list[str]:
        """The text under each span of `clause`."""
        return [self.text[start:end] for start, end in clause.spans]

    def _repr_html_(self) -> str:
        """How Jupyter shows a document: pointing at a word lights up its clauses, and the reverse."""
        from drsalign.views.html import fragment  # Deferred, as views build on this package.

        return fragment(self)


def bare_text(text: str) -> str:
    """A text without case, spaces or punctuation, by which the same text is known in two data sets."""
    return "".join(filter(str.isalnum, text.lower()))
