"""The anchored parser, from raw text to documents."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from drsalign.drs import Document
from drsalign.drs.signature import signature
from drsalign.errors import naming_resources
from drsalign.machine import without_collection
from drsalign.parsing.backend import Backend
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.coreference.resolver import Parse, read_mentions, resolve
from drsalign.parsing.corrections import correct
from drsalign.parsing.joining import join
from drsalign.parsing.pairs import permitted_edges
from drsalign.parsing.passages import passages
from drsalign.parsing.prediction import Prediction
from drsalign.parsing.settling import settle
from drsalign.text.chunks import in_chunks
from drsalign.text.words import Words

Reading = tuple[list[int], Prediction]
"""A batch of passages: the number of the text that each is from, and what the network made of them."""
_END_MARKS = 2
"""The encoder puts a piece at each end of a passage."""


class AnchoredParser:
    """Every DRS that it gives is well-formed and connected."""

    def __init__(self, backend: Backend, release: str) -> None:
        self.backend, self.release = backend, release
        self.permitted = permitted_edges(backend.inventory, release)

    def parse(self, texts: Iterable[str]) -> Iterator[Document]:
        """One document for each text, lazily and in order. A text with no words gives one with no clauses."""
        for chunk in in_chunks(texts):
            yield from self.parse_chunk(chunk)

    @naming_resources()
    @without_collection()
    def parse_chunk(self, texts: Sequence[str], readings: list[Reading] | None = None) -> list[Document]:
        """Parse some texts together. The network's readings are added to `readings`, for a caller to use again."""
        blanks = [Document(text, (), self.release) for text in texts]
        split = [passages(blank.segmentation) for blank in blanks]
        parts = [part for own in split for part in own]
        owners = [number for number, own in enumerate(split) for _ in own]
        parses: dict[int, Parse] = {}
        for batch in self.batches(parts):
            candidates = [find_candidates(parts[index], signature(self.release).notation) for index in batch]
            prediction = Prediction(self.backend, candidates, self.release)
            for index, graph in zip(batch, prediction.graphs(self.permitted), strict=True):
                correct(graph)
                settle(graph, parts[index])
                parses[index] = Parse(parts[index], graph, blanks[owners[index]], len(split[owners[index]]) == 1)
            if "coreference" in self.backend.settings.heads:
                read_mentions(prediction, [parses[index] for index in batch])
            if readings is not None:
                readings.append(([owners[index] for index in batch], prediction))
        ordered = (parses.pop(index) for index in range(len(parts)))
        return [
            self._whole(list(islice(ordered, len(own)))) if own else blank
            for blank, own in zip(blanks, split, strict=True)
        ]

    def _whole(self, parses: Sequence[Parse]) -> Document:
        """The DRS of a text, from those of its passages."""
        resolution = resolve(self.backend, parses)
        return join([parse.document for parse in parses], [parse.passage.spans[0] for parse in parses], resolution)

    def batches(self, parts: Sequence[Words]) -> Iterator[list[int]]:
        """Indices of passages of like length, with about the same number of words in each batch."""
        order = sorted(range(len(parts)), key=lambda index: -len(parts[index]))
        done = 0
        while done < len(order):
            size = max(1, self.backend.batch_words // (len(parts[order[done]]) + _END_MARKS))
            yield order[done : done + size]
            done += size
