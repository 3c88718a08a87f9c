import random
import subprocess
import sys

import pytest
from delphin.codecs.simplemrs import decode
from delphin.mrs import EP, MRS, HCons

from drsalign.errors import InputError
from drsalign.experiments.mrs import disguised
from drsalign.mrs import align, select
from drsalign.mrs.alignment import score_bound


def tangle(nouns, seed):
    """A large MRS of few predicates: each noun has a quantifier, and a verb that joins it to an earlier noun."""
    chance = random.Random(seed)
    rels, hcons, variables = [], [], {}
    for n in range(10, 10 * nouns + 1, 10):
        other = f"x{chance.randrange(0, n, 10)}"
        rels += [
            EP("udef_q", f"h{n + 1}", {"ARG0": f"x{n}", "RSTR": f"h{n + 2}", "BODY": f"h{n + 3}"}),
            EP(f"_noun{chance.randrange(8)}_n", f"h{n + 4}", {"ARG0": f"x{n}"}),
            EP(f"_verb{chance.randrange(8)}_v", f"h{n + 5}", {"ARG0": f"e{n + 6}", "ARG1": f"x{n}", "ARG2": other}),
        ]
        hcons.append(HCons.qeq(f"h{n + 2}", f"h{n + 4}"))
        variables[f"e{n + 6}"] = {"TENSE": "pres"}
    return MRS("h15", "e16", rels, hcons, variables=variables)


def test_a_disguised_copy_is_paired_in_pydelphins_objects(edited):
    a = edited()
    b = disguised(a, random.Random(1))
    alignment = align(a, b)
    assert (alignment.score, alignment.proven, alignment.differences) == (1, True, [])
    assert [ours for ours, _ in alignment.relations] == a.rels
    names = alignment.variables | {"Kim": "Kim"}
    for ours, theirs in alignment.relations:
        assert any(theirs is each for each in b.rels)
        assert theirs == EP(ours.predicate, names[ours.label], {role: names[v] for role, v in ours.args.items()})
    assert [(names[ours.hi], names[ours.lo]) for ours in a.hcons] == [(b.hi, b.lo) for _, b in alignment.hcons]
    assert alignment.icons == [(a.icons[0], b.icons[0])]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            ("pres", "past", "h0 qeq h1 h5 qeq h7 h10 qeq h12", "h10 qeq h12 h0 qeq h1 h5 qeq h7"),
            ["e2 TENSE: pres, against past"],
        ),
        (("TOP: h0", "TOP: h1"), ["TOP: h0, against h1"]),
        (("TOP: h0", ""), ["TOP: h0, against (absent)"]),
        (
            (
                "INDEX: e2",
                "INDEX: x3",
                "[ e SF: prop TENSE: pres ]",
                "",
                "ARG0: e2",
                "ARG0: e2 [ SF: prop TENSE: pres ]",
            ),
            ["INDEX: e2, against x3"],
        ),
        (("h5 qeq", "h5 lheq"), ["h5 qeq h7 kind: qeq, against lheq"]),
        (("topic", "focus"), ["e2 topic x3 RELATION: topic, against focus"]),
        (("e2 topic x3", ""), ["ICONS: e2 topic x3 is only in A"]),
        (("h5 qeq h7", ""), ["HCONS: h5 qeq h7 is only in A"]),
        (("NUM: sg", "NUM: sg GEND: n"), ["x3 GEND: (absent), against n"]),
        (("x8", "i8"), ["x8 sort: x, against i"]),
        (("Kim", "kim"), ['named(x8, "Kim") CARG: Kim, against kim']),
        (("_cat_", "_dog_"), ["_cat_n_1(x3) PRED: _cat_n_1, against _dog_n_1"]),
        (("ARG1: x3", "ARG1: x20"), ["_chase_v_1(e2) ARG1: x3, against x20 (only in B)"]),
        (("[ named", "[ _big_a_1 LBL: h7 ARG0: e20 ARG1: x3 ] [ named"), ["RELS: _big_a_1(e20) is only in B"]),
        (
            ("ARG1: x3 ARG2:", "ARG2: x3 ARG1:", "x8", "x9", "x3", "x8"),
            ["_chase_v_1(e2) ARG1: x3, against x9 (A's x8)", "_chase_v_1(e2) ARG2: x8, against x8 (A's x3)"],
        ),
    ],
)
def test_the_differences_are_just_the_changes(edited, changes, expected):
    a, b = edited(), edited(*changes)
    alignment = align(a, b)
    assert list(map(str, alignment.differences)) == expected
    assert 0.8 < alignment.score == align(b, a).score < 1
    assert alignment.score <= score_bound(alignment.a, alignment.b)


