from dataclasses import replace
from statistics import fmean

import penman
import pytest
from penman.constant import evaluate

from drsalign.drs import Document
from drsalign.drs.referee import faults
from drsalign.errors import InputError
from drsalign.formats import read
from drsalign.formats.clauses import format_clauses, parse_clauses
from drsalign.formats.sbn import format_penman, one_line, parse_sbn, sbn_faults, to_clauses, to_sbn
from drsalign.scoring.smatch import smatch


def sbn(line):
    [document] = parse_sbn([line])
    return document


def drs(clauses, release="3.0.0", text=None):
    [document] = parse_clauses(clauses.split(";"), release)
    return replace(document, text=text) if text else document


def conditions(line):
    document = to_clauses(sbn(line), presuppose=False)
    return [str(clause) for clause in document.clauses if clause.predicate != "REF" and not clause.sense]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('sea.n.01 Name "Red Sea" MonthOfYear 5', ['b1 Name x1 "red~sea"', 'b1 MonthOfYear x1 "05"']),
        ("a.n.01 YearOfCentury '196X' TSU now", ['b1 YearOfCentury x1 "196X"', 'b1 TPR "now" x1']),
        ("a.n.01 TOP +1 BOT +1 MOR +1 b.n.01", ["b1 LEQ x1 x2", "b1 LEQ x2 x1", "b1 LES x2 x1"]),
        ("a.n.01 b.n.01 ANA -1 c.v.01 Agent -1", ["b1 Agent e3 x1"]),
        ("a.n.01 NEGATION <1 a.n.01 EQU -1 c.v.01 Agent -1", ["b1 NEGATION b2", "b2 Agent e3 x1"]),
        ("a.n.01 b.n.01 EQU -1", ["b1 EQU x2 x1"]),
        ("a.n.01 terra_incognita.n.01 EQU now TIN -1", ['b1 TIN "now" x1']),
        ("a.n.01 NEGATION <1 b.n.01 CONJUNCTION <2 c.v.01 Agent -2", ["b1 NEGATION b2", "b1 Agent e3 x1"]),
        (
            "a.n.01 NEGATION <1 b.n.01 CONJUNCTION <2 c.v.01 Agent -1",
            ["b1 NEGATION b2", "b1 CONTINUATION b3", "b3 Agent e3 x2"],
        ),
    ],
)
def test_sbn_to_clauses(line, expected):
    assert conditions(line) == expected
    assert not faults(to_clauses(sbn(line)))


@pytest.mark.parametrize(
    ("line", "moved"),
    [
        ("a.n.01 Attribute +1 NEGATION <1 b.a.01", "b2 Attribute x1 s2"),
        ("a.v.01 Theme +1 NEGATION <1 NEGATION <1 b.n.01", "b3 Theme e1 x2"),
        ("a.v.01 Time +1 CONTINUATION <1 time.n.08", "b2 Time e1 t2"),
        ("a.v.01 Proposition >1 Theme +1 CONTINUATION <0 b.n.01", "b2 Theme e1 x2"),
    ],
)
def test_an_edge_into_a_lower_box_moves_down_to_it(line, moved):
    document = to_clauses(sbn(line))
    assert moved in map(str, document.clauses)
    assert (faults(document), document.notes) == ([], ("Conditions moved down to the box of a referent (1).",))


def test_a_negated_attribute_stays_under_its_negation_both_ways():
    clauses = 'a REF x;a owl "n.01" x;a NEGATION b;b Attribute x s;b REF s;b dead "a.01" s'
    line = one_line(to_sbn(drs(clauses)))
    assert line == "owl.n.01 NEGATION <1 dead.a.01 AttributeOf -1"
    assert conditions(line) == ["b1 NEGATION b2", "b2 AttributeOf s2 x1"]


def test_a_loss_is_a_note_that_can_be_added_up():
    [loss] = to_clauses(sbn('a.n.01 EQU "Al" EQU "Bo"')).notes
    assert (loss, loss.kind, loss.times) == ("Names lost their capitals (2).", "Names lost their capitals", 2)


def test_names_get_a_presupposition_that_the_way_back_folds_away():
    line = 'female.n.02 Name "ada" NEGATION <1 doze.v.01 Agent -1'
    clauses = to_clauses(sbn(line))
    assert [str(clause) for clause in clauses.clauses if clause.box == "b3"] == [
        "b3 PRESUPPOSITION b1",
        "b3 REF x1",
        'b3 female "n.02" x1',
        'b3 Name x1 "ada"',
    ]
    assert "guessed" in clauses.notes[0]
    assert one_line(to_sbn(clauses)) == line
    assert "Presuppositions were lost (1)." in to_sbn(clauses).notes


