"""The words of the rule language as Python functions, for stating facts with no text.

Any relation, figure, measure, function or definition can be imported by its name, your own
included. Points and circles are strings.

>>> from hgrdsl.terms import angle, unknown
>>> angle("A", "B", "C") == 2 * unknown("x") + 10
angle(A, B, C) = 2*x + 10

`let("s", expression)` is a given that names an expression, for later givens and the target.
"""

import math
import numbers
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from hgrdsl.runtime.errors import ArgumentError
from hgrdsl.runtime.ir import terms
from hgrdsl.runtime.text.notation import IN_TERMS_OF, source_text
from hgrdsl.runtime.thresholds.limits import MOST_DIGITS, MOST_NESTING

__all__ = ["Term", "pi", "unknown"]
_MOST_PARTS = 10_000


def _operator(head: str, swapped: bool = False) -> "Callable[[Term, _Operand], Term]":
    return lambda own, other: _call(head, *((other, own) if swapped else (own, other)))


class Term:
    """An expression or a statement. Arithmetic and comparisons make larger ones."""

    __slots__ = ("_depth", "_size", "_tree")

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

    def __bool__(self) -> bool:
        raise ArgumentError(
            f"`{self}` has no truth in Python: state each comparison apart, or join them with `&`"
        )

    def __repr__(self) -> str:
        return source_text(self._tree)


_Operand = Term | str | float | Fraction | Decimal
pi = Term(terms.Call("pi"))


def unknown(name: str) -> Term:
    if name == "pi":
        raise ArgumentError("`pi` is the constant, and cannot be an unknown")
    return Term(_tree_of(name))


def __getattr__(name: str) -> Callable[..., Term]:
    if name.startswith("_"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return lambda *args: _call(name, *args)


def _call(head: str, *args: _Operand) -> Term:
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
        return operand
    if isinstance(operand, numbers.Rational) and not isinstance(operand, bool):
        number = Fraction(int(operand.numerator), int(operand.denominator))
    elif isinstance(operand, float | Decimal) and math.isfinite(operand):
        number = Fraction(str(operand))  # 0.1 is a tenth, as in a file
    else:
        raise ArgumentError(f"{operand!r} is not a name, a finite number or a term")
    if max(abs(number.numerator), number.denominator) >= 10**MOST_DIGITS:
        raise ArgumentError(f"a number may have at most {MOST_DIGITS} digits")
    return number
