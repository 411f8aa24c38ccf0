"""Statements of what a point or a line is to a figure, such as a median of it."""

from hgrdsl.readers.drawing.sketch import Names, sides
from hgrdsl.readers.formal import objects, shapes
from hgrdsl.readers.formal.context import Context, argument, arguments, only
from hgrdsl.readers.formal.objects import segment, segment_term
from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formal.predicates.registry import (
    kind_of,
    others_than,
    predicate,
    state_midpoint,
    state_right_angle,
)
from hgrdsl.readers.formal.shapes import polygon
from hgrdsl.runtime.ir.terms import Call, Term, call, names_in
from hgrdsl.runtime.text.notation import source_text


@predicate("IsMidpointOf")
def _midpoint(form: Call, context: Context) -> None:
    point, line = arguments(form, 2)
    middle = context.point(point)
    if kind_of(line) in objects.ARC_HEADS:
        first, *_, last, circle = objects.arc(line, context).args
        context.state("on", middle, circle)
        context.state(
            "=", *(call("measure", call("minor_arc", middle, end, circle)) for end in (first, last))
        )
        return
    if isinstance(line, Call) and line.head in ("LegOf", "SideOf", "BaseOf"):
        ends = shapes.side_through(middle, polygon(argument(line), context), context)
    else:
        ends = segment(line, context)
    state_midpoint(middle, ends, context)


@predicate("IsMedianOf", "IsMidsegmentOf")
def _midline(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    feet = others_than(ends, *corners)
    if len(feet) == 1 and len(corners) == 3:
        state_midpoint(feet[0], others_than(corners, *ends), context)
    elif len(feet) == 2 and all(_is_unplaced(foot, ends, context) for foot in feet):
        shapes.midline(corners, context, ends)
    elif len(feet) == 2:
        for foot in feet:
            state_midpoint(foot, shapes.side_through(foot, corners, context), context)
    else:
        raise FormError(f"{''.join(ends)} does not run to the middle of a side")


def _is_unplaced(point: str, ends: Names, context: Context) -> bool:
    """Whether nothing but this segment tells where the point is."""
    sketch = context.sketch
    return point not in sketch.positions and sketch.rays(point) == [others_than(ends, point)]


def _line_and_polygon(form: Call, context: Context) -> tuple[Names, Names]:
    line, shape = arguments(form, 2)
    corners = polygon(shape, context)
    return segment(line, context), corners


@predicate("IsAltitudeOf")
def _altitude(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    line, sketch = context.sketch.line(*ends), context.sketch
    if len(corners) == 3 and len(opposite := others_than(corners, *line)) == 2:
        base = opposite
    else:
        feet = others_than(ends, *corners)
        bases = (side for side in sides(corners) if {*feet} & {*sketch.line(*side)})
        base = only(bases, f"side for {''.join(ends)} to stand on")
    context.state("perpendicular", segment_term(ends), segment_term(base))


@predicate("IsHypotenuseOf")
def _hypotenuse(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    vertex = only(others_than(corners, *ends), f"corner opposite {''.join(ends)}")
    state_right_angle(ends[0], vertex, ends[1], context=context)


@predicate("IsBaseOf")
def _base(form: Call, context: Context) -> None:
    ends, corners = _line_and_polygon(form, context)
    others = others_than(corners, *ends)
    if len(others) == 2 and "Trapezoid" in source_text(form):
        context.state("parallel", segment_term(ends), segment_term(others))
    elif len(others) == 1 and kind_of(form.args[1]) == "Isosceles":
        context.state("=", *(call("length", *others, end) for end in ends))


@predicate("IsDiagonalOf", "IsSideOf")
def _part_of(form: Call, context: Context) -> None:
    _line_and_polygon(form, context)


@predicate("IsCentroidOf", "IsIncenterOf", "IsOrthocenterOf", "IsCircumcenterOf")
def _centre(form: Call, context: Context) -> None:
    point, shape = arguments(form, 2)
    kind = form.head.removeprefix("Is").removesuffix("Of").lower()
    context.define(kind, context.point(point), *shapes.triangle(shape, context))


@predicate("BisectsAngle")
def _bisects(form: Call, context: Context) -> None:
    line, bisected = _bisector_arguments(form)
    ends = segment(line, context)
    if kind_of(bisected) == "Line":
        halved = segment(bisected, context)
        state_midpoint(_crossing(ends, halved, context), halved, context)
        return
    points = context.sketch.line(*ends)
    if kind_of(bisected) == "Angle":
        a, vertex, b = objects.angle(bisected, context)
    else:
        corners = shapes.triangle(bisected, context)
        vertex = only({*points} & {*corners}, f"corner on {''.join(ends)}")
        a, b = others_than(corners, vertex)
    toward = others_than(ends, vertex, a, b)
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


@predicate("IsPerpendicularBisectorOf")
def _perpendicular_bisector(form: Call, context: Context) -> None:
    line, bisected = _bisector_arguments(form)
    if "".join(names_in(line)).islower() and kind_of(bisected) == "Triangle":
        context.bisected[line] = polygon(bisected, context)
        return
    ends = segment(line, context)
    if kind_of(bisected) == "Line":
        halved = segment(bisected, context)
    else:
        corners = polygon(bisected, context)
        met = (s for s in sides(corners) if {*ends} & {*context.sketch.inside(*s)})
        halved = only(met, f"side that {''.join(ends)} starts from")
    context.state("perpendicular", segment_term(ends), segment_term(halved))
    state_midpoint(_crossing(ends, halved, context), halved, context)
