"""Finds the cycles that a figure's segments form, and tells whether one crosses itself."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from enum import Enum, auto
from itertools import chain, combinations, starmap

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.lines import Lines
from hgrdsl.runtime.hologram.sketch import Test
from hgrdsl.runtime.primitives.signatures import sides_of
from hgrdsl.runtime.primitives.values import Line, Polygon


def is_closed(cycle: Polygon, lines: Lines) -> bool:
    """Whether different points are joined in a ring that turns at each of them."""
    sides = [lines.line_of.get(side) for side in sides_of(cycle)]
    turns = all(side is not None and side != sides[i - 1] for i, side in enumerate(sides))
    return turns and len(set(cycle)) == len(cycle) > 2


class Simplicity(Enum):
    """Whether a closed cycle is a polygon: free of crossings, and of straight corners."""

    NO = auto()
    YES = auto()
    NARROWLY = auto()
    """It is drawn too close to call."""
    PRESUMABLY = auto()
    """Nothing shows it, but the cycle is a bare ring, which people mean as a polygon."""
    UNKNOWN = auto()


def simplicity(
    cycle: Polygon,
    lines: Lines,
    drawing: Drawing,
    consensus: Callable[[Test], bool | None] = lambda _: None,
) -> Simplicity:
    """`consensus` asks the layouts, if there are any."""
    pairs = [(s, t) for s, t in combinations(sides_of(cycle), 2) if s[1] != t[0] and t[1] != s[0]]
    if any(lines.span(*s) & lines.span(*t) for s, t in pairs):
        return Simplicity.NO
    # Sides that share no point cannot cross if an end of one lies on the line of the other.
    pairs = [(s, t) for s, t in pairs if not _touches(s, t, lines) and not _touches(t, s, lines)]
    corners = list(zip(cycle, cycle[1:] + cycle[:1], cycle[2:] + cycle[:2], strict=True))

    def is_simple(figure: Drawing) -> bool | None:
        crossings = {figure.cross(*one, *other) for one, other in pairs}
        if True in crossings:
            return False
        return None if None in crossings or not all(starmap(figure.turn, corners)) else True

    def is_simple_to_scale(figure: Drawing) -> bool | None:
        """A corner that is too close to call in a model is straight."""
        return bool(is_simple(figure)) if figure.shows(*cycle) else None

    known = consensus(is_simple_to_scale)
    if known is None:
        known = is_simple(drawing)
    if known is None and len(cycle) == 4 and not drawing.shows(*cycle):
        known = _by_order(cycle, lines)
    if known is not None:
        return Simplicity.YES if known else Simplicity.NO
    if drawing.shows(*cycle):
        return Simplicity.NARROWLY
    bare = sum(pair in lines.line_of for pair in combinations(cycle, 2)) == len(cycle)
    return Simplicity.PRESUMABLY if bare else Simplicity.UNKNOWN


def _touches(side: Line, other: Line, lines: Lines) -> bool:
    """Whether an end of the side is known to lie on the line of the other, beyond its ends."""
    a, b = other
    return any((end, a, b) in lines.betweens or (a, b, end) in lines.betweens for end in side)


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
    line_of, corners = lines.line_of, corners_of(lines, hidden)
    if len(corners) < size:
        return iter(())
    onward = {point: sorted(corners.intersection(lines.neighbours[point])) for point in corners}

    def extend(path: Polygon, steps_home: dict[int, int]) -> Iterator[Polygon]:
        deadline.check()
        last, left = path[-1], size - len(path)
        arriving = line_of.get((path[-2], last)) if len(path) > 1 else None
        for point in onward[last]:
            if (
                steps_home.get(point, size) <= left
                and point not in path
                and line_of[last, point] != arriving
            ):
                if left > 1:
                    yield from extend((*path, point), steps_home)
                elif path[1] < point:
                    yield (*path, point)

    cycles = (
        c
        for start in sorted(corners)[: len(corners) - size + 1]
        for c in extend((start,), _steps_to(start, onward, size // 2))
    )
    return (cycle for cycle in cycles if is_closed(cycle, lines))


def _steps_to(start: int, onward: dict[int, list[int]], most: int) -> dict[int, int]:
    """From each later point that is so near, by way of later points."""
    steps: dict[int, int] = {}
    ring = {start}
    for count in range(1, most + 1):
        ring = {p for point in ring for p in onward[point] if p > start and p not in steps}
        steps |= dict.fromkeys(ring, count)
    return steps


def corners_of(lines: Lines, hidden: Container[int]) -> set[int]:
    """The points that are on more than one line."""
    counts = Counter(chain.from_iterable(lines.points.values()))
    return {point for point, count in counts.items() if count > 1 and point not in hidden}
