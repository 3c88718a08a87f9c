"""Agreement with the counts of the official Counter."""

import csv
from dataclasses import replace
from functools import cache

import pytest

from drsalign.formats.clauses import parse_clauses, read_clauses
from drsalign.formats.files import read_lines
from drsalign.scoring import Counts, Score, Share, evaluate, score_document
from drsalign.scoring.alignment import lies_on
from drsalign.scoring.pairing import paired

PUBLISHED = {"best_run1_3.0.0_dev": "3.0.0", "bert_only_run1_2.2.0_dev": "2.2.0", "boxer_2.2.0_dev": "2.2.0"}
RELEASES = PUBLISHED | {"mutants_3.0.0": "3.0.0", "mutants_2.2.0": "2.2.0"}


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


@cache
def scores(shared, name):
    release = RELEASES[name]
    gold = f"pmb/{release}/en/gold/dev.txt" if name in PUBLISHED else f"oracle/clauses/{name}.gold.txt"
    system = read_clauses(shared / f"oracle/clauses/{name}.txt", release)
    return [score_document(*pair) for pair in zip(system, read_clauses(shared / gold, release), strict=True)]


@pytest.mark.parametrize("name", RELEASES)
def test_every_document_has_counters_counts(shared, name):
    for score, row in zip(scores(shared, name), rows(shared / f"oracle/clauses/{name}.tsv"), strict=True):
        assert score.clauses == Counts(*(int(row[key]) for key in ("matched", "system_clauses", "gold_clauses"))), row
        assert score.ill_formed == (row["well_formed"] == "no")
        assert score.bound == score.clauses.matched


@pytest.mark.parametrize("name", PUBLISHED)
def test_classes_are_counters_but_for_ties(shared, name):
    classes = Score.total(scores(shared, name)).classes
    expected = {
        row["class"]: float(row["F"]) for row in rows(shared / "oracle/clauses/fine_grained.tsv") if row["name"] == name
    }
    assert {name: counts.f1 for name, counts in classes.items()} == pytest.approx(expected, abs=0.006)


def test_gold_against_itself(shared):
    gold = list(read_clauses(shared / "pmb/3.0.0/en/gold/dev.txt"))
    total = evaluate(gold, gold)
    assert total.clauses == Counts(9185, 9185, 9185)
    assert total.alignment == total.alignment_correct_drs == Share(12698 - 34, 12698 - 34)
    assert total.alignment_authors == Share(12698, 12698)
    assert total.aligned_clauses.f1 == 1


@pytest.mark.parametrize(("release", "part"), [("3.0.0", "dev"), ("4.0.0", "test")])
def test_official_files_pair_with_their_texts(shared, release, part):
    path = shared / f"pmb/{release}/en/gold/{part}.txt"
    spelled = list(parse_clauses(read_lines(path), release))
    converted = [replace(document, text=str(document.text)) for document in spelled]
    gold = list(read_clauses(path, release))
    for system in spelled, converted:
        for ours, theirs in paired(system, gold):
            for clause, original in zip(ours.clauses, theirs.clauses, strict=True):
                assert not original.spans or lies_on(clause.spans, original.spans, theirs.text)


def test_boxers_aligned_output_keeps_its_counts_when_paired(shared):
    gold = shared / "pmb/2.2.0/en/gold/dev.txt"
    evaluation = evaluate(shared / "oracle/clauses/boxer_2.2.0_dev.txt", gold, release="2.2.0")
    assert evaluation.total == Score.total(scores(shared, "boxer_2.2.0_dev"))
