"""What one drawing shows. It chooses between cases, and no value in an answer comes from it."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.primitives.plane import Circle, circle_through, signed_angle
from hgrdsl.runtime.primitives.signatures import sides_of
from hgrdsl.runtime.primitives.values import Polygon, Row
from hgrdsl.runtime.thresholds.margins import TOO_CLOSE_DEGREES, TOO_CLOSE_FRACTION


class Drawing(Forkable):
    """Each method returns `None` where the drawing cannot tell."""

    def __init__(
        self,
        positions: dict[int, Position],
        margin: float = TOO_CLOSE_DEGREES,
        y_down: bool = False,
    ) -> None:
        self.y_down = y_down
        self.positions = positions
        self.margin = margin
        self.sizes: dict[tuple[str, Row], float] = {}
        """The measures of points that have been read from it."""
        self._nearly_straight = math.sin(math.radians(margin))
        self._turns: dict[tuple[int, int, int], int | None] = {}

    def shows(self, *points: int) -> bool:
        return all(map(self.positions.__contains__, points))

    def length(self, a: int, b: int) -> float | None:
        return math.dist(self.positions[a], self.positions[b]) if self.shows(a, b) else None

    def angle(self, a: int, vertex: int, b: int) -> float | None:
        if not self.shows(a, vertex, b):
            return None
        (ax, ay), (x, y), (bx, by) = (self.positions[point] for point in (a, vertex, b))
        cross = (ax - x) * (by - y) - (ay - y) * (bx - x)
        dot = (ax - x) * (bx - x) + (ay - y) * (by - y)
        return math.degrees(math.atan2(abs(cross), dot)) if cross or dot else None

    def circle(self, centres: Sequence[int], rim: Sequence[int]) -> Circle | None:
        """About its first centre at the mean distance of its points, or else through three."""
        if radii := [length for o in centres[:1] for p in rim if (length := self.length(o, p))]:
            return Circle(complex(*self.positions[centres[0]]), fmean(radii))
        shown = (triple for triple in combinations(rim, 3) if self.turn(*triple))
        points = [complex(*self.positions[point]) for point in next(shown, ())]
        return circle_through(*points) if points else None

    def turn(self, a: int, b: int, c: int) -> int | None:
        """1 or -1, for the two ways that the path through the points can bend."""
        turn = self._turns.get((a, b, c), 0)
        if turn == 0:
            if not self.shows(a, b, c):
                return None
            turns, turn = self._turns, self._turn(a, b, c)
            turns[a, b, c] = turns[b, c, a] = turns[c, a, b] = turn
            turns[c, b, a] = turns[b, a, c] = turns[a, c, b] = turn and -turn
        return turn

    def _turn(self, a: int, b: int, c: int) -> int | None:
        p, q, r = self.positions[a], self.positions[b], self.positions[c]
        cross = (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
        short, middle, long = sorted((math.dist(p, q), math.dist(q, r), math.dist(r, p)))
        widest_is_obtuse = long * long > short * short + middle * middle
        if not cross or (widest_is_obtuse and abs(cross) <= self._nearly_straight * short * middle):
            return None
        return 1 if cross > 0 else -1

    def same_side(self, p: int, q: int, a: int, b: int) -> bool | None:
        first, second = self.turn(a, b, p), self.turn(a, b, q)
        return None if first is None or second is None else first == second

    def counterclockwise(self, a: int, b: int, c: int) -> bool | None:
        turn = self.turn(a, b, c)
        return None if turn is None else (turn > 0) != self.y_down

    def in_polygon(self, point: int, polygon: Polygon) -> bool | None:
        if point in polygon:
            return False
        spans = [self.angle(a, point, b) for a, b in sides_of(polygon)]
        if any(span is None or span >= 180 - self.margin for span in spans):
            return None
        at, *corners = (complex(*self.positions[p]) for p in (point, *polygon))
        return bool(abs(sum(signed_angle(a, at, b) for a, b in sides_of((*corners,)))) > math.pi)

    def in_circle(self, point: int, circle: Circle) -> bool | None:
        if not self.shows(point):
            return None
        depth = 1 - abs(complex(*self.positions[point]) - circle.center) / circle.radius
        too_close = abs(depth) <= TOO_CLOSE_FRACTION * self.margin / TOO_CLOSE_DEGREES
        return None if too_close else bool(depth > 0)

    def cross(self, a: int, b: int, c: int, d: int) -> bool | None:
        """Whether segments AB and CD cross."""
        sides = self.same_side(a, b, c, d), self.same_side(c, d, a, b)
        return False if True in sides else None if None in sides else True

    def convex(self, polygon: Polygon) -> bool | None:
        corners = zip(polygon, polygon[1:] + polygon[:1], polygon[2:] + polygon[:2], strict=True)
        turns = {self.turn(*corner) for corner in corners}
        if {1, -1} <= turns:
            return False
        if None in turns:
            return None
        # A star turns one way throughout too, but has corners on both sides of an edge.
        return not any(
            self.turn(a, b, p) not in {*turns, None} for a, b in sides_of(polygon) for p in polygon
        )
