"""Table 1 as Markdown and LaTeX, each of our rows above the paper's."""

from drsalign.experiments.table1.findings import findings
from drsalign.experiments.table1.plan import DEFAULT_PARSER, SPLITS
from drsalign.experiments.table1.results import Cell, Results

MEASURES = {"alignment": "All sens", "alignment_correct_drs": "Corr. DRS", "f1": "DRS F1"}
TITLES = {
    "dot": "Attention (dot-prod.)",
    "bilinear": "Attention (bilinear)",
    "end-to-end": "End-to-end",
    "combined": "Combined (bilinear)",
    DEFAULT_PARSER: "Default parser",
}
# Obereder and Recski (2024), Table 1: dev, then test.
VAN_NOORD = [None, None, (87.58, 0.19), None, None, (88.53, 0.26)]
PUBLISHED = {
    "dot": [(82.15, 0.91), (83.33, 0.91), (86.69, 0.25), (82.15, 0.88), (83.09, 1.00), (87.10, 0.52)],
    "bilinear": [(86.34, 0.59), (88.08, 0.54), (86.40, 0.48), (86.36, 0.60), (87.40, 0.81), (87.17, 0.41)],
    "end-to-end": [(95.84, 0.19), (99.56, 0.09), (84.89, 0.30), (95.93, 0.19), (99.68, 0.12), (85.74, 0.46)],
    "combined": [(98.49, 0.13), (99.33, 0.08), (84.89, 0.30), (98.46, 0.11), (99.44, 0.11), (85.74, 0.46)],
}


def markdown(results: Results) -> str:
    """The table, then the verdict on each of the paper's findings."""
    verdicts = [["Finding", "Verdict", "Difference of means"], *map(list, findings(results))]
    return f"{_markdown_table(_rows(results))}\n{_markdown_table(verdicts)}"


def latex(results: Results) -> str:
    """A `tabular` that needs no package."""
    head, *body = [" & ".join(row).replace("±", r"$\pm$") + r" \\" for row in _rows(results)]
    return "\n".join([r"\begin{tabular}{llrrrrrr}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}", ""])


def _markdown_table(rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def _rows(results: Results) -> list[list[str]]:
    rows = [
        ["Method", "Source", *(f"{split.title()} {title}" for split in SPLITS for title in MEASURES.values())],
        ["van Noord et al.", "paper", *(_text(cell and Cell(*cell)) for cell in VAN_NOORD)],
    ]
    for method, title in TITLES.items():
        runs = len(results.values(method, "test", "f1"))
        cells = [_text(results.cell(method, split, measure)) for split in SPLITS for measure in MEASURES]
        rows.append([title, f"{runs} run{'' if runs == 1 else 's'}", *cells])
        if method in PUBLISHED:
            rows.append(["", "paper", *(_text(Cell(*cell)) for cell in PUBLISHED[method])])
    return rows


def _text(cell: Cell | None) -> str:
    if cell is None:
        return "-"
    return f"{cell.mean:.2f}" + ("" if cell.deviation is None else f" ± {cell.deviation:.2f}")
