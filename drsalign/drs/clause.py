"""One clause of a DRS, and the stretches of text that evoke it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from drsalign.drs.concept import Concept
from drsalign.spans import Span


class Constant(NamedTuple):
    """A name, number or deictic such as `now`. `value` has no quotes."""

    value: str

    def __str__(self) -> str:
        return f'"{self.value}"'


Argument = str | Constant
"""A plain string is a variable. Whether it is a box or a referent follows from its position, never its spelling."""

NOW, SPEAKER, HEARER = Constant("now"), Constant("speaker"), Constant("hearer")
DEICTICS = (NOW.value, SPEAKER.value, HEARER.value)
"""The constants that stand for the situation of utterance, and that no word spells."""


@dataclass(frozen=True, slots=True)
class Clause:
    """A box, a predicate and its arguments. In a concept clause the predicate is a lemma and `sense` is set.

    Equality ignores everything but those four. A clause need not be well-formed: checking is a separate step.

    >>> print(Clause("b1", "eagle", ("x1",), sense="n.01"))
    b1 eagle "n.01" x1
    """

    box: str
    predicate: str
    arguments: tuple[Argument, ...]
    sense: str | None = None
    spans: tuple[Span, ...] = field(default=(), compare=False)
    """The words that evoke the clause, the main one first. Empty if it is unaligned."""
    confidence: float | None = field(default=None, compare=False)
    """A parser's estimate, from 0 to 1, that the clause is right."""
    tokens: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """How a file spelled each span, which may differ from the text (`grownup` for `grown-up`). Otherwise empty."""
    line: int | None = field(default=None, compare=False, repr=False)
    """The line of the file that the clause was read from, counted from 1."""

    def __str__(self) -> str:
        sense = () if self.sense is None else (f'"{self.sense}"',)
        return " ".join((self.box, self.predicate, *sense, *map(str, self.arguments))).rstrip()

    @property
    def concept(self) -> Concept | None:
        """The WordNet name of a concept clause, such as `eagle.n.01`. None for other clauses."""
        return None if self.sense is None else Concept.of(self.predicate, self.sense)

    @property
    def is_ref(self) -> bool:
        """Whether the clause introduces a referent."""
        return self.predicate == "REF" and self.sense is None and len(self.arguments) == 1

    @property
    def variables(self) -> tuple[str, ...]:
        """The box, then the arguments that are not constants."""
        return (self.box, *(argument for argument in self.arguments if isinstance(argument, str)))

    def renamed(self, names: Mapping[str, str]) -> "Clause":
        """The same clause over other variables. Those not in `names` stay."""
        box = names.get(self.box, self.box)
        arguments = tuple([names.get(a, a) if isinstance(a, str) else a for a in self.arguments])
        # Every clause of a long text is renamed, and `replace` takes twice as long.
        return Clause(box, self.predicate, arguments, self.sense, self.spans, self.confidence, self.tokens, self.line)

    def aligned(self, *spans: Span) -> "Clause":
        """The same clause, aligned to `spans` alone."""
        return replace(self, spans=spans, tokens=())
