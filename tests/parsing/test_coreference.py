"""Coreference with given scores, or with a tiny head. tests/test_parser.py has what the shipped heads must find."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from drsalign import Document, Span, entities, triples
from drsalign.drs import Clause
from drsalign.drs.referee import faults, is_connected
from drsalign.formats import sbn
from drsalign.parsing import storage
from drsalign.parsing.coreference import resolver
from drsalign.parsing.coreference.head import CoreferenceHead
from drsalign.parsing.coreference.links import Link, Resolution, Variable
from drsalign.parsing.coreference.mentions import Determiner, Kind, find_mentions, head_of
from drsalign.parsing.coreference.names import are_alike, name_of
from drsalign.parsing.coreference.pairs import CANDIDATES, Pairs
from drsalign.parsing.joining import join
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.torch_backend import TorchBackend, network_of
from drsalign.text.words import Words
from drsalign.training import coreference


class Scripted:
    """A shipped model's back end, on which every word heads a mention."""

    def __init__(self, backend):
        self.backend, self.stages = backend, []
        self.settings = replace(backend.settings, heads=backend.settings.heads | {"coreference": 1})

    def __getattr__(self, name):
        return getattr(self.backend, name)

    def run(self, stage, known):
        self.stages.append(stage)
        if stage != "mentions":
            return self.backend.run(stage, known)
        return {"mention_chances": np.ones(known["mask"].shape), "word_vectors": np.zeros((*known["mask"].shape, 1))}


@pytest.fixture(params=["en-small", "en-sbn"])
def model(request):
    return request.param


@pytest.fixture
def parse(shipped, model, monkeypatch):
    """Parses a text in which each word of `links` refers to the last earlier mention of another, by some chance."""

    def parse(text, chance=0.9, **links):
        def choices(backend, pairs, vectors):
            latest, found = {}, []
            for number, mention in enumerate(pairs.mentions):
                antecedent = latest.get(links.get(mention.head))
                found.append([] if antecedent is None else [(antecedent, chance)])
                latest[mention.head] = number
            return found

        monkeypatch.setattr(resolver, "_choices", choices)
        parser = shipped(model)
        [document] = AnchoredParser(Scripted(parser.backend), parser.release).parse([text])
        assert faults(document) == [] and is_connected(document)
        return document

    return parse


def chains(document):
    named = (entity for entity in entities(document) if entity.type not in ("time", "quantity"))
    return [[document.text[start:end] for start, end in entity.mentions] for entity in named]


def facts(document):
    return [(one.subject.text, one.relation.lemma, one.object and one.object.text) for one in triples(document)]


def test_names_nouns_and_pronouns_become_one_entity(parse):
    text = "Ines Marr founded Velta. Marr hired a cook. The firm bought a ship. She sold it."
    document = parse(text, marr="marr", firm="velta", she="marr", it="ship")
    assert chains(document) == [["Ines Marr", "Marr", "She"], ["Velta", "firm"]]
    assert facts(document)[1:] == [
        ("Ines Marr", "hire", "cook"),
        ("Velta", "buy", "ship"),
        ("Ines Marr", "sell", "ship"),
    ]
    assert [triple.subject.entity for triple in triples(document)] == [0, 0, 1, 0]
    assert document.notes == ("parsed in 4 passages",)


def test_a_link_is_a_shared_referent_or_an_ana_edge(parse, model):
    document = parse("Ann opened a shop. It rained. She sold maps.", she="ann")
    if model == "en-sbn":
        assert "female.n.02 ANA -" in sbn.one_line(document)
    else:
        assert [document.words(clause) for clause in document.clauses if clause.predicate == "female"] == [
            ["Ann", "She"]
        ]


def test_a_doubtful_link_is_left_out(parse):
    assert chains(parse("Ann opened a shop. It rained. She sold maps.", chance=0.4, she="ann")) == [["Ann"]]


def test_two_people_of_one_surname_stay_apart(parse):
    document = parse("Ines Marr sang. Marr danced. Otto Marr slept.", marr="marr")
    assert chains(document) == [["Ines Marr", "Marr"], ["Otto Marr"]]


def test_a_title_tells_a_wife_from_her_husband(parse):
    document = parse("Mrs Marr sang. Then Mr Marr danced. She slept.", chance=0.999, marr="marr", she="marr")
    assert chains(document) == [["Marr"], ["Marr"]]


def test_a_pronoun_does_not_pass_over_a_new_subject(parse):
    assert chains(parse("Tom sang. The baker danced. He slept.", he="tom")) == [["Tom"]]
    assert chains(parse("Tom sang. The girl danced. He slept.", he="tom")) == [["Tom", "He"]]


