"""Factors a rational polynomial, and isolates its real roots by Sturm's theorem.

flint's own root finder can take minutes on roots that nearly meet, and cannot be interrupted.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from flint import fmpq, fmpq_poly, fmpz_poly

from hgrdsl.runtime.algebra.numbers import Irrational, Number
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.errors import UndecidedError

_MOST_HALVINGS = 2000


def irreducible_factors(coefficients: Sequence[Number]) -> list[list[Number]]:
    """The distinct ones, in whole numbers. Coefficients run from the constant up."""
    _, factors = whole_polynomial(coefficients).factor()
    return [[int(c) for c in factor.coeffs()] for factor, _ in factors]


def whole_polynomial(coefficients: Sequence[Number]) -> fmpz_poly:
    """The least multiple that has whole coefficients, of which the last is positive."""
    whole = _polynomial(coefficients).numer()
    return whole // (whole.content() * (1 if whole.leading_coefficient() > 0 else -1))


def real_root_count(coefficients: Sequence[Number]) -> int:
    """Of an irreducible polynomial above degree one."""
    return len(_isolated(tuple(coefficients)))


def root_interval(operands: Sequence[Number], bits: int) -> tuple[fmpq, fmpq]:
    """Bounds that agree to so many bits, for a root's position and its polynomial."""
    position, *coefficients = operands
    assert isinstance(position, int)
    polynomial = _polynomial(coefficients)
    low, high = _isolated(tuple(coefficients))[position - 1]
    rising = polynomial(high) > 0
    while (high - low) * 2**bits > abs(high):
        poll()
        middle = (low + high) / 2
        low, high = (low, middle) if (polynomial(middle) > 0) == rising else (middle, high)
    return low, high


def _polynomial(coefficients: Sequence[Number]) -> fmpq_poly:
    rational = [c for c in coefficients if not isinstance(c, Irrational)]
    assert len(rational) == len(coefficients)
    return fmpq_poly([fmpq(c.numerator, c.denominator) for c in rational])


@lru_cache(maxsize=64)
def _isolated(coefficients: tuple[Number, ...]) -> list[tuple[fmpq, fmpq]]:
    """An interval around each real root, in ascending order. No rational end can be a root."""
    polynomial = _polynomial(coefficients)
    chain = [polynomial, polynomial.derivative()]
    while chain[-1].degree() > 0:
        poll()
        whole = (-(chain[-2] % chain[-1])).numer()
        chain.append(fmpq_poly(whole) / whole.content())

    def changes(x: fmpq) -> int:
        poll()
        signs = [value > 0 for link in chain if (value := link(x))]
        return sum(a != b for a, b in pairwise(signs))

    bound = fmpq(2) ** (polynomial.numer().height_bits() + 1)
    pending, found = [(-bound, changes(-bound), bound, changes(bound))], []
    for _ in range(_MOST_HALVINGS):
        low, at_low, high, at_high = pending.pop()
        if at_low - at_high == 1:
            found.append((low, high))
        elif at_low > at_high:
            at_middle = changes(middle := (low + high) / 2)
            pending += [(middle, at_middle, high, at_high), (low, at_low, middle, at_middle)]
        if not pending:
            return found
    raise UndecidedError("two roots are too near to tell apart")
