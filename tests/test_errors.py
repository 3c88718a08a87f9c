"""Too little memory and a full disk are named as such."""

import errno
from pathlib import Path

import pytest
from click.testing import CliRunner

import drsalign
from drsalign.cli import main
from drsalign.drs.structure import Structure
from drsalign.errors import ResourceError, is_shortage, naming_resources

PETABYTE = 1 << 50


def allocate_in_torch():
    import torch

    torch.empty(PETABYTE, dtype=torch.uint8)


@pytest.mark.parametrize("allocate", [lambda: bytearray(PETABYTE), allocate_in_torch], ids=["python", "torch"])
def test_too_little_memory_is_one_message(monkeypatch, allocate):
    monkeypatch.setattr(drsalign, "load", lambda model, device: allocate())
    result = CliRunner().invoke(main, ["parse", "Tom ran."])
    assert result.exit_code == 1
    assert result.stderr == "Error: There is too little memory. Free some, or use a smaller model or input.\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named_with_its_file(sample):
    with pytest.raises(ResourceError, match=r"/dev/full: .* The disk is full"):
        drsalign.write(sample, "/dev/full")


def test_a_bug_is_not_taken_for_a_shortage():
    with pytest.raises(RuntimeError, match="shapes differ"), naming_resources():
        raise RuntimeError("shapes differ")
    assert not is_shortage(FileNotFoundError(errno.ENOENT, "No such file", "out of memory.txt"))
    assert is_shortage(OSError(errno.ENOMEM, "Cannot allocate memory"))


@pytest.mark.parametrize("name", ["entities", "triples", "check"])
def test_too_little_memory_is_one_of_our_errors(name, sample, monkeypatch):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr(Structure, "__init__", exhausted)
    with pytest.raises(ResourceError, match="memory"):
        getattr(drsalign, name)(sample[0])
