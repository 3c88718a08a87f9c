"""The examples of docs/guides/documents.md, as they stand there, with the shipped model."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from drsalign.cli import main


def test_from_a_folder_to_a_graph(root, tmp_path, monkeypatch):
    pytest.importorskip("pandas")
    monkeypatch.chdir(tmp_path)
    guide = root / "docs/guides/documents.md"
    page = guide.read_text(encoding="utf-8")
    Path("articles").mkdir()
    for name, text in re.findall(r"`(\w+\.txt)`:\n\n```text\n(.*?)```", page, re.DOTALL):
        Path("articles", name).write_text(text, encoding="utf-8")
    for line in re.findall(r"^drsalign (.*)", page, re.MULTILINE):
        result = CliRunner().invoke(main, shlex.split(line))
        assert result.exit_code == 0, result.output
    failed, attempted = doctest.testfile(str(guide), module_relative=False, encoding="utf-8", verbose=False)
    assert attempted and not failed
