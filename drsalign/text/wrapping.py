"""Telling a line that was merely wrapped at the margin from one that its writer ended."""

from collections.abc import Sequence

import regex

from drsalign.text.abbreviations import LEADING, SURE_STARTS
from drsalign.text.english import word_set

_DANGLING = word_set(
    "a an the and or but nor that whose which who whom if whether because although unless while when where than as at "
    "by for from in into of on onto to toward towards with without between among against during under about my our "
    "your his her its their every is are was were be been has have had will would shall should can could may might "
    "must not never said says say The"
)
"""A line that ends with one of these has more to come."""
_STOP = regex.compile(r"[.!?…。][\"'”’)\]»*_]*(?:\s?\[\w+\])*$")
_PAUSES = (",", ";", "-", "–", "—", "(", "/", "&")
_INITIAL = regex.compile(r"\p{Lu}\.")
_LETTERS = regex.compile(r"\W*(\w*)")

_NARROWEST, _WIDEST = 20, 160
"""The margins, in characters, at which text is wrapped. Longer lines are paragraphs."""
_FULL = 0.8
"""The share of the margin that a wrapped line reaches with the next word. In print, letters differ in width."""
_NEAR = 2
"""How many lines on either side show where the margin is."""
_LONGEST_SENTENCE = 12
"""In lines. Where no stop comes within so many, the lines are a list."""
_TITLE_WORD = 4
"""In a title, every word of so many letters or more has a capital."""

_OPEN_END = regex.compile(r"[\"'“‘(]?[\w'’-]+[\"'”’)]?,?")
_SMALL_WORD = regex.compile(r"(?!i\b)[\"'“‘(]?\p{Ll}[\p{L}'’-]*\p{P}*")
_FEWEST_WORDS = 3
"""A line of fewer may as well be a label."""
_PROSE_WORDS = 6
"""So many words without a capital show prose, and not a title or an address."""
_SHORT_PROSE_WORDS = 2
"""So many are enough in a full line that runs on to a stop, as `Acme did not buy` does before `Zenith in 2017.`"""
_WRAPPED_SHARE = 0.2
"""Wrapped prose breaks most lines in mid-sentence. Careless writing, one sentence a line, seems to for a few."""
_WRAPPED_RUN = 3
"""So many breaks in a row, all at one margin, show a wrapped paragraph wherever it stands."""


def runs_on(lines: Sequence[str], at: int) -> bool:
    """Whether the sentence of line `at` may go on in the next line. Neither is blank, and all are stripped.

    >>> runs_on(["Police could find no proof that", "Omar stole it."], 0), runs_on(["Career", "Omar left."], 0)
    (True, False)
    """
    line, following = lines[at], _first_word(lines[at + 1])
    last = line.rsplit(maxsplit=1)[-1]
    if _STOP.search(last):
        is_title = last.removesuffix(".").lower() in LEADING or _INITIAL.fullmatch(last) is not None
        return is_title or following[:1].islower() or _is_full(lines, at)
    if following[:1].islower() or line.endswith(_PAUSES):
        return True
    if dangles(line):
        return following not in SURE_STARTS or following == "I" or _is_full(lines, at)
    if following in SURE_STARTS and following != "I" and not lines[at + 1].startswith(('"', "“")):
        return False
    is_prose = line[0].islower() or _stop_follows(lines, at)
    return is_prose and _is_full(lines, at) and not _is_heading(lines, at)


def dangles(line: str) -> bool:
    """Whether a line ends with a word that asks for more."""
    return line.rsplit(maxsplit=1)[-1] in _DANGLING


def first_wrapped(lines: Sequence[str]) -> int | None:
    """The index of a line that breaks in mid-sentence, if these lines are wrapped text and not one text each.

    >>> first_wrapped(["Ann left.", "Police could find no proof that", "Omar stole it."])
    1
    >>> first_wrapped(["ann left", "omar stayed"])
    """
    lines = [line.strip() for line in lines]
    pairs = [at for at in range(len(lines) - 1) if lines[at] and lines[at + 1]]
    is_cased = not "".join(lines).islower()
    broken = [at for at in pairs if _breaks_sentence(lines, at, is_cased)]
    if broken and len(broken) >= _WRAPPED_SHARE * len(pairs):
        return broken[0]
    at_margin = {at for at in broken if len(lines[at].split()) >= _PROSE_WORDS and _is_full(lines, at)}
    run_starts = (at for at in broken if at_margin.issuperset(range(at, at + _WRAPPED_RUN)))
    return next((at for at in run_starts if lines[at + 1][0].islower()), None)


def _breaks_sentence(lines: Sequence[str], at: int, is_cased: bool) -> bool:
    """Whether a line surely breaks in mid-sentence, and is no heading, greeting or address."""
    words, following = lines[at].split(), lines[at + 1].split(maxsplit=1)[0]
    if len(words) < _FEWEST_WORDS or not _OPEN_END.fullmatch(words[-1]):
        return False
    has_small_letter = _SMALL_WORD.fullmatch(following) is not None
    small_words = list(filter(_SMALL_WORD.fullmatch, words))
    is_full_prose = len(small_words) >= _PROSE_WORDS and _is_full(lines, at)
    if has_small_letter and (dangles(lines[at]) or (is_cased and is_full_prose)):
        return True
    if not (runs_on(lines, at) and _stop_follows(lines, at)):
        return False
    ends_as_prose = len(small_words) >= _SHORT_PROSE_WORDS and _is_full(lines, at)
    return dangles(lines[at]) or ends_as_prose or (has_small_letter and is_cased)


def _first_word(line: str) -> str:
    """The letters and digits that a line starts with, past any quote or bracket."""
    return str(_LETTERS.findall(line.split(maxsplit=1)[0])[0])


def _is_full(lines: Sequence[str], at: int) -> bool:
    """Whether the next word would hardly have fitted on the line."""
    # A line with no space, such as a long address, runs over any margin.
    margin = max((len(line) for line in lines[max(at - _NEAR, 0) : at + _NEAR + 1] if " " in line), default=0)
    reach = len(lines[at]) + 1 + len(lines[at + 1].split(maxsplit=1)[0])
    return _NARROWEST <= margin <= _WIDEST and reach > _FULL * margin


def _stop_follows(lines: Sequence[str], at: int) -> bool:
    for line in lines[at + 1 : at + 1 + _LONGEST_SENTENCE]:
        if not line:
            return False
        if any(map(_STOP.search, line.split())):
            return True
    return False


def _is_heading(lines: Sequence[str], at: int) -> bool:
    """Whether a line is in title case or in capitals, and starts its paragraph."""
    is_first = at == 0 or not lines[at - 1]
    return is_first and not any(word[0].islower() for word in lines[at].split() if len(word) >= _TITLE_WORD)
