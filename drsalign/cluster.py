"""Parsing a corpus on an existing Dask cluster."""

from collections.abc import Iterable, Iterator

from drsalign.drs import Document
from drsalign.formats.files import StrPath
from drsalign.jobs import parse


def parse_on_cluster(
    texts: Iterable[str], scheduler: str, model: str = "en", device: str | None = None, shards: StrPath | None = None
) -> Iterator[Document]:
    """`drsalign.parse`, by the cluster's workers. Each needs drsalign, and `model` under the same name or path."""
    return parse(texts, model, device, scheduler=scheduler, shards=shards)
