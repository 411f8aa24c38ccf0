"""Derives the value of a target in one frame."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count

from flint import arb

from hgrdsl.runtime.algebra.certified.radicals import guessed
from hgrdsl.runtime.algebra.systems.equations import Algebraic, Equation
from hgrdsl.runtime.algebra.systems.newton import sharpen
from hgrdsl.runtime.algebra.systems.planning import Planner
from hgrdsl.runtime.algebra.systems.ring import IntractableError, Symbol, fraction
from hgrdsl.runtime.algebra.systems.solution import Solution
from hgrdsl.runtime.analytic.frames import Frame
from hgrdsl.runtime.analytic.lowering import Lowering
from hgrdsl.runtime.analytic.statements import Demand, Statements
from hgrdsl.runtime.ir.terms import Call, Term, calls_in
from hgrdsl.runtime.text.notation import source_text

_MOST_DROPPED = 4
_NEAR = 0.02
_UNMOVED = 2.0**-200


class Derivation:
    """Raises `IntractableError`. Use it at a precision of twice `BITS`."""

    def __init__(self, statements: Statements, frame: Frame, target: Term) -> None:
        self.statements, self.frame, self.sought = statements, frame, target
        self.lowering = lowering = Lowering(statements.formulas, frame)
        demands = [each for each in statements.demands(frame.shows) if not self._absorbs(each)]
        stated = [each for each in self._lowered(demands) if each.polynomial]
        self.target = lowering.target(target)
        lowering.tie_unknowns()
        # Of equations that say the same, the simplest is kept.
        unknowns = self._unknowns(stated)
        stated.sort(key=lambda each: (each.degree_in(unknowns), len(each.symbols & unknowns)))
        self.rounded: Call | None = None
        """A given that the others nearly imply, and that is left out."""
        equations = self._sharpened(stated)
        self._equations = equations
        self._planner = Planner(equations, self._unknowns(equations), lowering.ring)
        self.taken: dict[Symbol, Fraction] = {}
        """The values that a special case gives to what is free."""

    @property
    def seems_short(self) -> bool:
        """Whether the target looks like a number in radicals, which is then worth more effort."""
        return guessed(arb(self.lowering.ring.values[self.target])) is not None

    def specialize(self) -> None:
        """Gives what is free simple values, where gradients show that the target does not move."""
        ring, unknowns = self.lowering.ring, self._unknowns(self._equations)
        if not self._planner.fixes(self.target):
            raise IntractableError
        before = arb(ring.values[self.target])
        for symbol in sorted(self._planner.parameters()):
            value = self.taken[symbol] = _simple_near(fraction(ring.values[symbol]))
            self._equations.append(Algebraic(ring[symbol] - ring.constant(value), None))
        if not self.taken or not sharpen(ring, self._equations, sorted(unknowns)):
            raise IntractableError
        if not abs(arb(ring.values[self.target]) - before) < _UNMOVED * (1 + abs(before)):
            raise IntractableError
        self._planner = Planner(self._equations, unknowns, ring)

    def solution(self, budget: int) -> Solution:
        """With so much work for each block."""
        ring, tower = self.lowering.ring, self.lowering.tower
        for part in self._planner.parts_for(self.target):
            tower.forget()
            ring.budget = budget
            with suppress(IntractableError):
                return Solution(ring, tower, part, self.target)
            if ring.is_spent:
                break
        raise IntractableError

    def _absorbs(self, demand: Demand) -> bool:
        try:
            return self.lowering.absorbs(demand)
        except IntractableError:
            return False

    def _lowered(self, demands: Sequence[Demand]) -> Iterator[Algebraic]:
        """The target may not need those that cannot be."""
        for demand in demands:
            try:
                yield self.lowering.equation(demand)
            except IntractableError:
                continue

    def _unknowns(self, equations: Sequence[Equation]) -> set[Symbol]:
        symbols = {self.target}.union(*(equation.symbols for equation in equations))
        return symbols - self.lowering.tower.numbers.keys()

    def _sharpened(self, stated: Sequence[Algebraic]) -> list[Equation]:
        ring, definitions = self.lowering.ring, self.lowering.quotients.definitions
        start = ring.values.copy()
        for self.rounded in [None, *_decimal_givens(stated)[:_MOST_DROPPED]]:
            kept = [each for each in stated if each.source.demand.given != self.rounded]
            equations = [*definitions, *kept]
            if equations and sharpen(ring, equations, sorted(self._unknowns(equations))):
                return equations
            for symbol, value in enumerate(start):
                ring.move(symbol, value)
        raise IntractableError


def _simple_near(value: Fraction) -> Fraction:
    options = (value.limit_denominator(2**bits) for bits in count())
    return next(option for option in options if abs(option - value) <= _NEAR * abs(value))


def _decimal_givens(equations: Sequence[Algebraic]) -> list[Call]:
    """Those with the most digits are the likeliest to have been rounded, and come first."""
    digits = {
        given: len(source_text(number))
        for given in (equation.source.demand.given for equation in equations)
        for part in calls_in(given)
        for number in part.args
        if isinstance(number, Fraction) and number.denominator > 1
    }
    return sorted(digits, key=digits.__getitem__, reverse=True)
