import random

import pytest

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.errors import InputError
from drsalign.formats import clauses
from drsalign.formats.clauses import format_clauses, parse_clauses, read_clauses

CLEAN = """\
%%% out/p12/d3456/en.drs.clf
%%% Zoë paid 5% .
b1 REF x1 % Zoë [0...3]
b1 Name x1 "zoë" % Zoë [0...3]
% paid [4...8]
b1 Quantity x1 "5%" % 5% [9...11] paid [4...8]
b1 NEGATION b2 %

b1 REF e1
b1 rain "v.01" e1
"""


def test_a_release_other_than_the_default_is_written_and_read_back():
    [document] = parse_clauses(["b1 REF x1"], "4.0.0")
    lines = format_clauses(document).splitlines()
    assert [one.release for one in parse_clauses([*lines, "b1 REF x1"])] == ["4.0.0", "3.0.0"]
    assert [one.release for one in parse_clauses(lines, "2.2.0")] == ["2.2.0"]


@pytest.mark.parametrize("release", ["9.9", "5.1.0"])
def test_a_stated_release_without_clauses_is_named_with_its_line(release):
    with pytest.raises(InputError, match=f':2: "{release}" is no release'):
        list(parse_clauses(["", f"%%% release: {release}", "b1 REF x1"]))


def seen(documents):
    return [(d.id, d.text, [(c, c.spans, c.tokens) for c in d.clauses]) for d in documents]


def test_clauses_alignments_ids_and_lines():
    first, second = parse_clauses(CLEAN.splitlines())
    assert (first.id, first.text, second.id, second.line) == ("p12/d3456", "Zoë paid 5%", None, 9)
    quantity = first.clauses[2]
    assert quantity == Clause("b1", "Quantity", ("x1", Constant("5%")))
    assert (quantity.spans, quantity.tokens, quantity.line) == (((9, 11), (4, 8)), ("5%", "paid"), 6)
    assert second.clauses[1] == Clause("b1", "rain", ("e1",), "v.01")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "  "),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" %", "\t%"),
        CLEAN.replace("\n", " \n  "),
        CLEAN.replace("...", "…"),
        CLEAN.replace(" [", "["),
        CLEAN.rstrip(),
        "\n\n" + CLEAN.replace("\n\n", "\n \n\n% only a comment\n\n") + "\n\n",
    ],
)
def test_files_as_people_save_them(saved, tmp_path):
    (tmp_path / "a.txt").write_bytes(saved.encode())
    assert seen(read_clauses(tmp_path / "a.txt")) == seen(parse_clauses(CLEAN.splitlines()))


def test_another_encoding_is_named(tmp_path):
    for encoding in ("utf-16", "cp1252"):
        (tmp_path / "a.txt").write_text(CLEAN, encoding=encoding)
        with pytest.raises(InputError, match="Save it as UTF-8"):
            list(read_clauses(tmp_path / "a.txt"))


def test_texts_come_from_the_raw_file_and_must_pair(tmp_path):
    path, raw = tmp_path / "a.txt", tmp_path / "a.txt.raw"
    path.write_text(CLEAN, encoding="utf-8")
    raw.write_text("Zoë paid 5%.\nIt rains.\n\n", encoding="utf-8")
    assert [document.text for document in read_clauses(path)] == ["Zoë paid 5%.", "It rains."]
    for count in (1, 3):
        raw.write_text("Zoë paid 5%.\n" * count)
        with pytest.raises(InputError, match=f"has 2 DRSs, but .* has {count} texts"):
            list(read_clauses(path))


def test_what_is_written_is_read_back():
    rng = random.Random(0)
    words = [
        "Tom",
        '"NEGATION"',
        "50%",
        "%",
        "%%%",
        "REF",
        "[1...2]",
        "\n",
        "\u2028",
        "é",
        "😀",
        "~",
        "\\",
        "p00/d0001",
    ]
    documents = []
    for _ in range(300):
        text = " ".join(rng.choices(words, k=rng.randint(1, 8)))
        made = []
        for _ in range(rng.randint(1, 4)):
            spans = tuple(Span(*sorted(rng.sample(range(len(text) + 1), 2))) for _ in range(rng.randint(0, 2)))
            value = Constant(rng.choice(["50%", "%", "REF", "new~york", "é"]))
            shapes = [("Name", ("x1", value), None), ("REF", ("x1",), None), ("REF", ("x1",), "n.01")]
            made.append(Clause("b1", *rng.choice(shapes), spans=spans))
        documents += [Document(text, tuple(made)), *[Document("")] * (rng.random() < 0.1)]
    again = list(parse_clauses("".join(map(format_clauses, documents)).splitlines()))
    assert again == documents
    assert [c.spans for d in again for c in d.clauses] == [c.spans for d in documents for c in d.clauses]


def test_input_past_a_limit_is_refused_at_its_line(monkeypatch):
    with pytest.raises(InputError, match=":2: an offset is past the limit"):
        list(parse_clauses(["b1 REF x1", "b1 REF x2 % a [0...1000001]"]))
    with pytest.raises(InputError, match=":1: a clause's line may have at most"):
        list(parse_clauses(["b1 " * 1_000_001]))
    monkeypatch.setattr(clauses, "MAX_LINES", 10)
    with pytest.raises(InputError, match=":1: a DRS may have at most 10 lines"):
        list(parse_clauses(iter(lambda: "b1 REF x1", None)))
