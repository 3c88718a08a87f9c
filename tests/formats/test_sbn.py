import random
from dataclasses import replace

import pytest

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.fault import Reason
from drsalign.drs.referee import faults
from drsalign.errors import InputError
from drsalign.formats import read
from drsalign.formats.sbn import aligned, format_sbn, format_sbn_line, layouts, one_line, parse_sbn, sbn_faults, to_sbn
from drsalign.scoring.smatch import smatch

DOZE = 'female.n.02 Name "Ada Quill" NEGATION <1 time.n.08 TPR now doze.v.01 Agent -2 Time -1'
HOPE = "hope.v.01 Proposition >1 CONTINUATION <0 NEGATION <1 hail.v.04"
MULTI_LINE = """\
%%% a banner
%%% boxer --input out/p01/d0002/en.tags
female.n.02 Name "Ada Quill" % Ada Quill [0-9]
            NEGATION <1      % not       [14-17]
time.n.08   TPR now          % did       [10-13]
doze.v.01   Agent -2 Time -1 % doze.     [18-23]

hope.v.01 Proposition >1 % Hope [0-4]
CONTINUATION <0          %
NEGATION <1              %
hail.v.04                %
"""
LAYOUTS = {
    "multi-line": MULTI_LINE,
    "multi-line without comments": "\n".join(line.partition("%")[0] for line in MULTI_LINE.split("\n")[2:]),
    "multi-line without gaps": MULTI_LINE.replace("\n\n", "\n%%% next\n"),
    "blocks": f"p01/d0002\nAda Quill did not doze. \n{DOZE}\n\np01/d0003\n% NEGATION -1\n{HOPE}\n\n",
    "tabbed": f"Ada Quill did not doze.\t{DOZE}\n\n5 %\tof it\t{HOPE}\n",
    "bare": f"{DOZE}\n{HOPE}\n",
    "bare with comments": f"% run 3\n{DOZE} % fine\n{HOPE}\n",
}


def sbn(line, release="5.1.0"):
    [document] = parse_sbn([line], release)
    return document


def test_clauses_are_in_written_order():
    assert [str(clause) for clause in sbn(DOZE).clauses] == [
        "b1 REF x1",
        'b1 female "n.02" x1',
        'b1 Name x1 "Ada Quill"',
        "b1 NEGATION b2",
        "b2 REF t2",
        'b2 time "n.08" t2',
        'b2 TPR t2 "now"',
        "b2 REF e3",
        'b2 doze "v.01" e3',
        "b2 Agent e3 x1",
        "b2 Time e3 t2",
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace(" Agent ", "\tAgent  ").replace(" % ", "\t% ").replace("\n", " \n"),
    ],
    ids=["clean", "windows", "no last newline", "tabs and spaces"],
)
def test_every_layout_gives_the_same_drss(tmp_path, layout, saved):
    (tmp_path / "file").write_bytes(saved(LAYOUTS[layout]).encode())
    assert [(one_line(d), d.release) for d in read(tmp_path / "file")] == [(DOZE, "5.1.0"), (HOPE, "5.1.0")]


@pytest.mark.parametrize("layout", ["multi-line", "blocks", "tabbed"])
def test_layouts_give_their_texts_and_ids(layout):
    first, _ = parse_sbn(LAYOUTS[layout].split("\n"))
    assert first.text == "Ada Quill did not doze."
    assert first.id == (None if layout == "tabbed" else "p01/d0002")


def test_a_span_goes_to_the_clauses_of_its_line():
    first, _ = parse_sbn(MULTI_LINE.split("\n"))
    assert [(first.words(clause), clause.line) for clause in first.clauses[2:4]] == [(["Ada Quill"], 3), (["not"], 4)]


def test_a_failed_parse_keeps_files_paired():
    documents = [Document("", (), "5.1.0"), sbn(DOZE), Document("...", (), "5.1.0"), Document("", (), "5.1.0")]
    assert list(parse_sbn("".join(map(format_sbn, documents)).splitlines())) == documents
    for lines in "".join(map(format_sbn_line, documents)), f"\t\nA.\t{DOZE}\nB.\t\nC.\t\n":
        assert [one_line(document) for document in parse_sbn(lines.splitlines())] == ["", DOZE, "", ""]


