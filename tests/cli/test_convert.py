import json

import pytest
from click.testing import CliRunner

from drsalign.cli import main
from drsalign.drs import Document
from drsalign.errors import InputError
from drsalign.formats import read
from drsalign.formats.sbn import parse_sbn
from drsalign.output import FORMATS, write


@pytest.fixture(scope="module")
def sample(root):
    return str(root / "data/sample/train.txt")


def convert(*arguments):
    return CliRunner().invoke(main, ["convert", *map(str, arguments)])


@pytest.mark.parametrize("notation", [name for name, format in FORMATS.items() if not format.refusal])
def test_a_file_gets_what_standard_output_does(sample, tmp_path, notation):
    assert convert(sample, "--format", notation, "-o", tmp_path / "out").exit_code == 0
    written = (tmp_path / "out").read_text(encoding="utf-8")
    assert written == convert(sample, "--format", notation).stdout
    assert "zoë" in written.lower()


@pytest.mark.parametrize("notation", ["clauses", "json"])
def test_round_trips_lose_nothing(sample, tmp_path, notation):
    assert convert(sample, "--format", notation, "-o", tmp_path / "out").stderr == ""
    for before, after in zip(read(sample), read(tmp_path / "out"), strict=True):
        assert (before, [c.spans for c in before.clauses]) == (after, [c.spans for c in after.clauses])


def test_losses_are_summed_on_standard_error(sample):
    lines = convert(sample, "--format", "sbn").stderr.splitlines()
    count = sum(clause.predicate == "PRESUPPOSITION" for document in read(sample) for clause in document.clauses)
    assert f"Presuppositions were lost ({count})." in lines
    assert len(lines) < 8


def test_the_keys_of_triples_and_entities(sample):
    found = [json.loads(line) for line in convert(sample, "--format", "triples").stdout.splitlines()]
    assert 0.5 < found[2].pop("confidence") < 1
    assert found[2] == {
        "document": 2,
        "id": None,
        "subject": {
            "text": "Anton",
            "span": [0, 5],
            "head": [0, 5],
            "concept": "male.n.02",
            "role": "Agent",
            "entity": 0,
        },
        "relation": {"text": "sneezed", "span": [6, 13], "lemma": "sneeze", "concept": "sneeze.v.01"},
        "object": None,
        "negated": False,
        "factual": True,
        "context": [],
        "tense": "past",
        "roles": [],
        "source": None,
        "sentence": {"text": "Anton sneezed.", "span": [0, 14]},
    }
    assert json.loads(convert(sample, "--format", "entities").stdout.splitlines()[0]) == {
        "document": 0,
        "id": None,
        "entity": 0,
        "text": "Priya",
        "span": [0, 5],
        "type": "person",
        "concept": "female.n.02",
        "value": "priya",
        "unit": None,
        "mentions": [{"text": "Priya", "span": [0, 5]}],
    }


def test_unaligned_input_is_pointed_out(tmp_path):
    (tmp_path / "in").write_text("owl.n.01 hoot.v.01 Agent -1\n")
    result = convert(tmp_path / "in", "--format", "triples")
    assert json.loads(result.stdout)["subject"]["span"] is None
    assert "drsalign align" in result.stderr


def test_a_failure_leaves_the_old_file(tmp_path):
    def documents():
        yield Document("")
        raise InputError("broken")

    (tmp_path / "out").write_text("old")
    with pytest.raises(InputError):
        write(documents(), tmp_path / "out", "json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_documents_are_written_as_they_come_in_their_own_notation(sample, capsys):
    def documents():
        yield next(read(sample))
        assert "b1 REF x1" in capsys.readouterr().out
        yield from parse_sbn(["owl.n.01 hoot.v.01 Agent -1"])

    write(documents())
    assert "hoot.v.01 Agent -1" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["convert F --format triples", "report F -o -", "check F", "align F"])
def test_plain_sentences_are_sent_to_the_parser(sample, command):
    result = CliRunner().invoke(main, [f"{sample}.raw" if word == "F" else word for word in command.split()])
    assert (result.exit_code, "`drsalign parse -i" in result.stderr) == (1, True)


def test_an_oversized_document_does_not_cost_the_rest(tmp_path):
    deep = "cat.n.01" + " NEGATION <1 cat.n.01" * 3000
    (tmp_path / "in").write_text(f"owl.n.01\n{deep}\ndog.n.01\n")
    result = convert(tmp_path / "in", "--format", "penman", "-o", tmp_path / "out")
    assert (result.exit_code, "document 2 (line 2) was left out" in result.stderr) == (1, True)
    first, second, third = (tmp_path / "out").read_text().strip().split("\n\n")
    assert ("owl.n.01" in first, second, "dog.n.01" in third) == (True, "(b1 / box)", True)
