"""Triangles and other polygons."""

from collections.abc import Callable
from itertools import combinations

from hgrdsl.runtime.algebra.variables import POSITIVE, Rank
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.primitives.lines import NOT_A_PREMISE
from hgrdsl.runtime.primitives.plane import Path, Point, Real, cross, larger, offset, one_sided
from hgrdsl.runtime.primitives.reals import (
    Condition,
    Reals,
    Vector,
    dot,
    extent,
    magnitude,
    side_of,
    turning,
)
from hgrdsl.runtime.primitives.records import (
    Demands,
    FigureForm,
    Function,
    Incidence,
    Measure,
    Relation,
    Unit,
    no_strokes,
)
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import (
    Sort,
    either_way,
    in_order,
    round_a_ring,
    sides_of,
    takes,
    turnings,
)
from hgrdsl.runtime.primitives.values import Polygon, Row


def true_corners(cycle: Polygon, lines: Incidence) -> Polygon:
    """The cycle without the points at which it runs straight on."""
    following = cycle[1:] + cycle[:1]
    return tuple(
        point
        for index, point in enumerate(cycle)
        if (cycle[index - 1], point, following[index]) not in lines.betweens
    )


def _by_corners(lines: Incidence, polygon: Polygon) -> Row:
    corners = true_corners(polygon, lines)
    return (min(turnings(corners if len(set(corners)) > 2 else polygon)),)


def _by_corners_unless_flat(lines: Incidence, polygon: Polygon) -> Row | int:
    corners = true_corners(polygon, lines)
    return (min(turnings(corners)),) if len(set(corners)) > 2 else 0


def _simple(demands: Demands, *corners: Point) -> None:
    """No corner is straight, and no two sides cross."""
    if not demands.screening:
        return
    sides = list(sides_of(corners))
    for (a, b), (_, c) in zip(sides, sides[1:] + sides[:1], strict=True):
        demands.clear(abs(cross(a - b, c - b) / ((a - b) * (c - b))))
    for (i, one), (j, other) in combinations(enumerate(sides), 2):
        if 1 < j - i < len(sides) - 1:
            apart = (
                one_sided([offset(point, *line, demands.span) for point in ends])
                for ends, line in ((one, other), (other, one))
            )
            demands.clear(larger(*apart))


def _alike(to_any_scale: bool) -> Callable[[Demands, Path, Path], None]:
    def meaning(demands: Demands, p: Path, q: Path) -> None:
        if len(p) != len(q):
            raise UndefinedError("the polygons differ in size")
        # A ring of triangles would let parts fold over, so every distance is compared.
        ours, theirs = ([abs(a - b) for a, b in combinations(side, 2)] for side in (p, q))
        units = sum(ours), sum(theirs if to_any_scale else ours)
        for a, b in zip(ours, theirs, strict=True):
            demands.zero((a / units[0] - b / units[1]) * len(ours))
        if demands.is_premise:
            _simple(demands, *p)
            _simple(demands, *q)

    return meaning


def _exactly_simple(reals: Reals, *corners: Vector) -> Condition:
    def to_one_side(ends: Path, line: Path) -> Condition:
        return reals.positive(side_of(line, ends[0]) * side_of(line, ends[1]))

    sides = list(sides_of(corners))
    bent = (
        ~reals.zero(turning(a, b, c))
        for (a, b), (_, c) in zip(sides, sides[1:] + sides[:1], strict=True)
    )
    disjoint = (
        to_one_side(one, other) | to_one_side(other, one) | _beyond(reals, one, other)
        for (i, one), (j, other) in combinations(enumerate(sides), 2)
        if 1 < j - i < len(sides) - 1
    )
    return reals.all(bent) & reals.all(disjoint)


def _beyond(reals: Reals, one: Path, other: Path) -> Condition:
    """Two sides lie on one line, with a gap between them."""
    flat = reals.all(reals.zero(side_of(one, end)) for end in other)
    gaps = (dot(one[0] - other[0], a - b) for a in one for b in other)
    return flat & reals.all(map(reals.positive, gaps))


def _exactly_alike(to_any_scale: bool) -> Callable[[Reals, Path, Path], Condition]:
    def polynomial(reals: Reals, p: Path, q: Path) -> Condition:
        if len(p) != len(q):
            return reals.any(())
        ours, theirs = ([reals.norm(a - b) for a, b in combinations(side, 2)] for side in (p, q))
        pairs = zip(ours, theirs, strict=True)
        if to_any_scale:
            alike = reals.all(reals.zero(a * theirs[0] - b * ours[0]) for a, b in pairs)
            alike &= reals.positive(ours[0] * theirs[0])
        else:
            alike = reals.all(reals.zero(a - b) for a, b in pairs)
        return alike & _exactly_simple(reals, *p) & _exactly_simple(reals, *q)

    return polynomial


