"""Solves a problem, taking in more than its givens only as far as they fall short."""

from dataclasses import dataclass, field, replace

from hgrdsl.runtime.deadline import Deadline, now
from hgrdsl.runtime.errors import OutOfTimeError, ProblemError, UndefinedError
from hgrdsl.runtime.hologram.build import build_hologram
from hgrdsl.runtime.hologram.givens import Resolved, resolve
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.inference.root_choice import open_forks, supposition
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.matching.guards import reached
from hgrdsl.runtime.models.layout import FORCED, Layout, lacks_positions, lay_out, verify
from hgrdsl.runtime.results.result import Result, Status
from hgrdsl.runtime.search import loop, outcome
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.state import State

_MOST_NESTED_FORKS = 2


@dataclass(frozen=True)
class Settings:
    policy: Policy
    timeout: float | None
    strict: bool = False
    verify: bool = False
    max_steps: int | None = None


def solve(problem: Problem, pool: Pool, settings: Settings) -> Result:
    start = now()
    try:
        if problem.target is None:
            raise ProblemError(problem.defect or "the problem asks for nothing")
        solution = _solve(problem, pool, settings)
    except ProblemError as error:
        solution = Result(id=problem.id, status=Status.INVALID, message=str(error))
    except (UndefinedError, OverflowError):
        message = "a number in the working is too large to hold"
        solution = Result(id=problem.id, status=Status.INVALID, message=message)
    except OutOfTimeError as error:
        solution = Result(id=problem.id, status=Status.TIMEOUT, message=str(error))
    if settings.verify:
        read = problem.assuming(solution.assumptions)
        solution = replace(solution, verification=verify(read, pool, solution, settings.timeout))
    warnings = tuple(dict.fromkeys(problem.warnings + solution.warnings))
    return replace(solution, warnings=warnings, seconds=now() - start)


def _solve(problem: Problem, pool: Pool, settings: Settings) -> Result:
    """Tries the stated givens, then what the drawing suggests, then a layout of its own."""
    search = _Search(problem, pool, settings, Deadline(settings.timeout, settings.max_steps))
    solution = search.explore(())
    if solution.status is not Status.SOLVED and not settings.strict and problem.assumptions:
        assuming = replace(search, assumptions=problem.assumptions).explore(())
        solution = assuming if assuming.status is Status.SOLVED else solution
    if solution.status is Status.STUCK and lacks_positions(problem.assuming(()), pool):
        layout = lay_out(problem.assuming(()), pool, search.deadline)
        if layout is not None:
            laid_out = replace(search, layout=layout).explore(())
            if laid_out.status is Status.SOLVED and layout.all_give(laid_out.value):
                return replace(laid_out, cases=(*laid_out.cases, FORCED))
    return solution


@dataclass(frozen=True)
class _Search:
    problem: Problem
    pool: Pool
    settings: Settings
    deadline: Deadline
    assumptions: tuple[str, ...] = ()
    layout: Layout | None = None
    _resolved: dict[tuple[Given, ...], Resolved] = field(default_factory=dict)
    """The replay and each root start again from the same givens."""

    def explore(self, path: tuple[int, ...]) -> Result:
        """Solves afresh, taking at each dead end the root that the path names."""
        hologram, warnings = self._build(self.problem.assuming(self.assumptions))
        hologram.assumptions = self.assumptions
        state = State(hologram, self.pool)
        state.narrow()
        loop.run(state, self.settings.policy)
        for index in path:
            for fork in open_forks(hologram)[:1]:
                value = fork.values[index]
                hologram.algebra.choose(fork, value, supposition(hologram, fork, value))
                hologram.settle()
                loop.run(state, self.settings.policy)
        solution = outcome.verdict(self.problem, state, warnings, lambda p: self._build(p)[0])
        forks = open_forks(hologram)
        stuck = solution.status is Status.STUCK and not reached(hologram)
        if stuck and forks and len(path) < _MOST_NESTED_FORKS:
            branches = [self.explore((*path, index)) for index in range(len(forks[0].values))]
            return outcome.reconciled(solution, branches)
        return solution

    def _build(self, problem: Problem) -> tuple[Hologram, list[str]]:
        if self.layout:
            problem = replace(problem, givens=problem.givens + self.layout.orders)
        layouts = self.layout.figures if self.layout else ()
        resolved = self._resolved.get(problem.givens)
        if resolved is None:
            resolved = self._resolved[problem.givens] = resolve(problem, self.pool)
        strict = self.settings.strict
        return build_hologram(problem, self.pool, self.deadline, strict, layouts, resolved)
