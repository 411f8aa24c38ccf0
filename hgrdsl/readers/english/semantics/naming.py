"""Works out what capital letters name, from the kind of thing that is wanted."""

from collections.abc import Sequence
from fractions import Fraction

from hgrdsl.readers.english.discourse.incidence import points_on
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Arc,
    Circle,
    Gap,
    Line,
    Name,
    Ngon,
    Point,
    Points,
    Polygon,
    Sector,
    Shape,
    Shown,
    Thing,
    Value,
    angle_at,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.runtime.ir.terms import Call, call, calls_in, names_in

NEEDS_A_FIGURE = "only a figure could show"
ANY = "$"


def labelled(world: World, thing: Thing) -> Thing | None:
    """The figure that a single letter was given to, as in "circle ω" or "square S"."""
    match thing:
        case Name((label,)) | Value(str(label)):
            return next((known.thing for known in world.mentions if known.label == label), None)
    return None


def as_point(world: World, thing: Thing) -> str:
    match thing:
        case Point(name) | Name((name,)):
            return world.name(name)
    raise MisfitError("it is no point")


def is_a_point(thing: Thing) -> bool:
    return isinstance(thing, Point) or (isinstance(thing, Name) and len(thing.points) == 1)


def points_in(world: World, things: Sequence[Thing]) -> list[str]:
    return [as_point(world, thing) for thing in things]


def as_figure(world: World, thing: Thing) -> Thing:
    """A single letter here is a circle, since a point is not wanted."""
    if known := labelled(world, thing):
        return known
    match thing:
        case Name((one, other), extent) if one != other:
            return Line(thing.points, extent)
        case Name(points) if len(points) > 2:
            return polygon_named(world, points)
        case Name((centre,)) if world.text.has_diagram:
            return circle_about(world, centre)
        case Value(str(letter)) if world.text.has_diagram:
            return Shown(call("Line", letter))
        case Name() | Value() | Point():
            raise MisfitError("it is no figure")
    return thing


def as_line(world: World, thing: Thing) -> Line:
    if isinstance(figure := as_figure(world, thing), Line):
        return figure
    raise MisfitError("it is no line")


def as_shape(world: World, thing: Thing) -> Shape:
    if isinstance(
        figure := as_figure(world, thing), Polygon | Ngon | Circle | Sector | Gap | Shown
    ):
        return figure
    raise MisfitError("it is no polygon or circle")


def is_a_polygon(thing: Thing) -> bool:
    return isinstance(thing, Polygon) or (isinstance(thing, Name) and len(thing.points) > 2)


def as_polygon(world: World, thing: Thing) -> Polygon:
    if isinstance(figure := as_figure(world, thing), Polygon):
        return figure
    raise MisfitError("it is no polygon")


def as_angle(world: World, thing: Thing) -> Angle:
    if isinstance(thing, Name):
        return angle_named(world, thing)
    if isinstance(thing, Angle | Value):
        return thing if isinstance(thing, Angle) else Angle(thing.term)
    raise MisfitError("it is no angle")


def polygon_named(world: World, corners: Points) -> Polygon:
    if len(set(corners)) < max(len(corners), 3):
        raise MisfitError("a polygon needs different corners")
    polygon = Polygon(corners)
    if not world.words_for(polygon):
        with world.presupposing():
            world.add(polygon.term)
        world.mention(
            polygon, "figure", "polygon", {3: "triangle", 4: "quadrilateral"}.get(len(corners), "")
        )
        if all(name == corners or {*name}.isdisjoint(corners) for name in world.text.names):
            world.interchangeable.append(corners)
    world.attend([polygon])
    return polygon


def circle_about(world: World, centre: str) -> Circle:
    about = [str(fact.args[1]) for fact in world.facts("center") if fact.args[0] == centre]
    circle = Circle(about[0] if about else world.new_name("circle"))
    with world.presupposing():
        world.state("center", centre, circle.name)
    world.mention(circle, "circle", "figure", label=centre)
    return circle


def is_a_corner(world: World, point: str) -> bool:
    return any(point in corners for corners in world.text.polygons)


def angle_named(world: World, label: Thing) -> Angle:
    match label:
        case Name((_, _, _) as points):
            return angle_at(*points)
        case Name((vertex,)):
            return _angle_at_a_vertex(world, vertex)
        case Value(Fraction() as number) if number.denominator == 1:
            return Angle(call("Angle", number) if world.text.has_diagram else f"∠{number}")
        case Value(str(letter)):
            return Angle(letter)
    raise MisfitError("it names no angle")


def _angle_at_a_vertex(world: World, vertex: str) -> Angle:
    if world.text.has_diagram:
        return Angle(call("Angle", vertex))
    topic = [world.topic] if isinstance(world.topic, Polygon) else []
    for polygon in (*topic, *world.mentioned(Polygon), *map(Polygon, world.text.polygons)):
        if vertex in (corners := world.names(polygon.points)):
            return angle_at(*Polygon(corners).corner(vertex))
    if ends := _arms(world, vertex):
        return angle_at(ends[0], vertex, ends[1])
    if any(vertex in name and len(name) > 1 for name in world.text.names) or not world.is_new(
        vertex
    ):
        raise MisfitError(f"{NEEDS_A_FIGURE} which angle at {vertex} is meant")
    return Angle(f"∠{vertex}")


def _arms(world: World, vertex: str) -> Points | None:
    """A point on each of the two lines that end at the vertex, if there are just two."""
    calls = [part for given in world.givens for part in calls_in(given)]
    joined = [
        call.args for call in calls if call.head in ("segment", "length", "between", "collinear")
    ]
    joined += (call.args[:2] for call in calls if call.head == "tangent")
    joined += (
        pair for call in calls if call.head == "angle" for pair in (call.args[:2], call.args[1:])
    )
    joined += ((call.args[0], call.args[2]) for call in calls if call.head == "bisects")
    if any(fact.args[1] == vertex for fact in world.facts("between")):
        return None
    lines: dict[frozenset[str], str] = {}
    for other in names_in(*(point for row in joined if vertex in row for point in row)):
        if other != vertex:
            lines.setdefault(frozenset(points_on(world, Line((vertex, other)))), other)
    return tuple(lines.values()) if len(lines) == 2 else None


def the_circle(world: World, through: Points = ()) -> Circle | None:
    """The one that holds these points, or else the only one."""
    circles = world.mentioned(Circle)
    holding = [circle for circle in circles if through and {*through} <= points_on(world, circle)]
    if len(found := holding or circles) == 1:
        return found[0]
    return world.topic if isinstance(world.topic, Circle) and world.topic in found else None


def arc_named(world: World, points: Points, extent: str = "", circle: Circle | None = None) -> Arc:
    if len(points) not in (2, 3) or len(set(points)) < len(points):
        raise MisfitError("an arc is named by two or three points")
    if world.text.has_diagram:
        return Arc(call(extent.title(), Call("Arc", points)) if extent else Call("Arc", points))
    if not (circle := circle or the_circle(world, points)):
        raise MisfitError("it does not say which circle the arc is on")
    with world.presupposing():
        for point in points:
            world.state("on", point, circle.name)
    return Arc(
        Call("arc" if len(points) == 3 else f"{extent or 'minor'}_arc", (*points, circle.name))
    )