def test_one_person_is_not_both_he_and_she(parse):
    assert chains(parse("Kim sang. She danced. He slept.", she="kim", he="kim")) == [["Kim", "She"]]


def test_a_pronoun_corrects_the_gender_of_its_name(parse):
    document = parse("Peter sang. It rained. She danced.", she="peter")
    assert "male" not in {clause.predicate for clause in document.clauses}


def test_two_roles_of_one_verb_keep_their_referents(parse):
    document = parse("It rained. It snowed. Ann is the mayor.", mayor="ann")
    assert facts(document)[-1] == ("Ann", "be", "mayor")
    assert chains(document) == [["Ann", "mayor"]]


def test_what_someone_is_not_is_no_mention_of_them(parse):
    assert chains(parse("Ann is not the mayor.")) == [["Ann"]]


def test_an_indefinite_is_a_new_referent(parse):
    assert chains(parse("Velta grew. It rained. Otto sued a firm.", firm="velta")) == [["Velta"], ["Otto"]]


def test_two_nouns_with_no_name_need_one_word_or_a_sure_score(parse):
    assert facts(parse("Tom wrote a note. Ann paid the bill. Bob tore it.", bill="note", it="bill"))[-1][2] == "bill"


def test_they_may_be_two_people(parse):
    document = parse("It rained. Ann met Tom. They bought a farm.")
    assert facts(document)[-1] == ("Ann and Tom", "buy", "farm")
    assert facts(parse("It rained. Ann met Tom and Bob. They bought a farm."))[-1][0] == "They"


def test_the_parsers_own_link_yields_only_to_a_sure_one(parse):
    text = "Bob sang. It rained. Tom said that he bought a car."
    assert facts(parse(text, chance=0.3, he="bob"))[-1] == ("Tom", "buy", "car")
    assert facts(parse(text, he="bob"))[-1] == ("Bob", "buy", "car")
    assert chains(parse(text, he="bob")) == [["Bob", "he"], ["Tom"]]


def test_a_link_never_undoes_a_negation_where_passages_share_a_box():
    def part(*lines):
        rows = map(str.split, lines)
        clauses = [Clause(box, name, (term,), *sense, spans=(Span(0, 2),)) for box, name, term, *sense in rows]
        return Document("it", tuple(clauses), "2.2.0")

    denial = part("b1 REF t1", "b1 time t1 n.08", "b1 NOT b2", "b2 REF x1", "b2 car x1 n.01")
    pronoun = part("b1 REF x1", "b1 entity x1 n.01")
    noun = mentions("the car", "car")[0]
    link = Link(Variable(1, "x1"), Variable(0, "x1"), noun, 0.9)
    document = join([denial, pronoun], [Span(0, 2)] * 2, Resolution([link], {}))
    assert "NOT" in {clause.predicate for clause in document.clauses}
    assert document.notes == ("parsed in 2 passages",)


def test_a_text_with_nothing_to_link_costs_nothing(shipped):
    parser = shipped("en-small")
    backend = Scripted(parser.backend)
    list(AnchoredParser(backend, parser.release).parse(["Ann opened a shop near the river.", "I slept."]))
    assert {"mentions", "antecedents"}.isdisjoint(backend.stages)


def mentions(text, heads):
    words = Words.of(text)
    return find_mentions(words, [float(form in heads.split()) for form in words.forms])


def test_a_mention_knows_its_name_and_its_determiner():
    bank, loan, them = mentions("The Bank of New Spain gave me a large loan for them.", "Bank me loan")
    assert (bank.kind, bank.words, bank.initials) == (Kind.NAME, ("bank", "new", "spain"), "bns")
    assert (loan.kind, loan.words, loan.determiner) == (Kind.NOUN, ("large", "loan"), Determiner.INDEFINITE)
    assert them.kind is Kind.THEY


@pytest.mark.parametrize(("name", "head"), [("Leeds Grammar School", "School"), ("Bank of Japan", "Bank")])
def test_the_head_of_a_name(name, head):
    words = Words.of(name)
    assert words.forms[head_of(words, range(3), [1.0] * 3)] == head


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Department of Justice", "DoJ", True),
        ("the United States", "U.S.", True),
        ("Tess Quill", "Tessa Quill", True),
        ("Otto II", "Otto III", False),
        ("Trinity College", "King's College", False),
        ("Kim", "Kendra", False),
    ],
)
def test_names_that_are_alike(one, other, expected):
    assert are_alike(name_of(one), name_of(other)) is are_alike(name_of(other), name_of(one)) is expected


