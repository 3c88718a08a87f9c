import cProfile
import random
import re
from dataclasses import replace

import pytest

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.extraction import entities, triples
from drsalign.extraction.nouns import ROLES
from drsalign.formats import read
from drsalign.formats.sbn import parse_sbn, to_sbn


def shown(document):
    lines = []
    for triple in triples(document):
        parts = [triple.subject.text, triple.relation.lemma, triple.object.text if triple.object else "-"]
        roles = [f"{role.role}={role.text}" for role in triple.roles]
        lines.append(" ".join([" | ".join(parts), *roles, *(f"!{context}" for context in triple.context)]))
    return lines


def sbn(text, line):
    return replace(next(parse_sbn([line])), text=text)


SAMPLE = {
    "Priya repaired a kettle.": ["Priya | repair | kettle"],
    "The kettle was repaired by Priya.": ["Priya | repair | kettle"],
    "Anton sneezed.": ["Anton | sneeze | -"],
    "You dropped my thimble.": ["You | drop | my thimble"],
    "They will build a windmill.": ["They | build | windmill !future"],
    "Anton didn't sell the canoe.": ["Anton | sell | canoe !negation"],
    "No heron sneezed.": ["heron | sneeze | - !negation"],
    "The cellar is not damp.": ["cellar | be | damp !negation"],
    "Ingrid can't lift the anvil.": ["Ingrid | lift | anvil !negation !possibility"],
    "You must feed the goat.": ["You | feed | goat !necessity"],
    "Marta Okafor founded Brightwell in 1987.": ["Marta Okafor | found | Brightwell Time=1987"],
    "Ingrid said that she sold the windmill.": [
        "Ingrid | say | she sold the windmill",
        "Ingrid | sell | windmill !attribution",
    ],
    "If the pond freezes, Anton will skate.": ["pond | freeze | - !condition", "Anton | skate | - !condition !future"],
    "Every goat likes turnips.": ["goat | like | turnips !universal"],
    "Priya is a geologist.": ["Priya | be | geologist"],
    "A rusty hinge squeaked.": ["rusty hinge | squeak | -"],
    "Kofi is very sleepy.": ["Kofi | be | very sleepy"],
    "Ingrid is afraid of lizards.": ["Ingrid | afraid | lizards"],
    "Did Ingrid feed the heron?": ["Ingrid | feed | heron !question"],
    "Polish the trombone!": ["hearer | polish | trombone !command"],
    "Anton and Priya visited Tallinn.": ["Anton and Priya | visit | Tallinn"],
    "The canoe sank because it leaked.": ["canoe | sink | -", "canoe | leak | -"],
    "Ingrid gave Kofi a compass.": ["Ingrid | give | compass Recipient=Kofi"],
    "Priya's uncle grows radishes.": ["Priya | have | uncle", "Priya's uncle | grow | radishes"],
    "A lizard hid under the wheelbarrow.": ["lizard | hide | - Location=under the wheelbarrow"],
    "The bakery opened on March 9, 2004.": ["bakery | open | - Time=March 9, 2004"],
    "Either Anton snored or the hinge squeaked.": ["Anton | snore | - !disjunction", "hinge | squeak | - !disjunction"],
}


@pytest.mark.parametrize("text", SAMPLE)
def test_sample(sample, text):
    assert shown(sample[text]) == SAMPLE[text]


def test_a_repeated_word_and_the_speaker_have_their_own_spans(sample):
    [chase] = triples(sample["The goat chased the goat."])
    assert (chase.subject.span, chase.object.span) == ((4, 8), (20, 24))
    assert triples(sample["I borrowed a trombone."])[0].subject.span == (0, 1)


PAST = 'b1 time.n.08 t1; b1 TPR t1 "now"; b1 Time e1 t1'
OWL, KOFI = "b2 owl.n.01 x1", 'b3 male.n.02 x2; b3 Name x2 "kofi"'


@pytest.mark.parametrize(
    ("text", "verb", "roles", "expected"),
    [
        ("The owl startled Kofi.", "startled", "Stimulus Experiencer", "owl | startle | Kofi"),
        ("Kofi was startled by the owl.", "startled", "Stimulus Experiencer", "owl | startle | Kofi"),
        ("Kofi admired the owl.", "admired", "Stimulus Experiencer", "Kofi | admire | owl"),
        ("The owl was admired by Kofi.", "admired", "Stimulus Experiencer", "Kofi | admire | owl"),
        ("Kofi received the owl.", "received", "Theme Recipient", "Kofi | receive | owl"),
        ("Kofi approached the owl.", "approached", "Destination Theme", "Kofi | approach | owl"),
        ("Kofi perished from the owl.", "perished", "Causer Patient", "Kofi | perish | - Causer=owl"),
        ("The owl was captured near Kofi.", "captured", "Theme Location", " | capture | owl Location=Kofi"),
    ],
)
def test_the_subject_is_the_logical_one(drs, text, verb, roles, expected):
    of_owl, of_kofi = roles.split()
    event = f"b1 {expected.split(' | ')[1]}.v.01 e1; b1 {of_owl} e1 x1; b1 {of_kofi} e1 x2; {PAST}"
    assert shown(drs(text, f"owl: {OWL}\nKofi: {KOFI}\n{verb}: {event}")) == [expected]


