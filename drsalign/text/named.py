"""A text that knows its id."""

from typing import Self

from drsalign.errors import InputError


class Text(str):
    """A string with an id, which the document that is made from it takes.

    >>> text = Text("Ada dozed.", id="note-7")
    >>> text, text.id
    ('Ada dozed.', 'note-7')
    """

    id: str | None

    def __new__(cls, text: str, id: object = None) -> Self:
        if not isinstance(text, str):
            # `str` would spell out a missing value, such as pandas's NaN, and that would be parsed.
            raise InputError(f"The text with the id {id} is of type {type(text).__name__}, not a string.")
        self = super().__new__(cls, text)
        self.id = None if id is None else str(id)
        return self
