"""Proves that a formula is exactly zero: by collecting like terms, or else by computing in a field.

Known weak spots: thirds of an inverse function's value, relations between different seventh roots
or roots of polynomials, and whatever is too large. Those stay unproved.
"""

import heapq
from collections.abc import Hashable
from fractions import Fraction
from itertools import count
from weakref import WeakKeyDictionary

from hgrdsl.runtime.algebra.certified.angles import Angles, TooCoarseError
from hgrdsl.runtime.algebra.certified.balls import enclosure, precision
from hgrdsl.runtime.algebra.certified.field import Element, Field, rational
from hgrdsl.runtime.algebra.certified.ring import Effort, Ring
from hgrdsl.runtime.algebra.numbers import PI, Formula, Irrational, Number, Surd, bits, parts_of
from hgrdsl.runtime.deadline import Deadline, current
from hgrdsl.runtime.errors import UndecidedError

_BITS = 512
_HIGHEST_ROOT = 12

_kept: "WeakKeyDictionary[Deadline, _Translation]" = WeakKeyDictionary()
"""A run's formulas share most of their parts. No run sees another's, so each repeats exactly."""


def is_proved_zero(number: Number) -> bool:
    try:
        terms = _like_terms(number, Effort())
    except UndecidedError:
        return False
    if not terms:
        return True
    run = current() or Deadline()
    with precision(_BITS):
        # One that was interrupted may be half made, so it is put back only after it has finished.
        kept = _kept.pop(run, None)
        translation = kept or _Translation(1)
        while True:
            translation.effort.spent = 0
            try:
                proved = translation.vanishes(terms)
            except TooCoarseError as error:
                translation = _Translation(translation.parts * error.factor)
            except UndecidedError:
                if translation is not kept:
                    return False
                translation = _Translation(translation.parts)  # it may only have been full
            else:
                _kept[run] = translation
                return proved


def _like_terms(number: Number, effort: Effort) -> dict[Number, Fraction]:
    """Opens sums from the largest down, so a part that cancels is never looked into."""
    terms: dict[Number, Fraction] = {}
    pending: list[tuple[int, int, Formula]] = []
    arrivals = count()

    def add(part: Number, factor: Fraction) -> None:
        if not isinstance(part, Irrational):
            part, factor = 1, factor * part
        elif isinstance(part, Formula) and part not in terms:
            heapq.heappush(pending, (-part.size, next(arrivals), part))
        terms[part] = terms.get(part, 0) + factor

    add(number, Fraction(1))
    while pending:
        formula = heapq.heappop(pending)[-1]
        factor, last = terms[formula], formula.operands[-1]
        effort.charge(int(bits(factor)) ** 2 // 10_000)
        if factor and formula.operation == "+":
            add(formula.operands[0], terms.pop(formula))
            add(last, factor)
        elif factor and formula.operation == "*" and not isinstance(last, Irrational):
            add(formula.operands[0], terms.pop(formula) * last)
    return {part: factor for part, factor in terms.items() if factor}


class _Translation:
    def __init__(self, parts: int) -> None:
        self.parts = parts
        self.effort = effort = Effort()
        self._ring = Ring(parts, effort)
        self._field = Field(self._ring, effort)
        self._angles = Angles(self._ring, self._field, effort)
        self._elements: dict[Formula, Element] = {}
        self._variables: dict[Hashable, int] = {}

    def vanishes(self, terms: dict[Number, Fraction]) -> bool:
        field = self._field
        total = field.sum(*(field.product(rational(f), self._of(t)) for t, f in terms.items()))
        return not total.scale or any(
            self._ring.vanishes(self._angles.independent(factor))
            for factor in field.factors(total)
            if self._ring.ball(factor).contains(0)
        )

    def _of(self, number: Number) -> Element:
        field = self._field
        if isinstance(number, Formula):
            for part in parts_of(number, known=self._elements.__contains__):
                self.effort.charge()
                self._elements[part] = self._translated(part)
            return self._elements[number]
        if isinstance(number, Surd):
            terms = []
            for (radicand, pi_power), factor in number.terms.items():
                pi = [field.power(self._free("pi", PI), pi_power)] if pi_power else []
                terms.append(field.product(rational(factor), field.root(rational(radicand)), *pi))
            return field.sum(*terms)
        assert not isinstance(number, Irrational)
        return rational(number)

    def _translated(self, formula: Formula) -> Element:
        field, operation, last = self._field, formula.operation, formula.operands[-1]
        operands = [self._of(operand) for operand in formula.operands]
        key = (operation, *operands)
        match operation:
            case "+":
                return field.sum(*operands)
            case "*":
                return field.product(*operands)
            case "sqrt":
                return field.root(operands[0])
            case "^" if isinstance(last, int):
                return field.power(operands[0], last)
            case "^" if isinstance(last, Fraction) and last.denominator <= _HIGHEST_ROOT:
                return field.power(field.root(operands[0], last.denominator), last.numerator)
            case "sin" | "cos" | "tan" if direction := self._angles.direction(operands[0]):
                if operation == "tan":
                    return field.product(direction.sine, field.power(direction.cosine, -1))
                return direction.sine if operation == "sin" else direction.cosine
            case "asin" | "acos" | "atan" if key not in self._variables:
                ball = enclosure(formula, _BITS)
                self._variables[key] = index = self._ring.adjoin(ball)
                self._angles.add(index, operation, operands[0], ball)
            case "root":
                return self._root(key, formula, [part.scale.numerator for part in operands[1:]])
        return self._free(key, formula)

    def _free(self, key: Hashable, number: Number) -> Element:
        if key not in self._variables:
            self._variables[key] = self._ring.adjoin(enclosure(number, _BITS))
        return self._field.element(self._ring.variable(self._variables[key]))

    def _root(self, key: Hashable, formula: Formula, coefficients: list[int]) -> Element:
        """The root times the leading coefficient has a monic polynomial."""
        ring, (*lower, lead) = self._ring, coefficients
        if key not in self._variables:
            self._variables[key] = index = ring.adjoin(enclosure(formula, _BITS) * lead)
            x, degree = ring.variable(index), len(lower)
            terms = (c * lead ** (degree - 1 - n) * x**n for n, c in enumerate(lower))
            ring.bind(index, sum(terms, x**degree))
        return self._field.product(rational(Fraction(1, lead)), self._free(key, formula))
