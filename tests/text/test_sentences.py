import textwrap

import pytest

from drsalign.parsing.passages import passages
from drsalign.text.segmentation import Segmentation


def sentences(text):
    return [text[start:end] for start, end in Segmentation(text).sentences]


def read(text):
    return [text[words.spans[0].start : words.spans[-1].end] for words in passages(Segmentation(text))]


@pytest.mark.parametrize(
    "marked",
    [
        "The courier delivered approx. 40 boxes to the Univ. of Leeds.",
        "See Fig. 3 and No. 12, e.g. The Mill, by Smith et al. (2019).",
        "She said no. |Ten others agreed.",
        "It was sold to Acme Inc. |Its staff left.",
        "He joined Yahoo! in March. |it was fine.",
        "He left in 1990.[3][4] |She stayed. [citation needed] |Nobody knows why.",
        "1. Mix the flour. |2. Add the eggs.",
        "Sales fell. |$4 million was lost.",
        "Career\n\n|Quill joined Norvik.",
        "Career\n|Quill joined Norvik in 1990.",
        "The Long Road To The Northern Harbour\n|Quill joined Norvik in 1990.",
        "Acme Inc.\n|Revenue rose by a third in the year to March.",
        "# What we stand for\n|we sell boats.",
        "Police could find no proof that\nOmar stole the money.",
        "Police could find no proof that\r\nOmar stole the money.\r\n\r\n|He left.",
        "The inspector would not confirm\nOmar stole the money.",
        "We asked Dr.\nQuill about the boats in the harbour at Leeds.",
        "Duties:\n|- Tessa signs the orders\n|- Omar keeps the books\n|Norvik pays them both.",
        "* Tessa signs all orders from\n  Norvik\n|* omar keeps the books",
        "The harbour was closed by the storm\n- the third this year - on Monday.",
        "Tessa signs the orders\n|Omar keeps the books",
        "> Police could find no proof\n> that Omar stole the money.",
    ],
)
def test_boundaries(marked):
    assert sentences(marked.replace("|", "")) == [sentence.strip() for sentence in marked.split("|")]


@pytest.mark.parametrize("width", range(30, 130, 7))
def test_wrapping_changes_no_sentence(width):
    text = (
        "Tessa Quill joined Norvik Marine in March 1990, when Dr. Omar Haddad was still running the Leeds office. "
        "She moved to the U.S. Navy yard at Norfolk, Virginia, in 1994. Her deputy, J. R. Berg, stayed behind."
    )
    assert len(sentences(text)) == 3
    assert Segmentation(textwrap.fill(text, width)).sentences == Segmentation(text).sentences


def test_the_parser_reads_no_bullet_and_no_footnote():
    text = "## Duties\n1) Tessa signs.[7]\n(b) Omar pays\n• -5 is cold\n\nA. Berg left [sic]"
    assert read(text) == ["Duties", "Tessa signs.", "Omar pays", "-5 is cold", "A. Berg left [sic]"]
    assert read("5.") == ["5."]


def test_a_heading_is_not_read_with_a_short_sentence():
    assert read("Career\n\nQuill left.") == ["Career", "Quill left."]


@pytest.mark.parametrize(
    "text", ["", "\n\n", "---\n>\n", "]", ". ]", "a.\n\n[", "> \x1f a\n>\xa0> b", "😀\n\na\n\n😀", "-\n- a"]
)
def test_every_word_is_in_one_sentence(text):
    segmentation = Segmentation(text)
    assert [index for own in segmentation.sentence_words for index in own] == list(range(len(segmentation.words)))
    assert all(passages(segmentation))
