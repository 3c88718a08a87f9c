"""Noun phrases up to their head: pronouns, names, and nouns with their determiners and modifiers."""

from drsalign.composition import names, quantities
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.inflection import conjugate, pluralise
from drsalign.composition.lexicon import Entry, entries
from drsalign.lexicon import wordnet

SUBJECT, OBJECT, POSSESSIVE = range(3)

_PRONOUNS = {"male": ("he", "him", "his"), "female": ("she", "her", "her")}
_NOT_ROLES = {"man", "woman", "child", "person", "boy", "girl", "baby", "police", "authorities", "troops", "teenager"}
_GENDERS = {
    **dict.fromkeys(("man", "boy", "father", "son", "brother", "husband", "king", "spokesman", "gunman"), "male"),
    **dict.fromkeys(("woman", "girl", "mother", "daughter", "sister", "wife", "queen", "spokeswoman"), "female"),
}
_ORDINALS = ("first", "first", "second", "third", "fourth", "fifth")
_SUPERLATIVES = list(zip(("largest", "biggest", "oldest"), entries("large big old.02", "a"), strict=True))
_ONE_OF_A_KIND = ("level", "action")


def antecedent(scene: Scene, box: Box, kinds: tuple[str, ...], unlike: Referent | None = None) -> Referent | None:
    """An earlier referent that a pronoun in `box` would be taken to mean: the first one that has that pronoun."""
    taken = set()
    for referent in scene.mentioned:
        if (forms := _forms(referent)) and forms not in taken:
            taken.add(forms)
            if referent.kind in kinds and referent is not unlike and box.sees(referent.box):
                return referent
    return None


def pronoun(referent: Referent, box: Box, case: int) -> Word:
    """A pronoun repeats its antecedent's referent, in the antecedent's box."""
    concept = f"{referent.gender}.n.02" if referent.gender else "person.n.01" if referent.human else "entity.n.01"
    word = Word(_forms(referent)[case]).evoke(referent.box, f"REF {referent}", f"{concept} {referent}")
    return word.evoke(referent.box, f"PRESUPPOSITION {box}") if referent.box.presupposed else word


def unresolved(scene: Scene, box: Box, kind: str, case: int) -> tuple[Phrase, Referent]:
    """A pronoun with nothing before it to refer to."""
    gender = scene.one_of("male*3|female*2|") if kind == "person" else ""
    home = Box(scene.variable("b"), presupposed=True)
    referent = Referent(scene.variable("x"), home, kind, kind == "person" and not gender, gender)
    if any(
        _forms(other) == _forms(referent) or (other.gender and gender and not other.name) for other in scene.mentioned
    ):
        return common(scene, box, kind)
    return [pronoun(referent, box, case)], referent


def simple(scene: Scene, box: Box, kind: str) -> tuple[Phrase, Referent]:
    """A name or a common noun phrase, with nothing after its head."""
    if scene.chance(scene.lexicon.kinds[kind].named):
        return names.name(scene, box, kind)
    return common(scene, box, kind)


def common(
    scene: Scene,
    box: Box,
    kind: str,
    restricted: bool = False,
    determiner: str = "",
    plural: bool | None = None,
    concept: str = "",
) -> tuple[Phrase, Referent]:
    """A noun with what goes before it. The determiner, number and concept are drawn unless they are given.

    As in gold, `the` presupposes nothing if the noun is `restricted` by a modifier that follows.
    """
    noun = Entry(concept[:-5].replace("_", " "), concept) if concept else _noun(scene, kind, plural is not None)
    if plural is None:
        plural = noun.number == "plural" or (noun.number == "count" and scene.chance(0.5 if kind == "person" else 0.3))
    determiner = determiner or _determiner(scene, kind, noun, plural, restricted)
    x = scene.variable("x")
    referent = Referent(x, box, kind, plural)
    if referent.human and not plural:
        referent.gender = _GENDERS.get(noun.text) or scene.one_of("male|female")
    head = Word(pluralise(noun.text) if plural and noun.number == "count" else noun.text)
    if referent.human and noun.text not in _NOT_ROLES:
        referent.role = scene.variable("x")
    phrase = _determine(scene, referent, determiner, restricted)
    introducer = phrase[-1] if phrase and determiner == "owner" else None
    phrase += [*_modifiers(scene, referent, noun, determiner), head]
    (introducer or phrase[0]).evoke(referent.box, f"REF {x}")
    if role := referent.role:
        head.evoke(referent.box, f"REF {role}", f"Role {x} {role}", f"{noun.concept} {role}", f"person.n.01 {x}")
    else:
        head.evoke(referent.box, f"{noun.concept} {x}")
    return phrase, referent


