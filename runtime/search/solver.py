"""Solves a problem: from its stated givens, then with what its drawing suggests, then by cases."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from hgrdsl.runtime.algebra.tolerance import TEXTBOOK, Tolerance
from hgrdsl.runtime.deadline import Deadline, now, off_the_clock
from hgrdsl.runtime.errors import (
    HgrError,
    OutOfTimeError,
    ProblemError,
    UndecidedError,
    UndefinedError,
)
from hgrdsl.runtime.hologram.alternatives import Branch, branches_of
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.layout import DRAWING_UNUSED, lacks_positions, undrawn_setup
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.report import blank_result
from hgrdsl.runtime.proofs.review import freedom, refutation, verification
from hgrdsl.runtime.results.result import Result, Status, Verification
from hgrdsl.runtime.search.attempt import Attempt
from hgrdsl.runtime.search.branches import over_branches
from hgrdsl.runtime.search.outcome import Outcome
from hgrdsl.runtime.search.policy import Policy, StructuralPolicy
from hgrdsl.runtime.search.stuck_report import progress_report
from hgrdsl.runtime.search.verdict import (
    NO_FIGURE,
    final_result,
    givens_can_hold,
    needs_models,
)
from hgrdsl.runtime.thresholds.budgets import (
    GRACE_SECONDS,
    HEAD_START,
    MOST_ASSUMPTION_RETRIES,
    TURNS_AT_A_CLAIM,
    TURNS_AT_A_VALUE,
)

if TYPE_CHECKING:
    from hgrdsl.runtime.search.configurations import Configurations


@dataclass(frozen=True)
class Settings:
    policy: Policy
    timeout: float | None
    strict: bool = False
    verify: bool = False
    max_steps: int | None = None
    tolerance: Tolerance = TEXTBOOK


def solve(problem: Problem, pool: Pool, settings: Settings) -> Result:
    start, deadline = now(), Deadline(settings.timeout, settings.max_steps)
    setup = Setup(problem, pool, deadline, settings.strict, settings.tolerance)
    try:
        if problem.target is None:
            raise ProblemError(problem.defect or "the problem asks for nothing")
        with deadline.in_force():
            result, choices = _by_either_method(setup, settings.policy)
    except ProblemError as error:
        result, choices = Result(id=problem.id, status=Status.INVALID, message=str(error)), None
    except UndecidedError as error:
        result, choices = Result(id=problem.id, status=Status.STUCK, message=str(error)), None
    except (UndefinedError, OverflowError):
        message = "a number in the working is too large to hold"
        result, choices = Result(id=problem.id, status=Status.INVALID, message=message), None
    except OutOfTimeError as error:
        result, choices = Result(id=problem.id, status=Status.TIMEOUT, message=str(error)), None
    if settings.verify:
        result = replace(result, verification=_verified(result, choices, setup))
    warnings = tuple(dict.fromkeys(setup.problem.warnings + result.warnings))
    return replace(result, warnings=warnings, seconds=now() - start)


def _by_either_method(setup: Setup, policy: Policy) -> "_Told":
    """The hologram's proofs read best, so it goes first. Then it takes turns with the prover."""
    problem, finder = setup.problem, ModelFinder(setup)
    if problem.clauses:
        with off_the_clock():
            from hgrdsl.runtime.search.constructed import result_of
        return _Told(result_of(setup, policy))
    is_for_the_prover = (problem.is_typed or problem.claim) and not problem.parameters
    told, chasing = None, None
    for work, batches in TURNS_AT_A_CLAIM if problem.claim else TURNS_AT_A_VALUE:
        if not (is_for_the_prover and setup.pool.on_any_points):
            break
        with setup.deadline.sharing(work):
            told = told or _Solver(setup, policy, finder).solve()
        if told and not told.is_open:
            break
        with off_the_clock():
            from hgrdsl.runtime.search.chasing import Chasing
        chasing = chasing or Chasing(setup, finder, policy)
        if result := chasing.result(batches if told or chasing.can_use_every_given else 0):
            return _Told(result)
        is_for_the_prover = chasing.is_feasible
    if problem.is_typed and not problem.claim and not problem.parameters:
        if not told or told.is_open or (told.result.status is Status.AMBIGUOUS and not told.result.candidates):
            with off_the_clock():
                from hgrdsl.runtime.search.coordinates import result_by_coordinates
            if result := result_by_coordinates(setup, finder, policy):
                return _Told(result)
    return told or _Solver(setup, policy, finder).solve()


def _verified(result: Result, choices: Choices | None, setup: Setup) -> Verification:
    setup.deadline.allow_grace(GRACE_SECONDS)
    try:
        return verification(result, choices, ModelFinder(setup))
    except HgrError:
        return Verification.UNCHECKED


class _Told(NamedTuple):
    result: Result
    choices: Choices | None = None

    @property
    def is_solved(self) -> bool:
        return self.result.status is Status.SOLVED

    @property
    def is_open(self) -> bool:
        return self.result.status is Status.STUCK and self.result.counterexample is None


