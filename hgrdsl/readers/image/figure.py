"""The bare figure: its points, and which of them lie on each line and circle."""

import cmath
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from hgrdsl.readers.image.shapes import Circle, Curve, Segment
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.hologram.cycles import Simplicity, find_cycles, simplicity
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.lines import Lines

_DRAWN_SIMPLE = (Simplicity.YES, Simplicity.NARROWLY)


class Ring(NamedTuple):
    circle: Circle
    centre: int
    rim: list[int]
    """Clockwise, as the image shows it."""
    curves: list[Curve]
    """The parts of it that are drawn."""

    def is_drawn_at(self, point: complex) -> bool:
        return any(curve.turn_to(point) <= curve.sweep for curve in self.curves)


class Corner(NamedTuple):
    """The angle that opens clockwise from one ray to another, each given by its nearest point."""

    first: int
    vertex: int
    second: int


@dataclass(frozen=True)
class Figure:
    points: list[complex]
    certainty: list[float]
    """How strongly each point shows, apart from being where strokes meet."""
    lines: list[list[int]]
    rings: list[Ring]

    def segment(self, a: int, b: int) -> Segment:
        return Segment(self.points[a], self.points[b])

    def strokes(self) -> list[Segment]:
        return [self.segment(line[0], line[-1]) for line in self.lines]

    def joins(self, a: int, b: int) -> bool:
        return any(a in line and b in line for line in self.lines)

    def polygons(self) -> Iterator[tuple[int, ...]]:
        """In order of size from triangles up, until the search budget runs out."""
        orders = [
            (a, m, b)
            for line in self.lines
            for a, m, b in zip(line, line[1:], line[2:], strict=False)
        ]
        drawing = Drawing({index: (at.real, at.imag) for index, at in enumerate(self.points)})
        lines = Lines([(line[0], line[1]) for line in self.lines], orders, drawing)
        budget = Deadline(most_work=3000)
        with suppress(OutOfTimeError):
            for size in range(3, 13):
                cycles = find_cycles(size, lines, budget)
                yield from (c for c in cycles if simplicity(c, lines, drawing) in _DRAWN_SIMPLE)

    def outlines(self) -> list[tuple[int, ...]]:
        """The corners of each separate piece whose boundary is a polygon."""
        found, seen = [], set[int]()
        for start in sorted(range(len(self.points)), key=lambda point: self.points[point].real):
            if start not in seen and len(rays := self.rays(start)) > 1:
                path = [start, rays[0]]
                while path[-1] != start and len(path) <= 2 * len(self.points):
                    rays = self.rays(path[-1])
                    path.append(rays[(rays.index(path[-2]) + 1) % len(rays)])
                pending = [start]
                while pending:
                    seen.add(point := pending.pop())
                    pending += (ray for ray in self.rays(point) if ray not in seen)
                if len(set(path)) == len(path) - 1 > 2:
                    turns = zip(path[-2:-1] + path, path, path[1:], strict=False)
                    found.append(
                        tuple(
                            t[1] for t in turns if not any({*t} <= {*line} for line in self.lines)
                        )
                    )
        return found

    def bearing(self, origin: int, towards: complex, start: complex | None = None) -> float:
        """In degrees, clockwise from the right, or from the direction of `start`."""
        turn = math.degrees(cmath.phase(towards - self.points[origin]))
        return turn if start is None else (turn - self.bearing(origin, start)) % 360

    def sweep(self, corner: Corner, towards: complex | None = None) -> float:
        """The degrees from the corner's first ray, clockwise to its second or to a place."""
        start = self._ray_bearing(corner.vertex, corner.first)
        if towards is None:
            return (self._ray_bearing(corner.vertex, corner.second) - start) % 360
        return (self.bearing(corner.vertex, towards) - start) % 360

    def rays(self, vertex: int) -> list[int]:
        """Clockwise."""
        places = ((line, line.index(vertex)) for line in self.lines if vertex in line)
        near = (line[i] for line, at in places for i in (at - 1, at + 1) if 0 <= i < len(line))
        return sorted(near, key=lambda point: self._ray_bearing(vertex, point))

    def corners(self) -> Iterator[tuple[Corner, int]]:
        """Each angle that is less than straight, and how many rays run within it."""
        for vertex in range(len(self.points)):
            rays = self.rays(vertex)
            for start in range(len(rays)):
                for within in range(min(len(rays) - 1, 4)):
                    corner = Corner(rays[start], vertex, rays[(start + within + 1) % len(rays)])
                    if self.sweep(corner) < 176:
                        yield corner, within

    def reflex_corners(self) -> Iterator[Corner]:
        for vertex in range(len(self.points)):
            rays = self.rays(vertex)
            corners = (Corner(a, vertex, b) for a, b in zip(rays, rays[1:] + rays[:1], strict=True))
            yield from (corner for corner in corners if self.sweep(corner) > 184)

    def ray_end(self, vertex: int, through: int) -> int:
        for line in self.lines:
            if vertex in line and through in line:
                return line[-1] if line.index(through) > line.index(vertex) else line[0]
        return through

    def _ray_bearing(self, vertex: int, through: int) -> float:
        return self.bearing(vertex, self.points[self.ray_end(vertex, through)])
