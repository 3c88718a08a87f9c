"""Kinds of sentence that the networks alone get wrong, through the shipped models."""

import pytest

import drsalign
from drsalign.drs.referee import faults


@pytest.fixture(params=["en", "en-small", "en-sbn"])
def parse(request, shipped):
    def parse(text):
        [document] = shipped(request.param).parse([text])
        assert faults(document) == []
        return document

    return parse


def triple(document, lemma):
    records = [found.to_json() for found in drsalign.triples(document)]
    [found] = [record for record in records if record["relation"]["lemma"] == lemma]
    return found


def fillers(document, lemma):
    """Those of the roles of a verb, but for its time."""
    [verb] = [term for term in document.structure().referents() if term.concept and term.concept.lemma == lemma]
    return [edge.target for edge in verb.outgoing if edge.label != "Time"]


@pytest.mark.parametrize("text, lemma", [("Tom helped his teacher.", "help"), ("Peter visited his aunt.", "visit")])
def test_a_possessor_is_not_the_one_possessed(parse, text, lemma):
    assert len(set(fillers(parse(text), lemma))) == 2


@pytest.mark.parametrize("text, lemma", [("The twins hate each other.", "hate"), ("We help one another.", "help")])
def test_a_reciprocal_gives_the_subject_a_second_role(parse, text, lemma):
    first, second = fillers(parse(text), lemma)
    assert first == second


@pytest.mark.parametrize(
    "text, lemma, roles, distinct",
    [
        ("Paul washed himself.", "wash", 2, 1),
        ("I cut myself.", "cut", 2, 1),
        ("He talks to himself.", "talk", 2, 1),
        ("She bought herself a hat.", "buy", 3, 2),
        ("Tom did it himself.", "do", 2, 2),
        ("He lives by himself.", "live", 1, 1),
    ],
)
def test_a_reflexive_is_the_subject_again_unless_it_only_adds_stress(shipped, text, lemma, roles, distinct):
    found = fillers(next(shipped("en-small").parse([text])), lemma)
    assert (len(found), len(set(found))) == (roles, distinct)


def test_a_definite_singular_is_a_particular_thing(parse):
    assert triple(parse("The eagle is white."), "be")["context"] == []


@pytest.mark.parametrize("text, lemma", [("Every man loves a woman.", "love"), ("Every student read a book.", "read")])
def test_every_is_not_no(parse, text, lemma):
    assert triple(parse(text), lemma)["context"] == ["universal"]


def test_a_negation_ends_with_its_sentence(parse):
    document = parse("Tom didn't come. He was sick.")
    assert triple(document, "come")["context"] == ["negation"]
    assert triple(document, "be")["context"] == []


def test_a_verb_stands_for_an_event_of_each_conjunct(shipped):
    [document] = shipped("en-small").parse(["Neither John nor Mary smokes."])
    assert sum(clause.predicate == "smoke" for clause in document.clauses) == 2


def test_how_much_asks_for_a_quantity(shipped):
    [document] = shipped("en-small").parse(["How much does this hat cost?"])
    assert {c.predicate for c in document.clauses if drsalign.Constant("?") in c.arguments} == {"Quantity", "Unit"}


def test_a_negated_text_may_end_on_its_last_predicate(parse):
    document = parse("The soup is not hot and salty")
    found = drsalign.triples(document)
    assert "salty" in [one.object.text for one in found if not one.factual]


@pytest.mark.parametrize("text", ["The tea is too hot.", "Our flat was too small."])
def test_too_alone_is_no_modal(parse, text):
    assert triple(parse(text), "be")["context"] == []


@pytest.mark.parametrize("text, lemma", [("Ann co-wrote the play.", "co-write"), ("He re-edited it.", "re-edit")])
@pytest.mark.parametrize("model", ["en", "en-small"])
def test_a_prefix_is_part_of_its_verb(shipped, model, text, lemma):
    assert len(fillers(next(shipped(model).parse([text])), lemma)) == 2


@pytest.mark.parametrize(
    "text, lemma, place, start",
    [
        ("If you are chosen, we will write to you.", "choose", "object", 3),
        ("I hope that they let me stay.", "stay", "subject", 21),
        ("Why do you want a goat?", "want", "subject", 7),
    ],
)
def test_speaker_and_hearer_are_found_at_their_own_pronoun(shipped, text, lemma, place, start):
    assert triple(next(shipped("en").parse([text])), lemma)[place]["span"][0] == start


def test_not_only_denies_nothing(parse):
    assert triple(parse("Ann not only wrote the play but also staged it."), "write")["context"] == []


@pytest.mark.parametrize("text, lemma", [("Every cat purrs.", "purr"), ("Every dog barks.", "bark")])
def test_every_is_no_denial(shipped, text, lemma):
    assert triple(*shipped("en-sbn").parse([text]), lemma)["context"] == ["universal"]


@pytest.mark.parametrize("text", ["Several Senators objected.", "The Cubans objected.", "Two Muslims objected."])
def test_people_of_a_kind_are_no_named_person_or_place(parse, text):
    assert {entity.type for entity in drsalign.entities(parse(text))}.isdisjoint({"person", "place"})


def test_a_town_is_not_its_state(parse):
    document = parse("She moved to Eugene, Oregon, in May.")
    places = [entity for entity in drsalign.entities(document) if entity.type == "place"]
    assert [(place.text, len(place.mentions)) for place in places] == [("Eugene", 1), ("Oregon", 1)]
    assert "PartOf" in {clause.predicate for clause in document.clauses}


def test_a_work_is_not_its_year(shipped):
    [document] = shipped("en-sbn").parse(["Her films include Dune Road (2007), Salt (2009) and Ember (2015)."])
    assert triple(document, "include")["object"]["text"].startswith("Dune Road")
    assert [entity.text for entity in drsalign.entities(document) if entity.type == "time"] == ["2007", "2009", "2015"]


@pytest.mark.parametrize("model", ["en", "en-small"])
@pytest.mark.parametrize("text", ["Tom read every book.", "Mary knows every student.", "Omar fed each goat."])
def test_an_object_with_every_is_the_condition_of_its_verb(shipped, model, text):
    [document] = shipped(model).parse([text])
    links = [clause for clause in document.clauses if clause.predicate in ("CONDITION", "CONSEQUENCE")]
    assert [link.predicate for link in links] == ["CONDITION", "CONSEQUENCE"]
    boxes = {clause.concept.pos: clause.box for clause in document.clauses if clause.concept}
    assert [link.arguments[0] for link in links] == [boxes["n"], boxes["v"]]


def test_a_verb_after_every_is_no_part_of_its_condition(shipped):
    [document] = shipped("en").parse(["Tom made every dog bark."])
    conditions = [clause.arguments[0] for clause in document.clauses if clause.predicate == "CONDITION"]
    [bark] = [clause for clause in document.clauses if clause.predicate == "bark"]
    assert bark.box not in conditions
