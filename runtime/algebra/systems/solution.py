"""Solves the blocks of a system one after another, each by the cheapest method that will do."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from flint import arb

from hgrdsl.runtime.algebra import functions
from hgrdsl.runtime.algebra.certified.balls import enclosure, within
from hgrdsl.runtime.algebra.certified.radicals import guessed, in_radicals, nearest_root
from hgrdsl.runtime.algebra.comparison import compare
from hgrdsl.runtime.algebra.nonlinear.roots import real_roots
from hgrdsl.runtime.algebra.numbers import Formula, Number, lowest
from hgrdsl.runtime.algebra.systems.blocks import next_block
from hgrdsl.runtime.algebra.systems.elimination import Eliminator
from hgrdsl.runtime.algebra.systems.equations import Algebraic, Equation, Tangent
from hgrdsl.runtime.algebra.systems.newton import certified
from hgrdsl.runtime.algebra.systems.planning import Part
from hgrdsl.runtime.algebra.systems.ring import (
    BITS,
    IntractableError,
    Polynomial,
    Ring,
    Symbol,
    degree,
    height_of,
    symbols_in,
)
from hgrdsl.runtime.algebra.systems.square_roots import SquareRoots
from hgrdsl.runtime.algebra.systems.tower import Tower
from hgrdsl.runtime.errors import UndecidedError, UndefinedError

_TALLEST = 160
"""In bits. With longer coefficients, a number is not worth keeping in the tower."""
_HIGHEST_ROOT = 16
_MOST_TERMS = 400
_CLOSE = 2.0**-100
FAILURES = (IntractableError, UndecidedError, UndefinedError, OverflowError)


class Stage(NamedTuple):
    equations: list[tuple[Equation, Polynomial | None]]
    """Each with what is known put in."""
    found: list[tuple[Symbol, Polynomial | None]]
    """Each with the equation that elimination left for it."""


class Solution:
    """Raises `IntractableError` if it cannot find the target."""

    def __init__(self, ring: Ring, tower: Tower, part: Part, target: Symbol) -> None:
        self._ring, self._tower = ring, tower
        self.roots = SquareRoots(ring, tower)
        """Of polynomials in the parameters."""
        self._eliminator = Eliminator(ring, self.roots)
        self.stages: list[Stage] = []
        self.moving = set(part.parameters)
        """The symbols that depend on the parameters, for all that is known."""
        self.balls: dict[Symbol, arb] = {}
        """For those that are only certified to lie in an interval."""
        self._rules: dict[Symbol, Polynomial] = {}
        """Linear equations, by which their symbols are replaced."""
        self._definitions: dict[Symbol, Polynomial] = {}
        """For the other symbols that are found and are not in the tower."""
        self._fixed = {target, *(e.ratio for e in part.equations if isinstance(e, Tangent))}
        self._pending = {
            e: self._put_in(e.polynomial) if isinstance(e, Algebraic) else None
            for e in part.equations
        }
        self._open = {s for e in part.equations for s in e.symbols} - self.moving
        self._open -= tower.numbers.keys()
        self._effort = ring.budget
        while target in self._open:
            self._solve(*next_block({e: self._unknowns_of(e) for e in self._pending}))
        ring.budget = self._effort
        if target in self.moving:
            raise IntractableError
        self.value = self.number(target)
        if isinstance(self.value, Formula) and target not in self.balls:
            guess = guessed(arb(ring.values[target]))
            self.value = guess[1] if guess and compare(guess[1], self.value) == 0 else self.value

    def number(self, symbol: Symbol) -> Number:
        """Of one that has been found, and does not move."""
        if symbol in self.balls:
            return within(self.balls[symbol])
        if symbol in self._rules and not self._tower.is_in_surds(
            self._rules[symbol] - self._ring[symbol]
        ):
            with suppress(*FAILURES):
                if (
                    short := self._short_form(symbol, self._minimal(self._rules[symbol]))
                ) is not None:
                    return short
        return self._tower.numbers[symbol]

    def _unknowns_of(self, equation: Equation) -> set[Symbol]:
        polynomial = self._pending[equation]
        return self._open & (equation.symbols if polynomial is None else symbols_in(polynomial))

    def _solve(self, equations: list[Equation], unknowns: list[Symbol]) -> None:
        stage = Stage([(equation, self._pending.pop(equation)) for equation in equations], [])
        self._ring.budget = self._effort
        try:
            self._solve_exactly(stage, unknowns)
        except FAILURES:
            self._certify(stage, unknowns)
        self.stages.append(stage)
        self._open -= {*unknowns}
        self._ring.budget = self._effort
        for equation, polynomial in self._pending.items():
            if polynomial is not None and symbols_in(polynomial) & {*unknowns}:
                self._pending[equation] = self._put_in(polynomial)

    def _solve_exactly(self, stage: Stage, unknowns: Sequence[Symbol]) -> None:
        match stage.equations:
            case [(Tangent() as tangent, _)]:
                [unknown] = unknowns
                self._tower.numbers[unknown] = self._by_tangent(tangent, unknown)
                stage.found.append((unknown, None))
                return
        polynomials = [p for _, p in stage.equations if p is not None]
        if len(polynomials) < len(unknowns) or any(
            symbols_in(p) & self.balls.keys() for p in polynomials
        ):
            raise IntractableError
        tidy = map(self._eliminator.tidied, polynomials)
        for symbol, pivot in self._eliminator.triangular(list(tidy), unknowns):
            stage.found.append((symbol, self._settle(symbol, self._put_in(pivot))))

    def _certify(self, stage: Stage, unknowns: Sequence[Symbol]) -> None:
        equations = [e if p is None else Algebraic(p, None) for e, p in stage.equations]
        done = {symbol for symbol, _ in stage.found}
        known = {symbol for equation in equations for symbol in equation.symbols} - {*unknowns}
        if known & self.moving:
            raise IntractableError
        balls = {s: self.balls.get(s) or enclosure(self._tower.numbers[s], 2 * BITS) for s in known}
        found = certified(self._ring, equations, unknowns, balls)
        left = [symbol for symbol in unknowns if symbol not in done]
        stage.found.extend((symbol, None) for symbol in left)
        self._ring.budget = self._effort
        if known & self.balls.keys() or not self._recognize(equations, left):
            self.balls |= {symbol: found[symbol] for symbol in left}

    def _recognize(self, equations: Sequence[Equation], unknowns: Sequence[Symbol]) -> bool:
        """Guesses each in radicals, and keeps the guesses if they meet the equations exactly."""
        tower, guesses = self._tower, {}
        for symbol in unknowns:
            if (guess := guessed(arb(self._ring.values[symbol]))) is None:
                return False
            guesses[symbol], tower.numbers[symbol] = guess
        with suppress(*FAILURES):
            if all(isinstance(e, Algebraic) and tower.number(e.polynomial) == 0 for e in equations):
                for symbol, minimal in guesses.items():
                    terms = (c * self._ring[symbol] ** n for n, c in enumerate(minimal))
                    self._settle(symbol, sum(terms, self._ring.constant(0)))
                return True
        return False

    def _put_in(self, polynomial: Polynomial) -> Polynomial:
        for symbol in symbols_in(polynomial) & self._rules.keys():
            polynomial = self._ring.remainder(polynomial, self._rules[symbol], symbol)
        return self._eliminator.tidied(polynomial)

    def _settle(self, symbol: Symbol, polynomial: Polynomial) -> Polynomial:
        """Records what a polynomial says of its one unknown, and gives the one that it went by."""
        if symbol in self._fixed:
            polynomial = self._without_parameters(polynomial)
        others, power = symbols_in(polynomial) - {symbol}, degree(polynomial, symbol)
        if power < 1:
            raise IntractableError
        if others & self.moving:
            self.moving.add(symbol)
            if power == 2:
                polynomial, power = self._by_formula(symbol, polynomial), 1
            (self._rules if power == 1 else self._definitions)[symbol] = polynomial
            return polynomial
        if others <= self._tower.storeys.keys() and height_of(polynomial) < _TALLEST:
            with suppress(*FAILURES):
                self._raise_tower(symbol, self._tower.monic(polynomial, symbol))
                return polynomial
        self._tower.numbers[symbol] = self._root(symbol, polynomial)
        self._definitions[symbol] = polynomial
        return polynomial

    def _by_formula(self, symbol: Symbol, quadratic: Polynomial) -> Polynomial:
        """The linear equation for the root that it is."""

        def adopt(root: Symbol, definition: Polynomial) -> None:
            self._definitions[root] = definition
            self.moving.add(root)

        ring = self._ring
        c, b, a = ring.coefficients(quadratic, symbol)
        root = self.roots.of(self.roots.reduced(ring.times(b, b) - 4 * ring.times(a, c)), adopt)
        slope = quadratic.derivative(symbol)
        return self._eliminator.tidied(slope - root if ring.at(slope) > 0 else slope + root)

    def _without_parameters(self, polynomial: Polynomial) -> Polynomial:
        definitions = {**self._tower.storeys, **self._definitions}
        for consequence in self._eliminator.freed(polynomial, definitions):
            if not symbols_in(consequence) & self.moving:
                return consequence
        raise IntractableError

    def _raise_tower(self, symbol: Symbol, monic: Polynomial) -> None:
        ring, tower = self._ring, self._tower
        if degree(monic, symbol) == 1:
            tower.numbers[symbol], self._rules[symbol] = tower.number(ring[symbol] - monic), monic
            return
        minimal = self._minimal(monic)
        number = self._short_form(symbol, minimal)
        if number is not None and not isinstance(number, Formula):
            self._rules[symbol] = ring[symbol] - tower.polynomial(number)
        else:
            if degree(minimal, symbol) <= degree(monic, symbol):
                monic = minimal / minimal.leading_coefficient()
            if number is None:
                number = self._root(symbol, monic if degree(monic, symbol) < 3 else minimal)
            tower.storeys[symbol] = monic
        tower.numbers[symbol] = number

    def _minimal(self, polynomial: Polynomial) -> Polynomial:
        *_, minimal = self._eliminator.freed(polynomial, self._tower.storeys)
        return self._ring.zero_part(minimal)

    def _short_form(self, symbol: Symbol, minimal: Polynomial) -> Number | None:
        return in_radicals(self._coefficients(minimal, symbol), arb(self._ring.values[symbol]))

    def _root(self, symbol: Symbol, polynomial: Polynomial) -> Number:
        if len(polynomial) > _MOST_TERMS or degree(polynomial, symbol) > _HIGHEST_ROOT:
            raise IntractableError
        coefficients, near = self._coefficients(polynomial, symbol), arb(self._ring.values[symbol])
        if not coefficients[-1]:
            raise IntractableError
        if symbols_in(polynomial) == {symbol} and len(coefficients) > 3:
            if height_of(polynomial) > _TALLEST:
                raise IntractableError
            return self._matching(symbol, [nearest_root(coefficients, near)])
        return self._matching(symbol, real_roots(coefficients) or [])

    def _by_tangent(self, tangent: Tangent, unknown: Symbol) -> Number:
        [other] = tangent.symbols - {unknown}
        if other in self.balls or other in self.moving:
            raise IntractableError
        known = self.number(other)
        if unknown == tangent.ratio:
            return functions.evaluate("tan", known - tangent.offset)
        size = self._ring.values[unknown]
        plain = lowest(Fraction(float(size)).limit_denominator(100))
        if (
            self._is_at(unknown, plain)
            and compare(functions.evaluate("tan", plain - tangent.offset), known) == 0
        ):
            return plain
        angle = functions.evaluate("atan", known) + tangent.offset
        return self._matching(unknown, [angle + 180 * round((float(size) - float(angle)) / 180)])

    def _coefficients(self, polynomial: Polynomial, symbol: Symbol) -> list[Number]:
        return list(map(self._tower.number, self._ring.coefficients(polynomial, symbol)))

    def _matching(self, symbol: Symbol, options: Sequence[Number]) -> Number:
        for number in options:
            if self._is_at(symbol, number):
                return number
        raise IntractableError

    def _is_at(self, symbol: Symbol, number: Number) -> bool:
        near = arb(self._ring.values[symbol])
        return bool(abs(enclosure(number, 2 * BITS) - near) < _CLOSE * (1 + abs(near)))
