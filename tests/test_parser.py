"""The shipped models, as users call them."""

import subprocess
import sys
from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import mean

import pytest
import torch

import drsalign
from drsalign import Constant, InputError, ModelError, formats
from drsalign.drs.referee import faults, is_connected
from drsalign.extraction import triples
from drsalign.formats.clauses import format_clauses, parse_clauses
from drsalign.formats.sbn import aligned, one_line, parse_sbn, sbn_faults, to_sbn
from drsalign.loading import MODELS, SHIPPED
from drsalign.parsing import storage
from drsalign.parsing.onnx_backend import OnnxBackend
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.torch_backend import backend_of
from drsalign.scoring import evaluate
from drsalign.text.chunks import LONGEST_TEXT

REAL_SENTENCES = "real/ewt/en_ewt-ud-dev.conllu"


@pytest.fixture(params=["en", "en-small"])
def parse(request, shipped):
    def parse(text):
        [document] = shipped(request.param).parse([text])
        assert faults(document) == []
        assert is_connected(document)
        return document

    return parse


def words(document, predicate):
    return [document.words(clause) for clause in document.clauses if clause.predicate == predicate]


def constants(document):
    return {(c.predicate, a.value) for c in document.clauses for a in c.arguments if isinstance(a, Constant)}


def test_offsets_survive_odd_characters(parse):
    document = parse(" 😀 Zoë met\u00a0Jose\u0301 in Kraków.")
    assert words(document, "Name") == [["Zoë"], ["Jose\u0301"], ["Kraków"]]
    assert {("Name", "zoë"), ("Name", "josé"), ("Name", "kraków")} <= constants(document)


def test_names_keep_their_case_in_sbn_however_they_were_typed(parse):
    assert 'Name "Zoë O\'Hara"' in one_line(to_sbn(parse("Zoe\u0308\u00a0O’Hara slept.")))


def test_a_curly_apostrophe_parses_as_a_straight_one(parse):
    curly = parse("I don’t know.")
    assert curly.clauses == parse("I don't know.").clauses
    assert words(curly, "NEGATION") == [["n’t"]]


NOTATION = 'Tom wrote "NEGATION" on 50% of the REF forms.'


def test_words_that_are_also_notation_survive_a_file(parse):
    document = parse(NOTATION)
    assert list(parse_clauses(format_clauses(document).split("\n"))) == [document]


def test_words_that_are_also_notation_survive_an_sbn_file(shipped):
    [document] = shipped("en-sbn").parse([NOTATION])
    [written] = parse_sbn(aligned(document).split("\n"))
    assert sbn_faults(written) == []
    assert one_line(written) == one_line(document)


def test_odd_items_keep_their_places(shipped):
    texts = ["Tom ran.", "", "...", "Sue sat."]
    documents = list(shipped("en").parse(texts))
    assert [(document.text, bool(document.clauses)) for document in documents] == [(t, len(t) > 3) for t in texts]


def test_careless_typing_loses_no_content_word(parse):
    document = parse("your body needs Water to stay Healthy")
    covered = {word for clause in document.clauses if clause.sense for word in document.words(clause)}
    assert {"body", "needs", "Water", "stay", "Healthy"} <= covered


def test_a_repeated_word_gives_two_concepts(parse):
    assert [c.spans for c in parse("The dog saw the dog.").clauses if c.predicate == "dog"] == [((4, 7),), ((16, 19),)]


def test_nothing_is_aligned_to_the_full_stop(parse):
    document = parse("Tom ran.")
    assert {word for clause in document.clauses for word in document.words(clause)} == {"Tom", "ran"}


def test_expressions_get_all_their_words(parse):
    document = parse("Ann Lee gave up ice cream in New York.")
    assert words(document, "Name") == [["Ann Lee"], ["New York"]]
    assert words(document, "ice_cream") == [["ice cream"]]
    assert words(document, "give_up") == [["gave", "up"]]


def test_a_pronoun_is_given_with_its_antecedent(parse):
    assert words(parse("Tom lost his keys."), "male") == [["Tom", "his"]]


def test_values_are_spelled_as_in_the_corpus(parse):
    found = constants(parse("Tom paid twenty-five dollars at 3:30 p.m. on May 4, 1999."))
    assert {("Quantity", "25"), ("Unit", "dollar"), ("ClockTime", "15:30")} <= found
    assert {("MonthOfYear", "05"), ("DayOfMonth", "04"), ("YearOfCentury", "1999")} <= found


def test_a_paragraph_is_covered_to_its_end(parse):
    text = "Ann Lee opened a shop near the river. She sold old maps. But nobody came. " * 40 + "A zebra slept."
    document = parse(text)
    assert [c.spans for c in document.clauses if c.predicate == "zebra"] == [((len(text) - 12, len(text) - 7),)]
    assert {triple.subject.text for triple in triples(document) if triple.relation.lemma == "sell"} == {"Ann Lee"}
    assert len(words(document, "CONTRAST")) >= 40
    assert document.notes[0] == "parsed in 121 passages"


