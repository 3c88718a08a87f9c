import random
import subprocess
import sys
from itertools import permutations

import pytest

from drsalign.matching import Item, TooLargeError, candidates, canonical_order, match, search, solver


def random_items(rng, variables, weighted=False, most=7):
    shapes = {"p": 1, "q": 1, "r": 2, "s": 2, "t": 3, "u": 0, "=": 2, "~": 3}
    labels = rng.choices(rng.sample(sorted(shapes), rng.randint(1, 4)), k=rng.randint(0, most))
    return [
        Item(label, tuple(rng.choices(variables, k=shapes[label])), rng.randint(1, 3) if weighted else 1, label in "=~")
        for label in labels
    ]


def shuffled_copy(items, rng):
    names = sorted({name for item in items for name in item.variables}, key=str)
    renaming = dict(zip(names, rng.sample(range(len(names)), len(names)), strict=True))
    copy = [item._replace(variables=tuple(renaming[name] for name in item.variables)) for item in items]
    return rng.sample(copy, len(copy))


def fits(ours, theirs, mapping):
    image = tuple(mapping.get(name) for name in ours.variables)
    images = [image, (*image[:-2], *image[:-3:-1])] if ours.symmetric else [image]
    return ours.label == theirs.label and theirs.variables in images


def brute_force(system, gold, prefer):
    """The best (score, preferred pairs), over every map and every pairing under it."""

    def pair_up(i, free, mapping):
        if i == len(system):
            return 0, 0
        options = [pair_up(i + 1, free, mapping)]
        for j in free:
            if fits(system[i], gold[j], mapping):
                score, liked = pair_up(i + 1, free - {j}, mapping)
                options.append((score + system[i].weight * gold[j].weight, liked + prefer(i, j)))
        return max(options)

    ours, theirs = (list({name for item in items for name in item.variables}) for items in (system, gold))
    images = set(permutations(theirs + [None] * (len(ours) - len(theirs)), len(ours)))
    return max(pair_up(0, frozenset(range(len(gold))), dict(zip(ours, image, strict=True))) for image in images)


def assert_consistent(found, system, gold):
    assert all(fits(system[i], gold[j], found.mapping) for i, j in found.pairs)
    assert len(set(found.mapping.values())) == len(found.mapping)
    assert len({i for i, _ in found.pairs}) == len({j for _, j in found.pairs}) == len(found.pairs)
    assert found.score == sum(system[i].weight * gold[j].weight for i, j in found.pairs)


@pytest.mark.parametrize("solver_only", [False, True])
def test_the_score_and_the_preference_equal_brute_force(solver_only, monkeypatch):
    if solver_only:
        monkeypatch.setattr(search, "MAX_CANDIDATES", 0)
    rng = random.Random(solver_only)
    for trial in range(600):
        system = random_items(rng, "abcd", weighted=trial % 2)
        gold = shuffled_copy(system, rng)
        if trial % 3:
            gold = [item._replace(variables=tuple(rng.choices(range(4), k=len(item.variables)))) for item in gold[1:]]
            gold += random_items(rng, range(4), weighted=trial % 2, most=2)
        elif trial % 2:
            gold = [item._replace(weight=rng.randint(1, 3)) for item in gold]
        liked = {(i, j) for i in range(len(system)) for j in range(len(gold)) if trial % 5 < 3 and rng.random() < 0.3}

        def prefer(i, j, liked=liked):
            return (i, j) in liked

        found = match(system, gold, prefer=prefer if liked else None)
        assert_consistent(found, system, gold)
        assert found.proven
        assert (found.score, len(liked.intersection(found.pairs))) == brute_force(system, gold, prefer), (system, gold)


def conjuncts(count):
    items = []
    for n in range(count):
        event, thing = f"e{n}", f"x{n}"
        items += [Item("see", ("b", event)), Item("owl", ("b", thing)), Item("Theme", ("b", event, thing))]
        items += [Item("Time", ("b", event, "t")), Item("NEQ", ("b", thing, "t"), symmetric=True)]
    return items


def cycles(*lengths):
    return [Item("next", ((c, n), (c, (n + 1) % size))) for c, size in enumerate(lengths) for n in range(size)]


@pytest.mark.parametrize("items", [conjuncts(10), conjuncts(1000), cycles(5000), cycles(3, 3, 6)])
def test_a_repetitive_graph_matches_its_copy(items):
    for seed in range(3):
        copy = shuffled_copy(items, random.Random(seed))
        found = match(items, copy)
        assert found.score == found.bound == len(items)
        assert_consistent(found, items, copy)


def test_graphs_that_refinement_cannot_tell_apart_are_not_taken_for_copies():
    assert match(cycles(6), cycles(3, 3))[:2] == (4, 4)


def test_repeats_earn_the_smaller_count_and_weights_the_product():
    assert match([Item("p", ("x",))] * 2, [Item("p", ("y",))] * 3).score == 2
    assert match([Item("p", ("x",), 2)], [Item("p", ("y",), 3)]).score == 6


def test_running_out_of_time_gives_a_sound_map_and_a_bound():
    system, gold = cycles(*[3] * 10), cycles(30)
    found = match(system, gold, time_limit=0)
    assert_consistent(found, system, gold)
    assert 0 < found.score <= 20 <= found.bound
    assert not found.proven


def test_a_solver_that_fails_proves_nothing(monkeypatch):
    monkeypatch.setattr("highspy.Highs.run", lambda _: None)
    assert not match(cycles(*[3] * 10), cycles(30)).proven


def test_too_large_a_search_is_refused(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 100)
    with pytest.raises(TooLargeError, match="limit is 100"):
        match(conjuncts(10), conjuncts(9))


def test_canonical_order_ignores_names_and_order():
    def canonical(items):
        items = sorted(items, key=lambda item: item.label)
        numbers = {}
        ordered = [items[index] for index in canonical_order(items)]
        return [(item.label, [numbers.setdefault(name, len(numbers)) for name in item.variables]) for item in ordered]

    rng = random.Random(0)
    for _ in range(300):
        items = [item._replace(symmetric=False) for item in random_items(rng, "abcdefgh", most=12)]
        assert canonical(items) == canonical(shuffled_copy(items, rng))


def test_easy_pairs_import_no_solver():
    code = (
        "import sys; from drsalign.matching import *; match([Item(1, (1, 2))] * 2, [Item(1, (1, 1)), Item(1, (2, 3))]);"
    )
    code += "print({'highspy', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_large_damaged_copy_is_proved_optimal():
    rng = random.Random(0)
    gold = conjuncts(40)
    system = shuffled_copy([item for item in gold if rng.random() > 0.15], rng)
    found = match(system, gold)
    assert found.score == found.bound == len(system)
    assert_consistent(found, system, gold)


def test_the_solver_equals_the_search_where_the_relaxation_is_loose(monkeypatch):
    rng = random.Random(0)
    pairs = [[[Item("r", tuple(rng.sample(range(6), 2))) for _ in range(7)] for _ in "sg"] for _ in range(15)]
    monkeypatch.setattr(search, "MAX_STEPS", 10**8)
    expected = [match(*pair)[:2] for pair in pairs]
    monkeypatch.setattr(search, "MAX_CANDIDATES", 0)
    monkeypatch.setattr(solver, "_LARGE", 0)
    assert [match(*pair)[:2] for pair in pairs] == expected
