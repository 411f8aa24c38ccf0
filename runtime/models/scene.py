"""What is to be placed, and how a row of numbers places it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hgrdsl.runtime.ir.terms import Call, Term, head_of
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.primitives.plane import Circle, Sweep, Wedge
from hgrdsl.runtime.primitives.signatures import Sort

Array: TypeAlias = NDArray[Any]
"""One entry for each figure of a batch. Points are complex numbers."""
Placement: TypeAlias = Mapping[str, Any]
"""A point is an array, a line or a polygon a tuple of points, and an unknown an array."""

SCALE = 0
"""The column that holds the logarithm of the figure's scale."""
_WIDTHS = {Sort.POINT: 2, Sort.CIRCLE: 3, Sort.LINE: 4, Sort.ARC: 5, Sort.SECTOR: 5, Sort.NUMBER: 1}
_PATHS = (Sort.LINE, Sort.POLYGON)


@dataclass(frozen=True)
class Scene:
    sorts: Mapping[str, Sort]
    statements: tuple[Term, ...]
    """With definitions written out."""
    visual: tuple[Term, ...] = ()
    overlaps: frozenset[frozenset[str]] = frozenset()
    sizes: Mapping[str, int] = field(default_factory=dict)
    """The number of corners of each named polygon."""
    anchored: bool = False
    """Whether coordinates are spoken of, so that a figure may not be moved."""

    @cached_property
    def columns(self) -> dict[str, range]:
        columns, start = {}, SCALE + 1
        for name, sort in self.sorts.items():
            width = 2 * self.sizes[name] if sort is Sort.POLYGON else _WIDTHS[sort]
            columns[name] = range(start, start + width)
            start += width
        return columns

    @property
    def width(self) -> int:
        return max((columns.stop for columns in self.columns.values()), default=SCALE + 1)

    @cached_property
    def tied_measures(self) -> list[Call]:
        """The measures that share an equation with an unknown."""
        equations = [quantities_in(term) for term in self.statements if head_of(term) == "="]
        tied = (parts for parts in equations if any(isinstance(part, str) for part in parts))
        return [part for parts in tied for part in parts if isinstance(part, Call)]

    @cached_property
    def _coordinates(self) -> tuple[Array, Array]:
        """The two columns of each point, corner and centre."""
        xs = [
            column
            for name, own in self.columns.items()
            for column in (own[::2] if self.sorts[name] in _PATHS else own[: len(own) > 1])
        ]
        return np.array(xs, int), np.array(xs, int) + 1

    def named(self, *sorts: Sort) -> list[str]:
        return [name for name, sort in self.sorts.items() if sort in sorts]

    def place(self, rows: Array) -> Placement:
        columns = np.ascontiguousarray(rows.T)
        scale = np.exp(columns[SCALE])
        xs, ys = self._coordinates
        points = np.empty((len(xs), len(rows)), complex)
        points.real, points.imag = columns[xs] * scale, columns[ys] * scale
        point = dict(zip(xs.tolist(), points, strict=True)).__getitem__
        placement: dict[str, Any] = {}
        for name, own in self.columns.items():
            sort, first = self.sorts[name], own.start
            if sort is Sort.POINT:
                placement[name] = point(first)
            elif sort is Sort.NUMBER:
                placement[name] = np.sinh(3 * columns[first])
            elif sort in _PATHS:
                placement[name] = tuple(map(point, own[::2]))
            else:
                placement[name] = Circle(point(first), np.abs(columns[first + 2]) * scale)
                if sort is not Sort.CIRCLE:
                    degrees = 180 + 179 * np.sin(columns[first + 3])
                    arc = Sweep(placement[name], degrees, np.exp(3j * columns[first + 4]))
                    placement[name] = arc if sort is Sort.ARC else Wedge(arc)
        return placement


def points_in(value: Any) -> Iterator[Array]:
    """The points of a placed figure, a circle's centre included."""
    if type(value) is np.ndarray:
        yield from [value] * (value.dtype.kind == "c")
    elif isinstance(value, Sweep):
        yield value.circle.center
    elif isinstance(value, tuple):
        yield from (point for part in value for point in points_in(part))
    elif np.iscomplexobj(value):
        yield value
