"""The two kinds of equation in a system, as functions of the values of its symbols."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, TypeAlias

from flint import arb

from hgrdsl.runtime.algebra.systems.ring import Polynomial, Ring, Symbol, symbols_in

Balls: TypeAlias = Mapping[Symbol, arb]


@dataclass(eq=False)
class Algebraic:
    """A polynomial is zero."""

    polynomial: Polynomial
    source: Any
    """Whatever its maker will tell it by."""
    defines: Symbol | None = None

    @cached_property
    def symbols(self) -> set[Symbol]:
        return symbols_in(self.polynomial)

    @cached_property
    def _derivatives(self) -> dict[Symbol, Polynomial]:
        return {symbol: self.polynomial.derivative(symbol) for symbol in sorted(self.symbols)}

    @cached_property
    def _monomials(self) -> list[dict[Symbol, int]]:
        return [{s: int(powers[s]) for s in self.symbols} for powers in self.polynomial.monoms()]

    def degree_in(self, symbols: Collection[Symbol]) -> int:
        own = self.symbols.intersection(symbols)
        return max(sum(powers[symbol] for symbol in own) for powers in self._monomials)

    def near(self, ring: Ring) -> tuple[arb, dict[Symbol, arb]]:
        """Its value and its gradient, at the approximation."""
        slopes = {symbol: arb(ring.at(slope)) for symbol, slope in self._derivatives.items()}
        return arb(ring.at(self.polynomial)), slopes

    def over(self, balls: Balls) -> tuple[arb, dict[Symbol, arb]]:
        """Intervals that contain the same, for all values in the balls."""
        slopes = {symbol: enclosed(slope, balls) for symbol, slope in self._derivatives.items()}
        return enclosed(self.polynomial, balls), slopes


@dataclass(eq=False)
class Tangent:
    """One symbol is the tangent of another less an offset, in degrees."""

    defines: Symbol
    ratio: Symbol
    offset: int
    source: Any

    @property
    def symbols(self) -> set[Symbol]:
        return {self.defines, self.ratio}

    def degree_in(self, symbols: Collection[Symbol]) -> int:
        return 1

    def near(self, ring: Ring) -> tuple[arb, dict[Symbol, arb]]:
        return self.over({symbol: arb(ring.values[symbol]) for symbol in self.symbols})

    def over(self, balls: Balls) -> tuple[arb, dict[Symbol, arb]]:
        tangent = ((balls[self.defines] - self.offset) / 180).tan_pi()
        slope = (1 + tangent * tangent) * arb.pi() / 180
        return tangent - balls[self.ratio], {self.defines: slope, self.ratio: arb(-1)}


Equation: TypeAlias = Algebraic | Tangent


def enclosed(polynomial: Polynomial, balls: Balls) -> arb:
    symbols, total = symbols_in(polynomial), arb(0)
    for powers, factor in polynomial.terms():
        # A power of a ball around zero is indeterminate in flint, and a product is not.
        total += prod((balls[s] for s in symbols for _ in range(powers[s])), start=arb(factor))
    return total
