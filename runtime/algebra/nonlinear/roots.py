"""The real roots of a polynomial in one variable."""

from fractions import Fraction

from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.numbers import (
    Irrational,
    Number,
    bits,
    certified,
    divide,
    formula,
    power,
    sign,
    sqrt,
)
from hgrdsl.runtime.algebra.tolerance import Tolerance

_HIGHEST_FACTORED_DEGREE = 12
_MOST_FACTORED_BITS = 8000
"""Of all the coefficients together. Factoring is one native call, which no deadline can stop."""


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
    c, b, a = coefficients
    ratio = divide(4 * a, b) * divide(c, b)
    return compare(ratio, 1) == 1 and compare(ratio, 1 + Fraction(tolerance.double_root)) == -1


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
        return [side * sqrt(square) for square in squares if sign(square) > 0 for side in (1, -1)]
    if len(coefficients) == 3:
        return _quadratic_roots(*coefficients)
    if not any(coefficients[1:-1]):
        ratio = divide(coefficients[0], coefficients[-1])
        side = -sign(ratio)
        return [side * power(-side * ratio, Fraction(1, len(coefficients) - 1))]
    return _factored_roots(coefficients)


def _quadratic_roots(c: Number, b: Number, a: Number) -> list[Number]:
    middle = divide(-b, 2 * a)
    square = middle * middle - divide(c, a)
    if sign(square) <= 0:
        return [] if square else [middle]
    half_gap = sqrt(square)
    return [middle - half_gap, middle + half_gap]


def _factored_roots(coefficients: list[Number]) -> list[Number] | None:
    if any(isinstance(value, Irrational) for value in coefficients):
        return None
    size = sum(map(bits, coefficients))
    if len(coefficients) > _HIGHEST_FACTORED_DEGREE + 1 or size > _MOST_FACTORED_BITS:
        return None
    roots: list[Number] = []
    for parts in certified().irreducible_factors(coefficients):
        if len(parts) <= 3 or not any(parts[1:-1]) or (len(parts) == 5 and not any(parts[1::2])):
            roots += _unsorted_roots(parts) or []
        else:
            count = certified().real_root_count(parts)
            roots += (formula("root", position + 1, *parts) for position in range(count))
    return roots
