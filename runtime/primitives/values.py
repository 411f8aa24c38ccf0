"""The values that names take in a match.

A point or a circle is a number. A line is two of its points, and a polygon is its corners in order.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

Line: TypeAlias = tuple[int, int]
Polygon: TypeAlias = tuple[int, ...]
Figure: TypeAlias = Any
"""Which kind it is follows from the sort that the compiler checked."""
Row: TypeAlias = tuple[Figure, ...]
Binding: TypeAlias = Mapping[str, Figure]

MINOR, MAJOR = -1, -2
RADII, CHORD = -3, -4


class Arc(NamedTuple):
    circle: int
    start: int
    end: int
    through: int
    """A point on it, or `MINOR` or `MAJOR`."""


class Sector(NamedTuple):
    arc: Arc
    closed_by: int = RADII
    """Closed by its `CHORD` instead, it is a circular segment."""


UNKNOWN = "unknown"


class Quantity(NamedTuple):
    """A measure and the figures that it is taken of, or `UNKNOWN` and a name."""

    kind: str
    of: Row


def points_of(value: Figure) -> set[int]:
    """The points and circles that a value mentions."""
    if isinstance(value, int):
        return {value} if value >= 0 else set()
    return {point for part in value for point in points_of(part)}
