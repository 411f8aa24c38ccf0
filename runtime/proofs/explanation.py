"""Makes the proof that a solution shows: shortened, put in order, and checked by a replay."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.root_choice import Chosen
from hgrdsl.runtime.ir.terms import head_of
from hgrdsl.runtime.proofs.linearization import Linearization, Work, work_in
from hgrdsl.runtime.proofs.minimizing import shortened
from hgrdsl.runtime.proofs.narration import Narrator
from hgrdsl.runtime.proofs.ordering import in_reading_order
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.proofs.replay import Replay
from hgrdsl.runtime.proofs.script import script
from hgrdsl.runtime.proofs.trace import Trace


@dataclass(frozen=True)
class Explanation:
    """A replay that has reached the target."""

    goal: Goal
    narrator: Narrator
    proof: Proof
    assumed: Collection[str]


def explain(trace: Trace) -> Explanation | None:
    """It makes as few of the run's assumptions as it can."""
    proof, hologram, answer = trace.proof, trace.goal.hologram, trace.goal.answer()
    assert proof is not None
    names = [n for p, n in enumerate(hologram.names) if p not in hologram.constructed]
    chose = any(isinstance(reason, Chosen) for reason in proof.reasons)

    def attempt(
        work: Work, equations: Linearization, assumed: Collection[str]
    ) -> Explanation | None:
        for chooses in dict.fromkeys((chose, False)):
            moves, located = script(in_reading_order(work, equations), work, chooses, names)
            replay = Replay(trace.setup.assuming(assumed), located, proof.cases())
            narrator = Narrator(replay)
            with suppress(ReplayError):
                for move in moves:
                    narrator.take(move)
                found = Explanation(replay.goal, narrator, replay.finish(), assumed)
                if answer is None or math.isclose(answer, replay.goal.answer() or 0):
                    return found
        return None

    equations = Linearization(hologram)
    for work in _proposals(trace, proof, equations):
        for assumed in _assumptions(trace.setup, proof):
            if found := attempt(work, equations, assumed):
                needed = work_in(found.proof.reasons)
                if len(needed) < len(work):
                    return attempt(needed, Linearization(found.proof.hologram), assumed) or found
                return found
    return None


def _proposals(trace: Trace, proof: Proof, equations: Linearization) -> Iterator[Work]:
    """From the shortest to the surest."""
    target, own = trace.goal.variable, work_in(proof.reasons)
    if target is not None and len(own) > 2 and (short := shortened(equations, proof, target)):
        yield short
    yield own
    equations.prefer({})
    # A new point on a line decides which angles are one, and no reason records that.
    ordering = (f for f in trace.firings if "between" in map(head_of, f.theorem.expansion))
    yield own.union(*map(equations.work_for, ordering))
    yield work_in(item for firing in trace.firings for item in (firing, *firing.conclusions))


def _assumptions(setup: Setup, proof: Proof) -> Iterator[Collection[str]]:
    """Those that the proof's reasons name, and then all that the run made."""
    made, problem = setup.assumptions, setup.problem
    named = [text for text in made if any(given.assumption == text for given in proof.givens)]
    yield named
    if len(named) < len(made):
        unseen = {
            g.assumption for g in problem.givens if g.doubt or head_of(g.statement) == "between"
        }
        yield [text for text in made if text in named or text in unseen]
        yield made
