"""The real numbers of one case: rational functions of coordinates, square roots, angles and π.

A question of sign is brought down to polynomials in the coordinates alone.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from flint import fmpz

from hgrdsl.compiler.verification.proof.angles import Angles, UntranslatableError
from hgrdsl.compiler.verification.proof.formulas import (
    FALSE,
    NEGATIVE,
    POSITIVE,
    TRUE,
    ZERO,
    Atom,
    Formula,
    conjunction,
    disjunction,
)
from hgrdsl.compiler.verification.proof.knowledge import Knowledge
from hgrdsl.compiler.verification.proof.rationals import (
    DERIVED_SYMBOLS,
    ExhaustedError,
    Factor,
    Polynomial,
    Rational,
    Ring,
    Symbol,
)
from hgrdsl.runtime.primitives.reals import Vector

_PI = DERIVED_SYMBOLS - 1


class SymbolicReals:
    def __init__(self, ring: Ring, knowledge: Knowledge) -> None:
        self.ring = ring
        self.knowledge = knowledge
        self.is_premise = True
        self._unused = list(range(_PI))
        self._radicands: dict[Symbol, Polynomial] = {}
        """A later root has a lower symbol, so it leads in the ring's order."""
        self._roots: dict[str, Rational] = {}
        self._angles = Angles(self, ring, self._new_symbol)

    all, any = staticmethod(conjunction), staticmethod(disjunction)

    @property
    def pi(self) -> Rational:
        return self.ring.symbol(_PI)

    def number(self, value: int | Fraction) -> Rational:
        return self.ring.constant(value)

    def holds(self, condition: Formula) -> bool:
        return self.knowledge.holds(condition)

    def zero(self, value: Rational) -> Formula:
        return self._vanishes(value.numerator)

    def positive(self, value: Rational) -> Formula:
        return self._is_positive(value.numerator, value.denominator)

    def norm(self, vector: Vector) -> Rational:
        norm: Rational = vector.real * vector.real + vector.imag * vector.imag
        # Where an irreducible factor changed sign, an odd power of it would make the norm do so.
        for factor, power in self.ring.factored(norm.numerator)[1]:
            factor.is_semidefinite |= bool(power % 2)
        return norm

    def sqrt(self, value: Rational) -> Rational:
        return self._sqrt(value.numerator) / self._sqrt(value.denominator)

    def bearing(self, vector: Vector) -> Rational:
        return self._angles.bearing(vector)

    def direction(self, degrees: Rational) -> Vector:
        return self._angles.direction(degrees)

    def _new_symbol(self) -> Symbol:
        if not self._unused:
            raise ExhaustedError
        return self._unused.pop()

    def _sqrt(self, polynomial: Polynomial) -> Rational:
        """Of its absolute value, with a root for each factor, so that equal roots are one."""
        content, factors = self._factored(polynomial)
        if not content:
            return self.number(0)
        root = self.number(Fraction(1, content.denominator))
        for prime, power in fmpz(abs(content.numerator) * content.denominator).factor():
            root *= int(prime) ** (power // 2)
            root *= self._root(self.ring.one * prime) if power % 2 else 1
        for factor, power in factors:
            if not {*factor.symbols}.isdisjoint((_PI, *self._angles.symbols)):
                raise UntranslatableError("it takes the root of an angle or of π")
            size = factor.polynomial
            if power % 4 and self.holds(self._is_positive(-size)):
                size = -size
            root *= self.ring.whole(size) ** (power // 2)
            root *= self._root(size) if power % 2 else 1
        return root

    def _root(self, radicand: Polynomial) -> Rational:
        if (key := str(radicand)) not in self._roots:
            self._radicands[symbol := self._new_symbol()] = radicand
            self._roots[key] = self.ring.symbol(symbol)
        return self._roots[key]

    def _factored(self, polynomial: Polynomial) -> tuple[Fraction, list[tuple[Factor, int]]]:
        for symbol in reversed(self._radicands):
            if (degree := polynomial.degrees()[symbol]) > 1:
                self.ring.spend(len(polynomial) * len(self._radicands[symbol]) * int(degree) // 4)
                polynomial %= self.ring.generators[symbol] ** 2 - self._radicands[symbol]
        return self.ring.factored(polynomial)

    def _vanishes(self, polynomial: Polynomial) -> Formula:
        content, factors = self._factored(polynomial)
        return disjunction(self._has_sign(f, 0) for f, _ in factors) if content else TRUE

    def _is_positive(self, *polynomials: Polynomial) -> Formula:
        """Of their product."""
        contents, lists = zip(*map(self._factored, polynomials), strict=True)
        if not all(contents):
            return FALSE
        powers: dict[Factor, int] = {}
        for factor, power in (pair for pairs in lists for pair in pairs):
            powers[factor] = powers.get(factor, 0) + power
        squared = (~self._has_sign(factor, 0) for factor, power in powers.items() if not power % 2)
        odd = sorted((f for f, power in powers.items() if power % 2), key=lambda f: f.number)
        return conjunction(squared) & self._product(odd, 1 if prod(contents) > 0 else -1)

    def _product(self, factors: list[Factor], sign: int) -> Formula:
        derived = next((f for f in factors if f.symbols[0] < DERIVED_SYMBOLS), None)
        if derived is None:
            return self.knowledge.simplified(Atom(tuple(factors), frozenset({sign})))
        others = [factor for factor in factors if factor is not derived]
        ways = ((self._product(others, sign * own), own) for own in (1, -1))
        return disjunction(
            rest & self._has_sign(derived, own) for rest, own in ways if rest != FALSE
        )

    def _has_sign(self, factor: Factor, sign: int) -> Formula:
        if (leading := factor.symbols[0]) >= DERIVED_SYMBOLS:
            signs = (ZERO, POSITIVE, NEGATIVE)[sign]
            return self.knowledge.simplified(Atom((factor,), signs))
        if factor.polynomial == self.ring.generators[_PI]:
            return TRUE if sign > 0 else FALSE
        if _PI in factor.symbols or not self._angles.symbols.isdisjoint(factor.symbols):
            return TRUE if self._angles.sign(factor.polynomial) == sign else FALSE
        a, b = self.ring.coefficients(factor.polynomial * (sign or 1), leading)
        return self._surd(a, b, self._radicands[leading], is_zero=not sign)

    def _surd(self, a: Polynomial, b: Polynomial, c: Polynomial, is_zero: bool) -> Formula:
        """That a + b√c is zero, or else that it is positive."""
        times, positive = self.ring.times, self._is_positive
        if a.is_zero():
            return self._vanishes(c) if is_zero else positive(b, c)
        if is_zero and (of_one_sign := positive(a, b, c)) == TRUE:
            return FALSE
        gap = times(a, a) - times(times(b, b), c)
        if is_zero:
            return self._vanishes(gap) & ~of_one_sign

        def ways() -> Iterable[Formula]:
            yield (rises := positive(b, c)) & ~positive(-a)
            yield FALSE if rises == FALSE else rises & positive(-gap)
            yield FALSE if (leads := positive(a)) == FALSE else leads & positive(gap)

        return disjunction(ways())
