"""Solves a problem once for each configuration among its models.

Each round lets one model stand in for the drawing. The proof that it gives covers every model that
passes the same tests, so only the distinctions that some proof makes become cases.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from hgrdsl.runtime.errors import OutOfTimeError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.layout import drawn_as
from hgrdsl.runtime.models.models import passing
from hgrdsl.runtime.models.posing import arrangements, upright
from hgrdsl.runtime.models.sampler import Figures, joined
from hgrdsl.runtime.models.scene import Array
from hgrdsl.runtime.proofs.coverage import Coverage
from hgrdsl.runtime.proofs.review import holds_in, refuted_in, reviewed
from hgrdsl.runtime.proofs.trace import Trace
from hgrdsl.runtime.results.combination import ENUMERATED, MEASURED, SAMPLED, combined
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.attempt import Attempt
from hgrdsl.runtime.search.outcome import judge
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.verdict import clash_warnings
from hgrdsl.runtime.thresholds.budgets import MOST_CASES_OF_ONE_VALUE, MOST_FIGURES_TRIED
from hgrdsl.runtime.thresholds.limits import MOST_CASES
from hgrdsl.runtime.thresholds.precision import PLENTY_OF_FIGURES

_UNCONFIRMED = "several roots were reached, and figures that fit the givens do not bear them out"


class _Case(NamedTuple):
    result: Result
    coverage: Coverage


class Configurations:
    def __init__(self, setup: Setup, finder: ModelFinder, policy: Policy) -> None:
        models = finder.models()
        assert models is not None
        self._setup = setup
        self._models = models
        self._finder = finder
        self._policy = policy
        self._figures = models.figures
        self._cases: list[_Case] = []
        self._failures: set[bytes] = set()
        self._unconditional: Result | None = None
        """A result whose steps turned out to need no figure."""

    def result(self, unsolved: Result) -> Result:
        """`unsolved` is what the givens alone came to."""
        if self._setup.problem.claim:
            return self._of_claim(unsolved)
        if not self._derive_each_value():
            return self._incomplete(unsolved)
        # From rounded givens, two routes to one value would pass for two values.
        if not self._models.rounding:
            with suppress(OutOfTimeError):
                self._cover(MOST_CASES_OF_ONE_VALUE)
        # Covering may have turned up figures with a further value.
        return self._combined() if self._derive_each_value() else self._incomplete(unsolved)

    def _of_claim(self, unsolved: Result) -> Result:
        self._cover(MOST_CASES)
        if self._models.break_claim(self._figures).any():
            is_exact = self._models.faithful and not self._models.rounding
            return (is_exact and refuted_in(unsolved, self._models, self._figures)) or unsolved
        if not len(self._uncovered()):
            return self._combined()
        if len(self._cases) == MOST_CASES:
            return _past_the_limit(unsolved)
        if self._cases:
            return unsolved.unsolved("the claim is proved in some configurations, and not in all")
        return unsolved

    def _derive_each_value(self) -> bool:
        while len(underived := self._underived()):
            groups = self._groups(underived)
            if len(self._cases) + len(groups) > MOST_CASES or not self._solve_one_of(groups[0]):
                return False
        return bool(self._cases)

    def _cover(self, most: int) -> None:
        while len(self._cases) < most and len(uncovered := self._uncovered()):
            if not self._solve_one_of(uncovered, tries=1):
                return

    def _solve_one_of(self, figures: Figures, tries: int = MOST_FIGURES_TRIED) -> bool:
        return any(map(self._solve, arrangements(figures)[:tries]))

    def _solve(self, figure: Figures) -> bool:
        """Says whether that made progress."""
        models, positions = self._models, upright(figure)
        if figure.rows.tobytes() in self._failures:
            return False
        attempt = Attempt(drawn_as(self._setup, positions, models.rounding), self._policy)
        outcome = attempt.outcome()
        if outcome.result.status is not Status.SOLVED or outcome.explanation is None:
            self._failures.add(figure.rows.tobytes())
            return False
        warnings = outcome.result.warnings + clash_warnings(outcome, self._setup, self._finder)
        result = replace(outcome.result, figure=positions, warnings=warnings)
        coverage, before = Coverage(outcome.explanation), len(self._figures)
        self._figures = passing(self._figures, coverage.conventions)
        if not self._holds(result, figure).all() or not coverage.among(figure).all():
            return len(self._figures) < before
        self._cases.append(_Case(result, coverage))
        if len(self._cases) == 1 and not (coverage.cases() or result.cases or result.assumptions):
            self._unconditional = self._without_a_figure(attempt.trace, warnings)
        if self._setup.problem.claim or len(models.figures) < PLENTY_OF_FIGURES:
            more = models.breaking(coverage.tests)
            self._figures = joined([self._figures, passing(more, coverage.conventions)])
        return True

    def _without_a_figure(self, trace: Trace, warnings: tuple[str, ...]) -> Result | None:
        if trace.proof is None or trace.goal.hologram.constructed:
            return None
        plain = judge(replace(trace, setup=self._setup))
        if plain.explanation is None or plain.result.assumptions or plain.result.cases:
            return None
        result = reviewed(plain.result, plain.explanation.choices, self._finder, ())
        return replace(result, warnings=warnings) if result.status is Status.SOLVED else None

    def _holds(self, result: Result, figures: Figures) -> Array:
        return holds_in(result, self._models, figures)

    def _underived(self) -> Figures:
        figures = self._figures
        for case in self._cases:
            figures = figures[~self._holds(case.result, figures)]
        return figures

    def _uncovered(self) -> Figures:
        figures = self._figures
        for result, coverage in self._cases:
            figures = figures[~(coverage.among(figures) & self._holds(result, figures))]
        return figures

    def _groups(self, figures: Figures) -> list[Figures]:
        """A formula has a different value in every figure, so its figures are not grouped."""
        groups = [] if self._setup.problem.parameters else self._models.by_value(figures)
        return groups or [figures]

    def _combined(self) -> Result:
        if self._unconditional is not None and len(self._cases) == 1:
            return self._unconditional
        scopes = [ENUMERATED if self._models.is_exhaustive else SAMPLED]
        scopes += [MEASURED] * bool(len(self._uncovered()))
        return combined(self._solved(), scopes)

    def _solved(self) -> list[Result]:
        return [coverage.set_apart(result, self._figures) for result, coverage in self._cases]

    def _incomplete(self, unsolved: Result) -> Result:
        """Sizes in models may show that there are several values, but are not given as any."""
        groups = self._groups(self._figures)
        is_discrete = self._models.faithful and not self._models.freedom
        if len(groups) < 2 or not is_discrete or self._models.rounding:
            return unsolved.unsolved(_UNCONFIRMED) if unsolved.candidates else unsolved
        if len(groups) > MOST_CASES:
            return _past_the_limit(unsolved)
        sizes = sorted(float(self._models.target_in(group)[0]) for group in groups)
        listed = " or ".join(f"about {round(size, 9) + 0.0:.4g}" for size in sizes)
        message = (
            f"{unsolved.target} measures {listed} in figures that fit the givens, "
            "and not all of these could be derived"
        )
        ambiguous = unsolved.unsolved(message, Status.AMBIGUOUS)
        return replace(ambiguous, configurations=tuple(self._solved()))


def _past_the_limit(unsolved: Result) -> Result:
    message = f"the givens allow more configurations than the limit of {MOST_CASES}"
    return unsolved.unsolved(message, Status.INVALID)
