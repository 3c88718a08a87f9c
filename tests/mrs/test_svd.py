import numpy as np
import pytest
from delphin.codecs.simplemrs import decode

from drsalign.errors import InputError
from drsalign.mrs import align_svd, select_svd
from drsalign.mrs.slots import flatten
from drsalign.mrs.svd import slot_matrix

THAI = """[ LTOP: h0 INDEX: e1 [ e SF: prop ]
RELS: < [ _eat_v_1 LBL: h0 ARG0: e1 ARG1: x2 [ x COG-ST: in-foc ] ARG2: x3 [ x COG-ST: type-id ] ] > ]"""
ENGLISH = """[ LTOP: h5 INDEX: e6 [ e SF: prop TENSE: pres MOOD: indicative PROG: + PERF: - ]
RELS: < [ pron LBL: h0 ARG0: x1 [ x PERS: 1 NUM: sg PRONTYPE: std_pron ] ]
[ pronoun_q LBL: h2 ARG0: x1 RSTR: h3 BODY: h4 ] [ _eat_v_1 LBL: h5 ARG0: e6 ARG1: x1 ARG2: p7 ] >
HCONS: < h3 qeq h0 > ]"""


@pytest.fixture
def eating():
    return flatten(decode(THAI), xarg="x2"), flatten(decode(ENGLISH), xarg="x1")


def test_the_papers_worked_example(eating):
    alignment = align_svd(*eating)
    assert alignment.singular_values[:5] == pytest.approx([2.54832, 2.26775, 2.0, 2.0, 1.76350], abs=5e-6)
    assert alignment.score == pytest.approx(2.54832, abs=5e-6)
    assert alignment.metrics[0] == ((9, 11), (2, 4), (2, 2), (1, 2), (2, 8), (1, 4), (1, 8))


def test_scaled_full_rank_vectors_keep_the_columns_cosines_and_distances(eating):
    alignment = align_svd(*eating)
    ours, theirs = np.split(slot_matrix(*eating).T, [len(eating[0].slots)])
    for sources, targets, pairings in (ours, theirs, alignment.forward), (theirs, ours, alignment.backward):
        for source, (target, cosine, distance) in zip(sources, pairings, strict=True):
            cosines = targets @ source / np.linalg.norm(targets, axis=1) / np.linalg.norm(source)
            assert (target, cosine) == (cosines.argmax(), pytest.approx(cosines.max()))
            assert distance == pytest.approx(np.linalg.norm(source - targets[target]))


def test_rank_never_cuts_between_equal_singular_values(eating):
    full = len(align_svd(*eating).singular_values)
    assert [align_svd(*eating, rank=rank).rank for rank in (1, 2, 3, 4, 999)] == [1, 2, 4, 4, full]
    assert {pairing.cosine for pairing in align_svd(*eating, rank=1).forward} == {0, 1}


def test_unscaled_vectors_do_not_give_the_papers_counts(eating):
    assert align_svd(*eating, scaled=False).metrics[0] != align_svd(*eating).metrics[0]


def test_selection_takes_the_highest_first_singular_value():
    thai, english = decode(THAI), decode(ENGLISH)
    best = select_svd([thai], [thai, english, english])
    assert (best.a, best.b, best.ties) == (0, 1, ((0, 1), (0, 2)))
    assert best.alignment.score > align_svd(thai, thai).score


def test_what_cannot_be_decomposed_is_refused(eating):
    with pytest.raises(InputError, match="empty MRS"):
        align_svd(decode("[ ]"), decode(THAI))
    with pytest.raises(InputError, match="at least 1"):
        align_svd(*eating, rank=0)
