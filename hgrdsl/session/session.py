"""The calls of a session."""

import copy
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import wraps
from numbers import Real
from typing import Concatenate, ParamSpec, TypeVar

from hgrdsl.api import DEFAULT_TIMEOUT, check_arguments, policy_of
from hgrdsl.compiler.diagnostics import did_you_mean
from hgrdsl.constructions import Construction, constructed
from hgrdsl.problem import Problem, public
from hgrdsl.readers.python import Fact as Statement
from hgrdsl.readers.python import problem_from_values
from hgrdsl.runtime.deadline import Deadline, now
from hgrdsl.runtime.errors import ArgumentError, OutOfTimeError, ProblemError
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir import problem as internal
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.ir.theorem import Pool, Theorem
from hgrdsl.runtime.primitives.values import Binding, Row
from hgrdsl.runtime.proofs.script import tidy_binding
from hgrdsl.runtime.results.result import Status, binding_of
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.agenda import theorems_on
from hgrdsl.runtime.search.outcome import is_impossible
from hgrdsl.runtime.search.policy import HeuristicPolicy, Policy
from hgrdsl.runtime.search.solver import Settings
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.text.instantiation import places_of
from hgrdsl.runtime.text.notation import sentence_at
from hgrdsl.session.checking import Checker
from hgrdsl.session.facts import facts_of
from hgrdsl.session.keys import key_of_state
from hgrdsl.session.position import Position
from hgrdsl.session.records import Check, Fact, Match
from hgrdsl.session.targets import Reached, aimed, has_its_names, searched, so_far, states_nothing
from hgrdsl.solution import Solution

P = ParamSpec("P")
T = TypeVar("T")


