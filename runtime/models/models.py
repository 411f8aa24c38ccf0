"""The models of a problem: what they say of a value, of a claim, and of the givens themselves.

They can only overturn a result, never supply one. Finding none proves nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.evaluation import Amount, Calculator
from hgrdsl.runtime.models.fitting import Fitter
from hgrdsl.runtime.models.givens import Rounding, greatest_rounding
from hgrdsl.runtime.models.sampler import Figures, joined
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.plane import least
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.limits import MOST_CASES
from hgrdsl.runtime.thresholds.precision import (
    AGREEMENT,
    ERROR_GROWTH,
    FEWEST_FOR_CONSENSUS,
    FEWEST_FOR_FREEDOM,
    HOPELESS,
    LEAST_CLEARANCE,
    MOST_ROUNDING_EFFECT,
    PLAINLY_FALSE,
    SATISFIED,
    SLIM_CLEARANCE,
)

_NUDGE = 0.03
_MOST_NUDGED = 8


class Freedom(NamedTuple):
    low: float
    high: float
    """Two sizes that the target takes."""
    is_partial: bool
    """Whether it is fixed throughout some configuration."""


class Models:
    def __init__(self, setup: Setup, is_quick: bool = False) -> None:
        """Tries the givens exactly, and then within the rounding of more and more of them.

        Quick ones are a few exact figures, which serve only to show that the target is free.
        """
        self._setup = setup
        self._fitter, tried = Fitter(setup), None
        for self._rounding in [Rounding.NONE] if is_quick else Rounding:
            self.rounding = greatest_rounding(setup, self._rounding)
            """The greatest fraction by which the figures may miss a given."""
            if tried != self.rounding or self._rounding is Rounding.ALL:
                tried, fitter = self.rounding, self._fitter
                found = fitter.beside_the_sketch() if is_quick else fitter.fit(self._rounding)
                if len(found.figures) or found.has_slivers:
                    break
        self.figures, self.faithful, self.has_flatter = found[:3]
        self.is_exhaustive, self.has_slivers = found.is_exhaustive, found.has_slivers
        has_enough = found.is_exhaustive or len(self.figures) >= FEWEST_FOR_CONSENSUS
        self.can_agree = has_enough and not found.has_slivers
        """Whether what all the figures share can be taken to hold in any."""
        self.rounds_whole_numbers = self._rounding is Rounding.ALL
        self.seem_impossible = found.least_error > HOPELESS

    def __bool__(self) -> bool:
        return bool(len(self.figures))

    def challenging(self, tests: Sequence[Term]) -> Figures:
        """The figures, and others that break one of the tests where the givens allow it."""
        return joined([self.figures, self.breaking(tests)])

    def breaking(self, tests: Sequence[Term]) -> Figures:
        """Further figures, each pushed to break one of the tests."""
        tests = [test for test in tests if test not in self.figures.scene.statements]
        if not tests or not self or self.is_exhaustive:
            return self.figures[:0]
        more = self._fitter.searched(self._rounding, against=tests)
        return more.figures if more.faithful else self.figures[:0]

    def failing_slivers(self) -> Figures:
        """Exact figures, however thin, in which a claim that is known to be false misses at all."""
        figures = self._fitter.fit(slimmest=LEAST_CLEARANCE).figures
        return figures[self._shortfall(figures) > 0] if len(figures) else figures

    def contradict(self, figures: Figures, answer: float | Term) -> Array:
        """Where the target differs from a value, or from a formula."""
        value: Any = answer if isinstance(answer, float) else self._of(answer, figures).value
        sizes = self.target_in(figures)
        scale = np.maximum(abs(value), self._amount(figures).size / 100)
        return np.asarray(abs(sizes - value) > self._imprecision(figures) * scale)

    def by_value(self, figures: Figures) -> list[Figures]:
        """Those in which the target has a value, grouped by it. The commonest value is first."""
        sizes = self.target_in(figures)
        reach = self._reach(figures)
        waiting, groups = np.isfinite(sizes), []
        while waiting.any():
            first = np.where(waiting, reach, np.inf).argmin()
            same = waiting & (abs(sizes - sizes[first]) <= reach)
            groups.append(figures[same])
            waiting &= ~same
        return sorted(groups, key=len, reverse=True)

    def estimate(self) -> float | None:
        """The target's size, if it has one and all the figures agree on that to seven digits."""
        calculator, target = Calculator(), self._setup.resolved.target
        assert target is not None
        with np.errstate(all="ignore"):
            sizes = np.atleast_1d(calculator.amount(target, self.figures.placement()).value)
            size = float(np.median(sizes))
            agree = not np.any(calculator.singular) and np.ptp(sizes) <= 1e-8 * abs(size)
        return float(f"{size:.7g}") if agree else None

    @cached_property
    def freedom(self) -> Freedom | None:
        """Set if the target moves when some figures are nudged and made to fit the givens again."""
        if self.is_exhaustive or not self.faithful or self.rounds_whole_numbers:
            return None
        groups = self.by_value(self.figures)
        if len(groups) < FEWEST_FOR_FREEDOM:
            return None
        before = joined([group[:1] for group in groups[:_MOST_NUDGED] + groups[-_MOST_NUDGED:]])
        noise = _NUDGE * np.random.default_rng(0).normal(size=before.rows.shape)
        after = replace(before, rows=before.rows + noise).solved(self._setup.deadline, margin=0)
        known = np.array([self.target_in(group[:1]) for group in groups])
        fits = after.quality()[0] < np.maximum(SATISFIED, 10 * before.quality()[0])
        with np.errstate(all="ignore"):
            is_new = (abs(self.target_in(after) - known) > self._reach(after)).all(axis=0)
            stays = abs(self.target_in(after) - self.target_in(before)) <= self._reach(after)
        if np.count_nonzero(fits & is_new) < FEWEST_FOR_FREEDOM and len(groups) <= MOST_CASES:
            return None
        sizes, quarter = np.sort(known.ravel()), len(groups) // 4
        is_partial = bool((fits & stays)[0] and len(groups[0]) > len(self.figures) / 10)
        return Freedom(float(sizes[quarter]), float(sizes[-1 - quarter]), is_partial)

    def _reach(self, figures: Figures) -> Array:
        """How far the target's size in each figure may be from the true one."""
        amount = self._amount(figures)
        return np.asarray(
            self._imprecision(figures) * np.maximum(abs(amount.value), amount.size / 100)
        )

    def target_in(self, figures: Figures) -> Array:
        return np.asarray(self._amount(figures).value + np.zeros(len(figures)))

    def break_claim(self, figures: Figures, plainly: bool = False) -> Array:
        """Where the claim fails by more than the figure's imprecision explains."""
        excused = self._imprecision(figures) + PLAINLY_FALSE * plainly
        return np.asarray(self._shortfall(figures) > excused)

    def _shortfall(self, figures: Figures) -> Array:
        claim, definitions = self._setup.resolved.target, self._setup.pool.definitions
        assert claim is not None
        return _shortfall(figures, written_out([claim], definitions)[0])

    def _amount(self, figures: Figures) -> Amount:
        target = self._setup.resolved.target
        assert target is not None
        return self._of(target, figures)

    def _of(self, expression: Term, figures: Figures) -> Amount:
        with np.errstate(all="ignore"):
            return Calculator().amount(expression, figures.placement())

    def _imprecision(self, figures: Figures) -> Array:
        spread = np.sqrt(figures.quality()[0]) + self.rounding
        merging = 2 * np.sqrt(self.rounding)  # as for the angle whose sine is nearly 1
        return np.asarray(
            np.minimum(AGREEMENT + ERROR_GROWTH * spread + merging, MOST_ROUNDING_EFFECT)
        )


