"""Compares things by size, in units that agree."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise, permutations
from math import perm

from hgrdsl.readers.english.discourse.meanings import compared
from hgrdsl.readers.english.discourse.symmetry import canonical
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Arc,
    Circle,
    Dimension,
    Line,
    Ngon,
    Point,
    Polygon,
    Proportion,
    Thing,
    Unordered,
    Value,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in

PI = call("pi")
RADIAN = "‹radian›"
"""Units stand in terms as names, until the whole text has shown which to work in."""
_MOST_ARRANGEMENTS = 5040
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!="}


def folded(operator: str, terms: Sequence[Term]) -> Term:
    return reduce(lambda left, right: call(operator, left, right), terms)


def in_degrees(value: Value) -> Term:
    """An angle that has π and no degree sign is in radians."""
    is_in_radians = not value.dimension and PI in calls_in(value.term)
    return call("*", value.term, RADIAN) if is_in_radians else value.term


def sizes_of(things: Sequence[Thing]) -> tuple[list[Term], Dimension]:
    """For things that are added or compared."""
    stated = [size_of(thing).dimension for thing in things if isinstance(thing, Value | Line)]
    like = Dimension.LENGTH if Dimension.LENGTH in stated else Dimension.UNSAID
    values = [size_of(thing, like) for thing in things]
    dimensions = {value.dimension for value in values} - {Dimension.UNSAID, Dimension.RATIO}
    if Dimension.ANGLE not in dimensions:
        return [value.term for value in values], min(dimensions, default=Dimension.UNSAID)
    if len(dimensions) > 1:
        raise MisfitError("it compares an angle with a length")
    return list(map(in_degrees, values)), Dimension.ANGLE


def compare(world: World, one: Thing, sign: str, other: Thing) -> None:
    if isinstance(one, Proportion) and isinstance(other, Proportion) and sign == "=":
        if len(one.terms) != len(other.terms):
            raise MisfitError("the ratios have different numbers of terms")
        for (a, b), (c, d) in zip(pairwise(one.terms), pairwise(other.terms), strict=True):
            world.state("=", call("/", a, b), call("/", c, d))
    elif len({*_circles_measured(one), *_circles_measured(other)}) > 1:
        raise MisfitError("arcs of different circles may be equal in length or in degrees")
    else:
        (left, right), _ = sizes_of([one, other])
        world.add(compared(left, _SIGNS.get(sign, sign), right))


def _circles_measured(thing: Thing) -> list[Term]:
    """The circle, if it is an arc's measure."""
    match None if isinstance(thing, Proportion) else size_of(thing).term:
        case Call("measure", (Call(head) as arc,)) if head.endswith("arc"):
            return [arc.args[-1]]
    return []


def make_equal(world: World, things: Sequence[Thing]) -> None:
    if len(things) < 2:
        raise MisfitError("it needs two things to compare")
    world.note("equal", Call("or", tuple(map(identity, things))))
    for one, other in pairwise(things):
        compare(world, one, "=", other)


def identity(thing: Thing) -> Term:
    """What tells a part of a polygon from the others."""
    match thing:
        case Line(points, base=base) if base:
            return call("to", points[0], Call("segment", base))
        case Value() | Line() | Angle():
            return size_of(thing).term
        case Polygon() | Arc():
            return thing.term
        case Point() | Circle() | Ngon():
            return thing.name
    return repr(thing)


def arranged(world: World, things: Sequence[Thing], count: int) -> list[Thing]:
    """So many of them, in an order that the text may have left open."""
    if not isinstance(things, Unordered):
        return list(things)
    if perm(len(things), count) > _MOST_ARRANGEMENTS:
        raise MisfitError("it does not say which part has which size")
    ways = list(permutations(things, count))
    chosen = world.choose(ways, lambda way: Call("in order", tuple(map(identity, way))))
    for thing in chosen:
        world.note(f"sized {len(world.notes)}", identity(thing))
    return list(chosen)


def paired(
    world: World, these: Sequence[Thing], those: Sequence[Thing]
) -> list[tuple[Thing, Thing]]:
    """One goes with each of several, and as many go with as many in order."""
    if not (these and those):
        raise MisfitError("something is left unsaid")
    if (
        len(these) > 1
        and len(those) == 1
        and isinstance(these, Unordered)
        and _is_among(those[0], these)
    ):
        raise MisfitError("it gives several things the size of one of them")
    if by_custom := _sides_by_their_letters(these, those) or _sides_by_their_letters(those, these):
        return by_custom
    if len(these) == 1 or len(those) == 1:
        return [(one, other) for one in these for other in those]
    if len(these) >= len(those) and isinstance(these, Unordered):
        these = arranged(world, these, len(those))
    elif len(those) >= len(these):
        those = arranged(world, those, len(these))
    if len(these) != len(those):
        raise MisfitError(f"it pairs {len(these)} things with {len(those)}")
    return list(zip(these, those, strict=True))


def _is_among(thing: Thing, things: Sequence[Thing]) -> bool:
    return isinstance(thing, Value) and canonical(thing.term) in map(
        canonical, map(identity, things)
    )


def _sides_by_their_letters(
    sides: Sequence[Thing], letters: Sequence[Thing]
) -> list[tuple[Thing, Thing]]:
    """The sides a, b and c of triangle ABC face A, B and C."""
    corners = {point for side in sides if isinstance(side, Line) for point in side.points}
    facing = {
        "".join(corners - {*side.points}).lower(): side for side in sides if isinstance(side, Line)
    }
    names = [letter.term for letter in letters if isinstance(letter, Value)]
    is_by_custom = (
        isinstance(sides, Unordered)
        and len(corners) == len(names) == 3
        and {*names} == facing.keys()
    )
    return [(facing[str(name)], Value(name)) for name in names] if is_by_custom else []


def equate(world: World, these: Sequence[Thing], those: Sequence[Thing], sign: str = "=") -> None:
    if len(these) == 1 < len(those) and all(isinstance(one, Value) for one in those):
        raise MisfitError("one thing is given several sizes")
    for one, other in paired(world, these, those):
        compare(world, one, sign, other)


def put_in_ratio(world: World, things: Sequence[Thing], ratio: Thing) -> None:
    terms = ratio.terms if isinstance(ratio, Proportion) else (size_of(ratio).term, Fraction(1))
    if len(terms) != len(things) and not (
        isinstance(things, Unordered) and len(terms) < len(things)
    ):
        raise MisfitError(f"it gives a ratio of {len(terms)} terms for {len(things)} things")
    share = world.new_name("number")
    for thing, term in zip(arranged(world, things, len(terms)), terms, strict=True):
        world.state("=", size_of(thing).term, call("*", term, share) if term != 1 else share)
