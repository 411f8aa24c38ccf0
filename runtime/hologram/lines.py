"""Merges collinear points into lines, and orders each line as far as its order is known."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from typing import TypeAlias

from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.figures import Line

Between: TypeAlias = tuple[int, int, int]


class Lines:
    def __init__(self, segments: Iterable[Line], betweens: Iterable[Between], drawing: Drawing):
        self.line_of: dict[Line, Line] = {}
        """The line through each ordered pair of joined points."""
        self.points: dict[Line, list[int]] = {}
        self.neighbours: defaultdict[int, list[int]] = defaultdict(list)
        self.betweens: dict[Between, None] = {}
        """Every triple that is known to be in order, read both ways."""
        self.contradicted: list[Between] = []
        """Stated orders that were left out because earlier ones rule them out."""
        self._rays: dict[Line, int] = {}
        for points, stated in _collinear_groups(betweens):
            self._add_line(points, stated, drawing)
        for a, b in segments:
            self.join(a, b)

    def join(self, a: int, b: int) -> bool:
        """Draws a segment, and says whether it is new."""
        if a == b or (a, b) in self.line_of:
            return False
        self._register(sorted((a, b)))
        return True

    def ray(self, origin: int, point: int) -> int:
        """The point that names the ray from the origin through a point."""
        return self._rays.get((origin, point), point)

    def rays_at(self, origin: int) -> list[int]:
        return sorted({self.ray(origin, point) for point in self.neighbours.get(origin, ())})

    def collinear(self, a: int, b: int, c: int) -> bool:
        line = self.line_of.get((a, b))
        return line is not None and c in self.points[line]

    def span(self, a: int, b: int) -> set[int]:
        """The points of a segment, ends included."""
        line = self.points.get(self.line_of.get((a, b), (a, b)), ())
        return {a, b, *(point for point in line if (a, point, b) in self.betweens)}

    def meeting(self, first: Line, second: Line) -> int | None:
        """The point where two different lines meet, if it has a name."""
        shared = set(self.points[first]).intersection(self.points[second])
        return shared.pop() if len(shared) == 1 else None

    def _register(self, points: list[int]) -> None:
        first, second = sorted(points)[:2]
        self.points[first, second] = points
        for a, b in permutations(points, 2):
            self.line_of[a, b] = (first, second)
            self.neighbours[a].append(b)

    def _add_line(self, members: set[int], stated: list[Between], drawing: Drawing) -> None:
        drawn = _drawn_order(members, drawing)
        place = {point: index for index, point in enumerate(drawn)}
        if len(drawn) == len(members) and all(
            (place[a] - place[m]) * (place[m] - place[b]) > 0 for a, m, b in stated
        ):
            points, triples = drawn, list(combinations(drawn, 3))
        else:
            order = _PartialOrder(sorted(members))
            if not order.state_all(stated):
                order = _PartialOrder(sorted(members))
                self.contradicted += [triple for triple in stated if not order.state(*triple)]
            for triple in combinations(drawn, 3):
                order.state(*triple)
            points, triples = order.sorted(), order.triples()
        self._register(points)
        for a, m, b in triples:
            self.betweens[a, m, b] = self.betweens[b, m, a] = None
        same_ray = [link for a, m, b in triples for link in ((a, m, b), (b, m, a))]
        changed = True
        while changed:
            changed = False
            for origin, near, far in same_ray:
                one, other = self.ray(origin, near), self.ray(origin, far)
                if one != other:
                    self._rays[origin, near] = self._rays[origin, far] = min(one, other)
                    changed = True


def _collinear_groups(betweens: Iterable[Between]) -> list[tuple[set[int], list[Between]]]:
    groups: list[tuple[set[int], list[Between]]] = []
    for triple in betweens:
        members, stated = set(triple), [triple]
        while joined := [group for group in groups if len(group[0] & members) > 1]:
            for group in joined:
                groups.remove(group)
                members, stated = members | group[0], group[1] + stated
        groups.append((members, stated))
    return sorted(groups, key=lambda group: sorted(group[0]))


def _drawn_order(members: set[int], drawing: Drawing) -> list[int]:
    """The points that have positions, in their order along the line."""
    at = {point: drawing.positions[point] for point in sorted(members) if drawing.shows(point)}
    if len(at) < 3:
        return []
    (x, y), (end_x, end_y) = max(combinations(at.values(), 2), key=lambda ends: math.dist(*ends))
    along = {
        point: (px - x) * (end_x - x) + (py - y) * (end_y - y) for point, (px, py) in at.items()
    }
    places = list(along.values())
    return sorted((p for p in at if places.count(along[p]) == 1), key=along.__getitem__)


class _PartialOrder:
    """Which steps along a line go the same way: a union-find over ordered pairs of points."""

    def __init__(self, points: Sequence[int]) -> None:
        self._points = points
        self._parent: dict[Line, Line] = {}

    def state(self, a: int, m: int, b: int) -> bool:
        """Puts M between A and B, unless that is already ruled out."""
        steps = ((a, m), (m, b), (a, b))
        if any(self._agree(one, other[::-1]) for one, other in combinations(steps, 2)):
            return False
        return self._agree(*steps[:2]) or self.state_all([(a, m, b)])

    def state_all(self, pending: list[Between]) -> bool:
        """Takes orders as true along with all that follows, and says whether they agree."""
        while pending:
            for a, m, b in pending:
                self._unite((a, m), (m, b))
                self._unite((a, m), (a, b))
            pending = [(a, m, b) for a, m, b in self.triples() if not self._agree((a, m), (a, b))]
        return not any(self._agree(step, step[::-1]) for step in combinations(self._points, 2))

    def triples(self) -> list[Between]:
        ordered = permutations(self._points, 3)
        return [(a, m, b) for a, m, b in ordered if a < b and self._agree((a, m), (m, b))]

    def sorted(self) -> list[int]:
        """The points in one order that agrees with what is known."""
        a, m, _ = self.triples()[0]
        behind = {p: sum(self._agree((q, p), (a, m)) for q in self._points) for p in self._points}
        return sorted(self._points, key=behind.__getitem__)

    def _root(self, step: Line) -> Line:
        root = step
        while root in self._parent:
            root = self._parent[root]
        if root != step:
            self._parent[step] = root
        return root

    def _agree(self, one: Line, other: Line) -> bool:
        return self._root(one) == self._root(other)

    def _unite(self, one: Line, other: Line) -> None:
        for first, second in ((one, other), (one[::-1], other[::-1])):
            if not self._agree(first, second):
                self._parent[self._root(second)] = self._root(first)
