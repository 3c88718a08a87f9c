"""Sentence boundaries against a treebank's, for our splitter and for others."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from itertools import accumulate
from time import process_time

from drsalign.formats.files import StrPath
from drsalign.scoring.counts import Counts
from drsalign.text.segmentation import Segmentation
from drsalign.training.data.corpora import read_conllu

Splitter = Callable[[str], Iterable[str]]
Paragraph = list[str]
"""Its sentences."""

_MARGIN = 72
"""That of mail and of many editors."""


def _ours(text: str) -> list[str]:
    return [text[start:end] for start, end in Segmentation(text).sentences]


def _spacy(name: str) -> Splitter:
    spacy = import_module("spacy")
    if name == "sentencizer":
        nlp = spacy.blank("en")
        nlp.add_pipe(name)
    else:
        nlp = spacy.load("en_core_web_sm")
        nlp.enable_pipe(name)  # The model comes with it switched off.
        nlp.select_pipes(enable=name)
    return lambda text: [sentence.text for sentence in nlp(text).sents]


SPLITTERS: dict[str, Callable[[], Splitter]] = {
    "drsalign": lambda: _ours,
    "sentencex": lambda: partial(import_module("sentencex").segment, "en"),
    "nupunkt": lambda: import_module("nupunkt").sent_tokenize,
    "pysbd": lambda: import_module("pysbd").Segmenter(language="en").segment,
    "spacy-sentencizer": partial(_spacy, "sentencizer"),
    "spacy-senter": partial(_spacy, "senter"),
}
"""What loads each. The others are no dependencies of the project, and are installed by hand."""


def _whole(paragraphs: Sequence[Paragraph]) -> str:
    return "\n\n".join(map(" ".join, paragraphs))


def _wrapped(paragraphs: Sequence[Paragraph]) -> str:
    fill = partial(textwrap.fill, width=_MARGIN, break_long_words=False, break_on_hyphens=False)
    return "\n\n".join(fill(" ".join(paragraph)) for paragraph in paragraphs)


def _line_each(paragraphs: Sequence[Paragraph]) -> str:
    return "\n".join(map(" ".join, paragraphs))


LAYOUTS = {"blank lines": _whole, "wrapped": _wrapped, "a paragraph a line": _line_each}


def read_paragraphs(path: StrPath) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for tree in read_conllu(path):
        if tree.opens_paragraph or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(tree.text)
    return paragraphs


def score(split: Splitter, texts: Iterable[tuple[str, Sequence[str]]]) -> tuple[Counts, float]:
    """How the boundaries in some texts agree with their true sentences, and the characters split in a CPU second.

    >>> score(lambda text: text.split("."), [("Dr. No left. Why? Who knows", ["Dr. No left.", "Why?", "Who knows"])])[0]
    Counts(matched=1, system=2, gold=2)
    """
    counts, characters, seconds = Counts(), 0, 0.0
    for text, sentences in texts:
        start = process_time()
        found = list(split(text))
        seconds += process_time() - start
        characters += len(text)
        ours, theirs = _boundaries(found), _boundaries(sentences)
        counts += Counts(len(ours & theirs), len(ours), len(theirs))
    return counts, characters / seconds if seconds else 0.0


def _boundaries(sentences: Iterable[str]) -> set[int]:
    """How many letters and digits stand before each. So it costs nothing to put a quote on the other side of one."""
    ends = list(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences))
    return set(ends) - {0, *ends[-1:]}
