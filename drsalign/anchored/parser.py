"""The anchored parser, from raw text to documents."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from drsalign.anchored.assembly import assemble
from drsalign.anchored.candidates import find_candidates
from drsalign.anchored.joining import join
from drsalign.anchored.network import Network
from drsalign.anchored.pieces import pieces
from drsalign.anchored.prediction import Prediction, permitted_edges
from drsalign.anchored.soundness import make_sound
from drsalign.anchored.words import Words
from drsalign.drs import Document
from drsalign.drs.signature import is_sbn
from drsalign.parser import in_chunks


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
            split = [pieces(Words.of(text)) for text in chunk]
            owners = [text for text, parts in zip(chunk, split, strict=True) for _ in parts]
            parsed = iter(self._parse_pieces([part for parts in split for part in parts], owners))
            for text, parts in zip(chunk, split, strict=True):
                openings = [part.spans[0] for part in parts]
                yield join(list(islice(parsed, len(parts))), openings) if parts else Document(text, (), self.release)

    def predictions(self, parts: Sequence[Words]) -> Iterator[tuple[list[int], Prediction]]:
        """The network's reading of pieces in batches of like length, each with its indices into `parts`."""
        budget = 640 if self.network.presence.device.type == "cpu" else 2048
        order = sorted(range(len(parts)), key=lambda index: -len(parts[index]))
        done = 0
        while done < len(order):
            batch = order[done : done + max(1, budget // (len(parts[order[done]]) + 2))]
            done += len(batch)
            candidates = [find_candidates(parts[index], is_sbn(self.release)) for index in batch]
            yield batch, Prediction(self.network, candidates, self.release)

    @torch.inference_mode()
    def _parse_pieces(self, parts: Sequence[Words], texts: Sequence[str]) -> list[Document]:
        documents = {}
        with quick_attention():
            for indices, prediction in self.predictions(parts):
                for index, graph in zip(indices, prediction.graphs(self.permitted), strict=True):
                    clauses = tuple(assemble(graph, self.release))
                    documents[index] = make_sound(Document(texts[index], clauses, self.release))
        return [documents[index] for index in range(len(parts))]
