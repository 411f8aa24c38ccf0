"""Writes the area of some faces as a sum of simple shapes, and their boundary as one of strokes."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from hgrdsl.readers.image.faces import Area, Edge, Faces, arc_path
from hgrdsl.readers.image.figure import Corner, Figure, Ring

_MOST_POLYGONS = 120
_MOST_TERMS = 8
_MOST_SUMS = 3
_BEAM = 40
_HALF_TURN = 6
"""An arc within this many degrees of 180 is a semicircle, if its centre lies on its chord."""


class Shape(NamedTuple):
    kind: str
    """A `Polygon`, a `Circle`, or a `Semicircle`, `Sector` or `Segment` of one. On a boundary, a
    `Line`, an `Arc`, a `Semicircle` or a `Circle`."""
    points: tuple[int, ...]
    """For part of a circle, a corner at its centre."""
    ring: Ring | None = None


Sum = list[tuple[int, Shape]]
"""Shapes, each with its sign."""


class Region(NamedTuple):
    areas: list[Sum]
    """Several ways to make it up, since the givens may suit only one. The simplest is first."""
    boundary: list[Shape]


def region_of(area: Area, faces: Faces, figure: Figure) -> Region:
    loops = list(_loops(area, faces, figure))
    by_boundary = [term for loop in loops for term in _enclosed_by(loop, figure)]
    sums = list(_sums(area, faces, figure))[:_MOST_SUMS]
    return Region(
        sums + [by_boundary] * bool(by_boundary and not sums),
        [side for loop in loops for _, side in loop],
    )


def _sums(area: Area, faces: Faces, figure: Figure) -> Iterator[Sum]:
    """By beam search, on how much of the area is still to be added or taken away."""
    order = sorted(faces.bounded)
    covers = [(shape, own) for shape, outline in _shapes(figure) if (own := faces.within(outline))]
    if not covers:
        return
    terms = [(sign, shape) for sign in (1, -1) for shape, _ in covers]
    rows = np.array(
        [[sign * (face in own) for face in order] for sign in (1, -1) for _, own in covers]
    )
    weights = np.array([faces.size([face]) for face in order]) / faces.size(area)
    efforts = np.array([_effort(shape) for _, shape in terms])
    beam = {frozenset[int](): np.array([face in area for face in order], int)}
    found: dict[frozenset[int], float] = {}
    for _ in range(_MOST_TERMS):
        grown = {}
        for chosen, rest in beam.items():
            misses = (abs(rest - rows) * np.sqrt(weights)).sum(axis=1)
            for index in map(int, np.argsort(misses + 0.05 * efforts, kind="stable")[:12]):
                if (index + len(covers)) % len(terms) not in chosen and index not in chosen:
                    cost = efforts[[*chosen, index]].sum()
                    grown[chosen | {index}] = (
                        misses[index] + 0.15 * cost,
                        cost,
                        rest - rows[index],
                    )
        found |= {chosen: cost for chosen, (_, cost, rest) in grown.items() if not rest.any()}
        unfinished = sorted(
            (c for c in grown if c not in found), key=lambda chosen: grown[chosen][0]
        )
        beam = {chosen: grown[chosen][2] for chosen in unfinished[:_BEAM]}
        if found and min(found.values()) + 1.5 < min((grown[c][1] for c in beam), default=0):
            break
    for chosen in sorted(found, key=found.__getitem__):
        yield [terms[index] for index in sorted(chosen)]


def _effort(shape: Shape) -> float:
    return 1 + 0.3 * (shape.kind == "Segment") + 0.15 * max(len(shape.points) - 4, 0)


def _shapes(figure: Figure) -> Iterator[tuple[Shape, list[complex]]]:
    for ring in figure.rings:
        if ring.curves[0].is_whole:
            yield Shape("Circle", (ring.centre,), ring), list(ring.curves[0].path())
        for first, second in permutations(ring.rim, 2):
            corner, rim = (
                Corner(first, ring.centre, second),
                list(arc_path(figure, ring, first, second)),
            )
            if figure.joins(first, second):
                yield (
                    Shape("Semicircle" if _is_half(corner, figure) else "Segment", corner, ring),
                    rim,
                )
            elif figure.joins(first, ring.centre) and figure.joins(second, ring.centre):
                yield Shape("Sector", corner, ring), [*rim, figure.points[ring.centre]]
            if (
                figure.joins(first, second)
                and not _is_half(corner, figure)
                and all(figure.joins(end, ring.centre) for end in (first, second))
            ):
                yield Shape("Sector", corner, ring), [*rim, figure.points[ring.centre]]
    for corners in islice(figure.polygons(), _MOST_POLYGONS):
        yield Shape("Polygon", corners), [figure.points[point] for point in corners]


def degrees_of(arc: Corner, figure: Figure) -> float:
    return figure.bearing(arc.vertex, figure.points[arc.second], figure.points[arc.first])


def _is_half(arc: Corner, figure: Figure) -> bool:
    is_in_line = any({*arc} <= {*line} for line in figure.lines)
    return is_in_line and abs(degrees_of(arc, figure) - 180) < _HALF_TURN


def _loops(area: Area, faces: Faces, figure: Figure) -> Iterator[Sum]:
    """Each has the area on its right. A side's sign is -1 if it is walked from its last point."""
    ways: list[tuple[int, Edge]] = []
    for edge in faces.edges:
        right, left = (face in area for face in faces.beside(edge))
        ways += [(right - left, edge)] * (right != left)
    yield from (
        [(way, Shape("Circle", (e.ring.centre,), e.ring))]
        for way, e in ways
        if e.ring and not e.ends
    )
    steps = [(e.ends[way < 0], e.ends[way > 0], way, e.ring) for way, e in ways if e.ends]
    if Counter(step[0] for step in steps) != Counter(step[1] for step in steps):
        raise OpenBoundaryError
    while steps:
        walk = [steps.pop(0)]
        while walk[-1][1] != walk[0][0]:
            onward = [step for step in steps if step[0] == walk[-1][1]]
            # Where the boundary touches itself, it keeps to the stroke that it is on.
            walk.append(min(onward, key=lambda step: step[3] is not walk[-1][3]))
            steps.remove(walk[-1])
        yield _sides(walk, figure)


