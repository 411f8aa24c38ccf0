"""Levenberg-Marquardt on many starts at once.

scipy's solvers take one start at a time, and for systems this small their overhead is nearly all
of the cost. Steps are of least norm, so each start ends at a solution near itself, and the
solutions stay as varied as the starts.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.models.scene import Array

Residuals = Callable[[Array, Array], Array]
"""Takes rows and the index of the start that each came from, and gives the residuals of each."""

_CONVERGED = 2e-15
_LONGEST_STEP = 0.8
_PATIENCE = 6


def descend(
    residuals: Residuals,
    starts: Array,
    free: Sequence[int],
    steps: int,
    deadline: Deadline,
    enough: float = math.inf,
) -> Array:
    """Moves the free columns of each start towards a zero of the residuals, until `enough` are."""
    rows, count, moving = starts.copy(), len(free), np.array(free, int)
    active = np.arange(len(rows))
    best, stalled = np.full(len(rows), np.inf), np.zeros(len(rows), dtype=int)
    probes = np.vstack([np.zeros(rows.shape[1]), np.eye(rows.shape[1])[moving]])
    for _ in range(steps):
        deadline.check()
        # The probe shrinks with the error, so that it does not straddle a kink such as 180°.
        reach = np.clip(best * 1e-3, 1e-10, 1e-6)[:, None, None]
        probed = (rows[active, None] + reach * probes).reshape(-1, rows.shape[1])
        values = residuals(probed, np.repeat(active, count + 1)).reshape(len(active), count + 1, -1)
        error = np.sqrt((values[:, 0] ** 2).sum(axis=1))
        stalled = np.where(error < 0.8 * best, 0, stalled + 1)
        best = np.fmin(best, error)
        enough -= np.count_nonzero(error <= _CONVERGED)
        going = (error > _CONVERGED) & (stalled < _PATIENCE) & np.isfinite(values.sum(axis=(1, 2)))
        if enough <= 0 or not going.any():
            break
        if not going.all():
            active, values, error, reach, best, stalled = (
                each[going] for each in (active, values, error, reach, best, stalled)
            )
        step = _step((values[:, 1:] - values[:, :1]) / reach, values[:, 0, :, None], error)
        length = np.sqrt((step**2).sum(axis=1, keepdims=True))
        rows[active[:, None], moving] -= step * np.minimum(1, _LONGEST_STEP / (length + 1e-300))
    return rows


def _step(slopes: Array, misses: Array, error: Array) -> Array:
    """It is the same in terms of the residuals as of the columns, so the fewer are solved for."""
    is_tall = slopes.shape[1] > slopes.shape[2]
    across = slopes.transpose(0, 2, 1)
    normal = across @ slopes if is_tall else slopes @ across
    diagonal = np.einsum("sii->si", normal)
    diagonal += (0.1 * np.minimum(error, 1) ** 2 + 1e-13 * (1 + diagonal.sum(axis=1)))[:, None]
    if is_tall:
        return np.asarray(slopes @ np.linalg.solve(normal, misses))[..., 0]
    return np.linalg.solve(normal, slopes @ misses)[..., 0]
