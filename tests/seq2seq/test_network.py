import copy
from itertools import product
from unittest.mock import Mock

import numpy as np
import pytest
import torch
from torch.nn.functional import nll_loss

from drsalign.seq2seq.beam import _trace_back, beam_search
from drsalign.seq2seq.network import BOUNDARY, Network, Shape

KINDS = pytest.mark.parametrize(("attention", "frequent"), [("dot", None), ("bilinear", 4)])


def tiny(attention, frequent, tokens=12, sampling=0.0):
    torch.manual_seed(0)
    network = Network(5, tokens, Shape(attention, 6, 4, 3.0, sampling, 0.5, bool(frequent), frequent)).double()
    network.standardise.eval()
    network.recurrent.data *= 8
    network.output.set_rows(2 * torch.randn(tokens, 8))
    sources = [torch.randn(length, 5, dtype=torch.double) for length in (3, 6, 4, 5)]
    return network, sources, [np.random.default_rng(n).integers(1, tokens, n) for n in (4, 9, 0, 4)]


@torch.enable_grad()
def trained(attention, frequent):
    """A network that has learned its four targets, which end at different steps."""
    network, sources, targets = tiny(attention, frequent, sampling=0.2)
    optimiser = torch.optim.Adam(network.parameters(), 0.05)
    for _ in range(70):
        network.loss(sources, targets).backward()
        optimiser.step()
        optimiser.zero_grad()
    return network, sources, targets


def textbook(network, source, target, own_guesses=False):
    """One text through autograd, with nothing hoisted: the log probabilities and attention of each step."""
    states, (final, _) = network.reader(network.standardise(source))
    hidden, cell, rows, outputs = final.flatten(), 0, [], []
    for token in (BOUNDARY, *target):
        fed = outputs[-1].argmax() if own_guesses and outputs else torch.tensor(token)
        rows.append((network.bilinear(states) @ hidden * 0.5).softmax(0))
        gates = (
            network.from_token(network.embed(fed))
            + network.from_context(rows[-1] @ states)
            + hidden @ network.recurrent
        )
        admit, forget, emit, candidate = gates.chunk(4)
        cell = forget.sigmoid() * cell + admit.sigmoid() * candidate.tanh()
        hidden = emit.sigmoid() * cell.tanh()
        outputs.append(network.output(hidden + network.shape.shortcut * rows[-1] @ states))
    return torch.stack(outputs), torch.stack(rows)


def cost(network, source, target, own_guesses=False):
    wanted = torch.tensor([*target, BOUNDARY])
    return nll_loss(textbook(network, source, target, own_guesses)[0], wanted, reduction="sum")


@KINDS
@pytest.mark.parametrize("sampling", [0.0, 1.0])
def test_loss_and_gradients_equal_autograds(attention, frequent, sampling):
    network, sources, targets = tiny(attention, frequent, sampling=sampling)
    ours = network.loss(sources, targets)
    costs = [cost(network, *pair, bool(sampling)) for pair in zip(sources, targets, strict=True)]
    wanted = sum(costs) / sum(len(target) + 1 for target in targets)
    torch.testing.assert_close(ours, wanted)
    torch.testing.assert_close(*(torch.autograd.grad(loss, list(network.parameters())) for loss in (ours, wanted)))


def test_a_batch_without_rare_tokens_gives_every_weight_a_gradient():
    network, sources, _ = tiny("dot", 4)
    network.loss(sources[:1], [np.array([1, 2])]).backward()
    assert all(weight.grad.isfinite().all() for weight in network.parameters())


@KINDS
def test_training_reads_nothing_from_the_device_and_makes_nothing_off_it(attention, frequent):
    network, sources, targets = tiny(attention, frequent, sampling=0.5)
    memory, initial = network.encode(sources)
    # The meta device has shapes but no values. Only the library's biLSTM cannot run on it.
    moved = [tensor.detach().to("meta").requires_grad_() for tensor in (*memory, initial)]
    network.encode = lambda *_: (type(memory)(*moved[:-1]), moved[-1])
    network.to("meta").loss(sources, targets).backward()
    assert network.recurrent.grad.is_meta and moved[0].grad.shape == memory.keys.shape


@KINDS
@torch.no_grad()
def test_each_hypothesis_has_its_own_score_and_attention_whatever_the_batch(attention, frequent):
    network, sources, targets = trained(attention, frequent)
    together = beam_search(network, sources, 3, 60)
    assert [best.tokens for best in together] == [target.tolist() for target in targets]
    for source, best in zip(sources, together, strict=True):
        assert beam_search(network, [source], 3, 60)[0].tokens == best.tokens
        np.testing.assert_allclose(best.attention, textbook(network, source, best.tokens)[1])
        assert best.finished and best.score == pytest.approx(-cost(network, source, best.tokens).item())


