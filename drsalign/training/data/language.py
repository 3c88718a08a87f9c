"""Refusing texts that the lexicon does not cover. The anchored parser would train on them, and learn nonsense."""

from collections.abc import Iterable
from itertools import islice

from drsalign.drs import Document
from drsalign.errors import InputError
from drsalign.formats.files import StrPath
from drsalign.lexicon import wordnet
from drsalign.text import english

_FUNCTION_WORDS = frozenset().union(
    english.AUXILIARIES,
    english.MODALS,
    english.NEGATORS,
    english.FIRST_PERSON,
    english.SECOND_PERSON,
    english.THIRD_PERSON,
    english.POSSESSIVES,
    english.DETERMINERS,
    english.PREPOSITIONS,
    english.COORDINATORS,
    english.SUBORDINATORS,
    english.RELATIVE_PRONOUNS,
)
_LEAST_KNOWN = 0.6
"""English has nearly all its words in the lexicon, and even jargon has most. German has about a third, by chance."""
_ENOUGH, _TOO_FEW = 5000, 10
"""In words: more would only cost time, and fewer show nothing."""


def require_english(path: StrPath, documents: Iterable[Document]) -> None:
    """Judges by the words in lower case, since names are unknown in any language."""
    forms = (form for document in documents for form in document.segmentation.words.forms)
    words = list(islice((form for form in forms if form.isalpha() and form == form.lower()), _ENOUGH))
    if len(words) < _TOO_FEW:
        return
    unknown = [word for word in words if not _is_known(word)]
    known = 1 - len(unknown) / len(words)
    if known < _LEAST_KNOWN:
        examples = ", ".join(islice(dict.fromkeys(unknown), 3))
        raise InputError(
            f"{path}: the texts do not look English. The lexicon has only {known:.0%} of their words, and lacks "
            f"{examples}. The anchored parser takes its concepts from the English WordNet, so it learns English alone."
        )


def _is_known(word: str) -> bool:
    if word in _FUNCTION_WORDS:
        return True
    return any(wordnet.senses(lemma, pos) for pos in "nvar" for lemma in wordnet.base_forms(word, pos))
