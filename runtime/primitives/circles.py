"""Circles, arcs, and the regions that arcs bound."""

import math
from collections.abc import Callable

from hgrdsl.runtime.algebra.variables import POSITIVE, Range, Rank
from hgrdsl.runtime.primitives.angles import FROM_STRAIGHT, UP_TO_STRAIGHT
from hgrdsl.runtime.primitives.plane import (
    RADIAN,
    Circle,
    Point,
    Real,
    Sweep,
    Wedge,
    signed_angle,
    sine,
    where,
)
from hgrdsl.runtime.primitives.reals import Reals, Vector, always, coincide, degrees, turning, unit
from hgrdsl.runtime.primitives.records import (
    Demands,
    FigureForm,
    Measure,
    Relation,
    Unit,
    no_strokes,
)
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import Sort, in_order, swapping, takes
from hgrdsl.runtime.primitives.values import CHORD, MAJOR, MINOR, RADII, Arc, Sector

_ARC_RANGES = {MINOR: UP_TO_STRAIGHT, MAJOR: FROM_STRAIGHT}
_UP_TO_A_TURN = Range(0, 360, low_included=False)


def _coincide(demands: Demands, a: Point, b: Point) -> None:
    gap = (a - b) / demands.span
    demands.zero(gap.real, gap.imag)


def _arc_of(demands: Demands, arc: Sweep, circle: Circle) -> None:
    _coincide(demands, arc.circle.center, circle.center)
    demands.zero((arc.circle.radius - circle.radius) / demands.span)


def _anticlockwise(start: Point, end: Point, circle: Circle) -> Real:
    return signed_angle(start, circle.center, end) % math.tau


def _sweep(start: Point, end: Point, circle: Circle, forward: Real) -> Sweep:
    onward = _anticlockwise(start, end, circle)
    degrees = where(forward, onward, math.tau - onward) * RADIAN
    return Sweep(circle, degrees, (where(forward, start, end) - circle.center) / circle.radius)


def _sweep_through(start: Point, point: Point, end: Point, circle: Circle) -> Sweep:
    forward = _anticlockwise(start, point, circle) < _anticlockwise(start, end, circle)
    return _sweep(start, end, circle, forward)


def _exact_sweep(reals: Reals, a: Vector, b: Vector, circle: Circle, extent: int) -> Sweep:
    minor = degrees(reals, a, circle.center, b)
    return Sweep(circle, minor if extent == MINOR else 360 - minor, None)


def _exact_sweep_through(reals: Reals, a: Vector, p: Vector, b: Vector, circle: Circle) -> Sweep:
    if not reals.holds(reals.positive(turning(a, p, b))):
        a, b = b, a
    onward = (a - circle.center).conjugate() * (b - circle.center)
    return Sweep(circle, reals.bearing(onward), None)


def _on_the_circle(*arguments: object) -> list[tuple[object, ...]]:
    *points, circle = arguments
    return [("on", point, circle) for point in points]


def _arc_between(name: str, extent: int, prefix: str, help: str) -> FigureForm:
    return FigureForm(
        name=name,
        signature=takes("point point circle"),
        symmetries=swapping(0, 1),
        sort=Sort.ARC,
        value=lambda a, b, circle: Arc(circle, min(a, b), max(a, b), extent),
        meaning=lambda a, b, circle: _sweep(
            a, b, circle, (_anticlockwise(a, b, circle) <= math.pi) == (extent == MINOR)
        ),
        polynomial=lambda reals, a, b, circle: _exact_sweep(reals, a, b, circle, extent),
        notation=lambda a, b, circle: f"{prefix} {a}{b}",
        strokes=no_strokes,
        implies=_on_the_circle,
        help=help,
    )


def _region(name: str, closed_by: int, noun: str, help: str) -> FigureForm:
    return FigureForm(
        name=name,
        signature=takes("arc"),
        symmetries=in_order,
        sort=Sort.SECTOR,
        value=lambda arc: Sector(arc, closed_by),
        meaning=lambda arc: Wedge(arc, closed_by == CHORD),
        polynomial=lambda reals, arc: Wedge(arc, closed_by == CHORD),
        notation=lambda arc: arc.replace("arc", noun, 1),
        strokes=no_strokes,
        help=help,
    )


def _arc_length(arc: Sweep) -> Real:
    return arc.circle.radius * arc.degrees / RADIAN


def _circumference(circle: Circle) -> Real:
    return circle.radius * 360 / RADIAN


def _wedge_area(wedge: Wedge) -> Real:
    radius, turn = wedge.arc.circle.radius, wedge.arc.degrees / RADIAN
    if wedge.closed_by_chord:
        return radius**2 * (turn - sine(turn)) / 2
    return _arc_length(wedge.arc) * radius / 2


def _wedge_perimeter(wedge: Wedge) -> Real:
    radii, turn = 2 * wedge.arc.circle.radius, wedge.arc.degrees / RADIAN
    return _arc_length(wedge.arc) + (radii * sine(turn / 2) if wedge.closed_by_chord else radii)


def _exact_arc_length(reals: Reals, arc: Sweep) -> Real:
    return arc.circle.radius * arc.degrees * reals.pi / 180


def _exact_wedge_area(reals: Reals, wedge: Wedge) -> Real:
    radius = wedge.arc.circle.radius
    triangle = radius * unit(reals, wedge.arc.degrees).imag if wedge.closed_by_chord else 0
    return (_exact_arc_length(reals, wedge.arc) - triangle) * radius / 2


