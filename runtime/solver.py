"""Runs the loop on a problem, follows up roots that nothing chose, and gives the verdict."""

import time
from dataclasses import dataclass, replace

from hgrdsl.runtime import loop
from hgrdsl.runtime.algebra.display import exact_text
from hgrdsl.runtime.cases import Chosen, open_forks
from hgrdsl.runtime.clashes import Contradiction, contradictions
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import OutOfTimeError, ProblemError
from hgrdsl.runtime.hologram.build import build_hologram
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.notation import textbook_text
from hgrdsl.runtime.policy import Policy
from hgrdsl.runtime.problem import Problem
from hgrdsl.runtime.proof import Proof
from hgrdsl.runtime.solution import Solution, Status
from hgrdsl.runtime.state import State
from hgrdsl.runtime.terms import head_of
from hgrdsl.runtime.theorem import Pool

_MOST_NESTED_FORKS = 2
_SUPPOSED = "supposed"


def solve(
    problem: Problem, pool: Pool, policy: Policy, timeout: float | None, strict: bool
) -> Solution:
    """Tries the stated givens alone, and adds what the drawing suggests only if they fall short."""
    start, deadline = time.perf_counter(), Deadline(timeout)
    stated = replace(problem, givens=tuple(given for given in problem.givens if not given.assumed))
    try:
        if problem.target is None:
            raise ProblemError(problem.defect or "the problem asks for nothing")
        solution = _Search(stated, pool, policy, deadline).explore(())
        if solution.status is not Status.SOLVED and not strict and stated.givens != problem.givens:
            assuming = _Search(problem, pool, policy, deadline).explore(())
            solution = assuming if assuming.status is Status.SOLVED else solution
    except ProblemError as error:
        solution = Solution(id=problem.id, status=Status.INVALID, message=str(error))
    except OutOfTimeError:
        message = f"no answer within {timeout:g} seconds"
        solution = Solution(id=problem.id, status=Status.TIMEOUT, message=message)
    warnings = tuple(dict.fromkeys(problem.warnings + solution.warnings))
    return replace(solution, warnings=warnings, seconds=time.perf_counter() - start)


@dataclass(frozen=True)
class _Search:
    problem: Problem
    pool: Pool
    policy: Policy
    deadline: Deadline

    def explore(self, path: tuple[int, ...]) -> Solution:
        """Solves afresh, taking at each dead end the root that the path names."""
        hologram, warnings = build_hologram(self.problem, self.pool, self.deadline)
        state = State(hologram, self.pool)
        loop.run(state, self.policy)
        for index in path:
            for fork in open_forks(hologram)[:1]:
                hologram.algebra.choose(fork, fork.values[index], Chosen(_SUPPOSED))
                hologram.settle()
                loop.run(state, self.policy)
        assert hologram.target is not None
        solution = Solution(
            id=self.problem.id,
            status=Status.STUCK,
            target=textbook_text(hologram.target, hologram.numbers, hologram.names),
            applications=len(state.applied),
            warnings=tuple(warnings),
        )
        if hologram.answer() is not None:
            return _with_answer(solution, state, self.problem)
        solution = _without_answer(solution, state)
        forks = open_forks(hologram)
        if solution.status is Status.STUCK and forks and len(path) < _MOST_NESTED_FORKS:
            branches = [self.explore((*path, index)) for index in range(len(forks[0].values))]
            return _reconciled(solution, branches)
        return solution


def _with_answer(solution: Solution, state: State, problem: Problem) -> Solution:
    hologram = state.hologram
    answer, target = hologram.answer(), hologram.target_variable
    assert answer is not None
    assert target is not None
    proof = Proof(hologram, hologram.algebra.linear.because({target: 1}))
    loop.look_for_clashes(state, proof)
    found = contradictions(hologram)
    for contradiction in found:
        if contradiction.undermines(proof, _sought(hologram)) or _refutes_supposition(
            contradiction
        ):
            return replace(solution, status=Status.INCONSISTENT, message=contradiction.text())
    # A point on a line decides which angles are one, which no step of the proof shows.
    assumed = (
        given
        for given in problem.givens
        if given.assumed and (given in proof.givens or head_of(given.statement) == "between")
    )
    return replace(
        solution,
        status=Status.SOLVED,
        value=float(answer),
        exact=exact_text(answer),
        steps=tuple(proof.steps()),
        assumptions=tuple(dict.fromkeys(given.text for given in assumed)),
        cases=tuple(case for case in proof.cases() if case != _SUPPOSED),
        warnings=solution.warnings + tuple(contradiction.text() for contradiction in found[:1]),
    )


def _without_answer(solution: Solution, state: State) -> Solution:
    hologram = state.hologram
    found = contradictions(hologram)
    for contradiction in found:
        over_target = contradiction.is_firm and _sought(hologram) & contradiction.proof.measures
        if over_target or _refutes_supposition(contradiction):
            return replace(solution, status=Status.INCONSISTENT, message=contradiction.text())
    return replace(
        solution,
        message=f"nothing more follows from the theorems, and {solution.target} has no value",
        warnings=solution.warnings + tuple(contradiction.text() for contradiction in found[:1]),
    )


def _sought(hologram: Hologram) -> set[int]:
    return hologram.expressions.underlying([hologram.target_variable or 0])


def _refutes_supposition(contradiction: Contradiction) -> bool:
    return not contradiction.within_rounding and _SUPPOSED in contradiction.proof.cases()


def _reconciled(stuck: Solution, branches: list[Solution]) -> Solution:
    """One verdict from those for each root."""
    possible = [branch for branch in branches if branch.status is not Status.INCONSISTENT]
    if not possible:
        return branches[0]
    for branch in possible:
        if branch.status is not Status.SOLVED:
            return branch if branch.status is Status.AMBIGUOUS else stuck
    values = {round(branch.value or 0, 9): branch.exact for branch in possible}
    if len(values) == 1:
        return possible[0]
    listed = " or ".join(str(values[value]) for value in sorted(values))
    message = f"{stuck.target} may be {listed}, and neither the givens nor a drawing say which"
    return replace(stuck, status=Status.AMBIGUOUS, message=message)
