"""Finds the record of a built-in word, by its name and the sorts of its arguments."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations
from operator import contains
from typing import Any, Generic, TypeVar

from hgrdsl.runtime.primitives.plane import Circle, Sweep, Wedge
from hgrdsl.runtime.primitives.records import (
    FigureForm,
    Function,
    Measure,
    Primitive,
    Relation,
    VisualTest,
)
from hgrdsl.runtime.primitives.signatures import Permutation, Signature, Sort, in_order
from hgrdsl.runtime.primitives.values import Arc, Sector

P = TypeVar("P", bound=Primitive)

NAMED_SORTS = (Sort.POINT, Sort.CIRCLE)
"""Those that a problem can give a name to."""
_SORTS_OF_TYPES: dict[type, tuple[Sort, ...]] = {
    int: NAMED_SORTS,
    tuple: (Sort.LINE, Sort.POLYGON),
    Circle: (Sort.CIRCLE,),
    **dict.fromkeys((Arc, Sweep), (Sort.ARC,)),
    **dict.fromkeys((Sector, Wedge), (Sort.SECTOR,)),
}


class Overloads(Generic[P]):
    """The records that share a name."""

    def __init__(self, first: P) -> None:
        self.first = first
        self.records = [first]
        self._by_types: dict[tuple[type, ...], P] = {}

    @property
    def signatures(self) -> list[Signature]:
        return [record.signature for record in self.records]

    def accepting(self, sorts: Sequence[Collection[Sort]]) -> P | None:
        """The record that fits, given the sorts that each argument may have."""
        for record in self.records:
            wanted = record.signature.sorts_for(len(sorts))
            if wanted is not None and all(map(contains, sorts, wanted)):
                return record
        return None

    def taking(self, values: Sequence[object]) -> P:
        """The record for the arguments of a match, or for figures on coordinates."""
        if len(self.records) == 1:
            return self.first
        types = tuple(map(type, values))
        if (record := self._by_types.get(types)) is None:
            record = self.accepting([_SORTS_OF_TYPES.get(kind, (Sort.POINT,)) for kind in types])
            if record is None:
                raise TypeError(f"`{self.first.name}` has no signature for {values!r}")
            self._by_types[types] = record
        return record


FIGURES: dict[str, FigureForm] = {}
RELATIONS: dict[str, Overloads[Relation]] = {}
MEASURES: dict[str, Overloads[Measure]] = {}
VISUAL_TESTS: dict[str, Overloads[VisualTest]] = {}
FUNCTIONS: dict[str, Function] = {}
BUILT_IN: dict[str, list[Primitive]] = {}
"""Every record of each word. `segment`, for one, is both a figure and a relation."""

_FIRST_WORDS = (
    "abs acos angle arc arc_of area asin atan between center circle circular_segment "
    "congruent convex cos length major_arc measure mentioned minor_arc on on_line "
    "opposite_sides parallel perimeter perpendicular point polygon radius reflex same_side "
    "sector segment sides similar sin sqrt tan triangle sum pi "
)
RESERVED = frozenset(_FIRST_WORDS.split())
"""No definition may take these names. A later word gives way to a user's definition."""

_SINGLE: dict[type, dict[str, Any]] = {FigureForm: FIGURES, Function: FUNCTIONS}
_OVERLOADED: dict[type, dict[str, Any]] = {
    Relation: RELATIONS,
    Measure: MEASURES,
    VisualTest: VISUAL_TESTS,
}


def register(*records: Primitive) -> None:
    for record in records:
        kind, name = type(record), record.name
        if any(
            type(other) is kind and _conflict(record, other) for other in BUILT_IN.get(name, ())
        ):
            raise TypeError(f"`{name}({record.signature})` conflicts with another record")
        BUILT_IN.setdefault(name, []).append(record)
        if kind in _SINGLE:
            _SINGLE[kind][name] = record
        elif name in _OVERLOADED[kind]:
            _OVERLOADED[kind][name].records.append(record)
        else:
            _OVERLOADED[kind][name] = Overloads(record)


@cache
def signatures_of(word: str) -> tuple[Signature, ...]:
    return tuple(dict.fromkeys(record.signature for record in BUILT_IN.get(word, ())))


@cache
def argument_orders(word: str, count: int) -> tuple[Permutation, ...]:
    """The orders of arguments that mean the same. A word that is not built in has just one."""
    fitting = (record for record in BUILT_IN.get(word, ()) if record.signature.sorts_for(count))
    return next((record.symmetries for record in fitting), in_order)(count)


def _conflict(one: Primitive, other: Primitive) -> bool:
    """Overloads must share their unit, and the types of values must tell them apart."""
    if type(one) in _SINGLE or getattr(one, "unit", None) is not getattr(other, "unit", None):
        return True
    count = max(len(record.signature.sorts) for record in (one, other))
    ours, theirs = (record.signature.sorts_for(count) for record in (one, other))
    alike = {frozenset(p) for sorts in _SORTS_OF_TYPES.values() for p in combinations(sorts, 2)}
    pairs = zip(ours, theirs, strict=True) if ours and theirs else None
    return pairs is not None and all(a is b or frozenset((a, b)) in alike for a, b in pairs)
