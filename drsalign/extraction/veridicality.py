"""Which verbs and adjectives make their complement true, and which make it false."""

import tomllib
from enum import Enum, auto
from functools import cache
from pathlib import Path

from drsalign.drs import Concept
from drsalign.extraction.arguments import Arguments
from drsalign.extraction.individuals import MAX_TIES
from drsalign.extraction.wording import Form, Wording
from drsalign.lexicon import wordnet
from drsalign.text import english
from drsalign.text.english import word_set

CLASSES = Path(__file__).parent / "data" / "veridicality.toml"
"""The classes that scripts/build_veridicality.py derives from MegaVeridicality."""
_COMMUNICATION = 32
"""The number of WordNet's lexicographer file verb.communication."""

# MegaVeridicality scores a verb once for both polarities, which hides the verbs whose complement is true only if they
# are affirmed. It has no gerunds and no adjectives either. So these are listed here.
_WITH_INFINITIVE = word_set(
    "manage begin start commence continue proceed go_on come get dare bother happen remember turn_out help"
)
_WITH_OBJECT = word_set("force oblige make let get help")
_WITH_GERUND = word_set(
    "begin start commence continue go_on keep keep_on carry_on resume finish complete succeed end_up wind_up "
    "get_around remember spend enjoy regret resent appreciate like love hate"
)
_PERCEPTIONS = word_set("see watch hear feel notice catch find have")
"""These, and `have`, take an object and a verb without `to`."""
_FAILURES = word_set("fail refuse neglect decline omit forget unable")
_PREVENTIONS = word_set("prevent stop keep refrain")
_AMERICAN = {"realise": "realize", "recognise": "recognize"}
_DENIALS = word_set("deny false untrue")
_VERIDICALS = word_set("discover recall true clear obvious evident fact")
_FACTS = word_set(
    "fact truth reality problem trouble difficulty catch drawback downside advantage difference reason point thing "
    "irony result upshot"
)
_FACTIVE_ADJECTIVES = word_set(
    "aware unaware glad happy unhappy sad sorry proud lucky fortunate unfortunate grateful thankful angry furious"
)
_THANKS = word_set("thank thanks praise congratulate reward award honor honour apologize apologise forgive grateful")
_ACCOMPANYING = word_set(", by after while whilst when since despite upon")
"""The words after which a gerund is as real as the verb that it modifies."""


class Effect(Enum):
    """What a predicate that is itself true makes of its complement."""

    PRESUPPOSES = auto()
    """True, even if the predicate is negated: `regretted that`."""
    ENTAILS = auto()
    """True: `managed to`."""
    EXCLUDES = auto()
    """False: `failed to`."""
    DENIES = auto()
    """Said to be false: `denied that`."""
    LEAVES_OPEN = auto()


def effect(lemma: str, governor: Wording | None, complement: Wording) -> Effect:
    """What the word `lemma` does to a complement. `governor` is its wording, which a noun does not have."""
    lemma = _AMERICAN.get(lemma, lemma)
    if complement.form is Form.TENSED:
        return _on_clause(lemma, governor, complement)
    if complement.form is Form.GERUND:
        return _on_gerund(lemma, complement)
    if not governor:
        return Effect.LEAVES_OPEN
    return _on_infinitive(lemma, governor, complement)


def is_speech(concept: Concept | None) -> bool:
    """Whether a concept is a verb of saying."""
    if concept is None or concept.pos != "v" or concept.synset is None:
        return False
    return concept.lemma == "say" or wordnet.synset(concept.synset).lexfile == _COMMUNICATION


def _on_clause(lemma: str, governor: Wording | None, complement: Wording) -> Effect:
    if complement.is_opened_by(("if", "whether")):
        return Effect.LEAVES_OPEN
    classes = _classes()
    frame = "passive" if governor and _is_passive(governor) else "active"
    if lemma in classes[f"{frame}_factive"] or lemma in _FACTIVE_ADJECTIVES or _is_emotion(governor):
        return Effect.PRESUPPOSES
    if frame == "active" and (lemma in classes["veridical"] or lemma in _VERIDICALS):
        return Effect.ENTAILS
    if lemma == "be" and (complement.is_opened_by(("how", "why", "when", "because")) or _names_a_fact(governor)):
        return Effect.ENTAILS
    if lemma in _DENIALS or (frame == "active" and lemma in classes["counterfactive"]):
        return Effect.DENIES
    return Effect.LEAVES_OPEN


def _names_a_fact(copula: Wording | None) -> bool:
    """`The trouble is that`, but not `the rumour is that`."""
    roles = copula.predicate.labelled["Theme"][:1] if copula else []
    return any(role.other.lemma in _FACTS for role in roles)


def _on_gerund(lemma: str, complement: Wording) -> Effect:
    opener = complement.opener
    if opener in _ACCOMPANYING or (opener == "for" and lemma in _THANKS):
        return Effect.ENTAILS
    if lemma in _DENIALS:
        return Effect.DENIES
    if (lemma == "avoid" and not complement.gap) or (opener == "from" and lemma in _PREVENTIONS):
        return Effect.EXCLUDES
    is_direct = opener not in english.PREPOSITIONS - {"up", "on", "in"}
    if is_direct and lemma in _WITH_GERUND | _PERCEPTIONS:
        return Effect.ENTAILS
    return Effect.LEAVES_OPEN


def _on_infinitive(lemma: str, governor: Wording, complement: Wording) -> Effect:
    """The complement may also be a participle, or lack its `to`."""
    has_object = not english.PARTICLES.issuperset(complement.gap)
    if lemma in _FAILURES and not has_object:
        return Effect.EXCLUDES
    # `Started a firm to sell cars` and `came to buy` tell only a purpose. `Went on to sell` never does.
    may_be_purpose = has_object or lemma == "come" or lemma not in _WITH_INFINITIVE
    if may_be_purpose and any(tie.label == "Goal" for tie in complement.predicate.incoming[:MAX_TIES]):
        return Effect.LEAVES_OPEN
    if lemma == "able" or lemma in _FACTIVE_ADJECTIVES or _is_emotion(governor):
        is_true = governor.tense == "past"  # `Is happy to help` is only an offer.
    elif has_object or _is_passive(governor):
        is_perceived = lemma in _PERCEPTIONS and complement.form is not Form.INFINITIVE
        is_true = is_perceived or lemma in _WITH_OBJECT or lemma in _classes()["causative"]
    else:
        is_true = lemma in _WITH_INFINITIVE
    return Effect.ENTAILS if is_true else Effect.LEAVES_OPEN


def _is_passive(verb: Wording) -> bool:
    roles = [tie for tie in verb.predicate.outgoing[:MAX_TIES] if tie.is_role]
    return Arguments(verb.predicate, roles).is_passive


def _is_emotion(governor: Wording | None) -> bool:
    """Whether a word is a participle such as `shocked`, which a DRS may have as a verb or as an adjective."""
    if not governor or not governor.own_form.endswith("ed") or english.BE.isdisjoint(governor.group):
        return False
    return not _classes()["passive_factive"].isdisjoint(wordnet.base_forms(governor.own_form, "v"))


@cache
def _classes() -> dict[str, frozenset[str]]:
    return {name: word_set(verbs) for name, verbs in tomllib.loads(CLASSES.read_text(encoding="utf-8")).items()}
