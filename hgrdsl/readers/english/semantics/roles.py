"""Which corner or side of a polygon has a role. If the text has not said, any may have it."""

from fractions import Fraction

from hgrdsl.readers.english.discourse.symmetry import canonical
from hgrdsl.readers.english.discourse.things import Points, Polygon, segment
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import ImpossibleError
from hgrdsl.runtime.ir.terms import Call, call, names_in

_RIGHT = Fraction(90)


def known_right_corner(world: World, triangle: Polygon) -> str | None:
    for vertex in triangle.points:
        one, _, other = corner = triangle.corner(vertex)
        arms = (segment((vertex, one)), segment((vertex, other)))
        if world.knows("=", Call("angle", corner), _RIGHT) or world.knows("perpendicular", *arms):
            return vertex
    return None


def right_corner_of(world: World, triangle: Polygon, among: Points = ()) -> str:
    if known := known_right_corner(world, triangle):
        if among and known not in among:
            raise ImpossibleError
        return known
    vertex = world.choose(among or triangle.points, str)
    world.state("right", Call("angle", triangle.corner(vertex)))
    return vertex


def apex_of(world: World, triangle: Polygon, among: Points = ()) -> str:
    def is_apex(vertex: str) -> bool:
        one, _, other = triangle.corner(vertex)
        return world.knows("=", call("length", vertex, one), call("length", vertex, other))

    # A right angle can be no base angle.
    known = tuple(filter(is_apex, triangle.points)) or (known_right_corner(world, triangle),)
    options = [p for p in among or triangle.points if known == (None,) or p in known]
    one, vertex, other = triangle.corner(world.choose(options, str))
    world.state("apex", vertex, one, other)
    return vertex


def bases_of(world: World, trapezoid: Polygon, among: Points = ()) -> list[Points]:
    """`among` is one side that is known to be a base."""
    pairs = [trapezoid.sides[::2], trapezoid.sides[1::2]]
    known = [pair for pair in pairs if world.knows("parallel", *map(segment, pair))]
    options = [pair for pair in known or pairs if not among or {*among} in map(set, pair)]
    bases = world.choose(options, lambda pair: Call("or", tuple(map(segment, pair))))
    world.state("parallel", *map(segment, bases))
    return bases


def base_of(world: World, polygon: Polygon, among: Points = ()) -> Points:
    """The side that "the base" and "the height" speak of."""
    words = world.words_for(polygon)
    if "trapezoid" in words:
        return bases_of(world, polygon, among)[0]
    if "isosceles" in words:
        apex = apex_of(world, polygon, tuple(p for p in polygon.points if among and p not in among))
        return polygon.corner(apex)[::2]
    sides = [side for side in polygon.sides if not among or {*side} == {*among}]
    known = [side for side in sides if world.knows("base", polygon.term, segment(side))]
    base = world.choose(known[-1:] or sides, segment)
    world.note("base", polygon.term, segment(base))
    return base


def corresponding_base(world: World, polygon: Polygon) -> Points | None:
    """The side that matches the base of a similar polygon."""
    for fact in world.facts("similar", "congruent"):
        for own, other in (fact.args, fact.args[::-1]):
            bases = [
                note.args[1]
                for note in world.facts("base")
                if canonical(note.args[0]) == canonical(other)
            ]
            if bases and canonical(own) == canonical(polygon.term):
                image = dict(zip(names_in(other), names_in(own), strict=True))
                return tuple(image[point] for point in names_in(bases[-1]))
    return None