def test_a_name_is_found_again_from_any_distance():
    filler = [mentions(f"Name{number} saw a dog.", f"Name{number} dog") for number in range(200)]
    pairs = Pairs([mentions("World Food Fund", "Fund"), *filler, mentions("WFF saw it.", "WFF")])
    candidates = pairs.candidates(np.arange(len(pairs.mentions)))
    assert candidates.shape[1] == CANDIDATES and 0 in candidates[-2]
    assert all(len(set(own)) == len(own) for own in ([n for n in row if n >= 0] for row in candidates.tolist()))


def test_any_scores_give_sound_documents_whatever_the_batch(released, exported, sample):
    model = storage.read(exported)
    network = network_of(model)
    torch.manual_seed(0)
    network.heads["coreference"] = head = CoreferenceHead(network.encoder.width, 16).eval()
    head.pair.weight.data *= 30
    backend = TorchBackend(network)
    backend.settings = replace(model.settings, heads={"coreference": head.width})
    parser = AnchoredParser(backend, model.release)
    texts = [" ".join(document.text for document in sample[start : start + 5]) for start in range(0, 30, 5)]
    together = list(parser.parse(texts))
    assert not any(map(faults, together))
    assert together == [next(parser.parse([text])) for text in texts]


GUM = """# text = Ann said she left
1\tAnn\t_\tPROPN\tNNP\t_\t2\tnsubj\t_\tEntity=(1-person-new)
2\tsaid\t_\tVERB\tVBD\t_\t0\troot\t_\t_
3\tshe\t_\tPRON\tPRP\t_\t4\tnsubj\t_\tEntity=(1-person-giv)
4\tleft\t_\tVERB\tVBD\t_\t2\tccomp\t_\t_
"""
GAP = (
    "Text\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
    "Ann met Sue. She left.\tShe\t13\tAnn\t0\tFALSE\tSue\t8\tTRUE\n"
)


@pytest.fixture
def corpora(tmp_path):
    for name, contents in ("gum/train/a.conllu", GUM), ("gap/gap-development.tsv", GAP):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(contents, "utf-8")
    return tmp_path


def test_training_is_seeded_and_fits_its_examples(released, exported, corpora, monkeypatch):
    losses, loss = [], coreference._loss
    monkeypatch.setattr(coreference, "_loss", lambda *arguments: losses.append(loss(*arguments)) or losses[-1])
    one, other = (coreference.train(exported, corpora, corpora / "states", epochs=30).state_dict() for _ in range(2))
    assert all(torch.equal(one[name], other[name]) for name in one)
    assert sum(losses[-3:]) < sum(losses[:3]) / 10


def test_a_noun_is_the_named_thing_of_its_kind_that_the_text_is_about(parse):
    about = "Ines lives in Lisbon. Lisbon is old. Otto loves Lisbon. The city has seven hills."
    assert ["Lisbon", "Lisbon", "Lisbon", "city"] in chains(parse(about, lisbon="lisbon"))
    for doubtful in (
        "Ines visited Lisbon and Madrid. The city was hot.",
        "Ines left Lisbon. The city of her birth fell.",
    ):
        assert not any("city" in chain for chain in chains(parse(doubtful)))


@pytest.mark.parametrize(("first", "is_linked"), [("Otto sang.", False), ("Otto, a baker, sang.", True)])
def test_a_noun_that_nobody_was_called_by_needs_more_to_be_a_named_person(shipped, monkeypatch, first, is_linked):
    def choices(backend, pairs, vectors):
        return [[(0, 0.7)] if mention.head == "baker" else [] for mention in pairs.mentions]

    monkeypatch.setattr(resolver, "_choices", choices)
    [document] = shipped("en-small").parse([f"{first} It rained all day. The baker left."])
    subject = triples(document)[-1].subject
    assert subject.text == ("Otto" if is_linked else "baker")


@pytest.mark.parametrize(
    "text, expected",
    [("He sold Otto a boat.", [["Otto"]]), ("When he woke up, Otto sang.", [["he", "Otto"]])],
)
def test_a_name_may_follow_its_pronoun_only_in_another_clause(shipped, monkeypatch, text, expected):
    def choices(backend, pairs, vectors):
        otto = [mention.head for mention in pairs.mentions].index("otto")
        return [[(otto, 0.99)] if mention.is_pronoun else [] for mention in pairs.mentions]

    monkeypatch.setattr(resolver, "_choices", choices)
    assert chains(*shipped("en-small").parse([text])) == expected


def test_a_triple_that_rests_on_a_link_is_less_sure(parse):
    text = "Ann opened a shop. It rained. She sold maps."
    linked, unlinked = triples(parse(text, she="ann"))[-1], triples(parse(text))[-1]
    assert (linked.subject.text, unlinked.subject.text) == ("Ann", "She")
    assert linked.confidence < unlinked.confidence
