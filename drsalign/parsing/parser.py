"""The anchored parser, from raw text to documents."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import islice

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from drsalign.drs import Document
from drsalign.drs.repair import repair
from drsalign.drs.signature import signature
from drsalign.errors import naming_resources
from drsalign.parsing.assembly import assemble
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.corrections import correct
from drsalign.parsing.joining import join
from drsalign.parsing.network import Network
from drsalign.parsing.passages import passages
from drsalign.parsing.prediction import Prediction, permitted_edges
from drsalign.parsing.settling import settle
from drsalign.text.chunks import in_chunks
from drsalign.text.words import Words

Reading = tuple[list[int], Prediction]
"""A batch of passages: the number of the text that each is from, and what the network made of them."""
_CPU_BATCH, _GPU_BATCH = 640, 2048
"""In words. A CPU gains nothing from more than its caches hold."""
_END_MARKS = 2
"""The encoder puts a piece at each end of a passage."""


def quick_attention() -> AbstractContextManager:
    """Keeps to kernels that need no planning. cuDNN's plans anew for each shape, and every batch has its own."""
    return sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH])


class AnchoredParser:
    """Every DRS that it gives is well-formed and connected."""

    def __init__(self, network: Network, release: str) -> None:
        self.network, self.release = network, release
        self.permitted = permitted_edges(network.inventory, release)

    def parse(self, texts: Iterable[str]) -> Iterator[Document]:
        """One document for each text, lazily and in order. A text with no words gives one with no clauses."""
        for chunk in in_chunks(texts):
            yield from self.parse_chunk(chunk)

    @naming_resources()
    @torch.inference_mode()
    def parse_chunk(self, texts: Sequence[str], readings: list[Reading] | None = None) -> list[Document]:
        """Parse some texts together. The network's readings are added to `readings`, for a caller to use again."""
        blanks = [Document(text, (), self.release) for text in texts]
        split = [passages(blank.segmentation) for blank in blanks]
        parts = [part for own in split for part in own]
        owners = [number for number, own in enumerate(split) for _ in own]
        parsed = {}
        with quick_attention():
            for batch in self._batches(parts):
                candidates = [find_candidates(parts[index], signature(self.release).notation) for index in batch]
                prediction = Prediction(self.network, candidates, self.release)
                for index, graph in zip(batch, prediction.graphs(self.permitted), strict=True):
                    correct(graph)
                    settle(graph, parts[index])
                    clauses = tuple(assemble(graph, self.release))
                    parsed[index] = repair(replace(blanks[owners[index]], clauses=clauses))
                if readings is not None:
                    readings.append(([owners[index] for index in batch], prediction))
        ordered = (parsed[index] for index in range(len(parts)))
        return [
            join(list(islice(ordered, len(own))), [part.spans[0] for part in own]) if own else blank
            for blank, own in zip(blanks, split, strict=True)
        ]

    def _batches(self, parts: Sequence[Words]) -> Iterator[list[int]]:
        """Indices of passages of like length, with about the same number of words in each batch."""
        budget = _CPU_BATCH if self.network.presence.device.type == "cpu" else _GPU_BATCH
        order = sorted(range(len(parts)), key=lambda index: -len(parts[index]))
        done = 0
        while done < len(order):
            size = max(1, budget // (len(parts[order[done]]) + _END_MARKS))
            yield order[done : done + size]
            done += size
