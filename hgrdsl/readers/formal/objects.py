"""Segments, angles, circles, arcs and sectors in the formal language."""

from fractions import Fraction
from itertools import combinations

from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.readers.drawing.sketch import Names, sides
from hgrdsl.readers.drawing.tolerances import (
    ANGLE_SUM_DEGREES,
    FAR_OUTSIDE_CIRCLE,
    WIDEST_CORNER_DEGREES,
)
from hgrdsl.readers.formal import shapes
from hgrdsl.readers.formal.context import (
    Context,
    argument,
    expect,
    is_placeholder,
    only,
    split_points,
)
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.text.notation import source_text

ARC_HEADS = ("Arc", "Minor", "Major")
PART_HEADS = (
    "AltitudeOf",
    "HeightOf",
    "BaseOf",
    "HypotenuseOf",
    "MedianOf",
    "LegOf",
    "SideOf",
    "WidthOf",
)


def segment(term: Term, context: Context) -> Names:
    line = expect(term, "a line", "Line", *PART_HEADS)
    ends = context.points(line, 2) if line.head == "Line" else _part(line, context)
    context.state("segment", *ends)
    return ends


def segment_term(ends: Names) -> Call:
    return Call("segment", ends)


def _part(part: Call, context: Context) -> Names:
    """The segment that a phrase such as "the altitude of the triangle" means."""
    shape = argument(part)
    corners = shapes.polygon(shape, context)
    name = "".join(corners)
    if part.head in ("AltitudeOf", "HeightOf", "BaseOf"):
        return shapes.altitude(corners, context)[part.head == "BaseOf"]
    if part.head == "HypotenuseOf":
        return shapes.hypotenuse(corners, context)
    if part.head == "MedianOf" and len(corners) == 4:
        inside = [context.sketch.inside(*side) for side in sides(corners)]
        pairs = ((a, b) for i in (0, 1) for a in inside[i] for b in inside[i + 2])
        drawn = [pair for pair in pairs if context.sketch.joined(*pair)]
        return only(drawn, f"median of {name}") if drawn else shapes.midline(corners, context)
    if part.head in ("SideOf", "WidthOf") and shapes.has_equal_sides(shape, corners, context):
        return corners[:2]
    raise FormError(
        f"it does not say which {part.head.removesuffix('Of').lower()} of {name} is meant"
    )


def angle_label(term: Term) -> str | None:
    """The unknown that stands for a numbered angle, such as `Angle(1)`."""
    if isinstance(term, Call) and term.head == "Angle" and len(term.args) == 1:
        [label] = term.args
        if isinstance(label, Fraction) or (isinstance(label, str) and label[0].isdigit()):
            return f"∠{label}"
    return None


def angle(term: Term, context: Context) -> Names:
    if label := angle_label(term):
        if label not in context.angle_labels:
            raise FormError(f"nothing says where {label} is")
        return context.angle_labels[label]
    points = context.points(expect(term, "an angle", "Angle"), 1, 3)
    a, vertex, b = points if len(points) == 3 else _angle_at(points[0], context)
    if any(a in ray and b in ray for ray in context.sketch.rays(vertex)):
        raise FormError(f"both arms of ∠{a}{vertex}{b} lie on one ray")
    context.state("segment", vertex, a)
    context.state("segment", vertex, b)
    return a, vertex, b


def _angle_at(vertex: str, context: Context) -> Names:
    """The angle that a single letter names."""
    sketch = context.sketch
    rays = sketch.rays(vertex)
    named = {
        frozenset(ray for ray in rays for arm in (p[i - 2], corner) if arm in ray)
        for p in sketch.named_polygons
        for i, corner in enumerate(p)
        if p[i - 1] == vertex
    }
    leading_on = [ray for ray in rays if any(map(sketch.is_corner, ray))]
    for arms in (rays, sorted(*named) if len(named) == 1 else [], leading_on):
        if len(arms) == 2 and vertex not in sketch.inside(arms[0][0], arms[1][0]):
            return arms[0][0], vertex, arms[1][0]
    # Several rays fan out from a corner of the figure, and the letter names the whole corner.
    ends = [ray[0] for ray in leading_on]
    drawn = {
        pair: sketch.drawn_angle(pair[0], vertex, pair[1]) or 0 for pair in combinations(ends, 2)
    }
    if drawn and all(drawn.values()):
        a, b = max(drawn, key=drawn.__getitem__)
        parts = (
            sum(size for pair, size in drawn.items() if end in pair and {a, b} & {*pair})
            for end in ends
            if end not in (a, b)
        )
        adds_up = all(abs(total - drawn[a, b]) < ANGLE_SUM_DEGREES for total in parts)
        if drawn[a, b] < WIDEST_CORNER_DEGREES and adds_up:
            context.warn(f"read ∠{vertex} as the whole corner ∠{a}{vertex}{b}")
            return a, vertex, b
    raise FormError(
        f"the figure has {'more than one angle' if len(rays) > 2 else 'no angle'} at {vertex}"
    )


