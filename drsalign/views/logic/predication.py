"""Tense and the copula, rewritten so that what one sentence says can meet what another does."""

from collections.abc import Iterator
from dataclasses import replace

from drsalign.drs import Argument, Clause
from drsalign.drs.clause import NOW
from drsalign.drs.concept import TIME
from drsalign.drs.structure import Edge, Structure, Term
from drsalign.views.logic.complements import is_untensed
from drsalign.views.logic.sentences import Sentences


def with_local_tenses(structure: Structure, sentences: Sentences) -> list[Clause]:
    """Give each event a tense of its own, in its own box. The present is the constant `now`.

    Left where the PMB puts it, the past of `every dog barked` would range over all earlier times, and that of
    `did not bark` would deny only one of them.
    """
    spent: set[Clause] = set()
    added: list[Clause] = []
    for time in structure.referents():
        if tense := _bare_tense(time):
            spent.update(time.refs, time.uses)
            for edge in time.incoming:
                if edge is not tense:
                    added += _tensed(edge, tense, structure)
    # The PMB gives a general truth no tense, and parsers often do the same to a relative clause.
    not_present = {sentences.of(edge.clause) for edge in structure.edges if edge.label == "TPR"}
    for term in structure.referents():
        is_verb = term.concept is not None and term.concept.pos == "v"
        if is_verb and is_untensed(term) and sentences.of(verb := term.concepts[0]) not in not_present:
            added.append(Clause(verb.box, "Time", (term.name, NOW), spans=verb.spans))
    return [clause for clause in structure.clauses if clause not in spent] + added


def _bare_tense(time: Term) -> Edge | None:
    """The comparison with `now`, if that is all that is said of a time."""
    if time.concept != TIME or len(time.concepts) > 1:
        return None
    said = [*time.outgoing, *(edge for edge in time.incoming if edge.label != "Time")]
    if len(said) == 1 and said[0].label in ("EQU", "TPR") and NOW in (said[0].source, said[0].target):
        return said[0]
    return None


def _tensed(edge: Edge, tense: Edge, structure: Structure) -> Iterator[Clause]:
    event = structure.terms[edge.source]
    beside = event.concepts[0] if event.concepts else edge.clause
    if tense.label == "EQU":
        yield Clause(beside.box, "Time", (event.name, NOW), spans=beside.spans)
        return
    own = f"{edge.target} of {event.name}"
    yield Clause(beside.box, "REF", (own,), spans=beside.spans)
    yield Clause(beside.box, "Time", (event.name, own), spans=beside.spans)
    yield replace(tense.clause.renamed({str(edge.target): own}), box=beside.box, spans=beside.spans)


def with_identities(structure: Structure) -> list[Clause]:
    """Read `is` between two noun phrases as identity.

    `Was` and `will be` stay events. A noun has no time, so identity would make a teacher of whoever once was one.
    """
    spent: set[Clause] = set()
    added = []
    for event in structure.referents():
        if not event.concept or (event.concept.lemma, event.concept.pos) != ("be", "v"):
            continue
        roles: dict[str, Argument] = {edge.label: edge.target for edge in event.outgoing}
        is_present = all(edge.target == NOW for edge in event.outgoing if edge.label == "Time")
        if is_present and "Theme" in roles and "Co-Theme" in roles:
            verb = event.concepts[0]
            added.append(Clause(verb.box, "EQU", (roles["Theme"], roles["Co-Theme"]), spans=verb.spans))
            # In `is a teacher in Oslo`, the event is still needed.
            if roles.keys() <= {"Theme", "Co-Theme", "Time"} and not event.incoming:
                spent.update(event.refs, event.uses)
    return [clause for clause in structure.clauses if clause not in spent] + added
