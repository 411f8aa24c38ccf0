"""Krawczyk's test: a system of equations has just one solution in a box."""

from collections.abc import Collection, Mapping, Sequence
from math import prod
from typing import Any

from mpmath import MPIntervalContext

from hgrdsl.runtime.certificates.numbers import InvalidError, Real, decimal, mp
from hgrdsl.runtime.certificates.polynomials import Polynomial

_iv = MPIntervalContext()
_iv.dps = 90
_RADIUS = mp.mpf(10) ** -45

_Row = tuple[Any, dict[str, Any]]
"""An equation's value, and its slope in each variable."""


def check_isolation(
    equations: Sequence[Polynomial],
    functions: Mapping[str, tuple[str, str]],
    center: Mapping[str, Real],
    free: Collection[str],
) -> None:
    """The variables that are `free` keep their values. Of the functions, tangents are known."""
    point = {name: _iv.mpf(decimal(value)) for name, value in center.items()}
    unknowns = [name for name in center if name not in free]
    reach = {name: _iv.mpf([-_RADIUS, _RADIUS]) * (1 + abs(point[name].b)) for name in unknowns}
    box = {name: at + reach.get(name, 0) for name, at in point.items()}
    values = [value for value, _ in _rows(equations, functions, point)]
    slopes = [row for _, row in _rows(equations, functions, box)]
    if len(values) != len(unknowns):
        raise InvalidError("there must be as many equations as unknowns")
    middles = [[mp.mpf(row[name].a) if name in row else 0 for name in unknowns] for row in slopes]
    for name, weights in zip(unknowns, mp.inverse(mp.matrix(middles)).tolist(), strict=True):
        image, rest = _iv.mpf(0), {name: _iv.mpf(1)}
        for weight, value, row in zip(map(_iv.mpf, weights), values, slopes, strict=True):
            image -= weight * value
            for other in row.keys() & reach.keys():
                rest[other] = rest.get(other, 0) - weight * row[other]
        image += sum(factor * reach[other] for other, factor in rest.items())
        if not abs(image).b < reach[name].b:
            raise InvalidError("the box is not shown to hold just one solution")


def check_residuals(
    equations: Sequence[Polynomial],
    functions: Mapping[str, tuple[str, str]],
    center: Mapping[str, Real],
) -> None:
    point = {name: _iv.mpf(decimal(value)) for name, value in center.items()}
    if not all(abs(value).b < _RADIUS for value, _ in _rows(equations, functions, point)):
        raise InvalidError("its solution does not meet the equations")


def _rows(
    equations: Sequence[Polynomial], functions: Mapping[str, tuple[str, str]], at: Mapping[str, Any]
) -> list[_Row]:
    tangents = (_tangent(name, of, at) for name, (kind, of) in functions.items() if kind == "tan")
    return [*(_polynomial(equation, at) for equation in equations), *tangents]


def _polynomial(polynomial: Polynomial, at: Mapping[str, Any]) -> _Row:
    total, slopes = _iv.mpf(0), dict[str, Any]()
    for monomial, coefficient in polynomial.items():
        start, factors = _iv.mpf(decimal(coefficient)), [at[name] for name in monomial]
        total += prod(factors, start=start)
        for index, name in enumerate(monomial):
            others = factors[:index] + factors[index + 1 :]
            slopes[name] = slopes.get(name, 0) + prod(others, start=start)
    return total, slopes


def _tangent(name: str, angle: str, at: Mapping[str, Any]) -> _Row:
    tangent = _iv.tan(at[angle] * _iv.pi / 180)
    return tangent - at[name], {angle: (1 + tangent**2) * _iv.pi / 180, name: _iv.mpf(-1)}
