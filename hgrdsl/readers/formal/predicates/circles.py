"""Statements about circles."""

from collections.abc import Iterable

from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.readers.drawing.sketch import Names, sides
from hgrdsl.readers.drawing.tolerances import OFF_LINE
from hgrdsl.readers.formal import objects
from hgrdsl.readers.formal.context import Context, arguments, only
from hgrdsl.readers.formal.objects import segment
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formal.predicates.registry import kind_of, others_than, predicate
from hgrdsl.readers.formal.shapes import polygon
from hgrdsl.runtime.ir.terms import Call


@predicate("PointLiesOnCircle")
def _on_circle(form: Call, context: Context) -> None:
    point, circle = arguments(form, 2)
    put_on([context.point(point)], objects.circle(circle, context), context)


def put_on(points: Iterable[str], circle: str, context: Context) -> None:
    for point in points:
        if point == context.circles.centres[circle]:
            raise FormError("a circle's centre cannot lie on it")
        context.state("on", point, circle)


@predicate("IsDiameterOf", "IsChordOf", "IsRadiusOf", "Secant")
def _in_circle(form: Call, context: Context) -> None:
    line, shape = arguments(form, 2)
    ends, circle = segment(line, context), objects.circle(shape, context)
    centre = context.circles.centres[circle]
    if form.head == "IsRadiusOf":
        put_on([only(others_than(ends, centre), "outer end of this radius")], circle, context)
    elif form.head != "Secant":
        put_on(ends, circle, context)
    if form.head == "IsDiameterOf":
        context.state("between", ends[0], centre, ends[1])


@predicate("Tangent")
def _tangent(form: Call, context: Context) -> None:
    line, shape = arguments(form, 2)[:: -1 if kind_of(form.args[-1]) == "Line" else 1]
    circle = objects.circle(shape, context)
    if kind_of(line) == "Circle":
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
        drawing = Ruler(sketch.positions)
        inner, outer = sorted((one, other), key=lambda c: drawing.distance(contact, centres[c]))
        context.define("touch_inside", contact, inner, outer)


def _find_contact(ends: Names, circle: str, context: Context) -> None:
    """A tangent with no point on the circle touches it where it is drawn nearest the centre."""
    centre, drawing = context.circles.centres[circle], Ruler(context.sketch.positions)
    misnamed = context.sketch.written("on") and not context.sketch.rim(circle)
    if misnamed or context.taken is None or not drawing.positions.keys() >= {centre, *ends}:
        raise FormError(f"the figure has no point where {''.join(ends)} meets {circle}")
    line, foot = context.sketch.line(*ends), drawing.along(centre, *ends)
    placed = [point for point in line if point in drawing.positions]
    nearest = min(placed, key=lambda point: abs(drawing.along(point, *ends) - foot))
    if abs(drawing.along(nearest, *ends) - foot) * drawing.distance(*ends) <= 2 * OFF_LINE:
        context.warn(f"took {nearest} for the point of contact")
        for point in others_than(line, nearest):
            context.define("tangent", point, nearest, circle)
    elif 0 < foot < 1:
        _add_contact(ends, circle, context)
    else:
        raise FormError(f"{''.join(ends)} is not drawn touching {circle}")


def _state_tangent(ends: Names, circle: str, context: Context) -> None:
    touching = context.sketch.rim(circle).intersection(context.sketch.line(*ends))
    contact = only(touching, f"point where {''.join(ends)} meets {circle}")
    for point in others_than(context.sketch.line(*ends), contact):
        context.define("tangent", point, contact, circle)


@predicate("InscribedIn", "CircumscribedTo")
def _inscribed(form: Call, context: Context) -> None:
    inner, outer = arguments(form, 2)[:: 1 if form.head == "InscribedIn" else -1]
    if kind_of(outer) == "Circle":
        put_on(polygon(inner, context), objects.circle(outer, context), context)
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
