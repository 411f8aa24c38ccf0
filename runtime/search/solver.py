"""Solves a problem within its limits, by the hologram, the prover or coordinates."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from hgrdsl.runtime.algebra.tolerance import TEXTBOOK, Tolerance
from hgrdsl.runtime.collector import collecting_seldom
from hgrdsl.runtime.deadline import Deadline, now, off_the_clock
from hgrdsl.runtime.errors import (
    HgrError,
    OutOfTimeError,
    ProblemError,
    UndecidedError,
    UndefinedError,
)
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.review import tested_at_its_edges, verification
from hgrdsl.runtime.results.result import Result, Status, Verification
from hgrdsl.runtime.search.deduction import HologramSolver, Progress, Told
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.thresholds.budgets import (
    GRACE_SECONDS,
    LONGEST_CHASE_TO_A_VALUE,
    TURNS_AT_A_CLAIM,
    TURNS_AT_A_VALUE,
)


@dataclass(frozen=True)
class Settings:
    policy: Policy
    timeout: float | None
    strict: bool = False
    verify: bool = False
    max_steps: int | None = None
    tolerance: Tolerance = TEXTBOOK
    seed: int = 0
    tells_later: bool = False
    """Whether a result's steps may be left to its `working.telling`."""


def solve(
    problem: Problem, pool: Pool, settings: Settings, progress: Progress | None = None
) -> Result:
    start, deadline = now(), Deadline(settings.timeout, settings.max_steps)
    setup = Setup(problem, pool, deadline, settings.strict, settings.tolerance, seed=settings.seed)
    if progress:
        setup = replace(setup, host_names=frozenset(progress.start.hologram.names))
    finder = ModelFinder(setup)
    try:
        if problem.target is None:
            raise ProblemError(problem.defect or "the problem asks for nothing")
        with deadline.in_force(), collecting_seldom():
            result, choices = _by_any_method(setup, settings, finder, progress)
            result = tested_at_its_edges(result, finder)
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
    return replace(
        result, warnings=warnings, estimate=_estimate(result, finder), seconds=now() - start
    )


def _by_any_method(
    setup: Setup, settings: Settings, finder: ModelFinder, progress: Progress | None
) -> Told:
    """The hologram's solutions read best, and those by coordinates worst. They take turns."""
    problem, policy = setup.problem, settings.policy

    def by_the_hologram() -> Told:
        tells_later = settings.tells_later and not settings.verify
        return HologramSolver(setup, policy, finder, progress=progress).solve(tells_later)

    if problem.clauses:
        with off_the_clock():
            from hgrdsl.runtime.search.constructed import result_of
        return Told(result_of(setup, policy))
    told, chasing = None, None
    turns = TURNS_AT_A_CLAIM if problem.claim else TURNS_AT_A_VALUE
    for turn in turns if (problem.is_typed or problem.claim) and not problem.parameters else ():
        with setup.deadline.sharing(turn.work, turn.part):
            told = told or by_the_hologram()
        if told and not told.is_open:
            break
        with off_the_clock():
            from hgrdsl.runtime.search.chasing import Chasing
            from hgrdsl.runtime.search.coordinates import result_by_coordinates
        chasing = chasing or Chasing(setup, finder, policy)
        result = None
        with setup.deadline.sharing(math.inf, turn.part):
            result = chasing.result(turn.batches if told or chasing.can_use_every_given else 0)
        if not result and (turn.has_coordinates or not chasing.is_feasible):
            result = result_by_coordinates(setup, finder, policy)
        elif result and not problem.claim and result.length > LONGEST_CHASE_TO_A_VALUE:
            with suppress(OutOfTimeError), setup.deadline.sharing(math.inf, turn.part):
                other = result_by_coordinates(setup, finder, policy)
                is_better = other and other.exact == result.exact and other.length < result.length
                result = other if is_better else result
        if result:
            return Told(result)
        if not chasing.is_feasible:
            break
    return told or by_the_hologram()


def _estimate(result: Result, finder: ModelFinder) -> float | None:
    problem = finder.problem
    is_value = problem.is_typed and not (problem.claim or problem.parameters or problem.clauses)
    models = finder.found if is_value and result.status in (Status.STUCK, Status.TIMEOUT) else None
    if not (models and models.faithful and models.can_agree) or models.rounds_whole_numbers:
        return None
    return models.estimate()


def _verified(result: Result, choices: Choices | None, setup: Setup) -> Verification:
    setup.deadline.allow_grace(GRACE_SECONDS)
    try:
        return verification(result, choices, ModelFinder(setup))
    except HgrError:
        return Verification.UNCHECKED
