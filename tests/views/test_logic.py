"""Logic, judged by E and NLTK. The DRSs are written here, so that nothing depends on a model but the guide."""

import re
import shlex
import time
from dataclasses import replace

import pytest
from click.testing import CliRunner
from nltk.inference import ResolutionProver
from nltk.sem.drt import DrtExpression

import drsalign
from drsalign.cli import main
from drsalign.drs import Clause, Constant, Document, Span
from drsalign.errors import IncompleteError, InputError
from drsalign.formats import sbn
from drsalign.formats.clauses import parse_clauses
from drsalign.views.logic import format_nltk, format_tptp
from drsalign.views.logic.contexts import MAX_DEPTH


def clauses(source, text="", release="3.0.0"):
    """A DRS from clauses with `;` between them. `b1 dog.n.01 x1` is a REF and a concept, and `@4` aligns a clause."""
    found = []
    for written in source.split(";"):
        written, _, offset = written.partition("@")
        lines = re.sub(r"^\s*(\S+) (\S+)\.([nva]\.\d\d) (\S+)", r'\1 REF \4\n\1 \2 "\3" \4', written)
        [document] = parse_clauses(lines.splitlines())
        spans = [Span(int(offset), int(offset) + 1)] if offset else []
        found += [clause.aligned(*spans) for clause in document.clauses]
    return Document(text, tuple(found), release)


def line(source, text=""):
    return replace(next(sbn.parse_sbn([source], "5.1.0")), text=text)


def named(name, box, variable, used_in):
    return f'{box} male.n.02 {variable}; {box} Name {variable} "{name}"; {box} PRESUPPOSITION {used_in}'


def does(verb, box, who, event="e1"):
    return f"{box} {verb}.v.01 {event}; {box} Agent {event} {who}"


TOM, BILL = named("tom", "b8", "x8", "b1"), named("bill", "b9", "x9", "b1")
PRESENT, PAST = 'time.n.08 t1; {0} EQU t1 "now"', 'time.n.08 t1; {0} TPR t1 "now"'


def tense(which, box, event_box=None):
    return f"{box} {which.format(box)}; {event_box or box} Time e1 t1"


def copula(box, which, subject, predicate):
    return f"{box} be.v.01 e1; {box} Theme e1 {subject}; {box} Co-Theme e1 {predicate}; {tense(which, box)}"


def tom_is_a(noun, which=PRESENT):
    return clauses(f"{TOM}; b1 {noun}.n.01 x1; {copula('b1', which, 'x8', 'x1')}")


def tom(verb, which=PRESENT, text=""):
    return clauses(f"{TOM}; {does(verb, 'b1', 'x8')}; {tense(which, 'b1')}", text)


def tom_under(operator, verb, which=PRESENT):
    return clauses(f"{TOM}; b1 {operator} b2; {does(verb, 'b2', 'x8')}; {tense(which, 'b1', 'b2')}")


def every(noun, verb, which=PRESENT):
    boxes = f"b1 CONDITION b2; b2 {noun}.n.01 x1; b2 CONSEQUENCE b3"
    return clauses(f"{boxes}; {does(verb, 'b3', 'x1')}; {tense(which, 'b2', 'b3')}")


def every_is_a(noun, other):
    boxes = f"b1 CONDITION b2; b2 {noun}.n.01 x1; b2 CONSEQUENCE b3"
    return clauses(f"{boxes}; b3 {other}.n.01 x2; {copula('b3', PRESENT, 'x1', 'x2')}")


def some(noun, verb):
    return clauses(f"b1 {noun}.n.01 x1; {does(verb, 'b1', 'x1')}; {tense(PRESENT, 'b1')}")


def there_is_a(noun):
    return clauses(f"b1 {noun}.n.01 x1")


def tom_with_a(verb, noun):
    return clauses(f"{TOM}; {does(verb, 'b1', 'x8')}; b1 Theme e1 x1; b1 {noun}.n.01 x1; {tense(PRESENT, 'b1')}")


def tom_says(verb, attitude="say"):
    saying = f"{does(attitude, 'b1', 'x8')}; b1 proposition.n.01 p1; b1 Topic e1 p1; b1 ATTRIBUTION b2"
    return clauses(f"{TOM}; {saying}; {tense(PRESENT, 'b1')}; {does(verb, 'b2', 'x8', 'e2')}")


