"""The paper's three ways of tying a decoded clause to a word. All work from the same decoding pass."""

import unicodedata
from dataclasses import dataclass

import Levenshtein
import numpy as np

from drsalign.drs import Clause
from drsalign.errors import InputError
from drsalign.seq2seq.targets import Generated
from drsalign.text.words import Words

METHODS = ("attention", "end-to-end", "combined")
ROWS = ("producing", "fed-back")
"""In order of how many steps after a token's own each is."""
ALIGNMENT_TOKENS = ("none", "all", "word")


@dataclass(frozen=True)
class Aligner:
    """`attention` takes the word with most attention over a clause's tokens, and `end-to-end` the word nearest to the
    generated one. `combined` is `attention`, but leaves a clause unaligned where the decoder says that it is.
    """

    method: str = "combined"
    row: str = "producing"
    """Which attention a token gets: that of the step which produced it, or of the next, to which it is fed back."""
    alignment_tokens: str = "word"
    """Which of a clause's `%`, word and offsets are averaged with its tokens: `none` or `all`. With `word`, that
    token is read alone: the decoder looks straight at the word to write it, but elsewhere to write the offsets.
    """

    def __post_init__(self) -> None:
        for kind, known in (("method", METHODS), ("row", ROWS), ("alignment_tokens", ALIGNMENT_TOKENS)):
            value = getattr(self, kind)
            if value not in known:
                raise InputError(f'"{value}" is no choice for `{kind}`. Choose from {", ".join(known)}.')

    def weights(self, generated: Generated, attention: np.ndarray) -> np.ndarray:
        """A clause's mean attention on each word. `attention` is a hypothesis's, with the start and end symbols."""
        steps = generated.steps if self.alignment_tokens == "none" else generated.all_steps
        if self.alignment_tokens == "word" and (word := generated.steps.stop + 1) in generated.all_steps:
            steps = range(word, word + 1)
        shift = ROWS.index(self.row)
        return attention[steps.start + shift : steps.stop + shift, 1:-1].mean(0)

    def align(self, generated: Generated, attention: np.ndarray, words: Words) -> Clause:
        """The clause with the span of one word, which is never punctuation, or with none."""
        if generated.unaligned and self.method != "attention":
            return generated.clause
        candidates = [index for index, form in enumerate(words.forms) if is_alignable(form)]
        if self.method == "end-to-end":
            chosen = min(candidates, key=lambda index: _distance(generated, words, index))
        else:
            chosen = candidates[self.weights(generated, attention)[candidates].argmax()]
        return generated.clause.aligned(words.spans[chosen])


def is_alignable(form: str) -> bool:
    """False for punctuation. Signs that are read aloud, such as `%` and `$`, are words."""
    return len(form) > 1 or form in "%&#@" or not unicodedata.category(form).startswith("P")


def _distance(generated: Generated, words: Words, index: int) -> tuple[int, int]:
    """Edits from any part of the generated word, ignoring case; then, among equals, characters from its offset."""
    parts = generated.word.lower().split("~") if generated.word else []
    edits = min((Levenshtein.distance(part, words.forms[index].lower()) for part in parts), default=0)
    return edits, abs(words.spans[index].start - (generated.offset or 0))
