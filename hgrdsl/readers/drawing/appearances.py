"""Finds the unstated facts that a drawing clearly shows. Each is listed as an assumption."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations
from statistics import median

from hgrdsl.readers.drawing.features import assumed_definitions
from hgrdsl.readers.drawing.measurements import Positions, Ruler, merged
from hgrdsl.readers.drawing.precision import is_to_scale, slack_of
from hgrdsl.readers.drawing.sketch import NamedSketch, Names
from hgrdsl.readers.drawing.tolerances import (
    LISTED_BEND_DEGREES,
    MOST_BEND_DEGREES,
    MOST_JOINT_DEGREES,
    OFF_LINE,
    ON_CIRCLE,
    ON_SEGMENT,
)
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, call, calls_in

MOST_MEASUREMENTS = 100_000
"""A drawing that needs more is too crowded to assume anything from."""
_COST_OF_A_GIVEN = 5
"""In measurements, for each time that the sketch is rebuilt."""

_Candidate = tuple[str, str, str, Names, float]
"""Three points that may be in order, their line, and the most that they may bend."""


def with_appearances(
    givens: Sequence[Given],
    positions: Positions,
    tangents_licensed: bool = False,
    marked: Positions | None = None,
) -> list[Given]:
    """`tangents_licensed` is for a text which says that what appears tangent is tangent.

    Positions are rough if they were `marked` on an image, unless those are to scale. One that was
    worked out from others, such as a centre's, shows nothing of that.
    """
    loose = _with_slack(givens, positions, tangents_licensed, 1)
    if len(loose) == len(givens) or (marked is not None and not is_to_scale(givens, marked)):
        return loose
    exact = _with_slack(givens, positions, tangents_licensed, slack_of(positions))
    return exact + [replace(given, rough=True) for given in loose if given not in exact]


def _with_slack(
    givens: Sequence[Given], positions: Positions, tangents_licensed: bool, slack: float
) -> list[Given]:
    used = {name for g in givens for part in calls_in(g.statement) for name in part.args}
    budget = Deadline(most_work=MOST_MEASUREMENTS)
    drawing = Ruler(
        {name: at for name, at in sorted(positions.items()) if name in used}, budget, slack
    )
    found = list(givens)
    with suppress(OutOfTimeError):
        while True:
            sketch = NamedSketch((given.statement for given in found), positions)
            known = {given.statement for given in found}
            budget.work += _COST_OF_A_GIVEN * len(found) + sum(
                len(line) ** 2 for line in sketch.lines()
            )
            shown = chain(_points_on_lines(sketch, drawing), _points_on_circles(sketch, drawing))
            if (given := next((g for g in shown if g.statement not in known), None)) is None:
                definitions = assumed_definitions(sketch, drawing, tangents_licensed)
                return [*found, *definitions, *_feet(sketch)]
            found.append(given)
    return list(givens)


def _points_on_lines(sketch: NamedSketch, drawing: Ruler) -> Iterator[Given]:
    lines = sketch.lines()
    for a, point, b, line, bend in chain(
        _beside_lines(lines, drawing), _at_joints(sketch, drawing)
    ):
        offset = ON_SEGMENT
        if sketch.joined(a, b) and sketch.joined(a, point) and sketch.joined(point, b):
            offset, bend = OFF_LINE, LISTED_BEND_DEGREES
        if (
            drawing.offset(point, a, b) <= offset * drawing.slack
            and all(
                drawing.distance(point, o) > 2 * ON_SEGMENT
                for o in drawing.positions.keys() & {*line}
            )
            and (sketch.drawn_angle(a, point, b) or 0) >= 180 - bend * drawing.slack
            and drawing.spread(merged({a, point, b}, map(set, lines))[0]) <= OFF_LINE
            and not _said_to_be_off(point, line, sketch)
        ):
            yield Given(
                call("between", a, point, b), f"{point} lies on {a}{b}, as drawn", assumed=True
            )


def _beside_lines(lines: list[Names], drawing: Ruler) -> Iterator[_Candidate]:
    for line in lines:
        if ends := drawing.ends(line):
            others = (point for point in drawing.positions if point not in line)
            yield from ((ends[0], point, ends[1], line, MOST_BEND_DEGREES) for point in others)


def _at_joints(sketch: NamedSketch, drawing: Ruler) -> Iterator[_Candidate]:
    for point in drawing.positions:
        tips = [ends for ray in sketch.rays(point) if (ends := drawing.ends((point, *ray)))]
        for a, b in combinations((tip for ends in tips for tip in ends if tip != point), 2):
            if not sketch.joined(a, b):
                yield a, point, b, (a, b), MOST_JOINT_DEGREES


def _points_on_circles(sketch: NamedSketch, drawing: Ruler) -> Iterator[Given]:
    for centre, circle in sketch.written("center"):
        rim = sketch.rim(circle) & drawing.positions.keys()
        if centre in drawing.positions and rim:
            radius = median(drawing.distance(centre, point) for point in rim)
            for point in drawing.positions:
                apart = all(drawing.distance(point, other) > 2 * OFF_LINE for other in rim)
                off = abs(drawing.distance(centre, point) - radius)
                if apart and off <= ON_CIRCLE * drawing.slack * radius:
                    text = f"{point} lies on {circle}, as drawn"
                    yield Given(call("on", point, circle), text, assumed=True)


def _feet(sketch: NamedSketch) -> Iterator[Given]:
    """The end of a perpendicular, where it has no position and lies on no other line."""
    drawing = Ruler(sketch.positions)
    for names in sketch.written("perpendicular"):
        for upright, level in ((names[:2], names[2:]), (names[2:], names[:2])):
            for top, foot in (upright, upright[::-1]):
                loose = foot not in sketch.positions and sketch.rays(foot) == [(top,)]
                if loose and sketch.positions.keys() >= {top, *level}:
                    order = drawing.order_with_foot(foot, top, *level)
                    text = f"{top}{foot} ends on {''.join(level)}"
                    yield Given(Call("between", order), text, assumed=True)


def _said_to_be_off(point: str, line: Names, sketch: NamedSketch) -> bool:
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
