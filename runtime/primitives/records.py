"""What the record of a built-in word holds. A field without a default is required.

A word with several signatures, such as `length`, has a record for each.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol, TypeAlias

from hgrdsl.runtime.algebra.variables import Range, Rank
from hgrdsl.runtime.primitives.plane import Circle, Real
from hgrdsl.runtime.primitives.reals import Condition
from hgrdsl.runtime.primitives.signatures import Signature, Sort, Symmetries
from hgrdsl.runtime.primitives.values import Figure, Line, Polygon, Row

Strokes: TypeAlias = Callable[..., Iterable[tuple[Any, Any]]]
"""Takes the arguments, and gives the pairs of their points that a picture joins."""


class Incidence(Protocol):
    """What is known of the order of points on lines."""

    @property
    def betweens(self) -> Container[Any]: ...
    @property
    def contradicted(self) -> Container[Any]: ...
    def ray(self, origin: int, point: int) -> int: ...
    def collinear(self, a: int, b: int, c: int) -> bool: ...
    def through(self, a: int, b: int) -> Line: ...
    def meeting(self, first: Line, second: Line) -> int | None: ...


class Sides(Protocol):
    """What a drawing shows. `None` is for where it cannot tell."""

    def same_side(self, p: int, q: int, a: int, b: int) -> bool | None: ...
    def convex(self, polygon: Polygon) -> bool | None: ...
    def counterclockwise(self, a: int, b: int, c: int) -> bool | None: ...
    def in_polygon(self, point: int, polygon: Polygon) -> bool | None: ...
    def in_circle(self, point: int, circle: Circle) -> bool | None: ...


class Demands(Protocol):
    """Collects what a relation demands of coordinates. Each demand is free of units."""

    span: Real
    """The figure's typical extent, against which distances are judged."""
    is_premise: bool
    screening: bool
    """Whether `clear` is wanted. It never steers a figure, so a solver leaves it out."""

    def zero(self, *values: Real) -> None: ...
    def positive(self, *values: Real) -> None: ...

    def clear(self, *values: Real) -> None:
        """Each is positive where nothing degenerates."""

    def undefined_where(self, mask: Any) -> None: ...


class Unit(Enum):
    """The powers of length and of degrees."""

    PLAIN = 0, 0
    LENGTH = 1, 0
    AREA = 2, 0
    DEGREES = 0, 1


def no_strokes(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Primitive:
    name: str
    signature: Signature
    symmetries: Symmetries
    help: str
    signed: bool = False
    """Whether its sign or its sense matters, so that it may be negative or change in a mirror."""


@dataclass(frozen=True, kw_only=True, eq=False)
class FigureForm(Primitive):
    """A way to write a figure, such as `minor_arc(A, B, w)`."""

    sort: Sort
    value: Callable[..., Figure]
    """Its value in a match, from those of its arguments."""
    meaning: Callable[..., Any]
    """Its value on coordinates."""
    polynomial: Callable[..., Any]
    """The same, from `Reals` and the arguments."""
    notation: Callable[..., str]
    """Its name in a textbook, from those of its arguments."""
    strokes: Strokes
    implies: Callable[..., Iterable[tuple[Any, ...]]] = lambda *_: ()
    """The relations, each as a name and arguments, that hold wherever it is written."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Relation(Primitive):
    meaning: Callable[..., None]
    """Takes `Demands` and the arguments on coordinates."""
    polynomial: Callable[..., Condition]
    """The same, from `Reals` and the arguments, with what it takes not to degenerate."""
    notation: str | None
    """A sentence with `{0}`, `{1}`… for the arguments, or `{all}` for a list of them.

    With `None` it is shown as written."""
    strokes: Strokes
    excludes: str | None = None
    """A relation that cannot hold of the same arguments."""
    impossible: Callable[..., bool] = lambda *_: False
    """Takes an `Incidence` and the arguments: whether stating it contradicts the lines."""
    informative: Callable[..., bool] = lambda *_: True
    """Takes the same: whether a fact is worth storing."""
    is_layout: bool = False
    """Whether it only lays the figure out, so that a solution need not quote it."""
    barred_from: tuple[str, ...] = ()
    """The blocks in which it cannot stand."""
    instead: str | None = None
    """What to tell an author who puts it there."""

    @property
    def pairs_corners(self) -> bool:
        """Whether it relates polygons corner by corner."""
        return self.signature.sorts.count(Sort.POLYGON) > 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Measure(Primitive):
    unit: Unit
    range: Callable[..., Range]
    rank: Rank
    """Elimination expresses measures of a higher rank by those of a lower one."""
    identity: Callable[..., Row | int]
    """Takes an `Incidence` and the arguments. It gives the arguments that all names of one measure
    share, or its value where the order of points alone fixes that."""
    meaning: Callable[..., Real]
    polynomial: Callable[..., Real]
    """The same, from `Reals` and the arguments."""
    notation: Callable[..., str]
    strokes: Strokes
    """These segments also count as `mentioned`."""
    specialized: bool = False
    """Whether theorems about it can wait until something has spoken of one."""
    cue: str | None = None
    """A relation that is added, on the arguments of `identity`, when one is first spoken of."""
    formula: Callable[..., tuple[Any, ...]] | None = None
    """What it abbreviates, as nested tuples of a head and arguments. It then has no variable."""
    anchored: bool = False
    """Whether it changes when the whole figure is moved."""
    magnitude: Callable[[Real, Real], Real] | None = None
    """For one that may vanish, takes the figure's span and its value, and gives the size against
    which a difference in it is judged."""


@dataclass(frozen=True, kw_only=True, eq=False)
class VisualTest(Primitive):
    meaning: Callable[..., Real]
    """Takes the figure's span and the arguments on coordinates. Positive where it is true."""
    polynomial: Callable[..., Condition]
    """Takes `Reals` and the arguments."""
    shown: Callable[..., bool | None]
    """Takes a drawing's `Sides`, an `Incidence` and the arguments, with circles as drawn."""
    notation: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Function(Primitive):
    """A function whose value is a number. The algebra has its exact meaning."""

    units: tuple[Unit, Unit] | None
    """What it takes and gives, where those are fixed."""
