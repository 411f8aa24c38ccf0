"""Measures a drawing, to judge what it shows."""

import cmath
import math
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import combinations, starmap
from statistics import median

from hgrdsl.readers.drawing.tolerances import AT_CENTRE, OFF_LINE
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.primitives.signatures import sides_of

_FEW = 16
"""Up to this many points, it is quick to try every pair and triple."""

Positions = Mapping[str, Position]


def merged(points: set[str], lines: Iterable[set[str]]) -> tuple[set[str], list[set[str]]]:
    """The line that some collinear points would make, and the lines that stay apart from it."""
    others = list(lines)
    while joined := [line for line in others if len(line & points) > 1]:
        points = points.union(*joined)
        others = [line for line in others if line not in joined]
    return points, others


class Ruler:
    """Measures the drawing in fractions of its span. Points with no position are skipped."""

    def __init__(
        self, positions: Positions, budget: Deadline | None = None, slack: float = 1
    ) -> None:
        self.positions = positions
        self.slack = slack
        """The share of each tolerance that this drawing is allowed."""
        self._budget = budget or Deadline()
        self._ends: dict[frozenset[str], tuple[str, str] | None] = {}
        self._span = max(starmap(math.dist, combinations(positions.values(), 2)), default=0) or 1

    def distance(self, a: str, b: str) -> float:
        self._budget.check()
        return math.dist(self.positions[a], self.positions[b]) / self._span

    def ends(self, points: Iterable[str]) -> tuple[str, str] | None:
        if (key := frozenset(points)) not in self._ends:
            placed = sorted(filter(self.positions.__contains__, key))
            if len(placed) > _FEW:
                one = max(placed, key=partial(self.distance, placed[0]))
                placed = sorted((one, max(placed, key=partial(self.distance, one))))
            pairs = combinations(placed, 2)
            self._ends[key] = max(pairs, key=lambda pair: self.distance(*pair), default=None)
        return self._ends[key]

    def shortest(self, points: Iterable[str]) -> float:
        pairs = combinations(filter(self.positions.__contains__, set(points)), 2)
        return min((self.distance(*pair) for pair in pairs), default=0)

    def offset(self, point: str, a: str, b: str) -> float:
        (x, y), (ax, ay), (bx, by) = (self.positions[name] for name in (point, a, b))
        cross = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        return abs(cross) / self._span**2 / (self.distance(a, b) or 1)

    def along(self, point: str, a: str, b: str) -> float:
        """Where the point's foot on AB is: 0 at A, and 1 at B."""
        p, start, end = (complex(*self.positions[name]) for name in (point, a, b))
        return ((p - start) / (end - start or 1)).real

    def foot(self, point: str, a: str, b: str) -> Position:
        start, end = complex(*self.positions[a]), complex(*self.positions[b])
        at = start + (end - start) * self.along(point, a, b)
        return at.real, at.imag

    def order_with_foot(self, foot: str, point: str, a: str, b: str) -> tuple[str, ...]:
        places = {a: 0, b: 1, foot: self.along(point, a, b)}
        return tuple(sorted(places, key=places.__getitem__))

    def spread(self, points: Iterable[str]) -> float:
        """How far the points stray from one straight line."""
        placed = set(filter(self.positions.__contains__, points))
        ends = self.ends(placed)
        return max(self.offset(point, *ends) for point in placed) if ends else 0

    def tilt(self, one: tuple[str, str], other: tuple[str, str]) -> float:
        """The angle between two lines, from 0 to 90 degrees."""
        u, v = (complex(*self.positions[b]) - complex(*self.positions[a]) for a, b in (one, other))
        return math.degrees(abs(cmath.phase((u.conjugate() * v) ** 2))) / 2

    def area(self, corners: tuple[str, ...]) -> float:
        return abs(self._signed_area(corners))

    def is_clockwise(self, corners: tuple[str, ...]) -> bool:
        """As an image shows it, where y runs down."""
        return self._signed_area(corners) > 0

    def _signed_area(self, corners: tuple[str, ...]) -> float:
        at = tuple(complex(*self.positions[corner]) / self._span for corner in corners)
        return sum((a.conjugate() * b).imag for a, b in sides_of(at)) / 2

    def encloses(self, corners: tuple[str, ...], points: Iterable[str]) -> bool:
        """Whether the points all lie within a polygon, or on it."""

        def holds(point: str) -> bool:
            edges = list(sides_of(corners))
            if any(
                self.offset(point, *e) <= OFF_LINE and 0 <= self.along(point, *e) <= 1
                for e in edges
            ):
                return True
            at = {c: complex(*self.positions[c]) - complex(*self.positions[point]) for c in corners}
            return abs(sum(cmath.phase(at[b] * at[a].conjugate()) for a, b in edges)) > math.pi

        others = {*points} - {*corners}
        return self.positions.keys() >= {*corners} and all(
            map(holds, others & self.positions.keys())
        )

    def is_centre(self, point: str, corners: tuple[str, ...]) -> bool:
        if not self.positions.keys() >= {*corners}:
            return False
        reaches = [self.distance(point, corner) for corner in corners]
        return max(reaches) - min(reaches) <= 2 * AT_CENTRE * self.slack * median(reaches)

    def centre(self, rim: Iterable[str]) -> Position | None:
        """Where the centre of a circle through the points would be, if they are spread enough."""
        placed = sorted(self.positions.keys() & set(rim))
        triples = combinations(placed[:: len(placed) // _FEW + 1], 3)
        widest = max(triples, key=self.spread, default=None)
        if widest is None or self.spread(widest) < OFF_LINE:
            return None
        a, b, c = (complex(*self.positions[name]) for name in widest)
        w = (c - a) / (b - a)
        centre = a + (b - a) * (w - abs(w) ** 2) / (2j * w.imag)
        return centre.real, centre.imag