def test_presupposed_content_escapes_negation_unless_it_is_bound(drs):
    def hooting(bearer):
        return f"owl: {bearer}\nhooted: b2 hoot.v.01 e2; b2 Agent e2 x1; b2 PRESUPPOSITION b4"

    rest = "\nnever: b1 NEGATION b4\nslept: b4 sleep.v.01 e1; b4 Agent e1 x1"
    text = "The owl that hooted never slept."
    assert shown(drs(text, hooting(OWL) + rest)) == ["owl | hoot | -", "owl | sleep | - !negation"]
    assert all(triple.negated for triple in triples(drs(text, hooting("b4 owl.n.01 x1") + rest)))


def test_a_role_under_negation_gives_a_triple_of_its_own(drs):
    lines = f"Kofi: {KOFI}\nowl: {OWL}\nfed: b1 feed.v.02 e1; b1 Agent e1 x2; b1 Recipient e1 x1; {PAST}"
    lines += "\nnot: b1 NEGATION b4\ngoat: b4 goat.n.01 x3; b4 Recipient e1 x3"
    expected = ["Kofi | feed | owl", "Kofi | feed | goat !negation"]
    assert shown(drs("Kofi fed the owl, not a goat.", lines)) == expected


def test_negation_ends_with_its_sentence(drs):
    lines = f"Kofi: {KOFI}\nnever: b1 NEGATION b4\nslept: b4 sleep.v.01 e1; b4 Agent e1 x2"
    lines += f"\nowl: {OWL}\nhooted: b4 CONTINUATION b5; b5 hoot.v.01 e2; b5 Agent e2 x1"
    assert [t.negated for t in triples(drs("Kofi never slept. The owl hooted.", lines))] == [True, False]
    assert [t.negated for t in triples(drs("Kofi never slept while the owl hooted.", lines))] == [True, True]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Did Ann bribe Gov. Brown?", ("question",)),
        ("Did Ann bribe Sen. Brown or not?", ("question",)),
        ("Ann did bribe Gov. Brown. Why?", ()),
        ('"Why?" said Kofi, as Ann did bribe Gov. Brown.', ()),
    ],
)
def test_a_question_runs_from_the_start_of_its_sentence_to_its_mark(drs, text, expected):
    lines = 'Ann: b2 female.n.02 x1; b2 Name x1 "ann"\nBrown: b3 male.n.02 x2; b3 Name x2 "brown"'
    lines += f"\nbribe: b1 bribe.v.01 e1; b1 Agent e1 x1; b1 Recipient e1 x2; {PAST}"
    assert [triple.context for triple in triples(drs(text, lines))] == [expected]


def test_an_event_that_is_an_argument_is_no_fact(drs):
    lines = f"owl: {OWL}\nstopped: b1 stop.v.02 e1; b1 PartOf e1 e2; {PAST}\nhooting: b1 hoot.v.01 e2; b1 Agent e2 x1"
    assert shown(drs("The owl stopped hooting.", lines)) == ["owl | stop | hooting", "owl | hoot | - !embedded"]


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "5.1.0"])
@pytest.mark.parametrize(
    ("operator", "expected"),
    [("IMP b4 b5", "condition"), ("DIS b4 b5", "disjunction"), ("NOT b4; b1 NOT b5", "negation")],
)
def test_the_operators_of_release_2_under_any_release(drs, operator, expected, release):
    lines = f"owl: {OWL}; b1 {operator}\nhoots: b4 hoot.v.01 e1; b4 Agent e1 x1\nflies: b5 fly.v.01 e2; b5 Theme e2 x1"
    document = replace(drs("The owl hoots, flies.", lines), release=release)
    assert [triple.context for triple in triples(document)] == [(expected,), (expected,)]


