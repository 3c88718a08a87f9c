import random

import pytest

from drsalign.scoring.intervals import compare, figure, interval


def test_the_interval_of_a_proportion_is_the_binomial_one():
    low, high = interval([(1, 1)] * 800 + [(0, 1)] * 200)
    margin = 1.96 * (0.8 * 0.2 / 1000) ** 0.5
    assert (low, high) == pytest.approx((0.8 - margin, 0.8 + margin), abs=0.003)


def test_the_order_of_documents_changes_nothing():
    rng = random.Random(0)
    fractions = [(rng.randint(0, 9), rng.randint(9, 20)) for _ in range(100)]
    assert interval(fractions) == interval(fractions[::-1])


def test_documents_with_nothing_to_judge_do_not_widen_an_interval():
    assert interval([(3, 3), (0, 0)]) == (1, 1)
    assert figure([(0, 0)]) == 0


def test_the_paired_test_is_the_sign_test_on_equal_wins():
    # Nine wins and one loss: the two-sided exact p is 22 / 1024.
    ours, theirs = [(1, 1)] * 9 + [(0, 1)] + [(1, 1)] * 30, [(0, 1)] * 9 + [(1, 1)] + [(1, 1)] * 30
    found = compare(ours, theirs)
    assert found.difference == pytest.approx(0.2)
    assert found.p_value == pytest.approx(22 / 1024, abs=0.005)
    assert 0 < found.interval[0] < 0.2 < found.interval[1]
    assert compare(theirs, ours).p_value == pytest.approx(found.p_value, abs=0.005)


def test_a_system_does_not_differ_from_itself():
    assert compare([(1, 2), (3, 4)], [(1, 2), (3, 4)]) == (0, (0, 0), 1)
