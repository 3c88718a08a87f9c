"""The top of the page of errors: the scores, and the counts that are also its filters.

Every row has tags, and a filter shows the rows that have its tag. Its count is of just those rows.
"""

from collections import Counter
from collections.abc import Mapping

from drsalign.scoring import Counts, Evaluation, SmatchScore
from drsalign.views.comparison import Compared, Confusion, Kind, Row, confusion
from drsalign.views.html.glossary import Glossary
from drsalign.views.html.markup import Html, joined, note, percent, tag

ERROR, PERFECT = "error", "perfect"
"""The tag of every row, and that of a document with none."""
KINDS = {
    Kind.SENSE: "Wrong sense",
    Kind.CONCEPT: "Wrong concept",
    Kind.ROLE: "Wrong role",
    Kind.OPERATOR: "Wrong operator",
    Kind.VALUE: "Wrong value",
    Kind.ARGUMENT: "Wrong argument",
    Kind.BOX: "Wrong box",
    Kind.MISSING: "Missing",
    Kind.SURPLUS: "Surplus",
    Kind.ILL_FORMED: "Ill-formed",
    Kind.MISALIGNED: "Misaligned",
}
_UNIONS = {"concepts": ("nouns", "verbs", "adjectives", "adverbs"), "events": ("verbs", "adjectives")}
"""The classes of `drsalign evaluate` that are made of others."""
_CONFUSIONS = 10
"""As many as there are kinds of error, beside which they stand."""
_UNALIGNED = "Alignment is not scored: the two files do not both have alignments. `drsalign align` adds them."
_TWO_SMATCHES = (
    "Headings, rows and classes follow plain Smatch. The official score also minds how deep each node lies, "
    "which no row could show."
)


def tags_of(row: Row) -> list[str]:
    tags = [ERROR, row.kind.value, f"{row.kind}-{row.group}"]
    if row.kind is not Kind.MISALIGNED:  # A class's score does not count those.
        tags += [row.group, *(name for name, parts in _UNIONS.items() if row.group in parts)]
    return tags


def commonest_confusions(compared: list[Compared]) -> dict[Confusion, str]:
    """Each with its tag."""
    counts = Counter(filter(None, (confusion(row) for one in compared for row in one.rows)))
    return {confused: f"confusion-{rank}" for rank, (confused, _) in enumerate(counts.most_common(_CONFUSIONS), 1)}


def overview(
    evaluation: Evaluation, compared: list[Compared], confusions: Mapping[Confusion, str], glossary: Glossary
) -> Html:
    rows = [row for one in compared for row in one.rows]
    counts = Counter(name for row in rows for name in tags_of(row))
    figures = [tag("div", tag("dt", name), tag("dd", value)) for name, value in _figures(evaluation).items()]
    parts = [tag("dl.figures", *figures)]
    if isinstance(evaluation.total, SmatchScore):
        parts.append(note(_TWO_SMATCHES))
    elif not evaluation.total.with_spans:
        parts.append(note(_UNALIGNED))
    panels = [_panel("Scores by class", _classes(evaluation.total.classes, counts))]
    if rows:
        panels.insert(0, _panel("Errors by kind", _kinds(rows, counts)))
    if confusions:
        panels.append(_panel("Commonest confusions", _confusions(rows, confusions, glossary)))
    perfect = len([one for one in compared if not one.rows])
    shelves = [
        _filter(ERROR, "Documents with errors", len(compared) - perfect, "with errors"),
        _filter(PERFECT, "Perfect documents", perfect, "without errors of clause or alignment"),
    ]
    return tag("section.overview", *parts, tag("div.panels", *panels), tag("p.shelves", joined(shelves, " ")))


def _figures(evaluation: Evaluation) -> dict[str, str]:
    """Those that `drsalign evaluate` gives, by name."""
    total = evaluation.total
    if isinstance(total, SmatchScore):
        figures = {"official Smatch": percent(total.f1), "plain Smatch": percent(total.plain_f1)}
    else:
        ratios = {"clause F1": total.f1, "precision": total.clauses.precision, "recall": total.clauses.recall}
        if total.with_spans:
            ratios["alignment accuracy"] = total.alignment.ratio
        figures = {name: percent(ratio) for name, ratio in ratios.items()}
    counts = {"documents": total.documents, "exact matches": total.exact, "ill-formed": total.ill_formed}
    if evaluation.left_out:
        counts["too large, left out"] = len(evaluation.left_out)
    return figures | {name: f"{count:,}" for name, count in counts.items()}


def _panel(title: str, content: Html) -> Html:
    return tag("details", tag("summary", title), content, open="")


def _filter(name: str, label: str, count: int, says: str, terms: str | None = None) -> Html:
    """`says` is how the line over the documents names the filter."""
    content = joined([label, tag("b", f"{count:,}")], " ") if label else tag("b", f"{count:,}")
    return tag("button", content, data_filter=name, data_says=says, data_term=terms, disabled=None if count else "")


def _kinds(rows: list[Row], counts: Counter[str]) -> Html:
    lines = []
    for kind, title in KINDS.items():
        groups = Counter(row.group for row in rows if row.kind is kind)
        says = f"with “{title.lower()}”"
        parts = [_filter(f"{kind}-{group}", group, n, f"{says} in {group}") for group, n in groups.most_common()]
        if parts:
            lines.append(
                tag(f"li.{kind}-row", _filter(kind, title, counts[kind], says), tag("span", joined(parts, " ")))
            )
    return tag("ul.kinds", *lines)


def _classes(classes: dict[str, Counts], counts: Counter[str]) -> Html:
    lines = [tag("tr", *(tag("th", title) for title in ("Class", "Precision", "Recall", "F1", "Errors")))]
    for name, own in classes.items():
        if own.system or own.gold:
            ratios = [tag("td", percent(ratio)) for ratio in (own.precision, own.recall, own.f1)]
            errors = tag("td", _filter(name, "", counts[name], f"with errors in {name}"))
            tally = f"{own.matched:,} match, of the system's {own.system:,} and gold's {own.gold:,}"
            lines.append(tag("tr", tag("th", name, scope="row", data_about=tally), *ratios, errors))
    return tag("table.classes", *lines)


def _confusions(rows: list[Row], confusions: Mapping[Confusion, str], glossary: Glossary) -> Html:
    counts = Counter(map(confusion, rows))
    lines = []
    for confused, name in confusions.items():
        label = joined([tag("bdi", confused.system), " ", tag("small", "for"), " ", tag("bdi", confused.gold)])
        terms = " ".join(filter(None, map(glossary.term, confused)))
        says = f"with {confused.system} for {confused.gold}"
        lines.append(tag("li", _filter(name, tag("span", label), counts[confused], says, terms or None)))
    return tag("ol.confusions", *lines)
