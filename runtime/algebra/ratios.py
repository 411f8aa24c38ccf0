"""Chains of proportions, solved as linear equations in the logarithms of positive variables."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from hgrdsl.runtime.algebra.comparison import compare, key_of
from hgrdsl.runtime.algebra.elimination import Elimination, Form, marker
from hgrdsl.runtime.algebra.linear import LinearSystem, scatter
from hgrdsl.runtime.algebra.numbers import Number, divide, power, sign
from hgrdsl.runtime.algebra.polynomials import (
    Polynomial,
    accumulate,
    constant,
    substitute,
    variables_of,
)
from hgrdsl.runtime.algebra.records import Condition
from hgrdsl.runtime.errors import UndecidedError
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.provenance import Joint, Reason


class Product(NamedTuple):
    """`factor` times a product of powers of variables."""

    powers: Form
    factor: Number
    reasons: list[Reason]


class Proportions(Forkable):
    """A snapshot of the equations that set one product of positive variables equal to another."""

    def __init__(self, linear: LinearSystem, equations: Iterable[Condition]) -> None:
        self._linear = linear
        self._table = Elimination()
        self._inputs: list[tuple[Number, Reason]] = []
        self._leaders: dict[Hashable, tuple[int, Number]] = {}
        self._sample_logs: dict[Hashable, float] = {}
        for equation in equations:
            with suppress(UndecidedError):
                self._add(equation)

    def _add(self, equation: Condition) -> None:
        polynomial, signs = self._with_signs(equation.polynomial)
        if parts := self._split(polynomial):
            powers, value = parts
            product = self._by_leaders(powers)
            entry = divide(value, product.factor), Joint(equation, *signs, *product.reasons)
            self._table.add_tracked(product.powers, len(self._inputs))
            self._inputs.append(entry)

    def normal_form(self, powers: Mapping[int, int]) -> Product:
        powers_of_leaders, factor, reasons = self._by_leaders(powers)
        remaining: Form = {}
        for column, exponent in self._table.reduce(powers_of_leaders).items():
            if column > 0:
                remaining[column] = exponent
            else:
                value, reason = self._inputs[marker(column)]
                factor = factor * power(value, exponent)
                reasons.append(reason)
        return Product(remaining, factor, reasons)

    def ratio_key(self, top: int, bottom: int) -> Hashable:
        """A key that ratios share when they are known to be equal, and rarely otherwise.

        It is made of floats, so it only rules out: a join tests each pair that it finds.
        """
        if not all(self._linear.ranges[variable].positive for variable in (top, bottom)):
            return self._linear.key(top), self._linear.key(bottom)
        return round(self._sample_log(top) - self._sample_log(bottom), 9)

    def entails(self, polynomial: Polynomial) -> Reason | None:
        polynomial, signs = self._with_signs(polynomial)
        if len(polynomial) != 2 or not self._may_hold(polynomial):
            return None
        if not (parts := self._split(polynomial)):
            return None
        remaining, factor, reasons = self.normal_form(parts[0])
        return None if remaining or compare(factor, parts[1]) != 0 else Joint(*signs, *reasons)

    def _with_signs(self, polynomial: Polynomial) -> tuple[Polynomial, list[Reason]]:
        """Puts in the variables that are only a known sign, as in a signed ratio."""
        linear = self._linear
        signed = (v for v in variables_of(polynomial) if not linear.ranges[v].positive)
        signs = {v: constant(linear.values[v]) for v in signed if linear.values.get(v) in (1, -1)}
        reasons = [linear.because({variable: 1}) for variable in signs]
        return substitute(polynomial, signs) if signs else polynomial, reasons

    def _may_hold(self, polynomial: Polynomial) -> bool:
        """A quick test in floats, which only rules out."""
        logs, ranges = [], self._linear.ranges
        for monomial, factor in polynomial.items():
            if not all(ranges[variable].positive for variable in monomial):
                return False
            logs.append(math.log(abs(float(factor))) + sum(map(self._sample_log, monomial)))
        return abs(logs[0] - logs[1]) < 1e-7

    def consequences(self) -> Iterator[tuple[Polynomial, Reason]]:
        """The values, and the ratios between two variables, that follow."""
        first_of_kind: dict[Hashable, int] = {}
        for variable, _ in list(self._leaders.values()):
            remaining, factor, reasons = self.normal_form({variable: 1})
            if not remaining:
                yield {(variable,): -1} | constant(factor), Joint(*reasons)
                continue
            other = first_of_kind.setdefault(frozenset(remaining.items()), variable)
            if other != variable:
                _, ratio, reasons = self.normal_form({variable: 1, other: -1})
                yield {(variable,): -1, (other,): ratio}, Joint(*reasons)

    def _sample_log(self, variable: int) -> float:
        """The variable's logarithm at one arbitrary solution of the proportions."""
        key = self._linear.shape(variable).key
        if key not in self._sample_logs:
            remaining, factor, _ = self.normal_form({variable: 1})
            free = sum(float(exponent) * scatter(v) for v, exponent in remaining.items())
            self._sample_logs[key] = math.log(factor) + free
        return self._sample_logs[key]

    def _split(self, polynomial: Polynomial) -> tuple[dict[int, int], Number] | None:
        """Rewrites `polynomial = 0` as a product of powers and its value."""
        if len(polynomial) != 2:
            return None
        (left, left_factor), (right, right_factor) = polynomial.items()
        value = divide(-right_factor, left_factor)
        if sign(value) <= 0 or not all(self._linear.ranges[v].positive for v in left + right):
            return None
        return {v: left.count(v) - right.count(v) for v in left + right}, value

    def _by_leaders(self, powers: Mapping[int, int]) -> Product:
        """Puts in known values, and writes proportional variables by one of themselves."""
        form: Form = {}
        factor: Number = 1
        reasons = []
        for variable, exponent in powers.items():
            direction, scale, offset, _ = self._linear.shape(variable)
            if not direction:
                factor = factor * power(offset, exponent)
                reasons.append(self._linear.because({variable: 1}))
                continue
            kind = (direction, key_of(divide(offset, scale)), sign(scale))
            leader, leader_scale = self._leaders.setdefault(kind, (variable, scale))
            accumulate(form, {leader: exponent})
            if leader != variable:
                ratio = divide(scale, leader_scale)
                factor = factor * power(ratio, exponent)
                reasons.append(self._linear.because({variable: 1, leader: -ratio}))
        return Product(form, factor, reasons)