@pytest.mark.parametrize("model", ["en", "en-small", "en-sbn"])
@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("The bakery hired Clara Dunn last spring. Dunn now manages the night shift.", ["Clara Dunn", "Dunn"]),
        (
            "Microsoft acquired GitHub in 2018. The company paid $7.5 billion. It kept the name.",
            ["Microsoft", "company", "It"],
        ),
        ("Anna Berg met her brother Lars Berg in Oslo.", ["Anna Berg", "her"]),
    ],
)
def test_one_thing_is_one_entity(shipped, model, text, chain):
    [document] = shipped(model).parse([text])
    assert [text[start:end] for start, end in drsalign.entities(document)[0].mentions] == chain


def test_sbn_links_pronouns_across_sentences(shipped):
    [document] = shipped("en-sbn").parse(["Ann opened a shop. It rained. She sold maps."])
    assert sbn_faults(document) == []
    assert words(document, "ANA") == [["She"]]
    assert one_line(document).count("CONTINUATION <1") == 2


def test_a_newspaper_sentence(shipped):
    [document] = shipped("en").parse(
        [
            "The company, which Mary founded in 1998 after she left Boeing, said on Friday that it would close two "
            "factories in Ohio because demand had fallen."
        ]
    )
    nouns = {c.arguments[0]: document.words(c)[0] for c in reversed(document.clauses) if c.sense}
    roles = [(nouns.get(c.arguments[0]), c.predicate, c.arguments[-1]) for c in document.clauses]
    core = {(verb, nouns[x]) for verb, role, x in roles if role in ("Agent", "Patient", "Theme", "Result", "Source")}
    assert core == {
        *[("founded", "Mary"), ("founded", "company"), ("left", "Mary"), ("left", "Boeing"), ("said", "company")],
        *[("close", "company"), ("close", "factories"), ("fallen", "demand")],
    }
    times = {verb: x for verb, role, x in roles if role == "Time"}
    assert len(set(times.values())) == 5
    dates = {c.arguments for c in document.clauses}
    assert {(times["founded"], Constant("1998")), (times["said"], Constant("friday"))} <= dates
    assert not any(triple.factual for triple in triples(document) if triple.relation.lemma == "close")


def on_torch(model):
    stored = storage.read(SHIPPED / model)
    return AnchoredParser(backend_of(stored, "cpu"), stored.release)


@pytest.mark.parametrize("model", MODELS)
def test_the_shipped_graphs_compute_what_the_network_does(shipped, sample, model):
    texts = [document.text for document in sample]
    derived = shipped(model, "cpu")
    assert isinstance(derived.backend, OnnxBackend), "run `drsalign export` on the shipped folder"
    pairs = list(zip(derived.parse(texts), on_torch(model).parse(texts), strict=True))
    alike = [(ours, theirs) for ours, theirs in pairs if ours.clauses == theirs.clauses]
    assert len(alike) >= 0.9 * len(pairs)
    clauses = [pair for ours, theirs in alike for pair in zip(ours.clauses, theirs.clauses, strict=True)]
    assert mean(ours.spans == theirs.spans for ours, theirs in clauses) > 0.99
    assert mean(abs(ours.confidence - theirs.confidence) for ours, theirs in clauses) < 0.01


def test_bfloat16_parses_as_float32_does(sample, monkeypatch):
    def parsed(dtype):
        monkeypatch.setattr("drsalign.parsing.torch_backend.fastest_dtype", lambda device: dtype)
        parser = on_torch("en-small")
        assert parser.backend.network.encoder.places.dtype == dtype
        return list(parser.parse(document.text for document in sample))

    assert evaluate(parsed(torch.bfloat16), parsed(torch.float32)).clauses.f1 > 0.99


@pytest.mark.parametrize("model", ["en", "en-small"])
def test_a_result_depends_on_neither_its_batch_nor_the_threads(shared, monkeypatch, model):
    def parsed(threads, batches):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        parser = drsalign.load(model, "cpu")
        assert parser.backend.sessions["words"].get_session_options().intra_op_num_threads == int(threads)
        documents = [document for batch in batches for document in parser.parse(batch)]
        return [[(clause, clause.spans, clause.confidence) for clause in document.clauses] for document in documents]

    lines = (shared / REAL_SENTENCES).read_text(encoding="utf-8").splitlines()
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")][::50]
    texts += ["He", "Go!", "word " * 80]
    together = parsed("1", [texts])
    assert parsed("1", [[text] for text in texts]) == together
    assert parsed("3", [texts[:7], texts[7:]]) == together


def run_python(program):
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_a_first_run_needs_nothing_from_the_extras(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path))
    extras = ["torch", "onnx", "onnxscript", "transformers", "Levenshtein", "inflect", "allennlp"]
    assert "'run'" in run_python(
        f"import sys; sys.modules.update(dict.fromkeys({extras}));"
        "import drsalign; print(*drsalign.align(drsalign.load('en-small').parse(['Tom ran.']), 'en-small'))"
    )
    assert len(list(tmp_path.glob("drsalign/*"))) == 1
    # Nor does the second need the library that is slowest to import.
    assert "'run'" in run_python(
        "import sys; sys.modules['ml_dtypes'] = None;"
        "import drsalign; print(*drsalign.load('en-small').parse(['Tom ran.']))"
    )


