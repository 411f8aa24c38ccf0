"""The statements that the closure holds. Their points are names in a theorem, and then numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

LINE, ANGLE, LENGTH, PRODUCT, UNIT = "line", "angle", "length", "product", "unit"

Quantity: TypeAlias = tuple[Any, ...]
"""One of the kinds above, and its points. `UNIT` is a length of 1, and has none."""
Side: TypeAlias = tuple[tuple[Quantity, int], ...]


class Scale(IntEnum):
    """What an equation adds up, and so the table in which it is linear."""

    ANGLES = 0
    RATIOS = 1
    """Logarithms of lengths."""
    LENGTHS = 2
    SQUARES = 3
    """Squares of lengths, and products of two."""


class Equation(NamedTuple):
    scale: Scale
    left: Side
    right: Side
    constant: Fraction = Fraction(0)
    """Degrees that are added to the right side, or for ratios, a factor of it."""

    @property
    def terms(self) -> Side:
        return (*self.left, *((quantity, -times) for quantity, times in self.right))

    @property
    def is_modular(self) -> bool:
        """Whether it holds only modulo 180°."""
        return any(quantity[0] == LINE for quantity, _ in self.left + self.right)

    @property
    def is_empty(self) -> bool:
        """Whether its terms cancel."""
        totals = Counter[Quantity]()
        for (kind, *points), times in self.terms:
            totals[kind, *(sorted(points) if len(points) == 2 else points)] += times
        return not any(totals.values())

    @property
    def points(self) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(p for q, _ in self.left + self.right for p in q[1:]))

    def at(self, binding: Mapping[Any, Any]) -> "Equation":
        left, right = (
            tuple([((q[0], *[binding[p] for p in q[1:]]), times) for q, times in side])
            for side in (self.left, self.right)
        )
        return Equation(self.scale, left, right, self.constant)


class Relation(NamedTuple):
    """`COLLINEAR`, `CONCYCLIC`, `COINCIDENT`, or a definition that no table can hold."""

    head: str
    points: tuple[Any, ...]

    def at(self, binding: Mapping[Any, Any]) -> "Relation":
        return Relation(self.head, tuple([binding[point] for point in self.points]))


COLLINEAR, CONCYCLIC, COINCIDENT = "collinear", "concyclic", "coincident"
FIXED_BY = {COLLINEAR: 2, CONCYCLIC: 3}
"""How many points fix a line, and a circle."""

Atom: TypeAlias = Equation | Relation


def turn(a: Any, b: Any, c: Any, d: Any) -> Side:
    """The directed angle from the line AB to the line CD."""
    return ((LINE, a, b), -1), ((LINE, c, d), 1)


def equations_of(atom: Atom) -> Iterator[Equation]:
    """What it says of coordinates. A relation's last point stands only where it must."""
    if isinstance(atom, Equation):
        yield atom
    elif atom.head == COLLINEAR:
        a, b, *others = atom.points
        yield from (Equation(Scale.ANGLES, turn(a, b, a, p), ()) for p in others)
    elif atom.head == CONCYCLIC:
        a, b, c, *others = atom.points
        yield from (Equation(Scale.ANGLES, turn(c, a, c, b), turn(p, a, p, b)) for p in others)
