"""Matching as an integer program: a column for each candidate, then one for each link between two variables."""

import math
import time
from collections.abc import Sequence
from itertools import chain
from threading import Thread
from typing import Any, NamedTuple

import highspy
import numpy as np

from drsalign.matching.items import Candidate

_ROUNDING = 1e-4
"""Added before a bound is rounded down, so that floating-point error cannot take a whole point off it."""


class Relaxation(NamedTuple):
    """A nearly optimal fractional solution. The bounds hold however far from optimal it is."""

    values: list[float]
    """How much of each candidate is taken, from 0 to 1."""
    bound: int
    bounds: np.ndarray
    """For each candidate, a bound on the solutions that take it."""


class Program:
    """Each item and variable is used at most once, and one item's candidates that need a link sum to at most it."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        gains, ours, theirs, links = zip(*candidates, strict=True)
        self._count = count = len(candidates)
        items = np.array([ours, theirs], dtype=np.int64)
        # One element of these arrays for each link of each candidate.
        self._users = users = np.repeat(np.arange(count), list(map(len, links)))
        ends = np.fromiter(chain.from_iterable(chain.from_iterable(links)), np.int64).reshape(-1, 2)
        # Two numbers are packed into the halves of one integer, since NumPy finds distinct integers fastest.
        _, first, link = np.unique(ends[:, 0] << 32 | ends[:, 1], return_index=True, return_inverse=True)
        self._links = count + link
        self._gains = np.concatenate([gains, np.zeros(len(first))])

        # A row for each link and item that needs it. The lowest bit tells the system's items from gold's.
        needs = np.stack([link << 32 | items[0, users] << 1, link << 32 | items[1, users] << 1 | 1])
        _, group, sizes = np.unique(needs.ravel(), return_inverse=True, return_counts=True)
        shared = (sizes[group] > 1).reshape(2, -1)
        # A row for one candidate alone says nothing that its row on the other side does not.
        kept = np.stack([shared[0] | ~shared[1], shared[1]])
        keys, need_rows = np.unique(needs[kept], return_inverse=True)
        # A row for each system item, gold item and variable, which the remainder by three tells apart.
        once = np.concatenate([items[0] * 3, items[1] * 3 + 1, ends[first].ravel() * 3 + 2])
        uses, once_rows = np.unique(once, return_inverse=True)

        # The entries of the matrix, sorted by column as HiGHS takes them.
        rows = [need_rows, np.arange(len(keys)), len(keys) + once_rows]
        columns = [np.stack([users, users])[kept], count + (keys >> 32), *[np.arange(count)] * 2]
        columns.append(np.repeat(count + np.arange(len(first)), 2))
        values = np.repeat([1.0, -1.0, 1.0], list(map(len, rows)))
        order = np.argsort(np.concatenate(columns), kind="stable")
        self._rows, self._columns = np.concatenate(rows)[order], np.concatenate(columns)[order]
        self._values = values[order]
        self._limits = np.repeat([0.0, 1.0], [len(keys), len(uses)])

    def relax(self, deadline: float) -> Relaxation:
        """Solve without integrality, by a first-order method: on these programs it is ten times as fast as simplex."""
        # A rough solution will do, since the bound below holds at any prices.
        options = {"solver": "pdlp", "presolve": "off", "kkt_tolerance": 1e-4, "pdlp_iteration_limit": 5000}
        solution = self._run(deadline, False, options).getSolution()
        values, prices = np.zeros(len(self._gains)), np.zeros(len(self._limits))
        if len(solution.col_value) == len(values) and len(solution.row_dual) == len(prices):
            values = np.nan_to_num(solution.col_value)
            prices = np.nan_to_num(np.negative(solution.row_dual), posinf=0).clip(0)
        # Weak duality: at any prices, a solution earns at most the price of the limits plus its columns' profits.
        profits = self._gains - np.bincount(self._columns, self._values * prices[self._rows], len(values))
        bound = (self._limits * prices).sum() + profits.clip(0).sum() + _ROUNDING
        losses = (-profits).clip(0)
        forced = losses[: self._count] + np.bincount(self._users, losses[self._links], self._count)
        return Relaxation(values[: self._count].tolist(), math.floor(bound), np.floor(bound - forced))

    def solve(self, deadline: float) -> tuple[list[int], float]:
        """The indices of the candidates in the best whole solution found in time, and a bound, perhaps infinite."""
        highs = self._run(deadline, True, {"mip_rel_gap": 0.0})
        solution, info = highs.getSolution(), highs.getInfo()
        # A run that failed reports a bound of 0, which would pass for a proof.
        bound = -info.mip_dual_bound if info.valid else math.inf
        values = solution.col_value[: self._count] if solution.value_valid else []
        # The values are 0 and 1, but for the solver's tolerance.
        taken = [index for index, value in enumerate(values) if value > 0.5]
        return taken, math.floor(bound + _ROUNDING) if math.isfinite(bound) else math.inf

    def _run(self, deadline: float, integral: bool, options: dict[str, Any]) -> highspy.Highs:
        highs = highspy.Highs()
        remaining = max(deadline - time.monotonic(), 0.0)
        for option, value in {"output_flag": False, "threads": 1, "time_limit": remaining, **options}.items():
            highs.setOptionValue(option, value)
        width, height = len(self._gains), len(self._limits)
        highs.passModel(
            width, height, len(self._values), int(highspy.MatrixFormat.kColwise), int(highspy.ObjSense.kMinimize), 0.0,
            -self._gains, np.zeros(width), np.ones(width), np.full(height, -highspy.kHighsInf), self._limits,
            np.searchsorted(self._columns, np.arange(width)), self._rows, self._values, np.full(width, int(integral)),
        )  # fmt: skip
        # Python would notice Ctrl-C only once the solver returned, whereas waiting for a thread can be interrupted.
        worker = Thread(target=highs.run, daemon=True)
        worker.start()
        worker.join()
        return highs
