"""Tells how exact a drawing is, and so how nearly it must show something."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, starmap

from hgrdsl.readers.drawing.measurements import Positions
from hgrdsl.readers.drawing.tolerances import (
    LEAST_EXACT_OFFSET,
    MOST_EXACT_OFFSET,
    ON_SEGMENT,
    TO_SCALE,
)
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.primitives.registry import MEASURES


def slack_of(positions: Positions) -> float:
    """The share of the loose tolerances that the rounding of exact coordinates calls for."""
    places = max(_places(value) for at in positions.values() for value in at)
    span = max(starmap(math.dist, combinations(positions.values(), 2)), default=0) or 1
    return min(max(4 * 10.0**-places / span, LEAST_EXACT_OFFSET), MOST_EXACT_OFFSET) / ON_SEGMENT


def is_to_scale(givens: Iterable[Given], positions: Positions) -> bool:
    """Whether the drawing meets the stated sizes and incidences, more nearly than chance would."""
    points = {name: complex(*at) for name, at in positions.items()}
    checks = list(_checks([given.statement for given in givens], points))
    return any(telling for _, telling in checks) and all(miss < TO_SCALE for miss, _ in checks)


def _checks(statements: list[Term], points: Mapping[str, complex]) -> Iterator[tuple[float, bool]]:
    """Each relative miss, and whether a rough picture on a grid of pixels would fail the check."""
    scales: list[tuple[float, float]] = []
    centres: dict[Term, complex] = {}
    rims: defaultdict[Term, list[complex]] = defaultdict(list)
    for statement in statements:
        match statement:
            case Call("=", (Call("length" | "angle" as kind, names), Fraction() as size)) if (
                size > 0 and points.keys() >= {*names}
            ):
                at = [points[str(name)] for name in names]
                drawn = MEASURES[kind].taking(at).meaning(*at)
                if kind == "angle":
                    yield abs(drawn / size - 1), bool(size % 45)
                else:
                    scales.append((drawn / size, float(size)))
            case Call("center", (str(point), circle)) if point in points:
                centres[circle] = points[point]
            case Call("on", (str(point), circle)) if point in points:
                rims[circle].append(points[point])
    for scale, length in scales[1:]:
        yield abs(scale / (scales[0][0] or math.inf) - 1), length != scales[0][1]
    for circle in centres.keys() & rims.keys():
        radii = [abs(point - centres[circle]) for point in rims[circle]]
        oblique = [p for p in rims[circle] if ((p - centres[circle]) ** 4).imag]
        yield 1 - min(radii) / (max(radii) or 1), len(radii) > 2 and len(oblique) > 1


def _places(value: float) -> int:
    return max(0, -int(Decimal(repr(value)).normalize().as_tuple().exponent))
