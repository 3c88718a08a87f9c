"""The summary of an evaluation as text. Figures are in per cent."""

import json
from collections.abc import Iterator, Sequence

from drsalign.formats.tables import Row, plain_table
from drsalign.scoring.counts import Counts, Record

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
    titles = _TITLES | {"f1": _HEADLINES[summary["metric"]]}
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
        parts.append(plain_table(list(_comparison(summary["against"], titles))))
    parts += map(_example, summary.get("examples", ()))
    return "\n\n".join([*parts, summary["signature"]])


def _heading(summary: Record) -> str:
    unproven = summary["unproven"]
    exceptions = {
        "ill-formed gold": summary.get("ill_formed_gold"),
        "too large, left out": len(summary["left_out"]),
        "optimum unproven": unproven and f"{unproven} (at most {summary['bound']} could match in all)",
    }
    counts = "".join(f", {name}: {count}" for name, count in exceptions.items() if count)
    return f"Documents: {summary['documents']}, ill-formed: {summary['ill_formed']}{counts}"


def _counts(summary: Record) -> Iterator[Row]:
    yield "", "Matched", "System", "Gold", "Precision", "Recall", "Micro F1"
    if "plain" in summary:
        rows = {"official triples": summary, "plain triples": summary["plain"]}
    else:
        rows = {"all clauses": summary, **summary["classes"]}
    for name, row in rows.items():
        counts = row["matched"], row["system"], row["gold"]
        yield name, *counts, *map(_percent, (row["precision"], row["recall"], Counts(*counts).f1))


def _lengths(summary: Record, titles: dict[str, str]) -> Iterator[Row]:
    names = [name for name in ("f1", "plain_f1", "exact_match", "alignment") if name in summary["intervals"]]
    yield "Words", "Documents", "Ill-formed", *(titles[name] for name in names)
    for band in summary["by_length"]:
        yield _band(*band["words"]), band["documents"], band["ill_formed"], *(_percent(band[name]) for name in names)


def _band(least: int, most: int | None) -> str:
    if most is None:
        return f"{least} or more"
    return f"{least} to {most}" if most else "no text"


def _comparison(against: Record, titles: dict[str, str]) -> Iterator[Row]:
    yield "Against the other system", "Other", "Difference", "95% interval", "p"
    for name, row in against.items():
        difference = f"{100 * row['difference']:+.2f}"
        yield titles[name], _percent(row["other"]), difference, _range(row["interval"]), f"{row['p_value']:.4f}"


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


def _range(ends: Sequence[float]) -> str:
    return " to ".join(map(_percent, ends))
