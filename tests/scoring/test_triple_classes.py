import csv
from dataclasses import astuple

import pytest

import drsalign
from drsalign.formats.sbn import parse_sbn
from drsalign.scoring import Counts, score_pair

GOLD = (
    'female.n.02 Name "Ada Quill" NEGATION <1 time.n.08 TPR now doze.v.01 Agent -2 Time -1 Manner +1 soundly.r.01 '
    "EXPLANATION <2 loud.a.01 AttributeOf +1 owl.n.01"
)
DISJOINT = ("roles", "names", "operators", "discourse", "negation", "concepts", "boxes")


def classes(system, gold):
    score = score_pair(*(next(parse_sbn([line], "5.1.0")) for line in (system, gold)))
    return {name: astuple(counts) for name, counts in score.classes.items()}


def test_what_each_class_counts():
    expected = {"roles": 4, "names": 1, "operators": 1, "discourse": 1, "negation": 1, "boxes": 9}
    expected |= {"concepts": 6, "nouns": 3, "verbs": 1, "adjectives": 1, "adverbs": 1, "events": 2}
    assert classes(GOLD, GOLD) == {name: (count, count, count) for name, count in expected.items()}


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("Agent", "Theme", {"roles": (3, 4, 4)}),
        ("Quill", "Roe", {"names": (0, 1, 1)}),
        ("TPR", "EQU", {"operators": (0, 1, 1)}),
        ("EXPLANATION", "RESULT", {"discourse": (0, 1, 1)}),
        ("NEGATION", "POSSIBILITY", {"negation": (0, 0, 1), "discourse": (1, 2, 1)}),
        ("doze.v.01", "doze.v.02", {"verbs": (0, 1, 1), "events": (1, 2, 2), "concepts": (5, 6, 6)}),
        ("soundly.r.01", "soundly.x.01", {"adverbs": (0, 0, 1), "concepts": (5, 6, 6)}),
        ("AttributeOf +1 owl.n.01", "owl.n.01 Attribute -1", {}),
    ],
)
def test_an_error_costs_only_its_own_class(old, new, changed):
    assert classes(GOLD.replace(old, new), GOLD) == classes(GOLD, GOLD) | changed


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("a.n.01 Result +1 b.n.01", "roles"),
        ("a.n.01 RESULT <1 b.n.01", "discourse"),
        ("say.v.01 Proposition >1 CONTINUATION <0 b.n.01", "roles"),
        ('a.n.01 EQU "Ada"', "operators"),
        ("box.n.01 member.n.01 Name -1", "names"),
    ],
)
def test_a_class_is_not_told_by_the_label_alone(line, name):
    found = classes(line, line)
    assert [other for other in DISJOINT[:5] if any(found[other])] == [name]


def test_an_ill_formed_system_misses_all_of_gold():
    assert classes("owl.n.01 Agent -1", GOLD) == {name: (0, 0, c[2]) for name, c in classes(GOLD, GOLD).items()}


@pytest.mark.parametrize("name", ["test", "long"])
def test_the_classes_add_up_to_the_references_plain_counts(shared, name):
    folder = shared / "oracle/sbn"
    result = drsalign.evaluate(folder / f"{name}.byt5.sbn", folder / f"{name}.gold.sbn")
    rows = csv.DictReader((folder / f"{name}.byt5.tsv").read_text().splitlines(), delimiter="\t")
    for pair, row in zip(result.pairs, rows, strict=True):
        found = pair.score.classes
        total = sum((found[name] for name in DISJOINT), Counts())
        assert astuple(total) == tuple(int(row[f"plain_{side}"]) for side in ("matched", "system", "gold"))
