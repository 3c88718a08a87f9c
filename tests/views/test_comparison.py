from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from drsalign.formats import read
from drsalign.formats.sbn import parse_sbn
from drsalign.scoring import Score, evaluate
from drsalign.views.comparison import compare, remarks

TEXT = "Ada did not see the owl."
GOLD = """
b1 REF x1 | Ada; b1 female n.02 x1 | Ada; b1 Name x1 "ada" | Ada; b1 PRESUPPOSITION b2 | Ada
b2 NEGATION b3 | not; b2 REF x2 | the; b2 owl n.01 x2 | owl; b2 REF t1 | did; b2 time n.08 t1 | did
b3 REF e1 | see; b3 see v.01 e1 | see; b3 Experiencer e1 x1 | see; b3 Stimulus e1 x2 | see; b3 Time e1 t1 | did
b2 TPR t1 "now" | did
"""


def shown(compared):
    return [(row.kind, str(row.system or ""), str(row.gold or "")) for row in compared.rows]


@pytest.fixture
def errors(write):
    def errors(*changes):
        lines = GOLD
        for old, new in changes:
            lines = lines.replace(old, new)
        system = write(TEXT, lines)
        # The system's own names for its variables must not show.
        names = {name: f"{name}0" for clause in system.clauses for name in clause.variables}
        system = replace(system, clauses=tuple(clause.renamed(names) for clause in system.clauses))
        evaluation = evaluate(system, write(TEXT, GOLD), keep_matches=True)
        check_counts(evaluation)
        return compare(evaluation)[0]

    return errors


def check_counts(evaluation):
    """In every document and every class, the rows are exactly what the score leaves unmatched."""
    compared = compare(evaluation)
    for one in compared:
        score = one.pair.score
        counts = score.clauses if isinstance(score, Score) else score.plain
        rows = [row for row in one.rows if row.kind != "misaligned"]
        assert len([row for row in rows if row.gold]) == counts.gold - counts.matched
        assert one.f1 == counts.f1
        if not score.ill_formed:
            assert len([row for row in rows if row.system]) == counts.system - counts.matched
    rows = [row for one in compared for row in one.rows]
    missed = Counter(row.group for row in rows if row.gold and row.kind != "misaligned")
    for group, counts in evaluation.classes.items():
        assert group in ("concepts", "events") or missed[group] == counts.gold - counts.matched
    if isinstance(evaluation.total, Score) and evaluation.with_spans:
        assert len([row for row in rows if row.kind == "misaligned"]) == evaluation.alignment_errors.total()
    return compared


@pytest.mark.parametrize(
    ("old", "new", "row"),
    [
        ("see v.01", "see v.02", ("sense", 'b3 see "v.02" e1', 'b3 see "v.01" e1')),
        ("owl n.01", "hawk n.01", ("concept", 'b2 hawk "n.01" x2', 'b2 owl "n.01" x2')),
        ("Experiencer", "Agent", ("role", "b3 Agent e1 x1", "b3 Experiencer e1 x1")),
        ("NEGATION", "POSSIBILITY", ("operator", "b2 POSSIBILITY b3", "b2 NEGATION b3")),
        ('TPR t1 "now"', 'EQU "now" t1', ("operator", 'b2 EQU "now" t1', 'b2 TPR t1 "now"')),
        ('"ada"', '"eva"', ("value", 'b1 Name x1 "eva"', 'b1 Name x1 "ada"')),
        ("Stimulus e1 x2", "Stimulus e1 x1", ("argument", "b3 Stimulus e1 x1", "b3 Stimulus e1 x2")),
        ("Stimulus e1 x2", 'Stimulus e1 "hearer"', ("argument", 'b3 Stimulus e1 "hearer"', "b3 Stimulus e1 x2")),
        ('TPR t1 "now"', 'TPR "now" t1', ("argument", 'b2 TPR "now" t1', 'b2 TPR t1 "now"')),
        ("b2 TPR", "b3 TPR", ("box", 'b3 TPR t1 "now"', 'b2 TPR t1 "now"')),
        ("; b3 Time e1 t1 | did", "", ("missing", "", "b3 Time e1 t1")),
        ("b2 TPR", "b3 Manner e1 x2 | see; b2 TPR", ("surplus", "b3 Manner e1 x2", "")),
        ("owl n.01 x2 | owl", "owl n.01 x2 | the", ("misaligned", 'b2 owl "n.01" x2', 'b2 owl "n.01" x2')),
    ],
)
def test_one_mistake_is_one_row_under_golds_names(errors, old, new, row):
    assert shown(errors((old, new))) == [row]


