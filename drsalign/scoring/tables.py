"""The summary of an evaluation, or of several runs, as text. Figures are in per cent."""

import json
from collections.abc import Iterator, Sequence

from drsalign.formats.tables import Row, plain_table
from drsalign.scoring.counts import Counts, Record
from drsalign.scoring.runs import CLASS_FIGURES
from drsalign.scoring.spread import Spread

_HEADLINES = {"clause-f1": "Clause F1", "smatch": "Smatch, official"}
_TITLES = {
    "plain_f1": "Smatch, plain",
    "exact_match": "Exact match",
    "alignment": "Alignment accuracy",
    "alignment_correct_drs": "Alignment accuracy, perfectly parsed",
    "alignment_authors": "Authors' convention",
    "alignment_authors_correct_drs": "Authors' convention, perfectly parsed",
    "aligned_f1": "Aligned F1",
}
_AGAINST = "Against the other system"
_CLASS_TITLES = {"discourse": "discourse relations"}
_MAIN_FIGURES = ("f1", "plain_f1", "exact_match", "alignment")
"""As many figures as fit beside each other."""
_KINDS = {
    "unaligned": "left unaligned",
    "not_in_input": "a word not in the input",
    "wrong_occurrence": "the wrong occurrence",
    "multi_word": "in a multi-word expression",
    "off_by_one": "off by one",
    "other": "other",
}
_MAX_QUOTED = 200
"""The most characters of an example's text: about two lines."""


def format_summary(summary: Record) -> str:
    """The text for what `Evaluation.to_json` gives."""
    titles = _titles(summary)
    figures = [(titles[name], _percent(summary[name]), _range(ends)) for name, ends in summary["intervals"].items()]
    parts = [
        _heading(summary),
        plain_table([("", "Score", "95% interval"), *figures]),
        plain_table(list(_counts(summary))),
    ]
    if "aligned_f1" in summary["intervals"]:
        errors = [(_KINDS[kind], count) for kind, count in summary["alignment_errors"].items()]
        parts.append(plain_table([("Alignment errors", sum(count for _, count in errors)), *errors]))
    elif "aligned_f1" in summary:
        parts.append("Alignment is not scored: the two files do not both have alignments.")
    if "by_length" in summary:
        parts.append(plain_table(list(_lengths(summary, titles))))
    if "against" in summary:
        rows = [(titles[name], row) for name, row in summary["against"].items()]
        parts.append(plain_table(list(_comparison(_AGAINST, rows))))
    parts += map(_example, summary.get("examples", ()))
    return "\n\n".join([*parts, summary["signature"]])


def format_runs(summary: Record) -> str:
    """The text for what `Runs.to_json` gives."""
    titles, runs = _titles(summary), summary["runs"]
    figures = [(title, _spread(summary[name])) for name, title in titles.items() if summary.get(name)]
    parts = [
        f"Runs: {len(runs)}, gold: {summary['gold_name']}, documents: {summary['documents']}{_exceptions(runs)}",
        plain_table([("", "Mean ± standard deviation"), *figures]),
        plain_table(list(_each_run(summary, titles))),
        plain_table(list(_mean_classes(summary))),
    ]
    if "aligned_f1" in summary and not summary["aligned_f1"]:
        parts.append("Alignment is not scored: the files do not all have alignments.")
    if "by_length" in summary:
        parts.append(plain_table(list(_mean_lengths(summary, titles))))
    if "against" in summary:
        parts.append(plain_table(list(_mean_comparison(summary["against"], titles))))
        each = [(run["name"], run["against"]["f1"]) for run in runs]
        parts.append(plain_table(list(_comparison(f"{titles['f1']} of each run", each))))
    parts += [f"{run['name']}: {_example(example)}" for run in runs for example in run.get("examples", ())]
    return "\n\n".join([*parts, summary["signature"]])


def _titles(summary: Record) -> dict[str, str]:
    return {"f1": _HEADLINES[summary["metric"]]} | _TITLES


def _heading(summary: Record) -> str:
    return f"Documents: {summary['documents']}, ill-formed: {summary['ill_formed']}{_exceptions([summary])}"