class _Solver:
    def __init__(
        self, setup: Setup, policy: Policy, finder: ModelFinder, is_branch: bool = False
    ) -> None:
        self._setup = setup
        self._policy = policy
        self._finder = finder
        self._is_branch = is_branch
        self._configurations: Configurations | None = None

    def solve(self) -> _Told:
        setup = self._setup
        if (refuted := self._refuted()) is not None:
            return _Told(refuted)
        attempt = Attempt(setup, self._policy)
        may_pause = setup.problem.is_typed and not setup.problem.claim
        if may_pause and not attempt.ends_within(HEAD_START) and (told := self._shortcut(attempt)):
            return told
        outcome = self._outcome(attempt)
        told = self._told(outcome, setup)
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
        if not outcome.fatal_clash and (free := self._free(attempt, result)):
            return free
        misled = outcome.explanation or outcome.serious_clashes
        needs_a_figure = misled or result.status is Status.AMBIGUOUS or lacks_positions(setup)
        found = self._by_branch(result) or (needs_a_figure and self._by_model(result))
        return found or self._without_a_figure(told)

    def _without_a_figure(self, told: _Told) -> _Told:
        """If no model has the drawing's orders, the drawing may be what is wrong."""
        setup, problem = self._setup, self._setup.problem
        has_points = problem.is_typed and setup.resolved.named(Sort.POINT)
        models = self._finder.models() if has_points else None
        if models is None or models or not models.seem_impossible:
            return told
        if problem.positions and not self._is_branch:
            undrawn = undrawn_setup(setup)
            if (finder := ModelFinder(undrawn)).has_a_figure:
                result = _Solver(undrawn, self._policy, finder).solve().result
                return _Told(replace(result, warnings=(DRAWING_UNUSED, *result.warnings)))
        return _Told(replace(told.result, warnings=told.result.warnings or (NO_FIGURE,)))

    def _shortcut(self, attempt: Attempt) -> _Told | None:
        """What models settle in the middle of a search that is taking its time."""
        setup, state = self._setup, attempt.state
        so_far = replace(
            blank_result(setup),
            message="",
            applications=len(state.applied),
            tried=state.tried,
            warnings=tuple(setup.resolved.warnings),
        )
        if free := self._free(attempt, so_far):
            models = self._finder.models()
            if setup.problem.positions and models and models.freedom and models.freedom.is_partial:
                return None  # the drawing may yet pick that case
            return self._with_assumptions() or free
        if setup.problem.positions or self._branches:
            return None
        told = self._by_model(so_far)
        return told if told and (told.is_solved or told.result.candidates) else None

    def _free(self, attempt: Attempt, unsolved: Result) -> _Told | None:
        setup = self._setup
        if setup.problem.claim or setup.problem.parameters or not setup.problem.is_typed:
            return None
        models = self._finder.models() if setup.resolved.named(Sort.POINT) else None
        if not models or (free := freedom(unsolved, models)) is None:
            return None
        progress = progress_report(attempt.state.goal, str(free.target))
        return _Told(replace(free, message="\n".join([str(free.message), *progress])))

    def _refuted(self) -> Result | None:
        """A claim that fails in a model needs no search."""
        setup, claim = self._setup, self._setup.resolved.target
        if not setup.problem.claim or claim is None or not setup.resolved.named(Sort.POINT):
            return None
        models = self._finder.models()
        return refutation(blank_result(setup), models, claim) if models else None

    def _with_assumptions(self) -> _Told | None:
        setup = self._setup if self._setup.problem.claim else self._setup.as_drawn()
        for _ in range(1 + MOST_ASSUMPTION_RETRIES):
            if not setup.assumptions:
                break
            outcome = self._outcome(Attempt(setup, self._policy))
            told = self._told(outcome, setup)
            refuted = self._refuted_assumptions(outcome, setup)
            if told.is_solved and refuted.isdisjoint(told.result.assumptions):
                return told
            if not refuted:
                break
            setup = setup.assuming(text for text in setup.assumptions if text not in refuted)
        return None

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

    def _by_branch(self, unsolved: Result) -> _Told | None:
        def solve(setup: Setup, finder: ModelFinder) -> Result:
            return _Solver(setup, self._policy, finder, is_branch=True).solve().result

        return _Told(over_branches(unsolved, self._branches, solve)) if self._branches else None

    def _by_model(self, unsolved: Result) -> _Told | None:
        """Where the sketch is missing, cannot tell or has misled, models take its place."""
        models = self._finder.models() if self._setup.resolved.named(Sort.POINT) else None
        if not models or not models.can_agree:
            return None
        if self._configurations is None:
            from hgrdsl.runtime.search.configurations import Configurations

            self._configurations = Configurations(self._setup, self._finder, self._policy)
        return _Told(self._configurations.result(unsolved))

    def _outcome(self, attempt: Attempt) -> Outcome:
        """Where the givens cannot all hold, the verdict must not depend on the policy or costs."""
        outcome, setup = attempt.outcome(), attempt.state.setup
        if not needs_models(outcome, setup) or self._finder.models(setup.assumptions):
            return outcome
        models = self._finder.models(setup.assumptions)
        seem_impossible = models is not None and models.seem_impossible
        if not outcome.serious_clashes and not seem_impossible:
            return outcome
        return Attempt(setup, StructuralPolicy(), exhaustive=seem_impossible).outcome()

    def _told(self, outcome: Outcome, setup: Setup) -> _Told:
        choices = outcome.explanation.choices if outcome.explanation else None
        return _Told(final_result(outcome, setup, self._finder), choices)
