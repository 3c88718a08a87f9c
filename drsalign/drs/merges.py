"""Making two things one, by union-find: two boxes, two referents, or two mentions."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Generic, TypeVar

from drsalign.drs.clause import Argument, Clause, Constant

Name = TypeVar("Name", bound=Hashable)


class Merges(Generic[Name]):
    """What stands for each name that was merged away. Any other name stands for itself.

    >>> merges = Merges()
    >>> merges.merge("x3", "x2"), merges.merge("x2", "x1"), merges.merge("x1", "x3"), merges.find("x3")
    (True, True, False, 'x1')
    """

    def __init__(self) -> None:
        self._into: dict[Name, Name] = {}

    def __len__(self) -> int:
        return len(self._into)

    def find(self, name: Name) -> Name:
        path = []
        while name in self._into:
            path.append(name)
            name = self._into[name]
        for step in path:
            self._into[step] = name
        return name

    def merge(self, name: Name, into: Name) -> bool:
        """Let `into` stand for `name`. False if they are one already, or `name` has become a constant."""
        name, into = self.find(name), self.find(into)
        if name == into or isinstance(name, Constant):
            return False
        self._into[name] = into
        return True

    def applied(self: "Merges[Argument]", clause: Clause) -> Clause:
        """A clause over what stands for its box and its arguments."""
        if self._into.keys().isdisjoint((clause.box, *clause.arguments)):
            return clause
        return replace(clause, box=str(self.find(clause.box)), arguments=tuple(map(self.find, clause.arguments)))
