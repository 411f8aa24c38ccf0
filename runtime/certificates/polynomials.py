"""Polynomials in named variables."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from hgrdsl.runtime.certificates.numbers import InvalidError, Real, over, read, sign, written

Monomial: TypeAlias = tuple[str, ...]
"""In alphabetical order, each name as often as its power."""
Polynomial: TypeAlias = dict[Monomial, Real]

ONE: Polynomial = {(): 1}


def total(terms: Iterable[tuple[Iterable[str], Real]]) -> Polynomial:
    sums: Polynomial = {}
    for names, factor in terms:
        monomial = tuple(sorted(names))
        sums[monomial] = sums.get(monomial, 0) + factor
    return {monomial: factor for monomial, factor in sums.items() if factor}


def times(one: Polynomial, other: Polynomial) -> Polynomial:
    return total((m + n, a * b) for m, a in one.items() for n, b in other.items())


def plus(one: Polynomial, other: Polynomial, factor: Real = 1) -> Polynomial:
    return total([*one.items(), *((m, factor * each) for m, each in other.items())])


def less(variable: str, value: Real) -> Polynomial:
    return total([((variable,), 1), ((), -value)])


def with_roots(variable: str, roots: Iterable[Real]) -> Polynomial:
    product = ONE
    for root in roots:
        product = times(product, less(variable, root))
    return product


def variables_in(polynomial: Polynomial) -> list[str]:
    return sorted({name for monomial in polynomial for name in monomial})


def by_powers(polynomial: Polynomial) -> list[Real]:
    """Of one variable, from the highest down."""
    factors = {len(monomial): factor for monomial, factor in polynomial.items()}
    return [factors.get(degree, 0) for degree in range(max(factors, default=-1), -1, -1)]


def divided(dividend: Sequence[Real], divisor: Sequence[Real]) -> tuple[list[Real], list[Real]]:
    quotient, rest = [], list(dividend)
    while len(rest) >= len(divisor):
        quotient.append(factor := over(rest[0], divisor[0]))
        rest = [
            a - factor * b for a, b in zip(rest[1:], [*divisor[1:], *[0] * len(rest)], strict=False)
        ]
    return quotient, rest[next((i for i, each in enumerate(rest) if each), len(rest)) :]


def has_real_roots(coefficients: Sequence[Real]) -> bool:
    """By Sturm's theorem."""
    degree = len(coefficients) - 1
    chain = [list(coefficients), [c * (degree - i) for i, c in enumerate(coefficients[:-1])]]
    while chain[-1]:
        chain.append([-each for each in divided(*chain[-2:])[1]])

    def changes(side: int) -> int:
        signs = [sign(link[0]) * side ** (len(link) - 1) for link in chain[:-1]]
        return sum(a != b for a, b in pairwise(signs))

    return changes(-1) != changes(1)


def listed(polynomial: Polynomial) -> list[list[str]]:
    """For JSON: each term as its coefficient and then its variables."""
    return [[written(factor), *monomial] for monomial, factor in sorted(polynomial.items())]


def parsed(terms: Any) -> Polynomial:
    def is_term(term: Any) -> bool:
        return isinstance(term, list) and bool(term) and all(isinstance(p, str) for p in term)

    if not isinstance(terms, list) or not all(map(is_term, terms)):
        raise InvalidError("a polynomial must be a list of terms, each a list of strings")
    return total((names, read(factor)) for factor, *names in terms)
