"""Picks and arranges a sampled figure so that a person can read it."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

import numpy as np

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.semantics.lints import linked_names
from hgrdsl.runtime.models.conditions import span_of
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.models.scene import SCALE, Array, points_in
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import SATISFIED

_CLEAR_ENOUGH = 0.45
_MOST_COMPARED = 7


def clarity(figures: Figures) -> Array:
    """Higher for figures that are well spread, with no special angle or equality by accident."""
    points = [p for value in figures.placement().values() for p in points_in(value)]
    ordinary = []
    for corners in combinations(points[:_MOST_COMPARED], 3):
        for index in range(3):
            ratio = (corners[index - 1] - corners[index]) / (corners[index - 2] - corners[index])
            open_enough = abs(np.sin(np.angle(ratio))) / 2
            ordinary += [abs(np.cos(np.angle(ratio))), abs(np.log(abs(ratio))), *[open_enough] * 2]
    generality = np.nan_to_num(np.minimum(ordinary, 0.25)).mean(axis=0) if ordinary else 0
    apart = (figures.sources == np.arange(figures.scene.width)).all(axis=1)
    return np.asarray(
        np.minimum(figures.quality()[1], _CLEAR_ENOUGH) + 4 * generality + 0.5 * apart
    )


def arranged(
    figure: Figures, theorem: CheckedTheorem, serves: Callable[[Figures], bool] = lambda _: True
) -> Figures:
    """The figure with its parts side by side and a few units across, if it then still serves."""
    for move in (_side_by_side, _at_handy_scale):
        moved = replace(figure, rows=move(figure, theorem))
        error, clearance = moved.quality()
        if error[0] < 10 * SATISFIED and clearance[0] > 0 and serves(moved):
            figure = moved
    return figure


def _at_handy_scale(figure: Figures, _: CheckedTheorem) -> Array:
    rows = figure.rows.copy()
    rows[:, SCALE] += np.log(3 / span_of(figure.placement()))
    return rows


def _side_by_side(figure: Figures, theorem: CheckedTheorem) -> Array:
    scene, rows, edge = figure.scene, figure.rows.copy(), 0.0
    parts = linked_names(theorem.pattern)
    if len(polygons := scene.named(Sort.POLYGON)) == len(scene.sorts):
        parts = [{name} for name in polygons]
    for part in parts if len(parts) > 1 and not scene.named(Sort.CIRCLE, Sort.ARC) else ():
        xs = np.array([column for name in sorted(part) for column in scene.columns[name][::2]])
        rows[0, xs] += edge - rows[0, xs].min()
        rows[0, xs + 1] -= rows[0, xs + 1].mean()
        edge = 1.15 * rows[0, xs].max()
    return rows
