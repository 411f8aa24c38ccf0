"""The real roots of a polynomial in one variable."""

from fractions import Fraction
from functools import reduce

from hgrdsl.runtime.algebra.numbers import Formula, Irrational, Number, divide, lowest, power, sqrt
from hgrdsl.runtime.algebra.tolerance import Tolerance
from hgrdsl.runtime.deadline import off_the_clock

_HIGHEST_FACTORED_DEGREE = 12


def real_roots(coefficients: list[Number]) -> list[Number] | None:
    """All distinct real roots in ascending order, or `None` if they cannot all be found.

    The coefficients run from the constant up, and the last is not zero.
    """
    roots = _unsorted_roots(coefficients)
    return None if roots is None else sorted(roots, key=float)


def barely_rootless(coefficients: list[Number], tolerance: Tolerance) -> bool:
    """Whether it is a quadratic that rounded givens may have lifted off a double root."""
    if len(coefficients) != 3 or not coefficients[1]:
        return False
    c, b, a = map(float, coefficients)
    return 1 + 1e-9 < 4 * a * c / (b * b) < 1 + tolerance.double_root


def _unsorted_roots(coefficients: list[Number]) -> list[Number] | None:
    if len(coefficients) == 1:
        return []
    if not coefficients[0]:
        others = _unsorted_roots(coefficients[1:])
        return None if others is None else [0, *filter(None, others)]
    if len(coefficients) == 2:
        return [divide(-coefficients[0], coefficients[1])]
    if not any(coefficients[1::2]):
        squares = _unsorted_roots(coefficients[::2])
        if squares is None:
            return None
        return [sign * sqrt(square) for square in squares if float(square) > 0 for sign in (1, -1)]
    if len(coefficients) == 3:
        return _quadratic_roots(*coefficients)
    if not any(coefficients[1:-1]):
        ratio = divide(coefficients[0], coefficients[-1])
        sign = 1 if float(ratio) < 0 else -1
        return [sign * power(-sign * ratio, Fraction(1, len(coefficients) - 1))]
    return _factored_roots(coefficients)


def _quadratic_roots(c: Number, b: Number, a: Number) -> list[Number]:
    middle = divide(-b, 2 * a)
    square = middle * middle - divide(c, a)
    if float(square) <= 0:
        return [] if square else [middle]
    return [middle - sqrt(square), middle + sqrt(square)]


def _factored_roots(coefficients: list[Number]) -> list[Number] | None:
    rational = [value for value in coefficients if not isinstance(value, Irrational)]
    if len(rational) < len(coefficients) or len(rational) > _HIGHEST_FACTORED_DEGREE + 1:
        return None
    with off_the_clock():
        import sympy

    polynomial = sympy.Poly([sympy.Rational(value) for value in rational[::-1]], sympy.Dummy())
    roots: list[Number] = []
    for factor, _ in polynomial.factor_list()[1]:
        parts = [lowest(Fraction(int(c.p), int(c.q))) for c in factor.all_coeffs()[::-1]]
        if len(parts) <= 3 or not any(parts[1:-1]) or (len(parts) == 5 and not any(parts[1::2])):
            roots += _unsorted_roots(parts) or []
            continue
        for position, ((low, high), _) in enumerate(factor.intervals(fast=True), 1):
            approx = _bisected(parts, Fraction(str(low)), Fraction(str(high)))
            roots.append(Formula("root", (position, *parts), approx))
    return roots


def _bisected(coefficients: list[Number], low: Fraction, high: Fraction) -> float:
    """The one root in an interval, of a polynomial that has no rational root."""

    def is_positive(x: Fraction) -> bool:
        return float(reduce(lambda total, c: total * x + c, reversed(coefficients))) > 0

    rising = is_positive(high)
    while float(low) < float(middle := (low + high) / 2) < float(high):
        low, high = (low, middle) if is_positive(middle) == rising else (middle, high)
    return float(middle)
