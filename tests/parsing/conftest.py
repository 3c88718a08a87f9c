from contextlib import chdir
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    """An empty cache of prepared weights."""
    assets = tmp_path_factory.mktemp("assets")
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(assets))
    return assets / "drsalign"


@pytest.fixture
def released(cache, monkeypatch):
    """The folder of a tiny model from drsalign 0.1.0, as the working folder, where the model looks for its encoder."""
    monkeypatch.chdir(RELEASED)
    return RELEASED


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """That model as it is exported today. Copy it before changing it."""
    from drsalign.parsing import exporting, storage, torch_backend

    folder = tmp_path_factory.mktemp("exported")
    with chdir(RELEASED):
        model = storage.read(Path("format1"))
        exporting.export(torch_backend.network_of(model), model.release, folder)
    return folder
