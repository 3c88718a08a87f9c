"""Whether a verb's triple is `factual`, against people's judgements of whether its event happened."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from drsalign import Document, InputError, Span, triples
from drsalign.formats.files import read_lines

_VERDICTS = {(True, True): "right", (True, False): "missed", (False, True): "wrong"}
"""By whether the event happened, and whether it is called factual. A non-fact that is held back is no item."""


def cases(paths: Sequence[str]) -> Iterator[tuple[str, Callable[[Document], Iterator[tuple[str, str]]]]]:
    for text, events in read_events(paths).items():
        yield text, partial(_judge, events)


def non_facts(paths: Sequence[str]) -> int:
    """How many of the events did not happen."""
    return sum(not happened for events in read_events(paths).values() for _, happened in events)


def read_events(paths: Sequence[str]) -> dict[str, list[tuple[Span, bool]]]:
    """For each text, its verbs and whether they happened. A line of a file is JSON: `text`, `span` and `happened`."""
    events = defaultdict(list)
    for path in paths:
        for number, line in enumerate(read_lines(path), 1):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
                events[row["text"]].append((Span(*row["span"]), row["happened"]))
            except (ValueError, KeyError, TypeError):
                raise InputError.at(path, number, 'this is not JSON with "text", "span" and "happened".') from None
    return dict(events)


def _judge(events: list[tuple[Span, bool]], document: Document) -> Iterator[tuple[str, str]]:
    facts = [triple.relation.span for triple in triples(document) if triple.factual and triple.relation.span]
    for verb, happened in events:
        if verdict := _VERDICTS.get((happened, any(map(verb.overlaps, facts)))):
            yield verdict, document.text[verb.start : verb.end]
