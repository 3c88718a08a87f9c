"""Whole noun phrases: a head with its prepositional phrases, appositions and relative clauses, or a list of heads."""

from drsalign.composition import adjuncts, clauses, names, nouns, partitives, quantities, relatives
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.lexicon import Slot
from drsalign.composition.tense import Event

_PRONOMINAL = ("person", "org", "work", "building", "plan", "vehicle", "goods", "document")
_DESCRIBED = ("person", "org", "place", "work", "building", "event")


def argument(
    scene: Scene,
    box: Box,
    kinds: tuple[str, ...],
    subject: Referent | None = None,
    last: bool = True,
    unlike: Referent | None = None,
) -> tuple[Phrase, Referent]:
    """A noun phrase of one of `kinds`. It is a subject, unless the `subject` of its own clause is given.

    Only the `last` phrase of a clause may end in an open clause, which would seem to own whatever came next.
    A pronoun refers neither to the subject nor to `unlike`.
    """
    kind, case = scene.pick(kinds), nouns.OBJECT if subject else nouns.SUBJECT
    if kind in quantities.MEASURES:
        return quantities.measure(scene, box, kind)
    if kind in _PRONOMINAL:
        known = nouns.antecedent(scene, box, kinds, unlike or subject)
        if known and scene.chance(0.15 if subject else 0.5):
            return [nouns.pronoun(known, box, case)], known
        if known and known.gender and " " in known.name and scene.chance(0.3):
            return [names.surname(known, box)], known
        if not subject and scene.chance(0.1 if kind == "person" else 0.03):
            return _mention(scene, *nouns.unresolved(scene, box, kind, case))
    if kind in _PRONOMINAL and scene.grows(0.04):
        return _mention(scene, *partitives.portion(scene, box, kind))
    if kind != "job" and scene.grows(0.06):
        return _mention(scene, *_list(scene, box, kind))
    return _described(scene, box, kind, last, 0.3 if last else 0.08)


def predicative(
    scene: Scene, box: Box, kind: str, subject: Referent, last: bool, determiner: str = ""
) -> tuple[Phrase, Referent]:
    """What someone or something is said to be, as in `is a bank in Ohio` or `as head of the firm`."""
    restricted = scene.chance(0.8)
    determiner = determiner or scene.one_of("a*2|the|none*2" if kind == "job" else "a*3|the" if restricted else "a")
    determiner = "none" if subject.plural and determiner == "a" else determiner
    alike = subject.concept if kind == subject.kind and (kind == "place" or scene.chance(0.5)) else ""
    phrase, referent = nouns.common(scene, box, kind, restricted, determiner, subject.plural, alike)
    if restricted:
        phrase += _restriction(scene, box, referent, last, 0.15 if kind == "job" else 0.55)
    return phrase, referent


def _mention(scene: Scene, phrase: Phrase, referent: Referent) -> tuple[Phrase, Referent]:
    scene.mentioned.append(referent)
    return phrase, referent


def _described(scene: Scene, box: Box, kind: str, last: bool, aside: float) -> tuple[Phrase, Referent]:
    named = scene.chance(scene.lexicon.kinds[kind].named)
    restricted = not named and scene.grows(0.8 if kind == "action" else 0.42)
    phrase, referent = names.name(scene, box, kind) if named else nouns.common(scene, box, kind, restricted)
    scene.mentioned.append(referent)
    events = scene.counts["e"]
    if not named and not restricted and scene.chance(0.012):
        return [Word("“"), *phrase, Word("”")], referent
    if restricted:
        phrase += _restriction(scene, box, referent, last, 0.15 if kind == "action" else 0.4)
    elif not named and not referent.plural and kind in ("org", "work") and scene.chance(0.1):
        phrase += names.close_name(scene, referent) if phrase[0].text == "the" else []
    elif named and kind == "person" and scene.grows(0.08):
        phrase += _prepositional(scene, box, referent, Slot("of", "Of", ("org",)), last=False)
    if events == scene.counts["e"] and scene.grows(aside * (1.2 if named else 0.5)):
        with scene.nested():
            phrase += _aside(scene, box, referent)
    return phrase, referent