class OpenBoundaryError(Exception):
    """The strokes are too close together to tell which of them bound the area."""


def _sides(walk: list[tuple[int, int, int, Ring | None]], figure: Figure) -> Sum:
    """Steps along one line, or one circle, make one side."""

    def runs_on(
        before: tuple[int, int, int, Ring | None], step: tuple[int, int, int, Ring | None]
    ) -> bool:
        if before[3] or step[3]:
            return before[3] is step[3]
        return any({before[0], step[0], step[1]} <= {*line} for line in figure.lines)

    starts = [
        step
        for before, step in zip(walk[-1:] + walk, walk, strict=False)
        if not runs_on(before, step)
    ]
    if not starts and (ring := walk[0][3]):
        return [(walk[0][2], Shape("Circle", (ring.centre,), ring))]
    sides: Sum = []
    for (start, _, way, ring), (end, *_) in zip(starts, starts[1:] + starts[:1], strict=True):
        if ring:
            arc = Corner(*(start, ring.centre, end)[::way])
            sides.append((way, Shape("Semicircle" if _is_half(arc, figure) else "Arc", arc, ring)))
        else:
            sides.append((1, Shape("Line", (start, end))))
    return sides


def _enclosed_by(loop: Sum, figure: Figure) -> Sum:
    """The polygon of its corners, and the segment of a circle that each arc adds or takes away."""
    corners = tuple(side.points[::way][0] for way, side in loop)
    bulges = [
        (way, side._replace(kind=side.kind.replace("Arc", "Segment")))
        for way, side in loop
        if side.ring
    ]
    places = [figure.points[point] for point in corners]
    turning = sum(
        (a.conjugate() * b).imag for a, b in zip(places, places[1:] + places[:1], strict=True)
    )
    is_flat = any({*corners} <= {*line} for line in figure.lines)
    has_polygon = len(corners) > 2 and not is_flat
    return [(int(math.copysign(1, turning)), Shape("Polygon", corners))] * has_polygon + bulges