HOOT = "hoot.v.01 Agent -1"


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("Every owl hoots.", f"NEGATION <1 owl.n.01 NEGATION <1 {HOOT}", ["universal"]),
        ("Not every owl hoots.", f"NEGATION <1 NEGATION <1 owl.n.01 NEGATION <1 {HOOT}", ["negation universal"]),
        ("All owls never hoot.", f"NEGATION <1 owl.n.01 NEGATION <1 NEGATION <1 {HOOT}", ["universal negation"]),
        ("Each owl hoots.", "NEGATION <1 NEGATION <1 hoot.v.01 Agent +1 CONJUNCTION <2 owl.n.01", ["universal"]),
        ("An owl hoots or flies.", f"owl.n.01 NEGATION <1 NEGATION <1 {HOOT} NEGATION <2 fly.v.01 Theme -2",
         ["disjunction"] * 2),
        ("Owls that hoot fly.", f"NEGATION <1 owl.n.01 {HOOT} NEGATION <1 fly.v.01 Theme -2", ["condition"] * 2),
        # The same shape with a negative word, or with no text, may be two true negations.
        ("Owls neither hoot nor fly.", f"NEGATION <1 owl.n.01 {HOOT} NEGATION <1 fly.v.01 Theme -2", ["negation"] * 2),
        ("", f"NEGATION <1 owl.n.01 {HOOT} NEGATION <1 fly.v.01 Theme -2", ["negation"] * 2),
        ("If an owl hoots, it flies.", f"owl.n.01 {HOOT} CONSEQUENCE <1 fly.v.01 Theme -2", ["condition"] * 2),
        ('"Owls hoot," I said.', f"owl.n.01 {HOOT} CONTINUATION <0 say.v.01 Proposition <1 Agent speaker",
         ["attribution", ""]),
    ],
)  # fmt: skip
def test_the_scopes_of_release_5(text, line, expected):
    assert [" ".join(triple.context) for triple in triples(sbn(text, line))] == expected


def test_each_side_of_an_or_between_things_gives_a_triple():
    line = 'owl.n.01 live.v.01 Theme -1 Location +1 city.n.01 NEGATION <1 NEGATION <1 city.n.01 Name "Oslo" EQU -1 '
    line += 'NEGATION <2 city.n.01 Name "Riga" EQU -2'
    expected = [f"owl | live | - Location={city} !disjunction" for city in ("Oslo", "Riga")]
    assert shown(sbn("The owl lives in Oslo or Riga.", line)) == expected


def test_a_comparison_keeps_both_terms():
    line = "owl.n.01 time.n.08 EQU now wise.a.01 AttributeOf -2 Time -1 Degree +1 more.r.01 Co-Theme +1 goat.n.01"
    assert shown(sbn("The owl is wiser than the goat.", line)) == ["owl | wise | goat Degree=more"]


def test_the_wide_spans_of_sbn_are_narrowed():
    lines = [
        '%%% text: "The mill was built in 1650."',
        "mill.n.01 % The mill [0-8]",
        "time.n.08 TPR now YearOfCentury 1650 % was [9-12]",
        "build.v.01 Product -2 Time -1 % built in 1650. [13-27]",
    ]
    [document] = parse_sbn(lines)
    assert shown(document) == [" | build | mill Time=1650"]
    assert triples(document)[0].relation.text == "built"


def test_the_words_mark_a_negation_that_the_parser_dropped(sample):
    negative = [document for document in sample.values() if any(c.predicate == "NEGATION" for c in document.clauses)]
    assert len(negative) == 5
    for document in negative:
        damaged = replace(document, clauses=tuple(c for c in document.clauses if c.predicate != "NEGATION"))
        assert [triple.negated for triple in triples(damaged)] == [True]


def test_names_order_and_repeats_of_clauses_change_nothing(sample):
    for document in sample.values():
        names = {name: f"v{name[::-1]}" for clause in document.clauses for name in clause.variables}
        clauses = [clause.renamed(names) for clause in document.clauses * 2]
        random.Random(0).shuffle(clauses)
        changed = replace(document, clauses=tuple(clauses))
        assert (triples(changed), entities(changed)) == (triples(document), entities(document))


def test_sbn_and_unaligned_clauses_give_the_same_relations_and_contexts(sample):
    def gist(document):
        # Only words show a possessive.
        found = [triple for triple in triples(document) if not triple.object or triple.object.role not in ROLES]
        return sorted((triple.relation.lemma, triple.context, triple.object is None) for triple in found)

    for document in sample.values():
        unaligned = replace(document, clauses=tuple(clause.aligned() for clause in document.clauses))
        assert gist(to_sbn(document)) == gist(unaligned) == gist(document), document.text
        assert all(triple.subject.span is triple.relation.span is None for triple in triples(unaligned))


