"""Proves a goal in one figure: by the closure, then with auxiliary points, then more briefly."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from hgrdsl.runtime.chases.replay import Replay
from hgrdsl.runtime.chases.tracing import Move, Script, traced
from hgrdsl.runtime.closure.auxiliary import position_by
from hgrdsl.runtime.closure.exploration import forks_of
from hgrdsl.runtime.closure.figure import Figure
from hgrdsl.runtime.closure.lowering import Lowered
from hgrdsl.runtime.closure.saturation import Closure, Firing
from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.errors import OutOfTimeError, ReplayError
from hgrdsl.runtime.search.guidance import PolicyGuide
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.thresholds.budgets import (
    GRACE_SECONDS,
    MOST_AUXILIARY_POINTS_TO_DROP,
    MOST_POINTS_IN_A_CLOSURE,
    MOST_POINTS_TO_POLISH,
)

_STEPS_WORTH_A_POINT = 4


class Prover:
    def __init__(
        self, setting: Setting, goal: Lowered, positions: Mapping[str, complex], policy: Policy
    ) -> None:
        self._setting, self._goal, self._figure = setting, goal, Figure(positions)
        self._atoms = [atom.at(self._figure.number) for atom in goal.atoms]
        self._names = [*setting.setup.resolved.sorts, *positions, *map(str.capitalize, positions)]
        self._closure, self.guide = setting.closure(self._figure), PolicyGuide(policy)
        self.effort = self._closure.effort
        """That of the search, without the shortening of its proof."""
        self._forks = forks_of(
            self._closure, self._atoms, setting.constructions, self.guide, setting.setup.seed
        )

    def proof(self, batches: int, hints: Sequence[Move] = ()) -> Replay | None:
        """It goes on from the last call. The points that `hints` make are tried first."""
        if self.guide.reaches(self._closure, self._atoms, may_pause=batches > 0 and not hints):
            return self._written(self._closure, polish=True)
        if hints and (closure := self._aided_by(hints)):
            return self._written(closure, polish=True)
        for fork in filter(None, islice(self._forks, batches)):
            if replay := self._written(fork, polish=False):
                return self._shortened(replay)
        return None

    def _shortened(self, best: Replay) -> Replay:
        """Seeks the proof again among its own points, and then without each auxiliary one."""
        with suppress(OutOfTimeError):
            # A policy may have added points before it had seen that there was any need.
            if self._closure.is_unfinished:
                best = self._better(best, ())
            if best.constructions and len(best.figure) <= MOST_POINTS_TO_POLISH:
                best = self._better(best, best.constructions)
            index = len(best.constructions)
            while index and 1 < len(moves := best.constructions) <= MOST_AUXILIARY_POINTS_TO_DROP:
                index = min(index, len(moves)) - 1
                best = self._better(best, moves[:index] + moves[index + 1 :])
        return best

    def _better(self, best: Replay, constructions: Sequence[Move]) -> Replay:
        closure = self._aided_by(constructions)
        other = closure and self._replayed(closure, polish=True)
        return min(best, other, key=_length) if other else best

    def _aided_by(self, constructions: Sequence[Move]) -> Closure | None:
        """A new closure with just these points added, if that reaches the goal."""
        places, made = dict(self._figure.places), []
        for rule, points in constructions:
            if places.keys() >= {points[name] for name in rule.names}:
                at = {name: np.array([places[points[name]]]) for name in rule.names}
                with np.errstate(all="ignore"):
                    [position] = position_by(rule, at, self._figure.span).tolist()
                if np.isfinite(position):
                    places[points[rule.theorem.constructed[0]]] = position
                    made.append(Move(rule, points))
        closure = self._setting.closure(figure := Figure(places, self._figure.span))
        for rule, points in made:
            numbers = {name: figure.number[point] for name, point in points.items()}
            if not closure.reach(Firing(rule, numbers).premises):
                return None
            closure.fire(rule, numbers)
        return closure if closure.reach(self._atoms) else None

    def _written(self, closure: Closure, polish: bool) -> Replay | None:
        """A proof that was found in time is not lost to the writing of it."""
        deadline = self._setting.setup.deadline
        deadline.allow_grace(GRACE_SECONDS)
        replay = self._replayed(closure, polish)
        deadline.allow_grace(0)
        return replay

    def _replayed(self, closure: Closure, polish: bool) -> Replay | None:
        with suppress(ReplayError):
            script = traced(closure, self._atoms, self._names, polish)
            while len(self._figure) + len(script.added) <= MOST_POINTS_IN_A_CLOSURE:
                positions = {**self._figure.places, **script.added}
                replay = Replay(self._setting, self._goal, positions, script.moves)
                if len(moves := replay.needed()) == len(script.moves):
                    return replay
                used = {point for move in moves for point in move.places.values()}
                script = Script(moves, {n: at for n, at in script.added.items() if n in used})
        return None


def _length(replay: Replay) -> float:
    steps = sum(1 if move.rule.theorem.cost else 0.3 for move, _, _ in replay.steps)
    return steps + _STEPS_WORTH_A_POINT * len(replay.constructions)
