"""The facts of every relation that is simply stored: all but those of lines and polygons alone."""

from collections.abc import Mapping
from functools import cache

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.segments import Segments
from hgrdsl.runtime.hologram.table import Table, picker
from hgrdsl.runtime.ir.plan import table_name
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.primitives.records import Relation
from hgrdsl.runtime.primitives.registry import RELATIONS, argument_orders
from hgrdsl.runtime.primitives.signatures import Sort, turnings
from hgrdsl.runtime.primitives.values import Row
from hgrdsl.runtime.provenance import Joint, Reason


class Relations(Forkable):
    def __init__(self, definitions: Mapping[str, Definition], segments: Segments) -> None:
        self.log: list[tuple[str, Row, Reason]] = []
        """Each fact once, in the order learnt."""
        self._definitions = definitions
        self._segments = segments
        self._tables: dict[str, Table] = {}
        self._reasons: dict[str, dict[Row, tuple[Reason, Row]]] = {}
        """For each row, why it holds and the values on which it was stated."""

    def table(self, name: str) -> Table:
        return self._tables.get(name) or self._tables.setdefault(name, Table())

    def populated(self) -> set[str]:
        """The tables that have any row."""
        return {name for name, reasons in self._reasons.items() if reasons}

    def sorts(self, relation: str, values: Row) -> tuple[Sort, ...]:
        if relation in self._definitions:
            return self._definitions[relation].sorts
        return _built_in_sorts(RELATIONS[relation].taking(values), len(values))

    def reason_for(self, relation: str, values: Row) -> Reason | None:
        reasons = self._reasons.get(table_name(relation, len(values)))
        found = reasons.get(row := self._by_lines(relation, values)) if reasons else None
        if found is None or row is values:
            return found and found[0]
        # It was stated of other points of the same lines, so it rests on their being the same.
        reason, stated = found
        line_of = self._segments.lines.line_of
        same_lines = [
            self._segments.why_collinear({*asked, *other})
            for asked, line in zip(values, row, strict=True)
            for other in stated
            if other in line_of and line_of[other] == line and {*asked} != {*other}
        ]
        return Joint(reason, *same_lines) if same_lines else reason

    def add(self, relation: str, values: Row, reason: Reason) -> bool:
        """Says whether the fact is new."""
        if is_new := self._insert(relation, values, reason):
            self.log.append((relation, values, reason))
        return is_new

    def reindex(self) -> None:
        """Files every fact again, after lines have merged."""
        self._tables, self._reasons = {}, {}
        for fact in self.log:
            self._insert(*fact)

    def _by_lines(self, relation: str, values: Row) -> Row:
        """Replaces each pair of points that stands for a line by that line."""
        sorts = self.sorts(relation, values)
        if Sort.LINE not in sorts:
            return values
        line_of = self._segments.lines.line_of
        pairs = zip(sorts, values, strict=True)
        return tuple(line_of.get(v, v) if sort is Sort.LINE else v for sort, v in pairs)

    def _insert(self, relation: str, values: Row, reason: Reason) -> bool:
        name, row = table_name(relation, len(values)), self._by_lines(relation, values)
        reasons, definition = self._reasons.setdefault(name, {}), self._definitions.get(relation)
        if row in reasons:
            return False
        if definition:
            orders = definition.argument_orders
        elif RELATIONS[relation].taking(row).informative(self._segments.lines, *row):
            orders = argument_orders(relation, len(row))
        else:
            return False
        variants = _turned_together(row, self.sorts(relation, row), definition)
        spellings = sorted([picker(order)(v) for v in variants for order in orders])
        reasons.update(dict.fromkeys(spellings, (reason, values)))
        self.table(name).extend(spellings)
        return True


@cache
def _built_in_sorts(record: Relation, count: int) -> tuple[Sort, ...]:
    return record.signature.sorts_for(count) or ()


def _turned_together(row: Row, sorts: tuple[Sort, ...], definition: Definition | None) -> list[Row]:
    """The row with its polygons read from each start in step, which keeps corners paired."""
    if Sort.POLYGON not in sorts:
        return [row]
    columns = [column for column, sort in enumerate(sorts) if sort is Sort.POLYGON]
    if len({len(row[column]) for column in columns}) > 1:
        return [row]
    turned = {column: turnings(row[column]) for column in columns}
    count = len(row[columns[0]]) * (2 if definition is None or definition.reversible else 1)
    return [
        tuple(turned[c][turn] if c in turned else value for c, value in enumerate(row))
        for turn in range(count)
    ]
