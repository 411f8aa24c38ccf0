"""The sines and cosines of angles in a field, and the linear relations between its angles.

An inverse function's value is a free variable whose cosine and sine are known. So the addition
formulas give those of any sum of such angles, their multiples and their halves.
"""

from fractions import Fraction
from typing import NamedTuple

from flint import arb, fmpz_mat, fmpz_mpoly

from hgrdsl.runtime.algebra.certified.field import Element, Field, rational
from hgrdsl.runtime.algebra.certified.ring import Effort, Ring

_MOST_MULTIPLE = 32
_RELATION_BITS = 300
_EFFORT_OF_A_REDUCTION = 100
"""Times the cube of the number of angles."""


class TooCoarseError(Exception):
    """The ring must be made again, with a degree in this many times as many parts."""

    def __init__(self, factor: int) -> None:
        self.factor = factor


class Direction(NamedTuple):
    cosine: Element
    sine: Element


class _Angle(NamedTuple):
    function: str
    argument: Element
    ball: arb


class Angles:
    def __init__(self, ring: Ring, field: Field, effort: Effort) -> None:
        self._ring = ring
        self._field = field
        self._effort = effort
        self._angles: dict[int, _Angle] = {}
        self._directions: dict[Element, Direction | None] = {}

    def add(self, index: int, function: str, argument: Element, ball: arb) -> None:
        """Says that a variable is the `asin`, `acos` or `atan` of an element."""
        self._angles[index] = _Angle(function, argument, ball)

    def direction(self, angle: Element) -> Direction | None:
        """`None` unless it is a sum of simple multiples of the angles, and a rational."""
        if angle not in self._directions:
            self._directions[angle] = self._direction(angle)
        return self._directions[angle]

    def _direction(self, angle: Element) -> Direction | None:
        if any(exponent < 0 for _, exponent in angle.powers):
            return None
        polynomial = self._field.numerator(angle)
        if polynomial.total_degree() > 1:
            return None
        multiples = {
            exponents.index(1) if any(exponents) else None: Fraction(
                int(c), angle.scale.denominator
            )
            for exponents, c in polynomial.terms()
        }
        steps = multiples.pop(None, Fraction(0)) * self._ring.parts
        if steps.denominator > 1:
            raise TooCoarseError(steps.denominator)
        cosine, right = self._field.cosine, 90 * self._ring.parts
        total = Direction(cosine(steps.numerator), cosine(right - steps.numerator))
        for index, multiple in multiples.items():
            halvings, count = multiple.denominator.bit_length() - 1, abs(multiple.numerator)
            if index not in self._angles or multiple.denominator > 2**halvings:
                return None
            if max(count, multiple.denominator) > _MOST_MULTIPLE:
                return None
            part = self._part(self._angles[index], halvings, 1 if multiple > 0 else -1)
            for _ in range(count):
                total = self._added(total, part)
        return total

    def independent(self, polynomial: fmpz_mpoly) -> fmpz_mpoly:
        """A multiple of its value, less the angles that are proved to depend on its others."""
        ring = self._ring
        while relation := self._relation([i for i in ring.used(polynomial) if i in self._angles]):
            index = ring.used(relation)[0]
            rest, lead = ring.by_powers(relation, index)
            total, scale = ring.constant(0), ring.constant(1)
            for coefficient in reversed(ring.by_powers(polynomial, index)):
                total = ring.multiply(total, -rest) + ring.multiply(coefficient, scale)
                scale = ring.multiply(scale, lead)
            polynomial = total
        return polynomial

    def _relation(self, indexes: list[int]) -> fmpz_mpoly | None:
        """Lattice reduction guesses one. It holds if it is under a half turn and has no sine."""
        if not indexes:
            return None
        ring, field = self._ring, self._field
        self._effort.charge(_EFFORT_OF_A_REDUCTION * len(indexes) ** 3)
        balls = [*(self._angles[index].ball for index in indexes), arb(1) / ring.parts]
        scaled = [(ball * 2**_RELATION_BITS).mid().floor().unique_fmpz() or 0 for ball in balls]
        rows = [[*(int(i == j) for j in range(len(balls))), n] for i, n in enumerate(scaled)]
        *multiples, steps, _ = fmpz_mat(rows).lll().tolist()[0]
        if not 0 < max(map(abs, multiples)) <= _MOST_MULTIPLE:
            return None
        relation = ring.constant(int(steps))
        for index, multiple in zip(indexes, multiples, strict=True):
            relation += ring.variable(index) * multiple * ring.parts
        angle = field.product(field.element(relation), rational(Fraction(1, ring.parts)))
        direction = self.direction(angle) if abs(ring.ball(relation)) < ring.parts else None
        return relation if direction and ring.vanishes(field.numerator(direction.sine)) else None

    def _part(self, angle: _Angle, halvings: int, sign: int) -> Direction:
        field, x, one = self._field, angle.argument, rational(1)
        turn = 1 if angle.function == "atan" else -1
        other = field.root(field.sum(one, field.product(rational(turn), x, x)))
        if angle.function == "atan":
            cosine = field.power(other, -1)
            sine = field.product(x, cosine)
        else:
            cosine, sine = (other, x) if angle.function == "asin" else (x, other)
        half = rational(Fraction(1, 2))
        for _ in range(halvings):
            # The angle is under a half turn either way, so its half has a positive cosine.
            cosine = field.root(field.product(half, field.sum(one, cosine)))
            sine = field.product(half, sine, field.power(cosine, -1))
        return Direction(cosine, field.product(rational(sign), sine))

    def _added(self, a: Direction, b: Direction) -> Direction:
        add, times = self._field.sum, self._field.product
        return Direction(
            add(times(a.cosine, b.cosine), times(rational(-1), a.sine, b.sine)),
            add(times(a.sine, b.cosine), times(a.cosine, b.sine)),
        )
