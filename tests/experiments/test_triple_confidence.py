import json
import runpy

import pytest
from click.testing import CliRunner

import drsalign
from drsalign import InputError, Span
from drsalign.experiments.real_text import facts, score
from drsalign.experiments.triple_confidence import Example, calibration_table, examples, fit
from drsalign.scoring.counts import Counts
from drsalign.training.data.corpora import read_conllu

REPAIRED, SOLD = "Priya repaired a kettle.", "Anton didn't sell the canoe."
TREES = f"""# text = {REPAIRED}
1|Priya|_|PROPN|NNP|_|2|nsubj|2:nsubj|_
2|repaired|_|VERB|VBD|_|0|root|0:root|_
3|a|_|DET|DT|_|4|det|4:det|_
4|kettle|_|NOUN|NN|_|2|obj|2:obj|_

# text = Anton sneezed.
1|Anton|_|PROPN|NNP|_|2|obj|2:obj|_
2|sneezed|_|VERB|VBD|_|0|root|0:root|_

# text = Priya is a geologist.
1|Priya|_|PROPN|NNP|_|4|nsubj|4:nsubj|_
2|is|_|AUX|VBZ|_|4|cop|4:cop|_
3|a|_|DET|DT|_|4|det|4:det|_
4|geologist|_|NOUN|NN|_|0|root|0:root|_
""".replace("|", "\t")


@pytest.fixture
def trees(tmp_path):
    (tmp_path / "trees").write_text(TREES, encoding="utf-8")
    return str(tmp_path / "trees")


@pytest.fixture
def events(tmp_path):
    def write(*rows):
        lines = (json.dumps({"text": text, "span": span, "happened": happened}) for text, span, happened in rows)
        (tmp_path / "events").write_text("\n".join(lines), encoding="utf-8")
        return str(tmp_path / "events")

    return write


@pytest.mark.parametrize(
    ("repaired", "sold", "counts"), [(True, False, Counts(1, 1, 1)), (False, True, Counts(0, 1, 1))]
)
def test_facts_are_right_wrong_missed_or_held_back(sample, events, repaired, sold, counts):
    path = events((REPAIRED, [6, 14], repaired), (SOLD, [13, 17], sold))
    assert score("facts", [path], lambda texts: sample)[0] == counts
    assert facts.non_facts([path]) == 1


def test_a_line_that_is_no_event_is_named(tmp_path):
    (tmp_path / "events").write_text('\n{"text": "Hm."}', encoding="utf-8")
    with pytest.raises(InputError, match=r"events:2: this is not JSON with"):
        facts.read_events([str(tmp_path / "events")])


def test_a_triple_is_right_if_tree_and_judgement_both_agree(sample, trees):
    tokens = {tree.text: tree.tokens for tree in read_conllu(trees)}
    documents = [next(document for document in sample if document.text == text) for text in tokens]
    assert [example.is_right for example in examples(documents, tokens, {})] == [True, False, True]
    denied = {REPAIRED: [(Span(6, 14), False)]}
    assert [example.is_right for example in examples(documents, tokens, denied)] == [False, False, True]


def test_the_fit_recovers_the_rates():
    rates = {"near": 900, "far": 400}
    model = fit([Example(["bias", name], 0, n < right) for name, right in rates.items() for n in range(1000)])
    assert [model.chance(["bias", name]) for name in rates] == pytest.approx([0.9, 0.4], abs=0.011)
    assert model.chance([]) == 0.65


def test_the_table_gives_each_band_and_all_above_it():
    judged = [Example([], 0.9, True), Example([], 0.3, True), Example([], 0.1, False)]
    assert calibration_table(judged).splitlines()[2:] == [
        "| 0.9 to 0.95 | 1 | 0.90 | 100.0% | 100.0% | 50.0% |",
        "| 0.0 to 0.5 | 2 | 0.20 | 50.0% | 66.7% | 100.0% |",
    ]


def test_the_script_fits_and_checks(root, trees, events, tmp_path):
    main = runpy.run_path(str(root / "scripts/fit_triple_confidence.py"))["main"]
    arguments = [trees, events(), str(root / "data/sample/train.txt"), "--output", str(tmp_path / "model")]
    assert "over 3 triples" in CliRunner().invoke(main, [*arguments, "--check"]).output
    assert not (tmp_path / "model").exists()
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert json.loads((tmp_path / "model").read_text())["base_rate"] == 0.67


def test_a_saved_clause_file_gives_the_confidences_of_the_parse(shipped, tmp_path):
    [parsed] = shipped("en-small").parse(["Kofi, who fed the owl, said that Priya had sold the mill to a neighbour."])
    drsalign.write([parsed], tmp_path / "saved", "clauses")
    [saved] = drsalign.read(tmp_path / "saved")
    assert drsalign.triples(saved) == drsalign.triples(parsed)
    assert len({triple.confidence for triple in drsalign.triples(saved)}) > 1
