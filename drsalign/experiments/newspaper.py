"""Who did what to whom, and who is named: a measure for long sentences, which have no gold DRSs."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from drsalign.drs import Argument, Constant, Document, Span
from drsalign.drs.referee import faults
from drsalign.drs.signature import Kind, signature
from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.scoring.counts import Counts

CORE_ROLES = {"Agent", "Patient", "Theme", "Experiencer", "Stimulus", "Pivot", "Causer"}
DEICTICS = {Constant("speaker"): {"i", "me", "we", "us"}, Constant("hearer"): {"you"}}
LONGEST_OF_BANDS = (24, 32)
"""The most words in each band of length but the last."""

Mentions = tuple[Span, ...]
"""The head words, names and pronouns that stand for one participant. Any of them will do."""


@dataclass(frozen=True)
class Sentence:
    """A text, its names, and the core participants of each of its verbs."""

    text: str
    names: tuple[Span, ...]
    verbs: dict[Span, tuple[Mentions, ...]]

    def quote(self, span: Span) -> str:
        return f'"{self.text[span.start : span.end]}"'


@dataclass
class Result:
    """The counts for one sentence, and a line for each error."""

    sentence: Sentence
    participants: Counts = field(default_factory=Counts)
    names: Counts = field(default_factory=Counts)
    ill_formed: bool = False
    errors: list[str] = field(default_factory=list)


def read_sentences(path: StrPath) -> Iterator[Sentence]:
    """The labelled sentences of a file like data/newspaper/dev.jsonl. Every span must slice to its words."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                yield _sentence(json.loads(line))
            except (KeyError, TypeError, ValueError) as error:
                raise InputError.at(path, number, f"this is not a labelled sentence: {error!r}.") from None


def score(documents: Iterable[Document], sentences: Sequence[Sentence]) -> list[Result]:
    """Score each document against the sentence at its position. An ill-formed DRS is scored as it stands.

    A participant is found when any role joins the verb's event to its referent. A core role from that event to any
    other referent is wrong, unless the referent is an event, a time or a proposition.
    """
    documents = list(documents)
    if len(documents) != len(sentences):
        raise InputError(f"There are {len(documents)} DRSs for {len(sentences)} sentences. They pair by position.")
    results: list[Result] = []
    for document, sentence in zip(documents, sentences, strict=True):
        if any(word.strip() and word != own for word, own in zip(document.text, sentence.text, strict=False)):
            raise InputError(f'DRS {len(results) + 1} is of "{document.text}", not of "{sentence.text}".')
        problems = [f"ill-formed: {fault}" for fault in faults(document)]
        result = Result(sentence, ill_formed=bool(problems), errors=problems)
        referents = _Referents(document)
        for verb in sentence.verbs:
            _score_verb(verb, referents, result)
        _score_names(document, result)
        results.append(result)
    return results


def report(results: Sequence[Result], errors: bool = False) -> str:
    """A Markdown table by length in words, after each sentence's errors if those are asked for."""
    lines = []
    for number, result in enumerate(results if errors else (), 1):
        if result.errors:
            lines += [f"{number}. {result.sentence.text}", *(f"    {error}" for error in result.errors), ""]
    lines += [
        "| Words | Sentences | Found | Missed | Wrong | Precision | Recall | Participant F1 | Name F1 | Ill-formed |",
        "|---" * 10 + "|",
    ]
    bands = defaultdict(list)
    for result in sorted(results, key=_length):
        bands[sum(_length(result) > longest for longest in LONGEST_OF_BANDS)].append(result)
    lines += [_row(f"{_length(band[0])} to {_length(band[-1])}", band) for band in bands.values()]
    return "\n".join([*lines, _row("All", results)])


def _length(result: Result) -> int:
    return len(result.sentence.text.split())


def _row(title: str, results: Sequence[Result]) -> str:
    tally = sum((result.participants for result in results), Counts())
    names = sum((result.names for result in results), Counts())
    ratios = [f"{100 * ratio:.1f}" for ratio in (tally.precision, tally.recall, tally.f1, names.f1)]
    ill_formed = sum(result.ill_formed for result in results)
    missed, wrong = tally.gold - tally.matched, tally.system - tally.matched
    cells = [title, len(results), tally.matched, missed, wrong, *ratios, ill_formed]
    return f"| {' | '.join(map(str, cells))} |"


def _sentence(record: dict) -> Sentence:
    text = record["text"]

    def span(label: list) -> Span:
        words, start, end = label
        if text[start:end] != words:
            raise ValueError(f"characters {start} to {end} are {text[start:end]}, not {words}")
        return Span(start, end)

    verbs = {
        span(verb["verb"]): tuple(tuple(map(span, mentions)) for mentions in verb["participants"])
        for verb in record["verbs"]
    }
    return Sentence(text, tuple(map(span, record["names"])), verbs)


