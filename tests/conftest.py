from functools import cache
from pathlib import Path

import pytest

import drsalign
from drsalign import formats

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    """The top folder of the checkout."""
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and official scores that are not ours to distribute."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpora and official scores in ../shared")
    return folder


@pytest.fixture(scope="session")
def shipped():
    """`drsalign.load`, once for each model."""
    return cache(drsalign.load)


@pytest.fixture(scope="session")
def sample():
    return list(formats.read(ROOT / "data/sample/train.txt"))
