"""Sentences and short texts: clauses joined by conjunctions, participles, quotation and full stops."""

from drsalign.composition import adjuncts, arguments, clauses, nouns
from drsalign.composition.clauses import Statement, statement
from drsalign.composition.discourse import RELATIONS, Discourse, Referent
from drsalign.composition.fragments import Box, Phrase, Word, capitalised, plain
from drsalign.composition.lexicon import Frame, entries
from drsalign.composition.tense import Event

_TIMES = {"after": "TPR {1} {0}", "before": "TPR {0} {1}", "until": "Finish {2} {1}", "since": "Start {2} {1}"}
_REPORTING = [
    Frame.of(entry, "Agent:agent")
    for entry in entries("say*14 add.02*2 write.02 explain warn report.02 announce argue note recall", "v")
]
_THERE_IS = Frame.of(entries("be.03", "v")[0], "Theme:any")


def text(discourse: Discourse) -> Phrase:
    """One sentence, or now and then two or three."""
    phrase, box = sentence(discourse, discourse.box())
    for _ in range(discourse.pick([0] * 22 + [1, 1, 2])):
        stop, box = discourse.join(".", box)
        more, box = sentence(discourse, box)
        phrase += [stop, *more]
    if phrase[-1].text == "”" and discourse.chance(0.7):
        return [*phrase[:-1], Word("."), phrase[-1]]
    return phrase + plain("." if discourse.chance(0.96) else "")


