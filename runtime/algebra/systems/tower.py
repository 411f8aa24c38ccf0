"""The symbols that stand for exact numbers, and arithmetic modulo their minimal polynomials."""

from flint import fmpz

from hgrdsl.runtime.algebra.certified.balls import enclosure
from hgrdsl.runtime.algebra.numbers import PI, Irrational, Number, Surd, lowest, product, sqrt
from hgrdsl.runtime.algebra.systems.ring import (
    BITS,
    IntractableError,
    Polynomial,
    Ring,
    Symbol,
    degree,
    dyadic,
    fraction,
    symbols_in,
)


class Tower:
    def __init__(self, ring: Ring) -> None:
        self._ring = ring
        self.numbers: dict[Symbol, Number] = {}
        self.storeys: dict[Symbol, Polynomial] = {}
        """For each algebraic symbol, a monic polynomial of it in those that come before."""
        self.constants: set[Symbol] = set()
        """Those that were made for a number, and were never unknown."""
        self._roots: dict[int, Symbol] = {}
        self._opaque: dict[Number, Symbol] = {}

    def forget(self) -> None:
        """Keeps only the constants, so that the unknowns can be sought afresh."""
        self.numbers = {s: number for s, number in self.numbers.items() if s in self.constants}
        self.storeys = {s: storey for s, storey in self.storeys.items() if s in self.constants}

    def polynomial(self, number: Number) -> Polynomial:
        """Square roots are written in those of primes, so that each has one form."""
        ring = self._ring
        if not isinstance(number, Irrational):
            return ring.constant(number)
        if not isinstance(number, Surd) or min(power for _, power in number.terms) < 0:
            return self._symbol_for(number)
        total = ring.constant(0)
        for (radicand, pi_power), factor in number.terms.items():
            term = ring.constant(factor) * (self._symbol_for(PI) ** pi_power if pi_power else 1)
            for prime, _ in fmpz(radicand).factor():
                term *= self._root_of(int(prime))
            total += term
        return total

    def number(self, polynomial: Polynomial) -> Number:
        """Each of its symbols must have one."""
        symbols, total = sorted(symbols_in(polynomial)), 0
        parts = (
            product(self.numbers[s] for s in symbols for _ in range(powers[s]))
            * lowest(fraction(factor))
            for powers, factor in polynomial.terms()
        )
        return sum(parts, total)

    def is_in_surds(self, polynomial: Polynomial) -> bool:
        return symbols_in(polynomial) <= {*self._roots.values()}

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        present = polynomial.degrees()
        if any(present[symbol] > 1 for symbol in self.storeys):
            for symbol, storey in reversed(self.storeys.items()):
                polynomial = self._ring.remainder(polynomial, storey, symbol)
        return polynomial

    def monic(self, polynomial: Polynomial, symbol: Symbol) -> Polynomial:
        """Divides by the leading coefficient, which must be in the tower, by Euclid's algorithm."""
        ring, power = self._ring, degree(polynomial, symbol)
        top = ring[symbol] ** power
        for inner, storey in reversed(self.storeys.items()):
            other = storey * top
            while (least := degree(lead := polynomial // top, inner)) > 0:
                while (excess := degree(other // top, inner) - least) >= 0:
                    share = ring.leading(other // top, inner) * ring[inner] ** excess
                    other = ring.times(ring.leading(lead, inner), other)
                    other = self._below(other - ring.times(share, polynomial), inner)
                polynomial, other = other and other / other.leading_coefficient(), polynomial
        if not (lead := polynomial // top):
            raise IntractableError  # some storey is reducible
        return self.reduced(polynomial / lead)

    def _below(self, polynomial: Polynomial, limit: Symbol) -> Polynomial:
        order = list(self.storeys)
        for symbol in reversed(order[: order.index(limit)]):
            polynomial = self._ring.remainder(polynomial, self.storeys[symbol], symbol)
        return polynomial

    def _root_of(self, prime: int) -> Polynomial:
        if prime not in self._roots:
            symbol = self._roots[prime] = self._new(sqrt(prime))
            # It stands on nothing, and later storeys may stand on it.
            self.storeys = {symbol: self._ring[symbol] ** 2 - prime, **self.storeys}
        return self._ring[self._roots[prime]]

    def _symbol_for(self, number: Number) -> Polynomial:
        if number not in self._opaque:
            self._opaque[number] = self._new(number)
        return self._ring[self._opaque[number]]

    def _new(self, number: Number) -> Symbol:
        symbol = self._ring.symbol(dyadic(enclosure(number, 2 * BITS)))
        self.numbers[symbol] = number
        self.constants.add(symbol)
        return symbol
