"""Running a network's stages on a CPU with ONNX Runtime, and without torch."""

import os
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray
from onnxruntime import InferenceSession, OrtValue, SessionOptions

from drsalign.machine import cores
from drsalign.parsing.backend import Array
from drsalign.parsing.failures import blaming
from drsalign.parsing.graphs import INPUT, OUTPUT, Graphs
from drsalign.parsing.storage import Stored
from drsalign.parsing.tensor_files import Arrays
from drsalign.parsing.weight_cache import prepared_weights

_MOST_THREADS = 8
"""Unless more are asked for. A batch is too small to keep more at work."""
_ONLY_FATAL = 4
"""The severity from which ONNX Runtime prints messages. Its errors are raised anyway."""


def threads() -> int:
    """ONNX Runtime's own default minds neither OMP_NUM_THREADS nor the cores that the process may use."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    return min(cores(), _MOST_THREADS)


class OnnxBackend:
    batch_words = 400
    """A CPU gains nothing from more than its caches hold."""

    def __init__(self, model: Stored, graphs: Graphs) -> None:
        self.settings, self.inventory = model.settings, model.inventory
        weights = prepared_weights(model, graphs)
        with blaming(f"ONNX Runtime cannot load {model.folder} over the encoder {model.settings.encoder}."):
            self.sessions = {
                stage: _session(graph, {name: weights[name] for name in graphs.weights[stage]})
                for stage, graph in graphs.stages.items()
            }

    def run(self, stage: str, known: Mapping[str, Array]) -> Mapping[str, Array]:
        session = self.sessions[stage]
        inputs = {given.name: known[given.name.removeprefix(INPUT)] for given in session.get_inputs()}
        names = [output.name.removeprefix(OUTPUT) for output in session.get_outputs()]
        return dict(zip(names, session.run(None, inputs), strict=True))

    def fetch(self, array: NDArray[Any]) -> NDArray[Any]:
        return array


def _session(graph: bytes, weights: Arrays) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = threads()
    options.log_severity_level = _ONLY_FATAL
    # Each stage has threads of its own, which would otherwise go on spinning while the next stage works.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # A plan of memory is kept for each shape, and nearly every batch has its own.
    options.enable_mem_pattern = False
    values = [OrtValue.ortvalue_from_numpy(weight) for weight in weights.values()]
    options.add_external_initializers(list(weights), values)
    return InferenceSession(graph, options, ["CPUExecutionProvider"], enable_fallback=False)
