"""The JSON file of results, to which each run is added as it ends."""

import json
from pathlib import Path
from typing import Any

from drsalign.errors import InputError
from drsalign.experiments.table1.plan import METHODS, MODELS, PAPERS_READING, SPLITS, Task
from drsalign.experiments.table1.validation import check_results, reading, unique_keys
from drsalign.formats.files import read_lines, write_whole
from drsalign.scoring.spread import Spread

Record = dict[str, Any]


class Results:
    """`runs` has a record for each method, seed and split, and `settings` one for each task."""

    def __init__(self, path: Path, budget: str | None = None) -> None:
        """The file need not exist yet. If it does, and `budget` is given, its results must be of that budget."""
        self.path, self.budget = path, budget
        self.runs: list[Record] = []
        self.settings: dict[str, Record] = {}
        if path.exists():
            saved = _load(path)
            self.budget, self.settings = saved["budget"], saved["settings"]
            self.runs = sorted(saved["runs"], key=_key)
            if budget not in (None, self.budget):
                raise InputError(f"{path} holds results of the `{self.budget}` budget, not of `{budget}`.")

    def has(self, task: Task) -> bool:
        """Whether all the cells of a task are in. A pretraining has none, so is never in."""
        present = {(run["method"], run["seed"], run["split"]) for run in self.runs}
        methods = MODELS.get(task.model, [task.model])
        return all((method, task.seed, split) in present for method in methods for split in SPLITS)

    def add(self, task: Task, runs: list[Record], settings: Record) -> None:
        """Merge a task's results, and save the file whole."""
        self.runs = sorted({_key(run): run for run in [*self.runs, *runs]}.values(), key=_key)
        if not (settings.get("trained_earlier") and str(task) in self.settings):  # Keep the device that trained it.
            self.settings = dict(sorted((self.settings | {str(task): settings}).items()))
        with write_whole(self.path) as file:
            file.write(self.as_json())

    def as_json(self) -> str:
        return json.dumps({"budget": self.budget, "runs": self.runs, "settings": self.settings}, indent=1) + "\n"

    def values(self, method: str, split: str, measure: str, our_reading: bool = False) -> list[float]:
        """A measure in percent, for each seed where it was taken under the paper's reading of attention, or ours."""
        runs = [run for run in self.runs if (run["method"], run["split"]) == (method, split)]
        if measure != "f1":
            runs = [self._figures(run, our_reading) if "aligner" in run else run for run in runs]
        return [100 * run[measure] for run in runs if run.get(measure) is not None]

    def cell(self, method: str, split: str, measure: str, our_reading: bool = False) -> Spread | None:
        """The mean and the sample standard deviation over seeds, in percent."""
        values = self.values(method, split, measure, our_reading)
        return Spread.of(values) if values else None

    def _figures(self, run: Record, our_reading: bool) -> Record:
        """What a run has under one reading. Ours is the one that is best on dev, by position, for that run's seed."""
        wanted = PAPERS_READING
        if our_reading:
            [dev] = [other for other in self.runs if _key(other) == _key(run | {"split": "dev"})]
            wanted = reading(max(dev["choices"], key=lambda choice: _accuracy(choice) or 0))
        choices = [{"alignment": _accuracy(choice)} | choice for choice in run.get("choices", [])]
        return next((figures for figures in [run | run["aligner"], *choices] if reading(figures) == wanted), {})


def _load(path: Path) -> Record:
    text = "\n".join(read_lines(path))
    try:
        saved: Record = json.loads(text, object_pairs_hook=unique_keys)
        check_results(saved)
    except (InputError, ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a file of Table 1's results: {error}") from None
    return saved


def _key(run: Record) -> tuple[int, int, str]:
    return METHODS.index(run["method"]), run["seed"] or 0, run["split"]


def _accuracy(choice: Record) -> float | None:
    return choice["right"] / choice["total"] if choice["total"] else None
