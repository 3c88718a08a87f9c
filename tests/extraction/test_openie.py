import cProfile
import csv
import doctest
import random
from dataclasses import replace

import pytest

import drsalign
from drsalign.drs import Clause, Document, Span
from drsalign.extraction import triples
from drsalign.extraction.openie import extractions


def shown(document):
    return [f"{found.subject} | {found.relation} | {found.object}" for found in extractions(document)]


SAMPLE = {
    "Priya repaired a kettle.": ["Priya | repaired | a kettle"],
    "The kettle was repaired by Priya.": ["The kettle | was repaired by | Priya"],
    "Anton sneezed.": [],
    "They will build a windmill.": ["They | will build | a windmill"],
    "Anton didn't sell the canoe.": ["Anton | didn't sell | the canoe"],
    "The cellar is not damp.": ["The cellar | is not | damp"],
    "Ingrid can't lift the anvil.": ["Ingrid | can't lift | the anvil"],
    "Marta Okafor founded Brightwell in 1987.": [
        "Marta Okafor | founded | Brightwell",
        "Marta Okafor | founded Brightwell in | 1987",
    ],
    "Ingrid said that she sold the windmill.": ["Ingrid | said | that she sold the windmill"],
    "Every goat likes turnips.": ["Every goat | likes | turnips"],
    "Kofi is very sleepy.": ["Kofi | is | very sleepy"],
    "Ingrid is afraid of lizards.": ["Ingrid | is afraid of | lizards"],
    "Did Ingrid feed the heron?": [],
    "Polish the trombone!": [],
    "Anton and Priya visited Tallinn.": ["Anton | visited | Tallinn", "Priya | visited | Tallinn"],
    "Ingrid gave Kofi a compass.": ["Ingrid | gave Kofi | a compass"],
    "A lizard hid under the wheelbarrow.": ["A lizard | hid under | the wheelbarrow"],
    "The bakery opened on March 9, 2004.": ["The bakery | opened on | March 9, 2004"],
}


@pytest.mark.parametrize("text", SAMPLE)
def test_sample(sample, text):
    assert shown(sample[text]) == SAMPLE[text]


ANN, MILL, OSLO = "a Ann female.n.02 Name b9", "m mill mill.n.01 b9", "o Oslo city.n.01 Name b9"
SOLD = "e sold sell.v.01 Agent=a Theme=m past"


@pytest.mark.parametrize(
    ("text", "items", "expected"),
    [
        ("Ann agreed to sell the mill.", f"{ANN}; {MILL}; g agreed agree.v.01 Agent=a Topic=p past; "
         "p agreed proposition.n.01; b1 agreed ATTRIBUTION b2; e sell sell.v.01 Agent=a Theme=m b2",
         ["Ann | agreed to sell | the mill"]),
        ("The mill can be sold to Ann and moved to Oslo.", f"{ANN}; {MILL}; {OSLO}; b1 can POSSIBILITY b2; "
         "e sold sell.v.01 Theme=m Recipient=a@to b2; f moved move.v.02 Theme=m Destination=o b2",
         ["The mill | can be sold to | Ann", "The mill | can be moved to | Oslo"]),
        ("The mill was sold.", f"{MILL}; e sold sell.v.01 Theme=m past", ["The mill | was | sold"]),
        ("Ann sold a mill near Oslo.", f"{ANN}; {MILL} Location=o@near; {OSLO}; {SOLD}",
         ["Ann | sold | a mill", "Ann | sold a mill near | Oslo"]),
        ("Ann, a pilot, sold the mill.", f"{ANN} EQU=p@,; p pilot pilot.n.01; {MILL}; {SOLD}",
         ["Ann | sold | the mill"]),
        ("Ann left. She sold\tthe  old\nmill.", f"{ANN}; s She female.n.02 ANA=a; {MILL}; "
         "e sold sell.v.01 Agent=s Theme=m past", ["Ann | sold | the old mill"]),
        # What is no plain fact shows it in its words, or is left out.
        ("Ann never sold the mill in Oslo.", f"{ANN}; {MILL}; {OSLO}; b1 never NEGATION b2; {SOLD} Location=o@in b2",
         ["Ann | never sold the mill in | Oslo"]),
        ("Ann sold no mill.", f"{ANN}; m mill mill.n.01 b2; b1 no NEGATION b2; {SOLD} b2", ["Ann | sold | no mill"]),
        ("It is false: Ann sold the mill.", f"{ANN}; {MILL}; b1 false NEGATION b2; {SOLD} b2", []),
        ("Rumour: Ann sold the mill.", f"{ANN}; {MILL}; b1 Rumour ATTRIBUTION b2; {SOLD} b2", []),
        ("Ann allegedly sold the mill.", f"{ANN}; {MILL}; b1 allegedly ATTRIBUTION b2; {SOLD} b2",
         ["Ann | allegedly sold | the mill"]),
        ("Ann sold the mill if Bo left Oslo.", f"{ANN}; {MILL}; {OSLO}; x Bo male.n.02 Name b9; b1 if CONDITION b2; "
         f"f left leave.v.01 Agent=x Theme=o past b2; b2 if CONSEQUENCE b3; {SOLD} b3",
         ["Ann | sold | the mill if Bo left Oslo"]),
        ("Ann sold the mill or the barn.", f"{ANN}; {MILL}; {SOLD}", ["Ann | sold | the mill or the barn"]),
        ("Neither Ann nor Bo sold the mill.", f"{ANN}; {MILL}; b1 Neither NEGATION b2; {SOLD} b2",
         ["Neither Ann nor Bo | sold | the mill"]),
        ("Ann sold the barn or the mill.", f"{ANN}; {MILL}; {SOLD}", []),
        ("Ann had no proof that Bo left.", f"{ANN}; b1 no NEGATION b2; e had have.v.01 Pivot=a Theme=x past b2; "
         "x proof proof.n.01 Topic=p@that b2; p that proposition.n.01 b2; b2 that ATTRIBUTION b3; "
         "y Bo male.n.02 Name b9; f left leave.v.01 Agent=y past b3", ["Ann | had | no proof that Bo left"]),
        ("Ann sold the mill in Oslo, not in Riga.", f"{ANN}; {MILL}; {OSLO}; r Riga city.n.01 Name; "
         f"{SOLD} Location=o@in Location=r@in", ["Ann | sold | the mill", "Ann | sold the mill in | Oslo"]),
        ("Ann never sold the mill in Oslo but near Riga.", f"{ANN}; {MILL}; {OSLO}; r Riga city.n.01 Name; "
         f"{SOLD} Location=o@in Location=r@near", ["Ann | never sold the mill in | Oslo"]),
        ("The mill was hauled in.", f"{MILL}; e hauled haul.v.01 Theme=m past", ["The mill | was | hauled in"]),
        ("There have been floods.", "e been be.v.01 Theme=x; x floods flood.n.01", ["There | have been | floods"]),
        ("Ann blamed herself.", f"{ANN}; e blamed blame.v.01 Agent=a Theme=a past", ["Ann | blamed | herself"]),
    ],
)  # fmt: skip
def test_the_rules(sketch, text, items, expected):
    assert shown(sketch(text, items)) == expected


