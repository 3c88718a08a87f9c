"""Noun phrases up to their head: pronouns, names, and nouns with their determiners and modifiers."""

from collections.abc import Iterator

from drsalign.composition import names, quantities
from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.inflection import conjugate, pluralise
from drsalign.composition.lexicon import Entry, Slot, entries, frames_with_subject
from drsalign.drs.concept import Concept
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


def antecedent(
    discourse: Discourse, box: Box, kinds: tuple[str, ...], unlike: Referent | None = None
) -> Referent | None:
    """An earlier referent that a pronoun in `box` would be taken to mean: the first one that has that pronoun."""
    taken = set()
    for referent in discourse.mentioned:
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


def unresolved(discourse: Discourse, box: Box, kind: str, case: int) -> tuple[Phrase, Referent]:
    """A pronoun with nothing before it to refer to."""
    gender = discourse.one_of("male*3|female*2|") if kind == "person" else ""
    referent = Referent(
        discourse.variable("x"), discourse.box(presupposed=True), kind, kind == "person" and not gender, gender
    )
    if any(
        _forms(other) == _forms(referent) or (other.gender and gender and not other.name)
        for other in discourse.mentioned
    ):
        return common(discourse, box, kind)
    return [pronoun(referent, box, case)], referent


def simple(
    discourse: Discourse,
    box: Box,
    kind: str,
    named: float | None = None,
    determiner: str = "",
    plural: bool | None = None,
) -> tuple[Phrase, Referent]:
    """A name or a common noun phrase, with nothing after its head. `named` overrides the kind's chance of a name."""
    if discourse.chance(discourse.lexicon.kinds[kind].named if named is None else named):
        return names.name(discourse, box, kind)
    return common(discourse, box, kind, determiner=determiner, plural=plural)


def common(
    discourse: Discourse,
    box: Box,
    kind: str,
    restricted: bool = False,
    determiner: str = "",
    plural: bool | None = None,
    concept: Concept | None = None,
) -> tuple[Phrase, Referent]:
    """A noun with what goes before it. The determiner, number and concept are drawn unless they are given.

    As in gold, `the` presupposes nothing if the noun is `restricted` by a modifier that follows.
    """
    noun = Entry(concept.lemma.replace("_", " "), concept) if concept else _noun(discourse, kind, plural is not None)
    if plural is None:
        plural = noun.number == "plural" or (
            noun.number == "count" and discourse.chance(0.5 if kind == "person" else 0.3)
        )
    determiner = determiner or _determiner(discourse, kind, noun, plural, restricted)
    referent = Referent(discourse.variable("x"), box, kind, plural)
    if referent.human and not plural:
        referent.gender = _GENDERS.get(noun.text) or discourse.one_of("male|female")
    if referent.human and noun.text not in _NOT_ROLES:
        referent.role = discourse.variable("x")
    opening = _determine(discourse, referent, determiner, restricted)
    head = Word(pluralise(noun.text) if plural and noun.number == "count" else noun.text)
    phrase = [*opening, *_modifiers(discourse, referent, noun, determiner), head]
    # Gold has the referent on the phrase's first word, or on the `'s` of its owner.
    (opening[-1] if determiner == "owner" else phrase[0]).evoke(referent.box, f"REF {referent}")
    head.evoke(referent.box, f"{noun.concept} {referent.role or referent}")
    if referent.role:
        head.evoke(referent.box, f"REF {referent.role}", f"Role {referent} {referent.role}", f"person.n.01 {referent}")
    return phrase, referent


def preposition(discourse: Discourse, box: Box, slot: Slot, condition: str) -> Word:
    """The word of `slot`, which evokes a condition such as `Location e1 x1`. `near` goes by way of a further place."""
    word = Word(slot.preposition.replace("_", " "))
    if word.text == "near":
        _, head, landmark = condition.split()
        return discourse.introduce(word, box, f"Location {head} ?x", "location.n.01 ?x", f"APX ?x {landmark}")
    return word.evoke(box, condition)


def _forms(referent: Referent) -> tuple[str, ...]:
    if referent.plural:
        return ("they", "them", "their")
    return _PRONOUNS.get(referent.gender, ()) if referent.human else ("it", "it", "its")


def _noun(discourse: Discourse, kind: str, countable: bool = False) -> Entry:
    """Mostly a listed noun, which suits the frames best. WordNet's and gold's widen the vocabulary."""
    stock = discourse.lexicon.kinds[kind]
    noun = discourse.pick(discourse.pick([stock.nouns] * 8 + [stock.rare, discourse.gold.nouns[kind]]) or stock.nouns)
    if countable and noun.number != "count" and stock.nouns[0].number == "count":
        return _noun(discourse, kind, countable)
    return noun


def _determiner(discourse: Discourse, kind: str, noun: Entry, plural: bool, restricted: bool) -> str:
    if discourse.lexicon.kinds[kind].owners and discourse.grows(0.08 if restricted else 0.2):
        return "owner"
    if kind == "field":
        return "none"
    if noun.number != "count" or (plural and kind in _ONE_OF_A_KIND):
        return discourse.one_of("the*3|none" if restricted and kind in _ONE_OF_A_KIND else "the|none*2")
    if plural:
        return discourse.one_of("none*11|the*7|number*6|several|many|some|these")
    return "the" if kind == "level" else discourse.one_of("the*10|a*12" if restricted else "the*14|a*8|this")


