"""The matrix products that take most of training's time on a CPU.

`precision` is that of the factors, and may be bfloat16.
"""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import linear

Layer = Callable[[Tensor], Tensor]

USUAL_ROWS = 12
"""Table 2's batch size. It only guides the packing: any number of rows can be multiplied."""


def product(left: Tensor, right: Tensor, precision: torch.dtype) -> Tensor:
    """In `precision`, and without gradients."""
    left, right = left.detach().to(precision), right.detach().to(precision)
    if left.is_cpu and precision == torch.float32:
        # On an AMD processor NumPy's OpenBLAS is nearly twice as fast as torch at these shapes.
        return torch.from_numpy(left.numpy() @ right.numpy())
    return left @ right


def lowering(precision: torch.dtype) -> torch.autocast:
    """Within it, torch's own products on a CPU are in bfloat16 if that is the precision."""
    return torch.autocast("cpu", torch.bfloat16, enabled=precision == torch.bfloat16)


def lowered(layer: Layer, inputs: Tensor, precision: torch.dtype) -> Tensor:
    """A linear layer's outputs, in the type of its inputs, with gradients."""
    with lowering(precision):
        return layer(inputs).to(inputs.dtype)


def packed_layer(weight: Tensor, bias: Tensor | None, precision: torch.dtype) -> Layer:
    """`linear`, without gradients, for many calls on a few rows each.

    A plain product rearranges the whole weight at every call, which takes about as long as multiplying a dozen rows.
    """
    if not (weight.is_cpu and precision != torch.float64 and torch.backends.mkldnn.is_available()):
        return partial(linear, weight=weight, bias=bias)
    packed = torch.ops.mkldnn._reorder_linear_weight(weight.detach().to(precision).contiguous(), USUAL_ROWS)
    offset = None if bias is None else bias.detach().to(precision)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows.to(precision), packed, offset, "none", [], "").float()