def test_lines_with_no_text_or_index_are_still_one_document():
    document = sbn("owl.n.01 cat.n.01")
    assert (
        list(parse_sbn(aligned(document).splitlines())) == list(parse_sbn(["owl.n.01 %", "cat.n.01 %"])) == [document]
    )


def test_the_old_dialect_points_at_boxes_with_signs():
    line = "hope.v.01 Proposition +1 Time +1 time.n.08 ATTRIBUTION -1 hail.v.04"
    [document] = parse_sbn([line])
    assert (document.release, one_line(document), document.notes) == ("4.0.0-sbn", line, ())
    assert Clause("b1", "Proposition", ("e1", "b2")) in document.clauses
    assert Clause("b1", "Proposition", ("e1", "t2")) in sbn(line, "5.1.0").clauses


@pytest.mark.parametrize(
    "line",
    [
        "time.n.08 YearOfCentury '196X' ClockTime 15:30 DayOfWeek friday",
        'quantity.n.01 EQU "-5" EQU 2.5 EQU + EQU A EQU "Rex" Name ? Name "007"',
        'book.n.01 Name "NEGATION" Name "50%" %.n.01 st._louis.n.01 Theme -1',
        "CONTINUATION <0 CONTINUATION <0 hail.v.04 NEGATION <2",
        "hail.v.04 CONTINUATION <0 hope.v.01 Proposition <1 Proposition >1 CONTINUATION <0",
        "a.n.01 Theme +12 " + "b.n.01 " * 11 + "c.n.01 Time -1 Time -1",
    ],
)
def test_odd_but_sound_sbn_is_written_back_exactly(line):
    assert (one_line(sbn(line)), sbn_faults(sbn(line))) == (line, [])


@pytest.mark.parametrize(
    ("line", "reason", "words"),
    [
        ("", "empty", "empty"),
        ("a.n.01 Agnet +1 b.n.01", "unknown_token", '"Agnet" is not a role'),
        ("a.n.01 Beneficary now", "unknown_token", 'Did you mean "Beneficiary"?'),
        ("a.n.01 agent now", "unknown_token", 'Did you mean "Agent"?'),
        ("a.n.01 BACKGROUND <1 b.n.01", "unknown_token", "not a relation"),
        ("a.n.01 BACKGROUND <0 b.n.01", "unknown_token", "not a relation"),
        ("a.n.01 REF x1", "unknown_token", '"REF"'),
        ("a.n.01 Agent b.n.01", "missing_argument", "no argument"),
        ("a.n.01 Agent NEGATION <1 now", "missing_argument", "no argument"),
        ("a.n.01 NEGATION", "missing_argument", "no argument"),
        ('a.n.01 Name "Ada Quill b.n.01', "open_name", '"Ada Quill has no closing'),
        ("a.n.01 Agent -1", "index", "concept that does not exist"),
        ("a.n.01 Agent +" + "9" * 5000, "index", "concept that does not exist"),
        ("a.n.01 Proposition >1", "index", "box that does not exist"),
        ("a.n.01 NEGATION >1", "index", "box that does not exist"),
        ("a.n.01 EQU >1 NEGATION <1", "index", "operator"),
        ("Agent +1 a.n.01", "no_concept", "before the first concept"),
        ("a.n.01 Agent +0", "cycle", "a.n.01 -> a.n.01"),
        ("a.n.01 PartOf +1 b.n.01 Part -1", "cycle", "cycle"),
        ("a.n.01 NEGATION <1 b.v.01 Proposition <1", "cycle", "a box"),
    ],
    ids=lambda value: value[:40],
)
def test_faulty_sbn_loads_is_reported_and_stays_faulty(line, reason, words):
    fault = sbn_faults(sbn(line))[0]
    assert (fault.reason, fault.line) == (reason, 1)
    assert words in fault.message
    assert faults(sbn(line)) == sbn_faults(sbn(line))
    assert sbn_faults(sbn(one_line(sbn(line))))[0].reason == reason


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("a.n.01, b.x.1 Agent -1.", "a.n.01 b.x.1 Agent -1"),
        ("a.n.01 NEGATION -1 b.n.01", "a.n.01 NEGATION <1 b.n.01"),
        ("a.n.01 NEGATION <4 b.n.01", "a.n.01 NEGATION <1 b.n.01"),
        ("a.n.01 NEGATION now b.n.01", "a.n.01 b.n.01"),
    ],
)
def test_what_the_official_scorer_tolerates_is_noted(line, meaning):
    document = sbn(line)
    assert (one_line(document), sbn_faults(document)) == (meaning, [])
    assert document.notes


