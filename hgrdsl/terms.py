"""The words of the rule language as Python functions, for stating facts with no text.

Any relation, figure, measure, function or definition can be imported by its name, your own
included. Points and circles are strings. Numbers may be Python's, numpy's or sympy's.

>>> from hgrdsl.terms import angle, unknown
>>> angle("A", "B", "C") == 2 * unknown("x") + 10
angle(A, B, C) = 2*x + 10

`let("s", expression)` is a given that names an expression, for later givens and the target.
"""

import math
import numbers
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any, Protocol, SupportsFloat, overload

from hgrdsl.runtime.errors import ArgumentError
from hgrdsl.runtime.ir import terms
from hgrdsl.runtime.text.notation import IN_TERMS_OF, source_text
from hgrdsl.runtime.thresholds.limits import MOST_DIGITS, MOST_NESTING

# Not `abs`, which is Python's and works on terms, nor `x` and `y`, which are usually unknowns.
__all__ = [
    "Term", "acos", "angle", "arc", "arc_of", "area", "asin", "atan", "axes", "between", "bisects",
    "center", "centroid", "circle", "circular_segment", "circumcenter", "circumcircle", "collinear",
    "concyclic", "congruent", "convex", "cos", "counterclockwise", "cross_product",
    "diagonal_count", "directed_angle", "distance", "dot_product", "equilateral", "excenter",
    "excircle", "has_bound", "has_coordinates", "has_directed_angle", "has_distance",
    "has_signed_angle", "incenter", "incircle", "inside", "interior_angle_sum", "isosceles",
    "isosceles_trapezoid", "kite", "length", "let", "major_arc", "measure", "mentioned", "midpoint",
    "minor_arc", "on", "on_line", "opposite_sides", "orientation", "orthocenter", "parallel",
    "parallelogram", "perimeter", "perpendicular", "pi", "point", "point_reflection", "points",
    "polygon", "polygon_center", "radius", "rectangle", "reflection", "reflex", "regular",
    "regular_apothem", "regular_area", "regular_exterior_angle", "regular_interior_angle",
    "regular_radius", "rhombus", "right_triangle", "rotation", "same_side", "sector", "segment",
    "sides", "signed_angle", "signed_ratio", "similar", "sin", "sqrt", "square", "tan", "tangent",
    "touch_inside", "touch_outside", "trapezoid", "triangle", "unknown", "whole",
]  # fmt: skip
_MOST_PARTS = 10_000


def _operator(head: str, swapped: bool = False) -> "Callable[[Term, _Operand], Term]":
    return lambda own, other: _call(head, *((other, own) if swapped else (own, other)))


