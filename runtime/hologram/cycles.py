"""Finds the cycles that a figure's segments form, and tells whether one crosses itself."""

from collections.abc import Callable, Container, Iterator
from enum import Enum, auto
from itertools import combinations

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.lines import Lines
from hgrdsl.runtime.hologram.sketch import Test
from hgrdsl.runtime.primitives.signatures import sides_of
from hgrdsl.runtime.primitives.values import Polygon


def is_closed(cycle: Polygon, lines: Lines) -> bool:
    """Whether different points are joined in a ring that turns at each of them."""
    sides = [lines.line_of.get(side) for side in sides_of(cycle)]
    turns = all(side is not None and side != sides[i - 1] for i, side in enumerate(sides))
    return turns and len(set(cycle)) == len(cycle) > 2


class Simplicity(Enum):
    """Whether a closed cycle is free of crossings."""

    NO = auto()
    YES = auto()
    PRESUMABLY = auto()
    """Nothing shows it, but the cycle is a bare ring, which people mean as a polygon."""


def simplicity(
    cycle: Polygon,
    lines: Lines,
    drawing: Drawing,
    consensus: Callable[[Test], bool | None] = lambda _: None,
) -> Simplicity:
    """`consensus` asks sampled layouts, where the drawing does not show the cycle."""
    pairs = [(s, t) for s, t in combinations(sides_of(cycle), 2) if s[1] != t[0] and t[1] != s[0]]

    def uncrossed(figure: Drawing) -> bool:
        return not any(figure.cross(*one, *other) for one, other in pairs)

    if any(lines.span(*s) & lines.span(*t) for s, t in pairs) or not uncrossed(drawing):
        return Simplicity.NO
    if not pairs or drawing.shows(*cycle):
        return Simplicity.YES
    known = _by_order(cycle, lines) if len(cycle) == 4 else None
    if known is None:
        known = consensus(uncrossed)
    if known is not None:
        return Simplicity.YES if known else Simplicity.NO
    bare = sum(pair in lines.line_of for pair in combinations(cycle, 2)) == len(cycle)
    return Simplicity.PRESUMABLY if bare else Simplicity.NO


def _by_order(cycle: Polygon, lines: Lines) -> bool | None:
    """What the order of points on lines says of a quadrilateral's being simple."""
    if lines.span(*cycle[0::2]) & lines.span(*cycle[1::2]):
        return True
    for a, b, c, d in (cycle, cycle[1:] + cycle[:1]):
        apex = lines.meeting(lines.line_of[a, b], lines.line_of[c, d])
        first = [near for near, far in ((a, b), (b, a)) if (apex, near, far) in lines.betweens]
        second = [near for near, far in ((c, d), (d, c)) if (apex, near, far) in lines.betweens]
        if first and second:
            # Two sides run out from one point, so the others must join near to near and far to far.
            return (first, second) in (([a], [d]), ([b], [c]))
    return None


def find_cycles(
    size: int, lines: Lines, deadline: Deadline, hidden: Container[int] = ()
) -> Iterator[Polygon]:
    """Each closed cycle with so many corners, once."""
    line_of = lines.line_of
    points = (point for point in lines.neighbours if point not in hidden)
    corners = {point for point in points if _turns_at(point, lines.neighbours[point], lines)}
    onward = {point: sorted(corners.intersection(lines.neighbours[point])) for point in corners}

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

    return (c for start in sorted(corners) for c in extend((start,)) if is_closed(c, lines))


def _turns_at(point: int, others: list[int], lines: Lines) -> bool:
    return len({lines.line_of[point, other] for other in others}) > 1
