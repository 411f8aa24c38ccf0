"""Builds figures to scale from a problem's givens: by ruler and compass, then by least squares."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.hologram.visual import drawn_circle
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.models.compass.builder import Builder, Built
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.givens import Rounding, scene_of, values_in
from hgrdsl.runtime.models.likeness import Likeness, distortions
from hgrdsl.runtime.models.sampler import Figures, Push, joined
from hgrdsl.runtime.models.scene import Array, Placement, Scene
from hgrdsl.runtime.models.settled import without_settled_choices
from hgrdsl.runtime.models.starts import random_starts
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import (
    CLEARANCE,
    FEWEST_FOR_CONSENSUS,
    POLISHED,
    SATISFIED,
    SLIM_CLEARANCE,
)

_STARTS = 40
_BUILT_STARTS = 20
_FEW_STARTS = 8
_JITTER = 0.01
_ROUNDS = 3
_MOST_ROUNDS = 8
"""The further ones are for givens that have shown figures, but too few to agree."""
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
    is_exhaustive: bool = False
    """Whether the givens are rigid, and these are all their figures."""
    has_slivers: bool = False
    """Whether a figure was left out for being too thin to measure."""


class Fitter:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._hologram = hologram = setup.build().hologram
        self._exact = without_settled_choices(scene_of(setup, hologram, Rounding.NONE), hologram)
        self._likeness = Likeness(hologram, self._exact, setup.problem.pictured)

    @cached_property
    def _built(self) -> Built:
        hints, deadline = values_in(self._hologram), self._setup.deadline
        builder = Builder(self._exact, hints, self._likeness.agreeing, deadline)
        return builder.build(np.random.default_rng(0))

    def beside_the_sketch(self) -> Fit:
        """A few exact figures that are close to the sketch, and so to one another."""
        scene, likeness, random = self._exact, self._likeness, np.random.default_rng(0)
        figures, pushes = _at_the_sketch(scene, self._hologram, _FEW_STARTS, random), list[Push]()
        for _ in range(_ROUNDS):
            figures = _solved(figures, pushes, SATISFIED, self._setup.deadline, _FEW_STARTS - 2)
            errors, clearances = figures.quality()
            sound = figures[(errors < SATISFIED) & _is_sound(errors, clearances, SLIM_CLEARANCE)]
            best = likeness.likest(sound)
            if not len(sound) or (best.faithful and len(best.figures) >= _FEW_STARTS // 2):
                break
            pushes = [] if best.faithful else [likeness.steering(best.figures)]
            figures = best.figures[random.integers(len(best.figures), size=_FEW_STARTS)]
            figures = replace(figures, rows=random.normal(figures.rows, _JITTER))
        return Fit(*best, float(errors.min()))

    def fit(self, rounding: Rounding = Rounding.NONE, slimmest: float = SLIM_CLEARANCE) -> Fit:
        """Least squares runs only if ruler and compass have left something undone."""
        built = self._built
        if rounding is not Rounding.NONE:
            return self.searched(rounding, slimmest=slimmest)
        errors, clearances = built.figures.quality()
        sound = _is_sound(errors, clearances, slimmest)
        has_slivers = bool(built.is_exhaustive and not sound.all())
        best = self._likeness.likest(built.figures[sound & (errors < SATISFIED)])
        is_exhaustive = built.is_exhaustive and bool((errors < SATISFIED).all()) and not has_slivers
        is_enough = is_exhaustive or len(best.figures) >= FEWEST_FOR_CONSENSUS
        if built.is_fair and best.faithful and is_enough:
            return Fit(*best, float(errors.min()), is_exhaustive, has_slivers)
        return self.searched(rounding, slimmest=slimmest)._replace(has_slivers=has_slivers)

    def searched(
        self, rounding: Rounding, against: Sequence[Term] = (), slimmest: float = SLIM_CLEARANCE
    ) -> Fit:
        """Each start is pushed to break one of the tests `against`, as far as the givens allow."""
        hologram, likeness = self._hologram, self._likeness
        scene = (
            self._exact if rounding is Rounding.NONE else scene_of(self._setup, hologram, rounding)
        )
        random, least_error = np.random.default_rng(len(against)), math.inf
        satisfied = SATISFIED if rounding is Rounding.NONE else _ROUNDED_SATISFIED
        pushes, found = [_breaking(against, random)] if against else [], list[Figures]()
        for round_number in range(_MOST_ROUNDS):
            starts = _with_usual_unknowns(random_starts(scene, _STARTS, random), scene, random)
            # If two rounds near the sketch have found nothing, the sketch may be what is wrong.
            if round_number < _ROUNDS - 1 or any(map(len, found)):
                starts = _near_sketch(starts, scene, hologram, random)
            figures = self._with_built(scene, starts, random)
            figures = _solved(figures, pushes, satisfied, self._setup.deadline)
            errors, clearances = figures.quality()
            least_error = min(least_error, float(errors.min()))
            found.append(figures[(errors < satisfied) & _is_sound(errors, clearances, slimmest)])
            best = likeness.likest(so_far := joined(found))
            enough = FEWEST_FOR_CONSENSUS * (1 if hologram.sketch.positions else 2)
            if len(best.figures) >= enough and best.faithful:
                break
            if round_number >= _ROUNDS - 1 and not 0 < len(so_far) < FEWEST_FOR_CONSENSUS:
                break
            if len(so_far) and len(hologram.sketch.positions) > 2:
                pushes[bool(against) :] = [likeness.steering(so_far)]
        return Fit(*best, least_error)

    def _with_built(self, scene: Scene, starts: Array, random: Generator) -> Figures:
        """Some of the starts give way to figures that were built."""
        sources = np.tile(np.arange(scene.width), (len(starts), 1))
        figures = Figures(scene, starts, sources, random.integers(2**31 - 1, size=len(starts)))
        built = self._built.figures
        built = built[random.permutation(len(built))[:_BUILT_STARTS]]
        return joined([figures[len(built) :], built])


class Resemblance(NamedTuple):
    error: float
    """By how much the best figure near the sketch misses the givens."""
    distortion: float
    """How far its points are from the sketch's, as a share of the sketch's size."""


def resemblance(setup: Setup) -> Resemblance:
    """How well the givens suit their sketch. Only figures near the sketch are tried."""
    hologram, random = setup.build().hologram, np.random.default_rng(0)
    hologram.settle()
    if any(not clash.slight for clash in hologram.clashes()):
        return Resemblance(np.inf, 1)
    scene = scene_of(setup, hologram, Rounding.NONE)
    figures = _at_the_sketch(scene, hologram, _STARTS // 2, random)
    figures = figures.solved(setup.deadline, margin=_NARROW_MARGIN)
    errors, clearances = figures.quality()
    placement, positions = figures.placement(), hologram.sketch.positions
    drawn = np.array(
        [complex(x, -y if hologram.sketch.y_down else y) for x, y in positions.values()]
    )
    placed = np.array([placement[hologram.names[point]] for point in positions])
    with np.errstate(all="ignore"):
        gaps = distortions(drawn, placed)
    errors = np.where(clearances > SLIM_CLEARANCE, errors, np.inf)
    best = np.argmin(errors + 0.01 * gaps)
    return Resemblance(float(errors[best]), float(gaps[best]))


def _at_the_sketch(scene: Scene, hologram: Hologram, count: int, random: Generator) -> Figures:
    starts = _with_usual_unknowns(random_starts(scene, count, random), scene, random)
    sources = np.tile(np.arange(scene.width), (count, 1))
    draws = random.integers(2**31 - 1, size=count)
    return Figures(scene, _near_sketch(starts, scene, hologram, random), sources, draws)


def _solved(
    figures: Figures,
    pushes: Sequence[Push],
    satisfied: float,
    deadline: Deadline,
    enough: float = math.inf,
) -> Figures:
    """Where the pushes fight the statements they are dropped, and the figure is left near them."""

    def push(placement: Placement, index: Array) -> Array:
        return np.asarray(sum(each(placement, index) for each in pushes))

    figures = figures.solved(deadline, push=push, enough=enough)
    unmet = figures.quality()[0] >= satisfied
    if not unmet.any() or np.count_nonzero(~unmet) >= enough:
        return figures
    return joined([figures[~unmet], figures[unmet].solved(deadline, margin=_NARROW_MARGIN)])


def _is_sound(errors: Array, clearances: Array, slimmest: float) -> Array:
    """A degenerate figure can nearly meet the givens, so a thin one must meet them exactly."""
    return (clearances > CLEARANCE) | ((clearances > slimmest) & (errors < POLISHED))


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
