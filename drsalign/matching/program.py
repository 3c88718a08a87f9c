"""Matching as an integer program, for the pairs that nothing cheaper settles."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence

import highspy
import numpy as np

from drsalign.matching.candidates import greedy
from drsalign.matching.items import Candidate, total_gain

_TOLERANCE = 1e-4


def solve(
    ordered: Sequence[Candidate], best: list[Candidate], bound: int, deadline: float
) -> tuple[list[Candidate], int]:
    """Improve on `best` and on `bound` until they meet, or until `time.monotonic` reaches the deadline."""
    highs = _program(ordered)
    for integral in (False, True):
        if total_gain(best) >= bound or (remaining := deadline - time.monotonic()) <= 0:
            break
        highs.setOptionValue("solve_relaxation", not integral)
        highs.setOptionValue("time_limit", remaining)
        highs.run()
        solution, info = highs.getSolution(), highs.getInfo()
        if solution.value_valid:
            order = np.argsort(-np.round(solution.col_value[: len(ordered)], 6), kind="stable")
            best = max(best, greedy(ordered[k] for k in order.tolist()), key=total_gain)
        if integral and math.isfinite(info.mip_dual_bound):
            bound = min(bound, math.floor(info.mip_dual_bound + _TOLERANCE))
        elif highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            bound = min(bound, math.floor(info.objective_function_value + _TOLERANCE))
    return best, bound


def _program(ordered: Sequence[Candidate]) -> highspy.Highs:
    """A column for each candidate, then one for each link. The relaxation is so tight that it is mostly integral."""
    links: dict[tuple[int, int], int] = {}
    needs = defaultdict(list)
    exclusive = defaultdict(list)
    for k, (_, i, j, own) in enumerate(ordered):
        exclusive["system", i].append(k)
        exclusive["gold", j].append(k)
        for link in own:
            column = links.setdefault(link, len(ordered) + len(links))
            needs[column, i].append(k)
            needs[column, ~j].append(k)
    for link, column in links.items():
        for variable in link:
            exclusive["variable", variable].append(column)
    # All the candidates of one item that need a link are together worth no more than it.
    rows = [*dict.fromkeys((*users, column) for (column, _), users in needs.items()), *exclusive.values()]
    implications, width = len(rows) - len(exclusive), len(ordered) + len(links)
    starts = np.cumsum([0, *map(len, rows)])
    values = np.ones(starts[-1])
    values[starts[1 : implications + 1] - 1] = -1

    model = highspy.HighsLp()
    model.sense_ = highspy.ObjSense.kMaximize
    model.num_col_, model.num_row_ = width, len(rows)
    model.col_cost_ = np.array([candidate.gain for candidate in ordered] + [0] * len(links), dtype=float)
    model.col_lower_, model.col_upper_ = np.zeros(width), np.ones(width)
    model.row_lower_ = np.full(len(rows), -highspy.kHighsInf)
    model.row_upper_ = (np.arange(len(rows)) >= implications).astype(float)
    model.integrality_ = [highspy.HighsVarType.kInteger] * width
    model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    model.a_matrix_.start_ = starts
    model.a_matrix_.index_ = [column for row in rows for column in row]
    model.a_matrix_.value_ = values
    highs = highspy.Highs()
    for option, value in {"output_flag": False, "mip_rel_gap": 0.0, "parallel": "off"}.items():
        highs.setOptionValue(option, value)
    highs.passModel(model)
    return highs
