"""Finds a theorem's instances by running its plan, doing only the work that a change calls for.

The first poll runs the plan's cheapest route in full. Later polls follow each table's new rows
along the route that starts at that table, and wake the partial matches held back by a constraint
whose variables have changed. Together these find what a fresh matcher would.
"""

from collections.abc import Callable, Set
from typing import NamedTuple
from weakref import finalize

from hgrdsl.runtime.hologram.entailment import ANYTHING, NONLINEAR
from hgrdsl.runtime.hologram.table import picker
from hgrdsl.runtime.ir.plan import Lookup, Plan, Route
from hgrdsl.runtime.matching.operators import Holder, Operator, specialised
from hgrdsl.runtime.matching.view import View
from hgrdsl.runtime.primitives.values import Row

_BATCH = 512


class Matcher:
    def __init__(self, plan: Plan, view: View) -> None:
        self._plan = plan
        self._view = view
        self._found: set[Row] = set()
        self._pipelines: dict[int, _Pipeline] = {}
        self._rows_read: list[int] = []
        self._changes_read = 0
        self._version = self._tables_version = self._nonlinear_version = self._epoch = -1

    def poll(self, avoiding: Set[int] = frozenset()) -> list[Row]:
        """The matches that no earlier poll has returned, as values for the plan's names.

        Some of those on the points that it is `avoiding` are passed over, for good.
        """
        view, routes = self._view, self._plan.routes
        if self._version == (version := view.version):
            return []
        self._version = version
        if self._epoch != (epoch := view.tables.epoch):
            self._epoch, self._pipelines, self._rows_read = epoch, {}, []
        tables: list[list[Row]] = []
        if self._tables_version != (tables_version := view.tables_version):
            self._tables_version = tables_version
            for route in routes:
                tables.append(view.tables.table(route.first.table).rows)
                if not tables[-1]:
                    return []

        holding = [pipeline for pipeline in self._pipelines.values() if pipeline.holding]
        if not holding and not tables:
            return []
        changed = self._changed(bool(holding))
        matches = [match for pipeline in holding for match in pipeline.wake(changed, avoiding)]
        starts = self._rows_read or [0]
        self._rows_read = [len(rows) for rows in tables] or self._rows_read
        for index, (start, rows) in enumerate(zip(starts, tables, strict=False)):
            if start < len(rows):
                if index not in self._pipelines:
                    self._pipelines[index] = _Pipeline(
                        _program_of(routes[index], self._plan.names), view
                    )
                matches += self._pipelines[index].run(rows[start:], avoiding)
        if not matches:
            return matches
        new = [match for match in dict.fromkeys(matches) if match not in self._found]
        self._found.update(new)
        return new

    def _changed(self, is_wanted: bool) -> set[int]:
        algebra = self._view.hologram.algebra
        changed = {ANYTHING}
        if is_wanted:
            changed.update(algebra.changes[self._changes_read :])
        if self._nonlinear_version != algebra.nonlinear_version:
            changed.add(NONLINEAR)
        self._changes_read = len(algebra.changes)
        self._nonlinear_version = algebra.nonlinear_version
        return changed


class _Program(NamedTuple):
    """A route, with all that does not depend on the problem worked out."""

    stages: list[Operator | Callable[[], Holder]]
    match_in: Callable[[Row], Row]


_programs: dict[int, _Program] = {}
"""By the identity of the route, which is slow to hash."""


def _program_of(route: Route, names: tuple[str, ...]) -> _Program:
    if (program := _programs.get(id(route))) is None:
        stages, bound = [], route.first.names
        for step in route.rest:
            stages.append(specialised(step, bound))
            if isinstance(step, Lookup):
                bound += tuple(name for name in step.names if name not in bound)
        program = _programs[id(route)] = _Program(stages, picker(tuple(map(bound.index, names))))
        finalize(route, _programs.pop, id(route), None).atexit = False
    return program


class _Pipeline:
    def __init__(self, program: _Program, view: View) -> None:
        self._view, self._match_in = view, program.match_in
        self._stages = program.stages.copy()
        """A holder is made when a partial match first reaches it, which few do."""
        self.holding: list[tuple[int, Holder]] = []
        """Last first, with their places."""

    def run(self, partials: list[Row], avoiding: Set[int], start: int = 0) -> list[Row]:
        view, stages = self._view, self._stages
        view.deadline.check()
        for position in range(start, len(stages)):
            if len(partials) > _BATCH:
                batches = (partials[i : i + _BATCH] for i in range(0, len(partials), _BATCH))
                return [match for batch in batches for match in self.run(batch, avoiding, position)]
            if avoiding:
                partials = list(filter(avoiding.isdisjoint, partials))
            if not partials:
                return []
            if not isinstance(stage := stages[position], Operator):
                stage = stages[position] = holder = stage()
                self.holding.insert(0, (position, holder))
            partials = stage.feed(partials, view)
        return list(map(self._match_in, partials))

    def wake(self, changed: Set[int], avoiding: Set[int]) -> list[Row]:
        matches = []
        for position, holder in self.holding.copy():
            if woken := holder.wake(changed, self._view):
                matches += self.run(woken, avoiding, position + 1)
        return matches
