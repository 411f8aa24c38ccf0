"""Sums of angles, by their cotangents and a count of half turns.

An angle's degrees are a symbol. Where a linear form in such symbols is compared, or stands in a
sine, the angles are added up, and each carry into the next half turn is a question of sign.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import product
from math import lcm
from typing import NamedTuple

from hgrdsl.compiler.verification.proof.rationals import (
    Polynomial,
    Rational,
    Ring,
    Symbol,
    fraction,
    symbols_in,
)
from hgrdsl.runtime.primitives.reals import Reals, Vector, extent

_MOST_ADDED = 24
_MOST_HALVINGS = 4


class UntranslatableError(Exception):
    """A statement has no polynomial meaning. The message says why."""


class Angle(NamedTuple):
    half_turns: int
    cotangent: Rational | None = None
    """Of the rest, which is between 0° and 180°, if there is any."""

    def __neg__(self) -> "Angle":
        if self.cotangent is None:
            return Angle(-self.half_turns)
        return Angle(-self.half_turns - 1, -self.cotangent)


class Angles:
    def __init__(self, reals: Reals, ring: Ring, new_symbol: Callable[[], Symbol]) -> None:
        self._reals, self._ring, self._new_symbol = reals, ring, new_symbol
        self.symbols: set[Symbol] = set()
        self._angles: dict[Symbol, Angle] = {}
        self._degrees = {str(ring.constant(0)): ring.constant(90)}

    def bearing(self, vector: Vector) -> Rational:
        if self._is_zero(vector.imag):
            return self._ring.constant(0 if self._is_positive(vector.real) else 180)
        half_turns = 0 if self._is_positive(vector.imag) else 1
        if (key := str(cotangent := vector.real / vector.imag)) not in self._degrees:
            self.symbols.add(symbol := self._new_symbol())
            self._angles[symbol] = Angle(0, cotangent)
            self._degrees[key] = self._ring.symbol(symbol)
            self._degrees[str(-cotangent)] = 180 - self._degrees[key]
        return self._degrees[key] + 180 * half_turns

    def sign(self, degrees: Polynomial) -> int:
        multiples, constant = self._linear(degrees)
        scale = max(map(abs, multiples.values()))
        scale = Fraction(lcm(*((each / scale).denominator for each in multiples.values())), scale)
        total = self._sum({symbol: each * scale for symbol, each in multiples.items()})
        total = self._plus(total, self._constant(constant * scale))
        return -1 if total.half_turns < 0 else int(total != Angle(0))

    def direction(self, degrees: Rational) -> Vector:
        if not degrees.denominator.is_one():
            raise UntranslatableError("a sine is taken of something other than a sum of angles")
        multiples, constant = self._linear(degrees.numerator)
        half_turns, cotangent = self._plus(self._sum(multiples), self._constant(constant))
        sense = self._ring.constant(-1 if half_turns % 2 else 1)
        return Vector(sense, sense * 0) if cotangent is None else Vector(sense * cotangent, sense)

    def _linear(self, degrees: Polynomial) -> tuple[dict[Symbol, Fraction], Fraction]:
        if degrees.total_degree() > 1 or not self.symbols.issuperset(symbols_in(degrees)):
            raise UntranslatableError("an angle or π is set against something other than angles")
        terms = {
            powers.index(1) if any(powers) else None: fraction(coefficient)
            for powers, coefficient in degrees.terms()
        }
        return {s: c for s, c in terms.items() if s is not None}, terms.get(None, Fraction(0))

    def _sum(self, multiples: dict[Symbol, Fraction]) -> Angle:
        parts = lcm(*(each.denominator for each in multiples.values()))
        if parts.bit_count() > 1:
            raise UntranslatableError(f"an angle is cut into {parts} parts inside a sine")
        if parts > 1:
            halves = {s: 2 * each for s, each in multiples.items() if each.denominator > 1}
            wholes = {s: each for s, each in multiples.items() if s not in halves}
            return self._plus(self._half(self._sum(halves)), self._sum(wholes))
        if sum(map(abs, multiples.values())) > _MOST_ADDED:
            raise UntranslatableError(f"more than {_MOST_ADDED} angles are added up")
        terms = (self._times(int(each), self._angles[s]) for s, each in multiples.items())
        return reduce(self._plus, terms, Angle(0))

    def _times(self, count: int, angle: Angle) -> Angle:
        return reduce(self._plus, [angle if count > 0 else -angle] * abs(count), Angle(0))

    def _plus(self, one: Angle, other: Angle) -> Angle:
        half_turns, a, b = one.half_turns + other.half_turns, one.cotangent, other.cotangent
        if a is None or b is None:
            return Angle(half_turns, b if a is None else a)
        if self._is_zero(total := a + b):
            return Angle(half_turns + 1)
        return Angle(half_turns + (not self._is_positive(total)), (a * b - 1) / total)

    def _half(self, angle: Angle) -> Angle:
        half_turns, quarter = divmod(angle.half_turns, 2)
        whole = Angle(half_turns, self._ring.constant(0) if quarter else None)
        if (c := angle.cotangent) is None:
            return whole
        rest = c + extent(self._reals, Vector(c, self._ring.constant(1)))
        return self._plus(whole, Angle(0, rest))

    def _constant(self, degrees: Fraction) -> Angle:
        """Those of the regular triangle and pentagon, with their sums and halves."""
        if (degrees * 2**_MOST_HALVINGS / 12).denominator > 1:
            raise UntranslatableError(f"{float(abs(degrees)):.15g}° has no form in square roots")
        if degrees % 12:
            return self._half(self._constant(2 * degrees))
        ways = product((0, 1, -1), (0, 1, -1, 2, -2))
        sixties, rest = next((a, b) for a, b in ways if (degrees - 60 * a - 36 * b) % 180 == 0)
        total = Angle(int(degrees - 60 * sixties - 36 * rest) // 180)
        sqrt, number = self._reals.sqrt, self._ring.constant
        if sixties:
            total = self._plus(total, self._times(sixties, Angle(0, sqrt(number(3)) / 3)))
        if rest:
            cotangent = sqrt(1 + 2 * sqrt(number(5)) / 5)
            total = self._plus(total, self._times(rest, Angle(0, cotangent)))
        return total

    def _is_zero(self, value: Rational) -> bool:
        return self._reals.holds(self._reals.zero(value))

    def _is_positive(self, value: Rational) -> bool:
        return self._reals.holds(self._reals.positive(value))
