"""What stands round the documents: a whole page, or a cell of a notebook."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable
from typing import NamedTuple

from drsalign.drs import Document
from drsalign.drs.concept import TIME
from drsalign.views.html.glossary import Glossary
from drsalign.views.html.markup import Html, asset, joined, tag


class Index(NamedTuple):
    """What a document is found by: a search looks in its text and terms, and a filter at its tags."""

    text: str
    terms: Iterable[str]
    tags: Iterable[str] = ()


def opening(title: str, key: Html) -> str:
    """The page up to its header's end. Its policy lets nothing be fetched, and no script run but our own."""
    digest = b64encode(hashlib.sha256(_script().encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="color-scheme" content="light dark">'
        f"{tag('title', title)}{tag('style', asset('document.css'), asset('page.css'))}</head>\n"
        f'<body class="drsalign">{tag("header", tag("h1", title), asset("search.html"), key)}\n'
    )


def entry(number: int, name: str | None, content: Html, index: Index, heading: Iterable[str] = ()) -> str:
    """One document of a page.

    Its markup stands in a comment, which a browser reads fastest of all, and the script builds only those on show.
    No text can end the comment, since every `>` in one is escaped.
    """
    link = tag("a", f"Document {number} ", tag("bdi", name or ""), href=f"#d{number}")
    article = tag("article", tag("h2", link, *heading), content, id=f"d{number}", tabindex=-1)
    words = f"{name or ''} {index.text}"
    terms, tags = " ".join(dict.fromkeys(index.terms)), " ".join(dict.fromkeys(index.tags))
    stored = Html(f"<!--{article}-->")
    return tag("div", stored, hidden="", data_id=f"d{number}", data_words=words, data_terms=terms, data_tags=tags)


def closing(glossary: Glossary) -> str:
    return f"{asset('pager.html')}{glossary.html()}{tag('script', _script())}</body></html>\n"


def cell(content: Html, key: Html, glossary: Glossary) -> str:
    # MathJax, which notebooks run over their output, would read `$5 and $6` as a formula.
    body = tag("div.drsalign.tex2jax_ignore.mathjax_ignore", tag("article", content), key, glossary.html())
    return joined([tag("style", asset("document.css")), body, tag("script", asset("light.js"))])


def key(*parts: str, legend: str = "") -> Html:
    """What the marks mean, from the files of these names. The legend shows even while the key is closed."""
    body = tag("div", *(asset(f"key-{part}.html") for part in parts))
    return tag("details.key", tag("summary", "Key ", legend), body)


def terms_of(document: Document) -> list[str]:
    """The concepts and predicates of a DRS. Every tense brings a time, which a search for `time` does not mean."""
    return [clause.concept or clause.predicate for clause in document.clauses if clause.concept != TIME]


def _script() -> Html:
    return joined([asset("light.js"), asset("page.js")])
