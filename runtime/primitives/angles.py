"""Angles, which are in degrees."""

from hgrdsl.runtime.algebra.variables import Range, Rank
from hgrdsl.runtime.primitives.plane import RADIAN, Point, Real, T, signed_angle
from hgrdsl.runtime.primitives.reals import degrees
from hgrdsl.runtime.primitives.records import Incidence, Measure, Unit
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import either_way, takes
from hgrdsl.runtime.primitives.values import Row

UP_TO_STRAIGHT = Range(0, 180, low_included=False)
FROM_STRAIGHT = Range(180, 360)


def _by_rays(lines: Incidence, a: int, vertex: int, b: int) -> Row | int:
    first, second = lines.ray(vertex, a), lines.ray(vertex, b)
    if first == second or vertex in (a, b):
        return 0
    if (a, vertex, b) in lines.betweens:
        return 180
    return (first, vertex, second) if first < second else (second, vertex, first)


def _reflex_by_rays(lines: Incidence, *points: int) -> Row | int:
    identity = _by_rays(lines, *points)
    return 360 - identity if isinstance(identity, int) else identity


def _degrees(a: Point, vertex: Point, b: Point) -> Real:
    return abs(signed_angle(a, vertex, b)) * RADIAN


def arms(a: T, vertex: T, b: T) -> list[tuple[T, T]]:
    return [(a, vertex), (vertex, b)]


register(
    Measure(
        name="angle",
        signature=takes("point point point"),
        symmetries=either_way,
        unit=Unit.DEGREES,
        range=lambda *points: UP_TO_STRAIGHT,
        rank=Rank.BASIC,
        identity=_by_rays,
        meaning=_degrees,
        polynomial=degrees,
        notation=lambda *points: f"∠{''.join(points)}",
        strokes=arms,
        help="The angle at the middle point, in degrees from 0 to 180.",
    ),
    Measure(
        name="reflex",
        signature=takes("point point point"),
        symmetries=either_way,
        unit=Unit.DEGREES,
        range=lambda *points: FROM_STRAIGHT,
        rank=Rank.DERIVED,
        identity=_reflex_by_rays,
        meaning=lambda *points: 360 - _degrees(*points),
        polynomial=lambda reals, *points: 360 - degrees(reals, *points),
        notation=lambda *points: f"reflex ∠{''.join(points)}",
        strokes=arms,
        specialized=True,
        help="The rest of the turn at the middle point, in degrees from 180 to 360.",
    ),
)
