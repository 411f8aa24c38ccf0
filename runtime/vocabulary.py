"""The built-in words of the language: what each takes, and which argument orders mean the same."""

from collections.abc import Collection, Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in

T = TypeVar("T")
Permutation: TypeAlias = tuple[int, ...]


class Sort(Enum):
    POINT = "point"
    CIRCLE = "circle"
    LINE = "segment"
    POLYGON = "polygon"
    ARC = "arc"
    SECTOR = "sector"
    NUMBER = "number"


class Signature(NamedTuple):
    sorts: tuple[Sort, ...]
    open_ended: bool = False
    """Whether the last sort may repeat."""

    def __str__(self) -> str:
        return ", ".join(sort.value for sort in self.sorts) + ", ..." * self.open_ended

    def sorts_for(self, count: int) -> tuple[Sort, ...] | None:
        extra = count - len(self.sorts)
        if extra < 0 or (extra and not self.open_ended):
            return None
        return self.sorts + self.sorts[-1:] * extra


def _takes(*alternatives: str) -> tuple[Signature, ...]:
    return tuple(
        Signature(tuple(Sort(word) for word in text.rstrip(".").split()), text.endswith("..."))
        for text in alternatives
    )


FIGURES = {
    "segment": _takes("point point"),
    "triangle": _takes("point point point"),
    "polygon": _takes("point point point..."),
    "circle": _takes("circle"),
    "minor_arc": _takes("point point circle"),
    "major_arc": _takes("point point circle"),
    "arc": _takes("point point point circle"),
    "sector": _takes("arc"),
    "circular_segment": _takes("arc"),
}
FIGURE_SORTS = {
    "segment": Sort.LINE,
    "triangle": Sort.POLYGON,
    "polygon": Sort.POLYGON,
    "circle": Sort.CIRCLE,
    "minor_arc": Sort.ARC,
    "major_arc": Sort.ARC,
    "arc": Sort.ARC,
    "sector": Sort.SECTOR,
    "circular_segment": Sort.SECTOR,
}
RELATIONS = {
    "point": _takes("point"),
    "segment": FIGURES["segment"],
    "between": _takes("point point point"),
    "mentioned": _takes("point point..."),
    "on_line": _takes("point segment"),
    "triangle": FIGURES["triangle"],
    "polygon": FIGURES["polygon"] + _takes("polygon"),
    "circle": FIGURES["circle"],
    "center": _takes("point circle"),
    "on": _takes("point circle"),
    "arc_of": _takes("arc circle"),
    "parallel": _takes("segment segment"),
    "perpendicular": _takes("segment segment"),
    "similar": _takes("polygon polygon"),
    "congruent": _takes("polygon polygon"),
}
MEASURES = {
    "length": _takes("point point", "arc"),
    "angle": _takes("point point point"),
    "reflex": _takes("point point point"),
    "measure": _takes("arc"),
    "area": _takes("polygon", "circle", "sector"),
    "perimeter": _takes("polygon", "circle", "sector"),
    "radius": _takes("circle"),
}
FUNCTIONS = dict.fromkeys(
    ("sqrt", "abs", "sin", "cos", "tan", "asin", "acos", "atan"), _takes("number")
)
COUNTS = {"sides": _takes("polygon")}
VISUAL_TESTS = {
    "same_side": _takes("point point segment"),
    "opposite_sides": _takes("point point segment"),
    "convex": _takes("polygon"),
}
BUILT_IN = FIGURES | MEASURES | FUNCTIONS | COUNTS | VISUAL_TESTS | RELATIONS

OPERATORS = frozenset({"+", "-", "*", "/", "^", "negative"})
COMPARISONS = frozenset({"=", "<", "<=", "~="})
CONNECTIVES = frozenset({"not", "and", "or"})
MEASURED_IN_DEGREES = frozenset({"angle", "reflex", "measure"})

_UNORDERED = ((0, 1), (1, 0))
_REVERSIBLE = ((0, 1, 2), (2, 1, 0))
_ARGUMENT_ORDERS: dict[tuple[str, int], tuple[Permutation, ...]] = {
    ("segment", 2): _UNORDERED,
    ("length", 2): _UNORDERED,
    ("parallel", 2): _UNORDERED,
    ("perpendicular", 2): _UNORDERED,
    ("similar", 2): _UNORDERED,
    ("congruent", 2): _UNORDERED,
    ("between", 3): _REVERSIBLE,
    ("angle", 3): _REVERSIBLE,
    ("reflex", 3): _REVERSIBLE,
    ("minor_arc", 3): ((0, 1, 2), (1, 0, 2)),
    ("major_arc", 3): ((0, 1, 2), (1, 0, 2)),
    ("same_side", 3): ((0, 1, 2), (1, 0, 2)),
    ("opposite_sides", 3): ((0, 1, 2), (1, 0, 2)),
    ("arc", 4): ((0, 1, 2, 3), (2, 1, 0, 3)),
}


@cache
def relation_sorts(relation: str, count: int) -> tuple[Sort, ...]:
    return next(filter(None, (signature.sorts_for(count) for signature in RELATIONS[relation])))


@cache
def argument_orders(head: str, count: int) -> tuple[Permutation, ...]:
    """The orders of a built-in's arguments that leave its meaning unchanged."""
    if head in ("triangle", "polygon", "mentioned") and count > 1:
        return tuple(dict.fromkeys(turnings(range(count))))
    return _ARGUMENT_ORDERS.get((head, count), (tuple(range(count)),))


def spelling_among(word: str, words: Collection[str]) -> str:
    """The one of the words that differs from this at most in letter case, or else this."""
    if word in words:
        return word
    alike = [other for other in words if other.lower() == word.lower()]
    return alike[0] if len(alike) == 1 else word


def turnings(cycle: Sequence[T]) -> list[tuple[T, ...]]:
    """A cycle read from each start, in both directions."""
    forward = tuple(cycle)
    return [way[i:] + way[:i] for way in (forward, forward[::-1]) for i in range(len(way))]


def in_degrees(term: Term) -> bool:
    """Whether an expression is an angle, as opposed to a length, an area or a ratio."""
    if isinstance(term, str):
        return term.startswith("∠")
    if not isinstance(term, Call) or term.head in ("sin", "cos", "tan"):
        return isinstance(term, Loop) and in_degrees(term.body)
    if term.head == "/" and any(part.head in MEASURES for part in calls_in(term.args[1])):
        return False
    inverse = term.head in ("asin", "acos", "atan")
    return inverse or term.head in MEASURED_IN_DEGREES or any(map(in_degrees, term.args))


def quantities_in(term: Term) -> list[Term]:
    """The measures and unknowns of a concrete expression or statement, in order of use."""
    if not isinstance(term, Call):
        return [term] if isinstance(term, str) else []
    if term.head in MEASURES:
        return [term]
    numeric = term.head in FUNCTIONS or term.head in OPERATORS | COMPARISONS | CONNECTIVES
    return [quantity for arg in term.args if numeric for quantity in quantities_in(arg)]
