"""Subject, relation and object, with what they stand under."""

from dataclasses import dataclass
from typing import Any

from drsalign.drs import Span
from drsalign.extraction.scope import Context, Scope


@dataclass(frozen=True, slots=True)
class Mention:
    """A participant. With no `span`, the DRS is unaligned there or no word says it, and `text` comes from the DRS."""

    text: str
    span: Span | None = None
    head: Span | None = None
    """The main word of the phrase."""
    concept: str | None = None
    role: str | None = None
    entity: int | None = None
    """The `number` of the entity that it is, among those of its document."""

    def to_json(self) -> dict[str, Any]:
        words = {"text": self.text, "span": self.span, "head": self.head}
        return words | {"concept": self.concept, "role": self.role, "entity": self.entity}


@dataclass(frozen=True, slots=True)
class Relation:
    text: str
    span: Span | None
    lemma: str
    """The same for every form of the verb, active or passive. Words are joined by `_`: `switch_off`."""
    concept: str | None

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "span": self.span, "lemma": self.lemma, "concept": self.concept}


@dataclass(frozen=True, slots=True)
class Sentence:
    """Where a triple is said. It is empty where no alignment tells which sentence that is."""

    text: str = ""
    span: Span | None = None

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "span": self.span}


@dataclass(frozen=True, slots=True)
class Triple:
    subject: Mention
    relation: Relation
    object: Mention | None
    roles: tuple[Mention, ...] = ()
    """The other participants: time, place, recipient and so on."""
    context: Scope = ()
    """What the triple stands under, the outermost first."""
    tense: str | None = None
    """`past`, `present` or `future`."""
    sentence: Sentence = Sentence()
    source: Mention | None = None
    """Who says or thinks it, if it is under an attribution and the text tells."""
    confidence: float = 0.0
    """The chance that it is right. It follows from the DRS and the text, so every file format gives the same."""

    @property
    def negated(self) -> bool:
        """Whether the triple stands anywhere under a negation."""
        return Context.NEGATION in self.context

    @property
    def factual(self) -> bool:
        """Whether the text states the triple as a plain fact."""
        return not self.context

    def to_json(self) -> dict[str, Any]:
        """The triple as `--format triples` writes it."""
        return {
            "subject": self.subject.to_json(),
            "relation": self.relation.to_json(),
            "object": self.object and self.object.to_json(),
            "negated": self.negated,
            "factual": self.factual,
            "context": [str(context) for context in self.context],
            "tense": self.tense,
            "roles": [role.to_json() for role in self.roles],
            "source": self.source and self.source.to_json(),
            "confidence": self.confidence,
            "sentence": self.sentence.to_json(),
        }
