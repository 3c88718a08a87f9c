"""The files of a pretrained BERT or RoBERTa encoder, and its word pieces."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from drsalign.errors import ModelError
from drsalign.parsing.failures import blaming
from drsalign.text.words import Words

FILES = ("config.json", "tokenizer.json", "model.safetensors")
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

    def weights(self) -> dict[str, Tensor]:
        """By the names that they have in a bare `BertModel`."""
        weights = self.read("model.safetensors", load_file).items()
        bare = {name.removeprefix("roberta.").removeprefix("bert."): tensor for name, tensor in weights}
        return {name.replace(".gamma", ".weight").replace(".beta", ".bias"): tensor for name, tensor in bare.items()}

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


@cache
def _tokenizer(source: Pretrained) -> Tokenizer:
    tokenizer = source.read("tokenizer.json", lambda path: Tokenizer.from_file(str(path)))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
