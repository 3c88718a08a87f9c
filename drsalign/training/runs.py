"""`allennlp train` as a call that can be killed at any point and made again."""

import importlib
import json
import re
import shutil
import time
import zipfile
from pathlib import Path
from typing import Any

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.training import GradientDescentTrainer, TrainerCallback

from drsalign.errors import InputError
from drsalign.formats.files import write_whole

FINISHED = "finished"
"""Marks a whole run. An archive does not: AllenNLP also writes one when it is interrupted."""
PROGRESS = "progress"
PLUGIN = "drsalign.training.plugin"


@TrainerCallback.register("progress")
class Progress(TrainerCallback):
    """Keeps the share of the updates that are done in a file of the run's folder, for another process to show."""

    written = 0.0

    def on_batch(self, trainer: GradientDescentTrainer, *_: Any, is_primary: bool = True, **__: Any) -> None:
        if is_primary and time.monotonic() - self.written > 1:
            self.written = time.monotonic()
            with write_whole(Path(self.serialization_dir, PROGRESS)) as file:
                file.write(str(trainer._total_batches_completed / (trainer._num_epochs * len(trainer.data_loader))))


def configure(path: str, **variables: str) -> dict:
    """The configuration that a Jsonnet file gives, with these external variables."""
    return Params.from_file(path, ext_vars=variables).as_dict(quiet=True)


def train(config: dict, folder: Path) -> Path:
    """Train into `folder`, from its last whole checkpoint, unless that is already done. Returns the archive."""
    archive, finished = folder / "model.tar.gz", folder / FINISHED
    resume = not finished.exists() and _keep_last_whole_checkpoint(folder)
    if resume or finished.exists():
        if _anywhere(json.loads((folder / "config.json").read_text())) != _anywhere(config):
            raise InputError(f"{folder} holds a run with other settings. Delete it, or choose another folder.")
        if finished.exists():
            return archive
        with write_whole(folder / "config.json") as file:  # AllenNLP would refuse to recover on another device.
            json.dump(config, file)
    importlib.import_module(PLUGIN)  # AllenNLP imports it only in the further processes of a distributed run.
    train_model(Params(config).duplicate(), folder, recover=resume, force=not resume, include_package=[PLUGIN])
    finished.touch()
    for weights in folder.glob("*.th"):
        weights.unlink()
    return archive


def _anywhere(config: dict) -> dict:
    """A configuration without its devices."""
    return config | {"distributed": None, "trainer": config["trainer"] | {"cuda_device": None}}


def _keep_last_whole_checkpoint(folder: Path) -> bool:
    """Undo what a kill during saving leaves, since AllenNLP writes in place. Returns whether a checkpoint is left."""
    found = [([*map(int, re.findall(r"\d+", path.name))], path) for path in folder.glob("model_state_*.th")]
    for (_, batches), weights in sorted(found, reverse=True):  # A name holds the epochs and batches that are done.
        state = weights.with_name(weights.name.replace("model", "training"))
        if zipfile.is_zipfile(weights) and zipfile.is_zipfile(state):
            if not batches and torch.load(state, "cpu", weights_only=True)["metric_tracker"]["is_best_so_far"]:
                (folder / "best.th").unlink(missing_ok=True)
                shutil.copy(weights, folder / "best.th")
            return True
        weights.unlink()
        state.unlink(missing_ok=True)
    return False
