"""Polynomials that stand for real numbers, and a test that one stands for zero.

One variable is a root of unity, which gives the cosines of rational angles. Each other is a real
number: free, like π, or bound by a polynomial in earlier ones, like a square root. Only true
relations are ever used, so a polynomial that reduces to nothing is zero. A relation that is missed
can only leave a zero unproved.

Every operation is charged before it runs, so the effort is bounded, and the same on any machine.
"""

import math
from typing import NamedTuple

from flint import arb, fmpq, fmpz_mpoly, fmpz_mpoly_ctx, fmpz_poly

from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.errors import UndecidedError

_MOST_VARIABLES = 24
_UNITY = _MOST_VARIABLES - 1
"""Later variables get lower indexes, so each leads its own relation in lexicographic order."""
_MOST_EFFORT = 2_000_000
"""In products of two small terms: about a tenth of a second's."""
_EFFORT_OF_A_CALL = 250


class Effort:
    def __init__(self) -> None:
        self.spent = 0

    def charge(self, amount: int = 0) -> None:
        poll()
        self.spent += _EFFORT_OF_A_CALL + amount
        if self.spent > _MOST_EFFORT:
            raise UndecidedError("an identity is too large to check")


class _Relation(NamedTuple):
    """A polynomial that is zero, and monic in its variable."""

    polynomial: fmpz_mpoly
    degree: int
    is_univariate: bool
    is_radical: bool = False


class Ring:
    def __init__(self, parts: int, effort: Effort) -> None:
        """It has the cosines of all multiples of 1/`parts` of a degree."""
        self.parts = parts
        self._effort = effort
        self._context = fmpz_mpoly_ctx.get(("x", _MOST_VARIABLES), "lex")
        self._balls: dict[int, arb] = {}
        self._turn = turn = 360 * parts
        # A larger prime would make this relation dense, and only its own polygon needs it.
        order, z = math.gcd(turn, 210), self.variable(_UNITY)
        cyclotomic = enumerate(fmpz_poly.cyclotomic(order).coeffs())
        self._unity = sum((c * z ** (n * turn // order) for n, c in cyclotomic), self.constant(0))
        self._relations = {_UNITY: _Relation(z ** (turn // 2) + 1, turn // 2, True)}

    def constant(self, value: int) -> fmpz_mpoly:
        return self._context.constant(value)

    def variable(self, index: int) -> fmpz_mpoly:
        return self._context.gen(index)

    def twice_cosine(self, steps: int) -> fmpz_mpoly:
        z = self.variable(_UNITY)
        return self.reduced(z ** (steps % self._turn) + z ** (-steps % self._turn))

    def adjoin(self, ball: arb) -> int:
        """The index of a new variable, which stands for a number within the ball."""
        index = _UNITY - 1 - len(self._balls)
        if index < 0:
            raise UndecidedError("an identity has too many parts to check")
        self._balls[index] = ball
        return index

    def bind(self, index: int, relation: fmpz_mpoly, is_radical: bool = False) -> None:
        degree = int(relation.degrees()[index])
        self._relations[index] = _Relation(
            relation, degree, len(self.used(relation)) == 1, is_radical
        )

    def used(self, polynomial: fmpz_mpoly) -> list[int]:
        """Its variables, the latest first."""
        return [index for index, degree in enumerate(polynomial.degrees()) if degree > 0]

    def multiply(self, left: fmpz_mpoly, right: fmpz_mpoly) -> fmpz_mpoly:
        self._effort.charge(_weight(left) * _weight(right))
        return self.reduced(left * right)

    def by_powers(self, polynomial: fmpz_mpoly, index: int) -> list[fmpz_mpoly]:
        """The coefficients of a variable's powers, lowest first."""
        coefficients = []
        while not polynomial.is_zero():
            self._effort.charge(len(polynomial))
            polynomial, lowest = divmod(polynomial, self.variable(index))
            coefficients.append(lowest)
        return coefficients

    def ball(self, polynomial: fmpz_mpoly) -> arb:
        """The value is real, so the real parts of the root of unity's powers suffice."""
        self._effort.charge(_EFFORT_OF_A_CALL * len(polynomial))
        total, real = arb(0), [index for index in self.used(polynomial) if index != _UNITY]
        for exponents, coefficient in polynomial.terms():
            term = arb(fmpq(2 * exponents[_UNITY], self._turn)).cos_pi() * coefficient
            for index in real:
                if exponents[index]:
                    term *= self._balls[index] ** exponents[index]
            total += term
        return total

    def vanishes(self, polynomial: fmpz_mpoly) -> bool:
        """Takes out one variable after another."""
        index = next(iter(self.used(polynomial)), _UNITY)
        if index == _UNITY:
            return self.reduced(polynomial).is_zero()
        coefficients, relation = self.by_powers(polynomial, index), self._relations.get(index)
        if relation and relation.is_radical and self._turn % relation.degree == 0:
            # a + b√c is zero if its product with a − b√c is, and that is not. So for other roots.
            others = self._conjugates(coefficients, index, relation.degree)
            if not self.ball(others).contains(0):
                norm = self.multiply(polynomial, others).subs({index: 0})
                return self.vanishes(norm.primitive()[1])
        return all(map(self.vanishes, coefficients))

    def _conjugates(self, coefficients: list[fmpz_mpoly], index: int, degree: int) -> fmpz_mpoly:
        """The product of a polynomial's values at the other complex roots of a radical."""
        product, z = self.constant(1), self.variable(_UNITY)
        for angle in range(self._turn // degree, self._turn, self._turn // degree):
            root = z**angle * self.variable(index)
            value = sum((c * root**n for n, c in enumerate(coefficients)), self.constant(0))
            product = self.multiply(product, self.reduced(value))
        return product

    def reduced(self, polynomial: fmpz_mpoly) -> fmpz_mpoly:
        degrees = polynomial.degrees()
        for index in sorted(self._relations):
            relation, degree, is_univariate, _ = self._relations[index]
            if degrees[index] >= degree:
                rounds = 1 if is_univariate else int(degrees[index]) // degree
                self._effort.charge(_weight(polynomial) * _weight(relation) ** rounds)
                polynomial %= relation
                degrees = polynomial.degrees()
        # The full relation finds every zero, but can spread a few terms over many.
        self._effort.charge(len(polynomial) * len(self._unity))
        return min(polynomial % self._unity, polynomial, key=len)


def _weight(polynomial: fmpz_mpoly) -> int:
    bits = max((c.bit_length() for c in polynomial.coeffs()), default=0)
    return len(polynomial) * (1 + bits // 256)
