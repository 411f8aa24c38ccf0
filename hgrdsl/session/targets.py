"""Points a session's state at a target, and has the solver's own engine go on from there."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hgrdsl.constructions import Construction, with_steps
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.givens import Resolved, resolve
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.renaming import with_own_words
from hgrdsl.runtime.ir.terms import names_in
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.results.result import Result
from hgrdsl.runtime.search import loop, solver
from hgrdsl.runtime.search.deduction import Progress
from hgrdsl.runtime.search.outcome import judge
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.search.verdict import final_result
from hgrdsl.runtime.text.instantiation import concrete, places_of
from hgrdsl.session.position import settled
from hgrdsl.solution import Solution


class Reached(NamedTuple):
    solution: Solution
    state: State | None
    """Where the search got to, unless the solution names its points otherwise."""


def aimed(state: State, question: Problem | None) -> State:
    """The draft with that target, or else its own, and with the definitions that it asks for."""
    if question is not None:
        state.extend(question)
    problem = state.setup.problem
    if problem.target is None:
        raise ProblemError(problem.defect or "the problem asks for nothing")
    asked = state.pool.definitions_in([problem.target])
    while any(map(state.apply, [t for t in state.pool if t.recognises in asked] if asked else ())):
        pass
    return settled(state)


def so_far(state: State, constructions: Sequence[Construction]) -> Solution:
    result = final_result(judge(loop.finish(state)), state.setup, ModelFinder(state.setup))
    warnings = tuple(dict.fromkeys(state.setup.problem.warnings + result.warnings))
    return _solution(replace(result, warnings=warnings), constructions, state)


def searched(
    state: State,
    question: Problem | None,
    settings: solver.Settings,
    constructions: Sequence[Construction],
) -> Reached:
    if question is not None:
        _check_names(state, question)
        if made := _made_by_theorems(state, question):
            setup = state.setup
            for more in (*(each.as_problem() for each in made), question):
                setup = setup.extended(more, ())
            result = solver.solve(setup.problem, setup.pool, settings)
            return Reached(_solution(result, [*constructions, *made], state), None)
        state.extend(question)
    progress = Progress(state)
    result = solver.solve(state.setup.problem, state.pool, settings, progress)
    first, working = progress.result, result.working
    is_alike = not (working and working.constructed) or (first and first.steps is result.steps)
    return Reached(_solution(result, constructions, state), progress.end if is_alike else None)


def _solution(result: Result, constructions: Sequence[Construction], state: State) -> Solution:
    return Solution(**vars(with_steps(result, constructions, state.setup)))


def has_its_names(state: State, question: Problem) -> bool:
    return not _strangers(state, question)


def states_nothing(state: State, question: Problem) -> bool:
    """To ask for an arc is to say that its ends lie on the circle, which may not be known."""
    _check_names(state, question)
    hologram, implied = state.hologram, _resolved(state, question).implied
    return all(entailed(hologram, fact, hologram.numbers, set()) for fact in implied)


def _resolved(state: State, question: Problem) -> Resolved:
    return resolve(with_own_words(question, state.pool), state.pool)


def _strangers(state: State, question: Problem) -> list[str]:
    sorts = _resolved(state, question).sorts
    figures = (name for name, sort in sorts.items() if sort is not Sort.NUMBER)
    return [name for name in figures if name not in state.hologram.numbers]


def _check_names(state: State, question: Problem) -> None:
    if strangers := _strangers(state, question):
        raise ProblemError(f"the figure has no `{strangers[0]}`")


def _made_by_theorems(state: State, question: Problem) -> list[Construction]:
    """A target may speak of a point that a theorem added. Its proof must then construct that."""
    hologram, made = state.hologram, dict[str, Construction]()
    wanted = {hologram.names[point] for point in hologram.constructed}
    wanted &= {*names_in(question.target or "")}
    for firing in state.firings if wanted else ():
        places = places_of(firing.binding, hologram.names)
        for name in wanted & {places[new] for new in firing.theorem.constructed} - made.keys():
            statements = (concrete(term, places) for term in firing.theorem.making)
            givens = tuple(Given(statement, name) for statement in statements)
            made[name] = Construction(
                name, givens, hologram.sketch.positions.get(hologram.numbers[name])
            )
    return list(made.values())
