"""Sparse Gauss-Jordan elimination, one row at a time."""

from collections import defaultdict
from typing import TypeAlias

from hgrdsl.runtime.algebra.numbers import Number, divide
from hgrdsl.runtime.algebra.polynomials import Polynomial, accumulate
from hgrdsl.runtime.deadline import poll
from hgrdsl.runtime.forking import Forkable

Form: TypeAlias = dict[int, Number]
"""A linear combination of numbered columns."""
ONE = 0
"""The column of a form's constant."""


def form_of(polynomial: Polynomial) -> Form:
    return {monomial[0] if monomial else ONE: factor for monomial, factor in polynomial.items()}


def polynomial_of(form: Form) -> Polynomial:
    return {() if column == ONE else (column,): factor for column, factor in form.items()}


def value_of(form: Form) -> Number | None:
    if len(form) > 1:
        return None
    return form.get(ONE) if form else 0


def marker(index: int) -> int:
    """The column that tracks input row `index`, and the other way round.

    Markers are negative and never pivots, so those left in a reduced form say which inputs it used.
    """
    return -1 - index


class Elimination(Forkable):
    """Expresses each pivot column by the free ones, so that reducing gives a normal form."""

    def __init__(self) -> None:
        self.rows: dict[int, Form] = {}
        self.users: defaultdict[int, set[int]] = defaultdict(set)
        """For each free column, the pivots whose rows mention it."""

    def reduce(self, form: Form) -> Form:
        rows = self.rows
        reduced = {column: factor for column, factor in form.items() if column not in rows}
        for column, factor in form.items():
            if column in rows:
                accumulate(reduced, rows[column], factor)
        return reduced

    def rows_after(self, reduced: Form, pivot: int) -> dict[int, Form]:
        """The rows that `reduced = 0` would add or change. Nothing is stored yet."""
        lead = -reduced[pivot]
        solved = {c: divide(factor, lead) for c, factor in reduced.items() if c != pivot}
        changed = {pivot: solved}
        for user in sorted(self.users.get(pivot, ())):
            poll()
            changed[user] = row = dict(self.rows[user])
            accumulate(row, solved, row.pop(pivot))
        return changed

    def store(self, changed: dict[int, Form]) -> None:
        users = self.users
        for pivot, row in changed.items():
            for column in self.rows.get(pivot, ()):
                users[column].discard(pivot)
            for column in row:
                users[column].add(pivot)
        self.rows.update(changed)

    def add_tracked(self, form: Form, index: int) -> None:
        """Adds `form = 0` as input row `index`, pivoting on its highest column above zero."""
        poll()
        reduced = self.reduce(form | {marker(index): -1})
        pivot = max(reduced)
        if pivot > 0:
            self.store(self.rows_after(reduced, pivot))
