"""What the ACE parser prints: for each sentence a `SENT:` line and its readings, or a `SKIP:` line if it has none.

PyDelphin's `ace` codec gives one flat list of MRSs, so it loses both the items and the sentences that have no parse.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from drsalign.errors import InputError
from drsalign.formats.files import StrPath
from drsalign.mrs import simple

_SENTENCE = re.compile(r"^[ \t]*(?:SENT|SKIP):(.*)", re.MULTILINE)
_REMARK = re.compile(r"^[ \t]*(?:NOTE|WARNING|ERROR):.*", re.MULTILINE)
"""ACE's log, which is in the file if standard error was sent there too."""
_DERIVATION = re.compile(rf"({simple.STRING})|(?<=\])\s+;(?!\S).*")
"""All that follows an MRS on its last line. Strings are matched first, since a name may hold `] ;`."""
_TSDB_FIELD = re.compile(r"^\(:[a-z-]+ \. ", re.MULTILINE)
_DERIVED_READING = re.compile(r"\] ; +\(.*\)[ \t]*$", re.MULTILINE)


class Parsed(NamedTuple):
    line: int
    sentence: str
    readings: list[str]
    """In SimpleMRS, and in ACE's order, which has the best first."""


def is_ace_output(text: str) -> bool:
    return any(sign.search(text) for sign in (_SENTENCE, _TSDB_FIELD, _DERIVED_READING))


def parsed_sentences(text: str, path: StrPath) -> Iterator[Parsed]:
    """Every sentence in order, also those with no reading, so that two files pair by position.

    >>> output = "SKIP: Rains it.\\n\\n\\nSENT: It rains.\\n[ LTOP: h0 ] ;  (9 root)\\nNOTE: 1 readings"
    >>> [(parsed.sentence, parsed.readings) for parsed in parsed_sentences(output, "out")]
    [('Rains it.', []), ('It rains.', ['[ LTOP: h0 ]'])]
    """
    if field := _TSDB_FIELD.search(text):
        message = "this is ACE's output for [incr tsdb()]. Give the profile, or run ACE without `--tsdb-stdout`."
        raise InputError.at(path, _line(text, field.start()), message)
    preamble, *parts = _SENTENCE.split(_REMARK.sub("", text))
    if stray := re.search(r"\S", preamble):
        message = "ACE's output must start with a `SENT:` or `SKIP:` line. They tell which sentence a reading is of."
        raise InputError.at(path, _line(preamble, stray.start()), message)
    line = _line(preamble, len(preamble))
    # Splitting keeps the captured sentence, so sentences and what follows them alternate.
    for sentence, body in zip(parts[::2], parts[1::2], strict=True):
        mrss = _DERIVATION.sub(r"\1", body)  # Strings stay, and derivations go.
        readings = [piece.strip() for _, piece in simple.pieces(mrss, simple.starts(mrss))]
        yield Parsed(line, sentence.strip(), readings)
        line += body.count("\n")


def _line(text: str, offset: int) -> int:
    return 1 + text.count("\n", 0, offset)
