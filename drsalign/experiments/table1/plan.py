"""What is to be run, on what, and where it goes."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

SPLITS = ("dev", "test")
DEFAULT_PARSER = "default"
MODELS = {
    "combined": {"end-to-end": "end-to-end", "combined": "combined"},
    "bilinear": {"bilinear": "attention"},
    "dot": {"dot": "attention"},
}
"""Each trained model, the slowest first, with the table's methods that it gives and how each aligns."""
METHODS = ("dot", "bilinear", "end-to-end", "combined", DEFAULT_PARSER)
PAPERS_READING = ("fed-back", "all")
"""The `row` and `alignment_tokens` of an `Aligner` that reads attention as the authors' code does."""


class Budget(NamedTuple):
    """The rest of a budget is in configs/table1.jsonnet."""

    seeds: int
    pretraining_cost: float
    """In fine-tunings, roughly. It only serves to estimate the time left."""


BUDGETS = {"paper": Budget(5, 15), "cpu": Budget(5, 6), "smoke": Budget(2, 1)}
COSTS = {"dot": 1, "bilinear": 1, "combined": 2, DEFAULT_PARSER: 0.1}
"""Targets with alignments are twice as long, and the default parser is only scored."""


class Task(NamedTuple):
    """A pretraining if `seed` is None, else a fine-tuning with its scoring. The default parser is only scored."""

    model: str
    seed: int | None = None

    def __str__(self) -> str:
        if self.model == DEFAULT_PARSER:
            return self.model
        return f"{self.model}/{'pretrained' if self.seed is None else f'seed-{self.seed}'}"

    @property
    def is_pretraining(self) -> bool:
        return self.seed is None and self.model != DEFAULT_PARSER


@dataclass(frozen=True)
class Plan:
    budget: str
    folder: Path
    """Where the runs go."""
    data: Path = Path("data/pmb")
    methods: tuple[str, ...] = METHODS
    devices: tuple[str, ...] = ("cpu",)
    """Several mean distributed training."""
    jobs: int = 1
    encoder: str | None = None
    silver: Path | None = None
    glove: Path | None = None

    def gold(self, split: str) -> Path:
        return Path("data/sample/train.txt") if self.budget == "smoke" else self.data / f"3.0.0/en/gold/{split}.txt"

    def silver_file(self) -> Path | None:
        own = {"paper": self.data / "3.0.0/en/silver/train.txt", "cpu": self.folder / "silver.txt"}
        return self.silver or own.get(self.budget)

    def tasks(self) -> list[Task]:
        """In the order in which one worker takes them: a model's last seed comes before the next model."""
        seeds = (None, *range(1, BUDGETS[self.budget].seeds + 1))
        models = [model for model, methods in MODELS.items() if set(methods) & set(self.methods)]
        scored_only = [Task(DEFAULT_PARSER)] if DEFAULT_PARSER in self.methods else []
        return [*scored_only, *(Task(model, seed) for model in models for seed in seeds)]

    def cost(self, task: Task) -> float:
        """In fine-tunings of a model without alignments."""
        return COSTS[task.model] * (BUDGETS[self.budget].pretraining_cost if task.is_pretraining else 1)
