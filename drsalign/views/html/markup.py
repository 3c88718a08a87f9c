"""Building HTML in which every string is text, unless it is marked as `Html`."""

from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from drsalign.spans import Span

_DATA = Path(__file__).parent.parent / "data"
_LONGEST_EXCERPT = 80
"""In characters, so that one long span does not fill a row."""


class Html(str):
    """Markup. Anything made from it by `+` or an f-string is a plain string again, and will be escaped."""

    __slots__ = ()


def tag(name: str, *content: str, **attributes: str | int | None) -> Html:
    """An element. Its classes follow its name, as in CSS. An attribute that is None is left out.

    >>> print(tag("p.note", "a < b ", tag("b", "&"), data_at="0 1", title=None))
    <p class="note" data-at="0 1">a &lt; b <b>&amp;</b></p>
    """
    opening, closing = _ends(name)
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{escape(str(value))}"'
    return Html(f"{opening}>{joined(content)}{closing}")


def joined(parts: Iterable[str], separator: str = "") -> Html:
    return Html(escape(separator).join([part if type(part) is Html else escape(part, False) for part in parts]))


def offsets(spans: Iterable[Span | None]) -> str:
    """The value of `data-at`, by which the script ties an element to its words: start, end, start, end."""
    return " ".join([f"{span.start} {span.end}" for span in dict.fromkeys(spans) if span])


def excerpts(spans: Iterable[Span], text: str) -> Html:
    """The words under some spans. Each is isolated, or two right-to-left ones would change places."""
    shown = []
    for start, end in spans:
        if end - start > _LONGEST_EXCERPT:
            shown.append(tag("bdi", text[start : start + _LONGEST_EXCERPT] + "…"))
        else:
            shown.append(tag("bdi", text[start:end]))
    return joined(shown, ", ")


def note(message: str) -> Html:
    """A remark to the reader. What stands between backticks is a command."""
    parts = message.split("`")
    parts[1::2] = [tag("code", part) for part in parts[1::2]]
    return tag("p.note", *parts)


def percent(ratio: float) -> str:
    return f"{100 * ratio:.1f}"


@cache
def asset(name: str) -> Html:
    return Html((_DATA / name).read_text(encoding="utf-8"))


@cache
def _ends(name: str) -> tuple[str, str]:
    element, *classes = name.split(".")
    if classes:
        return f'<{element} class="{" ".join(classes)}"', f"</{element}>"
    return f"<{element}", f"</{element}>"
