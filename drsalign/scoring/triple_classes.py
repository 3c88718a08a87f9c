"""The classes of Smatch's plain triples. As Counter does for clauses, they split the counts under the one map."""

from collections import Counter
from collections.abc import Sequence

from drsalign.drs.signature import SBN_5, Kind, signature
from drsalign.scoring.counts import ByGroup
from drsalign.scoring.smatch import BOX, MEMBER, Smatch, Triple, renamed

BOXES = "boxes"
_PARTS_OF_SPEECH = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
_OTHER_CONCEPTS = "concepts"
"""The official scorer also lets the part of speech `x` pass."""

CLASSES = {
    **{name: (name,) for name in ("roles", "names", "operators", "discourse", "negation")},
    "concepts": (*_PARTS_OF_SPEECH.values(), _OTHER_CONCEPTS),
    **{name: (name,) for name in _PARTS_OF_SPEECH.values()},
    "events": ("verbs", "adjectives"),
    BOXES: (BOXES,),
}
"""Each class, as the groups of `groups_of` that it covers."""

# Those of 5.1.0 include all of 4.0.0's.
_OPERATORS = {name.lower() for name, one in signature(SBN_5).predicates.items() if one.kind is Kind.COMPARISON}


def groups_of(triples: Sequence[Triple]) -> list[str]:
    """For each of a document's plain triples, the narrowest class that it is in."""
    boxes = {triple.variables[0] for triple in triples if triple.label == BOX}
    return [_group(triple, boxes) for triple in triples]


def count_by_group(found: Smatch) -> ByGroup:
    ours, theirs = found.triples
    our_groups, their_groups = groups_of(ours), groups_of(theirs)
    # With their groups, since the role `Result` and the relation `RESULT` have one label.
    mapped = Counter(zip(our_groups, renamed(ours, found.mapping), strict=True))
    matched = mapped & Counter(zip(their_groups, theirs, strict=True))
    sides = [("matched", group) for group, _ in matched.elements()]
    sides += [("system", group) for group in our_groups]
    sides += [("gold", group) for group in their_groups]
    return Counter(sides)


def _group(triple: Triple, boxes: set[str]) -> str:
    label, variables, value = triple
    if label in (BOX, MEMBER):
        return BOXES
    if len(variables) == 1 and value is None:
        _, part_of_speech, _ = label.rsplit(".", 2)
        return _PARTS_OF_SPEECH.get(part_of_speech, _OTHER_CONCEPTS)
    if boxes.issuperset(variables):
        return "negation" if label == "negation" else "discourse"
    if label in _OPERATORS:
        return "operators"
    return "names" if label == "name" else "roles"
