import json
import random
from dataclasses import astuple, replace

import pytest

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.errors import InputError
from drsalign.formats.jsonl import format_json, parse_json

CLAUSE = {"box": "b1", "predicate": "REF", "arguments": ["x1"], "spans": [[0, 3]]}


def test_stored_version_1_still_reads():
    line = (
        '{"version": 1, "id": "p01/d0002", "release": "5.1.0", "text": "Zoë", "clauses": [{"box": "b1", "predicate": '
        '"Name", "sense": null, "arguments": ["x1", {"constant": "Zoë"}], "spans": [[0, 3]], "confidence": 0.5}], '
        '"notes": ["Split."]}\n'
    )
    clause = Clause("b1", "Name", ("x1", Constant("Zoë")), None, (Span(0, 3),), 0.5, line=1)
    [document] = parse_json([line])
    assert astuple(document) == astuple(Document("Zoë", (clause,), "5.1.0", "p01/d0002", ("Split.",), 1))
    assert format_json(document) == line


def test_random_documents_round_trip_on_one_line():
    rng = random.Random(0)

    def text():
        return "".join(rng.choices('ab "\\%\n\t\u2028\x85é😀', k=rng.randint(0, 8)))

    def clause():
        spans = tuple(Span(n, n + 2) for n in range(rng.randint(0, 2)))
        arguments = tuple(rng.choice(["x1", Constant("x1"), Constant(text())]) for _ in range(rng.randint(0, 3)))
        tokens = rng.choice([(), ("a~b",) * len(spans)])
        return Clause(
            "b1", "p", arguments, rng.choice([None, "n.01"]), spans, rng.choice([None, rng.random()]), tokens, 1
        )

    for _ in range(200):
        clauses = tuple(clause() for _ in range(rng.randint(0, 4)))
        document = Document(text(), clauses, rng.choice(["2.2.0", "4.0.0-sbn"]), rng.choice([None, text()]), (text(),))
        [again] = parse_json(format_json(document).splitlines())
        assert astuple(again) == astuple(replace(document, line=1))
        assert again == document


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"text": "a", "clau', "not a whole JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"text": "\\ud800", "clauses": []}', "surrogate"),
        ([], "must be a JSON object"),
        ({"document": 0, "text": "a"}, '"clauses" is missing'),
        ({"text": 1, "clauses": []}, '"text" must be a string'),
        ({"version": 2}, "version 2"),
        ({"text": "", "clauses": [], "release": "9"}, "not a known release"),
        ({"text": "", "clauses": [], "notes": [1]}, "list of strings"),
        ({"text": "a" * 1_000_001, "clauses": []}, "limit"),
        ({"text": "", "clauses": ["b1 REF x1"]}, "clause 1: it must be an object"),
        *(
            ({"text": "", "clauses": [CLAUSE, CLAUSE | change]}, f"clause 2: .*{message}")
            for change, message in [
                ({"spans": [0, 3]}, "a span"),
                ({"spans": [[-1, 3]]}, "a span"),
                ({"spans": None}, "missing"),
                ({"arguments": [4]}, "an argument"),
                ({"predicate": "a\nb"}, "space"),
                ({"sense": "noun"}, "sense"),
                ({"confidence": float("nan")}, "confidence"),
                ({"tokens": ["a", "b"]}, "each span"),
            ]
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_line_and_cause(record, message):
    with pytest.raises(InputError, match=f"out.json:2: .*{message}"):
        list(parse_json(["", record if isinstance(record, str) else json.dumps(record)], source="out.json"))
