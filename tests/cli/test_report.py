import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from drsalign.cli import main
from drsalign.matching import candidates


def report(*arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments)])


def test_a_page_with_and_without_gold(root, tmp_path):
    sample, page = root / "data/sample/train.txt", tmp_path / "page.html"
    for files, scored in ([sample], False), ([sample, sample], True):
        assert report(*files, "-o", page).exit_code == 0
        html = page.read_text(encoding="utf-8")
        assert html.count("<article") == 50
        assert ("<dt>clause F1</dt><dd>100.0</dd>" in html) == scored


def test_unpaired_files_leave_no_page(root, tmp_path):
    (tmp_path / "one").write_text("b1 REF x1\n")
    result = report(tmp_path / "one", root / "data/sample/train.txt", "-o", tmp_path / "page.html")
    assert result.exit_code == 1 and "has 1 DRSs" in result.stderr and "has 50" in result.stderr
    assert not (tmp_path / "page.html").exists()


def test_the_page_never_replaces_an_input(root, tmp_path):
    copy = shutil.copy(root / "data/sample/train.txt", tmp_path)
    assert "is an input" in report(copy, "-o", copy).stderr


def test_a_dash_is_standard_output(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = report(root / "data/sample/train.txt", "-o", "-")
    assert (result.exit_code, result.stdout.count("<article")) == (0, 50)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("files", [["text"], ["text", "gold"], ["gold", "text"]])
def test_plain_sentences_are_sent_to_parse(tmp_path, files):
    (tmp_path / "text").write_text("Owls hoot at night.\n")
    (tmp_path / "gold").write_text("b1 REF x1\n")
    result = report(*(tmp_path / name for name in files), "-o", "-")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "drsalign parse" in result.stderr


@pytest.fixture
def dogs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drs = 'b1 REF x1 % dog [{0}]\nb1 dog "n.01" x1 % dog [{0}]\n\n'
    Path("gold").write_text(drs.format("10...13") + drs.format("2...5"))
    Path("texts").write_text("It's, uh, dog.\nA dog.\n")
    first = '%%% text: "It \'s , uh , dog ."\n' + drs.format("13...16")
    second = '%%% text: "A dog ."\n' + drs.format("2...5")
    Path("tokenised").write_text(first + second)
    Path("swapped").write_text(second + first)


def test_a_tokenised_system_is_shown_on_the_gold_text(dogs):
    html = report("tokenised", "gold", "--text", "texts", "-o", "-").stdout
    assert "<dt>alignment accuracy</dt><dd>100.0</dd>" in html
    assert 'data-at="10 13"' in html and 'data-at="13 16"' not in html


def test_other_texts_leave_no_page(dogs):
    Path("off").write_text("A dog.\nIt's, uh, dog.\n")
    for arguments in ["swapped", "gold", "--text", "texts"], ["gold", "--text", "off"]:
        result = report(*arguments, "-o", "page.html")
        assert result.exit_code == 1 and f"{arguments[0]}:1: the two texts differ" in result.stderr
        assert not Path("page.html").exists()


def test_a_pair_too_large_is_left_off_the_page(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 1)
    for role in "Agent", "Theme":
        (tmp_path / role).write_text(f"owl.n.01\nowl.n.01 hoot.v.01 {role} -1\n")
    result = report(tmp_path / "Agent", tmp_path / "Theme", "-o", "-")
    assert (result.exit_code, result.stdout.count("<article")) == (1, 1)
    assert "<dt>too large, left out</dt><dd>1</dd>" in result.stdout and "(document 2)" in result.stderr
