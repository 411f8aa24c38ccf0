"""Solves a problem: from its stated givens, then with what its drawing suggests, then laid out."""

from dataclasses import dataclass, replace

from hgrdsl.runtime.algebra.tolerance import TEXTBOOK, Tolerance
from hgrdsl.runtime.deadline import Deadline, now
from hgrdsl.runtime.errors import OutOfTimeError, ProblemError, UndecidedError, UndefinedError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.root_choice import supposition
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.cross_check import agrees, verify
from hgrdsl.runtime.models.layout import FORCED, lacks_positions, lay_out
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search import loop, outcome
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.thresholds.budgets import MOST_NESTED_ROOT_CHOICES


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
            result = _solve(setup, settings.policy)
    except ProblemError as error:
        result = Result(id=problem.id, status=Status.INVALID, message=str(error))
    except UndecidedError as error:
        result = Result(id=problem.id, status=Status.STUCK, message=str(error))
    except (UndefinedError, OverflowError):
        message = "a number in the working is too large to hold"
        result = Result(id=problem.id, status=Status.INVALID, message=message)
    except OutOfTimeError as error:
        result = Result(id=problem.id, status=Status.TIMEOUT, message=str(error))
    if settings.verify:
        checked = replace(setup.assuming(result.assumptions), deadline=Deadline(settings.timeout))
        result = replace(result, verification=verify(checked, result))
    warnings = tuple(dict.fromkeys(problem.warnings + result.warnings))
    return replace(result, warnings=warnings, seconds=now() - start)


def _solve(setup: Setup, policy: Policy) -> Result:
    result = _attempt(setup, policy)
    if result.status is not Status.SOLVED and (drawn := setup.as_drawn()).assumptions:
        assuming = _attempt(drawn, policy)
        result = assuming if assuming.status is Status.SOLVED else result
    if result.status is Status.STUCK and lacks_positions(setup) and (found := lay_out(setup)):
        layout, targets = found
        laid_out = _attempt(replace(setup, layout=layout), policy)
        if laid_out.status is Status.SOLVED and all(agrees(laid_out.value, t) for t in targets):
            return replace(laid_out, cases=(*laid_out.cases, FORCED))
    return result


def _attempt(setup: Setup, policy: Policy, roots: tuple[int, ...] = ()) -> Result:
    """Builds, searches, judges and explains. At each open choice it takes the next of `roots`."""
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
    trace = loop.finish(state)
    result, forks = outcome.result_of(trace), algebra.open_forks()
    undecided = result.status is Status.STUCK and trace.proof is None and forks
    if undecided and len(roots) < MOST_NESTED_ROOT_CHOICES:
        indexes = range(len(forks[0].values))
        return outcome.reconciled(result, [_attempt(setup, policy, (*roots, i)) for i in indexes])
    return result
