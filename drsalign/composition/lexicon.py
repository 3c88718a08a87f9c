"""The nouns and verb frames in the data files, widened by WordNet. Weights are repetitions in a list."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from drsalign.composition.inflection import DATA, data_lines
from drsalign.drs.concept import Concept
from drsalign.lexicon import wordnet

CLAUSAL = ("that", "whether", "to", "ing")


class Entry(NamedTuple):
    """A word in one sense. `number` is "count", "mass" or "plural", and matters for nouns alone."""

    text: str
    concept: Concept
    number: str = "count"


class Slot(NamedTuple):
    """A place for a dependent: its preposition if any, the role that it plays, and the kinds that fit."""

    preposition: str
    role: str
    kinds: tuple[str, ...]
    optional: bool = False

    @property
    def clausal(self) -> bool:
        return self.kinds[0] in CLAUSAL

    @property
    def is_object(self) -> bool:
        return not self.preposition and not self.clausal


@dataclass(frozen=True)
class Frame:
    """A verb, or an adjective after `be`, with its subject and complements."""

    head: Entry
    subject: Slot
    complements: tuple[Slot, ...]
    passive: bool = False

    @classmethod
    def of(cls, head: Entry, pattern: str) -> "Frame":
        """Read a pattern such as `Agent:person Theme:goods`, whose first slot is the subject."""
        subject, *complements = slots(pattern)
        return cls(head, subject, tuple(complements))

    @cached_property
    def adjectival(self) -> bool:
        return self.head.concept.pos == "a"

    def passivised(self) -> "Frame":
        promoted, *rest = self.complements
        agent = self.subject._replace(preposition="by", optional=True)
        # Objects come first, then prepositional phrases, then clauses.
        ordered = sorted([agent, *rest], key=lambda slot: (slot.clausal, not slot.is_object))
        return replace(self, subject=promoted, complements=tuple(ordered), passive=True)


class Kind(NamedTuple):
    """What nouns.toml says of one kind of thing. `rare` holds the nouns that WordNet adds."""

    nouns: list[Entry]
    rare: list[Entry]
    adjectives: list[Entry]
    compounds: list[Slot]
    phrases: list[Slot]
    owners: list[Slot]
    named: float
    """The chance that a thing of this kind is called by a name."""
    under: set[int | None]
    """The synsets whose hyponyms are of this kind."""


class Lexicon:
    def __init__(self) -> None:
        tables = tomllib.loads((DATA / "nouns.toml").read_text("utf-8"))
        attested = list(_attested_senses())
        nouns = [(lemma, wordnet.ancestors(sense.synset)) for lemma, sense in attested if _is_plain_noun(lemma, sense)]
        self.kinds = {name: _kind(table, nouns) for name, table in tables.items()}
        self.frames = list(_frames())
        self.rare_frames = list(_attested_frames(attested, {frame.head.text for frame in self.frames}))
        """Verbs that WordNet adds. A person is the subject of each."""

    def kind_of(self, concept: Concept) -> str | None:
        """The first kind whose synsets include a concept such as `ferry.n.01`."""
        above = set() if concept.synset is None else wordnet.ancestors(concept.synset)
        return next((name for name, kind in self.kinds.items() if kind.under & above), None)


@cache
def lexicon() -> Lexicon:
    return Lexicon()


@cache
def frames_with_subject(kind: str) -> list[Frame]:
    """The holder of a job does what any person does."""
    return [frame for frame in lexicon().frames if kind.replace("job", "person") in frame.subject.kinds]


@cache
def frames_with_complement(kind: str) -> list[tuple[Frame, Slot]]:
    return [(frame, slot) for frame in lexicon().frames for slot in frame.complements if kind in slot.kinds]


@cache
def weighted(items: str, separator: str | None = None) -> tuple[str, ...]:
    """Split a list, and repeat each item that ends in a weight.

    >>> weighted("a*2 b")
    ('a', 'a', 'b')
    """
    parts = (item.partition("*") for item in items.split(separator))
    return tuple(text for text, _, weight in parts for _ in range(int(weight or 1)))


def entries(words: str, pos: str, number: str = "count") -> list[Entry]:
    """Read words such as `bank.02*3`."""
    return [_entry(word, pos, number) for word in weighted(words)]


def slots(text: str) -> list[Slot]:
    """Read slots such as `from/Source:place|agent?`."""
    return [_slot(item) for item in weighted(text)]


def _slot(item: str) -> Slot:
    preposition, _, rest = item.rpartition("/")
    role, kinds = rest.removesuffix("?").replace("agent", "person|org").split(":")
    return Slot(preposition, role, tuple(kinds.split("|")), item.endswith("?"))


def _entry(word: str, pos: str, number: str = "count") -> Entry:
    """Read `bank`, `bank.02` or `bank.n.02`."""
    lemma, _, sense = word.partition(".")
    sense = sense if "." in sense else f"{pos}.{sense or '01'}"
    return Entry(lemma.replace("_", " "), Concept.of(lemma.lower(), sense), number)


def _frames() -> Iterator[Frame]:
    """Those of verbs.txt. A verb that can be passive is active twice as often."""
    for line in data_lines("verbs.txt"):
        pattern, words = line.split(" = ")
        for word in weighted(words):
            frame = Frame.of(_entry(word.rstrip("!~"), "v"), pattern)
            if word.endswith("~"):
                yield Frame(frame.head, frame.complements[0], frame.complements[1:], passive=True)
                continue
            yield from (frame, frame)
            if frame.complements and frame.complements[0].is_object and not (word.endswith("!") or frame.adjectival):
                yield frame.passivised()


def _kind(table: dict[str, Any], attested: list[tuple[str, set[int]]]) -> Kind:
    """`attested` holds WordNet's nouns, each with the synsets above it."""
    nouns = [entry for number in ("count", "mass", "plural") for entry in entries(table.get(number, ""), "n", number)]
    under = {Concept(name).synset for name in table.get("under", "").split()}
    listed = {entry.text for entry in nouns}
    rare = [_entry(lemma, "n", nouns[0].number) for lemma, above in attested if under & above]
    return Kind(
        nouns=nouns,
        rare=[entry for entry in rare if entry.text not in listed],
        adjectives=entries(table.get("adjectives", ""), "a"),
        compounds=slots(table.get("compounds", "")),
        phrases=slots(table.get("phrases", "")),
        owners=slots(table.get("owners", "")),
        named=table.get("named", 0),
        under=under,
    )


