"""Generates figures for the prover to learn from, and finds goals in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from hgrdsl.dqn.prover.goals import kind_of
from hgrdsl.runtime.closure.atoms import COINCIDENT, Atom
from hgrdsl.runtime.closure.auxiliary import Candidates, Kind
from hgrdsl.runtime.closure.figure import Figure
from hgrdsl.runtime.closure.knowledge import Knowledge
from hgrdsl.runtime.closure.lowering import Lowered
from hgrdsl.runtime.closure.rules import Rule, rules_of
from hgrdsl.runtime.closure.saturation import Closure
from hgrdsl.runtime.closure.setting import Hypothesis, Setting
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.search.constructed import figure_or_result

_MOST_WORK = 20_000
_SIZES = range(9, 14)
_NOTABLE_SHARE = 0.5
_CLEAR = 0.05
"""In spans, how far a generated point keeps from the others."""


class Puzzle(NamedTuple):
    positions: tuple[complex, ...]
    givens: tuple[Atom, ...]
    goal: tuple[Atom, ...] = ()

    def closure(self, rules: Sequence[Rule]) -> Closure:
        """One that knows the givens, and has fired nothing."""
        knowledge = Knowledge(Figure({str(n): at for n, at in enumerate(self.positions)}))
        for atom in self.givens:
            knowledge.add(atom, Hypothesis("", (), Lowered()))
        return Closure(knowledge, rules, frozenset(), Deadline(most_work=_MOST_WORK))


def puzzle_of(problem: Problem, pool: Pool, seed: int) -> Puzzle | None:
    """For a problem that is stated as a construction, if its claim is true in some figure."""
    setting = Setting(Setup(problem, pool, seed=seed))
    if not isinstance(figure := figure_or_result(setting), dict):
        return None
    numbers = {name: number for number, name in enumerate(figure)}
    givens = (atom.at(numbers) for own in setting.hypotheses for atom in own.meaning.atoms)
    goal = (atom.at(numbers) for atom in setting.goal().atoms)
    return Puzzle((*figure.values(),), (*givens,), (*goal,))


def variation_of(puzzle: Puzzle, pool: Pool, random: Generator) -> Puzzle:
    """Its first few points, and further ones by the pool's own constructions."""
    size, rules = random.choice(_SIZES), rules_of(pool)
    kept = random.integers(3, max(min(len(puzzle.positions), size - 1), 3) + 1)
    givens = tuple(atom for atom in puzzle.givens if max(atom.points, default=0) < kept)
    grown = Puzzle(puzzle.positions[:kept], givens)
    for _ in range(size - kept + 2):
        closure = grown.closure(())
        figure = closure.knowledge.figure
        kind = Kind.NOTABLE if random.random() < _NOTABLE_SHARE else Kind.ANY
        some = [rule for rule in rules.constructions if random.random() < 0.7**rule.theorem.cost]
        candidates = Candidates(closure, some, random)
        if len(figure) < size and (drawn := candidates.drawn(kind) or candidates.drawn(Kind.ANY)):
            rule, points, position = drawn
            if _CLEAR < np.abs(figure.positions - position).min() / figure.span < 1 / _CLEAR / 4:
                at = {**points, rule.theorem.constructed[0]: len(figure)}
                placing = (atom.at(at) for atom in rule.conclusions)
                grown = Puzzle((*grown.positions, position), (*grown.givens, *placing))
    return grown


def varied(atoms: Iterable[Atom], count: int, random: Generator) -> list[Atom]:
    """So many at random, and of different kinds, since equal angles outnumber all else."""
    kinds = defaultdict(list)
    for atom in atoms:
        if atom[0] != COINCIDENT:
            kinds[kind_of(atom)].append(atom)
    groups = list(kinds.values())
    return [
        groups[i][random.integers(len(groups[i]))] for i in random.permutation(len(groups))[:count]
    ]
