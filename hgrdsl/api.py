"""The functions of the public API."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hgrdsl.dqn_policy import DqnPolicy
from hgrdsl.problem import Problem, public
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import ArgumentError, OutOfTimeError, ProblemError, ReplayError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.hologram.tables import Tables
from hgrdsl.runtime.inference.root_choice import SUPPOSE
from hgrdsl.runtime.ir import problem as internal
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.search import solver
from hgrdsl.runtime.search.policy import HeuristicPolicy, Policy
from hgrdsl.solution import Solution, solution_of

if TYPE_CHECKING:
    import networkx as nx

    from hgrdsl.terms import Term

DEFAULT_TIMEOUT = 10.0
POLICIES: dict[str, Callable[[], Policy]] = {"heuristic": HeuristicPolicy, "dqn": DqnPolicy}


def load_theorems(*paths: str | PathLike[str], bundled: bool = True) -> Pool:
    """Compiles `.hgm` files, and folders of them, along with the bundled library.

    Raises `TheoremError` with every error found, or `UnreadableFileError`. Examples are not run:
    that is the job of `hgrc check`.
    """
    from hgrdsl.compiler.loading import sound_pool

    if not all(isinstance(path, str | PathLike) for path in paths):
        raise ArgumentError("give each path as an argument of its own")
    return sound_pool([*map(Path, paths)], bundled=bundled)


def load_pool(path: str | PathLike[str]) -> Pool:
    """Loads what `hgrc build` wrote, without lark or pynauty. Raises `UnreadableFileError`."""
    from hgrdsl.compiler.source import read_text
    from hgrdsl.runtime.ir.pool_file import pool_from_text
    from hgrdsl.runtime.thresholds.limits import MOST_POOL_BYTES

    return pool_from_text(read_text(Path(path), MOST_POOL_BYTES), str(path))


def make_problem(
    givens: "Iterable[Term | str]" = (),
    *,
    find: "Term | str | None" = None,
    prove: "Term | str | None" = None,
    positions: Mapping[str, Sequence[float]] | None = None,
    id: str = "problem",
) -> Problem:
    """Builds a problem from terms of `hgrdsl.terms`, or from lines of the rule language.

    Raises `ProblemError` if a statement is malformed.
    """
    from hgrdsl.readers.drawing.appearances import with_appearances
    from hgrdsl.readers.python import problem_from_values

    problem = problem_from_values(id, givens, find, prove, positions)
    return public(
        replace(problem, givens=tuple(with_appearances(problem.givens, problem.positions)))
    )


def read_problem(source: str | PathLike[str] | Mapping[str, Any]) -> Problem:
    """Reads one problem from a file, a Geometry3K problem folder or a mapping with the JSON keys.

    Raises `ProblemError` if it is malformed, or `UnreadableFileError`. A problem with no usable
    target is returned all the same, and solving it gives the status `invalid`.
    """
    from hgrdsl.readers.files import entries_in
    from hgrdsl.readers.json_problem import problem_from_json

    if isinstance(source, Mapping):
        return public(problem_from_json(source, "problem"))
    entries = entries_in(Path(source))
    first = next(entries, None)
    if first is None or next(entries, None) is not None:
        raise ProblemError(f"{source}: holds {'several problems' if first else 'no problem'}")
    return public(first.read())


def solve(
    problem: internal.Problem,
    pool: Pool,
    policy: str | Policy = "heuristic",
    timeout: float | None = DEFAULT_TIMEOUT,
    *,
    strict: bool = False,
    verify: bool = False,
    max_steps: int | None = None,
) -> Solution:
    """Solves a problem. Failure is a `status`, never an exception.

    `timeout` is in seconds, and `None` sets no limit. With `strict`, nothing unstated is taken
    from the drawing. With `verify`, the result is compared with figures built to scale.
    `max_steps` limits the applications, and so cuts a run off at the same place on any machine.
    """
    check_arguments(problem, pool, timeout, max_steps)
    settings = solver.Settings(policy_of(policy), timeout, strict, verify, max_steps)
    return solution_for(problem, pool, replace(settings, tells_later=not problem.text))


def solution_for(problem: internal.Problem, pool: Pool, settings: solver.Settings) -> Solution:
    if not problem.text:
        return solution_of(solver.solve(problem, pool, settings))
    from hgrdsl.questions.answers import answered

    return answered(problem, pool, settings)


def check_arguments(
    problem: object, pool: object, timeout: float | None, max_steps: int | None = None
) -> None:
    if not isinstance(problem, internal.Problem) or not isinstance(pool, Pool):
        kinds = f"{type(problem).__name__} and {type(pool).__name__}"
        raise ArgumentError(f"a Problem and a Pool are needed, in that order, and not {kinds}")
    if timeout is not None and not (isinstance(timeout, Real) and timeout >= 0):
        raise ArgumentError(f"`timeout` must be seconds or None, and is {timeout!r}")
    if max_steps is not None and not (isinstance(max_steps, Integral) and max_steps >= 0):
        raise ArgumentError(f"`max_steps` must be a whole number or None, and is {max_steps!r}")


def policy_of(policy: str | Policy) -> Policy:
    if hasattr(policy, "rank") and not isinstance(policy, str | type):
        return policy
    if not isinstance(policy, str) or policy not in POLICIES:
        raise ArgumentError(
            f"{policy!r} is no policy; pass {' or '.join(POLICIES)}, or an object with `rank`"
        )
    return POLICIES[policy]()


def replay(
    problem: internal.Problem,
    proof: Solution | Mapping[str, Any],
    pool: Pool,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> None:
    """Checks a solution, or its `to_dict()`, step by step.

    Raises `ReplayError`, whose `step` is the number of the first step that does not hold.
    """
    from hgrdsl.questions.answers import proofs_within

    check_arguments(problem, pool, timeout)
    saved = proof.to_dict() if isinstance(proof, Solution) else proof
    if isinstance(saved, Mapping) and saved.get("version") == 1 and problem.printed_keys:
        _replay_as_first_read(problem, saved, pool, timeout)
        return
    for question, own in proofs_within(problem, saved, pool):
        _replay(question, own, pool, timeout)


def _replay_as_first_read(
    problem: internal.Problem, saved: Mapping[str, Any], pool: Pool, timeout: float | None
) -> None:
    """The first release misread some texts, so today's reading must allow the value."""
    from hgrdsl.readers.released import as_first_read

    first, reworded = as_first_read(problem)
    _replay(first, saved, pool, timeout)
    today = solve(reworded, pool, timeout=timeout)
    found = today.candidates or [today.encoded or {"value": today.value}]
    values = [one["value"] for one in found if one["value"] is not None]
    if (
        values
        and saved["value"] is not None
        and not any(math.isclose(saved["value"], value) for value in values)
    ):
        raise ReplayError("it holds only for a misreading of the text")