OWNING = f"b2 farmer.n.01 x1; b2 donkey.n.01 x2; {does('own', 'b2', 'x1')}; b2 Theme e1 x2"
FEEDING = f"{does('feed', 'b3', 'x1', 'e2')}; b3 Theme e2 x2"
IT = 'b4 entity "n.01" x2; b4 PRESUPPOSITION b3'
DONKEY_SENTENCES = {
    "2.2.0": clauses(f"b1 IMP b2 b3; {OWNING}; {FEEDING}", release="2.2.0"),
    "3.0.0": clauses(f"b1 CONDITION b2; b2 CONSEQUENCE b3; {OWNING}; {FEEDING}; {IT}"),
    "3.0.0, whenever": clauses(f"b2 PRECONDITION b3; {OWNING}; {FEEDING}; {IT}"),
    "4.0.0, every": clauses(f"b1 NEGATION b2; b2 NEGATION b3; {OWNING}; {FEEDING}; {IT}", release="4.0.0"),
    "4.0.0, if": clauses(f"b2 CONSEQUENCE b3; {OWNING}; {FEEDING}; {IT}", release="4.0.0"),
    "SBN, every": line(
        "NEGATION <1 farmer.n.01 own.v.01 Agent -1 Theme +1 donkey.n.01 "
        "NEGATION <1 feed.v.01 Agent -3 Theme +1 entity.n.01 ANA -2"
    ),
    "SBN, if": line(
        "farmer.n.01 own.v.01 Agent -1 Theme +1 donkey.n.01 "
        "CONSEQUENCE <1 male.n.02 ANA -3 feed.v.01 Agent -1 Theme +1 entity.n.01 ANA -3"
    ),
    "SBN, if after": line(
        "farmer.n.01 feed.v.01 Agent -1 Theme +1 donkey.n.01 "
        "PRECONDITION <1 own.v.01 Agent -3 Theme +1 entity.n.01 ANA -2"
    ),
}

SBN_TOM = 'male.n.02 Name "Tom"'
TOM_NOT_SINGS = tom_under("NEGATION", "sing")
IF_SINGS_DANCES = clauses(
    f"{TOM}; b1 CONDITION b2; b2 CONSEQUENCE b3; {does('sing', 'b2', 'x8')}; {does('dance', 'b3', 'x8', 'e2')}"
)
SIDES = f"{TOM}; {does('sing', 'b2', 'x8')}; {does('dance', 'b3', 'x8', 'e2')}"
SINGS_OR_DANCES = clauses(f"{SIDES}; b1 ALTERNATION b2; b1 ALTERNATION b3")
IF_SINGS_AND_DANCES = line(
    f"{SBN_TOM} sing.v.01 Agent -1 CONTINUATION <1 dance.v.01 Agent -2 CONSEQUENCE <1 laugh.v.01 Agent -3",
    "If Tom sings and dances, he laughs.",
)
IF_NOT_SINGS = line(f"{SBN_TOM} NEGATION <1 sing.v.01 Agent -1 CONSEQUENCE <1 dance.v.01 Agent -2")
NOT_FEEDS_THE_DONKEY = clauses(
    f"{TOM}; b1 NEGATION b2; {does('feed', 'b2', 'x8')}; b2 Theme e1 x1; b3 donkey.n.01 x1; b3 PRESUPPOSITION b2"
)
EVERY_FEEDS_HIS_DONKEY = clauses(
    f"b1 CONDITION b2; b2 farmer.n.01 x1; b2 CONSEQUENCE b3; {FEEDING}; "
    "b4 donkey.n.01 x2; b4 User x2 x1; b4 PRESUPPOSITION b3"
)
TOM_HAS_DONKEY = clauses(f"{TOM}; b1 donkey.n.01 x1; b1 User x1 x8")
TOM_IS_BILL = clauses(f"{TOM}; {BILL}; {copula('b1', PRESENT, 'x8', 'x9')}")
BILL_SINGS = clauses(f"{BILL}; {does('sing', 'b1', 'x9')}; {tense(PRESENT, 'b1')}")
TWO_SENTENCES = clauses(
    f"{TOM}; b1 NEGATION b2 @4; {does('sing', 'b2', 'x8')} @12; b2 CONTINUATION b3; "
    f"{does('dance', 'b3', 'x8', 'e2')} @21",
    "Tom doesn't sing. He dances.",
)
ASKED_THEN_TOLD = clauses(
    f"{TOM}; b1 sing.v.01 e1 @9; b1 Agent e1 x8 @9; b1 dance.v.01 e2 @18; b1 Agent e2 x8 @18",
    "Does Tom sing? He dances.",
)
WANTS_A_UNICORN = line(f"{SBN_TOM} want.v.01 Agent -1 Theme +1 feed.v.01 Agent -2 Theme +1 unicorn.n.01")
YOU_SING = clauses(f'b1 sing.v.01 e1; b1 Agent e1 "hearer"; {tense(PRESENT, "b1")}')

