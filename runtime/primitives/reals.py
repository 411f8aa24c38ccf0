"""What a primitive's polynomial meaning is written with.

`hgrc check` supplies the numbers: symbolic ones to prove a theorem, and long ones to test it. A
meaning may branch on `holds`, and a proof then goes through each branch.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

from hgrdsl.runtime.primitives.plane import Real

Condition: TypeAlias = Any
"""They combine with `&`, `|` and `~`."""


@dataclass(frozen=True)
class Vector:
    """A complex number whose parts may be symbolic."""

    real: Real
    imag: Real

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.real + other.real, self.imag + other.imag)

    def __sub__(self, other: Vector) -> Vector:
        return Vector(self.real - other.real, self.imag - other.imag)

    def __mul__(self, other: Vector) -> Vector:
        return Vector(
            self.real * other.real - self.imag * other.imag,
            self.real * other.imag + self.imag * other.real,
        )

    def conjugate(self) -> Vector:
        return Vector(self.real, -self.imag)


class Reals(Protocol):
    """Numbers have `+`, `-`, `*`, whole powers, and `/` by what cannot be zero."""

    is_premise: bool

    @property
    def pi(self) -> Real: ...
    def number(self, value: int | Fraction) -> Real: ...
    def zero(self, value: Real) -> Condition: ...
    def positive(self, value: Real) -> Condition: ...
    def all(self, conditions: Iterable[Condition]) -> Condition: ...
    def any(self, conditions: Iterable[Condition]) -> Condition: ...
    def holds(self, condition: Condition) -> bool: ...

    def norm(self, vector: Vector) -> Real:
        """The square of its length."""

    def sqrt(self, value: Real) -> Real:
        """Of one that is not negative."""

    def bearing(self, vector: Vector) -> Real:
        """Of one that is not zero, in degrees from 0 to under 360."""

    def direction(self, degrees: Real) -> Vector:
        """A vector of any length with that bearing."""


class NoValueError(ArithmeticError):
    """Something divides by zero, or takes the line through a single point."""


def always(reals: Reals, *_: object) -> Condition:
    return reals.all(())


def dot(u: Vector, v: Vector) -> Real:
    return u.real * v.real + u.imag * v.imag


def turning(a: Vector, b: Vector, c: Vector) -> Real:
    """Twice the area, which is positive if the points run counterclockwise."""
    u, v = b - a, c - a
    return u.real * v.imag - u.imag * v.real


def side_of(line: tuple[Vector, ...], point: Vector) -> Real:
    """Positive on its left."""
    return turning(line[0], line[1], point)


def apart(reals: Reals, a: Vector, b: Vector) -> Condition:
    return reals.positive(reals.norm(a - b))


def coincide(reals: Reals, a: Vector, b: Vector) -> Condition:
    return reals.zero(a.real - b.real) & reals.zero(a.imag - b.imag)


def along(reals: Reals, line: tuple[Vector, ...]) -> Vector:
    if not reals.holds(apart(reals, *line)):
        raise NoValueError
    return line[1] - line[0]


def quotient(reals: Reals, dividend: Real, divisor: Real) -> Real:
    if reals.holds(reals.zero(divisor)):
        raise NoValueError
    return dividend / divisor


def magnitude(reals: Reals, value: Real) -> Real:
    return -value if reals.holds(reals.positive(-value)) else value


def extent(reals: Reals, vector: Vector) -> Real:
    return reals.sqrt(reals.norm(vector))


def unit(reals: Reals, degrees: Real) -> Vector:
    """The cosine and the sine."""
    vector = reals.direction(degrees)
    size = extent(reals, vector)
    return Vector(vector.real / size, vector.imag / size)


def signed_degrees(reals: Reals, a: Vector, vertex: Vector, b: Vector) -> Real:
    """Over -180 and up to 180. With an arm of no length it is 0, as it is in the solver."""
    if not reals.holds(apart(reals, a, vertex) & apart(reals, b, vertex)):
        return reals.number(0)
    turn = (a - vertex).conjugate() * (b - vertex)
    return reals.bearing(turn) - 360 * reals.holds(reals.positive(-turn.imag))


def degrees(reals: Reals, a: Vector, vertex: Vector, b: Vector) -> Real:
    signed = signed_degrees(reals, a, vertex, b)
    return -signed if reals.holds(reals.positive(turning(a, vertex, b))) else signed


def of_one_sign(reals: Reals, values: Iterable[Real]) -> Condition:
    first, *others = values
    return reals.all(reals.positive(first * other) for other in others)
