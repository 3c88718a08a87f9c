"""How far triples and entities agree with people's annotations of real text.

A measure is a module with a function `cases`. Given files, it yields each text with a judge. The judge takes a parse
of that text, and yields every item as `right`, `missed` or `wrong`, with a description of it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from drsalign.drs import Document
from drsalign.errors import InputError
from drsalign.experiments.real_text import arguments, facts, gap, links, names, openie
from drsalign.scoring.counts import Counts

MEASURES = {
    "arguments": arguments.cases,
    "names": names.cases,
    "links": links.cases,
    "gap": gap.cases,
    "facts": facts.cases,
    "openie": openie.cases,
}


def score(
    measure: str, paths: Sequence[str], parse: Callable[[list[str]], Iterable[Document]]
) -> tuple[Counts, list[str]]:
    """The counts, and lines that list the errors. `parse` may give its documents in any order, and others too."""
    cases = list(MEASURES[measure](paths))
    if not cases:
        raise InputError(f"There are no sentences in {', '.join(paths)}.")
    documents = {document.text: document for document in parse([text for text, _ in cases])}
    tally: Counter[str] = Counter()
    report = []
    for text, judge in cases:
        if text not in documents:
            raise InputError(f"None of the parses has the text: {text}")
        items = list(judge(documents[text]))
        tally.update(verdict for verdict, _ in items)
        if errors := [f"    {verdict}: {item}" for verdict, item in items if verdict != "right"]:
            report += [text, *errors]
    return Counts(tally["right"], tally["right"] + tally["wrong"], tally["right"] + tally["missed"]), report
