"""Turns expressions on bound names into polynomials over the algebra's variables.

What needs an undecided number becomes a variable of which nothing is known. So stating it teaches
nothing, and nothing entails it.
"""

from collections.abc import Hashable
from fractions import Fraction
from typing import TypeAlias

from hgrdsl.runtime.algebra import numbers, polynomials
from hgrdsl.runtime.algebra.numbers import Number, lowest
from hgrdsl.runtime.algebra.polynomials import (
    Monomial,
    Polynomial,
    add,
    as_constant,
    constant,
    multiply,
)
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.algebra.variables import NOT_NEGATIVE, POSITIVE, REAL, Rank
from hgrdsl.runtime.errors import UndecidedError, UndefinedError
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.quantities import Quantities
from hgrdsl.runtime.ir.bindings import figure, figures, unroll
from hgrdsl.runtime.ir.constants import POWER_LIMIT, fold
from hgrdsl.runtime.ir.template import SIGNS, Template
from hgrdsl.runtime.ir.terms import Call, Loop, Term, call, names_in
from hgrdsl.runtime.ir.vocabulary import formula_of
from hgrdsl.runtime.primitives.registry import FUNCTIONS, MEASURES
from hgrdsl.runtime.primitives.values import UNKNOWN, Binding
from hgrdsl.runtime.provenance import EVIDENT
from hgrdsl.runtime.thresholds.limits import HIGHEST_EXPANDED_DEGREE, HIGHEST_POWER

Quotient: TypeAlias = tuple[Polynomial, Polynomial]

_ONE: Polynomial = {(): 1}


