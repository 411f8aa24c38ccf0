"""Completes the strokes that were seen, and sets aside those that are no part of the figure."""

from typing import NamedTuple

from hgrdsl.readers.released.image import layers
from hgrdsl.readers.released.image.dashes import dashed_lines
from hgrdsl.readers.released.image.detection import Sighting
from hgrdsl.readers.released.image.pens import Pens
from hgrdsl.readers.released.image.shapes import (
    Circle,
    Segment,
    degrees_between,
    trace,
    unit,
)
from hgrdsl.readers.released.image.strokes import find_circles, find_lines, merged

ON = 3.6
"""A point this near a stroke, in the view's pixels, lies on it."""
_LONGEST_BRIDGE = 90


class Tracing(NamedTuple):
    strokes: list[Segment]
    circles: list[Circle]
    shafts: list[Segment]
    """The straight strokes that are arrows or dimension lines."""
    is_coloured: bool


def traced(sighting: Sighting) -> Tracing:
    circles = find_circles(sighting.maps[layers.CIRCLE])
    strokes = find_lines(sighting.maps[layers.LINE], list(sighting.points))
    pens, shafts = Pens(sighting, strokes, circles), list[Segment]()
    for _ in range(2):  # an extension line is loose only once its dimension line has gone
        for stroke in list(strokes):
            others: list[Segment | Circle] = [*(s for s in strokes if s != stroke), *circles]
            loose = [end for end in stroke if all(other.gap(end) > ON + 1 for other in others)]
            if pens.is_annotation(stroke, loose):
                strokes.remove(stroke)
                shafts.append(stroke)
    strokes = merged(strokes + dashed_lines(sighting, [*strokes, *circles, *shafts]))
    for repair in (_trimmed, _bridged):
        for index in [*range(len(strokes))] * 2:
            start, end = strokes[index]
            strokes[index] = Segment(end, start)
            if all(circle.gap(start) > ON for circle in circles):
                strokes[index] = repair(
                    strokes[index], strokes[:index] + strokes[index + 1 :], pens
                )
    return Tracing(merged(strokes), circles, shafts, pens.is_coloured)


def _meetings(stroke: Segment, others: list[Segment], slack: float) -> list[float]:
    """How far along the stroke's line each of the others meets it."""
    way = stroke.end - stroke.start
    crossing = (
        other for other in others if 12 < degrees_between(way, other.end - other.start) < 168
    )
    places = ((other, stroke.meeting(other)) for other in crossing)
    return sorted(stroke.frame(at).real for other, at in places if at and other.gap(at) < slack)


def _trimmed(stroke: Segment, others: list[Segment], pens: Pens) -> Segment:
    """A stroke may seem to run on past a corner, along an extension line or another stroke."""
    inside = [along for along in _meetings(stroke, others, ON) if 5 < along < stroke.length + ON]
    if not inside or inside[-1] > stroke.length - 6:
        return stroke
    last = stroke.start + inside[-1] * unit(stroke.end - stroke.start)
    stub = Segment(last + 3 * unit(stroke.end - last), stroke.end)
    is_hidden = all(any(other.gap(at) < 4 for other in others) for at in trace(stub)[::4])
    is_false = is_hidden or not pens.is_dashed(stub) or pens.is_annotation(stub, [stub.end])
    return Segment(stroke.start, last) if stub.length < 36 and is_false else stroke


def _bridged(stroke: Segment, others: list[Segment], pens: Pens) -> Segment:
    """The detector often loses a dashed line, most of all within a right-angle mark."""
    way = unit(stroke.end - stroke.start)
    for along in _meetings(stroke, others, 16):
        bridge = Segment(stroke.end, stroke.start + along * way)
        if ON < along - stroke.length < _LONGEST_BRIDGE:
            is_joined = any(other.gap(stroke.end) < ON for other in others)
            may_run_on = not is_joined or (
                bridge.length > 12 and not pens.is_annotation(bridge, [bridge.end])
            )
            if may_run_on and pens.is_dashed(bridge):
                return Segment(stroke.start, bridge.end)
            break
    return stroke
