"""The anchored parser as an AllenNLP model."""

from collections.abc import Sequence
from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor

from drsalign.drs import Document
from drsalign.errors import InputError
from drsalign.parsing.encoder import fastest_dtype
from drsalign.parsing.network import Network
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.settings import Settings
from drsalign.parsing.torch_backend import TorchBackend, quick_attention
from drsalign.training.data.anchored import inventory_of
from drsalign.training.model import DrsModel


@Model.register("anchored")
class AnchoredModel(DrsModel):
    def __init__(self, vocab: Vocabulary, release: str, settings: dict[str, Any]) -> None:
        """`settings` are those of `drsalign.parsing.settings.Settings`."""
        super().__init__(vocab)
        inventory = inventory_of(vocab)
        if release not in inventory.dialects:
            raise InputError(
                f"The training data has no usable document of PMB {release}. The log says what was left out."
            )
        self.network = Network(Settings(**settings), inventory)
        self.parser = AnchoredParser(TorchBackend(self.network), release)

    def forward(self, documents: list[Document], **fields: Any) -> dict[str, Tensor]:  # type: ignore[override]
        if fields:
            return super().forward(documents, **fields)
        self.metric(self.parse([document.text for document in documents]), documents)
        return {}

    def loss(self, documents: list[Document], **fields: Any) -> Tensor:
        if self.network.presence.is_cuda:
            torch.set_float32_matmul_precision("high")
            self.network.encoder.cast(fastest_dtype(self.network.presence.device))
        with quick_attention():
            return self.network.loss(self.network.encode(fields["graphs"]), fields["graphs"])

    def parse(self, texts: Sequence[str]) -> list[Document]:
        return list(self.parser.parse(texts))
