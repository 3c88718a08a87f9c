from itertools import islice

import pytest

from drsalign import formats
from drsalign.composition import compose
from drsalign.drs.notation import CLAUSES
from drsalign.experiments.round_trip import round_trip
from drsalign.formats.clauses import parse_clauses
from drsalign.formats.sbn import parse_sbn
from drsalign.parsing.anchoring import anchor
from drsalign.parsing.assembly import assemble
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.graph import SAME, AnchoredGraph, Edge, Node, Sort, bundled
from drsalign.text.words import Words
from drsalign.training.data.sbn_alignment import align_sbn


def test_the_graph_holds_the_whole_drs(sample):
    assert round_trip(sample).f1 == 1
    assert round_trip(islice(compose(sample), 30)).f1 > 0.99


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "4.0.0"])
def test_the_graph_holds_gold_of_each_release(shared, release):
    assert round_trip(islice(formats.read(shared / f"pmb/{release}/en/gold/dev.txt", release), 300)).f1 > 0.99


def test_the_graph_holds_the_training_set(shared):
    assert round_trip(formats.read(shared / "pmb/3.0.0/en/gold/train.txt")).f1 >= 0.998


def aligned(text, lines):
    """Each line is a clause, then the word that evokes it."""
    rows = [line.strip().rpartition(" ") for line in lines.split(";")]
    clauses = (f"{clause} % {word} [{text.index(word)}...{text.index(word) + len(word)}]" for clause, _, word in rows)
    return next(parse_clauses([f'%%% text: "{text}"', *clauses]))


SCOLDED = 'b1 REF e1 scolded; b1 scold "v.01" e1 scolded; b1 Recipient e1 {0} scolded; b1 Agent e1 {0} scolded'
GIRLS = 'b1 REF x1 Girls; b1 girl "n.01" x1 Girls; '


@pytest.mark.parametrize(
    "text, lines",
    [
        ("Girls scolded themselves", GIRLS + SCOLDED.format("x1")),
        ("Girls scolded each other", GIRLS + SCOLDED.format("x1")),
        ("I scolded myself", SCOLDED.format('"speaker"')),
    ],
)
def test_an_anaphor_takes_the_role_that_is_not_the_subjects(text, lines):
    document = aligned(text, lines)
    graph = anchor(document, find_candidates(Words.of(text), CLAUSES))
    [filler] = [graph.nodes[edge.target] for edge in graph.edges if edge.label == "Recipient"]
    assert filler.position == len(text.split())
    assert round_trip([document]).f1 == 1


def test_two_roles_of_one_pair_share_a_label():
    document = aligned("Girls scolded", GIRLS + SCOLDED.format("x1"))
    graph = anchor(document, find_candidates(Words.of(document.text), CLAUSES))
    assert [edge.label for edge in bundled(graph.edges)] == ["Agent+Recipient"]
    assert round_trip([document]).f1 == 1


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
