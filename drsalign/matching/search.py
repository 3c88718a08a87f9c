"""Branch and bound, which settles a pair of ordinary sentences in less time than a solver takes to start."""

from collections import defaultdict
from collections.abc import Sequence

from drsalign.matching.candidates import Group
from drsalign.matching.items import Candidate, total_gain

MAX_CANDIDATES = 300
"""Past this the steps mostly run out, and are better left to the solver."""
MAX_STEPS = 20_000
"""Counted in items looked at, not in seconds, so that the result is the same on every machine."""


def search(
    ordered: Sequence[Candidate], groups: Sequence[Group], best: list[Candidate]
) -> tuple[list[Candidate], bool]:
    """Improve on `best`, and say whether the result is the optimum. A set of candidates is the bits of an integer."""
    if len(ordered) > MAX_CANDIDATES:
        return best, False
    rows, columns, conflicts = _masks(ordered)
    sides = [([rows[i] for i in ours], [columns[j] for j in theirs]) for ours, theirs in groups]
    by_gain: defaultdict[int, int] = defaultdict(int)
    for bit, candidate in enumerate(ordered):
        by_gain[candidate.gain] |= 1 << bit
    levels = _levels(by_gain, sides)
    cost = sum(len(ours) + len(theirs) for _, ours, theirs in levels) + 1
    record = total_gain(best)
    waiting: list[tuple[int, int, tuple[Candidate, ...]]] = [((1 << len(ordered)) - 1, 0, ())]
    for _ in range(MAX_STEPS // cost):
        live, gain, taken = waiting.pop()
        if gain > record:
            record, best = gain, list(taken)
        if gain + _bound(live, levels) > record:
            # Branch on the lowest bit, the most promising candidate: without it, and with it.
            bit = (live & -live).bit_length() - 1
            waiting.append((live & ~(1 << bit), gain, taken))
            waiting.append((live & ~conflicts[bit], gain + ordered[bit].gain, (*taken, ordered[bit])))
        if not waiting:
            return best, True
    return best, False


Level = tuple[int, list[int], list[int]]


def _levels(by_gain: dict[int, int], sides: list[tuple[list[int], list[int]]]) -> list[Level]:
    """For each label and each gain in it: the step up from the gain below, and each item's candidates that reach it."""
    levels = []
    for rows, columns in sides:
        reaching, below = sum(rows), 0
        for gain in sorted(by_gain):
            if reaching & by_gain[gain]:
                levels.append((gain - below, [m & reaching for m in rows], [m & reaching for m in columns]))
                reaching, below = reaching & ~by_gain[gain], gain
    return levels


def _bound(live: int, levels: list[Level]) -> int:
    """The most that the live candidates can add: no label has more pairs than live items on its shorter side."""
    bound = 0
    for step, rows, columns in levels:
        ours = theirs = 0
        for mask in rows:
            if mask & live:
                ours += 1
        if ours > 1:
            for mask in columns:
                if mask & live:
                    theirs += 1
            ours = min(ours, theirs)
        bound += step * ours
    return bound


def _masks(ordered: Sequence[Candidate]) -> tuple[dict[int, int], dict[int, int], list[int]]:
    """The candidates of each system item, those of each gold item, and those that each candidate rules out."""
    rows: defaultdict[int, int] = defaultdict(int)
    columns: defaultdict[int, int] = defaultdict(int)
    users: defaultdict[int | tuple[int, int], int] = defaultdict(int)
    for bit, (_, i, j, links) in enumerate(ordered):
        mask = 1 << bit
        rows[i] |= mask
        columns[j] |= mask
        for link in links:
            users[link] |= mask
            users[link[0]] |= mask
            users[link[1]] |= mask
    conflicts = []
    for _, i, j, links in ordered:
        mask = rows[i] | columns[j]
        for link in links:
            mask |= (users[link[0]] | users[link[1]]) & ~users[link]
        conflicts.append(mask)
    return rows, columns, conflicts
