import pytest
import torch
from torch.nn.functional import cross_entropy, linear

from drsalign.parsing.encoder import fastest_dtype
from drsalign.seq2seq.cross_entropy import FREQUENT, total_cross_entropy
from drsalign.seq2seq.products import packed_layer

NATIVE = pytest.mark.skipif(fastest_dtype(torch.device("cpu")) != torch.bfloat16, reason="needs bfloat16 in the CPU")


def gradients(loss, layer, states):
    return torch.autograd.grad(loss / 7, [states, layer.weight, layer.bias])


def problem(rare_bias):
    """Sixty positions, of which the first three want a rare token."""
    torch.manual_seed(0)
    layer, states = torch.nn.Linear(8, FREQUENT + 50), torch.randn(60, 8, requires_grad=True)
    layer.bias.data[FREQUENT:] += rare_bias
    wanted = torch.randint(FREQUENT, (60,))
    wanted[:3] = FREQUENT + torch.arange(3)
    return layer, states, wanted


@pytest.mark.parametrize(
    ("precision", "tolerance"), [(torch.float32, 1e-5), pytest.param(torch.bfloat16, 1e-2, marks=NATIVE)]
)
def test_where_rare_tokens_are_likely_the_loss_and_gradients_are_torchs(precision, tolerance):
    layer, states, wanted = problem(rare_bias=0)
    losses = (
        total_cross_entropy(layer, states, wanted, precision),
        cross_entropy(layer(states), wanted, reduction="sum"),
    )
    torch.testing.assert_close(*losses, rtol=tolerance, atol=0)
    torch.testing.assert_close(*(gradients(loss, layer, states) for loss in losses), rtol=tolerance, atol=tolerance)


def test_where_they_are_not_the_gradient_is_rounded_without_bias():
    layer, states, wanted = problem(rare_bias=-5)
    exact = gradients(cross_entropy(layer(states), wanted, reduction="sum"), layer, states)
    draws = [gradients(total_cross_entropy(layer, states, wanted, torch.float32), layer, states) for _ in range(200)]
    for ours, theirs in zip(draws[0], exact, strict=True):
        assert 0 < (ours - theirs).norm() < 2**-8 * theirs.norm()
    never_wanted = slice(FREQUENT + 3, None)
    mean = torch.stack([d_bias for _, _, d_bias in draws]).mean(0)
    torch.testing.assert_close(mean[never_wanted], exact[2][never_wanted], rtol=0.05, atol=0)


@pytest.mark.parametrize(
    ("precision", "tolerance"), [(torch.float32, 1e-5), pytest.param(torch.bfloat16, 0.1, marks=NATIVE)]
)
@pytest.mark.parametrize("rows", [1, 12, 50])
def test_a_packed_layer_is_the_linear_one(precision, tolerance, rows):
    torch.manual_seed(0)
    weight, bias, inputs = torch.randn(20, 70).T, torch.randn(70), torch.randn(rows, 1, 20)
    ours = packed_layer(weight, bias, precision)(inputs)
    torch.testing.assert_close(ours, linear(inputs, weight, bias), rtol=0, atol=tolerance)
