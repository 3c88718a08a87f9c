import gc
import os

import pytest

from drsalign import machine

VERSION_2 = {
    "pod/cpu.max": "150000 100000",
    "pod/job/cpu.max": "max 100000",
    "pod/memory.max": "1000",
    "pod/memory.current": "700",
    "pod/memory.stat": "anon 500\ninactive_file 200",
    "pod/job/memory.max": "max",
    "pod/job/memory.current": "600",
}
# A container sees its own group at the top, whatever its name.
VERSION_1 = {
    "cpu,cpuacct/cpu.cfs_quota_us": "200000",
    "cpu,cpuacct/cpu.cfs_period_us": "100000",
    "memory/memory.limit_in_bytes": "1000",
    "memory/memory.usage_in_bytes": "700",
    "memory/memory.stat": "total_inactive_file 200",
}


@pytest.fixture(autouse=True)
def eight_cores(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_MEMBERSHIP", tmp_path / "membership")


@pytest.mark.parametrize(
    ("membership", "files"), [("0::/pod/job", VERSION_2), ("4:memory:/docker/a\n1:cpu,cpuacct:/docker/a", VERSION_1)]
)
def test_the_limits_of_control_groups_hold(tmp_path, membership, files):
    for name, content in (files | {"membership": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content + "\n")
    assert (machine.cores(), machine.free_memory()) == (2, 500)


def test_without_control_groups_the_machine_is_the_limit():
    assert machine.cores() == 8
    assert machine.free_memory() > 2**20


@pytest.mark.parametrize("switch, is_on", [(gc.disable, False), (gc.enable, True)])
def test_the_garbage_collector_is_left_as_it_was_found(switch, is_on):
    switch()
    try:
        with pytest.raises(KeyError), machine.without_collection():
            assert not gc.isenabled()
            raise KeyError
        assert gc.isenabled() is is_on
    finally:
        gc.enable()
