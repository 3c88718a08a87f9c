import random
from dataclasses import replace
from itertools import pairwise

import pytest

from drsalign.drs import Clause, Document, Span
from drsalign.errors import InputError
from drsalign.formats.clauses import parse_clauses
from drsalign.scoring import Counts, Score, Share, evaluate, match_clauses, score_document
from drsalign.scoring.pairing import paired


def drs(clauses, text=None):
    document = next(parse_clauses(clauses.split(";")))
    return replace(document, text=text) if text else document


def scrambled(document, rng):
    names = sorted({name for clause in document.clauses for name in clause.variables})
    renaming = {name: f"v{number}" for name, number in zip(names, rng.sample(range(9999), len(names)), strict=True)}
    clauses = [clause.renamed(renaming) for clause in document.clauses]
    return replace(document, clauses=tuple(rng.sample(clauses, len(clauses))))


def unaligned(document):
    return replace(document, clauses=tuple(clause.aligned() for clause in document.clauses))


TWO = "b1 REF x1; b1 REF x2;"
DOGS = drs(
    'b1 REF x1 % The [0...3]; b1 dog "n.01" x1 % dog [4...7];'
    'b1 REF x2 % the [12...15]; b1 dog "n.01" x2 % dog [16...19]',
    "The dog and the dog.",
)


@pytest.mark.parametrize(
    ("system", "gold", "counts"),
    [
        ("b1 PartOf x1 x2; b1 Agent x1 x2", "b1 Part x2 x1; b1 Agent x1 x2", (2, 2, 2)),
        ("b1 PartOf x1 x2; b1 Agent x1 x2", "b1 Part x1 x2; b1 Agent x1 x2", (1, 2, 2)),
        ("b1 NEQ x1 x2; b1 Agent x1 x2", "b1 NEQ x2 x1; b1 Agent x1 x2", (2, 2, 2)),
        ("b1 TPR x1 x2; b1 Agent x1 x2", "b1 TPR x2 x1; b1 Agent x1 x2", (1, 2, 2)),
        ("b1 EQU x1 x2; b1 EQU x2 x1", "b1 EQU x1 x2", (1, 2, 1)),
        ('b1 EQU "now" x1', 'b1 EQU x1 "now"', (2, 2, 2)),
        ('b1 TPR "now" x1', 'b1 TPR x1 "now"', (1, 2, 2)),
        ('b1 auto "n.01" x1; b1 car "n.02" x2', 'b1 car "n.01" x1; b1 car "n.01" x2', (1, 2, 2)),
        ('b1 zzyzx "n.07" x1; b1 car "n.99" x2', 'b1 zzyzx "n.07" x1; b1 car "n.98" x2', (1, 2, 2)),
        ('b1 Theme x1 x2; b1 Of "speaker" "hearer"', 'b1 Theme x1 x2; b1 Of "speaker" "now"', (1, 2, 2)),
        ("b1 Theme x1 x2; b1 Theme x1 x2; b1 REF x1", "b1 Theme x1 x2; b1 Agent x1 x2", (1, 1, 2)),
        ("b1 REF x1; b1 REF x2", "b1 REF x3", (2, 2, 3)),
        ("b1 Agnet x1 x2; b1 Theme x1 x2", "b1 Agent x1 x2; b1 Theme x1 x2", (0, 1, 2)),
    ],
)
def test_what_counts_as_the_same_clause(system, gold, counts):
    assert score_document(drs(TWO + system), drs(TWO + gold)).clauses == Counts(*counts)


@pytest.mark.parametrize(
    "clauses",
    ["b1 EQU x1 x1", 'b1 Agent "speaker" "hearer"', "b1 SY1 x1 x2", 'b1 PRP x1 b2; b2 REF x3; b2 owl "n.01" x3'],
)
def test_odd_but_legal_clauses_match_themselves_in_any_order(clauses):
    gold = drs(TWO + clauses)
    for seed in range(10):
        assert score_document(scrambled(gold, random.Random(seed)), gold).exact == 1


@pytest.mark.parametrize("linked", [False, True])
def test_ten_like_conjuncts_match_their_copy(linked):
    clauses = []
    for n in range(10):
        box = f"b{n}" if linked else "b0"
        clauses += [f"{box} REF e{n}", f"{box} REF x{n}", f'{box} see "v.01" e{n}', f'{box} owl "n.01" x{n}']
        clauses += [f"{box} Theme e{n} x{n}", *([f"{box} CONTINUATION b{n + 1}"] * linked)]
    gold = drs(";".join(clauses))
    for seed in range(10):
        assert score_document(scrambled(gold, random.Random(seed)), gold).clauses.f1 == 1


def test_renaming_and_reordering_change_no_score(sample):
    rng = random.Random(0)
    for gold, other in zip(sample, rng.sample(sample, len(sample)), strict=True):
        thinned = replace(gold, clauses=tuple(c for c in gold.clauses if c.predicate == "REF" or rng.random() < 0.8))
        for system in (gold, thinned, other, unaligned(other)):
            assert score_document(scrambled(system, rng), scrambled(gold, rng)) == score_document(system, gold)


def test_alignments_and_earlier_pairs_do_not_change_clause_f1(sample):
    pairs = list(pairwise(sample))
    backwards = [score_document(unaligned(system), gold).clauses for system, gold in reversed(pairs)]
    assert [score_document(*pair).clauses for pair in pairs] == backwards[::-1]


