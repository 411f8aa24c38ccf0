"""Chooses the points on which theorems are matched, so that work follows what the target needs.

A small figure is taken whole. A large one is taken from the target outwards, twice as much each
time that nothing more follows. A very large one is first swept in that way by cheap theorems alone,
so that a long easy proof does not wait for all that can be said of one corner.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, zip_longest

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.ir.terms import names_in
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.primitives.values import UNKNOWN, points_of
from hgrdsl.runtime.thresholds.budgets import FIRST_FOCUS

_OF_WHOLE_LINES = ("point", "parallel", "perpendicular")
"""These relations single out no point."""


class Focus(Forkable):
    def __init__(self, view: View) -> None:
        self._view = view
        self._waiting: list[int] = []
        """The hidden points that may be taken in, most relevant first."""
        self._after_the_sweep: list[int] = []

    @property
    def size(self) -> int:
        return len(self._points()) - len(self._view.tables.hidden)

    @property
    def is_growing(self) -> bool:
        return bool(self._waiting)

    def narrow(self, goal: Goal) -> None:
        """Matches from now on only where the target is likely to need it."""
        relevant = _points_by_relevance(goal)
        self._after_the_sweep = relevant if len(relevant) > 2 * FIRST_FOCUS else []
        self._start_with(relevant)

    @property
    def is_sweeping(self) -> bool:
        return bool(self._after_the_sweep)

    def end_sweep(self) -> None:
        relevant, self._after_the_sweep = self._after_the_sweep, []
        self._start_with(relevant)

    def _start_with(self, relevant: list[int]) -> None:
        self._waiting = relevant[FIRST_FOCUS:]
        if hidden := self._points().difference(relevant[:FIRST_FOCUS]):
            self._view.hide(hidden)

    def widen(self) -> bool:
        """Doubles the focus, and says whether there was any more to take in."""
        more, self._waiting = self._waiting[: self.size], self._waiting[self.size :]
        if more:
            self._view.hide(self._view.tables.hidden - set(more))
        elif self.is_sweeping:
            self.end_sweep()
            return True
        return bool(more)

    def release(self) -> None:
        self._waiting, self._after_the_sweep = [], []
        self._view.hide(())

    def _points(self) -> set[int]:
        return {row[0] for row in self._view.hologram.facts.table("point").rows}


def _points_by_relevance(goal: Goal) -> list[int]:
    """Points that merely lie inside one line, with nothing said of them, are left out."""
    hologram = goal.hologram
    lines, numbers = hologram.facts.lines, hologram.numbers
    said = [
        [numbers[name] for name in names_in(statement) if name in numbers]
        for statement in (goal.target or "", *hologram.comparisons)
    ]
    measured = {point for points in said for point in points}
    related = [row for relation, row, _ in hologram.facts.log if relation not in _OF_WHOLE_LINES]
    wanted = measured | points_of(tuple(related))
    wanted.update(end for line in lines.points.values() for end in (line[0], line[-1]))
    crossings = Counter(point for line in lines.points.values() for point in line)
    points = [row[0] for row in hologram.facts.table("point").rows]
    points = [p for p in points if p in wanted or crossings[p] != 1 or not lines.is_ordered(p)]
    if len(points) <= FIRST_FOCUS:
        return points

    nearest = _by_distance(goal, points, said)
    # The lines of two measures may cross far from both, and tie them together there.
    bearing = Counter(
        p for line in lines.points.values() if len(measured & {*line}) > 1 for p in line
    )
    centres = {row[0] for row in hologram.facts.table("center").rows}
    orders = (
        [point for point in nearest if point in measured or point in centres],
        sorted(nearest, key=lambda point: -bearing[point]),
        nearest,
    )
    merged = chain(said[0], *zip_longest(*orders))
    return [point for point in dict.fromkeys(merged) if point in points]


def _by_distance(goal: Goal, points: list[int], said: list[list[int]]) -> list[int]:
    """Breadth first from the target, along segments and through the givens."""
    hologram = goal.hologram
    algebra, meanings = hologram.algebra, hologram.quantities.meanings
    groups: list[Sequence[int]] = [
        *said,
        *(pair for line in hologram.facts.lines.points.values() for pair in pairwise(line)),
    ]
    near: dict[int, list[int]] = {}
    for group in groups:
        for point in group:
            near.setdefault(point, []).extend(group)
    # An unknown in the target stands where the measures are that depend on it.
    free = algebra.free_variables(goal.sought())
    sought = [
        quantity.of
        for variable, quantity in meanings.items()
        if quantity.kind != UNKNOWN and free & algebra.free_variables([variable])
    ]
    order = dict.fromkeys([*said[0], *sorted(points_of(tuple(sought)))])
    ring = list(order)
    while ring:
        ring = [*dict.fromkeys(p for point in ring for p in near.get(point, ()) if p not in order)]
        order |= dict.fromkeys(ring)
    return [point for point in order | dict.fromkeys(points) if point in points]
