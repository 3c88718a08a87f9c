"""The forms of English verbs and nouns."""

import re
from functools import cache
from pathlib import Path
from typing import Any, Literal

from drsalign.lexicon import wordnet

DATA = Path(__file__).parent / "data"

Form = Literal["base", "present", "past", "participle", "ing"]

# How a verb changes where it meets its ending. The first rule that fits holds.
_SPELLING = (
    (r"^have\+es", "has"),
    (r"(?<=[^aeiou])y\+e", "ie"),  # tries, tried
    (r"ie\+i", "yi"),  # dying
    (r"e\+e", "e"),  # argues, agreed
    (r"(?<=.[^eoy])e\+i", "i"),  # arguing, but agreeing and being
    (r"(?<![sxz])(?<![cs]h)(?<![^aeiou]o)\+es", "s"),  # walks, but fixes, catches and vetoes
)


def data_lines(name: str) -> list[str]:
    """The lines of a data file that are neither blank nor comments."""
    return [line for line in (DATA / name).read_text("utf-8").splitlines() if line and line[0] != "#"]


@cache
def conjugate(lemma: str, form: Form, plural: bool = False) -> str:
    """A form of a verb, in the third person where that matters.

    >>> conjugate("stop", "ing"), conjugate("try", "present"), conjugate("be", "past", plural=True)
    ('stopping', 'tries', 'were')
    """
    if lemma == "be" and form in ("present", "past"):
        return {"present": ("is", "are"), "past": ("was", "were")}[form][plural]
    if form == "base" or (form == "present" and plural):
        return lemma
    if form in ("past", "participle") and (forms := _exceptions("irregular-verbs.txt").get(lemma)):
        return forms[form == "participle"]
    ending = {"present": "es", "ing": "ing"}.get(form, "ed")
    # Doubling depends on stress, which spelling does not show. WordNet lists `admitted`, and not `visitted`.
    # Before `es` only a `z` doubles: its `programmes` is another spelling of the verb.
    may_double = lemma[-1] == "z" if form == "present" else lemma[-1] != "e"
    if may_double and lemma in wordnet.base_forms(doubled := lemma + lemma[-1] + ending, "v"):
        return doubled
    for old, new in _SPELLING:
        if re.search(old, f"{lemma}+{ending}"):
            return re.sub(old, new, f"{lemma}+{ending}")
    return lemma + ending


@cache
def pluralise(noun: str) -> str:
    """
    >>> pluralise("attorney general"), pluralise("cattle thief")
    ('attorneys general', 'cattle thieves')
    """
    return _inflect().plural_noun(noun)


@cache
def indefinite_article(word: str) -> str:
    """`a` or `an`, by the sound with which `word` starts."""
    # `inflect` does not sound out digits: an 80, an 11, an 1890.
    if re.match(r"8|1[18](\d\d)?\b", word):
        return "an"
    return _inflect().a(word).split()[0]


@cache
def _inflect() -> Any:
    """Importing `inflect` takes over a second, so only a program that does compose pays for it."""
    import inflect

    engine = inflect.engine()
    for singular, (plural,) in _exceptions("plurals.txt").items():
        engine.defnoun(singular, plural)
    return engine


@cache
def _exceptions(name: str) -> dict[str, list[str]]:
    """The forms that a data file gives for each word."""
    rows = [entry.split() for line in data_lines(name) for entry in line.split(",")]
    return {word: forms for word, *forms in rows}
