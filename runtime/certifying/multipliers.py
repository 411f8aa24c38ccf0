"""Finds the multipliers by which a polynomial is a sum of others."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from hgrdsl.runtime.certificates.numbers import Real, decimal, over, sign
from hgrdsl.runtime.certificates.polynomials import ONE, Monomial, Polynomial, plus, times, total
from hgrdsl.runtime.certifying.lines import Line


class Sum(NamedTuple):
    """A polynomial, and the multiples of lines that have been added to it on the way."""

    polynomial: Polynomial
    added: dict[Line, Polynomial]

    @classmethod
    def of(cls, line: Line) -> Sum:
        return cls(line.polynomial, {line: ONE})

    def plus(self, other: Sum, multiplier: Polynomial) -> Sum:
        added = dict(self.added)
        for line, own in other.added.items():
            added[line] = plus(added.get(line, {}), times(own, multiplier))
        return Sum(plus(self.polynomial, times(other.polynomial, multiplier)), added)


NOTHING = Sum({}, {})


class Span:
    """Equations in echelon form, each solved for one monomial."""

    def __init__(self, rows: Iterable[Sum] = (), free: Collection[str] = ()) -> None:
        """It solves for those of the `free` variables only where it must."""
        self._rows: dict[Monomial, Sum] = {}
        self._free = free
        for row in rows:
            self.add(row)

    def add(self, row: Sum) -> None:
        row = self.reduced(row)
        if options := [monomial for monomial in row.polynomial if monomial]:
            pivot = max(options, key=lambda m: (m[0] not in self._free, len(m), m))
            self._rows[pivot] = NOTHING.plus(row, {(): over(1, row.polynomial[pivot])})

    def reduced(self, row: Sum) -> Sum:
        for pivot, own in self._rows.items():
            if factor := row.polynomial.get(pivot):
                row = row.plus(own, {(): -factor})
        return row

    def substituted(self, row: Sum) -> Sum:
        """Where all its equations are linear, they can be put into products too."""
        for (variable,), own in self._rows.items():
            while holders := [(m, c) for m, c in row.polynomial.items() if variable in m]:
                row = row.plus(own, total((_without(m, variable), -c) for m, c in holders))
        return row


def weights_for(columns: Sequence[Polynomial], wanted: Polynomial) -> dict[int, Real] | None:
    """Weights, none negative, by which the columns add up to it: the first phase of the simplex."""
    table = []
    for monomial in {m: None for polynomial in (*columns, wanted) for m in polynomial}:
        row = [polynomial.get(monomial, 0) for polynomial in (*columns, wanted)]
        table.append([-each for each in row] if sign(row[-1]) < 0 else row)
    basis = [len(columns) + index for index in range(len(table))]
    while True:
        unmet = [row for row, own in zip(table, basis, strict=True) if own >= len(columns)]
        if not any(row[-1] for row in unmet):
            return {own: row[-1] for row, own in zip(table, basis, strict=True) if row[-1]}
        gains = (j for j in range(len(columns)) if sign(sum(row[j] for row in unmet)) > 0)
        if (entering := next(gains, None)) is None:
            return None
        limits = [
            (i, over(r[-1], r[entering])) for i, r in enumerate(table) if sign(r[entering]) > 0
        ]
        least = min((limit for _, limit in limits), key=decimal)
        # By Bland's rule, ties go to the first variable, and so it cannot cycle.
        leaving = min((i for i, limit in limits if not limit - least), key=basis.__getitem__)
        pivot = [over(each, table[leaving][entering]) for each in table[leaving]]
        table = [
            [a - row[entering] * b for a, b in zip(row, pivot, strict=True)]
            if row[entering]
            else row
            for row in table
        ]
        table[leaving], basis[leaving] = pivot, entering


def _without(monomial: Monomial, variable: str) -> Monomial:
    index = monomial.index(variable)
    return monomial[:index] + monomial[index + 1 :]
