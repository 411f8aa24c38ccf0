"""Finds the polygons that the segments of a figure form."""

from collections.abc import Iterator
from itertools import combinations

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.figures import Polygon, sides_of
from hgrdsl.runtime.hologram.lines import Lines


def true_corners(cycle: Polygon, lines: Lines) -> Polygon:
    """The cycle without the points at which it runs straight on."""
    following = cycle[1:] + cycle[:1]
    return tuple(
        point
        for index, point in enumerate(cycle)
        if (cycle[index - 1], point, following[index]) not in lines.betweens
    )


def is_closed(cycle: Polygon, lines: Lines) -> bool:
    """Whether different points are joined in a ring that turns at each of them."""
    sides = [lines.line_of.get(side) for side in sides_of(cycle)]
    turns = all(side is not None and side != sides[i - 1] for i, side in enumerate(sides))
    return turns and len(set(cycle)) == len(cycle) > 2


def is_simple(cycle: Polygon, lines: Lines, drawing: Drawing) -> bool:
    """Whether no two sides of a closed cycle touch or cross, apart from neighbours."""
    for (a, b), (c, d) in combinations(sides_of(cycle), 2):
        if b == c or d == a:
            continue
        if not lines.span(a, b).isdisjoint(lines.span(c, d)) or drawing.cross(a, b, c, d):
            return False
        # With no drawing, where the same corners can be joined up another way, either may cross.
        rival = (a, c) in lines.line_of and (b, d) in lines.line_of
        if (
            rival
            and not drawing.shows(a, b, c, d)
            and lines.span(a, c).isdisjoint(lines.span(b, d))
        ):
            return False
    return True


def find_polygons(size: int, lines: Lines, drawing: Drawing, deadline: Deadline) -> list[Polygon]:
    """Each simple cycle with so many corners, once."""
    line_of = lines.line_of
    corners = {
        point for point, others in lines.neighbours.items() if _turns_at(point, others, lines)
    }
    onward = {point: [p for p in lines.neighbours[point] if p in corners] for point in corners}

    def extend(path: Polygon) -> Iterator[Polygon]:
        deadline.check()
        start, last = path[0], path[-1]
        arriving = line_of.get((path[-2], last)) if len(path) > 1 else None
        for point in onward[last]:
            if point > start and point not in path and line_of[last, point] != arriving:
                if len(path) + 1 < size:
                    yield from extend((*path, point))
                elif path[1] < point and (point, start) in line_of:
                    yield (*path, point)

    cycles = (cycle for start in sorted(corners) for cycle in extend((start,)))
    return [c for c in cycles if is_closed(c, lines) and is_simple(c, lines, drawing)]


def _turns_at(point: int, others: list[int], lines: Lines) -> bool:
    return len({lines.line_of[point, other] for other in others}) > 1
