"""Places labels clear of the ink and of each other. Positions are in pixels."""

import cmath
import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from hgrdsl.reports.pictures.picture import Bow, Stroke, unit

_CELL = 3
_NARROW = " .,()1il'°/"


class Label(NamedTuple):
    text: str
    at: complex
    """Its middle."""
    reach: complex
    """From its middle to a corner."""


def reach_of(text: str, size: float) -> complex:
    ems = sum(0.36 if c in _NARROW else 0.74 if c.isupper() or c in "=+−×" else 0.62 for c in text)
    return complex(ems * size / 2 + 1, size * 0.45 + 1)


class Sheet:
    """Knows which cells of the page are inked or lettered."""

    def __init__(self) -> None:
        self.labels: list[Label] = []
        self._costs: dict[tuple[int, int], int] = {}

    def ink(self, *path: complex) -> None:
        for a, b in pairwise(path):
            steps = math.ceil(abs(b - a) / _CELL * 2) or 1
            for at in (a + (b - a) * step / steps for step in range(steps + 1)):
                self._costs[int(at.real // _CELL), int(at.imag // _CELL)] = 4

    def letter(self, text: str, reach: complex, places: Iterable[tuple[complex, float]]) -> Label:
        """Takes the clearest of some places, each of which comes with its own drawback."""

        def cost(place: tuple[complex, float]) -> float:
            return place[1] + sum(self._costs.get(cell, 0) for cell in _cells(place[0], reach))

        label = Label(text, min(places, key=cost)[0], reach)
        self._costs |= dict.fromkeys(_cells(label.at, reach + 1 + 1j), 20)
        self.labels.append(label)
        return label


def around(point: complex, reach: complex, middle: complex) -> Iterator[tuple[complex, float]]:
    outward = unit(point - middle)
    for gap, turn in product((4, 8, 13), range(24)):
        way = cmath.rect(1, turn * math.tau / 24)
        yield point + way * (gap + _extent(reach, way)), gap / 2 - (way / outward).real


def beside(stroke: Stroke, reach: complex, middle: complex) -> Iterator[tuple[complex, float]]:
    a, b = stroke
    normal = unit(b - a) * 1j
    for side, gap, share in product(
        (normal, -normal), (4, 9, 15), (0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3)
    ):
        inward = (((a + b) / 2 - middle) / side).real < 0
        at = a + (b - a) * (0.5 + share) + side * (gap + _extent(reach, side))
        yield at, gap / 2 + 20 * abs(share) + 2 * inward


def along(circle: Bow, reach: complex) -> Iterator[tuple[complex, float]]:
    """Just outside the rim, and best in a corner of the frame."""
    for turn in range(24):
        way = cmath.rect(1, (turn + 3) * math.tau / 24)
        yield circle.centre + way * (circle.radius + 3 + _extent(reach, way)), turn % 6 + turn / 24


def within(angle: Bow, reach: complex) -> Iterator[tuple[complex, float]]:
    for gap, share in product(range(2, 110, 4), (0.5, 0.35, 0.65, 0.2, 0.8)):
        way = unit(angle.at(share) - angle.centre)
        yield angle.at(share) + way * (gap + _extent(reach, way)), gap / 3 + 14 * abs(share - 0.5)


def outside(angle: Bow, reach: complex) -> Iterator[tuple[complex, float]]:
    """For an angle too narrow for its label, which then needs a leader."""
    for gap, turn in product((22, 34), range(16)):
        way = cmath.rect(1, turn * math.tau / 16)
        yield angle.at(0.5) + way * (gap + _extent(reach, way)), 24 + gap / 3


def leader(label: Label, angle: Bow) -> Stroke | None:
    inside = (math.degrees(cmath.phase(label.at - angle.centre)) - angle.start) % 360 < angle.sweep
    way = unit(angle.at(0.5) - label.at)
    edge = min(
        label.reach.real / (abs(way.real) or 1e-9), label.reach.imag / (abs(way.imag) or 1e-9)
    )
    return None if inside else (label.at + way * edge, angle.at(0.5))


def _extent(reach: complex, way: complex) -> float:
    return abs(reach.real * way.real) + abs(reach.imag * way.imag)


def _cells(at: complex, reach: complex) -> Iterator[tuple[int, int]]:
    low, high = (at - reach) / _CELL, (at + reach) / _CELL
    columns = range(math.floor(low.real), math.floor(high.real) + 1)
    return product(columns, range(math.floor(low.imag), math.floor(high.imag) + 1))
