"""Points, segments and lines."""

from itertools import combinations

from hgrdsl.runtime.algebra.variables import POSITIVE, Rank
from hgrdsl.runtime.primitives.plane import Path, Point, cross, offset
from hgrdsl.runtime.primitives.reals import (
    Condition,
    Reals,
    Vector,
    along,
    always,
    apart,
    dot,
    extent,
    side_of,
    turning,
)
from hgrdsl.runtime.primitives.records import (
    Demands,
    FigureForm,
    Measure,
    Relation,
    Unit,
    no_strokes,
)
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import Sort, either_way, in_any_order, in_order, takes

NOT_A_PREMISE = ("given", "expansion", "define", "prove")


def _each_pair(*points: Point) -> list[Path]:
    return list(combinations(points, 2))


def _apart(demands: Demands, a: Point, b: Point) -> None:
    if demands.is_premise and demands.screening:
        demands.clear(abs(a - b) / demands.span)


def _between(demands: Demands, a: Point, middle: Point, b: Point) -> None:
    along = (middle - a) / (b - a)
    demands.zero(along.imag)
    demands.positive(along.real, 1 - along.real)


def _turn(demands: Demands, first: Path, second: Path) -> Point:
    """Its phase is the angle from one line to the other."""
    turn = (first[1] - first[0]).conjugate() * (second[1] - second[0])
    demands.undefined_where(turn == 0)
    return turn


def _parallel(demands: Demands, first: Path, second: Path) -> None:
    turn = _turn(demands, first, second)
    demands.zero(turn.imag / abs(turn))
    # As a theorem's conclusion, a line parallel to itself is harmless: the runtime drops it.
    if demands.is_premise and demands.screening:
        demands.clear(abs(offset(second[0], first[0], first[1], demands.span)))


def _perpendicular(demands: Demands, first: Path, second: Path) -> None:
    turn = _turn(demands, first, second)
    demands.zero(turn.real / abs(turn))


def _exactly_apart(reals: Reals, a: Vector, b: Vector) -> Condition:
    return apart(reals, a, b) if reals.is_premise else always(reals)


def _exactly_between(reals: Reals, a: Vector, middle: Vector, b: Vector) -> Condition:
    return reals.zero(turning(a, middle, b)) & reals.positive(dot(middle - a, b - middle))


def _exactly_parallel(reals: Reals, first: Path, second: Path) -> Condition:
    alike = reals.zero(cross(along(reals, first), along(reals, second)))
    return alike & ~reals.zero(side_of(first, second[0])) if reals.is_premise else alike


register(
    Relation(
        name="point",
        signature=takes("point"),
        symmetries=in_order,
        meaning=lambda demands, point: None,
        polynomial=always,
        notation=None,
        strokes=no_strokes,
        help="Any point of the figure.",
    ),
    Relation(
        name="points",
        signature=takes("point point..."),
        symmetries=in_any_order,
        meaning=lambda demands, *points: None,
        polynomial=always,
        notation=None,
        strokes=no_strokes,
        barred_from=(*NOT_A_PREMISE, "constraints"),
        instead="it can only stand in a pattern",
        help="Any points of a model, joined or not. It gives the theorem to the prover.",
    ),
    FigureForm(
        name="segment",
        signature=takes("point point"),
        symmetries=either_way,
        sort=Sort.LINE,
        value=lambda *ends: ends,
        meaning=lambda *ends: ends,
        polynomial=lambda reals, *ends: ends,
        notation=lambda a, b: a + b,
        strokes=_each_pair,
        help="Any two points of one drawn line.",
    ),
    Relation(
        name="segment",
        signature=takes("point point"),
        symmetries=either_way,
        meaning=_apart,
        polynomial=_exactly_apart,
        notation=None,
        strokes=_each_pair,
        is_layout=True,
        help="Any two points of one drawn line.",
    ),
    Relation(
        name="between",
        signature=takes("point point point"),
        symmetries=either_way,
        meaning=_between,
        polynomial=_exactly_between,
        notation="{1} lies between {0} and {2}",
        strokes=_each_pair,
        impossible=lambda lines, *points: points in lines.contradicted,
        is_layout=True,
        help="The middle point lies strictly between the others.",
    ),
    Relation(
        name="mentioned",
        signature=takes("point point"),
        symmetries=either_way,
        meaning=_apart,
        polynomial=_exactly_apart,
        notation=None,
        strokes=_each_pair,
        barred_from=NOT_A_PREMISE,
        instead="it can only be a premise",
        help="The problem speaks of this length, or of an angle with this arm.",
    ),
    Relation(
        name="parallel",
        signature=takes("segment segment"),
        symmetries=either_way,
        meaning=_parallel,
        polynomial=_exactly_parallel,
        notation="{0} ∥ {1}",
        strokes=no_strokes,
        excludes="perpendicular",
        informative=lambda lines, one, other: one != other and lines.meeting(one, other) is None,
        help="The whole lines are parallel, and distinct.",
    ),
    Relation(
        name="perpendicular",
        signature=takes("segment segment"),
        symmetries=either_way,
        meaning=_perpendicular,
        polynomial=lambda reals, s, t: reals.zero(dot(along(reals, s), along(reals, t))),
        notation="{0} ⊥ {1}",
        strokes=no_strokes,
        informative=lambda lines, one, other: one != other,
        help="The whole lines are perpendicular.",
    ),
    Measure(
        name="length",
        signature=takes("point point"),
        symmetries=either_way,
        unit=Unit.LENGTH,
        range=lambda a, b: POSITIVE,
        rank=Rank.BASIC,
        identity=lambda lines, a, b: (a, b) if a < b else (b, a) if b < a else 0,
        meaning=lambda a, b: abs(a - b),
        polynomial=lambda reals, a, b: extent(reals, a - b),
        notation=lambda a, b: a + b,
        strokes=_each_pair,
        help="The distance between two points.",
    ),
)
