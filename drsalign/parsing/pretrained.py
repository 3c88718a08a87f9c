"""The files of a pretrained BERT or RoBERTa encoder, and its word pieces."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tokenizers import Tokenizer

from drsalign.errors import ModelError
from drsalign.parsing.failures import blaming
from drsalign.parsing.tensor_files import Floats, read_tensor, tensor_names
from drsalign.text.words import Words

FILES = ("config.json", "tokenizer.json", "model.safetensors")
MATRICES = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "merge": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
"""The matrices of a layer by our names, and those of a `BertModel` that each is stacked from."""
NORMS = {"first_norm": ("attention.output.LayerNorm",), "second_norm": ("output.LayerNorm",)}
_WORD_BYTES = 40
"""The encoder sees this much of a word, which bounds its pieces. Labels are made from the whole word."""

Contents = TypeVar("Contents")


@dataclass(frozen=True)
class Pretrained:
    """A model on the Hugging Face hub, or a folder that holds its files."""

    name: str
    revision: str | None = None

    def file(self, name: str) -> Path:
        """One of `FILES`. The network is used only for one that is not cached."""
        if Path(self.name).is_dir():
            if not (Path(self.name) / name).is_file():
                raise ModelError(f"{self.name} lacks {name}. The folder of an encoder holds {', '.join(FILES)}.")
            return Path(self.name) / name
        with blaming(
            f"The encoder {self.name} is not cached, and could not be fetched from huggingface.co into the cache. "
            f"With a network, run `{self._download_command(*FILES)}`, and copy the Hugging Face cache here."
        ):
            if isinstance(cached := try_to_load_from_cache(self.name, name, revision=self.revision), str):
                return Path(cached)
            return Path(hf_hub_download(self.name, name, revision=self.revision))

    def read(self, name: str, reader: Callable[[Path], Contents]) -> Contents:
        """What `reader` makes of one of `FILES`. If it fails, the error names that file."""
        path = self.file(name)
        remedy = f"Run `{self._download_command(name)} --force-download`."
        if Path(self.name).is_dir():
            remedy = "Copy it again."
        with blaming(f"The encoder's file {path} cannot be read, and may be cut off. {remedy}"):
            return reader(path)

    def _download_command(self, *names: str) -> str:
        return f"hf download {self.name} {' '.join(names)} --revision {self.revision or 'main'}"

    def commit(self) -> str | None:
        """The exact revision in use, which names its folder in the hub's cache. None for a folder of one's own."""
        return None if Path(self.name).is_dir() else self.file("config.json").parent.name

    def config(self) -> dict:
        config: dict = self.read("config.json", lambda path: json.loads(path.read_bytes()))
        if config.get("model_type") not in ("bert", "roberta", "xlm-roberta") or config["hidden_act"] != "gelu":
            raise ModelError(f"{self.name} is of type {config.get('model_type')}. The encoder must be BERT or RoBERTa.")
        return config

    def depth(self, layers: int) -> int:
        """How many layers are used when `layers` are asked for."""
        return min(layers, self.config()["num_hidden_layers"])

    def weights(self, layers: int) -> Iterator[tuple[str, Floats]]:
        """The weights of the lowest layers, by the names that `Encoder` gives them. Each is read when it is due."""
        config = self.config()
        stored = {_bare(name): name for name in self.read("model.safetensors", tensor_names)}

        def weight(name: str) -> Floats:
            if name not in stored:
                raise ModelError(f"The encoder {self.name} has no weight {name}. It must be a whole BERT or RoBERTa.")
            found = self.read("model.safetensors", partial(read_tensor, name=stored[name]))
            return found.astype(np.float32, copy=False)

        # RoBERTa numbers its positions from one past the padding index.
        first_place = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        places = weight("embeddings.position_embeddings.weight")[first_place:]
        yield "pieces", weight("embeddings.word_embeddings.weight")
        yield "places", places + weight("embeddings.token_type_embeddings.weight")[0]
        parts: dict[str, list[str]] = {"norm": ["embeddings.LayerNorm"]}
        for layer in range(self.depth(layers)):
            for part, names in (MATRICES | NORMS).items():
                parts[f"layers.{layer}.{part}"] = [f"encoder.layer.{layer}.{name}" for name in names]
        for part, theirs in parts.items():
            for kind in ("weight", "bias"):
                yield f"{part}.{kind}", np.concatenate([weight(f"{name}.{kind}") for name in theirs])

    def identity(self) -> str:
        """What changes whenever the weights do. Those on the hub need not be at hand."""
        if commit := self.commit():
            return f"{self.name}@{commit}"
        path = self.file("model.safetensors").resolve()
        return f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}"

    def pieces(self, words: Words) -> tuple[list[int], list[tuple[int, int]]]:
        """The ids of a text's pieces, and the first and last piece of each position."""
        text, bounds = "", []
        for index, form in enumerate(words.forms):
            text += " " if words.spaced(index) else ""
            start = len(text)
            text += form.encode()[:_WORD_BYTES].decode(errors="ignore")
            bounds.append((start, len(text)))
        encoding = _tokenizer(self).encode(text)
        # The first and the last piece mark the ends of the text. The first stands for position 0.
        starts, ends = ([offset[side] for offset in encoding.offsets[1:-1]] for side in (0, 1))
        ranges = [(bisect_right(ends, start) + 1, bisect_left(starts, end)) for start, end in bounds]
        return encoding.ids, [(0, 0), *ranges]


def _bare(name: str) -> str:
    """The name that a weight has in a bare `BertModel` of today."""
    name = name.removeprefix("roberta.").removeprefix("bert.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")


@cache
def _tokenizer(source: Pretrained) -> Tokenizer:
    tokenizer = source.read("tokenizer.json", lambda path: Tokenizer.from_file(str(path)))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
