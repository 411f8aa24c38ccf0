"""The linear part of what is known, kept so that every variable has a normal form."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import NamedTuple

from hgrdsl.runtime.algebra.combination import Combination, Derivation
from hgrdsl.runtime.algebra.comparison import key_of
from hgrdsl.runtime.algebra.elimination import (
    ONE,
    Elimination,
    Form,
    polynomial_of,
    value_of,
)
from hgrdsl.runtime.algebra.numbers import Number, bits, divide, sign
from hgrdsl.runtime.algebra.polynomials import (
    Polynomial,
    accumulate,
    constant,
    substitute,
    variables_of,
)
from hgrdsl.runtime.algebra.rough import RoughForm, accumulate_roughly
from hgrdsl.runtime.algebra.variables import REAL, Range, Rank
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.provenance import Reason

_MOST_VALUE_BITS = 4000
"""Repeated squaring would otherwise fill the memory with one value."""
_SUPPORT_BITS = 1024
"""Later inputs share bits with earlier ones, so that a row's support has a bounded size."""


class Shape(NamedTuple):
    """A normal form as `scale * direction + offset`. A known value has no direction."""

    direction: Hashable
    scale: Number
    offset: Number
    key: int


def scatter(index: int) -> float:
    """A fixed number from 1 to 2 that bears no simple relation to those of other indexes."""
    return 1 + math.sin(index * 12.9898) * 43758.5453 % 1


