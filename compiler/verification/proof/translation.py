"""What a statement comes to in real numbers. Each built-in word's own part is in its record."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from hgrdsl.compiler.verification.proof.angles import UntranslatableError
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.unfolding import CENTER_OF
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.plane import Real
from hgrdsl.runtime.primitives.reals import (
    Condition,
    NoValueError,
    Reals,
    Vector,
    magnitude,
    quotient,
    unit,
)
from hgrdsl.runtime.primitives.registry import FIGURES, MEASURES, RELATIONS


class _NotRealError(ArithmeticError):
    pass


class Translator:
    """For statements with no loops or definitions, and in which `not` is negation."""

    def __init__(self, reals: Reals, placement: Mapping[str, Any]) -> None:
        self.reals, self.placement = reals, placement

    def premise(self, term: Term) -> Condition:
        self.reals.is_premise = True
        return self._false_if_undefined(term)

    def conclusion(self, term: Term) -> Condition:
        """Raises `NoValueError` where the solver would skip it."""
        self.reals.is_premise = False
        return self._statement(term)

    def _false_if_undefined(self, term: Term) -> Condition:
        try:
            return self._statement(term)
        except NoValueError:
            return self.reals.any(())

    def _statement(self, term: Term) -> Condition:
        assert isinstance(term, Call)
        reals = self.reals
        match term.head:
            case "and":
                return reals.all(map(self._statement, term.args))
            case "or":
                return reals.any(map(self._false_if_undefined, term.args))
            case "not":
                return ~self._false_if_undefined(*term.args)
            case head if head in COMPARISONS:
                return self._comparison(head, *term.args)
        figures = list(map(self.figure, term.args))
        return RELATIONS[term.head].taking(figures).polynomial(reals, *figures)

    def _comparison(self, sign: str, left: Term, right: Term) -> Condition:
        try:
            excess = self.number(right) - self.number(left)
        except _NotRealError:
            return self.reals.any(())
        match sign:
            case "=":
                return self.reals.zero(excess)
            case "!=":
                return ~self.reals.zero(excess)
            case "<":
                return self.reals.positive(excess)
            case "<=":
                return ~self.reals.positive(-excess)
        raise UntranslatableError(f"`{sign}` is not exact")

    def figure(self, term: Term) -> Any:
        if isinstance(term, str):
            return self.placement[term]
        assert isinstance(term, Call)
        parts = list(map(self.figure, term.args))
        if term.head == CENTER_OF:
            return parts[0].center
        return FIGURES[term.head].polynomial(self.reals, *parts)

    def number(self, term: Term) -> Real:
        if isinstance(term, Fraction):
            return self.reals.number(term)
        assert isinstance(term, Call)
        if term.head in MEASURES:
            figures = list(map(self.figure, term.args))
            return MEASURES[term.head].taking(figures).polynomial(self.reals, *figures)
        if term.head == "^":
            return self._power(self.number(term.args[0]), constant_value(term.args[1]))
        return self._operated(term.head, *map(self.number, term.args))

    def _operated(self, head: str, *operands: Real) -> Real:
        reals = self.reals
        if head == "pi":
            return reals.pi
        x, y = operands[0], operands[-1]
        match head:
            case "+" | "sum":
                return sum(operands)
            case "-":
                return x - y
            case "*":
                return x * y
            case "/":
                return quotient(reals, x, y)
            case "negative":
                return -x
            case "abs":
                return magnitude(reals, x)
            case "sqrt":
                return self._sqrt(x)
            case "sin":
                return unit(reals, x).imag
            case "cos":
                return unit(reals, x).real
            case "tan":
                direction = reals.direction(x)
                return quotient(reals, direction.imag, direction.real)
            case "acos":
                return reals.bearing(Vector(x, self._sqrt(1 - x * x)))
            case "asin":
                return 90 - self._operated("acos", x)
            case "atan":
                return 90 - reals.bearing(Vector(x, reals.number(1)))
        raise UntranslatableError(f"`{head}` has no polynomial meaning")

    def _sqrt(self, value: Real) -> Real:
        if self.reals.holds(self.reals.positive(-value)):
            raise _NotRealError
        return self.reals.sqrt(value)

    def _power(self, base: Real, exponent: Any) -> Real:
        if not isinstance(exponent, int | Fraction) or exponent.denominator.bit_count() > 1:
            raise UntranslatableError("it has a root other than a square root")
        if exponent.denominator > 1:
            return self._power(self._sqrt(base), 2 * exponent)
        power = base ** abs(int(exponent))
        return power if exponent >= 0 else quotient(self.reals, self.reals.number(1), power)
