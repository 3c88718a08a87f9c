"""Guiding what each node of a graph takes its label from."""

import numpy as np
from numpy.typing import NDArray

from drsalign.parsing.candidates import Source
from drsalign.parsing.graph import Sort
from drsalign.parsing.guidance.names import choose_name
from drsalign.parsing.guidance.nodes import prefer_verb
from drsalign.parsing.guidance.syntax import Chances, Syntax


def guide_choices(chances: Chances, nodes: NDArray[np.int64], syntax: Syntax, types: NDArray[np.int64]) -> None:
    """Change one text's `chances`, (nodes, choices). `nodes` is (nodes, position slot sort)."""
    firsts = {(position, sort): row for row, (position, _, sort) in reversed(list(enumerate(nodes.tolist())))}
    best = chances.argmax(-1).tolist()
    for (position, sort), row in firsts.items():
        if sort == Sort.CONSTANT:
            referent = firsts.get((position, Sort.REFERENT))
            choose_name(position, None if referent is None else chances[referent], chances[row], syntax, types)
        elif best[row] == Source.NOUN and position not in syntax.names:
            prefer_verb(chances[row], position, syntax)
