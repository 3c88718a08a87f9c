"""Each feature as a fresh process, through the command line and through Python, so that start-up is included."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from drsalign.drs import Document
from drsalign.errors import DrsalignError
from drsalign.formats.clauses import format_clauses

_IMPORTS = "import drsalign; from drsalign.formats import read; from drsalign.formats.files import read_lines; "


@dataclass(frozen=True)
class Feature:
    """`{texts}`, `{system}`, `{gold}`, `{mrs}` and `{out}` stand for files, and `{steps}` for a number of updates."""

    name: str
    command: str
    python: str
    scale: int = 10
    """How many times more items than a parser it is given."""


def _parsing(model: str) -> Feature:
    python = f"for _ in drsalign.load('{model}', 'cpu').parse(read_lines('{{texts}}')): pass"
    return Feature(f"parse, {model}", f"drsalign parse --model {model} --device cpu -i {{texts}} -o {{out}}", python, 1)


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
    *map(_parsing, ("en", "en-small", "en-sbn")),
    Feature(
        "align",
        "drsalign align {gold} --device cpu -o {out}",
        "for _ in drsalign.align(read('{gold}'), device='cpu'): pass",
        1,
    ),
    Feature(
        "evaluate",
        "drsalign evaluate {system} {gold}",
        "from drsalign.scoring import evaluate; evaluate(list(read('{system}')), list(read('{gold}')))",
    ),
    Feature(
        "check",
        "drsalign check {gold}",
        "from drsalign.drs.referee import faults; any(map(faults, read('{gold}')))",
    ),
    Feature(
        "convert to triples",
        "drsalign convert {gold} --format triples -o {out}",
        "from drsalign.extraction import triples; sum(len(triples(d)) for d in read('{gold}'))",
    ),
    Feature(
        "convert to SBN",
        "drsalign convert {gold} --format sbn -o {out}",
        "from drsalign.formats import sbn; sum(len(sbn.format_sbn(sbn.to_sbn(d))) for d in read('{gold}'))",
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
        pieces = {
            "texts": (f"{text}\n" for text in cycle(self.texts)),
            "system": map(format_clauses, cycle(self.system)),
            "gold": map(format_clauses, cycle(self.gold)),
            "mrs": (f"{reading}\n" for reading in cycle(self.mrs)),
        }
        for name, lines in pieces.items():
            (folder / name).write_text("".join(islice(lines, count)), encoding="utf-8")
        return {name: folder / name for name in (*pieces, "out")} | {"steps": max(count // 20, 1)}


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


def feature_table(inputs: Inputs, size: int, only: Sequence[str], peer: str | None) -> Iterator[str]:
    """Markdown lines, as they are measured. `peer` is another scorer's command, which takes the two files."""
    yield "| Feature | N | Command, 1 item | Command, N | Command, 10 N | Python, 1 item | Python, 10 N |"
    yield "|---|---|---|---|---|---|---|"
    yield f"| Python and NumPy starting | | {measure([sys.executable, '-c', 'import numpy'])} | | | | |"
    yield f"| `--help` | | {measure(['drsalign', '--help'])} | | | | |"
    peers = [Feature("evaluate, the peer", f"{peer} {{system}} {{gold}}", "")] * bool(peer)
    for feature in (*FEATURES, *peers):
        if (only and not feature.name.startswith(tuple(only))) or (feature.name == "mrs align" and not inputs.mrs):
            continue
        count = size * feature.scale
        commands, calls = [], []
        for items in (1, count, 10 * count):
            with TemporaryDirectory() as folder:
                files = inputs.write(Path(folder), items)
                commands.append(measure(shlex.split(feature.command.format(**files))))
                if items != count:
                    python = [sys.executable, "-c", f"{_IMPORTS}\n{feature.python.format(**files)}"]
                    calls.append(measure(python) if feature.python else "")
        yield "| " + " | ".join(map(str, (feature.name, f"{count:,}", *commands, *calls))) + " |"