def circle(term: Term, context: Context) -> str:
    circles, term = context.circles, shapes.uncoloured(term)
    if isinstance(term, str) and split_points(term) == (term,):
        term = call("Circle", term)
    args = expect(term, "a circle", "Circle").args
    if len(args) not in (1, 2):
        raise FormError(f"`{source_text(term)}` must name a centre, and may name a radius")
    if is_placeholder(args[0]):
        return only(circles.centres, "circle")
    centre = context.point(args[0])
    labelled = circles.labelled.get((centre, source_text(args[-1])))
    return labelled or only(circles.about(centre), f"circle about {centre}")


def arc(term: Term, context: Context) -> Call:
    outer = expect(term, "an arc", *ARC_HEADS)
    inner = outer if outer.head == "Arc" else expect(argument(outer), "an arc", "Arc")
    points = context.points(inner, 2, 3)
    ends = (points[0], points[-1])
    if len(points) == 3 and (own := _arc_from_its_centre(points, context)):
        return own
    around_middle = context.circles.about(points[1]) if len(points) == 3 else []
    if len(points) == 3 and not around_middle:
        owner = _circle_through(points, list(context.circles.centres), context)
        _refuse_outsiders(points, owner, context)
        return Call("arc", (*points, owner))
    owner = _circle_through(ends, around_middle or list(context.circles.centres), context)
    return Call("major_arc" if outer.head == "Major" else "minor_arc", (*ends, owner))


def _arc_from_its_centre(points: Names, context: Context) -> Call | None:
    """`Arc(O, A, B)` runs counterclockwise from A to B, on the circle that is called O."""
    name, *ends = points
    circles, sketch = context.circles, context.sketch
    through = [circle for circle in circles.centres if sketch.rim(circle) >= {*ends}]
    is_unlabelled = name not in sketch.positions and not sketch.rays(name) and len(through) == 1
    if any(name in sketch.rim(circle) for circle in through):
        return None
    if not (owners := circles.about(name) or through * is_unlabelled):
        return None
    owner = _circle_through(tuple(ends), owners, context)
    corner = (ends[0], circles.centres[owner], ends[1])
    if (degrees := sketch.drawn_angle(*corner)) is None:
        raise FormError("nothing shows which way round the arc runs")
    is_major = degrees < WIDEST_CORNER_DEGREES and not Ruler(sketch.positions).is_clockwise(corner)
    context.warn(f"read it as the arc that runs counterclockwise from {ends[0]} to {ends[1]}")
    return Call("major_arc" if is_major else "minor_arc", (*ends, owner))


def sector(term: Call, context: Context, extent: str = "minor_arc") -> Call:
    if all(map(is_placeholder, term.args)):
        owner = only(context.circles.centres, "circle")
        if len(rim := sorted(context.sketch.rim(owner))) != 2:
            raise FormError("it does not say which sector is meant")
        return call("sector", Call(extent, (*rim, owner)))
    points = context.points(term, 3)
    centre = only((p for p in points if context.circles.about(p)), "centre among these points")
    ends = tuple(point for point in points if point != centre)
    owner = _circle_through(ends, context.circles.about(centre), context)
    return call("sector", Call(extent, (*ends, owner)))


def _circle_through(points: Names, candidates: list[str], context: Context) -> str:
    holding = [name for name in candidates if context.sketch.rim(name) >= set(points)]
    if any(context.circles.centres[name] in points for name in holding or candidates):
        raise FormError("an arc cannot pass through its centre")
    return only(holding or candidates, f"circle through {', '.join(points)}")


def _refuse_outsiders(points: Names, circle: str, context: Context) -> None:
    """Naming an arc puts its points on the circle, which an angle misnamed as one must not do."""
    drawing, centre = Ruler(context.sketch.positions), context.circles.centres[circle]
    rim = context.sketch.rim(circle) & drawing.positions.keys()
    if rim and drawing.positions.keys() >= {centre, *points}:
        radius = max(drawing.distance(centre, point) for point in rim)
        for point in points:
            if drawing.distance(centre, point) > FAR_OUTSIDE_CIRCLE * radius:
                raise FormError(f"{point} is drawn far outside {circle}")