VALID = {
    "the syllogism": ([every("man", "die"), tom_is_a("man")], tom("die")),
    "the syllogism in the past": ([every("man", "sing", PAST), tom_is_a("man")], tom("sing", PAST)),
    "Barbara": ([every_is_a("dog", "pet"), every_is_a("pet", "animal")], every_is_a("dog", "animal")),
    "Darii": ([every_is_a("dog", "pet"), some("dog", "bark")], some("pet", "bark")),
    "everybody": ([every("person", "sing")], tom("sing")),
    "modus ponens": ([IF_SINGS_DANCES, tom("sing")], tom("dance")),
    "modus tollens": ([IF_SINGS_DANCES, tom_under("NEGATION", "dance")], TOM_NOT_SINGS),
    "a past denial": (
        [every("man", "sing", PAST), tom_under("NEGATION", "sing", PAST)],
        line(f"{SBN_TOM} NEGATION <1 man.n.01 EQU -1"),
    ),
    "or": ([SINGS_OR_DANCES, TOM_NOT_SINGS], tom("dance")),
    "or in 2.2.0": ([clauses(f"{SIDES}; b1 DIS b2 b3"), TOM_NOT_SINGS], tom("dance")),
    "or, with a new name": (
        [tom("sing")],
        clauses(f"{TOM}; {BILL}; b1 DIS b2 b3; {does('sing', 'b2', 'x8')}; {does('sing', 'b3', 'x9', 'e2')}"),
    ),
    "two antecedents": ([IF_SINGS_AND_DANCES, tom("sing"), tom("dance")], tom("laugh")),
    "a negated antecedent": ([IF_NOT_SINGS, TOM_NOT_SINGS], tom("dance")),
    "identity": ([TOM_IS_BILL, tom("sing")], BILL_SINGS),
    "a presupposition projects": ([NOT_FEEDS_THE_DONKEY], there_is_a("donkey")),
    "a presupposition of 2.2.0 projects": (
        [clauses(f"b1 NOT b2; {does('bray', 'b2', 'x1')}; b3 donkey.n.01 x1", release="2.2.0")],
        there_is_a("donkey"),
    ),
    "a bound presupposition": (
        [EVERY_FEEDS_HIS_DONKEY, tom_is_a("farmer"), TOM_HAS_DONKEY],
        tom_with_a("feed", "donkey"),
    ),
    "a name projects in SBN": ([line(f"NEGATION <1 {SBN_TOM} sing.v.01 Agent -1")], TOM_NOT_SINGS),
    "the hearer in two releases": (
        [line("person.n.01 EQU hearer sing.v.01 Agent -1 Time +1 time.n.08 EQU now")],
        YOU_SING,
    ),
    "inverse roles": (
        [line(f"{SBN_TOM} rich.a.01 AttributeOf -1")],
        clauses(f"{TOM}; b1 rich.a.01 s1; b1 Attribute x8 s1"),
    ),
    "a sentence after a negation": ([TWO_SENTENCES], tom("dance")),
    "a statement after a question": ([ASKED_THEN_TOLD], tom("dance")),
    "because": ([clauses(f"{SIDES}; b2 EXPLANATION b3")], tom("dance")),
    "segments": (
        [clauses("b1 DRS b2; b1 DRS b3; b1 CONTRAST b2 b3; b2 dog.n.01 x1; b3 cat.n.01 x2", release="2.2.0")],
        there_is_a("cat"),
    ),
    "what was said": ([tom_says("sing")], tom_says("sing")),
    "must is not may not": (
        [tom_under("NECESSITY", "sing")],
        clauses(f"{TOM}; b1 NEGATION b2; b2 POSSIBILITY b3; b3 NEGATION b4; {does('sing', 'b4', 'x8')}"),
    ),
    "a question as the conjecture": ([tom("sing")], tom("sing", text="Does Tom sing?")),
    "who": ([tom("sing")], line("person.n.01 Name ? sing.v.01 Agent -1")),
}
INVALID = {
    "the converse": ([every("man", "die"), tom("die")], tom_is_a("man")),
    "some is not every": ([some("dog", "bark")], every("dog", "bark")),
    "every is not some": ([every("unicorn", "fly")], there_is_a("unicorn")),
    "another name": ([tom("sing")], BILL_SINGS),
    "the antecedent": ([IF_SINGS_DANCES], tom("sing")),
    "affirming the consequent": ([IF_SINGS_DANCES, tom("dance")], tom("sing")),
    "the first of two antecedents": ([IF_SINGS_AND_DANCES], tom("sing")),
    "a negated antecedent": ([IF_NOT_SINGS], tom("sing")),
    "an antecedent with no consequent": ([tom_under("CONDITION", "sing")], tom("sing")),
    "one side of or": ([SINGS_OR_DANCES], tom("sing")),
    "one side of a lone alternation": ([clauses(f"{SIDES}; b2 ALTERNATION b3")], tom("sing")),
    "the past": ([tom("sing", PAST)], tom("sing")),
    "was": ([tom_is_a("teacher", PAST)], tom_is_a("teacher")),
    "may": ([tom_under("POSSIBILITY", "sing")], tom("sing")),
    "must": ([tom_under("NECESSITY", "sing")], tom("sing")),
    "may be Bill": ([clauses(f"{TOM}; {BILL}; b1 POSSIBILITY b2; {copula('b2', PRESENT, 'x8', 'x9')}")], TOM_IS_BILL),
    "says": ([tom_says("sing")], tom("sing")),
    "says in 2.2.0": ([clauses("b1 REF p1; b1 PRP p1 b2; b2 dog.n.01 x1", release="2.2.0")], there_is_a("dog")),
    "says in SBN": (
        [line(f"{SBN_TOM} say.v.01 Agent -1 Proposition >1 CONTINUATION <0 sing.v.01 Agent -2")],
        tom("sing"),
    ),
    "says after the quotation": (
        [line(f"{SBN_TOM} sing.v.01 Agent -1 CONTINUATION <1 say.v.01 Proposition <1")],
        tom("sing"),
    ),
    "according to": ([clauses(f"{SIDES}; b2 SOURCE b3", release="4.0.0")], tom("sing")),
    "says something else": ([tom_says("sing"), tom_says("dance", "hope")], tom_says("dance")),
    "wants": ([WANTS_A_UNICORN], tom("feed")),
    "what is wanted": ([WANTS_A_UNICORN], there_is_a("unicorn")),
    "a question": ([tom("sing", text="Does Tom sing?")], tom("sing")),
    "a question before a statement": ([ASKED_THEN_TOLD], tom("sing")),
    "who": ([line("person.n.01 Name ? sing.v.01 Agent -1")], some("person", "sing")),
    "an order": ([clauses('b1 sing.v.01 e1; b1 Agent e1 "hearer"')], YOU_SING),
    "a bound presupposition": ([EVERY_FEEDS_HIS_DONKEY], there_is_a("donkey")),
    "a referent out of reach": (
        [line("NEGATION <1 unicorn.n.01 CONTINUATION <2 fly.v.01 Agent -1")],
        there_is_a("unicorn"),
    ),
    "an empty negation": ([clauses("b1 dog.n.01 x1; b1 NEGATION b2")], there_is_a("cat")),
    "two bearers of a name": ([line('city.n.01 Name "Paris" male.n.02 Name "Paris" NEQ -1')], there_is_a("cat")),
    "an empty conjecture": ([tom("sing")], Document("")),
}


