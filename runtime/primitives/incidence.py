"""Points that share a line or a circle, in no stated order."""

from itertools import combinations

from hgrdsl.runtime.primitives.plane import Path, Point, cross, offset
from hgrdsl.runtime.primitives.reals import Condition, Reals, Vector, along, turning
from hgrdsl.runtime.primitives.records import Demands, Incidence, Relation, no_strokes
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import in_any_order, in_order, takes

ON_A_LINE = ("collinear", "on_line")
"""The relations that put all their points on one line, and say nothing of their order."""


def _on_line(demands: Demands, point: Point, line: Path) -> None:
    demands.zero(offset(point, line[0], line[1], demands.span))


def _collinear(demands: Demands, a: Point, b: Point, *others: Point) -> None:
    for point in others:
        _on_line(demands, point, (a, b))


def _concyclic(demands: Demands, a: Point, b: Point, c: Point, *others: Point) -> None:
    for point in others:
        cross_ratio = (a - c) * (b - point) / ((a - point) * (b - c))
        demands.zero(cross_ratio.imag / abs(cross_ratio))
    if demands.screening:  # the cross ratio is real on a line too
        demands.clear(abs(cross(b - a, c - a) / ((b - a) * (c - a))))


def _exactly_collinear(reals: Reals, *points: Vector) -> Condition:
    return reals.all(reals.zero(turning(*triple)) for triple in combinations(points, 3))


def _exactly_concyclic(reals: Reals, a: Vector, b: Vector, c: Vector, *rest: Vector) -> Condition:
    ratios = ((a - c) * (b - d) * ((a - d) * (b - c)).conjugate() for d in rest)
    return reals.all(reals.zero(ratio.imag) for ratio in ratios) & ~reals.zero(turning(a, b, c))


def _any_three_collinear(lines: Incidence, *points: int) -> bool:
    return any(lines.collinear(*triple) for triple in combinations(points, 3))


register(
    Relation(
        name="on_line",
        signature=takes("point segment"),
        symmetries=in_order,
        meaning=_on_line,
        polynomial=lambda reals, point, s: reals.zero(cross(along(reals, s), point - s[0])),
        notation="{0} lies on the line {1}",
        strokes=lambda point, line: combinations((point, *line), 2),
        help="The point lies anywhere on the line.",
    ),
    Relation(
        name="collinear",
        signature=takes("point point point..."),
        symmetries=in_any_order,
        meaning=_collinear,
        polynomial=_exactly_collinear,
        notation="{all} are collinear",
        strokes=lambda *points: combinations(points, 2),
        help="The points lie on one line, in any order.",
    ),
    Relation(
        name="concyclic",
        signature=takes("point point point point..."),
        symmetries=in_any_order,
        meaning=_concyclic,
        polynomial=_exactly_concyclic,
        notation="{all} are concyclic",
        strokes=no_strokes,
        impossible=_any_three_collinear,
        help="The points lie on one circle, in any order.",
    ),
)
