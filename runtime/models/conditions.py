"""What statements demand of coordinates. Each built-in word's own demands are in its record."""

from __future__ import annotations

from functools import reduce

import numpy as np

from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, WHOLE, in_degrees
from hgrdsl.runtime.models.evaluation import Calculator, figure, turns
from hgrdsl.runtime.models.scene import Array, Placement, points_in
from hgrdsl.runtime.primitives.plane import RADIAN, least
from hgrdsl.runtime.primitives.registry import RELATIONS, VISUAL_TESTS
from hgrdsl.runtime.thresholds.margins import ALIKE_DEGREES, ALIKE_FRACTION

_TINY = 1e-300


def span_of(placement: Placement) -> Array:
    """A figure's typical extent, against which distances are judged."""
    points = [point for value in placement.values() for point in points_in(value)]
    radii = [value.radius for value in placement.values() if hasattr(value, "radius")]
    if len(points) < 2:
        return np.asarray(radii[0] if radii else 1.0)
    offsets = np.array(points)
    offsets -= offsets.sum(axis=0) / len(points)
    spread = (offsets.real**2 + offsets.imag**2).sum(axis=0) / len(points)
    return np.asarray(np.sqrt(spread) + sum(radii) / 4 + _TINY)


class Conditions:
    """Gathers the demands of statements on a batch of figures. Each is free of units."""

    def __init__(
        self,
        span: Array,
        draws: Array | None = None,
        screening: bool = True,
        is_claim: bool = False,
    ) -> None:
        """`draws` has a random whole number for each figure, which picks its `or` branches.

        Without them an `or` takes its best branch, as suits a conclusion. A problem's claim, unlike
        a theorem's conclusion, is held to all that it would mean as a premise.
        """
        self.zeros: list[Array] = []
        self.positives: list[Array] = []
        self.not_negatives: list[Array] = []
        self.clearances: list[Array] = []
        """Positive where nothing degenerates. They only screen figures, and never steer them."""
        self.calculator = Calculator(span)
        self.span = span
        self.is_premise = draws is not None or is_claim
        self._is_claim = is_claim
        self.screening = screening
        self._draws = draws

    def zero(self, *values: Array) -> None:
        self.zeros += values

    def positive(self, *values: Array) -> None:
        self.positives += values

    def clear(self, *values: Array) -> None:
        self.clearances += values

    def undefined_where(self, mask: Array) -> None:
        self.calculator.singular = self.calculator.singular | mask

    def error(self) -> Array:
        """How far each figure is from meeting the equalities and the inequalities."""
        misses = [np.abs(z) for z in self.zeros] + [-p for p in self.positives + self.not_negatives]
        return np.nan_to_num(reduce(np.maximum, misses, np.zeros_like(self.span)), nan=np.inf)

    def clearance(self) -> Array:
        """How far each figure is from failing a strict inequality, or from degenerating."""
        # Nearness to the edge of an inequality does not spoil the arithmetic as degeneracy does.
        edges = (10 * demand for demand in self.positives)
        return least([np.ones_like(self.span), *self.clearances, *edges])

    def add(self, term: Term, placement: Placement) -> None:
        if isinstance(term, Loop):
            for turn in turns(term, placement):
                self.add(term.body, turn)
            return
        assert isinstance(term, Call)
        if term.head == "and":
            for part in term.args:
                self.add(part, placement)
        elif term.head == "or":
            self._add_one_of(term.args, placement)
        elif term.head == "!=":
            self.positive(gap := np.abs(self._excess(term, placement)))
            self.clear(*[gap] * self._is_claim)
        elif term.head == WHOLE:
            least_count, count = (self.calculator.amount(s, placement).value for s in term.args)
            self.zero((count - np.maximum(np.round(count), least_count)) / (1 + abs(count)))
        elif term.head in COMPARISONS:
            kinds = {"=": self.zeros, "<": self.positives, "<=": self.not_negatives}
            kinds[term.head].append(self._excess(term, placement))
        elif term.head != "not":  # `not` says only what is not known yet
            figures = [figure(arg, placement) for arg in term.args]
            RELATIONS[term.head].taking(figures).meaning(self, *figures)

    def add_visual(self, test: Term, placement: Placement) -> None:
        self.positives.append(self._plainness(test, placement))

    def _excess(self, comparison: Call, placement: Placement) -> Array:
        left, right = (self.calculator.amount(side, placement) for side in comparison.args)
        excess = (right.value - left.value) / (left.size + right.size + _TINY)
        return excess if np.ndim(excess) else np.asarray(excess + np.zeros_like(self.span))

    def _plainness(self, test: Term, placement: Placement) -> Array:
        """Positive where a visual test is true. `~=` is true throughout its tolerance."""
        if isinstance(test, Loop):
            return least([self._plainness(test.body, turn) for turn in turns(test, placement)])
        assert isinstance(test, Call)
        if test.head in ("and", "or", "not"):
            parts = [self._plainness(part, placement) for part in test.args]
            return (
                least(parts)
                if test.head == "and"
                else -least([-p for p in parts] if test.head == "or" else parts)
            )
        if test.head == "~=":
            left, right = (self.calculator.amount(side, placement).value for side in test.args)
            if in_degrees(test):
                return np.asarray((ALIKE_DEGREES - np.abs(left - right)) / RADIAN)
            return np.asarray(
                ALIKE_FRACTION - np.abs(left - right) / np.maximum(abs(left), abs(right))
            )
        if test.head in COMPARISONS:
            return self._excess(test, placement)
        figures = [figure(arg, placement) for arg in test.args]
        return np.asarray(VISUAL_TESTS[test.head].taking(figures).meaning(self.span, *figures))

    def _add_one_of(self, branches: tuple[Term, ...], placement: Placement) -> None:
        draws, count = self._draws, len(branches)
        if draws is not None:
            self._draws = (draws * 48271 + 11) % (2**31 - 1)
        options = [Conditions(self.span, self._draws, self.screening) for _ in branches]
        for option, branch in zip(options, branches, strict=True):
            option.add(branch, placement)
        picked = np.argmin([o.error() for o in options], axis=0) if draws is None else draws % count
        for index, option in enumerate(options):
            chosen = picked == index
            self.zeros += (np.where(chosen, demand, 0) for demand in option.zeros)
            self.positives += (np.where(chosen, demand, 1) for demand in option.positives)
            self.not_negatives += (np.where(chosen, demand, 1) for demand in option.not_negatives)
            self.clearances += (np.where(chosen, demand, 1) for demand in option.clearances)