def test_each_cycle_is_named():
    found = faults(sbn("a.n.01 Part +1 b.n.01 PartOf -1 c.n.01 Agent +0"))
    assert [(fault.reason, fault.message) for fault in found] == [
        (Reason.CYCLE, "there is a cycle: a.n.01 -> b.n.01 -> a.n.01."),
        (Reason.CYCLE, "there is a cycle: c.n.01 -> c.n.01."),
    ]


def node(box, name, concept, *span):
    lemma, sense = concept.split(".", 1)
    spans = (Span(*span),) if span else ()
    return [Clause(box, "REF", (name,), spans=spans), Clause(box, lemma, (name,), sense, spans)]


def test_a_parsers_boxes_are_grouped_and_put_after_their_sources():
    clauses = [
        *node("inner", "t", "time.n.08", 0, 3),
        *node("outer", "x", "owl.n.01", 4, 8),
        *node("inner", "e", "hoot.v.01", 13, 17),
        Clause("inner", "Agent", ("e", "x")),
        Clause("outer", "NEGATION", ("inner",), spans=(Span(9, 12),)),
    ]
    document = Document("Did owls not\nhoot?", tuple(clauses), "5.1.0")
    assert aligned(document).splitlines() == [
        '%%% text: "Did owls not\\nhoot?"',
        "owl.n.01              % owls [4-8]",
        "          NEGATION <1 % not [9-12]",
        "time.n.08             % Did [0-3]",
        "hoot.v.01 Agent -2    % hoot [13-17]",
        "",
    ]


@pytest.mark.parametrize(
    "extra",
    [
        [Clause("b1", "cat", ("x",), "n.01")],
        [Clause("b1", "REF", ("y",))],
        [Clause("b1", "Agent", ("x", "y"))],
        [Clause("b1", "TPR", (Constant("now"), "x"))],
        [Clause("b1", "NEGATION", ("b2",)), Clause("b1", "CONTRAST", ("b2",))],
    ],
)
def test_what_sbn_cannot_express_is_a_fault_and_is_never_dropped(extra):
    document = Document("", (*node("b1", "x", "owl.n.01"), *extra), "5.1.0")
    assert [fault.reason for fault in sbn_faults(document)] == ["unwritable"]
    with pytest.raises(InputError, match="cannot be written as SBN"):
        one_line(document)


@pytest.mark.parametrize("name", ['Al "The Owl" Roe', "THE RESULT IS IN", "5 % off", "5 %", "a.n.01", "two\nlines"])
def test_a_name_that_sbn_cannot_hold_is_changed_with_a_note(name):
    document = Document("", (*node("b1", "x1", "owl.n.01"), Clause("b1", "Name", ("x1", Constant(name)))), "5.1.0")
    again = sbn(format_sbn_line(document).strip())
    assert (again.clauses, sbn_faults(again)) == (to_sbn(document).clauses, [])
    assert "cannot hold the name" in to_sbn(document).notes[0]


def random_sbn(rng):
    """Sound SBN: every edge points ahead, so there is no cycle."""
    count, boxes, tokens = rng.randint(1, 14), 0, []
    for position in range(count):
        while rng.random() < 0.25:
            boxes += 1
            tokens.append(rng.choice(["CONTINUATION <0", f"NEGATION <{rng.randint(1, boxes)}"]))
        tokens.append(rng.choice(["owl.n.01", "time.n.08", "hoot.v.01"]))
        for _ in range(rng.randint(0, 3)):
            ahead = [f"+{n}" for n in range(1, count - position)]
            tokens.append(f"{rng.choice(['Agent', 'PartOf', 'EQU'])} {rng.choice([*ahead, 'now', chr(34) * 2])}")
    return " ".join(tokens)