@pytest.fixture
def verdict(run_program):
    def judge(premises, conclusion):
        axioms = "".join(format_tptp(premise, number) for number, premise in enumerate(premises))
        problem = axioms + format_tptp(conclusion, conjecture=True)
        result = run_program("eprover", "--auto", "--silent", "--cpu-limit=10", input=problem)
        assert result.stderr == ""
        return re.search(r"SZS status (\w+)", result.stdout)[1]

    return judge


@pytest.mark.parametrize("argument", VALID)
def test_what_follows_is_proved(verdict, argument):
    premises, conclusion = VALID[argument]
    assert verdict(premises, conclusion) == "Theorem"
    assert verdict(premises, there_is_a("contradiction")) == "CounterSatisfiable"


@pytest.mark.parametrize("argument", INVALID)
def test_what_does_not_follow_has_a_countermodel(verdict, argument):
    assert verdict(*INVALID[argument]) in ("CounterSatisfiable", "Satisfiable")


@pytest.mark.parametrize("notation", DONKEY_SENTENCES)
def test_donkey_sentences(verdict, notation):
    rule, farmer, owner = DONKEY_SENTENCES[notation], tom_is_a("farmer"), tom_with_a("own", "donkey")
    feeder = tom_with_a("feed", "donkey")
    assert verdict([rule, farmer, owner], feeder) == "Theorem"
    assert verdict([rule, owner], feeder) == "CounterSatisfiable"
    assert verdict([rule, farmer], feeder) == "CounterSatisfiable"
    assert verdict([rule], there_is_a("donkey")) == "CounterSatisfiable"


