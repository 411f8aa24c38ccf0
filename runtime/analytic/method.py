"""Finds a target's value in one model, in whichever frame tells it best."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from hgrdsl.runtime.algebra.certified.balls import precision
from hgrdsl.runtime.algebra.systems.ring import BITS
from hgrdsl.runtime.algebra.systems.solution import FAILURES
from hgrdsl.runtime.analytic.derivation import Derivation
from hgrdsl.runtime.analytic.frames import axes_for, frame_on
from hgrdsl.runtime.analytic.report import ENCLOSED, solved_result
from hgrdsl.runtime.analytic.statements import Statements
from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.terms import Call
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.unfolding import written_out
from hgrdsl.runtime.models.sampler import Figures
from hgrdsl.runtime.primitives.plane import Circle
from hgrdsl.runtime.results.result import Result
from hgrdsl.runtime.text.instantiation import concrete
from hgrdsl.runtime.text.numbers import TOO_LONG
from hgrdsl.runtime.thresholds.budgets import EFFORTS_BY_COORDINATES, Effort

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
        self._seems_short = False
        self._terms = [concrete(term, {}) for term in written_out(terms, setup.pool.definitions)]

    def result(self, model: Figures) -> Result | None:
        """A long or rounded value is kept while a short one is sought."""
        figure, found = self._figure_of(model), list[Result]()
        axes, self._settled, self._seems_short = axes_for(figure, self._terms), set(), False
        try:
            for effort in self._efforts():
                if not (found and effort.is_special):
                    found += self._results(figure, axes[: effort.frames], effort)
                if any(_is_short(each) or not self._seems_short for each in found):
                    break
        except OutOfTimeError:
            if not found:
                raise
        return min(found, key=_length, default=None)

    def results_on(self, axis: Sequence[str], model: Figures) -> Iterator[Result]:
        """At each effort, for a replay."""
        figure, self._settled = self._figure_of(model), set()
        if {*axis} in [{*each} for each in axes_for(figure, self._terms)] and len(axis) <= 2:
            for effort in self._efforts():
                yield from self._results(figure, [axis], effort)

    def _efforts(self) -> list[Effort]:
        """A special case proves no claim."""
        return [each for each in EFFORTS_BY_COORDINATES if not (each.is_special and self._is_claim)]

    def _results(
        self, figure: Mapping[str, Any], axes: Sequence[Sequence[str]], effort: Effort
    ) -> Iterator[Result]:
        for axis in (axis for axis in axes if effort.is_special or axis not in self._settled):
            result = derivation = None
            with suppress(*FAILURES), precision(2 * BITS):
                frame = frame_on(axis, figure, self._terms, self._is_claim)
                derivation = Derivation(self._statements, frame, self._terms[-1])
                self._seems_short |= derivation.seems_short
                if effort.is_special:
                    derivation.specialize()
                solution = derivation.solution(effort.work)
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


def _is_short(result: Result) -> bool:
    return len(str(result.exact)) < _SHORT and not _is_rounded(result)


def _is_rounded(result: Result) -> bool:
    return TOO_LONG in result.warnings or ENCLOSED in result.warnings


def _length(result: Result) -> tuple[bool, int]:
    return _is_rounded(result), result.length + 20 * len(str(result.exact))
