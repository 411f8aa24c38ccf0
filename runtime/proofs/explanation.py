"""Makes the proof that a solution shows: shortened, put in order, and checked by a replay."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.inference.root_choice import Chosen
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import head_of
from hgrdsl.runtime.proofs.linearization import Ledger, Work, work_in
from hgrdsl.runtime.proofs.minimizing import shortened
from hgrdsl.runtime.proofs.narration import Narrator
from hgrdsl.runtime.proofs.ordering import in_reading_order
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.proofs.replay import Replay
from hgrdsl.runtime.proofs.script import script
from hgrdsl.runtime.search.state import State


@dataclass(frozen=True)
class Explanation:
    """A replay that has reached the target."""

    narrator: Narrator
    proof: Proof
    assumed: Collection[str]


def explain(
    state: State, proof: Proof, problem: Problem, build: Callable[[Problem], Hologram]
) -> Explanation | None:
    """`problem` has all its assumptions, of which the explanation makes as few as it can."""
    answer = state.hologram.answer()
    names = [n for p, n in enumerate(state.hologram.names) if p not in state.hologram.constructed]
    chose = any(isinstance(reason, Chosen) for reason in proof.reasons)

    def attempt(work: Work, ledger: Ledger, assumed: Collection[str]) -> Explanation | None:
        for chooses in dict.fromkeys((chose, False)):
            moves, located = script(in_reading_order(work, ledger), work, chooses, names)
            replay = Replay(build(problem.assuming(assumed)), state.pool, located, proof.cases())
            narrator = Narrator(replay, state.pool)
            with suppress(ReplayError):
                for move in moves:
                    narrator.take(move)
                found = Explanation(narrator, Proof(replay.hologram, replay.finish()), assumed)
                if answer is None or math.isclose(answer, replay.hologram.answer() or 0):
                    return found
        return None

    ledger = Ledger(state.hologram)
    for work in _proposals(state, proof, ledger):
        for assumed in _assumptions(state, problem, proof):
            if found := attempt(work, ledger, assumed):
                needed = work_in(found.proof.reasons)
                if len(needed) < len(work):
                    return attempt(needed, Ledger(found.proof.hologram), assumed) or found
                return found
    return None


def _proposals(state: State, proof: Proof, ledger: Ledger) -> Iterator[Work]:
    """From the most pleasing to the surest."""
    target, own = state.hologram.target_variable, work_in(proof.reasons)
    if target is not None and len(own) > 2 and (short := shortened(ledger, proof, target)):
        yield short
    yield own
    ledger.prefer({})
    # A new point on a line decides which angles are one, and no reason records that.
    ordering = (f for f in state.firings if "between" in map(head_of, f.theorem.expansion))
    yield own.union(*map(ledger.work_for, ordering))
    yield work_in(item for firing in state.firings for item in (firing, *firing.conclusions))


def _assumptions(state: State, problem: Problem, proof: Proof) -> Iterator[Collection[str]]:
    """Those that the proof's reasons name, and then all that the run made."""
    made = state.hologram.assumptions
    named = [text for text in made if any(given.assumption == text for given in proof.givens)]
    yield named
    if len(named) < len(made):
        unseen = {
            g.assumption for g in problem.givens if g.doubt or head_of(g.statement) == "between"
        }
        yield [text for text in made if text in named or text in unseen]
        yield made
