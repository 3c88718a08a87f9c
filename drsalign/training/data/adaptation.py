"""What a continued model learns from: the new documents, and its own parses of other text, so as not to forget."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from allennlp.data import DatasetReader, Instance

from drsalign.drs import Document
from drsalign.errors import InputError, ModelError
from drsalign.formats.files import StrPath
from drsalign.parsing import storage
from drsalign.parsing.aligner import align
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.torch_backend import backend_of
from drsalign.text.words import bare_text
from drsalign.training.data.anchored import AnchoredTargets, MixtureReader, NoTargets, graph_to_learn
from drsalign.training.data.augmentation import example_sentences
from drsalign.training.data.reader import DrsReader


def _exported(model: str) -> storage.Stored:
    if not Path(model, storage.MANIFEST).is_file():
        raise ModelError(
            f'There is no model "{model}" to continue. Give en, en-small, en-sbn or a folder from `drsalign export`.'
        )
    return storage.read(Path(model))


@DatasetReader.register("drs-adaptation")
class AdaptationReader(MixtureReader):
    """The `drs-mixture` reader, with the release and the encoder of the exported `model`, which aligns what is not.

    - `least`: the files are repeated until they give about so many documents in an epoch.
    - `rehearsed`: how many of WordNet's example sentences to add, as the model parses them.
    - `mixture`: the other settings of `drs-mixture`.
    """

    def __init__(self, model: str, least: int = 0, rehearsed: int = 0, mixture: dict[str, Any] | None = None) -> None:
        start = _exported(model)
        targets = AnchoredTargets(start.settings.encoder, start.settings.revision)
        super().__init__(targets=targets, release=start.release, skip_unusable=True, **(mixture or {}))
        self.start, self.least, self.rehearsed = start, least, rehearsed

    def parser(self) -> AnchoredParser:
        """It is not kept, since a reader is copied to each process that prepares data."""
        return AnchoredParser(backend_of(self.start, "cpu"), self.release)

    def gold(self, paths: Sequence[StrPath]) -> list[tuple[StrPath, Document]]:
        gold = super().gold(paths)
        unaligned = [index for index, (_, document) in enumerate(gold) if _lacks_alignments(document)]
        if unaligned:
            aligned = align(self.parser(), [gold[index][1] for index in unaligned])
            for index, document in zip(unaligned, aligned, strict=True):
                gold[index] = gold[index][0], document
        usable = []
        for path, document in gold:
            _require_known_predicates(path, document)
            try:
                graph_to_learn(document)
                usable.append((path, document))
            except InputError as cause:
                self.refuse(path, document, cause)
        if not usable:
            raise InputError(f"{', '.join(map(str, paths))}: no document can be learned from. The log says why.")
        return usable * max(1, math.ceil(self.least / len(usable)))

    def _read(self, file_path: StrPath | Sequence[StrPath]) -> Iterator[Instance]:
        yield from super()._read(file_path)
        if not self.rehearsed:
            return
        texts = (text for text in example_sentences(Random(0)) if bare_text(text) not in self.held_out_texts)
        for document in self.parser().parse(self.shard_iterable(islice(texts, self.rehearsed))):
            yield from self._usable("rehearsed", document)


@DatasetReader.register("drs-for-model")
class ModelReader(DrsReader):
    """Documents to score on, in the release of the exported `model`."""

    def __init__(self, model: str, max_instances: int | None = None) -> None:
        super().__init__(NoTargets(), _exported(model).release, max_instances=max_instances)


def _lacks_alignments(document: Document) -> bool:
    return bool(document.segmentation.words) and not any(clause.spans for clause in document.clauses)


def _require_known_predicates(path: StrPath, document: Document) -> None:
    """The parser writes only what its release allows, so any other role would silently go unlearned."""
    for clause in document.clauses:
        if document.signature.of(clause) is None:
            message = f'"{clause.predicate}" is not a role or an operator of PMB {document.release}.'
            raise InputError.at(path, clause.line or document.line or 1, message)
