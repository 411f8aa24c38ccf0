"""Points that a host adds to a problem, and the steps by which a proof records them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hgrdsl.readers.python import Fact, checked_position, problem_from_values
from hgrdsl.runtime.errors import ArgumentError, ProblemError, ReplayError
from hgrdsl.runtime.hologram.givens import complaint
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Given, Position, Problem
from hgrdsl.runtime.ir.terms import Call
from hgrdsl.runtime.results.prose import seal_of
from hgrdsl.runtime.results.result import CHASING, Result, Status, step_of
from hgrdsl.runtime.results.working import WorkedStep
from hgrdsl.runtime.search.policy import HeuristicPolicy
from hgrdsl.runtime.search.solver import Settings, solve
from hgrdsl.runtime.text.notation import line_text, source_text, statement_line

_TITLE = "Construction"
_THEOREM = "(construction)"
"""No theorem can have this name."""


class Construction(NamedTuple):
    name: str
    givens: tuple[Given, ...]
    position: Position | None

    def as_problem(self) -> Problem:
        return Problem("", self.givens, None, {self.name: self.position} if self.position else {})


def constructed(setup: Setup, name: str, statements: Sequence[Fact]) -> Construction:
    """Raises `ProblemError` unless the statements place a new point and leave the old ones free."""
    from hgrdsl.runtime.models.new_points import place_for

    if not isinstance(name, str) or not name.rstrip("'").isidentifier():
        raise ArgumentError(f"{name!r} is not a name")
    problem = setup.problem
    givens = problem_from_values(problem.id, statements, abbreviations=problem.abbreviations).givens
    if not givens:
        raise ArgumentError(f"at least one statement must say where {name} is")
    position, surplus = place_for(setup, name, givens)
    if surplus:
        placing = Construction(name, tuple(g for g in givens if g not in surplus), position)
        claim = Call("and", tuple(given.statement for given in surplus))
        posed = setup.extended(replace(placing.as_problem(), target=claim), ()).problem
        settings = Settings(HeuristicPolicy(), setup.deadline.seconds_left, setup.strict)
        if solve(posed, setup.pool, settings).status is not Status.SOLVED:
            cause = "is not proved from the rest, so it may constrain the old points"
            raise complaint(surplus[0], cause)
    return Construction(name, givens, position)


def with_steps(result: Result, constructions: Sequence[Construction], setup: Setup) -> Result:
    """The result, so that it replays against the problem as it was before the constructions."""
    if (
        not constructions
        or not result.working
        or not (result.candidates or result.working.conclusion)
    ):
        return result
    worked = tuple(_worked(each, setup) for each in constructions)
    told = tuple(
        replace(step_of(step), binding={"point": each.name, "position": each.position})
        for step, each in zip(worked, constructions, strict=True)
    )
    told = tuple(
        replace(step, equations=tuple(source_text(given.statement) for given in each.givens))
        for step, each in zip(told, constructions, strict=True)
    )
    steps, working = result.steps, result.working.steps
    if result.method == CHASING and steps:  # its chains cite steps by their numbers
        steps = (replace(steps[0], folded=told + steps[0].folded), *steps[1:])
        working = (replace(working[0], folded=worked + working[0].folded), *working[1:])
    else:
        steps, working = told + steps, worked + working
    return replace(result, steps=steps, working=replace(result.working, steps=working))


def without_steps(setup: Setup, saved: Any) -> tuple[Problem, Any, int]:
    """Makes a saved proof's constructions. Gives the problem, the rest, and how many steps went."""
    steps = saved.get("steps") if isinstance(saved, Mapping) else None
    made, rest = _leading(steps)
    count = len(made)
    if not made and rest and isinstance(rest[0], Mapping):
        made, folded = _leading(rest[0].get("folded"))
        rest = [{**rest[0], "folded": folded}, *rest[1:]]
    if not made:
        return setup.problem, saved, 0
    if saved.get("seal") != seal_of(saved):
        raise ReplayError("its wording has been edited, as `seal` shows")
    for number, step in enumerate(made, 1):
        try:
            setup = _made(setup, step)
        except (ArgumentError, ProblemError, AttributeError, KeyError, TypeError) as error:
            raise ReplayError(f"step {number}: {error}", number) from None
    inner = {**saved, "steps": rest}
    return setup.problem, {**inner, "seal": seal_of(inner)}, count


def _leading(steps: Any) -> tuple[list[Any], list[Any]]:
    steps = steps if isinstance(steps, list) else []
    others = (
        i for i, s in enumerate(steps) if not isinstance(s, Mapping) or s.get("theorem") != _THEOREM
    )
    count = next(others, len(steps))
    return steps[:count], steps[count:]


def _made(setup: Setup, step: Mapping[str, Any]) -> Setup:
    name, statements, at = step["binding"]["point"], step["equations"], step["binding"]["position"]
    stated = {source_text(given.statement) for given in setup.problem.givens}
    if stated.issuperset(statements):  # the problem is a session's, which has it already
        return setup
    untargeted = setup.of_problem(replace(setup.problem, target=None, parameters=()))
    construction = constructed(untargeted, name, statements)  # the target may speak of the point
    if (at is None) != (construction.position is None):
        raise ProblemError(f"the drawing has no such place for {name}")
    if at is not None and construction.position is not None:
        moved = abs(complex(*checked_position(name, at)) - complex(*construction.position))
        if moved > 1e-6 * (1 + abs(complex(*at))):
            raise ProblemError(f"the drawing has no such place for {name}")
    return setup.extended(construction.as_problem(), ())


def _worked(construction: Construction, setup: Setup) -> WorkedStep:
    added = tuple(given.statement for given in construction.givens)
    words = " and ".join(line_text(statement_line(s, setup.pool.definitions)) for s in added)
    relation = f"take {construction.name} so that {words}"
    places = {construction.name: construction.name}
    return WorkedStep(_THEOREM, _TITLE, relation, places, (), (), (), (), (), (), added, (), False)
