import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

import drsalign
from drsalign import formats
from drsalign.cli import main

PARSE = [sys.executable, "-m", "drsalign", "parse", "--model", "en-small"]
FULL = "No space left on device. The disk is full: free some room, or write to another."


def parse(*arguments):
    return CliRunner().invoke(main, ["parse", "--model", "en-small", *map(str, arguments)])


def test_a_file_as_windows_saves_it_keeps_its_lines_paired(tmp_path):
    (tmp_path / "in").write_bytes(b"\xef\xbb\xbfTom ran.\r\n\r\n...\r\nSue sat.")
    assert parse("-i", tmp_path / "in", "-o", tmp_path / "out").exit_code == 0
    assert (tmp_path / "out").read_text().count("%%% empty\n") == 2
    assert [document.text for document in formats.read(tmp_path / "out")] == ["Tom ran.", "", "...", "Sue sat."]


def test_standard_input_with_no_locale_and_no_gpu():
    bare = os.environ | {"LC_ALL": "C", "CUDA_VISIBLE_DEVICES": ""}
    text = "Zoë met José in Kraków."
    run = subprocess.run([*PARSE, "--format", "json"], input=text.encode(), env=bare, capture_output=True, check=True)
    spans = [c["spans"][0] for c in json.loads(run.stdout)["clauses"] if c["predicate"] == "Name"]
    assert [text[start:end] for start, end in spans] == ["Zoë", "José", "Kraków"]
    assert run.stderr == b""


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"a" * 1_000_001, "in:2: the line is longer"), ("é".encode("latin-1"), "not UTF-8")],
    ids=["long", "latin"],
)
def test_a_bad_line_leaves_the_old_output(tmp_path, content, message):
    (tmp_path / "in").write_bytes(b"Tom ran.\n" + content)
    (tmp_path / "out").write_text("old")
    result = parse("-i", tmp_path / "in", "-o", tmp_path / "out")
    assert (result.exit_code, message in result.output) == (1, True)
    assert {file.name: file.read_bytes()[:3] for file in tmp_path.iterdir()} == {"in": b"Tom", "out": b"old"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*PARSE, "Tom ran."], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (1, f"Error: standard output: {FULL}\n")


def test_a_closed_pipe_is_silent(tmp_path):
    (tmp_path / "in").write_text("Tom ran.\n" * 900)
    with subprocess.Popen([*PARSE, "-i", tmp_path / "in"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_traceback_and_no_file(tmp_path, stop):
    def heed():  # A test run in the background ignores Ctrl-C, and so would its children.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*PARSE, "-o", tmp_path / "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        while not any(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.1)
        process.send_signal(stop)
        assert process.stderr.read().strip() == b"Aborted!"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "arguments", ["--help", "check data/sample/train.txt", "evaluate data/sample/train.txt data/sample/train.txt"]
)
def test_quick_commands_import_no_torch(root, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "drsalign", *arguments.split()]
    imported = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stderr
    assert "click" in imported
    assert "torch" not in imported


def test_align_adds_comments_and_changes_nothing_else(tmp_path):
    clauses = ['k0 sleep "v.01" z', "k0 Agent z y", "k0 REF y", 'k0 owl "n.01" y', "k0 REF z"]
    (tmp_path / "drs").write_text("\n".join(clauses))
    (tmp_path / "raw").write_text("An owl sleeps.\n")
    arguments = ["align", str(tmp_path / "drs"), "--text", str(tmp_path / "raw"), "--model", "en-small"]
    rows = [line.split(" % ") for line in CliRunner().invoke(main, arguments).stdout.splitlines()[1:-1]]
    assert [clause.strip() for clause, _ in rows] == clauses
    assert [words.split()[0] for _, words in rows] == ["sleeps", "sleeps", "An", "owl", "sleeps"]


@pytest.mark.parametrize("arguments", ["parse -i F -o F", "align F -o F.raw", "convert F --format triples -o F"])
def test_an_input_is_never_overwritten(tmp_path, arguments):
    files = [tmp_path / "in", tmp_path / "in.raw"]
    for file in files:
        file.write_text("b1 REF x1\n")
    result = CliRunner().invoke(main, [word.replace("F", str(files[0])) for word in arguments.split()])
    assert (result.exit_code, "is an input" in result.output) == (2, True)
    assert [file.read_text() for file in files] == ["b1 REF x1\n"] * 2


def test_a_file_is_not_taken_for_a_text(root):
    result = parse("Tom ran. " * 100, root / "data/sample/train.txt.raw")
    assert (result.exit_code, "Give `-i " in result.stderr) == (2, True)


def test_windows_leaves_a_text_as_it_is(tmp_path, monkeypatch, capsys):
    texts = ["~", "~900 people came.", "Who?", "It costs $HOME."]
    (tmp_path / "Whom").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["drsalign", "parse", "--format", "json", *texts])
    echo = SimpleNamespace(parse=lambda texts: map(drsalign.Document, texts))
    monkeypatch.setattr(drsalign, "load", lambda model, device: echo)
    main(standalone_mode=False)
    assert [json.loads(line)["text"] for line in capsys.readouterr().out.splitlines()] == texts


def test_align_replaces_alignments_that_are_wrong(tmp_path):
    (tmp_path / "drs").write_text('b1 REF x1 % the [7...10]\nb1 owl "n.01" x1 % bird [0...4]\n')
    (tmp_path / "drs.raw").write_text("An owl sleeps.\n")
    result = CliRunner().invoke(main, ["align", str(tmp_path / "drs"), "--model", "en-small"])
    assert 'b1 owl "n.01" x1 % owl [3...6]' in result.stdout


def test_a_folder_gives_the_same_triples_directly_and_from_a_saved_parse(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a b.txt").write_text("Duties:\n- Tessa signs the orders\n- Omar keeps the\n  books\n")
    (tmp_path / "in/rows.csv").write_text("key;body\n007;Ann left Oslo.\n")
    source = ["-i", tmp_path / "in", "--text-field", "body", "--id-field", "key"]
    direct = parse(*source, "--format", "triples-csv").stdout
    found = [(Path(row["id"]).name, row["subject"], row["object"]) for row in csv.DictReader(direct.splitlines())]
    assert found == [("a b.txt", "Tessa", "orders"), ("a b.txt", "Omar", "books"), ("007", "Ann", "Oslo")]
    assert parse(*source, "-o", tmp_path / "saved").exit_code == 0
    assert CliRunner().invoke(main, ["convert", str(tmp_path / "saved"), "--format", "triples-csv"]).stdout == direct
    assert "is an input" in parse(*source, "-o", tmp_path / "in/rows.csv").stderr
