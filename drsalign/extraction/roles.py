"""The participants of a verb or adjective, wherever each release hangs them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from drsalign.drs.concept import TIME
from drsalign.extraction.arguments import BEARER, SUBJECT_ROLES, Arguments
from drsalign.extraction.individuals import MAX_TIES, VAGUE, Individual, Tie
from drsalign.extraction.phrases import is_possessive, members
from drsalign.extraction.scope import Scope, joined
from drsalign.text.english import COORDINATORS, PREPOSITIONS, word_set

_BEARING = ("Attribute", "Colour", "Theme", "Stimulus", "Experiencer")
"""The roles by which a thing leads to an adjective that is said of it."""
_UNDERTAKINGS = word_set("agreement attempt bid commitment contract deal decision effort offer plan pledge promise")
_UNDERTAKING = word_set("announce clinch conclude have launch make reach seal sign strike take win")
"""The verbs whose subject is party to the undertaking. That of `reject a plan` is not."""


def variants(predicate: Individual) -> Iterator[tuple[list[Tie], Scope]]:
    """The roles and the scope of each triple that a predicate gives. Only `or` and `but not` make more than one."""
    term, scopes = predicate.terms[0], predicate.model.scopes
    scope = joined(*(scopes[clause.box] for clause in term.refs[:1] + term.concepts))
    shared, further = [], defaultdict(list)
    for role in (side for whole in roles_of(predicate) for side in _sides(whole)):
        # Two verbs may share a tense, which then stands in the box of the first: `did not resign, but sold`.
        is_tense = role.label == "Time" and bool(role.other.tense) and not is_described(role.other)
        if is_tense or set(scopes[role.box]) <= set(scope):
            shared.append(role)
        else:
            further[role.box].append(role)
    # Without the roles that stand in a box of their own, the event may not hold at all.
    labels = {role.label for role in shared}
    if all(role.label in labels for own in further.values() for role in own):
        yield shared, scope
    for box, own in list(further.items())[:MAX_TIES]:
        replaced = {role.label for role in own}
        yield [role for role in shared if role.label not in replaced] + own, joined(scope, scopes[box])


def roles_of(predicate: Individual) -> list[Tie]:
    """All the roles of a predicate, in whatever boxes they stand."""
    return _distinct(_of_verb(predicate) if predicate.pos == "v" else _of_adjective(predicate), predicate)


def is_described(time: Individual) -> bool:
    """Whether a time is more than a tense."""
    return time.concept not in (TIME, None) or time.is_asked or bool(time.dates or time.comparisons)


def _of_verb(verb: Individual) -> list[Tie]:
    roles = [tie for tie in verb.outgoing if tie.is_role]
    # In `began to sing` it is the singing that has the singer.
    whole = next((tie.other for tie in verb.labelled["PartOf"] if tie.other.pos == "v"), None)
    if whole and all(role.label not in SUBJECT_ROLES for role in roles):
        subject = Arguments(whole, [tie for tie in whole.outgoing[:MAX_TIES] if tie.is_role]).subject
        roles += filter(None, [subject])
    elif controller := _controller(verb, roles):
        roles.append(controller)
    # In `singing is fun`, the adjective gives a triple of its own.
    return [role for role in roles if not (role.label == "Attribute" and role.other.is_tensed_adjective)]


def _controller(verb: Individual, roles: list[Tie]) -> Tie | None:
    """Who is to act, if the DRS leaves that out of `Ann trims the hedge to thicken it` or `Ann's plan to leave`."""
    aims = [tie.other for tie in verb.incoming[:MAX_TIES] if tie.label == "Goal"]
    if not aims or not verb.word or verb.surroundings.auxiliary(verb.word) != "to" or Arguments(verb, roles).subject:
        return None
    own = [tie for tie in aims[0].outgoing[:MAX_TIES] if tie.is_role]
    if aims[0].pos == "v":
        chosen = Arguments(aims[0], own)
        doer = None if chosen.is_passive else chosen.subject
    else:
        doer = next(filter(is_possessive, own), None) or _party(aims[0])
    return doer and replace(doer, label="Agent", box=verb.terms[0].home or doer.box, spans=())


def _party(undertaking: Individual) -> Tie | None:
    """Who has bound himself in `signed a deal to buy` or `made a promise to pay`."""
    if undertaking.lemma in _UNDERTAKINGS:
        for tie in undertaking.incoming[:MAX_TIES]:
            if tie.other.pos == "v" and tie.other.lemma in _UNDERTAKING:
                return next(iter(tie.other.labelled["Agent"] + tie.other.labelled["Pivot"]), None)
    return None


def _of_adjective(adjective: Individual) -> list[Tie]:
    own = (tie for tie in adjective.outgoing if tie.is_role)
    roles = [replace(tie, label=BEARER) if _leads_to_bearer(tie) else tie for tie in own]
    # PMB 4 and 5 hang the second term of `taller than` on the degree.
    for degree in adjective.labelled["Degree"]:
        roles += degree.other.labelled["Co-Theme"][:MAX_TIES]
    # The word of such a role is the adjective's, and no preposition of the bearer.
    return roles + [replace(tie, label=BEARER, spans=()) for tie in adjective.incoming if tie.label in _BEARING]


def _leads_to_bearer(tie: Tie) -> bool:
    """The Attribute of `able` is what one is able to do."""
    return tie.label in ("ColourOf", "Attribute") and tie.term.name not in tie.model.propositions


def _distinct(roles: list[Tie], predicate: Individual) -> list[Tie]:
    """The roles without those that repeat another, and those that no word of the text fills."""
    listed = {(role.label, tie.other) for role in roles for tie in role.other.labelled["Sub"][:MAX_TIES]}
    # A verb may have one participant in two roles, as in `blamed himself`.
    bearers = {role.other for role in roles if role.label == BEARER and predicate.pos != "v"}
    kept = (role for role in roles if role.label == BEARER or role.other not in bearers)
    return [role for role in kept if (role.label, role.other) not in listed and not _is_unsaid(role.other)]


def _is_unsaid(filler: Individual) -> bool:
    """Whether a filler is a mere someone, aligned to a link: the buyer in `the mistake of buying`."""
    if filler.concept not in VAGUE or filler.names or filler.constant or not filler.head:
        return False
    return filler.surroundings.form(filler.head) in PREPOSITIONS | COORDINATORS and not members(filler)


def _sides(role: Tie) -> list[Tie]:
    """A role once for each side of `Oslo or Riga`, in the box of that side. Any other role as it is."""
    edges = role.model.alternatives[role.term.name][:MAX_TIES]
    if not edges or role.constant or role.other.names:
        return [role]
    return [replace(role.model.tie(edge, is_outgoing=False), label=role.label, spans=role.spans) for edge in edges]
