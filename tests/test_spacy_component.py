import multiprocessing
import os
import pickle
from types import SimpleNamespace

import pytest
import torch

import drsalign
from drsalign.formats import read
from drsalign.text.chunks import LONGEST_TEXT

spacy = pytest.importorskip("spacy")
pytest.importorskip("drsalign.spacy_component")

NEGATED, NAMED = "Anton didn't sell the canoe.", "Priya lives in Buenos Aires."
forks = pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="the stand-in parser must be inherited")


class SampleParser:
    """Knows the sample by heart, and records its batches."""

    def __init__(self, root):
        self.documents = {document.text: document for document in read(root / "data/sample/train.txt")}
        self.batches = []

    def parse(self, texts):
        self.batches.append(len(texts))
        return (self.documents.get(text, drsalign.Document(text)) for text in texts)


@pytest.fixture
def parser(root, monkeypatch):
    parser = SampleParser(root)
    monkeypatch.setattr(drsalign, "load", lambda model, device: parser)
    return parser


@pytest.fixture
def nlp(parser):
    nlp = spacy.blank("xx")
    nlp.max_length = 2 * LONGEST_TEXT  # spaCy's own limit is the same as ours.
    nlp.add_pipe("drsalign")
    return nlp


def test_clauses_and_spans_reach_each_other(nlp, parser):
    doc = nlp(NAMED)
    assert doc._.drs == parser.documents[NAMED]
    [city] = [clause for clause in doc._.drs.clauses if clause.predicate == "city"]
    assert doc._.drs_spans(city) == [doc[3:5]]
    assert city in doc[4]._.drs_clauses and city in doc[2:4]._.drs_clauses
    assert doc[5]._.drs_clauses == []


def test_a_span_inside_a_token_takes_the_token(nlp):
    doc = nlp(NEGATED)
    [negation] = [clause for clause in doc._.drs.clauses if clause.predicate == "NEGATION"]
    assert [span.text for span in doc._.drs_spans(negation)] == ["didn't"]


def test_triples_entities_and_sentences(nlp, parser):
    doc = nlp(NAMED)
    assert doc._.triples == drsalign.triples(parser.documents[NAMED]) != []
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("Priya", "person"), ("Buenos Aires", "place")]
    doc = nlp("Career\n\nAsk Dr. Quill. She knows.")
    assert [sentence.text.strip() for sentence in doc.sents] == ["Career", "Ask Dr. Quill.", "She knows."]
    assert nlp.make_doc(NAMED)._.triples == []


def test_what_other_components_set_is_kept(nlp):
    nlp.add_pipe("sentencizer", first=True, config={"punct_chars": ["in"]})
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "X", "pattern": "lives"}])
    doc = nlp(NAMED)
    assert [sentence.text for sentence in doc.sents] == ["Priya lives in", "Buenos Aires."]
    assert [entity.text for entity in doc.ents] == ["lives"]


def test_pipe_batches_in_order(nlp, parser):
    texts = [NEGATED, "", NAMED, NEGATED, NAMED]
    assert [doc._.drs.text for doc in nlp.pipe(texts, batch_size=3)] == texts
    assert parser.batches == [3, 2]


def test_an_unparsed_doc_has_no_drs(nlp):
    doc = nlp.make_doc(NAMED)
    assert (doc._.drs, doc[0]._.drs_clauses) == (None, [])


def test_docs_and_pipelines_can_be_saved(nlp, tmp_path):
    doc = nlp(NAMED)
    stored = spacy.tokens.DocBin(docs=[doc], store_user_data=True).to_bytes()
    nlp.to_disk(tmp_path)
    copies = [
        spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        spacy.tokens.Doc(nlp.vocab).from_json(doc.to_json(underscore=["drs_json"])),
        *spacy.tokens.DocBin().from_bytes(stored).get_docs(nlp.vocab),
        pickle.loads(pickle.dumps(doc)),
        pickle.loads(pickle.dumps(nlp))(NAMED),
        spacy.load(tmp_path)(NAMED),
    ]
    for copy in copies:
        assert [(c, c.spans) for c in copy._.drs.clauses] == [(c, c.spans) for c in doc._.drs.clauses]


@forks
def test_several_processes(nlp, parser):
    texts = [NEGATED, NAMED] * 2
    assert [doc._.drs for doc in nlp.pipe(texts, n_process=2, batch_size=1)] == [parser.documents[t] for t in texts]


@pytest.mark.parametrize("processes", [1, pytest.param(2, marks=forks)])
def test_the_error_handler_decides_about_an_overlong_text(nlp, processes):
    texts = [NEGATED, "a" * (LONGEST_TEXT + 1), NAMED]
    with pytest.raises((drsalign.InputError, ValueError), match="the limit is"):
        list(nlp.pipe(texts, n_process=processes, batch_size=3))
    nlp.set_error_handler(spacy.util.ignore_error)
    assert [doc._.drs.text for doc in nlp.pipe(texts, n_process=processes, batch_size=3)] == [NEGATED, NAMED]


def test_a_handler_that_was_set_first_gets_the_doc_once(parser):
    nlp, calls, overlong = spacy.blank("xx"), [], "a" * (LONGEST_TEXT + 1)
    nlp.max_length = len(overlong)
    nlp.set_error_handler(lambda name, _, docs, error: calls.append((name, [doc.text for doc in docs], type(error))))
    nlp.add_pipe("drsalign")
    assert len(list(nlp.pipe([overlong, NAMED]))) == 1
    assert calls == [("drsalign", [overlong], drsalign.InputError)]


@forks
def test_a_forked_worker_has_its_own_parser_and_one_thread(nlp, monkeypatch):
    def load(model, device):
        note = f"loaded by {'the parent' if os.getpid() == parent else 'a child'} with {torch.get_num_threads()}"
        return SimpleNamespace(parse=lambda texts: [drsalign.Document(text, notes=(note,)) for text in texts])

    parent, threads = os.getpid(), torch.get_num_threads()
    monkeypatch.setattr(drsalign, "load", load)
    torch.set_num_threads(2)
    try:
        assert nlp(NAMED)._.drs.notes == ("loaded by the parent with 2",)
        notes = {doc._.drs.notes for doc in nlp.pipe([NAMED] * 2, n_process=2, batch_size=1)}
    finally:
        torch.set_num_threads(threads)
    assert notes == {("loaded by a child with 1",)}
