"""Solves a scene's statements from many starts, and keeps the figures that are sound."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.random import Generator

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.least_squares import descend
from hgrdsl.runtime.models.scene import SCALE, Array, Placement, Scene
from hgrdsl.runtime.models.starts import Nudges, coincidences
from hgrdsl.runtime.primitives.plane import Circle, circle_through, cross, least
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.precision import CLEARANCE, LEAST_EXTENT, SATISFIED

_STEERED_CLEARANCE = 0.012
"""Figures are steered this far inside an inequality, to end well clear of its edge."""
_STEPS = 40

Push = Callable[[Placement, Array], Array]


@dataclass(frozen=True)
class Figures:
    """A batch of figures for one scene."""

    scene: Scene
    rows: Array
    sources: Array
    """The column that each column takes its value from, which makes names coincide."""
    draws: Array

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Array | slice | list[int]) -> Figures:
        return Figures(self.scene, self.rows[index], self.sources[index], self.draws[index])

    def placement(self) -> Placement:
        return self.scene.place(np.take_along_axis(self.rows, self.sources, axis=1))

    def conditions(self, placement: Placement, screening: bool = True) -> Conditions:
        return _conditions(self.scene, placement, self.draws, screening)

    def quality(self) -> tuple[Array, Array]:
        """Each figure's error, and its clearance from every degenerate case."""
        with np.errstate(all="ignore"):
            placement = self.placement()
            conditions = self.conditions(placement)
            # With `length(A, B) = x - 2`, the root 2 shrinks the figure to a point.
            tied = (conditions.calculator.amount(m, placement) for m in self.scene.tied_measures)
            extents = (CLEARANCE * amount.size / LEAST_EXTENT for amount in tied)
            clearance = least([conditions.clearance(), *self._separations(placement), *extents])
        clearance = np.where(conditions.calculator.singular, 0, np.nan_to_num(clearance))
        return conditions.error(), clearance

    def sound(self) -> Figures:
        error, clearance = self.quality()
        return self[(error < SATISFIED) & (clearance > CLEARANCE)]

    def solved(
        self,
        deadline: Deadline,
        free: Sequence[int] | None = None,
        push: Push | None = None,
        margin: float = _STEERED_CLEARANCE,
        enough: float = math.inf,
    ) -> Figures:
        """The figures moved to meet the statements, and `push = 0` too if that is given.

        Once `enough` do, the others stay where they have got to.
        """
        has_copies = (self.sources != np.arange(self.scene.width)).any()

        def residuals(rows: Array, index: Array) -> Array:
            moved = np.take_along_axis(rows, self.sources[index], axis=1) if has_copies else rows
            placement = self.scene.place(moved)
            conditions = _conditions(self.scene, placement, self.draws[index], screening=False)
            demands = (*conditions.zeros, *conditions.positives, *conditions.not_negatives)
            values = np.empty((len(demands) + 1, len(rows)))
            for place, demand in enumerate((*demands, push(placement, index) if push else 0)):
                values[place] = demand
            inequalities = values[len(conditions.zeros) : -1]
            inequalities[: len(conditions.positives)] -= margin
            np.minimum(inequalities, 0, out=inequalities)
            return values.T

        columns = range(self.scene.width) if free is None else free
        with np.errstate(all="ignore"):
            rows = descend(residuals, self.rows, columns, _STEPS, deadline, enough)
        return replace(self, rows=rows)

    def _separations(self, placement: Placement) -> list[Array]:
        """How far apart the things are that different names stand for."""
        scene, span, separations = self.scene, span_of(placement), []
        for sort in (Sort.POINT, Sort.CIRCLE, Sort.LINE):
            for one, other in combinations(scene.named(sort), 2):
                a, b = placement[one], placement[other]
                if isinstance(a, Circle):
                    gap = np.abs(a.center - b.center) + np.abs(a.radius - b.radius)
                elif sort is Sort.LINE:
                    gap = sum(np.abs(cross(a[1] - a[0], end - a[0]) / (a[1] - a[0])) for end in b)
                else:
                    gap = np.abs(a - b)
                first, second = (
                    self.sources[:, scene.columns[name].start] for name in (one, other)
                )
                separations.append(np.where(first == second, 1, gap / span))
        if scene.anchored:  # points with the same coordinates differ by their rounding alone
            separations += (1e6 * span / abs(placement[name]) for name in scene.named(Sort.POINT))
        return separations + [placement[name].radius / span for name in scene.named(Sort.CIRCLE)]


