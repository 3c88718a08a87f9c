"""The sentences that ask or order. The PMB gives them the boxes of a statement."""

from drsalign.drs import Argument, Document
from drsalign.drs.clause import HEARER
from drsalign.drs.structure import Structure, Term
from drsalign.formats.logic.anchors import ASKED, Anchor
from drsalign.formats.logic.complements import is_untensed
from drsalign.formats.logic.nesting import Nesting, Sign
from drsalign.formats.logic.sentences import UNKNOWN, Sentences

_DOERS = ("Agent", "Experiencer", "Pivot", "Theme", "Patient")
"""The first of these that an event has is its subject."""
_MODALS = (Sign.POSSIBLE, Sign.NECESSARY, Sign.CONTENT)


def moods(
    document: Document, structure: Structure, sentences: Sentences, nesting: Nesting, anchors: dict[Argument, Anchor]
) -> dict[int, Sign]:
    """ASKED or ORDERED, for each sentence that is no statement."""
    hearers = {HEARER, *(name for name, anchor in anchors.items() if anchor.symbol == HEARER.value)}
    direct = _direct_boxes(nesting)
    found = {}
    for term in structure.referents():
        if is_untensed(term) and term.home in direct and _doer(term) in hearers:
            found[sentences.of(term.concepts[0])] = Sign.ORDERED
    for edge in structure.edges:
        if edge.target == ASKED and edge.box in direct:
            found[sentences.of(edge.clause)] = Sign.ASKED
    if questions := document.segmentation.question_ends:
        # What has no alignment may stand in any sentence.
        found |= dict.fromkeys([*questions, UNKNOWN], Sign.ASKED)
    return found


def _direct_boxes(nesting: Nesting) -> set[str]:
    """Those under no modal or attitude. `You must go` and `I know who sang` are statements."""
    boxes = [box for box in nesting.operators if box not in nesting.entries]
    for box in boxes:
        boxes += [
            inner for operator in nesting.operators[box] if operator.sign not in _MODALS for inner in operator.inner
        ]
    return set(boxes)


def _doer(event: Term) -> Argument | None:
    roles = {edge.label: edge.target for edge in event.outgoing}
    # `Be quiet` has the role the other way round.
    bearers = (edge.source for edge in event.incoming if edge.label == "Attribute")
    return next((roles[label] for label in _DOERS if label in roles), next(bearers, None))
