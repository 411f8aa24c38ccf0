"""Statements in the formal language.

Each becomes relations of the rule language. Finding the points that a statement is about happens
here; what follows from it is left to the library's definitions and theorems.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise

from hgrdsl.readers.formal import objects, placeholders, shapes
from hgrdsl.readers.formal.context import Context, argument, arguments, is_placeholder, only
from hgrdsl.readers.formal.objects import segment, segment_term
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formal.shapes import polygon, polygon_term
from hgrdsl.readers.formal.values import value
from hgrdsl.readers.ruler import OFF_LINE, Ruler
from hgrdsl.readers.sketch import Names, sides
from hgrdsl.runtime.notation import source_text
from hgrdsl.runtime.terms import Call, Term, call, head_of, names_in

Translate = Callable[[Call, Context], None]
PREDICATES: dict[str, Translate] = {}


def _predicate(*heads: str) -> Callable[[Translate], Translate]:
    def register(translate: Translate) -> Translate:
        PREDICATES.update(dict.fromkeys(heads, translate))
        return translate

    return register


def _head(term: Term) -> str:
    term = shapes.uncoloured(term)
    return term.head if isinstance(term, Call) else ""


def _others(points: Iterable[str], *excluded: str) -> Names:
    return tuple(point for point in points if point not in excluded)


@_predicate("UseTheorem")
def _hint(form: Call, context: Context) -> None:
    """A hint about the method says nothing about the figure."""


@_predicate(*shapes.POLYGON_HEADS, *shapes.COLOURS, *objects.ARC_HEADS)
@_predicate("Point", "Line", "Angle", "Circle", "Sector")
def _bare_object(form: Call, context: Context) -> None:
    head, shape = _head(form), shapes.uncoloured(form)
    if head == "Point":
        context.state("point", context.point(shape))
    elif head == "Circle":
        objects.circle(shape, context)
    elif head in shapes.POLYGON_HEADS:
        polygon(shape, context)
    else:
        value(call("AreaOf", shape) if head == "Sector" else shape, context)


@_predicate("Equals")
def _equals(form: Call, context: Context) -> None:
    if len(form.args) < 2:
        raise FormError("`Equals` takes 2 arguments")
    for left, right in pairwise(form.args):
        line, part = (left, right) if _head(left) == "Line" else (right, left)
        naming = f"Is{_head(part)}".replace("Height", "Altitude")
        if _head(line) == "Line" and naming in PREDICATES and isinstance(part, Call):
            PREDICATES[naming](call(naming, line, *part.args), context)
            continue
        placed = context.angle_labels.get(objects.angle_label(left) or "")
        if placed and right == call("Angle", placed[1]):
            continue  # "∠3 at vertex C" only says where the label is
        measures = value(left, context), value(right, context)
        for measure, other in (measures, measures[::-1]):
            if isinstance(measure, Call) and measure.head == "angle" and isinstance(other, str):
                context.angle_labels.setdefault(other, tuple(map(str, measure.args)))
        _refuse_straight_angle(measures, context)
        meant = _beyond_straight(*measures), _beyond_straight(*measures[::-1])
        if meant != measures:
            context.mend("read it as going the long way round, since it exceeds 180°")
        context.state("=", *meant)


def _refuse_straight_angle(measures: tuple[Term, Term], context: Context) -> None:
    """Nobody asks for the size of a straight angle: its label has been put on the wrong points."""
    for measure, other in (measures, measures[::-1]):
        if head_of(measure) == "angle" and isinstance(other, str):
            a, vertex, b = names_in(measure)
            if vertex in context.sketch.inside(a, b) and not context.circles.about(vertex):
                raise FormError(f"the arms of ∠{a}{vertex}{b} lie on one line")


def _beyond_straight(measure: Term, size: Term) -> Term:
    """An angle or an arc that is said to exceed 180° is the one that goes the long way round."""
    if isinstance(size, Fraction) and size > 180:
        match measure:
            case Call("angle", points):
                return Call("reflex", points)
            case Call("measure", (Call("minor_arc", parts),)):
                return call("measure", Call("major_arc", parts))
    return measure


@_predicate("PointLiesOnLine")
def _on_line(form: Call, context: Context) -> None:
    point, line = arguments(form, 2)
    middle, (a, b) = context.point(point), segment(line, context)
    if middle not in (a, b):
        context.state("between", a, middle, b)


@_predicate("PointLiesOnCircle")
def _on_circle(form: Call, context: Context) -> None:
    point, circle = arguments(form, 2)
    _put_on([context.point(point)], objects.circle(circle, context), context)


def _put_on(points: Iterable[str], circle: str, context: Context) -> None:
    for point in points:
        if point == context.circles.centres[circle]:
            raise FormError("a circle's centre cannot lie on it")
        context.state("on", point, circle)


@_predicate("Parallel", "Perpendicular")
def _two_lines(form: Call, context: Context) -> None:
    first, second = (segment(line, context) for line in arguments(form, 2))
    if set(second) <= set(context.sketch.line(*first)):
        raise FormError("its two lines are one")
    context.state(form.head.lower(), segment_term(first), segment_term(second))


@_predicate("RightAngle")
def _right_angle(form: Call, context: Context) -> None:
    angle = form.args[0] if len(form.args) == 1 else Call("Angle", form.args)
    _state_right_angle(*objects.angle(angle, context), context=context)


def _state_right_angle(a: str, vertex: str, b: str, *, context: Context) -> None:
    context.state("perpendicular", segment_term((vertex, a)), segment_term((vertex, b)))


@_predicate("Similar", "Congruent")
def _alike(form: Call, context: Context) -> None:
    pair = arguments(form, 2)
    heads = set(map(_head, pair))
    if heads <= set(shapes.POLYGON_HEADS):
        if all(map(is_placeholder, names_in(*pair))) and _head(pair[0]) in shapes.SIZES:
            first, second = placeholders.the_pair(
                _head(pair[0]), shapes.SIZES[_head(pair[0])], context
            )
        else:
            first, second = (polygon(shape, context) for shape in pair)
        if len(first) != len(second):
            raise FormError("its polygons differ in size")
        context.state(form.head.lower(), polygon_term(first), polygon_term(second))
    elif form.head == "Similar":
        raise FormError("only polygons can be said to be similar")
    elif heads == {"Circle"}:
        _equals(Call("Equals", tuple(call("RadiusOf", circle) for circle in pair)), context)
    elif heads == {"Line", "Arc"}:
        context.mend("read the line as an arc")
        arcs = (Call("Arc", side.args) for side in pair if isinstance(side, Call))
        _equals(Call("Equals", tuple(arcs)), context)
    else:
        _equals(Call("Equals", pair), context)


@_predicate("IsMidpointOf")
def _midpoint(form: Call, context: Context) -> None:
    point, line = arguments(form, 2)
    middle = context.point(point)
    if isinstance(line, Call) and line.head in ("LegOf", "SideOf", "BaseOf"):
        ends = shapes.side_through(middle, polygon(argument(line), context), context)
    else:
        ends = segment(line, context)
    _state_midpoint(middle, ends, context)


def _state_midpoint(middle: str, ends: Names, context: Context) -> None:
    if middle in ends:
        raise FormError(f"{middle} is an end of {''.join(ends)}")
    context.state("between", ends[0], middle, ends[1])
    context.define("midpoint", middle, *ends)


@_predicate("IsMedianOf", "IsMidsegmentOf")
def _midline(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    feet = _others(ends, *corners)
    if len(feet) == 1 and len(corners) == 3:
        _state_midpoint(feet[0], _others(corners, *ends), context)
    elif len(feet) == 2 and all(_is_loose(foot, ends, context) for foot in feet):
        shapes.midline(corners, context, ends)
    elif len(feet) == 2:
        for foot in feet:
            _state_midpoint(foot, shapes.side_through(foot, corners, context), context)
    else:
        raise FormError(f"{''.join(ends)} does not run to the middle of a side")


def _is_loose(point: str, ends: Names, context: Context) -> bool:
    """Whether nothing but this segment tells where the point is."""
    sketch = context.sketch
    return point not in sketch.positions and sketch.rays(point) == [_others(ends, point)]


def _line_and_polygon(form: Call, context: Context) -> tuple[Names, Names]:
    line, shape = arguments(form, 2)
    corners = polygon(shape, context)
    return segment(line, context), corners


@_predicate("IsAltitudeOf")
def _altitude(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    line, sketch = context.sketch.line(*ends), context.sketch
    if len(corners) == 3 and len(opposite := _others(corners, *line)) == 2:
        base = opposite
    else:
        feet = _others(ends, *corners)
        bases = (side for side in sides(corners) if {*feet} & {*sketch.line(*side)})
        base = only(bases, f"side for {''.join(ends)} to stand on")
    context.state("perpendicular", segment_term(ends), segment_term(base))


@_predicate("IsHypotenuseOf")
def _hypotenuse(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    vertex = only(_others(corners, *ends), f"corner opposite {''.join(ends)}")
    _state_right_angle(ends[0], vertex, ends[1], context=context)


@_predicate("IsBaseOf")
def _base(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    others = _others(corners, *ends)
    if len(others) == 2 and "Trapezoid" in source_text(form):
        context.state("parallel", segment_term(ends), segment_term(others))
    elif len(others) == 1 and _head(form.args[1]) == "Isosceles":
        context.state("=", *(call("length", *others, end) for end in ends))


@_predicate("IsDiagonalOf", "IsSideOf")
def _part_of(form: Call, context: Context) -> None:
    _line_and_polygon(form, context)


@_predicate("IsCentroidOf", "IsIncenterOf", "IsOrthocenterOf", "IsCircumcenterOf")
def _centre(form: Call, context: Context) -> None:
    point, shape = arguments(form, 2)
    kind = form.head.removeprefix("Is").removesuffix("Of").lower()
    context.define(kind, context.point(point), *shapes.triangle(shape, context))


@_predicate("BisectsAngle")
def _bisects(form: Call, context: Context) -> None:
    line, bisected = _bisector_arguments(form)
    ends = segment(line, context)
    if _head(bisected) == "Line":
        halved = segment(bisected, context)
        _state_midpoint(_crossing(ends, halved, context), halved, context)
        return
    points = context.sketch.line(*ends)
    if _head(bisected) == "Angle":
        a, vertex, b = objects.angle(bisected, context)
    else:
        corners = shapes.triangle(bisected, context)
        vertex = only({*points} & {*corners}, f"corner on {''.join(ends)}")
        a, b = _others(corners, vertex)
    toward = _others(ends, vertex, a, b)
    if vertex in context.sketch.inside(*ends):
        toward = tuple(
            end for end in toward if (context.sketch.drawn_angle(a, vertex, end) or 90) < 90
        )
    if vertex not in points or not toward:
        raise FormError(f"{''.join(ends)} does not run through the angle at {vertex}")
    context.define("bisects", toward[0], a, vertex, b)


def _bisector_arguments(form: Call) -> tuple[Term, Term]:
    """A bisector of nothing in particular is one of the triangle."""
    line, bisected = arguments(form, 2)
    return line, call("Triangle", "$") if names_in(bisected) == ("$",) else bisected


def _crossing(first: Names, second: Names, context: Context) -> str:
    shared = {*context.sketch.line(*first)} & {*context.sketch.line(*second)}
    return only(shared, f"point where {''.join(first)} meets {''.join(second)}")


@_predicate("IsPerpendicularBisectorOf")
def _perpendicular_bisector(form: Call, context: Context) -> None:
    line, bisected = _bisector_arguments(form)
    if "".join(names_in(line)).islower() and _head(bisected) == "Triangle":
        context.bisected[line] = polygon(bisected, context)
        return
    ends = segment(line, context)
    if _head(bisected) == "Line":
        halved = segment(bisected, context)
    else:
        corners = polygon(bisected, context)
        met = (s for s in sides(corners) if {*ends} & {*context.sketch.inside(*s)})
        halved = only(met, f"side that {''.join(ends)} starts from")
    context.state("perpendicular", segment_term(ends), segment_term(halved))
    _state_midpoint(_crossing(ends, halved, context), halved, context)


@_predicate("IsDiameterOf", "IsChordOf", "IsRadiusOf", "Secant")
def _in_circle(form: Call, context: Context) -> None:
    line, shape = arguments(form, 2)
    ends, circle = segment(line, context), objects.circle(shape, context)
    centre = context.circles.centres[circle]
    if form.head == "IsRadiusOf":
        _put_on([only(_others(ends, centre), "outer end of this radius")], circle, context)
    elif form.head != "Secant":
        _put_on(ends, circle, context)
    if form.head == "IsDiameterOf":
        context.state("between", ends[0], centre, ends[1])


@_predicate("Tangent")
def _tangent(form: Call, context: Context) -> None:
    line, shape = arguments(form, 2)[:: -1 if _head(form.args[-1]) == "Line" else 1]
    circle = objects.circle(shape, context)
    if _head(line) == "Circle":
        _state_touching(objects.circle(line, context), circle, context)
        return
    ends = segment(line, context)
    if context.sketch.rim(circle).isdisjoint(context.sketch.line(*ends)):
        _find_contact(ends, circle, context)
    else:
        _state_tangent(ends, circle, context)


def _state_touching(one: str, other: str, context: Context) -> None:
    sketch, centres = context.sketch, context.circles.centres
    contact = only(sketch.rim(one) & sketch.rim(other), f"point where {one} meets {other}")
    apart = sketch.drawn_angle(centres[one], contact, centres[other])
    if apart is None or apart > 90:
        context.define("touch_outside", contact, one, other)
    else:
        ruler = Ruler(sketch.positions)
        inner, outer = sorted((one, other), key=lambda c: ruler.distance(contact, centres[c]))
        context.define("touch_inside", contact, inner, outer)


def _find_contact(ends: Names, circle: str, context: Context) -> None:
    """A tangent with no point on the circle touches it where it is drawn nearest the centre."""
    centre, ruler = context.circles.centres[circle], Ruler(context.sketch.positions)
    misnamed = context.sketch.written("on") and not context.sketch.rim(circle)
    if misnamed or context.taken is None or not ruler.positions.keys() >= {centre, *ends}:
        raise FormError(f"the figure has no point where {''.join(ends)} meets {circle}")
    line, foot = context.sketch.line(*ends), ruler.along(centre, *ends)
    placed = [point for point in line if point in ruler.positions]
    nearest = min(placed, key=lambda point: abs(ruler.along(point, *ends) - foot))
    if abs(ruler.along(nearest, *ends) - foot) * ruler.distance(*ends) <= 2 * OFF_LINE:
        context.mend(f"took {nearest} for the point of contact")
        for point in _others(line, nearest):
            context.define("tangent", point, nearest, circle)
    elif 0 < foot < 1:
        _add_contact(ends, circle, context)
    else:
        raise FormError(f"{''.join(ends)} is not drawn touching {circle}")


def _state_tangent(ends: Names, circle: str, context: Context) -> None:
    touching = context.sketch.rim(circle).intersection(context.sketch.line(*ends))
    contact = only(touching, f"point where {''.join(ends)} meets {circle}")
    for point in _others(context.sketch.line(*ends), contact):
        context.define("tangent", point, contact, circle)


@_predicate("InscribedIn", "CircumscribedTo")
def _inscribed(form: Call, context: Context) -> None:
    inner, outer = arguments(form, 2)[:: 1 if form.head == "InscribedIn" else -1]
    if _head(outer) == "Circle":
        _put_on(polygon(inner, context), objects.circle(outer, context), context)
    else:
        corners, circle = polygon(outer, context), objects.circle(inner, context)
        for side in sides(corners):
            if context.sketch.rim(circle).isdisjoint(context.sketch.line(*side)):
                _add_contact(side, circle, context)
            else:
                _state_tangent(side, circle, context)


def _add_contact(side: Names, circle: str, context: Context) -> None:
    centre, positions = context.circles.centres[circle], context.sketch.positions
    at = Ruler(positions).foot(centre, *side) if positions.keys() >= {centre, *side} else None
    contact = context.add_point(f"point where {''.join(side)} touches {circle}", "T", at)
    context.state("between", side[0], contact, side[1])
    for end in side:
        context.define("tangent", end, contact, circle)


@_predicate("IntersectAt")
def _intersect(form: Call, context: Context) -> None:
    if len(form.args) < 3:
        raise FormError("`IntersectAt` takes at least two figures and then a point")
    *parts, point = form.args
    meeting = context.point(point)
    if len(triangles := {context.bisected.get(part, ()) for part in parts}) == 1 and all(triangles):
        context.define("circumcenter", meeting, *triangles.pop())
        return
    for part in parts:
        if _head(part) == "Circle":
            _put_on([meeting], objects.circle(part, context), context)
        elif _head(part) != "Line":
            polygon(part, context)
        else:
            # Lines may meet beyond the named ends, and the drawing says where.
            a, b = segment(part, context)
            orders = [(a, meeting, b), (meeting, a, b), (a, b, meeting)]
            if meeting not in (a, b):
                straightest = max(orders, key=lambda o: context.sketch.drawn_angle(*o) or 0)
                context.state("between", *straightest)
