"""One task of Table 1, as a worker process does it: train, parse dev and test, and score."""

import platform
import time
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import cast

import torch

import drsalign
from drsalign.drs import Document
from drsalign.experiments.table1.plan import DEFAULT_PARSER, MODELS, SPLITS, Plan, Task
from drsalign.experiments.table1.results import Record
from drsalign.formats import read
from drsalign.formats.clauses import format_clauses
from drsalign.formats.files import write_whole
from drsalign.scoring import Share, evaluate
from drsalign.seq2seq.alignment import ALIGNMENT_TOKENS, ROWS, Aligner
from drsalign.seq2seq.parser import Decoding
from drsalign.training.archives import open_archive
from drsalign.training.runs import FINISHED, configure, train
from drsalign.training.seq2seq import Seq2SeqModel

SHARES = ("alignment", "alignment_correct_drs", "alignment_authors", "alignment_authors_correct_drs")


def perform(plan: Plan, task: Task) -> tuple[list[Record], Record]:
    """A task's records, and the settings that gave them."""
    start, device = time.monotonic(), torch.device(plan.devices[0])
    if device.type == "cuda":
        torch.set_float32_matmul_precision("high")
    settings: Record
    if task.model == DEFAULT_PARSER:
        runs, settings = _score_default(plan), {"model": "en"}
    else:
        config = _config(plan, task)
        settings = _settings(config)
        folder = plan.folder / str(task)
        settings["trained_earlier"] = (folder / FINISHED).exists()
        archive = train(config, folder)
        runs = [] if task.is_pretraining else _score_archive(plan, task, archive)
    torch.cuda.empty_cache()
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else f"CPU ({platform.machine()})"
    machine = {"device": name, "devices": len(plan.devices), "jobs": plan.jobs, "torch": str(torch.__version__)}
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
    if not task.is_pretraining:
        config["vocabulary"]["directory"] = str(pretrained / "vocabulary")  # Saves unpacking the archive twice.
    elif plan.glove:
        config["model"]["initializer"] = {"glove": str(plan.glove)}
    indices = [-1 if device.type == "cpu" else device.index or 0 for device in map(torch.device, plan.devices)]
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
    """Decode each split once, and score it by each of the model's methods. Attention is read as is best on dev."""
    parser, runs = cast(Seq2SeqModel, open_archive(archive, plan.devices[0]).model).parser, []
    gold = {split: list(read(plan.gold(split))) for split in SPLITS}
    decoded = {split: parser.decode([document.text for document in gold[split]]) for split in SPLITS}
    for method, way in MODELS[task.model].items():
        choices = open_choices(decoded["dev"], gold["dev"], way)
        aligner = max(choices, key=lambda choice: choices[choice].ratio, default=Aligner(way))
        for split in SPLITS:
            system = [decoding.document(aligner) for decoding in decoded[split]]
            with write_whole(archive.with_name(f"{split}.{method}.txt")) as file:
                file.writelines(map(format_clauses, system))
            runs.append({"method": method, "seed": task.seed, "split": split} | _scores(system, gold[split]))
            if choices:
                runs[-1]["aligner"] = asdict(aligner)
                if split == "dev":
                    runs[-1]["choices"] = [asdict(choice) | asdict(share) for choice, share in choices.items()]
    return runs


def open_choices(decodings: Sequence[Decoding], gold: Sequence[Document], method: str) -> dict[Aligner, Share]:
    """Alignment accuracy under each way of reading the attention that the paper leaves open to a method."""
    with_tokens = {"attention": ("all",), "end-to-end": (), "combined": ALIGNMENT_TOKENS}[method]
    aligners = [Aligner(method, *choice) for choice in product(ROWS, with_tokens)]
    return {one: evaluate([decoding.document(one) for decoding in decodings], gold).alignment for one in aligners}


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
