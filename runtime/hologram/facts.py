"""The relations that are known to hold, as tables for the matcher.

A figure's table has the figure's own value in a last column, by which relations between figures
refer to it: `segment` has rows (A, B, line), and `polygon3` has rows (A, B, C, polygon).
"""

from collections.abc import Iterable, Mapping
from itertools import permutations

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram import polygons
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.figures import Line, Polygon, Row, sides_of
from hgrdsl.runtime.hologram.lines import Between, Lines
from hgrdsl.runtime.hologram.table import Table, picker
from hgrdsl.runtime.reasons import EVIDENT, Assumed, Joint, Reason
from hgrdsl.runtime.theorem import Definition
from hgrdsl.runtime.vocabulary import RELATIONS, Sort, argument_orders, turnings

ANY_POLYGON = "polygon"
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
        self._current_polygons: set[str] = set()

    def table(self, name: str) -> Table:
        table = self._tables.get(name)
        if table is None:
            table = self._tables[name] = Table()
        if name not in self._current_polygons and name.rstrip("0123456789") == ANY_POLYGON:
            self._current_polygons.add(name)
            self._find_polygons(table, name.removeprefix(ANY_POLYGON))
        return table

    def sorts(self, relation: str, count: int) -> tuple[Sort, ...]:
        if relation in self._definitions:
            return self._definitions[relation].sorts
        return next(filter(None, (s.sorts_for(count) for s in RELATIONS[relation])))

    def reason_for(self, relation: str, values: Row) -> Reason | None:
        """Why the relation holds, or `None` while it is not known."""
        if relation == "segment":
            line = self.lines.line_of.get(values)
            return line and self.table(relation).reasons[*values, line]
        if relation in ("triangle", "polygon"):
            cycle = values[0] if len(values) == 1 else values
            simple = polygons.is_closed(cycle, self.lines) and self._why_simple(cycle)
            sides = (self.reason_for("segment", side) or EVIDENT for side in sides_of(cycle))
            return Joint(simple, *sides) if simple else None
        return self.table(table_name(relation, len(values))).reasons.get(
            self._by_lines(relation, values)
        )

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
        self._betweens |= new
        self.lines = Lines(self._segments, self._betweens, self._drawing)
        old_segments = {row[:2]: why for row, why in self.table("segment").reasons.items()}
        old_betweens = self.table("between").reasons
        self._tables = {"segment": Table(), "between": Table(), "on_line": Table()}
        self._current_polygons.clear()
        causes: dict[Line, list[Reason]] = {line: [] for line in self.lines.points}
        for (a, m, _), reason in self._betweens.items():
            causes[self.lines.line_of[a, m]].append(reason)
        because = {line: Joint(*reasons) for line, reasons in causes.items()}
        # What a statement says outright needs no other on its line.
        old_betweens = {way: why for t, why in new.items() for way in (t, t[::-1])} | old_betweens
        old_segments = {p: why for t, why in new.items() for p in permutations(t, 2)} | old_segments
        for pair, line in self.lines.line_of.items():
            reason = old_segments.get(pair) or because[line]
            self._tables["segment"].add((*pair, line), reason)
            self._tables["on_line"].add((pair[0], line), reason)
        for triple in self.lines.betweens:
            reason = old_betweens.get(triple) or because[self.lines.line_of[triple[:2]]]
            self._tables["between"].add(triple, reason)
        for fact in self.log:
            self._insert(*fact)
        self.epoch += 1
        self.version += 1

    def _by_lines(self, relation: str, values: Row) -> Row:
        """Replaces each pair of points that stands for a line by that line."""
        sorts = self.sorts(relation, len(values))
        if Sort.LINE not in sorts:
            return values
        line_of = self.lines.line_of
        pairs = zip(sorts, values, strict=True)
        return tuple(line_of.get(v, v) if sort is Sort.LINE else v for sort, v in pairs)

    def _insert(self, relation: str, values: Row, reason: Reason) -> bool:
        table, row = self.table(table_name(relation, len(values))), self._by_lines(relation, values)
        definition = self._definitions.get(relation)
        if row in table.reasons or (definition is None and len(row) == 2 and row[0] == row[1]):
            return False
        if relation == "parallel" and self.lines.meeting(*row) is not None:
            return False
        orders = definition.argument_orders if definition else argument_orders(relation, len(row))
        variants = _turned_together(row, self.sorts(relation, len(row)), definition)
        for spelling in sorted(picker(order)(v) for v in variants for order in orders):
            table.add(spelling, reason)
        return True

    def _join(self, pair: Line, reason: Reason) -> None:
        pair = (min(pair), max(pair))
        if self.lines.join(*pair):
            self._segments[pair] = reason
            line = self.lines.line_of[pair]
            self.table("segment").add((*pair, line), reason)
            self.table("segment").add((*pair[::-1], line), reason)
            for point in pair:
                self.table("on_line").add((point, line), reason)
            self._current_polygons.clear()
            self.version += 1

    def _name_polygon(self, cycle: Polygon, reason: Reason) -> None:
        for side in sides_of(min(turnings(cycle))):
            self._join(side, reason)
        if (name := min(turnings(cycle))) not in self.named_polygons:
            self.named_polygons[name] = None
            if len(cycle) > 3:
                self._current_polygons -= {ANY_POLYGON, polygon_table(len(cycle))}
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
        found = [cycle for cycle in named if polygons.is_closed(cycle, self.lines)]
        if size:
            found = [cycle for cycle in found if len(cycle) == int(size)]
            found += filter(
                self._why_simple, polygons.find_cycles(int(size), self.lines, self._deadline)
            )
            for cycle in found:
                for corners in turnings(cycle):
                    table.add((*corners, corners), EVIDENT)
            return
        for cycle in found:
            for corners in turnings(cycle):
                table.add((corners,), EVIDENT)
        count = 0
        for corner_count in range(3, len(self.lines.neighbours) + 1):
            rows = self.table(polygon_table(corner_count)).rows
            for row in rows:
                table.add(row[-1:], EVIDENT)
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
