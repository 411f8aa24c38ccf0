"""The solving loop: a policy picks, a theorem fires, algebra follows, until the target is known."""

from collections.abc import Sequence

from hgrdsl.runtime.cases import choose_case
from hgrdsl.runtime.constraints import reached
from hgrdsl.runtime.policy import Policy, Situation
from hgrdsl.runtime.proofs.trace import Proof
from hgrdsl.runtime.state import State
from hgrdsl.runtime.theorem import Theorem


def advance(state: State, policy: Policy) -> bool:
    """Learns one thing more, and says whether there was anything left to learn."""
    hologram = state.hologram

    def any_applies(theorems: Sequence[Theorem]) -> bool:
        ranked = policy.rank(Situation(hologram, theorems, state.applied)) if theorems else ()
        return any(map(state.apply, ranked))

    if any_applies(state.plain):
        return True
    hologram.deadline.check()
    if hologram.algebra.deepen() or choose_case(hologram):
        hologram.settle()
        return True
    if not hologram.close_calls:
        hologram.close_calls = True
        return True
    return any_applies(state.pool.constructions)


def run(state: State, policy: Policy) -> None:
    """Goes on until the target is reached or nothing more follows."""
    while reached(state.hologram) is None and advance(state, policy):
        pass


def look_for_clashes(state: State, proof: Proof) -> None:
    """Tries once more, on the proof's own points, the property theorems that could overturn it."""
    points = proof.points()
    for theorem in sorted(state.plain, key=lambda theorem: theorem.cost):
        if theorem.only_bounds or (not theorem.proving and theorem.cost <= proof.cost):
            state.apply(theorem, within=points)
