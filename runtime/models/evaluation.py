"""What figures, measures and expressions come to on coordinates."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from hgrdsl.runtime.ir.bindings import unroll
from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.ir.unfolding import CENTER_OF
from hgrdsl.runtime.models.scene import Placement
from hgrdsl.runtime.primitives.plane import RADIAN
from hgrdsl.runtime.primitives.records import Unit
from hgrdsl.runtime.primitives.registry import FIGURES, MEASURES

_VANISHING = 1e-6
_INVERSES = {"asin": np.arcsin, "acos": np.arccos, "atan": np.arctan}


class Amount(NamedTuple):
    value: Any
    size: Any
    """How large its terms are, against which a difference is judged."""


def figure(term: Term, placement: Placement) -> Any:
    if isinstance(term, str):
        return placement[term]
    assert isinstance(term, Call)
    parts = tuple(figure(arg, placement) for arg in term.args)
    return parts[0].center if term.head == CENTER_OF else FIGURES[term.head].meaning(*parts)


def turns(loop: Loop, placement: Placement) -> list[Placement]:
    return unroll(loop.runs, placement, figure)


class Calculator:
    def __init__(self, span: Any = 1) -> None:
        self._span = span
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
        if term.head in MEASURES:
            figures = [figure(arg, placement) for arg in term.args]
            record = MEASURES[term.head].taking(figures)
            value = record.meaning(*figures)
            size = record.magnitude(self._span, value) if record.magnitude else abs(value)
            return Amount(value, RADIAN if record.unit is Unit.DEGREES else size)
        if term.head == "sides":
            count = np.float64(len(figure(term.args[0], placement)))
            return Amount(count, count)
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
            case "asin" | "acos" | "atan":
                clipped = np.where(np.abs(x) < 1 + 1e-9, np.clip(x, -1, 1), x)
                return Amount(_INVERSES[head](x if head == "atan" else clipped) * RADIAN, RADIAN)
        raise ValueError(f"`{head}` has no meaning on coordinates")
