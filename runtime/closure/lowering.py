"""Lowers statements to the closure's atoms, and to the tests that a figure must decide."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from hgrdsl.runtime.algebra.numbers import Irrational, Number, divide
from hgrdsl.runtime.closure.atoms import (
    ANGLE,
    COINCIDENT,
    COLLINEAR,
    CONCYCLIC,
    FIXED_BY,
    LENGTH,
    PRODUCT,
    UNIT,
    Atom,
    Equation,
    Quantity,
    Relation,
    Scale,
    Side,
    turn,
)
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.ir.vocabulary import cues
from hgrdsl.runtime.primitives.registry import VISUAL_TESTS
from hgrdsl.runtime.text.instantiation import concrete

_TURN = "turn"
_SIGNED = ("directed_angle", "signed_angle")
_EMPTY = ("points", "point", "segment")
NON_DEGENERACY = ("triangle", "polygon", "parallel", "concyclic", "!=")
"""As tests, these say only that the figure is in general position."""


@dataclass
class Lowered:
    atoms: list[Atom] = field(default_factory=list)
    tests: list[Call] = field(default_factory=list)
    is_whole: bool = True
    """Whether the atoms and the tests say all that the statement does."""


class _Monomial(NamedTuple):
    factor: Number
    powers: tuple[tuple[Quantity, int], ...] = ()

    @property
    def degree(self) -> int:
        return sum(power for _, power in self.powers)


class _NotLinearError(Exception):
    pass


def lowered(statement: Term, definitions: Mapping[str, Definition]) -> Lowered:
    found = Lowered()
    _add(concrete(written_out([statement], definitions)[0], {}), found)
    return found


def _add(statement: Term, found: Lowered) -> None:
    assert isinstance(statement, Call)
    head, args = statement
    is_plain = all(isinstance(arg, str) or head_of(arg) == "segment" for arg in args)
    if head == "and":
        for part in args:
            _add(part, found)
    elif head in ("collinear", "on_line", "between", "concyclic") and is_plain:
        kind, points = CONCYCLIC if head == "concyclic" else COLLINEAR, names_in(statement)
        if len(points) > FIXED_BY[kind]:
            found.atoms.append(Relation(kind, points))
        else:  # a point is named twice
            found.is_whole &= head == "on_line" and len(names_in(args[1])) == 2
        found.tests += [statement] * (head in ("between", "concyclic"))
    elif head in ("parallel", "perpendicular"):
        degrees = Fraction(90 * (head == "perpendicular"))
        _add(call("=", Call("directed_angle", args), degrees), found)
        found.tests += [statement] * (head == "parallel")
    elif head in ("similar", "congruent"):
        found.tests += (shape for shape in args if isinstance(shape, Call))
        _add(_corresponding_lengths(statement), found)
    elif head == "=":
        _add_equation(statement, found)
    elif head in NON_DEGENERACY or head in VISUAL_TESTS:
        found.tests.append(statement)
    elif head not in _EMPTY and head not in cues():
        found.is_whole = False


def _corresponding_lengths(likeness: Call) -> Call:
    ours, theirs = (
        [Call("length", ends) for ends in combinations(names_in(shape), 2)]
        for shape in likeness.args
    )
    pairs = list(zip(ours, theirs, strict=False))
    if likeness.head == "similar":
        pairs = list(combinations((Call("/", pair) for pair in pairs), 2))
    return Call("and", tuple(Call("=", pair) for pair in pairs))


def _add_equation(statement: Call, found: Lowered) -> None:
    sides: tuple[Term, Term]
    match statement.args:
        case [Call("length", [str(a), str(b)]), Fraction(numerator=0)]:
            found.atoms.append(Relation(COINCIDENT, (a, b)))
            return
        case [Call("angle", points), Fraction(numerator=90, denominator=1)]:
            sides, is_exact = (Call("directed_angle", points), Fraction(90)), True
        case [Call("sin" | "cos" as function, [angle]), Fraction(numerator=0)]:
            sides, is_exact = (angle, Fraction(90 * (function == "cos"))), True
        case [left, right]:
            sides, heads = (left, right), {part.head for part in calls_in(statement)}
            is_exact = heads.isdisjoint(_SIGNED) or heads <= {"=", "directed_angle", "segment"}
    with suppress(_NotLinearError, UndefinedError):
        equation = _equation(*map(_expanded, sides))
        if sides == statement.args or equation.is_modular:
            found.atoms.append(equation)
            found.tests += [statement] * (not is_exact)  # the table forgets half turns
            return
    found.is_whole = False


def _expanded(term: Term) -> list[_Monomial]:
    if not names_in(term):
        return [_Monomial(value)] if (value := constant_value(term)) else []
    match term:
        case Call("length", [str(a), str(b)]):
            return [_Monomial(1, (((LENGTH, a, b), 1),))]
        case Call("angle", [str(a), str(vertex), str(b)]):
            return [_Monomial(1, (((ANGLE, a, vertex, b), 1),))]
        case Call("directed_angle" | "signed_angle", [str(a), str(vertex), str(b)]):
            return [_Monomial(1, (((_TURN, vertex, a, vertex, b), 1),))]
        case Call("directed_angle", [Call("segment", one), Call("segment", other)]):
            return [_Monomial(1, (((_TURN, *one, *other), 1),))]
        case Call("+", [left, right]):
            return _expanded(left) + _expanded(right)
        case Call("-", [left, right]):
            return _expanded(left) + _expanded(call("negative", right))
        case Call("negative", [operand]):
            return [_Monomial(-factor, powers) for factor, powers in _expanded(operand)]
        case Call("*", [left, right]):
            return _product(_expanded(left), _expanded(right))
        case Call("^", [base, Fraction(numerator=2, denominator=1)]):
            return _product(_expanded(base), _expanded(base))
        case Call("/", [top, bottom]) if len(divisor := _expanded(bottom)) == 1:
            [(factor, powers)] = divisor
            inverse = _Monomial(divide(1, factor), tuple((q, -power) for q, power in powers))
            return _product(_expanded(top), [inverse])
    raise _NotLinearError


def _product(ours: list[_Monomial], theirs: list[_Monomial]) -> list[_Monomial]:
    return [_Monomial(a.factor * b.factor, a.powers + b.powers) for a in ours for b in theirs]


def _equation(left: list[_Monomial], right: list[_Monomial]) -> Equation:
    kinds = {quantity[0] for monomial in left + right for quantity, _ in monomial.powers}
    if kinds == {LENGTH} and len(left) == len(right) == 1:
        return _proportion(left[0], right[0])
    factors = [_rational(monomial.factor) for monomial in left + right if monomial.powers]
    is_polynomial = all(power > 0 for monomial in left + right for _, power in monomial.powers)
    degrees = {monomial.degree for monomial in left + right} - {0}
    if is_polynomial and degrees == {1} and LENGTH not in kinds:
        times = math.lcm(*(factor.denominator for factor in factors))
        ours, theirs = (sum(_rational(m.factor) for m in s if not m.powers) for s in (left, right))
        constant = Fraction(times * (theirs - ours))
        return Equation(Scale.ANGLES, _angles(left, times), _angles(right, times), constant)
    if is_polynomial and degrees in ({1}, {2}) and kinds == {LENGTH}:
        times = math.lcm(*(_rational(monomial.factor).denominator for monomial in left + right))
        scale = Scale.LENGTHS if degrees == {1} else Scale.SQUARES
        return Equation(scale, _lengths(left, times), _lengths(right, times))
    raise _NotLinearError


def _proportion(left: _Monomial, right: _Monomial) -> Equation:
    """Both sides are squared if the factor is a square root."""
    factor = divide(right.factor, left.factor)
    times = 2 if isinstance(factor, Irrational) else 1
    if float(factor) < 0:
        raise _NotLinearError
    units = [((UNIT,), left.degree - right.degree)] * (left.degree != right.degree)
    ours, theirs = (
        tuple((quantity, times * power) for quantity, power in powers)
        for powers in (left.powers, (*right.powers, *units))
    )
    return Equation(Scale.RATIOS, ours, theirs, _rational(factor * factor if times > 1 else factor))


def _angles(monomials: list[_Monomial], times: int) -> Side:
    return tuple(
        (part, sign * int(_rational(factor) * times))
        for factor, powers in monomials
        for quantity, _ in powers
        for part, sign in (turn(*quantity[1:]) if quantity[0] == _TURN else [(quantity, 1)])
    )


def _lengths(monomials: list[_Monomial], times: int) -> Side:
    side = Counter[Quantity]()
    for factor, powers in monomials:
        segments = list(dict.fromkeys(tuple(sorted(quantity[1:])) for quantity, _ in powers))
        if len(segments) > 1:
            quantity = (PRODUCT, *powers[0][0][1:], *powers[1][0][1:])
        else:
            quantity = powers[0][0] if powers else (UNIT,)
        side[quantity] += int(_rational(factor) * times)
    return tuple(side.items())


def _rational(number: Number) -> Fraction:
    if isinstance(number, Irrational):
        raise _NotLinearError
    return Fraction(number)
