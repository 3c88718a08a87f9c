"""SemCor: sentences of the Brown corpus in which people have tagged each content word with its sense in WordNet."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from drsalign.errors import InputError
from drsalign.lexicon import wordnet
from drsalign.spans import Span
from drsalign.training.data.tokens import untokenised

_PARTS_OF_SPEECH = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
"""By the first field of a sense key, as the manual page senseidx(5) gives it."""


class Tagged(NamedTuple):
    text: str
    senses: list[tuple[Span, int]]
    """The synset of each word or expression that has one."""


def read_semcor(path: Path) -> Iterator[Tagged]:
    """The sentences of one text, in the XML that NLTK distributes."""
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise InputError.at(path, error.position[0], "expected a text of SemCor, in XML.") from None
    for sentence in root.iter("s"):
        words = [word for word in sentence if word.text]
        text, spans = untokenised(str(word.text).replace("_", " ") for word in words)
        synsets = zip(spans, map(_synset, words), strict=True)
        yield Tagged(text, [(span, synset) for span, synset in synsets if synset is not None])


def _synset(word: ElementTree.Element) -> int | None:
    """None for a name, whose tag only says its kind, and for a word with two senses."""
    key = word.get("lexsn", "")
    if "pn" in word.attrib or not key or ";" in key:
        return None
    kind, lexfile, *_ = key.split(":")
    synset = wordnet.lookup(word.get("lemma", ""), f"{_PARTS_OF_SPEECH[kind]}.{word.get('wnsn')}")
    # A few numbers are left over from an older WordNet, and then disagree with the key.
    return synset if synset is not None and wordnet.synset(synset).lexfile == int(lexfile) else None
