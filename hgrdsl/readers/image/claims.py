"""What a text says of its figure, and how far a way of naming the drawn points is from that."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from hgrdsl.readers.image.figure import Figure
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Call, Term, head_of, names_in
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.models.conditions import Conditions
from hgrdsl.runtime.primitives.plane import Circle
from hgrdsl.runtime.primitives.signatures import Sort

NOWHERE = -1
Naming = Mapping[str, int]
"""The point of the figure that has each name."""

# Costs are negative logarithms of chances.
_UNTESTED, _UNDRAWN = 0.8, 1.5
_INCIDENCE = (0.025, 0.02, 5.0)
_SIZE = (0.02, 0.1, 2.0)
"""The miss that is free, the miss that costs 1, and the most that it can cost. Figures are often
not to scale, so a size counts for less than an incidence."""


class Claims:
    def __init__(self, setup: Setup | None = None) -> None:
        """`setup` is that of the text alone."""
        self._statements: list[Term] = []
        self.points: list[str] = []
        self._circles: list[str] = []
        with suppress(HgrError):
            if setup:
                resolved = setup.resolved
                stated = [*(statement for statement, _ in resolved.statements), *resolved.implied]
                meanings = written_out(dict.fromkeys(stated), setup.pool.definitions)
                self._statements = list(
                    dict.fromkeys(part for term in meanings for part in _parts(term))
                )
                self.points, self._circles = resolved.named(Sort.POINT), resolved.named(Sort.CIRCLE)
        self.sizes = [
            (term.args[0], float(term.args[1]))
            for term in self._statements
            if isinstance(term, Call) and term.head == "=" and isinstance(term.args[1], Fraction)
            if isinstance(term.args[0], Call) and term.args[0].head in ("length", "angle")
        ]
        """The lengths and angles that it states outright."""

    def misfits(self, figure: Figure, namings: Sequence[Naming]) -> Any:
        indices = {name: np.array([n.get(name, NOWHERE) for n in namings]) for name in self.points}
        joined = np.zeros((len(figure.points) + 1,) * 2, bool)
        for line in figure.lines:
            joined[np.ix_(line, line)] = True
        total = np.zeros(len(namings))
        with np.errstate(all="ignore"):
            placement, span = self._placed(figure, indices, len(namings))
            for statement in self._statements:
                names = names_in(statement)
                if not names or not placement.keys() >= {*names}:
                    continue
                if head_of(statement) == "segment":
                    cost = _UNDRAWN * ~joined[indices[names[0]], indices[names[1]]]
                else:
                    cost = _cost(statement, placement, span)
                is_placed = np.all(
                    [indices.get(name, 0 * total) != NOWHERE for name in names], axis=0
                )
                total += np.where(is_placed, cost, _UNTESTED)
        return total

    def _placed(
        self, figure: Figure, indices: Mapping[str, Any], count: int
    ) -> tuple[dict[str, Any], Any]:
        """At the scale that best suits the stated lengths."""
        drawn = np.array([*figure.points, np.nan])
        logs = [
            np.log(size / abs(drawn[indices[ends[0]]] - drawn[indices[ends[1]]]))
            for measure, size in self.sizes
            if measure.head == "length"
            and indices.keys() >= {*(ends := names_in(measure))}
            and len(ends) == 2
        ]
        known = np.isfinite(logs).sum(axis=0)
        scale = np.exp(np.nansum(logs, axis=0) / np.maximum(known, 1)) + np.zeros(count)
        placement: dict[str, Any] = {name: drawn[own] * scale for name, own in indices.items()}
        centres, radii = (np.array([ring.circle[part] for ring in figure.rings]) for part in (0, 1))
        for circle in self._circles if figure.rings else ():
            misses = np.zeros((count, len(centres)))
            for statement in self._statements:
                if (
                    isinstance(statement, Call)
                    and statement.head in ("on", "center")
                    and statement.args[1] == circle
                    and statement.args[0] in indices
                ):
                    reach = abs(drawn[indices[str(statement.args[0])], None] - centres)
                    misses += np.nan_to_num(abs(reach - radii * (statement.head == "on")))
            best = misses.argmin(axis=1)
            placement[circle] = Circle(centres[best] * scale, radii[best] * scale)
        return placement, scale * (np.std(figure.points) + radii.sum() / 4)


def _parts(term: Term) -> list[Term]:
    is_a_list = isinstance(term, Call) and term.head == "and"
    return (
        [part for arg in term.args for part in _parts(arg)]
        if isinstance(term, Call) and is_a_list
        else [term]
    )


def _cost(statement: Term, placement: Mapping[str, Any], span: Any) -> Any:
    conditions = Conditions(span, is_claim=True)
    try:
        conditions.add(statement, placement)
    except HgrError:
        return 0
    free, unit, most = _SIZE if head_of(statement) in COMPARISONS else _INCIDENCE
    is_degenerate = np.min([span * 0 + 1, *conditions.clearances], axis=0) < 0.01
    return np.where(is_degenerate, most, ((conditions.error() - free) / unit).clip(0, most))
