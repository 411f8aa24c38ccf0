"""The loci that concyclic points, signed ratios, distances from lines and coordinates give."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import TypeAlias

import numpy as np

from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.models.compass.curves import Curve, Straight, unit
from hgrdsl.runtime.models.evaluation import Calculator, figure
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.plane import Circle, circle_through

Curves: TypeAlias = Callable[[Placement], Sequence[Curve]]

ANGLES = ("angle", "signed_angle", "directed_angle")
"""Each is built both ways round, and the statement then keeps the way that it means."""
_MOST_TRIPLES = 20


def on_each_circle(points: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Each of some concyclic points, followed by three others that fix the circle."""
    for point in points:
        triples = combinations([other for other in points if other != point], 3)
        yield from ((point, *triple) for triple in islice(triples, _MOST_TRIPLES))


def on_circle(rim: Sequence[str]) -> Curves:
    return lambda at: [circle_through(*(at[name] for name in rim))]


def dividing(points: Sequence[str], ratio: Term) -> dict[str, Curves]:
    """For each point of a signed ratio, where the others put it. Off their line it has a curve."""
    a, p, b = points

    def first(at: Placement) -> list[Curve]:
        step = at[b] - at[p]
        return [Straight(at[p] - amount(ratio, at) * step, 1j * unit(step))]

    def middle(at: Placement) -> list[Curve]:
        return [_on_diameter(at[b], (at[a] - at[b]) / (1 + amount(ratio, at)))]

    def last(at: Placement) -> list[Curve]:
        return [_on_diameter(at[p], (at[p] - at[a]) / amount(ratio, at))]

    return {a: first, p: middle, b: last}


def at_distance(line: Term, distance: Term) -> Curves:
    def parallels(at: Placement) -> list[Curve]:
        a, b = figure(line, at)
        across = 1j * unit(b - a) * amount(distance, at)
        return [Straight(a + side * across, unit(b - a)) for side in (1, -1)]

    return parallels


def at_coordinate(axis: str, coordinate: Term) -> Curves:
    def line(at: Placement) -> list[Curve]:
        value = amount(coordinate, at)
        one = np.ones_like(value, complex)
        return [Straight(value * one, 1j * one) if axis == "x" else Straight(1j * value, one)]

    return line


def _on_diameter(end: Array, diameter: Array) -> Circle:
    return Circle(end + diameter / 2, abs(diameter) / 2)


def amount(term: Term, placement: Placement) -> Array:
    return np.asarray(Calculator().amount(term, placement).value)
