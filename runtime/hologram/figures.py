"""The values that names take in a match.

A point or a circle is a number. A line is two of its points, and a polygon is its corners in order.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.terms import Call, Run, Term

T = TypeVar("T")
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


def figure(term: Term, binding: Binding) -> Figure:
    if isinstance(term, str):
        return binding[term]
    assert isinstance(term, Call)
    parts = figures(term, binding)
    match term.head:
        case "minor_arc" | "major_arc":
            through = MINOR if term.head == "minor_arc" else MAJOR
            return Arc(parts[2], min(parts[:2]), max(parts[:2]), through)
        case "arc":
            return Arc(parts[3], min(parts[0], parts[2]), max(parts[0], parts[2]), parts[1])
        case "sector" | "circular_segment":
            return Sector(parts[0], RADII if term.head == "sector" else CHORD)
        case "circle":
            return parts[0]
        case _:
            return parts


def figures(call: Call, binding: Binding) -> Row:
    """The values of a call's arguments."""
    return tuple([binding[arg] if type(arg) is str else figure(arg, binding) for arg in call.args])


def points_of(value: Figure) -> set[int]:
    """The points and circles that a value mentions."""
    if isinstance(value, int):
        return {value} if value >= 0 else set()
    return {point for part in value for point in points_of(part)}


def sides_of(polygon: tuple[T, ...]) -> Iterator[tuple[T, T]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def unroll(
    runs: tuple[Run, ...], binding: Binding, corners_of: Callable[[Term, Binding], Figure] = figure
) -> list[Binding]:
    """The binding for each turn of a loop; with no runs, just the binding itself."""
    if not runs:
        return [binding]
    polygons = [corners_of(run.polygon, binding) for run in runs]
    size = len(polygons[0])
    if any(len(polygon) != size for polygon in polygons):
        raise UndefinedError("polygons of different sizes cannot be walked in step")
    return [
        dict(binding)
        | {
            name: polygon[(start + offset) % size]
            for run, polygon in zip(runs, polygons, strict=True)
            for offset, name in enumerate(run.corners)
        }
        for start in range(size)
    ]
