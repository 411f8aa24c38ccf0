"""Makes a figure of the strokes and the points that were seen."""

import cmath
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

import cv2
import numpy as np

from hgrdsl.readers.image import layers
from hgrdsl.readers.image.detection import Sighting
from hgrdsl.readers.image.figure import Figure, Ring
from hgrdsl.readers.image.images import ink
from hgrdsl.readers.image.mending import ON, WIDEST_GAP, mended, slant
from hgrdsl.readers.image.shapes import Circle, Curve, Segment, Symbol, unit
from hgrdsl.readers.image.strokes import find_curves, find_lines, merged

_PIXELS_APART = 6.5
_SURE = 0.35
_OFF_THE_RIM = 0.04
_HALF_TURN = 0.12
_REACH_OF_A_NAME = 16

Stroke = Segment | Curve
_Points = dict[complex, float]


def figure_in(sighting: Sighting, names: Sequence[Symbol]) -> Figure:
    """`names` are the boxes of capital letters, which each call for a point nearby."""
    curves = find_curves(sighting.maps[layers.CIRCLE])
    halves = (curve for curve in curves if abs(curve.sweep - cmath.pi) < _HALF_TURN)
    # The diameter of a semicircle is meant, whether or not it is drawn.
    segments = merged(
        find_lines(sighting.maps, list(sighting.points))
        + [Segment(*curve.ends) for curve in halves if curve.circle.radius > 15]
    )
    darkness = cv2.dilate(ink(sighting.view, 9), np.ones((3, 3)))
    segments, curves = mended(segments, curves, sighting.points, np.asarray(darkness, np.float32))
    strokes: list[Stroke] = [*segments, *curves]
    measures = [
        box for box in sighting.text_boxes if not any(n.gap(box.centre) == 0 for n in names)
    ]
    points: _Points = {}
    for at, score in sighting.points.items():
        through = _through(at, strokes)
        is_plain = any(_is_centre(at, curve) for curve in curves) or _stands_out(
            at, through, score, names
        )
        if (
            score > _SURE
            and is_plain
            and not _is_a_break(at, through, measures)
            and not any(_is_repeat(at, o, through, names) for o in points)
        ):
            points[_sharpened(at, segments)] = score
    for at, meeting, reach in _meetings(segments, curves):
        is_known = any(abs(p - at) < reach and all(s.gap(p) < ON for s in meeting) for p in points)
        if not is_known and all(abs(at - other) > _PIXELS_APART * 0.8 for other in points):
            points[at] = 0
    points = {at: score for at, score in points.items() if not _is_outdone(at, points, strokes)}
    for segment, curve in product(segments, curves):
        points = _with_one_contact(points, segment, curve, strokes)
    circles = {curve.circle: [c for c in curves if c.circle == curve.circle] for curve in curves}
    centres = [_centre(parts[0], points) for parts in circles.values()]
    for name in _without_points(names, points):
        points |= _called_for(name, points, strokes, sighting)
    places = list(points)
    rings = [
        _ring(parts, centre, places)
        for parts, centre in zip(circles.values(), centres, strict=True)
    ]
    lines = _distinct([_along(segment, places) for segment in segments])
    return Figure(places, list(points.values()), lines, rings)


def _is_a_break(point: complex, through: set[Stroke], measures: list[Symbol]) -> bool:
    """Where a label is printed over a line, the line seems to end on either side of it."""
    return len(through) == 1 and any(
        box.gap(point) < _PIXELS_APART and stroke.gap(box.centre) < box.size.imag / 2
        for stroke, box in product(through, measures)
        if all(abs(point - end) > WIDEST_GAP for end in _ends(stroke))
    )


def _through(point: complex, strokes: Iterable[Stroke]) -> set[Stroke]:
    return {stroke for stroke in strokes if stroke.gap(point) < ON}


def _ends(stroke: Stroke) -> tuple[complex, ...]:
    return stroke if isinstance(stroke, Segment) else stroke.ends


def _stands_out(
    point: complex, through: set[Stroke], score: float, names: Sequence[Symbol]
) -> bool:
    """Where no strokes meet or end, a point must be dotted plainly, and off them named too."""
    if len(through) > 1 or any(abs(point - end) < 7 for stroke in through for end in _ends(stroke)):
        return True
    if through:
        return score > 0.6
    return any(name.gap(point) < _REACH_OF_A_NAME for name in names)


def _is_repeat(
    point: complex, other: complex, through: set[Stroke], names: Sequence[Symbol]
) -> bool:
    """Where strokes touch or meet at a slant, one point may be seen twice along them."""
    on_the_same = len(through) > 1 and _through(other, through) == through
    if (
        on_the_same
        and _has_its_own_name(point, other, names)
        and _has_its_own_name(other, point, names)
    ):
        on_the_same = False
    return abs(point - other) < (24 if on_the_same else _PIXELS_APART)


def _has_its_own_name(point: complex, other: complex, names: Sequence[Symbol]) -> bool:
    return any(name.gap(point) < min(name.gap(other), 10) for name in names)


def _is_outdone(point: complex, points: _Points, strokes: list[Stroke]) -> bool:
    """Whether it is faint, and one nearby lies on all the strokes that meet there, and on more."""
    own, nearby = _through(point, strokes), (other for other in points if abs(other - point) < 16)
    return (
        len(own) > 1
        and points[point] < 0.55
        and any(own < _through(other, strokes) for other in nearby)
    )


