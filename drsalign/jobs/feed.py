"""Cutting a job's texts into shards."""

from collections.abc import Iterable, Iterator
from itertools import chain

from drsalign.jobs.shards import Shard
from drsalign.text.chunks import in_chunks
from drsalign.text.named import Text
from drsalign.text.pauses import with_pauses


class Feed:
    """The shards of some texts, with None for each pause in a `live` input.

    They are the same however they are run, unless answers are to be `prompt`: then a pause also ends a shard.
    A failure to read ends the shards, and is kept in `error`, so that the shards before it can be finished first.
    """

    def __init__(self, texts: Iterable[str], format: str | None, live: bool = False, prompt: bool = False) -> None:
        self.error: Exception | None = None
        shards = self._cut(texts, format, prompt)
        self._shards: Iterator[Shard | None] = with_pauses(shards) if live else shards

    def __iter__(self) -> Iterator[Shard | None]:
        return self._shards

    def whole_if_within(self, limit: int) -> list[Shard] | None:
        """All the shards, if there are at most `limit` and they come without a pause. None is used up."""
        ahead: list[Shard] = []
        for shard in self._shards:
            if shard:
                ahead.append(shard)
            if len(ahead) > limit or (ahead and not shard):
                self._shards = chain(ahead, self._shards)
                return None
        if self.error and not ahead:
            raise self.error  # Before any model is loaded.
        self._shards = iter(ahead)
        return ahead

    def _cut(self, texts: Iterable[str], format: str | None, prompt: bool) -> Iterator[Shard]:
        start = 0
        try:
            for chunk in in_chunks(texts, prompt):
                ids = [text.id if isinstance(text, Text) else None for text in chunk]
                yield Shard(start, list(map(str, chunk)), ids, format)
                start += len(chunk)
        except Exception as error:
            self.error = error
