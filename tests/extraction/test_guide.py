"""The examples of docs/guides/extraction.md, as they stand there, with the shipped model."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from drsalign.cli import main


@pytest.fixture
def page(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide, _, rest = (root / "docs/guides/extraction.md").read_text(encoding="utf-8").partition("\n## spaCy")
    return guide, rest


def blocks(markdown, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", markdown, re.DOTALL | re.MULTILINE))


def run_python(markdown):
    examples = doctest.DocTestParser().get_doctest(blocks(markdown, "pycon"), {}, "docs/guides/extraction.md", None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted and not failed


def test_from_a_text_file_to_a_table(page):
    guide, _ = page
    Path("notes.txt").write_text(blocks(guide, "text"), encoding="utf-8")
    for line in blocks(guide, "sh").splitlines():
        result = CliRunner().invoke(main, shlex.split(line)[1:])
        assert result.exit_code == 0, result.output
    run_python(guide)
    assert len(Path("triples.csv").read_text(encoding="utf-8").splitlines()) == 6


def test_the_spacy_example(page):
    pytest.importorskip("spacy")
    run_python(page[1])
