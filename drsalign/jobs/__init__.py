"""Parsing a corpus shard by shard: in this process, by local workers or on a Dask cluster, and with no work lost."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from itertools import chain
from pathlib import Path

from drsalign.drs import Document
from drsalign.errors import IncompleteError, InputError, naming_resources
from drsalign.formats.files import StrPath, is_stream
from drsalign.formats.jsonl import parse_json
from drsalign.jobs.feed import Feed
from drsalign.jobs.local import InProcess, Workers
from drsalign.jobs.shards import SHARDS_A_WORKER, Runner, Shard, Store, discard, folder_for
from drsalign.machine import cores
from drsalign.output import FORMATS, Rendered, check_format, render, write_rendered

_WORTH_A_WORKER = 10_000
"""The characters that take about as long to parse as a worker takes to start."""


def parse(
    texts: Iterable[str],
    model: StrPath = "en",
    device: str | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    shards: StrPath | None = None,
) -> Iterator[Document]:
    """What `load(model, device).parse(texts)` gives, lazily and in order, but with all cores at work.

    `jobs` is the most processes to use. By default there is one for each core, as far as memory allows. `scheduler` is
    the address of a Dask cluster to use instead. Finished shards are kept in the folder `shards`, if it is given, and a
    later call with the same texts and model takes them from there.
    """
    folder = Path(shards) if shards else None
    with closing(_outputs(Feed(texts, "json"), model, device, jobs, scheduler, folder)) as outputs:
        for output in outputs:
            yield from _documents(output)


def parse_to_file(
    texts: Iterable[str],
    path: StrPath | None = None,
    format: str | None = None,
    model: StrPath = "en",
    device: str | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    live: bool = False,
    progress: Callable[[int], object] = lambda texts: None,
) -> Counter[str]:
    """`write(parse(texts, ...), path, format)`, as the command does it: the workers render the output too.

    A job that is stopped in any way leaves its finished shards in `PATH.shards`, and the same call carries on from
    them. `live` is for texts that come slowly, as from a pipe: another thread reads them, so that no output waits.
    `progress` is called with the number of texts in each shard that is written.
    """
    check_format(format)
    # Workers do not know the width of this terminal, so they send JSON, and this process draws it.
    renders_here = bool(format and FORMATS[format].fits_terminal)
    with folder_for(path) if path and not is_stream(path) else nullcontext() as folder:
        # Shards that are kept must be cut in the same places when the job is run again.
        feed = Feed(texts, "json" if renders_here else format, live, prompt=live and not folder)
        try:
            with closing(_outputs(feed, model, device, jobs, scheduler, folder)) as outputs:
                pieces = _rendered_anew(outputs, format) if renders_here else outputs
                losses = write_rendered(_reported(pieces, progress), path, format, drafts=folder)
        except IncompleteError:
            _finish(folder)  # The output is written, and parsing again would leave out the same documents.
            raise
        _finish(folder)
    return losses


def _reported(pieces: Iterable[Rendered], progress: Callable[[int], object]) -> Iterator[Rendered]:
    for piece in pieces:
        yield piece
        progress(piece.documents)


def _finish(folder: Path | None) -> None:
    if folder:
        discard(folder)


def _documents(output: Rendered) -> Iterator[Document]:
    # The lines of a shard are no place in any file of the user's.
    return (replace(document, line=None) for document in parse_json(output.text.split("\n")))


def _rendered_anew(outputs: Iterable[Rendered], format: str | None) -> Iterator[Rendered]:
    documents = chain.from_iterable(map(_documents, outputs))
    return (render([document], number, format) for number, document in enumerate(documents))


def _outputs(
    feed: Feed, model: StrPath, device: str | None, jobs: int | None, scheduler: str | None, folder: Path | None
) -> Generator[Rendered, None, None]:
    """The output of each shard, in order."""
    if jobs is not None and (jobs < 1 or scheduler):
        raise InputError("`--jobs` must be at least 1, and does not go with `--scheduler`.")
    # A path must not turn into the name of a shipped model.
    name = model if isinstance(model, str) else str(Path(model).absolute())
    with naming_resources(), _runner(feed, name, device, jobs, scheduler) as runner:
        store = Store(folder, runner.stamp()) if folder else None
        waiting: deque[Callable[[], Rendered]] = deque()
        for shard in feed:
            if shard:
                waiting.append(_started(shard, runner, store))
            # While the input pauses, there is nothing to do but finish what has come.
            backlog = runner.backlog() if shard else 0
            yield from _awaited(waiting, leaving=backlog)
        yield from _awaited(waiting, leaving=0)
    if feed.error:
        raise feed.error


def _awaited(waiting: deque[Callable[[], Rendered]], leaving: int) -> Iterator[Rendered]:
    """The outputs of the oldest shards, until no more than `leaving` wait."""
    while len(waiting) > leaving:
        result = waiting.popleft()
        yield result()


def _runner(
    feed: Feed, model: str, device: str | None, jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Runner]:
    if scheduler:
        from drsalign.jobs.dask_cluster import connected

        return connected(scheduler, model, device)
    workers = jobs or cores()
    # A small job gets only as many workers as it can keep busy.
    if workers > 1 and (whole := feed.whole_if_within(SHARDS_A_WORKER * workers)) is not None:
        characters = sum(len(text) for shard in whole for text in shard.texts)
        workers = min(workers, len(whole), characters // _WORTH_A_WORKER)
    if workers > 1:
        return Workers(model, device, workers, within_memory=jobs is None)
    return nullcontext(InProcess(model, device))


def _started(shard: Shard, runner: Runner, store: Store | None) -> Callable[[], Rendered]:
    """What gives the shard's output: from the store if it is there, and otherwise by way of it."""
    if not store:
        return runner.submit(shard)
    if found := store.find(shard):
        return lambda: found
    result = runner.submit(shard)

    def kept() -> Rendered:
        output = result()
        store.keep(shard, output)
        return output

    return kept
