"""Sums of angles, each as a complex number whose phase it is, modulo 180°."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple

from flint import arb

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.algebra.systems.ring import (
    IntractableError,
    Polynomial,
    Ring,
    Symbol,
    symbols_in,
)
from hgrdsl.runtime.analytic.quotients import Quotient, Quotients
from hgrdsl.runtime.ir.terms import Term

_MOST_MULTIPLES = 24
_CONSTRUCTIBLE = (5, 8, 10, 16, 20, 24)
"""Parts of a half turn whose tangent is short in radicals, beyond the multiples of 15°."""


class Sum(NamedTuple):
    """Multiples of angles and of unknowns, and a constant."""

    times: dict[Term, Fraction]
    constant: Fraction = Fraction(0)

    def plus(self, other: "Sum", factor: Fraction | int = 1) -> "Sum":
        times = self.times | {t: self.times.get(t, 0) + factor * n for t, n in other.times.items()}
        return Sum({t: n for t, n in times.items() if n}, self.constant + factor * other.constant)

    def scaled(self, factor: Fraction | int) -> "Sum":
        return Sum({}).plus(self, factor)

    def primitive(self) -> tuple["Sum", Fraction]:
        """Without its constant and in coprime whole numbers, and the factor that is taken out."""
        shares = list(self.times.values())
        factor = Fraction(
            gcd(*(n.numerator for n in shares)), lcm(*(n.denominator for n in shares))
        )
        factor *= 1 if shares[0] > 0 else -1
        return Sum(self.times).scaled(1 / factor), factor


class Turn(NamedTuple):
    run: Polynomial
    rise: Polynomial


class Turns:
    def __init__(
        self,
        ring: Ring,
        quotients: Quotients,
        turn_of: Callable[[Term], Turn],
        size_of: Callable[[Sum], float],
    ) -> None:
        self._ring, self._quotients = ring, quotients
        self._turn_of, self._size_of = turn_of, size_of
        self._parts: dict[tuple[Term | None, int], Turn] = {}
        self.parts: dict[Symbol, Sum] = {}
        """For each symbol that it has made, the angle whose tangent that is."""

    def of(self, total: Sum, source: Any) -> Turn:
        turns = [(self._part(term, n.denominator, source), n) for term, n in total.times.items()]
        return self._product([*((t, n.numerator) for t, n in turns), self._fixed(total.constant)])

    def closing(self, total: Sum, source: Any) -> Polynomial:
        """It is zero where the sum is."""
        return self.of(
            total.scaled(lcm(*(n.denominator for n in total.times.values()))), source
        ).rise

    def ratio(self, function: str, total: Sum, source: Any) -> Quotient:
        quotients, (run, rise) = self._quotients, self.of(total, source)
        if function == "tan":
            return quotients.of(rise, run)
        square = quotients.of(self._ring.times(run, run) + self._ring.times(rise, rise))
        norm = quotients.power(square, Fraction(-1, 2), source)
        ratio = quotients.product(quotients.of(rise if function == "sin" else run), norm)
        size = functions.approximate(function, self._size_of(total))
        return Quotient(-ratio.top, ratio.bottom) if quotients.value(ratio) * size < 0 else ratio

    def tangent(self, total: Sum) -> Polynomial:
        """A new symbol for it, of which nothing is said yet."""
        symbol = self._quotients.symbol((arb(self._size_of(total)) / 180).tan_pi())
        self.parts[symbol] = total
        return self._ring[symbol]

    @staticmethod
    def symbol_of(tangent: Polynomial) -> Symbol:
        return symbols_in(tangent).pop()

    @staticmethod
    def is_in_radicals(degrees: Fraction) -> bool:
        return (degrees / 180).denominator in _CONSTRUCTIBLE

    def _part(self, angle: Term | None, count: int, source: Any) -> Turn:
        """One of so many equal parts of an angle, or of a half turn."""
        if angle is not None and count == 1:
            return self._turn_of(angle)
        if (angle, count) not in self._parts:
            whole = Sum({}, Fraction(180)) if angle is None else Sum({angle: Fraction(1)})
            part = Turn(self._quotients.one, self.tangent(whole.scaled(Fraction(1, count))))
            symbol = self.symbol_of(part.rise)
            undone = [] if angle is None else [(self._turn_of(angle), -1)]
            self._quotients.define(symbol, self._product([(part, count), *undone]).rise, source)
            self._parts[angle, count] = part
        return self._parts[angle, count]

    def _fixed(self, degrees: Fraction) -> tuple[Turn, int]:
        """A turn, and how many of it make this one."""
        share, one = degrees / 180 % 1, self._quotients.one
        if self.is_in_radicals(degrees):
            count = share.numerator - share.denominator * (share > Fraction(1, 2))
            return self._part(None, share.denominator, None), count
        if share == Fraction(1, 2):
            return Turn(0 * one, one), 1
        tangent = functions.evaluate("tan", 180 * min(share, 1 - share))
        return Turn(one, self._quotients.number(tangent).top), 1 if 2 * share < 1 else -1

    def _product(self, factors: Iterable[tuple[Turn, int]]) -> Turn:
        times, reduced = self._ring.times, self._quotients.reduced
        run, rise = self._quotients.one, 0 * self._quotients.one
        for (x, y), count in factors:
            if abs(count) > _MOST_MULTIPLES:
                raise IntractableError
            y = y if count > 0 else -y
            for _ in range(abs(count)):
                run, rise = (
                    reduced(times(run, x) - times(rise, y)),
                    reduced(times(run, y) + times(rise, x)),
                )
        if (shared := run.gcd(rise)).is_zero():  # an arm has no length
            raise IntractableError
        return Turn(run / shared, rise / shared)
