"""Orders and sides of a figure, and drawings that are faithful to them."""

from itertools import combinations
from random import Random

from benchmarks.soundness.families import Family
from benchmarks.soundness.geometry import FLAT, Figure, bend, dot, polar

MODES = ("true", "distorted", "none")
PLACES = 4
LEAST_GAP = 20 * 10**-PLACES
LEAST_MARGIN = 2e-4
PLAIN_MARGIN = 0.04


def _bends(figure: Figure) -> list[float]:
    return [bend(*triple) for triple in combinations(figure.values(), 3)]


def _off_circle(figure: Figure) -> list[float]:
    if "O" not in figure:
        return []
    radius = abs(figure["A"] - figure["O"])
    return [abs(point - figure["O"]) / radius - 1 for point in figure.values()]


def _sign(margin: float) -> int:
    return (margin > FLAT) - (margin < -FLAT)


def orientations(figure: Figure) -> list[object]:
    """For each three points, how they turn, or else which of them is in the middle."""
    return [
        _sign(bend(a, b, c)) or (dot(b - a, c - a) < 0, dot(a - b, c - b) < 0)
        for a, b, c in combinations(figure.values(), 3)
    ]


def arrangement(figure: Figure) -> list[object]:
    """The orientations, and whether each point is inside the circle, on it or outside."""
    return [*orientations(figure), *map(_sign, _off_circle(figure))]


def is_legible(figure: Figure) -> bool:
    """Whether rounded coordinates still show plainly what is not on a line or on the circle."""
    for a, b, c in combinations(figure.values(), 3):
        margin, longest = abs(bend(a, b, c)), max(abs(a - b), abs(b - c), abs(c - a))
        if margin > FLAT and margin < max(LEAST_MARGIN, LEAST_GAP / longest):
            return False
    if any(abs(a - b) < 10 * LEAST_GAP for a, b in combinations(figure.values(), 2)):
        return False
    return not any(FLAT < abs(margin) < 2 * LEAST_MARGIN for margin in _off_circle(figure))


def distorted(family: Family, parameters: list[float], sign: int, random: Random) -> Figure | None:
    """Another figure of the family, also stretched if it has no circle.

    It has the true arrangement, and brings no point misleadingly near a line or the circle.
    """
    true = family.figure(parameters, sign)
    wanted = arrangement(true)
    least = [min(abs(m) / 2, PLAIN_MARGIN) - FLAT for m in _bends(true) + _off_circle(true)]
    for spread in (0.3, 0.3, 0.2, 0.2, 0.1, 0.1, 0.05):
        figure = family.figure([p + random.uniform(-spread, spread) for p in parameters], sign)
        if "O" not in figure and random.random() < 0.6:
            stretch = polar(random.uniform(0.03, 0.15), random.uniform(0, 360))
            figure = {name: p + stretch * p.conjugate() for name, p in figure.items()}
        margins = zip(_bends(figure) + _off_circle(figure), least, strict=True)
        if arrangement(figure) == wanted and all(abs(m) >= bound for m, bound in margins):
            return figure
    return None


def positions(figure: Figure, random: Random) -> dict[str, tuple[float, float]]:
    """The figure as typed coordinates, turned and perhaps mirrored."""
    turn = polar(1, random.choice((0, random.uniform(0, 360), random.uniform(0, 360))))
    mirrored = random.random() < 0.5
    moved = {name: turn * (p.conjugate() if mirrored else p) for name, p in figure.items()}
    return {n: (round(p.real, PLACES) + 0, round(p.imag, PLACES) + 0) for n, p in moved.items()}
