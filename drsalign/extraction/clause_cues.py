"""The contexts that a predicate has from the words of its clause: the PMB has no mood, and a parser may drop `not`."""

from itertools import pairwise, takewhile

from drsalign.extraction.individuals import PROPOSITION, Individual
from drsalign.extraction.scope import Context
from drsalign.extraction.sentence_cues import HEDGES
from drsalign.extraction.surroundings import Surroundings
from drsalign.extraction.triple import Mention
from drsalign.extraction.wording import Form, Wording
from drsalign.text import english
from drsalign.text.words import has_content

_ADDRESSED = english.word_set("somebody someone everybody everyone nobody")
_CUES = (
    dict.fromkeys(english.NEGATORS | {"almost", "nearly"}, Context.NEGATION)
    | dict.fromkeys(english.POSSIBILITY_MODALS, Context.POSSIBILITY)
    | dict.fromkeys(english.NECESSITY_MODALS, Context.NECESSITY)
    | dict.fromkeys(english.FUTURE_MODALS - {"would"}, Context.FUTURE)
    | HEDGES
)
"""The context that each word gives to a predicate that follows it."""
_PROVISOS = (
    *("unless", "provided that", "providing that", "as long as", "so long as", "on condition that", "assuming"),
    *("in the event that", "on the condition that", "supposing"),
)
_OPEN_TIMES = ("when", "whenever", "once", "until", "till", "before", "as soon as", "next time")
"""Conjunctions after which a present tense tells of what has yet to happen, or only sometimes does."""
_LEAVING_OUT_I = english.word_set("thank hope love appreciate recommend wish")
"""As in `thank you` and `love the new site`."""
_DOERS = ("Agent", "Experiencer", "Pivot", "Theme", "AttributeOf")


def from_verb_group(wording: Wording) -> list[Context]:
    """What a predicate's auxiliaries, adverbs and tense say, the outermost first."""
    found = [_CUES[form] for form in wording.group if form in _CUES]
    if wording.opener in english.NEGATORS:
        found.insert(0, Context.NEGATION)
    if wording.opener == "no" and "longer" in wording.group:
        found.append(Context.NEGATION)
    found += [HEDGES[tie.other.lemma] for tie in wording.predicate.labelled["Manner"] if tie.other.lemma in HEDGES]
    # Only `be` has its adverbs after it. `Is not only` denies nothing.
    first, second = [*wording.rest, "", ""][:2]
    if wording.own_form in english.BE and first in ("not", "n't", "never") and second not in ("only", "just", "merely"):
        found.append(Context.NEGATION)
    if wording.own_form in english.BE and first in HEDGES:
        found.append(HEDGES[first])
    if _is_future(wording):
        found.append(Context.FUTURE)
    elif "would" in wording.group:
        found.append(Context.POSSIBILITY)
    return found


def idle_modals(wording: Wording) -> list[Context]:
    """The contexts of a modal that leaves its verb a fact: she who `had to sell` sold, and `would like to` wants to."""
    if wording.group == ["had", "to"] and wording.has_subject:
        return [Context.NECESSITY]
    is_polite = wording.group in (["would"], ["'d"]) and wording.own_form == "like" and wording.rest[:1] == ["to"]
    return [Context.FUTURE, Context.POSSIBILITY] if is_polite else []


def from_conjunction(wording: Wording) -> list[Context]:
    """What the word that opens a predicate's clause says."""
    if wording.form is Form.GERUND and wording.is_opened_by(("instead of", "rather than")):
        return [Context.NEGATION]
    if not wording.has_subject:
        return []
    if wording.is_opened_by(("as if", "as though", "whether")):
        return [Context.POSSIBILITY]
    if wording.opener in english.RELATIVE_PRONOUNS and wording.is_opened_by(("any", "anyone", "anybody", "anything")):
        return [Context.CONDITION]
    is_asked = wording.predicate.surroundings.segmentation.is_asked(wording.word.start)
    is_inverted = wording.lead[0] in ("had", "should") and not is_asked
    is_past = wording.tense == "past" and {"have", "has", "'ve"}.isdisjoint(wording.group)
    is_open = not is_past and wording.form is not Form.PARTICIPLE and _is_opened_by_time(wording)
    if is_inverted or is_open or (wording.form is Form.TENSED and wording.is_opened_by(("if", "unless", "in case"))):
        return [Context.CONDITION]
    return []


