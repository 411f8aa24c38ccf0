"""Runs a policy on a problem, and records what each try came to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from hgrdsl.dqn.lessons import MOST_WORK, Lesson
from hgrdsl.dqn.network import Question
from hgrdsl.dqn.observation import observe
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.ir.theorem import Pool, Theorem
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.policy import HeuristicPolicy, Policy, Situation
from hgrdsl.runtime.search.state import State

UNCHANGED, CHANGED, SOLVED = range(3)


class Experience(NamedTuple):
    """One state of an episode. Unless it is the last, its last try leads to the next."""

    question: Question
    tries: Any
    """For each: the theorem's row, the outcome, and the work that it took."""
    useful: Any
    """The rows of the proof's theorems that would change this state."""


@dataclass(frozen=True)
class Exploring:
    """ε-greedy: each try is a random theorem with chance ε, and otherwise the best one left."""

    policy: Policy
    epsilon: float
    random: Random

    def rank(self, situation: Situation) -> Iterator[Theorem]:
        left = list(self.policy.rank(situation))
        while left:
            yield left.pop(self.random.randrange(len(left)) * (self.random.random() < self.epsilon))


@dataclass(frozen=True)
class Demonstrator:
    """Follows a known proof."""

    proof: Sequence[Theorem]

    def rank(self, situation: Situation) -> Iterable[Theorem]:
        ahead = [*_still_needed(self.proof, situation.applied), *self.proof]
        possible = filter(_choices(situation).__contains__, ahead)
        return dict.fromkeys([*possible, *HeuristicPolicy().rank(situation)])


def play(lesson: Lesson, pool: Pool, policy: Policy, most_steps: int) -> list[Experience]:
    state = lesson.start(pool)
    recorder = _Recorder(state, [pool.theorems[row] for row in lesson.proof], policy)
    with suppress(HgrError, OverflowError):
        while len(state.applied) < most_steps and not state.goal.reached():
            if not loop.advance(state, recorder):
                break
            recorder.close()
    return recorder.experiences


def effort(lesson: Lesson, pool: Pool, policy: Policy) -> tuple[int, int]:
    """The applications and the tries of one run."""
    state = lesson.start(pool)
    with suppress(HgrError, OverflowError):
        loop.run(state, policy)
    return len(state.applied), state.tried


def _choices(situation: Situation) -> list[Theorem]:
    return [*situation.theorems, *situation.constructions]


def _still_needed(proof: Sequence[Theorem], applied: Sequence[Theorem]) -> list[Theorem]:
    return list(Counter(proof) - Counter(applied))


class _Recorder:
    """Stands between the loop and a policy. The loop asks for another try only after a failure."""

    def __init__(self, state: State, proof: Sequence[Theorem], policy: Policy) -> None:
        self.experiences: list[Experience] = []
        self._state, self._proof, self._policy = state, proof, policy
        self._rows = {theorem: row for row, theorem in enumerate(state.pool)}
        self._open: tuple[Question, list[list[int]], list[int]] | None = None

    def rank(self, situation: Situation) -> Iterator[Theorem]:
        rows, deadline = self._rows, self._state.deadline
        offered, applied = (
            np.array([rows[theorem] for theorem in theorems], np.int16)
            for theorems in (_choices(situation), situation.applied)
        )
        question = Question(observe(situation), offered, applied)
        needed = _still_needed(self._proof, situation.applied)
        useful = self._that_apply(needed, situation) or self._that_apply(self._proof, situation)
        tries: list[list[int]] = []
        self._open = question, tries, useful
        for theorem in self._policy.rank(situation):
            tries.append([rows[theorem], CHANGED, -deadline.work])
            yield theorem
            tries[-1][1:] = UNCHANGED, tries[-1][2] + deadline.work
        self._open = None  # where nothing applies, the choice made no difference

    def close(self) -> None:
        if self._open is not None:
            (question, tries, useful), self._open = self._open, None
            tries[-1][2] += self._state.deadline.work
            if self._state.goal.reached():
                tries[-1][1], useful = SOLVED, [*{*useful, tries[-1][0]}]
            arrays = np.array(tries, np.int16), np.array(sorted(useful), np.int16)
            self.experiences.append(Experience(question, *arrays))

    def _that_apply(self, theorems: Sequence[Theorem], situation: Situation) -> list[int]:
        return [
            self._rows[theorem]
            for theorem in theorems
            if theorem in _choices(situation)
            and self._state.forked(Deadline(most_work=MOST_WORK)).apply(theorem)
        ]
