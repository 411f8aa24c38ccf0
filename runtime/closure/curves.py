"""The lines and circles that a figure's points make, to tell which of them a new point falls on."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from hgrdsl.runtime.closure.figure import Figure
from hgrdsl.runtime.models.compass.curves import Curve, Straight, bisector, unit
from hgrdsl.runtime.models.scene import Array
from hgrdsl.runtime.primitives.plane import Circle, circle_through
from hgrdsl.runtime.thresholds.precision import EQUAL_IN_A_MODEL

_WIDEST = 50
_ROWS_AT_ONCE = 500


class Curves:
    """Each is a column of the coefficients of x² + y², x, y and 1, in spans from the middle.

    A bisector or a circle counts only if the points make it in more than one way.
    """

    def __init__(self, figure: Figure) -> None:
        self._middle, self._span = figure.positions.mean(), figure.span
        points = self._scaled(figure.positions[sorted({*figure.site})])
        a, b = _columns(points, 2)
        lines = _coefficients(Straight(a, unit(b - a)))
        centers, rims = np.concatenate([a, b]), np.concatenate([b, a])
        circles = Circle(centers, abs(rims - centers)), circle_through(*_columns(points, 3))
        every = np.hstack([lines, _coefficients(bisector(a, b)), *map(_coefficients, circles)])
        is_sound = np.isfinite(every).all(axis=0) & (abs(every[3]) < _WIDEST)
        keys = np.rint(abs(np.sqrt([2, 3, 5, 7]) @ every[:, is_sound]) * 1e6)
        _, first, repeats = np.unique(keys, return_index=True, return_counts=True)
        is_line = np.flatnonzero(is_sound)[first] < len(a)
        self._coefficients = every[:, is_sound][:, first[is_line | (repeats > 1)]]

    def surplus(self, positions: Array, loci: Iterable[Curve]) -> Array:
        """For each position, how many curves pass through it, apart from those that place it."""
        rows, hits = _powers(self._scaled(positions)), []
        count = self._coefficients.shape[1]
        for start in range(0, len(positions), _ROWS_AT_ONCE):
            misses = abs(rows[start : start + _ROWS_AT_ONCE] @ self._coefficients)
            hits.append(np.flatnonzero(misses < EQUAL_IN_A_MODEL) + start * count)
        points, curves = np.divmod(np.concatenate(hits), count)
        for locus in loci:
            probes = _powers(self._scaled(_somewhere_on(locus)))[points]
            is_own = (
                abs((probes * self._coefficients.T[curves]).sum(axis=1)) < 100 * EQUAL_IN_A_MODEL
            )
            points, curves = points[~is_own], curves[~is_own]
        return np.bincount(points, minlength=len(positions))

    def _scaled(self, positions: Array) -> Array:
        return np.asarray((positions - self._middle) / self._span)


def _columns(points: Array, size: int) -> Sequence[Array]:
    return list(
        points[np.array(list(combinations(range(len(points)), size)), int).reshape(-1, size).T]
    )


def _coefficients(curve: Curve) -> Array:
    """They give about the distance from it, near it."""
    if isinstance(curve, Straight):
        normal = 1j * curve.direction
        offset = (curve.point * normal.conjugate()).real
        return np.array([0 * offset, normal.real, normal.imag, -offset])
    center, radius = curve
    power = abs(center) ** 2 - radius**2
    return np.asarray(
        np.array([1 + 0 * power, -2 * center.real, -2 * center.imag, power]) / (2 * radius)
    )


def _powers(points: Array) -> Array:
    return np.stack([abs(points) ** 2, points.real, points.imag, np.ones(len(points))], axis=1)


def _somewhere_on(curve: Curve) -> Array:
    if isinstance(curve, Straight):
        return np.asarray(curve.point + curve.direction * (abs(curve.point) + 1) / math.e)
    return np.asarray(curve.center + curve.radius * np.exp(1j))
