"""The last resort: round the relaxed program and, if that leaves a gap, solve the integer one."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import chain

from drsalign.matching.candidates import Selection, greedy
from drsalign.matching.items import Candidate, total_gain
from drsalign.matching.program import Program

_DECIMALS = 3
"""The relaxation is solved only nearly, so its values mean nothing past this many decimals."""
_GUESS = 0.25
"""A candidate that is taken with a smaller share than this does not follow from those before it."""
_LARGE = 2000
"""With more candidates the integer program is slow enough that a cheaper repair is tried first."""


def solve(
    candidates: Sequence[Candidate], best: list[Candidate], bound: int, deadline: float
) -> tuple[list[Candidate], int]:
    """Improve on `best` and on `bound` until they meet, or until `time.monotonic` reaches the deadline."""
    if time.monotonic() >= deadline:
        return best, bound
    relaxation = Program(candidates).relax(deadline)
    bound = min(bound, relaxation.bound)
    best = max(best, _dive(candidates, relaxation.values, bound, deadline), key=total_gain)
    if total_gain(best) < bound and len(candidates) > _LARGE:
        # A shortfall is mostly in the last quarter of the choices, which are few enough to make exactly.
        kept = Selection()
        kept.extended(best[: len(best) * 3 // 4])
        rest, _ = _exactly(list(filter(kept.allows, candidates)), deadline)
        best = max(best, kept.extended(rest), key=total_gain)
    if (record := total_gain(best)) >= bound:
        return best, bound
    hopeful = [candidate for candidate, most in zip(candidates, relaxation.bounds, strict=True) if most > record]
    found, most = _exactly(hopeful, deadline)
    return max(best, found, key=total_gain), int(min(bound, max(most, record)))


def _exactly(candidates: Sequence[Candidate], deadline: float) -> tuple[list[Candidate], float]:
    """The best that these candidates allow in the time, and a bound on it."""
    if not candidates:
        return [], 0
    if time.monotonic() >= deadline:
        return [], math.inf
    taken, bound = Program(candidates).solve(deadline)
    return greedy(candidates[index] for index in taken), bound


def _dive(candidates: Sequence[Candidate], values: list[float], bound: int, deadline: float) -> list[Candidate]:
    """Round a fractional solution. While that falls short, keep its surest third and solve again for the rest."""
    kept = Selection()
    best: list[Candidate] = []
    while True:
        rounded = _round(candidates, values)
        best = max(best, kept.taken + rounded, key=total_gain)
        for candidate in rounded[: len(rounded) // 3 + 1]:
            kept.take(candidate)
        if total_gain(best) >= bound or time.monotonic() >= deadline:
            return best
        if not (candidates := [candidate for candidate in candidates if kept.allows(candidate)]):
            return best
        values, most, _ = Program(candidates).relax(deadline)
        if total_gain(kept.taken) + most <= total_gain(best):
            return best


def _round(candidates: Sequence[Candidate], values: list[float]) -> list[Candidate]:
    """Take the likeliest candidate, given the links taken so far, again and again.

    Where equally good maps are blended, as in a repetitive graph, this follows one of them. Each guess starts a run of
    choices that follow from it. The largest runs come first in the result, since small ones can fit into what is left.
    """
    users = defaultdict(list)
    heap = [(-round(value, _DECIMALS), k) for k, value in enumerate(values) if value > 10**-_DECIMALS]
    for _, k in heap:
        for link in candidates[k].links:
            users[link].append(k)
    heapify(heap)
    selection = Selection()
    runs: list[list[Candidate]] = [[]]
    while heap:
        doubt, index = heappop(heap)
        if selection.allows(candidate := candidates[index]):
            selection.take(candidate)
            if -doubt < _GUESS:
                runs.append([])
            runs[-1].append(candidate)
            for link in candidate.links:
                if others := users.pop(link, None):
                    shares: defaultdict[int, float] = defaultdict(float)
                    for k in others:
                        shares[candidates[k].system] += values[k]
                    whole = max(shares.values())
                    for k in others:
                        heappush(heap, (-round(values[k] / whole, _DECIMALS), k))
    runs[1:] = sorted(runs[1:], key=total_gain, reverse=True)
    return greedy(chain(*runs, candidates))
