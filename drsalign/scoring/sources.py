"""Documents that come as a file or as objects, and how messages point at them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike

from drsalign.drs import Document
from drsalign.drs.signature import signature
from drsalign.errors import InputError
from drsalign.formats import read
from drsalign.formats.files import StrPath, file_name

Source = StrPath | Document | Iterable[Document]


def name_of(source: Source, otherwise: str = "") -> str:
    """What messages call a file, and `otherwise` what they call documents."""
    return file_name(source) if isinstance(source, str | PathLike) else otherwise


def documents_of(
    source: Source, name: str, release: str | None = None, raw: StrPath | None = None
) -> Iterator[Document]:
    """The documents, lazily, of which there must be one at least. `release` and `raw` are as in `formats.read`."""
    if isinstance(source, str | PathLike):
        source = read(source, release, raw)
    elif raw is not None:
        raise InputError("`raw` gives the texts of a file. Documents have their own.")
    document = None
    for document in [source] if isinstance(source, Document) else source:
        if isinstance(document, str | PathLike):
            raise InputError(f"{name} must be one file, or documents. `evaluate_runs` scores several files.")
        if release is None or release == document.release:
            yield document
        elif document.clauses and document.signature.notation is not signature(release).notation:
            held = document.signature.notation.name
            raise InputError(f"{name} holds {held}, which release {release} does not. Run `drsalign convert` first.")
        else:
            yield replace(document, release=release)
    if document is None:
        raise InputError(f"{name} holds no DRS. Make some with `drsalign parse -i TEXTS -o FILE`.")


def located(name: str, index: int, document: Document, message: str, line: int | None = None) -> str:
    """A message about the document at `index` of a file, which people count from 1. It cannot command a terminal.

    >>> located("dev.out", 13, Document("", id="p00/d0001"), 'That is no role. Did you mean "Agent"?', 212)
    'dev.out:212: That is no role (document 14, p00/d0001). Did you mean "Agent"?'
    """
    where = ":".join(str(part) for part in (name, line or document.line) if part)
    which = ", ".join(filter(None, (f"document {index + 1}", document.id)))
    claim, stop, advice = message.removesuffix(".").partition(". ")
    ending = "" if advice.endswith("?") else "."
    text = f"{where}: {claim} ({which}){stop}{advice}{ending}"
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
