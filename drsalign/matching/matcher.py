"""The matcher's stages, from the cheapest on. Each runs only if those before it have proved nothing."""

import time
from collections.abc import Iterable, Sequence
from itertools import starmap

from drsalign.errors import TooLargeError
from drsalign.matching.candidates import candidates, greedy, label_bound, shared_labels
from drsalign.matching.items import Item, Match, NumberedItems, Prefer, total_gain
from drsalign.matching.refinement import isomorphism
from drsalign.matching.search import search

DEFAULT_TIME_LIMIT = 60.0
"""Seconds. A parser's output of 2,200 clauses needs about a quarter of it."""


def match(
    system: Sequence[Item],
    gold: Sequence[Item],
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
    prefer: Prefer | None = None,
) -> Match:
    """The one-to-one map from system to gold variables under which the matched items earn the most.

    Two items match if their labels are equal and the map takes the variables of one to those of the other. Each item
    is used at most once, so repeated items earn the smaller count or, as one item weighted by its count, the product.

    Among the best maps, one with the most pairs that satisfy `prefer` is chosen. Beyond that the choice depends only on
    the order of the items. After `time_limit` seconds the best map so far is returned, with a bound on the optimum.

    >>> system = [Item("dog", ("x",)), Item("cat", ("y",)), Item("chases", ("x", "y"))]
    >>> gold = [Item("dog", (1,)), Item("cat", (2,)), Item("chases", (2, 1))]
    >>> match(system, gold)
    Match(score=2, bound=2, pairs=((0, 0), (1, 1)), mapping={'x': 1, 'y': 2})
    """
    deadline = time.monotonic() + time_limit
    labels: dict = {}
    ours = NumberedItems(system, labels)
    theirs = NumberedItems(gold, labels, len(ours.names))

    def result(pairs: Iterable[tuple[int, int]], links: Iterable[tuple[int, int]], bound: int) -> Match:
        ordered = tuple(sorted(pairs))
        score = sum([ours.weights[i] * theirs.weights[j] for i, j in ordered])
        mapping = {ours.names[u]: theirs.names[v - len(ours.names)] for u, v in sorted(links)}
        return Match(score, max(score, bound), ordered, mapping)

    groups = shared_labels(ours, theirs)
    bound = label_bound(ours, theirs, groups)
    copy = isomorphism(ours, theirs, prefer)
    complete = copy and result(copy.pairs, copy.mapping.items(), bound)
    # A copy has the best score, but another copy may have more preferred pairs.
    if copy and complete and complete.proven and (not prefer or copy.unique or all(starmap(prefer, copy.pairs))):
        return complete

    # A point is worth more than all preferences together.
    unit = min(len(system), len(gold)) + 1 if prefer else 1
    try:
        ordered = candidates(ours, theirs, groups, prefer, unit)
    except TooLargeError:
        if not (complete and complete.proven):
            raise
        return complete
    ceiling = bound * unit + len({candidate.system for candidate in ordered if candidate.gain % unit})
    best = greedy(ordered)
    if copy:
        within = (c for c in ordered if all(copy.mapping[u] == v for u, v in c.links))
        best = max(best, greedy(within), key=total_gain)
    if total_gain(best) < ceiling:
        best, optimal = search(ordered, groups, best)
        if optimal:
            ceiling = total_gain(best)
        else:
            from drsalign.matching.solver import solve  # Most pairs never pay for importing NumPy and HiGHS.

            best, ceiling = solve(ordered, best, ceiling, deadline)
    return result([(c.system, c.gold) for c in best], {link for c in best for link in c.links}, ceiling // unit)
