"""`allennlp predict`: lines such as {"text": "Tom ran."} in, drsalign's JSON documents out."""

import json
from typing import cast

import torch
from allennlp.common import JsonDict
from allennlp.data import Instance
from allennlp.predictors import Predictor

from drsalign.errors import InputError
from drsalign.formats.jsonl import format_json
from drsalign.training.data.reader import DocumentField
from drsalign.training.model import DrsModel


@Predictor.register("drs")
class DrsPredictor(Predictor):
    _model: DrsModel

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        if not all(isinstance(record, dict) and isinstance(record.get("text"), str) for record in inputs):
            raise InputError('Each line must be a JSON object with a string under "text".')
        return self._records([record["text"] for record in inputs])

    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return self._records([cast(DocumentField, instance["documents"]).metadata.text for instance in instances])

    @torch.no_grad()
    def _records(self, texts: list[str]) -> list[JsonDict]:
        return [json.loads(format_json(document)) for document in self._model.parse(texts)]
