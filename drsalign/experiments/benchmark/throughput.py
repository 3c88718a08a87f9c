"""Whole parses against a bare pass of roberta-base, side by side in one warm process."""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial

import torch
from transformers import AutoModel, AutoTokenizer

from drsalign.formats.tables import markdown_table
from drsalign.loading import MODELS, Parser, load

BASELINE = "FacebookAI/roberta-base"
_BATCH = 32


def bare_pass(device: str) -> Callable[[Sequence[str]], None]:
    """The encoder alone in float32, on batches sorted by their number of pieces, so that hardly any is padding."""
    tokenizer = AutoTokenizer.from_pretrained(BASELINE)
    model = AutoModel.from_pretrained(BASELINE, add_pooling_layer=False).to(device)

    @torch.inference_mode()
    def run(texts: Sequence[str]) -> None:
        pieces = sorted(tokenizer(list(texts))["input_ids"], key=len)
        for start in range(0, len(pieces), _BATCH):
            batch = tokenizer.pad({"input_ids": pieces[start : start + _BATCH]}, return_tensors="pt")
            model(**batch.to(device)).last_hidden_state.sum().item()

    return run


def on_one_thread() -> None:
    torch.set_num_threads(1)
    os.environ["OMP_NUM_THREADS"] = "1"  # The parsers read it as they are loaded.


def throughput_table(sets: dict[str, Sequence[str]], device: str, archive: str | None) -> str:
    """A Markdown table of texts a second, on one thread. `archive` is a further parser, timed on the first set."""
    on_one_thread()
    bare = bare_pass(device)
    baseline = {name: rate(bare, texts, device) for name, texts in sets.items()}
    rows = [
        ["Texts a second", *(f"{name} ({len(texts):,})" for name, texts in sets.items())],
        ["Bare roberta-base", *(f"{own:.1f}" for own in baseline.values())],
    ]
    for model in filter(None, (*MODELS, archive)):
        run = partial(_parse, load(model, device))
        cells = dict.fromkeys(sets, "")
        for name in list(sets)[: 1 if model == archive else None]:
            own = rate(run, sets[name], device)
            cells[name] = f"{own:.1f} ({own / baseline[name]:.2f}x)"
        rows.append([f"`{model}`", *cells.values()])
    return markdown_table(rows)


def _parse(parser: Parser, texts: Sequence[str]) -> None:
    for _ in parser.parse(texts):
        pass


def rate(run: Callable[[Sequence[str]], None], texts: Sequence[str], device: str) -> float:
    """Texts a second, once warm."""
    clock = time.process_time if device == "cpu" else time.perf_counter
    run(["This warms it up."])
    start = clock()
    run(texts)
    return len(texts) / (clock() - start)
