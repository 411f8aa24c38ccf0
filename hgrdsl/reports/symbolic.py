"""Turns an answer into a sympy expression. It is built from the tree, and no text is evaluated."""

import operator
from collections.abc import Callable
from fractions import Fraction

import sympy

from hgrdsl.readers.python import problem_from_values
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.text.number_terms import spelt
from hgrdsl.runtime.text.numbers import is_unwieldy, simplest

_DEGREE = sympy.pi / 180


def answer_in_sympy(result: Result) -> sympy.Expr | None:
    if result.status is not Status.SOLVED or result.exact is None:
        return None
    if result.encoded:
        return expression_of(problem_from_values("", find=result.exact).target or Fraction(0))
    for working in (each.working for each in (result, *result.configurations) if each.working):
        if working.formula is not None:
            return expression_of(working.formula)
        if working.answer is not None and not is_unwieldy(answer := simplest(working.answer)):
            return expression_of(spelt(answer))
    return None if result.value is None else sympy.Float(result.value)


def _power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    """An odd root of a negative number is real here, and complex to sympy."""
    if exponent.is_Rational and exponent.q % 2 and exponent.q > 1 and base.is_negative:
        return (-1) ** exponent.p * (-base) ** exponent
    return base**exponent


def _root(polynomial: sympy.Expr, place: sympy.Expr) -> sympy.Expr:
    return sympy.Poly(polynomial, sympy.Symbol("t")).real_roots()[int(place) - 1]


OPERATIONS: dict[str, Callable[..., sympy.Expr]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "negative": operator.neg,
    "pi": lambda: sympy.pi,
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
    "sin": lambda angle: sympy.sin(angle * _DEGREE),
    "cos": lambda angle: sympy.cos(angle * _DEGREE),
    "tan": lambda angle: sympy.tan(angle * _DEGREE),
    "asin": lambda ratio: sympy.asin(ratio) / _DEGREE,
    "acos": lambda ratio: sympy.acos(ratio) / _DEGREE,
    "atan": lambda ratio: sympy.atan(ratio) / _DEGREE,
    "root": _root,
}


def expression_of(term: Term) -> sympy.Expr:
    if isinstance(term, str):
        return sympy.Symbol(term)
    if isinstance(term, Fraction):
        return sympy.Rational(term.numerator, term.denominator)
    assert isinstance(term, Call)
    return OPERATIONS[term.head](*map(expression_of, term.args))
