"""Derives the value of a target in one frame."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from hgrdsl.runtime.algebra.systems.equations import Algebraic, Equation
from hgrdsl.runtime.algebra.systems.newton import sharpen
from hgrdsl.runtime.algebra.systems.planning import Planner
from hgrdsl.runtime.algebra.systems.ring import IntractableError, Symbol
from hgrdsl.runtime.algebra.systems.solution import Solution
from hgrdsl.runtime.analytic.frames import Frame
from hgrdsl.runtime.analytic.lowering import Lowering
from hgrdsl.runtime.analytic.statements import Demand, Statements
from hgrdsl.runtime.ir.terms import Call, Term, calls_in
from hgrdsl.runtime.text.notation import source_text

_MOST_DROPPED = 4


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
        self._planner = Planner(equations, self._unknowns(equations), lowering.ring)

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
