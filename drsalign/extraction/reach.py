"""How far an operator reaches. On a long sentence a parser puts more in its boxes than its words can cover."""

from drsalign.drs import Span
from drsalign.extraction.individuals import MAX_TIES, Individual
from drsalign.extraction.phrases import core, is_name
from drsalign.extraction.scope import Context
from drsalign.extraction.triple import Triple
from drsalign.extraction.wording import Form, Wording
from drsalign.text import english
from drsalign.text.english import word_set

_DETERMINERS = word_set("all each every any")
_QUANTIFIERS = _DETERMINERS | word_set(
    "everyone everybody everything everywhere everyday anyone anybody anything whoever whatever whichever"
)
_LEAD_IN = 3
"""How many words before a phrase its quantifier may stand: `all of the banks`."""
_ALTERNATIVES = word_set("or nor either whether")
_DEFINITE = english.POSSESSIVES - {"whose"} | word_set("the this these those")
_GIVEN = ("because", "after", "although", "even though")
"""The conjunctions whose clause, in a past tense, is taken for granted."""
_UNREAL = word_set("had would could might were")
"""With these, a past tense may tell of what never was."""


def idle_contexts(wording: Wording, triple: Triple, following: Wording | None) -> list[Context]:
    """Those of `every` and `or`, if their word is in the sentence but leaves the triple true as it stands.

    `following` is the wording of the next predicate, which an `or` may join to this one.
    """
    text, idle = wording.predicate.surroundings, []
    sentence = text.forms[wording.sentence_words.start : wording.sentence_words.stop]
    participants = [one.span for one in (triple.subject, triple.object, *triple.roles) if one and one.span]
    is_bound = not _QUANTIFIERS.isdisjoint(wording.gap) or any(_is_bound(span, wording) for span in participants)
    if not is_bound and not _QUANTIFIERS.isdisjoint(sentence):
        idle.append(Context.UNIVERSAL)
    if not _ALTERNATIVES.isdisjoint(sentence) and not _has_alternative(wording, participants, following):
        idle.append(Context.DISJUNCTION)
    return idle


def _is_bound(participant: Span, verb: Wording) -> bool:
    """Whether a phrase stands for each of many in turn. The object of `tried everything` says all by itself."""
    text = verb.predicate.surroundings
    first = text.index(participant.start)
    own = text.forms[first : text.index(participant.end)]
    if participant < verb.word:
        return not _QUANTIFIERS.isdisjoint([*text.forms[max(first - _LEAD_IN, 0) : first], *own, *verb.group])
    return text.previous(participant) in _DETERMINERS and english.TIME_NOUNS.isdisjoint(own)


def _has_alternative(wording: Wording, participants: list[Span], following: Wording | None) -> bool:
    text = wording.predicate.surroundings
    near = [*wording.gap, *wording.group, *text.after(wording.word, 1)]
    for span in participants:
        near += text.before(span)[:2] + text.after(span, 2)
    if following and following.sentence == wording.sentence:
        near += following.gap + following.group
    return not (wording.has_subject and _ALTERNATIVES.isdisjoint(near))


def is_taken_for_granted(wording: Wording) -> bool:
    """Whether a clause holds whatever is asked, denied or supposed round it: `can you send the file that I made?`"""
    if wording.form is not Form.TENSED or wording.tense != "past" or not _UNREAL.isdisjoint(wording.group):
        return False
    if wording.has_subject and wording.is_opened_by(_GIVEN):
        return True
    roles = wording.predicate.outgoing[:MAX_TIES]
    return any(_is_relative_to(wording, role.other) for role in roles if role.is_role and role.label != "Time")


def _is_relative_to(wording: Wording, noun: Individual) -> bool:
    """Whether a clause describes a participant that is named, or has `the` or the like."""
    text, head = noun.surroundings, noun.head
    if noun.pos != "n" or not head or head > wording.word or text.sentence(head) != wording.sentence:
        return False
    first, second = text.after(head, 2)
    opener = second if first == "," else first
    is_bare = first in english.SUBJECT_PRONOUNS and first == wording.opener
    if not (opener in english.RELATIVE_PRONOUNS or is_bare) or opener not in wording.gap:
        return False
    span = core(noun, head)
    return is_name(noun, head) or text.previous(span) in _DEFINITE or text.first_form(span) in _DEFINITE
