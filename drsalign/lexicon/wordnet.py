"""WordNet 3.0, from the table that ships in the package. A synset is known by its number in that table."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

TABLE = Path(__file__).parent / "data" / "wordnet.zip"

_ENDINGS = {
    "n": "s> ses>s xes>x zes>z ches>ch shes>sh oes>o men>man ies>y",
    "v": "s> ies>y ied>y es>e es> ed>e ed> ing>e ing>",
    "a": "er> est> er>e est>e",
    "r": "",
}
_RULES = {pos: [rule.split(">") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
_SUFFIXES = {pos: tuple(old for old, _ in rules) for pos, rules in _RULES.items()}


class Sense(NamedTuple):
    synset: int
    frequency: int
    """How often WordNet's sense-tagged texts use the lemma in this sense."""


class Synset(NamedTuple):
    pos: str
    """n, v, a or r. Satellite adjectives count as `a`."""
    lexfile: int
    """The lexicographer file, from 0 to 44: 18 is noun.person, for example."""
    lemmas: tuple[str, ...]
    hypernyms: tuple[int, ...]
    """Those of an instance included. For a satellite adjective, its head."""
    frames: tuple[int, ...]
    """The sentence frames of a verb, from 1 to 35."""


@lru_cache(maxsize=1 << 16)
def senses(lemma: str, pos: str) -> tuple[Sense, ...]:
    """The senses of a lower-case lemma, such as `all_right`, from sense 01 on. Empty if WordNet lacks it."""
    key = f"{lemma} {pos} "
    line = _first_from("index", key)
    if not line.startswith(key):
        return ()
    return tuple(Sense(*map(int, item.split(":"))) for item in line[len(key) :].split())


def lookup(lemma: str, sense: str) -> int | None:
    """The synset that a lemma and a sense such as `n.01` name, or None.

    >>> lookup("auto", "n.01") == lookup("car", "n.01") != lookup("car", "n.02")
    True
    """
    pos, _, number = sense.partition(".")
    found = senses(lemma, pos)
    return found[int(number) - 1].synset if number.isdecimal() and 0 < int(number) <= len(found) else None


def continues(start: str) -> bool:
    """Whether any lemma begins with `start`."""
    return _first_from("index", start).startswith(start)


def base_forms(word: str, pos: str) -> list[str]:
    """The word itself, then what it may be an inflection of. Not all of these are in WordNet.

    >>> [form for form in base_forms("saw", "v") if senses(form, "v")]
    ['saw', 'see']
    """
    if not word.endswith(_SUFFIXES[pos]) and (word, pos) not in _exceptions():
        return [word]
    regular = [word.removesuffix(old) + new for old, new in _RULES[pos] if word.endswith(old) and word != old]
    return list(dict.fromkeys([word, *_exceptions().get((word, pos), ()), *regular]))


@lru_cache(maxsize=1 << 16)
def synset(number: int) -> Synset:
    pos, lexfile, lemmas, hypernyms, frames = _lines("synsets")[number].split("\t")
    return Synset(
        pos, int(lexfile), tuple(lemmas.split()), tuple(map(int, hypernyms.split())), tuple(map(int, frames.split()))
    )


def synset_count() -> int:
    return len(_lines("synsets"))


def ancestors(number: int) -> set[int]:
    """A synset and everything above it."""
    found, waiting = set(), [number]
    while waiting:
        if (current := waiting.pop()) not in found:
            found.add(current)
            waiting += synset(current).hypernyms
    return found


def places(adjective: str) -> list[str]:
    """The names of the place to which an adjective pertains.

    >>> places("cuban")
    ['cuba', 'republic_of_cuba']
    """
    word, number = _first_from("places", f"{adjective} ").split()
    return list(synset(int(number)).lemmas) if word == adjective else []


def definition(number: int) -> str:
    return _lines("glosses")[number].partition('"')[0].rstrip(";: ")


def examples(number: int) -> list[str]:
    """The phrases and sentences with which WordNet illustrates a synset."""
    return re.findall(r'"([^"]+)"', _lines("glosses")[number])


def _first_from(member: str, key: str) -> str:
    """The first line that does not sort before `key`. Searching the lines spares parsing them all at start-up."""
    lines = _lines(member)
    return lines[min(bisect_left(lines, key), len(lines) - 1)]


@cache
def _exceptions() -> dict[tuple[str, str], list[str]]:
    table: dict[tuple[str, str], list[str]] = {}
    for pos, form, *lemmas in map(str.split, _lines("exceptions")):
        table.setdefault((form, pos), []).extend(lemmas)
    return table


@cache
def _lines(member: str) -> list[str]:
    with ZipFile(TABLE) as table:
        return table.read(member).decode().split("\n")
