"""A problem under way, for a host that does its own search."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from hgrdsl.api import DEFAULT_TIMEOUT, check_arguments, policy_of
from hgrdsl.compiler.diagnostics import did_you_mean
from hgrdsl.readers.python import Fact, problem_from_values
from hgrdsl.runtime.deadline import Deadline, now
from hgrdsl.runtime.errors import ArgumentError, ProblemError
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool, Theorem
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.primitives.values import Row
from hgrdsl.runtime.proofs.script import tidy_binding
from hgrdsl.runtime.results.result import binding_of
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.outcome import judge
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.search.verdict import final_result
from hgrdsl.runtime.text.instantiation import Places, places_of
from hgrdsl.runtime.text.notation import sentence_at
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


@dataclass(frozen=True)
class Match:
    """One place where a theorem's premises hold."""

    theorem: Theorem
    relation: str
    binding: Mapping[str, Any] = field(hash=False)
    """As in a step of a solution."""


class Session:
    """Each call works on a copy of the state, which it keeps only if it succeeds.

    So a call that raises changes nothing, and forks share their state until one of them moves on.
    `timeout` is the limit for each call, past which it raises `OutOfTimeError`.
    """

    def __init__(
        self,
        problem: Problem,
        pool: Pool,
        timeout: float | None = DEFAULT_TIMEOUT,
        *,
        strict: bool = False,
    ) -> None:
        check_arguments(problem, pool, timeout)
        problem = problem.assuming(()) if strict else problem
        self._timeout = timeout
        self._scratch: State | None = None
        with (deadline := Deadline(timeout)).in_force():
            self._keep(State(Setup(problem, pool, deadline, strict).as_drawn()))

    @property
    def problem(self) -> Problem:
        """The problem, with the facts that have been added to it."""
        return self._state.setup.problem

    def fork(self) -> "Session":
        """A session that goes on from here, apart from this one. It takes constant time."""
        fork = copy.copy(self)
        fork._scratch = None
        return fork

    @_timed
    def add(self, *facts: Fact, positions: Mapping[str, Sequence[float]] | None = None) -> None:
        """Takes facts as given. `positions` places the points that they bring in."""
        news = problem_from_values(
            self.problem.id, facts, None, None, positions, self.problem.abbreviations
        )
        state = self._draft()
        state.extend(news)
        self._keep(state)

    @_timed
    def matches(self, theorem: Theorem | str) -> list[Match]:
        """Every place where the theorem's premises hold, whether or not it was applied there."""
        theorem = self._theorem(theorem)
        # Matching names new measures, so it needs a copy too. One serves until the state changes.
        state, self._scratch = self._scratch or self._draft(), None
        state.deadline.restart(self._timeout)
        rows = Matcher(theorem.plan, state.view).poll()
        self._scratch = state
        places = (_places(theorem, row, state.hologram) for row in rows)
        found = (Match(theorem, sentence_at(theorem.sentence, at), binding_of(at)) for at in places)
        return sorted(found, key=lambda match: str(match.binding))

    @_timed
    def apply(self, step: Match | Theorem | str) -> bool:
        """Applies one match, or a theorem at all its matches, and says if that taught anything."""
        state, met = self._draft(), []
        theorem = self._theorem(step.theorem if isinstance(step, Match) else step)

        def is_wanted(row: Row) -> bool:
            assert isinstance(step, Match)
            met.append(binding_of(_places(theorem, row, state.hologram)) == step.binding)
            return met[-1]

        if learnt := state.apply(theorem, is_wanted if isinstance(step, Match) else None):
            self._keep(state)
        elif isinstance(step, Match) and not any(met):
            raise ArgumentError(f"{theorem.name} does not match here: {step.relation}")
        return learnt

    @_timed
    def run(self, policy: str | Policy = "heuristic", max_steps: int | None = None) -> bool:
        """Lets a policy go on until it is stuck or has taken `max_steps`.

        It stops at the target, and says whether that is reached.
        """
        check_arguments(self.problem, self._state.pool, self._timeout, max_steps)
        state, chooser = self._draft(), policy_of(policy)
        last = None if max_steps is None else len(state.applied) + max_steps
        state.focus.narrow(state.goal)
        while not state.goal.reached() and len(state.applied) != last:
            if not loop.advance(state, chooser):
                break
        state.focus.release()
        self._keep(state)
        return state.goal.reached() is not None

    @_timed
    def value(self, expression: Fact | None = None) -> float | None:
        """What is known so far of an expression, or else of the target. No theorem is applied."""
        answer = self._aimed(expression, None).goal.answer()
        return None if answer is None else float(answer)

    @_timed
    def entails(self, statement: Fact) -> bool:
        """Whether what is known so far forces a statement. No theorem is applied."""
        return self._aimed(None, statement).goal.reached() is not None

    @_timed
    def solution(self, *, find: Fact | None = None, prove: Fact | None = None) -> Solution:
        """The verdict so far on the target, or on another, with its proof."""
        start = now()
        state = self._aimed(find, prove)
        result = final_result(judge(loop.finish(state)), state.setup, ModelFinder(state.setup))
        warnings = self.problem.warnings + result.warnings
        return Solution(**vars(replace(result, warnings=warnings, seconds=now() - start)))

    def _draft(self) -> State:
        return self._state.forked(Deadline(self._timeout))

    def _keep(self, state: State) -> None:
        _exhaust(state, ())
        self._state, self._scratch = state, None

    def _aimed(self, find: Fact | None, prove: Fact | None) -> State:
        state = self._draft()
        if find is not None or prove is not None:
            known = self.problem.abbreviations
            state.extend(problem_from_values(self.problem.id, (), find, prove, None, known))
        problem = state.setup.problem
        if problem.target is None:
            raise ProblemError(problem.defect or "the problem asks for nothing")
        asked = state.pool.definitions_in([problem.target])
        _exhaust(state, [theorem for theorem in state.pool if theorem.recognises in asked])
        return state

    def _theorem(self, theorem: Theorem | str) -> Theorem:
        name, known = getattr(theorem, "name", theorem), self._state.pool.by_name
        if not isinstance(name, str) or name not in known:
            hint = did_you_mean(str(name), known)
            raise ArgumentError(f"the pool has no theorem `{name}`" + (f"; {hint}" if hint else ""))
        return known[name]


def _places(theorem: Theorem, row: Row, hologram: Hologram) -> Places:
    binding = dict(zip(theorem.plan.names, row, strict=True))
    return places_of(tidy_binding(theorem, binding, hologram.names), hologram.names)


def _exhaust(state: State, theorems: Sequence[Theorem]) -> None:
    while any(map(state.apply, theorems)) or state.hologram.algebra.deepen():
        state.hologram.settle()
