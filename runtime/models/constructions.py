"""Finds where in a drawing a constructed point would be."""

from collections.abc import Mapping, Sequence

import numpy as np

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.models.sampler import Figures, extended
from hgrdsl.runtime.models.scene import SCALE, Scene
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.margins import PLACEMENT_ERROR

_TRIES = 4


def find_places(
    new: Sequence[str],
    statements: tuple[Term, ...],
    drawn: Mapping[str, tuple[Sort, Sequence[float]]],
    deadline: Deadline,
    circles: Sequence[str] = (),
) -> list[Position] | None:
    """The new points' positions, given the coordinates of all names but those and new `circles`."""
    sorts = {name: sort for name, (sort, _) in drawn.items()}
    row = np.array([0.0, *(number for _, numbers in drawn.values() for number in numbers)])
    size = float(np.abs(row).max()) or 1
    row /= size
    row[SCALE] = np.log(size)
    known = Figures(Scene(sorts, ()), row[None], np.arange(len(row))[None], np.zeros(1, dtype=int))
    added = dict.fromkeys(new, Sort.POINT) | dict.fromkeys(circles, Sort.CIRCLE)
    scene = Scene(sorts | added, statements)
    figures = extended(known, scene, _TRIES, np.random.default_rng(0), deadline)
    error = figures.quality()[0]
    if error.min() > PLACEMENT_ERROR:
        return None
    points = (figures.placement()[name][error.argmin()] for name in new)
    return [(float(point.real), float(point.imag)) for point in points]