def test_clauses_made_from_sbn_are_read_back():
    document = replace(sbn('book.n.01 Name "50% of the REF" %.n.01 Theme -1 EQU ""'), text="A\nbook")
    [again] = parse_clauses(format_clauses(to_clauses(document)).split("\n"), "4.0.0")
    assert (again, faults(again)) == (to_clauses(document), [])
    assert "Names lost their capitals (1)." in to_clauses(document).notes


def test_a_role_that_clauses_lack_is_noted():
    assert 'ill-formed: "Affectee"' in to_clauses(sbn("a.n.01 b.v.01 Affectee -1")).notes[-1]


OWL, HOOT = 'REF x;{0} owl "n.01" x', 'REF e;{0} hoot "v.01" e;{0} Agent e x'


def owl(box):
    return f"{box} {OWL.format(box)}"


def hoot(box):
    return f"{box} {HOOT.format(box)}"


@pytest.mark.parametrize(
    ("release", "clauses", "expected"),
    [
        ("2.2.0", f"{owl('p')};a NOT b;{hoot('b')}", "NEGATION <1 owl.n.01 hoot.v.01 Agent -1"),
        ("2.2.0", f"a IMP b c;{owl('b')};{hoot('c')}", "CONDITION <1 owl.n.01 CONSEQUENCE <1 hoot.v.01 Agent -1"),
        (
            "2.2.0",
            f"k DRS a;k DRS b;k NARRATION a b;{owl('a')};{hoot('b')}",
            "owl.n.01 CONTINUATION <1 hoot.v.01 Agent -1",
        ),
        (
            "3.0.0",
            f"{owl('a')};a DIS b c;{hoot('b')}",
            "owl.n.01 NEGATION <1 NEGATION <1 hoot.v.01 Agent -1 NEGATION <2",
        ),
        ("3.0.0", f"{owl('a')};a PRP x b;{hoot('b')}", None),
        ("3.0.0", f'{owl("a")};a TPR "now" x;a DayOfMonth x "03"', "owl.n.01 TSU now DayOfMonth 3"),
        ("3.0.0", f'{owl("a")};a Owner "speaker" x', "owl.n.01 entity.n.01 EQU speaker Owner -1"),
        ("3.0.0", 'a REF x;a Proposition "n.01" x', "Proposition.n.01"),
        ("3.0.0", f'{owl("a")};a pet "n.01" x', "owl.n.01 pet.n.01 EQU -1"),
        ("3.0.0", f"{owl('a')};{hoot('a')};a Attribute x e", "owl.n.01 hoot.v.01 Agent -1 AttributeOf -1"),
        ("4.0.0", f'{owl("a")};a REF e;a hoot "v.01" e;a AgentOf x e', "owl.n.01 hoot.v.01 Agent -1"),
        (
            "4.0.0",
            f"a NEGATION b;{owl('b')};b NEGATION c;a PRESUPPOSITION c;{hoot('c')}",
            "NEGATION <1 owl.n.01 NEGATION <1 hoot.v.01 Agent -1",
        ),
    ],
)
def test_clauses_to_sbn(release, clauses, expected):
    document = to_sbn(drs(clauses, release))
    if expected is None:
        assert "The SBN is ill-formed: there is a cycle" in document.notes[-1]
    else:
        assert (one_line(document), sbn_faults(document)) == (expected, [])


def test_concepts_follow_their_words_and_names_take_their_capitals():
    clauses = f'{hoot("a")};a REF x;a owl "n.01" x % Old~Sage [0...8];a Name x "old~sage" % Old~Sage [0...8]'
    document = to_sbn(drs(clauses.replace('"v.01" e', '"v.01" e % hoots [9...14]'), text="Old Sage hoots"))
    assert one_line(document) == 'owl.n.01 Name "Old Sage" hoot.v.01 Agent -1'


FIRM_PAID = (
    'p REF x;p company "n.01" x % Acme [0...4];p Name x "acme" % Acme [0...4];p PRESUPPOSITION a',
    'a REF e;a grow "v.01" e % grew [5...9];a Patient e x % grew [5...9]',
    'q PRESUPPOSITION a;q firm "n.01" x % firm [15...19]',
    'a REF f;a pay "v.01" f % paid [20...24];a Agent f x % paid [20...24]',
)


@pytest.mark.parametrize("parts", [FIRM_PAID, FIRM_PAID[::-1]])
def test_a_later_noun_is_an_anaphor_and_comes_back_as_the_same_referent(parts):
    document = to_sbn(drs(";".join(parts), text="Acme grew. The firm paid."))
    assert one_line(document) == 'company.n.01 Name "Acme" grow.v.01 Patient -1 firm.n.01 ANA -2 pay.v.01 Agent -1'
    nouns = [clause for clause in to_clauses(document).clauses if clause.sense == "n.01"]
    assert nouns[0].arguments == nouns[1].arguments


