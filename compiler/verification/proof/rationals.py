"""Rational functions of the symbols of one proof, and their irreducible factors."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

Polynomial: TypeAlias = Any
Symbol: TypeAlias = int

DERIVED_SYMBOLS = 40
"""The symbols below this stand for π, roots and angles, and the rest for coordinates."""
_MOST_TERMS = 6000


class ExhaustedError(Exception):
    """The work that was allowed has been done."""


@dataclass(eq=False)
class Factor:
    """An irreducible polynomial whose leading coefficient is positive."""

    polynomial: Polynomial
    symbols: tuple[Symbol, ...]
    number: int
    is_semidefinite: bool
    """Whether it is known to be nowhere negative."""


Factorization: TypeAlias = tuple[Fraction, list[tuple[Factor, int]]]


class Ring:
    def __init__(self, coordinates: int, budget: int) -> None:
        self._context = fmpq_mpoly_ctx.get(("s", DERIVED_SYMBOLS + coordinates), "lex")
        self.generators: tuple[Polynomial, ...] = self._context.gens()
        self.one: Polynomial = self._context.constant(1)
        self.budget = budget
        """In products of terms, roughly. Unlike time, it runs out alike on every machine."""
        self.results: dict[tuple[object, ...], Rational] = {}
        """After a split the same sums and products are asked for, of the same objects."""
        self._factors: dict[str, Factor] = {}
        self._by_text: dict[str, Factorization] = {}
        self._by_identity: dict[int, tuple[Polynomial, Factorization]] = {}
        self.constant, self.symbol = cache(self._constant), cache(self._symbol)

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise ExhaustedError

    def _constant(self, value: int | Fraction) -> Rational:
        return self.whole(self.one * fmpq(value.numerator, value.denominator))

    def _symbol(self, symbol: Symbol) -> Rational:
        return self.whole(self.generators[symbol])

    def whole(self, polynomial: Polynomial) -> Rational:
        return Rational(self, polynomial, self.one)

    def times(self, a: Polynomial, b: Polynomial) -> Polynomial:
        self.spend(10 + len(a) * len(b) // 4)
        return a * b

    def factored(self, polynomial: Polynomial) -> Factorization:
        self.spend(10)
        if id(polynomial) not in self._by_identity:
            self._by_identity[id(polynomial)] = polynomial, self._factored(polynomial)
        return self._by_identity[id(polynomial)][1]

    def _factored(self, polynomial: Polynomial) -> Factorization:
        if len(polynomial) > _MOST_TERMS:
            raise ExhaustedError
        self.spend(20 + 4 * len(polynomial))
        if (known := self._by_text.get(key := str(polynomial))) is None:
            self.spend(100 + len(polynomial) * (30 + len(polynomial) // 20))
            content, factors = polynomial.factor()
            known = fraction(content), [(self._interned(f), int(power)) for f, power in factors]
            self._by_text[key] = known
        return known

    def _interned(self, polynomial: Polynomial) -> Factor:
        assert polynomial.leading_coefficient() > 0
        if (factor := self._factors.get(key := str(polynomial))) is None:
            symbols = symbols_in(polynomial)
            are_squares = all(
                coefficient > 0 and not any(powers[symbol] % 2 for symbol in symbols)
                for powers, coefficient in polynomial.terms()
            )
            factor = Factor(polynomial, symbols, len(self._factors), are_squares)
            self._factors[key] = factor
        return factor

    def coefficients(self, polynomial: Polynomial, symbol: Symbol) -> list[Polynomial]:
        """From the constant one up."""
        found = []
        while not polynomial.is_zero():
            self.spend(10 + len(polynomial))
            polynomial, constant = divmod(polynomial, self.generators[symbol])
            found.append(constant)
        return found


def _remembered(operation: Callable[..., Rational]) -> Callable[..., Rational]:
    def remembering(first: Rational, *others: Rational | int) -> Rational:
        ring = first.ring
        ring.spend(2)
        if (result := ring.results.get(key := (operation, first, *others))) is None:
            operands = (ring.constant(each) if isinstance(each, int) else each for each in others)
            result = ring.results[key] = operation(first, *operands)
        return result

    return remembering


@dataclass(frozen=True, eq=False, slots=True)
class Rational:
    """In lowest terms, with a monic denominator."""

    ring: Ring
    numerator: Polynomial
    denominator: Polynomial

    def __str__(self) -> str:
        return f"({self.numerator}) / ({self.denominator})"

    @_remembered
    def __neg__(self) -> Rational:
        return Rational(self.ring, -self.numerator, self.denominator)

    @_remembered
    def __add__(self, other: Rational) -> Rational:
        times = self.ring.times
        if self.denominator == other.denominator:
            return self._lowest(self.numerator + other.numerator, self.denominator)
        common = self.denominator.gcd(other.denominator)
        ours, theirs = self.denominator / common, other.denominator / common
        total = times(self.numerator, theirs) + times(other.numerator, ours)
        return self._lowest(total, times(self.denominator, theirs))

    def __sub__(self, other: Rational | int) -> Rational:
        return self + -other

    def __rsub__(self, other: int) -> Rational:
        return -self + other

    @_remembered
    def __mul__(self, other: Rational) -> Rational:
        times = self.ring.times
        one = self._lowest(self.numerator, other.denominator)
        two = self._lowest(other.numerator, self.denominator)
        product = times(one.numerator, two.numerator), times(one.denominator, two.denominator)
        return Rational(self.ring, *product)

    @_remembered
    def __truediv__(self, other: Rational) -> Rational:
        return self * self._lowest(other.denominator, other.numerator)

    def __pow__(self, exponent: int) -> Rational:
        return self * self ** (exponent - 1) if exponent else self.ring.constant(1)

    __radd__, __rmul__ = __add__, __mul__

    @property
    def symbols(self) -> set[Symbol]:
        return {*symbols_in(self.numerator), *symbols_in(self.denominator)}

    def given(self, values: Mapping[Symbol, Rational]) -> Rational:
        """Raises `ZeroDivisionError` if the denominator vanishes. No value may hold a key."""
        result = self
        for symbol in sorted(values.keys() & self.symbols):
            parts = (result.numerator, result.denominator)
            numerator, denominator = (self._at(part, symbol, values[symbol]) for part in parts)
            result = numerator / denominator
        return result

    def _at(self, polynomial: Polynomial, symbol: Symbol, value: Rational) -> Rational:
        times, total, scale = self.ring.times, self.ring.one * 0, self.ring.one
        for index, coefficient in enumerate(self.ring.coefficients(polynomial, symbol)[::-1]):
            scale = times(scale, value.denominator) if index else scale
            total = times(total, value.numerator) + times(coefficient, scale)
        return self._lowest(total, scale)

    def _lowest(self, numerator: Polynomial, denominator: Polynomial) -> Rational:
        if denominator.is_one():
            return Rational(self.ring, numerator, denominator)
        if denominator.is_zero():
            raise ZeroDivisionError
        self.ring.spend(30 + 4 * (len(numerator) + len(denominator)))
        common = numerator.gcd(denominator) * denominator.leading_coefficient()
        return Rational(self.ring, numerator / common, denominator / common)


def symbols_in(polynomial: Polynomial) -> tuple[Symbol, ...]:
    return tuple(symbol for symbol, degree in enumerate(polynomial.degrees()) if degree > 0)


def fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))
