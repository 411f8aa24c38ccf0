"""Sparse polynomials over numbered variables."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from hgrdsl.runtime.algebra.comparison import key_of
from hgrdsl.runtime.algebra.numbers import Number, lowest
from hgrdsl.runtime.algebra.variables import Range
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.errors import UndefinedError

Monomial: TypeAlias = tuple[int, ...]
"""Variables in ascending order, each repeated as often as its power."""
Polynomial: TypeAlias = dict[Monomial, Number]
K = TypeVar("K")

_MOST_PRODUCT_TERMS = 20_000
_ONE: Polynomial = {(): 1}


def constant(value: Number) -> Polynomial:
    return {(): value} if value else {}


def as_constant(polynomial: Polynomial) -> Number | None:
    return None if any(polynomial) else polynomial.get((), 0)


def accumulate(total: dict[K, Number], addend: Mapping[K, Number], factor: Number = 1) -> None:
    """`total += factor * addend`, dropping what cancels."""
    for key, coefficient in addend.items():
        value = total.get(key, 0) + factor * coefficient
        if value:
            total[key] = value if type(value) is int else lowest(value)
        else:
            total.pop(key, None)


def add(left: Polynomial, right: Polynomial, factor: Number = 1) -> Polynomial:
    total = dict(left)
    accumulate(total, right, factor)
    return total


def multiply(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > _MOST_PRODUCT_TERMS:
        raise UndefinedError("an expression is too large to expand")
    total: Polynomial = {}
    for monomial, factor in left.items():
        poll()
        shifted = {tuple(sorted(monomial + other)): value for other, value in right.items()}
        accumulate(total, shifted, factor)
    return total


def substitute(polynomial: Polynomial, replacements: Mapping[int, Polynomial]) -> Polynomial:
    total: Polynomial = {}
    for monomial, factor in polynomial.items():
        kept = tuple([variable for variable in monomial if variable not in replacements])
        term: Polynomial = {kept: 1}
        for variable in monomial if len(kept) < len(monomial) else ():
            if variable in replacements:
                other = replacements[variable]
                term = other if term == _ONE else multiply(term, other)
        accumulate(total, term, factor)
    return total


def without_positive_factors(
    polynomial: Polynomial, ranges: Sequence[Range]
) -> tuple[Polynomial, Monomial]:
    """What is left, and the factors."""
    factors: Monomial = ()
    # A lone term is left whole, so that its clash shows as a value out of range.
    for variable in min(polynomial, key=len) if len(polynomial) > 1 else ():
        if ranges[variable].positive and all(variable in m for m in polynomial):
            polynomial = {
                monomial[: (at := monomial.index(variable))] + monomial[at + 1 :]: factor
                for monomial, factor in polynomial.items()
            }
            factors += (variable,)
    return polynomial, factors


def variables_of(polynomial: Iterable[Monomial]) -> list[int]:
    return sorted(set().union(*polynomial))


def degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial)) if polynomial else 0


def by_powers(polynomial: Polynomial, variable: int) -> list[Polynomial]:
    """The coefficients of the variable's powers, lowest first."""
    highest = max((monomial.count(variable) for monomial in polynomial), default=0)
    coefficients: list[Polynomial] = [{} for _ in range(highest + 1)]
    for monomial, factor in polynomial.items():
        rest = tuple(other for other in monomial if other != variable)
        coefficients[len(monomial) - len(rest)][rest] = factor
    return coefficients


def identity(polynomial: Polynomial) -> Hashable:
    """A key that only equal polynomials share."""
    return frozenset((monomial, key_of(factor)) for monomial, factor in polynomial.items())