def test_scores_add_up(sample):
    other = replace(sample[0], text="")
    first, second = score_document(other, sample[1]), score_document(sample[2], sample[2])
    total = Score() + first + second
    assert total == evaluate([other, sample[2]], [sample[1], sample[2]]).total
    assert (total.documents, total.exact, total.clauses) == (2, 1, first.clauses + second.clauses)
    assert sum((total.classes[name] for name in ("operators", "roles", "concepts")), Counts()) == total.clauses


def test_an_ill_formed_drs_is_one_noun_and_an_empty_one_is_nothing():
    broken = score_document(drs('b1 dog "n.01" x1'), DOGS)
    assert (broken.ill_formed, broken.classes["nouns"], broken.alignment) == (1, Counts(0, 1, 2), Share())
    empty = score_document(Document(""), DOGS)
    assert (empty.ill_formed, empty.clauses) == (0, Counts(0, 0, 2))


def test_ill_formed_gold_is_an_error():
    with pytest.raises(InputError, match="gold DRS is ill-formed: x1 has no REF"):
        score_document(DOGS, drs('b1 dog "n.01" x1'))


def test_the_match_names_clauses_by_their_index():
    system = drs('k REF y; k cat "n.01" y; k REF z; k dog "n.01" z; k dog "n.01" z')
    found = match_clauses(system, drs('b REF x; b dog "n.01" x; b Name x "rex"'))
    assert (found.pairs, found.missed, found.mapping) == ({2: 0, 3: 1, 4: 1}, [2], {"k": "b", "z": "x"})


def test_tied_maps_are_decided_by_alignment():
    for seed in range(10):
        assert score_document(scrambled(DOGS, random.Random(seed)), DOGS).alignment == Share(4, 4)


def test_the_ref_of_a_wrong_concept_is_still_judged():
    system = drs('b1 REF x1 % The [0...3]; b1 dog "n.01" x1 % dog [4...7]; b1 REF x2 % and [8...11]; b1 cat "n.01" x2')
    score = score_document(system, DOGS)
    assert (score.alignment, score.alignment_correct_drs) == (Share(2, 3), Share())
    assert score.aligned_clauses == Counts(2, 4, 4)


TEXT = "Ada says Ada is all right now, and so is Bo."
GOLD_TOKENS = {"Ada": "Ada [0...3]", "all right": "all~right [16...25]", "is now": "is [13...15] now [26...29]", "": ""}


@pytest.mark.parametrize(
    ("predicted", "wanted", "error", "authors"),
    [
        ("Ada [0...3]", "Ada", None, 1),
        ("Ada [0...3] Bo [41...43]", "Ada", None, 1),
        ("Bo [41...43] Ada [0...3]", "Ada", "other", 0),
        ("Ada [9...12]", "Ada", "wrong_occurrence", 1),
        ("says [4...8]", "Ada", "off_by_one", 0),
        ("sobs [4...8]", "Ada", "not_in_input", 0),
        ("Ada~says~Ada [0...12]", "Ada", "off_by_one", 0),
        ("", "Ada", "unaligned", 0),
        ("UNK [0...0]", "Ada", "unaligned", 0),
        ("right [20...25]", "all right", None, 1),
        ("now [26...29]", "all right", "multi_word", 0),
        ("now [26...29]", "is now", None, 0),
        ("now, [26...30]", "is now", None, 0),
        ("", "", None, 1),
        ("Ada [0...3]", "", None, 0),
    ],
)
def test_alignment_by_position_and_by_the_authors_convention(predicted, wanted, error, authors):
    score = score_document(drs(f"b REF x % {predicted}"), drs(f"b REF x % {GOLD_TOKENS[wanted]}", TEXT))
    assert score.alignment == score.alignment_correct_drs == (Share(int(not error), 1) if wanted else Share())
    assert list(score.alignment_errors) == ([error] if error else [])
    assert score.alignment_authors == Share(authors, 1)
    assert score.aligned_clauses.matched == (not error)


def test_a_parsers_spans_are_read_in_the_text():
    system = Document(TEXT, (Clause("b", "REF", ("x",), spans=(Span(9, 12),)),))
    score = score_document(system, drs("b REF x % Ada [0...3]", TEXT))
    assert (score.alignment_authors.right, score.alignment_errors) == (1, {"wrong_occurrence": 1})


@pytest.mark.parametrize("missing", [0, 17, -1])
def test_unpaired_documents_say_where_they_part(sample, missing):
    fewer = [document for document in sample if document is not sample[missing]]
    where = rf"part at document {missing % len(sample) + 1} \(gold:{sample[missing].line}\)"
    with pytest.raises(InputError, match=f"has {len(fewer)} DRSs, but gold has {len(sample)}.*{where}"):
        evaluate(fewer, sample)


def test_unrelated_files_are_not_said_to_part(sample):
    with pytest.raises(InputError, match=r"position\.$"):
        evaluate(sample[20:30], sample[:15])


def test_documents_with_the_same_ids_pair_by_id(sample):
    gold = [replace(document, id=f"p00/d{n:04}") for n, document in enumerate(sample)]
    assert all(ours is theirs for ours, theirs in paired(gold[::-1], gold))
