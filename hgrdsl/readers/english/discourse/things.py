"""What a noun phrase can stand for."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.runtime.ir.terms import Call, Term, call

Points: TypeAlias = tuple[str, ...]


class Extent(StrEnum):
    UNSAID = ""
    SEGMENT = "segment"
    LINE = "line"
    RAY = "ray"
    """From its first point."""
    EXTENSION = "extension"
    """Off either end."""
    BEYOND = "beyond"
    """Off its second end."""


class Dimension(StrEnum):
    UNSAID = ""
    ANGLE = "angle"
    LENGTH = "length"
    AREA = "area"
    PERCENT = "percent"
    RATIO = "ratio"


@dataclass(frozen=True)
class Name:
    """Capital letters, of which the words around have yet to say what they name."""

    points: Points
    extent: Extent = Extent.UNSAID


@dataclass(frozen=True)
class Point:
    name: str


@dataclass(frozen=True)
class Line:
    points: Points
    extent: Extent = Extent.SEGMENT
    size: Term | None = None
    """Its length, if that can be said without its ends."""
    pending: tuple[Call, ...] = ()
    """What places its ends. It is stated only if they are used, since they may not be distinct."""
    base: Points = ()
    """The side that it runs to."""


@dataclass(frozen=True)
class Angle:
    size: Term
    points: Points = ()


@dataclass(frozen=True)
class Arc:
    term: Call


@dataclass(frozen=True)
class Circle:
    name: str
    is_half: bool = False


@dataclass(frozen=True)
class Polygon:
    points: Points

    @property
    def term(self) -> Call:
        return Call("triangle" if len(self.points) == 3 else "polygon", self.points)

    @property
    def sides(self) -> list[Points]:
        return list(zip(self.points, self.points[1:] + self.points[:1], strict=True))

    def corner(self, vertex: str) -> Points:
        at = self.points.index(vertex)
        return self.points[at - 1], vertex, self.points[(at + 1) % len(self.points)]


@dataclass(frozen=True)
class Ngon:
    """A polygon whose corners have no names, since they are many or their number is unknown."""

    name: str


@dataclass(frozen=True)
class Sector:
    arc: Call


@dataclass(frozen=True)
class Value:
    term: Term
    dimension: Dimension = Dimension.UNSAID


@dataclass(frozen=True)
class Proportion:
    """Such as 2 : 3 : 4, or a ratio of several things."""

    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Shown:
    """What only the diagram can identify, as the formal language says it."""

    form: Call


@dataclass(frozen=True)
class Gap:
    """What is between two figures, of which one lies within the other."""

    one: "Shape"
    other: "Shape"


Shape: TypeAlias = Polygon | Ngon | Circle | Sector | Gap | Shown
Thing: TypeAlias = Name | Point | Line | Angle | Arc | Shape | Value | Proportion


class Unordered(list[Thing]):
    """Things that the text does not tell apart, such as "the legs"."""

    total: Term | None = None
    """If one stands for all, how much they add up to."""

    @staticmethod
    def like(model: list[Thing], things: Iterable[Thing]) -> list[Thing]:
        if not isinstance(model, Unordered):
            return list(things)
        made = Unordered(things)
        made.total = model.total
        return made


def angle_at(*points: str) -> Angle:
    if len(set(points)) < 3:
        raise MisfitError("an angle needs three different points")
    return Angle(Call("angle", points), points)


def points_of(thing: Thing) -> Points:
    return thing.points if isinstance(thing, Name | Line | Angle | Polygon) else ()


def segment(line: Line | Points) -> Call:
    return Call("segment", line.points if isinstance(line, Line) else line)


def size_of(thing: Thing, like: Dimension = Dimension.UNSAID) -> Value:
    match thing:
        case Value():
            return thing
        case Line(size=size) if size is not None:
            return Value(size, Dimension.LENGTH)
        case Line((_, _) as ends) | Name((_, _) as ends) if ends[0] != ends[1]:
            return Value(Call("length", ends), Dimension.LENGTH)
        case Name((letter,)) if letter[0].isalpha():
            return Value(letter)
        case Angle(size):
            return Value(size, Dimension.ANGLE)
        case Arc(term) if like is Dimension.LENGTH:
            return Value(call("length", term), like)
        case Arc(term):
            return Value(call("measure", term), Dimension.ANGLE)
        case Proportion((_, _) as terms):
            return Value(Call("/", terms), Dimension.RATIO)
    raise MisfitError("it has no size")


def is_a_form(term: Term) -> bool:
    return isinstance(term, Call) and term.head[0].isupper()
