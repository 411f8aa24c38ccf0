"""Where a session stands: a state that never changes, and the matches fired since."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.primitives.values import Row
from hgrdsl.runtime.search.agenda import Action, Agenda, action_at, teaches
from hgrdsl.runtime.search.state import State


class Position:
    """Firing works in place on a copy, which is made again from the record if a call breaks off."""

    def __init__(self, state: State, timeout: float | None) -> None:
        self._base, self._timeout = settled(state), timeout
        self._fired: tuple[tuple[Theorem, Row], ...] = ()
        self._live: tuple[State, Agenda] | None = None
        self._scratch: State | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Also what a copy gets, so that two sessions never share what changes."""
        return {**vars(self), "_live": None, "_scratch": None}

    @property
    def state(self) -> State:
        """Only for reading. It owes nothing to the measures that listing actions has named."""
        if self._fired:
            state = self._base.forked(Deadline(self._timeout))
            for theorem, row in self._fired:
                _fire(state, theorem, row)
            self._base, self._fired = state, ()
        return self._base

    @property
    def latest(self) -> State:
        """Only for reading. It costs nothing."""
        return self._live[0] if self._live else self.state

    def draft(self) -> State:
        return self.state.forked(Deadline(self._timeout))

    def matches(self, theorem: Theorem) -> list[Row]:
        """Matching may name new measures, so it needs a copy. One serves until that happens."""
        state, self._scratch = self._scratch or self.draft(), None
        state.deadline.restart(self._timeout)
        version = state.hologram.facts.version
        rows = Matcher(theorem.plan, state.view).poll()
        self._scratch = state if version == state.hologram.facts.version else None
        return rows

    def actions(self) -> list[Action]:
        with self._working() as (_, agenda):
            return agenda.actions()

    def listed(self, shown: object) -> Row | None:
        """The row of an action that is on the agenda now."""
        return self._live[1].row_of(shown) if self._live else None

    def fire(self, theorem: Theorem, row: Row) -> bool:
        with self._working() as (state, agenda):
            agenda.drop(theorem, row)
            if learnt := _fire(state, theorem, row):
                self._fired, self._scratch = (*self._fired, (theorem, row)), None
        return learnt

    @contextmanager
    def _working(self) -> Iterator[tuple[State, Agenda]]:
        live, self._live = self._live, None
        if live is None:
            live = (state := self.draft()), Agenda(state)
        live[0].deadline.restart(self._timeout)
        yield live
        self._live = live


def settled(state: State) -> State:
    while state.hologram.algebra.deepen():
        state.hologram.settle()
    return state


def _fire(state: State, theorem: Theorem, row: Row) -> bool:
    hologram = state.hologram
    with suppress(UndefinedError, OverflowError):
        # To name a measure or a triangle is not to learn anything.
        action = action_at(state, theorem, row)
        hologram.settle()
        if theorem.proving and not theorem.constructed and not teaches(hologram, action, set()):
            return False
    clashes = len(hologram.algebra.clashes)
    if learnt := state.fire(theorem, [row]):
        settled(state)
    return learnt or clashes != len(hologram.algebra.clashes)
