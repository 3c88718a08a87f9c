"""The forms of English verbs and nouns."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

from drsalign.lexicon import wordnet

DATA = Path(__file__).parent / "data"

Form = Literal["base", "present", "past", "participle", "ing"]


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
    if form == "present":
        return {"have": "has", "do": "does", "go": "goes"}.get(lemma) or _with_s(lemma)
    if form != "ing" and (forms := _irregular(3).get(lemma)):
        return forms[form == "participle"]
    ending = "ing" if form == "ing" else "ed"
    if lemma in wordnet.base_forms(doubled := lemma + lemma[-1] + ending, "v") and lemma[-1] != "e":
        return doubled
    if form == "ing":
        return re.sub(r"(?<=.[^eoy])e$", "", re.sub("ie$", "y", lemma)) + ending
    return re.sub(r"(?<=[^aeiou])y$", "i", lemma).removesuffix("e") + ending


@cache
def pluralise(noun: str) -> str:
    start, space, last = noun.rpartition(" ")
    if forms := _irregular(2).get(last):
        return start + space + forms[0]
    if noun.endswith(("man", "sis")):
        return noun[:-2] + ("en" if noun.endswith("man") else "es")
    return _with_s(noun)


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


@cache
def _irregular(columns: int) -> dict[str, list[str]]:
    rows = [entry.split() for line in data_lines("irregular.txt") for entry in line.split(",")]
    return {row[0]: row[1:] for row in rows if len(row) == columns}
