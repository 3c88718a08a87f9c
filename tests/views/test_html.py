import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from html import escape, unescape

import pytest

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.formats import read
from drsalign.formats.sbn import parse_sbn
from drsalign.scoring import evaluate
from drsalign.views.comparison import compare, remarks, summary
from drsalign.views.html import comparison_page, page

ATTACK = '</script><img src=x onerror="window.attacked=1"> &amp; $5'
HOSTILE = Document(
    ATTACK, (Clause("<b>", "Name", ("x1", Constant(ATTACK)), None, (Span(0, 20),)),), id=ATTACK, notes=(ATTACK,)
)


@pytest.fixture(scope="module")
def gold(root):
    return list(read(root / "data/sample/train.txt"))


@pytest.fixture(scope="module")
def system(gold):
    """Gold, but `Anton sneezed.` has a wrong role and a misaligned name."""
    changes = {"Agent": {"predicate": "Theme"}, "Name": {"spans": (Span(6, 13),), "tokens": ()}}
    clauses = tuple(replace(clause, **changes.get(clause.predicate, {})) for clause in gold[2].clauses)
    return [*gold[:2], replace(gold[2], clauses=clauses), *gold[3:]]


def wrong(rows):
    return sorted((r.status, (r.system or r.gold).predicate) for r in rows if r.status != "matched")


def test_the_worst_document_comes_first_with_its_errors(system, gold):
    evaluation = evaluate(system, gold, keep_matches=True)
    (first, rows), *rest = compare(evaluation)
    assert (first.position, first.score.f1) == (2, 7 / 8)
    assert wrong(rows) == [("misaligned", "Name"), ("missing", "Agent"), ("surplus", "Theme")]
    assert not any(wrong(rows) for _, rows in rest)
    assert summary(evaluation)["exact matches"] == "49"


def test_an_ill_formed_drs_is_named_and_matches_nothing(gold):
    [(pair, rows)] = compare(evaluate(replace(gold[2], clauses=gold[2].clauses[1:]), gold[2], keep_matches=True))
    assert {row.status for row in rows} == {"missing", "surplus"}
    assert "ill-formed" in remarks(pair)[0]


def test_sbn_is_compared_by_smatch():
    ours, theirs = parse_sbn(["owl.n.01 hoot.v.01 Theme -1", "hoot.v.01 Agent +1 owl.n.01"])
    evaluation = evaluate(ours, theirs, keep_matches=True)
    [(_, rows)] = compare(evaluation)
    assert wrong(rows) == [("missing", "Agent"), ("surplus", "Theme")]
    assert summary(evaluation)["plain Smatch"] == "83.3"


def test_users_text_is_escaped_and_nothing_is_fetched():
    for html in "".join(page([HOSTILE], ATTACK)), HOSTILE._repr_html_():
        assert "<img" not in html and "<b>" not in html and escape(ATTACK) in html
        assert html.count("</script>") == 1
        assert not re.search(r"https?:|@import|url\(", html)


PROBE = """
const texts = (selector) => [...page.querySelectorAll(selector)].map((e) => e.textContent);
const point = (element) => element.dispatchEvent(new MouseEvent("mouseover", {bubbles: true}));
const word = (text) => [...page.querySelectorAll(".text span")].find((e) => e.textContent === text);
const row = (text) => [...page.querySelectorAll("tbody tr")].find((e) => e.textContent.includes(text));
const seen = {};
point(word("Anton"));
seen.word = texts("tr.lit td:first-of-type");
point(row("v.01").cells[1]);
seen.clause = texts("span.lit");
seen.colour = getComputedStyle(word("sneezed")).backgroundColor;
point(page.body);
seen.away = texts(".lit");
row("male").focus();
seen.focusedClause = texts("span.lit");
word("sneezed").focus();
seen.focusedWord = texts("tr.lit").length;
page.querySelector("#errors-only")?.click();
seen.visible = [...page.querySelector("tbody").rows].filter((e) => getComputedStyle(e).display !== "none").length;
seen.attacked = Boolean(page.defaultView.attacked || page.images.length);
seen.last = texts(".text").pop();
return seen;
"""


@pytest.fixture(scope="module")
def browsed(system, gold, tmp_path_factory):
    """What headless Chromium shows in a report with gold, one without, and a notebook's output cells."""
    if not (browser := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    pages = {
        "compared": "".join(
            comparison_page(replace(evaluate(system, gold, keep_matches=True), names=(ATTACK, ATTACK)))
        ),
        "plain": "".join(page([*gold[2:], HOSTILE])),
        "notebook": "".join(document._repr_html_() for document in (gold[2], gold[2], HOSTILE)),
    }
    frames = "".join(f'<iframe name="{name}" srcdoc="{escape(html)}"></iframe>' for name, html in pages.items())
    folder = tmp_path_factory.mktemp("browser")
    (folder / "frames.html").write_text(
        f"<!doctype html><meta charset=utf-8>{frames}<script>const probe = (page) => {{{PROBE}}};"
        "onload = () => { const all = [...document.querySelectorAll('iframe')];"
        "const found = Object.fromEntries(all.map((frame) => [frame.name, probe(frame.contentDocument)]));"
        "document.body.textContent = JSON.stringify(found); };</script>",
        encoding="utf-8",
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update "
    flags += "disable-sync dump-dom" + (" no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else "")
    command = [browser, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={folder / 'profile'}"]
    done = subprocess.run([*command, (folder / "frames.html").as_uri()], capture_output=True, timeout=120, check=True)
    return json.loads(unescape(re.search(r"<body>(.*)</body>", done.stdout.decode(), re.DOTALL)[1]))


@pytest.mark.parametrize("name", ["compared", "plain", "notebook"])
def test_words_and_clauses_light_each_other_in_a_browser(browsed, name):
    seen = browsed[name]
    assert sorted(seen["word"]) == ['b1 Name x1 "anton"', "b1 PRESUPPOSITION b2", "b1 REF x1", 'b1 male "n.02" x1']
    assert (seen["clause"], seen["colour"], seen["away"]) == (["sneezed"], "rgb(255, 224, 102)", [])
    assert seen["focusedClause"] == ["Anton"]
    assert seen["focusedWord"] == (9 if name == "compared" else 7)
    assert not seen["attacked"]


def test_the_browser_shows_text_as_text_and_can_hide_matches(browsed):
    assert browsed["plain"]["last"] == browsed["notebook"]["last"] == ATTACK
    assert browsed["compared"]["visible"] == 3
