"""Turns problems into lessons for the hologram's network, and makes further problems of them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Position, Problem
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.finder import ModelFinder
from hgrdsl.runtime.models.layout import drawn_as
from hgrdsl.runtime.primitives.values import UNKNOWN, points_of
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.results.result import Status
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.deduction import HologramSolver
from hgrdsl.runtime.search.policy import HeuristicPolicy
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.text.notation import quantity_term

MOST_WORK = 12_000
"""A run is cut off by work and not by time, so that training repeats."""
_WANDERING = 28
"""The applications that are spent on finding other things to ask."""
_FEWEST_THEOREMS = 3


class Lesson(NamedTuple):
    """An attempt that can succeed, and the theorems of its pruned proof by their rows."""

    problem: Problem
    assumed: tuple[str, ...] = ()
    model: Mapping[str, Position] | None = None
    proof: tuple[int, ...] = ()

    def start(self, pool: Pool) -> State:
        setup = Setup(self.problem, pool, Deadline(most_work=MOST_WORK)).assuming(self.assumed)
        state = State(drawn_as(setup, self.model, 0) if self.model else setup)
        state.focus.narrow(state.goal)
        return state


def lessons_of(problem: Problem, pool: Pool, further: int, random: Random) -> Iterator[Lesson]:
    """Its own, and up to so many with other targets in the same figure."""
    own = lesson_of(problem, pool)
    yield from filter(None, [own])
    targets = _other_targets(own or Lesson(problem, problem.assumptions), pool) if further else []
    for target in random.sample(targets, min(further, len(targets))):
        yield from filter(None, [lesson_of(replace(problem, target=target, parameters=()), pool)])


def lesson_of(problem: Problem, pool: Pool) -> Lesson | None:
    if problem.target is None:
        return None
    with suppress(HgrError, OverflowError):
        setup = Setup(problem, pool, Deadline(most_work=2 * MOST_WORK))
        with setup.deadline.in_force():
            result = HologramSolver(setup, HeuristicPolicy(), ModelFinder(setup)).solve().result
        if result.status is Status.SOLVED and result.steps and result.working:
            names = (part.theorem for step in result.steps for part in (*step.folded, step))
            rows = (pool.theorems.index(pool.by_name[name]) for name in dict.fromkeys(names))
            return Lesson(problem, result.working.assumed, result.figure, tuple(rows))
    return None


def _other_targets(lesson: Lesson, pool: Pool) -> list[Term]:
    """The measures that take several theorems to find, one for each set of theorems."""
    targets: dict[frozenset[object], Term] = {}
    with suppress(HgrError, OverflowError):
        state = lesson.start(pool)
        with suppress(HgrError):
            while len(state.applied) < _WANDERING and loop.advance(state, HeuristicPolicy()):
                pass
        hologram = state.hologram
        meanings = {} if hologram.clashes() else dict(hologram.quantities.meanings)
        for variable, quantity in meanings.items():
            is_askable = quantity.kind != UNKNOWN and variable != state.goal.variable
            if is_askable and variable in hologram.algebra.values:
                firings = Proof(hologram, hologram.algebra.why(variable)).firings
                used = frozenset(firing.theorem for firing in firings)
                is_given = hologram.constructed.isdisjoint(points_of(quantity.of))
                if is_given and len(used) >= _FEWEST_THEOREMS:
                    targets.setdefault(used, quantity_term(quantity, hologram.names))
    return list(targets.values())
