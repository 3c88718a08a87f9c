import pytest

from drsalign.drs.notation import CLAUSES, SBN
from drsalign.parsing.candidates import find_candidates
from drsalign.text.words import Words


def offered(text, notation=CLAUSES):
    candidates = find_candidates(Words.of(text), notation)
    return {(candidates.label(0, index), candidates.items[index].length) for index in candidates.at(0)}


@pytest.mark.parametrize(
    ("text", "label", "length"),
    [
        ("geese fly", "goose.n.01", 1),
        ("took off early", "take_off.v.03", 2),
        ("chopped the tree down", "chop_down.v.01", 1),
        ("mothers-in-law", "mother-in-law.n.01", 5),
        ("blorfs", "blorf.n.01", 1),
        ("New York Times said", "new~york~times", 3),
        ("Cubans", "cuba", 1),
        ("three hundred and twenty-one cats", "321", 6),
        ("14.3 billion", "14300000000", 2),
        ("2,600.00", "2600", 1),
        ("374m", "374000000", 2),
        ("half a dozen", "6", 3),
        ("two and a half", "2.5", 4),
        ("twenty-second", "22", 3),
        ("3rd", "03", 1),
        ("Sept. 3", "09", 1),
        ("1970s", "197X", 1),
        ("seventies", "197X", 1),
        ("573", "0573", 1),
        ("10.40 P.M.", "22:40", 5),
        ("12 am", "00:00", 2),
        ("ten o'clock", "22:00", 4),
        ("ten minutes to eleven", "10:50", 4),
        ("half-past two", "02:30", 4),
        ("six-thirty", "18:30", 3),
        ("4 to 1", "4-1", 3),
        ("€5", "euro", 1),
        ("kilometres", "kilometer", 1),
        ("degrees Celsius", "degree~celsius", 2),
    ],
)
def test_spelling_of_clauses(text, label, length):
    assert (label, length) in offered(text)


def test_sbn_keeps_the_case_of_names_and_pads_nothing():
    assert ("New York", 2) in offered("New York", SBN)
    assert ("5", 1) in offered("May", SBN)


def test_a_stated_half_of_the_day_leaves_no_choice():
    assert {label for label, length in offered("7 pm") if ":" in label and length == 2} == {"19:00"}


def test_no_label_holds_a_double_quote():
    assert not any('"' in label for label, _ in offered('Tom "Tex" Moss'))
