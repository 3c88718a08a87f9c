"""Where output goes: files that are replaced, and streams that are not."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from drsalign.cli import main
from drsalign.formats.files import write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes and /dev/fd")


@posix
@pytest.mark.parametrize("mode", [0o664, 0o600, 0o777])
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path, mode):
    path, link = tmp_path / "out", tmp_path / "link"
    path.write_text("old")
    path.chmod(mode)
    link.symlink_to(path)
    with write_whole(link) as file:
        file.write("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == ("new", mode, True)


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "-"])
def test_standard_output_is_appended_to(root, tmp_path, name):
    log = tmp_path / "log"
    log.write_text("a\n")
    command = [sys.executable, "-m", "drsalign", "convert", "data/sample/train.txt", "--format", "json", "-o", name]
    with log.open("a") as appended:
        subprocess.run(command, cwd=root, stdout=appended, check=True)
    assert log.read_text(encoding="utf-8").startswith('a\n{"version"')


@posix
def test_a_descriptor_behind_a_link_is_written_where_it_stands(tmp_path):
    with (tmp_path / "log").open("wb", buffering=0) as log:
        (tmp_path / "link").symlink_to(f"/dev/fd/{log.fileno()}")
        log.write(b"a")
        with write_whole(tmp_path / "link") as file:
            file.write("b")
        log.write(b"c")
    assert (tmp_path / "log").read_text() == "abc"


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ("report F -o -", "<!doctype html"),
        ("convert F --format json -o -", '{"version"'),
        ("evaluate F F --per-document -", '{"document": 0'),
    ],
)
def test_a_dash_is_standard_output(root, tmp_path, monkeypatch, arguments, start):
    monkeypatch.chdir(tmp_path)
    sample = str(root / "data/sample/train.txt")
    result = CliRunner().invoke(main, [sample if word == "F" else word for word in arguments.split()])
    assert result.stdout.lower().startswith(start)
    assert list(Path().iterdir()) == []
