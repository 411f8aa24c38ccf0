"""Evaluates arithmetic, as LaTeX or plain text writes it."""

import re
from fractions import Fraction

from hgrdsl.readers.english.discourse.things import (
    Dimension,
    Extent,
    Name,
    Polygon,
    Proportion,
    Thing,
    Value,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.naming import angle_named, arc_named, is_a_corner
from hgrdsl.readers.english.semantics.quantities import PI, RADIAN, in_degrees, sizes_of
from hgrdsl.readers.english.syntax.tokens import POINT
from hgrdsl.readers.english.syntax.tree import Node
from hgrdsl.runtime.ir.terms import Call, Term, call

_ONE = Fraction(1)
_OPERATORS = {"add": "+", "subtract": "-", "multiply": "*", "juxtapose": "*", "divide": "/"}


def name_in(node: Node) -> Name:
    extent = Extent(node.token.detail if node.token else "")
    return Name(tuple(re.findall(POINT, node.sense)), extent)


def amount(world: World, node: Node) -> Thing:
    """A formula with its unit. Capital letters alone stay a name."""
    inner, unit = node.parts[0], node.first("UNIT")
    if inner.kind == "NAME" and len(node.parts) == 1:
        return name_in(inner)
    if inner.kind == "proportion":
        return proportion(world, inner)
    value = number(world, inner)
    if node.first("DEGREE"):
        return Value(value.term, Dimension.ANGLE)
    return with_unit(value, unit.sense) if unit else value


def proportion(world: World, node: Node) -> Proportion:
    return Proportion(tuple(number(world, part).term for part in node.parts))


def with_unit(value: Value, unit: str) -> Value:
    if value.dimension is Dimension.ANGLE:
        raise MisfitError("an angle has no such unit")
    if unit == "radian":
        return Value(call("*", value.term, RADIAN), Dimension.ANGLE)
    dimension = Dimension.AREA if unit.endswith("²") else Dimension.LENGTH
    return Value(
        value.term if unit.startswith("unit") else call("*", value.term, f"‹{unit}›"), dimension
    )


def number(world: World, node: Node, is_an_angle: bool = False) -> Value:
    """Inside a sine, a polygon's corner stands for its angle."""

    def operand(at: int) -> Value:
        return number(world, node.parts[at], is_an_angle)

    match node.kind:
        case "NUMBER":
            return Value(Fraction(node.sense))
        case "LETTER":
            return Value(node.sense)
        case "NAME":
            name = name_in(node)
            is_corner = len(name.points) == 1 and (
                is_an_angle or is_a_corner(world, name.points[0])
            )
            is_angle = is_corner or (is_an_angle and len(name.points) == 3)
            return size_of(angle_named(world, name) if is_angle else name)
        case "pi":
            return Value(PI)
        case "angle":
            label = node.parts[1]
            return size_of(
                angle_named(world, name_in(label) if label.kind == "NAME" else operand(1))
            )
        case "arc":
            return size_of(arc_named(world, name_in(node.parts[1]).points))
        case "bracketed_area" if len(corners := name_in(node.parts[0]).points) > 2:
            return Value(call("area", Polygon(corners).term), Dimension.AREA)
        case "floor":
            return Value(call("floor", operand(0).term))
        case "degrees":
            return Value(operand(0).term, Dimension.ANGLE)
        case "percent":
            return Value(call("/", operand(0).term, Fraction(100)), Dimension.PERCENT)
        case "negative" | "absolute_value":
            value = operand(0)
            return Value(
                call("abs" if node.kind != "negative" else node.kind, value.term), value.dimension
            )
        case "root" if len(node.parts) == 2:
            return Value(call("^", operand(1).term, call("/", _ONE, operand(0).term)))
        case "root":
            return Value(call("sqrt", operand(0).term))
        case "raise_to":
            return Value(call("^", operand(0).term, operand(1).term))
        case "application":
            ratio = trigonometric(node.parts[0].sense, number(world, node.parts[-1], True))
            if len(node.parts) == 3 and node.parts[1].kind != "NUMBER":
                raise MisfitError("an inverse function is not understood")
            return Value(call("^", ratio, operand(1).term) if len(node.parts) == 3 else ratio)
        case "divide" if node.parts[1].kind == "juxtapose" and node.start == node.parts[0].start:
            raise MisfitError("it is not clear how much stands under the bar")
        case kind if kind in _OPERATORS:
            return operation(_OPERATORS[kind], operand(0), operand(1))
    raise MisfitError("it is no number")


def operation(operator: str, left: Thing, right: Thing) -> Value:
    if operator in "+-":
        terms, dimension = sizes_of([left, right])
        return Value(Call(operator, tuple(terms)), dimension)
    left, right = size_of(left), size_of(right)
    dimensions = [
        v.dimension
        for v in (left, right)
        if v.dimension not in ("", Dimension.PERCENT, Dimension.RATIO)
    ]
    is_scaled = len(dimensions) == 1 and (operator == "*" or not right.dimension)
    return Value(
        call(operator, left.term, right.term), dimensions[0] if is_scaled else Dimension.UNSAID
    )


def trigonometric(function: str, angle: Value) -> Term:
    if angle.dimension in (Dimension.LENGTH, Dimension.AREA):
        raise MisfitError("only an angle has a sine")
    sine, cosine = (call(name, in_degrees(angle)) for name in ("sin", "cos"))
    quotients: dict[str, tuple[Term, Term]] = {
        "cot": (cosine, sine),
        "sec": (_ONE, cosine),
        "csc": (_ONE, sine),
    }
    return (
        Call("/", quotients[function])
        if function in quotients
        else call(function, in_degrees(angle))
    )
