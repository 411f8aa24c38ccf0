"""Solves a problem: from its stated givens, then with what its drawing suggests, then by cases."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hgrdsl.runtime.algebra.tolerance import TEXTBOOK, Tolerance
from hgrdsl.runtime.deadline import Deadline, now
from hgrdsl.runtime.errors import (
    HgrError,
    OutOfTimeError,
    ProblemError,
    UndecidedError,
    UndefinedError,
)
from hgrdsl.runtime.hologram.alternatives import branches_of
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.root_choice import supposition
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.layout import lacks_positions
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.report import blank_result
from hgrdsl.runtime.proofs.review import freedom, refutation, verification
from hgrdsl.runtime.results.result import Result, Status, Verification
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.branches import over_branches
from hgrdsl.runtime.search.outcome import Outcome, cut_short, judge, reconciled
from hgrdsl.runtime.search.policy import Policy, StructuralPolicy
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.search.verdict import (
    clash_warnings,
    final_result,
    givens_can_hold,
    is_typed,
    needs_models,
)
from hgrdsl.runtime.thresholds.budgets import (
    GRACE_SECONDS,
    MOST_ASSUMPTION_RETRIES,
    MOST_NESTED_ROOT_CHOICES,
)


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
            result, choices = _Solver(setup, settings.policy, ModelFinder(setup)).solve()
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


class _Solver:
    def __init__(self, setup: Setup, policy: Policy, finder: ModelFinder) -> None:
        self._setup = setup
        self._policy = policy
        self._finder = finder

    def solve(self, may_branch: bool = True) -> _Told:
        setup = self._setup
        if found := self._refuted() or (None if setup.problem.positions else self._free()):
            return _Told(found)
        outcome = self._outcome(setup)
        told = self._told(outcome, setup)
        if told.is_solved:
            return told
        if not setup.problem.claim and (assuming := self._with_assumptions()):
            return assuming
        result = told.result
        if result.status in (Status.INVALID, Status.INCONSISTENT):
            return told
        if result.counterexample is not None or outcome.is_disproved:
            return told
        if is_typed(setup) and (free := self._free()):
            return _Told(replace(free, applications=result.applications, tried=result.tried))
        if may_branch and (branches := branches_of(setup)):
            return _Told(over_branches(result, branches, self._solve_branch))
        return self._by_configuration(outcome, result) or told

    def _solve_branch(self, setup: Setup, finder: ModelFinder) -> Result:
        return _Solver(setup, self._policy, finder).solve(may_branch=False).result

    def _free(self) -> Result | None:
        """A target that moves from model to model needs no search."""
        setup = self._setup
        if setup.problem.claim or setup.problem.parameters or not setup.resolved.named(Sort.POINT):
            return None
        models = self._finder.models()
        blank = replace(blank_result(setup), warnings=tuple(setup.resolved.warnings))
        return freedom(blank, models) if models else None

    def _refuted(self) -> Result | None:
        """A claim that fails in a model needs no search."""
        setup, claim = self._setup, self._setup.resolved.target
        if not setup.problem.claim or claim is None or not setup.resolved.named(Sort.POINT):
            return None
        models = self._finder.models()
        return refutation(blank_result(setup), models, claim) if models else None

    def _with_assumptions(self) -> _Told | None:
        setup = self._setup.as_drawn()
        for _ in range(1 + MOST_ASSUMPTION_RETRIES):
            if not setup.assumptions:
                break
            outcome = self._outcome(setup)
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

    def _by_configuration(self, outcome: Outcome, unsolved: Result) -> _Told | None:
        """Where the sketch is missing, cannot tell or has misled, models take its place."""
        setup = self._setup
        misled = outcome.explanation or outcome.serious_clashes
        if not (misled or unsolved.status is Status.AMBIGUOUS or lacks_positions(setup)):
            return None
        models = self._finder.models() if setup.resolved.named(Sort.POINT) else None
        if not models or not models.can_agree:
            return None
        from hgrdsl.runtime.search.configurations import Configurations

        def attempt(drawn: Setup) -> Outcome:
            found = self._attempt(drawn, self._policy)
            warnings = found.result.warnings + clash_warnings(found, setup, self._finder)
            return found.told(warnings=warnings)

        return _Told(Configurations(setup, models, attempt).result(unsolved))

    def _outcome(self, setup: Setup) -> Outcome:
        """Where the givens cannot all hold, the verdict must not depend on the policy or costs."""
        outcome = self._attempt(setup, self._policy)
        if not needs_models(outcome, setup) or self._finder.models(setup.assumptions):
            return outcome
        models = self._finder.models(setup.assumptions)
        seem_impossible = models is not None and models.seem_impossible
        if not outcome.serious_clashes and not seem_impossible:
            return outcome
        return self._attempt(setup, StructuralPolicy(), exhaustive=seem_impossible)

    def _told(self, outcome: Outcome, setup: Setup) -> _Told:
        choices = outcome.explanation.choices if outcome.explanation else None
        return _Told(final_result(outcome, setup, self._finder), choices)

    def _attempt(
        self, setup: Setup, policy: Policy, exhaustive: bool = False, roots: tuple[int, ...] = ()
    ) -> Outcome:
        """Builds, searches, judges and explains. At each open choice it takes the next root."""
        state = State(setup)
        hologram, algebra = state.hologram, state.hologram.algebra
        state.focus.narrow(state.goal)
        loop.run(state, policy)
        for index in roots:
            for fork in algebra.open_forks()[:1]:
                value = fork.values[index]
                algebra.choose(fork, value, supposition(hologram, fork, value))
                hologram.settle()
                loop.run(state, policy)
        trace = loop.finish(state, exhaustive)
        outcome, forks = judge(trace), algebra.open_forks()
        undecided = outcome.result.status is Status.STUCK and not outcome.is_disproved
        if not undecided or trace.proof or not forks:
            return outcome
        if len(roots) == MOST_NESTED_ROOT_CHOICES:
            return cut_short(outcome, "nested choices of root")
        branches = [
            self._attempt(setup, policy, exhaustive, (*roots, index))
            for index in range(len(forks[0].values))
        ]
        return reconciled(outcome, branches)
