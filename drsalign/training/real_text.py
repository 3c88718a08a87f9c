"""What a model is refined on, as `drsalign download` lays it out. The texts that it will be scored on are left out."""

from collections.abc import Container
from pathlib import Path

from drsalign.parsing.passages import passages
from drsalign.text.segmentation import Segmentation
from drsalign.text.words import bare_text
from drsalign.training import syntax
from drsalign.training.data.semcor import Tagged, read_semcor
from drsalign.training.data.sources import SEMCOR_PARTS
from drsalign.training.name_types import with_types


def annotated(corpora: Path, held_out: Container[str], tagger: str) -> list[syntax.Example]:
    """The passages of the treebanks and of the corpora of names. `tagger` gives the types that a treebank lacks."""
    sentences = with_types(
        [one for one in syntax.read_sentences(corpora) if bare_text(one.text) not in held_out], tagger
    )
    return [syntax.example(one, passage) for one in sentences for passage in passages(Segmentation.of(one.text))]


def semcor(corpora: Path, held_out: Container[str]) -> list[Tagged]:
    paths = [path for part in SEMCOR_PARTS for path in sorted((corpora / "semcor" / part).iterdir())]
    return [one for path in paths for one in read_semcor(path) if bare_text(one.text) not in held_out]
