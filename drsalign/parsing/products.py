"""A product in 8 bits, as operators of ONNX Runtime. `eight_bits.py` makes its weights, and explains them."""

from collections.abc import Callable
from typing import Any

import torch
from onnx import TensorProto, defs
from onnxscript import opset20
from onnxscript.values import Opset
from torch import Tensor, nn

_TOP_LEVEL = 255
_MIDDLE_LEVEL = 128
"""The level that stands for zero, in an input that is as often negative as positive."""
_GELU_ZERO, _GELU_FLOOR = 16, 0.17
"""GELU gives nothing below minus the floor. So zero is a low level, and the rest go to what is positive."""
_SMALLEST_STEP = 1e-30
"""For a row of zeros."""
_OPERANDS = {"a": "uint8", "b": "int8", "a_scale": "float", "b_scale": "float", "a_zero_point": "uint8"}
op: Any = opset20  # Its annotations refuse the plain lists and numbers that it takes.
_microsoft = Opset("com.microsoft", 1)

# The operator is ONNX Runtime's own, so the exporter must be told of it.
defs.register_schema(
    defs.OpSchema(
        "MatMulIntegerToFloat",
        _microsoft.domain,
        _microsoft.version,
        inputs=[defs.OpSchema.FormalParameter(name, f"tensor({kind})") for name, kind in _OPERANDS.items()],
        outputs=[defs.OpSchema.FormalParameter("y", "tensor(float)")],
    )
)
torch.library.define(
    "drsalign::product", "(Tensor x, Tensor balance, Tensor counts, Tensor steps, Tensor bias, bool gelu) -> Tensor"
)


class EightBit(nn.Module):
    """Stands in for a linear layer while graphs are derived. torch knows just the shape of its result."""

    def __init__(self, outputs: int, inputs: int, after_gelu: bool) -> None:
        super().__init__()
        self.after_gelu = after_gelu
        self.register_buffer("balance", torch.empty(inputs))
        self.register_buffer("counts", torch.empty(inputs, outputs, dtype=torch.int8))
        self.register_buffer("steps", torch.empty(outputs))
        self.register_buffer("bias", torch.empty(outputs))

    def forward(self, x: Tensor, adapter: None = None) -> Tensor:
        """`x` is (rows, inputs)."""
        return torch.ops.drsalign.product(x, self.balance, self.counts, self.steps, self.bias, self.after_gelu)


@torch.library.register_fake("drsalign::product")
def _shape(x: Tensor, balance: Tensor, counts: Tensor, steps: Tensor, bias: Tensor, gelu: bool) -> Tensor:
    return x.new_empty(x.shape[0], counts.shape[1])


def _product(x: Any, balance: Any, counts: Any, steps: Any, bias: Any, gelu: bool) -> Any:
    if gelu:
        zero, step_below = _GELU_ZERO, _number(_GELU_FLOOR / _GELU_ZERO)
    else:
        x = op.Mul(x, balance)
        zero = _MIDDLE_LEVEL
        step_below = op.Mul(op.ReduceMin(x, [1], keepdims=0), _number(-1 / zero))
    step_above = op.Mul(op.ReduceMax(x, [1], keepdims=0), _number(1 / (_TOP_LEVEL - zero)))
    step = op.Max(step_below, step_above, _number(_SMALLEST_STEP))  # (rows,)
    zero_level = op.Cast(op.Constant(value_int=zero), to=TensorProto.UINT8)
    levels = op.QuantizeLinear(x, step, op.Expand(zero_level, op.Shape(step)), axis=0)
    product = _microsoft.MatMulIntegerToFloat(levels, counts, _number(1.0), steps, zero_level)
    return op.Add(op.Mul(product, op.Unsqueeze(step, [1])), bias)


def _attention(query: Any, key: Any, value: Any, hidden: Any) -> Any:
    """Without the guards that torch adds for rows that see nothing, which take as long as the rest."""
    scores = op.Mul(op.MatMul(query, op.Transpose(key, perm=[0, 1, 3, 2])), _number(query.shape[-1] ** -0.5))
    return op.MatMul(op.Softmax(op.Add(scores, hidden), axis=-1), value)


def _number(value: float) -> Any:
    return op.Constant(value_float=value)


TRANSLATIONS: dict[Callable, Callable] = {
    torch.ops.drsalign.product.default: _product,
    torch.ops.aten.scaled_dot_product_attention.default: _attention,
}
