"""Contexts that the words show and the boxes may not: the PMB has no mood, and a parser may drop a negation."""

from collections.abc import Iterator

from drsalign.drs import Span
from drsalign.extraction.scope import Context
from drsalign.extraction.surroundings import Words
from drsalign.text.english import BE, GET, NEGATIVE_PRONOUNS, NEGATORS, word_set

_AUXILIARIES = BE | GET | word_set("have has had 've do does did to")
_CUES = (
    dict.fromkeys(NEGATORS | {"almost", "nearly"}, Context.NEGATION)
    | dict.fromkeys(word_set("can ca could may might"), Context.POSSIBILITY)
    | dict.fromkeys(word_set("must should ought"), Context.NECESSITY)
)
_NOT_ONLY = word_set("only just merely")


def verb_cues(verb: Span, words: Words) -> Iterator[Context]:
    """What the auxiliaries around a predicate say, the outermost first."""
    found = []
    for form in words.before(verb):
        if form in _CUES:
            found.append(_CUES[form])
        elif form not in _AUXILIARIES:
            break
    yield from reversed(found)
    first, second = [*words.after(verb), "", ""][:2]
    if words.form(verb) in BE and first in ("not", "n't", "never") and second not in _NOT_ONLY:
        yield Context.NEGATION


def is_negative(phrase: Span, words: Words) -> bool:
    """Whether a phrase is `nobody`, `no heron` or the like."""
    return words.form(phrase).partition(" ")[0] in NEGATIVE_PRONOUNS or words.previous(phrase) in (
        "no",
        "neither",
        "nor",
    )
