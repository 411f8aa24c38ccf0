"""Quotients and roots of a ring's polynomials, kept in factors so that these cancel unexpanded."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from flint import arb, fmpz_mpoly

from hgrdsl.runtime.algebra.certified.ring import Effort, Ring
from hgrdsl.runtime.algebra.numbers import bits
from hgrdsl.runtime.errors import UndecidedError

_ROOTS_AS_COSINES = {2: 45, 3: 30}
"""√2 = 2 cos 45°, and √3 = 2 cos 30°."""


class Element(NamedTuple):
    """A real number, as `scale` times a product of powers of numbered polynomials."""

    scale: Fraction
    powers: frozenset[tuple[int, int]] = frozenset()


def rational(value: int | Fraction) -> Element:
    return Element(Fraction(value))


class Field:
    def __init__(self, ring: Ring, effort: Effort) -> None:
        self._ring = ring
        self._effort = effort
        self._factors: list[fmpz_mpoly] = []
        self._by_length: defaultdict[int, list[int]] = defaultdict(list)
        self._roots: dict[tuple[Element, int], Element] = {}

    def element(self, polynomial: fmpz_mpoly) -> Element:
        polynomial = self._ring.reduced(polynomial)
        if polynomial.is_zero():
            return rational(0)
        content = int(polynomial.primitive()[0]) * (
            1 if polynomial.leading_coefficient() > 0 else -1
        )
        if polynomial.is_constant():
            return rational(content)
        factor, alike = polynomial / content, self._by_length[len(polynomial)]
        self._effort.charge(len(alike))
        number = next((n for n in alike if self._factors[n] == factor), len(self._factors))
        if number == len(self._factors):
            self._factors.append(factor)
            alike.append(number)
        return Element(Fraction(content), frozenset({(number, 1)}))

    def cosine(self, steps: int) -> Element:
        return self.product(rational(Fraction(1, 2)), self.element(self._ring.twice_cosine(steps)))

    def product(self, *elements: Element) -> Element:
        self._effort.charge(sum(int(bits(element.scale)) ** 2 for element in elements) // 10_000)
        scale, powers = Fraction(1), defaultdict[int, int](int)
        for element in elements:
            scale *= element.scale
            for factor, exponent in element.powers:
                powers[factor] += exponent
        return Element(scale, frozenset(pair for pair in powers.items() if pair[1] and scale))

    def power(self, base: Element, exponent: int) -> Element:
        """Only what is known not to be zero may have a negative one."""
        self._effort.charge(int(bits(base.scale) * exponent) ** 2 // 10_000)
        powers = frozenset((factor, n * exponent) for factor, n in base.powers if exponent)
        return Element(base.scale**exponent, powers)

    def sum(self, *elements: Element) -> Element:
        terms = [element for element in elements if element.scale]
        powers = [dict(term.powers) for term in terms]
        least = {f: min(p.get(f, 0) for p in powers) for f in {f for p in powers for f in p}}
        unit = Fraction(1, math.lcm(*(term.scale.denominator for term in terms)))
        common = Element(unit, frozenset(pair for pair in least.items() if pair[1]))
        total, divisor = self._ring.constant(0), self.power(common, -1)
        for term in terms:
            total += self.numerator(self.product(term, divisor))
        return self.product(common, self.element(total))

    def numerator(self, element: Element) -> fmpz_mpoly:
        parts = (self._factors[factor] for factor, n in sorted(element.powers) for _ in range(n))
        first = next(parts, self._ring.constant(1))
        return reduce(self._ring.multiply, parts, first) * element.scale.numerator

    def factors(self, element: Element) -> Sequence[fmpz_mpoly]:
        """Those of its numerator."""
        return [self._factors[factor] for factor, n in sorted(element.powers) if n > 0]

    def root(self, radicand: Element, degree: int = 2) -> Element:
        """The positive root of a positive number."""
        if prime := next((p for p in range(2, degree) if degree % p == 0), None):
            return self.root(self.root(radicand, prime), degree // prime)
        scale = Fraction(1, radicand.scale.denominator)
        whole = frozenset((f, n // degree) for f, n in radicand.powers if n // degree)
        outside = Element(scale * self._sign(whole), whole)
        inside = self.element(self.numerator(self.product(radicand, self.power(outside, -degree))))
        if (inside, degree) not in self._roots:
            self._roots[inside, degree] = self._new_root(inside, degree)
        return self.product(outside, self._roots[inside, degree])

    def _new_root(self, radicand: Element, degree: int) -> Element:
        ring, whole = self._ring, radicand.scale.numerator
        if degree == 2 and not radicand.powers:
            if math.isqrt(whole) ** 2 == whole:
                return rational(math.isqrt(whole))
            for prime, angle in _ROOTS_AS_COSINES.items():
                count = next(n for n in range(whole.bit_length() + 1) if whole % prime ** (n + 1))
                if count:
                    odd = [self.element(ring.twice_cosine(angle * ring.parts))] * (count % 2)
                    rest = self.root(rational(whole // prime**count))
                    return self.product(rational(prime ** (count // 2)), rest, *odd)
        polynomial = self.numerator(radicand)
        index = ring.adjoin(ring.ball(polynomial).root(degree))
        ring.bind(index, ring.variable(index) ** degree - polynomial, is_radical=True)
        return self.element(ring.variable(index))

    def _sign(self, powers: frozenset[tuple[int, int]]) -> int:
        ball = arb(1)
        for factor, exponent in sorted(powers):
            ball *= self._ring.ball(self._factors[factor]) ** exponent
        if ball.contains(0):
            raise UndecidedError("a factor is too near zero to tell its sign")
        return 1 if ball > 0 else -1
