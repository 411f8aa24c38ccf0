"""Solves by the hologram: from the stated givens, then with what is drawn, then by cases."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from hgrdsl.runtime.hologram.alternatives import Branch, branches_of
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.layout import DRAWING_UNUSED, lacks_positions, undrawn_setup
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.report import blank_result
from hgrdsl.runtime.proofs.review import freedom, refutation
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search.attempt import Attempt
from hgrdsl.runtime.search.branches import over_branches
from hgrdsl.runtime.search.outcome import Outcome
from hgrdsl.runtime.search.policy import Policy, StructuralPolicy
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.search.stuck_report import progress_report
from hgrdsl.runtime.search.verdict import (
    NO_FIGURE,
    final_result,
    givens_can_hold,
    needs_models,
)
from hgrdsl.runtime.thresholds.budgets import (
    HEAD_START,
    MOST_ASSUMPTION_RETRIES,
    PICTURED_HEAD_START,
)

if TYPE_CHECKING:
    from hgrdsl.runtime.models.models import Models
    from hgrdsl.runtime.search.configurations import Configurations


@dataclass
class Progress:
    """What a session has found. The first attempt goes on from there, and says where it got to."""

    start: State
    end: State | None = None
    result: Result | None = None


class Told(NamedTuple):
    result: Result
    choices: Choices | None = None

    @property
    def is_solved(self) -> bool:
        return self.result.status is Status.SOLVED

    @property
    def is_open(self) -> bool:
        """Whether another method might say more."""
        result = self.result
        is_partial = result.status is Status.AMBIGUOUS and not result.candidates
        return is_partial or (result.status is Status.STUCK and result.counterexample is None)


class HologramSolver:
    def __init__(
        self,
        setup: Setup,
        policy: Policy,
        finder: ModelFinder,
        is_branch: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self._progress = progress
        self._setup = setup
        self._policy = policy
        self._finder = finder
        self._is_branch = is_branch
        self._configurations: Configurations | None = None

    def solve(self, tells_later: bool = False) -> Told:
        """With `tells_later`, the result's steps may be left to its `working.telling`."""
        setup = self._setup
        if (refuted := self._refuted()) is not None:
            return Told(refuted)
        progress = self._progress
        attempt = Attempt(setup, self._policy, start=progress.start if progress else None)
        if self._pauses(attempt) and (told := self._shortcut(attempt)):
            return told
        outcome = self._outcome(attempt, tells_later and not setup.resolved.alternatives)
        told = self._told(outcome, setup)
        if progress:
            progress.end, progress.result = attempt.state, told.result
        if told.is_solved:
            # A proof that does without an `or` has not shown that any branch of it can hold.
            is_vacuous = setup.resolved.alternatives and not self._finder.has_a_figure
            return (is_vacuous and self._by_branch(told.result)) or told
        if assuming := self._with_assumptions():
            return assuming
        result = told.result
        if result.status in (Status.INVALID, Status.INCONSISTENT):
            return told
        if result.counterexample is not None or outcome.is_disproved:
            return told
        may_be_free = setup.problem.is_typed and not outcome.fatal_clash
        if may_be_free and (free := self._free(attempt, result, self._models_of_a_value(setup))):
            return free
        misled = outcome.explanation or outcome.serious_clashes
        needs_a_figure = misled or result.status is Status.AMBIGUOUS or lacks_positions(setup)
        found = self._by_branch(result) or (needs_a_figure and self._by_model(result))
        return found or self._without_a_figure(told)

    def _pauses(self, attempt: Attempt) -> bool:
        """Runs the search for its head start, and says whether that was too little."""
        problem = self._setup.problem
        head_start = HEAD_START if problem.is_typed else PICTURED_HEAD_START
        return not problem.claim and not attempt.ends_within(head_start)

    def _without_a_figure(self, told: Told) -> Told:
        """If no model has the drawing's orders, the drawing may be what is wrong."""
        setup, problem = self._setup, self._setup.problem
        has_points = problem.is_typed and setup.resolved.named(Sort.POINT)
        models = self._finder.models() if has_points else None
        if models is None or models or not models.seem_impossible:
            return told
        if problem.positions and not self._is_branch:
            undrawn = undrawn_setup(setup)
            if (finder := ModelFinder(undrawn)).has_a_figure:
                result = HologramSolver(undrawn, self._policy, finder).solve().result
                return Told(replace(result, warnings=(DRAWING_UNUSED, *result.warnings)))
        return Told(replace(told.result, warnings=told.result.warnings or (NO_FIGURE,)))

    def _shortcut(self, attempt: Attempt) -> Told | None:
        """What models settle in the middle of a search that is taking its time."""
        setup, state = self._setup, attempt.state
        so_far = replace(
            blank_result(setup),
            message="",
            applications=len(state.applied),
            tried=state.tried,
            warnings=tuple(setup.resolved.warnings),
        )
        models = self._models_of_a_value(setup)
        if free := self._free(attempt, so_far, models):
            if setup.problem.positions and models and models.freedom and models.freedom.is_partial:
                return None  # the drawing may yet pick that case
            return self._with_assumptions() or free
        if setup.problem.positions or not setup.problem.is_typed or self._branches:
            return None
        told = self._by_model(so_far)
        return told if told and (told.is_solved or told.result.candidates) else None

    def _models_of_a_value(self, setup: Setup) -> "Models | None":
        problem = setup.problem
        has_a_size = setup.resolved.named(Sort.POINT) and not (problem.claim or problem.parameters)
        return self._finder.for_freedom(setup.assumptions) if has_a_size else None

    def _free(self, attempt: Attempt, unsolved: Result, models: "Models | None") -> Told | None:
        if not models or (free := freedom(unsolved, models)) is None:
            return None
        progress = progress_report(attempt.state.goal, str(free.target))
        return Told(replace(free, message="\n".join([str(free.message), *progress])))

    def _refuted(self) -> Result | None:
        """A claim that fails in a model needs no search."""
        setup, claim = self._setup, self._setup.resolved.target
        if not setup.problem.claim or claim is None or not setup.resolved.named(Sort.POINT):
            return None
        models = self._finder.models()
        return refutation(blank_result(setup), models, claim) if models else None

    def _with_assumptions(self) -> Told | None:
        setup = self._setup if self._setup.problem.claim else self._setup.as_drawn()
        for _ in range(1 + MOST_ASSUMPTION_RETRIES):
            if not setup.assumptions:
                break
            attempt = Attempt(setup, self._policy)
            if self._pauses(attempt) and self._is_free_throughout(setup):
                break
            outcome = self._outcome(attempt)
            told = self._told(outcome, setup)
            refuted = self._refuted_assumptions(outcome, setup)
            if told.is_solved and refuted.isdisjoint(told.result.assumptions):
                return told
            if not refuted:
                break
            setup = setup.assuming(text for text in setup.assumptions if text not in refuted)
        return None

    def _is_free_throughout(self, setup: Setup) -> bool:
        models = self._models_of_a_value(setup)
        return bool(models and models.freedom and not models.freedom.is_partial)

    def _refuted_assumptions(self, outcome: Outcome, setup: Setup) -> set[str | None]:
        """Those in the first clash, if the stated givens can hold and with these they cannot."""
        for clash in outcome.serious_clashes:
            named = {given.assumption for given in clash.proof.givens if given.assumed}
            if named and clash.is_firm and not givens_can_hold(outcome, setup, self._finder):
                return named if self._finder.models() else set()
        return set()

    @cached_property
    def _branches(self) -> list[Branch]:
        return [] if self._is_branch else branches_of(self._setup)

    def _by_branch(self, unsolved: Result) -> Told | None:
        def solve(setup: Setup, finder: ModelFinder) -> Result:
            return HologramSolver(setup, self._policy, finder, is_branch=True).solve().result

        return Told(over_branches(unsolved, self._branches, solve)) if self._branches else None

    def _by_model(self, unsolved: Result) -> Told | None:
        """Where the sketch is missing, cannot tell or has misled, models take its place."""
        models = self._finder.models() if self._setup.resolved.named(Sort.POINT) else None
        if not models or not models.can_agree:
            return None
        if self._configurations is None:
            from hgrdsl.runtime.search.configurations import Configurations

            self._configurations = Configurations(self._setup, self._finder, self._policy)
        return Told(self._configurations.result(unsolved))

    def _outcome(self, attempt: Attempt, tells_later: bool = False) -> Outcome:
        """Where the givens cannot all hold, the verdict must not depend on the policy or costs."""
        outcome, setup = attempt.outcome(tells_later), attempt.state.setup
        if not needs_models(outcome, setup) or self._finder.models(setup.assumptions):
            return outcome
        models = self._finder.models(setup.assumptions)
        seem_impossible = models is not None and models.seem_impossible
        if not outcome.serious_clashes and not seem_impossible:
            return outcome
        return Attempt(setup, StructuralPolicy(), exhaustive=seem_impossible).outcome()

    def _told(self, outcome: Outcome, setup: Setup) -> Told:
        choices = outcome.explanation.choices if outcome.explanation else None
        return Told(final_result(outcome, setup, self._finder), choices)
