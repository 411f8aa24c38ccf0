"""Measures a drawing, to judge what it shows.

Tolerances are fractions of the figure's span, fitted to the 270 pixels of a typical diagram.
"""

import cmath
import math
from collections.abc import Iterable, Mapping
from itertools import combinations

from hgrdsl.runtime.hologram.drawing import Position

ON_SEGMENT = 5 / 270
OFF_LINE = 10 / 270

Positions = Mapping[str, Position]


def merged(points: set[str], lines: Iterable[set[str]]) -> tuple[set[str], list[set[str]]]:
    """The line that some collinear points would make, and the lines that stay apart from it."""
    others = list(lines)
    while joined := [line for line in others if len(line & points) > 1]:
        points = points.union(*joined)
        others = [line for line in others if line not in joined]
    return points, others


class Ruler:
    """Measures the drawing in fractions of its span. Points with no position are passed over."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        pairs = combinations(positions.values(), 2)
        self._span = max((math.dist(*pair) for pair in pairs), default=0) or 1

    def distance(self, a: str, b: str) -> float:
        return math.dist(self.positions[a], self.positions[b]) / self._span

    def ends(self, points: Iterable[str]) -> tuple[str, str] | None:
        pairs = combinations(sorted(self.positions.keys() & set(points)), 2)
        return max(pairs, key=lambda pair: self.distance(*pair), default=None)

    def shortest(self, points: Iterable[str]) -> float:
        pairs = combinations(self.positions.keys() & set(points), 2)
        return min((self.distance(*pair) for pair in pairs), default=0)

    def offset(self, point: str, a: str, b: str) -> float:
        (x, y), (ax, ay), (bx, by) = (self.positions[name] for name in (point, a, b))
        cross = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        return abs(cross) / self._span**2 / (self.distance(a, b) or 1)

    def spread(self, points: Iterable[str]) -> float:
        """How far the points stray from one straight line."""
        placed = self.positions.keys() & set(points)
        ends = self.ends(placed)
        return max(self.offset(point, *ends) for point in placed) if ends else 0

    def tilt(self, one: tuple[str, str], other: tuple[str, str]) -> float:
        """The angle between two lines, from 0 to 90 degrees."""
        u, v = (complex(*self.positions[b]) - complex(*self.positions[a]) for a, b in (one, other))
        return math.degrees(abs(cmath.phase((u.conjugate() * v) ** 2))) / 2

    def centre(self, rim: Iterable[str]) -> Position | None:
        """Where the centre of a circle through the points would be, if they are spread enough."""
        triples = combinations(sorted(self.positions.keys() & set(rim)), 3)
        widest = max(triples, key=self.spread, default=None)
        if widest is None or self.spread(widest) < OFF_LINE:
            return None
        a, b, c = (complex(*self.positions[name]) for name in widest)
        w = (c - a) / (b - a)
        centre = a + (b - a) * (w - abs(w) ** 2) / (2j * w.imag)
        return centre.real, centre.imag
