import numpy as np
import pytest

from drsalign.errors import InputError
from drsalign.views.heatmap import Panel, figure, write_heatmap

PANEL = Panel("Dot", ["b1 REF x1", 'b1 Name x1 "$\\x$"'], ["Ada", "$\\x$", "."], np.eye(2, 3), [0, None])


def test_clauses_are_rows_and_words_are_columns():
    left, right, _ = figure([PANEL, PANEL._replace(title="Bilinear")]).axes
    assert (left.get_title(), right.get_title()) == ("Dot", "Bilinear")
    assert [label.get_text() for label in left.get_xticklabels()] == PANEL.words
    assert [label.get_text() for label in left.get_yticklabels()] == PANEL.clauses
    assert left.collections[0].get_offsets().tolist() == [[0, 0]]


@pytest.mark.parametrize(("name", "start"), [("map.png", b"\x89PNG"), ("map.svg", b"<?xml")])
def test_the_name_chooses_the_format_and_dollars_stay_text(tmp_path, name, start):
    write_heatmap([PANEL], tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_nothing_is_written_for_another_format_or_no_clauses(tmp_path):
    with pytest.raises(InputError, match="must end in"):
        write_heatmap([PANEL], tmp_path / "map.txt")
    with pytest.raises(InputError, match="nothing to draw"):
        write_heatmap([PANEL._replace(clauses=[])], tmp_path / "map.png")
    assert not list(tmp_path.iterdir())