def _determine(discourse: Discourse, referent: Referent, determiner: str, restricted: bool) -> Phrase:
    """The determiner's words. If it presupposes the referent, that moves to a box of its own."""
    box = referent.box
    match determiner:
        case "none":
            return []
        case "number":
            return quantities.count(discourse, box, referent.variable)
        case "several" | "many":
            return [Word(determiner).evoke(box, f'Quantity {referent} "+"')]
        case "owner":
            return _possessor(discourse, referent, restricted)
    word = Word(determiner)
    if determiner in ("the", "this", "these") and not restricted:
        referent.box = discourse.presupposition(word, box)
    return [word]


def _possessor(discourse: Discourse, referent: Referent, restricted: bool) -> Phrase:
    slot, box = discourse.pick(discourse.lexicon.kinds[referent.kind].owners), referent.box
    known = antecedent(discourse, box, slot.kinds) if discourse.chance(0.7) else None
    if not (known and not known.box.presupposed) and not restricted:
        referent.box = discourse.box(presupposed=True)
    if known:
        owner, phrase = known, [pronoun(known, referent.box, POSSESSIVE)]
    else:
        with discourse.nested(0.3):
            phrase, owner = simple(discourse, referent.box, discourse.pick(slot.kinds), named=0.55, determiner="the")
        phrase += plain("'" if owner.plural and phrase[-1].text.endswith("s") else "'s")
    phrase[-1].evoke(referent.box, referent.link(slot.role, owner))
    if referent.box is not box:
        phrase[-1].evoke(referent.box, f"PRESUPPOSITION {box}")
    return phrase


def _modifiers(discourse: Discourse, referent: Referent, noun: Entry, determiner: str) -> Iterator[Word]:
    """What stands between the determiner and the noun, in the order of English."""
    stock, box = discourse.lexicon.kinds[referent.kind], referent.box
    if determiner in ("the", "owner") and noun.number == "count" and discourse.grows(0.06):
        yield _rank(discourse, referent)
    if referent.role and discourse.grows(0.07):
        yield discourse.introduce(Word("former"), box, "time.n.08 ?t", 'TPR ?t "now"', f"Time {referent.role} ?t")
    elif referent.kind == "person" and not referent.plural and noun.number == "count" and discourse.grows(0.04):
        yield quantities.age(discourse, box, referent, "-year-old")
    used = {noun.text}
    for _ in filter(discourse.grows, (0.27, 0.06)):  # The chances of a first adjective, and of a second.
        entry = discourse.pick(
            discourse.pick([stock.adjectives] * 12 + [discourse.gold.adjectives]) or stock.adjectives
        )
        if entry.text not in used and not _is_one_word(entry, noun):
            yield _adjective(discourse, referent, entry)
            used.add(entry.text)
    datable = referent.kind in ("event", "work", "document", "plan", "disaster")
    if datable and determiner != "none" and discourse.grows(0.06):
        t = discourse.variable("t")
        yield quantities.year(discourse, box, t).evoke(box, f"REF {t}", f"time.n.08 {t}", f"Time {referent} {t}")
    elif discourse.grows(0.05):
        yield from _participle(discourse, referent)
    if referent.kind in ("person", "job", "org", "place", "work", "vehicle") and discourse.grows(0.1):
        yield names.nationality(discourse, box, referent.variable)
    elif stock.compounds and discourse.grows(0.22):
        yield from _compound(discourse, referent, noun)


def _participle(discourse: Discourse, referent: Referent) -> Iterator[Word]:
    """Perhaps one as in `the stolen money`."""
    frame = discourse.pick(frames_with_subject(referent.kind))
    if frame.passive and " " not in frame.head.text and all(slot.optional for slot in frame.complements):
        word = Word(conjugate(frame.head.text, "participle"))
        yield discourse.introduce(word, referent.box, f"{frame.subject.role} ?e {referent}", f"{frame.head.concept} ?e")


def _rank(discourse: Discourse, referent: Referent) -> Word:
    if discourse.chance(0.5) or referent.human:
        ordinal = discourse.pick(_ORDINALS)
        return Word(ordinal).evoke(referent.box, f'Order {referent} "{_ORDINALS.index(ordinal) or 1}"')
    text, adjective = discourse.pick(_SUPERLATIVES)
    return _adjective(discourse, referent, adjective._replace(text=text), "Degree ?s ?s2", "most.r.01 ?s2")


def _adjective(discourse: Discourse, referent: Referent, entry: Entry, *more: str) -> Word:
    """`more` holds further conditions on its state, `?s`."""
    return discourse.introduce(Word(entry.text), referent.box, f"Attribute {referent} ?s", f"{entry.concept} ?s", *more)


def _compound(discourse: Discourse, head: Referent, noun: Entry) -> Iterator[Word]:
    """Perhaps a name or a noun, as in `the Boeing factory` and `the steel factory`."""
    slot = discourse.pick(discourse.lexicon.kinds[head.kind].compounds)
    kind = discourse.pick(slot.kinds)
    modifier = discourse.pick(discourse.lexicon.kinds[kind].nouns)
    if kind in ("person", "place") or (kind == "org" and discourse.chance(0.5)):
        [word], named = names.name(discourse, head.box, kind, bare=True)
        yield word.evoke(head.box, head.link(slot.role, named))
    elif modifier != noun and not _is_one_word(modifier, noun):
        yield discourse.introduce(Word(modifier.text), head.box, head.link(slot.role, "?x"), f"{modifier.concept} ?x")


def _is_one_word(modifier: Entry, noun: Entry) -> bool:
    """Gold gives a compound that WordNet lists one concept, so it must not be composed of two."""
    return bool(wordnet.senses(f"{modifier.text} {noun.text}".replace(" ", "_"), "n"))
