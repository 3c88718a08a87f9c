"""The matrix products that take most of training's time on a CPU.

`precision` is that of the factors. It may be bfloat16, and results still have the type of the input.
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
    """Without gradients. On an AMD processor NumPy's OpenBLAS is nearly twice as fast as torch at these shapes."""
    if left.is_cpu and left.dtype == precision == torch.float32:
        return torch.from_numpy(left.detach().numpy() @ right.detach().numpy())
    return (left.to(precision) @ right.to(precision)).to(left.dtype)


def packed_layer(weight: Tensor, bias: Tensor | None, precision: torch.dtype) -> Layer:
    """`linear`, without gradients, for many calls on a few rows each.

    A plain product rearranges the whole weight at every call, which takes about as long as multiplying a dozen rows.
    """
    if not (weight.is_cpu and weight.dtype == torch.float32 and torch.backends.mkldnn.is_available()):
        return partial(linear, weight=weight, bias=bias)
    packed = torch.ops.mkldnn._reorder_linear_weight(weight.detach().to(precision).contiguous(), USUAL_ROWS)
    offset = None if bias is None else bias.detach().to(precision)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows.to(precision), packed, offset, "none", [], "").float()
