"""Holds the givens against the drawing: what it shows unstated, and what it flatly denies.

Tolerances are fractions of the figure's span, fitted to the 270 pixels of a typical diagram.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from hgrdsl.readers.sketch import Names, Sketch
from hgrdsl.runtime.hologram.drawing import Position
from hgrdsl.runtime.problem import Given
from hgrdsl.runtime.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.theorem import BUNDLED

ON_SEGMENT = 5 / 270
OFF_LINE = 10 / 270
MOST_BEND_DEGREES = 9.5
MOST_TILT_DEGREES = 5.0

Positions = Mapping[str, Position]


def with_appearances(givens: Sequence[Given], positions: Positions) -> list[Given]:
    """The givens, and as assumptions the points drawn on a segment and the lines drawn tangent."""
    used = {name for g in givens for part in calls_in(g.statement) for name in part.args}
    ruler = _Ruler({name: at for name, at in sorted(positions.items()) if name in used})
    found = list(givens)
    while True:
        sketch = Sketch((given.statement for given in found), positions)
        known = {given.statement for given in found}
        new = (g for g in _points_on_segments(sketch, ruler) if g.statement not in known)
        if (given := next(new, None)) is None:
            return found + list(_tangents(sketch))
        found.append(given)


def off_their_lines(
    givens: Sequence[Given], positions: Positions, warnings: list[str]
) -> set[Term]:
    """The `between` statements that would merge lines which are drawn well apart.

    Two spurious points close together, such as a right-angle mark's corners, can otherwise fuse a
    whole figure into one line. A lone statement is kept, since the position may be the error.
    """
    ruler = _Ruler(positions)
    stated = {names_in(g.statement): g for g in givens if head_of(g.statement) == "between"}
    lines: list[set[str]] = []
    refused: set[Term] = set()
    # Long, straight triples first: they fix where each line really runs.
    for triple in sorted(stated, key=lambda t: (ruler.spread(t) > OFF_LINE, -ruler.shortest(t))):
        given = stated[triple]
        merged, others = _merged(set(triple), lines)
        if len(merged) > 3 and merged not in lines and ruler.spread(merged) > 2 * OFF_LINE:
            refused.add(given.statement)
            warnings.append(f"left out `{given.text}`: it would merge lines that are drawn apart")
            continue
        lines = [*others, merged]
        if ruler.spread(triple) > OFF_LINE:
            warnings.append(f"`{given.text}` does not agree with the drawing")
    return refused


def _merged(points: set[str], lines: Iterable[set[str]]) -> tuple[set[str], list[set[str]]]:
    """The line that some collinear points would make, and the lines that stay apart from it."""
    others = list(lines)
    while joined := [line for line in others if len(line & points) > 1]:
        points = points.union(*joined)
        others = [line for line in others if line not in joined]
    return points, others


class _Ruler:
    """Measures the drawing in fractions of its span. Points with no position are passed over."""

    def __init__(self, positions: Positions) -> None:
        self.positions = positions
        pairs = combinations(positions.values(), 2)
        self._span = max((math.dist(*pair) for pair in pairs), default=0) or 1

    def distance(self, a: str, b: str) -> float:
        return math.dist(self.positions[a], self.positions[b]) / self._span

    def ends(self, points: Iterable[str]) -> tuple[str, str] | None:
        pairs = combinations(sorted(self.positions.keys() & set(points)), 2)
        return max(pairs, key=lambda pair: self.distance(*pair), default=None)

    def shortest(self, points: Iterable[str]) -> float:
        pairs = combinations(self.positions.keys() & set(points), 2)
        return min((self.distance(*pair) for pair in pairs), default=0)

    def offset(self, point: str, a: str, b: str) -> float:
        (x, y), (ax, ay), (bx, by) = (self.positions[name] for name in (point, a, b))
        cross = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        return abs(cross) / self._span**2 / (self.distance(a, b) or 1)

    def spread(self, points: Iterable[str]) -> float:
        """How far the points stray from one straight line."""
        placed = self.positions.keys() & set(points)
        ends = self.ends(placed)
        return max(self.offset(point, *ends) for point in placed) if ends else 0


def _points_on_segments(sketch: Sketch, ruler: _Ruler) -> Iterator[Given]:
    lines = sketch.lines()
    for line in lines:
        if (ends := ruler.ends(line)) is None:
            continue
        a, b = ends
        for point in ruler.positions:
            if point in line or ruler.offset(point, a, b) > ON_SEGMENT:
                continue
            others = ruler.positions.keys() & set(line)
            if (
                all(ruler.distance(point, other) > 2 * ON_SEGMENT for other in others)
                and (sketch.drawn_angle(a, point, b) or 0) >= 180 - MOST_BEND_DEGREES
                and ruler.spread(_merged({a, point, b}, map(set, lines))[0]) <= OFF_LINE
                and not _said_to_be_off(point, line, sketch)
            ):
                text = f"{point} lies on {a}{b}, as drawn"
                yield Given(call("between", a, point, b), text, assumed=True)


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


def _tangents(sketch: Sketch) -> Iterator[Given]:
    stated = sketch.written(f"{BUNDLED}tangent") + sketch.written("tangent")
    for centre, circle in sketch.written("center"):
        for line in sketch.lines():
            touching = sketch.rim(circle).intersection(line)
            if len(touching) != 1 or any(
                n[0] in line and n[1:] == (*touching, circle) for n in stated
            ):
                continue
            [contact] = touching
            others = [point for point in line if point != contact]
            angles = [sketch.drawn_angle(centre, contact, point) or 0 for point in others]
            if min(abs(angle - 90) for angle in angles) <= MOST_TILT_DEGREES:
                text = f"{line[0]}{line[-1]} touches {circle} at {contact}, as drawn"
                for point in others:
                    yield Given(
                        Call(f"{BUNDLED}tangent", (point, contact, circle)), text, assumed=True
                    )
