"""Rows of cells as a table: for a terminal, for Markdown or for LaTeX. The first row is the heading."""

from collections.abc import Sequence

Row = Sequence[object]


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
