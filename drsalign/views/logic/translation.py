"""The one translation of a DRS, of any release and in either notation, into the logical form."""

from collections.abc import Container
from dataclasses import replace

from drsalign.drs import Clause, Document
from drsalign.drs.fault import Reason
from drsalign.drs.referee import SEGMENTED_RELEASE, Check
from drsalign.drs.signature import Signature
from drsalign.drs.structure import Structure
from drsalign.errors import InputError
from drsalign.formats.sbn import to_clauses
from drsalign.views.logic.anchors import ASKED, anchors
from drsalign.views.logic.binding import Binding
from drsalign.views.logic.complements import with_boxed_complements
from drsalign.views.logic.contexts import Context, Placement
from drsalign.views.logic.form import Drs, Implies
from drsalign.views.logic.moods import Moods
from drsalign.views.logic.nesting import Nesting, Sign
from drsalign.views.logic.predication import with_identities, with_local_tenses
from drsalign.views.logic.sentences import Sentences


def translate(document: Document, conjecture: bool = False) -> Drs:
    """A closed formula. It has no conditions if the DRS is empty, and an ill-formed DRS is an `InputError`.

    A `conjecture` asks whether something is so: a question is then its content, and who bears a name is granted.
    """
    if not document.clauses:
        return Drs()
    check = _checked(document)
    is_sbn = document.signature.is_sbn
    # Presuppositions that were guessed for pronouns would take the farmer out of `if a farmer ..., he ...`.
    converted = to_clauses(document, presuppose=False)
    rules = converted.signature
    structure = Structure(_uniform(converted), rules)
    anchored = anchors(structure, marks_presuppositions=not is_sbn)
    moods = Moods(document)
    structure = Structure(with_boxed_complements(structure, set(anchored), moods.unrealised(structure)), rules)

    sentences = Sentences(document, structure)
    nesting = Nesting(structure, sentences, is_sbn)
    presupposed = _presupposed(structure, nesting, check)
    unasserted = moods.of_sentences(structure, sentences, nesting, presupposed)
    if conjecture:
        unasserted = {sentence: sign for sentence, sign in unasserted.items() if sign is not Sign.ASKED}

    links = {link.clause for link in structure.links}
    introductions = {clause for anchor in anchored.values() for clause in anchor.clauses}
    rest = with_identities(Structure(with_local_tenses(structure, sentences), rules))
    rest = [clause for clause in rest if clause not in links and clause not in introductions]
    rest = [clause for clause in rest if ASKED not in clause.arguments]
    top = Placement(Structure(rest, rules), nesting, sentences, unasserted, presupposed).top

    granted = Context(clauses=[clause for anchor in anchored.values() if anchor.symbol for clause in anchor.clauses])
    top.clauses[:0] = [clause for anchor in anchored.values() if not anchor.symbol for clause in anchor.clauses]
    binding = Binding(top, {name: anchor.symbol for name, anchor in anchored.items() if anchor.symbol})
    given, said = binding.drs(granted), binding.drs(top)
    if conjecture and given.conditions and said.conditions:
        return Drs((), (Implies(given, said),))
    return Drs(said.referents, tuple(dict.fromkeys(given.conditions + said.conditions)))


def _checked(document: Document) -> Check:
    check = Check(document)
    # SBN's scorer bans roles that form a cycle, but their meaning is sound, and gold has some.
    if fault := next((fault for fault in check.faults if fault.reason is not Reason.CYCLE), None):
        raise InputError(f"an ill-formed DRS has no formula, and {fault.message}")
    return check


def _uniform(document: Document) -> list[Clause]:
    """Each clause once, and in one spelling where releases or sentences have several."""
    boxes = document.structure().boxes
    return list(dict.fromkeys(_respelled(clause, document.signature, boxes) for clause in document.clauses))


def _respelled(clause: Clause, rules: Signature, boxes: Container[str]) -> Clause:
    if clause.sense is not None or len(clause.arguments) != 2 or clause.arguments[0] in boxes:
        return clause
    first, second = clause.arguments
    if second in boxes:  # SBN lets any role lead to a box.
        return replace(clause, predicate="PRP")
    role = clause.predicate.removesuffix("Of")
    if role != clause.predicate and role in rules.predicates:
        return replace(clause, predicate=role, arguments=(second, first))
    return clause


def _presupposed(structure: Structure, nesting: Nesting, check: Check) -> dict[str, None]:
    """The roots of the trees of boxes that are presupposed, in order."""
    if structure.signature.release == SEGMENTED_RELEASE:
        # Nothing marks them, but all are above the main box.
        outer = [name for name, box in check.structure.boxes.items() if not box.entries]
        higher = check.subordination.all_above(outer)
        return dict.fromkeys(box for box in outer if box in higher)
    found: dict[str, None] = {}
    for link in structure.links:
        # Gold also has a main box presuppose a box below it, which only says that it shares its referents.
        is_root = link.box not in nesting.entries
        if link.label == "PRESUPPOSITION" and is_root and nesting.root(link.inner[0]) != link.box:
            found[link.box] = None
    return found
