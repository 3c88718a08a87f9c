"""Types for the names of a treebank that marks only proper nouns. They are a published tagger's, so model-labelled."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from tqdm import tqdm
from transformers import AutoModelForTokenClassification, AutoTokenizer

from drsalign.errors import ModelError
from drsalign.parsing.encoder import fastest_dtype
from drsalign.training.data import names
from drsalign.training.syntax import Sentence

TAGGER = "dslim/bert-base-NER"
_SURE = 0.9
_SENTENCES_AT_ONCE = 32


def with_types(sentences: Sequence[Sentence], tagger: str = TAGGER) -> list[Sentence]:
    """Where a tree leaves a word's type open and `tagger` is sure of it, only that type is right."""
    typed = list(sentences)
    untyped = [index for index, one in enumerate(typed) if one.tokens and any(map(names.is_open, one.tags.values()))]
    untyped.sort(key=lambda index: len(typed[index].text))
    for index, guesses in zip(untyped, _guesses([typed[index] for index in untyped], tagger), strict=True):
        tags = dict(typed[index].tags)
        for token, guess in zip(typed[index].tokens, guesses, strict=True):
            if names.is_open(tags[token.span]):
                tags[token.span] = _narrowed(tags[token.span], guess)
        typed[index] = typed[index]._replace(tags=tags)
    return typed


def _narrowed(allowed: frozenset[int], guess: dict[str, float]) -> frozenset[int]:
    """The tags of the fewest labels that are sure together, if the tree allows any of them."""
    tags: frozenset[int] = frozenset()
    chance = 0.0
    for label in sorted(guess, key=guess.__getitem__, reverse=True):
        tags, chance = tags | names.tags_of_label(label), chance + guess[label]
        if chance > _SURE:
            break
    return allowed & tags or allowed


def _guesses(sentences: Sequence[Sentence], tagger: str) -> Iterator[list[dict[str, float]]]:
    """For each token of each sentence, the chance of each of the tagger's IOB labels."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(tagger)
        model = AutoModelForTokenClassification.from_pretrained(tagger).to(fastest_dtype(torch.device("cpu")))
    except (OSError, ValueError) as error:
        raise ModelError(f'The tagger "{tagger}" cannot be loaded from a folder or from Hugging Face.') from error
    labels = [label for _, label in sorted(model.config.id2label.items())]
    for start in tqdm(range(0, len(sentences), _SENTENCES_AT_ONCE), "Typing names", unit="batch", disable=None):
        words = [list(map(names.capitalised, one.tokens)) for one in sentences[start : start + _SENTENCES_AT_ONCE]]
        pieces = tokenizer(words, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            chances: Tensor = model(**pieces).logits.float().softmax(-1)
        for row, own in enumerate(words):
            # A word that was cut off, or has no piece, gets no guess.
            firsts = (pieces.word_to_tokens(row, word) for word in range(len(own)))
            yield [dict(zip(labels, chances[row, at.start].tolist(), strict=True)) if at else {} for at in firsts]
