"""Sentences and short texts: clauses joined by conjunctions, participles, quotation and full stops."""

from drsalign.composition import adjuncts, arguments, clauses, nouns
from drsalign.composition.clauses import Statement, statement
from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, capitalised, plain
from drsalign.composition.inflection import conjugate
from drsalign.composition.lexicon import entries
from drsalign.composition.tense import Event

_RELATIONS = {
    **dict.fromkeys(("and", ";"), "CONTINUATION"),
    **dict.fromkeys(("but", "although", "though", "even though", "whereas"), "CONTRAST"),
    "because": "EXPLANATION",
    "so": "RESULT",
}
_TIMES = {"after": "TPR {1} {0}", "before": "TPR {0} {1}", "until": "Finish {2} {1}", "since": "Start {2} {1}"}
_REPORTING = entries("say*14 add.02*2 write.02 explain warn report.02 announce argue note recall", "v")


def text(scene: Scene) -> Phrase:
    """One sentence, or now and then two or three."""
    phrase, box = sentence(scene, scene.box())
    for _ in range(scene.pick([0] * 22 + [1, 1, 2])):
        phrase += (stop := plain("."))
        more, box = sentence(scene, scene.subordinate(stop[0], box, "CONTINUATION"))
        phrase += more
    if phrase[-1].text == "”" and scene.chance(0.7):
        return [*phrase[:-1], Word("."), phrase[-1]]
    return phrase + plain("." if scene.chance(0.96) else "")


