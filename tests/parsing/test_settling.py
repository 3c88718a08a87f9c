import pytest

import drsalign
from drsalign.parsing.passages import passages
from drsalign.text.segmentation import Segmentation

VALUES = {
    "Inflation was -0.4%.": [("-0.4", "percent")],
    "Norvik earned -$5 million.": [("-5000000", "dollar")],
    "Tom walked 2 1/2 miles.": [("2.5", "mile")],
    "Two thirds of patients recovered.": [("0.6667", None)],
    "Norvik paid EUR90 million.": [("90000000", "euro")],
    "The laptop has 512 GB of storage.": [("512", "gigabyte")],
    "My score was around 730.": [("~730", None)],
    "No more than ten guests came.": [("<=10", None)],
    "The box weighs under 5 kg.": [("<5", "kilogram")],
    "The crate weighs between seven and nine kilograms.": [("7..9", "kilogram")],
    "The permit expired on 2023-08-17.": [("2023-08-17", None)],
    "The parcel arrived on 03/04/2019.": [("2019", None)],
    "It opened on 25/12/2019. Nobody liked the food or the wine. It closed for good on 03/04/2020, as we all feared.": [
        ("2019-12-25", None),
        ("2020-04-03", None),
    ],
    "The museum was closed from April to July 2015.": [("2015-04", None), ("2015-07", None)],
    "The fair runs from March 3 to 5, 2021.": [("2021-03-03", None), ("2021-03-05", None)],
    "Caesar died in 44 BC.": [("-0044", None)],
    "We met at 8 in the evening.": [("20:00", None)],
    "Call me at 555-123-4567.": [],
    "The shop is open 24/7.": [],
    "We use version 3.11.2.": [],
    "The repair took minutes.": [],
}


def values_of(document):
    return [
        (entity.value, entity.unit) for entity in drsalign.entities(document) if entity.type in ("time", "quantity")
    ]


@pytest.fixture(scope="module", params=["en", "en-small", "en-sbn"])
def parser(request, shipped):
    return shipped(request.param)


@pytest.fixture(scope="module")
def documents(parser):
    return list(parser.parse(VALUES))


def test_values_are_right_or_absent(documents):
    assert {document.text: values_of(document) for document in documents} == VALUES


def test_the_drs_is_well_formed_and_a_saved_file_keeps_its_values(documents, tmp_path):
    assert drsalign.check(documents) == []
    drsalign.write(documents, tmp_path / "saved")
    assert list(map(values_of, drsalign.read(tmp_path / "saved"))) == list(VALUES.values())


def test_an_amount_after_from_is_not_the_goal(parser):
    [document] = parser.parse(["Sales rose 4.5% to $12 million from $11 million."])
    roles = {role.text: role.role for role in drsalign.triples(document)[0].roles}
    assert (roles["$12 million"], roles["$11 million"]) == ("Goal", "Source")


def test_a_stand_in_has_the_span_of_its_value_and_leaves_the_text_its_words():
    text = "Norvik paid EUR90 million on 2023-08-17."
    [passage] = passages(Segmentation(text))
    assert passage.forms == ["Norvik", "paid", "$", "35", "on", "Tuesday", "."]
    assert [text[start:end] for start, end in passage.spans[2:6]] == ["EUR", "90 million", "on", "2023-08-17"]
    assert passage.written(1, 3) == "paid EUR90 million"
