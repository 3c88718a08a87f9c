import random

import pytest

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.referee import faults, is_connected
from drsalign.drs.repair import repair
from drsalign.errors import InputError
from drsalign.formats import read
from drsalign.formats.clauses import parse_clauses
from drsalign.seq2seq.targets import UNKNOWN, linearise, restore


def assert_round_trip(document):
    generated, notes = restore(linearise(document, aligned=True))
    names = {}
    for item, clause in zip(generated, document.clauses, strict=True):
        names.update(zip(item.clause.variables, clause.variables, strict=True))
        assert item.unaligned == (not clause.spans)
        assert item.unaligned or item.offset == clause.spans[0].start
    assert not notes
    assert len(set(names.values())) == len(names)
    assert tuple(item.clause.renamed(names) for item in generated) == document.clauses


def test_the_sample_round_trips(root):
    for document in read(root / "data/sample/train.txt"):
        assert_round_trip(document)


@pytest.mark.parametrize("name", ["3.0.0/train", "3.0.0/dev", "3.0.0/test", "2.2.0/dev", "4.0.0/dev"])
def test_gold_round_trips(shared, name):
    release, split = name.split("/")
    for document in read(shared / f"pmb/{release}/en/gold/{split}.txt", release):
        assert_round_trip(document)


def test_a_second_ref_and_a_forward_reference_survive():
    [document] = parse_clauses(["b1 Agent e1 x1", "b1 REF x1", "b1 REF e1", "b1 NEGATION b2", "b2 REF x1"])
    assert " ".join(linearise(document)) == "$NEW Agent @2 @1 *** $0 REF *** $0 REF *** $0 NEGATION $NEW *** $0 REF @-1"
    assert_round_trip(document)


@pytest.mark.parametrize("word", ["%", "***", "UNK", "\\", "$NEW", UNKNOWN])
def test_a_word_that_is_also_notation_survives(word):
    clause = Clause("b1", "REF", ("x1",), spans=(Span(0, len(word)),))
    [item], _ = restore(linearise(Document(word, (clause,)), aligned=True))
    assert (item.clause, item.word) == (clause, word)


def test_what_cannot_be_written_is_refused():
    with pytest.raises(InputError, match="x1 has no REF"):
        linearise(Document("", (Clause("b1", "Name", ("x1", Constant("ada"))),)))
    with pytest.raises(InputError, match="at most 1160"):
        linearise(Document("", tuple(Clause("b1", "REF", (f"x{n}",)) for n in range(400))))


def test_a_dropped_clause_still_counts_its_new_box():
    generated, notes = restore(f'$NEW REF *** $NEW {UNKNOWN} "n.01" @0 *** $-1 NEGATION $0 *** $-7 REF'.split())
    assert [str(item.clause) for item in generated] == ["b1 REF x1", "b1 NEGATION b2", "b1 REF x2"]
    assert len(notes) == 2


def test_any_tokens_are_repaired_into_a_well_formed_drs(root):
    rng = random.Random(0)
    sequences = [linearise(document, aligned=True) for document in read(root / "data/sample/train.txt")]
    vocabulary = [token for tokens in sequences for token in tokens] + [UNKNOWN] * 100
    for tokens in sequences * 6:
        rate = rng.choice([0.03, 0.2, 1])
        generated, _ = restore([rng.choice(vocabulary) if rng.random() < rate else token for token in tokens])
        damaged = Document("", tuple(item.clause for item in generated))
        repaired = repair(damaged)
        assert not faults(repaired) and is_connected(repaired)
        assert bool(repaired.notes) == (repaired.clauses != damaged.clauses)


def test_a_loop_is_repaired_by_one_merge():
    lines = ["b1 REF x1", 'b1 cat "n.01" x1', "b1 NEGATION b2", "b2 NEGATION b3", "b3 PRESUPPOSITION b2"]
    [document] = parse_clauses(lines)
    assert [str(clause) for clause in repair(document).clauses] == lines[:3]
