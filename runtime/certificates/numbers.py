"""Exact fractions, and other numbers to ninety digits."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any, TypeAlias

from mpmath import MPContext

mp = MPContext()
mp.dps = 90
_WRITTEN_DIGITS = 80
_CANCELLED = mp.mpf(10) ** -55
"""A sum that is so small a part of its terms counts as zero."""
_NUMBER = re.compile(r"-?\d{1,4000}(/[1-9]\d{0,4000})?|~-?\d{1,99}\.\d{1,199}(e[-+]?\d{1,4})?")


class InvalidError(ArithmeticError):
    """A certificate does not hold. The message says why."""


class Rounded:
    """A number other than zero that is not known to be a fraction."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __add__(self, other: Real) -> Real:
        total = self.value + decimal(other)
        return Rounded(total) if abs(total) > _CANCELLED * abs(self.value) else Fraction(0)

    def __mul__(self, other: Real) -> Real:
        return rounded(self.value * decimal(other))

    def __neg__(self) -> Real:
        return Rounded(-self.value)

    def __sub__(self, other: Real) -> Real:
        return self + -other

    def __rsub__(self, other: Real) -> Real:
        return -self + other

    def __truediv__(self, other: Real) -> Real:
        return Rounded(self.value / decimal(other))

    def __rtruediv__(self, other: Real) -> Real:
        return rounded(decimal(other) / self.value)

    __radd__, __rmul__ = __add__, __mul__


Real: TypeAlias = int | Fraction | Rounded


def decimal(number: Real) -> Any:
    if isinstance(number, Rounded):
        return number.value
    return mp.mpf(number.numerator) / number.denominator


def rounded(value: Any) -> Real:
    return Rounded(value) if value else Fraction(0)


def sign(number: Real) -> int:
    value = number.value if isinstance(number, Rounded) else number
    return int(value > 0) - int(value < 0)


def over(dividend: Real, divisor: Real) -> Real:
    return dividend / (Fraction(divisor) if isinstance(divisor, int) else divisor)


def power(base: Real, exponent: Fraction) -> Real:
    """Of a positive base."""
    if isinstance(base, Rounded) or exponent.denominator > 1 or abs(exponent) > 100:
        return Rounded(decimal(base) ** decimal(exponent))
    return Fraction(base) ** exponent.numerator


def value_of(function: str, argument: Real) -> Real:
    """Angles are in degrees."""
    if function == "abs":
        return argument * sign(argument)
    if function == "tan":
        return over(value_of("sin", argument), value_of("cos", argument))
    if function in ("sin", "cos"):
        angle = argument + 90 * (function == "cos")
        half_turns = int(mp.nint(decimal(angle) / 180))
        return rounded(mp.sinpi(decimal(angle - 180 * half_turns) / 180) * (-1) ** half_turns)
    if function != "atan" and (beyond := sign(argument * argument - 1)) >= 0:
        if beyond:
            raise InvalidError(f"{function} has no value beyond 1")
        argument = sign(argument)
    return rounded(mp.degrees(getattr(mp, function)(decimal(argument))))


def arguments_for(function: str, value: Real, low: Real, high: Real) -> list[Real]:
    """All at which a function has the value. The bounds serve only those that repeat."""
    if function == "abs":
        return [value, -value]
    if function.startswith("a"):
        return [value_of(function[1:], value)]
    first = value_of(f"a{function}", value)
    second = {"sin": 180 - first, "cos": -first, "tan": first + 180}[function]
    turns = range(int(decimal(low) / 360) - 2, int(decimal(high) / 360) + 3)
    if len(turns) > 100:
        raise InvalidError("the angle's bounds are too wide")
    angles = (angle + 360 * count for count in turns for angle in (first, second))
    return [angle for angle in angles if sign(angle - low) >= 0 and sign(high - angle) >= 0]


def written(number: Real) -> str:
    if isinstance(number, Rounded):
        return f"~{mp.nstr(number.value, _WRITTEN_DIGITS, min_fixed=-5, max_fixed=20)}"
    return str(number)


def read(text: object) -> Real:
    if not isinstance(text, str) or not _NUMBER.fullmatch(text):
        raise InvalidError(f"{text!r} is no number")
    return rounded(mp.mpf(text[1:])) if text.startswith("~") else Fraction(text)
