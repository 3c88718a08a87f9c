from dataclasses import replace
from itertools import islice

import pytest

from drsalign import formats
from drsalign.composition import compose
from drsalign.drs.notation import CLAUSES
from drsalign.formats.sbn import parse_sbn
from drsalign.parsing.anchoring import anchor
from drsalign.parsing.assembly import assemble
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.graph import SAME, AnchoredGraph, Edge, Node, Sort
from drsalign.scoring import Counts, score_document
from drsalign.text.words import Words
from drsalign.training.data.sbn_alignment import align_sbn


def rebuilt(document):
    graph = anchor(document, find_candidates(Words.of(document.text), CLAUSES))
    for link in (*graph.nodes, *graph.edges):
        link.word = link.word or 1
    return replace(document, clauses=tuple(assemble(graph, document.release)))


def round_trip_f1(documents):
    counts = [score_document(rebuilt(document), document).clauses for document in documents]
    return Counts(*(sum(getattr(c, name) for c in counts) for name in ("matched", "system", "gold"))).f1


def test_the_graph_holds_the_whole_drs(sample):
    assert round_trip_f1(sample) == 1
    assert round_trip_f1(islice(compose(sample), 30)) > 0.99


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "4.0.0"])
def test_the_graph_holds_gold_of_each_release(shared, release):
    assert round_trip_f1(islice(formats.read(shared / f"pmb/{release}/en/gold/dev.txt", release), 300)) > 0.99


def graph_of(text, *nodes):
    """Nodes are numbered from 4."""
    graph = AnchoredGraph(find_candidates(Words.of(text), CLAUSES))
    graph.nodes += [Node(sort, label, at, box=box, word=at) for sort, label, at, box in nodes]
    return graph


def roles(graph):
    return {str(clause) for clause in assemble(graph, "3.0.0") if len(clause.arguments) == 2}


def test_a_second_agent_must_be_nearly_certain():
    words = [("dog.n.01", 1), ("cat.n.01", 2), ("run.v.01", 3)]
    graph = graph_of("dogs cats run", *((Sort.REFERENT, label, at, 0) for label, at in words))
    graph.edges = [Edge(6, 4, "Agent", 0, 3, presence=0.7), Edge(6, 5, "Agent", 0, 3, presence=0.8)]
    assert roles(graph) == {"b1 Agent e1 x2"}


def test_a_role_moves_to_a_box_that_can_see_its_referents():
    nodes = (Sort.REFERENT, "dog.n.01", 1, 0), (Sort.BOX, "NEGATION", 2, -1), (Sort.REFERENT, "run.v.01", 3, 5)
    graph = graph_of("dogs never run", *nodes)
    graph.edges = [Edge(0, 5, "NEGATION", word=2), Edge(6, 4, "Agent", 0, 3)]
    assert roles(graph) == {"b2 Agent e1 x1"}


def test_two_mentions_give_one_referent_with_both_spans():
    graph = graph_of("Tom lost his", (Sort.REFERENT, "male.n.02", 1, 0), (Sort.REFERENT, "male.n.02", 3, 0))
    graph.edges = [Edge(5, 4, SAME)]
    assert [clause.spans for clause in assemble(graph, "3.0.0")] == [((0, 3), (9, 12))] * 2


def test_sbn_is_aligned_from_its_order_and_its_lemmas():
    line = 'The butcher saw Ann Lee.\tperson.n.01 Role +1 butcher.n.01 see.v.01 Agent -2 female.n.02 Name "Ann Lee"'
    [document] = align_sbn(list(parse_sbn([line])))
    assert [document.words(c) for c in document.clauses if c.sense] == [["butcher"], ["butcher"], ["saw"], ["Ann"]]
