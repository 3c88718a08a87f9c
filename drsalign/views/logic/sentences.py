"""The sentence that each box and clause of a DRS belongs to."""

from drsalign.drs import Clause, Document, Span
from drsalign.drs.box_starts import first_words
from drsalign.drs.structure import Structure

UNKNOWN = -1
"""The sentence of what has no alignment, in a text of several."""


class Sentences:
    """Sentences are numbered from 0. A box belongs to the sentence of its first word."""

    def __init__(self, document: Document, structure: Structure) -> None:
        self._segmentation = document.segmentation
        self._default = 0 if len(document.sentences) == 1 else UNKNOWN
        starts = first_words(structure)
        self._of_boxes = {name: self._segmentation.sentence_at(word.start) for name, word in starts.items()}
        # A box with no words goes with a box that it leads to.
        known = list(self._of_boxes)
        for name in known:
            for link in structure.boxes[name].entries:
                if link.box not in self._of_boxes:
                    self._of_boxes[link.box] = self._of_boxes[name]
                    known.append(link.box)

    def of_box(self, box: str) -> int:
        return self._of_boxes.get(box, self._default)

    def of(self, clause: Clause) -> int:
        """That of its main word or, if it has none, of its box. A parser may put several sentences in one box."""
        if clause.spans:
            return self.at(clause.spans[0])
        return self.of_box(clause.box)

    def at(self, words: Span | None) -> int:
        return self._segmentation.sentence_at(words.start) if words else self._default

    def starts_later(self, box: str, than: str) -> bool:
        return UNKNOWN != self.of_box(than) < self.of_box(box)
