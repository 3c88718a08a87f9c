"""Names of people, bodies, places, works and events, with the titles and acronyms that go with them."""

import re
import tomllib

from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Box, Phrase, Word, constant, plain
from drsalign.composition.inflection import DATA
from drsalign.composition.lexicon import Entry, entries, weighted
from drsalign.drs.concept import Concept

_TABLES = tomllib.loads((DATA / "names.toml").read_text("utf-8"))
_STOCKS = {name: [item.replace("_", " ") for item in text.split()] for name, text in _TABLES["stocks"].items()}
_NATIONALITIES = list(_TABLES["nationalities"].items())
_PATTERNS = {
    kind: [
        (Concept(concept), pattern) for concept, items in table.items() for pattern in weighted("\n".join(items), "\n")
    ]
    for kind, table in _TABLES["patterns"].items()
}
_TITLES = entries(
    """President.03*4 Prime_Minister*2 Senator Governor Professor*2 Judge General Captain Mayor Chancellor.02 Bishop
    Foreign_Minister Finance_Minister Colonel Secretary_of_State.02 Vice_President""",
    "n",
)
_SHORT_TITLES = {
    "male": [Entry("Mr.", Concept("mr.n.01")), Entry("Dr.", Concept("doctor.n.04")), *entries("Mr Sir King", "n")],
    "female": [
        Entry("Mrs.", Concept("mrs.n.01")),
        Entry("Dr", Concept("doctor.n.04")),
        *entries("Ms.05 Queen.02", "n"),
    ],
}


def name(discourse: Discourse, box: Box, kind: str, bare: bool = False) -> tuple[Phrase, Referent]:
    """A name that `box` presupposes. If `bare`, it has no article, title, quotation marks or acronym."""
    text, concept = _draw(discourse, kind)
    word = Word(text.removeprefix("the "))
    gender = concept.lemma if kind == "person" else ""
    title = _title(discourse, gender) if gender and not bare and discourse.chance(0.25) else None
    article = "the" if text.startswith("the ") and not bare else ""
    phrase = [Word(title.text), word] if title else [*plain(article), word]
    x, home = discourse.variable("x"), discourse.presupposition(phrase[0], box)
    phrase[0].evoke(home, f"REF {x}")
    word.evoke(home, f"Name {x} {constant(word.text)}", f"{concept} {x}")
    if title:
        held = discourse.variable("x")
        role = "Role" if title.text.islower() else "Title"
        phrase[0].evoke(home, f"REF {held}", f"{role} {x} {held}", f"{title.concept} {held}")
        if role == "Role" and discourse.chance(0.6):
            phrase.insert(0, _affiliation(discourse, home, x, held))
    initials = "".join(part[0] for part in word.text.split() if part[0].isupper())
    if not bare and kind == "org" and len(initials) > 2 and discourse.chance(0.25):
        phrase += [Word("("), Word(initials).evoke(home, f"Name {x} {constant(initials)}"), Word(")")]
    if not bare and kind == "work" and discourse.chance(0.35):
        phrase = [Word("“"), *phrase, Word("”")]
    return phrase, Referent(x, home, kind, gender=gender, name=word.text, concept=concept)


def surname(referent: Referent, box: Box) -> Word:
    """A later mention of a person, by the last word of their name."""
    word = Word(re.sub(r" (Jr\.|I+)$", "", referent.name).split()[-1])
    word.evoke(referent.box, f"REF {referent}", f"Name {referent} {constant(word.text)}")
    return word.evoke(referent.box, f"{referent.concept} {referent}", f"PRESUPPOSITION {box}")


def close_name(discourse: Discourse, referent: Referent) -> Phrase:
    """The name after a noun that says what is named, as in `the novel Silent River`."""
    text = _draw(discourse, referent.kind)[0].removeprefix("the ")
    return [Word(text).evoke(referent.box, f"Name {referent} {constant(text)}")]


def nationality(discourse: Discourse, box: Box, variable: str) -> Word:
    adjective, country = discourse.pick(_NATIONALITIES)
    word, x = Word(adjective.title()), discourse.variable("x")
    word.evoke(box, f"Source {variable} {x}")
    return word.evoke(discourse.presupposition(word, box), f"REF {x}", f'Name {x} "{country}"', f"country.n.02 {x}")


def _affiliation(discourse: Discourse, box: Box, person: str, role: str) -> Word:
    """What stands before a job, as in `French minister` and `Boeing spokesman`."""
    if discourse.chance(0.5):
        return nationality(discourse, box, person)
    [word], body = name(discourse, box, "org", bare=True)
    return word.evoke(box, f"Of {role} {body}")


def _title(discourse: Discourse, gender: str) -> Entry:
    jobs = discourse.lexicon.kinds["job"].nouns
    return discourse.pick(discourse.pick([_SHORT_TITLES[gender]] * 2 + [_TITLES, jobs] * 3))


def _draw(discourse: Discourse, kind: str) -> tuple[str, Concept]:
    """A name and what it names. One of gold's may stand for a pattern that has no article."""
    concept, pattern = discourse.pick(_PATTERNS[kind])
    if (known := discourse.gold.names.get(concept)) and pattern[0] == "{" and discourse.chance(0.12):
        return discourse.pick(known), concept
    pattern = re.sub(r"\((.*?)\)", lambda choice: discourse.one_of(choice[1]), pattern)
    return re.sub(r"\{(\w+)\}", lambda stock: _from_stock(discourse, stock[1]), pattern), concept


def _from_stock(discourse: Discourse, stock: str) -> str:
    # Blending two names makes new ones, so that a parser cannot learn the stock by heart.
    if stock == "brand" or (stock == "surname" and discourse.chance(0.3)):
        first, second = discourse.pick(_STOCKS["surname"]), discourse.pick(_STOCKS["surname"] + _STOCKS["female"])
        return re.sub("(?<=..)[aeiouy][^aeiouy]*.?$", "", first) + re.sub("^.[^aeiouy]*", "", second.lower())
    return discourse.pick(_STOCKS[stock])
