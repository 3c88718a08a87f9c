"""The nouns and verb frames in the data files, widened by WordNet. Weights are repetitions in a list."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from drsalign.composition.inflection import DATA, data_lines
from drsalign.lexicon import wordnet

CLAUSAL = ("that", "whether", "to", "ing")


class Entry(NamedTuple):
    """A word in one sense. `number` is "count", "mass" or "plural", and matters for nouns alone."""

    text: str
    concept: str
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


@dataclass(frozen=True, slots=True)
class Frame:
    """A verb, or an adjective after `be`, with its subject and complements."""

    head: Entry
    subject: Slot
    complements: tuple[Slot, ...]
    passive: bool = False

    @property
    def adjectival(self) -> bool:
        return ".a." in self.head.concept

    def passivised(self) -> "Frame":
        promoted, *rest = self.complements
        agent = self.subject._replace(preposition="by", optional=True)
        ordered = sorted([agent, *rest], key=lambda slot: 2 * slot.clausal - slot.is_object)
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
    under: set[int | None]


class Lexicon:
    def __init__(self) -> None:
        tables = tomllib.loads((DATA / "nouns.toml").read_text("utf-8"))
        attested = list(_attested_nouns())
        self.kinds = {name: _kind(table, attested) for name, table in tables.items()}
        self.frames = list(_frames())
        self.rare_frames = list(_attested_frames({frame.head.text for frame in self.frames}))
        """Verbs that WordNet adds. A person is the subject of each."""
        self.by_subject: dict[str, list[Frame]] = defaultdict(list)
        self.by_complement: dict[str, list[tuple[Frame, Slot]]] = defaultdict(list)
        for frame in self.frames:
            for kind in frame.subject.kinds:
                self.by_subject[kind].append(frame)
            for slot in frame.complements:
                for kind in slot.kinds:
                    self.by_complement[kind].append((frame, slot))

    def kind_of(self, concept: str) -> str | None:
        """The first kind whose synsets include a concept such as `ferry.n.01`."""
        number = _synset(concept)
        above = set() if number is None else wordnet.ancestors(number)
        return next((name for name, kind in self.kinds.items() if kind.under & above), None)


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def weighted(items: list[str]) -> list[str]:
    """Repeat each item that ends in a weight.

    >>> weighted(["a*2", "b"])
    ['a', 'a', 'b']
    """
    return [text for text, _, weight in (item.partition("*") for item in items) for _ in range(int(weight or 1))]


def entries(words: str, pos: str, number: str = "count") -> list[Entry]:
    """Read words such as `bank.02*3`."""
    return [_entry(word, pos, number) for word in weighted(words.split())]


def slots(text: str) -> list[Slot]:
    """Read slots such as `from/Source:place|agent?`."""
    found = []
    for item in weighted(text.split()):
        preposition, _, rest = item.rpartition("/")
        role, kinds = rest.removesuffix("?").replace("agent", "person|org").split(":")
        found.append(Slot(preposition, role, tuple(kinds.split("|")), item.endswith("?")))
    return found


def _entry(word: str, pos: str, number: str = "count") -> Entry:
    lemma, _, sense = word.partition(".")
    return Entry(lemma.replace("_", " "), f"{lemma}.{sense if '.' in sense else f'{pos}.{sense or 1:0>2}'}", number)


def _synset(concept: str) -> int | None:
    return wordnet.lookup(concept[:-5], concept[-4:])


def _frames() -> Iterator[Frame]:
    for line in data_lines("verbs.txt"):
        pattern, words = line.split(" = ")
        subject, *complements = slots(pattern)
        for word in weighted(words.split()):
            frame = Frame(_entry(word.rstrip("!~"), "v"), subject, tuple(complements))
            if word.endswith("~"):
                yield Frame(frame.head, complements[0], frame.complements[1:], passive=True)
                continue
            yield from (frame, frame)
            if complements and complements[0].is_object and not word.endswith("!") and not frame.adjectival:
                yield frame.passivised()


def _kind(table: dict[str, Any], attested: list[tuple[Entry, set[int]]]) -> Kind:
    nouns = [entry for number in ("count", "mass", "plural") for entry in entries(table.get(number, ""), "n", number)]
    roots = {_synset(concept) for concept in table.get("under", "").split()}
    listed = {entry.text for entry in nouns}
    number = "count" if "count" in table else "mass"
    rare = [entry._replace(number=number) for entry, above in attested if roots & above and entry.text not in listed]
    compounds, phrases, owners = (slots(table.get(key, "")) for key in ("compounds", "phrases", "owners"))
    adjectives = entries(table.get("adjectives", ""), "a")
    return Kind(nouns, rare, adjectives, compounds, phrases, owners, table.get("named", 0), roots)


def _attested_nouns() -> Iterator[tuple[Entry, set[int]]]:
    """Common nouns in their first sense, if WordNet's tagged texts have it, each with the synsets above it."""
    for number in range(wordnet.synset_count()):
        gloss = wordnet.definition(number)
        # The table does not mark proper nouns, but their glosses nearly always hold a capital.
        if gloss.islower() and (synset := wordnet.synset(number)).pos == "n":
            for lemma in synset.lemmas:
                first = wordnet.senses(lemma, "n")[0]
                if first.synset == number and first.frequency and _is_singular_word(lemma):
                    yield _entry(lemma, "n"), wordnet.ancestors(number)


def _attested_frames(listed: set[str]) -> Iterator[Frame]:
    """Verbs in their first sense, if that is common, with the roles that are usual in its lexicographer file."""
    patterns = dict(line.split(" = ") for line in data_lines("verb-classes.txt"))
    for number in range(wordnet.synset_count()):
        if (synset := wordnet.synset(number)).pos != "v":
            continue
        for lemma in synset.lemmas:
            first = wordnet.senses(lemma, "v")[0]
            if first.synset == number and first.frequency > 1 and lemma.isalpha() and lemma not in listed:
                for pattern in filter(None, (patterns.get(f"{synset.lexfile} {frame}") for frame in synset.frames)):
                    subject, *complements = slots(pattern)
                    yield Frame(_entry(lemma, "v"), subject, tuple(complements))


def _is_singular_word(lemma: str) -> bool:
    return len(lemma) > 3 and lemma.replace("_", "").isalpha() and lemma[-1] != "s" and lemma.count("_") < 2
