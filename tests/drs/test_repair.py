"""Whatever the network says, and whatever the text, the DRS is well-formed and connected."""

from random import Random

import pytest
import torch

from drsalign import formats
from drsalign.drs import Clause, Document
from drsalign.drs.referee import Check, faults, is_connected
from drsalign.drs.repair import repair
from drsalign.drs.signature import is_sbn, signature
from drsalign.formats.clauses import format_clauses
from drsalign.formats.sbn import aligned, parse_sbn, sbn_faults
from drsalign.parsing.inventory import Inventory
from drsalign.parsing.network import Network
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.settings import Settings
from drsalign.parsing.torch_backend import TorchBackend

WORDS = (
    "Tom she his not every if dog dogs ran said that can't 12 5:30 $ 3rd May New York , ; . ? \" ( % ~ \\ ' - "
    "NEGATION REF b1 +1 <1 run.v.01 Zoë 東京 😀 ½ İ \u0301 \u200f \t \n ٣ ² _"
).split(" ")


def random_parser(release, seed):
    torch.manual_seed(seed)
    rules, random = signature(release), Random(seed)
    links = [name for name, predicate in rules.predicates.items() if predicate.types.endswith("b")]
    predicates = [*random.sample(links, 8), "Agent", "Name", "EQU", "Time", "=", "PRESUPPOSITION", "DRS", "Proposition"]
    stock = ["B:NEGATION", "B:FREE", "R:time.n.08", "R:male.n.02", "C:?", *["R:REF"] * (not rules.is_sbn)]
    settings = Settings("sentence-transformers/all-MiniLM-L6-v2", layers=1, rank=1, width=32, graph_layers=1)
    network = Network(settings, Inventory([release], stock, list(dict.fromkeys(predicates)), [])).eval()
    with torch.no_grad():
        network.presence.normal_(-0.15, 0.5)
        network.edge.weight *= 10
        network.edge.bias[0] = 4 + 2 * seed
    return AnchoredParser(TorchBackend(network), release)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "4.0.0", "5.1.0"])
def test_any_network_on_any_text(release, seed, tmp_path):
    random = Random(seed)
    texts = [
        "dog " + "".join(random.choice(WORDS) + " " * (random.random() < 0.8) for _ in range(n % 14)) for n in range(40)
    ]
    texts.append("Tom ran. He fell! She said no. But he sat.")
    documents = list(random_parser(release, seed).parse(texts))
    assert sum(len({clause.box for clause in document.clauses}) > 1 for document in documents) > 5
    for document in documents:
        assert document.clauses
        assert (sbn_faults if is_sbn(release) else faults)(document) == []
        assert is_connected(document)
        assert all(0 <= clause.confidence <= 1 and all(document.words(clause)) for clause in document.clauses)
    path = tmp_path / "written"
    path.write_text("".join(map(aligned if is_sbn(release) else format_clauses, documents)), encoding="utf-8")
    written = list(formats.read(path, release))
    if is_sbn(release):
        assert [sbn_faults(document) for document in written] == [[]] * len(texts)
    else:
        assert written == documents


def repaired_in_rounds(document, monkeypatch):
    checks = []
    monkeypatch.setattr("drsalign.drs.repair.Check", lambda document: checks.append(1) or Check(document))
    repaired = repair(document)
    assert faults(repaired) == []
    assert is_connected(repaired)
    return repaired, len(checks)


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0"])
def test_mutants_are_repaired_alone_and_all_in_one_drs(release, shared, monkeypatch):
    mutants = list(formats.read(shared / f"oracle/clauses/mutants_{release}.txt", release))
    joined = []
    for number, mutant in enumerate(mutants):
        repaired_in_rounds(mutant, monkeypatch)
        joined += [clause.renamed({name: f"{name}_{number}" for name in clause.variables}) for clause in mutant.clauses]
    repaired, rounds = repaired_in_rounds(Document("", tuple(joined), release), monkeypatch)
    assert rounds < 20
    assert len(repaired.clauses) > 0.9 * len(joined)


def test_one_long_loop_takes_few_rounds(monkeypatch):
    ring = [Clause(f"b{n}", "CONTINUATION", (f"b{(n + 1) % 300}",)) for n in range(300)]
    owl = (Clause("b0", "REF", ("x1",)), Clause("b0", "owl", ("x1",), "n.01"))
    repaired, rounds = repaired_in_rounds(Document("", (*owl, *ring)), monkeypatch)
    assert repaired.clauses == owl
    assert rounds < 20


PAIRS = "a.n.01 Part +1 b.n.01 PartOf -1 " * 150
CHAIN = "a.n.01 Part +1 " + "a.n.01 Of -1 Part +1 " * 298 + "b.n.01 Of -1"


@pytest.mark.parametrize("sbn", [PAIRS, CHAIN], ids=["pairs", "chain"])
def test_many_cycles_take_few_rounds_and_cost_no_concept(sbn, monkeypatch):
    [document] = parse_sbn([sbn])
    repaired, rounds = repaired_in_rounds(document, monkeypatch)
    assert sum(clause.sense is not None for clause in repaired.clauses) == 300
    assert rounds < 20


def test_a_sound_drs_is_checked_once_and_kept(monkeypatch):
    document = Document("", (Clause("b1", "REF", ("x1",)),))
    assert repaired_in_rounds(document, monkeypatch) == (document, 1)
