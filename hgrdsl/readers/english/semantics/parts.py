"""Nouns for the sides, diagonals and corners of a polygon."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from hgrdsl.readers.english.discourse.things import (
    Angle,
    Dimension,
    Line,
    Name,
    Ngon,
    Point,
    Points,
    Polygon,
    Shape,
    Thing,
    Unordered,
    Value,
    points_of,
    segment,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import ImpossibleError, MisfitError
from hgrdsl.readers.english.semantics.naming import as_figure, as_line, as_point, points_in
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.reference import for_each_owner, has_corners, owners_of
from hgrdsl.readers.english.semantics.roles import (
    apex_of,
    base_of,
    bases_of,
    known_right_corner,
    right_corner_of,
)
from hgrdsl.readers.english.semantics.selection import select
from hgrdsl.readers.english.semantics.settings import end_of, is_of_a_setting
from hgrdsl.readers.english.semantics.shapes import side_of
from hgrdsl.runtime.ir.terms import call


@noun("side", "leg", "hypotenuse", "base", "diagonal")
def _lines_of_polygons(phrase: Phrase) -> Things:
    world = phrase.world
    if phrase.noun == "base" and is_of_a_setting(phrase):
        return end_of(phrase)
    if not (names := phrase.take_names(2)):
        return for_each_owner(phrase, owners_of(phrase, has_corners), _unnamed_lines)
    if phrase.noun in ("side", "diagonal") and not phrase.qualities and not phrase.owners:
        for owner in phrase.take("of"):
            as_figure(world, owner)
        for ends in names if phrase.noun == "diagonal" else ():
            world.note("inner", segment(ends))
        return [Line(ends) for ends in names]
    letters = {point for ends in names for point in ends}
    owner = only(
        owners_of(phrase, lambda s: isinstance(s, Polygon) and _may_have(world, s, letters))
    )
    assert isinstance(owner, Polygon)
    parts = _lines(world, phrase.noun, owner, names)
    if any({*ends} not in [{*line.points} for line in parts] for ends in names):
        raise ImpossibleError
    if phrase.qualities:
        phrase.count = len(names)
        chosen = select(phrase, parts)
        if {frozenset(ends) for ends in names} != {
            frozenset(as_line(world, c).points) for c in chosen
        }:
            raise ImpossibleError
    return [Line(ends) for ends in names]


def _may_have(world: World, polygon: Polygon, letters: set[str]) -> bool:
    return letters <= {*world.names(polygon.points)}


def _unnamed_lines(phrase: Phrase, owner: Shape) -> Things:
    world = phrase.world
    if isinstance(owner, Ngon):
        return _sides_of_an_ngon(phrase, owner)
    assert isinstance(owner, Polygon)
    phrase.take_quality("corresponding" if phrase.noun == "base" else "")
    noun = "base" if phrase.noun == "side" and phrase.take_quality("parallel") else phrase.noun
    lines = _lines(world, noun, owner)
    if opposite := phrase.take_place("opposite"):
        facing = [_opposite_side(world, owner, corner) for corner in opposite]
        if not all(line in lines for line in facing):
            raise ImpossibleError
        return (
            Unordered.like(opposite, facing)
            if len(facing) > 1 or phrase.is_plural
            else select(phrase, facing)
        )
    chosen = select(phrase, lines)
    world.last_parts = chosen if len(chosen) > 1 else world.last_parts
    return chosen


def _opposite_side(world: World, triangle: Polygon, corner: Thing) -> Line:
    vertex = (
        corner.points[1] if isinstance(corner, Angle) and corner.points else as_point(world, corner)
    )
    sides = [side for side in triangle.sides if vertex not in world.names(side)]
    if len(sides) != 1:
        raise MisfitError("no one side is opposite it")
    return Line(sides[0])


def _lines(world: World, noun: str, polygon: Polygon, named: Sequence[Points] = ()) -> list[Line]:
    """If some are named, that tells which corner has which role."""
    corners, sides, words = polygon.points, polygon.sides, world.words_for(polygon)
    shared = tuple(p for p in corners if named and all(p in ends for ends in named))
    apart = tuple(p for p in corners if named and p not in named[0])
    is_right = len(corners) == 3 and (
        "isosceles" not in words or "right" in words or known_right_corner(world, polygon)
    )
    if noun == "diagonal" and len(corners) > 3:
        return [Line(pair) for pair in combinations(corners, 2) if {*pair} not in map(set, sides)]
    if noun == "hypotenuse" and len(corners) == 3:
        vertex = right_corner_of(world, polygon, apart)
        sides = [side for side in sides if vertex not in side]
    elif noun == "leg" and len(corners) == 3:
        vertex = (right_corner_of if is_right else apex_of)(world, polygon, shared)
        sides = [side for side in sides if vertex in side]
    elif noun in ("leg", "base") and "trapezoid" in words:
        base = named[0] if named else ()
        if named and noun == "leg":
            base = next(side for side in sides if len({*side} & {*named[0]}) == 1)
        bases = bases_of(world, polygon, base)
        sides = [side for side in sides if (side in bases) == (noun == "base")]
    elif noun == "base":
        base = base_of(world, polygon, named[0] if named else ())
        sides = [side for side in sides if {*side} == {*base}]
    elif noun != "side":
        raise MisfitError(f"it has no {noun}")
    return [Line(side) for side in sides]


def _sides_of_an_ngon(phrase: Phrase, ngon: Ngon) -> Things:
    if phrase.noun != "side":
        raise MisfitError(f"a {phrase.noun} of such a polygon is not understood")
    if phrase.is_plural and phrase.count and not (phrase.values or phrase.is_definite):
        phrase.world.state("=", call("sides", ngon.name), Fraction(phrase.count))
        return []
    phrase.pick = None
    return [Value(side_of(phrase.world, ngon), Dimension.LENGTH)]


@noun("vertex", "endpoint")
def _vertices(phrase: Phrase) -> Things:
    world, labels = phrase.world, phrase.take_labels()
    if phrase.noun == "endpoint" and len(labels) == 2 and (line := phrase.take_node("of")):
        phrase.describe(line, [Name(tuple(points_in(world, labels)))])
    owners = [as_figure(world, owner) for owner in phrase.take_owners()]
    if labels and not (owners and any(map(world.is_unnamed, points_of(owners[0])))):
        if len(owners) == 1 and {*points_in(world, labels)} - {*points_of(owners[0])}:
            raise MisfitError("it has no such vertex")
        return [Point(as_point(world, label)) for label in labels]
    corners = points_of(only(owners or owners_of(phrase, has_corners)))
    if labels and len(labels) != len(corners):
        raise MisfitError("it does not name every corner")
    for corner, label in zip(corners, labels, strict=False):
        world.unify(corner, as_point(world, label))
    points: Things = [Point(corner) for corner in corners]
    return points if labels else select(phrase, points)
