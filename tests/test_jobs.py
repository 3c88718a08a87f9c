"""Shards: kept, taken up again, and parsed by local workers."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from itertools import islice
from types import SimpleNamespace

import psutil
import pytest

import drsalign
from drsalign import InputError, ModelError, Text, jobs
from drsalign.errors import ResourceError
from drsalign.formats.jsonl import format_json
from drsalign.jobs import local, shards
from drsalign.text import chunks

TEXTS = [Text(f"Text {number}.", id=f"t{number}") for number in range(10)]
IN_SMALL_SHARDS = (
    "from drsalign import cli, jobs; from drsalign.text import chunks;"
    "chunks._CHUNK_TEXTS, jobs._WORTH_A_WORKER = 4, 1; cli.main()"
)
PARSE = [sys.executable, "-c", IN_SMALL_SHARDS, "parse", "--model", "en-small", "--format", "triples-csv"]


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(chunks, "_CHUNK_TEXTS", 4)


@pytest.fixture
def seen(monkeypatch):
    """The texts that a stand-in for the parser was given."""
    seen = []

    def parse(texts):
        seen.extend(texts)
        return map(drsalign.Document, texts)

    monkeypatch.setattr(drsalign, "load", lambda model, device: SimpleNamespace(parse=parse))
    return seen


def stopped_job(path, model="en-small"):
    def texts():
        yield from TEXTS[:9]
        raise InputError("a bad line")

    with pytest.raises(InputError, match="a bad line"):
        drsalign.parse_to_file(texts(), path, "json", model)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_job_carries_on_and_leaves_nothing_behind(seen, tmp_path):
    stopped_job(tmp_path / "out")
    assert [file.name for file in tmp_path.iterdir()] == ["out.shards"]
    seen.clear()
    counts = []
    drsalign.parse_to_file(TEXTS, tmp_path / "out", "json", "en-small", progress=counts.append)
    assert (seen, counts) == (TEXTS[8:], [4, 4, 2])
    assert [(d.id, d.text) for d in drsalign.read(tmp_path / "out")] == [(text.id, text) for text in TEXTS]
    assert [file.name for file in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize("change", ["texts", "ids", "format", "weights", "code", "damage"])
def test_no_shard_of_another_job_is_used(seen, tmp_path, monkeypatch, change):
    weights, code, output = tmp_path / "model/weights", tmp_path / "package/code.py", tmp_path / "to/out"
    for file in (weights, code, output):
        file.parent.mkdir()
        file.write_text("old")
    monkeypatch.setattr(shards, "_PACKAGE", code.parent)
    stopped_job(output, weights.parent)
    others = {"texts": [Text(f"{text}!", text.id) for text in TEXTS], "ids": list(map(str, TEXTS))}
    changed = {"weights": [weights], "code": [code], "damage": list(output.parent.glob("*/*.shard"))}
    for file in changed.get(change, []):
        before = file.stat()
        file.write_text("new")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    seen.clear()
    texts = others.get(change, TEXTS)
    drsalign.parse_to_file(texts, output, "clauses" if change == "format" else "json", weights.parent)
    assert seen == texts
    assert list(output.parent.iterdir()) == [output]


def test_two_jobs_cannot_write_one_output(seen, tmp_path):
    with shards.folder_for(tmp_path / "out"), pytest.raises(ResourceError, match="Another job"):
        drsalign.parse_to_file(TEXTS, tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


def test_an_output_needs_its_folder(seen, tmp_path):
    with pytest.raises(InputError, match="there is no folder"):
        drsalign.parse_to_file(TEXTS, tmp_path / "nowhere/out")


def test_a_small_input_starts_no_workers(seen):
    assert [document.id for document in drsalign.parse(TEXTS, jobs=8)] == [text.id for text in TEXTS]
    assert seen == TEXTS


def test_boxes_are_drawn_for_this_terminal(seen, capsys):
    drsalign.parse_to_file(TEXTS, format="box")
    drawn = capsys.readouterr().out
    drsalign.write(map(drsalign.Document, TEXTS), format="box")
    assert drawn == capsys.readouterr().out != ""


@pytest.mark.parametrize(("asked", "room", "started"), [(None, 100, 8), (None, 2, 3), (None, 0, 1), (5, 0, 5)])
def test_by_default_there_is_a_worker_a_core_within_memory(monkeypatch, asked, room, started):
    workers = []

    def worker(model, device, threads):
        workers.append(threads)
        parser = SimpleNamespace(parse=lambda texts: map(drsalign.Document, texts))
        return SimpleNamespace(loaded=lambda: room, parse=lambda s: shards.parse_shard(parser, s), stop=lambda: None)

    monkeypatch.setattr(local, "_Worker", worker)
    for module in (jobs, local):
        monkeypatch.setattr(module, "cores", lambda: 8)
    assert [document.text for document in drsalign.parse(TEXTS * 20, jobs=asked)] == TEXTS * 20
    assert len(workers) == started


@pytest.mark.parametrize(("room", "together"), [(2, 1), (100, 3)])
def test_long_texts_take_turns_where_memory_is_short(monkeypatch, room, together):
    busy, crowds = [], []

    def parse(shard):
        busy.append(shard)
        time.sleep(0.3)
        crowds.append(len(busy))
        busy.remove(shard)
        return shards.parse_shard(SimpleNamespace(parse=lambda texts: map(drsalign.Document, texts)), shard)

    monkeypatch.setattr(
        local, "_Worker", lambda *_: SimpleNamespace(loaded=lambda: room, parse=parse, stop=lambda: None)
    )
    for module in (jobs, local):
        monkeypatch.setattr(module, "cores", lambda: 3)
    assert len(list(drsalign.parse(["x" * 900_000] * 3))) == 3
    assert max(crowds) == together


def test_a_typed_line_is_answered_while_the_input_stays_open():
    command = [sys.executable, "-m", "drsalign", "parse", "--model", "en-small", "--format", "json", "--jobs", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for text in "Tom ran.", "Sue sat.":
            print(text, file=process.stdin, flush=True)
            assert select.select([process.stdout], [], [], 120)[0]
            assert json.loads(process.stdout.readline())["text"] == text
    assert process.returncode == 0


def test_workers_give_what_one_process_does(sample, shipped, monkeypatch):
    monkeypatch.setattr(jobs, "_WORTH_A_WORKER", 1)
    texts = [Text(document.text, number) for number, document in enumerate(sample[:12])]
    before = set(psutil.Process().children())
    job = drsalign.parse(texts, "en-small", jobs=2)
    documents = list(islice(job, 1))
    workers = set(psutil.Process().children()) - before
    documents += job
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)
    expected = shipped("en-small").parse(texts)
    assert list(map(format_json, documents)) == list(map(format_json, expected))


def test_an_error_in_a_worker_is_ours():
    with pytest.raises(ModelError, match="no model"):
        list(drsalign.parse(TEXTS * 20, "nowhere", jobs=2))


def test_a_killed_worker_is_an_error_and_no_endless_wait():
    before = set(psutil.Process().children())
    job = drsalign.parse(TEXTS * 20, "en-small", jobs=2)
    next(job)
    for worker in set(psutil.Process().children()) - before:
        worker.kill()
    with pytest.raises(ResourceError, match="A worker ended"):
        list(job)


def test_after_kill_9_the_workers_end_and_the_same_command_finishes(sample, shipped, tmp_path):
    texts = [document.text for document in sample[:12]]
    lines = "".join(f"{text}\n" for text in texts).encode()
    command = [*PARSE, "--split", "lines", "-o", tmp_path / "out"]
    with subprocess.Popen([*command, "--jobs", "2"], stdin=subprocess.PIPE) as process:
        try:
            process.stdin.write(lines)
            process.stdin.flush()  # It stays open, so the job cannot end.
            wait_until(lambda: len(list(tmp_path.glob("*/*.shard"))) == 3)
            workers = psutil.Process(process.pid).children()
        finally:
            process.send_signal(signal.SIGKILL)
    assert len(workers) == 2
    wait_until(lambda: all(map(has_ended, workers)))
    assert [file.name for file in tmp_path.iterdir()] == ["out.shards"]
    for shard in tmp_path.glob("*/*.shard"):  # So that their reuse shows.
        text, *rest = json.loads(shard.read_text())
        shard.write_text(json.dumps([text.replace("sneezed", "SNEEZED"), *rest]))
    subprocess.run([*command, "--jobs", "1"], input=lines, check=True)
    assert [file.name for file in tmp_path.iterdir()] == ["out"]
    drsalign.write(shipped("en-small").parse(texts), tmp_path / "expected", "triples-csv")
    expected = (tmp_path / "expected").read_text()
    assert (tmp_path / "out").read_text() == expected.replace("sneezed", "SNEEZED") != expected


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
