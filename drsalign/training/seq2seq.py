"""The paper's parser as AllenNLP components."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from allennlp.common import FromParams
from allennlp.data import Field, Vocabulary
from allennlp.data.fields import MetadataField
from allennlp.models import Model
from allennlp.training import GradientDescentTrainer, TrainerCallback
from torch import Tensor

from drsalign.drs import Document
from drsalign.drs.document import DEFAULT_RELEASE
from drsalign.errors import InputError, ModelError
from drsalign.parsing.encoder import fastest_dtype
from drsalign.seq2seq.alignment import Aligner
from drsalign.seq2seq.embeddings import start_from_encoder, start_from_glove
from drsalign.seq2seq.encoder import frozen_encoder
from drsalign.seq2seq.network import Network, Shape
from drsalign.seq2seq.parser import Parser, source_words
from drsalign.seq2seq.targets import ALIGNMENT, linearise
from drsalign.training.archives import archived_weights
from drsalign.training.data.reader import DocumentField, Targets
from drsalign.training.model import DrsModel

NAMESPACE = "targets"
"""Its index 0, AllenNLP's padding, is the network's boundary token."""


class TokensField(MetadataField):
    """Tokens that reach the model as a NumPy array of indices, which AllenNLP leaves on the host."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        counts = counter[NAMESPACE]
        for token in self.metadata:
            counts[token] += 1

    def index(self, vocab: Vocabulary) -> None:
        self.indices = np.array([vocab.get_token_index(token, NAMESPACE) for token in self.metadata], np.int32)

    def as_tensor(self, padding_lengths: dict[str, int]) -> np.ndarray:
        return self.indices


@Targets.register("tokens")
class TokenTargets(Targets):
    """A DRS as a sequence of tokens. With `aligned`, each clause is followed by its word."""

    def __init__(self, aligned: bool = False) -> None:
        self.aligned = aligned

    def fields(self, document: Document) -> dict[str, Field]:
        source_words(document.text)  # Refuses a text that is too long now, and not in the middle of an epoch.
        return {"tokens": TokensField(linearise(document, self.aligned))}


@dataclass(frozen=True)
class Initializer(FromParams):
    """Where the first weights come from. AllenNLP ignores a setting of this name when it loads an archive."""

    archive: str | None = None
    """The `model.tar.gz` to fine-tune."""
    from_encoder: bool = False
    """Whether to derive the target tokens' vectors from the encoder's."""
    glove: str | None = None
    """A GloVe text file, for the embeddings of the tokens that it has."""


@Model.register("seq2seq")
class Seq2SeqModel(DrsModel):
    """`encoder` is a Hugging Face name or a local folder. `network` and `alignment` are a `Shape` and an `Aligner`."""

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: str,
        network: dict[str, Any],
        alignment: dict[str, Any],
        release: str = DEFAULT_RELEASE,
        beam_size: int = 10,
        max_steps: int = 1000,
        initializer: Initializer = Initializer(),
    ) -> None:
        super().__init__(vocab)
        tokens = [vocab.get_token_from_index(index, NAMESPACE) for index in range(vocab.get_vocab_size(NAMESPACE))]
        self.aligner = Aligner(**alignment)
        if self.aligner.method != "attention" and ALIGNMENT not in tokens:
            raise InputError(f'The method "{self.aligner.method}" needs a model trained on aligned targets.')
        frozen = frozen_encoder(encoder)
        self.network = Network(frozen.width, len(tokens), Shape(**network))
        self.parser = Parser(frozen, self.network, tokens, release, beam_size, max_steps)
        if initializer.archive:
            self._continue_from(initializer.archive)
            return
        if initializer.from_encoder:
            start_from_encoder(self.network, tokens, frozen)
        if initializer.glove:
            start_from_glove(self.network, tokens, initializer.glove)

    @property
    def precision(self) -> torch.dtype:
        """Of training's largest products. On a GPU they are too small for it to matter."""
        device = self.network.recurrent.device
        return fastest_dtype(device) if device.type == "cpu" else torch.float32

    def loss(self, documents: list[Document], **fields: Any) -> Tensor:
        sources = self.parser.sources([document.text for document in documents], remember=True)
        return self.network.loss(sources, fields["tokens"], self.precision)

    def parse(self, texts: Sequence[str]) -> list[Document]:
        return [decoding.document(self.aligner) for decoding in self.parser.decode(texts)]

    def _continue_from(self, archive: str) -> None:
        try:
            self.load_state_dict(archived_weights(archive))
        except RuntimeError as error:
            raise ModelError(f"{archive} holds another kind of model than this configuration: {error}") from None


@TrainerCallback.register("stored_vectors")
class StoredVectors(TrainerCallback):
    """Encodes the training texts at the start, and keeps their vectors in the file `path` for the runs that follow."""

    def __init__(self, serialization_dir: str, path: str) -> None:
        super().__init__(serialization_dir)
        self.path = Path(path)

    def on_start(self, trainer: GradientDescentTrainer, *_: Any, **__: Any) -> None:
        model = cast(Seq2SeqModel, trainer.model)
        fields = (cast(DocumentField, instance["documents"]) for instance in trainer.data_loader.iter_instances())
        sentences = [tuple(source_words(field.metadata.text).forms) for field in fields]
        model.parser.encoder.remember_in(self.path, sentences, model.network.recurrent.device, model.precision)


@TrainerCallback.register("greedy_validation")
class GreedyValidation(TrainerCallback):
    """Decodes dev with a beam of one. With a beam of ten, that takes about as long as an epoch on gold."""

    def on_start(self, trainer: GradientDescentTrainer, *_: Any, **__: Any) -> None:
        model = cast(Seq2SeqModel, trainer.model)
        model.parser = replace(model.parser, beam_size=1)
