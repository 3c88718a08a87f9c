"""Text in and out: clauses, SBN and JSON."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from drsalign.drs import Document
from drsalign.drs.document import DEFAULT_RELEASE
from drsalign.drs.signature import SBN_4, SBN_5, is_sbn
from drsalign.errors import InputError, naming_resources
from drsalign.formats.clauses import parse_clauses
from drsalign.formats.files import StrPath, file_name, read_lines
from drsalign.formats.jsonl import parse_json
from drsalign.formats.lookahead import Lookahead
from drsalign.formats.sbn.layouts import is_sbn_line, parse_sbn
from drsalign.formats.texts import with_texts

__all__ = ["read"]

_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*(?:"[^"]*"\s*:|\}|$)|(?<=\[)$)')
_CLAUSE = re.compile(r'\s*[^\s%]\S*\s+(?:REF|\S+\s+"[nvar]\.\d\d")\s+\S+\s*(?:%|$)')
_FAULTY_DRS = re.compile(r"\s*(?:[a-z]\d+\b|[a-z]\S*\s+[A-Z]\S*\s+[a-z]\d*\b|[a-z]+\s*$)")
"""What is left of a DRS that does not show its format: a line that starts with a box, or a failed parse's one word."""


def read(
    path: StrPath, release: str | None = None, raw: StrPath | None = None, *, check_alignments: bool = True
) -> Iterator[Document]:
    """The documents of a file of clauses, SBN or JSON, or of standard input for `-`, lazily.

    The content tells the format, never the name. Ill-formed DRSs are kept, for checking to name.

    `release` is by default the one that each DRS states, or else 3.0.0 for clauses and the dialect that SBN shows. One
    that is given must be in the file's notation; 4.0.0 is in both.

    The texts are the lines of `raw` or, by default, of `PATH.raw` if that exists. Otherwise they come from the file.
    A line that contradicts the file's own text or aligned words is an error. `check_alignments=False` is for DRSs
    that will be aligned anew, whose old alignments do not matter.
    """
    name = file_name(path)
    lines = Lookahead(read_lines(path))
    found = _format(lines.peek())
    if found is None and _is_prose(lines.peek()):
        raise InputError(f"{name} holds plain text, not DRSs. Parse it first, with `drsalign parse -i {path}`.")
    if found == "json":
        documents = parse_json(lines, release, name)
        if release:
            documents = (replace(d, release=_release(release, is_sbn(d), name)) for d in documents)
    elif found == "sbn" or (found is None and release and is_sbn(release)):
        documents = parse_sbn(lines, release and _release(release, True, name), name)
    else:
        documents = parse_clauses(lines, release and _release(release, False, name), name)
    # JSON always has its texts, so none are looked for beside it.
    if raw is not None or found != "json":
        documents = with_texts(documents, path, raw, check_alignments)
    with naming_resources():
        yield from documents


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


def _is_prose(lines: Iterable[str]) -> bool:
    """Whether most of some lines that show no format are not even parts of a faulty DRS."""
    # A tab ends the text of a failed parse in SBN.
    content = [line for line in lines if line.strip() and not line.lstrip().startswith("%") and line[-1] != "\t"]
    faulty = [line for line in content if _FAULTY_DRS.match(line)]
    return len(faulty) < len(content) / 2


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
