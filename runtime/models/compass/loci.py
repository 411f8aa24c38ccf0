"""What the statements say of each point, number and line, once certain others are placed.

A point gets a locus, a number a value, and a line a direction. Each may have a few alternatives.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

import numpy as np

from hgrdsl.runtime.ir.terms import Call, Term, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.models.compass.curves import Straight, at_ratio, seeing, unit
from hgrdsl.runtime.models.compass.places import (
    ANGLES,
    amount,
    at_coordinate,
    at_distance,
    dividing,
    on_circle,
    on_each_circle,
)
from hgrdsl.runtime.models.compass.reduction import Circles, corresponding_parts, isolated, lines_in
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.plane import RADIAN, Circle

_MOST_PAIRED = 6
"""Of the points on one line or circle, only so many are tried in pairs."""


class Locus(NamedTuple):
    needs: frozenset[str]
    alternatives: Callable[[Placement], Sequence[Any]]
    anchors: frozenset[Hashable] = frozenset()
    """Two loci with an anchor in common, such as two circles about one point, fix nothing."""
    is_round: bool = False
    source: Call | None = None


class Loci:
    def __init__(self, statements: Sequence[Call], circles: Circles) -> None:
        self.of: defaultdict[str, list[Locus]] = defaultdict(list)
        self._circles = circles
        lines = lines_in(map(circles.reduced, statements))
        self._collinear = {pair: line for line in lines for pair in permutations(line, 2)}
        self._points_on: dict[str, tuple[str, ...]] = {}
        for line in lines:
            self._direction(*line[:2])
        self._rims = [
            (center, [names_in(s)[0] for s in statements if s.head == "on" and s.args[1] == name])
            for name, (center, _) in circles.parts.items()
        ]
        for statement in statements:
            self._source = statement
            self._add(circles.reduced(statement))
        for center, rim in self._rims:
            for a, b in combinations(rim[:_MOST_PAIRED], 2):
                self._add_ratio(center, a, b, 1)

    def _add(self, statement: Term) -> None:
        match statement:
            case Call("parallel" | "perpendicular" as head, [one, other]):
                first, second = (self._direction(*names_in(line)) for line in (one, other))
                self._add_turn(first, second, Fraction(0 if head == "parallel" else 90))
            case Call("similar" | "congruent"):
                for equation in corresponding_parts(statement):
                    self._add(equation)
            case Call("concyclic"):
                for point, *rim in on_each_circle(names_in(statement)):
                    self._note(point, rim, on_circle(rim), [frozenset(names_in(statement))], True)
            case Call("=", sides):
                quantities = quantities_in(statement)
                for side, other in (sides, sides[::-1]):
                    for quantity in quantities_in(side):
                        value = quantities.count(quantity) == 1 and isolated(quantity, side, other)
                        if value is not False and value is not None:
                            self._add_value(quantity, value)

    def _add_value(self, quantity: Term, value: Term) -> None:
        match quantity:
            case str():
                self._note(quantity, [value], lambda at: [amount(value, at)])
            case Call("length", [str(a), str(b)]) if a != b:
                self._add_distance(a, b, value)
                self._add_distance(b, a, value)
            case Call("x" | "y" as axis, [str(point)]):
                self._note(point, [value], at_coordinate(axis, value), [axis])
            case Call("signed_ratio") if len(points := names_in(quantity)) == 3:
                for point, curves in dividing(points, value).items():
                    self._note(point, [*{*points} - {point}, value], curves, [quantity])
            case Call("distance", [str(point), line]):
                self._note(point, [line, value], at_distance(line, value), [("beside", line)])
            case Call(head, [str(a), str(vertex), str(b)]) if head in ANGLES and a != vertex != b:
                arms = self._direction(vertex, a), self._direction(vertex, b)
                self._add_turn(*arms, value)
                if head_of(value) == "angle" and len(corner := names_in(value)) == 3:
                    self._add_halving({*arms}, {self._direction(corner[1], p) for p in corner[::2]})

    def _add_distance(self, point: str, center: str, value: Term) -> None:
        if point not in self._circles.needed_for(value):
            self._note(
                point,
                [center, value],
                lambda at: [Circle(at[center], amount(value, at))],
                [("about", center)],
                is_round=True,
            )
            return
        match quantities_in(value):
            case [Call("length", ends)] if len(others := {*ends} - {point, center}) == 1:
                other = str(others.pop())
                lengths = amount(value, {point: 0j, other: np.array([1.0, 2, 3]), center: 9j})
                if lengths[0] > 0 and np.allclose(lengths / lengths[0], [1, 2, 3]):
                    self._add_ratio(point, center, other, float(lengths[0]))

    def _add_ratio(self, point: str, a: str, b: str, ratio: float) -> None:
        anchor = ("ratio", frozenset((a, b)))
        self._note(point, [a, b], lambda at: [at_ratio(at[a], at[b], ratio)], [anchor], ratio != 1)

    def _add_turn(self, one: str, other: str, degrees: Term) -> None:
        """The lines meet at this angle, one way or the other."""
        if one == other:
            return

        def turns(at: Placement) -> list[Array]:
            turn = np.exp(1j * amount(degrees, at) / RADIAN)
            return [turn] if (abs((turn * turn).imag) < 1e-12).all() else [turn, turn.conjugate()]

        def add_direction(line: str, known: str) -> None:
            self._note(line, [known, degrees], lambda at: [at[known] * t for t in turns(at)])

        def add_vertex(vertex: str, a: str, b: str) -> None:
            def circles(at: Placement) -> list[Circle]:
                return [seeing(at[a], at[b], turn) for turn in turns(at)]

            # Where the three points lie on one circle, the locus is that circle again.
            anchors: list[Hashable] = [frozenset((one, other))]
            anchors += (("about", center) for center, rim in self._rims if {vertex, a, b} <= {*rim})
            self._note(vertex, [a, b, degrees], circles, anchors, is_round=True)

        add_direction(one, other)
        add_direction(other, one)
        ours, theirs = self._points_on[one], self._points_on[other]
        for vertex in (point for point in ours if point in theirs and degrees not in (0, 180)):
            for a, b in product(ours[:_MOST_PAIRED], theirs[:_MOST_PAIRED]):
                add_vertex(vertex, a, b)

    def _add_halving(self, arms: set[str], other_arms: set[str]) -> None:
        """Equal angles that share one line."""
        if len(arms ^ other_arms) == 2 and len(arms & other_arms) == 1:
            [shared], (a, b) = arms & other_arms, sorted(arms ^ other_arms)
            self._note(shared, [a, b], lambda at: [np.sqrt(s * at[a] * at[b]) for s in (1, -1)])

    def _direction(self, *points: str) -> str:
        """The name of the direction of the line through two points."""
        line = self._collinear.get((points[0], points[-1])) or tuple(sorted(points))
        name = " ".join(("line", *line))
        if name in self._points_on:
            return name
        self._points_on[name] = line

        def through(known: str, sought: str) -> Locus:
            anchors = frozenset(("through", point) for point in line if point != sought)
            needs = frozenset((known, name))
            return Locus(needs, lambda at: [Straight(at[known], at[name])], anchors)

        def joining(a: str, b: str) -> Locus:
            return Locus(frozenset((a, b)), lambda at: [unit(at[b] - at[a])])

        self.of[name] += (joining(a, b) for a, b in combinations(line, 2))
        for point, other in permutations(line, 2):
            self.of[point].append(through(other, point))
        return name

    def _note(
        self,
        name: str,
        terms: Iterable[Term],
        alternatives: Callable[[Placement], Sequence[Any]],
        anchors: Iterable[Hashable] = (),
        is_round: bool = False,
    ) -> None:
        if name not in (needs := self._circles.needed_for(*terms)):
            locus = Locus(needs, alternatives, frozenset(anchors), is_round, self._source)
            self.of[name].append(locus)
