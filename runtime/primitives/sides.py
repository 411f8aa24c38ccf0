"""Sides, insides and turns. Each is a test of a drawing, and a relation that a problem can give."""

import math
from collections.abc import Callable
from typing import Any

from hgrdsl.runtime.primitives.plane import (
    Path,
    Point,
    Real,
    cross,
    larger,
    least,
    offset,
    one_sided,
    signed_angle,
    smaller,
    where,
)
from hgrdsl.runtime.primitives.reals import (
    Condition,
    Reals,
    Vector,
    dot,
    of_one_sign,
    side_of,
    signed_degrees,
    turning,
)
from hgrdsl.runtime.primitives.records import Incidence, Relation, Sides, VisualTest, no_strokes
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import (
    Symmetries,
    in_order,
    rotating,
    sides_of,
    swapping,
    takes,
)
from hgrdsl.runtime.primitives.values import Line


def _test(
    name: str,
    signature: str,
    symmetries: Symmetries,
    meaning: Callable[..., Real],
    polynomial: Callable[..., Condition],
    shown: Callable[..., bool | None],
    notation: str,
    help: str,
    signed: bool = False,
    **as_relation: Any,
) -> tuple[VisualTest, Relation]:
    shared: dict[str, Any] = {
        "name": name,
        "signature": takes(signature),
        "symmetries": symmetries,
        "polynomial": polynomial,
        "notation": notation,
        "help": help,
        "signed": signed,
    }
    return VisualTest(**shared, meaning=meaning, shown=shown), Relation(
        **shared,
        meaning=lambda demands, *figures: demands.positive(meaning(demands.span, *figures)),
        strokes=no_strokes,
        **as_relation,
    )


def _either_on(lines: Incidence, p: int, q: int, line: Line) -> bool:
    return p in line or q in line or lines.collinear(*line, p) or lines.collinear(*line, q)


def _side_test(name: str, rival: str, sign: int, words: str) -> tuple[VisualTest, Relation]:
    def shown(sides: Sides, lines: Incidence, p: int, q: int, line: Line) -> bool | None:
        if lines.collinear(*line, p) or lines.collinear(*line, q):
            return False
        same = sides.same_side(p, q, *line)
        return None if same is None else same == (sign > 0)

    return _test(
        name,
        "point point segment",
        swapping(0, 1),
        lambda span, p, q, line: one_sided(
            [offset(p, line[0], line[1], span), sign * offset(q, line[0], line[1], span)]
        ),
        lambda reals, p, q, line: reals.positive(sign * side_of(line, p) * side_of(line, q)),
        shown,
        f"{{0}} and {{1}} lie on {words} of {{2}}",
        f"The points lie on {words} of the line.",
        excludes=rival,
        impossible=_either_on,
    )


def _convexity(span: Real, corners: Path) -> Real:
    count = len(corners)
    return one_sided(
        [
            offset(corners[(i + j) % count], corners[i - 1], corners[i], span)
            for i in range(count)
            for j in range(1, count - 1)
        ]
    )


def _exactly_convex(reals: Reals, corners: Path) -> Condition:
    count = len(corners)
    turns = [
        turning(corners[i - 1], corners[i], corners[(i + j) % count])
        for i in range(count)
        for j in range(1, count - 1)
    ]
    return of_one_sign(reals, turns)


def _exactly_in_polygon(reals: Reals, point: Vector, corners: Path) -> Condition:
    sides = list(sides_of(corners))
    if len(sides) == 3:
        return of_one_sign(reals, (turning(a, b, point) for a, b in sides))
    clear = reals.all(
        ~reals.zero(turning(a, b, point)) | reals.positive(dot(a - point, b - point))
        for a, b in sides
    )
    return clear & ~reals.zero(sum(signed_degrees(reals, a, point, b) for a, b in sides))


def _depth_in_polygon(span: Real, point: Point, corners: Path) -> Real:
    """The distance from the boundary, which is negative outside."""
    gaps = []
    for a, b in sides_of(corners):
        along = smaller(larger(((point - a) / (b - a)).real, 0), 1)
        gaps.append(abs(a + along * (b - a) - point))
    winding = sum(signed_angle(a, point, b) for a, b in sides_of(corners))
    return where(abs(winding) > math.pi, 1, -1) * least(gaps) / span


def _least_altitude(span: Real, a: Point, b: Point, c: Point) -> Real:
    """It is negative where the points run clockwise."""
    return cross(b - a, c - a) / (larger(larger(abs(b - a), abs(c - b)), abs(a - c)) * span)


register(
    *_side_test("same_side", "opposite_sides", 1, "the same side"),
    *_side_test("opposite_sides", "same_side", -1, "opposite sides"),
    *_test(
        "convex",
        "polygon",
        in_order,
        _convexity,
        _exactly_convex,
        lambda sides, lines, polygon: sides.convex(polygon),
        "{0} is convex",
        "The polygon is convex.",
    ),
    *_test(
        "inside",
        "point polygon",
        in_order,
        _depth_in_polygon,
        _exactly_in_polygon,
        lambda sides, lines, point, polygon: sides.in_polygon(point, polygon),
        "{0} lies inside {1}",
        "The point lies strictly inside the polygon or the circle.",
        impossible=lambda lines, point, polygon: any(
            point == a or (a, point, b) in lines.betweens for a, b in sides_of(polygon)
        ),
    ),
    *_test(
        "inside",
        "point circle",
        in_order,
        lambda span, point, circle: (circle.radius - abs(point - circle.center)) / span,
        lambda reals, point, w: reals.positive(w.radius**2 - reals.norm(point - w.center)),
        lambda sides, lines, point, circle: sides.in_circle(point, circle),
        "{0} lies inside {1}",
        "The point lies strictly inside the polygon or the circle.",
        excludes="on",
    ),
    *_test(
        "counterclockwise",
        "point point point",
        rotating,
        _least_altitude,
        lambda reals, *points: reals.positive(turning(*points)),
        lambda sides, lines, *points: (
            not lines.collinear(*points) and sides.counterclockwise(*points)
        ),
        "{0}, {1}, {2} run counterclockwise",
        "The path through the points turns left, with y up.",
        signed=True,
        impossible=lambda lines, *points: lines.collinear(*points),
    ),
)