TOM_SANG = 'b1 male n.02 x1 | Tom; b1 Name x1 "tom" | Tom; b1 sing v.01 e1 | sang; b1 Agent e1 x1 | sang'
SAID = "b1 female n.02 x2 | she; b1 say v.01 e2 | said; b1 Agent e2 x2 | said"
YOU_SING_NOW = 'b2 sing v.01 e1 | sing; b2 Agent e1 "hearer" | sing; b2 Time e1 "now" | sing'


@pytest.fixture
def worded(write):
    """A DRS whose clauses have their words, with a REF for each concept."""

    def document(text, source):
        found = write(text, source).clauses
        refs = [replace(clause, predicate="REF", sense=None) for clause in found if clause.sense]
        return Document(text, (*refs, *found))

    return document


@pytest.mark.parametrize(
    ("text", "source", "relation"),
    [
        ("Don't sing.", f"b1 NEGATION b2 | n't; {YOU_SING_NOW}", "ordered"),
        ("Let's sing.", YOU_SING_NOW.replace("hearer", "speaker"), "ordered"),
        ("Did you sing", YOU_SING_NOW, "asked"),
        ("Tom allegedly sang.", TOM_SANG, "reported"),
        ("Perhaps Tom sang.", TOM_SANG, "accessible"),
        ('"Tom sang," she said.', f"{TOM_SANG}; {SAID}", "reported"),
        ("Tom had a chance to sing.", TOM_SANG.replace("sang", "sing"), "accessible"),
    ],
)
def test_what_only_the_words_leave_unasserted_holds_in_another_world(worded, text, source, relation):
    formula = format_nltk(worded(text, source))
    world = re.search(r"sing_v_01\((\w+),", formula)[1]
    assert f"{relation}(actual,{world})" in formula


def test_an_alleged_denial_is_reported_whole(worded):
    denied = "b1 NEGATION b2 | not; " + TOM_SANG.replace("sang", "sing").replace("b1 sing", "b2 sing")
    formula = format_nltk(worded("Tom allegedly did not sing.", denied.replace("b1 Agent", "b2 Agent")))
    assert re.search(r"reported\(actual,w\d\), -\(", formula)


def test_a_hedge_counts_after_a_modal_sentence_and_covers_no_other(worded):
    may = "b0 POSSIBILITY b3 | may; b3 rain v.01 e3 | rain; b3 CONTINUATION b1; b1 CONTINUATION b4"
    snowed = "b4 snow v.01 e4 | snowed"
    formula = format_nltk(worded("It may rain. Tom allegedly sang. It snowed.", f"{may}; {TOM_SANG}; {snowed}"))
    assert "sing_v_01(w" in formula
    assert "snow_v_01(actual" in formula


