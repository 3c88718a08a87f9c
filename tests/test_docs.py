"""The docs' links and Python examples."""

import doctest
import re

import pytest

from drsalign.experiments.table1.render import markdown
from drsalign.experiments.table1.results import Results


def test_every_link_has_its_file_and_heading(root):
    broken = []
    for page in [root / "README.md", *root.glob("docs/*.md"), *root.glob("data/*/README.md")]:
        for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M) if heading else []
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            if not target.exists() or (heading and heading not in anchors):
                broken.append((page.name, path, heading))
    assert broken == []


def test_table_1_is_that_of_the_results(root):
    table, _ = markdown(Results(root / "data/results/table1.json")).split("Alignment by position")
    assert table in (root / "docs/table1.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["parsing.md", "values.md"])
def test_the_examples_of_a_page(root, page):
    result = doctest.testfile(str(root / "docs" / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0
