"""The summary of an evaluation as text. Figures are in per cent."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

_TITLES = {
    "f1": "Clause F1",
    "plain_f1": "Smatch, plain",
    "exact_match": "Exact match",
    "alignment": "Alignment accuracy",
    "alignment_correct_drs": "Alignment accuracy, perfectly parsed",
    "alignment_authors": "Authors' convention",
    "alignment_authors_correct_drs": "Authors' convention, perfectly parsed",
    "aligned_f1": "Aligned F1",
}
_KINDS = {
    "unaligned": "left unaligned",
    "not_in_input": "a word not in the input",
    "wrong_occurrence": "the wrong occurrence",
    "multi_word": "in a multi-word expression",
    "off_by_one": "off by one",
    "other": "other",
}

Row = Sequence[object]


def format_summary(summary: dict[str, Any]) -> str:
    titles = _TITLES | ({"f1": "Smatch, official"} if summary["metric"] == "smatch" else {})
    figures = [(titles[name], _percent(summary[name]), _range(ends)) for name, ends in summary["intervals"].items()]
    parts = [_heading(summary), _table([("", "Score", "95% interval"), *figures]), _table(list(_counts(summary)))]
    if "aligned_f1" in summary["intervals"]:
        errors = [(_KINDS[kind], count) for kind, count in summary["alignment_errors"].items()]
        parts.append(_table([("Alignment errors", sum(count for _, count in errors)), *errors]))
    elif "aligned_f1" in summary:
        parts.append("Alignment is not scored: the two files do not both have alignments.")
    if "by_length" in summary:
        parts.append(_table(list(_lengths(summary, titles))))
    if "against" in summary:
        parts.append(_table(list(_comparison(summary["against"], titles))))
    parts += map(_example, summary.get("examples", ()))
    return "\n\n".join([*parts, summary["signature"]])


def _heading(summary: dict[str, Any]) -> str:
    counts = [f"Documents: {summary['documents']}", f"ill-formed: {summary['ill_formed']}"]
    if summary.get("ill_formed_gold"):
        counts.append(f"ill-formed gold: {summary['ill_formed_gold']}")
    if summary["unproven"]:
        counts.append(f"optimum unproven: {summary['unproven']} (at most {summary['bound']} could match in all)")
    return ", ".join(counts)


def _counts(summary: dict[str, Any]) -> Iterator[Row]:
    yield "", "Matched", "System", "Gold", "Precision", "Recall", "Micro F1"
    if "plain" in summary:
        rows = {"official triples": summary, "plain triples": summary["plain"]}
    else:
        rows = {"all clauses": summary, **summary["classes"]}
    for name, row in rows.items():
        f1 = 2 * row["matched"] / max(row["system"] + row["gold"], 1)
        yield name, row["matched"], row["system"], row["gold"], *map(_percent, (row["precision"], row["recall"], f1))


def _lengths(summary: dict[str, Any], titles: dict[str, str]) -> Iterator[Row]:
    names = [name for name in ("f1", "plain_f1", "exact_match", "alignment") if name in summary["intervals"]]
    yield "Words", "Documents", "Ill-formed", *(titles[name] for name in names)
    for band in summary["by_length"]:
        least, most = band["words"]
        words = f"{least} or more" if most is None else f"{least} to {most}" if most else "no text"
        yield words, band["documents"], band["ill_formed"], *(_percent(band[name]) for name in names)


def _comparison(against: dict[str, Any], titles: dict[str, str]) -> Iterator[Row]:
    yield "Against the other system", "Other", "Difference", "95% interval", "p"
    for name, row in against.items():
        difference = f"{100 * row['difference']:+.2f}"
        yield titles[name], _percent(row["other"]), difference, _range(row["interval"]), f"{row['p_value']:.4f}"


def _example(example: dict[str, Any]) -> str:
    def token(word: str, spans: Sequence[Sequence[int]]) -> str:
        return f"{_quoted(word)} [{spans[0][0]}...{spans[0][1]}]" if word else "nothing"

    chosen, wanted = token(example["token"], example["spans"]), token(example["gold_token"], example["gold_spans"])
    heading = f"{_KINDS[example['kind']].capitalize()}, in document {example['document'] + 1}"
    return f"{heading}: {_quoted(example['text'])}\n  {example['clause']}  is on {chosen}, and gold has {wanted}"


def _quoted(text: str) -> str:
    return json.dumps(text if len(text) <= 200 else f"{text[:200]}...", ensure_ascii=False)


def _percent(ratio: float | None) -> str:
    return "-" if ratio is None else f"{100 * ratio:.2f}"


def _range(ends: Sequence[float]) -> str:
    return " to ".join(map(_percent, ends))


def _table(rows: Sequence[Row]) -> str:
    first, *widths = (max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([f"{name!s:<{first}}", *(f"{cell!s:>{width}}" for cell, width in zip(cells, widths, strict=True))])
        for name, *cells in rows
    )
