"""The relations that are known to hold, as tables for the matcher.

A figure's table has the figure's own value in a last column, by which relations between figures
refer to it: `segment` has rows (A, B, line), and `polygon3` has rows (A, B, C, polygon).
"""

from collections.abc import Container, Iterable, Mapping
from itertools import permutations

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram import polygons
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.figures import Line, Polygon, Row, sides_of
from hgrdsl.runtime.hologram.lines import Lines
from hgrdsl.runtime.hologram.order import Between
from hgrdsl.runtime.hologram.table import Table, picker
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.provenance import EVIDENT, Assumed, Joint, Reason
from hgrdsl.runtime.vocabulary import Sort, argument_orders, relation_sorts, turnings

ANY_POLYGON = "polygon"
_OF_POINTS = ("point", "on", "segment", "on_line", "between")
POLYGON_BUDGET = 48
"""Unnamed polygons of any size are sought size by size, until there are more than this."""


def polygon_table(size: int) -> str:
    return f"{ANY_POLYGON}{size}"


def table_name(relation: str, count: int) -> str:
    return f"{relation}{count}" if relation == "mentioned" else relation


class Facts:
    def __init__(
        self,
        definitions: Mapping[str, Definition],
        drawing: Drawing,
        deadline: Deadline,
        strict: bool,
    ) -> None:
        self.lines = Lines((), (), drawing)
        self.log: list[tuple[str, Row, Reason]] = []
        """Each fact once, in the order learnt, apart from those about lines and polygons alone."""
        self.named_polygons: dict[Polygon, None] = {}
        self.focus: set[int] | None = None
        self.version = 0
        self.epoch = 0
        """Grows when lines merge. Tables are then built anew, and matchers start again."""
        self._definitions = definitions
        self._drawing = drawing
        self._deadline = deadline
        self._strict = strict
        self._tables: dict[str, Table] = {}
        self._segments: dict[Line, Reason] = {}
        self._betweens: dict[Between, Reason] = {}
        self._presumed: dict[Polygon, Reason] = {}
        self._current: dict[str, Table] = {}
        self._reasons: dict[str, dict[Row, Reason]] = {}
        self._pair_reasons: dict[Row, Reason] = {}
        self._line_reasons: dict[Line, Reason] = {}
        self._orders: list[tuple[Lines, dict[Line, Reason]]] = []

    def table(self, name: str) -> Table:
        """The rows that are in focus."""
        table = self._current.get(name)
        if table is None:
            table = self._current[name] = self._tables.setdefault(name, Table())
            if name.rstrip("0123456789") == ANY_POLYGON:
                self._find_polygons(table, name.removeprefix(ANY_POLYGON))
            elif name in _OF_POINTS:
                for row in self._rows_in_focus(name):
                    table.add(row)
        return table

    def stocked(self) -> set[str]:
        """The relations of which there is any fact."""
        names = {name for name, reasons in self._reasons.items() if reasons}
        names.update(
            ["between"] * bool(self._betweens), ["segment", "on_line"] * bool(self.lines.points)
        )
        return names

    def set_focus(self, points: Iterable[int] | None) -> None:
        """Rows on other points are left out of the tables, though they still hold."""
        was_whole = self.focus is None
        self.focus = None if points is None else set(points)
        self._current.clear()
        self.version += 1
        if was_whole:
            self._restart()

    def sorts(self, relation: str, count: int) -> tuple[Sort, ...]:
        if relation in self._definitions:
            return self._definitions[relation].sorts
        return relation_sorts(relation, count)

    def reason_for(self, relation: str, values: Row) -> Reason | None:
        """Why the relation holds, or `None` while it is not known."""
        if relation == "segment":
            line = self.lines.line_of.get(values)
            return line and (self._pair_reasons.get(values) or self._line_reasons[line])
        if relation == "on_line":
            line = self.lines.line_of.get(values[1])
            others = (p for p in values[1] if p != values[0])
            on = line is not None and values[0] in self.lines.points[line]
            return self.reason_for("segment", (values[0], next(others))) if on else None
        if relation == "between":
            if values not in self.lines.betweens:
                return None
            stated = self._betweens.get(values) or self._betweens.get(values[::-1])
            return stated or self._first_cause(values)
        if relation in ("triangle", "polygon"):
            cycle = values[0] if len(values) == 1 else values
            simple = polygons.is_closed(cycle, self.lines) and self._why_simple(cycle)
            sides = (self.reason_for("segment", side) or EVIDENT for side in sides_of(cycle))
            return Joint(simple, *sides) if simple else None
        reasons = self._reasons.get(table_name(relation, len(values)))
        return reasons.get(self._by_lines(relation, values)) if reasons else None

    def add(self, relation: str, values: Row, reason: Reason) -> None:
        if relation == "segment":
            self._join(values, reason)
        elif relation == "between":
            self.order([(values, reason)])
        elif relation in ("triangle", "polygon"):
            self._name_polygon(values[0] if len(values) == 1 else values, reason)
        else:
            for sort, value in zip(self.sorts(relation, len(values)), values, strict=True):
                if sort is Sort.LINE:
                    self._join(value, reason)
                elif sort is Sort.POLYGON:
                    self._name_polygon(value, reason)
            if self._insert(relation, values, reason):
                self.log.append((relation, values, reason))
                self.version += 1

    def order(self, statements: Iterable[tuple[Row, Reason]]) -> None:
        """Adds `between` facts, many at once because each batch rebuilds the lines."""
        known = (self.lines.betweens, self._betweens)
        new = {
            triple: reason
            for triple, reason in statements
            if len(set(triple)) == 3 and not any(triple in triples for triples in known)
        }
        if not new:
            return
        for pair in self.lines.line_of.keys() - self._pair_reasons.keys():
            self._pair_reasons[pair] = self._line_reasons[self.lines.line_of[pair]]
        for triple, reason in new.items():
            for pair in permutations(triple, 2):
                self._pair_reasons.setdefault(pair, reason)
        self._betweens |= new
        self.lines = Lines(self._segments, self._betweens, self._drawing)
        causes: dict[Line, list[Reason]] = {line: [] for line in self.lines.points}
        for (a, m, _), reason in self._betweens.items():
            causes[self.lines.line_of[a, m]].append(reason)
        self._line_reasons = {line: Joint(*reasons) for line, reasons in causes.items()}
        self._orders.append((self.lines, self._line_reasons))
        self._restart()

    def _restart(self) -> None:
        self._tables, self._current, self._reasons = {}, {}, {}
        for fact in self.log:
            self._insert(*fact)
        self.epoch += 1
        self.version += 1

    def _first_cause(self, triple: Row) -> Reason:
        """The statements that the triple's line had when its order first became known."""
        lines, reasons = next(found for found in self._orders if triple in found[0].betweens)
        return reasons[lines.line_of[triple[:2]]]

    def _rows_in_focus(self, name: str) -> Iterable[Row]:
        focus, line_of = self._in_focus(), self.lines.line_of
        if name == "between":
            return self.lines.betweens.among(focus)
        if name in ("point", "on"):
            return [row for row in self._reasons.get(name, ()) if row[0] in focus]
        pairs = [(a, b, line) for (a, b), line in line_of.items() if a in focus and b in focus]
        return (
            pairs
            if name == "segment"
            else [(a, line) for (a, _), line in line_of.items() if a in focus]
        )

    def _in_focus(self) -> Container[int]:
        return range(2**31) if self.focus is None else self.focus

    def _by_lines(self, relation: str, values: Row) -> Row:
        """Replaces each pair of points that stands for a line by that line."""
        sorts = self.sorts(relation, len(values))
        if Sort.LINE not in sorts:
            return values
        line_of = self.lines.line_of
        pairs = zip(sorts, values, strict=True)
        return tuple(line_of.get(v, v) if sort is Sort.LINE else v for sort, v in pairs)

    def _insert(self, relation: str, values: Row, reason: Reason) -> bool:
        name, row = table_name(relation, len(values)), self._by_lines(relation, values)
        reasons, definition = self._reasons.setdefault(name, {}), self._definitions.get(relation)
        if row in reasons or (definition is None and len(row) == 2 and row[0] == row[1]):
            return False
        if relation == "parallel" and self.lines.meeting(*row) is not None:
            return False
        orders = definition.argument_orders if definition else argument_orders(relation, len(row))
        variants = _turned_together(row, self.sorts(relation, len(row)), definition)
        spellings = sorted(picker(order)(v) for v in variants for order in orders)
        reasons.update(dict.fromkeys(spellings, reason))
        if name in _OF_POINTS:
            self._current.pop(name, None)
        else:
            table = self.table(name)
            for spelling in spellings:
                table.add(spelling)
        return True

    def _join(self, pair: Line, reason: Reason) -> None:
        pair = (min(pair), max(pair))
        if self.lines.join(*pair):
            self._segments[pair] = self._pair_reasons[pair] = self._pair_reasons[pair[::-1]] = (
                reason
            )
            self._outdate("segment", "on_line", ANY_POLYGON)
            self.version += 1

    def _outdate(self, *prefixes: str) -> None:
        for name in [name for name in self._current if name.startswith(prefixes)]:
            del self._current[name]

    def _name_polygon(self, cycle: Polygon, reason: Reason) -> None:
        name = min(turnings(cycle))
        for side in sides_of(name):
            self._join(side, reason)
        if name not in self.named_polygons:
            self.named_polygons[name] = None
            if len(cycle) > 3:
                self._outdate(ANY_POLYGON)
                self.version += 1

    def _why_simple(self, cycle: Polygon) -> Reason | None:
        if len(cycle) == 3 or (name := min(turnings(cycle))) in self.named_polygons:
            return EVIDENT
        simplicity = polygons.simplicity(cycle, self.lines, self._drawing)
        if simplicity is polygons.Simplicity.PRESUMABLY and not self._strict:
            self._presumed.setdefault(
                name, Assumed("{}" * len(name) + " does not cross itself", *name)
            )
        return self._presumed.get(name, EVIDENT if simplicity is polygons.Simplicity.YES else None)

    def _find_polygons(self, table: Table, size: str) -> None:
        named = [polygons.true_corners(cycle, self.lines) for cycle in self.named_polygons]
        focus = self._in_focus()
        found = [
            c for c in named if polygons.is_closed(c, self.lines) and any(p in focus for p in c)
        ]
        if size:
            found = [cycle for cycle in found if len(cycle) == int(size)]
            found += filter(
                self._why_simple, polygons.find_cycles(int(size), self.lines, self._deadline, focus)
            )
            for cycle in found:
                for corners in turnings(cycle):
                    table.add((*corners, corners))
            return
        for cycle in found:
            for corners in turnings(cycle):
                table.add((corners,))
        count = 0
        for corner_count in range(3, sum(point in focus for point in self.lines.neighbours) + 1):
            rows = self.table(polygon_table(corner_count)).rows
            for row in rows:
                table.add(row[-1:])
            count += len(rows) // (2 * corner_count)
            if count > POLYGON_BUDGET:
                break


def _turned_together(row: Row, sorts: tuple[Sort, ...], definition: Definition | None) -> list[Row]:
    """The row with its polygons read from each start in step, which keeps corners paired."""
    columns = [column for column, sort in enumerate(sorts) if sort is Sort.POLYGON]
    if not columns or len({len(row[column]) for column in columns}) > 1:
        return [row]
    turned = {column: turnings(row[column]) for column in columns}
    count = len(row[columns[0]]) * (2 if definition is None or definition.reversible else 1)
    return [
        tuple(turned[c][turn] if c in turned else value for c, value in enumerate(row))
        for turn in range(count)
    ]
