import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

import drsalign
from drsalign import formats

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


@pytest.fixture(scope="session")
def root():
    """The top folder of the checkout."""
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and official scores that are not ours to distribute."""
    if not SHARED.is_dir():
        pytest.skip("needs the corpora and official scores in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def shipped():
    """`drsalign.load`, once for each model."""
    return cache(drsalign.load)


@pytest.fixture(scope="session")
def sample():
    return list(formats.read(ROOT / "data/sample/train.txt"))


@pytest.fixture(scope="session")
def run_program():
    """Run a program that .ci/programs installs. Where it is absent the test skips, but in CI it fails."""

    def run(name, *arguments, **options):
        if not shutil.which(name):
            stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            stop(f"needs {name} on PATH: run .ci/programs")
        return subprocess.run([name, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where the corpora are present, a test on them that skips has stopped checking the official figures."""
    report = yield
    if report.skipped and SHARED.is_dir() and "shared" in getattr(item, "fixturenames", ()):
        report.outcome = "failed"
        report.longrepr = f"This test skipped although ../shared is present: {report.longrepr}"
    return report
