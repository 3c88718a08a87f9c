from dataclasses import replace

import pytest

from drsalign.drs import Span
from drsalign.errors import InputError
from drsalign.experiments.extraction import agreement
from drsalign.scoring import Counts


def changed(document, old, **changes):
    return replace(
        document, clauses=tuple(replace(c, **changes) if c.predicate == old else c for c in document.clauses)
    )


def test_gold_agrees_with_itself(sample):
    assert {counts.f1 for counts in agreement(sample.values(), sample.values()).values()} == {1}


def test_each_measure_charges_for_what_it_names(sample):
    gold = sample["Marta Okafor founded Brightwell in 1987."]

    def matched(system):
        return [counts.matched for counts in agreement([system], [gold]).values()]

    assert matched(changed(gold, "Theme", predicate="Product")) == [3, 3, 1, 0]
    assert matched(changed(gold, "Name", spans=(Span(0, 5),))) == [1, 1, 0, 0]
    assert matched(changed(gold, "company", predicate="city")) == [2, 2, 1, 1]
    assert matched(changed(gold, "YearOfCentury", predicate="DayOfMonth")) == [3, 2, 1, 1]
    assert agreement([replace(gold, clauses=())], [gold])["triples"] == Counts(0, 0, 1)


def test_a_wrong_context_costs_the_triple(sample):
    gold = sample["Every goat likes turnips."]
    assert agreement([changed(gold, "CONDITION", predicate="NEGATION")], [gold])["triples"] == Counts(0, 1, 1)


def test_other_texts_are_refused(sample):
    with pytest.raises(InputError, match=r"texts differ \(document 1\)"):
        agreement([sample["Anton sneezed."]], [sample["Kofi can juggle."]])
