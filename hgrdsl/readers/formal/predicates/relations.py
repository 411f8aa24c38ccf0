"""Equality, incidence, and the relations between two lines or two figures."""

from fractions import Fraction
from itertools import pairwise

from hgrdsl.readers.drawing.measurements import Ruler
from hgrdsl.readers.formal import objects, placeholders, shapes
from hgrdsl.readers.formal.context import Context, arguments, is_placeholder
from hgrdsl.readers.formal.objects import segment, segment_term
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formal.predicates.circles import put_on
from hgrdsl.readers.formal.predicates.registry import (
    PREDICATES,
    kind_of,
    predicate,
    state_right_angle,
)
from hgrdsl.readers.formal.shapes import polygon, polygon_term
from hgrdsl.readers.formal.values import value
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in


@predicate("UseTheorem")
def _hint(form: Call, context: Context) -> None:
    """A hint about the method says nothing about the figure."""


@predicate(*shapes.POLYGON_HEADS, *shapes.COLOURS, *objects.ARC_HEADS)
@predicate("Point", "Line", "Angle", "Circle", "Sector")
def _bare_object(form: Call, context: Context) -> None:
    head, shape = kind_of(form), shapes.uncoloured(form)
    if head == "Point":
        context.state("point", context.point(shape))
    elif head == "Circle":
        objects.circle(shape, context)
    elif head in shapes.POLYGON_HEADS:
        polygon(shape, context)
    else:
        value(call("AreaOf", shape) if head == "Sector" else shape, context)


@predicate("Equals")
def _equals(form: Call, context: Context) -> None:
    if len(form.args) < 2:
        raise FormError("`Equals` takes 2 arguments")
    for left, right in pairwise(form.args):
        line, part = (left, right) if kind_of(left) == "Line" else (right, left)
        naming = f"Is{kind_of(part)}".replace("Height", "Altitude")
        if kind_of(line) == "Line" and naming in PREDICATES and isinstance(part, Call):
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
            context.warn("read it as going the long way round, since it exceeds 180°")
        context.state("=", *meant)


def _refuse_straight_angle(measures: tuple[Term, Term], context: Context) -> None:
    """An unknown on a straight angle means that its label is on the wrong points."""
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


@predicate("PointLiesOnLine")
def _on_line(form: Call, context: Context) -> None:
    point, line = arguments(form, 2)
    middle, (a, b) = context.point(point), segment(line, context)
    if middle not in (a, b):
        context.state("between", a, middle, b)


@predicate("Parallel", "Perpendicular")
def _two_lines(form: Call, context: Context) -> None:
    first, second = (segment(line, context) for line in arguments(form, 2))
    if set(second) <= set(context.sketch.line(*first)):
        raise FormError("its two lines are one")
    context.state(form.head.lower(), segment_term(first), segment_term(second))


@predicate("RightAngle")
def _right_angle(form: Call, context: Context) -> None:
    angle = form.args[0] if len(form.args) == 1 else Call("Angle", form.args)
    state_right_angle(*objects.angle(angle, context), context=context)


@predicate("Similar", "Congruent")
def _alike(form: Call, context: Context) -> None:
    pair = arguments(form, 2)
    heads = set(map(kind_of, pair))
    if heads <= set(shapes.POLYGON_HEADS):
        if all(map(is_placeholder, names_in(*pair))) and kind_of(pair[0]) in shapes.SIZES:
            first, second = placeholders.the_pair(
                kind_of(pair[0]), shapes.SIZES[kind_of(pair[0])], context
            )
        else:
            first, second = (polygon(shape, context) for shape in pair)
        if len(first) != len(second):
            raise FormError("its polygons differ in size")
        context.state(form.head.lower(), polygon_term(first), polygon_term(second))
    elif form.head == "Similar":
        raise FormError("only polygons can be said to be similar")
    elif heads == {"Circle"} and all(map(is_placeholder, names_in(*pair))):
        if len(context.circles.centres) != 2:
            raise FormError("the figure does not have just two circles")
        context.state("=", *(call("radius", circle) for circle in context.circles.centres))
    elif heads == {"Circle"}:
        _equals(Call("Equals", tuple(call("RadiusOf", circle) for circle in pair)), context)
    elif heads == {"Line", "Arc"}:
        context.warn("read the line as an arc")
        arcs = (Call("Arc", side.args) for side in pair if isinstance(side, Call))
        _equals(Call("Equals", tuple(arcs)), context)
    else:
        _equals(Call("Equals", pair), context)


@predicate("MirrorSimilar", "MirrorCongruent")
def _mirrored(form: Call, context: Context) -> None:
    """The first corners go together, and the drawing says which way round the others run."""
    first, second = (polygon(shape, context) for shape in arguments(form, 2))
    if len(first) != len(second) or not context.sketch.positions.keys() >= {*first, *second}:
        raise FormError("nothing shows how their corners pair up")
    drawing = Ruler(context.sketch.positions)
    if drawing.is_clockwise(first) == drawing.is_clockwise(second):
        second = (second[0], *second[:0:-1])
        context.warn(f"paired {''.join(first)} with {''.join(second)}, its mirror image as drawn")
    context.state(
        form.head.removeprefix("Mirror").lower(), polygon_term(first), polygon_term(second)
    )


@predicate("IntersectAt")
def _intersect(form: Call, context: Context) -> None:
    if len(form.args) < 3:
        raise FormError("`IntersectAt` takes at least two figures and then a point")
    *parts, point = form.args
    meeting = context.point(point)
    if len(triangles := {context.bisected.get(part, ()) for part in parts}) == 1 and all(triangles):
        context.define("circumcenter", meeting, *triangles.pop())
        return
    for part in parts:
        if kind_of(part) == "Circle":
            put_on([meeting], objects.circle(part, context), context)
        elif kind_of(part) != "Line":
            polygon(part, context)
        else:
            # Lines may meet beyond the named ends, and the drawing says where.
            a, b = segment(part, context)
            orders = [(a, meeting, b), (meeting, a, b), (a, b, meeting)]
            if meeting not in (a, b):
                straightest = max(orders, key=lambda o: context.sketch.drawn_angle(*o) or 0)
                context.state("between", *straightest)