def test_thanks_are_no_order(worded):
    thanks = 'b1 thank v.01 e1 | Thank; b1 Theme e1 "hearer" | you'
    assert "thank_v_01(actual" in format_nltk(worded("Thank you.", thanks))


def test_an_id_is_a_comment_whatever_it_holds():
    document = replace(there_is_a("dog"), id="a.txt\nfof(x, axiom, $false).")
    comment, formula = format_tptp(document).splitlines()
    assert comment == '% id: "a.txt\\nfof(x, axiom, $false)."'
    assert formula.startswith("fof(document_1")


def test_a_variable_of_two_boxes_is_bound_in_each(verdict):
    neither = clauses("b1 NEGATION b2; b2 dog.n.01 x1; b1 NEGATION b3; b3 cat.n.01 x1")
    assert verdict([neither], clauses("b1 NEGATION b2; b2 cat.n.01 x1")) == "Theorem"


def in_nltk(document):
    return DrtExpression.fromstring(format_nltk(document))


def test_nltk_proves_the_syllogism():
    premises = [in_nltk(every_is_a("man", "mortal")).fol(), in_nltk(tom_is_a("man")).fol()]
    assert ResolutionProver().prove(in_nltk(tom_is_a("mortal")).fol(), premises)
    assert not ResolutionProver().prove(in_nltk(tom_is_a("god")).fol(), premises)


def test_the_spelling_of_each_operator():
    assert format_nltk(clauses("b1 DIS b2 b3; b2 dog.n.01 x1; b3 NEC b4; b4 NOT b5; b5 cat.n.01 x2")) == (
        "([],[(([x1],[dog_n_01(actual,x1)]) | "
        "([],[(([w3],[accessible(actual,w3)]) -> ([],[-([x2],[cat_n_01(w3,x2)])]))]))])\n"
    )


def assert_read_and_closed(documents, run_program):
    for document in documents:
        assert in_nltk(document).fol().free() == set(), document.text
    problem = "".join(format_tptp(document, number) for number, document in enumerate(documents))
    # E refuses a free variable, and a symbol with two arities.
    result = run_program("eprover", "--cnf", "--silent", "--no-preprocessing", input=problem)
    assert (result.returncode, result.stderr) == (0, "")


def test_nltk_reads_every_construction(run_program):
    arguments = [*VALID.values(), *INVALID.values()]
    premises = [premise for premises, _ in arguments for premise in premises]
    assert_read_and_closed([*premises, *DONKEY_SENTENCES.values()], run_program)


@pytest.mark.parametrize(
    ("path", "release"),
    [
        ("2.2.0/en/gold/dev.txt", "2.2.0"),
        ("3.0.0/en/gold/dev.txt", "3.0.0"),
        ("4.0.0/en/gold/dev.txt", "4.0.0"),
        ("4.0.0/en/gold/dev.txt.sbn", None),
        ("5.1.0/en/dev/standard.sbn", None),
    ],
)
def test_all_of_gold_dev_is_read_and_closed(run_program, request, path, release):
    # The corpora are asked for second, since a test that has them may not skip.
    run_program("eprover", "--version")
    documents = list(drsalign.read(request.getfixturevalue("shared") / "pmb" / path, release))
    assert len(documents) > 600
    assert_read_and_closed(documents, run_program)


NAMES = [
    *("o'neil", "a\\b", "5%", "$true", "{x}", "a).fof(x,axiom,$false", "a,b", "a-b", "a.b", "a_b", "a~b", "aU2e_b"),
    *("zoë", "zoe", "中", "😀", "²", "now", "actual", "all", "x1", "X1", "1", "01", "-1", "DRS"),
]


def test_any_name_or_lemma_is_one_symbol_of_its_own(run_program, verdict):
    def bearer(name):
        lemma = "1" + name
        parts = ("REF", ("x1",)), (lemma, ("x1",), "n.01"), ("Name", ("x1", Constant(name)))
        return Document(f'{name} "\nfof(x, axiom, $false).\r', tuple(Clause("b1", *part) for part in parts))

    documents = [bearer(name) for name in NAMES]
    assert_read_and_closed(documents, run_program)
    constants = {constant for document in documents for constant in in_nltk(document).fol().constants()}
    assert len(constants) == len(NAMES) + 1  # And the actual world.
    formulas = [format_tptp(document).splitlines() for document in documents]
    assert len({re.search(r"name\(actual,(\w+)", formula)[1] for _, formula in formulas}) == len(NAMES)
    assert all(formula.isascii() for _, formula in formulas)
    assert verdict(documents, there_is_a("contradiction")) == "CounterSatisfiable"


