"""Variables and clauses that conversion merges, and the notes that say so."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from drsalign.drs import Argument, Clause, Constant


class Merges:
    """Which variable or constant stands for each variable that was merged away."""

    def __init__(self) -> None:
        self._into: dict[Argument, Argument] = {}

    def __len__(self) -> int:
        return len(self._into)

    def find(self, name: Argument) -> Argument:
        path = []
        while name in self._into:
            path.append(name)
            name = self._into[name]
        for step in path:
            self._into[step] = name
        return name

    def merge(self, name: Argument, into: Argument) -> bool:
        """Let `into` stand for `name`. False if they are one already, or `name` has become a constant."""
        name, into = self.find(name), self.find(into)
        if name == into or isinstance(name, Constant):
            return False
        self._into[name] = into
        return True

    def applied(self, clause: Clause) -> Clause:
        if self._into.keys().isdisjoint((clause.box, *clause.arguments)):
            return clause
        return replace(clause, box=str(self.find(clause.box)), arguments=tuple(map(self.find, clause.arguments)))


def counted(losses: Counter[str]) -> list[str]:
    """A note for each kind of loss that occurred."""
    return [f"{loss} ({count})." for loss, count in losses.items() if count]


def distinct(clauses: Iterable[Clause]) -> list[Clause]:
    """Each clause once, with the spans of all its repetitions."""
    kept: dict[Clause, Clause] = {}
    for clause in clauses:
        first = kept.setdefault(clause, clause)
        if first.spans != clause.spans:
            kept[clause] = first.aligned(*dict.fromkeys((*first.spans, *clause.spans)))
    return list(kept.values())
