"""A DRS as nested boxes."""

from collections.abc import Container

from drsalign.drs import Argument, Clause
from drsalign.drs.structure import Box, Structure
from drsalign.views.html.glossary import Glossary
from drsalign.views.html.markup import Html, excerpts, joined, offsets, tag
from drsalign.views.nesting import Frame, Nested, infix_sign, is_presupposed, outermost, term_text
from drsalign.views.sentences import spans_in


class Drawing:
    """Draws DRSs of one text. The clauses in `wrong` are marked. `whole` is the DRS of which parts are drawn."""

    def __init__(
        self, text: str, glossary: Glossary, wrong: Container[Clause] = (), whole: Structure | None = None
    ) -> None:
        self._text, self._glossary, self._wrong, self._whole = text, glossary, wrong, whole

    def html(self, structure: Structure, name: str = "DRS") -> Html:
        # What is taken for granted is read before what is said.
        frames = sorted(outermost(structure), key=lambda frame: not is_presupposed(frame.box))
        return tag("div.drs", *map(self._box, frames), tabindex=0, role="group", aria_label=name)

    def _box(self, frame: Frame) -> Html:
        referents = [self._line("span", clause, term(clause.arguments[0])) for clause in frame.referents]
        head = tag("div.referents", joined(referents, " "), " ", tag("var.name", frame.box.name))
        body = [*map(self._condition, frame.conditions), *map(self._nested, frame.nested)]
        if self._whole and _size(frame.box) < _size(self._whole.boxes[frame.box.name]):
            body.insert(0, tag("p", "…", data_about="This box holds more, from other sentences"))
        return tag("div.box.presupposed" if is_presupposed(frame.box) else "div.box", head, *body)

    def _condition(self, clause: Clause) -> Html:
        terms = [term(argument) for argument in clause.arguments]
        if sign := infix_sign(clause):
            formula = joined(terms, f" {sign} ")
        elif clause.sense is None:
            formula = joined([clause.predicate, "(", joined(terms, ", "), ")"])
        else:
            formula = joined([tag("b", clause.predicate), f".{clause.sense}(", joined(terms, ", "), ")"])
        words = excerpts(spans_in(clause, self._text)[:1], self._text)
        return self._line("p", clause, tag("span", formula), " ", words)

    def _nested(self, nested: Nested) -> Html:
        *before, last = map(self._box, nested.frames)
        sign = self._line("span.sign", nested.link.clause, nested.sign)
        return tag("div.nested", *before, tag("div", sign, last))

    def _line(self, element: str, clause: Clause, *content: str) -> Html:
        if clause in self._wrong:
            element += ".wrong"
        at = offsets(spans_in(clause, self._text))
        return tag(element, *content, data_at=at, data_term=None if clause.is_ref else self._glossary.term_of(clause))


def _size(box: Box) -> int:
    return len(box.clauses) - len(box.links)


def term(argument: Argument) -> Html:
    if isinstance(argument, str):
        return tag("var", argument)
    return tag("bdi", term_text(argument))
