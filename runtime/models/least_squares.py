"""Levenberg-Marquardt on many starts at once.

scipy's solvers take one start at a time, and for systems this small their overhead is nearly all
of the cost. Steps are of least norm, so each start ends at a solution near itself, and the
solutions stay as varied as the starts.
"""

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
    residuals: Residuals, starts: Array, free: Sequence[int], steps: int, deadline: Deadline
) -> Array:
    """Moves the free columns of each start towards a zero of the residuals."""
    rows, count = starts.copy(), len(free)
    active = np.arange(len(rows))
    best, stalled = np.full(len(rows), np.inf), np.zeros(len(rows), dtype=int)
    probes = np.vstack([np.zeros(rows.shape[1]), np.eye(rows.shape[1])[list(free)]])
    for _ in range(steps):
        deadline.check()
        # The probe shrinks with the error, so that it does not straddle a kink such as 180°.
        reach = np.clip(best[active] * 1e-3, 1e-10, 1e-6)[:, None, None]
        probed = (rows[active, None] + reach * probes).reshape(-1, rows.shape[1])
        values = residuals(probed, np.repeat(active, count + 1)).reshape(len(active), count + 1, -1)
        error = np.sqrt((values[:, 0] ** 2).sum(axis=1))
        stalled[active] = np.where(error < 0.8 * best[active], 0, stalled[active] + 1)
        best[active] = np.fmin(best[active], error)
        going = (
            (error > _CONVERGED)
            & (stalled[active] < _PATIENCE)
            & np.isfinite(values).all(axis=(1, 2))
        )
        active, values, error, reach = active[going], values[going], error[going], reach[going]
        if not len(active):
            break
        slopes = (values[:, 1:] - values[:, :1]) / reach
        normal = slopes @ slopes.transpose(0, 2, 1)
        damping = 0.1 * np.minimum(error, 1) ** 2 + 1e-13 * (1 + np.trace(normal, axis1=1, axis2=2))
        normal += damping[:, None, None] * np.eye(count)
        step = np.linalg.solve(normal, slopes @ values[:, 0, :, None])[..., 0]
        length = np.sqrt((step**2).sum(axis=1, keepdims=True))
        rows[np.ix_(active, free)] -= step * np.minimum(1, _LONGEST_STEP / (length + 1e-300))
    return rows
