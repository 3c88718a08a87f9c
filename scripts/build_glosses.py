"""Embed every WordNet gloss, and store the main components as the table that ships in the package.

The shipped models are trained against this table: they must be retrained if it changes.
"""

import click
import numpy as np
import torch
from tqdm import trange
from transformers import AutoModel, AutoTokenizer

from drsalign.lexicon import glosses, wordnet

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 128


def description(number: int) -> str:
    """Synonyms, the hypernym and the definition. The examples are left out, since the parser trains on them."""
    synset = wordnet.synset(number)
    above = [wordnet.synset(hypernym).lemmas[0] for hypernym in synset.hypernyms[:1]]
    return f"{', '.join([*synset.lemmas[:3], *above])}: {wordnet.definition(number)}".replace("_", " ")


@click.command(help=__doc__)
@torch.inference_mode()
def main() -> None:
    tokenizer, model = AutoTokenizer.from_pretrained(EMBEDDER), AutoModel.from_pretrained(EMBEDDER)
    texts = [description(number) for number in range(wordnet.synset_count())]
    pieces = tokenizer(texts, truncation=True, max_length=28)["input_ids"]
    order = np.argsort(list(map(len, pieces)))
    vectors = torch.empty(len(texts), model.config.hidden_size)
    for start in trange(0, len(texts), BATCH):
        rows = order[start : start + BATCH]
        batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
        summed = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        vectors[rows] = torch.nn.functional.normalize(summed)
    vectors -= vectors.mean(0)
    components = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -glosses.WIDTH :]
    np.save(glosses.TABLE, glosses.pack((components / components.std(0)).numpy()))


if __name__ == "__main__":
    main()
