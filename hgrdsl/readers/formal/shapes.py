"""Polygons in the formal language. Naming one as a `Rhombus` also states that it is one."""

from collections.abc import Iterator

from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.readers.drawing.sketch import Names, sides
from hgrdsl.readers.drawing.tolerances import PARALLEL_SIDES_DEGREES
from hgrdsl.readers.formal import placeholders
from hgrdsl.readers.formal.context import Context, argument, expect, is_placeholder, only
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.runtime.ir.terms import Call, Term, head_of
from hgrdsl.runtime.ir.theorem import BUNDLED

_QUADRILATERALS = ("Parallelogram", "Rectangle", "Rhombus", "Square", "Trapezoid", "Kite")
SIZES: dict[str, int | None] = {
    "Triangle": 3,
    "Quadrilateral": 4,
    **dict.fromkeys(_QUADRILATERALS, 4),
    "Pentagon": 5,
    "Hexagon": 6,
    "Heptagon": 7,
    "Octagon": 8,
    "Polygon": None,
    "Shape": None,
}
QUALITIES = ("Isosceles", "Regular", "Equilateral", "Right")
COLOURS = ("Shaded", "Green", "Blue", "Red")
_OF_EQUAL_SIDES = ("square", "rhombus", "regular", "equilateral")
POLYGON_HEADS = (*SIZES, *QUALITIES)


def uncoloured(term: Term) -> Term:
    while isinstance(term, Call) and term.head in COLOURS:
        term = argument(term)
    return term


def polygon_term(corners: Names) -> Call:
    return Call("triangle" if len(corners) == 3 else "polygon", corners)


def polygon(term: Term, context: Context) -> Names:
    shape = expect(uncoloured(term), "a polygon", *POLYGON_HEADS, "Angle")
    if shape.head in QUALITIES:
        corners = polygon(argument(shape), context)
        _state_quality(shape.head, corners, context)
        return corners
    corners = _corners(shape, context)
    context.state(polygon_term(corners).head, *corners)
    if shape.head in _QUADRILATERALS:
        context.define(shape.head.lower(), *corners)
    return corners


def triangle(term: Term, context: Context) -> Names:
    corners = polygon(term, context)
    if len(corners) != 3:
        raise FormError(f"{''.join(corners)} is not a triangle")
    return corners


def side_through(point: str, corners: Names, context: Context) -> Names:
    found = (side for side in sides(corners) if point in context.sketch.inside(*side))
    return only(found, f"side of {''.join(corners)} through {point}")


def has_equal_sides(shape: Term, corners: Names, context: Context) -> bool:
    is_called_so = str(head_of(shape)).lower() in _OF_EQUAL_SIDES
    return is_called_so or _is_said_to_have_equal_sides(corners, context)


def _is_said_to_have_equal_sides(corners: Names, context: Context) -> bool:
    stated = (names for kind in _OF_EQUAL_SIDES for names in context.sketch.written(BUNDLED + kind))
    return {*corners} in map(set, stated)


def altitude(corners: Names, context: Context) -> tuple[Names, Names]:
    """The one stated altitude of a polygon, and the side that it stands on."""
    found = list(_altitudes(corners, context))
    if not found and len(corners) == 3 and _is_said_to_have_equal_sides(corners, context):
        foot = context.add_point(f"foot of the altitude from {corners[0]}", "H")
        return _stand(corners[0], foot, (corners[1], foot, corners[2]), context)
    if not found and (pair := bases(corners, context)):
        return _added_altitude(*pair, context)
    own_sides = [set(side) for side in sides(corners)]
    inner = [(height, base) for height, base in found if set(height) not in own_sides]
    return only(inner or found, f"altitude of {''.join(corners)}")


def bases(corners: Names, context: Context) -> tuple[Names, Names] | None:
    """The parallel sides of what is drawn as a trapezoid, the shorter first."""
    drawing = Ruler(context.sketch.positions)
    if len(corners) != 4 or not drawing.positions.keys() >= set(corners):
        return None
    a, b, c, d = corners
    pairs = [
        p
        for p in (((a, b), (c, d)), ((b, c), (d, a)))
        if drawing.tilt(*p) <= PARALLEL_SIDES_DEGREES
    ]
    if len(pairs) != 1:
        return None
    short, long = sorted(pairs[0], key=lambda side: drawing.distance(*side))
    return short, long


def _added_altitude(short: Names, long: Names, context: Context) -> tuple[Names, Names]:
    drawing = Ruler(context.sketch.positions)
    top = min(short, key=lambda corner: abs(drawing.along(corner, *long) - 0.5))
    role = f"foot of the altitude from {top} to {''.join(long)}"
    foot = context.add_point(role, "H", drawing.foot(top, *long))
    return _stand(top, foot, drawing.order_with_foot(foot, top, *long), context)


def _stand(top: str, foot: str, order: Names, context: Context) -> tuple[Names, Names]:
    base = tuple(point for point in order if point != foot)
    context.state("between", *order)
    context.state("perpendicular", Call("segment", (top, foot)), Call("segment", base))
    return (top, foot), base


def midline(corners: Names, context: Context, ends: Names = ()) -> Names:
    """Puts points that the figure lacks, or new ones, in the middle of a trapezoid's legs."""
    pair = bases(corners, context)
    if pair is None:
        raise FormError(f"the figure has no median of {''.join(corners)}")
    legs = list(zip(pair[0], pair[1][::-1], strict=True))
    ends = ends or tuple(context.add_point(f"midpoint of {''.join(leg)}", "M") for leg in legs)
    for end, (a, b) in zip(ends, legs, strict=True):
        (ax, ay), (bx, by) = context.sketch.positions[a], context.sketch.positions[b]
        context.added[end] = (ax + bx) / 2, (ay + by) / 2
        context.state("between", a, end, b)
        context.define("midpoint", end, a, b)
    return ends


def hypotenuse(corners: Names, context: Context) -> Names:
    feet = {height[1] for height, _ in _altitudes(corners, context)}
    square = only(feet & set(corners), f"right angle in {''.join(corners)}")
    return tuple(corner for corner in corners if corner != square)


def _altitudes(corners: Names, context: Context) -> Iterator[tuple[Names, Names]]:
    sketch = context.sketch
    for names in sketch.written("perpendicular"):
        lines = sketch.line(*names[:2]), sketch.line(*names[2:])
        for upright, level in (lines, lines[::-1]):
            feet, tops = {*upright} & {*level}, {*upright} & {*corners} - {*level}
            for base in sides(corners):
                if {*base} <= {*level} and len(feet) == len(tops) == 1:
                    yield (*tops, *feet), base


def _state_quality(quality: str, corners: Names, context: Context) -> None:
    if quality in ("Regular", "Equilateral"):
        context.define(quality.lower(), polygon_term(corners))
    elif len(corners) == 3:
        context.define("isosceles" if quality == "Isosceles" else "right_triangle", *corners)
    elif quality == "Isosceles" and len(corners) == 4:
        context.define("isosceles_trapezoid", *corners)
    else:
        raise FormError(f"`{quality}` says nothing of a polygon with {len(corners)} corners")


def _corners(shape: Call, context: Context) -> Names:
    size = SIZES.get(shape.head, 3)
    if shape.args and all(map(is_placeholder, shape.args)):
        return placeholders.the_polygon(shape.head, size, context)
    return context.corners(shape, size)
