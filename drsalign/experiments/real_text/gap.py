"""GAP's F1 (Webster et al. 2018): for each of two names, whether a pronoun is a mention of the same entity."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from drsalign import Document, Span, entities
from drsalign.parsing.coreference.mentions import PRONOUNS, Kind
from drsalign.scoring.counts import Counts
from drsalign.training.data.coreference import read_gap

_GENDERS = {Kind.HE: "masculine", Kind.SHE: "feminine"}


def cases(paths: Sequence[str]) -> Iterator[tuple[str, Callable[[Document], Iterator[tuple[str, str]]]]]:
    """`paths` are GAP's tab-separated files."""
    for path in paths:
        for text, pronoun, names in read_gap(path):
            yield text, partial(_judge, pronoun, names)


def by_gender(paths: Sequence[str], documents: Iterable[Document]) -> dict[str, Counts]:
    """The counts of the `masculine` and of the `feminine` pronouns."""
    parses = {document.text: document for document in documents}
    tallies: dict[Kind | None, Counter[str]] = defaultdict(Counter)
    for path in paths:
        for text, pronoun, names in read_gap(path):
            kind = PRONOUNS.get(text[pronoun.start : pronoun.end].lower())
            tallies[kind].update(verdict for verdict, _ in _judge(pronoun, names, parses[text]))
    found = {}
    for kind, gender in _GENDERS.items():
        right, wrong, missed = (tallies[kind][verdict] for verdict in ("right", "wrong", "missed"))
        found[gender] = Counts(right, right + wrong, right + missed)
    return found


def _judge(pronoun: Span, names: dict[Span, bool], document: Document) -> Iterator[tuple[str, str]]:
    chains = [entity.mentions for entity in entities(document)]
    linked = [span for chain in chains if any(map(pronoun.overlaps, chain)) for span in chain]
    for name, is_antecedent in names.items():
        link = f"{document.text[pronoun.start : pronoun.end]} ({document.text[name.start : name.end]})"
        if any(map(name.overlaps, linked)):
            yield "right" if is_antecedent else "wrong", link
        elif is_antecedent:
            yield "missed", link
