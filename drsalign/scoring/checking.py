"""The faults of a file's documents, in either notation, as messages that say where they are."""

from collections.abc import Sequence
from dataclasses import replace

from drsalign.drs import Document, referee
from drsalign.drs.signature import is_sbn, releases
from drsalign.formats.files import STANDARD_INPUT, StrPath


def file_name(path: StrPath) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def located(path: StrPath, index: int, document: Document, message: str, line: int | None = None) -> str:
    """A message about the document at `index` of a file, which people count from 1.

    >>> located("dev.out", 13, Document("", id="p00/d0001"), 'That is no role. Did you mean "Agent"?', 212)
    'dev.out:212: That is no role (document 14, p00/d0001). Did you mean "Agent"?'
    """
    line = line or document.line
    claim, stop, advice = message.removesuffix(".").partition(". ")
    place = f"document {index + 1}" + (f", {document.id}" if document.id else "")
    ending = "" if advice.endswith("?") else "."
    text = f"{file_name(path)}{f':{line}' if line else ''}: {claim} ({place}){stop}{advice}{ending}"
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def fault_messages(path: StrPath, index: int, document: Document) -> list[str]:
    """A message for each fault, in the order of the lines. None if the document is well-formed."""
    found = referee.faults(document)
    ordered = sorted(((fault.line, fault.message) for fault in found), key=lambda fault: fault[0] or 0)
    return [located(path, index, document, message, line) for line, message in ordered]


def other_release(documents: Sequence[Document]) -> str | None:
    """The first other clause release by which all these documents are well-formed, if there is one."""
    for release in releases():
        untried = not is_sbn(release) and not any(is_sbn(d) or d.release == release for d in documents)
        if untried and not any(referee.faults(replace(document, release=release)) for document in documents):
            return release
    return None