def sentence(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    """A sentence without its full stop, and the box from which the text goes on."""
    builders = [_complex] * 28 + [_opening_clause] * 4 + [_reported] * 6 + [_opening_participle] * 2
    phrase, box = scene.pick([*builders, _conditional, _according, _existential])(scene, box)
    if scene.chance(0.05) and phrase[0].text != "“":
        phrase = plain(scene.one_of("however ,*3|but*3|meanwhile ,|and|yet|later ,|instead ,|in addition ,")) + phrase
    return capitalised(phrase), box


def extended(scene: Scene, main: Statement) -> tuple[Phrase, Box]:
    """A clause, perhaps with a subordinate one after it."""
    if main.embeds or not scene.grows(0.5):
        return main.phrase, main.box
    more, box = scene.pick([_subordinate] * 5 + [_participle] * 4 + [_purpose] * 2 + [_absolute])(scene, main)
    return main.phrase + more, box


def _complex(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    phrase, box = extended(scene, statement(scene, box, fronting=0.2))
    if scene.grows(0.2):
        conjunction = Word(scene.one_of("and*6|but*6|so|;"))
        more, box = _any_clause(scene, scene.subordinate(conjunction, box, _RELATIONS[conjunction.text]))
        phrase += [*plain("," if scene.chance(0.7) else ""), conjunction, *more]
    return phrase, box


def _any_clause(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    if scene.harvest.sentences and scene.chance(0.2):
        return scene.pick(scene.harvest.sentences).placed(scene.variable, box), box
    clause = statement(scene, box, fronting=0.05)
    return clause.phrase, clause.box


def _order(conjunction: Word, main: Event, other: Event) -> None:
    if conjunction.text in _TIMES and main.time and other.time and main.box.sees(other.outer):
        conjunction.evoke(main.box, _TIMES[conjunction.text].format(main.time, other.time, main))


def _subordinate(scene: Scene, main: Statement) -> tuple[Phrase, Box]:
    """A clause after the main one. Gold keeps a clause of time in the main one's box."""
    word = Word(scene.one_of("because*5|after*5|when*4|as*2|while*2|before*2|until|since|although|though|even though"))
    comma = plain("," if scene.chance(0.7 if "though" in word.text else 0.2) else "")
    if word.text in _RELATIONS:
        phrase, box = _any_clause(scene, scene.subordinate(word, main.box, _RELATIONS[word.text]))
        return [*comma, word, *phrase], box
    clause = statement(scene, main.box, plain_tense=scene.chance(0.8))
    _order(word, main.event, clause.event)
    return [*comma, word, *clause.phrase], clause.box


def _opening_clause(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    word = Word(scene.one_of("although*4|when*4|after*4|while*2|as*2|because|before|though|since"))
    below = scene.subordinate(word, box, "EXPLANATION") if word.text == "because" else box
    with scene.nested():
        first = statement(scene, below, plain_tense=word.text not in _RELATIONS)
    contrast = _RELATIONS.get(word.text) == "CONTRAST"
    main = statement(scene, scene.subordinate(word, first.box, "CONTRAST") if contrast else box)
    _order(word, main.event, first.event)
    return [word, *first.phrase, *plain("," if scene.chance(0.9) else ""), *main.phrase], main.box


def _conditional(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    word = Word("if")
    condition = scene.subordinate(word, box, "CONDITION")
    consequence = scene.subordinate(word, condition, "CONSEQUENCE")
    scene.past = False
    if scene.chance(0.5):
        return [*statement(scene, consequence).phrase, word, *statement(scene, condition).phrase], box
    return [word, *statement(scene, condition).phrase, Word(","), *statement(scene, consequence).phrase], box


def _gerund(scene: Scene, box: Box, subject: Referent) -> tuple[Phrase, Event]:
    event = Event.nonfinite(scene, box, "ing")
    frame = clauses.frame_for(scene, subject.kind, lambda f: not f.adjectival and (not f.passive or scene.chance(0.3)))
    event.time = scene.variable("t")
    phrase = clauses.predicate(scene, event, frame, subject)
    carrier = next(word for word in phrase if word.text.endswith("ing"))
    event.timed(carrier)
    return phrase, event


def _participle(scene: Scene, main: Statement) -> tuple[Phrase, Box]:
    """As in `, killing two people` and `after leaving Ohio`."""
    word = Word(scene.one_of(",*7|after*4|before|while|by*2"))
    box = scene.subordinate(word, main.box, "CONTINUATION") if word.text == "," else main.box
    phrase, event = _gerund(scene, box, main.subject)
    _order(word, main.event, event)
    if word.text == "by":
        word.evoke(main.event.box, f"Manner {main.event} {event}")
    return [word, *phrase], box


def _absolute(scene: Scene, main: Statement) -> tuple[Phrase, Box]:
    """As in `, with prices rising`."""
    word = Word("with")
    box = scene.subordinate(word, main.box, "CONTINUATION")
    words, subject = nouns.simple(scene, box, scene.one_of("person*2|org*2|level"))
    return [Word(","), word, *words, *_gerund(scene, box, subject)[0]], box


def _opening_participle(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    """As in `Founded in 1998, the firm` and `After leaving Ohio, she`."""
    kind = scene.one_of("person*4|org*3|building|work")
    words, subject = nouns.simple(scene, box, kind)
    main = Event.finite(scene, box)
    with scene.nested():
        if scene.chance(0.45):
            frame = clauses.frame_for(scene, kind, lambda frame: frame.passive)
            event = Event.nonfinite(scene, box, "participle" if frame.passive else "ing")
            opening = clauses.predicate(scene, event, frame, subject, reduced=True)
        else:
            opening, event = _gerund(scene, box, subject)
            opening[:0] = plain(scene.one_of("after*3|before|while||"))
            _order(opening[0], main, event)
    scene.mentioned.insert(0, subject)
    return extended(
        scene, clauses.predicates(scene, [*opening, Word(","), *words], subject, main, clauses.frame_for(scene, kind))
    )


def _purpose(scene: Scene, main: Statement) -> tuple[Phrase, Box]:
    if main.subject.kind not in ("person", "org"):
        return _subordinate(scene, main)
    opening, event = plain(scene.one_of("to*5|in order to")), Event.nonfinite(scene, main.event.box, "base")
    opening[-1].evoke(event.box, f"Goal {main.event} {event}")
    frame = clauses.frame_for(scene, main.subject.kind, clauses.is_deed)
    return opening + clauses.predicate(scene, event, frame, main.subject), main.box


def _reported(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    """What was said, in quotation marks or not, and then who said it."""
    content, quoted = scene.box(box), scene.chance(0.55)
    if quoted and scene.chance(0.5):
        we = Referent('"speaker"', content, "person", plural=True)
        said = [
            Word("we"),
            *clauses.predicate(scene, Event.finite(scene, content), clauses.frame_for(scene, "org"), we),
        ]
        scene.mentioned.clear()
    else:
        said = _any_clause(scene, content)[0] if quoted else _complex(scene, content)[0]
    said = [Word("“"), *capitalised(said), *plain(", ”")] if quoted else [*said, Word(",")]
    entry, event = scene.pick(_REPORTING), Event.nonfinite(scene, box, "past")
    event.time, inverted = scene.variable("t"), scene.chance(0.4)
    with scene.nested(1.5 if inverted else 0.4):
        words, speaker = arguments.argument(scene, box, ("person", "person", "org"), last=inverted)
    verb = event.timed(Word(conjugate(entry.text, "past"))).evoke(box, f'TPR {event.time} "now"')
    topic = clauses.attribution(scene, box, verb, content)
    verb.evoke(box, f"REF {event}", f"{entry.concept} {event}", f"Agent {event} {speaker}", f"Topic {event} {topic}")
    if inverted and (len(words) > 1 or not words[0].text.islower()):
        return [*said, verb, *words], box
    phrase = [*said, *words, verb]
    if scene.chance(0.4):
        phrase += adjuncts.trailing(scene, event, scene.one_of("when|circumstance"), speaker, True, {"Agent"})
    if scene.grows(0.15):
        more, box = _participle(scene, Statement(phrase, speaker, event))
        phrase += more
    return phrase, box


def _according(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    content, s, word, first = scene.box(box), scene.variable("s"), Word("according"), scene.chance(0.5)
    topic = clauses.attribution(scene, box, word, content)
    word.evoke(box, f"REF {s}", f"according.a.02 {s}", f"Topic {s} {topic}")
    said = [] if first else statement(scene, content).phrase
    words, source = arguments.argument(scene, box, ("person", "org", "document"), Referent("", box, ""), not first)
    credit = [word, Word("to").evoke(box, f"Source {s} {source}"), *words]
    return ([*credit, Word(","), *statement(scene, content).phrase] if first else [*said, Word(","), *credit]), box


def _existential(scene: Scene, box: Box) -> tuple[Phrase, Box]:
    event, plural = Event.nonfinite(scene, box, "past" if scene.past else "present"), scene.chance(0.6)
    event.time, kind = scene.variable("t"), scene.one_of("person|building|problem|event|org|document|crime")
    words, theme = nouns.common(
        scene, box, kind, True, scene.one_of("number*2|several|many") if plural else "a", plural
    )
    verb = event.timed(Word(conjugate("be", event.form, plural)))
    verb.evoke(box, f'{"TPR" if scene.past else "EQU"} {event.time} "now"', f"REF {event}")
    verb.evoke(box, f"be.v.03 {event}", f"Theme {event} {theme}")
    where, place = nouns.simple(scene, box, "place")
    phrase = [Word("there"), verb, *words, Word("in").evoke(box, f"Location {event} {place}"), *where]
    more, box = _subordinate(scene, Statement(phrase, theme, event))
    return phrase + more, box