def _exact_wedge_perimeter(reals: Reals, wedge: Wedge) -> Real:
    share = unit(reals, wedge.arc.degrees / 2).imag if wedge.closed_by_chord else 1
    return _exact_arc_length(reals, wedge.arc) + 2 * wedge.arc.circle.radius * share


def _size(
    name: str,
    sort: str,
    unit: Unit,
    meaning: Callable[..., Real],
    polynomial: Callable[..., Real],
    help: str,
    rank: Rank = Rank.DERIVED,
    specialized: bool = False,
) -> Measure:
    """A positive measure of one figure."""
    return Measure(
        name=name,
        signature=takes(sort),
        symmetries=in_order,
        unit=unit,
        range=lambda figure: POSITIVE,
        rank=rank,
        identity=lambda lines, figure: (figure,),
        meaning=meaning,
        polynomial=polynomial,
        notation=lambda figure: f"{name}({figure})",
        strokes=no_strokes,
        specialized=specialized,
        help=help,
    )


_AREA, _PERIMETER = "The area of a region.", "The length of a region's boundary."

register(
    FigureForm(
        name="circle",
        signature=takes("circle"),
        symmetries=in_order,
        sort=Sort.CIRCLE,
        value=lambda circle: circle,
        meaning=lambda circle: circle,
        polynomial=lambda reals, circle: circle,
        notation=str,
        strokes=no_strokes,
        help="Any circle of the figure.",
    ),
    Relation(
        name="circle",
        signature=takes("circle"),
        symmetries=in_order,
        meaning=lambda demands, circle: None,
        polynomial=always,
        notation=None,
        strokes=no_strokes,
        help="Any circle of the figure.",
    ),
    Relation(
        name="center",
        signature=takes("point circle"),
        symmetries=in_order,
        meaning=lambda demands, point, circle: _coincide(demands, point, circle.center),
        polynomial=lambda reals, point, circle: coincide(reals, point, circle.center),
        notation="{0} is the center of {1}",
        strokes=no_strokes,
        excludes="on",
        is_layout=True,
        help="The point is the circle's centre.",
    ),
    Relation(
        name="on",
        signature=takes("point circle"),
        symmetries=in_order,
        meaning=lambda demands, point, circle: demands.zero(
            (abs(point - circle.center) - circle.radius) / demands.span
        ),
        polynomial=lambda reals, point, w: reals.zero(reals.norm(point - w.center) - w.radius**2),
        notation="{0} lies on {1}",
        strokes=no_strokes,
        is_layout=True,
        help="The point lies on the circle.",
    ),
    Relation(
        name="arc_of",
        signature=takes("arc circle"),
        symmetries=in_order,
        meaning=_arc_of,
        polynomial=lambda reals, arc, w: (
            coincide(reals, arc.circle.center, w.center)
            & reals.zero(arc.circle.radius**2 - w.radius**2)
        ),
        notation=None,
        strokes=no_strokes,
        help="An arc of the circle that has been spoken of.",
    ),
    _arc_between("minor_arc", MINOR, "arc", "The shorter arc between two points of a circle."),
    _arc_between("major_arc", MAJOR, "major arc", "The longer arc between two points of a circle."),
    FigureForm(
        name="arc",
        signature=takes("point point point circle"),
        symmetries=swapping(0, 2),
        sort=Sort.ARC,
        value=lambda a, through, b, circle: Arc(circle, min(a, b), max(a, b), through),
        meaning=_sweep_through,
        polynomial=_exact_sweep_through,
        notation=lambda a, through, b, circle: f"arc {a}{through}{b}",
        strokes=no_strokes,
        implies=_on_the_circle,
        help="The arc between the first and third points that runs through the second.",
    ),
    _region("sector", RADII, "sector", "The sector that an arc bounds."),
    _region("circular_segment", CHORD, "segment", "The region between an arc and its chord."),
    Measure(
        name="measure",
        signature=takes("arc"),
        symmetries=in_order,
        unit=Unit.DEGREES,
        range=lambda arc: _ARC_RANGES.get(arc.through, _UP_TO_A_TURN),
        rank=Rank.DERIVED,
        identity=lambda lines, arc: (arc,),
        meaning=lambda arc: arc.degrees,
        polynomial=lambda reals, arc: arc.degrees,
        notation=str,
        strokes=no_strokes,
        help="An arc's size in degrees.",
    ),
    _size(
        "radius",
        "circle",
        Unit.LENGTH,
        lambda w: w.radius,
        lambda reals, w: w.radius,
        "A circle's radius.",
        Rank.BASIC,
    ),
    _size(
        "length",
        "arc",
        Unit.LENGTH,
        _arc_length,
        _exact_arc_length,
        "Of an arc, its length along the circle.",
    ),
    _size(
        "area",
        "circle",
        Unit.AREA,
        lambda circle: _circumference(circle) * circle.radius / 2,
        lambda reals, circle: reals.pi * circle.radius**2,
        _AREA,
        specialized=True,
    ),
    _size("area", "sector", Unit.AREA, _wedge_area, _exact_wedge_area, _AREA, specialized=True),
    _size(
        "perimeter",
        "circle",
        Unit.LENGTH,
        _circumference,
        lambda reals, circle: 2 * reals.pi * circle.radius,
        _PERIMETER,
        specialized=True,
    ),
    _size(
        "perimeter",
        "sector",
        Unit.LENGTH,
        _wedge_perimeter,
        _exact_wedge_perimeter,
        _PERIMETER,
        specialized=True,
    ),
)
