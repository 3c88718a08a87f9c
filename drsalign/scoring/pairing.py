"""Pairing system and gold documents, and finding where two files of unequal length part."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from drsalign.drs import Document
from drsalign.errors import InputError


def paired(
    system: Iterable[Document], gold: Iterable[Document], names: tuple[str, str] = ("The system", "gold")
) -> list[tuple[Document, Document]]:
    """Each gold document with the system's: by id if both sides have the same ids, and otherwise by position.

    `names` are what the error calls the two sides, if their numbers differ.
    """
    ours, theirs = list(system), list(gold)
    if len(ours) == len(theirs):
        by_id = {document.id: document for document in ours if document.id}
        if len(by_id) == len(ours) and by_id.keys() == {document.id for document in theirs}:
            return [(by_id[str(document.id)], document) for document in theirs]
        return list(zip(ours, theirs, strict=True))
    message = f"{names[0]} has {len(ours)} DRSs, but {names[1]} has {len(theirs)}. They pair by position."
    shorter, longer, name = (ours, theirs, names[1]) if len(ours) < len(theirs) else (theirs, ours, names[0])
    if (index := _parting(shorter, longer)) is not None:
        line = f" ({name}:{longer[index].line})" if longer[index].line else ""
        message += f" They seem to part at document {index + 1}{line}."
    raise InputError(message)


def _parting(shorter: Sequence[Document], longer: Sequence[Document]) -> int | None:
    """The index from which `shorter` is more like later documents of `longer`. None if the files are too unlike."""
    ours, theirs = [_content(document) for document in shorter], [_content(document) for document in longer]
    in_step = [_overlap(*pair) for pair in zip(ours, theirs, strict=False)]
    shifted = [_overlap(*pair) for pair in zip(ours, theirs[1:], strict=False)]
    # How far the files keep in step: where the lead of pairing in place, over pairing with the next, is greatest.
    leads = [0.0, *accumulate(here - max(there, 0.2) for here, there in zip(in_step, shifted, strict=True))]
    index = leads.index(max(leads))
    return index if index or (shifted and shifted[0] > 0.5) else None


def _content(document: Document) -> set[str]:
    """The lemmas and names of a DRS."""
    lemmas = {clause.predicate for clause in document.clauses if clause.sense} - {"time"}
    return lemmas | {str(a) for clause in document.clauses if clause.predicate == "Name" for a in clause.arguments[1:]}


def _overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 0.0
