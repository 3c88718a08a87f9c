"""Parsing on a Dask cluster of two processes on the loopback address."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice

import pytest
from click.testing import CliRunner

from drsalign import ModelError, cluster
from drsalign.cli import main
from drsalign.errors import ClusterError
from drsalign.formats.jsonl import format_json
from drsalign.jobs import dask_cluster
from drsalign.text import chunks

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def texts(sample, monkeypatch):
    monkeypatch.setattr(chunks, "_CHUNK_TEXTS", 4)
    return [document.text for document in sample] + ["", "Zoë\u2028sat."]


def parse(client, texts, shards=None):
    return cluster.parse_on_cluster(texts, client.scheduler.address, "en-small", shards=shards)


def aligned(documents):
    return [(document, [clause.spans for clause in document.clauses]) for document in documents]


def test_the_command_gives_the_local_output_and_loads_once_a_worker(client, texts, tmp_path):
    (tmp_path / "in").write_text("\n".join(texts), encoding="utf-8")
    arguments = ["parse", "--model", "en-small", "-i", str(tmp_path / "in")]
    result = CliRunner().invoke(
        main, [*arguments, "--scheduler", client.scheduler.address, "-o", str(tmp_path / "out")]
    )
    assert result.exit_code == 0
    assert (tmp_path / "out").read_text(encoding="utf-8") == CliRunner().invoke(main, arguments).stdout
    assert sorted(file.name for file in tmp_path.iterdir()) == ["in", "out"]
    assert set(client.run(lambda: dask_cluster._parser.cache_info().misses).values()) == {1}


def test_an_interrupted_job_takes_up_its_shards(client, texts, shipped, tmp_path):
    job = parse(client, texts, tmp_path)
    first = list(islice(job, 4))
    job.close()
    [shard] = tmp_path.iterdir()
    shard.write_text(json.dumps(["".join(map(format_json, first[::-1])), 4, {}, []]))  # So that its reuse shows.
    assert aligned(parse(client, texts, tmp_path)) == aligned([*first[::-1], *shipped("en-small").parse(texts[4:])])


def test_an_error_in_a_worker_is_ours(client):
    with pytest.raises(ModelError, match="no model"):
        list(cluster.parse_on_cluster(["Tom ran."], client.scheduler.address, "nowhere"))


def test_a_killed_worker_loses_nothing(client, texts, shipped):
    job, workers = parse(client, texts), client.run(os.getpid)
    found = [next(job)]
    os.kill(min(workers.values()), signal.SIGKILL)
    assert aligned([*found, *job]) == aligned(shipped("en-small").parse(texts))


@contextmanager
def without_drsalign(*arguments):
    """A Dask process that cannot import drsalign."""
    program = "import sys; sys.modules['drsalign'] = None; from dask.__main__ import main; main()"
    command = [sys.executable, "-c", program, *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    with subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def scheduler(tmp_path):
    """The address and the process of a scheduler that has neither drsalign nor workers."""
    file = tmp_path / "scheduler.json"
    with without_drsalign("scheduler", "--port", "0", "--scheduler-file", file) as process:
        with distributed.Client(scheduler_file=str(file), set_as_default=False) as client:
            address = client.scheduler.address
        yield address, process


def test_the_scheduler_needs_no_drsalign(scheduler):
    async def parsed_by_one_worker(address):
        async with distributed.Worker(address, nthreads=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"):
            return await asyncio.to_thread(list, cluster.parse_on_cluster(["Tom ran."], address, "en-small"))

    [document] = asyncio.run(parsed_by_one_worker(scheduler[0]))
    assert "run" in [clause.predicate for clause in document.clauses]


def test_a_worker_without_drsalign_is_named(scheduler):
    address, _ = scheduler
    with without_drsalign("worker", address, "--no-nanny"), pytest.raises(ClusterError, match=r"Install .* drsalign"):
        list(cluster.parse_on_cluster(["Tom ran."], address))


def test_no_workers_is_not_a_silent_wait(scheduler, monkeypatch):
    monkeypatch.setattr(dask_cluster, "_WORKER_SECONDS", 1)
    with pytest.raises(ClusterError, match="no workers"):
        list(cluster.parse_on_cluster(["Tom ran."], scheduler[0]))


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
def test_a_scheduler_that_dies_is_one_message(scheduler, stop):
    def count_tasks(dask_scheduler):
        return len(dask_scheduler.tasks)

    address, process = scheduler
    program = (
        "from drsalign import cli; from drsalign.jobs import dask_cluster as c; c._CONNECT_SECONDS = 4; cli.main()"
    )
    command = [sys.executable, "-c", program, "parse", "Tom ran.", "--scheduler", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as job:
        try:
            with distributed.Client(address, set_as_default=False) as client:
                while job.poll() is None and not client.run_on_scheduler(count_tasks):
                    time.sleep(0.2)
            process.send_signal(stop)
            message = job.communicate(timeout=120)[1]
        finally:
            job.kill()
    assert message == f"Error: The Dask scheduler at {address} has stopped answering. Restart it.\n"
