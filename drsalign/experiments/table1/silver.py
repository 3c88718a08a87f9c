"""Model-labelled silver, for where the official silver cannot be had or is too large."""

import random
from pathlib import Path

import drsalign
from drsalign.errors import InputError
from drsalign.experiments.table1.plan import SPLITS, Plan
from drsalign.formats import read
from drsalign.formats.clauses import format_clauses
from drsalign.formats.files import read_lines, write_whole
from drsalign.text.words import bare_text

TEXTS, MOST_WORDS, MOST_CHARACTERS = 20_000, 10, 99
"""The sample of the budgets other than `paper`. Short texts are the quickest to train on, and the most like gold."""
SOURCES = ("unlabelled/silver.raw", "3.0.0/en/silver/train.txt.raw")
"""Under the data folder. The first that exists is used."""


def choose_texts(plan: Plan) -> list[str]:
    """Silver's texts or, unless the budget is `paper`, a fixed sample. None is in gold, however it is punctuated."""
    raw = next((path for name in SOURCES if (path := plan.data / name).exists()), None)
    if raw is None:
        raise InputError(f"{plan.data / SOURCES[-1]} is missing. Run `drsalign download 3.0.0`, or give `--silver`.")
    gold = {bare_text(document.text) for split in ("train", *SPLITS) for document in read(plan.gold(split))}
    texts = [text for text in read_lines(raw) if (key := bare_text(text)) and key not in gold]
    if plan.budget == "paper":
        return texts
    short = {
        bare_text(text): text for text in texts if len(text) <= MOST_CHARACTERS and len(text.split()) <= MOST_WORDS
    }
    return random.Random(0).sample(list(short.values()), min(TEXTS, len(short)))


def make_silver(plan: Plan, path: Path) -> None:
    """Write the default parser's aligned DRSs for the chosen texts."""
    texts = choose_texts(plan)
    with write_whole(path) as file:
        file.writelines(map(format_clauses, drsalign.load("en", device=plan.devices[0]).parse(texts)))