def link(role: str, head: Referent, dependent: Referent | str) -> str:
    """The condition that joins a noun to a dependent. What someone is `Of` belongs to their role."""
    return f"{role} {head.role if head.role and role in ('Of', 'Theme') else head} {dependent}"


def _forms(referent: Referent) -> tuple[str, ...]:
    if referent.plural:
        return ("they", "them", "their")
    return _PRONOUNS.get(referent.gender, ()) if referent.human else ("it", "it", "its")


def _noun(scene: Scene, kind: str, countable: bool = False) -> Entry:
    stock = scene.lexicon.kinds[kind]
    nouns = scene.pick([stock.nouns] * 8 + [stock.rare, scene.harvest.nouns.get(kind)]) or stock.nouns
    noun = scene.pick(nouns)
    return (
        _noun(scene, kind, countable)
        if countable and noun.number != "count" and stock.nouns[0].number == "count"
        else noun
    )


def _determiner(scene: Scene, kind: str, noun: Entry, plural: bool, restricted: bool) -> str:
    if scene.lexicon.kinds[kind].owners and scene.grows(0.08 if restricted else 0.2):
        return "owner"
    if kind == "field":
        return "none"
    if noun.number != "count" or (plural and kind in _ONE_OF_A_KIND):
        return scene.one_of("the*3|none" if restricted and kind in _ONE_OF_A_KIND else "the|none*2")
    if plural:
        return scene.one_of("none*11|the*7|number*6|several|many|some|these")
    return "the" if kind == "level" else scene.one_of("the*10|a*12" if restricted else "the*14|a*8|this")


def _determine(scene: Scene, referent: Referent, determiner: str, restricted: bool) -> Phrase:
    """The determiner's words. If it presupposes the referent, that moves to a box of its own."""
    box = referent.box
    match determiner:
        case "none":
            return []
        case "number":
            return quantities.count(scene, box, referent.variable)
        case "several" | "many":
            return [Word(determiner).evoke(box, f'Quantity {referent} "+"')]
        case "owner":
            return _possessor(scene, referent, restricted)
    word = Word(determiner)
    if determiner in ("the", "this", "these") and not restricted:
        referent.box = scene.presupposition(word, box)
    return [word]


def _possessor(scene: Scene, referent: Referent, restricted: bool) -> Phrase:
    slot, box = scene.pick(scene.lexicon.kinds[referent.kind].owners), referent.box
    known = antecedent(scene, box, slot.kinds) if scene.chance(0.7) else None
    if not (known and not known.box.presupposed) and not restricted:
        referent.box = Box(scene.variable("b"), presupposed=True)
    if known:
        owner, phrase = known, [pronoun(known, referent.box, POSSESSIVE)]
    else:
        kind = scene.pick(slot.kinds)
        with scene.nested(0.3):
            if scene.chance(0.55):
                phrase, owner = names.name(scene, referent.box, kind)
            else:
                phrase, owner = common(scene, referent.box, kind, determiner="the")
        phrase += plain("'" if owner.plural and phrase[-1].text.endswith("s") else "'s")
    phrase[-1].evoke(referent.box, link(slot.role, referent, owner))
    if referent.box is not box:
        phrase[-1].evoke(referent.box, f"PRESUPPOSITION {box}")
    return phrase


