"""The whole training run: fill the memory, pre-train on it, then learn by playing.

It goes in rounds. Each has a seed of its own and ends in a checkpoint, so a run that is taken up
again gives just what an unbroken one would.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import torch

from hgrdsl.checkpoints import load_checkpoint, save_checkpoint
from hgrdsl.dqn.agent import Agent
from hgrdsl.dqn.episodes import (
    Demonstrator,
    Experience,
    Exploring,
    Lesson,
    RandomPolicy,
    effort,
    lesson_of,
    play,
)
from hgrdsl.dqn.learner import Learner, Reward
from hgrdsl.dqn.memory import Memory
from hgrdsl.dqn.network import QNetwork
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.search.policy import HeuristicPolicy, Policy

_BATCH = 32
_RATE = 2e-3
_PROBLEMS_A_ROUND = 300
_STEPS_A_ROUND = 500
_EPISODES_A_ROUND = 250
_EPSILON = (0.3, 0.03)
_SPARE_STEPS = 3
"""An episode is cut off this many applications past the length of its proof."""
_HELD_OUT_SHARE = 12
_MOST_HELD_OUT = 150


@dataclass(frozen=True)
class Plan:
    seed: int
    pretraining_steps: int
    episodes: int
    """Each is followed by one update."""
    alpha: float
    sigma: float


class Training:
    def __init__(
        self, problems: Sequence[Problem], pool: Pool, plan: Plan, say: Callable[[str], None]
    ) -> None:
        torch.manual_seed(plan.seed)
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.curve: list[dict[str, float]] = []
        """The mean effort on the held-out problems, after so many `updates`."""
        self.baseline: dict[str, float] = {}
        """The heuristic's effort on them."""
        self.identity = asdict(plan) | {
            "problems": _digest([([g.statement for g in p.givens], p.target) for p in problems]),
            "theorems": _digest(
                [
                    (t.name, t.cost, t.premises, t.constraints, t.expansion, t.templates)
                    for t in pool
                ]
            ),
        }
        if not len(pool):
            raise ProblemError("there are no theorems to choose among")
        self._problems, self._pool, self._plan, self._say = problems, pool, plan, say
        self._learner = Learner(pool, Reward(plan.alpha, plan.sigma), device)
        self._memory = Memory()
        self._lessons: dict[int, Lesson] = {}
        self._updates = 0

    def run(self, checkpoint: Path) -> QNetwork:
        learner = self._learner
        parts = {name: getattr(learner, name) for name in ("network", "target", "optimizer")}
        parts["memory"] = self._memory
        rounds_done = self._restore(load_checkpoint(checkpoint, self.identity, parts))
        for number, go_through in enumerate(self._rounds(), 1):
            if number > rounds_done:
                random = Random(f"{self._plan.seed} {number}")
                torch.manual_seed(random.getrandbits(32))
                report = go_through(random)
                save_checkpoint(checkpoint, self.identity, parts, self._progress(number))
                self._say(report)
        return learner.network

    def _rounds(self) -> Iterator[Callable[[Random], str]]:
        phases = (
            (self._fill, len(self._problems), _PROBLEMS_A_ROUND),
            (self._begin, 1, 1),
            (self._pretrain, self._plan.pretraining_steps, _STEPS_A_ROUND),
            (self._explore, self._plan.episodes, _EPISODES_A_ROUND),
        )
        for phase, total, size in phases:
            for start in range(0, total, size):
                yield partial(phase, range(start, min(start + size, total)))

    def _fill(self, indexes: range, random: Random) -> str:
        pool = self._pool
        for index in indexes:
            if lesson := lesson_of(self._problems[index], pool):
                self._lessons[index] = lesson
            if lesson and not self._is_held_out(index):
                teacher = Demonstrator([pool.theorems[row] for row in lesson.proof])
                self._memory.add(self._play(lesson, teacher), is_demonstration=True)
                self._memory.add(self._play(lesson, HeuristicPolicy()))
                self._memory.add(self._play(lesson, RandomPolicy(random)))
        return (
            f"filling: {indexes.stop}/{len(self._problems)} problems, {len(self._lessons)} usable"
        )

    def _begin(self, _: range, random: Random) -> str:
        if not self._memory.demonstrations:
            raise ProblemError("no problem is solved by applying a theorem, so none can teach")
        self.baseline = self._measure(HeuristicPolicy())
        return f"untrained: {self._checked()}; the heuristic: {_effort_text(self.baseline)}"

    def _pretrain(self, steps: range, random: Random) -> str:
        loss = fmean(self._update(random) for _ in steps)
        done = f"{steps.stop}/{self._plan.pretraining_steps}"
        return f"pre-training: {done} steps, loss {loss:.3f}, {self._checked()}"

    def _explore(self, episodes: range, random: Random) -> str:
        first, last = _EPSILON
        epsilon = first + (last - first) * episodes.start / self._plan.episodes
        policy = Exploring(Agent(self._learner.network), epsilon, random)
        lessons = [own for index, own in self._lessons.items() if not self._is_held_out(index)]
        for lesson in random.choices(lessons, k=len(episodes)):
            self._memory.add(self._play(lesson, policy))
        loss = fmean(self._update(random) for _ in episodes)
        done = f"{episodes.stop}/{self._plan.episodes}"
        return f"playing: {done} episodes, ε {epsilon:.2f}, loss {loss:.3f}, {self._checked()}"

    def _play(self, lesson: Lesson, policy: Policy) -> list[Experience]:
        return play(lesson, self._pool, policy, len(lesson.proof) + _SPARE_STEPS)

    def _update(self, random: Random) -> float:
        share = self._updates / (self._plan.pretraining_steps + self._plan.episodes)
        self._updates += 1
        rate = _RATE * min(self._updates / 20, (1 + math.cos(math.pi * share)) / 2)
        return self._learner.update(self._memory.sample(_BATCH, random), rate)

    def _is_held_out(self, index: int) -> bool:
        count, place = divmod(index, _HELD_OUT_SHARE)
        return place == _HELD_OUT_SHARE - 1 and count < _MOST_HELD_OUT

    def _checked(self) -> str:
        self.curve.append(self._measure(Agent(self._learner.network)) | {"updates": self._updates})
        return _effort_text(self.curve[-1])

    def _measure(self, policy: Policy) -> dict[str, float]:
        """A set too small to spare any problem is measured on itself."""
        held_out = [own for index, own in self._lessons.items() if self._is_held_out(index)]
        runs = [effort(own, self._pool, policy) for own in held_out or self._lessons.values()]
        applications, tried = map(fmean, zip(*runs, strict=True))
        return {"applications": applications, "tried": tried}

    def _progress(self, rounds: int) -> dict[str, Any]:
        lessons = {index: lesson[1:] for index, lesson in self._lessons.items()}
        return {
            "rounds": rounds,
            "lessons": lessons,
            "curve": self.curve,
            "baseline": self.baseline,
        }

    def _restore(self, progress: dict[str, Any]) -> int:
        if not progress:
            return 0
        self.curve, self.baseline = progress["curve"], progress["baseline"]
        self._updates = int(self.curve[-1]["updates"]) if self.curve else 0
        self._lessons = {
            i: Lesson(self._problems[i], *rest) for i, rest in progress["lessons"].items()
        }
        self._say(f"going on from the checkpoint, after {self._updates} updates")
        return int(progress["rounds"])


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def _effort_text(mean: dict[str, float]) -> str:
    return f"{mean['applications']:.2f} applications, {mean['tried']:.1f} tried"
