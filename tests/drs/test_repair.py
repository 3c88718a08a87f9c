"""Whatever the network says, and whatever the text, the DRS is well-formed and connected."""

from random import Random

import pytest
import torch

from drsalign import formats
from drsalign.drs.referee import faults, is_connected
from drsalign.drs.signature import is_sbn, signature
from drsalign.formats.clauses import format_clauses
from drsalign.formats.sbn import aligned, sbn_faults
from drsalign.parsing.inventory import Inventory
from drsalign.parsing.network import Network, Settings
from drsalign.parsing.parser import AnchoredParser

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
    return AnchoredParser(network, release)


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
