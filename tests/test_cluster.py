"""Parsing on a Dask cluster of two processes on the loopback address."""

import os
import signal
from itertools import islice

import pytest
from click.testing import CliRunner

from drsalign import ModelError, cluster
from drsalign.cli import main
from drsalign.formats.jsonl import format_json
from drsalign.text import chunks

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local,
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
    assert set(client.run(lambda: cluster._parser.cache_info().misses).values()) == {1}


def test_an_interrupted_job_takes_up_its_shards(client, texts, shipped, tmp_path):
    job = parse(client, texts, tmp_path)
    first = list(islice(job, 4))
    job.close()
    [shard] = tmp_path.iterdir()
    shard.write_text("".join(map(format_json, first[::-1])), encoding="utf-8")  # So that its reuse shows.
    assert aligned(parse(client, texts, tmp_path)) == aligned([*first[::-1], *shipped("en-small").parse(texts[4:])])


def test_an_error_in_a_worker_is_ours(client):
    with pytest.raises(ModelError, match="no model"):
        list(cluster.parse_on_cluster(["Tom ran."], client.scheduler.address, "nowhere"))


def test_a_killed_worker_loses_nothing(client, texts, shipped):
    job, workers = parse(client, texts), client.run(os.getpid)
    found = [next(job)]
    os.kill(min(workers.values()), signal.SIGKILL)
    assert aligned([*found, *job]) == aligned(shipped("en-small").parse(texts))
