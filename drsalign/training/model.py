"""What every parser has in common as an AllenNLP model."""

from collections.abc import Sequence
from typing import Any

from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor

from drsalign.drs import Document
from drsalign.training.metric import DrsMetric


class DrsModel(Model):
    """A parser under training. Subclasses supply `loss` and `parse`; validation scores what `parse` returns."""

    default_predictor = "drs"

    def __init__(self, vocab: Vocabulary) -> None:
        super().__init__(vocab)
        self.metric = DrsMetric()

    def loss(self, documents: list[Document], **fields: Any) -> Tensor:
        """The loss on a batch of gold documents. `fields` are those of the reader's `Targets`, batched."""
        raise NotImplementedError

    def parse(self, texts: Sequence[str]) -> list[Document]:
        """One document for each text, in order. Callers set evaluation mode and turn gradients off."""
        raise NotImplementedError

    def forward(self, documents: list[Document], **fields: Any) -> dict[str, Tensor]:  # type: ignore[override]
        loss = self.loss(documents, **fields)
        if not self.training:
            self.metric(self.parse([document.text for document in documents]), documents)
        return {"loss": loss}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self.metric.get_metric(reset)