def _modifiers(scene: Scene, referent: Referent, noun: Entry, determiner: str) -> Phrase:
    stock, box, phrase = scene.lexicon.kinds[referent.kind], referent.box, []
    if determiner in ("the", "owner") and noun.number == "count" and scene.grows(0.06):
        phrase.append(_rank(scene, referent))
    if referent.role and scene.grows(0.07):
        t = scene.variable("t")
        former = Word("former").evoke(box, f"REF {t}", f'TPR {t} "now"', f"Time {referent.role} {t}", f"time.n.08 {t}")
        phrase.append(former)
    elif referent.kind == "person" and not referent.plural and noun.number == "count" and scene.grows(0.04):
        phrase.append(quantities.age(scene, box, referent, "-year-old"))
    used = {noun.text}
    for probability in (0.27, 0.06):
        adjective = scene.pick(scene.pick([stock.adjectives] * 12 + [scene.harvest.adjectives]) or stock.adjectives)
        if scene.grows(probability) and adjective.text not in used and not _is_one_word(adjective, noun):
            s = scene.variable("s")
            phrase.append(
                Word(adjective.text).evoke(box, f"REF {s}", f"Attribute {referent} {s}", f"{adjective.concept} {s}")
            )
            used.add(adjective.text)
    if (
        referent.kind in ("event", "work", "document", "plan", "disaster")
        and determiner != "none"
        and scene.grows(0.06)
    ):
        t = scene.variable("t")
        phrase.append(quantities.year(scene, box, t).evoke(box, f"REF {t}", f"time.n.08 {t}", f"Time {referent} {t}"))
    elif scene.grows(0.05):
        phrase += _participle(scene, referent)
    if referent.kind in ("person", "job", "org", "place", "work", "vehicle") and scene.grows(0.1):
        phrase.append(names.nationality(scene, box, referent.variable))
    elif stock.compounds and scene.grows(0.22):
        phrase += _compound(scene, referent, noun)
    return phrase


def _participle(scene: Scene, referent: Referent) -> Phrase:
    """As in `the stolen money`."""
    frame = scene.pick(scene.lexicon.by_subject["person" if referent.human else referent.kind])
    if not frame.passive or " " in frame.head.text or not all(slot.optional for slot in frame.complements):
        return []
    word, e = Word(conjugate(frame.head.text, "participle")), scene.variable("e")
    return [word.evoke(referent.box, f"REF {e}", f"{frame.subject.role} {e} {referent}", f"{frame.head.concept} {e}")]


def _rank(scene: Scene, referent: Referent) -> Word:
    if scene.chance(0.5) or referent.human:
        ordinal = scene.pick(_ORDINALS)
        return Word(ordinal).evoke(referent.box, f'Order {referent} "{_ORDINALS.index(ordinal) or 1}"')
    (text, adjective), s, most = scene.pick(_SUPERLATIVES), scene.variable("s"), scene.variable("s")
    word = Word(text).evoke(referent.box, f"REF {s}", f"REF {most}", f"Attribute {referent} {s}", f"Degree {s} {most}")
    return word.evoke(referent.box, f"{adjective.concept} {s}", f"most.r.01 {most}")


def _compound(scene: Scene, head: Referent, noun: Entry) -> Phrase:
    slot = scene.pick(scene.lexicon.kinds[head.kind].compounds)
    kind = scene.pick(slot.kinds)
    if kind in ("person", "place") or (kind == "org" and scene.chance(0.5)):
        phrase, named = names.name(scene, head.box, kind, bare=True)
        return [phrase[0].evoke(head.box, link(slot.role, head, named))]
    modifier, x = scene.pick(scene.lexicon.kinds[kind].nouns), scene.variable("x")
    if modifier == noun or _is_one_word(modifier, noun):
        return []
    return [Word(modifier.text).evoke(head.box, f"REF {x}", link(slot.role, head, x), f"{modifier.concept} {x}")]


def _is_one_word(modifier: Entry, noun: Entry) -> bool:
    """Gold gives a compound that WordNet lists one concept, so it must not be composed of two."""
    return bool(wordnet.senses(f"{modifier.text} {noun.text}".replace(" ", "_"), "n"))
