"""Visual tests, which are true, false or unknown (`None`)."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.figures import (
    CHORD,
    MAJOR,
    MINOR,
    Arc,
    Binding,
    Row,
    Sector,
    figures,
    unroll,
)
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.vocabulary import FUNCTIONS, MEASURES, in_degrees

ALIKE_DEGREES = 5.0
ALIKE_FRACTION = 0.1
TOO_CLOSE_FRACTION = 0.02


def looks_true(hologram: Hologram, test: Term, binding: Binding) -> bool | None:
    truth = _shown(hologram, hologram.drawing, test, binding)
    if truth is None and hologram.drawing.layouts:
        return hologram.drawing.consensus(lambda layout: _shown(hologram, layout, test, binding))
    return truth


def plainly_true(hologram: Hologram, test: Term, binding: Binding) -> bool | None:
    """Like `looks_true`, but a close call is unknown. Layouts are to scale, and have none."""
    if hologram.drawing.layouts:
        return looks_true(hologram, test, binding)
    return _shown(hologram, hologram.plain_drawing, test, binding)


def as_drawn(hologram: Hologram, kind: str, of: Row) -> float | None:
    """A measure's size in the drawing's own units."""
    return _measure(hologram, hologram.drawing, kind, of)


def _shown(hologram: Hologram, drawing: Drawing, test: Term, binding: Binding) -> bool | None:
    if isinstance(test, Loop):
        return _all(
            [_shown(hologram, drawing, test.body, turn) for turn in unroll(test.runs, binding)]
        )
    assert isinstance(test, Call)
    match test.head:
        case "same_side" | "opposite_sides":
            p, q, (a, b) = figures(test, binding)
            collinear = hologram.facts.lines.collinear
            if collinear(a, b, p) or collinear(a, b, q):
                return False
            same = drawing.same_side(p, q, a, b)
            return same if test.head == "same_side" else _not(same)
        case "convex":
            return drawing.convex(*figures(test, binding))
        case "not":
            return _not(_shown(hologram, drawing, test.args[0], binding))
        case "and":
            return _all([_shown(hologram, drawing, arg, binding) for arg in test.args])
        case "or":
            return _not(_all([_not(_shown(hologram, drawing, arg, binding)) for arg in test.args]))
    return _compare(hologram, drawing, test, binding)


def _measure(hologram: Hologram, drawing: Drawing, kind: str, of: Row) -> float | None:
    subject = of[0]
    if kind in ("angle", "reflex"):
        angle = drawing.angle(*of)
        return angle if angle is None or kind == "angle" else 360 - angle
    if len(of) == 2:
        return drawing.length(*of)
    if type(subject) is tuple:
        return drawing.area(subject) if kind == "area" else drawing.perimeter(subject)
    arc = subject.arc if isinstance(subject, Sector) else subject
    circle = arc.circle if isinstance(arc, Arc) else subject
    centres = [point for point, w in hologram.facts.table("center").rows if w == circle]
    rim = [point for point, w in hologram.facts.table("on").rows if w == circle]
    radii = [length for o in centres[:1] for p in rim if (length := drawing.length(o, p))]
    degrees = _drawn_arc(hologram, drawing, arc, centres) if isinstance(arc, Arc) else 360
    if not radii or degrees is None:
        return None
    radius = sum(radii) / len(radii)
    length = math.radians(degrees) * radius
    straight_edges, cut_off = 2 * radius if isinstance(subject, Sector) else 0, 0.0
    if isinstance(subject, Sector) and subject.closed_by == CHORD:
        straight_edges *= math.sin(length / radius / 2)
        cut_off = radius**2 * math.sin(length / radius) / 2
    return {
        "radius": radius,
        "measure": degrees,
        "length": length,
        "perimeter": length + straight_edges,
        "area": length * radius / 2 - cut_off,
    }[kind]


def _drawn_arc(hologram: Hologram, drawing: Drawing, arc: Arc, centres: list[int]) -> float | None:
    if arc.through not in (MINOR, MAJOR):
        inscribed = drawing.angle(arc.start, arc.through, arc.end)
        return None if inscribed is None else 360 - 2 * inscribed
    central = drawing.angle(arc.start, centres[0], arc.end) if centres else None
    return central if central is None or arc.through == MINOR else 360 - central


def _compare(hologram: Hologram, drawing: Drawing, test: Call, binding: Binding) -> bool | None:
    try:
        left, right = (_size(hologram, drawing, side, binding) for side in test.args)
    except (UndefinedError, ArithmeticError, ValueError):
        return None
    size = max(abs(left), abs(right))
    if test.head == "~=":
        return abs(left - right) <= (ALIKE_DEGREES if in_degrees(test) else ALIKE_FRACTION * size)
    if abs(left - right) <= (drawing.margin if in_degrees(test) else TOO_CLOSE_FRACTION * size):
        return None
    return left < right


def _size(hologram: Hologram, drawing: Drawing, term: Term, binding: Binding) -> float:
    if isinstance(term, Fraction):
        return float(term)
    if isinstance(term, Loop):
        return sum(_size(hologram, drawing, term.body, turn) for turn in unroll(term.runs, binding))
    assert isinstance(term, Call)
    if term.head in MEASURES:
        size = _measure(hologram, drawing, term.head, figures(term, binding))
        if size is None:
            raise UndefinedError("the drawing does not show it")
        return size
    if term.head == "sides":
        return len(figures(term, binding)[0])
    operands = [_size(hologram, drawing, arg, binding) for arg in term.args]
    if term.head in FUNCTIONS:
        return functions.approximate(term.head, *operands)
    return _OPERATIONS[term.head](*operands)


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


def _not(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _all(truths: list[bool | None]) -> bool | None:
    return False if False in truths else None if None in truths else True
