"""From texts to aligned DRSs, through the encoder, the network and beam search."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from drsalign.drs import Document
from drsalign.drs.repair import repair
from drsalign.errors import InputError
from drsalign.seq2seq.alignment import Aligner, is_alignable
from drsalign.seq2seq.beam import beam_search
from drsalign.seq2seq.encoder import FrozenEncoder
from drsalign.seq2seq.network import Network
from drsalign.seq2seq.targets import Generated, restore
from drsalign.text.words import Words

HYPOTHESES_ON_CPU = 320
HYPOTHESES_ON_GPU = 4800
MAX_WORDS = 125
"""Table 2's limit on source tokens."""


def source_words(text: str) -> Words:
    """The words and punctuation of a text. Raises InputError if there are more than the parser can read."""
    words = Words.of(text)
    if len(words) > MAX_WORDS:
        raise InputError(
            f'the text that starts "{text[:40]}" has over {MAX_WORDS} words and marks, which is the most that '
            "the paper's parser reads. Split it into sentences, or use the default parser."
        )
    return words


@dataclass(frozen=True)
class Decoding:
    """What beam search made of one text. Any alignment method, and the heat map, can be had from it."""

    text: str
    release: str
    words: Words
    generated: Sequence[Generated]
    attention: np.ndarray
    notes: tuple[str, ...]

    def document(self, aligner: Aligner) -> Document:
        """The repaired DRS. Its clauses are the same for every aligner."""
        clauses = [aligner.align(item, self.attention, self.words) for item in self.generated]
        # A decoder repeats itself, and introduces referents that it then forgets. Neither is a fault to repair.
        used = {name for clause in clauses if not clause.is_ref for name in clause.variables}
        kept = tuple(clause for clause in dict.fromkeys(clauses) if not clause.is_ref or clause.arguments[0] in used)
        notes = self.notes
        if len(kept) < len(clauses):
            notes += (f"Dropped repeated clauses and unused REFs: {len(clauses) - len(kept)}.",)
        return repair(Document(self.text, kept, self.release, notes=notes))


@dataclass(frozen=True)
class Parser:
    encoder: FrozenEncoder
    network: Network
    tokens: Sequence[str]
    """The spelling of each of the network's tokens."""
    release: str
    beam_size: int
    max_steps: int

    def __post_init__(self) -> None:
        if self.beam_size < 1 or self.max_steps < 1:
            raise InputError("`beam_size` and `max_steps` must each be at least 1.")

    def sources(self, texts: Sequence[str], remember: bool = False) -> list[Tensor]:
        """The encoder's vectors for each text, on the network's device."""
        sentences = [tuple(source_words(text).forms) for text in texts]
        return self.encoder(sentences, self.network.recurrent.device, remember)

    def decode(self, texts: Sequence[str]) -> list[Decoding]:
        """One result for each text, in order. A text without words gets no clauses; one too long is an InputError."""
        words = [source_words(text) for text in texts]
        results = [
            Decoding(text, self.release, own, (), np.empty((0, 0)), ("The text has no words.",))
            for text, own in zip(texts, words, strict=True)
        ]
        wordy = [index for index, own in enumerate(words) if any(map(is_alignable, own.forms))]
        wordy.sort(key=lambda index: len(words[index]))
        size = max((HYPOTHESES_ON_CPU if self.network.recurrent.is_cpu else HYPOTHESES_ON_GPU) // self.beam_size, 1)
        for start in range(0, len(wordy), size):
            batch = wordy[start : start + size]
            sources = self.sources([texts[index] for index in batch])
            hypotheses = beam_search(self.network, sources, self.beam_size, self.max_steps)
            for index, best in zip(batch, hypotheses, strict=True):
                generated, notes = restore([self.tokens[token] for token in best.tokens])
                if not best.finished:
                    notes.insert(0, "The decoder did not stop by itself, so the DRS may be unfinished.")
                results[index] = Decoding(
                    texts[index], self.release, words[index], generated, best.attention, tuple(notes)
                )
        return results
