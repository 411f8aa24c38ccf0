"""Seeks a goal with auxiliary points, in small batches, each on a fork of the closure.

A batch that misses the goal may still prove something of the problem's own points. That is kept
as a lemma, and its points are left behind, so the figure stays small while knowledge grows.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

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


class Batch(NamedTuple):
    """A choice of points that is to be made."""

    candidates: Candidates
    goal: Sequence[Atom]
    number: int
    size: int
    random: Generator

    def drawn(self) -> list[Candidate]:
        """The prover's own choice."""
        odds, draw = _MIXES[self.number % len(_MIXES)], self.candidates.drawn
        kinds = (list(Kind)[index] for index in self.random.choice(len(Kind), self.size, p=odds))
        return [found for kind in kinds if (found := draw(kind) or draw(Kind.ANY))]


class Guide:
    """Makes the search's choices. These are the prover's own."""

    def points(self, batch: Batch) -> Sequence[Candidate]:
        return batch.drawn()

    def order(self, closure: Closure, goal: Sequence[Atom], may_pause: bool) -> Iterable[Rule]:
        """All the rules that could teach, unless it `may_pause` to try some points first."""
        return closure.rules

    def reaches(self, closure: Closure, goal: Sequence[Atom], may_pause: bool = False) -> bool:
        return closure.reach(goal, lambda: self.order(closure, goal, may_pause))


def forks_of(
    base: Closure, goal: Sequence[Atom], rules: Sequence[Rule], guide: Guide, seed: int = 0
) -> Iterator[Closure | None]:
    """For each batch, a closure that has reached the goal, or else `None`."""
    random = np.random.default_rng(seed)

    def grown(candidates: Candidates, number: int, size: int) -> tuple[Closure, bool]:
        chosen = guide.points(Batch(candidates, goal, number, size, random)) if candidates else ()
        if not chosen:
            return candidates.closure, False
        fork = with_points(candidates.closure, chosen)
        fork.count_application()
        return fork, guide.reaches(fork, goal)

    candidates = Candidates(base, rules, random)
    for number in count(1):
        fork, is_reached = grown(candidates, number, _BATCH)
        if fork is base:
            yield base if guide.reaches(base, goal) else None
            return
        if not is_reached and number > _FLAT_BATCHES and number % _BUILDING_EVERY == 0:
            added = range(len(base.knowledge.figure), len(fork.knowledge.figure))
            fork, is_reached = grown(Candidates(fork, rules, random, added), number, _BATCH - 2)
        if is_reached:
            yield fork
            continue
        applied, has_learnt = len(base.applied), _learn(base, fork)
        yield base if (has_learnt or number == 1) and guide.reaches(base, goal) else None
        if has_learnt or len(base.applied) > applied:
            candidates = Candidates(base, rules, random)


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