def _conditions(scene: Scene, placement: Placement, draws: Array, screening: bool) -> Conditions:
    conditions = Conditions(span_of(placement) + np.zeros(len(draws)), draws, screening)
    for statement in scene.statements:
        conditions.add(statement, placement)
    for test in scene.visual:
        conditions.add_visual(test, placement)
    return conditions


def joined(batches: Sequence[Figures]) -> Figures:
    parts = zip(*((batch.rows, batch.sources, batch.draws) for batch in batches), strict=True)
    return Figures(batches[0].scene, *map(np.concatenate, parts))


def sample(
    scene: Scene, starts: Array, random: Generator, deadline: Deadline, push: Push | None = None
) -> Figures:
    """The sound figures found from these starts.

    Most starts are first nudged towards a special case, or given `push`. Where that fights the
    statements it is dropped, and the figure is left as near to it as they allow.
    """
    count, ways = len(starts), coincidences(scene)
    sources = ways[(np.arange(count) + random.integers(len(ways))) % len(ways)]
    figures = Figures(scene, starts, sources, random.integers(2**31 - 1, size=count))
    margin = _STEERED_CLEARANCE if push is None else CLEARANCE / 4
    figures = figures.solved(deadline, None, push or Nudges(count, random).residual, margin)
    unmet = figures.quality()[0] >= SATISFIED
    if unmet.any():
        figures = joined([figures[~unmet], figures[unmet].solved(deadline, margin=margin)])
    return figures.sound()


def extended(
    figures: Figures,
    scene: Scene,
    tries: int,
    random: Generator,
    deadline: Deadline,
    guesses: Sequence[Array] = (),
) -> Figures:
    """Each figure `tries` times over, with the further points of a larger scene solved for.

    The first tries start from `guesses` at the first new point.
    """
    known, count = figures.scene.width, len(figures) * tries
    rows = np.repeat(np.take_along_axis(figures.rows, figures.sources, axis=1), tries, axis=0)
    new = random.normal(size=(count, scene.width - known)) * np.exp(
        random.uniform(-5, 2, (count, 1))
    )
    if points := [figures.scene.columns[name].start for name in figures.scene.named(Sort.POINT)]:
        # New points mostly lie on lines through old ones, so they start near such lines.
        ends, each = random.choice(points, (2, count)), np.arange(count)
        along = random.normal(0.5, 1, count)
        for axis in (0, 1):
            a, b = (rows[each, columns + axis] for columns in ends)
            new[:, axis::2] += (a + along * (b - a))[:, None]
        for name in (name for name in scene.named(Sort.CIRCLE) if name not in figures.scene.sorts):
            # A wide circle is hard to reach from afar, so new ones start through three old points.
            triples = random.choice(points, (3, count))
            with np.errstate(all="ignore"):
                at, radius = circle_through(*(rows[each, triples] + 1j * rows[each, triples + 1]))
            own, found = [column - known for column in scene.columns[name]], np.isfinite(radius)
            new[np.ix_(found, own)] = np.transpose([at.real, at.imag, radius])[found]
    for index, guess in enumerate(guesses[:tries]):
        at = np.nan_to_num(guess / np.exp(figures.rows[:, SCALE]), posinf=0, neginf=0)
        new[index::tries, :2] = np.transpose([at.real, at.imag])
    sources = np.tile(np.arange(scene.width), (count, 1))
    larger = Figures(scene, np.hstack([rows, new]), sources, random.integers(2**31 - 1, size=count))
    return larger.solved(deadline, free=range(known, scene.width), margin=1e-7)
