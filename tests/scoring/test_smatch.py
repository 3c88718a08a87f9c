import csv
import random

import pytest

from drsalign.drs import Document
from drsalign.drs.sbn_order import written_order
from drsalign.errors import InputError
from drsalign.formats import read
from drsalign.formats.sbn import parse_sbn
from drsalign.matching import Item, match
from drsalign.scoring import SmatchScore
from drsalign.scoring.smatch import plain_triples, smatch


def scored(system, gold):
    return smatch(*(next(parse_sbn([line], "5.1.0")) for line in (system, gold)))


@pytest.mark.parametrize(
    ("system", "gold", "official", "plain"),
    [
        ("a.n.01 TPR now b.v.01 Time -1", "b.v.01 Time +1 a.n.01 TPR now", (6, 7, 7), (7, 7, 7)),
        ('a.n.01 Name "Ada Quill"', 'a.n.01 Name "ada Roe"', (4, 4, 4), (3, 4, 4)),
        ("a.n.01 b.v.01 Agent -1 Theme -1", "a.n.01 b.v.01 Theme -1", (6, 6, 6), (6, 7, 6)),
        ("a.n.01 CONTINUATION <0 b.n.01", "a.n.01", (3, 3, 3), (3, 6, 3)),
        ("a.n.01 PartOf speaker", "a.n.01 PartOf hearer", (3, 3, 3), (3, 4, 4)),
        ("a.n.01 EQU 1 EQU 1", "a.n.01 EQU 1 EQU 1 EQU 1", (9, 5, 6), (5, 5, 6)),
        ("a.n.01 PartOf +1 b.n.01", "a.n.01 b.n.01 Part -1", (4, 6, 6), (6, 6, 6)),
        ("a.n.01 MadeOf +1 b.n.01", "a.n.01 b.n.01 MadeOf -1", (4, 6, 6), (5, 6, 6)),
        ("a.n.01 EQU +1 b.n.01", "a.n.01 b.n.01 EQU -1", (4, 6, 6), (5, 6, 6)),
        ("a.n.01 EQU 'x'", 'a.n.01 EQU "X"', (4, 4, 4), (4, 4, 4)),
        ("auto.n.01", "car.n.01", (2, 3, 3), (2, 3, 3)),
    ],
    ids=["depth", "first word", "last edge", "unreached", "inverted constant", "repeats", *"abcde"],
)
def test_quirks_change_the_official_counts_alone(system, gold, official, plain):
    result = scored(system, gold)
    assert (result.official[:3], result.plain[:3]) == (official, plain)


def test_an_ill_formed_side_scores_nothing_and_stays_in_the_mean():
    results = [scored("a.n.01 Agent -1", "a.n.01"), scored("a.n.01", ""), scored("", ""), scored("a.n.01", "a.n.01")]
    assert [result[2:4] for result in results] == [(False, True), (True, False), (False, False), (True, True)]
    assert SmatchScore.total(map(SmatchScore.of, results)).f1 == 0.25


def test_clauses_are_refused():
    with pytest.raises(InputError, match="Convert it to SBN"):
        smatch(Document(""), Document(""))


def test_the_short_cuts_equal_the_full_search():
    rng = random.Random(0)
    for _ in range(25):
        items = [f"c{rng.randrange(9)}.n.01 {rng.choice(['Agent', 'Theme'])} +1" for _ in range(11)]
        sides = [[item if rng.random() < 0.8 else "odd.n.01" for item in items] for _ in range(2)]
        for side in sides:
            side.insert(rng.randrange(len(side)), "NEGATION <1")
        documents = list(parse_sbn(" ".join([*side, "end.n.01"]) for side in sides))
        full = match(
            *([Item((t.label, t.value), t.variables) for t in plain_triples(written_order(d))] for d in documents)
        )
        plain = smatch(*documents).plain
        assert (plain.matched, plain.bound) == (full.score, full.score)


def test_a_long_repetitive_pair_is_proven():
    gold = " CONTINUATION <1 ".join(["owl.n.01 hoot.v.01 Agent -1 Time +1 time.n.08 TPR now"] * 40)
    result = scored(gold.replace("Agent", "Theme", 1), gold)
    assert result.official == result.plain == (438, 439, 439, 438)


@pytest.mark.parametrize(
    ("name", "official", "plain"), [("test", 0.9343239337, 0.9380056272), ("long", 0.1770344895, 0.1883994237)]
)
def test_every_row_of_the_official_scorer(shared, name, official, plain):
    folder = shared / "oracle/sbn"
    results = list(map(smatch, read(folder / f"{name}.byt5.sbn"), read(folder / f"{name}.gold.sbn")))
    with (folder / f"{name}.byt5.tsv").open() as file:
        for result, row in zip(results, csv.DictReader(file, delimiter="\t"), strict=True):
            assert result.official == tuple(
                int(row[k]) for k in ("matched", "system_triples", "gold_triples", "optimum")
            )
            assert result.plain[:3] == tuple(int(row[f"plain_{key}"]) for key in ("matched", "system", "gold"))
            assert result[2:4] == (row["well_formed"] == "yes", row["gold_well_formed"] == "yes")
    assert SmatchScore.total(map(SmatchScore.of, results)).f1 == pytest.approx(official, abs=1e-9)
    assert SmatchScore.total(map(SmatchScore.of, results)).plain_f1 == pytest.approx(plain, abs=1e-9)
