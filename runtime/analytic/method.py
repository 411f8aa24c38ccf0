"""Finds a target's value in one model, in whichever frame tells it best."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from hgrdsl.runtime.algebra.certified.balls import precision
from hgrdsl.runtime.algebra.systems.ring import BITS, IntractableError
from hgrdsl.runtime.analytic.derivation import Derivation
from hgrdsl.runtime.analytic.frames import axes_for, frame_on
from hgrdsl.runtime.analytic.report import solved_result
from hgrdsl.runtime.analytic.statements import Statements
from hgrdsl.runtime.errors import OutOfTimeError, UndecidedError, UndefinedError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Call
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.primitives.plane import Circle
from hgrdsl.runtime.results.result import Result
from hgrdsl.runtime.text.instantiation import concrete
from hgrdsl.runtime.text.numbers import TOO_LONG
from hgrdsl.runtime.thresholds.budgets import ROUNDS_OF_FRAMES

_SHORT = 40
"""In characters. Another frame is unlikely to better an exact value of this length."""


class Analyst:
    def __init__(self, setup: Setup, theorems: Collection[Theorem], blank: Result) -> None:
        self._statements, self._blank = Statements(setup, theorems), blank
        self._is_claim, sought = setup.problem.claim is not None, self._statements.sought()
        self.is_feasible = sought is not None
        terms = [*(statement for statement, _ in setup.resolved.statements), sought or Call("and")]
        self._settled: set[Sequence[str]] = set()
        """The axes on which a larger budget would change nothing."""
        self._terms = [concrete(term, {}) for term in written_out(terms, setup.pool.definitions)]

    def result(self, model: Figures) -> Result | None:
        """A value that is only enclosed is kept until there is no time or no frame left."""
        figure, found = self._figure_of(model), list[Result]()
        axes, self._settled = axes_for(figure, self._terms), set()
        try:
            for count, budget in ROUNDS_OF_FRAMES[: -1 if self._is_claim else None]:
                found += self._results(figure, axes[:count], budget)
                if any(len(str(each.exact)) < _SHORT and not _is_rounded(each) for each in found):
                    break
                if found and not self._statements.has_short_numbers:
                    break
        except OutOfTimeError:
            if not found:
                raise
        return min(found, key=_length, default=None)

    def results_on(self, axis: Sequence[str], model: Figures) -> Iterator[Result]:
        """At each budget, for a replay."""
        figure, self._settled = self._figure_of(model), set()
        if {*axis} in [{*each} for each in axes_for(figure, self._terms)] and len(axis) <= 2:
            for _, budget in ROUNDS_OF_FRAMES:
                yield from self._results(figure, [axis], budget)

    def _results(
        self, figure: Mapping[str, Any], axes: Sequence[Sequence[str]], budget: int
    ) -> Iterator[Result]:
        for axis in (axis for axis in axes if axis not in self._settled):
            result = derivation = None
            failures = (IntractableError, UndecidedError, UndefinedError, OverflowError)
            with suppress(*failures), precision(2 * BITS):
                frame = frame_on(axis, figure, self._terms, self._is_claim)
                derivation = Derivation(self._statements, frame, self._terms[-1])
                solution = derivation.solution(budget)
                if not (self._is_claim and solution.value):
                    result = solved_result(self._blank, derivation, solution)
            if derivation is None or not derivation.lowering.ring.is_spent:
                self._settled.add(axis)
            yield from [result] if result else ()

    def _figure_of(self, model: Figures) -> dict[str, Any]:
        def single(value: Any) -> Any:
            return Circle(*map(single, value)) if isinstance(value, Circle) else value[0].item()

        figure = {name: single(value) for name, value in model.placement().items()}
        return figure | {point: figure[w].center for w, point in self._statements.centers.items()}


def _is_rounded(result: Result) -> bool:
    return TOO_LONG in result.warnings


def _length(result: Result) -> tuple[bool, int]:
    lines = (line for step in result.steps for line in (*step.substituted, *step.yields))
    written = sum(map(len, lines)) + 60 * len(result.steps) + 20 * len(str(result.exact))
    return _is_rounded(result), written