def test_damaged_drss_give_results_whose_spans_fit_the_text(sample):
    rng = random.Random(0)
    pool = [clause for document in sample.values() for clause in document.clauses]
    terms = ["b1", "b2", "b3", "x1", "x2", "e1", "s1", "t1", Constant("now"), Constant("speaker"), Constant("?")]
    seen = 0
    for document in list(sample.values()) * 20:
        clauses = [clause for clause in document.clauses if rng.random() < 0.9]
        for clause in rng.sample(pool, 8):
            odd = replace(clause, arguments=tuple(rng.choices(terms, k=rng.choice([0, 1, 2, 2, 3]))))
            clauses.append(odd if rng.random() < 0.5 else clause)
        damaged = replace(document, clauses=tuple(clauses), release=rng.choice(["3.0.0", "5.1.0"]))
        parts = [part for t in triples(damaged) for part in (t.subject, t.relation, t.object, *t.roles)]
        for part in (*parts, *entities(damaged)):
            if part and part.span:
                assert damaged.text[slice(*part.span)] == part.text != ""
                seen += 1
    assert seen > 2000


def test_deep_nesting_and_cycles_are_no_trouble():
    clauses = [Clause(f"b{n}", "POSSIBILITY", (f"b{(n + 1) % 5000}",)) for n in range(5000)]
    clauses.append(Clause("b4999", "hoot", ("e1",), "v.01", (Span(0, 4),)))
    assert [triple.context for triple in triples(Document("hoot", tuple(clauses)))] == [("possibility",)]


def test_a_span_in_a_text_of_no_words_is_no_trouble():
    clauses = Clause("b1", "hoot", ("e1",), "v.01", (Span(0, 1),)), Clause("b1", "Agent", ("e1", Constant("speaker")))
    assert shown(Document("🦉", clauses)) == ["speaker | hoot | -"]


@pytest.mark.parametrize("label", ["Role", "Quantity", "Sub", "APX", "TAB", "Degree", "PartOf", "Agent", "Time"])
@pytest.mark.parametrize("concept", ["day n.03", "hoot v.01", "wise a.01"])
def test_the_work_is_linear_when_everything_leads_to_one_referent(label, concept):
    def calls(size):
        lemma, sense = concept.split()
        clauses = [Clause("b1", lemma, ("hub",), sense)]
        for n in range(size):
            clauses += [Clause("b1", lemma, (f"x{n}",), sense), Clause("b1", "see", (f"e{n}",), "v.01")]
            clauses += [Clause("b1", "Agent", (f"e{n}", f"x{n}")), Clause("b1", "Time", (f"x{n}", f"t{n}"))]
            clauses += [Clause("b1", label, (f"x{n}", "hub")), Clause("b1", label, ("hub", f"y{n}"))]
        document = Document("", tuple(clauses))
        with cProfile.Profile() as profile:
            entities(document), triples(document)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(50) < 2.2 * calls(25)


@pytest.mark.parametrize(
    "path",
    [
        "pmb/2.2.0/en/gold/dev.txt",
        "pmb/4.0.0/en/gold/dev.txt",
        "pmb/5.1.0/en/dev/standard.sbn",
        "oracle/clauses/best_run1_3.0.0_dev.txt",
    ],
)
def test_no_event_in_a_negated_box_is_a_plain_fact(shared, path):
    checked = 0
    for document in read(shared / path):
        negated = {c.arguments[0] for c in document.clauses if c.predicate in ("NEGATION", "NOT")}
        if re.search(r"(?i)\b(all|both|each|always|everything|everyone)\b", document.text):
            # From release 4 on, `all her cards` is two negations, which cancel.
            negated -= {c.arguments[0] for c in document.clauses if c.predicate == "NEGATION" and c.box in negated}
        verbs = {c.concept: c.box in negated for c in document.clauses if c.sense and c.sense[0] == "v"}
        outside = {c.concept for c in document.clauses if c.box not in negated}
        for triple in triples(document):
            if verbs.get(triple.relation.concept) and triple.relation.concept not in outside:
                assert not triple.factual, document.text
                checked += 1
    assert checked > 30


@pytest.mark.parametrize("piece", ["and hooting ", '"owls hooted," ', "if 'owls hoot ", "according to owls hoot, "])
def test_the_work_is_linear_in_one_endless_sentence(piece):
    def calls(size):
        text = piece * size
        words = [Span(*word.span()) for word in re.finditer(r"hoot\w*", text)]
        clauses = [Clause("b1", "hoot", (f"e{n}",), "v.01", (word,)) for n, word in enumerate(words)]
        with cProfile.Profile() as profile:
            assert len(triples(Document(text, tuple(clauses)))) == size
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(400) < 2.2 * calls(200)
