"""Makes the proof that a solution shows: minimized, put in order, and checked by a replay."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from hgrdsl.runtime.errors import OutOfTimeError, ReplayError
from hgrdsl.runtime.inference.firing import Firing
from hgrdsl.runtime.inference.root_choice import Chosen
from hgrdsl.runtime.ir.terms import head_of
from hgrdsl.runtime.proofs.choices import Choices
from hgrdsl.runtime.proofs.linearization import Linearization, Work, work_in
from hgrdsl.runtime.proofs.minimizing import shortened
from hgrdsl.runtime.proofs.narration import Narrator
from hgrdsl.runtime.proofs.ordering import in_reading_order
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.proofs.replay import Replay
from hgrdsl.runtime.proofs.script import script
from hgrdsl.runtime.proofs.trace import Trace


@dataclass(frozen=True)
class Checked:
    """A replay that has reached the target."""

    replay: Replay
    proof: Proof

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.proof, self.replay.forced)


@dataclass(frozen=True)
class Explanation(Checked):
    narrator: Narrator
    pruned: bool = True


def explain(trace: Trace) -> Explanation | None:
    """It makes as few of the run's assumptions as it can."""
    assert trace.proof is not None
    return _Explainer(trace, trace.proof).explanation()


def plainly_checked(trace: Trace) -> Checked | None:
    """The run's own proof, replayed but not told, if it has no case or assumption to list.

    `explain` then finds a proof that has none either, so the verdict need not wait for it.
    """
    assert trace.proof is not None
    return _Explainer(trace, trace.proof).plainly_checked()


class _Explainer:
    def __init__(self, trace: Trace, proof: Proof) -> None:
        self._trace, self._proof = trace, proof
        hologram = trace.goal.hologram
        given = [n for p, n in enumerate(hologram.names) if p not in hologram.constructed]
        self._names = given if trace.setup.host_names is None else None
        self._roots = [root.explanation for root in proof.reasons_of(Chosen)]

    def explanation(self) -> Explanation | None:
        found = self._shortest()
        if (found and found.choices.are_plain) or not self._seems_plain:
            return found
        work = work_in(self._proof.reasons)
        own = self._replayed(_in_run_order(work), work, ())
        return own if own and own.choices.are_plain else found

    def plainly_checked(self) -> Checked | None:
        if not self._seems_plain:
            return None
        work = work_in(self._proof.reasons)
        moves, located = script(_in_run_order(work), work, False, self._names)
        replay = Replay(self._trace.setup, located, (), exact=False)
        with suppress(ReplayError):
            for move in moves:
                replay.conclude(move, replay.justify(move))
            checked = Checked(replay, replay.finish())
            return checked if checked.choices.are_plain and self._agrees(replay) else None
        return None

    @property
    def _seems_plain(self) -> bool:
        return not self._trace.setup.assumptions and Choices(self._proof).are_plain

    def _agrees(self, replay: Replay) -> bool:
        answer = self._trace.goal.answer()
        return answer is None or math.isclose(answer, replay.goal.answer() or 0)

    def _shortest(self) -> Explanation | None:
        trace, equations = self._trace, Linearization(self._trace.goal.hologram)
        for work in self._proposals(equations):
            for assumed in self._assumptions():
                if found := self._replayed(in_reading_order(work, equations), work, assumed):
                    return self._tightened(found, work, assumed)
        return self._with_line_merges(equations) or self._whole_run(trace.firings)

    def _proposals(self, equations: Linearization) -> Iterator[Work]:
        target, own = self._trace.goal.variable, work_in(self._proof.reasons)
        if target is not None and len(own) > 2:
            yield from filter(None, [shortened(equations, self._proof, target)])
        yield own

    def _assumptions(self) -> Iterator[Sequence[str]]:
        """Those that the proof's reasons name, and then all that the run made."""
        made, problem = self._trace.setup.assumptions, self._trace.setup.problem
        named = [text for text in made if any(g.assumption == text for g in self._proof.givens)]
        yield named
        if len(named) < len(made):
            unseen = {
                g.assumption for g in problem.givens if g.doubt or head_of(g.statement) == "between"
            }
            yield [text for text in made if text in named or text in unseen]
            yield made

    def _with_line_merges(self, equations: Linearization) -> Explanation | None:
        """A point that a theorem puts on a line decides which angles are one.

        That is a matter of names, so no reason records it. Each such step is put back, in the run's
        own order, and then left out again if the replay can do without it.
        """
        equations.prefer({})
        own = work_in(self._proof.reasons)
        merges = [f for f in self._trace.firings if f.theorem.merges_lines]

        def attempt(kept: Iterable[Firing], assumed: Sequence[str]) -> Explanation | None:
            work = own.union(*map(equations.work_for, kept))
            return self._replayed(_in_run_order(work), work, assumed)

        for assumed in self._assumptions():
            if found := attempt(merges, assumed):
                with suppress(OutOfTimeError):
                    for firing in [f for f in reversed(merges) if f not in own]:
                        fewer = [other for other in merges if other is not firing]
                        if shorter := attempt(fewer, assumed):
                            found, merges = shorter, fewer
                return found
        return None

    def _whole_run(self, firings: Sequence[Firing]) -> Explanation | None:
        work = work_in(item for firing in firings for item in (firing, *firing.conclusions))
        for assumed in self._assumptions():
            if found := self._replayed(firings, work, assumed):
                tightened = self._tightened(found, work, assumed)
                return replace(found, pruned=False) if tightened is found else tightened
        return None

    def _tightened(self, found: Explanation, work: Work, assumed: Sequence[str]) -> Explanation:
        """Without the steps that the replay did not use, if that works and there is time."""
        needed = work_in(found.proof.reasons)
        if len(needed) == len(work):
            return found
        with suppress(OutOfTimeError):
            ordered = in_reading_order(needed, Linearization(found.proof.hologram))
            return self._replayed(ordered, needed, assumed) or found
        return found

    def _replayed(
        self, firings: Sequence[Firing], work: Work, assumed: Sequence[str]
    ) -> Explanation | None:
        for chooses in dict.fromkeys((bool(self._roots), False)):
            moves, located = script(firings, work, chooses, self._names)
            replay = Replay(self._trace.setup.assuming(assumed), located, self._roots, exact=False)
            narrator = Narrator(replay)
            with suppress(ReplayError):
                for move in moves:
                    narrator.take(move)
                proof = replay.finish()
                if self._agrees(replay):
                    return Explanation(replay, proof, narrator)
        return None


def _in_run_order(work: Work) -> list[Firing]:
    return sorted((item for item in work if isinstance(item, Firing)), key=lambda f: f.order)