def passing(figures: Figures, tests: Iterable[Term]) -> Figures:
    return figures[passes(figures, tests)]


def passes(figures: Figures, tests: Iterable[Term], facts: Iterable[Term] = ()) -> Array:
    """Where all the visual tests hold, or are on the very edge, and the facts hold too."""
    with np.errstate(all="ignore"):
        conditions = _conditions(figures, placement := figures.placement())
        for test in tests:
            conditions.add_visual(test, placement)
        for fact in facts:
            conditions.add(fact, placement)
        is_clear = least([np.ones(len(figures)), *conditions.clearances]) > 0
        return np.asarray((conditions.error() < AGREEMENT) & is_clear)


def degenerate_in_all(figures: Figures, shape: Term) -> bool:
    """Whether a ring is flat at a corner, or crossed, in every figure."""
    with np.errstate(all="ignore"):
        conditions = _conditions(figures, placement := figures.placement())
        conditions.add(shape, placement)
        return bool((conditions.clearance() < SLIM_CLEARANCE).all())


def positions_in(figures: Figures) -> list[dict[str, Position]]:
    placement, points = figures.placement(), figures.scene.named(Sort.POINT)
    return [
        {name: (float(placement[name][i].real), float(placement[name][i].imag)) for name in points}
        for i in range(len(figures))
    ]


def _conditions(figures: Figures, placement: Placement) -> Conditions:
    return Conditions(span_of(placement) + np.zeros(len(figures)))


def _shortfall(figures: Figures, claim: Term) -> Array:
    """A ring that is flat or crossed fails outright. A claim with no value does not fail."""
    with np.errstate(all="ignore"):
        placement = figures.placement()
        conditions = Conditions(span_of(placement) + np.zeros(len(figures)), is_claim=True)
        try:
            conditions.add(claim, placement)
        except UndefinedError:
            return np.ones(len(figures))
        noise = LEAST_CLEARANCE + ERROR_GROWTH * np.sqrt(figures.quality()[0])
        degenerate = least([np.ones(len(figures)), *conditions.clearances]) < noise
        shortfall = np.where(degenerate, 1, np.nan_to_num(conditions.error(), posinf=0))
        return np.asarray(np.where(conditions.calculator.singular, 0, shortfall))
