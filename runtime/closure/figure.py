"""One exact model, with every direction and length in it worked out."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hgrdsl.runtime.closure.atoms import (
    ANGLE,
    COINCIDENT,
    LENGTH,
    PRODUCT,
    UNIT,
    Atom,
    Equation,
    Quantity,
    Relation,
    Scale,
    equations_of,
)
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.models.conditions import Conditions
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.thresholds.precision import (
    AGREEMENT,
    EQUAL_IN_A_MODEL,
    LEAST_CLEARANCE,
    SLIM_CLEARANCE,
)

Columns = Mapping[Any, Any]
"""For each name in an atom, the number of a point, or an array with one for each instance."""


class Precision(NamedTuple):
    equal: float
    clear: float
    """How small an error must be, and how large a distance from degenerating."""


SHARP = Precision(EQUAL_IN_A_MODEL, SLIM_CLEARANCE)
LENIENT = Precision(AGREEMENT, LEAST_CLEARANCE)
"""For all of a problem's models, among which some are very thin."""


class Figure:
    def __init__(self, places: Mapping[str, complex], span: float | None = None) -> None:
        """Lengths are measured in spans, and angles in half turns."""
        self.places, self.names = places, tuple(places)
        self.number = {name: index for index, name in enumerate(places)}
        self.positions = positions = np.array(list(places.values()), complex)
        self.span = span or float(np.median(abs(positions - positions.mean()))) or 1.0
        steps = (positions[None] - positions[:, None]) / self.span
        self.apart = abs(steps) > SLIM_CLEARANCE
        """An auxiliary point may lie on another. No measure between the two has a value."""
        self.site: list[int] = self.apart.argmin(axis=1).tolist()
        """For each point, the first that lies where it does."""
        self._has_doubles = len({*self.site}) < len(self.site)
        self._steps = np.where(self.apart, steps, np.nan)
        lengths = abs(self._steps)
        self._pairs = np.angle(self._steps) / np.pi % 1, np.log(lengths), lengths, lengths**2
        self._units = 0, -math.log(self.span), 1 / self.span, self.span**-2

    def __len__(self) -> int:
        return len(self.names)

    def with_points(self, places: Mapping[str, complex]) -> "Figure":
        return Figure({**self.places, **places}, self.span)

    def value(self, scale: Scale, quantity: Quantity, at: Columns | None = None) -> Any:
        kind, *points = quantity
        if at is not None:
            points = [at[point] for point in points]
        if kind == UNIT:
            return self._units[scale]
        if kind == PRODUCT:
            one, other = (LENGTH, *points[:2]), (LENGTH, *points[2:])
            return self.value(Scale.LENGTHS, one) * self.value(Scale.LENGTHS, other)
        if kind == ANGLE:
            a, vertex, b = points
            return abs(np.angle(self._steps[vertex, a] * self._steps[vertex, b].conj())) / np.pi
        return self._pairs[scale].take(points[0] * len(self.names) + points[1])

    def are_apart(self, one: Array, other: Array) -> Any:
        return self.apart.take(one * len(self.names) + other) if self._has_doubles else one != other

    def holds(self, atom: Atom) -> bool:
        """A definition that is held by its name is taken on trust."""
        if isinstance(atom, Relation) and atom.head == COINCIDENT:
            return not self.apart[atom.points]
        return all(map(self.satisfies, equations_of(atom)))

    def total(self, scale: Scale, terms: Sequence[tuple[Quantity, int]], at: Columns | None) -> Any:
        total: Any = 0.0
        for quantity, times in terms:
            value = self.value(scale, quantity, at)
            total = (
                total - value if times == -1 else total + (value if times == 1 else times * value)
            )
        return total

    def satisfies(self, equation: Equation, at: Columns | None = None) -> Any:
        excess = self.total(equation.scale, equation.terms, at) - offset_of(equation)
        if equation.is_modular:
            excess = excess - np.rint(excess)
        return abs(excess) < EQUAL_IN_A_MODEL

    def shows(self, test: Term, at: Columns, is_visual: bool = False) -> Any:
        placement = {name: self.positions[points] for name, points in at.items()}
        return shown(test, placement, self.span, is_visual)


def offset_of(equation: Equation) -> float:
    """Its constant, in the units of a `Figure`."""
    constant = float(equation.constant)
    return math.log(constant) if equation.scale is Scale.RATIOS else constant / 180


def miss_of(statement: Term, placement: Placement, span: Any) -> Any:
    conditions = Conditions(np.asarray(span), is_claim=True)
    with np.errstate(all="ignore"):
        conditions.add(statement, placement)
        return np.nan_to_num(conditions.error(), posinf=0)


def shown(
    statement: Term,
    placement: Placement,
    span: Any,
    is_visual: bool = False,
    precision: Precision = SHARP,
) -> Any:
    """Where it holds, and by more than rounding could account for."""
    conditions = Conditions(np.asarray(span), is_claim=True)
    with np.errstate(all="ignore"):
        (conditions.add_visual if is_visual else conditions.add)(statement, placement)
        holds: Any = ~conditions.calculator.singular
        for demand in conditions.zeros:
            holds = holds & (abs(demand) < 10 * precision.equal)
        for demand in conditions.not_negatives:
            holds = holds & (demand > -precision.equal)
        for demand in (*conditions.positives, *conditions.clearances):
            holds = holds & (demand > precision.clear)
    return holds
