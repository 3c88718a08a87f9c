import sys

import pytest

from drsalign import DrsalignError
from drsalign.experiments.benchmark.features import FEATURES, Inputs, feature_table, measure


def test_memory_is_that_of_the_program_alone():
    idle, busy = (measure([sys.executable, "-c", f"x = b'x' * {size}"]).megabytes for size in (1, 100 * 2**20))
    assert idle < 50
    assert 90 < busy - idle < 110


def test_a_failure_is_not_timed():
    with pytest.raises(DrsalignError, match="No such command"):
        measure(["drsalign", "nothing"])


def test_a_feature_is_run_through_both_interfaces(sample):
    *_, row = feature_table(Inputs(["Rain."], sample, sample, []), 1, ["check"], None).splitlines()
    assert row.startswith("| check | 10 |")
    assert row.count(" MB |") == 5


@pytest.mark.parametrize("name", ["evaluate", "convert to triples", "convert to SBN", "report"])
def test_a_python_snippet_runs(name, sample, tmp_path):
    [feature] = (feature for feature in FEATURES if feature.name == name)
    files = Inputs(["Rain."], sample, sample, []).write(tmp_path, 2)
    assert measure(feature.snippet(files)).seconds > 0
