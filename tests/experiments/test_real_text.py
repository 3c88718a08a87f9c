import runpy

import pytest
from click.testing import CliRunner

import drsalign
from drsalign import Clause, Constant, Document, InputError, Span
from drsalign.experiments.real_text import score
from drsalign.scoring.counts import Counts
from drsalign.training.data.corpora import read_conllu, read_iob2

TEXT = "Ann praised the Bahamas."
TREE = """1 Ann Ann PROPN NNP _ 2 nsubj 2:nsubj _
2 praised praise VERB VBD _ 0 root 0:root _
3 the the DET DT _ 4 det 4:det _
4 Bahamas Bahamas PROPN NNP _ 2 obj 2:obj _
5 . . PUNCT . _ 2 punct 2:punct _"""
TAGS = "1 Ann B-PER\n2 praised O\n3 the B-LOC\n4 Bahamas I-LOC\n5 . O"


@pytest.fixture
def file(tmp_path):
    def write(name, rows, text=TEXT):
        (tmp_path / name).write_text(f"# text = {text}\n" + rows.replace(" ", "\t") + "\n", "utf-8")
        return str(tmp_path / name)

    return write


def parse(agent="x1", theme="x2", place="country"):
    ann, praised, bahamas = (Span(0, 3),), (Span(4, 11),), (Span(16, 23),)
    clauses = (
        Clause("b1", "REF", ("x1",), spans=ann),
        Clause("b1", "female", ("x1",), "n.02", ann),
        Clause("b1", "Name", ("x1", Constant("ann")), spans=ann),
        Clause("b1", "REF", ("e1",), spans=praised),
        Clause("b1", "praise", ("e1",), "v.01", praised),
        Clause("b1", "Agent", ("e1", agent), spans=praised),
        *([Clause("b1", "Theme", ("e1", theme), spans=praised)] if theme else []),
        Clause("b1", "REF", ("x2",), spans=bahamas),
        Clause("b1", place, ("x2",), "n.02" if place == "country" else "n.01", bahamas),
        Clause("b1", "Name", ("x2", Constant("bahamas")), spans=bahamas),
    )
    return lambda texts: [Document(TEXT, clauses)]


def test_arguments_that_are_right_or_missed(file):
    assert score("arguments", [file("tree", TREE)], parse()) == (Counts(2, 2, 2), [])
    assert score("arguments", [file("tree", TREE)], parse(theme=None)) == (
        Counts(1, 1, 2),
        [TEXT, "    missed: Bahamas (argument of praised)"],
    )


def test_the_subject_of_a_passive_is_not_the_subject_of_its_triple(file):
    passive = file("tree", TREE.replace("nsubj", "nsubj:pass").replace("obj", "obl:agent"))
    assert score("arguments", [passive], parse())[0] == Counts(0, 2, 2)


def test_a_subject_that_the_tree_is_silent_on_is_not_scored(file):
    silent = file("tree", TREE.replace("2 nsubj 2:nsubj", "4 dep 4:dep"))
    assert score("arguments", [silent], parse())[0] == Counts(1, 1, 1)


def test_names_need_their_type_but_not_their_article(file):
    files = [file("tags", TAGS), file("tree", TREE)]
    assert score("names", files, parse()) == (Counts(2, 2, 2), [])
    assert score("names", files, parse(place="company")) == (
        Counts(1, 2, 2),
        [TEXT, "    missed: Bahamas (place)", "    wrong: Bahamas (organisation)"],
    )


def test_a_name_on_an_adjective_is_not_scored(file):
    tree = TREE.replace("Bahamas PROPN", "Bahamas ADJ")
    files = [file("tags", TAGS.replace("B-LOC", "O").replace("I-LOC", "O")), file("tree", tree)]
    assert score("names", files, parse())[0] == Counts(1, 1, 1)


def test_words_are_found_in_the_text(file):
    rows = """1-2 Don't _ _ _ _ _ _ _ _
1 Do do AUX VB _ 3 aux 3:aux _
2 n't not PART RB _ 3 advmod 3:advmod|3.1:advmod|3:dep _
3 go go VERB VB _ 0 root 0:root _
3.1 go go VERB VB _ _ _ 3:conj _"""
    [tree] = read_conllu(file("tree", rows, "Don't  go"))
    assert [token.span for token in tree.tokens] == [(0, 2), (2, 5), (7, 9)]
    assert tree.tokens[1].enhanced == {3: ["advmod", "dep"]}


def test_a_name_does_not_continue_over_a_gap(file):
    [(_, names)] = read_iob2(
        file("tags", "1 Ann B-PER\n2 met O\n3 Bo I-PER\n4 Li I-PER\n5 Jo B-PER", "Ann met Bo Li Jo")
    )
    assert names == [((0, 3), "PER"), ((8, 13), "PER"), ((14, 16), "PER")]