class _Referents:
    """The referents of a DRS, with the words that stand for each. Those that EQU joins are one referent."""

    def __init__(self, document: Document) -> None:
        kinds = signature(document.release)
        same: dict[Argument, Argument] = {}

        def one(term: Argument) -> Argument:
            while term in same:
                term = same[term]
            return term

        for clause in document.clauses:
            if clause.predicate == "EQU" and len(clause.variables) == 3:
                first, second = map(one, clause.variables[1:])
                if first != second:
                    same[second] = first

        self.words: dict[Argument, list[Span]] = defaultdict(list)
        self.predicated: dict[Argument, list[Span]] = defaultdict(list)
        """The words of verb and adjective concepts. The PMB reads many participles as adjectives."""
        self.abstract: set[Argument] = {Constant("now")}
        """Events, times and propositions."""
        self.roles: list[tuple[str, Argument, Argument]] = []
        for clause in document.clauses:
            terms = [one(argument) for argument in clause.arguments]
            predicate = kinds.of(clause)
            if not terms or predicate is None:
                continue
            if clause.sense or clause.predicate == "Name":
                self.words[terms[0]] += clause.spans
            if clause.sense and clause.sense[0] in "va":
                self.predicated[terms[0]] += clause.spans
            if clause.concept in ("time.n.08", "proposition.n.01") or (clause.sense or "").startswith("v"):
                self.abstract.add(terms[0])
            if predicate.kind is Kind.ROLE and len(terms) == 2:
                self.roles.append((clause.predicate, terms[0], terms[1]))
        for role, holder, office in self.roles:
            if role == "Role":
                self.words[holder] += [span for span in self.words[office] if span not in self.words[holder]]

    def events(self, verb: Span) -> set[Argument]:
        return {term for term, spans in self.predicated.items() if any(map(verb.overlaps, spans))}

    def members(self, group: Argument) -> list[Argument]:
        held = [member for role, whole, member in self.roles if role == "Sub" and whole == group]
        return held + [member for role, member, whole in self.roles if role == "SubOf" and whole == group]

    def stands_for(self, term: Argument, mentions: Mentions, text: str) -> bool:
        if isinstance(term, Constant):
            return any(text[start:end].lower() in DEICTICS.get(term, ()) for start, end in mentions)
        return any(span.overlaps(mention) for span in self.words[term] for mention in mentions)


def _score_verb(verb: Span, referents: _Referents, result: Result) -> None:
    sentence = result.sentence
    participants = sentence.verbs[verb]
    events = referents.events(verb)

    def is_participant(term: Argument) -> bool:
        return any(referents.stands_for(term, mentions, sentence.text) for mentions in participants)

    # Core roles come first, so that a referent under another role cannot take their participant from them.
    edges = [(role, term) for role, event, term in referents.roles if event in events]
    edges.sort(key=lambda edge: edge[0] not in CORE_ROLES)
    edges += [("", term) for _, term, event in referents.roles if event in events]
    joined: dict[Argument, str] = {}
    seen = set()
    for role, start in edges:
        waiting = [start]
        while waiting:
            if (term := waiting.pop()) not in seen:
                seen.add(term)
                if not is_participant(term) and (members := referents.members(term)):
                    waiting += members
                else:
                    joined[term] = role

    missed, wrong = list(participants), []
    for term, role in joined.items():
        if found := next((each for each in missed if referents.stands_for(term, each, sentence.text)), None):
            missed.remove(found)
        elif role in CORE_ROLES and term not in referents.abstract:
            wrong.append(f"wrong {role} {' '.join(map(sentence.quote, dict.fromkeys(referents.words[term]))) or term}")
    matched = len(participants) - len(missed)
    result.participants += Counts(matched, matched + len(wrong), len(participants))
    lost = [f"missed {sentence.quote(mentions[0])}{'' if events else ' (no event)'}" for mentions in missed]
    result.errors += [f"{sentence.quote(verb)}: {error}" for error in lost + wrong]


def _score_names(document: Document, result: Result) -> None:
    """A name is right when its clause's spans start and end where the labelled name does."""
    labelled = Counter(result.sentence.names)
    given = Counter(
        Span(min((span.start for span in clause.spans), default=0), max((span.end for span in clause.spans), default=0))
        for clause in document.clauses
        if clause.predicate == "Name" and Constant("?") not in clause.arguments
    )
    missed, wrong = labelled - given, given - labelled
    result.names = Counts((labelled & given).total(), given.total(), labelled.total())
    result.errors += [f"missed name {result.sentence.quote(span)}" for span in missed.elements()]
    result.errors += [f"wrong name {result.sentence.quote(span)}" for span in wrong.elements()]