def sentence(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    """A sentence without its full stop, and the box from which the text goes on."""
    builders = [_complex] * 28 + [_opening_clause] * 4 + [_reported] * 6 + [_opening_participle] * 2
    phrase, box = discourse.pick([*builders, _conditional, _according, _existential])(discourse, box)
    if discourse.chance(0.05) and phrase[0].text != "“":
        phrase = (
            plain(discourse.one_of("however ,*3|but*3|meanwhile ,|and|yet|later ,|instead ,|in addition ,")) + phrase
        )
    return capitalised(phrase), box


def extended(discourse: Discourse, main: Statement) -> tuple[Phrase, Box]:
    """A clause, perhaps with a subordinate one after it."""
    if main.embeds or not discourse.grows(0.5):
        return main.phrase, main.box
    more, box = discourse.pick([_subordinate] * 5 + [_participle] * 4 + [_purpose] * 2 + [_absolute])(discourse, main)
    return main.phrase + more, box


def _complex(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    phrase, box = extended(discourse, statement(discourse, box, fronting=0.2))
    if discourse.grows(0.2):
        conjunction, box = discourse.join(discourse.one_of("and*6|but*6|so|;"), box)
        more, box = _any_clause(discourse, box)
        phrase += [*plain("," if discourse.chance(0.7) else ""), conjunction, *more]
    return phrase, box


def _any_clause(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    if discourse.gold.sentences and discourse.chance(0.2):
        return discourse.pick(discourse.gold.sentences).placed(discourse.variable, box), box
    clause = statement(discourse, box, fronting=0.05)
    return clause.phrase, clause.box


def _order(conjunction: Word, main: Event, other: Event) -> None:
    if conjunction.text in _TIMES and main.time and other.time and main.box.sees(other.outer):
        conjunction.evoke(main.box, _TIMES[conjunction.text].format(main.time, other.time, main))


def _subordinate(discourse: Discourse, main: Statement) -> tuple[Phrase, Box]:
    """A clause after the main one. Gold keeps a clause of time in the main one's box."""
    word = Word(
        discourse.one_of("because*5|after*5|when*4|as*2|while*2|before*2|until|since|although|though|even though")
    )
    comma = plain("," if discourse.chance(0.7 if "though" in word.text else 0.2) else "")
    if word.text in RELATIONS:
        phrase, box = _any_clause(discourse, discourse.subordinate(word, main.box, RELATIONS[word.text]))
        return [*comma, word, *phrase], box
    clause = statement(discourse, main.box, plain_tense=discourse.chance(0.8))
    _order(word, main.event, clause.event)
    return [*comma, word, *clause.phrase], clause.box


def _opening_clause(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    word = Word(discourse.one_of("although*4|when*4|after*4|while*2|as*2|because|before|though|since"))
    below = discourse.subordinate(word, box, "EXPLANATION") if word.text == "because" else box
    with discourse.nested():
        first = statement(discourse, below, plain_tense=word.text not in RELATIONS)
    contrast = RELATIONS.get(word.text) == "CONTRAST"
    main = statement(discourse, discourse.subordinate(word, first.box, "CONTRAST") if contrast else box)
    _order(word, main.event, first.event)
    return [word, *first.phrase, *plain("," if discourse.chance(0.9) else ""), *main.phrase], main.box


def _conditional(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    word = Word("if")
    condition = discourse.subordinate(word, box, "CONDITION")
    consequence = discourse.subordinate(word, condition, "CONSEQUENCE")
    discourse.past = False
    if discourse.chance(0.5):
        return [*statement(discourse, consequence).phrase, word, *statement(discourse, condition).phrase], box
    return [word, *statement(discourse, condition).phrase, Word(","), *statement(discourse, consequence).phrase], box


def _gerund(discourse: Discourse, box: Box, subject: Referent) -> tuple[Phrase, Event]:
    event = Event.bare(discourse, box, "ing", timed=True)
    phrase = clauses.verb_phrase(
        discourse, event, subject, lambda f: not f.adjectival and (not f.passive or discourse.chance(0.3))
    )
    event.timed(next(word for word in phrase if word.text.endswith("ing")))
    return phrase, event


def _participle(discourse: Discourse, main: Statement) -> tuple[Phrase, Box]:
    """As in `, killing two people` and `after leaving Ohio`."""
    word = Word(discourse.one_of(",*7|after*4|before|while|by*2"))
    box = discourse.subordinate(word, main.box, "CONTINUATION") if word.text == "," else main.box
    phrase, event = _gerund(discourse, box, main.subject)
    _order(word, main.event, event)
    if word.text == "by":
        word.evoke(main.event.box, f"Manner {main.event} {event}")
    return [word, *phrase], box


def _absolute(discourse: Discourse, main: Statement) -> tuple[Phrase, Box]:
    """As in `, with prices rising`."""
    word, box = discourse.join("with", main.box)
    words, subject = nouns.simple(discourse, box, discourse.one_of("person*2|org*2|level"))
    return [Word(","), word, *words, *_gerund(discourse, box, subject)[0]], box


def _opening_participle(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    """As in `Founded in 1998, the firm` and `After leaving Ohio, she`."""
    kind = discourse.one_of("person*4|org*3|building|work")
    words, subject = nouns.simple(discourse, box, kind)
    main = Event.finite(discourse, box)
    with discourse.nested():
        if discourse.chance(0.45):
            frame = clauses.frame_for(discourse, kind, lambda frame: frame.passive)
            event = Event.bare(discourse, box, "participle" if frame.passive else "ing")
            opening = clauses.predicate(discourse, event, frame, subject, reduced=True)
        else:
            opening, event = _gerund(discourse, box, subject)
            opening[:0] = plain(discourse.one_of("after*3|before|while||"))
            _order(opening[0], main, event)
    discourse.mentioned.insert(0, subject)
    return extended(
        discourse,
        clauses.predicates(discourse, [*opening, Word(","), *words], subject, main, clauses.frame_for(discourse, kind)),
    )


def _purpose(discourse: Discourse, main: Statement) -> tuple[Phrase, Box]:
    if main.subject.kind not in ("person", "org"):
        return _subordinate(discourse, main)
    opening, event = plain(discourse.one_of("to*5|in order to")), Event.bare(discourse, main.event.box, "base")
    opening[-1].evoke(event.box, f"Goal {main.event} {event}")
    return opening + clauses.verb_phrase(discourse, event, main.subject, clauses.is_deed), main.box


def _reported(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    """What was said, in quotation marks or not, and then who said it."""
    content, quoted = discourse.box(box), discourse.chance(0.55)
    if quoted and discourse.chance(0.5):
        we = Referent('"speaker"', content, "person", plural=True)
        frame = clauses.frame_for(discourse, "org")
        said = [Word("we"), *clauses.predicate(discourse, Event.finite(discourse, content), frame, we)]
        discourse.mentioned.clear()
    else:
        said = _any_clause(discourse, content)[0] if quoted else _complex(discourse, content)[0]
    said = [Word("“"), *capitalised(said), *plain(", ”")] if quoted else [*said, Word(",")]
    event, inverted = Event.bare(discourse, box, "past", timed=True), discourse.chance(0.4)
    # A long speaker goes after the verb, and a short one before it.
    with discourse.nested(1.5 if inverted else 0.4):
        words, speaker = arguments.argument(discourse, box, ("person", "person", "org"), last=inverted)
    _, verb = clauses.main_verb(event, discourse.pick(_REPORTING), speaker, [])
    verb.evoke(box, f"Topic {event} {clauses.attribution(discourse, box, verb, content)}")
    if inverted and (len(words) > 1 or not words[0].text.islower()):
        return [*said, verb, *words], box
    phrase = [*said, *words, verb]
    if discourse.chance(0.4):
        phrase += adjuncts.trailing(discourse, event, discourse.one_of("when|circumstance"), speaker, True, {"Agent"})
    if discourse.grows(0.15):
        more, box = _participle(discourse, Statement(phrase, speaker, event))
        phrase += more
    return phrase, box


def _according(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    content, s, word, first = discourse.box(box), discourse.variable("s"), Word("according"), discourse.chance(0.5)
    topic = clauses.attribution(discourse, box, word, content)
    word.evoke(box, f"REF {s}", f"according.a.02 {s}", f"Topic {s} {topic}")
    said = [] if first else statement(discourse, content).phrase
    words, source = arguments.argument(discourse, box, ("person", "org", "document"), Referent("", box, ""), not first)
    credit = [word, Word("to").evoke(box, f"Source {s} {source}"), *words]
    return ([*credit, Word(","), *statement(discourse, content).phrase] if first else [*said, Word(","), *credit]), box


def _existential(discourse: Discourse, box: Box) -> tuple[Phrase, Box]:
    event = Event.bare(discourse, box, "past" if discourse.past else "present", timed=True)
    kind, plural = discourse.one_of("person|building|problem|event|org|document|crime"), discourse.chance(0.6)
    determiner = discourse.one_of("number*2|several|many") if plural else "a"
    words, theme = nouns.common(discourse, box, kind, restricted=True, determiner=determiner, plural=plural)
    _, verb = clauses.main_verb(event, _THERE_IS, theme, [])
    where, place = nouns.simple(discourse, box, "place")
    phrase = [Word("there"), verb, *words, Word("in").evoke(box, f"Location {event} {place}"), *where]
    more, box = _subordinate(discourse, Statement(phrase, theme, event))
    return phrase + more, box
