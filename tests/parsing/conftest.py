from pathlib import Path

import pytest


@pytest.fixture
def released(monkeypatch):
    """The folder of a tiny model from drsalign 0.1.0, as the working folder, where the model looks for its encoder."""
    folder = Path(__file__).parent / "released"
    monkeypatch.chdir(folder)
    return folder