class LinearSystem(Forkable):
    def __init__(self) -> None:
        self.ranges: list[Range] = [REAL]
        self.values: dict[int, Number] = {}
        self.changes: list[int] = []
        """A log of the variables whose normal form has changed. Readers keep their own place."""
        self.inputs: list[tuple[Form, Reason]] = []
        self.ranks: list[Rank] = [Rank.UNKNOWN]
        self._table = Elimination()
        self._derivations: list[Derivation] = []
        self._places: dict[int, int] = {}  # for each pivot, that of its row's derivation
        self._supports: dict[int, int] = {}  # for each pivot, a bit for each input that it may use
        self._shapes: dict[int, Shape] = {}
        self._keys: dict[Hashable, int] = {}
        self._samples: dict[int, float] = {}
        self._rough_rows: dict[int, RoughForm] = {}

    def new_variable(self, allowed: Range, rank: Rank) -> int:
        self.ranges.append(allowed)
        self.ranks.append(rank)
        return len(self.ranges) - 1

    def reduce(self, form: Form) -> Form:
        return self._table.reduce(form)

    def reduce_roughly(self, form: Form) -> RoughForm:
        reduced: RoughForm = {}
        for column, factor in form.items():
            if (row := self._rough_rows.get(column)) is None:
                exact = self._table.rows.get(column, {column: 1})
                row = self._rough_rows[column] = {c: float(f) for c, f in exact.items()}
            accumulate_roughly(reduced, row, float(factor))
        return reduced

    def consequences(self, reduced: Form) -> dict[int, Form]:
        """The normal forms that would change if `reduced = 0` held. It must have a variable."""
        ranks, users = self.ranks, self._table.users
        pivot = max(
            (column for column in reduced if column != ONE),
            key=lambda column: (ranks[column], -len(users.get(column, ())), column),
        )
        return self._table.rows_after(reduced, pivot)

    def supposing(self, variable: int, value: Number) -> dict[int, Form]:
        """The normal forms that would change if an unknown variable took this value."""
        return self.consequences(
            self.reduce({variable: -1, ONE: value} if value else {variable: -1})
        )

    def out_of_range(self, consequences: dict[int, Form]) -> int | None:
        """A variable that the consequences fix at a value which it cannot take."""
        for variable, form in consequences.items():
            value = value_of(form)
            if value is not None and not self.ranges[variable].admits(value):
                return variable
        return None

    def bounds(self, variable: int) -> tuple[Number | None, Number | None]:
        """Limits on a variable, from its own range or else from those of its normal form."""
        low, high = self.ranges[variable].end(-1), self.ranges[variable].end(1)
        if low is not None and high is not None:
            return low, high
        form = self.reduce({variable: 1})
        return self.extreme(form, -1), self.extreme(form, 1)

    def extreme(self, form: Form, side: int) -> Number | None:
        """A form's upper limit for a positive side, or else its lower, by its variables' ranges."""
        ends = []
        for column, factor in form.items():
            end = 1 if column == ONE else self.ranges[column].end(side * sign(factor))
            if end is None:
                return None
            ends.append((factor, end))
        return sum(factor * end for factor, end in ends)

    def commit(
        self, form: Form, reason: Reason, reduced: Form, consequences: dict[int, Form]
    ) -> None:
        """Takes `form = 0` as true, given its normal form and the consequences of that."""
        pivot, *users = consequences
        numbers = [*consequences[pivot].values(), *(consequences[u].get(ONE, 1) for u in users)]
        if max(map(bits, numbers), default=0) > _MOST_VALUE_BITS:
            raise UndefinedError("a number is too large")
        log, places, solved = self._derivations, self._places, len(self._derivations)
        parts, support = self._rows_in(form)
        support |= 1 << len(self.inputs) % _SUPPORT_BITS
        log.append(Derivation(tuple(parts), reason, -reduced[pivot]))
        places[pivot] = solved
        for user in users:
            log.append(Derivation(((places[user], 1), (solved, self._table.rows[user][pivot]))))
            places[user] = len(log) - 1
        self.inputs.append((form, reason))
        self._table.store(consequences)
        for variable, row in consequences.items():
            self._supports[variable] = self._supports.get(variable, 0) | support
            self._shapes.pop(variable, None)
            self._samples.pop(variable, None)
            self._rough_rows.pop(variable, None)
            if (value := value_of(row)) is not None:
                self.values[variable] = value
        self.changes += consequences

    def alike(self, reduced: RoughForm) -> list[tuple[int, Form]]:
        """The pivots whose normal forms have just the variables of this one, with those forms."""
        free, rows = reduced.keys() - {ONE}, self._table.rows
        users = self._table.users.get(max(free, default=ONE), ())
        return [(v, rows[v]) for v in sorted(users) if rows[v].keys() - {ONE} == free]

    def shape(self, variable: int) -> Shape:
        shape = self._shapes.get(variable)
        if shape is None:
            form = self._table.rows.get(variable, {variable: 1})
            free = sorted(column for column in form if column != ONE)
            scale = form[free[0]] if free else 0
            direction = tuple(
                [(c, 1 if c == free[0] else key_of(divide(form[c], scale))) for c in free]
            )
            offset = form.get(ONE, 0)
            form_key = (direction, key_of(scale), key_of(offset))
            key = self._keys.setdefault(form_key, len(self._keys))
            shape = self._shapes[variable] = Shape(direction, scale, offset, key)
        return shape

    def key(self, variable: int) -> int:
        """A key that variables share only when they are known to be equal."""
        return self.shape(variable).key

    def localize(self, polynomial: Polynomial) -> tuple[Polynomial, list[Reason]]:
        """Puts in known values, and writes variables that move together by one of themselves.

        Unlike `expand`, the result does not depend on which variables happen to be free.
        """
        replacements: dict[int, Polynomial] = {}
        reasons: list[Reason] = []
        leaders: dict[Hashable, int] = {}
        for variable in variables_of(polynomial):
            direction, scale, offset, _ = self.shape(variable)
            if not direction:
                replacements[variable] = constant(offset)
                reasons.append(self.because({variable: 1}))
            elif (leader := leaders.setdefault(direction, variable)) != variable:
                lead = self.shape(leader)
                ratio = divide(scale, lead.scale)
                replacements[variable] = constant(offset - ratio * lead.offset) | {(leader,): ratio}
                reasons.append(self.because({variable: 1, leader: -ratio}))
        return substitute(polynomial, replacements) if replacements else polynomial, reasons

    def sample(self, variable: int) -> float:
        """The variable's value at one arbitrary solution of the linear equations."""
        value = self._samples.get(variable)
        if value is None:
            row = self._table.rows.get(variable, {variable: 1})
            value = sum(float(f) * (scatter(c) if c != ONE else 1) for c, f in row.items())
            self._samples[variable] = value
        return value

    def may_vanish(self, polynomial: Polynomial, tolerance: float = 1e-7) -> bool:
        """A quick test in floats, which only rules out: whether it is zero at one solution."""
        total = size = 0.0
        samples = self._samples
        for monomial, factor in polynomial.items():
            term = float(factor)
            for variable in monomial:
                term *= samples.get(variable) or self.sample(variable)
            total += term
            size += abs(term)
        return abs(total) <= tolerance * size

    def free_variables(self, polynomial: Polynomial) -> set[int]:
        rows = self._table.rows
        return {free for v in variables_of(polynomial) for free in rows.get(v, (v,))} - {ONE}

    def expand(self, polynomial: Polynomial) -> tuple[Polynomial, list[Reason]]:
        """Writes a polynomial in free variables alone."""
        rows = self._table.rows
        bound = [variable for variable in variables_of(polynomial) if variable in rows]
        expanded = substitute(polynomial, {v: polynomial_of(rows[v]) for v in bound})
        return expanded, [self.because_reduced({variable: 1}) for variable in bound]

    def because(self, form: Form) -> Reason:
        """Why a form that reduces to a constant does so."""
        return Combination(self._derivations, form, *self._rows_in(form))

    def because_reduced(self, form: Form) -> Reason:
        """Why any form equals its normal form."""
        rest = {column: -factor for column, factor in self.reduce(form).items()}
        for column, factor in form.items():
            rest[column] = rest.get(column, 0) + factor
        return self.because({column: factor for column, factor in rest.items() if factor})

    def forcing(self, form: Form, culprit: int) -> Reason:
        """What joins with `form = 0` to fix the culprit's value."""
        ours, theirs = self.reduce(form), self.reduce({culprit: 1})
        column = max(ours)
        combination: Form = {culprit: 1}
        accumulate(combination, form, -divide(theirs.get(column, 0), ours[column]))
        return self.because(combination)

    def _rows_in(self, form: Form) -> tuple[list[tuple[int, Number]], int]:
        """The derivations that reducing the form uses, with their factors, and their support."""
        parts, support = [], 0
        for column, factor in form.items():
            if column in self._places:
                parts.append((self._places[column], factor))
                support |= self._supports[column]
        return parts, support