def test_the_table(sample, tmp_path):
    documents = [sample["Anton sneezed."], sample["Priya repaired a kettle."], sample["Kofi is very sleepy."]]
    documents = [replace(document, id=name) for document, name in zip(documents, [None, None, "=a\tb"], strict=True)]
    drsalign.write(documents, tmp_path / "facts.tsv", "openie")
    with (tmp_path / "facts.tsv").open(encoding="utf-8", newline="") as file:
        header, repaired, sleepy = csv.reader(file, delimiter="\t")
    assert header == ["document", "confidence", "subject", "relation", "object"]
    assert repaired == ["1", str(triples(documents[1])[0].confidence), "Priya", "repaired", "a kettle"]
    assert sleepy[0] == "'=a\tb"


def test_damaged_drss_give_only_words_of_their_text(sample):
    rng, documents, seen = random.Random(0), list(sample.values()), 0
    for document in documents * 20:
        spans = [span for clause in document.clauses for span in clause.spans] + [Span(0, 1), Span(2, 99)]
        clauses = [clause for clause in document.clauses + rng.choice(documents).clauses[:4] if rng.random() < 0.9]
        clauses = [clause.aligned(rng.choice(spans)) if rng.random() < 0.15 else clause for clause in clauses]
        for found in extractions(replace(document, clauses=tuple(clauses))):
            assert found.subject and found.relation and found.object
            assert all(word in document.text for word in f"{found.subject} {found.relation} {found.object}".split())
            seen += 1
    assert seen > 200


def test_a_drs_without_alignments_gives_nothing(sample):
    document = sample["Priya repaired a kettle."]
    assert extractions(replace(document, clauses=tuple(clause.aligned() for clause in document.clauses))) == []


def test_the_work_is_linear_in_one_endless_sentence():
    def calls(size):
        clauses, phrase = [], "owls hoot at mills and "
        for n in range(size):
            owls, hoot, mills = ((Span(a, b).shifted(n * len(phrase)),) for a, b in [(0, 4), (5, 9), (13, 18)])
            clauses += [Clause("b1", "owl", ("x",), "n.01", owls), Clause("b1", "mill", (f"y{n}",), "n.01", mills)]
            clauses += [
                Clause("b1", "hoot", (f"e{n}",), "v.01", hoot),
                Clause("b1", "Agent", (f"e{n}", "x"), None, hoot),
            ]
            clauses += [Clause("b1", "Location", (f"e{n}", f"y{n}"), None, hoot)]
        with cProfile.Profile() as profile:
            assert extractions(Document(phrase * size, tuple(clauses)))
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(200) < 2.2 * calls(100)


def test_the_example_of_the_docs(root):
    page = (root / "docs/reference/openie.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(page, {}, "docs/reference/openie.md", None, 0)
    assert doctest.DocTestRunner(verbose=False).run(examples) == (0, 4)
