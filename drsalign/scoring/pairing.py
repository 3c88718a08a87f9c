"""Pairing system and gold documents, and saying where two files part."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from drsalign.drs import Document
from drsalign.drs.concept import TIME
from drsalign.errors import InputError
from drsalign.scoring.sources import located
from drsalign.scoring.texts import on_gold_text
from drsalign.text.words import bare_text

_UNRELATED = 0.2
"""Two DRSs of different texts seldom share more of their lemmas than this."""
_EXCERPT = 100
"""The most characters of a text that a message quotes."""


def paired(
    system: Iterable[Document], gold: Iterable[Document], names: tuple[str, str] = ("The system", "gold")
) -> list[tuple[Document, Document]]:
    """Each gold document with the system's: by id if both sides have the same ids, and otherwise by position.

    The system's spans are moved onto the gold text. `names` are what errors call the two sides.
    """
    ours, theirs = list(system), list(gold)
    if len(ours) != len(theirs):
        raise InputError(_unequal(ours, theirs, names))
    by_id = {document.id: document for document in ours if document.id}
    if len(by_id) == len(ours) and by_id.keys() == {document.id for document in theirs}:
        ours = [by_id[str(document.id)] for document in theirs]
    gold_texts = {bare_text(document.text) for document in theirs}
    pairs = []
    for index, (document, expected) in enumerate(zip(ours, theirs, strict=True)):
        if (moved := on_gold_text(document, expected, gold_texts)) is None:
            message = "the two texts differ. Documents pair by position, unless both sides have the same ids."
            texts = [
                f"  {name}: {one.text[:_EXCERPT]!r}" for name, one in zip(names, (document, expected), strict=True)
            ]
            raise InputError("\n".join([located(names[0], index, document, message), *texts]))
        pairs.append((moved, expected))
    return pairs


def _unequal(ours: Sequence[Document], theirs: Sequence[Document], names: tuple[str, str]) -> str:
    message = f"{names[0]} has {len(ours)} DRSs, but {names[1]} has {len(theirs)}. They pair by position."
    shorter, longer, name = (ours, theirs, names[1]) if len(ours) < len(theirs) else (theirs, ours, names[0])
    if (index := _parting(shorter, longer)) is not None:
        line = f" ({name}:{longer[index].line})" if longer[index].line else ""
        message += f" They seem to part at document {index + 1}{line}."
    return message


def _parting(shorter: Sequence[Document], longer: Sequence[Document]) -> int | None:
    """The index from which `shorter` is more like later documents of `longer`. None if the files are too unlike."""
    ours, theirs = [_content(document) for document in shorter], [_content(document) for document in longer]
    in_step = [_overlap(*pair) for pair in zip(ours, theirs, strict=False)]
    shifted = [_overlap(*pair) for pair in zip(ours, theirs[1:], strict=False)]
    # How far the files keep in step: where the lead of pairing in place, over pairing with the next, is greatest.
    leads = [0.0, *accumulate(here - max(there, _UNRELATED) for here, there in zip(in_step, shifted, strict=True))]
    index = leads.index(max(leads))
    # Files that are never in step part at once only if the first DRS is mostly like the other's second.
    return index if index or (shifted and shifted[0] > 1 / 2) else None


def _content(document: Document) -> set[str]:
    """The lemmas and names of a DRS."""
    lemmas = {clause.predicate for clause in document.clauses if clause.concept not in (None, TIME)}
    return lemmas | {str(edge.target) for edge in document.structure().edges if edge.label == "Name"}


def _overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 0.0
