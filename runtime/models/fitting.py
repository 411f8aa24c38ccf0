"""Builds figures to scale from a problem's givens, by least squares from many starts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.hologram.visual import drawn_circle
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.givens import Rounding, scene_of
from hgrdsl.runtime.models.likeness import Likeness
from hgrdsl.runtime.models.sampler import Figures, Push, joined
from hgrdsl.runtime.models.scene import Array, Placement, Scene
from hgrdsl.runtime.models.starts import random_starts
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import (
    CLEARANCE,
    FEWEST_FOR_CONSENSUS,
    SATISFIED,
    SLIM_CLEARANCE,
)

_STARTS = 40
_ROUNDS = 3
_NARROW_MARGIN = 1e-6
"""The second pass steers only this far inside an inequality, so that it reaches slivers."""
_ROUNDED_SATISFIED = 1e-8
"""A rounded given has a range, whose edge least squares approaches slowly."""


class Fit(NamedTuple):
    figures: Figures
    faithful: bool
    has_flatter: bool
    """These three are as in `Likest`."""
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
    scene = scene_of(setup, hologram, rounding)
    likeness = Likeness(hologram, scene.named(Sort.POINT), setup.problem.pictured)
    random, least_error = np.random.default_rng(len(against)), math.inf
    satisfied = SATISFIED if rounding is Rounding.NONE else _ROUNDED_SATISFIED
    pushes, found = [_breaking(against, random)] if against else [], list[Figures]()
    for round_number in range(_ROUNDS):
        starts = _with_usual_unknowns(random_starts(scene, _STARTS, random), scene, random)
        # If two rounds near the sketch have found nothing, the sketch may be what is wrong.
        if round_number < _ROUNDS - 1 or any(map(len, found)):
            starts = _near_sketch(starts, scene, hologram, random)
        figures = _solved(scene, starts, pushes, satisfied, setup.deadline, random)
        errors = figures.quality()[0]
        least_error = min(least_error, float(errors.min()))
        found.append(figures[errors < satisfied])
        clear = _clearest(joined(found), slimmest)
        best = likeness.likest(clear)
        enough = FEWEST_FOR_CONSENSUS * (1 if hologram.sketch.positions else 2)
        if len(best.figures) >= enough and best.faithful:
            break
        if len(clear) and len(hologram.sketch.positions) > 2:
            pushes[bool(against) :] = [likeness.steering(clear)]
    return Fit(*best, least_error)


def _solved(
    scene: Scene,
    starts: Array,
    pushes: Sequence[Push],
    satisfied: float,
    deadline: Deadline,
    random: Generator,
) -> Figures:
    """Where the pushes fight the statements they are dropped, and the figure is left near them."""
    sources = np.tile(np.arange(scene.width), (len(starts), 1))
    figures = Figures(scene, starts, sources, random.integers(2**31 - 1, size=len(starts)))
    figures = figures.solved(
        deadline, push=lambda at, index: sum((p(at, index) for p in pushes), np.zeros(len(index)))
    )
    unmet = figures.quality()[0] >= satisfied
    if not unmet.any():
        return figures
    return joined([figures[~unmet], figures[unmet].solved(deadline, margin=_NARROW_MARGIN)])


def _clearest(figures: Figures, slimmest: float) -> Figures:
    """Slivers count only where there is nothing else."""
    errors, clearances = figures.quality() if len(figures) else (np.zeros(0), np.zeros(0))
    clear = clearances > CLEARANCE
    slim = (clearances > slimmest) & (errors < SATISFIED)
    return figures[clear if clear.any() else slim]


def _breaking(tests: Sequence[Term], random: Generator) -> Push:
    depths = random.choice([0.003, 0.03], _STARTS)

    def residual(placement: Placement, index: Array) -> Array:
        conditions = Conditions(span_of(placement) + np.zeros(len(index)))
        for test in tests:
            conditions.add_visual(test, placement)
        truths = np.stack(conditions.positives)[index % len(tests), np.arange(len(index))]
        return np.asarray(np.nan_to_num(truths + depths[index]).clip(0))

    return residual


def _with_usual_unknowns(starts: Array, scene: Scene, random: Generator) -> Array:
    """Most start with every unknown in the tens, since a far one has no slope to lead it back."""
    usual = np.flatnonzero(random.random(len(starts)) < 0.7)
    for name in scene.named(Sort.NUMBER):
        starts[usual, scene.columns[name].start] = random.normal(1.3, 0.2, len(usual))
    return starts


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

    def upright(at: complex) -> complex:
        return complex((at - middle).conjugate() if hologram.sketch.y_down else at - middle) * scale

    for point, at in drawn.items():
        moved = upright(at)
        start_near(hologram.names[point], moved.real, moved.imag)
    for name in scene.named(Sort.CIRCLE):
        if circle := drawn_circle(hologram, hologram.numbers[name]):
            centre = upright(circle.center)
            start_near(name, centre.real, centre.imag, circle.radius * scale)
    return starts
