"""The real roots of a polynomial in one variable."""

from fractions import Fraction

from hgrdsl.runtime.algebra.numbers import Formula, Irrational, Number, divide, lowest, power, sqrt

_HIGHEST_DEGREE = 12


def real_roots(coefficients: list[Number]) -> list[Number] | None:
    """All distinct real roots in ascending order, or `None` if they cannot all be found.

    The coefficients run from the constant up, and the last is not zero.
    """
    roots = _unsorted_roots(coefficients)
    return None if roots is None else sorted(roots, key=float)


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
    return _factored_roots(coefficients)


def _quadratic_roots(c: Number, b: Number, a: Number) -> list[Number]:
    middle = divide(-b, 2 * a)
    square = middle * middle - divide(c, a)
    if float(square) <= 0:
        return [] if square else [middle]
    return [middle - sqrt(square), middle + sqrt(square)]


def _factored_roots(coefficients: list[Number]) -> list[Number] | None:
    rational = [value for value in coefficients if not isinstance(value, Irrational)]
    if len(rational) < len(coefficients) or len(rational) > _HIGHEST_DEGREE + 1:
        return None
    import sympy

    polynomial = sympy.Poly([sympy.Rational(value) for value in rational[::-1]], sympy.Dummy())
    roots: list[Number] = []
    for factor, _ in polynomial.factor_list()[1]:
        parts = [lowest(Fraction(int(c.p), int(c.q))) for c in factor.all_coeffs()[::-1]]
        if len(parts) <= 3 or (len(parts) == 5 and not any(parts[1::2])):
            roots += _unsorted_roots(parts) or []
            continue
        for position, ((low, high), _) in enumerate(factor.intervals(eps=1e-18), 1):
            approx = float(low + high) / 2
            if any(parts[1:-1]):
                roots.append(Formula("root", (position, *parts), approx))
            else:
                ratio = divide(parts[0], parts[-1])
                size = power(-ratio if float(ratio) < 0 else ratio, Fraction(1, len(parts) - 1))
                roots.append(-size if approx < 0 else size)
    return roots
