from random import Random

import pytest

from drsalign.composition import clauses, nouns
from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Word, spell, to_document
from drsalign.composition.gold_parts import GoldParts
from drsalign.composition.inflection import conjugate, indefinite_article, pluralise
from drsalign.composition.lexicon import Entry, Frame
from drsalign.composition.tense import Event
from drsalign.drs.concept import Concept
from drsalign.formats.clauses import parse_clauses


class Sparse(Discourse):
    """A discourse that adds nothing optional."""

    def chance(self, probability):
        return False

    grows = chance


@pytest.fixture
def discourse():
    return Sparse(Random(0), GoldParts([]))


def frame(concept, pattern):
    return Frame.of(Entry(Concept(concept).lemma, Concept(concept)), pattern)


def spelled(phrase):
    document = to_document(*spell(phrase))
    return document.text, {str(c): " ".join(document.words(c)) for c in document.clauses if c.predicate != "REF"}


def past(discourse, box, **features):
    return Event(discourse.variable("e"), box, box, "past", time=discourse.variable("t"), **features)


def test_an_object_relative_gives_its_head_the_objects_role(discourse):
    box, found = discourse.box(), frame("found.v.01", "Agent:person Theme:org")
    gap = clauses.Gap(found.complements[0], Referent("firm", box, "org"))
    text, evoked = spelled(
        clauses.predicate(discourse, past(discourse, box), found, Referent("ann", box, "person"), gap)
    )
    assert text == "founded"
    assert {"b1 Agent e1 ann", "b1 Theme e1 firm", 'b1 TPR t1 "now"'} < evoked.keys()


def test_a_perfect_passive_has_its_tense_on_been(discourse):
    box, passive = discourse.box(), frame("steal.v.01", "Agent:person Theme:goods").passivised()
    phrase = clauses.predicate(discourse, past(discourse, box, perfect=True), passive, Referent("gold", box, "goods"))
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


def test_negation_takes_the_event_and_leaves_the_time(discourse):
    box = discourse.box()
    event = past(discourse, box, negation=Word("n't"))
    event.box = discourse.subordinate(event.negation, box, "NEGATION")
    phrase = clauses.predicate(discourse, event, frame("die.v.01", "Patient:person"), Referent("ann", box, "person"))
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


def test_the_object_controls_an_infinitive(discourse):
    box, urge = discourse.box(), frame("urge.v.01", "Agent:org Recipient:person Topic:to")
    gap = clauses.Gap(urge.complements[0], Referent("ann", box, "person"))
    text, evoked = spelled(clauses.predicate(discourse, past(discourse, box), urge, Referent("firm", box, "org"), gap))
    assert text.startswith("urged to ")
    assert {
        "b1 Agent e1 firm",
        "b1 Recipient e1 ann",
        "b1 Topic e1 p1",
        "b1 ATTRIBUTION b2",
        "b2 Agent e2 ann",
    } < evoked.keys()


def test_a_pronoun_takes_the_first_referent_that_it_fits_and_can_see(discourse):
    box = discourse.box()
    hidden = Referent("x1", discourse.box(box), "person", gender="male")
    first, second = (Referent(variable, box, "person", gender="female") for variable in ("x2", "x3"))
    discourse.mentioned += [hidden, first, second]
    assert nouns.antecedent(discourse, box, ("person",)) is first
    assert spelled([nouns.pronoun(first, box, nouns.OBJECT)]) == ("her", {'b1 female "n.02" x2': "her"})


def test_a_gold_verb_phrase_moves_to_a_new_subject(discourse):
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
    [excerpt] = GoldParts(parse_clauses(lines.splitlines())).predicates
    text, evoked = spelled(excerpt.placed(discourse.variable, discourse.box(), "ann"))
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
        ("veto", "vetoes vetoed vetoing"),
        ("outdo", "outdoes outdid outdoing"),
        ("radio", "radios radioed radioing"),
        ("quiz", "quizzes quizzed quizzing"),
        ("program", "programs programmed programming"),
        ("catch", "catches caught catching"),
        ("play", "plays played playing"),
        ("have", "has had having"),
        ("be", "is was being"),
    ],
)
def test_conjugation(lemma, forms):
    assert [conjugate(lemma, form) for form in ("present", "past", "ing")] == forms.split()


PLURALS = """city>cities, crisis>crises, spokeswoman>spokeswomen, human>humans, flower child>flower children,
    church>churches, housewife>housewives, bookshelf>bookshelves, monarch>monarchs, veto>vetoes, epoch>epochs,
    quick march>quick marches, thief>thieves, gentleman>gentlemen, tradesman>tradesmen, mine>mines, famine>famines,
    alter ego>alter egos, attorney general>attorneys general, field general>field generals, yen>yen, person>people,
    aircraft>aircraft"""


@pytest.mark.parametrize("pair", PLURALS.split(","), ids=str.strip)
def test_plurals(pair):
    singular, plural = pair.strip().split(">")
    assert pluralise(singular) == plural


@pytest.mark.parametrize(
    "phrase",
    ["an hour", "a European", "a unit", "an uninformed", "an onerous", "an 80-year-old", "an 1890", "a 1990", "a “"],
)
def test_the_article_follows_the_sound(phrase):
    article, word = phrase.split()
    assert indefinite_article(word) == article


def test_a_word_introduces_each_of_its_own_referents_once(discourse):
    word = discourse.introduce(Word("oldest"), discourse.box(), "Attribute ann ?s", "Degree ?s ?s2")
    assert {condition for _, condition in word.conditions} == {"REF s1", "REF s2", "Attribute ann s2", "Degree s2 s1"}
