"""Where a point is: its distance from a line, and its coordinates."""

from collections.abc import Callable

from hgrdsl.runtime.algebra.variables import NOT_NEGATIVE, REAL, Rank
from hgrdsl.runtime.primitives.cues import HAS_BOUND, cue
from hgrdsl.runtime.primitives.lines import NOT_A_PREMISE
from hgrdsl.runtime.primitives.plane import Point, Real, offset
from hgrdsl.runtime.primitives.reals import along, always, extent, magnitude, side_of
from hgrdsl.runtime.primitives.records import Incidence, Measure, Relation, Unit, no_strokes
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import in_order, takes
from hgrdsl.runtime.primitives.values import Line, Row


def _by_line(lines: Incidence, point: int, line: Line) -> Row | int:
    return 0 if point in line or lines.collinear(*line, point) else (point, lines.through(*line))


def _coordinate(name: str, meaning: Callable[[Point], Real], direction: str) -> Measure:
    return Measure(
        name=name,
        signature=takes("point"),
        symmetries=in_order,
        unit=Unit.LENGTH,
        range=lambda point: REAL,
        rank=Rank.BASIC,
        identity=lambda lines, point: (point,),
        meaning=meaning,
        polynomial=lambda reals, point: meaning(point),
        magnitude=lambda span, value: span,
        notation=lambda point: f"{name}({point})",
        strokes=no_strokes,
        signed=True,
        anchored=True,
        cue="has_coordinates",
        help=f"A point's coordinate, which grows {direction}.",
    )


register(
    Measure(
        name="distance",
        signature=takes("point segment"),
        symmetries=in_order,
        unit=Unit.LENGTH,
        range=lambda point, line: NOT_NEGATIVE,
        rank=Rank.DERIVED,
        identity=_by_line,
        meaning=lambda point, line: abs(offset(point, line[0], line[1], 1)),
        polynomial=lambda reals, point, line: (
            magnitude(reals, side_of(line, point)) / extent(reals, along(reals, line))
        ),
        magnitude=lambda span, value: value + span / 10,
        notation="d({}, {})".format,
        strokes=lambda point, line: [line],
        cue="has_distance",
        help="From a point to the line through a segment.",
    ),
    cue("has_distance", "point segment", "the distance from the point to the line"),
    _coordinate("x", lambda point: point.real, "to the right"),
    _coordinate("y", lambda point: point.imag, "upwards"),
    cue("has_coordinates", "point", "a coordinate of the point"),
    cue(HAS_BOUND, "point", "an inequality to prove, in the point's figure"),
    Relation(
        name="axes",
        signature=takes(""),
        symmetries=in_order,
        meaning=lambda demands: None,
        polynomial=always,
        notation=None,
        strokes=no_strokes,
        barred_from=(*NOT_A_PREMISE, "constraints"),
        instead="it can only stand in a pattern",
        help="Axes are laid on the figure. It gives the theorem to the method of coordinates.",
    ),
)
