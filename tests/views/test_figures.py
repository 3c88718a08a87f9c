"""LaTeX and Graphviz figures, compiled by the real programs."""

import json
from xml.etree import ElementTree

import pytest

import drsalign
from drsalign.drs import Clause, Constant, Document, Span
from drsalign.errors import IncompleteError
from drsalign.formats import sbn
from drsalign.formats.clauses import parse_clauses

AWKWARD = '[*"\\input{x} 5% $1 &amp; #a <b>|--\n\\N Zoë 中'


def awkward():
    """The same marks as the text, a box, a variable, a lemma, a role and a name."""
    parts = ("REF", (AWKWARD,)), (AWKWARD, (AWKWARD,), "n.01"), (AWKWARD, (AWKWARD, Constant(AWKWARD)))
    return Document(AWKWARD, tuple(Clause(f"{AWKWARD}!", *part, spans=(Span(0, len(AWKWARD)),)) for part in parts))


def drs(source):
    [document] = parse_clauses(source.split(";"))
    return document


OPERATORS = drs(
    "b1 NOT b2; b2 POS b3; b3 NEC b4; b4 IMP b5 b6; b6 DIS b7 b8; b8 REF p1; b8 PRP p1 b9; b9 TPR p1 p1; "
    "b9 NEQ p1 p1; b9 APX p1 p1; b9 LEQ p1 p1; b9 LES p1 p1; b0 PRESUPPOSITION b9"
)
ILL_FORMED = drs('b1 NEGATION b2; b2 NEGATION b1; b1 Agent x1 x2 x3; b1 dog "n.01" "now"; b1 Agent "a" "b"; b1 REF "c"')
[IN_SBN] = sbn.parse_sbn(['male.n.02 Name "Tom Lee" say.v.01 Proposition >1 CONTINUATION <0 rain.v.01'])


@pytest.fixture
def pages(run_program, tmp_path):
    """The text of each page that pdfLaTeX makes."""

    def compiled(documents):
        drsalign.write(documents, tmp_path / "figures.tex", "latex")
        result = run_program("pdflatex", "-interaction=nonstopmode", "figures.tex", cwd=tmp_path, errors="replace")
        assert result.returncode == 0, result.stdout
        assert "Missing character" not in (tmp_path / "figures.log").read_text(errors="replace")
        return run_program("pdftotext", "-layout", tmp_path / "figures.pdf", "-").stdout.split("\f")[:-1]

    return compiled


@pytest.fixture
def dot(run_program, tmp_path):
    def compiled(documents, format):
        drsalign.write(documents, tmp_path / "figures.dot", "dot")
        result = run_program("dot", f"-T{format}", tmp_path / "figures.dot")
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return compiled


def test_latex_gives_each_document_a_page(pages, sample):
    documents = [*sample[:30], OPERATORS, ILL_FORMED, IN_SBN, Document("")]
    found = pages(documents)
    assert len(found) == len(documents)
    assert all(part in found[2] for part in ("Anton sneezed.", "sneeze.v.01(e1", "“anton”", "≺ now"))
    assert all(sign in found[30] for sign in "¬⇒∨≺≈≤<")
    assert "(no clauses)" in found[-1]


def test_text_stays_text_in_latex(pages):
    latin = "".join(map(chr, range(0x20, 0x180)))
    first, *_ = pages([awkward(), Document(latin[:200]), Document(latin[200:] + "–—‘’“”…😀")])
    assert first.count('[*"\\input{x} 5% $1 &amp; #a <b>|--') >= 6
    assert "[U+4E2D]" in first


@pytest.mark.parametrize("format", ["latex", "dot", "box"])
def test_a_figure_has_the_id_over_the_text(tmp_path, format):
    drsalign.write([Document("It rains.", id="news/7.txt")], tmp_path / "out", format)
    before, _ = (tmp_path / "out").read_text().split("It rains.")
    assert "news/7.txt" in before


def long_text(count):
    parts = [(f"b{n}", f"x{n}", f"b{n + 1}") for n in range(count)]
    return drs(";".join(f'{box} REF {x};{box} dog "n.01" {x};{box} CONTINUATION {after}' for box, x, after in parts))


def test_a_long_text_goes_on_to_further_pages(pages):
    found = pages([long_text(300)])
    assert len(found) > 1
    assert "".join(found).count("dog.n.01") == 300


@pytest.mark.parametrize("format", ["latex", "dot"])
def test_thousands_of_sentences_are_drawn(tmp_path, format):
    drsalign.write([long_text(3000)], tmp_path / "out", format)
    assert (tmp_path / "out").read_text().count("dog.n.01") == 3000


def test_the_tallest_box_compiles_and_a_taller_one_is_left_out(pages):
    def tall(lines):
        return drs(";".join(f'b1 dog "n.01" x{n}' for n in range(lines)))

    assert pages([tall(790)])[0].count("dog.n.01") == 790
    with pytest.raises(IncompleteError, match="too tall for TeX"):
        pages([tall(1500)])


def test_dot_draws_each_document(dot, sample):
    documents = [*sample[:30], OPERATORS, ILL_FORMED, IN_SBN, Document("")]
    assert dot(documents, "svg").count("<svg") == len(documents)


def test_the_graph_has_the_boxes_referents_and_roles(dot):
    document = drs('b1 NEGATION b2; b1 REF x1; b1 dog "n.01" x1; b2 REF e1; b2 Agent e1 x1; b2 Name x1 "rex"')
    graph = json.loads(dot([document], "json0"))
    labels = [part["label"] for part in graph["objects"]]
    boxes = [[labels[node] for node in part["nodes"]] for part in graph["objects"] if "nodes" in part]
    assert boxes == [["b1", "x1\\ndog.n.01"], ["b2", "e1"]]
    assert {(labels[edge["tail"]], edge["label"], labels[edge["head"]]) for edge in graph["edges"]} == {
        ("b1", "NEGATION", "b2"),
        ("e1", "Agent", "x1\\ndog.n.01"),
        ("x1\\ndog.n.01", "Name in b2", '"rex"'),
    }


def test_text_stays_text_in_dot(dot):
    picture = ElementTree.fromstring(dot([awkward()], "svg"))
    texts = [element.text for element in picture.iterfind(".//{*}text")]
    shown = AWKWARD.replace("\n", " ")
    assert sorted(texts) == sorted([shown] * 3 + [f"{shown}!", f"{shown}.n.01", f"“{shown}”", f'"{shown}"'])
