"""The bare figure: its points, and which of them lie on each line and circle."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hgrdsl.readers.released.image import layers
from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.shapes import (
    Circle,
    Kind,
    Segment,
    degrees_between,
    sampled,
    unit,
)
from hgrdsl.readers.released.image.tracing import ON, Tracing, traced
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.hologram.cycles import Simplicity, find_cycles, simplicity
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.lines import Lines

_DRAWN_SIMPLE = (Simplicity.YES, Simplicity.NARROWLY)
_PIXELS_APART = 6.5
_SURE = 0.35


class Ring(NamedTuple):
    circle: Circle
    centre: int
    rim: list[int]
    """Clockwise, as the image shows it."""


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
    tracing: Tracing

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
            for size in range(3, 9):
                cycles = find_cycles(size, lines, budget)
                yield from (c for c in cycles if simplicity(c, lines, drawing) in _DRAWN_SIMPLE)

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

    def ray_end(self, vertex: int, through: int) -> int:
        for line in self.lines:
            if vertex in line and through in line:
                return line[-1] if line.index(through) > line.index(vertex) else line[0]
        return through

    def _ray_bearing(self, vertex: int, through: int) -> float:
        return self.bearing(vertex, self.points[self.ray_end(vertex, through)])


def figure_in(sighting: Sighting) -> Figure:
    tracing = traced(sighting)
    strokes, circles = tracing.strokes, tracing.circles
    shapes: list[Segment | Circle] = [*strokes, *circles]
    points: dict[complex, float] = {}
    for at, score in sighting.points.items():
        through = [shape for shape in shapes if shape.gap(at) < ON]
        is_plain = _centred(at, circles) or _stands_out(at, through, sighting)
        if score > _SURE and is_plain and not any(_is_repeat(at, o, through) for o in points):
            points[_sharpened(at, strokes)] = score
    for at, meeting, reach in _meetings(strokes, circles):
        known = (p for p in points if abs(p - at) < reach and all(s.gap(p) < ON for s in meeting))
        if next(known, None) is None and all(
            abs(at - other) > _PIXELS_APART * 0.8 for other in points
        ):
            points[at] = 0
    points = {at: score for at, score in points.items() if not _is_outdone(at, points, shapes)}
    lines = [_along(stroke, list(points)) for stroke in strokes]
    rings = [_ring(circle, points) for circle in circles]
    return Figure(list(points), list(points.values()), _distinct(lines), rings, tracing)


def _stands_out(point: complex, through: list[Segment | Circle], sighting: Sighting) -> bool:
    """Where no strokes meet or end, a point needs a name beside it and no arrow through it."""
    if len(through) != 1:
        return bool(through)
    if isinstance(stroke := through[0], Segment) and min(abs(point - end) for end in stroke) < 14:
        return min(abs(point - end) for end in stroke) < 7
    around = point + np.array([0, 3, -3, 3j, -3j, 3 + 3j, 3 - 3j, -3 + 3j, -3 - 3j]) * 1.5
    letters = (
        s for s in sighting.symbols if s.kind is Kind.TEXT and s.size.real < 1.3 * s.size.imag
    )
    is_crossed = sampled(sighting.maps[layers.LEADER], around).max() > 0.15
    return not is_crossed and any(letter.gap(point) < 14 for letter in letters)


def _is_repeat(point: complex, other: complex, through: list[Segment | Circle]) -> bool:
    """Where strokes touch or meet at a slant, one point may be seen twice along them."""
    on_the_same = len(through) > 1 and all(shape.gap(other) < ON for shape in through)
    return abs(point - other) < (24 if on_the_same else _PIXELS_APART)


def _is_outdone(point: complex, points: Iterable[complex], shapes: list[Segment | Circle]) -> bool:
    """Whether a point nearby lies on all the strokes that meet at this one, and on more."""

    def through(at: complex) -> set[Segment | Circle]:
        return {shape for shape in shapes if shape.gap(at) < ON}

    own = through(point)
    return len(own) > 1 and any(own < through(other) for other in points if abs(other - point) < 16)


def _centred(point: complex, circles: list[Circle]) -> bool:
    return any(abs(point - centre) < 3 + 0.07 * radius for centre, radius in circles)


def _sharpened(point: complex, strokes: list[Segment]) -> complex:
    """Fitted lines place a corner better than its peak does."""
    through = [stroke for stroke in strokes if stroke.gap(point) < ON + 1]
    meetings = [
        at
        for one, other in combinations(through, 2)
        if _slant(one, other) > 20 and (at := one.meeting(other)) and abs(at - point) < 5
    ]
    return sum(meetings) / len(meetings) if meetings else point


def _slant(one: Segment, other: Segment) -> float:
    return 90 - abs(90 - degrees_between(one.end - one.start, other.end - other.start))


def _meetings(
    strokes: list[Segment], circles: list[Circle]
) -> Iterator[tuple[complex, Sequence[Segment | Circle], float]]:
    """Where there must be a point, what it lies on, and how far off the same point may be seen."""
    for one, other in combinations(strokes, 2):
        at = one.meeting(other)
        if at is not None and _slant(one, other) > 8 and max(one.gap(at), other.gap(at)) < ON:
            yield at, [one, other], 30
    for circle in circles:
        for stroke in strokes:
            centre = stroke.frame(circle.centre)
            foot = stroke.start + centre.real * unit(stroke.end - stroke.start)
            if abs(centre.imag) < circle.radius - 2.5:
                for at in circle.crossings(stroke):
                    yield at, [stroke, circle], 16
            elif abs(centre.imag) < circle.radius + 2.5 and stroke.gap(foot) < ON:
                yield foot, [stroke, circle], 30
    for first, second in combinations(circles, 2):
        yield from ((at, [first, second], 20) for at in _common_points(first, second))
    yield from ((end, [stroke], 11) for stroke in strokes for end in stroke)


def _common_points(first: Circle, second: Circle) -> list[complex]:
    apart, way = abs(second.centre - first.centre), unit(second.centre - first.centre)
    slack = min(first.radius + second.radius - apart, apart - abs(first.radius - second.radius))
    if slack < -3 or apart < 5:
        return []
    along = (apart**2 + first.radius**2 - second.radius**2) / (2 * apart)
    if slack < 2.5:
        return [first.centre + way * math.copysign(first.radius, along)]
    across = math.sqrt(first.radius**2 - along**2)
    return [first.centre + way * complex(along, side * across) for side in (1, -1)]


def _along(stroke: Segment, points: list[complex]) -> list[int]:
    def lies_on(point: complex) -> bool:
        return abs(stroke.frame(point).imag) < ON and stroke.gap(point) < 2 * ON

    on = (index for index, point in enumerate(points) if lies_on(point))
    return sorted(on, key=lambda index: stroke.frame(points[index]).real)


def _distinct(lines: list[list[int]]) -> list[list[int]]:
    """Two lines share at most one point. Where they seem to share more, the shorter gives way."""
    kept: list[list[int]] = []
    for line in sorted(lines, key=len, reverse=True):
        for other in kept:
            shared = [point for point in line if point in other]
            inner = [point for point in shared if point not in (line[0], line[-1])]
            spare = (inner + shared)[: len(shared) - 1] if shared else []
            line = [point for point in line if point not in spare]
        kept += [line] * (len(line) > 1)
    return kept


def _ring(circle: Circle, points: dict[complex, float]) -> Ring:
    """Adds the centre to the points, if it is not drawn."""
    centre = min(points, key=lambda point: abs(point - circle.centre), default=circle.centre)
    centre = centre if _centred(centre, [circle]) else circle.centre
    points.setdefault(centre, 0)
    places = list(points)
    rim = [index for index, point in enumerate(places) if circle.gap(point) < ON + 0.4]
    rim.sort(key=lambda index: cmath.phase(places[index] - circle.centre))
    return Ring(circle, places.index(centre), rim)
