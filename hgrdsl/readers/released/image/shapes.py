"""What is seen in an image, in its own pixels. A point is a complex number, x + yi."""

import cmath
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


def paint(
    mask: Any, shapes: Iterable[Segment | Circle | Symbol], value: int, width: int, zoom: float = 1
) -> None:
    """A symbol's box is filled, and grown by half the width on each side."""

    def at(point: complex) -> tuple[int, int]:
        return pixel(rescaled(point, zoom))

    for shape in shapes:
        if isinstance(shape, Segment):
            cv2.line(mask, at(shape.start), at(shape.end), value, width)
        elif isinstance(shape, Circle):
            cv2.circle(mask, at(shape.centre), round(shape.radius * zoom), value, width)
        else:
            low, high = shape._replace(size=shape.size + width * (1 + 1j)).corners
            cv2.rectangle(mask, at(low), at(high), value, -1)


def trace(segment: Segment) -> NDArray[np.complex128]:
    """Points along it, about a pixel apart."""
    return np.linspace(*segment, int(segment.length) + 2, dtype=np.complex128)


def dots_in(mask: NDArray[np.generic]) -> NDArray[np.complex128]:
    rows, columns = np.nonzero(mask)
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
