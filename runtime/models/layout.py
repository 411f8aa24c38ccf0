"""Lets models stand in for a sketch which is missing, or which has misled.

They settle an order, a side or a root, as a sketch would, and never supply a value.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from hgrdsl.runtime.hologram.setup import Layout, Setup
from hgrdsl.runtime.ir.problem import Given, Position
from hgrdsl.runtime.ir.terms import Call, call
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.margins import MODEL_DEGREES, TOO_CLOSE_DEGREES
from hgrdsl.runtime.thresholds.precision import AGREEMENT

Positions = Mapping[str, Position]

DRAWING_UNUSED = "no figure that fits the givens has the drawing's orders, so it is not used"


def undrawn_setup(setup: Setup) -> Setup:
    return setup.of_problem(replace(setup.problem.assuming(()), positions={}))


def lacks_positions(setup: Setup) -> bool:
    points = setup.resolved.named(Sort.POINT)
    return len(points) > 2 and not setup.problem.positions.keys() >= set(points)


def drawn_as(setup: Setup, figure: Positions, rounding: float) -> Setup:
    """The setup with one model in place of its sketch. `rounding` is as in `Models`."""
    margin = TOO_CLOSE_DEGREES if rounding > AGREEMENT else MODEL_DEGREES
    layout = layout_of(setup, [figure], margin)
    drawn = setup.of_problem(replace(setup.problem, positions=figure, pictured=False))
    return replace(drawn, layout=layout)


def layout_of(setup: Setup, figures: Sequence[Positions], margin: float) -> Layout:
    orders = (
        Given(order, "{1} must lie on {0}{2}".format(*order.args))
        for order in _unsaid_orders(setup)
        if all(_within(figure, *map(str, order.args)) for figure in figures)
    )
    return Layout(figures, tuple(orders), margin)


def _unsaid_orders(setup: Setup) -> Iterator[Call]:
    hologram = setup.build().hologram
    lines = hologram.facts.lines
    for triple in (t for points in lines.points.values() for t in permutations(points, 3)):
        a, middle, b = (hologram.names[point] for point in triple)
        if a < b and triple not in lines.betweens:
            yield call("between", a, middle, b)


def _within(figure: Positions, a: str, middle: str, b: str) -> bool:
    whole = math.dist(figure[a], figure[b])
    return max(math.dist(figure[middle], figure[end]) for end in (a, b)) < whole
