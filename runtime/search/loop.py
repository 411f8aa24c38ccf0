"""The solving loop: a policy picks, a theorem fires, algebra follows, until the target is known."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from hgrdsl.runtime.errors import ArgumentError
from hgrdsl.runtime.hologram.figures import points_of
from hgrdsl.runtime.inference.root_choice import choose_case
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.matching.guards import reached
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.search.policy import SPECIAL_MEASURES, Policy, Situation
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.search.stuck_report import is_adrift

CONSTRUCTION_BUDGET = 10_000
"""The work that may follow the first construction: about a quarter of a second's."""


def advance(state: State, policy: Policy) -> bool:
    """Learns one thing more, and says whether there was anything left to learn."""
    hologram = state.hologram

    def any_applies(theorems: Sequence[Theorem]) -> bool:
        ranked = policy.rank(Situation(hologram, theorems, state.applied)) if theorems else ()
        if applied := any(map(state.apply, _vetted(ranked, state))):
            hologram.deadline.count_step()
        return applied

    start = state.work_at_first_construction
    if start is not None and hologram.deadline.work - start > CONSTRUCTION_BUDGET:
        return False
    if any_applies(state.affordable()):
        return True
    hologram.deadline.check()
    if hologram.algebra.deepen():
        hologram.settle()
        return True
    if state.widen():
        return True
    if choose_case(hologram):
        hologram.settle()
        return True
    if not hologram.close_calls:
        hologram.close_calls = True
        return True
    if start is None:
        state.work_at_first_construction = hologram.deadline.work
    return any_applies(state.pool.constructions)


def _vetted(ranked: object, state: State) -> Iterator[Theorem]:
    """A ranking that never ends is cut off, long after it could have named every theorem."""
    if not isinstance(ranked, Iterable):
        raise ArgumentError(f"a policy's `rank` must give theorems, and gave {ranked!r}")
    for theorem in islice(ranked, 20 * len(state.pool)):
        if not isinstance(theorem, Theorem):
            raise ArgumentError(f"a policy's `rank` must give theorems, and gave {theorem!r}")
        yield theorem


def run(state: State, policy: Policy) -> None:
    """Goes on until the target is reached or nothing more follows."""
    if is_adrift(state.hologram):
        return
    while reached(state.hologram) is None and advance(state, policy):
        pass


def look_for_clashes(state: State, proof: Proof) -> None:
    """Tries once more, on the proof's own points, the property theorems that could overturn it."""
    points, meanings = proof.points(), state.hologram.quantities.meanings
    unspoken = SPECIAL_MEASURES - {meanings[variable].kind for variable in proof.measures}
    for theorem in sorted(state.viable(), key=lambda theorem: theorem.cost):
        rival = not theorem.proving and theorem.cost <= proof.cost
        if theorem.only_bounds or (rival and unspoken.isdisjoint(theorem.measures)):
            state.apply(theorem, where=lambda match: points_of(match) <= points)
