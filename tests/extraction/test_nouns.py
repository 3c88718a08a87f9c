from dataclasses import replace

import pytest

from drsalign.extraction import triples
from drsalign.extraction.nouns import ROLES

NORVIK, TESSA = "n Norvik company.n.01 Name", "t Tessa_Quill female.n.02 Name"
FOUNDER = "r founder founder.n.02 Of=n@'s"
DENIED = "a Ann female.n.02 Name; b1 not NEGATION b2; e meet meet.v.01 Agent=a Theme=x past b2"


def relations(document):
    found = [triple for triple in triples(document) if triple.object and triple.object.role in ROLES]
    return [" | ".join([t.subject.text, t.relation.lemma, t.object.text, *t.context]) for t in found]


@pytest.mark.parametrize(
    ("text", "items", "expected"),
    [
        ("Norvik's founder, Tessa Quill.",
         f"{NORVIK}; {TESSA} b3; {FOUNDER} b2; p founder person.n.01 Role=r EQU=t@, b2",
         ["Tessa Quill | be | Norvik's founder"]),
        ("Tessa Quill, Norvik's founder.", f"{NORVIK}; {TESSA} EQU=r@,; {FOUNDER}",
         ["Tessa Quill | be | Norvik's founder"]),
        ("Norvik founder and chair Tessa Quill.",
         f"{NORVIK}; {TESSA} Role=r@founder Role=c@chair; r founder founder.n.02 Of=n@Norvik; c chair chair.n.04",
         ["Tessa Quill | be | Norvik founder", "Tessa Quill | be | chair"]),
        ("Former President Tessa Quill.", f"{TESSA} Title=r@President; r President president.n.01 Time=f@Former; "
         "f Former time.n.08", ["Tessa Quill | be | Former President"]),
        ("Oil producer BP.", 'x producer producer.n.01 Theme=o@Oil Name="bp"@BP; o Oil oil.n.01',
         ["BP | be | Oil producer"]),
        ("Norvik's old mill.", f"{NORVIK}; x mill mill.n.01 Owner=n@'s Attribute=s@old; s old old.a.01",
         ["Norvik | have | old mill"]),
        ("Mrs Tessa Quill.", f"{TESSA} Title=r@Mrs; r Mrs mrs.n.01", []),
        ("Norvik's arrival.", f"{NORVIK}; x arrival arrival.n.01 Of=n@'s", []),
        ("Women's shoes.", "w Women woman.n.01; x shoes shoe.n.01 User=w@'s", []),
        ("A study (Tessa Quill).", f"{TESSA}; x study study.n.01 EQU=t@(", []),
        ("Norvik, Oslo.", f"{NORVIK} EQU=o@,; o Oslo city.n.01 Name", []),
        # An anaphor is an identity too.
        ("Norvik grew, and so the firm hired.", f"{NORVIK}; x firm firm.n.01 EQU=n", []),
    ],
)  # fmt: skip
def test_nouns_give_relations(sketch, text, items, expected):
    assert relations(sketch(text, items)) == expected


@pytest.mark.parametrize(
    ("words", "items", "expected"),
    [
        ("Omar, a pilot", "x Omar male.n.02 Name EQU=y@, b3; y pilot pilot.n.01 b2", ["Omar | be | pilot"]),
        ("Omar's son", "o Omar male.n.02 Name b3; x son son.n.01 Of=o@'s b4", ["Omar | have | son"]),
        ("any farmer's son", "o farmer farmer.n.01 b2; x son son.n.01 Of=o@'s b4", ["farmer | have | son | negation"]),
        ("a guest, a pilot", "x guest guest.n.01 EQU=y@, b2; y pilot pilot.n.01 b2", ["guest | be | pilot | negation"]),
    ],
)
def test_only_what_is_presupposed_escapes_a_denial(sketch, words, items, expected):
    assert relations(sketch(f"Ann did not meet {words}.", f"{DENIED}; {items}")) == expected


def test_a_description_links_two_entities_and_needs_its_words(sketch):
    document = sketch("Norvik's founder Tessa Quill.", f"{NORVIK}; {TESSA} Role=r@founder; {FOUNDER}")
    [triple] = triples(document)
    assert (triple.subject.entity, [(role.text, role.entity) for role in triple.roles]) == (1, [("Norvik", 0)])
    assert (triple.relation.text, triple.relation.span) == ("founder", (9, 16))
    assert triples(replace(document, clauses=tuple(clause.aligned() for clause in document.clauses))) == []


def test_a_possessed_noun_may_be_a_final_s(sketch):
    document = sketch("Norvik's S", f"{NORVIK}; r S letter.n.02 Of=n@'s")
    assert [relation.split(" | ")[:2] for relation in relations(document)] == [["Norvik", "have"]]
