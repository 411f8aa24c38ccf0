"""Finds proofs in a puzzle's figure, and records the choices that would have led to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from hgrdsl.dqn.prover.prospects import prospects
from hgrdsl.dqn.prover.puzzles import Puzzle, varied
from hgrdsl.dqn.prover.sites import sites_of
from hgrdsl.runtime.chases.tracing import firings_behind
from hgrdsl.runtime.closure.atoms import Atom
from hgrdsl.runtime.closure.auxiliary import Candidate, Candidates
from hgrdsl.runtime.closure.exploration import Batch, with_points
from hgrdsl.runtime.closure.rules import Rule, rules_of
from hgrdsl.runtime.closure.saturation import Closure, Firing
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.models.scene import Array

_BATCH = 8
_BATCHES_AT_A_VARIATION, _BATCHES_AT_A_GOAL = 3, 16
_GOALS_OF_A_BATCH = 2
_MOST_FINDS = 4
_MOST_NEEDED = 3
_RIVALS = 96
"""So many of a figure's most notable candidates are kept, and as many of the rest."""
_MOST_STEPS = 14
_PLAIN_GOALS, _AIDED_GOALS = 0.06, 0.6
"""The shares of figures, and of goals that need points, whose proofs are played again."""
_EARLY_POINTS = 0.4
"""The share of choices of points that are shown before the closure has run."""
_DETOURS = 0.15


class Choice(NamedTuple):
    """Some options, of which the right ones should be scored above the rest."""

    features: Array
    theorems: Array
    """By their rows among the pool's theorems for the prover."""
    is_right: Array
    weights: Array
    """How many options each stands for."""


class Choices(NamedTuple):
    points: list[Choice]
    theorems: list[Choice]


def demonstrated(puzzle: Puzzle, pool: Pool, random: Generator) -> Choices:
    study = _Study(puzzle, pool, random)
    with suppress(HgrError):
        study.run()
    return study.choices