def _attested_senses() -> Iterator[tuple[str, wordnet.Sense]]:
    """Verbs and common nouns in their first sense, if WordNet's tagged texts have it."""
    for number in range(wordnet.synset_count()):
        synset = wordnet.synset(number)
        # The table does not mark proper nouns, but their glosses nearly always hold a capital.
        if synset.pos == "v" or (synset.pos == "n" and wordnet.definition(number).islower()):
            for lemma in synset.lemmas:
                first = wordnet.senses(lemma, synset.pos)[0]
                if first.synset == number and first.frequency:
                    yield lemma, first


def _attested_frames(attested: list[tuple[str, wordnet.Sense]], listed: set[str]) -> Iterator[Frame]:
    """Verbs that were tagged more than once, with the roles that are usual in their lexicographer file."""
    patterns = dict(line.split(" = ") for line in data_lines("verb-classes.txt"))
    for lemma, sense in attested:
        if sense.frequency > 1 and lemma.isalpha() and lemma not in listed:
            synset = wordnet.synset(sense.synset)
            for pattern in filter(None, (patterns.get(f"{synset.lexfile} {frame}") for frame in synset.frames)):
                yield Frame.of(_entry(lemma, "v"), pattern)


def _is_plain_noun(lemma: str, sense: wordnet.Sense) -> bool:
    """Whether it is one or two words, and neither a plural nor so short that it may be an abbreviation."""
    is_plain = len(lemma) > 3 and lemma.replace("_", "").isalpha() and lemma[-1] != "s" and lemma.count("_") < 2
    return is_plain and wordnet.synset(sense.synset).pos == "n"