def _exceptions(runs: Sequence[Record]) -> str:
    """What makes the figures of one run, or of several, less than they seem."""
    exceptions = {
        "ill-formed gold": runs[0].get("ill_formed_gold"),
        "too large, left out": len(runs[0]["left_out"]),
    }
    if unproven := sum(run["unproven"] for run in runs):
        bound = sum(run["bound"] for run in runs)
        exceptions["optimum unproven"] = f"{unproven} (at most {bound} could match in all)"
    return "".join(f", {name}: {count}" for name, count in exceptions.items() if count)


def _counts(summary: Record) -> Iterator[Row]:
    yield "", "Matched", "System", "Gold", "Precision", "Recall", "Micro F1"
    if "plain" in summary:
        rows = {"official triples": summary, "plain triples": summary["plain"], **summary["classes"]}
    else:
        rows = {"all clauses": summary, **summary["classes"]}
    for name, row in rows.items():
        counts = row["matched"], row["system"], row["gold"]
        ratios = row["precision"], row["recall"], Counts(*counts).f1
        yield _CLASS_TITLES.get(name, name), *counts, *map(_percent, ratios)


def _each_run(summary: Record, titles: dict[str, str]) -> Iterator[Row]:
    names = [name for name in _MAIN_FIGURES if summary.get(name)]
    yield "Run", "Ill-formed", *(titles[name] for name in names)
    for run in summary["runs"]:
        yield run["name"], run["ill_formed"], *(_percent(run[name]) for name in names)


def _mean_classes(summary: Record) -> Iterator[Row]:
    yield "", "Precision", "Recall", "Micro F1"
    if summary["metric"] == "clause-f1":
        yield "all clauses", *(_spread(summary[figure]) for figure in CLASS_FIGURES)
    for name, row in summary["classes"].items():
        yield _CLASS_TITLES.get(name, name), *(_spread(row[figure]) for figure in CLASS_FIGURES)


def _lengths(summary: Record, titles: dict[str, str]) -> Iterator[Row]:
    names = [name for name in _MAIN_FIGURES if name in summary["intervals"]]
    yield "Words", "Documents", "Ill-formed", *(titles[name] for name in names)
    for band in summary["by_length"]:
        yield _band(*band["words"]), band["documents"], band["ill_formed"], *(_percent(band[name]) for name in names)


def _mean_lengths(summary: Record, titles: dict[str, str]) -> Iterator[Row]:
    names = [name for name in _MAIN_FIGURES if summary.get(name)]
    yield "Words", "Documents", *(titles[name] for name in names)
    for band in summary["by_length"]:
        documents = f"{band['documents']['mean']:g}" if band["documents"] else "-"
        yield _band(*band["words"]), documents, *(_spread(band[name]) for name in names)


def _band(least: int, most: int | None) -> str:
    if most is None:
        return f"{least} or more"
    return f"{least} to {most}" if most else "no text"


def _comparison(heading: str, rows: Sequence[tuple[str, Record]]) -> Iterator[Row]:
    yield heading, "Other", "Difference", "95% interval", "p"
    for title, row in rows:
        difference = f"{100 * row['difference']:+.2f}"
        yield title, _percent(row["other"]), difference, _range(row["interval"]), f"{row['p_value']:.4f}"


def _mean_comparison(against: Record, titles: dict[str, str]) -> Iterator[Row]:
    yield _AGAINST, "Other", "Difference"
    for name, row in against.items():
        sign = "+" if row["difference"]["mean"] >= 0 else ""
        yield titles[name], _percent(row["other"]), sign + _spread(row["difference"])


def _example(example: Record) -> str:
    def token(word: str, spans: Sequence[Sequence[int]]) -> str:
        return f"{_quoted(word)} [{spans[0][0]}...{spans[0][1]}]" if word else "nothing"

    chosen, wanted = token(example["token"], example["spans"]), token(example["gold_token"], example["gold_spans"])
    heading = f"{_KINDS[example['kind']].capitalize()}, in document {example['document'] + 1}"
    return f"{heading}: {_quoted(example['text'])}\n  {example['clause']}  is on {chosen}, and gold has {wanted}"


def _quoted(text: str) -> str:
    return json.dumps(text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}...", ensure_ascii=False)


def _percent(ratio: float | None) -> str:
    return "-" if ratio is None else f"{100 * ratio:.2f}"


def _spread(spread: Record | None) -> str:
    if spread is None:
        return "-"
    return str(Spread(**{name: 100 * ratio for name, ratio in spread.items() if ratio is not None}))


def _range(ends: Sequence[float]) -> str:
    return " to ".join(map(_percent, ends))