class _Study:
    def __init__(self, puzzle: Puzzle, pool: Pool, random: Generator) -> None:
        self.choices = Choices([], [])
        self._puzzle, self._rules, self._random = puzzle, rules_of(pool), random
        self._rows = {theorem: row for row, theorem in enumerate(pool.on_any_points)}
        self._base = puzzle.closure(self._rules.plain)

    @cached_property
    def _first_candidates(self) -> Candidates:
        """Those that there are before anything has been proved."""
        closure = self._puzzle.closure(self._rules.plain)
        return Candidates(closure, self._rules.constructions, self._random)

    def run(self) -> None:
        base, goal = self._base, self._puzzle.goal
        if goal and base.reach(goal):
            self._show_order(goal, base, [])
            return
        base.reach(None)
        if not goal and self._random.random() < _PLAIN_GOALS:
            for atom in varied(_latest(base), 1, self._random):
                self._show_order([atom], base, [])
        if goal or any(_unproved(base)):
            self._seek_points()

    def _seek_points(self) -> None:
        base, goal, random = self._base, self._puzzle.goal, self._random
        candidates = Candidates(base, self._rules.constructions, random)
        batches = _BATCHES_AT_A_GOAL if goal else _BATCHES_AT_A_VARIATION
        for number in range(batches if candidates else 0):
            drawn = Batch(candidates, goal, number + (not goal), _BATCH, random).drawn()
            (fork := with_points(base, drawn)).reach(goal or None)
            lemmas = varied(base.missed(fork.knowledge), _GOALS_OF_A_BATCH, random)
            is_reached = goal and all(map(fork.knowledge.holds, goal))
            goals = [goal] if is_reached else [(atom,) for atom in lemmas]
            self._study(goals, fork, candidates)
            if len(self.choices.points) >= _MOST_FINDS:
                return

    def _study(
        self, goals: Sequence[Sequence[Atom]], fork: Closure, candidates: Candidates
    ) -> None:
        """Finds which of the fork's points each goal needs."""
        positions = fork.knowledge.figure.positions

        def made(points: Sequence[int]) -> list[Candidate]:
            makers = ((fork.makers[point], complex(positions[point])) for point in points)
            return [
                Candidate(maker.rule, {name: maker.points[name] for name in maker.rule.names}, at)
                for maker, at in makers
            ]

        @cache
        def aided_by(points: tuple[int, ...]) -> Closure:
            return with_points(self._base, made(points))

        for goal in goals:
            firings = firings_behind(fork, goal, False)
            used = [point for point, maker in fork.makers.items() if maker in firings]
            alone = [point for point in used if aided_by((point,)).reach(goal)]
            needed = alone[:1] or used
            for point in used if len(needed) > 2 else ():
                if aided_by(fewer := tuple(p for p in needed if p != point)).reach(goal):
                    needed = list(fewer)
            if 0 < len(needed) <= _MOST_NEEDED:
                self._show_points(goal, candidates, made(alone or needed))
                if aided_by(tuple(needed)).reach(goal) and self._random.random() < _AIDED_GOALS:
                    self._show_order(goal, aided_by(tuple(needed)), made(needed))

    def _show_points(
        self, goal: Sequence[Atom], candidates: Candidates, right: Sequence[Candidate]
    ) -> None:
        is_early = self._random.random() < _EARLY_POINTS and self._first_candidates
        sites = sites_of(self._first_candidates if is_early else candidates, goal, self._random)
        rows = np.array([self._rows[own.rule.theorem] for own in sites.places])[sites.owners]
        promise = sites.promise + self._random.random(len(rows))
        for each in right:
            is_right = sites.keys == sites.key_of(each)
            ranked = np.argsort(-promise - np.where(is_right, np.inf, 0))
            best, rest = ranked[:_RIVALS], ranked[_RIVALS:]
            kept = np.concatenate([best, self._random.permutation(rest)[:_RIVALS]])
            weights = np.where(np.arange(len(kept)) < _RIVALS, 1, max(len(rest) / _RIVALS, 1))
            if is_right.any():
                features = sites.features[kept].astype(np.float16)
                self.choices.points.append(Choice(features, rows[kept], is_right[kept], weights))

    def _show_order(self, goal: Sequence[Atom], proved: Closure, added: list[Candidate]) -> None:
        """Plays the proof again, with a rule wherever all its steps that are left can fire.

        Points that the proof does not need are added too, as they will be in a search.
        """
        steps = [f for f in firings_behind(proved, goal, True) if not f.rule.theorem.constructed]
        idle = Batch(self._first_candidates, goal, 0, _BATCH - len(added), self._random).drawn()
        idle = idle[: self._random.integers(len(idle) + 1)]
        closure = with_points(self._first_candidates.closure, [*added, *idle])

        def order() -> list[Rule]:
            rules, features = prospects(closure, goal)
            right = [rule for rule in _next_in(steps, closure) if rule in rules]
            if 0 < len(right) < len(rules):
                rows = np.array([self._rows[rule.theorem] for rule in rules])
                is_right = np.array([rule in right for rule in rules])
                self.choices.theorems.append(Choice(features, rows, is_right, np.ones(len(rows))))
            is_astray = rules and self._random.random() < _DETOURS
            detour = [rules[self._random.integers(len(rules))]] if is_astray else []
            return detour + right if len(closure.applied) < _MOST_STEPS else []

        closure.reach(goal, order)


def _next_in(steps: Sequence[Firing], closure: Closure) -> list[Rule]:
    holds = closure.knowledge.holds
    left = [f for f in steps if not all(holds(a.at(f.points)) for a in f.rule.conclusions)]
    ready = [firing for firing in left if all(map(holds, firing.premises))]
    held_up = {firing.rule for firing in left if firing not in ready}
    rules = list(dict.fromkeys(firing.rule for firing in ready))
    return [rule for rule in rules if rule not in held_up] or rules


def _latest(closure: Closure) -> Iterator[Atom]:
    """What the last few applications concluded, which has the longest proofs."""
    knowledge, last = closure.knowledge, closure.applied[len(closure.applied) // 2 :]
    stated = (fact for own in knowledge.incidences.values() for _, fact in own.stated)
    for fact in (*stated, *(fact for own in knowledge.equations for fact in own)):
        if (
            isinstance(fact.reason, Firing)
            and fact.reason.rule in last
            and fact.reason.rule.theorem.cost
        ):
            yield fact.atom


def _unproved(closure: Closure) -> Iterator[Atom]:
    """Some premises that are true in the figure, and do not follow without further points."""
    for rule in closure.rules:
        waiting = closure.waiting(rule)
        for points in waiting.bindings(np.arange(len(waiting)) < 4):
            atoms = (atom.at(points) for atom in rule.premises)
            unproved = (atom for atom in atoms if not closure.knowledge.holds(atom))
            yield from filter(closure.knowledge.figure.holds, unproved)
