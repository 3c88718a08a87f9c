"""The faults of documents, in either notation, as messages that say where they are."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from drsalign.drs import Document, referee
from drsalign.drs.fault import Reason
from drsalign.drs.notation import CLAUSES
from drsalign.drs.signature import releases, signature
from drsalign.errors import naming_resources
from drsalign.scoring.sources import Source, documents_of, located, name_of


class Finding(NamedTuple):
    """One fault of one document."""

    document: int
    """Its place among the documents, from 0."""
    line: int | None
    reason: Reason
    message: str
    """What `drsalign check` prints."""


@naming_resources()
def check(source: Source, release: str | None = None) -> list[Finding]:
    """Every fault of a document, of documents or of a file. There is none if all are well-formed.

    `release` is the one whose rules apply: by default each document's own.

    >>> from drsalign.formats.clauses import parse_clauses
    >>> [finding] = check(parse_clauses(["b1 REF x1", "b1 Agnet x1 x1"]))
    >>> finding.message
    'input:2: "Agnet" is not a role in PMB 3.0.0 (document 1). Did you mean "Agent"?'
    """
    name = name_of(source, "input")
    documents = documents_of(source, name, release)
    return [finding for index, document in enumerate(documents) for finding in findings(name, index, document)]


def findings(name: str, index: int, document: Document) -> list[Finding]:
    """The faults of the document at `index` of a file, in the order of the lines."""
    faults = sorted(referee.faults(document), key=lambda fault: fault.line or 0)
    return [
        Finding(index, fault.line, fault.reason, located(name, index, document, fault.message, fault.line))
        for fault in faults
    ]


def other_release(documents: Sequence[Document]) -> str | None:
    """The first clause release by which all these documents are well-formed, given that some are not by their own."""
    # The two dialects of SBN are read differently, so one cannot be tried on what was read as the other.
    if any(document.signature.notation is not CLAUSES for document in documents):
        return None
    for release in releases():
        relabelled = (replace(document, release=release) for document in documents)
        if signature(release).notation is CLAUSES and not any(map(referee.faults, relabelled)):
            return release
    return None
