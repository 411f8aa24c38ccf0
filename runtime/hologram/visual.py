"""Visual tests, which are true, false or unknown (`None`)."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.bindings import figures, prepared_figures, unroll, written_form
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
_Shown = Callable[[Facts, Drawing, Binding], bool | None]
_Size = Callable[[Facts, Drawing, Binding], float]
_MOST_KEPT_TESTS = 4096


def looks_true(
    hologram: Hologram, test: Term, binding: Binding, close_calls: bool = True
) -> bool | None:
    """Without `close_calls`, what is drawn only narrowly is unknown. What is given holds."""
    return looking(hologram, test, close_calls)(binding)


def looking(hologram: Hologram, test: Term, close_calls: bool) -> Callable[[Binding], bool | None]:
    """`looks_true`, for many bindings."""
    shown, sketch = _prepared(test), hologram.sketch
    as_drawn = partial(shown, hologram.facts, sketch.trusted(close_calls))

    def looks(binding: Binding) -> bool | None:
        if hologram.has_given_sides and why_given(hologram, test, binding):
            return True
        agreed = sketch.consensus(lambda layout: shown(hologram.facts, layout, binding))
        return as_drawn(binding) if agreed is None else agreed

    return looks if hologram.has_given_sides or sketch.layouts else as_drawn


def why_given(hologram: Hologram, test: Term, binding: Binding) -> Reason | None:
    """The given that states a test, if one does."""
    if isinstance(test, Call) and test.head in VISUAL_TESTS:
        return hologram.facts.reason_for(test.head, figures(test, binding))
    return None


def all_layouts_show(hologram: Hologram, test: Term, binding: Binding) -> bool:
    shown = _prepared(test)
    return bool(hologram.sketch.consensus(lambda layout: shown(hologram.facts, layout, binding)))


def sizes_in_layouts(hologram: Hologram, measure: str, of: Row) -> list[float]:
    """Empty unless every layout shows the measure."""
    with suppress(*_UNREADABLE):
        return [_measure(hologram.facts, layout, measure, of) for layout in hologram.sketch.layouts]
    return []


def drawn_size(hologram: Hologram, measure: str, of: Row) -> float | None:
    """A measure's size in the sketch's own units."""
    with suppress(*_UNREADABLE):
        return _measure(hologram.facts, hologram.sketch, measure, of)
    return None


def drawn_circle(hologram: Hologram, circle: int) -> Circle | None:
    with suppress(UndefinedError):
        return _circle(hologram.facts, hologram.sketch, circle)
    return None


@lru_cache(_MOST_KEPT_TESTS)
def _prepared(test: Term) -> _Shown:
    """The test as a function, so that its tree is walked once and not at each match."""
    if isinstance(test, Loop):
        body, runs = _prepared(test.body), test.runs
        return lambda facts, drawing, binding: _all(
            [body(facts, drawing, turn) for turn in unroll(runs, binding)]
        )
    assert isinstance(test, Call)
    if test.head in VISUAL_TESTS:
        return _prepared_primitive(test)
    if test.head in COMPARISONS:
        return _prepared_comparison(test)
    parts, combined = list(map(_prepared, test.args)), _CONNECTIVES[test.head]
    return lambda facts, drawing, binding: combined(
        [part(facts, drawing, binding) for part in parts]
    )


def _prepared_primitive(test: Call) -> _Shown:
    word, figures_in = VISUAL_TESTS[test.head], prepared_figures(test)

    def shown(facts: Facts, drawing: Drawing, binding: Binding) -> bool | None:
        record = word.taking(of := figures_in(binding))
        if record.signature.sorts[-1] is Sort.CIRCLE:
            try:
                of = (*of[:-1], _circle(facts, drawing, of[-1]))
            except UndefinedError:
                return None
        return record.shown(drawing, facts.lines, *of)

    return shown


def _prepared_comparison(test: Call) -> _Shown:
    (left_size, right_size), is_angle = map(_prepared_size, test.args), in_degrees(test)

    def shown(facts: Facts, drawing: Drawing, binding: Binding) -> bool | None:
        try:
            left, right = left_size(facts, drawing, binding), right_size(facts, drawing, binding)
        except _UNREADABLE:
            return None
        gap, size = abs(left - right), 1 if is_angle else max(abs(left), abs(right))
        if test.head == "~=":
            return gap <= (ALIKE_DEGREES if is_angle else ALIKE_FRACTION * size)
        margin = drawing.margin
        if not is_angle:
            margin = TOO_CLOSE_FRACTION * min(margin / TOO_CLOSE_DEGREES, 1) * size
        return None if gap <= margin else left < right

    return shown


def _prepared_size(term: Term) -> _Size:
    if isinstance(term, Loop):
        body, runs = _prepared_size(term.body), term.runs
        return lambda facts, drawing, binding: sum(
            body(facts, drawing, turn) for turn in unroll(runs, binding)
        )
    if isinstance(term, Fraction):
        return lambda *_: float(term)
    assert isinstance(term, Call)
    head = term.head
    if head in MEASURES:
        figures_in = prepared_figures(term)
        return lambda facts, drawing, binding: _measure(facts, drawing, head, figures_in(binding))
    if head == "sides":
        return lambda facts, drawing, binding: len(figures(term, binding)[0])
    operands = list(map(_prepared_size, term.args))
    operation = partial(functions.approximate, head) if head in FUNCTIONS else _OPERATIONS[head]
    return lambda facts, drawing, binding: operation(
        *[operand(facts, drawing, binding) for operand in operands]
    )


def _measure(facts: Facts, drawing: Drawing, measure: str, of: Row) -> float:
    """Here and below, what the drawing does not show raises `UndefinedError`."""
    if (size := drawing.sizes.get((measure, of))) is not None:
        return size
    record = MEASURES[measure].taking(of)
    sorts = record.signature.sorts_for(len(of)) or ()
    placed = [_placed(facts, drawing, *each) for each in zip(of, sorts, strict=True)]
    if len(set(placed)) < len(set(of)):
        raise UndefinedError("two points are drawn as one")
    if record.signed and drawing.y_down:
        placed = list(map(_mirrored, placed))
    size = float(record.meaning(*placed))
    if sorts.count(Sort.POINT) == len(sorts):  # a circle moves as more is known to lie on it
        drawing.sizes[measure, of] = size
    return size


def _circle(facts: Facts, drawing: Drawing, circle: int) -> Circle:
    centres, rim = (
        [point for point, other in facts.table(relation).rows if other == circle]
        for relation in ("center", "on")
    )
    if (drawn := drawing.circle(centres, rim)) is None:
        raise UndefinedError("the drawing does not show the circle")
    return drawn


def _placed(facts: Facts, drawing: Drawing, value: Figure, sort: Sort) -> Any:
    if sort is Sort.POINT:
        if (at := drawing.positions.get(value)) is None:
            raise UndefinedError("the point has no position")
        return complex(*at)
    if sort is Sort.CIRCLE:
        return _circle(facts, drawing, value)
    form, parts = written_form(value)
    sorts = form.signature.sorts_for(len(parts)) or ()
    return form.meaning(*map(partial(_placed, facts, drawing), parts, sorts))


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
