"""What the concepts, roles and operators on a page mean. Each is explained once, however often it is used."""

import json
import tomllib
from functools import cache

from drsalign.drs import Clause, Concept
from drsalign.lexicon import wordnet
from drsalign.views.html.markup import Html, asset, tag


class Glossary:
    def __init__(self) -> None:
        self._meanings: dict[str, str] = {}

    def term(self, name: str | None) -> str | None:
        """The value of `data-term` for a concept or predicate, or None if there is nothing to say of it."""
        if name and self.meaning(name):
            return name
        return None

    def term_of(self, clause: Clause) -> str | None:
        return self.term(clause.concept or clause.predicate)

    def meaning(self, name: str) -> str:
        if name not in self._meanings:
            self._meanings[name] = _meaning(name)
        return self._meanings[name]

    def html(self) -> Html:
        """The meanings that have been asked for, where the script finds them."""
        known = {name: meaning for name, meaning in self._meanings.items() if meaning}
        return tag("div", hidden="", data_glossary=json.dumps(known, ensure_ascii=False))


def _meaning(name: str) -> str:
    listed, forward = _listed(), name.removesuffix("Of")
    if name in listed:
        return listed[name]
    if forward in listed:
        return f"{forward}, read backwards. {forward} is {listed[forward]}"
    if name.count(".") < 2:
        return ""
    synset = Concept(name).synset
    return "WordNet 3.0 has no such sense" if synset is None else wordnet.definition(synset).rstrip(",")


@cache
def _listed() -> dict[str, str]:
    return tomllib.loads(asset("glossary.toml"))
