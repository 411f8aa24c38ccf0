"""Polynomials on flint, in symbols that each have an approximate value."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TypeAlias

from flint import arb, fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from hgrdsl.runtime.deadline import poll

Polynomial: TypeAlias = fmpq_mpoly
Symbol: TypeAlias = int

BITS = 320
"""Of an approximation. Work is done at twice as many."""
_JOLT = fmpq(1, 2**50)
_VANISHING = 2**40
_LARGEST_PRODUCT = 3_000_000
_LARGEST_FACTORED = 12_000
_HIGHEST_DEGREE = 64
"""No deadline can stop a native call, so these keep each to a fraction of a second."""
_COST_OF_FACTORING = 300


class IntractableError(Exception):
    """The method cannot go on with this system, or not within its budget."""


class Ring:
    def __init__(self, size: int) -> None:
        self._context = fmpq_mpoly_ctx.get(("v", size), "lex")
        self.values = [fmpq(0)] * size
        self._count = 0
        self.budget = 10**7
        """The work that is left, in products of machine words."""
        self.is_spent = False
        """Whether it has ever run out, so that a larger one might do better."""

    def symbol(self, value: fmpq) -> Symbol:
        if self._count == len(self.values):
            raise IntractableError
        self._count += 1
        self.move(self._count - 1, value)
        return self._count - 1

    def move(self, symbol: Symbol, value: fmpq) -> None:
        self.values[symbol] = value
        self.__dict__.pop("_jolted", None)

    def __getitem__(self, symbol: Symbol) -> Polynomial:
        return self._context.gen(symbol)

    def constant(self, value: int | Fraction) -> Polynomial:
        return self._context.constant(fmpq(value.numerator, value.denominator))

    def at(self, polynomial: Polynomial) -> fmpq:
        return polynomial(*self.values)

    def balls(self) -> dict[Symbol, arb]:
        return dict(enumerate(map(arb, self.values[: self._count])))

    def vanishes(self, polynomial: Polynomial) -> bool:
        """Whether it is far smaller at the values than just beside them. This needs no scale."""
        return abs(self.at(polynomial)) * _VANISHING <= abs(polynomial(*self._jolted))

    @cached_property
    def _jolted(self) -> list[fmpq]:
        random, used = Random(0), self.values[: self._count]
        moved = [v + _JOLT * random.randint(16, 99) * (1 + abs(v).floor()) for v in used]
        return moved + self.values[self._count :]

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self._spend(size_of(left) * size_of(right), _LARGEST_PRODUCT)
        return left * right

    def power(self, base: Polynomial, exponent: int) -> Polynomial:
        result = self.constant(1)
        for _ in range(exponent):
            result = self.times(result, base)
        return result

    def factors(self, polynomial: Polynomial) -> tuple[fmpq, list[tuple[Polynomial, int]]]:
        if polynomial.total_degree() > _HIGHEST_DEGREE:
            raise IntractableError
        self._spend(
            _COST_OF_FACTORING * size_of(polynomial), _COST_OF_FACTORING * _LARGEST_FACTORED
        )
        return polynomial.factor()

    def zero_part(self, polynomial: Polynomial) -> Polynomial:
        """Of one that vanishes, the product of the factors that do."""
        _, factors = self.factors(polynomial)
        kept = [each for each, _ in factors if len(factors) == 1 or self.vanishes(each)]
        if not kept:
            raise IntractableError
        for other in kept[1:]:
            kept[0] = self.times(kept[0], other)
        return kept[0]

    def leading(self, polynomial: Polynomial, symbol: Symbol) -> Polynomial:
        return polynomial // self[symbol] ** degree(polynomial, symbol)

    def coefficients(self, polynomial: Polynomial, symbol: Symbol) -> Iterator[Polynomial]:
        """From the constant up."""
        while polynomial:
            polynomial, lowest = divmod(polynomial, self[symbol])
            yield lowest

    def remainder(self, polynomial: Polynomial, divisor: Polynomial, symbol: Symbol) -> Polynomial:
        """The pseudo-remainder: some multiple of it, less a multiple of the divisor."""
        least = degree(divisor, symbol)
        if degree(polynomial, symbol) < least:
            return polynomial
        lead = self.leading(divisor, symbol)
        while (excess := degree(polynomial, symbol) - least) >= 0:
            top = self.leading(polynomial, symbol) * self[symbol] ** excess
            polynomial = self.times(lead, polynomial) - self.times(top, divisor)
        return polynomial

    def _spend(self, work: int, most: int) -> None:
        poll()
        self.budget -= work
        self.is_spent |= self.budget < 0
        if work > most or self.budget < 0:
            raise IntractableError


def degree(polynomial: Polynomial, symbol: Symbol) -> int:
    return int(polynomial.degrees()[symbol])


def symbols_in(polynomial: Polynomial) -> set[Symbol]:
    return {symbol for symbol, power in enumerate(polynomial.degrees()) if power > 0}


def height_of(polynomial: Polynomial) -> int:
    """About how many bits a coefficient has, judged by a few."""
    count = len(polynomial)
    places = range(0, count, 1 + count // 4)
    return max((polynomial.coefficient(place).height_bits() for place in places), default=0)


def size_of(polynomial: Polynomial) -> int:
    """In machine words."""
    return len(polynomial) * (1 + height_of(polynomial) // 128)


def dyadic(value: arb | float) -> fmpq:
    """Its midpoint, to within 2 to the power of minus `BITS`."""
    mantissa, exponent = arb(value).mid().man_exp()
    shift = int(exponent) + BITS
    return fmpq(mantissa << shift if shift >= 0 else mantissa >> -shift, 2**BITS)


def fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))
