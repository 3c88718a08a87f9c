"""What a model is refined on, as `drsalign download` lays it out. The texts that it will be scored on are left out."""

from collections.abc import Container
from pathlib import Path

from drsalign.text.words import bare_text
from drsalign.training import syntax
from drsalign.training.data.semcor import Tagged, read_semcor
from drsalign.training.data.sources import SEMCOR_PARTS

_LENGTHS = range(6, 46)
"""In words and marks. The PMB has shorter sentences enough, and the cost of a longer one grows with its square."""


def treebank(model: Path, corpora: Path, cache: Path, held_out: Container[str]) -> list[syntax.Example]:
    """The passages of EWT and GUM, with their trees and the states of the exported `model`."""
    sentences = [one for one in syntax.read_trees(corpora) if bare_text(one.text) not in held_out]
    return [one for one in syntax.examples_of(model, sentences, cache) if len(one.encoded.passage) in _LENGTHS]


def semcor(corpora: Path, held_out: Container[str]) -> list[Tagged]:
    paths = [path for part in SEMCOR_PARTS for path in sorted((corpora / "semcor" / part).iterdir())]
    return [one for path in paths for one in read_semcor(path) if bare_text(one.text) not in held_out]
