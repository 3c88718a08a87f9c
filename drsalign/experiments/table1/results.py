"""The JSON file of results, to which each run is added as it ends."""

import json
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from drsalign.errors import InputError
from drsalign.experiments.table1.plan import METHODS, MODELS, SPLITS, Task
from drsalign.formats.files import read_lines, write_whole

Record = dict[str, Any]


class Cell(NamedTuple):
    """In percent. There is no deviation over one run."""

    mean: float
    deviation: float | None = None


class Results:
    """`runs` has a record for each method, seed and split, and `settings` one for each task."""

    def __init__(self, path: Path, budget: str) -> None:
        self.path, self.budget = path, budget
        self.runs: list[Record] = []
        self.settings: dict[str, Record] = {}
        if path.exists():
            try:
                saved = json.loads("\n".join(read_lines(path)))
                own, self.runs, self.settings = saved["budget"], saved["runs"], saved["settings"]
            except (ValueError, KeyError, TypeError) as error:
                raise InputError(f"{path} is not a file of Table 1's results ({error!r}).") from None
            if own != budget:
                raise InputError(f"{path} holds results of the `{own}` budget. Give `--results` another file.")

    def has(self, task: Task) -> bool:
        """Whether all the cells of a task are in. A pretraining has none, so is never in."""
        present = {(run["method"], run["seed"], run["split"]) for run in self.runs}
        methods = MODELS.get(task.model, [task.model])
        return all((method, task.seed, split) in present for method in methods for split in SPLITS)

    def add(self, task: Task, runs: list[Record], settings: Record) -> None:
        """Merge a task's results, and save the file whole."""
        merged = {(METHODS.index(run["method"]), run["seed"] or 0, run["split"]): run for run in [*self.runs, *runs]}
        self.runs = [merged[key] for key in sorted(merged)]
        if not (settings.get("trained_earlier") and str(task) in self.settings):  # Keep the device that trained it.
            self.settings = dict(sorted((self.settings | {str(task): settings}).items()))
        with write_whole(self.path) as file:
            file.write(self.as_json())

    def as_json(self) -> str:
        return json.dumps({"budget": self.budget, "runs": self.runs, "settings": self.settings}, indent=1) + "\n"

    def values(self, method: str, split: str, measure: str) -> list[float]:
        """A measure in percent, for each seed where it is defined."""
        runs = (run for run in self.runs if (run["method"], run["split"]) == (method, split))
        return [100 * run[measure] for run in runs if run[measure] is not None]

    def cell(self, method: str, split: str, measure: str) -> Cell | None:
        """The mean and the sample standard deviation over seeds."""
        values = self.values(method, split, measure)
        return Cell(fmean(values), stdev(values) if len(values) > 1 else None) if values else None
