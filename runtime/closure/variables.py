"""Numbers the quantities, so that all the names of one have the same variable in every table."""

from itertools import combinations

import numpy as np

from hgrdsl.runtime.closure.atoms import (
    ANGLE,
    LENGTH,
    LINE,
    PRODUCT,
    UNIT,
    Atom,
    Equation,
    Quantity,
)
from hgrdsl.runtime.closure.figure import Columns
from hgrdsl.runtime.closure.table import MOST_VARIABLES
from hgrdsl.runtime.models.scene import Array
from hgrdsl.runtime.thresholds.budgets import MOST_POINTS_IN_A_CLOSURE

# Pairs are numbered by their later point, so that a new point leaves all numbers as they were.
_PAIRS = sorted(combinations(range(MOST_POINTS_IN_A_CLOSURE), 2), key=lambda pair: pair[::-1])
_PAIR = np.zeros((MOST_POINTS_IN_A_CLOSURE,) * 2, int)
_PAIR[tuple(np.transpose(_PAIRS))] = np.arange(1, len(_PAIRS) + 1)
_PAIR += _PAIR.T
PAIR: list[list[int]] = _PAIR.tolist()
UNIT_VARIABLE = 0
FIRST_COMPOUND = len(_PAIRS) + 1


class Variables:
    def __init__(self) -> None:
        self.compounds: list[Quantity] = []
        """The angles and products, which get a variable when they are first spoken of."""
        self._numbers: dict[Quantity, int] = {}

    def copy(self) -> "Variables":
        other = Variables()
        other.compounds, other._numbers = self.compounds.copy(), self._numbers.copy()
        return other

    @property
    def room(self) -> int:
        return MOST_VARIABLES - FIRST_COMPOUND - len(self.compounds)

    def of(self, quantity: Quantity) -> int:
        kind, *points = quantity
        if kind in (LINE, LENGTH):
            return PAIR[points[0]][points[1]]
        if kind == UNIT:
            return UNIT_VARIABLE
        if kind == ANGLE:
            quantity = (ANGLE, *min(points, points[::-1]))
        else:
            one, other = sorted((sorted(points[:2]), sorted(points[2:])))
            if one == other:
                return self.of((LENGTH, *one))
            quantity = (PRODUCT, *one, *other)
        if quantity not in self._numbers:
            self._numbers[quantity] = FIRST_COMPOUND + len(self.compounds)
            self.compounds.append(quantity)
        return self._numbers[quantity]

    def row(self, equation: Equation) -> list[tuple[int, int]]:
        return [(self.of(quantity), times) for quantity, times in equation.terms]

    def of_terms(self, atom: Atom, at: Columns) -> Array | None:
        """For an equation, each term's variable at each instance."""
        count = len(next(iter(at.values())))
        if not count or not isinstance(atom, Equation):
            return None
        return np.array([self._of_each(quantity, at, count) for quantity, _ in atom.terms])

    def _of_each(self, quantity: Quantity, at: Columns, count: int) -> Array:
        kind, *names = quantity
        if kind in (LINE, LENGTH):
            return np.asarray(_PAIR.take(at[names[0]] * len(_PAIR) + at[names[1]]))
        if kind == UNIT:
            return np.full(count, UNIT_VARIABLE)
        instances = zip(*(at[name].tolist() for name in names), strict=True)
        return np.array([self.of((kind, *points)) for points in instances], int)

    def quantity(self, variable: int, kind: str = LENGTH) -> Quantity:
        """`kind` is that of a pair of points."""
        if variable >= FIRST_COMPOUND:
            return self.compounds[variable - FIRST_COMPOUND]
        return (UNIT,) if variable == UNIT_VARIABLE else (kind, *_PAIRS[variable - 1])