def test_random_sbn_survives_both_layouts_renaming_and_interleaving():
    rng = random.Random(0)
    for _ in range(300):
        document = sbn(line := random_sbn(rng))
        assert (one_line(document), sbn_faults(document)) == (line, [])
        assert list(parse_sbn(aligned(replace(document, text="Hoot.")).splitlines())) == [
            replace(document, text="Hoot.")
        ]
        names = {name: f"v{rng.random()}" for clause in document.clauses for name in clause.variables}
        clauses = [clause.renamed(names) for clause in document.clauses]
        assert one_line(replace(document, clauses=tuple(clauses))) == line
        rng.shuffle(clauses)
        assert smatch(sbn(one_line(replace(document, clauses=tuple(clauses)))), document).plain.f1 == 1


def test_writing_never_changes_a_verdict_or_a_size():
    rng = random.Random(1)
    junk = ["NEGATION", "<0", "<1", ">1", "-1", "+1", "Agent", "Name", '"a', 'b"', "now", "Odd", "ODD", "a.n.01"]
    for _ in range(1000):
        tokens = random_sbn(rng).split()[:12]
        for _ in range(rng.randint(1, 3)):
            tokens.insert(rng.randrange(len(tokens) + 1), rng.choice(junk))
        document = sbn(" ".join(tokens))
        again = sbn(one_line(document))
        result = smatch(again, document)
        assert result.plain.system == result.plain.gold, tokens
        assert bool(result.official.system) == (not sbn_faults(document))


def test_limits_and_broken_blocks_are_errors_that_name_the_line(monkeypatch):
    monkeypatch.setattr(layouts, "MAX_SBN_LENGTH", 200)
    for lines, message in [
        (["owl.n.01 % a [0-1]"] * 30, "f:26: an SBN may have at most 200"),
        (["owl.n.01 % a [0-99999999]"], "f:1: an offset is past the limit"),
        (["p01/d0002", "A.", DOZE, "", "B.", DOZE], "f:5: a document must start with its id"),
    ]:
        with pytest.raises(InputError, match=message):
            list(parse_sbn(lines, source="f"))


@pytest.mark.parametrize(
    ("name", "faulty", "noted"),
    [
        ("train/gold", {"p30/d2358", "p36/d2375", "p76/d3024", "p82/d3242", "p17/d2285"}, 2),
        ("dev/standard", set(), 1),
        ("test/standard", {"p32/d1803"}, 0),
        ("test/long", {"p11/d0312", "p34/d0688", "p64/d0422"}, 1),
    ],
)
def test_gold_of_5_is_written_back_exactly(shared, name, faulty, noted):
    path = shared / f"pmb/5.1.0/en/{name}.sbn"
    documents = list(read(path))
    lines = path.read_text(encoding="utf-8").split("\n")[2::4]
    changed = [document for document, line in zip(documents, lines, strict=True) if one_line(document) != line]
    assert {document.id for document in documents if sbn_faults(document)} == faulty
    assert ["points before the first box" in document.notes[0] for document in changed] == [True] * noted


@pytest.mark.parametrize("name", ["dev", "test"])
def test_gold_of_4_is_written_back_exactly(shared, name):
    path = shared / f"pmb/4.0.0/en/gold/{name}.txt.sbn"
    documents = list(read(path))
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    for document, block in zip(documents, blocks, strict=True):
        assert one_line(document).split() == [t for line in block.split("\n") for t in line.partition("%")[0].split()]
    assert [fault.reason for document in documents for fault in sbn_faults(document)] == ["cycle"] * 4
    again = list(parse_sbn("".join(map(aligned, documents)).split("\n")))
    assert again == documents
    assert [[c.spans for c in d.clauses] for d in again] == [[c.spans for c in d.clauses] for d in documents]
