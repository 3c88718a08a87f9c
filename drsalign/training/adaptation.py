"""Continuing an exported model on new documents.

The vocabulary starts with the model's labels, so that its weights keep their meaning, and new labels get new rows.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import torch
from allennlp.data import Instance, Vocabulary
from allennlp.models import Model
from torch import Tensor

from drsalign.parsing import storage
from drsalign.parsing.network import Network
from drsalign.parsing.torch_backend import network_of
from drsalign.training.anchored import AnchoredModel
from drsalign.training.data.anchored import label_namespaces

_ORIGIN = "origin_labels"
"""Its one token holds the release and the settings. An archive keeps it, and so opens without the starting model."""


@Vocabulary.register("continued", constructor="continuing")
class ContinuedVocabulary(Vocabulary):
    @classmethod
    def continuing(
        cls, instances: Iterable[Instance], model: str, min_count: dict[str, int] | None = None
    ) -> Vocabulary:
        """The labels of the exported `model` in their order, then those that only `instances` have."""
        start, vocabulary = storage.read(Path(model)), Vocabulary()
        met = Vocabulary.from_instances(instances, min_count=min_count or {})
        for namespace, labels in label_namespaces(start.inventory).items():
            vocabulary.add_tokens_to_namespace([*labels, *met.get_token_to_index_vocabulary(namespace)], namespace)
        origin = {"release": start.release, "settings": asdict(start.settings)}
        vocabulary.add_token_to_namespace(json.dumps(origin), _ORIGIN)
        return vocabulary


@Model.register("adapted")
class AdaptedModel(AnchoredModel):
    def __init__(self, vocab: Vocabulary, initializer: str | None = None) -> None:
        """`initializer` is the exported folder that `vocab` continues. AllenNLP drops that key to open an archive."""
        super().__init__(vocab, **json.loads(vocab.get_token_from_index(0, _ORIGIN)))
        if initializer:
            carry_over(network_of(storage.read(Path(initializer))), self.network)


def carry_over(old: Network, new: Network) -> None:
    """Give `new`, whose labels begin with those of `old`, weights with which it reads every text as `old` does."""
    weights = old.state_dict()
    for name, wanted in new.state_dict().items():
        weight = weights[name]
        if wanted.shape == weight.shape:
            continue
        if name == "sense.vectors":
            # The synsets come first in this table, and its first row is what one with no vector of its own had.
            end, row = len(old.inventory.synsets) + 1, weight[0]
        else:
            # The mean of the labels' scores never beats the best of them.
            end, row = len(weight), weight.mean(0)
        weights[name] = _inserted(weight, end, row, len(wanted) - len(weight))
    new.load_state_dict(weights)


def _inserted(rows: Tensor, place: int, row: Tensor, times: int) -> Tensor:
    return torch.cat([rows[:place], row.expand(times, *row.shape), rows[place:]])