def _restriction(scene: Scene, box: Box, referent: Referent, last: bool, clausal: float) -> Phrase:
    """A prepositional phrase, a relative clause, or the one and then the other."""
    options = [slot for slot in scene.lexicon.kinds[referent.kind].phrases if last or not slot.clausal]
    with scene.nested():
        if last and scene.chance(clausal):
            slot = scene.pick(options) if options and scene.chance(0.15) else None
            before = _prepositional(scene, box, referent, slot, last=False) if slot and not slot.clausal else []
            return before + relatives.relative(scene, box, referent, commas=False)
        return _prepositional(scene, box, referent, scene.pick(options), last) if options else []


def _prepositional(scene: Scene, box: Box, head: Referent, slot: Slot, last: bool) -> Phrase:
    word = Word(slot.preposition)
    if slot.preposition == "that":
        phrase, content = clauses.proposition(scene, box, word, "")
        return [word.evoke(box, f"{slot.role} {head} {content}"), *phrase]
    if slot.clausal:
        event = Event.nonfinite(scene, box, "base")
        frame = clauses.frame_for(scene, "org", clauses.is_deed)
        phrase = clauses.predicate(scene, event, frame, Referent("", box, "org"))
        return [word.evoke(box, f"{slot.role} {head} {event}"), *phrase]
    if slot.preposition == "between":
        phrase, dependent = _list(scene, box, scene.pick(slot.kinds))
    else:
        phrase, dependent = _described(scene, box, scene.pick(slot.kinds), last, 0.1 if last else 0)
    if slot.preposition == "near":
        return [adjuncts.vicinity(scene, box, head.variable, dependent), *phrase]
    return [word.evoke(box, nouns.link(slot.role, head, dependent)), *phrase]


def _aside(scene: Scene, box: Box, referent: Referent) -> Phrase:
    """What is said of a referent between commas or brackets."""
    comma, kind, phrase = Word(","), referent.kind, []
    if kind == "person" and referent.name and scene.chance(0.15):
        phrase = [comma, quantities.age(scene, box, referent)]
        return phrase + (_aside(scene, box, referent) if scene.chance(0.4) else plain(","))
    if referent.concept == "city.n.01" and scene.chance(0.55):
        phrase, around = names.name(scene, box, "territory")
        comma.evoke(box, f"PartOf {referent} {around}")
    elif kind in _DESCRIBED and not referent.plural and scene.chance(0.5 if referent.name else 0.25):
        if referent.name:
            phrase, same = predicative(scene, box, "job" if kind == "person" else kind, referent, last=True)
        else:
            phrase, same = names.name(scene, box, kind, bare=kind == "person")
        comma.evoke(box, f"EQU {referent} {same}")
    elif referent.plural and kind in _DESCRIBED and scene.chance(0.4):
        phrase, part = _list(scene, box, kind) if scene.chance(0.6) else nouns.simple(scene, box, kind)
        phrase.insert(0, Word(scene.one_of("including*2|such as")).evoke(box, f"Sub {referent} {part}"))
    else:
        phrase = relatives.relative(scene, box, referent, commas=True)
        if scene.chance(0.08):
            opening, closing = plain(scene.one_of("( )*2|— —|– –|- -"))
            return [opening, *phrase, closing]
    return [comma, *phrase, Word(",")]


def _list(scene: Scene, box: Box, kind: str) -> tuple[Phrase, Referent]:
    group, phrase, conjunction = scene.variable("x"), [], Word(scene.one_of("and*20|as well as"))
    conjunction.evoke(box, f"REF {group}", f"entity.n.01 {group}")
    size, named = scene.pick([2, 2, 2, 3, 3, 4]), scene.chance(1.3 * scene.lexicon.kinds[kind].named)
    bare = scene.chance(0.5) and kind not in ("place", "event")
    for position in range(1, size + 1):
        with scene.nested(0.5):
            if named and scene.chance(0.9):
                words, member = names.name(scene, box, kind)
            else:
                words, member = nouns.common(scene, box, kind, False, "none" if bare else "", bare or None)
        conjunction.evoke(box, f"Sub {group} {member}")
        if position == size:
            phrase += [*plain("," if size > 2 and scene.chance(0.35) else ""), conjunction]
        elif position > 1:
            phrase += plain(",")
        phrase += words
    return phrase, Referent(group, box, kind, plural=True)
