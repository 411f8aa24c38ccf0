"""Ratios and angles that carry a sign, so that one statement covers every configuration."""

from hgrdsl.runtime.algebra.variables import REAL, Range, Rank
from hgrdsl.runtime.primitives.angles import arms
from hgrdsl.runtime.primitives.cues import cue
from hgrdsl.runtime.primitives.plane import RADIAN, Path, Point, Real, phase, signed_angle
from hgrdsl.runtime.primitives.reals import Reals, along, dot, quotient, signed_degrees
from hgrdsl.runtime.primitives.records import Incidence, Measure, Unit
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import in_order, takes
from hgrdsl.runtime.primitives.values import Line, Row

_SEAM = 1e-4
"""An angle wraps round this many degrees past its limit, so that rounding never tips it over."""
_HALF_TURN = Range(0, 180)
_EITHER_WAY = Range(-180, 180, low_included=False)


def _between_lines(one: Path, other: Path) -> Real:
    turn = (one[1] - one[0]).conjugate() * (other[1] - other[0])
    return (phase(turn) * RADIAN + _SEAM) % 180 - _SEAM


def _between_rays(a: Point, vertex: Point, b: Point) -> Real:
    return 180 + _SEAM - (180 + _SEAM - signed_angle(a, vertex, b) * RADIAN) % 360


def _exactly_between_lines(reals: Reals, one: Path, other: Path) -> Real:
    turn = along(reals, one).conjugate() * along(reals, other)
    if reals.holds(reals.zero(turn.imag)):
        return reals.number(0)
    return reals.bearing(turn) - 180 * reals.holds(reals.positive(-turn.imag))


def _by_lines(lines: Incidence, one: Line, other: Line) -> Row | int:
    first, second = lines.through(*one), lines.through(*other)
    return 0 if first == second else (first, second)


def _by_rays(lines: Incidence, a: int, vertex: int, b: int) -> Row | int:
    first, second = lines.ray(vertex, a), lines.ray(vertex, b)
    if first == second or vertex in (a, b):
        return 0
    return 180 if (a, vertex, b) in lines.betweens else (first, vertex, second)


register(
    Measure(
        name="signed_ratio",
        signature=takes("point point point"),
        symmetries=in_order,
        unit=Unit.PLAIN,
        range=lambda *points: REAL,
        rank=Rank.DERIVED,
        identity=lambda lines, *points: points,
        meaning=lambda a, p, b: ((p - a) / (b - p)).real,
        polynomial=lambda reals, a, p, b: quotient(reals, dot(p - a, b - p), reals.norm(b - p)),
        formula=lambda a, p, b: (
            "/",
            ("*", ("negative", ("cos", ("angle", a, p, b))), ("length", a, p)),
            ("length", p, b),
        ),
        notation=lambda a, p, b: f"({a}{p} : {p}{b})",
        strokes=arms,
        signed=True,
        help="In which the middle point divides the others. It is negative outside their segment.",
    ),
    Measure(
        name="directed_angle",
        signature=takes("segment segment"),
        symmetries=in_order,
        unit=Unit.DEGREES,
        range=lambda one, other: _HALF_TURN,
        rank=Rank.DERIVED,
        identity=_by_lines,
        meaning=_between_lines,
        polynomial=_exactly_between_lines,
        notation="∡({}, {})".format,
        strokes=lambda one, other: [one, other],
        signed=True,
        cue="has_directed_angle",
        help="The turn counterclockwise from one line to another, from 0 to under 180 degrees.",
    ),
    Measure(
        name="directed_angle",
        signature=takes("point point point"),
        symmetries=in_order,
        unit=Unit.DEGREES,
        range=lambda *points: _HALF_TURN,
        rank=Rank.DERIVED,
        identity=lambda lines, *points: _by_lines(lines, *arms(*points)),
        meaning=lambda *points: _between_lines(*arms(*points)),
        polynomial=lambda reals, *points: _exactly_between_lines(reals, *arms(*points)),
        notation="∡{}{}{}".format,
        strokes=arms,
        signed=True,
        cue="has_directed_angle",
        help="Of three points, the lines are those that meet at the middle one.",
    ),
    cue("has_directed_angle", "segment segment", "the directed angle between the lines"),
    Measure(
        name="signed_angle",
        signature=takes("point point point"),
        symmetries=in_order,
        unit=Unit.DEGREES,
        range=lambda *points: _EITHER_WAY,
        rank=Rank.DERIVED,
        identity=_by_rays,
        meaning=_between_rays,
        polynomial=signed_degrees,
        notation="signed ∠{}{}{}".format,
        strokes=arms,
        signed=True,
        cue="has_signed_angle",
        help="The turn from the first arm to the second, up to 180. Clockwise, it is negative.",
    ),
    cue("has_signed_angle", "point point point", "the signed angle at the middle point"),
)
