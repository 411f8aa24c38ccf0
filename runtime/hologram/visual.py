"""Visual tests, which are true, false or unknown (`None`)."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.bindings import figures, unroll, written_form
from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, in_degrees
from hgrdsl.runtime.primitives.plane import Circle
from hgrdsl.runtime.primitives.registry import FUNCTIONS, MEASURES, VISUAL_TESTS
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.primitives.values import Binding, Figure, Row
from hgrdsl.runtime.provenance import Reason
from hgrdsl.runtime.thresholds.margins import (
    ALIKE_DEGREES,
    ALIKE_FRACTION,
    TOO_CLOSE_DEGREES,
    TOO_CLOSE_FRACTION,
)

_UNREADABLE = (UndefinedError, ArithmeticError, ValueError)
_OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "negative": operator.neg,
    "sum": float,
    "pi": lambda: math.pi,
}


def looks_true(
    hologram: Hologram, test: Term, binding: Binding, close_calls: bool = True
) -> bool | None:
    """Without `close_calls`, what is drawn only narrowly is unknown. What is given holds."""
    if hologram.has_given_sides and why_given(hologram, test, binding):
        return True
    return hologram.sketch.decide(
        lambda drawing: _Reading(hologram.facts, drawing).truth(test, binding), close_calls
    )


def why_given(hologram: Hologram, test: Term, binding: Binding) -> Reason | None:
    """The given that states a test, if one does."""
    if isinstance(test, Call) and test.head in VISUAL_TESTS:
        return hologram.facts.reason_for(test.head, figures(test, binding))
    return None


def all_layouts_show(hologram: Hologram, test: Term, binding: Binding) -> bool:
    facts = hologram.facts
    return bool(hologram.sketch.consensus(lambda d: _Reading(facts, d).truth(test, binding)))


def sizes_in_layouts(hologram: Hologram, measure: str, of: Row) -> list[float]:
    """Empty unless every layout shows the measure."""
    with suppress(*_UNREADABLE):
        return [_Reading(hologram.facts, d).measure(measure, of) for d in hologram.sketch.layouts]
    return []


def drawn_size(hologram: Hologram, measure: str, of: Row) -> float | None:
    """A measure's size in the sketch's own units."""
    with suppress(*_UNREADABLE):
        return _Reading(hologram.facts, hologram.sketch).measure(measure, of)
    return None


def drawn_circle(hologram: Hologram, circle: int) -> Circle | None:
    with suppress(UndefinedError):
        return _Reading(hologram.facts, hologram.sketch).circle(circle)
    return None


class _Reading:
    """Evaluates terms on one drawing. What it does not show raises `UndefinedError`."""

    def __init__(self, facts: Facts, drawing: Drawing) -> None:
        self._facts = facts
        self._drawing = drawing

    def truth(self, test: Term, binding: Binding) -> bool | None:
        if isinstance(test, Loop):
            return _all([self.truth(test.body, turn) for turn in unroll(test.runs, binding)])
        assert isinstance(test, Call)
        if test.head in VISUAL_TESTS:
            return self._shown(test.head, figures(test, binding))
        if test.head in COMPARISONS:
            return self._compare(test, binding)
        parts = [self.truth(arg, binding) for arg in test.args]
        return _CONNECTIVES[test.head](parts)

    def measure(self, measure: str, of: Row) -> float:
        record = MEASURES[measure].taking(of)
        sorts = record.signature.sorts_for(len(of)) or ()
        placed = list(map(self._placed, of, sorts))
        if len(set(placed)) < len(set(of)):
            raise UndefinedError("two points are drawn as one")
        if record.signed and self._drawing.y_down:
            placed = list(map(_mirrored, placed))
        return float(record.meaning(*placed))

    def circle(self, circle: int) -> Circle:
        centres, rim = (
            [point for point, other in self._facts.table(relation).rows if other == circle]
            for relation in ("center", "on")
        )
        if (drawn := self._drawing.circle(centres, rim)) is None:
            raise UndefinedError("the drawing does not show the circle")
        return drawn

    def _shown(self, test: str, of: Row) -> bool | None:
        record = VISUAL_TESTS[test].taking(of)
        if record.signature.sorts[-1] is Sort.CIRCLE:
            try:
                of = (*of[:-1], self.circle(of[-1]))
            except UndefinedError:
                return None
        return record.shown(self._drawing, self._facts.lines, *of)

    def _point(self, point: int) -> complex:
        if (at := self._drawing.positions.get(point)) is None:
            raise UndefinedError("the point has no position")
        return complex(*at)

    def _placed(self, value: Figure, sort: Sort) -> Any:
        if sort is Sort.POINT:
            return self._point(value)
        if sort is Sort.CIRCLE:
            return self.circle(value)
        form, parts = written_form(value)
        sorts = form.signature.sorts_for(len(parts)) or ()
        return form.meaning(*map(self._placed, parts, sorts))

    def _compare(self, test: Call, binding: Binding) -> bool | None:
        try:
            left, right = (self._size(side, binding) for side in test.args)
        except _UNREADABLE:
            return None
        gap, size, is_angle = abs(left - right), max(abs(left), abs(right)), in_degrees(test)
        if test.head == "~=":
            return gap <= (ALIKE_DEGREES if is_angle else ALIKE_FRACTION * size)
        margin = self._drawing.margin
        fraction = TOO_CLOSE_FRACTION * min(margin / TOO_CLOSE_DEGREES, 1)
        if gap <= (margin if is_angle else fraction * size):
            return None
        return left < right

    def _size(self, term: Term, binding: Binding) -> float:
        if isinstance(term, Fraction):
            return float(term)
        if isinstance(term, Loop):
            return sum(self._size(term.body, turn) for turn in unroll(term.runs, binding))
        assert isinstance(term, Call)
        if term.head in MEASURES:
            return self.measure(term.head, figures(term, binding))
        if term.head == "sides":
            return len(figures(term, binding)[0])
        operands = [self._size(arg, binding) for arg in term.args]
        if term.head in FUNCTIONS:
            return functions.approximate(term.head, *operands)
        return _OPERATIONS[term.head](*operands)


def _mirrored(placed: Any) -> Any:
    return tuple(map(_mirrored, placed)) if isinstance(placed, tuple) else placed.conjugate()


def _not(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _all(truths: list[bool | None]) -> bool | None:
    return False if False in truths else None if None in truths else True


_CONNECTIVES: dict[str, Callable[[list[bool | None]], bool | None]] = {
    "not": lambda parts: _not(parts[0]),
    "and": _all,
    "or": lambda parts: _not(_all(list(map(_not, parts)))),
}
