"""Writes a real algebraic number in square roots, where its degree is at most four."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from flint import acb, arb, fmpz_mat, fmpz_poly

from hgrdsl.runtime.algebra.certified.balls import enclosure
from hgrdsl.runtime.algebra.certified.isolation import real_root_count, whole_polynomial
from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.nonlinear.roots import real_roots
from hgrdsl.runtime.algebra.numbers import Number, divide, formula, sqrt

_BITS = 512
_GUESSED_BITS = 280
_TALLEST_QUARTIC = 100
"""In bits. Sums of the roots of a taller one could not be rounded to whole numbers."""


def in_radicals(minimal: Sequence[Number], near: arb) -> Number | None:
    """The root of an irreducible polynomial that is nearest. Call it at a precision of 512 bits."""
    if len(minimal) <= 3 or not any(minimal[1:-1]):
        return _nearest(real_roots(list(minimal)) or [], near)
    polynomial = whole_polynomial(minimal)
    if len(minimal) != 5 or polynomial.height_bits() > _TALLEST_QUARTIC:
        return None
    forms = [form for form in _quartic_forms(polynomial, near) if _is_root(form, minimal)]
    return min(forms, key=lambda form: getattr(form, "size", 0), default=None)


def guessed(near: arb) -> tuple[list[int], Number] | None:
    """A number in radicals that agrees with this to 280 bits, and its polynomial, found by LLL."""
    for degree in (1, 2, 4):
        powers = (
            (near**n * 2**_GUESSED_BITS).mid().floor().unique_fmpz() for n in range(degree + 1)
        )
        rows = [[*(int(n == m) for m in range(degree + 1)), x] for n, x in enumerate(powers)]
        *shortest, _ = fmpz_mat(rows).lll().tolist()[0]
        found = fmpz_poly(shortest)
        # By chance, the coefficients would have about all those bits between them.
        if found.degree() == degree and (degree + 1) * found.height_bits() < _GUESSED_BITS - 50:
            factors = (factor for factor, _ in found.factor()[1])
            minimal = [int(c) for c in min(factors, key=lambda f: abs(f(near)).mid()).coeffs()]
            number = in_radicals(minimal, near)
            # A double root of what was found agrees to only half the bits.
            if (
                number is None
                or abs(enclosure(number, _BITS) - near) * 2 ** (_GUESSED_BITS - 50) > 1
            ):
                return None
            return minimal, number
    return None


def nearest_root(minimal: Sequence[Number], near: arb) -> Number:
    """Of an irreducible polynomial, named by its place among the real ones."""
    whole = [int(each) for each in whole_polynomial(minimal).coeffs()]
    places = range(1, real_root_count(whole) + 1)
    return _nearest([formula("root", place, *whole) for place in places], near) or 0


def _quartic_forms(polynomial: fmpz_poly, near: arb) -> list[Number]:
    """If it pairs with a root so that their sum and squared gap are quadratic, these give it."""
    scale = int(polynomial.leading_coefficient())
    found: Any = polynomial.complex_roots()  # flint's stubs leave out the multiplicities
    roots = sorted((root for root, _ in found), key=lambda root: abs(root - near).mid())
    own, *others = (root * scale for root in roots)  # which makes them algebraic integers
    forms = []
    for index, partner in enumerate(others):
        third, fourth = others[:index] + others[index + 1 :]
        total = _quadratic(own + partner, third + fourth)
        square = _quadratic((own - partner) ** 2, (third - fourth) ** 2)
        if total is not None and square is not None and float(square) > 0:
            half_gap = sqrt(divide(square, 4 * scale * scale))
            side = 1 if own.real > partner.real else -1
            forms.append(divide(total, 2 * scale) + half_gap * side)
    return forms


def _quadratic(own: acb, conjugate: acb) -> Number | None:
    trace, square = ((own + conjugate).unique_fmpz(), ((own - conjugate) ** 2).unique_fmpz())
    if trace is None or square is None or square < 0:
        return None
    half_gap = sqrt(Fraction(int(square), 4))
    return Fraction(int(trace), 2) + half_gap * (1 if own.real > conjugate.real else -1)


def _is_root(number: Number, coefficients: Sequence[Number]) -> bool:
    total: Number = 0
    for coefficient in reversed(coefficients[1:]):
        total = (total + coefficient) * number
    return compare(total, -coefficients[0]) == 0


def _nearest(numbers: Sequence[Number], near: arb) -> Number | None:
    return min(numbers, key=lambda each: abs(enclosure(each, _BITS) - near).mid(), default=None)