@pytest.mark.parametrize(
    ("measure", "rows", "text", "message"),
    [
        ("arguments", TAGS, TEXT, r"file:2: expected word 1 .*CoNLL-U"),
        ("arguments", f"{TREE}\n{TREE}", TEXT, "file:7: expected word 6"),
        ("arguments", TREE, "", "`# text =`"),
        ("arguments", "", TEXT, "no sentences"),
        ("arguments", "1 Go go VERB VB _ 0 root _ _", "Go", "no enhanced edges"),
        ("arguments", TREE, f"{TEXT} ", "None of the parses"),
        ("names", TAGS, TEXT, "pairs of files"),
        ("links", TREE, TEXT, "no coreference"),
        ("gap", TREE, TEXT, "file:2: expected GAP's columns"),
    ],
)
def test_what_cannot_be_scored_is_refused(file, measure, rows, text, message):
    with pytest.raises(InputError, match=message):
        score(measure, [file("file", rows, text)], parse())


def test_the_script_scores_stored_parses(root, file, tmp_path):
    main = runpy.run_path(str(root / "scripts/evaluate_real.py"))["main"]
    stored = str(tmp_path / "parsed.json")
    drsalign.write(parse(theme=None)([]), stored, "json")
    output = CliRunner().invoke(main, ["arguments", file("tree", TREE), "--parsed", stored, "--errors"]).output
    assert "missed: Bahamas" in output
    assert output.split()[-6:] == ["arguments", "100.0", "50.0", "66.7", "1", "2"]
    failed = CliRunner().invoke(main, ["arguments", "absent", "--parsed", stored])
    assert (failed.exit_code, failed.output) == (1, "Error: absent: No such file or directory.\n")


STORY = "Ann met Bo. She left"
CHAINS = """1 Ann Ann PROPN NNP _ 2 nsubj _ Entity=(1-person-new)
2 met meet VERB VBD _ 0 root _ _
3 Bo Bo PROPN NNP _ 2 obj _ Entity=(2-person-new)|SpaceAfter=No
4 . . PUNCT . _ 2 punct _ _

#text=She\xa0left
1 She she PRON PRP _ 2 nsubj _ Entity=(1-person-giv)
2 left leave VERB VBD _ 0 root _ _"""


def story(antecedent):
    """A parse in which `She` is a mention of the referent `antecedent`."""
    clauses = []
    for referent, name, span in ("x1", "ann", Span(0, 3)), ("x2", "bo", Span(8, 10)):
        mentions = (span, Span(12, 15)) if referent == antecedent else (span,)
        clauses.append(Clause("b1", "REF", (referent,), spans=mentions))
        clauses.append(Clause("b1", "female", (referent,), "n.02", mentions))
        clauses.append(Clause("b1", "Name", (referent, Constant(name)), spans=(span,)))
    return lambda texts: [Document(text, tuple(clauses)) for text in texts]


@pytest.mark.parametrize(("antecedent", "counts"), [("x1", Counts(1, 1, 1)), ("x2", Counts(0, 1, 1))])
def test_a_pronoun_must_go_to_the_right_name(file, tmp_path, antecedent, counts):
    assert score("links", [file("story", CHAINS, "Ann met Bo.")], story(antecedent))[0] == counts
    header = "Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()
    row = [STORY, *"She 12 Ann 0 TRUE Bo 8 FALSE".split()]
    (tmp_path / "gap").write_text("\t".join(header) + "\n" + "\t".join(row) + "\n")
    assert score("gap", [str(tmp_path / "gap")], story(antecedent))[0] == counts


def test_a_fact_is_found_in_any_of_its_wordings(tmp_path):
    gold = tmp_path / "gold.txt"
    facts = (
        "1--> Cluster 1:\nAnn --> liked --> it\nAnn --> {} --> [the] Bahamas\n1--> Cluster 2:\nAnn --> is --> glad\n"
    )
    gold.write_text(f"sent_id:1\t{TEXT}\n" + facts.format("[once] praised"), "utf-8")
    assert score("openie", [str(gold)], parse()) == (Counts(1, 1, 2), [TEXT, "    missed: Ann | is | glad"])
    gold.write_text(f"sent_id:1\t{TEXT}\n" + facts.format("once praised"), "utf-8")
    assert score("openie", [str(gold)], parse())[0] == Counts(0, 1, 2)
    gold.write_text(facts, "utf-8")
    with pytest.raises(InputError, match=r"gold.txt:1: expected sent_id"):
        score("openie", [str(gold)], parse())


def test_the_script_scores_each_gender_of_gap(root, tmp_path):
    main = runpy.run_path(str(root / "scripts/evaluate_real.py"))["main"]
    header = "Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()
    row = [STORY, *"She 12 Ann 0 TRUE Bo 8 FALSE".split()]
    (tmp_path / "gap").write_text("\t".join(header) + "\n" + "\t".join(row) + "\n")
    stored = str(tmp_path / "parsed.json")
    drsalign.write(story("x1")([STORY]), stored, "json")
    lines = CliRunner().invoke(main, ["gap", str(tmp_path / "gap"), "--parsed", stored]).output.splitlines()
    assert [line.split() for line in lines[-2:]] == [
        ["masculine", "0.0", "0.0", "0.0", "0", "0"],
        ["feminine", "100.0", "100.0", "100.0", "1", "1"],
    ]
