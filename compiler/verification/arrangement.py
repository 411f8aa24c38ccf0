"""Arranges a sampled figure so that a person can read it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.semantics.lints import linked_names
from hgrdsl.runtime.models.conditions import span_of
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.models.scene import SCALE, Array
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import SATISFIED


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
