import pytest

from drsalign.parsing.passages import LONGEST_PASSAGE, passages
from drsalign.text.segmentation import Segmentation
from drsalign.text.words import Words


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("I can't, won't and cannot.", ["I", "ca", "n't", ",", "wo", "n't", "and", "can", "not", "."]),
        ("Tom’s dog doesnʼt", ["Tom", "'s", "dog", "does", "n't"]),
        ("$1,200.50 at 8:30pm on the 3rd", ["$", "1,200.50", "at", "8:30", "pm", "on", "the", "3rd"]),
        ("Jose\u0301\u00a0ran\u200b 👩‍👩‍👧 🇫🇷 👍🏽 ❤️", ["José", "ran"]),
        ("well-known hy\xadphen", ["well", "-", "known", "hyphen"]),
        ("ﬁnal oﬀer", ["final", "offer"]),
        ("\t\x00 \ufeff", []),
    ],
)
def test_forms(text, forms):
    assert Words.of(text).forms == forms


def test_spans_index_the_untouched_text():
    text = " 😀 Jose\u0301\u00a0isn’t"
    assert [text[start:end] for start, end in Words.of(text).spans] == ["Jose\u0301", "is", "n’t"]


def split(text):
    return [text[piece.spans[0].start : piece.spans[-1].end] for piece in passages(Segmentation(text))]


def test_sentences_end_at_stops_but_not_at_abbreviations():
    sentences = [
        "Dr. J. K. Moss left the U.S. Army at 5 p.m. on Friday.",
        '"Why?" she asked.',
        'He said "No."',
        "Prices rose 2.5% in the U.S.",
        "The end came (at last).",
    ]
    assert split(" ".join(sentences)) == sentences


def test_a_short_pair_of_sentences_stays_whole():
    assert split("Tom ran. Sue sat.") == ["Tom ran. Sue sat."]
    assert split("Tom ran. Sue sat. Ann hid.") == ["Tom ran.", "Sue sat.", "Ann hid."]


def test_an_endless_sentence_is_cut_at_pauses_and_loses_no_word():
    text = "the old dog saw a very small cat; " * 60
    parts = split(text)
    assert " ".join(parts) == text.strip()
    assert all(part.endswith(";") and len(Words.of(part)) <= LONGEST_PASSAGE for part in parts)


def test_punctuation_alone_is_no_piece():
    assert split("... ?!") == []
