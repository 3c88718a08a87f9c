import pytest

from drsalign import formats


@pytest.fixture(scope="session")
def sample(root):
    return list(formats.read(root / "data/sample/train.txt"))
