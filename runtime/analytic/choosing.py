"""Which models a value by coordinates must cover."""

import numpy as np

from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.models.models import Models
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.primitives.signatures import Sort

NEAREST = "of the figures that fit the givens, it is the one that is drawn to scale"
_TO_SCALE = 0.02
_FARTHER = 4
"""A drawing chooses if it is off by so little, and so many times farther from all the others."""


def is_conclusive(models: Models, problem: Problem) -> bool:
    """Whether the models can stand for every figure that is meant."""
    if not models.faithful or models.rounds_whole_numbers or models.freedom:
        return False
    return models.can_agree or as_drawn(models, problem) is not None


def as_drawn(models: Models, problem: Problem) -> Figures | None:
    """Those of the one value that the drawing shows, if the givens may allow others."""
    groups = models.by_value(models.figures)
    names = [name for name in models.figures.scene.named(Sort.POINT) if name in problem.positions]
    if len(names) < 3 or not groups or (len(groups) == 1 and models.can_agree):
        return None
    drawn = _shape(np.array([[complex(*problem.positions[name])] for name in names]))
    gaps = []
    for group in groups:
        shapes = _shape(np.stack([group.placement()[name] for name in names]))
        overlap = max(abs((way * shapes).sum(axis=0)).max() for way in (drawn, drawn.conj()))
        gaps.append(float(np.sqrt(max(0, 1 - overlap**2))))
    least, *others = sorted(gaps)
    is_plain = least < _TO_SCALE and all(gap > _FARTHER * least + _TO_SCALE / 10 for gap in others)
    return groups[gaps.index(least)] if is_plain else None


def _shape(points: np.ndarray) -> np.ndarray:
    """Each column is a figure, which is centred and brought to the size 1."""
    centred = points - points.mean(axis=0)
    return np.asarray(centred / (np.linalg.norm(centred, axis=0) + np.finfo(float).tiny))