def test_a_second_conjecture_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match="one conjecture"):
        drsalign.write([there_is_a("cat"), there_is_a("dog")], tmp_path / "out", "tptp-conjecture")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("format", "empty"), [("tptp", "fof(document_1, axiom, $true)."), ("nltk", "([],[])")])
@pytest.mark.parametrize("faulty", [clauses("b1 dog.n.01 x1; b1 Agent x1 x2"), line("dog.n.01 Agent +1")])
def test_an_ill_formed_drs_is_named_and_written_as_an_empty_one(tmp_path, faulty, format, empty):
    with pytest.raises(IncompleteError, match=r"document 1 .*was left out: an ill-formed DRS has no formula"):
        drsalign.write([faulty, there_is_a("cat")], tmp_path / "out", format)
    first, second = (tmp_path / "out").read_text().splitlines()
    assert first == empty
    assert "cat_n_01" in second


def test_of_two_operators_over_one_box_the_first_counts():
    both = clauses("b1 NEGATION b2; b1 DIS b2 b3; b2 dog.n.01 x1; b3 cat.n.01 x2")
    assert format_nltk(both) == "([],[-([x1],[dog_n_01(actual,x1)])])\n"


def test_a_box_inside_itself_has_no_formula():
    with pytest.raises(InputError, match="inside itself"):
        format_nltk(line("rain.v.01 NEGATION <1 say.v.01 Proposition <1"))


def test_the_deepest_nesting_is_read_and_a_deeper_one_refused():
    def nested(depth):
        return line("dog.n.01" + " NECESSITY <1 dog.n.01" * depth)

    assert in_nltk(nested(MAX_DEPTH)).free() == set()
    with pytest.raises(InputError, match=f"nested more than {MAX_DEPTH} deep"):
        format_tptp(nested(3000))


def long_text(count, operator):
    """Each sentence hangs on the innermost box of the one before, and has a presupposition."""
    sentence = "Tom says so. "
    found = []
    for n in range(count):
        parts = [
            (f"a{n}", "REF", (f"e{n}",)),
            (f"a{n}", "say", (f"e{n}",), "v.01"),
            (f"a{n}", operator, (f"b{n}",)),
            (f"b{n}", "Agent", (f"e{n}", f"x{n}")),
            (f"b{n}", "CONTINUATION", (f"a{n + 1}",)),
            (f"c{n}", "REF", (f"x{n}",)),
            (f"c{n}", "dog", (f"x{n}",), "n.01"),
            (f"c{n}", "PRESUPPOSITION", (f"b{n}",)),
        ]
        word = Span(n * len(sentence), n * len(sentence) + 3)
        found += [Clause(*part, spans=(word,)) for part in parts]
    return Document(sentence * count, tuple(found))


@pytest.mark.parametrize("operator", ["NEGATION", "ATTRIBUTION"])
def test_a_long_text_takes_linear_time(operator):
    def seconds(count):
        document, start = long_text(count, operator), time.process_time()
        assert format_tptp(document).count("say_v_01") == count
        return time.process_time() - start

    assert seconds(2000) < 30 * seconds(200)


def test_the_guide(root, run_program, tmp_path, monkeypatch):
    """Its commands, through the default parser, print what it shows."""
    guide = (root / "docs/guides/logic.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    sessions = "".join(re.findall(r"```console\n(.*?)```", guide, re.S))
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", sessions, re.M)
    assert len(steps) > 3
    for command, shown in steps:
        program, *arguments = shlex.split(command)
        if program == "drsalign":
            result = CliRunner().invoke(main, [*arguments, "--jobs", "1"])
            assert (result.exit_code, result.stdout) == (0, shown)
        else:
            assert shown.strip() in run_program(program, *arguments).stdout != ""
