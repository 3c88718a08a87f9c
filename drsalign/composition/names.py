"""Names of people, bodies, places, works and events, with the titles and acronyms that go with them."""

import re
import tomllib
from functools import cache

from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, constant, plain
from drsalign.composition.inflection import DATA
from drsalign.composition.lexicon import entries, weighted

_TABLES = tomllib.loads((DATA / "names.toml").read_text("utf-8"))
_STOCKS = {name: [item.replace("_", " ") for item in text.split()] for name, text in _TABLES["stocks"].items()}
_NATIONALITIES = list(_TABLES["nationalities"].items())
_TITLES = entries(
    """president.03*4 prime_minister*2 senator governor professor*2 judge general captain mayor chancellor.02 bishop
    foreign_minister finance_minister colonel secretary_of_state.02 vice_president""",
    "n",
)
_SHORT_TITLES = {
    "male": [("Mr.", "mr.n.01"), ("Mr", "mr.n.01"), ("Dr.", "doctor.n.04"), ("Sir", "sir.n.01"), ("King", "king.n.01")],
    "female": [("Mrs.", "mrs.n.01"), ("Ms", "ms.n.05"), ("Dr", "doctor.n.04"), ("Queen", "queen.n.02")],
}


def name(scene: Scene, box: Box, kind: str, bare: bool = False) -> tuple[Phrase, Referent]:
    """A name that `box` presupposes. If `bare`, it has no article, title, quotation marks or acronym."""
    text, concept = _draw(scene, kind)
    word = Word(text.removeprefix("the "))
    article = plain("the") if text.startswith("the ") and not bare else []
    gender = concept.partition(".")[0] if kind == "person" else ""
    title = _title(scene, gender) if gender and not bare and scene.chance(0.25) else None
    phrase = [*article, *([title[0]] if title else []), word]
    x, home = scene.variable("x"), scene.presupposition(phrase[0], box)
    phrase[0].evoke(home, f"REF {x}")
    word.evoke(home, f"Name {x} {constant(word.text)}", f"{concept} {x}")
    if title:
        held = scene.variable("x")
        role = "Role" if title[0].text.islower() else "Title"
        title[0].evoke(home, f"REF {held}", f"{role} {x} {held}", f"{title[1]} {held}")
        if role == "Role" and scene.chance(0.6):
            phrase[:0] = _affiliation(scene, home, x, held)
    initials = "".join(part[0] for part in word.text.split() if part[0].isupper())
    if not bare and kind == "org" and len(initials) > 2 and scene.chance(0.25):
        phrase += [Word("("), Word(initials).evoke(home, f"Name {x} {constant(initials)}"), Word(")")]
    if not bare and kind == "work" and scene.chance(0.35):
        phrase = [Word("“"), *phrase, Word("”")]
    return phrase, Referent(x, home, kind, gender=gender, name=word.text, concept=concept)


def surname(referent: Referent, box: Box) -> Word:
    """A later mention of a person, by the last word of their name."""
    word = Word(re.sub(r" (Jr\.|I+)$", "", referent.name).split()[-1])
    word.evoke(referent.box, f"REF {referent}", f"Name {referent} {constant(word.text)}")
    return word.evoke(referent.box, f"{referent.concept} {referent}", f"PRESUPPOSITION {box}")


def close_name(scene: Scene, referent: Referent) -> Phrase:
    """The name after a noun that says what is named, as in `the novel Silent River`."""
    text = _draw(scene, referent.kind)[0].removeprefix("the ")
    return [Word(text).evoke(referent.box, f"Name {referent} {constant(text)}")]


def nationality(scene: Scene, box: Box, variable: str) -> Word:
    adjective, country = scene.pick(_NATIONALITIES)
    word, x = Word(adjective.title()), scene.variable("x")
    word.evoke(box, f"Source {variable} {x}")
    return word.evoke(scene.presupposition(word, box), f"REF {x}", f'Name {x} "{country}"', f"country.n.02 {x}")


def _affiliation(scene: Scene, box: Box, person: str, role: str) -> Phrase:
    if scene.chance(0.5):
        return [nationality(scene, box, person)]
    phrase, body = name(scene, box, "org", bare=True)
    phrase[0].evoke(box, f"Of {role} {body}")
    return phrase


def _title(scene: Scene, gender: str) -> tuple[Word, str]:
    if scene.chance(0.25):
        text, concept = scene.pick(_SHORT_TITLES[gender])
        return Word(text), concept
    if scene.chance(0.5):
        title = scene.pick(_TITLES)
        return Word(title.text.title().replace(" Of ", " of ")), title.concept
    job = scene.pick(scene.lexicon.kinds["job"].nouns)
    return Word(job.text), job.concept


def _draw(scene: Scene, kind: str) -> tuple[str, str]:
    concept, pattern = scene.pick(_patterns(kind))
    if (known := scene.harvest.names.get(concept)) and pattern[0] == "{" and scene.chance(0.12):
        return scene.pick(known), concept
    pattern = re.sub(r"\((.*?)\)", lambda choice: scene.one_of(choice[1]), pattern)
    return re.sub(r"\{(\w+)\}", lambda stock: _from_stock(scene, stock[1]), pattern), concept


def _from_stock(scene: Scene, stock: str) -> str:
    if stock == "brand" or (stock == "surname" and scene.chance(0.3)):
        first, second = scene.pick(_STOCKS["surname"]), scene.pick(_STOCKS["surname"] + _STOCKS["female"])
        return re.sub("(?<=..)[aeiouy][^aeiouy]*.?$", "", first) + re.sub("^.[^aeiouy]*", "", second.lower())
    return scene.pick(_STOCKS[stock])


@cache
def _patterns(kind: str) -> list[tuple[str, str]]:
    return [(concept, item) for concept, items in _TABLES["patterns"][kind].items() for item in weighted(items)]