def test_spelling_that_carries_no_meaning_is_ignored(edited):
    b = edited("<5:8>", "<1:2>")
    b.rels[1].predicate = '"_Cat_n_1_rel"'
    b.variables["e2"] = {"tense": "PRES", "sf": "Prop"}
    assert align(edited(), b).isomorphic


@pytest.mark.parametrize(
    "text",
    [
        "[ TOP: h0 RELS: < [ _a_n LBL: h0 ARG0: x1 ] [ _b_n LBL: h2 ARG0: x3 ] > ]",
        "[ TOP: h9 RELS: < [ _a_v LBL: h0 ARG0: e1 ] > ]",
        "[ RELS: < [ _a_v LBL: h0 ARG0: e1 ] > ]",
        "[ TOP: h0 RELS: < [ _a_v LBL: h0 ARG0: e1 ] [ _b_a LBL: h0 ARG0: e1 ] > ]",
        "[ RELS: < [ _a_v LBL: h0 ARG1: h0 ] [ _a_v LBL: h0 ARG1: h0 ] > HCONS: < h1 qeq h1 h1 qeq h1 > ]",
        "[ ]",
    ],
    ids=["disconnected", "dangling top", "no top", "shared ARG0", "repeats and loops", "empty"],
)
def test_an_imperfect_mrs_aligns_fully_with_itself(text):
    mrs = decode(text)
    for copy in mrs, disguised(mrs, random.Random(0)):
        alignment = align(mrs, copy)
        assert (alignment.score, alignment.differences, len(alignment.relations)) == (1, [], len(mrs.rels))


def test_a_copy_too_regular_for_refinement_is_still_found():
    def rings(*sizes):
        links = [(100 * ring + n, 100 * ring + (n + 1) % size) for ring, size in enumerate(sizes) for n in range(size)]
        return MRS(rels=[EP("link", "h999", {"ARG1": f"x{u}", "ARG2": f"x{v}"}) for u, v in links])

    assert align(rings(6, 3, 3), rings(3, 3, 6)).isomorphic
    assert not align(rings(6), rings(3, 3)).isomorphic


def test_few_changes_to_a_large_mrs_are_found_and_proven():
    a, b = tangle(25, 0), tangle(25, 0)
    b.variables["e56"]["TENSE"] = "past"
    verb = b.rels[32].args
    verb["ARG1"], verb["ARG2"] = verb["ARG2"], verb["ARG1"]
    alignment = align(a, disguised(b, random.Random(0)), time_limit=60)
    assert alignment.proven
    assert [difference.feature for difference in alignment.differences] == ["TENSE", "ARG1", "ARG2"]


def test_running_out_of_time_is_said():
    a, b = tangle(10, 0), tangle(10, 1)
    alignment = align(a, b, time_limit=0)
    assert not alignment.proven
    assert 0 < alignment.score < 1
    assert not select([a], [b, b], time_limit=0).proven


def test_selection_finds_the_best_pair_and_its_ties(edited):
    a = [edited("_cat_", "_dog_", "Kim", "Lee"), edited("pres", "past")]
    b = [edited("ARG1: x3 ARG2:", "ARG2: x3 ARG1:"), edited(), edited("h5 qeq h7", ""), edited()]
    best = select(a, b)
    assert (best.a, best.b, best.ties, best.proven) == (1, 1, ((1, 1), (1, 3)), True)
    assert best.alignment.score == max(align(ours, theirs).score for ours in a for theirs in b)


def test_limits_are_stated(edited):
    with pytest.raises(InputError, match="4,000 slots"):
        align(tangle(300, 0), edited())
    with pytest.raises(InputError, match="too large to match"):
        align(tangle(200, 0), tangle(200, 1))
    with pytest.raises(InputError, match="250,000 pairs"):
        select([edited()] * 501, [edited()] * 501)
    with pytest.raises(InputError, match="no reading"):
        select([], [edited()])


def test_torch_is_not_imported():
    code = "import sys, drsalign.experiments.mrs, drsalign.mrs.output; print('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
