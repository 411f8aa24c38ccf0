"""Runs a training in rounds.

Each has a seed of its own and ends in a checkpoint, so a run that is taken up again gives just what
an unbroken one would.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import torch

from hgrdsl.checkpoints import load_checkpoint, save_checkpoint
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.theorem import Pool, Theorem

Round: TypeAlias = Callable[[Random], str]
"""It gives a report."""


def run_rounds(
    rounds: Iterable[Round],
    checkpoint: Path,
    identity: Mapping[str, Any],
    parts: Mapping[str, Any],
    say: Callable[[str], None],
) -> None:
    """`identity` has the `seed`. Each of the parts has a `state_dict`."""
    if done := load_checkpoint(checkpoint, identity, parts).get("rounds", 0):
        say(f"going on from {checkpoint.name}, after {done} rounds")
    for number, go_through in enumerate(rounds, 1):
        if number > done:
            random = Random(f"{identity['seed']} {number}")
            torch.manual_seed(random.getrandbits(32))
            report = go_through(random)
            save_checkpoint(checkpoint, identity, parts, {"rounds": number})
            say(report)


def spans(total: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, total)) for start in range(0, total, size))


def identity_of(problems: Sequence[Problem], pool: Pool) -> dict[str, str]:
    return {
        "problems": _digest([([g.statement for g in p.givens], p.target) for p in problems]),
        "theorems": _digest(list(map(_statements_of, pool))),
    }


def _statements_of(theorem: Theorem) -> tuple[object, ...]:
    """Only terms are written alike in every process."""
    blocks = theorem.premises, theorem.constraints, theorem.visual, theorem.expansion
    return theorem.name, theorem.cost, *blocks, [own.statement for own in theorem.templates]


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]
