"""The participants of a verb or adjective, wherever each release hangs them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from drsalign.extraction.arguments import BEARER, Arguments
from drsalign.extraction.individuals import MAX_TIES, Individual, Tie
from drsalign.extraction.scope import Scope, joined

_BEARING = ("Attribute", "Colour", "Theme", "Stimulus", "Experiencer")
"""The roles by which a thing leads to an adjective that is said of it."""


def variants(predicate: Individual) -> Iterator[tuple[list[Tie], Scope]]:
    """The roles and the scope of each triple that a predicate gives. Only `or` and `but not` make more than one."""
    term, scopes = predicate.terms[0], predicate.model.scopes
    scope = joined(*(scopes[clause.box] for clause in term.refs[:1] + term.concepts))
    roles = _of_verb(predicate) if predicate.pos == "v" else _of_adjective(predicate)
    shared, further = [], defaultdict(list)
    for role in (side for whole in roles for side in _sides(whole)):
        if set(scopes[role.box]) <= set(scope):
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


def _of_verb(verb: Individual) -> list[Tie]:
    roles = [tie for tie in verb.outgoing if tie.is_role]
    # `Began to sing` has only two roles: its tense, and the singing, which has the singer.
    whole = next((tie.other for tie in verb.labelled["PartOf"] if tie.other.pos == "v"), None)
    if whole and len(roles) <= 2:
        subject = Arguments(whole, [tie for tie in whole.outgoing[:MAX_TIES] if tie.is_role]).subject
        roles += filter(None, [subject])
    # In `singing is fun`, the adjective gives a triple of its own.
    return [role for role in roles if not (role.label == "Attribute" and role.other.is_tensed_adjective)]


def _of_adjective(adjective: Individual) -> list[Tie]:
    own = (tie for tie in adjective.outgoing if tie.is_role)
    roles = [replace(tie, label=BEARER) if tie.label in ("ColourOf", "Attribute") else tie for tie in own]
    # PMB 4 and 5 hang the second term of `taller than` on the degree.
    for degree in adjective.labelled["Degree"]:
        roles += degree.other.labelled["Co-Theme"][:MAX_TIES]
    # The word of such a role is the adjective's, and no preposition of the bearer.
    return roles + [replace(tie, label=BEARER, spans=()) for tie in adjective.incoming if tie.label in _BEARING]


def _sides(role: Tie) -> list[Tie]:
    """A role once for each side of `Oslo or Riga`, in the box of that side. Any other role as it is."""
    edges = role.model.alternatives[role.term.name][:MAX_TIES]
    if not edges or role.constant or role.other.names:
        return [role]
    return [replace(role.model.tie(edge, is_outgoing=False), label=role.label, spans=role.spans) for edge in edges]