def _replay(
    problem: internal.Problem, saved: Mapping[str, Any], pool: Pool, timeout: float | None
) -> None:
    from hgrdsl.constructions import without_steps
    from hgrdsl.earlier_libraries import earlier_pools
    from hgrdsl.runtime.proofs.checker import check_proof

    deadline, faults = Deadline(timeout), []
    try:
        problem, saved, constructions = without_steps(Setup(problem, pool, deadline), saved)
        for theorems in chain([pool], earlier_pools(pool)):
            try:
                with deadline.in_force():
                    check_proof(problem, saved, theorems, deadline)
            except ReplayError as fault:
                deadline.check_time()  # out of time, numbers are not written in their short forms
                faults.append(fault)
            else:
                return _follow_other_roots(problem, saved, pool, timeout)
        # The library under which it gets furthest is the one that it was written with.
        furthest = max(faults, key=lambda fault: math.inf if fault.step is None else fault.step)
        if furthest.step is None or not constructions:
            raise furthest
        number = furthest.step + constructions
        raise ReplayError(f"step {number}: {str(furthest).partition(': ')[2]}", number)
    except OutOfTimeError:
        raise ReplayError(f"it could not be checked within {timeout:g} seconds") from None


def _follow_other_roots(
    problem: internal.Problem, saved: Mapping[str, Any], pool: Pool, timeout: float | None
) -> None:
    """A proof that supposes a root has no steps for the others, so they are sought again."""
    steps = (part for step in saved.get("steps", ()) for part in (step, *step.get("folded", ())))
    cases = (case for part in (saved, *steps) for case in part.get("cases", ()))
    if saved["version"] > 1 and any(case.startswith(SUPPOSE) for case in cases):
        again = solve(replace(problem, text=""), pool, timeout=timeout)
        if (again.status, again.exact) != (saved["status"], saved.get("exact")):
            raise ReplayError("it supposes a root, and the others do not give the same result")


def from_networkx(graph: "nx.Graph[Any]") -> Problem:
    """The problem that a hologram stands for. Raises `ProblemError` if the graph is malformed."""
    from hgrdsl.readers import graph as reader

    return public(reader.from_networkx(graph))


def to_networkx(problem: internal.Problem, pool: Pool) -> "nx.Graph[str]":
    """The problem's hologram, before any theorem is applied. The pool supplies definitions."""
    from hgrdsl.runtime.hologram import graph

    setup = Setup(problem, pool).as_drawn()
    goal = setup.build()
    return graph.to_networkx(goal, Tables(goal.hologram.facts, setup.deadline))
