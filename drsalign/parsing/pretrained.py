"""The files of a pretrained BERT or RoBERTa encoder, and its word pieces."""

import json
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from drsalign.errors import ModelError
from drsalign.text.words import Words

FILES = ("config.json", "tokenizer.json", "model.safetensors")
_WORD_BYTES = 40
"""The encoder sees this much of a word, which bounds its pieces. Labels are made from the whole word."""


@dataclass(frozen=True)
class Pretrained:
    """A model on the Hugging Face hub, or a folder that holds its files."""

    name: str
    revision: str | None = None

    def file(self, name: str) -> Path:
        if Path(self.name).is_dir():
            if not (Path(self.name) / name).is_file():
                raise ModelError(f"{self.name} lacks {name}. The folder of an encoder holds {', '.join(FILES)}.")
            return Path(self.name) / name
        try:
            return Path(hf_hub_download(self.name, name, revision=self.revision))
        except Exception as error:  # The hub's client raises those of whichever HTTP library it is built on.
            revision = f" --revision {self.revision}" if self.revision else ""
            command = f"hf download {self.name} {' '.join(FILES)}{revision}"
            raise ModelError(
                f"The encoder {self.name} is not cached, and could not be fetched from huggingface.co "
                f"({type(error).__name__}). With a network, run `{command}`, and copy the Hugging Face cache here."
            ) from error

    def commit(self) -> str | None:
        """The exact revision in use, which names its folder in the hub's cache. None for a folder of one's own."""
        return None if Path(self.name).is_dir() else self.file("config.json").parent.name

    def config(self) -> dict:
        config: dict = json.loads(self.file("config.json").read_text(encoding="utf-8"))
        if config.get("model_type") not in ("bert", "roberta", "xlm-roberta") or config["hidden_act"] != "gelu":
            raise ModelError(f"{self.name} is of type {config.get('model_type')}. The encoder must be BERT or RoBERTa.")
        return config

    def weights(self) -> dict[str, Tensor]:
        """By the names that they have in a bare `BertModel`."""
        weights = load_file(self.file("model.safetensors")).items()
        bare = {name.removeprefix("roberta.").removeprefix("bert."): tensor for name, tensor in weights}
        return {name.replace(".gamma", ".weight").replace(".beta", ".bias"): tensor for name, tensor in bare.items()}

    def pieces(self, words: Words) -> tuple[list[int], list[tuple[int, int]]]:
        """The ids of a text's pieces, and the first and last piece of each position."""
        text, bounds = "", []
        for index, form in enumerate(words.forms):
            text += " " * words.spaced(index)
            start = len(text)
            text += form.encode()[:_WORD_BYTES].decode(errors="ignore")
            bounds.append((start, len(text)))
        encoding = _tokenizer(self).encode(text)
        starts, ends = ([offset[side] for offset in encoding.offsets[1:-1]] for side in (0, 1))
        ranges = [(bisect_right(ends, start) + 1, bisect_left(starts, end)) for start, end in bounds]
        return encoding.ids, [(0, 0), *ranges]


@cache
def _tokenizer(source: Pretrained) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(source.file("tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
