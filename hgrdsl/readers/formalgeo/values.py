"""Numbers in FormalGeo's language: arithmetic, unknowns and measures."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from hgrdsl.readers.formal.context import argument, arguments
from hgrdsl.readers.formal.parser import MOST_FORM_NESTING, FormError
from hgrdsl.readers.formalgeo.arguments import ARC, Run, mirrored, not_one_of, runs
from hgrdsl.readers.formalgeo.construction import polygon
from hgrdsl.readers.formalgeo.context import Context
from hgrdsl.readers.formalgeo.directed import angle, arc, arc_measure
from hgrdsl.runtime.ir.constants import why_undefined
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.ir.vocabulary import OPERATORS

_CHAINED = {"Add": "+", "Mul": "*"}
_BINARY = {"Sub": "-", "Div": "/", "Pow": "^"}
_FUNCTIONS = {"Sin": "sin", "Cos": "cos", "Tan": "tan", "Sqrt": "sqrt"}
OPERATIONS = (*_CHAINED, *_BINARY, *_FUNCTIONS, "Mod", "Free")
_TWO = Fraction(2)


def value(term: Term, context: Context) -> Term:
    translated = _translated(term, context)
    if cause := why_undefined(translated):
        raise FormError(f"it has no value: {cause}")
    return translated


def _translated(term: Term, context: Context) -> Term:
    if isinstance(term, str) and term.isupper():
        raise FormError(f"`{term}` is not a number: an unknown is written in lower case")
    if not isinstance(term, Call):
        return term
    head = term.head
    if head in MEASURES:
        form, translate = MEASURES[head]
        return translate(*runs(term, form), context)
    if head in OPERATORS or head == "pi":
        return Call(head, tuple(_translated(arg, context) for arg in term.args))
    if head in _CHAINED:
        if len(term.args) > MOST_FORM_NESTING:
            raise FormError(f"`{head}` has more than the limit of {MOST_FORM_NESTING} arguments")
        operands = [_translated(arg, context) for arg in term.args]
        return reduce(partial(call, _CHAINED[head]), operands)
    if head in _BINARY:
        return Call(_BINARY[head], tuple(_translated(arg, context) for arg in arguments(term, 2)))
    if head in _FUNCTIONS or head == "sqrt":
        return call(_FUNCTIONS.get(head, head), _translated(argument(term), context))
    if head == "Mod":
        return _remainder(*arguments(term, 2))
    if head == "Free":
        return _translated(argument(term), context)
    raise not_one_of(term, "a measure or an operation", [*MEASURES, *OPERATIONS])


def _remainder(number: Term, divisor: Term) -> Fraction:
    if not (isinstance(number, Fraction) and isinstance(divisor, Fraction) and divisor):
        raise FormError("`Mod` takes two plain numbers, and the second is not 0")
    return number % divisor


def length(ends: Run) -> Call:
    return call("length", *ends)


def _line_length(ends: Run, context: Context) -> Term:
    context.state("segment", *sorted(ends))
    return length(ends)


def _of_polygon(measure: str, ring: Run, context: Context) -> Term:
    return call(measure, polygon(ring, context))


def _of_circle(measure: str, letter: str, context: Context) -> Term:
    return call(measure, context.circle(letter))


def _of_arc(measure: str, name: Run, context: Context) -> Term:
    return call(measure, arc(name, context))


def _of_sector(measure: str, name: Run, context: Context) -> Term:
    return call(measure, call("sector", arc(name, context)))


def _diameter(letter: str, context: Context) -> Term:
    return call("*", _TWO, _of_circle("radius", letter, context))


def _height(ring: Run, context: Context) -> Term:
    """From the first corner to the line through the next two."""
    polygon(ring, context)
    return call("/", call("*", _TWO, call("area", call("triangle", *ring[:3]))), length(ring[1:3]))


def _scale(ring: Run, other: Run, context: Context) -> Term:
    for figure in (ring, other):
        polygon(figure, context)
    return call("/", length(ring[:2]), length(other[:2]))


def _mirror_scale(ring: Run, other: Run, context: Context) -> Term:
    for figure in (ring, other):
        polygon(figure, context)
    return call("/", length(ring[:2]), length(mirrored(other)[:2]))


def _arc_ratio(name: Run, other: Run, context: Context) -> Term:
    return call("/", _of_arc("length", name, context), _of_arc("length", other, context))


POLYGONS = {"Triangle": ("ABC", "DEF"), "Quadrilateral": ("ABCD", "EFGH")}

MEASURES: dict[str, tuple[str, Callable[..., Term]]] = {
    "LengthOfLine": ("AB", _line_length),
    "MeasureOfAngle": ("ABC", angle),
    "LengthOfArc": (ARC, partial(_of_arc, "length")),
    "MeasureOfArc": (ARC, arc_measure),
    "RatioOfSimilarArc": (f"{ARC},{ARC}", _arc_ratio),
    "RadiusOfCircle": ("O", partial(_of_circle, "radius")),
    "DiameterOfCircle": ("O", _diameter),
    "PerimeterOfCircle": ("O", partial(_of_circle, "perimeter")),
    "AreaOfCircle": ("O", partial(_of_circle, "area")),
    "PerimeterOfSector": (ARC, partial(_of_sector, "perimeter")),
    "AreaOfSector": (ARC, partial(_of_sector, "area")),
}
"""The form of each measure's arguments, and its translation."""

for _kind, (_ring, _other) in POLYGONS.items():
    MEASURES |= {
        f"PerimeterOf{_kind}": (_ring, partial(_of_polygon, "perimeter")),
        f"AreaOf{_kind}": (_ring, partial(_of_polygon, "area")),
        f"HeightOf{_kind}": (_ring, _height),
        f"RatioOfSimilar{_kind}": (f"{_ring},{_other}", _scale),
        f"RatioOfMirrorSimilar{_kind}": (f"{_ring},{_other}", _mirror_scale),
    }
