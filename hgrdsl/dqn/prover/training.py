"""Trains the prover's network: study the given problems, then generated ones, then fit."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from hgrdsl.checkpoints import packed, unpacked
from hgrdsl.dqn.network import descriptions
from hgrdsl.dqn.prover.demonstrations import Choice, Choices, demonstrated
from hgrdsl.dqn.prover.network import ProverNetwork, Scorer
from hgrdsl.dqn.prover.puzzles import Puzzle, puzzle_of, variation_of
from hgrdsl.dqn.rounds import Round, identity_of, run_rounds, spans
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool

_FIGURES_OF_A_PROBLEM = 4
_PROBLEMS_A_ROUND, _PUZZLES_A_ROUND = 150, 1000
_PASSES = 12
_BATCH = 32
_RATE = 3e-3
_DECAY = 0.3
_GIVEN_SHARE = 0.25
"""Of each batch, from the given problems and not the generated ones."""


class _Shelves:
    """The choices that have been shown, for each scorer and each source."""

    def __init__(self) -> None:
        self.of: dict[str, list[Choice]] = {
            f"{source} {scorer}": []
            for source in ("given", "generated")
            for scorer in Choices._fields
        }

    def add(self, source: str, choices: Choices) -> None:
        for scorer, own in choices._asdict().items():
            self.of[f"{source} {scorer}"] += own

    def __str__(self) -> str:
        return ", ".join(f"{len(own)} choices of {name}" for name, own in self.of.items())

    def state_dict(self) -> dict[str, Any]:
        return {name: packed(own) for name, own in self.of.items()}

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.of = {name: list(map(Choice._make, unpacked(own))) for name, own in saved.items()}


class ProverTraining:
    def __init__(
        self,
        problems: Sequence[Problem],
        pool: Pool,
        seed: int,
        puzzles: int,
        say: Callable[[str], None],
    ) -> None:
        torch.manual_seed(seed)
        self.identity = {"seed": seed, "figures": puzzles} | identity_of(problems, pool)
        self._problems, self._pool, self._count, self._say = problems, pool, puzzles, say
        self._network, self._shelves = ProverNetwork(), _Shelves()

    def run(self, checkpoint: Path) -> ProverNetwork | None:
        """`None` if the problems show no choice of a point, or none of a theorem."""
        parts = {"network": self._network, "choices": self._shelves}
        run_rounds(self._rounds(), checkpoint, self.identity, parts, self._say)
        return self._network if all(map(self._shown, Choices._fields)) else None

    def _rounds(self) -> Iterator[Round]:
        studies = _FIGURES_OF_A_PROBLEM * len(self._problems)
        yield from (partial(self._study, span) for span in spans(studies, _PROBLEMS_A_ROUND))
        yield from (partial(self._generate, span) for span in spans(self._count, _PUZZLES_A_ROUND))
        yield from (partial(self._fit, scorer) for scorer in Choices._fields)

    def _study(self, numbers: range, seeds: Random) -> str:
        random = np.random.default_rng(seeds.getrandbits(64))
        for figure, index in (divmod(number, len(self._problems)) for number in numbers):
            if puzzle := self._puzzle(self._problems[index], figure):
                self._shelves.add("given", demonstrated(puzzle, self._pool, random))
        return f"prover: {numbers.stop} figures of the problems; {self._shelves}"

    def _generate(self, numbers: range, seeds: Random) -> str:
        random = np.random.default_rng(seeds.getrandbits(64))
        for index in random.integers(len(self._stock), size=len(numbers)) if self._stock else ():
            with suppress(HgrError):
                puzzle = variation_of(self._stock[index], self._pool, random)
                self._shelves.add("generated", demonstrated(puzzle, self._pool, random))
        return f"prover: {numbers.stop}/{self._count} generated figures; {self._shelves}"

    @cached_property
    def _stock(self) -> list[Puzzle]:
        return [puzzle for problem in self._problems if (puzzle := self._puzzle(problem, 0))]

    def _puzzle(self, problem: Problem, figure: int) -> Puzzle | None:
        with suppress(HgrError):
            return puzzle_of(problem, self._pool, figure)
        return None

    def _shown(self, name: str) -> list[tuple[list[Choice], float]]:
        shares = {"given": _GIVEN_SHARE, "generated": 1 - _GIVEN_SHARE}
        shelves = (
            (self._shelves.of[f"{source} {name}"], share) for source, share in shares.items()
        )
        return [(shelf, share) for shelf, share in shelves if shelf]

    def _fit(self, name: str, seeds: Random) -> str:
        if not (shelves := self._shown(name)):
            return f"prover: there was no choice of {name} to learn from"
        scorer: Scorer = getattr(self._network, name).train()
        random, theorems = (
            np.random.default_rng(seeds.getrandbits(64)),
            descriptions(self._pool.on_any_points),
        )
        optimizer = torch.optim.AdamW(scorer.parameters(), _RATE, weight_decay=_DECAY, fused=True)
        steps, losses = math.ceil(_PASSES * sum(len(own) for own, _ in shelves) / _BATCH), []
        for step in range(steps):
            optimizer.param_groups[0]["lr"] = _RATE * min((step + 1) / 50, 1 - step / steps)
            codes = scorer.encode_theorems(*theorems)
            loss = _missed(scorer, codes, _sample(shelves, random)).mean()
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            losses.append(loss.item())
        return f"prover: {steps} updates on {name}, loss {fmean(losses[-100:]):.3f}"


def _sample(shelves: Sequence[tuple[list[Choice], float]], random: Generator) -> list[Choice]:
    return [
        shelf[index]
        for shelf, share in shelves
        for index in random.integers(len(shelf), size=round(share * _BATCH))
    ]


def _missed(scorer: Scorer, codes: Tensor, choices: Sequence[Choice]) -> Tensor:
    """For each choice, minus the log of the chance that a draw by the scores is right."""
    features, theorems, is_right, weights = (
        torch.from_numpy(np.concatenate(column)) for column in zip(*choices, strict=True)
    )
    scores = scorer(features.float(), codes.index_select(0, theorems)) + weights.float().log()
    sizes = [len(choice.weights) for choice in choices]
    every, right = (
        pad_sequence(list(torch.split(own, sizes)), True, -math.inf).logsumexp(1)
        for own in (scores, scores.masked_fill(~is_right, -math.inf))
    )
    return every - right
