"""What one drawing shows. It chooses between cases, and no value in an answer comes from it."""

import math

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.primitives.signatures import sides_of
from hgrdsl.runtime.primitives.values import Polygon
from hgrdsl.runtime.thresholds.margins import TOO_CLOSE_DEGREES


class Drawing(Forkable):
    """Each method returns `None` where the drawing cannot tell."""

    def __init__(self, positions: dict[int, Position], margin: float = TOO_CLOSE_DEGREES) -> None:
        self.positions = positions
        self.margin = margin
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

    def turn(self, a: int, b: int, c: int) -> int | None:
        """1 or -1, for the two ways that the path through the points can bend."""
        turn = self._turns.get((a, b, c), 0)
        if turn == 0:
            if not self.shows(a, b, c):
                return None
            turn = self._turns[a, b, c] = self._turn(a, b, c)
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