def _is_opened_by_time(wording: Wording) -> bool:
    """`After` is as often a preposition, so it counts only straight before a pronoun."""
    is_after = wording.lead[-2:-1] == ["after"] and wording.opener in english.SUBJECT_PRONOUNS
    return is_after or wording.is_opened_by(_OPEN_TIMES)


def is_proviso(wording: Wording) -> bool:
    """Whether a clause makes its whole sentence conditional. `Stayed as long as he could` tells only a time."""
    if not wording.has_subject or wording.tense == "past":
        return False
    opens_sentence = wording.place - len(wording.group) - len(wording.lead) == wording.sentence_words.start
    return wording.is_opened_by(_PROVISOS) or (opens_sentence and wording.lead[0] in ("when", "whenever", "once"))


def is_unrealised(wording: Wording) -> bool:
    """Whether a verb's form only names an event: `to sell`, `of selling`. `Used to sell` is a past tense."""
    if wording.form is Form.GERUND:
        return wording.opener in ("for", "of", "about", "against")
    return wording.form is Form.INFINITIVE and not (wording.opener == "used" and wording.tense == "past")


def follows_not_only(wording: Wording) -> bool:
    """`Not only bought` denies nothing."""
    return wording.gap[-2:] in (["not", "only"], ["n't", "only"]) and not wording.group


def is_entreaty(wording: Wording) -> bool:
    """Whether a predicate follows `please` or `let's`."""
    if "please" in wording.group or wording.opener in ("plz", "pls"):
        return wording.is_base or wording.predicate.pos != "v"
    before = [form for form in wording.predicate.surroundings.before(wording.word) if form not in english.NEGATORS]
    is_careless = before[:1] == ["lets"] and not any(map(has_content, before[1:2]))  # But not `she lets go`.
    return is_careless or before[:2] in (["'s", "let"], ["us", "let"])


def is_imperative(wording: Wording) -> bool:
    """Whether a predicate is bare and has no subject."""
    predicate = wording.predicate
    if is_done_by(predicate, "speaker") or predicate.lemma in _LEAVING_OUT_I:
        return False
    if is_done_by(predicate, "hearer") and not predicate.labelled["Time"] and "you" not in wording.lead:
        return predicate.pos != "v" or (wording.is_base and wording.form is not Form.INFINITIVE)
    is_bare = wording.is_base and (wording.form is Form.BASE or wording.group[:1] == ["do"])
    if wording.has_subject and wording.is_base and not wording.group and wording.tense != "past":
        # A statement would have `calls` where `somebody call a doctor` has not.
        before = predicate.surroundings.before(wording.word)
        return predicate.pos == "v" and "".join(before[:1]) in _ADDRESSED and not any(map(has_content, before[1:2]))
    if not is_bare or wording.has_subject:
        return False
    return is_done_by(predicate, "hearer") or not (wording.is_conjunct or (wording.tense and wording.opener))


def is_done_by(predicate: Individual, interlocutor: str) -> bool:
    """Whether the `speaker`, or the `hearer`, is the one who does or feels something."""
    role = next((tie for label in _DOERS for tie in predicate.labelled[label]), None)
    return role is not None and role.other.constant == interlocutor


def is_negative(participant: Mention, text: Surroundings) -> bool:
    """Whether a participant is `nobody`, `no heron`, `except the heron` or the like."""
    if not (span := participant.span) or participant.concept == PROPOSITION:
        return False
    if text.previous(span, english.DETERMINERS) == "except":
        return True
    return text.first_form(span) in english.NEGATIVE_PRONOUNS or text.previous(span) in english.NEGATIVE_DETERMINERS


def _is_future(wording: Wording) -> bool:
    if "to" in wording.group and wording.group[0] in english.BE:  # `She is to visit Oslo`
        return True
    if wording.tense == "present":  # `The plant opens next year`
        words = [*takewhile(lambda word: word not in ("to", "that", "will"), wording.clause), ""]
        return any(w == "tomorrow" or (w == "next" and after in english.TIME_NOUNS) for w, after in pairwise(words))
    return wording.tense == "future" or (wording.opener == "going" and wording.form is Form.INFINITIVE)
