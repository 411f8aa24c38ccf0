"""Figures on coordinates, where a point is a complex number.

Every function takes plain numbers for one figure, or numpy arrays for a batch of figures, so a
primitive has one numeric meaning for both. numpy is imported only for a batch.
"""

import cmath
import math
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, NamedTuple, TypeAlias, TypeVar

Real: TypeAlias = Any
Point: TypeAlias = Any
Path: TypeAlias = tuple[Point, ...]
"""Two points of a line, or the corners of a polygon."""

T = TypeVar("T")

RADIAN = 180 / math.pi
_PLAIN = frozenset({bool, int, float, complex})


class Circle(NamedTuple):
    center: Point
    radius: Real


class Sweep(NamedTuple):
    """An arc."""

    circle: Circle
    degrees: Real
    start: Point
    """The direction of the end from which it runs anticlockwise."""


class Wedge(NamedTuple):
    """A sector, or a circular segment."""

    arc: Sweep
    closed_by_chord: bool = False


def _elementwise(name: str, plain: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*operands: Any) -> Any:
        if _PLAIN.issuperset(map(type, operands)):
            return plain(*operands)
        import numpy

        return getattr(numpy, name)(*operands)

    return apply


phase = _elementwise("angle", cmath.phase)
sine = _elementwise("sin", math.sin)
smaller = _elementwise("minimum", min)
larger = _elementwise("maximum", max)
where = _elementwise("where", lambda test, if_true, if_false: if_true if test else if_false)


def least(values: Iterable[T]) -> T:
    return reduce(smaller, values)


def cross(u: Point, v: Point) -> Real:
    return (u.conjugate() * v).imag


def signed_angle(a: Point, vertex: Point, b: Point) -> Real:
    return phase((a - vertex).conjugate() * (b - vertex))


def offset(point: Point, a: Point, b: Point, span: Real) -> Real:
    """The signed distance from the line AB, as a fraction of the span."""
    return cross(b - a, point - a) / (abs(b - a) * span)


def circle_through(a: Point, b: Point, c: Point) -> Circle:
    u, v = b - a, c - a
    radial = 1j * (abs(v) ** 2 * u - abs(u) ** 2 * v) / (2 * cross(u, v))
    return Circle(a + radial, abs(radial))


def one_sided(offsets: list[Real]) -> Real:
    """Positive where all have the same sign."""
    return larger(least(offsets), least(-each for each in offsets))
