"""The solving loop: a policy picks, a theorem fires, algebra follows, until the target is known."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from hgrdsl.runtime.errors import ArgumentError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.root_choice import choose_root
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.vocabulary import specialized_measures
from hgrdsl.runtime.primitives.values import points_of
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.proofs.trace import Trace
from hgrdsl.runtime.search.policy import (
    HeuristicPolicy,
    Policy,
    Situation,
    StructuralPolicy,
    structural_order,
)
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.thresholds.budgets import GRACE_SECONDS, Pause


def advance(state: State, policy: Policy) -> bool:
    """Learns one thing more, and says whether there was anything left to learn."""
    hologram = state.hologram

    def any_applies(theorems: Sequence[Theorem], early: Sequence[Theorem] = ()) -> bool:
        situation = Situation(state.goal, state.view, theorems, state.applied, early)
        ranked = policy.rank(situation) if theorems else ()
        if applied := any(map(state.apply, _vetted(ranked, state))):
            state.deadline.count_step()
        return applied

    if state.is_over_budget:
        return False
    if any_applies(state.affordable(), state.pool.constructions_of_points):
        return True
    state.deadline.check()
    if hologram.algebra.deepen():
        hologram.settle()
        return True
    if state.focus.widen():
        return True
    if choose_root(hologram):
        hologram.settle()
        return True
    return state.view.allow_close_calls() or any(map(any_applies, state.constructions()))


def permitted(setup: Setup, policy: Policy, theorems: tuple[Theorem, ...]) -> Collection[Theorem]:
    """Those of another method's that a policy ranks. It is asked once, and its order is unused."""
    if type(policy) is HeuristicPolicy:  # it ranks them all, so no hologram need be built
        return theorems
    state = State(setup)
    ranked = {*_vetted(policy.rank(Situation(state.goal, state.view, theorems, ())), state)}
    return [theorem for theorem in theorems if theorem in ranked]


def _vetted(ranked: object, state: State) -> Iterator[Theorem]:
    """A ranking that never ends is cut off, long after it could have named every theorem."""
    if not isinstance(ranked, Iterable):
        raise ArgumentError(f"a policy's `rank` must give theorems, and gave {ranked!r}")
    for theorem in islice(ranked, 20 * len(state.pool)):
        if not isinstance(theorem, Theorem):
            raise ArgumentError(f"a policy's `rank` must give theorems, and gave {theorem!r}")
        yield theorem


def run(state: State, policy: Policy, pause: Pause | None = None) -> bool:
    """Goes on until the target is reached or nothing more follows, and says if it got that far."""
    if state.goal.is_unconstrained():
        return True
    start = state.deadline.work
    while state.goal.reached() is None:
        if pause and (
            len(state.applied) == pause.applications or state.deadline.work - start > pause.work
        ):
            return False
        if not advance(state, policy):
            break
    return True


def finish(state: State, exhaustive: bool = False) -> Trace:
    """Ends a search. If it has an answer, it looks once for a clash that would overturn it.

    With `exhaustive` it goes on looking until there is a clash, or nothing more follows.
    """
    applications, tried, conclusion = len(state.applied), state.tried, state.goal.reached()
    proof = Proof(state.hologram, conclusion) if conclusion else None
    if proof:
        state.deadline.allow_grace(GRACE_SECONDS)
        _look_for_clashes(state, proof, everywhere=exhaustive)
        while exhaustive and not state.hologram.clashes() and advance(state, StructuralPolicy()):
            pass
    spent = state.budgets_spent()
    return Trace(state.setup, state.goal, state.firings, proof, applications, tried, spent)


def _look_for_clashes(state: State, proof: Proof, everywhere: bool) -> None:
    """Tries the property theorems that are no deeper than the proof, on its own points.

    Bounds are tried on whatever shares two points with it.
    """
    points, meanings = proof.points(), state.hologram.quantities.meanings
    unspoken = specialized_measures() - {meanings[variable].kind for variable in proof.measures}
    depth = proof.depth
    outside = set() if everywhere else {*range(len(state.hologram.names))} - points
    rivals = (t for t in state.viable() if not (t.proving or t.is_cued) and t.depth <= depth)
    tried = {*rivals, *(theorem for theorem in state.viable() if theorem.only_bounds)}
    for theorem in sorted(tried, key=structural_order):
        if theorem.only_bounds:
            state.apply(theorem, where=lambda row: everywhere or len(points_of(row) & points) > 1)
        elif unspoken.isdisjoint(theorem.measures):
            state.apply(theorem, lambda row: outside.isdisjoint(points_of(row)), avoiding=outside)
