"""Says whether a claim is proved, refuted or open."""

from collections.abc import Callable
from fractions import Fraction

from hgrdsl.runtime.deadline import Deadline, current
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.proofs.review import with_counterexample
from hgrdsl.runtime.results.combination import SCOPES
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.session.records import Check
from hgrdsl.solution import Solution

_FLOAT_NOISE = 1e-12


class Checker:
    def __init__(self, solve: Callable[[Term], Solution], pool: Pool, tolerance: Fraction) -> None:
        """`solve` takes a target: an expression to find, or an `and` to prove."""
        self._solve, self._pool, self._tolerance = solve, pool, tolerance

    def check(self, claim: Call) -> Check:
        if not any(map(self._goes_by_value, claim.args)):
            return self._proved(*claim.args)
        parts = [
            self._by_value(*part.args)
            if isinstance(part, Call) and self._goes_by_value(part)
            else self._proved(part)
            for part in claim.args
        ]
        for verdict in ("refuted", "open"):
            if found := next((part for part in parts if part.verdict == verdict), None):
                return found
        steps = {repr(step): step for part in parts for step in part.steps}
        return Check("proved", tuple(steps.values()), None, parts[-1].solution)

    def _goes_by_value(self, part: Term) -> bool:
        """A decimal may be too near the truth for a figure to refute it."""
        if not isinstance(part, Call) or part.head != "=" or not quantities_in(part):
            return False
        decimals = (side for side in part.args if isinstance(side, Fraction))
        return bool(self._tolerance) or any(side.denominator > 1 for side in decimals)

    def _proved(self, *parts: Term) -> Check:
        solution = self._solve(call("and", *parts))
        if solution.status is Status.SOLVED:
            return Check("proved", solution.steps, None, solution)
        is_disproved = solution.working is not None and solution.working.is_disproved
        is_false = is_disproved or solution.counterexample is not None
        return Check("refuted" if is_false else "open", (), solution.counterexample, solution)

    def _by_value(self, left: Term, right: Term) -> Check:
        measured, stated = (right, left) if isinstance(left, Fraction) else (left, right)
        difference = call("-", measured, stated)
        number = stated if isinstance(stated, Fraction) else 0
        found = self._solve(measured if isinstance(stated, Fraction) else difference)
        # A value that a drawing chose is not one that the givens force.
        if found.value is not None and not found.assumptions and {*found.cases} <= {*SCOPES}:
            if abs(found.value - number) > self._tolerance + _FLOAT_NOISE * abs(found.value):
                return Check("refuted", (), self._any_figure(found).counterexample, found)
            if self._tolerance:
                return Check("proved", found.steps, None, found)
        exact = self._proved(call("=", left, right))
        if exact.verdict == "proved" or not self._tolerance:
            return exact
        return self._proved(call("<=", call("abs", difference), self._tolerance))

    def _any_figure(self, found: Solution) -> Result:
        assert found.working is not None
        models = ModelFinder(
            Setup(found.working.problem, self._pool, current() or Deadline())
        ).models()
        return (
            with_counterexample(found, models.figures) if models and not models.rounding else found
        )