def _with_one_contact(
    points: _Points, segment: Segment, curve: Curve, strokes: list[Stroke]
) -> _Points:
    """A tangent runs beside its circle for some way, and may seem to cross it or to end on it."""
    centre, radius = curve.circle
    foot = segment.start + segment.frame(centre).real * unit(segment.end - segment.start)
    if curve._replace(sweep=cmath.tau).gap(foot) > 2 + 0.015 * radius:
        return points
    shared = [at for at in points if _through(at, [segment, curve]) == {segment, curve}]
    shared.sort(key=lambda at: len(_through(at, strokes)) + points[at] - abs(at - foot) / radius)
    spare = [at for at in shared[:-1] if len(_through(at, strokes)) == 2]
    return {at: score for at, score in points.items() if at not in spare}


def _is_centre(point: complex, curve: Curve) -> bool:
    """A short arc shows less well where its centre is."""
    centre, radius = curve.circle
    return abs(point - centre) < 3 + radius * max(0.07, 0.2 / curve.sweep)


def _centre(curve: Curve, points: _Points) -> complex:
    """Adds it to the points, if it is not drawn."""
    centre = curve.circle.centre
    nearest = min(points, key=lambda point: abs(point - centre) - 4 * points[point], default=centre)
    if _is_centre(nearest, curve):
        centre = nearest
    elif curve.ends and _is_centre(middle := sum(curve.ends) / 2, curve):
        centre = middle
    points.setdefault(centre, 0)
    return centre


def _without_points(names: Sequence[Symbol], points: Iterable[complex]) -> list[Symbol]:
    """The names that are left over, when each point takes the nearest."""
    waiting, free = list(names), set(points)
    for name, point in sorted(product(names, free), key=lambda pair: pair[0].gap(pair[1])):
        if name in waiting and point in free and name.gap(point) < 2.2 * _REACH_OF_A_NAME:
            waiting.remove(name)
            free.remove(point)
    return waiting


def _called_for(
    name: Symbol, points: _Points, strokes: list[Stroke], sighting: Sighting
) -> _Points:
    """A faint peak, or else a place on a stroke."""
    faint = (at for at in sighting.points if _through(at, strokes))
    nearest = sorted((stroke.nearest(name.centre) for stroke in strokes), key=name.gap)
    for at in (*faint, *nearest):
        if name.gap(at) < _REACH_OF_A_NAME and all(
            abs(at - other) > 1.5 * _PIXELS_APART for other in points
        ):
            return {at: 0}
    return {}


def _sharpened(point: complex, segments: list[Segment]) -> complex:
    """Fitted lines place a corner better than its peak does."""
    through = [segment for segment in segments if segment.gap(point) < ON + 1]
    meetings = [
        at
        for one, other in combinations(through, 2)
        if slant(one, other) > 20 and (at := one.meeting(other)) and abs(at - point) < 5
    ]
    return sum(meetings) / len(meetings) if meetings else point


def _meetings(
    segments: list[Segment], curves: list[Curve]
) -> Iterator[tuple[complex, list[Stroke], float]]:
    """Where there must be a point, what it lies on, and how far off the same point may be seen."""
    found: list[tuple[complex, list[Stroke], float]] = [
        (at, [one, other], 30)
        for one, other in combinations(segments, 2)
        if slant(one, other) > 8 and (at := one.meeting(other)) is not None
    ]
    for curve in curves:
        for segment in segments:
            found += (
                (at, [segment, curve], reach) for at, reach in _on_both(curve.circle, segment)
            )
    for first, second in combinations(curves, 2):
        found += ((at, [first, second], 20) for at in first.circle.meetings(second.circle, 2.7))
    yield from (meeting for meeting in found if all(s.gap(meeting[0]) < ON for s in meeting[1]))
    strokes: list[Stroke] = [*segments, *curves]
    yield from ((end, [stroke], 11) for stroke in strokes for end in _ends(stroke))


def _on_both(circle: Circle, segment: Segment) -> Iterator[tuple[complex, float]]:
    centre = segment.frame(circle.centre)
    if abs(centre.imag) < circle.radius - 2.5:
        yield from ((at, 16) for at in circle.crossings(segment))
    elif abs(centre.imag) < circle.radius + 2.5:
        yield segment.start + centre.real * unit(segment.end - segment.start), 30


def _along(segment: Segment, points: list[complex]) -> list[int]:
    def lies_on(point: complex) -> bool:
        return abs(segment.frame(point).imag) < ON and segment.gap(point) < 2 * ON

    on = (index for index, point in enumerate(points) if lies_on(point))
    return sorted(on, key=lambda index: segment.frame(points[index]).real)


def _distinct(lines: list[list[int]]) -> list[list[int]]:
    """Two lines share at most one point. Where they seem to share more, the shorter gives way."""
    kept: list[list[int]] = []
    for line in sorted(lines, key=len, reverse=True):
        for other in kept:
            shared = [point for point in line if point in other]
            inner = [point for point in shared if point not in (line[0], line[-1])]
            spare = (inner + shared)[: len(shared) - 1] if shared else []
            line = [point for point in line if point not in spare]
        kept += [line] * (len(line) > 1)
    return kept


def _ring(curves: list[Curve], centre: complex, places: list[complex]) -> Ring:
    circle, whole = curves[0].circle, curves[0]._replace(sweep=cmath.tau)
    rim = [
        index
        for index, point in enumerate(places)
        if whole.gap(point) < max(ON + 0.4, _OFF_THE_RIM * circle.radius)
        and min(curve.gap(point) for curve in curves) < 2 * ON
    ]
    rim.sort(key=lambda index: cmath.phase(places[index] - circle.centre))
    return Ring(circle, places.index(centre), rim, curves)
