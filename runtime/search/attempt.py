"""One search, from a setup to its outcome. It may be paused on the way."""

from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.root_choice import supposition
from hgrdsl.runtime.proofs.trace import Trace
from hgrdsl.runtime.results.result import Status
from hgrdsl.runtime.search import loop
from hgrdsl.runtime.search.outcome import Outcome, cut_short, judge, reconciled
from hgrdsl.runtime.search.policy import Policy
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.thresholds.budgets import MOST_NESTED_ROOT_CHOICES, Pause


class Attempt:
    trace: Trace
    """Set once there is an outcome."""

    def __init__(
        self,
        setup: Setup,
        policy: Policy,
        exhaustive: bool = False,
        roots: tuple[int, ...] = (),
        start: State | None = None,
    ) -> None:
        """At each open choice it takes the next of `roots`. `exhaustive` is as in `loop.finish`."""
        self._policy, self._exhaustive, self._roots = policy, exhaustive, roots
        self.state = start.forked(setup.deadline) if start else State(setup)
        self.state.focus.narrow(self.state.goal)
        self._has_ended = False

    def ends_within(self, pause: Pause) -> bool:
        self._has_ended = loop.run(self.state, self._policy, pause)
        return self._has_ended

    def outcome(self, tells_later: bool = False) -> Outcome:
        state, policy, roots = self.state, self._policy, self._roots
        hologram, algebra = state.hologram, state.hologram.algebra
        if not self._has_ended:
            loop.run(state, policy)
        for index in roots:
            for fork in algebra.open_forks()[:1]:
                value = fork.values[index]
                algebra.choose(fork, value, supposition(hologram, fork, value))
                hologram.settle()
                loop.run(state, policy)
        self.trace = loop.finish(state, self._exhaustive)
        outcome, forks = judge(self.trace, tells_later), algebra.open_forks()
        undecided = outcome.result.status is Status.STUCK and not outcome.is_disproved
        if not undecided or self.trace.proof or not forks:
            return outcome
        if len(roots) == MOST_NESTED_ROOT_CHOICES:
            return cut_short(outcome, "nested choices of root")
        branches = [
            Attempt(state.setup, policy, self._exhaustive, (*roots, index)).outcome()
            for index in range(len(forks[0].values))
        ]
        return reconciled(outcome, branches)
