"""Numbers in the formal language: arithmetic, unknowns and measures."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from hgrdsl.readers.formal import objects, placeholders, shapes
from hgrdsl.readers.formal.context import (
    Context,
    argument,
    arguments,
    expect,
    is_placeholder,
    only,
    split_points,
)
from hgrdsl.readers.formal.parser import MOST_FORM_NESTING, FormError, parse_form
from hgrdsl.runtime.ir.constants import why_undefined
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of
from hgrdsl.runtime.ir.vocabulary import OPERATORS
from hgrdsl.runtime.text.notation import source_text

_CHAINED = {"Add": "+", "SumOf": "+", "Mul": "*"}
_BINARY = {"Sub": "-", "Div": "/", "Pow": "^"}
_FUNCTIONS = {"SinOf": "sin", "CosOf": "cos", "TanOf": "tan", "SqrtOf": "sqrt"}
_FUNCTIONS |= {name: name for name in _FUNCTIONS.values()}
_OF_REGIONS = {"AreaOf": "area", "PerimeterOf": "perimeter", "CircumferenceOf": "perimeter"}
VALUE_HEADS = (
    *_CHAINED,
    *_BINARY,
    *_FUNCTIONS,
    *_OF_REGIONS,
    *objects.PART_HEADS,
    *("MeasureOf", "LengthOf", "RadiusOf", "DiameterOf", "RatioOf", "ScaleFactorOf"),
    *("HalfOf", "CotOf", "Segment"),
)


def value(term: Term, context: Context) -> Term:
    """A bare line, angle or arc stands for its measure."""
    translated = _translated(term, context)
    if cause := why_undefined(translated):
        raise FormError(f"it has no value: {cause}")
    return translated


def _translated(term: Term, context: Context) -> Term:
    if isinstance(term, str):
        return _named(term, context)
    if not isinstance(term, Call):
        return term
    head = term.head
    if head in OPERATORS or head == "pi":
        return Call(head, tuple(value(arg, context) for arg in term.args))
    if head in _CHAINED and term.args:
        operands = [value(arg, context) for arg in _like_the_first(term.args, context)]
        if len(operands) > MOST_FORM_NESTING:
            raise FormError(f"`{head}` has more than the limit of {MOST_FORM_NESTING} arguments")
        return reduce(lambda left, right: call(_CHAINED[head], left, right), operands)
    if head in _BINARY or (head == "RatioOf" and len(term.args) != 1):
        return Call(_BINARY.get(head, "/"), tuple(value(a, context) for a in arguments(term, 2)))
    if head in _FUNCTIONS:
        return call(_FUNCTIONS[head], value(argument(term), context))
    if head in _OF_REGIONS:
        return call(_OF_REGIONS[head], _region(argument(term), context))
    return _measure(term, context)


def _like_the_first(args: tuple[Term, ...], context: Context) -> Iterator[Term]:
    """In "the sum of the areas of P, Q and R", the later shapes share the first one's measure."""
    measure = head_of(args[0])
    for arg in args:
        if measure in _OF_REGIONS and head_of(arg) in ("Circle", *shapes.POLYGON_HEADS):
            context.warn(f"read `{source_text(arg)}` as its `{measure}`")
            arg = call(measure, arg)
        yield arg


def _measure(term: Call, context: Context) -> Term:
    match term:
        case Call("LengthOf" | "MeasureOf" as head, (_, _) | (_, _, _) as points):
            return value(Call("Line" if head == "LengthOf" else "Angle", points), context)
        case Call("LengthOf", (Call(head) as inner,)) if head in objects.ARC_HEADS:
            return call("length", objects.arc(inner, context))
        case Call("MeasureOf", (Call("Line", (_, _, _) as points),)):
            return value(Call("Angle", points), context)
        case Call("LengthOf" | "MeasureOf" | "RatioOf", (inner,)):
            return value(inner, context)
        case Call("HalfOf", (inner,)):
            return call("/", value(inner, context), Fraction(2))
        case Call("CotOf", (inner,)):
            degrees = value(inner, context)
            return call("/", call("cos", degrees), call("sin", degrees))
        case Call("RadiusOf", (inner,)):
            return call("radius", objects.circle(inner, context))
        case Call("DiameterOf", (inner,)):
            return call("*", Fraction(2), call("radius", objects.circle(inner, context)))
        case Call("ScaleFactorOf", (_, _) as pair):
            return Call("/", tuple(call("perimeter", _region(shape, context)) for shape in pair))
        case Call("Angle", (str(label),)) if label.islower():
            return value(parse_form(label), context)
        case Call("Angle"):
            return objects.angle_label(term) or Call("angle", objects.angle(term, context))
        case Call(head) if head in objects.ARC_HEADS:
            return call("measure", objects.arc(term, context))
        case Call(head) if head == "Line" or head in objects.PART_HEADS:
            return Call("length", objects.segment(term, context))
    raise FormError(f"`{source_text(term)}` is not a number")


def _named(name: str, context: Context) -> Term:
    labelled = [circle for (_, label), circle in context.circles.labelled.items() if label == name]
    if labelled and len(name) > 1:
        return call("radius", only(labelled, f"circle with the radius {name}"))
    if len(split_points(name)) == 2:
        return value(call("Line", name), context)
    if is_placeholder(name) or len(split_points(name)) > 2 or name in context.sketch.points:
        raise FormError(f"`{name}` is not a number")
    return name


def _region(term: Term, context: Context) -> Term:
    shape = shapes.uncoloured(term)
    head = shape.head if isinstance(shape, Call) else None
    placeholder = any(is_placeholder(arg) for part in calls_in(shape) for arg in part.args)
    # Beside a circle, the shape that is named is as often the part that is left unshaded.
    vague = placeholder or head in ("Shape", "Sector", "Major") or bool(context.circles.centres)
    if vague and any(part.head == "Shaded" for part in calls_in(term)):
        raise FormError("it does not say which region is shaded")
    if isinstance(shape, Call) and head == "Sector":
        return objects.sector(shape, context)
    if isinstance(shape, Call) and head in ("Major", "Minor"):
        part = expect(argument(shape), "a sector", "Sector", "Segment")
        sector = objects.sector(part, context, f"{head.lower()}_arc")
        return sector if part.head == "Sector" else call("circular_segment", *sector.args)
    if isinstance(shape, Call) and head == "Segment":
        return call("circular_segment", *objects.sector(shape, context).args)
    if head == "Circle":
        return objects.circle(shape, context)
    if placeholder and head == "Shape" and shape is term and len(context.sketch.lines()) < 2:
        lone = only(context.circles.centres, "circle")
        if all(len(line) == 2 for line in context.sketch.lines()):
            return lone
    # A colour marks one shape among several, and the others may not be annotated.
    if placeholder and (shape is not term or (head == "Shape" and context.circles.centres)):
        raise FormError("it does not say which region is meant")
    corners = shapes.polygon(shape, context)
    for part in calls_in(shape):
        if part.head in shapes.SIZES and all(map(is_placeholder, part.args)):
            placeholders.check_region(corners, part.head, shapes.SIZES[part.head], context)
    return shapes.polygon_term(corners)
