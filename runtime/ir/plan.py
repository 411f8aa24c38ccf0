"""A matcher plan: the look-ups and tests that find a theorem's instances, as plain data."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from hgrdsl.runtime.algebra.numbers import Number
from hgrdsl.runtime.ir.template import Template
from hgrdsl.runtime.ir.terms import Term
from hgrdsl.runtime.primitives.registry import RELATIONS

ANY_POLYGON = "polygon"
"""The table of polygons of any size."""
_EVIDENT_VALUES = {0.0, 180.0, 360.0}
"""The order of points alone can give these to a measure that nothing has spoken of."""
_COMMON_RATIOS = {round(top / bottom, 6) for top in range(1, 5) for bottom in range(1, 5)}
"""So many figures have these that looking for them first would save nothing."""


class Ratio(NamedTuple):
    value: float


Need: TypeAlias = str | float | Ratio
"""What a plan cannot match without: a fact of a relation, a value, or a ratio of two measures."""


def polygon_table(size: int) -> str:
    return f"{ANY_POLYGON}{size}"


def is_polygon_table(table: str) -> bool:
    return table.rstrip("0123456789") == ANY_POLYGON


@cache
def table_name(relation: str, count: int) -> str:
    """A relation on any number of arguments has a table for each number."""
    signatures = RELATIONS[relation].signatures if relation in RELATIONS else ()
    sized = relation != ANY_POLYGON and any(signature.open_ended for signature in signatures)
    return f"{relation}{count}" if sized else relation


@dataclass(frozen=True)
class Lookup:
    """Extends each partial match by the rows of a table that agree with it."""

    table: str
    names: tuple[str, ...]
    keys: tuple[tuple[Term, Term], ...] = ()
    """Quantities that must be equal, the first on names already bound and the second on the row's.
    Their normal forms serve as a further index."""


@dataclass(frozen=True)
class Distinct:
    pairs: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Same:
    """Stands in for a name that one row uses twice."""

    name: str
    copy: str


@dataclass(frozen=True)
class Ordered:
    """Keeps one of the matches that a symmetry exchanges: `left <= right`, as tuples."""

    left: tuple[str, ...]
    right: tuple[str, ...]


@dataclass(frozen=True)
class Unrotated:
    """Keeps one starting corner of a polygon, and one direction too if `reversible`."""

    name: str
    reversible: bool


@dataclass(frozen=True)
class Visual:
    test: Term


@dataclass(frozen=True)
class Absent:
    statement: Term


@dataclass(frozen=True)
class Gate:
    """Holds partial matches back until the facts entail a constraint."""

    constraint: Term
    template: Template | None
    """The constraint lowered, if it is one plain comparison."""


PlanStep: TypeAlias = Lookup | Distinct | Same | Ordered | Unrotated | Visual | Absent | Gate


@dataclass(frozen=True)
class Route:
    first: Lookup
    rest: tuple[PlanStep, ...]


@dataclass(frozen=True)
class Plan:
    names: tuple[str, ...]
    """A match gives a value for each of these."""
    routes: tuple[Route, ...]
    """One route starts at each look-up, so that new rows of its table can be followed up alone.
    The first is the cheapest, and finds the matches at the outset."""

    @cached_property
    def relations(self) -> frozenset[str]:
        """Those that must have facts, if anything is to match. Polygons need segments."""
        tables = (route.first.table for route in self.routes)
        return frozenset("segment" if is_polygon_table(t) else t for t in tables)

    @cached_property
    def needs(self) -> frozenset[Need]:
        """Its relations, and each constant that it asks a measure or a ratio of two to be."""
        gates = (step for step in self.routes[0].rest if isinstance(step, Gate))
        templates = [gate.template for gate in gates if gate.template]
        values = {rough(v) for t in templates if (v := t.fixed_value) is not None}
        ratios = {rough(ratio) for t in templates if (ratio := t.fixed_ratio) is not None}
        rare = (Ratio(ratio) for ratio in ratios - _COMMON_RATIOS)
        return self.relations.union(values - _EVIDENT_VALUES, rare)


def rough(value: Number | float) -> float:
    return round(float(value), 6)
