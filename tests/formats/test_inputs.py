"""Texts and their ids, from files, folders and tables."""

import csv
import json
import os
import pickle
import sys
import textwrap
from pathlib import Path

import pytest

import drsalign
from drsalign import InputError, Text, read_texts
from drsalign.text.chunks import LONGEST_TEXT

ROWS = [("007", 'Zoë said "no", then left.'), ("b", "One line.\nAnother; a third."), ("c", "")]
PROSE = (
    "The committee met on Tuesday and could find no proof that Omar had taken the money from the safe in the "
    "basement, although several of its members had said so in public for most of the year. It will meet again."
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def found(*arguments, **options):
    return [(text.id, text) for text in read_texts(*arguments, **options)]


def test_a_folder_gives_its_files_whole_and_its_tables_by_the_row():
    saved("news/b.txt", "Title\r\n\r\nTom ran.\r\n")
    saved("news/a/z.md", "Sue sat.")
    saved("news/c.csv", "id,text\n7,Ann hid.")
    for clutter in (".DS_Store", ".git/HEAD", "Thumbs.db", "out.csv.shards/1.shard"):
        saved(f"news/{clutter}", b"\0")
    expected = [("news/a/z.md", "Sue sat."), ("news/b.txt", "Title\n\nTom ran.\n"), ("7", "Ann hid.")]
    assert found("news") == found(Path("news")) == found(["news/"]) == expected


@pytest.mark.parametrize(
    ("split", "expected"),
    [
        (None, [(None, "A."), (None, "B."), (None, " "), (None, "C.")]),
        ("paragraphs", [("f:1", "A.\nB."), ("f:4", "C.")]),
        ("files", [("f", "A.\nB.\n \nC.\n")]),
    ],
)
def test_splits(split, expected):
    assert found(saved("f", "A.\nB.\n \nC.\n"), split) == expected


def test_the_lines_of_several_files_are_told_apart():
    assert found([saved("a", "A.\nB."), saved("b", "C.")]) == [("a:1", "A."), ("a:2", "B."), ("b:1", "C.")]


def test_split_overrides_a_suffix():
    assert found(saved("t.csv", "id,text\n1,A."), "lines") == [(None, "id,text"), (None, "1,A.")]


@pytest.mark.parametrize(("name", "delimiter"), [("t.csv", ","), ("T.CSV", ";"), ("t.csv", "\t"), ("t.tsv", "\t")])
@pytest.mark.parametrize("above", [[], [["Export of 3 May"], []], [["sep=;"]], [["Text"], []]])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_tables_as_spreadsheets_save_them(name, delimiter, above, quoting):
    rows = [[" ID", "Year", "Text ", ""], *([name, 1, text, ""] for name, text in ROWS), ["", "", "", ""], []]
    with Path(name).open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(above + rows)
    assert found(name) == ROWS


@pytest.mark.parametrize("texts", [['"No," he said.', "Fine."], ['"It opens here.', "Goes on.", 'And ends."']])
def test_a_tsv_that_quotes_nothing_keeps_its_quotes(texts):
    saved("t.tsv", "id\ttext\n" + "".join(f"x\t{text}\n" for text in texts))
    assert list(read_texts("t.tsv")) == texts


def test_named_fields_and_rows_with_no_id():
    assert found(saved("t.csv", "key,body,text\nk,A.,no\n,B.,no"), None, "body", "key") == [
        ("k", "A."),
        ("t.csv:3", "B."),
    ]
    assert found(saved("u.csv", 'text\n"A.\nB."\nC.')) == [("u.csv:2", "A.\nB."), ("u.csv:4", "C.")]


def test_json_lines():
    records = [{"id": 0, "text": "A."}, {"text": "B.", "id": 7.0}, {"text": None}]
    saved("t.jsonl", "\n\n".join(map(json.dumps, records)))
    assert found("t.jsonl") == [("0", "A."), ("7", "B."), ("t.jsonl:5", "")]


def test_a_cell_may_be_as_long_as_any_text():
    assert found(saved("t.csv", "id,text\na," + "x" * LONGEST_TEXT)) == [("a", "x" * LONGEST_TEXT)]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("t.csv", "id;body\n1;A.", {}, 't.csv:1: there is no field "text" among: id, body.*--text-field'),
        ("t.csv", "text\nA.", {"id_field": "key"}, 't.csv:1: there is no field "key".*--id-field'),
        ("t.csv", "text,text\nA.,B.", {}, "t.csv:1: 2 fields"),
        ("t.csv", 'id,text\n1,"A.\nB."\n2,Yes, he did.', {}, "t.csv:4: the header has 2 cells, and this row 3"),
        ("t.csv", "id,text\n1", {}, "t.csv:2: the header has 2 cells, and this row 1"),
        ("t.csv", 'id,text\n1,A.\n2,"B.\n3,C.', {}, "t.csv:3: the quotes"),
        ("t.csv", "id,text\n1,A.\n2,Zoë".encode("cp1252"), {}, "t.csv:3: this is not UTF-8"),
        ("t.csv", "text\n" + "x" * (LONGEST_TEXT + 1), {}, "t.csv:2: the text is longer"),
        ("t.jsonl", '{"text": "A."}\n{"text": ', {}, "t.jsonl:2: this is not a whole JSON"),
        ("t.jsonl", '{"text": "A."}\n{"body": "B."}', {}, 't.jsonl:2: there is no field "text"'),
        ("t.jsonl", '{"text": 5}', {}, 't.jsonl:1: "text" must be a string'),
        ("t.jsonl", '{"text": "A.", "id": [1]}', {}, 't.jsonl:1: "id" must be'),
        ("t.jsonl", '["A."]', {}, "t.jsonl:1: each line must be a JSON object"),
        ("t.txt", "A.", {"text_field": "body"}, "need a .csv"),
        ("t.txt", b"A.\n\xff", {"split": "files"}, "t.txt:2: this is not UTF-8"),
        ("t.txt", "x" * (LONGEST_TEXT + 1), {"split": "files"}, "t.txt is longer.*--split paragraphs"),
        ("t.txt", "A.", {"split": "words"}, "no way to split"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_gives_the_file_and_the_line(name, content, options, message):
    with pytest.raises(InputError, match=message):
        found(saved(name, content), **options)


def test_a_missing_file_or_an_empty_folder_is_named_before_any_text_is_read():
    Path("empty").mkdir()
    for path, message in [("nowhere", "nowhere: No such file"), ("empty", "empty has no files")]:
        with pytest.raises(InputError, match=message):
            read_texts([saved("a", "A."), path])


@pytest.mark.skipif(sys.platform != "linux", reason="needs names of any bytes")
def test_a_name_that_is_not_utf_8():
    saved(os.fsdecode(b"in/caf\xe9"), "A.")
    assert found("in") == [("in/caf\\xe9", "A.")]


@pytest.mark.parametrize("width", [25, 40, 72, 120])
def test_wrapped_text_is_never_read_line_by_line_unasked(width):
    wrapped = textwrap.fill(PROSE, width)
    with pytest.raises(InputError, match=r"f:\d: the line breaks in mid-sentence.*--split"):
        found(saved("f", f"Minutes\n\n{wrapped}\n"))
    assert list(read_texts("f", "lines")) == ["Minutes", "", *wrapped.split("\n")]
    assert list(read_texts("f", "paragraphs")) == ["Minutes", wrapped]


@pytest.mark.parametrize("text", ["Acme did not acquire\nZenith in 2017.", "The court never convicted\nOmar of fraud."])
def test_one_short_sentence_that_breaks_before_a_name_is_wrapped(text):
    with pytest.raises(InputError, match="f:1: the line breaks in mid-sentence"):
        found(saved("f", text))


def test_one_wrapped_paragraph_is_found_deep_in_a_file():
    with pytest.raises(InputError, match="f:3001:"):
        found(saved("f", "Tom ran.\n" * 3000 + textwrap.fill(PROSE, 50) + "\nSue sat." * 300))


@pytest.mark.parametrize(
    "lines",
    [
        ["tom ran home", "sue sat down"],
        ["Tom ran home", "Sue sat down."],
        ["Dear Ann,", "thanks for the book.", "Best regards,", "Tom"],
        ["Storm closes the harbour for a second day", "Council votes to sell the old library", "Prices rise again"],
        ["What is it made of", "Who are you waiting for", "Where is he from"],
    ],
)
def test_careless_lines_are_still_one_text_each(lines):
    assert list(read_texts(saved("f", "\n".join(lines)))) == lines


def test_corpora_of_one_text_a_line_are_read_as_such(shared):
    files = list((shared / "pmb").rglob("*.raw"))
    treebank = (shared / "real/ewt/en_ewt-ud-train.conllu").read_text(encoding="utf-8").split("\n")
    files.append(Path(saved("ewt", "".join(f"{line[9:]}\n" for line in treebank if line.startswith("# text = ")))))
    assert len(files) > 10
    for file in files:
        assert list(read_texts(file)) == file.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def test_a_document_takes_the_id_of_its_text():
    document = drsalign.Document(pickle.loads(pickle.dumps(Text("A.", id=7))))
    assert (document.id, document.text, type(document.text)) == ("7", "A.", str)
    with pytest.raises(InputError, match="id 7 is of type float"):
        Text(float("nan"), id=7)
