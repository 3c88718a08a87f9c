"""Whole noun phrases: a head with its prepositional phrases, appositions and relative clauses, or a list of heads."""

from drsalign.composition import clauses, names, nouns, quantities, relatives
from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.lexicon import Slot
from drsalign.composition.tense import Event

_PRONOMINAL = ("person", "org", "work", "building", "plan", "vehicle", "goods", "document")
_DESCRIBED = ("person", "org", "place", "work", "building", "event")
_MULTITUDES = {"dozens": 24, "hundreds": 200, "thousands": 2000, "millions": 2_000_000}
"""The least that each can mean: two of its unit."""


def argument(
    discourse: Discourse,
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
    kind, case = discourse.pick(kinds), nouns.OBJECT if subject else nouns.SUBJECT
    if kind in quantities.MEASURES:
        return quantities.measure(discourse, box, kind)
    if kind in _PRONOMINAL:
        known = nouns.antecedent(discourse, box, kinds, unlike or subject)
        if known and discourse.chance(0.15 if subject else 0.5):
            return [nouns.pronoun(known, box, case)], known
        if known and known.gender and " " in known.name and discourse.chance(0.3):
            return [names.surname(known, box)], known
    if kind in _PRONOMINAL and not subject and discourse.chance(0.1 if kind == "person" else 0.03):
        phrase, referent = nouns.unresolved(discourse, box, kind, case)
    elif kind in _PRONOMINAL and discourse.grows(0.04):
        phrase, referent = _portion(discourse, box, kind)
    elif kind != "job" and discourse.grows(0.06):
        phrase, referent = _list(discourse, box, kind)
    else:
        return _described(discourse, box, kind, last, aside=0.3 if last else 0.08)
    discourse.mentioned.append(referent)
    return phrase, referent


def predicative(
    discourse: Discourse, box: Box, kind: str, subject: Referent, last: bool, determiner: str = ""
) -> tuple[Phrase, Referent]:
    """What someone or something is said to be, as in `is a bank in Ohio` or `as head of the firm`."""
    restricted = discourse.chance(0.8)
    determiner = determiner or discourse.one_of("a*2|the|none*2" if kind == "job" else "a*3|the" if restricted else "a")
    determiner = "none" if subject.plural and determiner == "a" else determiner
    alike = subject.concept if kind == subject.kind and (kind == "place" or discourse.chance(0.5)) else None
    phrase, referent = nouns.common(discourse, box, kind, restricted, determiner, subject.plural, alike)
    if restricted:
        phrase += _restriction(discourse, box, referent, last, 0.15 if kind == "job" else 0.55)
    return phrase, referent


def _described(discourse: Discourse, box: Box, kind: str, last: bool, aside: float) -> tuple[Phrase, Referent]:
    named = discourse.chance(discourse.lexicon.kinds[kind].named)
    restricted = not named and discourse.grows(0.8 if kind == "action" else 0.42)
    phrase, referent = names.name(discourse, box, kind) if named else nouns.common(discourse, box, kind, restricted)
    discourse.mentioned.append(referent)
    events = discourse.counts["e"]
    if not named and not restricted and discourse.chance(0.012):
        return [Word("“"), *phrase, Word("”")], referent
    if restricted:
        phrase += _restriction(discourse, box, referent, last, 0.15 if kind == "action" else 0.4)
    elif not named and not referent.plural and kind in ("org", "work") and discourse.chance(0.1):
        phrase += names.close_name(discourse, referent) if phrase[0].text == "the" else []
    elif named and kind == "person" and discourse.grows(0.08):
        phrase += _prepositional(discourse, box, referent, Slot("of", "Of", ("org",)), last=False)
    if events == discourse.counts["e"] and discourse.grows(aside * (1.2 if named else 0.5)):
        with discourse.nested():
            phrase += _aside(discourse, box, referent)
    return phrase, referent


def _restriction(discourse: Discourse, box: Box, referent: Referent, last: bool, clausal: float) -> Phrase:
    """A prepositional phrase, a relative clause, or the one and then the other."""
    options = [slot for slot in discourse.lexicon.kinds[referent.kind].phrases if last or not slot.clausal]
    with discourse.nested():
        if last and discourse.chance(clausal):
            slot = discourse.pick(options) if options and discourse.chance(0.15) else None
            before = _prepositional(discourse, box, referent, slot, last=False) if slot and not slot.clausal else []
            return before + relatives.relative(discourse, box, referent, commas=False)
        return _prepositional(discourse, box, referent, discourse.pick(options), last) if options else []


def _prepositional(discourse: Discourse, box: Box, head: Referent, slot: Slot, last: bool) -> Phrase:
    word = Word(slot.preposition)
    if slot.preposition == "that":
        phrase, content = clauses.proposition(discourse, box, word, "")
        return [word.evoke(box, f"{slot.role} {head} {content}"), *phrase]
    if slot.clausal:
        event = Event.bare(discourse, box, "base")
        phrase = clauses.verb_phrase(discourse, event, Referent("", box, "org"), clauses.is_deed)
        return [word.evoke(box, f"{slot.role} {head} {event}"), *phrase]
    if slot.preposition == "between":
        phrase, dependent = _list(discourse, box, discourse.pick(slot.kinds))
    else:
        phrase, dependent = _described(discourse, box, discourse.pick(slot.kinds), last, 0.1 if last else 0)
    return [nouns.preposition(discourse, box, slot, head.link(slot.role, dependent)), *phrase]


def _aside(discourse: Discourse, box: Box, referent: Referent) -> Phrase:
    """What is said of a referent between commas or brackets."""
    comma, kind, phrase = Word(","), referent.kind, []
    if kind == "person" and referent.name and discourse.chance(0.15):
        phrase = [comma, quantities.age(discourse, box, referent)]
        return phrase + (_aside(discourse, box, referent) if discourse.chance(0.4) else plain(","))
    if referent.concept == "city.n.01" and discourse.chance(0.55):
        phrase, around = names.name(discourse, box, "territory")
        comma.evoke(box, f"PartOf {referent} {around}")
    elif kind in _DESCRIBED and not referent.plural and discourse.chance(0.5 if referent.name else 0.25):
        if referent.name:
            phrase, same = predicative(discourse, box, "job" if kind == "person" else kind, referent, last=True)
        else:
            phrase, same = names.name(discourse, box, kind, bare=kind == "person")
        comma.evoke(box, f"EQU {referent} {same}")
    elif referent.plural and kind in _DESCRIBED and discourse.chance(0.4):
        phrase, part = _list(discourse, box, kind) if discourse.chance(0.6) else nouns.simple(discourse, box, kind)
        phrase.insert(0, Word(discourse.one_of("including*2|such as")).evoke(box, f"Sub {referent} {part}"))
    else:
        phrase = relatives.relative(discourse, box, referent, commas=True)
        if discourse.chance(0.08):
            opening, closing = plain(discourse.one_of("( )*2|— —|– –|- -"))
            return [opening, *phrase, closing]
    return [comma, *phrase, Word(",")]


def _list(discourse: Discourse, box: Box, kind: str) -> tuple[Phrase, Referent]:
    group, phrase, conjunction = discourse.variable("x"), [], Word(discourse.one_of("and*20|as well as"))
    conjunction.evoke(box, f"REF {group}", f"entity.n.01 {group}")
    # A list is of names more often than one thing is named, and then nearly all of it is.
    named = 0.9 if discourse.chance(1.3 * discourse.lexicon.kinds[kind].named) else 0
    size, bare = discourse.pick([2, 2, 2, 3, 3, 4]), discourse.chance(0.5) and kind not in ("place", "event")
    for position in range(1, size + 1):
        with discourse.nested(0.5):
            words, member = nouns.simple(discourse, box, kind, named, "none" if bare else "", plural=bare or None)
        conjunction.evoke(box, f"Sub {group} {member}")
        if position == size:
            phrase += [*plain("," if size > 2 and discourse.chance(0.35) else ""), conjunction]
        elif position > 1:
            phrase += plain(",")
        phrase += words
    return phrase, Referent(group, box, kind, plural=True)


def _portion(discourse: Discourse, box: Box, kind: str) -> tuple[Phrase, Referent]:
    """As in `one of the banks`, `40% of voters` and `thousands of workers`."""
    style = discourse.one_of("one*3|some|many|number|percent|multitude*3")
    phrase, whole = nouns.common(
        discourse, box, kind, determiner="none" if style == "multitude" else "the", plural=True
    )
    if style == "multitude":
        text, least = discourse.pick(list(_MULTITUDES.items()))
        of = discourse.introduce(Word("of"), box, f"Quantity {whole} ?x", "quantity.n.01 ?x", f'LES "{least}" ?x')
        return [Word(text), of, *phrase], whole
    if style == "percent":
        start, part = quantities.measure(discourse, box, "percent")
    else:
        part = Referent(discourse.variable("x"), box, kind)
        start = quantities.count(discourse, box, part.variable) if style == "number" else [Word(style)]
        start[0].evoke(box, f"REF {part}")
        start[-1].evoke(box, f"entity.n.01 {part}")
    if quantity := {"one": "1", "many": "+"}.get(style):
        start[-1].evoke(box, f'Quantity {part} "{quantity}"')
    of = Word("of").evoke(box, f"SubOf {part} {whole}")
    return [*start, of, *phrase], Referent(part.variable, box, kind, plural=style != "one")
