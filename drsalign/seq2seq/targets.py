"""A DRS as the decoder's tokens, and back, with the relative variables of van Noord et al. (2018).

A box is `$NEW` at its first mention, and later `$0` for the newest, `$-1` for the one before. A referent is `@0` if its
REF is the latest, `@-1` if the one before, `@1` if the next to come. A REF omits its referent, unless an earlier REF
has introduced it. With alignments, each clause ends in `%`, its first word, and that word's offsets.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from drsalign.drs import Argument, Clause, Constant, Document
from drsalign.drs.signature import signature
from drsalign.errors import InputError

MAX_TOKENS = 1160
"""Table 2's limit on target tokens."""

SEPARATOR = "***"
ALIGNMENT = "%"
NO_WORD = "UNK"
NEW_BOX = "$NEW"
UNKNOWN = "@@UNKNOWN@@"
"""What the vocabulary makes of a token that is too rare."""

_RELATIVE = re.compile(r"[$@]-?\d+")
_SENSE = re.compile(r'"[nvar]\.\d\d"')
_CONSTANT = re.compile(r'".+"')


@dataclass(frozen=True, slots=True)
class Generated:
    """A decoded clause, and what its alignment can be made from."""

    clause: Clause
    steps: range
    """The positions of the clause's own tokens."""
    all_steps: range
    """The same, with those of its alignment."""
    word: str | None = None
    """The generated word, if there is one and it is not the unknown symbol."""
    offset: int | None = None
    unaligned: bool = False
    """Whether the decoder said that no word evokes the clause."""


def linearise(document: Document, aligned: bool = False) -> list[str]:
    """The tokens of a DRS. Raises InputError if it has too many, or a referent without a REF.

    >>> from drsalign.formats.clauses import parse_clauses
    >>> [tom] = parse_clauses(["b1 REF x1 % Tom [0...3]", 'b1 Name x1 "tom"', "b1 PRESUPPOSITION b2"])
    >>> print(*linearise(tom))
    $NEW REF *** $0 Name @0 "tom" *** $0 PRESUPPOSITION $NEW
    >>> print(*linearise(tom, aligned=True)[:15])
    $NEW REF % Tom 0 3 *** $0 Name @0 "tom" % UNK 0 0
    """
    introduced = dict.fromkeys(clause.arguments[0] for clause in document.clauses if clause.is_ref)
    ranks = {referent: rank for rank, referent in enumerate(introduced, 1)}
    boxes: dict[str, int] = {}
    referents = 0

    def spell(argument: Argument, is_box: bool) -> str:
        if isinstance(argument, Constant):
            return str(argument)
        if not is_box:
            if argument not in ranks:
                raise InputError(f"{argument} has no REF, so the DRS cannot be written with relative variables.")
            return f"@{ranks[argument] - referents}"
        if argument in boxes:
            return f"${boxes[argument] - len(boxes)}"
        boxes[argument] = len(boxes) + 1
        return NEW_BOX

    tokens = []
    for clause in document.clauses:
        tokens += [SEPARATOR, spell(clause.box, True), clause.predicate]
        if clause.sense is not None:
            tokens.append(f'"{clause.sense}"')
        if clause.is_ref and ranks[clause.arguments[0]] > referents:
            referents += 1
        else:
            own_boxes = signature(document.release).boxes(clause)
            tokens += [spell(argument, argument in own_boxes) for argument in clause.arguments]
        if aligned:
            tokens += [ALIGNMENT, *_alignment_tokens(document, clause)]
    if len(tokens) - 1 > MAX_TOKENS:
        raise InputError(f"the DRS makes {len(tokens) - 1} tokens, and the paper's parser takes at most {MAX_TOKENS}.")
    return tokens[1:]


