"""What figures, measures and expressions come to on coordinates."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from hgrdsl.runtime.hologram.figures import unroll
from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.ir.unfolding import CENTER_OF
from hgrdsl.runtime.models.scene import Array, Circle, Placement, Sweep
from hgrdsl.runtime.vocabulary import MEASURED_IN_DEGREES, MEASURES

RADIAN = 180 / np.pi
_VANISHING = 1e-6
_INVERSES = {"asin": np.arcsin, "acos": np.arccos, "atan": np.arctan}


class Amount(NamedTuple):
    value: Any
    size: Any
    """How large its terms are, against which a difference is judged."""


def cross(u: Array, v: Array) -> Array:
    return np.asarray((np.conj(u) * v).imag)


def signed_angle(a: Array, vertex: Array, b: Array) -> Array:
    return np.asarray(np.angle(np.conj(a - vertex) * (b - vertex)))


def following(corners: tuple[Array, ...]) -> tuple[Array, ...]:
    return corners[1:] + corners[:1]


def figure(term: Term, placement: Placement) -> Any:
    if isinstance(term, str):
        return placement[term]
    assert isinstance(term, Call)
    parts = tuple(figure(arg, placement) for arg in term.args)
    if term.head == "circular_segment":
        return parts[0]._replace(closed_by_chord=True)
    if term.head in ("sector", "circle", CENTER_OF):
        return parts[0].center if term.head == CENTER_OF else parts[0]
    return _sweep(term.head, *parts) if term.head.endswith("arc") else parts


def turns(loop: Loop, placement: Placement) -> list[Placement]:
    return unroll(loop.runs, placement, figure)


class Calculator:
    def __init__(self) -> None:
        self.singular: Any = np.False_
        """Where something divided by zero, so that the figure says nothing either way."""

    def amount(self, term: Term, placement: Placement) -> Amount:
        if isinstance(term, Fraction):
            return Amount(np.float64(term), abs(float(term)))
        if isinstance(term, str):
            return Amount(placement[term], np.abs(placement[term]) + 1)
        if isinstance(term, Loop):
            values, sizes = zip(
                *(self.amount(term.body, t) for t in turns(term, placement)), strict=True
            )
            return Amount(sum(values), sum(sizes))
        if term.head in MEASURES or term.head == "sides":
            value = _measure(term.head, *(figure(arg, placement) for arg in term.args))
            return Amount(value, RADIAN if term.head in MEASURED_IN_DEGREES else value)
        return self._operated(term.head, *(self.amount(arg, placement) for arg in term.args))

    def _operated(self, head: str, *operands: Amount) -> Amount:
        if head == "pi":
            return Amount(np.float64(np.pi), np.pi)
        (x, x_size), (y, y_size) = operands[0], operands[-1]
        match head:
            case "+" | "-":
                return Amount(x + y if head == "+" else x - y, x_size + y_size)
            case "*":
                return Amount(x * y, x_size * y_size)
            case "/":
                self.singular = self.singular | (np.abs(y) <= _VANISHING * y_size)
                return Amount(x / y, x_size / np.abs(y))
            case "^":
                self.singular = self.singular | ((y < 0) & (np.abs(x) <= _VANISHING * x_size))
                return Amount(np.power(x, y), np.power(x_size if y > 0 else np.abs(x), y))
            case "negative" | "abs" | "sum":
                return Amount({"negative": -x, "abs": np.abs(x), "sum": x}[head], x_size)
            case "sqrt":
                return Amount(np.sqrt(np.where(x > -1e-9 * x_size, np.abs(x), x)), np.sqrt(x_size))
            case "sin" | "cos":
                return Amount(np.sin(x / RADIAN) if head == "sin" else np.cos(x / RADIAN), 1)
            case "tan":
                sine, cosine = (self._operated(name, *operands) for name in ("sin", "cos"))
                return self._operated("/", sine, cosine)
        ratio = x if head == "atan" else np.where(np.abs(x) < 1 + 1e-9, np.clip(x, -1, 1), x)
        return Amount(_INVERSES[head](ratio) * RADIAN, RADIAN)


def _sweep(head: str, start: Array, *rest: Any) -> Sweep:
    *through, end, circle = rest
    onward = signed_angle(start, circle.center, end) % (2 * np.pi)
    if through:
        forward = signed_angle(start, circle.center, through[0]) % (2 * np.pi) < onward
    else:
        forward = (onward <= np.pi) == (head == "minor_arc")
    degrees = np.where(forward, onward, 2 * np.pi - onward) * RADIAN
    return Sweep(circle, degrees, (np.where(forward, start, end) - circle.center) / circle.radius)


def _measure(kind: str, subject: Any, *others: Array) -> Any:
    if len(others) == 2:
        angle = np.abs(signed_angle(subject, *others)) * RADIAN
        return angle if kind == "angle" else 360 - angle
    if others:
        return np.abs(subject - others[0])
    if isinstance(subject, Circle | Sweep):
        circle, degrees = (subject, 360) if isinstance(subject, Circle) else subject[:2]
        radius = circle.radius
        length = radius * degrees / RADIAN
        perimeter = length if subject is circle else length + 2 * radius
        if isinstance(subject, Sweep) and subject.closed_by_chord:
            turn = degrees / RADIAN
            area = radius**2 * (turn - np.sin(turn)) / 2
            return area if kind == "area" else length + 2 * radius * np.sin(turn / 2)
        values = {"radius": radius, "measure": degrees, "length": length, "perimeter": perimeter}
        return length * radius / 2 if kind == "area" else values[kind]
    if kind == "sides":
        return np.float64(len(subject))
    sides = list(zip(subject, following(subject), strict=True))
    if kind == "perimeter":
        return sum(np.abs(b - a) for a, b in sides)
    return np.abs(sum(cross(a - subject[0], b - subject[0]) for a, b in sides)) / 2
