"""Quotients of polynomials, with the roots and absolute values that a figure gives a sign."""

from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from flint import arb

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.algebra.systems.equations import Algebraic, Equation
from hgrdsl.runtime.algebra.systems.ring import (
    IntractableError,
    Polynomial,
    Ring,
    Symbol,
    degree,
    dyadic,
    symbols_in,
)
from hgrdsl.runtime.algebra.systems.square_roots import SquareRoots
from hgrdsl.runtime.algebra.systems.tower import Tower


class Quotient(NamedTuple):
    top: Polynomial
    bottom: Polynomial


class Quotients:
    def __init__(self, ring: Ring, tower: Tower) -> None:
        self._ring, self._tower = ring, tower
        self.definitions: list[Equation] = []
        """Of the symbols that stand for something in the others."""
        self._roots = SquareRoots(ring, tower)
        self.radicands, self.reduced = self._roots.radicands, self._roots.reduced
        self.one = ring.constant(1)

    def of(self, top: Polynomial, bottom: Polynomial | None = None) -> Quotient:
        """In lowest terms."""
        top, bottom = self.reduced(top), self.one if bottom is None else self.reduced(bottom)
        if not bottom:
            raise IntractableError
        shared = top.gcd(bottom) * bottom.leading_coefficient()
        return Quotient(top / shared, bottom / shared)

    def number(self, value: Number) -> Quotient:
        return self.of(self._tower.polynomial(value))

    def value(self, x: Quotient) -> arb:
        return arb(self._ring.at(x.top)) / arb(self._ring.at(x.bottom))

    def sum(self, x: Quotient, y: Quotient, sign: int = 1) -> Quotient:
        times, shared = self._ring.times, x.bottom.gcd(y.bottom)
        ours, theirs = y.bottom / shared, x.bottom / shared
        return self.of(times(x.top, ours) + sign * times(y.top, theirs), times(x.bottom, ours))

    def product(self, x: Quotient, y: Quotient) -> Quotient:
        return self.of(self._ring.times(x.top, y.top), self._ring.times(x.bottom, y.bottom))

    def absolute(self, x: Quotient) -> Quotient:
        return Quotient(-x.top, x.bottom) if self.value(x) < 0 else x

    def power(self, x: Quotient, exponent: Fraction, source: Any) -> Quotient:
        x = Quotient(x.bottom, x.top) if exponent < 0 else x
        if exponent.denominator == 2:
            x = self.of(*(self._roots.of(part, partial(self.define, source=source)) for part in x))
        elif exponent.denominator > 2:
            root = self._ring[symbol := self.symbol(self.value(x).root(exponent.denominator))]
            self.define(symbol, root**exponent.denominator * x.bottom - x.top, source)
            x = self.of(root)
        return self.of(*(self._ring.power(part, abs(exponent.numerator)) for part in x))

    def symbol(self, value: arb) -> Symbol:
        if not value.is_finite():
            raise IntractableError
        return self._ring.symbol(dyadic(value))

    def define(self, symbol: Symbol, polynomial: Polynomial, source: Any) -> None:
        self.definitions.append(Algebraic(self.reduced(polynomial), source, symbol))

    def rationalized(self, polynomial: Polynomial) -> Polynomial:
        """An equation with no square root, if squaring once will do that, or else the same."""
        roots = sorted(symbols_in(polynomial) & self.radicands.keys())
        for root in roots:
            others = polynomial.subs({root: 0})
            squared = self.reduced(self._ring.times(polynomial, 2 * others - polynomial))
            if others and all(degree(squared, each) < 1 for each in roots):
                return squared
        return polynomial