@torch.no_grad()
def test_a_beam_with_room_for_everything_finds_the_best_sequence():
    network, sources, _ = tiny("bilinear", None, tokens=4)
    candidates = [list(tokens) for length in range(4) for tokens in product((1, 2, 3), repeat=length)]
    for source, best in zip(sources, beam_search(network, sources, 108, 4), strict=True):
        assert best.tokens == min(candidates, key=lambda tokens: cost(network, source, tokens) / (len(tokens) + 1))


@torch.no_grad()
def test_skipping_hopeless_rare_tokens_changes_no_extension():
    network, _, _ = tiny("dot", 4)
    states, scores = torch.randn(30, 3, 8).double(), torch.randn(30, 3).double()
    best, parents, tokens, _ = network.output.best_extensions(states, scores, network.output.scorer(states.dtype))
    wanted = (network.output(states) + scores[..., None]).flatten(1).topk(3)
    torch.testing.assert_close((best, parents * 12 + tokens), tuple(wanted))


def test_a_search_that_runs_out_of_steps_says_so():
    network, sources, _ = tiny("dot", None)
    network.output.head.bias.data[BOUNDARY] = -100
    assert not any(best.finished for best in beam_search(network, sources, 2, 7))


@torch.no_grad()
def test_a_loop_is_given_up_long_before_the_limit():
    network, sources, _ = tiny("dot", None)
    network.output.set_rows(torch.zeros(12, 8))
    network.output.head.bias.zero_()[BOUNDARY] = -1
    network.output.best_extensions = Mock(wraps=network.output.best_extensions)
    assert not any(best.finished for best in beam_search(network, sources, 2, 1000))
    assert 10 < network.output.best_extensions.call_count < 50


def test_a_loop_is_ended_on_the_leading_hypothesis_however_ready_a_stray_one_is_to_end():
    prefixes = np.array([[0, -np.inf], [-1, -9], [-2, -11], [-3, -12]])
    boundary = np.array([[-20, -20], [-15, -3], [-5, -20], [-15, -20]])
    parents, tokens = np.zeros((4, 2), int), np.array([[1, 7], [2, 7], [3, 7], [4, 7]])
    best = _trace_back([parents, tokens, prefixes, prefixes + boundary, np.ones((4, 2), bool), np.ones((4, 2, 3))], 3)
    assert best.tokens == [1, 2] and not best.finished


def first_release_hypothesis(**settings):
    """The search over made-up weights, under the names and shapes that the first release's archives have."""
    shapes = {"bilinear.weight": (8, 8), "embedding": (12, 6), "recurrent": (8, 32), "from_context.weight": (32, 8)}
    shapes |= {"from_token.weight": (32, 6), "from_token.bias": (32,), "output.head.weight": (5, 8)}
    shapes |= {"output.head.bias": (5,), "output.tail.weight": (8, 8), "output.tail.bias": (8,)}
    for suffix in ("l0", "l0_reverse"):
        shapes |= {f"reader.weight_ih_{suffix}": (16, 5), f"reader.weight_hh_{suffix}": (16, 4)}
        shapes |= {f"reader.bias_ih_{suffix}": (16,), f"reader.bias_hh_{suffix}": (16,)}
    weights = {
        name: (2 * torch.arange(np.prod(shape)) ** 2).double().sin().view(shape) for name, shape in shapes.items()
    }
    weights |= {"standardise.running_mean": torch.zeros(5), "standardise.running_var": torch.ones(5)}
    network = Network(5, 12, Shape(embedding_size=6, hidden_size=4, frequent_tokens=4, **settings))
    network.load_state_dict(weights)
    return beam_search(network.eval(), [torch.arange(20.0).cos().view(4, 5)], 3, 20)[0]


@pytest.mark.parametrize(("shortcut", "tokens", "score"), [(False, [2], -2.27677), (True, [1, 2], -3.55081)])
def test_a_network_of_the_first_release_that_names_no_scale_decodes_as_it_did(shortcut, tokens, score):
    best = first_release_hypothesis(shortcut=shortcut)
    assert best.tokens == tokens and best.score == pytest.approx(score, abs=1e-4)


@KINDS
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_agrees_with_the_cpu(attention, frequent):
    network, sources, targets = trained(attention, frequent)
    results = []
    for device in ("cpu", "cuda"):
        moved, own = copy.deepcopy(network).to(device), [source.to(device) for source in sources]
        torch.manual_seed(1)
        loss = moved.loss(own, targets)
        gradients = torch.autograd.grad(loss, list(moved.parameters()))
        found = [(best.tokens, best.score, best.attention) for best in beam_search(moved.eval(), own, 3, 60)]
        results.append((loss, gradients, found))
    torch.testing.assert_close(*results, check_device=False)
