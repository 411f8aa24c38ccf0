"""Builds figures to scale from a problem's givens, by least squares from many starts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.hologram.visual import drawn_circle
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.givens import Rounding, scene_of
from hgrdsl.runtime.models.likeness import Likeness
from hgrdsl.runtime.models.sampler import Figures, Push, joined
from hgrdsl.runtime.models.scene import Array, Placement, Scene
from hgrdsl.runtime.models.starts import Nudges, random_starts
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import (
    CLEARANCE,
    FEWEST_FOR_CONSENSUS,
    SATISFIED,
    SLIM_CLEARANCE,
)

_STARTS = 64
_ROUNDS = 3
_NARROW_MARGIN = 1e-6
"""The second pass steers only this far inside an inequality, so that it reaches slivers."""
_ROUNDED_SATISFIED = 1e-8
"""A rounded given has a range, whose edge least squares approaches slowly."""


class Fit(NamedTuple):
    figures: Figures
    """Those that agree best with the sketch's sides."""
    faithful: bool
    """Whether they have all the sides that the sketch shows."""
    least_error: float
    """Over all starts, degenerate ones too."""


def fit(
    setup: Setup,
    rounding: Rounding = Rounding.NONE,
    against: Sequence[Term] = (),
    slimmest: float = SLIM_CLEARANCE,
) -> Fit:
    """Each start is pushed to break one of the tests `against`, as far as the givens allow."""
    hologram = setup.build().hologram
    scene, likeness = (
        scene_of(setup, hologram, rounding),
        Likeness(hologram, setup.problem.pictured),
    )
    random, batches, least_error = np.random.default_rng(len(against)), [], math.inf
    satisfied = SATISFIED if rounding is Rounding.NONE else _ROUNDED_SATISFIED
    for _ in range(_ROUNDS):
        starts = _near_sketch(random_starts(scene, _STARTS, random), scene, hologram, random)
        sources = np.tile(np.arange(scene.width), (_STARTS, 1))
        figures = Figures(scene, starts, sources, random.integers(2**31 - 1, size=_STARTS))
        figures = figures.solved(setup.deadline, push=_push(likeness, against, random))
        unmet = figures.quality()[0] >= satisfied
        if unmet.any():
            again = figures[unmet].solved(setup.deadline, margin=_NARROW_MARGIN)
            figures = joined([figures[~unmet], again])
        errors = figures.quality()[0]
        least_error = min(least_error, float(errors.min()))
        batches.append(figures[errors < satisfied])
        best, faithful = likeness.best_of(_clearest(joined(batches), slimmest))
        if len(best) >= FEWEST_FOR_CONSENSUS and (faithful or setup.problem.pictured):
            break
    return Fit(best, faithful, least_error)


def _clearest(figures: Figures, slimmest: float) -> Figures:
    """Slivers count only where there is nothing else."""
    errors, clearances = figures.quality() if len(figures) else (np.zeros(0), np.zeros(0))
    clear = clearances > CLEARANCE
    slim = (clearances > slimmest) & (errors < SATISFIED)
    return figures[clear if clear.any() else slim]


def _push(likeness: Likeness, against: Sequence[Term], random: Generator) -> Push:
    # With nothing else to aim for, special cases make the figures more varied.
    nudges = None if against or likeness.has_turns else Nudges(_STARTS, random)
    depths = random.choice([0.003, 0.03], _STARTS)

    def residual(placement: Placement, index: Array) -> Array:
        if nudges:
            return nudges.residual(placement, index)
        total = likeness.shortfall(placement) + np.zeros(len(index))
        if against:
            conditions = Conditions(span_of(placement) + np.zeros(len(index)))
            for test in against:
                conditions.add_visual(test, placement)
            truths = np.stack(conditions.positives)[index % len(against), np.arange(len(index))]
            total += np.nan_to_num(truths + depths[index]).clip(0)
        return np.asarray(total)

    return residual


def _near_sketch(starts: Array, scene: Scene, hologram: Hologram, random: Generator) -> Array:
    drawn = {point: complex(*at) for point, at in hologram.sketch.positions.items()}
    if len(drawn) < 3:
        return starts
    points = np.array(list(drawn.values()))
    middle, scale = points.mean(), 1.4 / (points.std() or 1)
    noise = random.choice([0.005, 0.03, 0.1, 0.3], len(starts))

    def start_near(name: str, *coordinates: float) -> None:
        for column, value in zip(scene.columns[name], coordinates, strict=True):
            starts[:, column] = value + noise * random.normal(size=len(starts))

    for point, at in drawn.items():
        moved = (at - middle) * scale
        start_near(hologram.names[point], moved.real, moved.imag)
    for name in scene.named(Sort.CIRCLE):
        if circle := drawn_circle(hologram, hologram.numbers[name]):
            centre = (circle.center - middle) * scale
            start_near(name, centre.real, centre.imag, circle.radius * scale)
    return starts
