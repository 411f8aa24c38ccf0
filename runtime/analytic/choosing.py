"""Which models a solution by coordinates must cover."""

from typing import NamedTuple

import numpy as np

from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.models.likeness import distortions
from hgrdsl.runtime.models.models import Models
from hgrdsl.runtime.models.posing import arrangements
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.results.combination import ENUMERATED, MEASURED, SAMPLED
from hgrdsl.runtime.thresholds.limits import MOST_CASES

NEAREST = "of the figures that fit the givens, it is the one that is drawn to scale"
LIKEST = "no figure that fits the givens turns just as the drawing does, and the likest are taken"
_TO_SCALE = 0.02
_FARTHER = 4
"""A drawing chooses if it is off by so little, and so many times farther from all the others."""


class Configurations(NamedTuple):
    groups: list[Figures]
    """Each needs a derivation: the models of one value, or for a claim, one of each arrangement."""
    cases: tuple[str, ...]
    scopes: list[str]


def configurations_of(models: Models | None, problem: Problem) -> Configurations | None:
    """`None` unless the models can stand for every figure that is meant."""
    if not models or models.rounds_whole_numbers:
        return None
    scope, figures = ENUMERATED if models.is_exhaustive else SAMPLED, models.figures
    if problem.claim:
        is_sure = models.faithful and models.can_agree and not models.rounding
        if not is_sure or models.break_claim(figures).any():
            return None
        each = [figures[[index]] for index in range(len(figures))]
        groups = each if models.is_exhaustive else arrangements(figures)
        return Configurations(groups, (), [scope]) if len(groups) <= MOST_CASES else None
    if models.freedom:
        return None
    if (drawn := _as_drawn(models, problem)) is not None:
        return Configurations([drawn], (NEAREST,), [scope])
    groups = models.by_value(figures)
    if not models.can_agree or not 0 < len(groups) <= MOST_CASES:
        return None
    return Configurations(
        groups,
        (LIKEST,) * (not models.faithful),
        [scope, *[MEASURED] * (len(arrangements(figures)) > len(groups))],
    )


def _as_drawn(models: Models, problem: Problem) -> Figures | None:
    """Those of the one value that the drawing shows, if the givens may allow others."""
    groups = models.by_value(models.figures)
    names = [name for name in models.figures.scene.named(Sort.POINT) if name in problem.positions]
    if len(names) < 3 or not groups or (len(groups) == 1 and models.can_agree):
        return None
    drawn = np.array([complex(*problem.positions[name]) for name in names])
    gaps = []
    for group in groups:
        placed = np.stack([group.placement()[name] for name in names])
        gaps.append(min(float(distortions(way, placed).min()) for way in (drawn, drawn.conj())))
    least, *others = sorted(gaps)
    is_plain = least < _TO_SCALE and all(gap > _FARTHER * least + _TO_SCALE / 10 for gap in others)
    return groups[gaps.index(least)] if is_plain else None
