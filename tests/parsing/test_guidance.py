"""The graph follows whatever syntax it is given, and stays well-formed even if that is nonsense."""

import numpy as np
import pytest

import drsalign
from drsalign.drs.referee import faults
from drsalign.parsing.guidance.syntax import BEGINS, CONTINUES, NAME_TAGS, NameType, Relation, Syntax, WordClass
from drsalign.parsing.prediction import Prediction

SUBJECT, OBJECT, OBLIQUE, MODIFIER = Relation.SUBJECT, Relation.OBJECT, Relation.OBLIQUE, Relation.MODIFIER
SURE = 0.99


def syntax_of(forms, dependencies=(), names=None, verbs=()):
    """`dependencies` are (governor, dependent, relation), by the words. Any word in one is a noun, unless a verb."""
    size, at = len(forms) + 1, ["", *forms].index
    relations = np.zeros((size, size, len(Relation)), np.float32)
    classes = np.zeros((size, len(WordClass)), np.float32)
    tags = np.zeros((size, NAME_TAGS), np.float32)
    for governor, dependent, relation in dependencies:
        relations[at(governor), at(dependent), relation] = SURE
        classes[at(dependent), WordClass.NOUN] = SURE
    for verb in verbs:
        classes[at(verb), WordClass.VERB] = SURE
    for name, kind in (names or {}).items():
        first, *rest = name.split()
        tags[at(first), BEGINS[kind]] = SURE
        tags[at(first) + 1 : at(first) + 1 + len(rest), CONTINUES[kind]] = SURE
    for chances in relations, classes, tags:
        chances[..., 0] = 1 - chances.sum(-1)
    return Syntax(forms, relations, classes, tags)


@pytest.fixture
def guided(shipped, monkeypatch):
    """Parse with `make(forms)` in the place of the syntax head."""

    def parse(texts, make, model="en-small"):
        monkeypatch.setattr(Prediction, "_syntax", lambda self: [make(text.words.forms) for text in self.texts])
        documents = list(shipped(model).parse(texts))
        assert [faults(document) for document in documents] == [[]] * len(texts)
        return documents

    return parse


def links(document):
    """The pairs of lemmas that a clause joins, in either order."""
    lemmas = {clause.arguments[0]: clause.predicate for clause in document.clauses if clause.sense}
    return {frozenset(map(lemmas.get, clause.arguments)) for clause in document.clauses if len(clause.arguments) == 2}


@pytest.mark.parametrize("governor, relation, other", [("painted", OBLIQUE, "shed"), ("shed", MODIFIER, "paint")])
def test_a_phrase_goes_to_its_governor_and_to_no_verb_besides(guided, governor, relation, other):
    dependencies = [("painted", "girl", SUBJECT), ("painted", "shed", OBJECT), (governor, "garden", relation)]
    [document] = guided(
        ["The girl painted the shed in the garden."], lambda forms: syntax_of(forms, dependencies, verbs=["painted"])
    )
    assert {governor.removesuffix("ed") if relation is OBLIQUE else governor, "garden"} in links(document)
    assert other == "shed" or {other, "garden"} not in links(document)


def test_a_subject_is_the_one_that_syntax_says(guided):
    dependencies = [("chased", "cat", SUBJECT), ("chased", "dog", OBJECT)]
    [document] = guided(["The dog chased the cat."], lambda forms: syntax_of(forms, dependencies, verbs=["chased"]))
    [dog] = [clause.arguments[0] for clause in document.clauses if clause.predicate == "dog"]
    [role] = [clause.predicate for clause in document.clauses if clause.arguments[1:] == (dog,)]
    assert role not in ("Agent", "Causer")


@pytest.mark.parametrize(
    "names, expected",
    [
        ({"Alder Quay Morton": NameType.ORGANISATION}, [("Alder Quay Morton", "organisation")]),
        ({"Alder Quay Morton": NameType.PLACE}, [("Alder Quay Morton", "place")]),
        ({"Alder Quay": NameType.PLACE, "Morton": NameType.PERSON}, [("Alder Quay", "place"), ("Morton", "person")]),
    ],
)
def test_a_name_has_the_span_and_the_type_that_syntax_says(guided, names, expected):
    [document] = guided(["They like Alder Quay Morton."], lambda forms: syntax_of(forms, names=names))
    assert [(entity.text, entity.type) for entity in drsalign.entities(document)] == expected


@pytest.mark.parametrize(
    "words, names, expected",
    [
        ("Norvik , Inc rose", ["Norvik", "Inc"], {1: 4}),
        ("Norvik , Aldane rose", ["Norvik", "Aldane"], {1: 2, 3: 4}),
        ("on Mt . Aso", ["Aso"], {2: 5}),
        ("the Bank of trustees", ["Bank of"], {2: 3}),
    ],
)
def test_a_name_takes_its_affixes_and_never_ends_in_a_function_word(words, names, expected):
    assert syntax_of(words.split(), names=dict.fromkeys(names, NameType.ORGANISATION)).names == expected


@pytest.mark.parametrize(("kind", "expected"), [(NameType.PERSON, {1: 5}), (NameType.PLACE, {1: 3, 4: 5})])
def test_a_hyphen_does_not_part_a_persons_name(kind, expected):
    assert syntax_of(["Omar", "al", "-", "Amin"], names={"Omar al": kind, "Amin": kind}).names == expected


def test_an_adjective_gets_the_phrase_that_nothing_else_has(guided):
    dependencies = [("located", "road", OBLIQUE), ("road", "river", MODIFIER)]
    text = "The shop is located just off the river road."
    [document] = guided([text], lambda forms: syntax_of(forms, dependencies), "en")
    assert {"located", "road"} in links(document)


@pytest.mark.parametrize("model", ["en-small", "en-sbn"])
def test_nonsense_from_the_head_still_gives_sound_drss(guided, sample, model):
    random = np.random.default_rng(0)

    def nonsense(forms):
        size = len(forms) + 1
        shapes = (size, size, len(Relation)), (size, len(WordClass)), (size, NAME_TAGS)
        chances = (random.dirichlet([0.3] + [0.03] * (shape[-1] - 1), shape[:-1]) for shape in shapes)
        return Syntax(forms, *(own.astype(np.float32) for own in chances))

    for document in guided([document.text for document in sample[:40]], nonsense, model):
        assert document.clauses
        drsalign.triples(document)
