"""A growing set of facts of one kind, indexed on demand."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import filterfalse
from operator import itemgetter
from typing import Self, TypeAlias

from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.primitives.values import Row

Columns: TypeAlias = tuple[int, ...]


@cache
def picker(columns: Columns) -> Callable[[Sequence[object]], Row]:
    """Like `itemgetter`, but always gives a tuple."""
    if len(columns) > 1:
        return itemgetter(*columns)
    start = columns[0] if columns else 0
    return itemgetter(slice(start, start + len(columns)))


class Table(Forkable):
    """Holds a symmetric fact once in each of its argument orders, so look-ups need no care."""

    __slots__ = ("_held", "_indexes", "rows")

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._held: set[Row] = set()
        self._indexes: dict[Columns, tuple[int, dict[Row, list[Row]]]] = {}

    def copy(self) -> Self:
        """A whole copy, since rows never change. Indexes are built again on demand."""
        twin = type(self)()
        twin.rows, twin._held = self.rows.copy(), self._held.copy()
        return twin

    def extend(self, rows: Iterable[Row]) -> None:
        new = list(filterfalse(self._held.__contains__, dict.fromkeys(rows)))
        self._held.update(new)
        self.rows += new

    def index(self, known: Columns, others: Columns) -> dict[Row, list[Row]]:
        """Maps the values of the known columns to those of all the others."""
        done, index = self._indexes.get(known) or (0, {})
        if done < len(self.rows):
            key, rest = picker(known), picker(others)
            for row in self.rows[done:]:
                index.setdefault(key(row), []).append(rest(row))
            self._indexes[known] = (len(self.rows), index)
        return index
