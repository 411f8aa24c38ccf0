"""What relations, comparisons and visual tests demand of coordinates."""

from __future__ import annotations

from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np

from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.visual import ALIKE_DEGREES, ALIKE_FRACTION
from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.models.measures import RADIAN, Calculator, cross, figure, following, turns
from hgrdsl.runtime.models.scene import Array, Placement, points_in
from hgrdsl.runtime.vocabulary import COMPARISONS, VISUAL_TESTS, in_degrees

_TINY = 1e-300


def span_of(placement: Placement) -> Array:
    """A figure's typical extent, against which distances are judged."""
    points = [point for value in placement.values() for point in points_in(value)]
    radii = [value.radius for value in placement.values() if hasattr(value, "radius")]
    if len(points) < 2:
        return np.asarray(radii[0] if radii else 1.0)
    middle = sum(points) / len(points)
    spread = sum((p - middle).real ** 2 + (p - middle).imag ** 2 for p in points) / len(points)
    return np.asarray(np.sqrt(spread) + sum(radii) / 4 + _TINY)


class Conditions:
    """Gathers the demands of statements on a batch of figures. Each is free of units."""

    def __init__(self, span: Array, draws: Array | None = None, screening: bool = True) -> None:
        """`draws` has a random whole number for each figure, which picks its `or` branches.

        Without them an `or` takes its best branch, as suits a conclusion.
        """
        self.zeros: list[Array] = []
        self.positives: list[Array] = []
        self.not_negatives: list[Array] = []
        self.clearances: list[Array] = []
        """Positive where nothing degenerates. They only screen figures, and never steer them."""
        self.calculator = Calculator()
        self._span = span
        self._draws = draws
        self._screening = screening

    def error(self) -> Array:
        """How far each figure is from meeting the equalities and the inequalities."""
        misses = [np.abs(z) for z in self.zeros] + [-p for p in self.positives + self.not_negatives]
        return np.nan_to_num(reduce(np.maximum, misses, np.zeros_like(self._span)), nan=np.inf)

    def clearance(self) -> Array:
        """How far each figure is from failing a strict inequality, or from degenerating."""
        # Nearness to the edge of an inequality does not spoil the arithmetic as degeneracy does.
        edges = (10 * demand for demand in self.positives)
        return least([np.ones_like(self._span), *self.clearances, *edges])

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
        elif term.head in VISUAL_TESTS:
            self.add_visual(term, placement)
        elif term.head in COMPARISONS:
            kinds = {"=": self.zeros, "<": self.positives, "<=": self.not_negatives}
            kinds[term.head].append(self._excess(term, placement))
        elif term.head != "not":  # `not` says only what is not known yet
            self._add_relation(term.head, *(figure(arg, placement) for arg in term.args))

    def add_visual(self, test: Term, placement: Placement) -> None:
        self.positives.append(self._plainness(test, placement))

    def _excess(self, comparison: Call, placement: Placement) -> Array:
        left, right = (self.calculator.amount(side, placement) for side in comparison.args)
        excess = (right.value - left.value) / (left.size + right.size + _TINY)
        return np.asarray(excess + np.zeros_like(self._span))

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
        if test.head == "convex":
            corners = figure(test.args[0], placement)
            count = len(corners)
            offsets = [
                self._offset(corners[(i + j) % count], corners[i - 1], corners[i])
                for i in range(count)
                for j in range(1, count - 1)
            ]
            return _one_side(offsets)
        p, q, line = (figure(arg, placement) for arg in test.args)
        sign = 1 if test.head == "same_side" else -1
        return _one_side([self._offset(p, *line), sign * self._offset(q, *line)])

    def _add_one_of(self, branches: tuple[Term, ...], placement: Placement) -> None:
        draws, count = self._draws, len(branches)
        if draws is not None:
            self._draws = (draws * 48271 + 11) % (2**31 - 1)
        options = [Conditions(self._span, self._draws, self._screening) for _ in branches]
        for option, branch in zip(options, branches, strict=True):
            option.add(branch, placement)
        picked = np.argmin([o.error() for o in options], axis=0) if draws is None else draws % count
        for index, option in enumerate(options):
            chosen = picked == index
            self.zeros += (np.where(chosen, demand, 0) for demand in option.zeros)
            self.positives += (np.where(chosen, demand, 1) for demand in option.positives)
            self.not_negatives += (np.where(chosen, demand, 1) for demand in option.not_negatives)
            self.clearances += (np.where(chosen, demand, 1) for demand in option.clearances)

    def _add_relation(self, relation: str, *of: Any) -> None:
        match relation:
            case "between":
                a, middle, b = of
                along = (middle - a) / (b - a)
                self.zeros.append(along.imag)
                self.positives += [along.real, 1 - along.real]
            case "on_line":
                self.zeros.append(self._offset(of[0], *of[1]))
            case "on":
                self.zeros.append((np.abs(of[0] - of[1].center) - of[1].radius) / self._span)
            case "center":
                self._add_coincident(of[0], of[1].center)
            case "arc_of":
                self._add_coincident(of[0].circle.center, of[1].center)
                self.zeros.append((of[0].circle.radius - of[1].radius) / self._span)
            case "parallel" | "perpendicular":
                self._add_lines(relation, *of)
            case "similar" | "congruent":
                self._add_alike(relation, *of)
            case "triangle" | "polygon":
                self._add_polygon(of[0] if len(of) == 1 else of)
            case "mentioned" if len(of) > 2:
                self._add_polygon(of)
            case "segment" | "mentioned" if self._draws is not None and self._screening:
                self.clearances.append(np.abs(of[0] - of[1]) / self._span)

    def _add_coincident(self, a: Array, b: Array) -> None:
        gap = (a - b) / self._span
        self.zeros += [gap.real, gap.imag]

    def _add_lines(
        self, relation: str, first: tuple[Array, Array], second: tuple[Array, Array]
    ) -> None:
        turn = np.conj(first[1] - first[0]) * (second[1] - second[0])
        self.calculator.singular = self.calculator.singular | (turn == 0)
        self.zeros.append((turn.imag if relation == "parallel" else turn.real) / np.abs(turn))
        # As a conclusion, a line parallel to itself is harmless: the runtime drops it.
        if relation == "parallel" and self._draws is not None and self._screening:
            self.clearances.append(np.abs(self._offset(second[0], *first)))

    def _add_alike(self, relation: str, p: tuple[Array, ...], q: tuple[Array, ...]) -> None:
        if len(p) != len(q):
            raise UndefinedError("the polygons differ in size")
        # A ring of triangles would let parts fold over, so every distance is compared.
        ours, theirs = ([np.abs(a - b) for a, b in combinations(side, 2)] for side in (p, q))
        units = (sum(ours), sum(theirs)) if relation == "similar" else (sum(ours),) * 2
        self.zeros += (
            (a / units[0] - b / units[1]) * len(ours) for a, b in zip(ours, theirs, strict=True)
        )
        if self._draws is not None:
            self._add_polygon(p)
            self._add_polygon(q)

    def _add_polygon(self, corners: tuple[Array, ...]) -> None:
        if not self._screening:
            return
        sides = list(zip(corners, following(corners), strict=True))
        for (a, b), (_, c) in zip(sides, sides[1:] + sides[:1], strict=True):
            self.clearances.append(np.abs(cross(a - b, c - b) / ((a - b) * (c - b))))
        for (i, one), (j, other) in combinations(enumerate(sides), 2):
            if 1 < j - i < len(sides) - 1:
                apart = (
                    _one_side([self._offset(point, *line) for point in ends])
                    for ends, line in ((one, other), (other, one))
                )
                self.clearances.append(np.maximum(*apart))

    def _offset(self, point: Array, a: Array, b: Array) -> Array:
        return np.asarray(cross(b - a, point - a) / (np.abs(b - a) * self._span))


def least(arrays: list[Array]) -> Array:
    return np.asarray(reduce(np.minimum, arrays))


def _one_side(offsets: list[Array]) -> Array:
    return np.asarray(np.maximum(least(offsets), least([-offset for offset in offsets])))
