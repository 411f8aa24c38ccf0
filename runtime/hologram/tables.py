"""The facts as tables for matching, limited to the points in focus.

A figure's table has the figure's own value in a last column, by which relations between figures
refer to it: `segment` has rows (A, B, line), and `polygon3` has rows (A, B, C, polygon). Such
tables are filled when they are asked for, and only grow until `epoch` does.
"""

from collections.abc import Collection, Iterable, Set
from itertools import permutations

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.cycles import corners_of
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.table import Table
from hgrdsl.runtime.ir.plan import ANY_POLYGON, polygon_table
from hgrdsl.runtime.primitives.signatures import turnings
from hgrdsl.runtime.primitives.values import Row
from hgrdsl.runtime.thresholds.budgets import MOST_PATHS_TO_POLYGONS, POLYGON_BUDGET

_STORED_BY_POINT = ("point", "on")
_DERIVED = (ANY_POLYGON, "segment", "on_line", "between", "collinear", "concyclic")
"""Those that take any number of points have a table for each number."""


class Tables(Forkable):
    def __init__(self, facts: Facts, deadline: Deadline) -> None:
        self.hidden: Set[int] = frozenset()
        """The points out of focus. Facts on them are left out of the tables, but still hold."""
        self.close_calls = False
        """Whether what the sketch shows only narrowly counts."""
        self.cut_short = False
        """Whether the search for polygons of any size has stopped at its budget."""
        self._facts = facts
        self._deadline = deadline
        self._derived: dict[str, Table] = {}
        self._current: dict[str, Table] = {}
        self._narrowings = 0
        self._seen = self._versions()

    @property
    def epoch(self) -> int:
        """Grows when the tables are built anew, so that their readers must start again."""
        return self._facts.epoch + self._narrowings

    def table(self, name: str) -> Table:
        if self._seen[0] != self._facts.version:
            self._drop_outdated()
        table = self._current.get(name)
        if table is None:
            if name in _STORED_BY_POINT or _family(name) in _DERIVED:
                table = self._derived.setdefault(name, Table())
                table.extend(self._rows(name))
            else:
                table = self._facts.table(name)
            self._current[name] = table
        return table

    def hide(self, points: Collection[int]) -> None:
        """Puts just these points out of focus."""
        if not self.hidden >= set(points):
            self._narrowings += 1
            self._derived.clear()
        self.hidden = frozenset(points)
        self._current.clear()

    def allow_close_calls(self) -> None:
        self.close_calls = True
        self._current.clear()

    def _versions(self) -> tuple[int, int, int]:
        return self._facts.version, self._facts.figure_version, self._facts.epoch

    def _drop_outdated(self) -> None:
        (_, figure_version, epoch), self._seen = self._seen, self._versions()
        if epoch != self._facts.epoch:
            self._derived.clear()
            self._current.clear()
        elif figure_version != self._facts.figure_version:
            for name in self._derived.keys() - {"between"}:
                self._current.pop(name, None)
        else:
            for name in _STORED_BY_POINT:
                self._current.pop(name, None)

    def _rows(self, name: str) -> Iterable[Row]:
        facts, hidden = self._facts, self.hidden
        if name in _STORED_BY_POINT:
            return [row for row in facts.table(name).rows if row[0] not in hidden]
        if name == "between":
            return facts.lines.betweens.without(hidden)
        pairs = facts.lines.line_of.items()
        if name == "segment":
            return [(a, b, line) for (a, b), line in pairs if a not in hidden and b not in hidden]
        if name == "on_line":
            return [(a, line) for (a, _), line in pairs if a not in hidden]
        if name == ANY_POLYGON:
            return self._polygons_of_any_size()
        size = int(name.removeprefix(family := _family(name)))
        if family == "concyclic":
            return facts.circles.rows(size, hidden)
        if family == "collinear":
            shown = ([p for p in line if p not in hidden] for line in facts.lines.points.values())
            return (row for points in shown for row in permutations(points, size))
        found = facts.polygons.of_size(size, hidden, self.close_calls, self._deadline)
        return [(*corners, corners) for cycle in found for corners in turnings(cycle)]

    def _polygons_of_any_size(self) -> list[Row]:
        named = self._facts.polygons.named_in_focus(self.hidden)
        rows: list[Row] = [(corners,) for cycle in named for corners in turnings(cycle)]
        count, start = 0, self._deadline.work
        for size in range(3, len(corners_of(self._facts.lines, self.hidden)) + 1):
            sized = self.table(polygon_table(size)).rows
            rows += (row[-1:] for row in sized)
            count += len(sized) // (2 * size)
            if count > POLYGON_BUDGET or self._deadline.work - start > MOST_PATHS_TO_POLYGONS:
                self.cut_short = True
                break
        return rows


def _family(table: str) -> str:
    return table.rstrip("0123456789")
