"""What is seen in an image, in its own pixels. A point is a complex number, x + yi."""

import cmath
import math
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]
Field: TypeAlias = NDArray[np.float32]


class Kind(StrEnum):
    TEXT = "text"
    RIGHT_ANGLE = "right angle"
    TICK = "tick"
    PARALLEL = "parallel"
    ARC = "arc"
    LEADER = "leader"


class Symbol(NamedTuple):
    kind: Kind
    centre: complex
    size: complex
    strokes: int = 1
    """How many ticks, arrowheads or arcs make up the mark."""
    score: float = 1.0

    @property
    def corners(self) -> tuple[complex, complex]:
        return self.centre - self.size / 2, self.centre + self.size / 2

    def gap(self, point: complex) -> float:
        """From the box to a point."""
        offset = point - self.centre
        across, down = abs(offset.real) - self.size.real / 2, abs(offset.imag) - self.size.imag / 2
        return abs(complex(max(across, 0), max(down, 0)))


class Segment(NamedTuple):
    start: complex
    end: complex

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def frame(self, point: complex) -> complex:
        """The point's distance along the segment from its start, and its signed offset."""
        return (point - self.start) / unit(self.end - self.start)

    def nearest(self, point: complex) -> complex:
        along = min(max(self.frame(point).real, 0), self.length)
        return self.start + along * unit(self.end - self.start)

    def gap(self, point: complex) -> float:
        return abs(point - self.nearest(point))

    def meeting(self, other: "Segment") -> complex | None:
        """Where the two whole lines meet."""
        near, far = self.frame(other.start), self.frame(other.end)
        if abs(near.imag - far.imag) < 1e-6:
            return None
        return other.start + (other.end - other.start) * near.imag / (near.imag - far.imag)


class Circle(NamedTuple):
    centre: complex
    radius: float

    def gap(self, point: complex) -> float:
        return abs(abs(point - self.centre) - self.radius)

    def crossings(self, segment: Segment) -> Iterator[complex]:
        centre = segment.frame(self.centre)
        if (square := self.radius**2 - centre.imag**2) > 0:
            for along in (centre.real - square**0.5, centre.real + square**0.5):
                if 0 <= along <= segment.length:
                    yield segment.start + along * unit(segment.end - segment.start)

    def meetings(self, other: "Circle", slack: float) -> list[complex]:
        """Circles that cross or miss by less than the slack touch, at one point."""
        apart, way = abs(other.centre - self.centre), unit(other.centre - self.centre)
        overlap = min(self.radius + other.radius - apart, apart - abs(self.radius - other.radius))
        if overlap < -slack or apart < 2 * slack:
            return []
        along = (apart**2 + self.radius**2 - other.radius**2) / (2 * apart)
        if overlap < slack:
            return [self.centre + way * math.copysign(self.radius, along)]
        across = math.sqrt(self.radius**2 - along**2)
        return [self.centre + way * complex(along, side * across) for side in (1, -1)]


class Curve(NamedTuple):
    """A circle, or the part of it that runs clockwise from a bearing. Both are in radians."""

    circle: Circle
    start: float = 0
    sweep: float = cmath.tau
    oval: float = 0
    """By what share of its radius a circle is too wide, as in a picture that was stretched."""

    @property
    def is_whole(self) -> bool:
        return self.sweep >= cmath.tau

    @property
    def ends(self) -> tuple[complex, ...]:
        return () if self.is_whole else (self.at(0), self.at(1))

    def at(self, share: float) -> complex:
        return complex(self.towards(self.start + share * self.sweep))

    def towards(self, bearing: Any) -> Any:
        centre, radius = self.circle
        return centre + radius * (1 + self.oval * np.cos(2 * bearing)) * np.exp(1j * bearing)

    def turn_to(self, point: complex) -> float:
        return (cmath.phase(point - self.circle.centre) - self.start) % cmath.tau

    def nearest(self, point: complex) -> complex:
        if self.turn_to(point) <= self.sweep:
            way = unit(point - self.circle.centre)
            return self.circle.centre + self.circle.radius * (1 + self.oval * (way**2).real) * way
        return min(self.ends, key=lambda end: abs(point - end))

    def gap(self, point: complex) -> float:
        return abs(point - self.nearest(point))

    def path(self, steps: int = 64) -> NDArray[np.complex128]:
        return np.asarray(self.towards(self.start + self.sweep * np.linspace(0, 1, steps + 1)))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def degrees_between(one: complex, other: complex) -> float:
    return abs(cmath.phase(one * other.conjugate())) * 180 / cmath.pi


def off_middle(turn: float, sweep: float) -> float:
    """The degrees from the middle of a sweep to a direction, which is measured from its start."""
    return abs((turn - sweep / 2 + 180) % 360 - 180)


def rescaled(point: Any, scale: float) -> Any:
    """Where a point lies once its image is resized. Whole numbers are the centres of pixels."""
    return (point + 0.5 + 0.5j) * scale - (0.5 + 0.5j)


def pixel(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)


def paint(mask: Any, shapes: Iterable[Segment | Curve | Symbol], value: int, width: int) -> None:
    """A symbol's box is filled, and grown by half the width on each side."""
    for shape in shapes:
        if isinstance(shape, Symbol):
            low, high = shape._replace(size=shape.size + width * (1 + 1j)).corners
            cv2.rectangle(mask, pixel(low), pixel(high), value, -1)
        else:
            path = shape.path() if isinstance(shape, Curve) else shape
            cv2.polylines(mask, [np.array([*map(pixel, path)])], False, value, width)


def trace(segment: Segment) -> NDArray[np.complex128]:
    """Points along it, about a pixel apart."""
    return np.linspace(*segment, int(segment.length) + 2, dtype=np.complex128)


def dots_in(mask: NDArray[np.generic]) -> NDArray[np.complex128]:
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return columns + 1j * rows


def sampled(field: NDArray[np.generic], points: NDArray[Any]) -> Field:
    """The field's values at the nearest pixels. Points outside take those of the edge."""
    rows = np.rint(points.imag).astype(int).clip(0, field.shape[0] - 1)
    columns = np.rint(points.real).astype(int).clip(0, field.shape[1] - 1)
    return np.asarray(field[rows, columns], np.float32)


def fitted_circle(points: NDArray[np.complex128]) -> Circle:
    """By least squares."""
    rows = np.stack([2 * points.real, 2 * points.imag, np.ones(len(points))], axis=1)
    x, y, _ = np.linalg.lstsq(rows, np.abs(points) ** 2, rcond=None)[0]
    return Circle(complex(x, y), float(np.abs(points - complex(x, y)).mean()))