def _timed(
    method: Callable[Concatenate["Session", P], T],
) -> Callable[Concatenate["Session", P], T]:
    """Holds arithmetic, which is handed no deadline, to the session's limit too."""

    @wraps(method)
    def timed(self: "Session", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with Deadline(self._timeout).in_force():
            return method(self, *args, **kwargs)

    return timed


class Session:
    """A call that raises changes nothing, and forks share their state until one of them moves on.

    `timeout` is the limit for each call, past which it raises `OutOfTimeError`.
    """

    def __init__(
        self,
        problem: internal.Problem,
        pool: Pool,
        timeout: float | None = DEFAULT_TIMEOUT,
        *,
        strict: bool = False,
    ) -> None:
        check_arguments(problem, pool, timeout)
        problem = problem.assuming(()) if strict else problem
        self._timeout, self._strict, self._pool = timeout, strict, pool
        self._constructions: tuple[Construction, ...] = ()
        self._verdicts: Mapping[Hashable, Solution] = {}
        """What runs have come to since the givens last changed, by target."""
        with (deadline := Deadline(timeout)).in_force():
            setup = Setup(problem, pool, deadline, strict, host_names=frozenset())
            self._position = Position(State(setup), timeout)
        self._problem = public(setup.problem)

    @property
    def problem(self) -> Problem:
        """The problem, with the facts and points that have been added to it."""
        return self._problem

    @_timed
    def fork(self) -> "Session":
        """A session that goes on from here, apart from this one."""
        self._position.state  # noqa: B018 (brought up to date once, for both)
        fork = copy.copy(self)
        fork._position = copy.copy(self._position)
        return fork

    @_timed
    def add(
        self, *facts: Statement, positions: Mapping[str, Sequence[float]] | None = None
    ) -> None:
        """Takes facts as given. `positions` places the points that have no place yet."""
        problem, numbers = self._problem, self._position.latest.hologram.numbers
        news = problem_from_values(problem.id, facts, None, None, positions, problem.abbreviations)
        for name, at in news.positions.items():
            if tuple(problem.positions.get(name, at)) != at:
                raise ArgumentError(f"{name} has a position already, on which steps may rest")
        state = self._position.draft()
        state.extend(news)
        if strangers := news.positions.keys() - state.hologram.numbers.keys():
            raise ArgumentError(f"`positions` has {min(strangers)}, and the figure does not")
        if news.positions.keys() & numbers.keys() - problem.positions.keys():
            # What was presumed of a point with no place may not hold of it now.
            placed = replace(state.setup.problem, positions={**problem.positions, **news.positions})
            applied, state = state.applied, State(state.setup.of_problem(placed))
            for theorem in applied:
                state.apply(theorem)
        self._restate(state)

    @_timed
    def construct(self, name: str, *statements: Statement) -> None:
        """Adds a point that the statements place.

        Raises `ProblemError` if they would constrain the old points.
        """
        state = self._position.draft()
        if isinstance(name, str) and name in state.hologram.numbers:
            raise ProblemError(f"the figure has `{name}` already")
        construction = constructed(state.setup, name, statements)
        state.extend(construction.as_problem())
        self._restate(state)
        self._constructions += (construction,)

    @_timed
    def matches(self, theorem: Theorem | str) -> list[Match]:
        """Every place where the theorem's premises hold, whether or not it was applied there."""
        theorem = self._theorem(theorem)
        rows, hologram = self._position.matches(theorem), self._position.state.hologram
        found = (_match(theorem, row, hologram) for row in rows)
        return sorted(found, key=lambda match: str(match.binding))

    @_timed
    def actions(self) -> list[Match]:
        """The matches that would teach something, but for those that add points or circles."""
        actions, hologram = self._position.actions(), self._position.latest.hologram
        for action in actions:
            action.shown = action.shown or _match(action.theorem, action.row, hologram)
        return [action.shown for action in actions]

    @_timed
    def apply(self, step: Match | Theorem | str) -> bool:
        """Applies one match, or a theorem at all its matches, and says if that taught anything."""
        theorem = self._theorem(step.theorem if isinstance(step, Match) else step)
        if isinstance(step, Match) and not theorem.constructed:
            return self._position.fire(theorem, self._row_of(step, theorem))
        state = self._position.draft()
        if isinstance(step, Match):
            learnt = state.fire(theorem, [self._row_of(step, theorem)])
        elif not (learnt := state.apply(theorem)):
            return False
        self._position = Position(state, self._timeout) if learnt else self._position
        return learnt

    @_timed
    def run(
        self,
        policy: str | Policy = "heuristic",
        max_steps: int | None = None,
        *,
        find: Statement | None = None,
        prove: Statement | None = None,
    ) -> bool:
        """Goes on towards the target, or towards another, and says whether that is reached.

        With no `max_steps` it comes to what `solve` would.
        """
        check_arguments(self._problem, self._pool, self._timeout, max_steps)
        chooser, question = policy_of(policy), self._question(find, prove)
        state, has_target = self._position.draft(), bool(question or self._problem.target)
        keep = self._keep if not question or states_nothing(state, question) else lambda _: None
        if max_steps is not None or not has_target:
            state = aimed(state, question) if question else state
            if not _advance(state, chooser, max_steps) or not has_target:
                keep(state)
                return False
        reached = self._searched(state.forked(state.deadline), question, chooser)
        if reached.solution.status is Status.TIMEOUT:
            raise OutOfTimeError(str(reached.solution.message))
        keep(reached.state or state)
        self._verdicts = {**self._verdicts, self._key_of(question): reached.solution}
        return reached.solution.status is Status.SOLVED

    @_timed
    def saturate(self) -> None:
        """Applies theorems until nothing follows, whatever the target. It adds no point."""
        state = self._position.draft()
        while any([*map(state.apply, theorems_on(state))]) or state.hologram.algebra.deepen():
            state.hologram.settle()
        self._keep(state)

    @_timed
    def check(self, claim: Statement, tolerance: float = 0) -> Check:
        """Searches as far as needed, and leaves the session as it is.

        An equation passes if its sides differ by at most `tolerance`.
        """
        if (
            isinstance(tolerance, bool)
            or not isinstance(tolerance, Real)
            or not 0 <= float(tolerance) < math.inf
        ):
            raise ArgumentError(f"`tolerance` must be a number from 0 up, and is {tolerance!r}")
        if claim is None or (question := self._question(None, claim)) is None or not question.claim:
            raise ArgumentError("`check` needs a claim")
        deadline = Deadline(self._timeout)

        def solve(target: Term) -> Solution:
            settings = Settings(HeuristicPolicy(), deadline.seconds_left, self._strict)
            with Deadline().in_force():  # the engine keeps its own time
                state = self._position.draft()
                asked = replace(question, target=target)
                solution = searched(state, asked, settings, self._constructions).solution
            if solution.status is Status.INVALID:
                raise ProblemError(str(solution.message))
            return solution

        return Checker(solve, self._pool, Fraction(str(float(tolerance)))).check(question.claim)

    @_timed
    def hint(self) -> Match | None:
        """The next step of a solution that has not been taken here, with none of its values."""
        state = self._position.draft()
        taken = {
            (firing.theorem.name, _places(firing.theorem, firing.binding, state.hologram))
            for firing in state.firings
        }
        solution = self._searched(aimed(state, None), None, HeuristicPolicy()).solution
        for part in (part for step in solution.steps for part in (*step.folded, step)):
            theorem = self._pool.by_name.get(part.theorem)
            if theorem and (theorem.name, _points_in(part.binding)) not in taken:
                own = (
                    m for m in self.matches(theorem) if m.binding.items() <= part.binding.items()
                )
                return next(own, Match(theorem, part.relation, part.binding))
        return None

    @_timed
    def value(self, expression: Statement | None = None) -> float | None:
        """What is known so far of an expression, or else of the target. No theorem is applied."""
        question = self._question(expression, None)
        verdict = self._verdicts.get(self._key_of(question))
        if verdict and verdict.status in (Status.SOLVED, Status.INCONSISTENT):
            return verdict.value
        goal = self._position.latest.goal
        if question is None and goal.target is not None and goal.answer() is None:
            return None
        state = self._position.draft()
        if question and not has_its_names(state, question):
            return None
        answer = aimed(state, question).goal.answer()
        return None if answer is None or is_impossible(loop.finish(state)) else float(answer)

    @_timed
    def entails(self, statement: Statement) -> bool:
        """Whether what is known so far forces a statement. No theorem is applied."""
        if (question := self._question(None, statement)) is None:
            raise ArgumentError("`entails` needs a statement")
        if (
            verdict := self._verdicts.get(self._key_of(question))
        ) and verdict.status is Status.SOLVED:
            return True
        state = self._position.draft()
        return has_its_names(state, question) and aimed(state, question).goal.reached() is not None

    @_timed
    def solution(
        self, *, find: Statement | None = None, prove: Statement | None = None
    ) -> Solution:
        """The verdict so far on the target, with its proof. For another, it searches as needed."""
        start, question = now(), self._question(find, prove)
        verdict = self._verdicts.get(self._key_of(question))
        if verdict and verdict.status is not Status.STUCK:
            return verdict
        if question:
            return self._searched(self._position.draft(), question, HeuristicPolicy()).solution
        state = aimed(self._position.draft(), None)
        if verdict and state.goal.reached() is None:
            return verdict
        solution = so_far(state, self._constructions)
        return (
            verdict
            if verdict and solution.status is not Status.SOLVED
            else replace(solution, seconds=now() - start)
        )

    @_timed
    def facts(self) -> list[Fact]:
        """All that is known, each after its premises."""
        return facts_of(self._position.draft())

    @_timed
    def taught(self, step: Match | Theorem | str) -> list[Fact]:
        """The facts that applying it would add. It leaves the session as it is."""
        before, fork = {*self.facts()}, self.fork()
        fork.apply(step)
        return [fact for fact in fork.facts() if fact not in before]

    @_timed
    def key(self) -> Hashable:
        """Equal for sessions on one problem that know the same."""
        return key_of_state(self._position.latest.hologram)

    def _question(self, find: Statement | None, prove: Statement | None) -> internal.Problem | None:
        if find is None and prove is None:
            return None
        problem = self._problem
        return problem_from_values(problem.id, (), find, prove, None, problem.abbreviations)

    def _key_of(self, question: internal.Problem | None) -> Hashable:
        asked = question or self._problem
        return asked.target, asked.parameters

    def _searched(self, state: State, question: internal.Problem | None, policy: Policy) -> Reached:
        return searched(
            state, question, Settings(policy, self._timeout, self._strict), self._constructions
        )

    def _keep(self, state: State) -> None:
        """With the session's own target, whichever it was last pointed at."""
        own = self._position.state
        state.focus.release()
        state = state.forked(Deadline(self._timeout))
        if state.setup.problem.target != self._problem.target or state.setup.assumptions:
            state.setup = replace(own.setup, deadline=state.deadline)
            state.aim_at(own.goal.target, own.setup.problem.parameters)
        with state.deadline.in_force():
            self._position = Position(state, self._timeout)

    def _restate(self, state: State) -> None:
        self._position = Position(state, self._timeout)
        self._problem, self._verdicts = public(state.setup.problem), {}

    def _row_of(self, match: Match, theorem: Theorem) -> Row:
        if (row := self._position.listed(match)) is not None:
            return row
        rows, hologram = self._position.matches(theorem), self._position.state.hologram
        for row in rows:
            if _match(theorem, row, hologram).binding == match.binding:
                return row
        for action in self._position.actions():
            if (
                action.theorem is theorem
                and _match(theorem, action.row, hologram).binding == match.binding
            ):
                return action.row
        raise ArgumentError(f"{theorem.name} does not match here: {match.relation}")

    def _theorem(self, theorem: Theorem | str) -> Theorem:
        name, known = getattr(theorem, "name", theorem), self._pool.by_name
        if not isinstance(name, str) or name not in known:
            hint = did_you_mean(str(name), known)
            raise ArgumentError(f"the pool has no theorem `{name}`" + (f"; {hint}" if hint else ""))
        return known[name]


def _advance(state: State, policy: Policy, steps: int | None) -> bool:
    """Says whether it got to the target, or to where nothing more follows."""
    last = None if steps is None else len(state.applied) + steps
    state.focus.narrow(state.goal)
    while not state.goal.reached():
        if len(state.applied) == last:
            return False
        if not loop.advance(state, policy):
            break
    return True


def _match(theorem: Theorem, row: Row, hologram: Hologram) -> Match:
    binding = dict(zip(theorem.plan.names, row, strict=True))
    places = places_of(tidy_binding(theorem, binding, hologram.names), hologram.names)
    return Match(theorem, sentence_at(theorem.sentence, places), binding_of(places))


def _places(theorem: Theorem, binding: Binding, hologram: Hologram) -> frozenset[str]:
    return _points_in(binding_of(places_of(binding, hologram.names)))


def _points_in(value: object) -> frozenset[str]:
    if isinstance(value, str):
        return frozenset([value])
    parts = (
        value.values()
        if isinstance(value, Mapping)
        else value[1:]
        if isinstance(value, list)
        else ()
    )
    return frozenset().union(*map(_points_in, parts))
