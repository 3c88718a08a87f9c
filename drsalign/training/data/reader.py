"""DRS files as AllenNLP instances."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from allennlp.common import Registrable
from allennlp.data import DatasetReader, Field, Instance
from allennlp.data.fields import MetadataField

from drsalign import formats
from drsalign.drs import Document
from drsalign.drs.document import DEFAULT_RELEASE
from drsalign.errors import InputError
from drsalign.formats.files import StrPath

logger = logging.getLogger(__name__)


class Targets(Registrable):
    """What one kind of parser learns from a gold document."""

    def fields(self, document: Document) -> dict[str, Field]:
        """The arguments of the model's `loss`. Raises InputError for a document that cannot be learned from."""
        raise NotImplementedError


class DocumentField(MetadataField):
    """A document, which reaches the model as it is. Its length, for bucketing, is that of its text."""

    def __len__(self) -> int:
        return len(self.metadata.text)


@DatasetReader.register("drs")
class DrsReader(DatasetReader):
    """Reads a file, or a list of files, in any of drsalign's formats.

    An instance has the field `documents`, and those of `targets`. A document that `targets` refuses is an error or,
    with `skip_unusable`, is left out with a warning. `max_instances` is the limit over all files and processes.
    """

    def __init__(
        self,
        targets: Targets,
        release: str = DEFAULT_RELEASE,
        skip_unusable: bool = False,
        max_instances: int | None = None,
    ) -> None:
        super().__init__(max_instances, manual_distributed_sharding=True, manual_multiprocess_sharding=True)
        self.targets = targets
        self.release = release
        self.skip_unusable = skip_unusable

    def text_to_instance(self, document: Document) -> Instance:
        if not document.text.strip():
            raise InputError("the DRS has no text. Put the texts, one a line, in a file of the same name plus `.raw`.")
        return Instance({"documents": DocumentField(document), **self.targets.fields(document)})

    def _read(self, file_path: StrPath | Sequence[StrPath]) -> Iterator[Instance]:
        paths = listed(file_path)
        require_data(paths, self.release)
        documents = ((path, document) for path in paths for document in formats.read(path, self.release))
        for path, document in self.shard_iterable(documents):
            try:
                yield self.text_to_instance(document)
            except InputError as cause:
                self.refuse(path, document, cause)

    def refuse(self, path: StrPath, document: Document, cause: InputError) -> None:
        error = InputError.at(path, document.line or 1, str(cause))
        if not self.skip_unusable:
            raise error from None
        logger.warning("Left out: %s", error)


def listed(paths: StrPath | Sequence[StrPath]) -> Sequence[StrPath]:
    return paths if isinstance(paths, Sequence) and not isinstance(paths, str) else [paths]


def require_data(paths: Sequence[StrPath], release: str) -> None:
    """Refuse a missing file before any time is spent on the others."""
    for path in paths:
        if not Path(path).exists():
            raise InputError(f"{path}: there is no such file. `drsalign download {release}` fetches the official data.")
