import numpy as np
import pytest

from drsalign.drs import Span
from drsalign.errors import InputError
from drsalign.seq2seq.alignment import Aligner, is_alignable
from drsalign.seq2seq.targets import UNKNOWN, restore
from drsalign.text.words import Words

TEXT = "The dog saw the dog."


def spans(aligner, alignment, peaks=(0,) * 7):
    """Align one REF, where step `i` attends to position `peaks[i]`; 0 is the start symbol."""
    [generated], _ = restore(f"$NEW REF {alignment}".split())
    attention = np.eye(8)[list(peaks)] + np.linspace(0.01, 0, 8)
    return aligner.align(generated, attention, Words.of(TEXT)).spans


@pytest.mark.parametrize(
    ("alignment", "start"),
    [("% dog 4 7", 4), ("% dog 15 18", 16), ("% Saws 0 1", 8), ("% never~saw 0 9", 8), (f"% {UNKNOWN} 8 11", 8)],
)
def test_a_generated_word_is_matched_to_the_input(alignment, start):
    assert spans(Aligner("end-to-end"), alignment) == (Span(start, start + 3),)


def test_the_row_and_the_alignment_tokens_can_be_chosen():
    peaks = [2, 0, 3, 5, 5, 5, 0]
    assert spans(Aligner("combined", "producing", "none"), "% x 0 1", peaks) == (Span(4, 7),)
    assert spans(Aligner("combined", "fed-back", "none"), "% x 0 1", peaks) == (Span(8, 11),)
    assert spans(Aligner("combined", "fed-back", "all"), "% x 0 1", peaks) == (Span(16, 19),)
    assert spans(Aligner("combined", "producing", "word"), "% x 0 1", [2, 2, 2, 3, 2, 2, 2]) == (Span(8, 11),)


def test_attention_on_the_full_stop_or_the_end_symbol_is_passed_over():
    assert spans(Aligner("attention", "fed-back", "all"), "% x 0 1", [6, 6, 6, 7, 7, 7, 3]) == (Span(8, 11),)


def test_only_plain_attention_cannot_leave_a_clause_unaligned():
    found = [bool(spans(Aligner(method), "% UNK 0 0")) for method in ("attention", "end-to-end", "combined")]
    assert found == [True, False, False]


def test_words_slice_the_untouched_text():
    text = " Zoe\u0308\u00a0can’t pay 50% 🙂."
    words = Words.of(text)
    assert [text[slice(*span)] for span in words.spans] == ["Zoe\u0308", "ca", "n’t", "pay", "50", "%", "."]
    assert [form for form in words.forms if not is_alignable(form)] == ["."]


def test_an_unknown_method_is_refused():
    with pytest.raises(InputError, match="Choose from attention"):
        Aligner("magic")
