"""Table 1 as Markdown and LaTeX, each of our rows above the paper's."""

from drsalign.experiments.table1.findings import findings
from drsalign.experiments.table1.plan import DEFAULT_PARSER, SPLITS
from drsalign.experiments.table1.results import Results
from drsalign.formats.tables import latex_table, markdown_table
from drsalign.scoring.spread import Spread

CAPTION = "The `{}` budget. Alignment is by the authors' measure, and ± is over fine-tunings of one pretraining."
SMOKE_WARNING = "The `smoke` budget scores its own training data, so its figures mean nothing and get no verdicts."
AUTHORS_MEASURES = {"alignment_authors": "All sens", "alignment_authors_correct_drs": "Corr. DRS", "f1": "DRS F1"}
BY_POSITION = {"alignment": "All sens", "alignment_correct_drs": "Corr. DRS"}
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
    """Table 1, the verdict on each of the paper's findings, and accuracy by position."""
    blocks = [CAPTION.format(results.budget), markdown_table(_beside_the_paper(results))]
    if results.budget == "smoke":
        blocks.append(SMOKE_WARNING)
    else:
        blocks.append(markdown_table([("Finding", "Reading", "Verdict", "Difference of means"), *findings(results)]))
    by_position = [row for method in TITLES for row in _our_rows(results, method, BY_POSITION)]
    blocks += ["Alignment by position:", markdown_table([_heading(BY_POSITION), *by_position])]
    return "\n\n".join(blocks) + "\n"


def latex(results: Results) -> str:
    """Table 1 as a `tabular` that needs no package, under a comment that says what it holds."""
    comment = SMOKE_WARNING if results.budget == "smoke" else CAPTION.format(results.budget)
    table = latex_table(_beside_the_paper(results), "llrrrrrr").replace("±", r"$\pm$")
    return f"% {comment}\n{table}\n"


def _beside_the_paper(results: Results) -> list[list[str]]:
    rows = [_heading(AUTHORS_MEASURES), ["van Noord et al.", "paper", *map(_text, VAN_NOORD)]]
    for method in TITLES:
        rows += _our_rows(results, method, AUTHORS_MEASURES)
        if method in PUBLISHED:
            rows.append(["", "paper", *map(_text, PUBLISHED[method])])
    return rows


def _heading(measures: dict[str, str]) -> list[str]:
    return ["Method", "Source", *(f"{split.title()} {title}" for split in SPLITS for title in measures.values())]


def _our_rows(results: Results, method: str, measures: dict[str, str]) -> list[list[str]]:
    """A method's row and, if it reads attention, a second for our reading."""

    def cells(our_reading: bool) -> list[str]:
        return [_text(results.cell(method, split, measure, our_reading)) for split in SPLITS for measure in measures]

    runs = len(results.values(method, "test", "f1"))
    rows = [[TITLES[method], "1 run" if runs == 1 else f"{runs} runs", *cells(our_reading=False)]]
    if method not in ("end-to-end", DEFAULT_PARSER):
        rows.append(["", "our reading", *cells(our_reading=True)])
    return rows


def _text(cell: tuple[float, float | None] | None) -> str:
    """A mean, and its deviation if it has one."""
    return str(Spread(*cell)) if cell else "-"
