"""Models that stand in for a sketch which is missing, or which has misled.

Nobody drew them, so they settle an order, a side or a root only where all of them agree, and they
never supply a value.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations

from hgrdsl.runtime.hologram.setup import Layout, Setup
from hgrdsl.runtime.ir.problem import Given, Position
from hgrdsl.runtime.ir.terms import call
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.margins import MODEL_DEGREES, TOO_CLOSE_DEGREES
from hgrdsl.runtime.thresholds.precision import AGREEMENT

FORCED = "order and sides are those shared by all sampled figures that fit the givens"


def lacks_positions(setup: Setup) -> bool:
    points = setup.resolved.named(Sort.POINT)
    return len(points) > 2 and not setup.problem.positions.keys() >= set(points)


def laid_out(setup: Setup, finder: ModelFinder) -> Setup | None:
    """The setup with a layout, if there are models enough for one."""
    models = finder.models(setup.assumptions)
    if not models or not models.can_agree:
        return None
    from hgrdsl.runtime.models.models import positions_in

    figures, hologram = positions_in(models.figures), setup.build().hologram
    lines, orders = hologram.facts.lines, []
    for triple in (t for points in lines.points.values() for t in permutations(points, 3)):
        a, middle, b = (hologram.names[point] for point in triple)
        unsaid = a < b and triple not in lines.betweens
        if unsaid and all(_within(figure, a, middle, b) for figure in figures):
            orders.append(Given(call("between", a, middle, b), f"{middle} must lie on {a}{b}"))
    margin = TOO_CLOSE_DEGREES if models.rounding > AGREEMENT else MODEL_DEGREES
    return replace(setup, layout=Layout(figures, tuple(orders), margin))


def _within(figure: Mapping[str, Position], a: str, middle: str, b: str) -> bool:
    whole = math.dist(figure[a], figure[b])
    return max(math.dist(figure[middle], figure[end]) for end in (a, b)) < whole