def _signed_area(corners: Path) -> Real:
    return sum(cross(a - corners[0], b - corners[0]) for a, b in sides_of(corners)) / 2


def _ring(
    name: str, signature: str, help: str, impossible: Callable[..., bool]
) -> tuple[FigureForm, Relation]:
    return FigureForm(
        name=name,
        signature=takes(signature),
        symmetries=round_a_ring,
        sort=Sort.POLYGON,
        value=lambda *corners: corners,
        meaning=lambda *corners: corners,
        polynomial=lambda reals, *corners: corners,
        notation=lambda *corners: "".join(corners),
        strokes=lambda *corners: sides_of(corners),
        implies=lambda *corners: [(name, *corners)],
        help=help,
    ), Relation(
        name=name,
        signature=takes(signature),
        symmetries=round_a_ring,
        meaning=_simple,
        polynomial=_exactly_simple,
        notation=None,
        strokes=lambda *corners: sides_of(corners),
        impossible=impossible,
        is_layout=True,
        help=help,
    )


register(
    *_ring(
        "triangle",
        "point point point",
        "Three segments in a ring, with no straight corner.",
        impossible=lambda lines, *corners: lines.collinear(*corners),
    ),
    *_ring(
        "polygon",
        "point point point...",
        "A simple ring of segments, concave or not.",
        impossible=lambda lines, *corners: False,
    ),
    Relation(
        name="polygon",
        signature=takes("polygon"),
        symmetries=in_order,
        meaning=lambda demands, corners: _simple(demands, *corners),
        polynomial=lambda reals, corners: _exactly_simple(reals, *corners),
        notation=None,
        strokes=no_strokes,
        is_layout=True,
        help="With one name, a polygon of any size.",
    ),
    Relation(
        name="mentioned",
        signature=takes("point point point..."),
        symmetries=round_a_ring,
        meaning=_simple,
        polynomial=_exactly_simple,
        notation=None,
        strokes=lambda *corners: sides_of(corners),
        barred_from=NOT_A_PREMISE,
        instead="it can only be a premise",
        help="With more points, it speaks of a measure of that polygon.",
    ),
    Relation(
        name="similar",
        signature=takes("polygon polygon"),
        symmetries=either_way,
        meaning=_alike(to_any_scale=True),
        polynomial=_exactly_alike(to_any_scale=True),
        notation="{0} ∼ {1}",
        strokes=no_strokes,
        informative=lambda lines, one, other: one != other,
        help="The polygons are similar, with vertices paired in the order written.",
    ),
    Relation(
        name="congruent",
        signature=takes("polygon polygon"),
        symmetries=either_way,
        meaning=_alike(to_any_scale=False),
        polynomial=_exactly_alike(to_any_scale=False),
        notation="{0} ≅ {1}",
        strokes=no_strokes,
        informative=lambda lines, one, other: one != other,
        help="The polygons are congruent, with vertices paired in the order written.",
    ),
    Measure(
        name="area",
        signature=takes("polygon"),
        symmetries=in_order,
        unit=Unit.AREA,
        range=lambda polygon: POSITIVE,
        rank=Rank.DERIVED,
        identity=_by_corners_unless_flat,
        meaning=lambda corners: abs(_signed_area(corners)),
        polynomial=lambda reals, corners: magnitude(reals, _signed_area(corners)),
        notation="area({})".format,
        strokes=no_strokes,
        specialized=True,
        help="The area of a region.",
    ),
    Measure(
        name="perimeter",
        signature=takes("polygon"),
        symmetries=in_order,
        unit=Unit.LENGTH,
        range=lambda polygon: POSITIVE,
        rank=Rank.DERIVED,
        identity=_by_corners,
        meaning=lambda corners: sum(abs(b - a) for a, b in sides_of(corners)),
        polynomial=lambda reals, corners: sum(extent(reals, b - a) for a, b in sides_of(corners)),
        notation="perimeter({})".format,
        strokes=no_strokes,
        specialized=True,
        help="The length of a region's boundary.",
    ),
    Function(
        name="sides",
        signature=takes("polygon"),
        symmetries=in_order,
        units=None,
        help="The number of a polygon's sides.",
    ),
)
