"""What a line of the rule language means on coordinates.

A relation gives its *miss*: zero if it holds, else a relative error, which is signed where that
makes sense and infinite where an order is wrong.
"""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from benchmarks.soundness import geometry
from benchmarks.soundness.geometry import Figure, angle, bend, cross, dot

Circle = tuple[complex, float]


def _apart(x: float, y: float) -> float:
    return (x - y) / max(abs(x), abs(y), 1e-300)


def _all(*misses: float) -> float:
    return max(misses, key=abs)


def _any(*misses: float) -> float:
    return min(misses, key=abs)


def _must(holds: bool) -> float:
    return 0.0 if holds else math.inf


def _polygon(*ring: complex) -> float:
    return _must(geometry.is_polygon(ring))


def _between(a: complex, m: complex, b: complex) -> float:
    return _all(bend(a, m, b), _must(dot(a - m, b - m) < 0))


def _on(p: complex, w: Circle) -> float:
    return _apart(abs(p - w[0]), w[1])


def _parallel(u: complex, v: complex) -> float:
    return cross(u, v) / abs(u * v)


def _square(u: complex, v: complex) -> float:
    return dot(u, v) / abs(u * v)


def _equal(u: complex, v: complex) -> float:
    return _apart(abs(u), abs(v))


def _parallelogram(a: complex, b: complex, c: complex, d: complex) -> float:
    return _all(_polygon(a, b, c, d), _parallel(a - b, c - d), _parallel(b - c, d - a))


def _kite(a: complex, b: complex, c: complex, d: complex) -> float:
    about_ac = _all(_equal(a - b, a - d), _equal(c - b, c - d))
    about_bd = _all(_equal(b - a, b - c), _equal(d - a, d - c))
    return _all(_polygon(a, b, c, d), _any(about_ac, about_bd))


def _bisects(d: complex, a: complex, b: complex, c: complex) -> float:
    half = angle(a, b, c) / 2
    return _all(_apart(angle(a, b, d), half), _apart(angle(d, b, c), half))


RELATIONS: dict[str, Callable[..., float]] = {
    "segment": lambda a, b: _must(a != b),
    "between": _between,
    "triangle": _polygon,
    "polygon": _polygon,
    "center": lambda o, w: _must(o == w[0]),
    "on": _on,
    "parallel": _parallel,
    "perpendicular": _square,
    "midpoint": lambda m, a, b: _all(_between(a, m, b), _equal(a - m, b - m)),
    "bisects": _bisects,
    "tangent": lambda p, t, w: _all(_on(t, w), _square(p - t, w[0] - t)),
    "isosceles": lambda a, b, c: _any(
        _equal(a - b, a - c), _equal(b - a, b - c), _equal(c - a, c - b)
    ),
    "right_triangle": lambda a, b, c: _any(
        _square(a - b, a - c), _square(b - a, b - c), _square(c - a, c - b)
    ),
    "parallelogram": _parallelogram,
    "rectangle": lambda a, b, c, d: _all(_parallelogram(a, b, c, d), _square(a - b, c - b)),
    "rhombus": lambda a, b, c, d: _all(_parallelogram(a, b, c, d), _equal(a - b, c - b)),
    "trapezoid": lambda a, b, c, d: _all(
        _polygon(a, b, c, d), _any(_parallel(a - b, c - d), _parallel(b - c, d - a))
    ),
    "kite": _kite,
}
TERMS: dict[str, Callable[..., Any]] = {
    "segment": operator.sub,
    "triangle": lambda *ring: ring,
    "polygon": lambda *ring: ring,
    "minor_arc": lambda a, b, w: angle(a, w[0], b),
    "length": lambda a, b: abs(a - b),
    "angle": angle,
    "area": geometry.area,
    "perimeter": geometry.perimeter,
    "radius": lambda w: w[1],
    "measure": float,
}
OPERATORS = {ast.Add: operator.add, ast.Mult: operator.mul}
COMPARISON = re.compile(r" ([=<>]) ")


def _compiled(node: ast.expr, words: dict[str, Callable[..., Any]]) -> Callable[[Figure], Any]:
    match node:
        case ast.Constant(value=number):
            return lambda figure: number
        case ast.Name(id="w"):
            return lambda figure: (figure["O"], abs(figure["A"] - figure["O"]))
        case ast.Name(id=name):
            return operator.itemgetter(name)
        case ast.BinOp(left=left, op=sign, right=right):
            function, arguments = OPERATORS[type(sign)], [left, right]
        case ast.Call(func=ast.Name(id=word), args=arguments):
            function = words[word]
        case _:
            raise SyntaxError(f"{ast.unparse(node)} has no meaning here")
    parts = [_compiled(argument, TERMS) for argument in arguments]
    return lambda figure: function(*[part(figure) for part in parts])


@lru_cache(maxsize=20_000)
def size_of(expression: str) -> Callable[[Figure], float]:
    return _compiled(ast.parse(expression, mode="eval").body, TERMS)


@lru_cache(maxsize=20_000)
def miss_of(statement: str) -> Callable[[Figure], float]:
    """For an inequality, the miss is negative where it holds."""
    if not COMPARISON.search(statement):
        return _compiled(ast.parse(statement, mode="eval").body, RELATIONS)
    left, sign, right = COMPARISON.split(statement)
    first, second = map(size_of, (right, left) if sign == ">" else (left, right))
    return lambda figure: _apart(first(figure), second(figure))


def is_inequality(statement: str) -> bool:
    return "<" in statement or ">" in statement


def holds(statement: str, figure: Figure, tolerance: float = 1e-9) -> bool:
    """An equation may miss by the tolerance, and an inequality must hold by more than it."""
    try:
        miss = miss_of(statement)(figure)
    except ZeroDivisionError:
        return False
    return miss < -tolerance if is_inequality(statement) else abs(miss) <= tolerance


def decimal(number: float, places: int = 10) -> str:
    """The number with no exponent and no trailing zeros."""
    return f"{number:.{places}f}".rstrip("0").rstrip(".") if places else f"{number:.0f}"


def significant(number: float, digits: int) -> str:
    return decimal(number, max(0, digits - 1 - math.floor(math.log10(number))))
