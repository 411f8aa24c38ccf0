"""What statements that one point lies between two others say of the order along a line."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, permutations
from typing import TypeAlias

from hgrdsl.runtime.primitives.values import Line

Between: TypeAlias = tuple[int, int, int]


def forced_order(stated: Sequence[Between]) -> list[int]:
    """The points in their one possible order, if the statements plainly chain into that."""
    order, sorter = PartialOrder(()), TopologicalSorter[int]()
    for triple in stated:
        order.link(*triple)
    for a, m, b in stated:
        ways = [way for way in ((a, m, b), (b, m, a)) if order.agree(way[:2], stated[0][:2])]
        if len(ways) != 1:
            return []
        sorter.add(m, ways[0][0])
        sorter.add(ways[0][2], m)
    try:
        sorter.prepare()
    except CycleError:
        return []
    points: list[int] = []
    while len(ready := sorter.get_ready()) == 1:
        points += ready
        sorter.done(*ready)
    return points


class PartialOrder:
    """Which steps along a line go the same way: a union-find over ordered pairs of points."""

    def __init__(self, points: Sequence[int]) -> None:
        self._points = points
        self._parent: dict[Line, Line] = {}

    def state(self, a: int, m: int, b: int) -> bool:
        """Puts M between A and B, unless that is already ruled out."""
        steps = ((a, m), (m, b), (a, b))
        if any(self.agree(one, other[::-1]) for one, other in combinations(steps, 2)):
            return False
        return self.agree(*steps[:2]) or self.state_all([(a, m, b)])

    def state_all(self, pending: list[Between]) -> bool:
        """Takes orders as true along with all that follows, and says whether they agree."""
        while pending:
            for a, m, b in pending:
                self.link(a, m, b)
            pending = [(a, m, b) for a, m, b in self.triples() if not self.agree((a, m), (a, b))]
        return not any(self.agree(step, step[::-1]) for step in combinations(self._points, 2))

    def link(self, a: int, m: int, b: int) -> None:
        self._unite((a, m), (m, b))
        self._unite((a, m), (a, b))

    def triples(self) -> list[Between]:
        ordered = permutations(self._points, 3)
        return [(a, m, b) for a, m, b in ordered if a < b and self.agree((a, m), (m, b))]

    def sorted(self) -> list[int]:
        """The points in one order that agrees with what is known."""
        if not (triples := self.triples()):
            return list(self._points)
        a, m, _ = triples[0]
        behind = {p: sum(self.agree((q, p), (a, m)) for q in self._points) for p in self._points}
        return sorted(self._points, key=behind.__getitem__)

    def _root(self, step: Line) -> Line:
        root = step
        while root in self._parent:
            root = self._parent[root]
        if root != step:
            self._parent[step] = root
        return root

    def agree(self, one: Line, other: Line) -> bool:
        return self._root(one) == self._root(other)

    def _unite(self, one: Line, other: Line) -> None:
        for first, second in ((one, other), (one[::-1], other[::-1])):
            if not self.agree(first, second):
                self._parent[self._root(second)] = self._root(first)
