"""Attention as heat maps, clauses by words: Figure 2 of Obereder and Recski (2024)."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from drsalign.errors import InputError
from drsalign.formats.files import StrPath, replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg")
INCHES_PER_ROW, INCHES_PER_WORD, INCHES_PER_CHARACTER = 0.22, 0.36, 0.075
INCHES_BETWEEN_PANELS, INCHES_FOR_TITLE, INCHES_FOR_SCALE = 0.4, 0.9, 1.0
DOTS_PER_INCH = 130


class Panel(NamedTuple):
    title: str
    clauses: Sequence[str]
    words: Sequence[str]
    weights: np.ndarray
    """(clauses, words), from 0 to 1."""
    chosen: Sequence[int | None]
    """The word that each clause is aligned to, if any."""


def figure(panels: Sequence[Panel]) -> "Figure":
    """The panels side by side, on one scale. A dot marks the word chosen for each clause."""
    from matplotlib.figure import Figure  # Slow to import, and `Panel` is imported whenever AllenNLP starts.

    if empty := [panel.title for panel in panels if not panel.clauses]:
        raise InputError(f"There is nothing to draw: the model ({empty[0]}) gave no clauses for this text.")
    rows = max(len(panel.clauses) for panel in panels)
    width = sum(
        INCHES_PER_WORD * len(panel.words) + INCHES_PER_CHARACTER * max(map(len, panel.clauses)) + INCHES_BETWEEN_PANELS
        for panel in panels
    )
    longest_word = max(len(word) for panel in panels for word in panel.words)
    height = INCHES_PER_ROW * rows + INCHES_PER_CHARACTER * longest_word + INCHES_FOR_TITLE
    result = Figure((width + INCHES_FOR_SCALE, height), layout="constrained")
    for axes, panel in zip(result.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        image = axes.imshow(panel.weights, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        marked = [(column, row) for row, column in enumerate(panel.chosen) if column is not None]
        axes.scatter([x for x, _ in marked], [y for _, y in marked], s=14, color="darkorange")
        # Without `parse_math`, a text's dollar signs would be read as TeX.
        axes.set_title(panel.title, parse_math=False)
        axes.set_xticks(
            range(len(panel.words)), panel.words, rotation=45, ha="right", rotation_mode="anchor", parse_math=False
        )
        axes.set_yticks(range(len(panel.clauses)), panel.clauses, family="monospace", fontsize=9, parse_math=False)
    result.colorbar(image, ax=result.axes, label="Mean attention", aspect=30)
    return result


def write_heatmap(panels: Sequence[Panel], path: StrPath) -> None:
    """Draw to a PNG or SVG file, whichever `path` ends in."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the name must end in {' or '.join(SUFFIXES)}.")
    with replacing(path) as draft:
        figure(panels).savefig(draft, dpi=DOTS_PER_INCH)
