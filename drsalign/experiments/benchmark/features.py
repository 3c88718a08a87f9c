"""Each feature as a fresh process, through the command line and through Python, so that start-up is included."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import tqdm

from drsalign.drs import Document
from drsalign.errors import DrsalignError
from drsalign.formats.clauses import format_clauses
from drsalign.formats.tables import Row, markdown_table
from drsalign.loading import MODELS, load

_IMPORTS = "import drsalign; from drsalign import read; from drsalign.formats.files import read_lines; "


@dataclass(frozen=True)
class Feature:
    """`{texts}`, `{system}`, `{gold}`, `{mrs}` and `{out}` stand for files, and `{steps}` for a number of updates."""

    name: str
    command: str
    python: str
    scale: int = 10
    """How many times more items than a parser it is given."""
    model: str | None = None

    def snippet(self, files: dict[str, object]) -> list[str]:
        """The command that runs its Python."""
        return [sys.executable, "-c", f"{_IMPORTS}\n{self.python.format(**files)}"]


def _parsing(model: str) -> Feature:
    python = f"for _ in drsalign.load('{model}', 'cpu').parse(read_lines('{{texts}}')): pass"
    command = f"drsalign parse --model {model} --device cpu --jobs 1 -i {{texts}} -o {{out}}"
    return Feature(f"parse, {model}", command, python, 1, model)


def _training(config: str) -> Feature:
    changes = '"trainer.num_epochs":1,"trainer.cuda_device":-1,"validation_data_path":null'
    return Feature(
        f"train, {config} (20 items a step)",
        f"allennlp train configs/{config}.jsonnet -f -s {{out}}.run "
        f"""-o '{{{{{changes},"data_loader.batches_per_epoch":{{steps}}}}}}'""",
        "",
        1,
    )


FEATURES = [
    *map(_parsing, MODELS),
    Feature(
        "align",
        "drsalign align {gold} --device cpu -o {out}",
        "for _ in drsalign.align(read('{gold}'), device='cpu'): pass",
        1,
        "en",
    ),
    Feature(
        "evaluate",
        "drsalign evaluate {system} {gold}",
        "drsalign.evaluate('{system}', '{gold}')",
    ),
    Feature(
        "check",
        "drsalign check {gold}",
        "drsalign.check('{gold}')",
    ),
    Feature(
        "convert to triples",
        "drsalign convert {gold} --format triples -o {out}",
        "sum(len(drsalign.triples(d)) for d in read('{gold}'))",
    ),
    Feature(
        "convert to SBN",
        "drsalign convert {gold} --format sbn -o {out}",
        "drsalign.write(read('{gold}'), '{out}', format='sbn')",
    ),
    Feature(
        "report",
        "drsalign report {gold} -o {out}.html",
        "from drsalign.views.html import page; sum(map(len, page(read('{gold}'))))",
    ),
    Feature(
        "mrs align",
        "drsalign mrs align {mrs} {mrs}",
        "from drsalign import mrs; [mrs.align(*i.readings(1), *i.readings(1)) for i in mrs.read_items('{mrs}')]",
        1,
    ),
    *map(_training, ("sample", "anchored-sample")),
]


class Inputs(NamedTuple):
    """What files of any size are made from, by repeating it if need be."""

    texts: Sequence[str]
    system: Sequence[Document]
    gold: Sequence[Document]
    mrs: Sequence[str]

    def write(self, folder: Path, count: int) -> dict[str, object]:
        contents = {
            "texts": (f"{text}\n" for text in cycle(self.texts)),
            "system": map(format_clauses, cycle(self.system)),
            "gold": map(format_clauses, cycle(self.gold)),
            "mrs": (f"{reading}\n" for reading in cycle(self.mrs)),
        }
        for name, lines in contents.items():
            (folder / name).write_text("".join(islice(lines, count)), encoding="utf-8")
        return {name: folder / name for name in (*contents, "out")} | {"steps": max(count // 20, 1)}


class Cost(NamedTuple):
    seconds: float
    """Of CPU time."""
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def measure(arguments: Sequence[str]) -> Cost:
    """Run a program on one thread. `drsalign` and `allennlp` are those of this Python."""
    if arguments[0] in ("drsalign", "allennlp"):
        arguments = [sys.executable, "-m", *arguments]
    # A child's peak memory starts from its parent's, so a small process stands between this one and the program.
    between = (
        "import resource, subprocess, sys; code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used[0] + used[1], used[2]); sys.exit(code)"
    )
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
    run = subprocess.run([sys.executable, "-c", between, *arguments], env=one_thread, capture_output=True, text=True)
    if run.returncode:
        raise DrsalignError(f"`{shlex.join(arguments)}` failed:\n{run.stderr[-2000:]}")
    seconds, peak = map(float, run.stdout.split())
    return Cost(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def feature_table(inputs: Inputs, size: int, only: Sequence[str], peer: str | None) -> str:
    """A Markdown table of costs. `peer` is another scorer's command, which takes the two files."""
    features = [feature for feature in FEATURES if inputs.mrs or feature.name != "mrs align"]
    if peer:
        features.append(Feature("evaluate, the peer", f"{peer} {{system}} {{gold}}", ""))
    chosen = [feature for feature in features if not only or feature.name.startswith(tuple(only))]
    rows: list[Row] = [
        ("Feature", "N", "Command, 1 item", "Command, N", "Command, 10 N", "Python, 1 item", "Python, 10 N"),
        ("Python and NumPy starting", "", measure([sys.executable, "-c", "import numpy"]), "", "", "", ""),
        ("Importing torch", "", measure([sys.executable, "-c", "import torch"]), "", "", "", ""),
        ("`--help`", "", measure(["drsalign", "--help"]), "", "", "", ""),
    ]
    rows += [_row(feature, inputs, size * feature.scale) for feature in tqdm(chosen, unit="feature", disable=None)]
    return markdown_table(rows)


def _row(feature: Feature, inputs: Inputs, count: int) -> Row:
    if feature.model:
        load(feature.model, "cpu")  # A model is prepared on its first use, which is not what is timed.
    commands, calls = [], []
    for items, in_python in (1, True), (count, False), (10 * count, True):
        with TemporaryDirectory() as folder:
            files = inputs.write(Path(folder), items)
            commands.append(measure(shlex.split(feature.command.format(**files))))
            if in_python:
                calls.append(measure(feature.snippet(files)) if feature.python else "")
    return (feature.name, f"{count:,}", *commands, *calls)