def restore(tokens: Sequence[str]) -> tuple[list[Generated], list[str]]:
    """The clauses in any sequence of tokens, and a note for each that was dropped or had a variable out of range.

    >>> generated, notes = restore('$NEW REF *** $0 @@UNKNOWN@@ "n.01" @0 *** $0 Name @0 "tom"'.split())
    >>> [str(item.clause) for item in generated], notes
    (['b1 REF x1', 'b1 Name x1 "tom"'], ['Dropped the unreadable clause `$0 @@UNKNOWN@@ "n.01" @0`.'])
    """
    stretches = list(_stretches(tokens))
    names = _Names(total_referents=sum(_introduces(tokens[own.start : own.stop]) for own, _ in stretches))
    generated, notes = [], []
    for own, whole in stretches:
        fields = tokens[own.start : own.stop]
        names.clamped = False
        if (clause := _clause(fields, names)) is None:
            notes.append(f"Dropped the unreadable clause `{' '.join(fields)}`.")
            continue
        if names.clamped:
            notes.append(f"Took the nearest variable for one out of range in `{clause}`.")
        word, offset = [*tokens[own.stop + 1 : whole.stop], UNKNOWN, UNKNOWN][:2]
        generated.append(
            Generated(
                clause,
                own,
                whole,
                word=None if word in (UNKNOWN, NO_WORD) else word.removeprefix("\\"),
                offset=int(offset) if offset.isdecimal() else None,
                unaligned=word == NO_WORD,
            )
        )
    return generated, notes


def _alignment_tokens(document: Document, clause: Clause) -> list[str]:
    if not clause.spans:
        return [NO_WORD, "0", "0"]
    word = clause.tokens[0] if clause.tokens else "~".join(document.words(clause)[0].split()) or "~"
    is_notation = word in (SEPARATOR, ALIGNMENT, NO_WORD) or word.startswith(("\\", "@@"))
    return [f"\\{word}" if is_notation else word, *map(str, clause.spans[0])]


def _stretches(tokens: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The positions of each clause, without and with its alignment."""
    for between, group in groupby(range(len(tokens)), key=lambda step: tokens[step] == SEPARATOR):
        if not between:
            steps = list(group)
            end = next((step for step in steps[2:] if tokens[step] == ALIGNMENT), steps[-1] + 1)
            yield range(steps[0], end), range(steps[0], steps[-1] + 1)


def _introduces(fields: Sequence[str]) -> bool:
    return len(fields) == 2 and fields[1] == "REF"


@dataclass
class _Names:
    """Turns relative variables into names, reading from left to right."""

    total_referents: int
    referents: int = 0
    boxes: int = 0
    clamped: bool = False

    def argument(self, token: str) -> Argument | None:
        if token == NEW_BOX:
            self.boxes += 1
            return f"b{self.boxes}"
        if not _RELATIVE.fullmatch(token):
            return Constant(token[1:-1]) if _CONSTANT.fullmatch(token) else None
        if token[0] == "$":
            return self._nearest("b", self.boxes + int(token[1:]), self.boxes)
        return self._nearest("x", self.referents + int(token[1:]), self.total_referents)

    def _nearest(self, letter: str, rank: int, last: int) -> str | None:
        self.clamped |= not 1 <= rank <= last
        return f"{letter}{min(max(rank, 1), last)}" if last else None


def _clause(fields: Sequence[str], names: _Names) -> Clause | None:
    """Even a clause that cannot be read counts its new variables, so that those of later clauses keep their sense."""
    if _introduces(fields):
        names.referents += 1
        fields = [*fields, "@0"]
    has_sense = len(fields) > 2 and _SENSE.fullmatch(fields[2])
    box, *arguments = [names.argument(token) for token in (fields[0], *fields[3 if has_sense else 2 :])]
    readable = tuple(argument for argument in arguments if argument is not None)
    if not isinstance(box, str) or not readable or len(readable) < len(arguments) or fields[1] == UNKNOWN:
        return None
    return Clause(box, fields[1], readable, fields[2][1:-1] if has_sense else None)
