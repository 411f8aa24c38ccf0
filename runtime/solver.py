"""Solves a problem, taking in more than its givens only as far as they fall short."""

from dataclasses import dataclass, replace

from hgrdsl.runtime import loop, verdicts
from hgrdsl.runtime.cases import SUPPOSED, Chosen, open_forks
from hgrdsl.runtime.deadline import Deadline, now
from hgrdsl.runtime.errors import OutOfTimeError, ProblemError, UndefinedError
from hgrdsl.runtime.hologram.build import build_hologram
from hgrdsl.runtime.layout import Layout, lacks_positions, lay_out, verify
from hgrdsl.runtime.notation import textbook_text
from hgrdsl.runtime.policy import Policy
from hgrdsl.runtime.problem import Problem
from hgrdsl.runtime.solution import Solution, Status
from hgrdsl.runtime.state import State
from hgrdsl.runtime.theorem import Pool

_MOST_NESTED_FORKS = 2
_FORCED = "order and sides are those shared by all sampled figures that fit the givens"


@dataclass(frozen=True)
class Settings:
    policy: Policy
    timeout: float | None
    strict: bool = False
    verify: bool = False


def solve(problem: Problem, pool: Pool, settings: Settings) -> Solution:
    start = now()
    try:
        if problem.target is None:
            raise ProblemError(problem.defect or "the problem asks for nothing")
        solution = _solve(problem, pool, settings)
    except ProblemError as error:
        solution = Solution(id=problem.id, status=Status.INVALID, message=str(error))
    except (UndefinedError, OverflowError):
        message = "a number in the working is too large to hold"
        solution = Solution(id=problem.id, status=Status.INVALID, message=message)
    except OutOfTimeError:
        message = f"no answer within {settings.timeout:g} seconds"
        solution = Solution(id=problem.id, status=Status.TIMEOUT, message=message)
    if settings.verify:
        drawn = problem.as_drawn()
        read = drawn if {*drawn.warnings} <= {*solution.warnings} else problem
        used = (g for g in read.givens if not g.assumed or g.text in solution.assumptions)
        verification = verify(
            replace(problem, givens=tuple(used)), pool, solution, settings.timeout
        )
        solution = replace(solution, verification=verification)
    warnings = tuple(dict.fromkeys(problem.warnings + solution.warnings))
    return replace(solution, warnings=warnings, seconds=now() - start)


def _solve(problem: Problem, pool: Pool, settings: Settings) -> Solution:
    """Tries the stated givens, then what the drawing suggests, then a layout of its own."""
    stated = problem.stated()
    search = _Search(stated, pool, settings, Deadline(settings.timeout))
    solution = search.explore(())
    drawn = problem.as_drawn()
    if solution.status is not Status.SOLVED and not settings.strict and drawn != stated:
        assuming = replace(search, problem=drawn).explore(())
        solution = assuming if assuming.status is Status.SOLVED else solution
    if solution.status is Status.STUCK and lacks_positions(stated, pool):
        layout = lay_out(stated, pool, search.deadline)
        if layout is not None:
            ordered = replace(stated, givens=stated.givens + layout.orders)
            laid_out = replace(search, problem=ordered, layout=layout).explore(())
            if laid_out.value is not None and layout.all_give(laid_out.value):
                return replace(laid_out, cases=(*laid_out.cases, _FORCED))
    return solution


@dataclass(frozen=True)
class _Search:
    problem: Problem
    pool: Pool
    settings: Settings
    deadline: Deadline
    layout: Layout | None = None

    def explore(self, path: tuple[int, ...]) -> Solution:
        """Solves afresh, taking at each dead end the root that the path names."""
        layouts = self.layout.figures if self.layout else ()
        hologram, warnings = build_hologram(
            self.problem, self.pool, self.deadline, self.settings.strict, layouts
        )
        state = State(hologram, self.pool)
        loop.run(state, self.settings.policy)
        for index in path:
            for fork in open_forks(hologram)[:1]:
                hologram.algebra.choose(fork, fork.values[index], Chosen(SUPPOSED))
                hologram.settle()
                loop.run(state, self.settings.policy)
        assert hologram.target is not None
        solution = Solution(
            id=self.problem.id,
            status=Status.STUCK,
            target=textbook_text(hologram.target, hologram.numbers, hologram.names),
            applications=len(state.applied),
            warnings=(*self.problem.warnings, *warnings),
        )
        if hologram.answer() is not None:
            return verdicts.with_answer(solution, state, self.problem)
        solution = verdicts.without_answer(solution, hologram)
        forks = open_forks(hologram)
        if solution.status is Status.STUCK and forks and len(path) < _MOST_NESTED_FORKS:
            branches = [self.explore((*path, index)) for index in range(len(forks[0].values))]
            return verdicts.reconciled(solution, branches)
        return solution
