"""Figures sampled from a problem's givens, to stand in for a drawing.

Nobody drew these figures, so they settle an order or a side only where all of them agree, and they
never supply a value.
"""

import math
from collections.abc import Mapping
from itertools import permutations

from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.hologram.setup import Layout, Setup
from hgrdsl.runtime.ir.problem import Given, Position
from hgrdsl.runtime.ir.terms import call
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.budgets import MOST_POINTS_TO_LAY_OUT
from hgrdsl.runtime.thresholds.precision import FEWEST_FOR_CONSENSUS

FORCED = "order and sides are those shared by all sampled figures that fit the givens"


def lacks_positions(setup: Setup) -> bool:
    points = setup.resolved.named(Sort.POINT)
    placed = setup.problem.positions.keys() >= set(points)
    return 2 < len(points) <= MOST_POINTS_TO_LAY_OUT and not placed


def lay_out(setup: Setup) -> tuple[Layout, list[float]] | None:
    """The layout, and what the target measures in each of its figures."""
    with off_the_clock():
        from hgrdsl.runtime.models.fitting import figures_to_scale

    figures, targets = figures_to_scale(setup)
    if len(figures) < FEWEST_FOR_CONSENSUS:
        return None
    hologram = setup.build().hologram
    lines, orders = hologram.facts.lines, []
    for triple in (t for points in lines.points.values() for t in permutations(points, 3)):
        a, middle, b = (hologram.names[point] for point in triple)
        unsaid = a < b and triple not in lines.betweens
        if unsaid and all(_within(figure, a, middle, b) for figure in figures):
            orders.append(Given(call("between", a, middle, b), f"{middle} must lie on {a}{b}"))
    return Layout(figures, tuple(orders)), targets


def _within(figure: Mapping[str, Position], a: str, middle: str, b: str) -> bool:
    whole = math.dist(figure[a], figure[b])
    return max(math.dist(figure[middle], figure[end]) for end in (a, b)) < whole
