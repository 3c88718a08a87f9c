"""Why a triple is no plain fact. Words count beside boxes: the PMB has no mood, and a parser may drop a `not`."""

from drsalign.drs import Span
from drsalign.extraction.individuals import MAX_TIES, PROPOSITION, Individual, Tie
from drsalign.extraction.scope import Context, Scope, Scopes, joined
from drsalign.extraction.surroundings import Surroundings
from drsalign.extraction.triple import Mention, Triple
from drsalign.text import english

_CUES = (
    dict.fromkeys(english.NEGATORS | {"almost", "nearly"}, Context.NEGATION)
    | dict.fromkeys(english.POSSIBILITY_MODALS, Context.POSSIBILITY)
    | dict.fromkeys(english.NECESSITY_MODALS, Context.NECESSITY)
)
"""The context that each word gives to a predicate that follows it."""


def inherited_scope(roles: list[Tie], scopes: Scopes) -> Scope:
    """An event at the top, such as a presupposed one, is no more real than its participants."""
    unnamed = [role for role in roles if role.label != "Time" and not role.other.names]
    boxes = [role.term.home for role in unnamed if role.term.home and not role.other.constant]
    boxes += [clause.box for role in unnamed for clause in role.term.concepts[1:MAX_TIES]]
    return joined(*(scopes[box] for box in boxes))


def context_of(triple: Triple, predicate: Individual, roles: list[Tie], subject: Tie | None) -> Scope:
    """The contexts that a triple has from its boxes, with those that its words, roles and tense show."""
    text, context = predicate.surroundings, triple.context
    if _is_asked(predicate, roles, context):
        context = joined([Context.QUESTION], context)
    if predicate.word:
        context = joined(context, _verb_cues(predicate.word, text))
    if _is_negative(triple.subject, text) or _is_negative(triple.object, text):
        context = joined(context, [Context.NEGATION])
    if predicate.pos == "v" and _is_embedded(predicate, context):
        context = joined(context, [Context.EMBEDDED])
    is_lets = triple.subject.text in ("'s", "’s")
    if is_lets or (set(context) <= {Context.NEGATION} and _is_order(predicate, subject)):
        return (Context.COMMAND, *context)
    if triple.tense == "future":
        return joined(context, [Context.FUTURE])
    return context


def _is_asked(predicate: Individual, roles: list[Tie], scope: Scope) -> bool:
    segmentation = predicate.surroundings.segmentation
    if predicate.word:
        return segmentation.is_asked(predicate.word.start)
    # Without its word, the predicate may stand in any sentence.
    return bool(segmentation.question_ends) or (not scope and any(role.other.is_asked for role in roles))


def _verb_cues(verb: Span, text: Surroundings) -> list[Context]:
    """What the auxiliaries around a predicate say, the outermost first."""
    found: list[Context] = []
    for form in text.before(verb):
        if form in _CUES:
            found.insert(0, _CUES[form])
        elif form not in english.AUXILIARIES and form != "to":
            break
    # Only `be` has its negator after it. `Is not only` denies nothing.
    first, second = text.after(verb, 2)
    if text.form(verb) in english.BE and first in ("not", "n't", "never") and second not in ("only", "just", "merely"):
        found.append(Context.NEGATION)
    return found


def _is_negative(participant: Mention | None, text: Surroundings) -> bool:
    """Whether a participant is `nobody`, `no heron` or the like."""
    if not participant or not (span := participant.span) or participant.concept == PROPOSITION:
        return False
    return text.first_form(span) in english.NEGATIVE_PRONOUNS or text.previous(span) in english.NEGATIVE_DETERMINERS


def _is_embedded(verb: Individual, context: Scope) -> bool:
    """Whether an event is another's argument (`stopped singing`, `is fond of singing`) or a bare infinitive."""
    is_argument = any(tie.is_role for tie in verb.incoming)
    is_judged = any(tie.other.is_tensed_adjective for tie in verb.labelled["Attribute"])
    is_infinitive = verb.word is not None and verb.surroundings.previous(verb.word, english.NEGATORS) == "to"
    return is_argument or is_judged or (is_infinitive and not context and not verb.labelled["Time"])


def _is_order(predicate: Individual, subject: Tie | None) -> bool:
    """Whether an event has no tense and is asked of the hearer, or of `us`."""
    if not subject or not subject.other.is_interlocutor or predicate.labelled["Time"]:
        return False
    if predicate.word and predicate.pos == "v":
        return predicate.surroundings.first_form(predicate.word) == predicate.lemma.partition("_")[0]
    return subject.other.constant == "hearer"
