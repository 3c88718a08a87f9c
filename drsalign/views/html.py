"""Documents as HTML in which a word lights up its clauses, and the reverse. Nothing is fetched from anywhere."""

import hashlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path

from drsalign.drs import Clause, Document, Span
from drsalign.scoring import Evaluation
from drsalign.views.comparison import Status, compare, percent, remarks, summary

_MAX_WORDS = 80
"""The most characters of a span that a cell shows, so that one long span does not fill the table."""
_CLOSING = "</body></html>\n"


def fragment(document: Document) -> str:
    """One document with its own style and script, to stand inside another page such as a notebook."""
    style, script = _asset("report.css"), _asset("report.js")
    return f'<style>{style}</style><div class="drsalign">{_article(document)}</div><script>{script}</script>'


def page(documents: Iterable[Document], title: str = "DRSs") -> Iterator[str]:
    """A whole page of documents in their order, piece by piece."""
    articles = (_article(document, _name(number, document)) for number, document in enumerate(documents, 1))
    yield _opening(title) + next(articles, "")  # A file that cannot be read at all then leaves no start of a page.
    yield from articles
    yield _CLOSING


def comparison_page(evaluation: Evaluation) -> Iterator[str]:
    """A whole page that sets each DRS beside its gold one, with the scores on top and the worst documents first."""
    yield _opening(" against ".join(Path(name).name for name in evaluation.names))
    figures = "".join(f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in summary(evaluation).items())
    yield f"<dl>{figures}</dl>"
    yield '<input type="checkbox" id="errors-only"> <label for="errors-only">Hide the clauses that match</label>\n'
    for pair, compared in compare(evaluation):
        text = pair.gold.text if pair.gold.text.strip() else pair.system.text
        counts = Counter(row.status for row in compared if row.status is not Status.MATCHED)
        errors = [f"{count} {status}" for status, count in sorted(counts.items())]
        heading = " · ".join([_name(pair.position + 1, pair.gold), f"F1 {percent(pair.score.f1)}", *errors])
        rows = [
            _row([row.system, row.gold], text, row.status, "" if row.status is Status.MATCHED else row.status)
            for row in compared
        ]
        clauses, notes = (*pair.system.clauses, *pair.gold.clauses), remarks(pair)
        yield _assembled(heading, _sentence(text, clauses), notes, ["", "System", "Words", "Gold", "Words"], rows)
    yield _CLOSING


def _article(document: Document, heading: str = "") -> str:
    rows = [_row([clause], document.text) for clause in document.clauses]
    return _assembled(heading, _sentence(document.text, document.clauses), document.notes, ["Clause", "Words"], rows)


def _assembled(heading: str, sentence: str, notes: Iterable[str], columns: list[str], rows: list[str]) -> str:
    title = f"<h2>{escape(heading)}</h2>" if heading else ""
    asides = "".join(f'<p class="note">{escape(note)}</p>' for note in notes)
    head = "".join(f"<th>{column}</th>" for column in columns)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>" if rows else "No clauses."
    # MathJax, which notebooks run over their output, would read `$5 and $6` as a formula.
    return (
        f'<article class="tex2jax_ignore mathjax_ignore" style="--rows:{len(rows)}">'
        f'{title}<p class="text">{sentence}</p>{asides}{table}</article>\n'
    )


def _name(number: int, document: Document) -> str:
    return f"Document {number}" + (f" ({document.id})" if document.id else "")


def _sentence(text: str, clauses: Iterable[Clause]) -> str:
    """The text, cut wherever a span starts or ends, with each piece that a span covers made a word."""
    depths: Counter[int] = Counter({0: 0, len(text): 0})
    for start, end in {span for clause in clauses for span in _spans(clause, text)}:
        depths[start] += 1
        depths[end] -= 1
    pieces, depth = [], 0
    for start, end in pairwise(sorted(depths)):
        depth += depths[start]
        piece = escape(text[start:end])
        pieces.append(f'<span tabindex="0" data-spans="{start} {end}">{piece}</span>' if depth else piece)
    return "".join(pieces)


def _row(clauses: list[Clause | None], text: str, status: str = "", label: str | None = None) -> str:
    cells, offsets = [] if label is None else [f"<th>{label}</th>"], []
    for clause in clauses:
        spans = _spans(clause, text) if clause else []
        words = ", ".join(text[start : min(end, start + _MAX_WORDS)] for start, end in spans)
        cells.append(f"<td>{escape(str(clause)) if clause else ''}</td><td>{escape(words)}</td>")
        offsets += [f"{start} {end}" for start, end in spans]
    kind = f' class="{status}"' if status else ""
    return f'<tr{kind} tabindex="0" data-spans="{" ".join(dict.fromkeys(offsets))}">{"".join(cells)}</tr>'


def _spans(clause: Clause, text: str) -> list[Span]:
    return [span for span in clause.spans if 0 <= span.start < span.end <= len(text)]


def _opening(title: str) -> str:
    digest = b64encode(hashlib.sha256(_asset("report.js").encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
        f"<title>{escape(title)}</title><style>{_asset('report.css')}</style>"
        f"<script>{_asset('report.js')}</script></head>\n"
        f'<body class="drsalign"><h1>{escape(title)}</h1>'
        f'<p class="note">Point at a word or a clause, or reach it with Tab, to light up what it is tied to.</p>\n'
    )


@cache
def _asset(name: str) -> str:
    return (Path(__file__).parent / "data" / name).read_text(encoding="utf-8")
