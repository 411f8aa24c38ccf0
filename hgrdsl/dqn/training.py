"""Trains the hologram's network: fill the memory, pre-train on it, then learn by playing."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import torch

from hgrdsl.dqn.agent import Agent
from hgrdsl.dqn.episodes import (
    SOLVED,
    Demonstrator,
    Experience,
    Exploring,
    effort,
    play,
)
from hgrdsl.dqn.learner import Learner, Reward
from hgrdsl.dqn.lessons import Lesson, lessons_of
from hgrdsl.dqn.memory import Memory
from hgrdsl.dqn.network import QNetwork
from hgrdsl.dqn.rounds import Round, identity_of, run_rounds, spans
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.serialization import Codec
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.search.policy import HeuristicPolicy, Policy

_BATCH = 32
_RATE = 2e-3
_PROBLEMS_A_ROUND = 400
_STEPS_A_ROUND = 1500
_EPISODES_A_ROUND = 750
_EPSILON = (0.3, 0.03)
_SPARE_STEPS = 3
"""An episode is cut off this many applications past the length of its proof."""
_HELD_OUT_SHARE = 12
_MOST_HELD_OUT = 120
_FULL_SET = 1500
_MOST_FURTHER = 8
"""A smaller set is filled out by other targets in its figures, up to so many for each."""


class NothingToLearnError(ProblemError):
    pass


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
        self, sets: Sequence[Sequence[Problem]], pool: Pool, plan: Plan, say: Callable[[str], None]
    ) -> None:
        problems = [problem for own in sets for problem in own]
        self._further = [min(max(_FULL_SET // len(s), 1), _MOST_FURTHER) for s in sets for _ in s]
        torch.manual_seed(plan.seed)
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.curve: list[dict[str, float]] = []
        """The mean effort on the held-out problems, after so many `updates`."""
        self.baseline: dict[str, float] = {}
        """The heuristic's effort on them."""
        self.identity = asdict(plan) | identity_of(problems, pool)
        if not len(pool):
            raise ProblemError("there are no theorems to choose among")
        self._problems, self._pool, self._plan, self._say = problems, pool, plan, say
        self._learner = Learner(pool, Reward(plan.alpha, plan.sigma), device)
        self._memory = Memory()
        self._lessons: list[tuple[int, Lesson]] = []
        """Each with the index of its problem."""
        self._updates = 0

    def run(self, checkpoint: Path) -> QNetwork:
        learner = self._learner
        parts = {name: getattr(learner, name) for name in ("network", "target", "optimizer")}
        parts |= {"memory": self._memory, "progress": self}
        run_rounds(self._rounds(), checkpoint, self.identity, parts, self._say)
        return learner.network

    def _rounds(self) -> Iterator[Round]:
        phases = (
            (self._fill, len(self._problems), _PROBLEMS_A_ROUND),
            (self._begin, 1, 1),
            (self._pretrain, self._plan.pretraining_steps, _STEPS_A_ROUND),
            (self._explore, self._plan.episodes, _EPISODES_A_ROUND),
        )
        for phase, total, size in phases:
            yield from (partial(phase, span) for span in spans(total, size))

    def _fill(self, indexes: range, random: Random) -> str:
        pool = self._pool
        for index in indexes:
            for lesson in lessons_of(self._problems[index], pool, self._further[index], random):
                teacher = Demonstrator([pool.theorems[row] for row in lesson.proof])
                shown = play(lesson, pool, teacher, 2 * len(lesson.proof) + _SPARE_STEPS)
                if shown and shown[-1].tries[-1, 1] == SOLVED:
                    self._lessons.append((index, lesson))
                    if not self._is_held_out(index):
                        self._memory.add(shown, is_demonstration=True)
                        self._memory.add(self._play(lesson, HeuristicPolicy()))
        done = f"{indexes.stop}/{len(self._problems)}"
        return f"filling: {done} problems, {len(self._lessons)} lessons"

    def _begin(self, _: range, random: Random) -> str:
        if not self._memory.demonstrations:
            raise NothingToLearnError(
                "no problem is solved by applying a theorem, so none can teach"
            )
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
        lessons = [own for index, own in self._lessons if not self._is_held_out(index)]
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
        return (index + 1) % max(_HELD_OUT_SHARE, len(self._problems) // _MOST_HELD_OUT) == 0

    def _checked(self) -> str:
        self.curve.append(self._measure(Agent(self._learner.network)) | {"updates": self._updates})
        return _effort_text(self.curve[-1])

    def _measure(self, policy: Policy) -> dict[str, float]:
        """A set too small to spare any problem is measured on itself."""
        held_out = [own for index, own in self._lessons if self._is_held_out(index)]
        runs = [effort(own, self._pool, policy) for own in held_out or dict(self._lessons).values()]
        applications, tried = map(fmean, zip(*runs, strict=True))
        return {"applications": applications, "tried": tried}

    def state_dict(self) -> dict[str, Any]:
        lessons = [(index, (own.problem.target, *own[1:])) for index, own in self._lessons]
        encoded = json.dumps(Codec().encode(lessons))
        return {"lessons": encoded, "curve": self.curve, "baseline": self.baseline}

    def load_state_dict(self, progress: dict[str, Any]) -> None:
        self.curve, self.baseline = progress["curve"], progress["baseline"]
        self._updates = int(self.curve[-1]["updates"]) if self.curve else 0
        for index, (target, *rest) in Codec().decode(json.loads(progress["lessons"])):
            problem = self._problems[index]
            if target != problem.target:
                problem = replace(problem, target=target, parameters=())
            self._lessons.append((index, Lesson(problem, *rest)))


def _effort_text(mean: dict[str, float]) -> str:
    return f"{mean['applications']:.2f} applications, {mean['tried']:.1f} tried"
