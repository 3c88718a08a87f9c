from dataclasses import replace

import pytest

from drsalign.extraction import entities
from drsalign.formats.sbn import parse_sbn


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Marta Okafor founded Brightwell in 1987.",
            [
                ("Marta Okafor", "person", "marta okafor"),
                ("Brightwell", "organisation", "brightwell"),
                ("1987", "time", "1987"),
            ],
        ),
        ("Zoë moved to Tromsø.", [("Zoë", "person", "zoë"), ("Tromsø", "place", "tromsø")]),
        ("The bakery opened on March 9, 2004.", [("March 9, 2004", "time", "2004-03-09")]),
        ("The ferry departs at 6:45.", [("6:45", "time", "06:45")]),
        ("There are twelve barrels in the cellar.", [("twelve barrels", "quantity", "12")]),
        ("Who painted the windmill?", []),
    ],
)
def test_sample(sample, text, expected):
    assert [(entity.text, entity.type, entity.value) for entity in entities(sample[text])] == expected


def test_an_amount_has_its_unit(sample):
    [price] = entities(sample["The compass cost forty euros."])
    assert (price.span, price.value, price.unit, price.concept) == ((17, 28), "40", "euro", "measure.n.02")


def test_pronouns_are_mentions(sample):
    assert entities(sample["Anton lost his tape measure."])[0].mentions == ((0, 5), (11, 14))
    assert entities(sample["Marta whistled. She was cheerful."])[0].mentions == ((0, 5), (16, 19))


def test_two_dates_on_one_referent_stay_apart(drs):
    lines = '1931: b1 time.n.08 t1; b1 YearOfCentury t1 "1931"\n1934: b1 YearOfCentury t1 "1934"'
    assert [entity.text for entity in entities(drs("From 1931 to 1934.", lines))] == ["1931", "1934"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("quantity.n.01 MOR +1 quantity.n.01 EQU 50 owl.n.01 Quantity -2", [("quantity", ">50")]),
        ("quantity.n.01 APX 900 owl.n.01 Quantity -1", [("quantity", "~900")]),
        ("owl.n.01 Quantity +", [("quantity", "many")]),
        ("owl.n.01 Quantity ?", []),
        ("time.n.08 DayOfMonth 3 EQU +1 time.n.08 MonthOfYear 4", [("time", "XXXX-04-03")]),
        ("time.n.08 TIN +2 day.n.03 TCT now day.n.03 TAB -1", [("time", "yesterday")]),
        ('state.n.04 Name "Latvia" state.n.04 ANA -1', [("place", "latvia")]),
        ('movie.n.01 Name "The Long Thaw"', [("other", "the long thaw")]),
    ],
)
def test_unaligned_sbn(line, expected):
    found = entities(replace(next(parse_sbn([line])), text=""))
    assert [(entity.type, entity.value) for entity in found] == expected
    assert all(entity.span is None and entity.text for entity in found)
