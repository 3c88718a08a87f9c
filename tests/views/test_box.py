from drsalign.drs import Clause, Constant, Document, Span
from drsalign.formats import read
from drsalign.views.box import format_box

NEGATED = """\
No heron sneezed.
┌─ b1 ───────────────────────────┐
│                                │
├────────────────────────────────┤
│   ┌─ b2 ─────────────────────┐ │
│ ¬ │ x1 e1 t1                 │ │
│   ├──────────────────────────┤ │
│   │ heron.n.02(x1)   heron   │ │
│   │ Agent(e1, x1)    sneezed │ │
│   │ t1 ≺ now         sneezed │ │
│   │ Time(e1, t1)     sneezed │ │
│   │ sneeze.v.01(e1)  sneezed │ │
│   │ time.n.08(t1)    sneezed │ │
│   └──────────────────────────┘ │
└────────────────────────────────┘

"""


def test_boxes_nest_and_stand_side_by_side(root):
    sample = {document.text: document for document in read(root / "data/sample/train.txt")}
    assert format_box(sample["No heron sneezed."]) == NEGATED
    assert format_box(sample["Anton sneezed."], 100).splitlines()[1].count("┌") == 2
    assert format_box(sample["Anton sneezed."], 40).splitlines()[1].count("┌") == 1


def test_every_box_is_drawn_once_in_a_deep_cycle():
    clauses = tuple(Clause(f"b{n}", "NEGATION", (f"b{(n + 1) % 2000}",)) for n in range(2000))
    drawing = format_box(Document("", clauses))
    assert drawing.count("┌") == 2000
    assert max(map(len, drawing.splitlines())) <= 100


def test_wide_and_combining_characters_keep_the_frame_straight():
    clauses = (Clause("b1", "Name", ("x1", Constant("東京"))), Clause("b1", "Name", ("x2", Constant("zoe\u0308y"))))
    drawing = format_box(Document("", clauses))
    assert '│ Name(x1, "東京") │\n│ Name(x2, "zoe\u0308y") │' in drawing


def test_text_cannot_command_the_terminal():
    drawing = format_box(Document("a\x1b[2J\rb", (Clause("b\x07", "x\x9b", (), None, (Span(0, 7),)),)))
    assert all(line.isprintable() for line in drawing.split("\n"))
