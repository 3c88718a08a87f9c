"""A system's spans count in its own text, which may be tokenised, partly known, or not gold's at all."""

from dataclasses import replace

import pytest

from drsalign.drs import Clause, Document, Span
from drsalign.errors import InputError
from drsalign.formats.clauses import parse_clauses
from drsalign.formats.sbn import parse_sbn
from drsalign.scoring import Share, evaluate

TEXT = "Ann's son, I hear, doesn't like well-known dogs."
TOKENISED = "Ann 's son , I hear , does n't like well - known dogs ."
WORDS = ["Ann", "son", "hear", "n't", "like", "known", "dogs"]


def stated(text, words):
    """A DRS with a concept on each word, as a parser gives it."""
    clauses = []
    for number, word in enumerate(words):
        spans = (Span(text.index(word), text.index(word) + len(word)),)
        clauses += [Clause("b", "REF", (f"x{number}",)), Clause("b", f"c{number}", (f"x{number}",), "n.01", spans)]
    return Document(text, tuple(clauses))


def spelled(text, words):
    """The same, read from a clause file that does not state its text."""
    document = stated(text, words)
    lines = []
    for clause in document.clauses:
        comment = [f"{text[start:end]} [{start}...{end}]" for start, end in clause.spans]
        lines.append(" ".join([str(clause), "%", *comment]))
    return next(parse_clauses(lines))


def unaligned(document):
    return replace(document, clauses=tuple(clause.aligned() for clause in document.clauses))


@pytest.mark.parametrize("ours", [stated, spelled])
@pytest.mark.parametrize("theirs", [stated, spelled])
@pytest.mark.parametrize("texts", [(TOKENISED, TEXT), (TEXT, TOKENISED), (f"  {TEXT} ", TEXT)])
def test_spacing_makes_no_alignment_error(ours, theirs, texts):
    assert evaluate(ours(texts[0], WORDS), theirs(texts[1], WORDS)).alignment == Share(7, 7)


@pytest.mark.parametrize("ours", [stated, spelled])
def test_a_true_error_survives_the_move(ours):
    wrong = ["son", "Ann", *WORDS[2:]]
    assert evaluate(ours(TOKENISED, wrong), stated(TEXT, WORDS)).alignment == Share(5, 7)


def test_the_wrong_occurrence_is_not_moved_onto_the_right_one():
    system, gold = parse_clauses(["b REF x % Ada [9...12]", "", "b REF x % Ada [0...3]"])
    for text in gold.text, "Ada says Ada":
        assert evaluate(system, replace(gold, text=text)).alignment == Share(0, 1)


def test_a_word_that_the_system_made_up_is_an_alignment_error():
    system = spelled("Ann sobs loudly.", ["Ann", "loudly", "sobs"])
    evaluation = evaluate(system, stated("Ann says loudly.", ["Ann", "loudly", "Ann"]))
    assert (evaluation.alignment, evaluation.alignment_errors) == (Share(2, 3), {"not_in_input": 1})


def test_a_text_with_holes_still_pairs_once_a_file_states_it():
    system = spelled(TEXT, WORDS)
    assert evaluate(replace(system, text=str(system.text)), stated(TEXT, WORDS)).alignment == Share(7, 7)


@pytest.mark.parametrize("other", ["Ann is tall.", "Tom is not tall.", "Tom is small."])
def test_texts_that_differ_in_a_word_are_an_error(other):
    with pytest.raises(
        InputError, match=rf"texts differ \(document 1\).*\n  system: '{other}'\n  gold: 'Tom is tall.'"
    ):
        evaluate(stated(other, ["is"]), stated("Tom is tall.", ["is"]))


@pytest.mark.parametrize("ours", [stated, spelled, lambda *source: unaligned(stated(*source))])
def test_another_order_names_the_first_pair(ours):
    texts = ["Owls hoot", "Tom is tall", "Tom is small"]
    gold = [stated(text, text.split()) for text in texts]
    system = [ours(text, text.split()) for text in (texts[0], texts[2], texts[1])]
    with pytest.raises(InputError, match=r"texts differ \(document 2\)"):
        evaluate(system, gold)
    ids = [replace(document, id="".join(document.text.split())) for document in system + gold]
    assert evaluate(ids[:3], ids[3:]).f1 == 1


def test_alignments_to_an_unknown_text_are_an_error():
    with pytest.raises(InputError, match="texts differ"):
        evaluate(spelled("Owls hoot at night.", ["Owls", "hoot", "night"]), stated(TEXT, WORDS))


def test_unaligned_output_may_have_any_text_but_anothers():
    assert evaluate(unaligned(stated(f"{TOKENISED} </s>", WORDS)), stated(TEXT, WORDS)).f1 == 1


def test_sbn_in_another_order_is_an_error():
    gold = list(parse_sbn(["Owls.\towl.n.01", "Rain.\train.n.01"]))
    with pytest.raises(InputError, match="texts differ"):
        evaluate(gold[::-1], gold)
