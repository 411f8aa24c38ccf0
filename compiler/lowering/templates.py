"""Equations as sympy templates, and those lowered to what the runtime fills in without sympy."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from hgrdsl.compiler.lowering.canonical import canonical
from hgrdsl.runtime.algebra.numbers import Number, lowest, product
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.template import SIGNS, Template
from hgrdsl.runtime.ir.terms import Call, Loop, Term, names_in
from hgrdsl.runtime.ir.vocabulary import formula_of
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.text.notation import source_text

HIGHEST_TEMPLATE_DEGREE = 24


@dataclass(frozen=True)
class SympyTemplate:
    """`expression sign 0`, with denominators cleared and a symbol for each atom.

    An atom is whatever is not arithmetic: a measure, a function of one, a sum over a polygon, or
    an irrational constant.
    """

    expression: Any
    sign: str
    atoms: dict[Any, Term]

    def monomials(self) -> list[tuple[Fraction, list[Term]]]:
        if not self.atoms:
            return [(_fraction(self.expression), [])] if self.expression else []
        polynomial = sympy.Poly(self.expression, *self.atoms).primitive()[1]
        return [
            (
                _fraction(factor),
                [a for a, n in zip(self.atoms.values(), powers, strict=True) for _ in range(n)],
            )
            for powers, factor in polynomial.terms()
            if factor
        ]


def sympy_template(comparison: Call) -> SympyTemplate:
    symbols: dict[Term, Any] = {}
    left, right = (_to_sympy(side, symbols) for side in comparison.args)
    top, bottom = (right - left).as_numer_denom()
    if top.has(sympy.zoo, sympy.nan) or bottom.is_zero:
        raise UndefinedError("division by zero")
    if comparison.head != "=" and not bottom.is_positive:
        top *= bottom
    atoms = {symbol: atom for atom, symbol in symbols.items() if top.has(symbol)}
    return SympyTemplate(top, SIGNS[comparison.head], atoms)


def lower(statement: Term) -> Template:
    body, runs = statement if isinstance(statement, Loop) else (statement, ())
    assert isinstance(body, Call)
    monomials = _monomials(body)
    atoms = tuple(dict.fromkeys(a for _, factors in monomials for a in factors if names_in(a)))
    terms: list[tuple[Number, tuple[int, ...]]] = []
    for coefficient, factors in monomials:
        constants = product(constant_value(atom) for atom in factors if atom not in atoms)
        positions = tuple(atoms.index(atom) for atom in factors if atom in atoms)
        terms.append((lowest(coefficient) * constants, positions))
    return Template(body, runs, SIGNS[body.head], atoms, tuple(terms))


def normal_form(comparison: Call) -> Call:
    """The comparison multiplied out, so that `a/b = c/d` and `b/a = d/c` come out alike."""
    monomials = _monomials(comparison)
    sides = (
        Call("+", tuple(Call("*", (abs(c), *atoms)) for c, atoms in monomials if c * sign > 0))
        for sign in (-1, 1)
    )
    return Call(comparison.head, tuple(sides))


@lru_cache(maxsize=4096)
def _monomials(comparison: Call) -> list[tuple[Fraction, list[Term]]]:
    if _degree(comparison) > HIGHEST_TEMPLATE_DEGREE:
        raise UndefinedError(f"an equation's degree may be at most {HIGHEST_TEMPLATE_DEGREE}")
    return sympy_template(comparison).monomials()


def _degree(term: Term) -> float:
    if not isinstance(term, Call) or not names_in(term):
        return 0
    if term.head == "^":
        return _degree(term.args[0]) * abs(float(constant_value(term.args[1])))
    if term.head in ("*", "/"):
        return sum(map(_degree, term.args))
    return max(1, *map(_degree, term.args))


def _to_sympy(term: Term, symbols: dict[Term, Any]) -> Any:
    if not names_in(term) and isinstance(value := constant_value(term), int | Fraction):
        return sympy.Rational(value)
    assert isinstance(term, Call)
    match term.head, term.args:
        case "negative", (operand,):
            return -_to_sympy(operand, symbols)
        case "+" | "-" | "*" | "/", (first, second):
            left, right = _to_sympy(first, symbols), _to_sympy(second, symbols)
            if term.head in "+-":
                return left + right if term.head == "+" else left - right
            return left * right if term.head == "*" else left / right
        case "^", (base, exponent) if isinstance(power := constant_value(exponent), int):
            return _to_sympy(base, symbols) ** power
    atom: Term = term
    is_positive = term.head == "pi"
    if term.head in MEASURES:
        if formula := formula_of(term):
            return _to_sympy(formula, symbols)
        atom, is_positive = canonical(term, {}), not MEASURES[term.head].first.signed
    assumptions = {"positive": True} if is_positive else {}
    return symbols.setdefault(atom, sympy.Symbol(source_text(atom), **assumptions))


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))
