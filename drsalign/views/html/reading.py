"""The page for someone who reads a text: the prose, and beside it the facts and the DRS of each sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from drsalign.drs import Document, Span
from drsalign.drs.structure import Structure
from drsalign.extraction import Context, Entity, Mention, Triple, entities, triples
from drsalign.views.html import frame
from drsalign.views.html.boxes import Drawing
from drsalign.views.html.glossary import Glossary
from drsalign.views.html.markup import Html, excerpts, joined, note, offsets, tag
from drsalign.views.html.prose import Mark, prose
from drsalign.views.sentences import clauses_by_sentence, is_aligned

BADGES = {
    Context.NEGATION: ("denied", "denied", "what follows this mark is said not to be so"),
    Context.ATTRIBUTION: (
        "reported",
        "reported",
        "someone says, thinks or wants what follows; the text does not vouch for it",
    ),
    Context.CONDITION: ("conditional", "conditional", "this is the “if” or the “then” of a conditional"),
    Context.UNIVERSAL: ("general", "conditional", "this is said of every one of a kind, and of none in particular"),
    Context.DISJUNCTION: ("alternative", "conditional", "this is one side of an “or”"),
    Context.POSSIBILITY: ("possible", "open", "this can or may be so"),
    Context.NECESSITY: ("necessary", "open", "this must or should be so"),
    Context.EMBEDDED: ("embedded", "open", "this is part of another fact, as singing is of “stopped singing”"),
    Context.QUESTION: ("asked", "open", "this is part of a question"),
    Context.COMMAND: ("ordered", "open", "someone is told to do this"),
    Context.FUTURE: ("future", "open", "this is yet to happen"),
}
"""For each context: its word, the class that colours it, and what it means."""

_TYPES = ("person", "organisation", "place", "time", "quantity", "other")
_LEGEND = tag("span.legend", joined([tag(f"span.entity.{name}", name) for name in _TYPES], " "))
_CONFIDENCE = "The estimated chance that this fact was read rightly"
_NO_DOCUMENTS = "There are no documents. Make some with `drsalign parse -i TEXTS -o FILE`, and report on that file."
_NO_CLAUSES = "This document has no DRS. If its text has words, `drsalign parse` will make one."
_NO_TEXT = (
    "This DRS comes without its text. Give the texts with `--text RAW`, and tie them to it with `drsalign align`."
)
_UNALIGNED = (
    "This DRS is not tied to its words, so none light up. Run `drsalign align FILE -o ALIGNED` and report on that."
)


def page(documents: Iterable[Document], title: str = "DRSs") -> Iterator[str]:
    """A whole page of documents in their order, piece by piece."""
    glossary = Glossary()
    entries = (_Reading(document, glossary).entry(number) for number, document in enumerate(documents, 1))
    opening = frame.opening(title, frame.key("reading", "boxes", "keys", legend=_LEGEND))
    # A file that cannot be read at all then leaves no start of a page.
    yield opening + next(entries, note(_NO_DOCUMENTS))
    yield from entries
    yield frame.closing(glossary)


def fragment(document: Document) -> str:
    """One document with its own style and script, to stand inside another page such as a notebook."""
    glossary = Glossary()
    return frame.cell(_Reading(document, glossary).html(), frame.key("reading", "boxes", legend=_LEGEND), glossary)


class _Reading:
    def __init__(self, document: Document, glossary: Glossary) -> None:
        self.document, self.glossary = document, glossary
        self.facts = triples(document)
        self.marks = _marks(entities(document))
        self.structure = document.structure()
        self.drawing = Drawing(document.text, glossary, whole=self.structure)

    def entry(self, number: int) -> str:
        badges = sorted({BADGES[context][0] for fact in self.facts for context in fact.context})
        found_by = frame.Index(self.document.text, [*frame.terms_of(self.document), *badges])
        return frame.entry(number, self.document.id, self.html(), found_by)

    def html(self) -> Html:
        document = self.document
        aligned = is_aligned(document)
        sentences = document.sentences if aligned else ()
        panes = []
        if document.text.strip():
            phrases = [span for fact in self.facts for span in _spans(fact) if span]
            phrases += [fact.source.span for fact in self.facts if fact.source and fact.source.span]
            panes.append(prose(document.text, document.clauses, self.glossary, self.marks, sentences, phrases))
        if len(sentences) > 1:
            panes.append(tag("div.sentences", *self._sentences()))
        elif document.clauses:
            panes.append(tag("div.sentences", self._section(self.facts, self.structure)))
        return joined([*map(note, _advice(document, aligned)), tag("div.reading", *panes), *map(note, document.notes)])

    def _sentences(self) -> Iterator[Html]:
        document = self.document
        clauses = clauses_by_sentence(document, self.structure)
        facts = defaultdict(list)
        for fact in self.facts:
            start = fact.sentence.span.start if fact.sentence.span else 0
            facts[document.segmentation.sentence_at(start)].append(fact)
        for number in sorted({*clauses, *facts}):
            yield self._section(facts[number], Structure(clauses.get(number, []), document.signature), number)

    def _section(self, facts: list[Triple], structure: Structure, number: int | None = None) -> Html:
        """The facts and the DRS of one sentence or, with no number, of the whole document."""
        text, label, name = self.document.text, "", "DRS"
        span = Span(0, len(text))
        if number is not None:
            span, name = self.document.sentences[number], f"DRS of sentence {number + 1}"
            label = tag("span.number", str(number + 1), data_at=offsets([span]))
        rows = [self._fact(fact) for fact in facts]
        if not rows:
            where = [" in “", excerpts([span], text), "”"] if number is not None else []
            rows = [tag("div.no-fact", "No facts", *where)]
        boxes = tag("details", tag("summary", "DRS", aria_label=name), self.drawing.html(structure, name))
        return tag("section", label, tag("div.facts", *rows), boxes, data_sentence=offsets([span]))

    def _fact(self, fact: Triple) -> Html:
        relation = fact.relation
        verb = relation.lemma.replace("_", " ")
        parts = [self._badge(context, fact.source) for context in fact.context]
        parts.append(self._participant(fact.subject))
        parts.append(tag("b", verb, data_at=offsets([relation.span]), data_term=self.glossary.term(relation.concept)))
        if fact.object:
            parts.append(self._participant(fact.object))
        parts += [tag("span.role", self._role(role.role), " ", self._participant(role)) for role in fact.roles]
        colours = "".join(f".{BADGES[context][1]}" for context in dict.fromkeys(fact.context))
        confidence = tag("small.confidence", f"{fact.confidence:.0%}", data_about=_CONFIDENCE)
        content = tag("div", joined(parts, " ")), " ", confidence
        return tag(f"div.fact{colours}", *content, data_at=offsets(_spans(fact)), tabindex=0)

    def _badge(self, context: Context, source: Mention | None) -> Html:
        word, colour, meaning = BADGES[context]
        element, about = f"span.badge.{colour}", f"{word.capitalize()}: {meaning}"
        if context is Context.ATTRIBUTION and source and source.text:
            who = tag("bdi", source.text)
            return tag(element, word, ": ", who, data_about=about, data_at=offsets([source.span]))
        return tag(element, word, data_about=about)

    def _role(self, role: str | None) -> Html:
        return tag("small", role or "", data_term=self.glossary.term(role))

    def _participant(self, mention: Mention) -> Html:
        if not mention.text:
            return tag("i", "someone or something", data_about="The text does not say who or what")
        terms = filter(None, map(self.glossary.term, (mention.concept, mention.role)))
        at, entity = offsets([mention.span]), mention.entity
        # Only an entity's own words take its line: not `the old harbour of Riga`.
        mark = self.marks.get(mention.span) if mention.span else None
        element = f"bdi.{mark.classes}" if mark else "bdi"
        return tag(element, mention.text, data_at=at, data_term=" ".join(terms) or None, data_entity=entity)


def _advice(document: Document, aligned: bool) -> list[str]:
    if not document.clauses:
        return [_NO_CLAUSES]
    if not document.text.strip():
        return [_NO_TEXT]
    return [] if aligned else [_UNALIGNED]


def _spans(fact: Triple) -> list[Span | None]:
    participants = filter(None, (fact.subject, fact.object, *fact.roles))
    return [fact.relation.span, *(mention.span for mention in participants)]


def _marks(found: list[Entity]) -> dict[Span, Mark]:
    """An entity's own words are tinted, and its other mentions only underlined."""
    mentions: dict[Span, Mark] = {}
    names: dict[Span, Mark] = {}
    for entity in found:
        value = " ".join(filter(None, (entity.value, entity.unit)))
        about = f"{entity.type.capitalize()}: {value if entity.type in ('time', 'quantity') else entity.text}"
        mentions |= dict.fromkeys(entity.mentions, Mark(f"mention.{entity.type}", entity.number, about))
        if entity.span:
            names[entity.span] = Mark(f"entity.{entity.type}", entity.number, about)
    return mentions | names
