import shutil

from click.testing import CliRunner

from drsalign.cli import main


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