def test_torch_is_not_imported_to_find_that_there_is_no_gpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    program = "import sys, drsalign; list(drsalign.load('en-small').parse(['Tom ran.'])); print('torch' in sys.modules)"
    assert run_python(program) == "False\n"


def test_a_gpu_without_torch_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModelError, match=r"needs torch.*`gpu` extra"):
        drsalign.load("en-small", "cuda")


def test_the_default_device_is_the_cpu_if_the_gpu_cannot_compute(monkeypatch):
    ones, tried = torch.ones, []

    def without_kernels(*size, device=None, **options):
        if str(device) == "cuda":
            tried.append(device)
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device")
        return ones(*size, device=device, **options)

    monkeypatch.setattr("drsalign.loading._GPU_DRIVERS", [__file__])
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch, "ones", without_kernels)
    assert isinstance(drsalign.load("en-small").backend, OnnxBackend)
    assert tried
    with pytest.raises(ModelError, match=r'"cuda" cannot be used: .*no kernel image'):
        drsalign.load("en-small", "cuda")


def test_parsing_is_lazy(shipped):
    endless = ("" if number else "Tom ran." for number in count())
    assert next(shipped("en-small").parse(endless)).text == "Tom ran."


@pytest.mark.parametrize(
    ("texts", "message"),
    [("Tom ran.", "in a list"), ([None], "not a string"), (["a" * (LONGEST_TEXT + 1)], "limit"), (["\udcff"], "UTF-8")],
    ids=["string", "none", "long", "bytes"],
)
def test_bad_texts_are_refused(shipped, texts, message):
    with pytest.raises(InputError, match=message):
        list(shipped("en-small").parse(texts))


@pytest.mark.parametrize(("model", "device", "message"), [("de", None, "no model"), ("en", "cuda:99", "device")])
def test_bad_models_and_devices_are_refused(model, device, message):
    with pytest.raises(ModelError, match=message):
        drsalign.load(model, device)


@pytest.mark.parametrize("model", ["en", "en-small"])
def test_accuracy_on_dev(shipped, shared, model):
    gold = list(islice(formats.read(shared / "pmb/3.0.0/en/gold/dev.txt"), 0, None, 3))
    score = evaluate(list(shipped(model).parse(document.text for document in gold)), gold)
    assert score.clauses.f1 > 0.907
    assert score.alignment.ratio > 0.993
    assert score.ill_formed == 0


def test_sbn_accuracy_on_dev(shipped, shared):
    gold = list(islice(formats.read(shared / "pmb/5.1.0/en/dev/standard.sbn"), 0, None, 5))
    system = shipped("en-sbn").parse(document.text for document in gold)
    assert drsalign.evaluate(system, gold).f1 > 0.93


def disguised(document, seed):
    random = Random(seed)
    variables = sorted({variable for clause in document.clauses for variable in clause.variables})
    names = dict(zip(variables, random.sample(variables, len(variables)), strict=True))
    order = random.sample(range(len(document.clauses)), len(document.clauses))
    return order, replace(document, clauses=tuple(document.clauses[index].renamed(names).aligned() for index in order))


def test_aligning_keeps_the_clauses_and_ignores_their_order_and_names(shipped, sample):
    results = []
    for seed in range(2):
        orders, given = zip(*(disguised(document, seed) for document in sample), strict=True)
        found = list(drsalign.align(given, shipped("en-small")))
        assert found == list(given)
        assert evaluate(found, sample).alignment.ratio > 0.97
        results.append(
            [{i: c.spans for i, c in zip(o, d.clauses, strict=True)} for o, d in zip(orders, found, strict=True)]
        )
    assert results[0] == results[1]


def test_aligning_copes_with_ill_formed_drss(shipped, shared):
    mutants = list(formats.read(shared / "oracle/clauses/mutants_3.0.0.txt"))
    given = [replace(document, text="The man did not see his dog in Rome.") for document in mutants]
    found = list(drsalign.align(given, shipped("en-small")))
    assert found == given
    assert all(clause.spans for document in found for clause in document.clauses)


def test_aligning_sbn(shipped):
    [given] = parse_sbn(
        ['Ann did not sleep.\tfemale.n.02 Name "Ann" NEGATION <1 time.n.08 TPR now sleep.v.01 Agent -2']
    )
    [found] = drsalign.align([given], shipped("en-sbn"))
    assert [found.words(clause) for clause in found.clauses if clause.sense] == [["Ann"], ["did"], ["sleep"]]


def test_aligning_needs_the_text(shipped, sample):
    with pytest.raises(InputError, match=r"document 2: .*--text"):
        list(drsalign.align([sample[0], replace(sample[1], text="")], shipped("en-small")))
