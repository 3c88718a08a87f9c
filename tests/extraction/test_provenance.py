from dataclasses import replace

from drsalign.drs import Clause, Document, Span
from drsalign.extraction import Sentence, entities, triples


def test_a_reported_triple_names_who_says_it(sample):
    said, sold = triples(sample["Ingrid said that she sold the windmill."])
    assert said.source is None
    assert (sold.source.text, sold.source.entity) == ("Ingrid", 0)


def test_a_participant_names_its_entity(sample):
    document = sample["Marta Okafor founded Brightwell in 1987."]
    [triple], found = triples(document), entities(document)
    assert [entity.number for entity in found] == [0, 1, 2]
    assert [part.entity for part in (triple.subject, triple.object, *triple.roles)] == [0, 1, 2]
    assert triples(sample["Priya repaired a kettle."])[0].object.entity is None


def test_a_triple_has_its_own_sentence(drs):
    document = drs("Kofi slept. Owls hooted.", "slept: b1 sleep.v.01 e1\nhooted: b1 hoot.v.01 e2")
    assert [t.sentence for t in triples(document)] == [
        Sentence("Kofi slept.", Span(0, 11)),
        Sentence("Owls hooted.", Span(12, 24)),
    ]
    unaligned = replace(document, clauses=tuple(clause.aligned() for clause in document.clauses))
    assert [t.sentence for t in triples(unaligned)] == [Sentence(), Sentence()]


def test_an_endless_sentence_is_cut_round_the_relation():
    document = Document("hoot " * 1000, (Clause("b1", "hoot", ("e1",), "v.01", (Span(2500, 2504),)),))
    assert triples(document)[0].sentence.span == (1500, 3500)
