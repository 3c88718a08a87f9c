"""The docs' links and examples."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest

from drsalign.experiments.table1.render import markdown
from drsalign.experiments.table1.results import Results


def test_every_link_has_its_file_and_heading(root):
    broken = []
    for page in [*root.glob("*.md"), *root.glob("docs/**/*.md"), *root.glob("data/*/README.md")]:
        for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M) if heading else []
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            if not target.exists() or (heading and heading not in anchors):
                broken.append((str(page.relative_to(root)), path, heading))
    assert broken == []


def test_the_readme_lists_every_page(root):
    readme = (root / "README.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"\]\((docs/[^)#]*\.md)\)", readme.partition("\n## Docs")[2]))
    assert listed == {page.relative_to(root).as_posix() for page in root.glob("docs/**/*.md")}


@pytest.mark.parametrize("page", ["README.md", "docs/guides/views.md"])
def test_a_page_shows_what_its_commands_print(root, page):
    text = (root / page).read_text(encoding="utf-8")
    # A command goes on after a line that ends in a backslash.
    examples = re.findall(r"^```console\n\$ drsalign (.*?[^\\])\n(.*?)^```", text, re.M | re.S)
    assert len(examples) == text.count("\n$ ") > 0
    for arguments, shown in examples:
        command = f"{shlex.quote(sys.executable)} -m drsalign {arguments}"
        printed = subprocess.check_output(command, shell=True, cwd=root, encoding="utf-8")
        assert printed.rstrip("\n") == shown.rstrip("\n")


def test_the_rows_at_the_papers_settings_are_those_of_the_results(root):
    table, _ = markdown(Results(root / "data/results/table1-paper.json", "paper")).split("| Finding")
    rows = [row for row in table.splitlines() if re.search(r"(runs|our reading) \| \d", row)]
    assert rows and set(rows) <= set((root / "docs/results/table1.md").read_text(encoding="utf-8").splitlines())


def test_table_1_is_that_of_the_results(root):
    table, _ = markdown(Results(root / "data/results/table1.json")).split("Alignment by position")
    assert table in (root / "docs/results/table1.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["guides/parsing.md", "reference/triples.md", "reference/values.md"])
def test_the_examples_of_a_page(root, page):
    result = doctest.testfile(str(root / "docs" / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0
