"""What a drawing plainly shows and nobody stated. Each such fact is listed as an assumption."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from hgrdsl.readers.sketch import Names, Sketch
from hgrdsl.runtime.hologram.drawing import Position
from hgrdsl.runtime.problem import Given
from hgrdsl.runtime.terms import call, calls_in

ON_SEGMENT = 0.018
"""How far off a segment a point on it may be drawn, as a fraction of the figure's span."""
MOST_BEND_DEGREES = 9.5


def with_appearances(givens: Sequence[Given], positions: Mapping[str, Position]) -> list[Given]:
    """The givens, and then the points that are drawn on a segment."""
    found = list(givens)
    while new := list(_points_on_segments(found, positions)):
        found += new
    return found


def _points_on_segments(givens: list[Given], positions: Mapping[str, Position]) -> Iterator[Given]:
    sketch = Sketch((given.statement for given in givens), positions)
    used = {name for g in givens for part in calls_in(g.statement) for name in part.args}
    placed = {name: at for name, at in sorted(positions.items()) if name in used}
    span = max((math.dist(*ends) for ends in combinations(placed.values(), 2)), default=0)
    tolerance = ON_SEGMENT * span
    for line in sketch.lines():
        ends = [name for name in line if name in placed]
        if len(ends) < 2:
            continue
        a, b = max(
            combinations(ends, 2), key=lambda pair: math.dist(*map(placed.__getitem__, pair))
        )
        for point, at in placed.items():
            if point in line or _offset(at, placed[a], placed[b]) > tolerance:
                continue
            apart = all(math.dist(at, placed[other]) > 2 * tolerance for other in ends)
            straight = (sketch.drawn_angle(a, point, b) or 0) >= 180 - MOST_BEND_DEGREES
            statement = call("between", a, point, b)
            new = all(given.statement != statement for given in givens)
            if apart and straight and new and not _said_to_be_off(point, line, sketch):
                yield Given(statement, f"{point} lies on {a}{b}, as drawn", assumed=True)


def _offset(point: Position, a: Position, b: Position) -> float:
    cross = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return abs(cross) / (math.dist(a, b) or 1)


def _said_to_be_off(point: str, line: Names, sketch: Sketch) -> bool:
    """Whether the givens make a corner of the point and two of the line's, however flat."""
    corners = sketch.written("angle") + [
        (polygon[i - 2], polygon[i - 1], corner)
        for polygon in sketch.named_polygons
        for i, corner in enumerate(polygon)
    ]
    across = [names for head in ("parallel", "perpendicular") for names in sketch.written(head)]
    return any(point in names and len({*names} & {*line}) == 2 for names in corners) or any(
        point in names and len({*names} - {*line}) == 1 for names in across
    )
