"""The network in the stages between which parsing makes its choices.

A stage reads named tensors from `known`: the tables of the batch, and what earlier stages returned. It returns new
ones. torch calls these functions, and `drsalign export` derives a graph for ONNX Runtime from each.

To add one, write a function here and have `Prediction.graphs` run it. It must not branch on values or call `len`, and
must not mix texts. Then raise `graphs.VERSION`, and run `drsalign export` on each shipped folder.
"""

from collections.abc import Callable, Mapping

from torch import Tensor

from drsalign.parsing.inventory import NO_EDGE
from drsalign.parsing.layers import IMPOSSIBLE
from drsalign.parsing.network import GraphStates, Network, WordStates

Known = Mapping[str, Tensor]
Stage = Callable[[Network, Known], Known]
STAGES: dict[str, Stage] = {}


def stage(function: Stage) -> Stage:
    STAGES[function.__name__] = function
    return function


@stage
def encoding(network: Network, known: Known) -> Known:
    return {"encoded": network.encode(known)}


@stage
def words(network: Network, known: Known) -> Known:
    states = network.words(known["encoded"], known)
    own = {name: tensor for name, tensor in states._asdict().items() if name != "encoded"}
    return own | {"slot_chances": states.presence.sigmoid()}


@stage
def syntax(network: Network, known: Known) -> Known:
    scores = network.heads["syntax"](known["encoded"], known["traits"], known["mask"])
    return {f"syntax_{name}": own.softmax(-1) for name, own in scores._asdict().items()}


@stage
def choices(network: Network, known: Known) -> Known:
    return {"choice_chances": network.choices(_words(known), known["nodes"]).softmax(-1)}


@stage
def graph(network: Network, known: Known) -> Known:
    scores, senses = network.rivals(_words(known), known)
    return network.graph(_words(known), known, senses)._asdict() | {"rival_scores": scores}


@stage
def edges(network: Network, known: Known) -> Known:
    """For each of `pairs`, the probability of any edge, and the likeliest predicate that is not `forbidden`."""
    scores = network.pairs(_graph(known), known["pairs"].unbind(1))
    chances = (scores + known["forbidden"].index_select(0, known["pair_kinds"]) * IMPOSSIBLE).softmax(-1)
    predicates = chances[:, NO_EDGE + 1 :]
    return {"edge_presence": predicates.sum(-1), "edge_chances": predicates.amax(-1), "labels": predicates.argmax(-1)}


@stage
def pointers(network: Network, known: Known) -> Known:
    boxes, positions = network.pointers(_words(known), _graph(known), known)
    return {
        "boxes": boxes.argmax(-1),
        "box_chances": boxes.softmax(-1).amax(-1),
        "positions": positions.masked_fill(~known["evoking"][:, None], IMPOSSIBLE).argmax(-1),
    }


@stage
def mentions(network: Network, known: Known) -> Known:
    head, encoded = network.heads["coreference"], known["encoded"]
    return {"mention_chances": head.detect(encoded).sigmoid(), "word_vectors": head.describe(encoded, known["traits"])}


@stage
def antecedents(network: Network, known: Known) -> Known:
    """This one reads some mentions of one whole text, and not a batch of passages."""
    scores = network.heads["coreference"](known["mention_words"].float(), known)
    return {"antecedent_chances": scores.softmax(-1)[:, 1:]}


def _words(known: Known) -> WordStates:
    return WordStates(*(known[name] for name in WordStates._fields))


def _graph(known: Known) -> GraphStates:
    return GraphStates(*(known[name] for name in GraphStates._fields))
