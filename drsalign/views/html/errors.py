"""The page for someone who studies a parser's errors: the scores and filters, then each document's errors."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from drsalign.drs import Argument, Clause
from drsalign.drs.structure import Structure
from drsalign.scoring import Evaluation, SmatchScore
from drsalign.scoring.smatch import MEMBER
from drsalign.views.comparison import Compared, Confusion, Kind, Row, compare, confusion, remarks
from drsalign.views.html import frame, overview
from drsalign.views.html.boxes import Drawing
from drsalign.views.html.glossary import Glossary
from drsalign.views.html.markup import Html, excerpts, joined, note, offsets, percent, tag
from drsalign.views.html.prose import prose
from drsalign.views.nesting import is_presupposed
from drsalign.views.sentences import spans_in


def comparison_page(evaluation: Evaluation) -> Iterator[str]:
    """A whole page of the errors in an evaluation that kept its matches, with the worst documents first."""
    compared, glossary = compare(evaluation), Glossary()
    confusions = overview.commonest_confusions(compared)
    title = " against ".join(Path(name).name for name in evaluation.names)
    yield frame.opening(title, frame.key("errors", "boxes", "keys"))
    yield overview.overview(evaluation, compared, confusions, glossary)
    for one in compared:
        yield _Errors(one, confusions, glossary).entry()
    yield frame.closing(glossary)


class _Errors:
    def __init__(self, compared: Compared, confusions: Mapping[Confusion, str], glossary: Glossary) -> None:
        self.compared, self.confusions, self.glossary = compared, confusions, glossary
        self.system, self.gold = compared.system, compared.pair.gold
        self.text = self.gold.text if self.gold.text.strip() else self.system.text
        self.ours, self.theirs = self.system.structure(), self.gold.structure()
        self.is_smatch = isinstance(compared.pair.score, SmatchScore)

    def entry(self) -> str:
        rows = self.compared.rows
        parts = [note(remark) for remark in remarks(self.compared)]
        if self.text.strip():
            parts.append(prose(self.text, (*self.system.clauses, *self.gold.clauses), self.glossary, {}))
        if rows:
            head = tag("div.head", tag("span", "Error"), tag("span", "System"), tag("span", "Gold"), aria_hidden="true")
            parts.append(tag("div.rows", head, *map(self._row, rows)))
        parts.append(tag("details.both", tag("summary", "Both DRSs" if rows else "DRS"), self._boxes()))
        tags = [name for row in rows for name in self._tags(row)] or [overview.PERFECT]
        found_by = frame.Index(self.text, [*frame.terms_of(self.system), *frame.terms_of(self.gold)], tags)
        number = self.compared.pair.position + 1
        return frame.entry(number, self.gold.id, tag("div.errors", *parts), found_by, self._heading())

    def _heading(self) -> list[str]:
        score = self.compared.pair.score
        if isinstance(score, SmatchScore):
            name, counts, unit = "plain Smatch", score.plain, "triples"
        else:
            name, counts, unit = "F1", score.clauses, "clauses"
        tally = f"{counts.matched} {unit} match, of the system's {counts.system} and gold's {counts.gold}"
        return [" ", tag("span.score", f"{name} {percent(self.compared.f1)}"), " ", tag("span.tally", tally)]

    def _tags(self, row: Row) -> list[str]:
        tags = overview.tags_of(row)
        if (confused := confusion(row)) and confused in self.confusions:
            tags.append(self.confusions[confused])
        return tags

    def _row(self, row: Row) -> Html:
        kind = tag("span.kind", overview.KINDS[row.kind], " ", tag("small", row.reason))
        ours = self._side("system", row.system, row.gold, self.ours, row.kind)
        theirs = self._side("gold", row.gold, row.system, self.theirs, row.kind)
        spans = [span for clause in (row.gold, row.system) if clause for span in spans_in(clause, self.text)]
        tags = " ".join(self._tags(row))
        return tag(f"div.row.{row.kind}-row", kind, ours, theirs, data_at=offsets(spans), data_tags=tags, tabindex=0)

    def _side(self, name: str, clause: Clause | None, other: Clause | None, structure: Structure, kind: Kind) -> Html:
        """One clause of a row. What differs from the other is marked and, beneath, explained."""
        if clause is None:
            return tag(f"div.{name}.absent")
        is_paired = other is not None and kind is not Kind.MISALIGNED
        fields = self._fields(clause)
        differing = _differing(fields, self._fields(other)) if other and is_paired else []
        shown = [_field(place, field, marked=place in differing) for place, field in fields.items()]
        spans = spans_in(clause, self.text)
        words = excerpts(spans[:1], self.text)
        if kind is Kind.MISALIGNED:
            words = tag("mark", excerpts(spans, self.text) or "no word")
        hints = []
        if {"predicate", "sense"}.intersection(differing):
            hints.append(self.glossary.meaning(clause.concept or clause.predicate))
        about = [place for place in differing or fields if place not in ("predicate", "sense")]
        if not is_paired:
            # A lone role is a riddle without what it joins. A concept says that itself.
            about = [place for place in about if place != "box" and clause.sense is None]
        hints += [_described(fields[place], structure) for place in about]
        return tag(
            f"div.{name}",
            tag("code", joined(shown, " ")),
            " ",
            tag("span.words", words),
            tag("small", "; ".join(filter(None, dict.fromkeys(hints)))),
            data_at=offsets(spans),
            data_term=self.glossary.term_of(clause),
        )

    def _fields(self, clause: Clause) -> dict[str, Argument]:
        """The parts of a clause as a file writes them. Smatch gives a box only to what is about boxes."""
        fields: dict[str, Argument] = {"box": clause.box, "predicate": clause.predicate}
        if self.is_smatch and clause.is_ref:
            fields["predicate"] = MEMBER
        elif self.is_smatch and (clause.sense or len(clause.arguments) == 2):
            del fields["box"]
        if clause.sense:
            fields["sense"] = f'"{clause.sense}"'
        return fields | {f"argument {place}": argument for place, argument in enumerate(clause.arguments)}

    def _boxes(self) -> Html:
        rows = [row for row in self.compared.rows if row.kind not in (Kind.MISALIGNED, Kind.ILL_FORMED)]
        missed = {row.gold for row in rows if row.gold}
        gold = Drawing(self.text, self.glossary, missed).html(self.theirs, "Gold's DRS")
        if not self.compared.rows:
            return gold
        wrong = {row.system for row in rows if row.system}
        system = Drawing(self.text, self.glossary, wrong).html(self.ours, "The system's DRS")
        return tag("div.pair", tag("div.system", tag("h3", "System"), system), tag("div.gold", tag("h3", "Gold"), gold))


def _differing(ours: dict[str, Argument], theirs: dict[str, Argument]) -> list[str]:
    """The places at which two clauses differ. Arguments that only changed places with an inverse role do not."""
    places = [place for place, field in ours.items() if field != theirs.get(place)]
    if "predicate" in places and Counter(_arguments(ours)) == Counter(_arguments(theirs)):
        return [place for place in places if not place.startswith("argument")]
    return places


def _arguments(fields: dict[str, Argument]) -> list[Argument]:
    return [field for place, field in fields.items() if place.startswith("argument")]


def _field(place: str, field: Argument, marked: bool) -> str:
    shown = str(field)
    if not isinstance(field, str):
        shown = tag("bdi", shown)
    elif place not in ("predicate", "sense"):
        shown = tag("var", shown)
    return tag("mark", shown) if marked else shown


def _described(name: Argument, structure: Structure) -> str:
    """What a variable stands for, such as `x1 is owl.n.01` or `b2 is under NEGATION`."""
    if not isinstance(name, str):
        return ""
    if box := structure.boxes.get(name):
        if is_presupposed(box):
            return f"{name} is presupposed"
        labels = [link.label for link in box.entries if link.label != "PRESUPPOSITION"]
        return f"{name} is under {labels[0]}" if labels else f"{name} is outermost"
    term = structure.terms.get(name)
    return f"{name} is {term.concept}" if term and term.concept else ""
