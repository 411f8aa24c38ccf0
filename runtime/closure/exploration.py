"""Seeks a goal with auxiliary points, in small batches, each on a fork of the closure.

A batch that misses the goal may still prove something of the problem's own points. That is kept
as a lemma, and its points are left behind, so the figure stays small while knowledge grows.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from hgrdsl.runtime.closure.atoms import Atom
from hgrdsl.runtime.closure.auxiliary import Candidate, Candidates, Kind
from hgrdsl.runtime.closure.rules import Rule
from hgrdsl.runtime.closure.saturation import Closure

_BATCH = 8
_FLAT_BATCHES = 12
_BUILDING_EVERY = 3
"""After the flat batches, every so many are followed by one that builds on their points."""
_MIXES = ((0.1, 0.8, 0.1), (0.0, 0.6, 0.4), (0.1, 0.9, 0.0), (0.5, 0.5, 0.0))
"""Batches take turns at these odds for each `Kind`."""


class Lemma(NamedTuple):
    """The reason for a fact that was proved on a fork."""

    fork: Closure


def forks_of(
    base: Closure, goal: Sequence[Atom], rules: Sequence[Rule]
) -> Iterator[Closure | None]:
    """For each batch, a closure that has reached the goal, or else `None`. It is seeded."""
    random = np.random.default_rng(0)

    def grown(
        closure: Closure, candidates: Candidates, size: int, odds: Sequence[float]
    ) -> Closure:
        kinds = (list(Kind)[index] for index in random.choice(len(Kind), size, p=odds))
        drawn = (candidates.drawn(kind) or candidates.drawn(Kind.ANY) for kind in kinds)
        return with_points(closure, [candidate for candidate in drawn if candidate])

    candidates = Candidates(base, rules, random)
    for number in count(1) if candidates else ():
        odds = _MIXES[number % len(_MIXES)]
        fork = grown(base, candidates, _BATCH, odds)
        is_reached = fork.reach(goal)
        if not is_reached and number > _FLAT_BATCHES and number % _BUILDING_EVERY == 0:
            added = range(len(base.knowledge.figure), len(fork.knowledge.figure))
            fork = grown(fork, Candidates(fork, rules, random, added), _BATCH - 2, odds)
            is_reached = fork.reach(goal)
        if is_reached:
            yield fork
        elif _learn(base, fork):
            yield base if base.reach(goal) else None
            candidates = Candidates(base, rules, random)
        else:
            yield None


def with_points(closure: Closure, candidates: Sequence[Candidate]) -> Closure:
    """Of candidates for one place, the first is taken."""
    figure, taken = closure.knowledge.figure, list[Candidate]()
    for candidate in candidates:
        if all(abs(candidate.position - other.position) > 1e-3 * figure.span for other in taken):
            taken.append(candidate)
    numbered = list(enumerate(taken, len(figure)))
    fork = closure.fork({str(number): candidate.position for number, candidate in numbered})
    for number, (rule, points, _) in numbered:
        fork.fire(rule, {**points, rule.theorem.constructed[0]: number})
    return fork


def _learn(base: Closure, fork: Closure) -> bool:
    has_learnt = False
    for atom in list(base.missed(fork.knowledge)):
        if not base.knowledge.holds(atom):
            has_learnt |= base.knowledge.add(atom, Lemma(fork))
    fork.forget_instances()
    return has_learnt