class Term:
    """An expression or a statement. Arithmetic and comparisons make larger ones."""

    __slots__ = ("_depth", "_size", "_tree")
    __array_ufunc__ = None  # so that a numpy number on the left hands the operator over

    def __init__(self, tree: terms.Term, depth: int = 0, size: int = 1) -> None:
        self._tree = tree
        self._depth = depth
        self._size = size

    __add__, __radd__ = _operator("+"), _operator("+", swapped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", swapped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", swapped=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", swapped=True)
    __lt__, __gt__ = _operator("<"), _operator("<", swapped=True)
    __le__, __ge__ = _operator("<="), _operator("<=", swapped=True)
    __pow__, __and__ = _operator("^"), _operator("and")
    __or__ = _operator("or")

    def __eq__(self, other: "_Operand") -> "Term":  # type: ignore[override]
        return _call("=", self, other)

    def __ne__(self, other: "_Operand") -> "Term":  # type: ignore[override]
        return _call("!=", self, other)

    def in_terms_of(self, first: "Term | str", *others: "Term | str") -> "Term":
        """As a target, asks for a formula in these unknowns."""
        return _call(IN_TERMS_OF, self, first, *others)

    def __neg__(self) -> "Term":
        return _call("negative", self)

    def __abs__(self) -> "Term":
        return _call("abs", self)

    def __bool__(self) -> bool:
        raise ArgumentError(
            f"`{self}` has no truth in Python: state each comparison apart, or join them with `&`"
        )

    def __repr__(self) -> str:
        return source_text(self._tree)


_Operand = Term | str | SupportsFloat
pi = Term(terms.Call("pi"))


def unknown(name: str) -> Term:
    if name == "pi":
        raise ArgumentError("`pi` is the constant, and cannot be an unknown")
    return Term(_tree_of(name))


def __getattr__(name: str) -> Callable[..., Term]:
    if name.startswith("_"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _word(name)


def _word(name: str) -> Callable[..., Term]:
    return lambda *args: _call(name, *args)


def _call(head: str, *args: _Operand) -> Term:
    args = tuple(_from_sympy(arg) if _is_symbolic(arg) else arg for arg in args)
    parts = [arg for arg in args if isinstance(arg, Term)]
    depth = 1 + max((part._depth for part in parts), default=0)
    size = 1 + sum(part._size for part in parts)
    if depth > MOST_NESTING:
        raise ArgumentError(f"an expression may nest at most {MOST_NESTING} deep")
    if size > _MOST_PARTS:
        raise ArgumentError(f"an expression may have at most {_MOST_PARTS} parts")
    return Term(terms.Call(head, tuple(map(_tree_of, args))), depth, size)


def _tree_of(operand: object) -> terms.Term:
    if isinstance(operand, Term):
        return operand._tree
    if isinstance(operand, str):
        if not operand.rstrip("'").isidentifier():
            raise ArgumentError(f"{operand!r} is not a name")
        return str(operand)
    if isinstance(operand, numbers.Rational) and not isinstance(operand, bool):
        number = Fraction(int(operand.numerator), int(operand.denominator))
    elif _is_finite_decimal(operand):
        number = Fraction(str(operand))  # 0.1 is a tenth, as in a file, at any width
    else:
        raise ArgumentError(f"{operand!r} is not a name, a finite number or a term")
    if max(abs(number.numerator), number.denominator) >= 10**MOST_DIGITS:
        raise ArgumentError(f"a number may have at most {MOST_DIGITS} digits")
    return number


def _is_finite_decimal(operand: object) -> bool:
    is_number = isinstance(operand, numbers.Real | Decimal) or getattr(operand, "is_Float", False)
    value: Any = operand
    return is_number is True and not isinstance(operand, bool) and math.isfinite(value)


def _is_symbolic(operand: object) -> bool:
    sympy = sys.modules.get("sympy")  # if nobody has imported it, nothing is of its making
    return sympy is not None and isinstance(operand, sympy.Expr) and not operand.is_Number


def _from_sympy(expression: Any) -> Term:
    if expression is sys.modules["sympy"].pi:
        return pi
    if expression.is_Symbol:
        return unknown(expression.name)
    if expression.is_Add or expression.is_Mul:
        head = "+" if expression.is_Add else "*"
        first, second, *others = expression.args
        return reduce(lambda a, b: _call(head, a, b), others, _call(head, first, second))
    if expression.is_Pow and expression.exp.is_Rational:
        base, exponent = expression.args
        if exponent < 0:
            return _call("/", 1, base**-exponent)
        return _call("sqrt", base) if 2 * exponent == 1 else _call("^", base, exponent)
    raise ArgumentError(
        f"sympy's {expression} cannot be used: only its arithmetic, roots and pi can. "
        "For a function, which here takes degrees, use that of `hgrdsl.terms`"
    )


# The signatures are for type checkers. Arguments are checked when a problem is made.
_Circle = Term | str
_Points1 = Callable[[str], Term]
_Points2 = Callable[[str, str], Term]
_Points3 = Callable[[str, str, str], Term]
_Points4 = Callable[[str, str, str, str], Term]
_OfFigure = Callable[[Term], Term]
_OfFigures = Callable[[Term, Term], Term]
_OfNamed = Callable[[Term | str], Term]
_OfNumber = Callable[[_Operand], Term]
_NameAndNumber = Callable[[Term | str, _Operand], Term]
_PointAndCircle = Callable[[str, _Circle], Term]
_PointAndCircles = Callable[[str, _Circle, _Circle], Term]
_PointAndFigure = Callable[[str, Term], Term]
_TwoPointsAndCircle = Callable[[str, str, _Circle], Term]
_TwoPointsAndFigure = Callable[[str, str, Term], Term]
_CircleOfTriangle = Callable[[_Circle, str, str, str], Term]


class _Many2(Protocol):
    def __call__(self, a: str, b: str, /, *others: str) -> Term: ...


class _Many3(Protocol):
    def __call__(self, a: str, b: str, c: str, /, *others: str) -> Term: ...


class _Many4(Protocol):
    def __call__(self, a: str, b: str, c: str, d: str, /, *others: str) -> Term: ...


class _Length(Protocol):
    @overload
    def __call__(self, a: str, b: str, /) -> Term: ...
    @overload
    def __call__(self, arc_or_segment: Term, /) -> Term: ...


class _DirectedAngle(Protocol):
    @overload
    def __call__(self, a: str, vertex: str, b: str, /) -> Term: ...
    @overload
    def __call__(self, line: Term, other: Term, /) -> Term: ...


# Figures and their relations
point: _Points1 = _word("point")
points: _Many2 = _word("points")
segment: _Points2 = _word("segment")
triangle: _Points3 = _word("triangle")
polygon: _Many3 = _word("polygon")
circle: _OfNamed = _word("circle")
arc: Callable[[str, str, str, _Circle], Term] = _word("arc")
minor_arc: _TwoPointsAndCircle = _word("minor_arc")
major_arc: _TwoPointsAndCircle = _word("major_arc")
sector: _OfFigure = _word("sector")
circular_segment: _OfFigure = _word("circular_segment")
arc_of: Callable[[Term, _Circle], Term] = _word("arc_of")
between: _Points3 = _word("between")
collinear: _Many3 = _word("collinear")
concyclic: _Many4 = _word("concyclic")
center: _PointAndCircle = _word("center")
on: _PointAndCircle = _word("on")
on_line: _PointAndFigure = _word("on_line")
parallel: _OfFigures = _word("parallel")
perpendicular: _OfFigures = _word("perpendicular")
similar: _OfFigures = _word("similar")
congruent: _OfFigures = _word("congruent")
convex: _OfFigure = _word("convex")
counterclockwise: _Points3 = _word("counterclockwise")
inside: _PointAndCircle = _word("inside")
same_side: _TwoPointsAndFigure = _word("same_side")
opposite_sides: _TwoPointsAndFigure = _word("opposite_sides")
mentioned: _Many2 = _word("mentioned")
axes: Callable[[], Term] = _word("axes")
has_bound: _Points1 = _word("has_bound")
has_coordinates: _Points1 = _word("has_coordinates")
has_directed_angle: _OfFigures = _word("has_directed_angle")
has_distance: _PointAndFigure = _word("has_distance")
has_signed_angle: _Points3 = _word("has_signed_angle")

# Measures and functions
length: _Length = _word("length")
angle: _Points3 = _word("angle")
reflex: _Points3 = _word("reflex")
signed_angle: _Points3 = _word("signed_angle")
signed_ratio: _Points3 = _word("signed_ratio")
directed_angle: _DirectedAngle = _word("directed_angle")
distance: _PointAndFigure = _word("distance")
measure: _OfFigure = _word("measure")
area: _OfNamed = _word("area")
perimeter: _OfNamed = _word("perimeter")
radius: _OfNamed = _word("radius")
sides: _OfNamed = _word("sides")
x: _Points1 = _word("x")
y: _Points1 = _word("y")
sqrt: _OfNumber = _word("sqrt")
sin: _OfNumber = _word("sin")
cos: _OfNumber = _word("cos")
tan: _OfNumber = _word("tan")
asin: _OfNumber = _word("asin")
acos: _OfNumber = _word("acos")
atan: _OfNumber = _word("atan")
whole: _OfNumber = _word("whole")
let: _NameAndNumber = _word("let")

# The bundled definitions
midpoint: _Points3 = _word("midpoint")
isosceles: _Points3 = _word("isosceles")
right_triangle: _Points3 = _word("right_triangle")
point_reflection: _Points3 = _word("point_reflection")
rotation: _Points3 = _word("rotation")
dot_product: _Points3 = _word("dot_product")
cross_product: _Points3 = _word("cross_product")
orientation: _Points3 = _word("orientation")
bisects: _Points4 = _word("bisects")
centroid: _Points4 = _word("centroid")
circumcenter: _Points4 = _word("circumcenter")
excenter: _Points4 = _word("excenter")
incenter: _Points4 = _word("incenter")
orthocenter: _Points4 = _word("orthocenter")
parallelogram: _Points4 = _word("parallelogram")
rectangle: _Points4 = _word("rectangle")
rhombus: _Points4 = _word("rhombus")
square: _Points4 = _word("square")
trapezoid: _Points4 = _word("trapezoid")
isosceles_trapezoid: _Points4 = _word("isosceles_trapezoid")
kite: _Points4 = _word("kite")
circumcircle: _CircleOfTriangle = _word("circumcircle")
excircle: _CircleOfTriangle = _word("excircle")
incircle: _CircleOfTriangle = _word("incircle")
tangent: _TwoPointsAndCircle = _word("tangent")
touch_inside: _PointAndCircles = _word("touch_inside")
touch_outside: _PointAndCircles = _word("touch_outside")
reflection: _TwoPointsAndFigure = _word("reflection")
equilateral: _OfFigure = _word("equilateral")
regular: _OfFigure = _word("regular")
polygon_center: _PointAndFigure = _word("polygon_center")
interior_angle_sum: _OfNamed = _word("interior_angle_sum")
diagonal_count: _OfNamed = _word("diagonal_count")
regular_interior_angle: _OfNamed = _word("regular_interior_angle")
regular_exterior_angle: _OfNamed = _word("regular_exterior_angle")
regular_apothem: _NameAndNumber = _word("regular_apothem")
regular_radius: _NameAndNumber = _word("regular_radius")
regular_area: _NameAndNumber = _word("regular_area")
