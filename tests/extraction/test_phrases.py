import pytest

from drsalign.extraction import triples
from drsalign.training.data.corpora import read_conllu

ANN = "a Ann female.n.02 Name"
SAW = f"{ANN}; e saw see.v.01 Experiencer=a Stimulus=x past"


@pytest.mark.parametrize(
    ("words", "items", "expected"),
    [
        ("a suspected spy", "x spy spy.n.01; s suspected suspect.v.01 Theme=x", "suspected spy"),
        ("the former owner", "x owner owner.n.01 Time=t@former; t former time.n.08", "former owner"),
        ("two thirds of patients", 'x patients patient.n.01 Quantity="2"@two', "two thirds of patients"),
        ("more than 5 owls", 'x owls owl.n.01 Quantity="5"@5', "more than 5 owls"),
        ("a piece of paper", "x piece piece.n.01", "piece of paper"),
        ("a well-fed owl", "x owl owl.n.01 Attribute=s@fed; s fed fed.a.01", "well-fed owl"),
        ("northern Spain", "x Spain country.n.02 Name Attribute=s@northern; s northern northern.a.01",
         "northern Spain"),
        ("half of search engine Findly",
         'x half half.n.01 Of=y@of; y search_engine search_engine.n.01 Name="findly"@Findly',
         "half of search engine Findly"),
        ("Salt (2009), Ember (2015) and Dune",
         "x and entity.n.01 Sub=p Sub=q Sub=r; p Salt movie.n.01 Name; q Ember movie.n.01 Name; r Dune movie.n.01 Name",
         "Salt (2009), Ember (2015) and Dune"),
        ("Oslo and then left", "x and entity.n.01 Sub=p; p Oslo city.n.01 Name", "Oslo"),
        ("groups of them", 'x groups group.n.01 Quantity="+"@of', "groups"),
        ("a plan to cut emissions", "x plan plan.n.01 Goal=c@to; c cut cut.v.01 Patient=y; y emissions emission.n.01",
         "plan to cut emissions"),
    ],
)  # fmt: skip
def test_a_participant_keeps_what_changes_the_claim(sketch, words, items, expected):
    assert triples(sketch(f"Ann saw {words}.", f"{SAW}; {items}"))[0].object.text == expected


def test_a_list_keeps_its_words_when_a_pronoun_refers_to_it(sketch):
    items = f"{ANN}; b Bo male.n.02 Name; x and entity.n.01 Sub=a Sub=b; y They person.n.01 ANA=x"
    [triple] = triples(sketch("Ann and Bo? They left.", f"{items}; e left leave.v.01 Agent=y past"))
    assert triple.subject.text == "Ann and Bo"


def test_parsed_text_has_whole_phrases_and_aligned_relations(shared, shipped):
    texts = [tree.text for tree in read_conllu(shared / "real/ewt/en_ewt-ud-dev.conllu")][::20]
    found = [triple for document in shipped("en-small").parse(texts) for triple in triples(document)]
    assert len(found) > 100
    assert all(triple.relation.span for triple in found)
    for part in (part for triple in found for part in (triple.subject, triple.object, *triple.roles)):
        if part and part.text:
            words = part.text.split()
            assert {"and", "or", "of", "to", "with", "for", "from"}.isdisjoint([words[0], words[-1]]), part.text


def test_a_long_list_keeps_every_member(sketch):
    names = [f"Member{number}" for number in range(60)]
    listed = f"{', '.join(names[:-1])} and {names[-1]}"
    items = [
        f"x and entity.n.01 {' '.join(f'Sub={name}' for name in names)}",
        *(f"{n} {n} male.n.02 Name" for n in names),
    ]
    assert triples(sketch(f"Ann saw {listed}.", "; ".join([SAW, *items])))[0].object.text == listed


@pytest.mark.parametrize(
    ("text", "items", "expected"),
    [
        ("To cut emissions is hard.", "e cut cut.v.01 Patient=x; x emissions emission.n.01", ("", "emissions")),
        ("The levels needed are high.", "e needed need.v.01 Theme=x; x levels level.n.01", ("", "levels")),
        ("The levels rose.", "e rose rise.v.01 Theme=x past; x levels level.n.01", ("levels", None)),
        ("Here comes the bus.", "e comes come.v.01 Theme=x past; x bus bus.n.01", ("bus", None)),
        ("Ann was stopped and searched.", f"{ANN}; e searched search.v.01 Theme=a past", ("", "Ann")),
        ("Ann was stopped but died.", f"{ANN}; e died die.v.01 Patient=a past", ("Ann", None)),
        ("Prices decline by half.", "e decline decline.v.01 Patient=x Value=y@by past; x Prices price.n.02; "
         "y half half.n.01", ("Prices", "half")),
        ("Ann studied with Bo.", f"{ANN}; e studied study.v.01 Agent=a Co-Agent=x@with past; x Bo male.n.02 Name",
         ("Ann", None)),
        ("Ann ran to catch the bus.", f"{ANN}; r ran run.v.01 Agent=a Goal=e@to past; e catch catch.v.01 Theme=x; "
         "x bus bus.n.01", ("Ann", "bus")),
        ("The sin of stealing gold.", "e stealing steal.v.01 Agent=p Theme=x; p of person.n.01; x gold gold.n.01",
         ("", "gold")),
    ],
)  # fmt: skip
def test_subject_and_object_follow_the_voice(sketch, text, items, expected):
    triple = triples(sketch(text, items))[-1]
    assert (triple.subject.text, triple.object and triple.object.text) == expected


def test_an_adjective_with_no_copula_is_the_span_of_its_relation(sketch):
    [triple] = triples(sketch("Soup lovely!", "x Soup soup.n.01 Attribute=s; s lovely lovely.a.01 past"))
    assert (triple.relation.lemma, triple.relation.span) == ("be", (5, 11))
