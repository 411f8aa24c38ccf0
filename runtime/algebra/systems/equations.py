"""The two kinds of equation in a system, as functions of the values of its symbols."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, TypeAlias

from flint import arb, fmpq

from hgrdsl.runtime.algebra.systems.ring import Polynomial, Symbol, symbols_in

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
    def _terms(self) -> list[tuple[fmpq, list[Symbol]]]:
        """A symbol stands as often as its power: in flint, a power of a ball around 0 is lost."""
        symbols, terms = sorted(self.symbols), self.polynomial.terms()
        return [(f, [s for s in symbols for _ in range(powers[s])]) for powers, f in terms]

    def degree_in(self, symbols: Collection[Symbol]) -> int:
        own = self.symbols.intersection(symbols)
        return max(sum(symbol in own for symbol in factors) for _, factors in self._terms)

    def over(self, balls: Balls) -> tuple[arb, dict[Symbol, arb]]:
        """Intervals that contain its value and its gradient."""
        total, slopes = arb(0), dict.fromkeys(sorted(self.symbols), arb(0))
        for coefficient, symbols in self._terms:
            start, factors = arb(coefficient), [balls[symbol] for symbol in symbols]
            total += prod(factors, start=start)
            for index, symbol in enumerate(symbols):
                slopes[symbol] += prod(factors[:index] + factors[index + 1 :], start=start)
        return total, slopes


@dataclass(eq=False)
class Tangent:
    """One symbol is the tangent of another less an offset, in degrees."""

    defines: Symbol
    ratio: Symbol
    offset: int

    @property
    def symbols(self) -> set[Symbol]:
        return {self.defines, self.ratio}

    def degree_in(self, symbols: Collection[Symbol]) -> int:
        return 1

    def over(self, balls: Balls) -> tuple[arb, dict[Symbol, arb]]:
        tangent = ((balls[self.defines] - self.offset) / 180).tan_pi()
        slope = (1 + tangent * tangent) * arb.pi() / 180
        return tangent - balls[self.ratio], {self.defines: slope, self.ratio: arb(-1)}


Equation: TypeAlias = Algebraic | Tangent
