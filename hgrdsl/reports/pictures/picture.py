"""What a picture holds. Positions are complex numbers, with y running up."""

import cmath
import math
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

Stroke: TypeAlias = tuple[complex, complex]
Corner: TypeAlias = tuple[complex, complex, complex]


class Bow(NamedTuple):
    """An arc, which runs anticlockwise. Its start and sweep are in degrees."""

    centre: complex
    radius: float
    start: float = 0
    sweep: float = 360

    def at(self, share: float) -> complex:
        return self.centre + cmath.rect(self.radius, math.radians(self.start + share * self.sweep))


@dataclass
class Layer:
    """What one step of a solution adds to a figure, and what it speaks of."""

    added: list[Stroke] = field(default_factory=list)
    new_points: list[str] = field(default_factory=list)
    right_angles: list[Corner] = field(default_factory=list)
    points: list[complex] = field(default_factory=list)
    segments: list[Stroke] = field(default_factory=list)
    angles: list[Corner] = field(default_factory=list)
    arcs: list[Bow] = field(default_factory=list)


@dataclass
class Picture:
    points: dict[str, complex] = field(default_factory=dict)
    segments: list[Stroke] = field(default_factory=list)
    added: list[Stroke] = field(default_factory=list)
    """Drawn dashed."""
    circles: dict[str, Bow] = field(default_factory=dict)
    arcs: list[Bow] = field(default_factory=list)
    """Drawn heavy."""
    right_angles: list[Corner] = field(default_factory=list)
    equal_segments: list[list[Stroke]] = field(default_factory=list)
    equal_angles: list[list[Corner]] = field(default_factory=list)
    parallels: list[list[Stroke]] = field(default_factory=list)
    lengths: list[tuple[Stroke, str]] = field(default_factory=list)
    angles: list[tuple[Corner, str]] = field(default_factory=list)
    arc_measures: list[tuple[Bow, str]] = field(default_factory=list)
    coordinates: dict[str, dict[str, str]] = field(default_factory=dict)
    """For a point, what is written of its `x` and its `y`."""
    layers: list[Layer] = field(default_factory=list)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def distance(point: complex, a: complex, b: complex) -> float:
    along = min(1, max(0, ((point - a) / (b - a)).real)) if a != b else 0
    return abs(point - a - along * (b - a))


def bow_of(corner: Corner, radius: float) -> Bow:
    """The arc that marks an angle."""
    a, vertex, b = corner
    sweep = cmath.phase(unit(b - vertex) / unit(a - vertex))
    start = cmath.phase((a if sweep > 0 else b) - vertex)
    return Bow(vertex, radius, math.degrees(start), math.degrees(abs(sweep)))
