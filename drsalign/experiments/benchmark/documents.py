"""Whole documents to triples: beside spaCy's pipelines on one core, and with a worker on every core."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy

from drsalign.experiments.benchmark.throughput import on_one_thread, rate
from drsalign.extraction import triples
from drsalign.formats.tables import Row, markdown_table
from drsalign.loading import Parser, load
from drsalign.machine import cores

_MODELS = ("en", "en-small")


def peer_table(texts: Sequence[str], pipelines: Iterable[str]) -> str:
    """Words a second, in one warm process. A pipeline of spaCy gives trees and names, and not yet any triples."""
    on_one_thread()
    mean_words = sum(len(text.split()) for text in texts) / len(texts)
    peers = {name: rate(partial(_analyse, spacy.load(name)), texts, "cpu") for name in pipelines}
    rows: list[Row] = [["", "Words a second", *(f"Against `{name}`" for name in peers)]]
    rows += [[f"spaCy's `{name}`", f"{own * mean_words:,.0f}", *[""] * len(peers)] for name, own in peers.items()]
    for model in _MODELS:
        own = rate(partial(_extract, load(model, "cpu")), texts, "cpu")
        rows.append([f"`{model}`", f"{own * mean_words:,.0f}", *(f"{own / peer:.2f}x" for peer in peers.values())])
    return markdown_table(rows)


def scaling_table(folder: str, model: str) -> str:
    """The command's time by the clock, start-up included, in one process of one thread and with its default jobs."""
    alone = _seconds(folder, model, ["--jobs", "1"], {"OMP_NUM_THREADS": "1"})
    together = _seconds(folder, model, [], {})
    rows = [
        ("", "One core", f"{cores()} cores", "Ratio"),
        (f"`{model}`", f"{alone:.1f} s", f"{together:.1f} s", f"{alone / together:.2f}x"),
    ]
    return markdown_table(rows)


def _analyse(pipeline: spacy.Language, texts: Sequence[str]) -> None:
    for _ in pipeline.pipe(texts):
        pass


def _extract(parser: Parser, texts: Sequence[str]) -> None:
    for document in parser.parse(texts):
        triples(document)


def _seconds(folder: str, model: str, options: list[str], variables: dict[str, str]) -> float:
    environment = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"} | variables
    with TemporaryDirectory() as scratch:
        command = ["parse", "-i", folder, "--model", model, "--device", "cpu", "--format", "triples-csv", *options]
        start = time.perf_counter()
        output = ["-o", str(Path(scratch, "triples.csv"))]
        subprocess.run([sys.executable, "-m", "drsalign", *command, *output], env=environment, check=True)
        return time.perf_counter() - start