def test_a_later_name_stays_with_its_anaphor():
    later = 'q PRESUPPOSITION a;q company "n.01" x % AC [11...13];q Name x "ac" % AC [11...13]'
    document = to_sbn(drs(";".join([*FIRM_PAID[:2], later]), text="Acme grew. AC paid."))
    assert one_line(document).endswith('company.n.01 ANA -2 Name "AC"')


def test_a_pronoun_in_the_box_of_its_antecedent_is_an_anaphor():
    source = ";".join(FIRM_PAID).replace('q PRESUPPOSITION a;q firm "n.01" x % firm', 'p entity "n.01" x % it')
    document = to_sbn(drs(source.replace("[15...19]", "[17...19]"), text="Acme grew. Later it paid."))
    assert one_line(document).endswith("entity.n.01 ANA -2 pay.v.01 Agent -1")


def test_only_a_presupposed_noun_is_an_anaphor_and_only_where_the_dialect_has_them():
    source, text = ";".join(FIRM_PAID), "Acme grew. The firm paid."
    asserted = source.replace("q PRESUPPOSITION a;q firm", "a firm")
    assert "firm.n.01 EQU -2" in one_line(to_sbn(drs(asserted, text=text)))
    assert "firm.n.01 EQU -2" in one_line(to_sbn(drs(source, text=text), "4.0.0-sbn"))


def test_what_cannot_be_converted_is_noted():
    document = to_sbn(drs(f"{owl('a')};a Agnet x x;a NEGATION b;a CONTRAST b"))
    assert [note.split()[0] for note in document.notes] == ["Ill-formed", "Relations"]


def test_an_empty_document_stays_empty():
    assert to_sbn(Document("...")) == Document("...", (), "5.1.0")
    assert to_clauses(Document("...", (), "5.1.0")) == Document("...", (), "4.0.0")
    assert penman.decode(format_penman(Document(""))).triples == [("b1", ":instance", "box")]


def test_penman_holds_every_triple():
    line = 'a/b.n.01 Name "A \\ (B)" hope.v.01 Proposition >1 CONTINUATION <0 c.v.01 PartOf -2 NEGATION <1'
    graph = penman.decode(format_penman(replace(sbn(line), text="x ::id\ny", id="p01/d0002")))
    assert len(graph.triples) == smatch(sbn(line), sbn(line)).plain.gold
    assert {("s2", ":Proposition", "b2"), ("s3", ":PartOf", "s1"), ("b2", ":NEGATION", "b3")} <= set(graph.triples)
    assert evaluate(graph.attributes()[0].target) == "A \\ (B)"
    assert graph.metadata == {"id": "p01/d0002", "snt": "x : :id y"}


@pytest.mark.parametrize("name", ["Zoë", "Zoe\u0308", "東京", "😀"])
def test_penman_escapes_no_letter(name):
    written = format_penman(sbn(f'{name}/x.n.01 Name "{name}"'))
    assert f'(s1 / "{name}/x.n.01"' in written
    assert penman.decode(written).attributes()[0].target == f'"{name}"'


def test_penman_keeps_unlinked_boxes_and_names_a_fault():
    graph = penman.decode(format_penman(sbn("a.n.01 CONTINUATION <0 b.n.01 Agent +3")))
    assert {("b1", ":unlinked", "b2"), ("s2", ":Agent", '"+3"')} <= set(graph.triples)
    assert "does not exist" in graph.metadata["fault"]
    with pytest.raises(InputError, match="too deeply"):
        format_penman(sbn("NEGATION <1 " * 5000))


@pytest.fixture(scope="module")
def pairs(shared):
    """Each document of 4.0.0 dev, as SBN and as clauses."""
    folder = shared / "pmb/4.0.0/en/gold"
    clauses = {document.id: document for document in read(folder / "dev.txt", "4.0.0")}
    return [(document, clauses[document.id]) for document in read(folder / "dev.txt.sbn")]


def test_converted_gold_clauses_are_sound_and_close_to_gold_sbn(pairs):
    scores = [smatch(to_sbn(clauses, "4.0.0-sbn"), gold) for gold, clauses in pairs]
    assert all(score.system_well_formed for score in scores)
    assert fmean(score.plain.f1 for score in scores) > 0.98


def test_converted_gold_sbn_is_sound(pairs):
    assert not [fault for document, _ in pairs for fault in faults(to_clauses(document))]


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0"])
def test_gold_clauses_come_back_from_sbn_sound(shared, release):
    for gold in read(shared / f"pmb/{release}/en/gold/dev.txt", release):
        written = sbn(one_line(to_sbn(gold)))
        assert faults(written) == faults(to_clauses(written)) == [], gold.text