class Expressions(Forkable):
    def __init__(self, quantities: Quantities, algebra: Algebra) -> None:
        self.parts: dict[int, list[int]] = {}
        """For each variable that stands for an expression, the variables in that expression."""
        self._quantities = quantities
        self._algebra = algebra
        self._stand_ins: dict[Hashable, int] = {}

    def fill(self, template: Template, binding: Binding) -> Polynomial:
        measure = self._quantities.variable
        variables = [
            measure(plain[0], plain[1](binding)) if plain else self.variable(atom, binding)
            for atom, plain in template.readings
        ]
        polynomial: Polynomial = {}
        for factor, positions in template.terms:
            if len(positions) == 1:
                monomial: Monomial = (variables[positions[0]],)
            else:
                monomial = tuple(sorted([variables[position] for position in positions]))
            if monomial in polynomial:
                try:
                    polynomials.accumulate(polynomial, {monomial: factor})
                except UndecidedError:
                    return self._undecided(template.statement, binding)
            else:
                polynomial[monomial] = factor
        return polynomial

    def comparison(self, statement: Call, binding: Binding) -> tuple[Polynomial, str, Polynomial]:
        """The parts of `polynomial sign 0` and of `divisor != 0`, in that order."""
        left, right = statement.args
        try:
            top, bottom = _sum(self.quotient(right, binding), self.quotient(left, binding), -1)
        except UndecidedError:
            top, bottom = self._undecided(call("-", right, left), binding), _ONE
        if statement.head != "=" and not self._positive(bottom):
            try:
                top = multiply(top, bottom)
            except UndecidedError:
                top = self._undecided(statement, binding)
        return top, SIGNS[statement.head], _ONE if self._positive(bottom) else bottom

    def variable(self, term: Term, binding: Binding) -> int:
        if isinstance(term, Call) and term.head in MEASURES and not formula_of(term):
            return self._quantities.variable(term.head, figures(term, binding))
        return self._stand_in(*self.quotient(term, binding))

    def quotient(self, term: Term, binding: Binding) -> Quotient:
        try:
            return self._quotient(term, binding)
        except UndecidedError:
            return self._undecided(term, binding), _ONE

    def _undecided(self, term: Term, binding: Binding) -> Polynomial:
        identity = (term, *map(binding.get, sorted(names_in(term))))
        if identity not in self._stand_ins:
            self._stand_ins[identity] = self._algebra.new_variable(REAL, Rank.AUXILIARY)
        return {(self._stand_ins[identity],): 1}

    def _quotient(self, term: Term, binding: Binding) -> Quotient:
        if isinstance(term, str):
            return {(self._quantities.variable(UNKNOWN, (term,)),): 1}, _ONE
        if not isinstance(term, Call):
            assert isinstance(term, Fraction)
            return constant(lowest(term)), _ONE
        if term.head in MEASURES:
            if formula := formula_of(term):
                return self.quotient(formula, binding)
            return {(self._quantities.variable(term.head, figures(term, binding)),): 1}, _ONE
        if term.head == "sides":
            return constant(len(figure(term.args[0], binding))), _ONE
        if term.head == "sum":
            [loop] = term.args
            assert isinstance(loop, Loop)
            total: Quotient = {}, _ONE
            for turn in unroll(loop.runs, binding):
                total = _sum(total, self.quotient(loop.body, turn), 1)
            return total
        operands = [self.quotient(arg, binding) for arg in term.args]
        values = [value for operand in operands if (value := _value(operand)) is not None]
        if len(values) == len(operands):
            return constant(fold(term.head, values)), _ONE
        if term.head == "sqrt":
            return self._root(operands[0], 2)
        if term.head in FUNCTIONS:
            return self._applied(term.head, operands[0])
        return self._operated(term.head, operands[0], operands[-1])

    def underlying(self, variables: list[int]) -> set[int]:
        """The measures and unknowns behind some variables."""
        plain = {variable for variable in variables if variable in self._quantities.meanings}
        return plain.union(*(self.underlying(self.parts[v]) for v in variables if v in self.parts))

    def _operated(self, operator: str, left: Quotient, right: Quotient) -> Quotient:
        match operator:
            case "negative":
                return add({}, left[0], -1), left[1]
            case "+" | "-":
                return _sum(left, right, 1 if operator == "+" else -1)
            case "*":
                return _product(left, right)
            case "/":
                return _product(left, right[::-1])
        exponent = _value(right)
        if isinstance(exponent, Fraction) and exponent.denominator <= HIGHEST_POWER:
            left, exponent = self._root(left, exponent.denominator), exponent.numerator
        if not isinstance(exponent, int) or abs(exponent) > HIGHEST_POWER:
            raise UndefinedError(POWER_LIMIT)
        if abs(exponent) * max(map(polynomials.degree, left)) > HIGHEST_EXPANDED_DEGREE:
            raise UndefinedError(f"its degree is over the limit of {HIGHEST_EXPANDED_DEGREE}")
        result = _ONE, _ONE
        for _ in range(abs(exponent)):
            result = _product(result, left if exponent > 0 else left[::-1])
        return result

    def _applied(self, function: str, argument: Quotient) -> Quotient:
        variable = self._stand_in(*argument)
        result = self._algebra.apply(function, variable)
        self.parts[result] = [variable]
        return {(result,): 1}, _ONE

    def _root(self, radicand: Quotient, degree: int) -> Quotient:
        return {(self._stand_in(*radicand, degree),): 1}, _ONE

    def _stand_in(self, top: Polynomial, bottom: Polynomial, power: int = 1) -> int:
        """A variable whose power equals the quotient."""
        if bottom == _ONE and len(top) == 1 == power:
            [(monomial, factor)] = top.items()
            if len(monomial) == 1 and factor == 1:
                return monomial[0]
        identity = (polynomials.identity(top), polynomials.identity(bottom), power)
        if identity not in self._stand_ins:
            allowed = REAL if power % 2 else NOT_NEGATIVE
            if self._positive(top) and self._positive(bottom):
                allowed = POSITIVE
            variable = self._algebra.new_variable(allowed, Rank.AUXILIARY)
            self._stand_ins[identity] = variable
            self.parts[variable] = polynomials.variables_of([*top, *bottom])
            self._algebra.state(
                add(multiply(bottom, {(variable,) * power: 1}), top, -1), "=", EVIDENT
            )
        return self._stand_ins[identity]

    def _positive(self, polynomial: Polynomial) -> bool:
        if polynomial is _ONE:
            return True
        ranges = self._algebra.ranges
        return bool(polynomial) and all(
            numbers.sign(factor) > 0 and all(ranges[variable].positive for variable in monomial)
            for monomial, factor in polynomial.items()
        )


def _value(quotient: Quotient) -> Number | None:
    return as_constant(quotient[0]) if quotient[1] == _ONE else None


def _sum(left: Quotient, right: Quotient, sign: int) -> Quotient:
    if left[1] == right[1]:
        return add(left[0], right[0], sign), left[1]
    top = add(multiply(left[0], right[1]), multiply(right[0], left[1]), sign)
    return top, multiply(left[1], right[1])


def _product(left: Quotient, right: Quotient) -> Quotient:
    top = multiply(left[0], right[0])
    if left[1] is right[1] is _ONE:
        return top, _ONE
    bottom = multiply(left[1], right[1])
    divisor = as_constant(bottom)
    return (top, bottom) if divisor is None else (add({}, top, numbers.divide(1, divisor)), _ONE)
