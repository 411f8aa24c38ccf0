"""Where to lay the axes on a figure. No measure but a coordinate depends on that."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Any

import numpy as np

from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, is_anchored
from hgrdsl.runtime.models.conditions import Conditions, span_of
from hgrdsl.runtime.models.evaluation import Calculator
from hgrdsl.runtime.primitives.plane import Circle
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.thresholds.precision import AGREEMENT

_FLAT = 1e-7
_OF_ANY_DEGREE = Fraction(-1000)
"""That of zero."""


@dataclass(frozen=True)
class Frame:
    placement: Mapping[str, Any]
    """One figure, with its circles and unknowns."""
    fixed: Mapping[Term, Fraction]
    """The coordinates that the choice of axes settles."""
    axis: tuple[str, ...] = ()
    """The origin, and a point of the x-axis. It is empty if the problem has its own."""

    def size_of(self, expression: Term) -> float:
        with np.errstate(all="ignore"):
            return float(Calculator().amount(expression, self.placement).value)

    def shows(self, statement: Term) -> bool:
        batch = {name: _as_batch(value) for name, value in self.placement.items()}
        with np.errstate(all="ignore"):
            conditions = Conditions(span_of(batch))
            conditions.add(statement, batch)
            return bool(conditions.error()[0] < AGREEMENT)


def frame_on(
    axis: Sequence[str], figure: Mapping[str, Any], terms: Sequence[Term], is_claim: bool
) -> Frame:
    """`terms` are the givens, written out, and then the target, or what a claim says is zero."""
    if not axis:
        return Frame(figure, {})
    origin, second = axis
    step, zero = figure[second] - figure[origin], Fraction(0)
    fixed: dict[Term, Fraction] = {call("x", origin): zero, call("y", origin): zero}
    fixed[call("y", second)] = zero
    if is_free := (is_claim or _degree(terms[-1]) == 0) and None not in map(_degree, terms):
        fixed[call("x", second)] = Fraction(1)
    factor = (1 if is_free else abs(step)) / step
    heights = [((at - figure[origin]) * factor).imag for at in _points(figure).values()]
    is_flipped = sum(heights) < 0 and not _has_a_sense(terms)

    def moved(value: Any) -> Any:
        if isinstance(value, Circle):
            return Circle(moved(value.center), value.radius * abs(factor))
        if not isinstance(value, complex):
            return value
        at = (value - figure[origin]) * factor
        return at.conjugate() if is_flipped else at

    return Frame({name: moved(value) for name, value in figure.items()}, fixed, (origin, second))


def axes_for(figure: Mapping[str, Any], terms: Sequence[Term]) -> list[tuple[str, ...]]:
    """The likeliest to give short equations come first."""
    points = _points(figure)
    if len(points) < 2 or is_anchored(*terms):
        return [()]
    parts = [part for term in terms for part in calls_in(term)]
    uses = Counter(name for part in parts for name in part.args if isinstance(name, str))
    measured = {
        frozenset(names_in(part))
        for part in parts
        if part.head == "=" and len(names_in(part)) == 2 and "length" in map(head_of, part.args)
    }
    joined = {frozenset(names_in(part)) for part in parts if part.head in ("segment", "length")}

    def merit(axis: tuple[str, ...]) -> float:
        origin, second = (points[name] for name in axis)
        spots = {name: (at - origin) / (second - origin) for name, at in points.items()}
        zeros = sum(
            ((abs(at.real) < _FLAT) + (abs(at.imag) < _FLAT)) * (3 + uses[name])
            for name, at in spots.items()
        )
        return float(zeros + 8 * (frozenset(axis) in measured) + 3 * (frozenset(axis) in joined))

    ranked = sorted(permutations(points, 2), key=merit, reverse=True)
    # The same line from its other end is seldom much better.
    return _first_of_each(ranked)


def _first_of_each(axes: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    first: dict[frozenset[str], tuple[str, ...]] = {}
    for axis in axes:
        first.setdefault(frozenset(axis), axis)
    return list(first.values())


def _points(figure: Mapping[str, Any]) -> dict[str, complex]:
    return {name: at for name, at in figure.items() if isinstance(at, complex)}


def _as_batch(value: Any) -> Any:
    return Circle(*map(_as_batch, value)) if isinstance(value, Circle) else np.array([value])


def _has_a_sense(terms: Sequence[Term]) -> bool:
    heads = {part.head for term in terms for part in calls_in(term)}
    return "counterclockwise" in heads or any(
        MEASURES[h].first.signed for h in heads & MEASURES.keys()
    )


def _degree(term: Term) -> Fraction | None:
    """The power of the figure's scale by which it grows, or `None` if there is no such power."""
    if not isinstance(term, Call):
        return _OF_ANY_DEGREE if term == 0 else Fraction(0)
    if term.head in MEASURES:
        return Fraction(MEASURES[term.head].first.unit.value[0])
    degrees = [degree for arg in term.args if (degree := _degree(arg)) is not None]
    if len(degrees) < len(term.args):
        return None
    match term.head, degrees:
        case "*" | "/", [left, right]:
            return left + right if term.head == "*" else left - right
        case "^", [base, _]:
            return base * term.args[1] if isinstance(term.args[1], Fraction) else base and None
        case "sqrt", [base]:
            return base / 2
        case head, _ if head in ("+", "-", "abs", "negative", *COMPARISONS):
            distinct = {*degrees} - {_OF_ANY_DEGREE} or {Fraction(0)}
            return None if len(distinct) > 1 else distinct.pop() * (head not in COMPARISONS)
    return None if any(degrees) else Fraction(0)
