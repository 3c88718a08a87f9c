import pytest
import torch

from drsalign.errors import InputError
from drsalign.parsing.guidance.syntax import BEGINS, CONTINUES, NO_NAME, NameType, Relation, Syntax
from drsalign.training import states, syntax
from drsalign.training.data import dependencies, names
from drsalign.training.data.corpora import read_conllu
from drsalign.training.fitting import padded

# Form, the two tags, features, head, relation, enhanced edges and mentions.
PASSIVE = """
President PROPN NNP _ 2 nmod:desc 2:nmod:desc Entity=(1-person
Ann PROPN NNP _ 5 nsubj:pass 5:nsubj:pass _
Lee PROPN NNP _ 2 flat 2:flat Entity=1)
was AUX VBD _ 5 aux:pass 5:aux:pass _
hired VERB VBN Voice=Pass 0 root 0:root _
by ADP IN _ 8 case 8:case _
the DET DT _ 8 det 8:det Entity=(2-organization
Bank PROPN NNP _ 5 obl:agent 5:obl:agent _
of ADP IN _ 10 case 10:case _
Oslo PROPN NNP _ 8 nmod 8:nmod:of Entity=(3-place)2)
"""


def conllu(table):
    rows = [line.split() for line in table.strip().splitlines()]
    lines = ["\t".join([str(number), form, "_", *rest]) for number, (form, *rest) in enumerate(rows, 1)]
    return "\n".join([f"# text = {' '.join(row[0] for row in rows)}", *lines, "", ""])


@pytest.fixture
def corpora(tmp_path):
    files = {
        "ewt/en_ewt-ud-train.conllu": conllu(PASSIVE),
        "gum/train/one.conllu": conllu(PASSIVE),
        "names/wikigold.conll.txt": "-DOCSTART- O\n\nTom I-PER\nTom B-PER\n's O\nFrench I-MISC\n",
        "names/wnut17train.conll": "in\tO\nNew\tB-location\nYork\tI-location\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def tree(corpora):
    return next(read_conllu(corpora / "gum/train/one.conllu"))


def test_a_passives_subject_is_its_object(tree):
    found = {(governor.form, word.form): relation for governor, word, relation in dependencies.relations(tree.tokens)}
    assert found == {
        ("hired", "Ann"): Relation.OBJECT,
        ("hired", "Bank"): Relation.SUBJECT,
        ("Ann", "President"): Relation.APPOSITION,
        ("Bank", "Oslo"): Relation.MODIFIER,
    }


def test_a_mentions_name_has_no_title_or_article_and_holds_the_names_within_it(tree):
    person, organisation, other = NameType.PERSON, NameType.ORGANISATION, NameType.OTHER
    assert list(names.typed_tags(tree).values()) == [
        {BEGINS[other], CONTINUES[other]},
        {BEGINS[person]},
        {CONTINUES[person]},
        *[{NO_NAME}] * 4,
        {BEGINS[organisation]},
        *[{CONTINUES[organisation]}] * 2,
    ]


def test_a_tree_alone_says_what_is_a_name_but_not_its_type(tree):
    tags = {tree.text[slice(*span)]: own for span, own in names.hinted_tags(tree).items()}
    assert (tags["Ann"], tags["Lee"], tags["hired"]) == ({*BEGINS, *CONTINUES}, {*CONTINUES}, {NO_NAME})
    assert {NO_NAME, *CONTINUES} <= tags["of"]


def test_columns_give_text_as_it_is_written(corpora):
    [(text, tags)] = names.read_columns(corpora / "names/wikigold.conll.txt")
    assert text == "Tom Tom's French"
    assert list(tags.values())[:3] == [{BEGINS[NameType.PERSON]}, {BEGINS[NameType.PERSON]}, {NO_NAME}]


def test_a_bad_column_is_named_with_its_line(tmp_path):
    (tmp_path / "bad.txt").write_text("Tom I-PER\nslept\n")
    with pytest.raises(InputError, match=r"bad\.txt:2"):
        list(names.read_columns(tmp_path / "bad.txt"))


def test_a_head_learns_its_corpus_and_needs_the_encoder_only_once(corpora, tree, root, monkeypatch):
    model, cache = root / "drsalign/models/en-small", corpora / "cache"
    head = syntax.train(model, corpora, cache, epochs=150)
    monkeypatch.delattr(states, "open_exported")
    [[encoded]] = states.encode(model, [tree.text], cache)
    with torch.no_grad():
        found = Syntax(encoded.passage.forms, *(scores[0].softmax(-1).numpy() for scores in head(*padded([encoded]))))
    assert {(5, 2, Relation.OBJECT), (5, 8, Relation.SUBJECT)} <= {one[:3] for one in found.dependencies}
    assert found.names == {2: 4, 8: 11}
