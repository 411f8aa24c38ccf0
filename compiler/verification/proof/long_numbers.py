"""The real numbers of one figure, to a hundred digits."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import and_, or_

from mpmath import MPContext

from hgrdsl.runtime.primitives.plane import Real
from hgrdsl.runtime.primitives.reals import Vector, dot

_CONTEXT = MPContext()
_CONTEXT.dps = 100
_NOTHING = 1e-32
"""What is smaller counts as zero. A square root leaves a figure only half of its digits."""


@dataclass(frozen=True)
class Test:
    is_met: bool
    misses: tuple[Real, ...] = ()
    """What must be zero for it to hold."""

    def __and__(self, other: Test) -> Test:
        return Test(self.is_met and other.is_met, self.misses + other.misses)

    def __or__(self, other: Test) -> Test:
        return min(self, other, key=lambda t: (not t.is_met, max(map(abs, t.misses), default=1)))

    def __invert__(self) -> Test:
        return Test(not self.is_met)


class LongReals:
    is_premise = True

    @property
    def pi(self) -> Real:
        return +_CONTEXT.pi

    def number(self, value: int | Fraction) -> Real:
        return _CONTEXT.mpf(value.numerator) / value.denominator

    def zero(self, value: Real) -> Test:
        return Test(abs(value) < _NOTHING, (value,))

    def positive(self, value: Real) -> Test:
        return Test(value >= _NOTHING)

    def all(self, conditions: Iterable[Test]) -> Test:
        return reduce(and_, conditions, Test(True))

    def any(self, conditions: Iterable[Test]) -> Test:
        tests = list(conditions)
        return reduce(or_, tests) if tests else Test(False)

    def holds(self, condition: Test) -> bool:
        return condition.is_met

    def norm(self, vector: Vector) -> Real:
        return dot(vector, vector)

    def sqrt(self, value: Real) -> Real:
        return _CONTEXT.sqrt(abs(value))

    def bearing(self, vector: Vector) -> Real:
        degrees = _CONTEXT.degrees(_CONTEXT.atan2(vector.imag, vector.real))
        is_past_half = vector.imag <= -_NOTHING or vector.real < 0
        return degrees % 360 if is_past_half else degrees

    def direction(self, degrees: Real) -> Vector:
        return Vector(_CONTEXT.cospi(degrees / 180), _CONTEXT.sinpi(degrees / 180))
