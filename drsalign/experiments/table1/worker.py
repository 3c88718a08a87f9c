"""One task of Table 1, as a worker process does it: train, parse dev and test, and score."""

import platform
import time
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import cast
from urllib.parse import quote

import torch

import drsalign
from drsalign.drs import Document
from drsalign.experiments.table1.plan import DEFAULT_PARSER, MODELS, PAPERS_READING, SPLITS, Plan, Task
from drsalign.experiments.table1.results import Record
from drsalign.formats import read
from drsalign.formats.clauses import format_clauses
from drsalign.formats.files import write_whole
from drsalign.parsing.encoder import fastest_dtype
from drsalign.scoring import evaluate
from drsalign.seq2seq.alignment import ALIGNMENT_TOKENS, ROWS, Aligner
from drsalign.seq2seq.parser import Decoding
from drsalign.training.archives import open_archive
from drsalign.training.runs import FINISHED, configure, train
from drsalign.training.seq2seq import Seq2SeqModel

SHARES = ("alignment", "alignment_correct_drs", "alignment_authors", "alignment_authors_correct_drs")
TOKENS_TO_TRY = {"attention": ("all",), "end-to-end": (), "combined": ALIGNMENT_TOKENS}
"""The values of `Aligner.alignment_tokens` that make a difference to each of its methods."""


def perform(plan: Plan, task: Task) -> tuple[list[Record], Record]:
    """A task's records, and the settings that gave them."""
    start, device = time.monotonic(), torch.device(plan.devices[0])
    if device.type == "cuda":
        torch.set_float32_matmul_precision("high")
        hardware = torch.cuda.get_device_name(device)
    else:
        torch.set_flush_denormal(True)  # Adam's averages for rare tokens decay into them, and they are slow.
        hardware = f"CPU ({platform.machine()}, {fastest_dtype(device)})"
    settings: Record
    if task.model == DEFAULT_PARSER:
        runs, settings = _score_default(plan), {"model": "en"}
    else:
        config, folder = _config(plan, task), plan.folder / str(task)
        settings = _settings(config) | {"trained_earlier": (folder / FINISHED).exists()}
        archive = train(config, folder)
        runs = [] if task.is_pretraining else _score_archive(plan, task, archive)
    torch.cuda.empty_cache()
    machine = {"device": hardware, "devices": len(plan.devices), "jobs": plan.jobs, "torch": str(torch.__version__)}
    return runs, settings | machine | {"seconds": round(time.monotonic() - start)}


def _config(plan: Plan, task: Task) -> Record:
    pretrained = plan.folder / str(Task(task.model))
    variables = {"BUDGET": plan.budget, "MODEL": task.model, "SEED": str(task.seed or 0)}
    config = configure("configs/table1.jsonnet", **variables, ARCHIVE=str(pretrained / "model.tar.gz"))
    silver = plan.silver_file() if task.is_pretraining else None
    config["train_data_path"] = [str(path) for path in (plan.gold("train"), silver) if path]
    if config["validation_data_path"]:
        config["validation_data_path"] = str(plan.gold("dev"))
    if plan.encoder:
        config["model"]["encoder"] = plan.encoder
    vectors = plan.folder / f"{quote(config['model']['encoder'], safe='')}.vectors"
    config["trainer"]["callbacks"].append({"type": "stored_vectors", "path": str(vectors)})
    if not task.is_pretraining:
        config["vocabulary"]["directory"] = str(pretrained / "vocabulary")  # Saves unpacking the archive twice.
    elif plan.glove:
        config["model"]["initializer"] = {"glove": str(plan.glove)}
    indices = [-1 if device == "cpu" else torch.device(device).index for device in plan.devices]
    if len(indices) > 1:
        config["distributed"] = {"cuda_devices": indices}
    else:
        config["trainer"]["cuda_device"] = indices[0]
    return config


def _settings(config: Record) -> Record:
    """What a result depends on, with no path that is particular to one machine."""
    model, trainer = config["model"], config["trainer"]
    return {
        "train": ["/".join(Path(path).parts[-2:]) for path in config["train_data_path"]],
        "encoder": Path(model["encoder"]).name,
        "initializer": [key for key, value in model["initializer"].items() if value],
        "min_count": config["vocabulary"].get("min_count", {}).get("targets"),
        "batch_size": config["data_loader"]["batch_sampler"]["batch_size"],
        "validated": bool(config["validation_data_path"]),
        **{key: model[key] for key in ("network", "beam_size", "max_steps")},
        **{key: trainer.get(key) for key in ("num_epochs", "grad_norm", "optimizer", "learning_rate_scheduler")},
    }


def _score_default(plan: Plan) -> list[Record]:
    parser, runs = drsalign.load("en", device=plan.devices[0]), []
    for split in SPLITS:
        gold = list(read(plan.gold(split)))
        system = list(parser.parse([document.text for document in gold]))
        runs.append({"method": DEFAULT_PARSER, "seed": None, "split": split} | _scores(system, gold))
    return runs


def _score_archive(plan: Plan, task: Task, archive: Path) -> list[Record]:
    """Decode each split once, and score it by each of the model's methods, with attention read as the paper does."""
    parser, runs = cast(Seq2SeqModel, open_archive(archive, plan.devices[0]).model).parser, []
    for split in SPLITS:
        gold = list(read(plan.gold(split)))
        decodings = parser.decode([document.text for document in gold])
        for method, way in MODELS[task.model].items():
            aligner = Aligner(way, *PAPERS_READING)
            system = [decoding.document(aligner) for decoding in decodings]
            with write_whole(archive.with_name(f"{split}.{method}.txt")) as file:
                file.writelines(map(format_clauses, system))
            record = {"method": method, "seed": task.seed, "split": split} | _scores(system, gold)
            if choices := [Aligner(way, *reading) for reading in product(ROWS, TOKENS_TO_TRY[way])]:
                record |= {"aligner": asdict(aligner), "choices": [_choice(one, decodings, gold) for one in choices]}
            runs.append(record)
    return runs


def _choice(aligner: Aligner, decodings: Sequence[Decoding], gold: Sequence[Document]) -> Record:
    """The alignment figures under one reading of attention. `right` and `total` are those of `alignment`."""
    scores = _scores([decoding.document(aligner) for decoding in decodings], gold)
    counts = {"right": scores["alignment_right"], "total": scores["alignment_total"]}
    return asdict(aligner) | counts | {name: scores[name] for name in SHARES}


def _scores(system: Sequence[Document], gold: Sequence[Document]) -> Record:
    """Ratios from 0 to 1, or None where there is nothing to divide by, and the counts behind them."""
    score = evaluate(system, gold)
    shares = {name: getattr(score, name) for name in SHARES}
    return {
        "f1": score.clauses.f1,
        **{name: share.ratio if share.total else None for name, share in shares.items()},
        **{name: getattr(score.clauses, name) for name in ("matched", "system", "gold")},
        **{f"{name}_{part}": getattr(share, part) for name, share in shares.items() for part in ("right", "total")},
        **{name: getattr(score, name) for name in ("documents", "exact", "ill_formed", "bound")},
        "repaired": sum(bool(document.notes) for document in system),
    }