def test_synonyms_and_inverse_roles_are_no_errors(errors):
    assert shown(errors(("owl n.01", "bird_of_night n.01"), ("Time e1 t1", "Time e1 t1 | did; b3 Time e1 t1"))) == []
    system, gold = parse_sbn(["owl.n.01 old.a.01 AttributeOf -1", "owl.n.01 Attribute +1 old.a.01"])
    assert compare(evaluate(system, gold, keep_matches=True))[0].rows == []


def test_a_referent_that_nothing_matches_is_found_by_its_word(errors):
    assert shown(errors(("owl n.01", "owl n.02"), ("Stimulus", "Theme"))) == [
        ("role", "b3 Theme e1 x2", "b3 Stimulus e1 x2"),
        ("sense", 'b2 owl "n.02" x2', 'b2 owl "n.01" x2'),
    ]


def test_a_variable_with_no_partner_is_primed(errors):
    compared = errors(("b2 TPR", "b2 REF x3 | the; b2 tree n.01 x3 | the; b2 TPR"))
    assert shown(compared) == [("surplus", 'b2 tree "n.01" x30′', "")]


def test_a_ref_that_counts_on_one_side_says_why(errors):
    [row] = [row for row in errors(("b2 owl", "b3 owl")).rows if row.kind == "surplus"]
    assert (str(row.system), "nothing else in its box" in row.reason) == ("b2 REF x2", True)


def test_a_repeated_clause_is_misaligned_once(errors):
    compared = errors(("b2 owl n.01 x2 | owl", "b2 owl n.01 x2 | the; b2 owl n.01 x2 | the"))
    assert [row.kind for row in compared.rows] == ["misaligned"]


def test_an_ill_formed_drs_is_named_and_matches_nothing(errors):
    compared = errors(("b2 REF x2 | the;", ""))
    assert {row.kind for row in compared.rows} == {"ill-formed"}
    assert "ill-formed" in remarks(compared)[0] and "x20" in remarks(compared)[0]


def test_the_worst_document_comes_first(mistaken, sample):
    compared = check_counts(evaluate(mistaken, sample, keep_matches=True))
    assert (compared[0].pair.position, [row.kind for row in compared[0].rows]) == (2, ["misaligned", "role", "sense"])
    assert [bool(one.rows) for one in compared] == [True] * 3 + [False] * 47


@pytest.mark.parametrize(
    ("system", "kinds"),
    [
        ("hoot.v.01 Theme +1 owl.n.01 NEGATION <1 sleep.v.01 Agent -1", ["role"]),
        ("hoot.v.02 Agent +1 owl.n.01 NEGATION <1 sleep.v.01 Agent -1", ["sense"]),
        ("hoot.v.01 Agent +1 NEGATION <1 owl.n.01 sleep.v.01 Agent -1", ["box"]),
        ("hoot.v.01 Agent +1 owl.n.01 sleep.v.01 Agent -1", ["box", "missing", "missing"]),
        ("owl.n.01 hoot.v.01 Agent -1 NEGATION <1 sleep.v.01 Agent -2", []),
        ("hoot.v.01 Agent", ["ill-formed"] * 11),
    ],
)
def test_sbn_rows_add_up_to_the_score(system, kinds):
    ours, theirs = parse_sbn([system, "hoot.v.01 Agent +1 owl.n.01 NEGATION <1 sleep.v.01 Agent -1"])
    [compared] = check_counts(evaluate(ours, theirs, keep_matches=True))
    assert sorted(row.kind for row in compared.rows) == kinds


@pytest.mark.parametrize("name", ["3.0.0/en/gold/dev.txt", "2.2.0/en/gold/dev.txt", "5.1.0/en/dev/standard.sbn"])
def test_the_counts_hold_for_drss_that_are_far_apart(shared, name):
    gold = list(read(shared / "pmb" / name, name.partition("/")[0]))[:101]
    system = [replace(other, text=own.text, id=None) for own, other in pairwise(gold)]
    for one in check_counts(evaluate(system, gold[:100], keep_matches=True)):
        lone = [row for row in one.rows if not row.reason and not (row.system and row.gold)]
        assert {row.system for row in lone if row.system}.isdisjoint(row.gold for row in lone)
