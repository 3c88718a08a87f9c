"""Ids in every output, and the tables of triples and entities."""

import csv
import json
from dataclasses import replace

import pytest

import drsalign
from drsalign.formats.clauses import parse_clauses
from drsalign.formats.tables import inert


@pytest.fixture
def written(tmp_path):
    def write(documents, format):
        drsalign.write(documents, tmp_path / format, format)
        return tmp_path / format

    return write


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("format", ["clauses", "sbn", "json"])
@pytest.mark.parametrize(
    "name", ["a/b  c.txt", "empty", 'text: "x"', "a\nb\u2028", "x/p01/d0002/en", "p01/d0002", None]
)
def test_an_id_is_read_back(sample, written, format, name):
    documents = [replace(sample[2], id=name), drsalign.Document("", id=name), replace(sample[3], id="last")]
    assert [document.id for document in drsalign.read(written(documents, format))] == [name, name, "last"]


def test_the_tables_say_what_the_json_does(sample, written):
    documents = [replace(document, id=f"text,\r{number}") for number, document in enumerate(sample)]
    triples = list(map(json.loads, written(documents, "triples").read_text(encoding="utf-8").splitlines()))
    entities = list(map(json.loads, written(documents, "entities").read_text(encoding="utf-8").splitlines()))
    assert triples and entities
    for triple, row in zip(triples, rows(written(documents, "triples-csv")), strict=True):
        assert row["id"] == triple["id"] == f"text,\r{triple['document']}"
        for key in ("subject", "relation", "object", "sentence"):
            assert row[key] == (triple[key]["text"] if triple[key] else "")
        assert (row["factual"], float(row["confidence"])) == (str(triple["factual"]), triple["confidence"])
        assert row["context"] == "; ".join(triple["context"])
    for entity, row in zip(entities, rows(written(documents, "entities-csv")), strict=True):
        keys = ("id", "entity", "text", "type", "value")
        assert [row[key] for key in keys] == [str(entity[key]) for key in keys]


@pytest.mark.parametrize("format", ["triples-csv", "entities-csv"])
@pytest.mark.parametrize("sign", "=+-@")
def test_no_cell_is_a_formula(sample, written, format, sign):
    document = replace(sample[2], text=f"{sign}nton sneezed.", id=f"{sign}SUM(A1)")
    [row] = rows(written([document], format))
    assert (row["id"], row.get("subject") or row["text"]) == (f"'{sign}SUM(A1)", f"'{sign}nton")
    assert not any(cell.startswith(sign) for cell in row.values())
    assert inert(f"\t{sign}1") == f"'\t{sign}1"


def test_a_negative_quantity_stays_a_number(written):
    [document] = parse_clauses(["b1 REF x1 % -5 [0...2]", 'b1 measure "n.02" x1 % -5 [0...2]', 'b1 Quantity x1 "-5"'])
    [row] = rows(written([document], "entities-csv"))
    assert (row["value"], row["text"]) == ("-5", "'-5")


def test_a_table_of_nothing_has_its_header(written):
    assert written([], "entities-csv").read_text().startswith("id,entity,text,type,value,")
