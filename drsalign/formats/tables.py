"""Rows of cells as a table: for a terminal, Markdown, LaTeX or a spreadsheet. The first row is the heading."""

import csv
import io
from collections.abc import Iterable, Sequence

Row = Sequence[object]

_FORMULA_STARTS = ("=", "+", "-", "@")


def plain_table(rows: Sequence[Row]) -> str:
    """Aligned columns, the first to the left and the rest to the right, with no line end after the last row.

    >>> print(plain_table([("", "F1"), ("verbs", 83.1)]))
             F1
    verbs  83.1
    """
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for name, *figures in rows:
        cells = [str(figure).rjust(width) for figure, width in zip(figures, widths[1:], strict=True)]
        lines.append("  ".join([str(name).ljust(widths[0]), *cells]))
    return "\n".join(lines)


def markdown_table(rows: Sequence[Row]) -> str:
    """
    >>> print(markdown_table([("Class", "F1"), ("a|b", 83.1)]))
    | Class | F1 |
    | --- | --- |
    | a\\|b | 83.1 |
    """
    heading, *body = rows
    lines = []
    for row in [heading, ["---"] * len(heading), *body]:
        cells = [str(cell).replace("|", "\\|") for cell in row]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def latex_table(rows: Sequence[Row], columns: str) -> str:
    """A `tabular` that needs no package. `columns` aligns them, as in `llrr`. Cells are LaTeX already."""
    heading, *body = [" & ".join(map(str, row)) + r" \\" for row in rows]
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", heading, r"\hline", *body, r"\hline", r"\end{tabular}"]
    return "\n".join(lines)


def csv_rows(rows: Iterable[Row], delimiter: str = ",") -> str:
    """Rows as the `csv` module reads them, each with its line end. None is an empty cell.

    >>> csv_rows([("Lee, Ann", None, 0.5)])
    '"Lee, Ann",,0.5\\n'
    """
    lines = []
    for row in rows:
        # The writer keeps its own line end, since it quotes only the line breaks that are part of that.
        csv.writer(line := io.StringIO(), delimiter=delimiter).writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def inert(cell: object) -> object:
    """A cell that no spreadsheet takes for a formula. An apostrophe is their mark for text.

    >>> inert("=1+1"), inert("1+1"), inert(-1)
    ("'=1+1", '1+1', -1)
    """
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
