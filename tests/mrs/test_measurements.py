import random
from statistics import fmean

import pytest

from drsalign.experiments.mrs import METHODS, among_ten, copies, disguised, mean_metrics, recovered, translations
from drsalign.mrs import align, read_items, select
from drsalign.mrs.alignment import score_bound


@pytest.fixture(scope="module")
def japanese(shared):
    return translations(shared / "mrs", "jpn-mrs.jsonl")


def test_among_ten_is_the_mean_over_all_draws_with_ties_shared():
    pairs = [(n, [n]) for n in range(12)]
    assert among_ten(pairs, lambda source, target: 0) == pytest.approx(0.1)
    assert among_ten(pairs, lambda source, target: source == target[0]) == 1
    # One rival of eleven beats the right target, and is left out of 2 draws in 11.
    assert among_ten(pairs, lambda source, target: {0: 1, 1: 2}.get((target[0] - source) % 12, 0)) == pytest.approx(
        2 / 11
    )


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("By role name", [0.907, 0.811, 1, 0.572, 0.829, 0.471, 0.498]),
        ("SVD", [0.907, 0.811, 1, 0.572, 0.855, 0.469, 0.497]),
        ("SVD, unscaled", [0.874, 0.811, 1, 0.572, 0.945, 0.798, 0.828]),
    ],
)
def test_baselines_agree_with_an_independent_implementation(japanese, method, expected):
    assert list(mean_metrics(japanese, METHODS[method]).values()) == pytest.approx(expected, abs=0.001)


def test_the_default_meets_its_targets_for_variables(japanese):
    means = mean_metrics(japanese, METHODS["Default"])
    assert len(japanese) == 100
    assert means["variable_precision"] >= 0.84
    assert means["variable_recall"] >= 0.87


def test_every_copy_is_recovered_by_the_default_and_hardly_any_by_svd(shared):
    pairs = copies(shared / "mrs")
    assert len(pairs) == 921
    assert recovered(pairs, METHODS["Default"]) == 1
    assert recovered(pairs, METHODS["SVD"]) < 0.01


def test_the_right_translation_wins_about_half_the_time(japanese):
    """One draw of rivals, which is good to some five points. The mean over all draws takes a minute."""
    groups = [japanese[start::10] for start in range(10)]
    assert fmean(among_ten(group, lambda a, b: align(a, b).score, score_bound) for group in groups) > 0.48


def test_a_copy_is_selected_among_the_readings_of_its_sentence(shared):
    chance = random.Random(0)
    ambiguous = [item.readings(6) for item in read_items(shared / "mrs/cmn-mrs-nbest.jsonl") if len(item.sources) > 1]
    assert len(ambiguous) > 60
    for readings in ambiguous:
        best = select([disguised(readings[-1], chance)], readings)
        assert best.alignment.isomorphic
        assert (0, len(readings) - 1) in best.ties
