"""How many cores and how much memory this process may use. In a container that is less than the machine has."""

import gc
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

COLLECT_EVERY = 100_000
"""The garbage collector's threshold in our own processes. DRSs are many small objects with no cycles, which it would
otherwise walk again and again."""

_MEMBERSHIP = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
_MEMORY_FILES = [
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
]
"""In versions 2 and 1 of Linux's control groups: the limit, the use, and the part of it that is only an idle cache."""


@contextmanager
def without_collection() -> Iterator[None]:
    """Rest the garbage collector for one step of work, in a process whose threshold is not ours to set."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def cores() -> int:
    """The cores that the process may run on, or fewer if its control groups have a quota of time."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for group in _groups("cpu"):
        quota = _fields(group / "cpu.max") or _fields(group / "cpu.cfs_quota_us") + _fields(group / "cpu.cfs_period_us")
        if quota and quota[0].isdecimal():  # No quota is written as `max` or `-1`.
            allowed = min(allowed, math.ceil(int(quota[0]) / int(quota[1])))
    return allowed


def free_memory() -> int:
    """The bytes that can be taken before the machine swaps, or a control group's limit is reached."""
    import psutil  # Only a job with workers asks.

    free = int(psutil.virtual_memory().available)
    for group in _groups("memory"):
        for limit_file, use_file, cache_key in _MEMORY_FILES:
            figures = _fields(group / limit_file) + _fields(group / use_file)
            if figures and figures[0].isdecimal():
                limit, use = map(int, figures)
                statistics = _fields(group / "memory.stat")
                cache = dict(zip(statistics[::2], statistics[1::2], strict=True)).get(cache_key, 0)
                free = min(free, limit - use + int(cache))
    return max(free, 0)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of the process's control group and of all above it, whose limits hold too."""
    if not _MEMBERSHIP.exists():
        return
    for line in _MEMBERSHIP.read_text().splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):  # Version 2 has one tree for all controllers.
            group = PurePosixPath(name.lstrip("/"))
            yield from (_GROUPS / controllers / above for above in (group, *group.parents))


def _fields(path: Path) -> list[str]:
    return path.read_text().split() if os.access(path, os.R_OK) else []
