from random import Random

import pytest

from drsalign.composition import clauses, nouns
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Word, to_document
from drsalign.composition.gold_parts import Harvest
from drsalign.composition.inflection import conjugate, pluralise
from drsalign.composition.lexicon import Entry, Frame, slots
from drsalign.composition.tense import Event
from drsalign.formats.clauses import parse_clauses


class Sparse(Scene):
    """A scene that adds nothing optional."""

    def chance(self, probability):
        return False

    grows = chance


@pytest.fixture
def scene():
    return Sparse(Random(0), Harvest([]))


def frame(concept, pattern):
    subject, *complements = slots(pattern)
    return Frame(Entry(concept.partition(".")[0], concept), subject, tuple(complements))


def spelled(phrase):
    document = to_document(phrase)
    return document.text, {str(c): " ".join(document.words(c)) for c in document.clauses if c.predicate != "REF"}


def past(scene, box, **features):
    return Event(scene.variable("e"), box, box, "past", time=scene.variable("t"), **features)


def test_an_object_relative_gives_its_head_the_objects_role(scene):
    box, found = scene.box(), frame("found.v.01", "Agent:person Theme:org")
    gap = clauses.Gap(found.complements[0], Referent("firm", box, "org"))
    text, evoked = spelled(clauses.predicate(scene, past(scene, box), found, Referent("ann", box, "person"), gap))
    assert text == "founded"
    assert {"b1 Agent e1 ann", "b1 Theme e1 firm", 'b1 TPR t1 "now"'} < evoked.keys()


def test_a_perfect_passive_has_its_tense_on_been(scene):
    box, passive = scene.box(), frame("steal.v.01", "Agent:person Theme:goods").passivised()
    phrase = clauses.predicate(scene, past(scene, box, perfect=True), passive, Referent("gold", box, "goods"))
    assert spelled(phrase) == (
        "had been stolen",
        {
            'b1 time "n.08" t1': "been",
            "b1 Time e1 t1": "been",
            'b1 TPR t1 "now"': "been",
            'b1 steal "v.01" e1': "stolen",
            "b1 Theme e1 gold": "stolen",
        },
    )


def test_negation_takes_the_event_and_leaves_the_time(scene):
    box = scene.box()
    event = past(scene, box, negation=Word("n't"))
    event.box = scene.subordinate(event.negation, box, "NEGATION")
    phrase = clauses.predicate(scene, event, frame("die.v.01", "Patient:person"), Referent("ann", box, "person"))
    assert spelled(phrase) == (
        "didn't die",
        {
            'b1 time "n.08" t1': "did",
            "b2 Time e1 t1": "did",
            'b1 TPR t1 "now"': "did",
            "b1 NEGATION b2": "n't",
            'b2 die "v.01" e1': "die",
            "b2 Patient e1 ann": "die",
        },
    )


def test_the_object_controls_an_infinitive(scene):
    box, urge = scene.box(), frame("urge.v.01", "Agent:org Recipient:person Topic:to")
    gap = clauses.Gap(urge.complements[0], Referent("ann", box, "person"))
    text, evoked = spelled(clauses.predicate(scene, past(scene, box), urge, Referent("firm", box, "org"), gap))
    assert text.startswith("urged to ")
    assert {
        "b1 Agent e1 firm",
        "b1 Recipient e1 ann",
        "b1 Topic e1 p1",
        "b1 ATTRIBUTION b2",
        "b2 Agent e2 ann",
    } < evoked.keys()


def test_a_pronoun_takes_the_first_referent_that_it_fits_and_can_see(scene):
    box = scene.box()
    hidden = Referent("x1", scene.box(box), "person", gender="male")
    first, second = (Referent(variable, box, "person", gender="female") for variable in ("x2", "x3"))
    scene.mentioned += [hidden, first, second]
    assert nouns.antecedent(scene, box, ("person",)) is first
    assert spelled([nouns.pronoun(first, box, nouns.OBJECT)]) == ("her", {'b1 female "n.02" x2': "her"})


def test_a_gold_verb_phrase_moves_to_a_new_subject(scene):
    lines = """%%% text: "Zed yawned loudly."
        b1 REF x1 % Zed [0...3]
        b1 Name x1 "zed" % Zed [0...3]
        b1 PRESUPPOSITION b2 % Zed [0...3]
        b1 male "n.02" x1 % Zed [0...3]
        b2 REF t7 % yawned [4...10]
        b2 time "n.08" t7 % yawned [4...10]
        b2 Time e7 t7 % yawned [4...10]
        b2 REF e7 % yawned [4...10]
        b2 yawn "v.01" e7 % yawned [4...10]
        b2 Agent e7 x1 % yawned [4...10]
        b2 REF s7 % loudly [11...17]
        b2 loudly "r.01" s7 % loudly [11...17]
        b2 Manner e7 s7 % loudly [11...17]"""
    [piece] = Harvest(parse_clauses(lines.splitlines())).predicates
    text, evoked = spelled(piece.placed(scene.variable, scene.box(), "ann"))
    assert text == "yawned loudly"
    assert (evoked["b1 Agent e1 ann"], evoked["b1 Manner e1 s1"]) == ("yawned", "loudly")


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("admit", "admits admitted admitting"),
        ("visit", "visits visited visiting"),
        ("die", "dies died dying"),
        ("agree", "agrees agreed agreeing"),
        ("argue", "argues argued arguing"),
        ("deny", "denies denied denying"),
        ("write", "writes wrote writing"),
        ("be", "is was being"),
    ],
)
def test_conjugation(lemma, forms):
    assert [conjugate(lemma, form) for form in ("present", "past", "ing")] == forms.split()


def test_plurals():
    singulars = ("city", "crisis", "spokeswoman", "human", "flower child", "church")
    assert list(map(pluralise, singulars)) == [
        "cities",
        "crises",
        "spokeswomen",
        "humans",
        "flower children",
        "churches",
    ]
