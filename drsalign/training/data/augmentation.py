"""Things to learn from besides gold as it stands: WordNet's examples of senses, and gold typed carelessly."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from drsalign.drs import Document
from drsalign.drs.notation import CLAUSES
from drsalign.lexicon import wordnet
from drsalign.parsing.candidates import Candidates, find_candidates
from drsalign.parsing.graph import SLOTS, AnchoredGraph, Node, Sort
from drsalign.text.words import Words

_SHORTEST_SENTENCE = 5
"""In words."""
_CARELESS = 0.15
"""The share of texts that `roughened` changes."""
_NO_STOP, _STRAY_CAPITAL = 0.7, 0.3
"""Of those texts, the share that lose their stop, the commonest slip; and where capitals stray, the share of words."""
_ALL_LOWER, _FIRST_LOWER, _STRAY_CAPITALS = 0.25, 0.5, 0.7
"""One draw from 0 to 1 picks the first slip of case that it is below, so that each is about as common as none."""


def sense_examples(synsets: Iterable[int]) -> Iterator[tuple[str, AnchoredGraph]]:
    """Each example in WordNet whose key word is ambiguous, with a graph of that word's node alone."""
    for synset in synsets:
        for text in wordnet.examples(synset):
            candidates = find_candidates(Words.of(text), CLAUSES)
            if graph := sense_graph(candidates, [(range(len(candidates.words)), synset)]):
                yield text, graph


def sense_graph(candidates: Candidates, senses: Iterable[tuple[Iterable[int], int]]) -> AnchoredGraph | None:
    """A node for each synset, on the first of its words that offers it among others. None if there is no such node."""
    graph = AnchoredGraph(candidates)
    standing = len(graph.nodes)
    for words, synset in senses:
        hits = [(word, i) for word in words for i in candidates.at(word) if candidates.items[i].synset == synset]
        for word, index in hits[:1]:
            candidate = candidates.items[index]
            if len(candidates.offered(word, candidate.source)) > 1:
                graph.nodes.append(Node(Sort.REFERENT, candidate.label, word + 1, SLOTS[Sort.REFERENT][0], index))
    return graph if len(graph.nodes) > standing else None


def example_sentences(random: Random) -> Iterator[str]:
    """WordNet's longer examples in a random order, written as sentences. The shorter ones are mostly phrases."""
    for synset in random.sample(range(wordnet.synset_count()), wordnet.synset_count()):
        for text in wordnet.examples(synset):
            if len(text.split()) >= _SHORTEST_SENTENCE:
                stop = "." if text[-1].isalnum() else ""
                yield text[0].upper() + text[1:] + stop


def roughened(document: Document, random: Random) -> Document:
    """Now and then, the document with no final stop, no capitals, or stray ones. Its spans stay true."""
    text = document.text
    if random.random() > _CARELESS or not text.isascii():
        return document
    if random.random() < _NO_STOP:
        text = text.rstrip().removesuffix(".")
    change = random.random()
    if change < _ALL_LOWER:
        text = text.lower()
    elif change < _FIRST_LOWER:
        text = text[0].lower() + text[1:]
    elif change < _STRAY_CAPITALS:
        words = text.split(" ")
        text = " ".join(word[:1].upper() + word[1:] if random.random() < _STRAY_CAPITAL else word for word in words)
    return replace(document, text=text)
