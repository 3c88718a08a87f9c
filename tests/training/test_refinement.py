"""Training further on real text: SemCor's senses, and DRSs that are held to people's trees."""

import pytest
import torch
from transformers import BertConfig, BertForTokenClassification, BertTokenizerFast

from drsalign import InputError
from drsalign.lexicon import wordnet
from drsalign.parsing.guidance.syntax import BEGINS, NO_NAME, NameType
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.tables import LinkColumn
from drsalign.parsing.torch_backend import TorchBackend
from drsalign.text.words import bare_text
from drsalign.training import real_text, refinement
from drsalign.training.data.semcor import read_semcor
from drsalign.training.name_types import with_types
from drsalign.training.syntax import read_sentences
from drsalign.training.tree_guided import guided_documents

SEMCOR = """<contextfile><context><p><s snum="1">
<wf lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Ann_Lee</wf>
<wf lemma="paint" wnsn="4" lexsn="2:35:01::">painted</wf>
<wf>the</wf>
<wf lemma="old" wnsn="2;1" lexsn="3:00:02::;3:00:01::">old</wf>
<wf lemma="ice_cream" wnsn="1" lexsn="1:13:00::">ice_cream</wf>
<wf lemma="van" wnsn="1" lexsn="1:28:00::">van</wf>
<punc>.</punc>
</s></p></context></contextfile>"""
# Form, tag, head and relation. The dog is the object, which no parser would guess.
TREE = "The DET 2 det; dog NOUN 3 obj; chased VERB 0 root; the DET 5 det; cat NOUN 3 nsubj; today NOUN 3 obl"
TEXT = "The dog chased the cat today"


@pytest.fixture
def corpora(tmp_path):
    rows = [
        "\t".join([str(number), form, "_", tag, "_", "_", head, relation, f"{head}:{relation}", "_"])
        for number, (form, tag, head, relation) in enumerate(map(str.split, TREE.split(";")), 1)
    ]
    files = {"ewt/en_ewt-ud-train.conllu": "\n".join([f"# text = {TEXT}", *rows]), "gum/train/none.conllu": ""}
    files |= {"names/wikigold.conll.txt": "Ann I-PER\nslept O\n", "names/wnut17train.conll": ""}
    for name, text in (files | {"semcor/brown1/a.xml": SEMCOR, "semcor/brown2/b.xml": "<contextfile/>"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def model(root):
    return root / "drsalign/models/en-small"


@pytest.fixture
def tagger(tmp_path):
    """It is sure that every word begins the name of a place."""
    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n")
    sizes = {"vocab_size": 5, "hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1}
    network = BertForTokenClassification(BertConfig(**sizes, id2label={0: "O", 1: "B-LOC"}))
    network.classifier.bias.data[1] = 10
    for part in network, BertTokenizerFast(tmp_path / "vocab.txt"):
        part.save_pretrained(tmp_path / "tagger")
    return str(tmp_path / "tagger")


def test_semcor_gives_no_sense_to_a_name_a_doubtful_word_or_a_stale_number(corpora):
    [(text, senses)] = read_semcor(corpora / "semcor/brown1/a.xml")
    assert text == "Ann Lee painted the old ice cream van."
    expected = [("painted", wordnet.lookup("paint", "v.04")), ("ice cream", wordnet.lookup("ice_cream", "n.01"))]
    assert [(text[slice(*span)], synset) for span, synset in senses] == expected


def test_a_cut_off_text_of_semcor_is_named(tmp_path):
    (tmp_path / "cut.xml").write_text(SEMCOR[:200])
    with pytest.raises(InputError, match=r"cut\.xml:\d: expected a text of SemCor"):
        list(read_semcor(tmp_path / "cut.xml"))


def test_held_out_texts_are_left_out(corpora, tagger):
    texts = "the dog chased the cat, today!", "Ann Lee painted the old ice-cream van", "Ann slept."
    held_out = set(map(bare_text, texts))
    assert real_text.semcor(corpora, held_out) == real_text.annotated(corpora, held_out, tagger) == []


def test_a_tagger_settles_only_the_types_that_a_tree_leaves_open(corpora, tagger):
    tree = corpora / "ewt/en_ewt-ud-train.conllu"
    tree.write_text(tree.read_text().replace("cat\t_\tNOUN\t_", "cat\t_\tPROPN\tNNP"))
    typed, named = with_types(list(read_sentences(corpora)), tagger)
    tags = {typed.text[slice(*span)]: own for span, own in typed.tags.items()}
    assert (tags["cat"], tags["dog"]) == ({BEGINS[NameType.PLACE]}, {NO_NAME})
    assert list(named.tags.values()) == [{BEGINS[NameType.PERSON]}, {NO_NAME}]


def test_a_model_learns_senses_and_trees_in_its_encoder_too(corpora, model, tagger, shipped, sample, monkeypatch):
    def reading(parser):
        dog, van = parser.parse([TEXT, "Ann Lee painted the old ice cream van."])
        return agents(dog), [clause.sense for clause in van.clauses if clause.predicate == "paint"]

    def agents(document):
        lemmas = {clause.arguments[0]: clause.predicate for clause in document.clauses if clause.sense}
        return [lemmas[clause.arguments[1]] for clause in document.clauses if clause.predicate == "Agent"]

    examples = real_text.annotated(corpora, set(), tagger)
    guided = guided_documents(shipped("en-small"), examples)
    assert agents(guided[0]) != ["dog"] and guided[1] is None
    subjects, senses = reading(shipped("en-small"))
    assert subjects == ["dog"] and senses != ["v.04"]

    monkeypatch.setattr(refinement, "_RATE", 5e-3)
    run = refinement.Refinement(model)
    before = {name: weight.clone() for name, weight in run.network.state_dict().items()}
    run.add_gold(sample[:5])
    run.add_text(examples, guided)
    run.add_senses(real_text.semcor(corpora, set()))
    network = run.train(updates=30)
    changed = {
        name.partition(".")[0] for name, old in before.items() if not torch.equal(old, network.state_dict()[name])
    }
    assert changed >= {"edge", "encoder", "heads"} and list(network.heads) == ["syntax"]
    subjects, senses = reading(AnchoredParser(TorchBackend(network), "3.0.0"))
    assert subjects != ["dog"] and senses == ["v.04"]


def test_a_teacher_of_another_release_is_refused(model, shipped):
    with pytest.raises(InputError, match=r"teacher writes PMB 5\.1\.0"):
        refinement.Refinement(model).add_text([], list(shipped("en-sbn").parse(["Rain fell."])))


def test_two_roles_on_one_pair_are_not_learned_as_none(model, shipped):
    run = refinement.Refinement(model)
    assert "Quantity+Unit" not in run.network.inventory.edges
    run.add_gold(list(shipped("en-small").parse(["How much does this hat cost?"])))
    [([lesson], _)] = run.sources
    assert run.network.inventory.edges["Quantity"] in lesson.tables.links[:, LinkColumn.LABEL]
