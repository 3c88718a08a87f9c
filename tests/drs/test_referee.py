import csv
import random
from itertools import product

import pytest

from drsalign.drs import Clause, Constant, Document
from drsalign.drs.referee import faults, is_connected
from drsalign.formats.clauses import parse_clauses, read_clauses


def drs(clauses, release="3.0.0"):
    return next(parse_clauses(clauses.split(";"), release))


@pytest.mark.parametrize(
    ("clauses", "reason", "words"),
    [
        ("b1 REF x1; b1 REF", "too_few_fields", "has 2"),
        ("b1 REF x1; b1", "too_few_fields", "has 1"),
        ('b1 REF x1; b1 Name x1 "new york"', "arity", 'as "~"'),
        ("b1 REF x1; b1 Agent x1", "arity", "has 1 argument."),
        ('b1 REF x1; b1 owl "n.01"', "arity", "owl.n.01 takes"),
        ("b1 REF x1; b1 Agnet x1 x1", "unknown_operator", 'Did you mean "Agent"?'),
        ("b1 REF x1; b1 agent x1 x1", "unknown_operator", 'Did you mean "Agent"?'),
        ("b1 REF x1; b1 NEGATON b2", "unknown_operator", 'not an operator in PMB 3.0.0. Did you mean "NEGATION"?'),
        ("b1 REF x1; b1 owl x1", "unknown_operator", "needs a sense"),
        ('b1 REF x1; b1 owl "n.1" x1', "unknown_operator", '"n.1" is not a sense'),
        ('b1 REF x1; b1 -owl "n.01" x1', "unknown_operator", "lemma"),
        ('b1 REF x1; b1 Name x1 "ada', "argument_syntax", '`"ada`'),
        ("b1 REF x1; b1 Name x1 ada", "type_clash", "double quotes"),
        ('b1 REF x1; "b1" REF x2', "type_clash", "must be a box"),
        ("b1 REF x1; x1 REF x2", "type_clash", "x1 is a box here"),
        ("b1 REF x1; b1 NEGATION b1", "loop", "b1 is above itself"),
        ('b2 REF x1; b1 owl "n.01" x1; b1 NEGATION b2', "loop", "uses a referent of b2"),
        ("b1 NEGATION b2; b3 REF x1", "disconnected", "nothing links b3 to b1, b2"),
        ('b1 REF x1; b1 owl "n.01" x2', "unbound", "b1 REF x2"),
    ],
)
def test_a_fault_has_its_reason_line_and_remedy(clauses, reason, words):
    [fault] = faults(drs(clauses))
    assert (fault.reason, fault.line) == (reason, 2)
    assert words in fault.message


@pytest.mark.parametrize(
    ("clauses", "reasons"),
    [
        ("b0 DRS b1; b0 DRS b2; b0 CONTINUATION b1 b2", []),
        ("b0 DRS b1; b0 CONTINUATION b1 b2", ["segments"]),
        ("b0 DRS b1", ["segments"]),
        ("b1 REF x1; b2 REF x2", ["main_box"]),
        ('b1 REF x1; b2 NOT b3; b3 owl "n.01" x1', []),
    ],
)
def test_the_rules_of_2_2_0(clauses, reasons):
    assert [fault.reason for fault in faults(drs(clauses, "2.2.0"))] == reasons


def test_every_fault_is_named_but_not_its_consequences():
    document = drs('b1 REF x1 x1; b1 Agnet x1 x1; b1 owl "n.01" x1; b1 owl "n.01" x2; b1 NOT b1')
    assert [(fault.line, fault.reason) for fault in faults(document)] == [
        (1, "arity"), (2, "unknown_operator"), (5, "loop"), (4, "unbound"),
    ]  # fmt: skip


@pytest.mark.parametrize("value", ["", "new york", 'a"b', "a\nb"])
def test_a_constant_that_no_file_could_hold_is_a_fault(value):
    clauses = (Clause("b1", "REF", ("x1",)), Clause("b1", "Name", ("x1", Constant(value))))
    assert [fault.reason for fault in faults(Document("", clauses))] == ["argument_syntax"]


def test_boxes_with_no_links_pass_referee_but_are_not_connected():
    document = drs("b1 REF x1; b2 REF x2")
    assert not faults(document)
    assert not is_connected(document)
    assert is_connected(drs("b1 REF x1; b2 EQU x1 x1"))


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0"])
def test_an_empty_drs_is_well_formed(release):
    assert not faults(Document("", release=release))
    assert is_connected(Document("", release=release))


def closure_has_loop(boxes, nesting, links):
    above = {*nesting, *links}
    while True:
        for via, upper, lower in product(boxes, repeat=3):
            if (upper, via) in above and (via, lower) in above:
                above.add((upper, lower))
        lifted = {(a, p) for p, q in nesting for a in boxes if a != p and (a, q) in above and (p, a) not in above}
        if lifted <= above:
            return any(upper == lower for upper, lower in above)
        above |= lifted


def test_loops_agree_with_the_full_closure():
    rng = random.Random(0)
    verdicts = []
    for _ in range(1500):
        boxes = [f"b{n}" for n in range(rng.randint(3, 8))]
        edges = [tuple(sorted(rng.sample(boxes, 2))) for _ in range(rng.randint(2, 8))]
        cut = rng.randint(0, len(edges))
        clauses = [Clause(p, "NOT" if n < cut else "RESULT", (q,)) for n, (p, q) in enumerate(edges)]
        rng.shuffle(clauses)
        verdicts.append(any(fault.reason == "loop" for fault in faults(Document("", tuple(clauses)))))
        assert verdicts[-1] == closure_has_loop(boxes, edges[:cut], edges[cut:]), clauses
    assert 100 < sum(verdicts) < 1400


def test_a_very_long_chain_of_boxes_is_checked():
    chain = [Clause(f"b{n}", "NOT" if n % 2 else "RESULT", (f"b{n + 1}",)) for n in range(20_000)]
    assert not faults(Document("", tuple(chain)))
    [fault] = faults(Document("", (*chain, Clause("b20000", "RESULT", ("b0",)))))
    assert "and 19996 more" in fault.message


@pytest.mark.parametrize(
    ("name", "release", "column"),
    [("2.2.0", "2.2.0", "reason"), ("3.0.0", "3.0.0", "reason"), ("3.0.0", "4.0.0", "reason_under_4.0.0")],
)
def test_reasons_equal_referees(shared, name, release, column):
    path = shared / f"oracle/clauses/mutants_{name}.txt"
    rows = csv.DictReader(path.with_suffix(".tsv").read_text().splitlines(), delimiter="\t")
    ours = [found[0].reason if found else "ok" for found in map(faults, read_clauses(path, release))]
    assert ours == [row[column].replace("crash_IndexError", "too_few_fields") for row in rows]


@pytest.mark.parametrize(
    ("data", "release", "rejected"),
    [
        ("2.2.0", "2.2.0", 0),
        ("3.0.0", "3.0.0", 0),
        ("4.0.0", "4.0.0", 0),
        ("2.2.0", "3.0.0", 17),
        ("4.0.0", "3.0.0", 25),
    ],
)
def test_gold_is_well_formed_by_its_own_release(shared, data, release, rejected):
    documents = read_clauses(shared / f"pmb/{data}/en/gold/dev.txt", release)
    assert sum(bool(faults(document)) for document in documents) == rejected
