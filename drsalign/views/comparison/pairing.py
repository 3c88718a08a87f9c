"""Finding, for a claim that matched nothing, the gold claim that it is a mistake for.

This changes no score. It only decides which surplus and which missing claim are shown as one error.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from drsalign.drs import Argument, Constant
from drsalign.views.comparison.claims import Claim, Shape, Sides

_MOST_RIVALS = 30
"""How many gold claims are tried for each word or variable, so that a referent with many roles costs no square."""


class Difference(NamedTuple):
    """Where two claims differ."""

    label: bool
    box: bool
    arguments: tuple[bool, ...]

    @property
    def size(self) -> int:
        """Exchanged arguments are one mistake, not two."""
        return [self.label, self.box, any(self.arguments)].count(True)


class Pairing:
    """The pairs, and the map grown by them: a wrong sense may be all that tells which referent the system meant."""

    def __init__(self, sides: Sides) -> None:
        self.mapping = dict(sides.mapping)
        self._images = set(self.mapping.values())
        self.partners: dict[int, int] = {}
        """From indices of the surplus claims to those of the missing."""
        # Concepts go first, since the roles can then rely on their referents.
        for shapes in [Shape.CONCEPT], [Shape.REFERENT, Shape.LINK, Shape.EDGE]:
            ours = {index: claim for index, claim in enumerate(sides.surplus) if claim.shape in shapes}
            theirs = {index: claim for index, claim in enumerate(sides.missing) if claim.shape in shapes}
            self._pair(ours, theirs)

    def difference(self, ours: Claim, theirs: Claim) -> Difference:
        arguments = tuple(self._differ(*terms) for terms in self._facing(ours, theirs))
        return Difference(ours.label != theirs.label, self._differ(ours.box, theirs.box), arguments)

    def is_reversal(self, ours: Claim, theirs: Claim) -> bool:
        return len(ours.arguments) == 2 and tuple(map(self._image, ours.arguments)) == theirs.arguments[::-1]

    def _pair(self, ours: dict[int, Claim], theirs: dict[int, Claim]) -> None:
        """Of the claims that have something in common, the most alike are paired first."""
        rivals = defaultdict(list)
        for index, claim in theirs.items():
            for anchor in _anchors(claim, claim.arguments, claim.box):
                rivals[anchor].append(index)
        candidates: set[tuple[int, int]] = set()
        for index, claim in ours.items():
            for anchor in _anchors(claim, map(self._image, claim.arguments), self._image(claim.box)):
                candidates.update((index, other) for other in rivals[anchor][:_MOST_RIVALS])
        taken = set()
        for index, other in sorted(candidates, key=lambda pair: (self._distance(ours[pair[0]], theirs[pair[1]]), pair)):
            if index not in self.partners and other not in taken and self._is_mistake(ours[index], theirs[other]):
                self.partners[index] = other
                taken.add(other)
                self._bind(ours[index], theirs[other])

    def _distance(self, ours: Claim, theirs: Claim) -> tuple[int, bool, bool, bool]:
        difference = self.difference(ours, theirs)
        other_lemma = ours.clause.predicate != theirs.clause.predicate
        return difference.size, any(difference.arguments), not _share_word(ours, theirs), other_lemma

    def _is_mistake(self, ours: Claim, theirs: Claim) -> bool:
        """Whether two claims are so alike that a reader would call one a mistake for the other."""
        difference, same_word = self.difference(ours, theirs), _share_word(ours, theirs)
        if not difference.size:
            return False  # Only a search that ran out of time leaves these.
        if not any(difference.arguments):
            return True
        if self.is_reversal(ours, theirs):
            return not (difference.label and difference.box)
        if ours.shape is Shape.CONCEPT:
            return same_word and ours.clause.predicate == theirs.clause.predicate
        if difference.label or ours.shape is Shape.REFERENT:
            return False
        if ours.shape is Shape.LINK:
            return same_word or not difference.box
        # A shared constant, such as `now`, is no sign that two claims are about the same thing.
        ends = zip(theirs.arguments, difference.arguments, strict=True)
        return same_word or any(isinstance(term, str) and not differs for term, differs in ends)

    def _facing(self, ours: Claim, theirs: Claim) -> list[tuple[Argument, Argument]]:
        """Each of gold's arguments with the system's that stands for it."""
        straight = list(zip(ours.arguments, theirs.arguments, strict=True))
        if not (ours.symmetric or theirs.symmetric):
            return straight
        crossed = list(zip(reversed(ours.arguments), theirs.arguments, strict=True))
        return min(straight, crossed, key=lambda facing: len([terms for terms in facing if self._differ(*terms)]))

    def _bind(self, ours: Claim, theirs: Claim) -> None:
        for one, other in [*self._facing(ours, theirs), (ours.box, theirs.box)]:
            if self._are_free(one, other):
                self.mapping[str(one)] = str(other)
                self._images.add(str(other))

    def _differ(self, one: Argument | None, other: Argument | None) -> bool:
        return self._image(one) != other and not self._are_free(one, other)

    def _are_free(self, one: Argument | None, other: Argument | None) -> bool:
        return isinstance(one, str) and isinstance(other, str) and one not in self.mapping and other not in self._images

    def _image(self, term: Argument | None) -> Argument | None:
        return self.mapping.get(term) if isinstance(term, str) else term


def _anchors(claim: Claim, arguments: Iterable[Argument | None], box: Argument | None) -> list[Hashable]:
    """What a claim must have in common with its partner: a variable, a word or a lemma."""
    anchors: list[Hashable] = [term for term in arguments if term and not isinstance(term, Constant)]
    anchors += [span.start for span in claim.clause.spans[:1]]
    if claim.shape is Shape.LINK and box:
        anchors.append(box)
    if claim.shape is Shape.CONCEPT:
        anchors.append(("lemma", claim.clause.predicate))
    return [(claim.shape, len(claim.arguments), anchor) for anchor in anchors]


def _share_word(ours: Claim, theirs: Claim) -> bool:
    return any(one.overlaps(other) for one in ours.clause.spans[:1] for other in theirs.clause.spans)
