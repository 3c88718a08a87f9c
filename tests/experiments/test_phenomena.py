import runpy

import pytest
from click.testing import CliRunner

import drsalign
from drsalign.experiments.phenomena import missing, read_suite
from drsalign.text.words import bare_text


@pytest.mark.parametrize(
    ("expected", "lacks"),
    [
        ("Anton sell canoe negation; * sell * negation", []),
        ("Anton sell canoe", ["Anton sell canoe"]),
        ("Anton sell canoe negation; canoe sell Anton negation", ["canoe sell Anton negation"]),
        ("Anton sell - negation", ["Anton sell - negation"]),
        ("Ant sell canoe negation", ["Ant sell canoe negation"]),
    ],
)
def test_a_triple_needs_its_participants_and_all_its_contexts(shipped, expected, lacks):
    [document] = shipped("en-small").parse(["Anton didn't sell the canoe."])
    assert missing(expected, document) == lacks


def test_the_script_lists_each_sentence_that_it_does_not_count(root):
    main = runpy.run_path(str(root / "scripts/evaluate_phenomena.py"))["main"]
    lines = CliRunner().invoke(main, ["en-small", "--errors"]).output.splitlines()
    name, size, passed = lines[-1].split()
    assert (name, size) == ("all", "80")
    assert 40 < int(passed) == 80 - sum(" lacks " in line for line in lines)


def test_no_sentence_is_in_the_training_data(shared):
    trained = {document.text for document in drsalign.read(shared / "pmb/3.0.0/en/gold/train.txt")}
    for name in "5.1.0/en/train/gold.sbn", "unlabelled/silver.raw", "unlabelled/bronze.raw":
        trained.update((shared / "pmb" / name).read_text(encoding="utf-8").splitlines())
    texts = {bare_text(text) for cases in read_suite().values() for text in cases}
    assert texts.isdisjoint(map(bare_text, trained))
