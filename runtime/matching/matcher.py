"""Finds a theorem's instances by running its plan, doing only the work that a change calls for.

The first poll runs the plan's cheapest route in full. Later polls follow each table's new rows
along the route that starts at that table, and wake the partial matches held back by a constraint
whose variables have changed. Together these find what a fresh matcher would.
"""

from collections.abc import Set

from hgrdsl.runtime.hologram.entailment import ANYTHING, NONLINEAR
from hgrdsl.runtime.hologram.table import picker
from hgrdsl.runtime.ir.plan import Lookup, Plan, PlanStep, Route
from hgrdsl.runtime.matching.operators import Operator, make_operator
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

    def poll(self) -> list[Row]:
        """The matches that no earlier poll has returned, as values for the plan's names."""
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
        matches = [match for pipeline in holding for match in pipeline.wake(changed)]
        starts = self._rows_read or [0]
        self._rows_read = [len(rows) for rows in tables] or self._rows_read
        for index, (start, rows) in enumerate(zip(starts, tables, strict=False)):
            if start < len(rows):
                if index not in self._pipelines:
                    self._pipelines[index] = _Pipeline(routes[index], self._plan.names, view)
                matches += self._pipelines[index].run(rows[start:])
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


class _Pipeline:
    def __init__(self, route: Route, names: tuple[str, ...], view: View) -> None:
        self._view = view
        self._route = route
        self._names = names
        self._bound = route.first.names
        self._operators: list[Operator] = []
        """Each is made when a partial match first reaches it, which few do."""
        self.holding: list[tuple[int, Operator]] = []
        """Those that may hold partial matches back, last first, with their places."""

    def run(self, partials: list[Row], start: int = 0) -> list[Row]:
        for position in range(start, len(self._route.rest)):
            if not partials:
                return []
            self._view.deadline.check()
            if len(partials) > _BATCH:
                batches = (partials[i : i + _BATCH] for i in range(0, len(partials), _BATCH))
                return [match for batch in batches for match in self.run(batch, position)]
            if position == len(self._operators):
                self._add_operator(self._route.rest[position])
            partials = self._operators[position].feed(partials)
        return list(map(picker(tuple(map(self._bound.index, self._names))), partials))

    def wake(self, changed: Set[int]) -> list[Row]:
        return [
            match
            for position, operator in self.holding.copy()
            if (woken := operator.wake(changed))
            for match in self.run(woken, position + 1)
        ]

    def _add_operator(self, step: PlanStep) -> None:
        self._operators.append(operator := make_operator(step, self._bound, self._view))
        if type(operator).wake is not Operator.wake:
            self.holding.insert(0, (len(self._operators) - 1, operator))
        if isinstance(step, Lookup):
            self._bound += tuple(name for name in step.names if name not in self._bound)
