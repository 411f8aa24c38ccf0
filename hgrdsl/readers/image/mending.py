"""Completes the strokes that the detector saw only in part."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from hgrdsl.readers.image.shapes import Curve, Field, Segment, degrees_between, sampled, trace, unit
from hgrdsl.readers.image.strokes import merged

ON = 3.6
"""A point this near a stroke, in the view's pixels, lies on it."""
WIDEST_GAP = 12
"""Between two dashes."""
_LONGEST_LOSS = 120
_INKED = 0.3
_ALONG_A_CURVE = 1.8


def mended(
    segments: list[Segment], curves: list[Curve], points: Mapping[complex, float], darkness: Field
) -> tuple[list[Segment], list[Curve]]:
    """`points` are those that were seen, each with its score."""
    segments = list(segments)
    for i, j in combinations(range(len(segments)), 2):
        segments[i], segments[j] = _parted(segments[i], segments[j], points)
    for segment in list(segments):
        for index, curve in enumerate(curves):
            if longer := _continued(curve, segment):
                curves = [*curves[:index], longer, *curves[index + 1 :]]
                segments = [other for other in segments if other is not segment]
                break

    def onward(end: complex, start: complex) -> complex:
        strokes: list[Segment | Curve] = [*segments, *curves]
        is_free = sum(stroke.gap(end) < ON for stroke in strokes) < 2
        return _reached(end, unit(end - start), segments, darkness) if is_free else end

    return merged([Segment(onward(a, b), onward(b, a)) for a, b in segments]), curves


def slant(one: Segment, other: Segment) -> float:
    return 90 - abs(90 - degrees_between(one.end - one.start, other.end - other.start))


def _parted(one: Segment, other: Segment, points: Mapping[complex, float]) -> list[Segment]:
    """At a slight bend each line seems to run on along the other, past their common end."""
    ours, theirs = sorted(one, key=other.gap), sorted(other, key=one.gap)
    overlap = Segment(ours[0], theirs[0])
    is_a_bend = (
        max(other.gap(ours[0]), one.gap(theirs[0])) < ON
        and overlap.length > 2 * ON
        and degrees_between(ours[1] - ours[0], theirs[1] - theirs[0]) > 160
    )
    within = [at for at in points if overlap.gap(at) < ON] if is_a_bend else []
    if not within:
        return [one, other]
    bend = max(within, key=points.__getitem__)
    return [Segment(bend, ours[1]), Segment(bend, theirs[1])]


def _continued(curve: Curve, segment: Segment) -> Curve | None:
    """The end of a wide arc may be taken for a straight piece."""
    if curve.is_whole or max(map(curve.circle.gap, trace(segment))) > _ALONG_A_CURVE:
        return None
    near, far = sorted(segment, key=curve.gap)
    if curve.gap(near) > WIDEST_GAP or curve.gap(far) < ON:
        return None
    turn = curve.turn_to(far)
    if abs(far - curve.at(1)) < abs(far - curve.at(0)):
        return curve._replace(sweep=turn)
    return curve._replace(start=curve.start + turn, sweep=curve.sweep + 2 * np.pi - turn)


def _reached(end: complex, way: complex, segments: list[Segment], darkness: Field) -> complex:
    """The next stroke, if ink leads to it, or only such a gap as a dashed line has."""
    ray = Segment(end, end + _LONGEST_LOSS * way)
    places = [
        at
        for other in segments
        for at in ([ray.meeting(other)] if slant(ray, other) > 30 else other)
        if at is not None and ray.gap(at) + other.gap(at) < 2 and abs(at - end) > 1
    ]
    if not places:
        return end
    bridge = Segment(end, min(places, key=lambda at: abs(at - end)))
    is_inked = sampled(darkness, trace(bridge)).min() > _INKED
    return bridge.end if bridge.length < WIDEST_GAP or is_inked else end
