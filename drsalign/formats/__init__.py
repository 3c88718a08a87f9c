"""Text in and out: clauses, SBN and JSON."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from pathlib import Path

from drsalign.drs import Document
from drsalign.drs.document import DEFAULT_RELEASE
from drsalign.drs.signature import SBN_4, SBN_5, is_sbn
from drsalign.errors import InputError
from drsalign.formats.clauses import parse_clauses, with_texts
from drsalign.formats.files import STANDARD_INPUT, StrPath, read_lines
from drsalign.formats.jsonl import parse_json
from drsalign.formats.lookahead import Lookahead
from drsalign.formats.sbn.layouts import is_sbn_line, parse_sbn

__all__ = ["read"]

_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*(?:"[^"]*"\s*:|\}|$)|(?<=\[)$)')
_CLAUSE = re.compile(r'\s*[^\s%]\S*\s+(?:REF|\S+\s+"[nvar]\.\d\d")\s+\S+\s*(?:%|$)')


def read(path: StrPath, release: str | None = None, raw: StrPath | None = None) -> Iterator[Document]:
    """The documents of a file of clauses, SBN or JSON, or of standard input for `-`, lazily.

    The content tells the format, never the name. Ill-formed DRSs are kept, for checking to name.

    `release` is by default 3.0.0 for clauses, the dialect that SBN shows, and what each JSON object says. One that is
    given must be in the file's notation; 4.0.0 is in both.

    The texts are the lines of `raw` or, by default, of `PATH.raw` if that exists. Otherwise they come from the file.
    """
    name = "standard input" if path == STANDARD_INPUT else path
    lines = Lookahead(read_lines(path))
    found = _format(lines.peek()) or ("sbn" if release and is_sbn(release) else "clauses")
    if found == "json":
        documents = parse_json(lines, release, name)
        if release:
            documents = (replace(d, release=_release(release, is_sbn(d), name)) for d in documents)
    elif found == "sbn":
        documents = parse_sbn(lines, release and _release(release, True, name), name)
    else:
        documents = parse_clauses(lines, _release(release or DEFAULT_RELEASE, False, name), name)
    if raw is None and found != "json" and path != STANDARD_INPUT and Path(f"{path}.raw").is_file():
        raw = f"{path}.raw"
    if raw is None:
        yield from documents
    else:
        yield from with_texts(documents, name, raw) if found != "sbn" else _with_same_texts(documents, name, raw)


def _format(lines: Iterable[str]) -> str | None:
    """The format of the first line that shows one."""
    for line in lines:
        if _JSON.match(line):
            return "json"
        if _CLAUSE.match(line):
            return "clauses"
        if is_sbn_line(line):
            return "sbn"
    return None


def _release(release: str, sbn: bool, name: StrPath) -> str:
    """What a release that was asked for means for a file in one of the two notations."""
    if sbn and release == "4.0.0":
        return SBN_4
    if is_sbn(release) == sbn:
        return release
    if sbn:
        raise InputError(f"{name} holds SBN, which PMB {release} does not have. Give `--release {SBN_5}`, or 4.0.0.")
    raise InputError(
        f"{name} holds clauses, but release {release} is SBN. Give the release of the clauses, such as "
        f"`--release {DEFAULT_RELEASE}`, or run `drsalign convert --format sbn` first."
    )


def _with_same_texts(documents: Iterator[Document], name: StrPath, raw: StrPath) -> Iterator[Document]:
    """Pair SBN with texts, unless its own words contradict them: 4.0.0's SBN and raw files differ in order."""
    documents, originals = tee(documents)
    for document, original in zip(with_texts(documents, name, raw), originals, strict=False):
        words = set(original.text.split())
        if 2 * len(words & set(document.text.split())) < len(words):
            message = f"the words of this SBN are not those of its line in {raw}. The files pair by position."
            raise InputError.at(name, original.line or 1, message)
        yield document
