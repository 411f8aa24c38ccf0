"""Puts points on lines and circles, without giving one point two names."""

from collections.abc import Sequence
from itertools import combinations

from hgrdsl.readers.english.discourse.things import (
    Arc,
    Circle,
    Extent,
    Line,
    Points,
    Polygon,
    Thing,
    segment,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.runtime.ir.terms import Call, Term, names_in


def drawn(world: World, line: Line) -> Points:
    """Its ends, now that they are needed."""
    if len(line.points) != 2:
        raise MisfitError("it is not known which line is meant")
    with world.presupposing():
        for fact in line.pending:
            placed(world, fact.head, *fact.args[1:], label=str(fact.args[0]))
    ends = world.names(line.points)
    if ends[0] == ends[1]:
        raise MisfitError("a line needs two different points")
    return ends


def placed(world: World, relation: str, *rest: Term, label: str | None = None) -> str:
    """The one point or circle that has this relation to the rest."""
    key = (rest[0], segment(tuple(map(str, rest[1:])))) if relation == "foot" else rest
    known = world.recall(f"the {relation}", *key) or world.recall(relation, *rest)
    if known and not world.is_claiming:
        return world.unify(known, label) if label else known
    name = label or world.new_name("circle" if relation.endswith("circle") else "point")
    world.state(relation, name, *rest)
    if not world.is_claiming and not world.recall(relation, *rest):
        world.note(f"the {relation}", name, *key)
    return name


def points_on(world: World, figure: Thing) -> set[str]:
    if isinstance(figure, Circle):
        facts = world.facts("on", "tangent", "circumcircle", "touch_outside", "touch_inside")
        own = [fact for fact in facts if world.name(figure.name) in fact.args]
        spans = {"tangent": slice(1, 2), "circumcircle": slice(1, 4)}
        return {str(point) for f in own for point in f.args[spans.get(f.head, slice(1))]}
    if not isinstance(figure, Line):
        return set()
    line, rows = set(world.names(figure.points)), world.facts("between", "collinear", "midpoint")
    while more := [row for row in rows if len(line & {*row.args}) > 1 and {*row.args} - line]:
        line.update(names_in(*more))
    return line


def centre_of(world: World, circle: Circle, label: str | None = None) -> str:
    name = world.name(circle.name)
    with world.presupposing():
        for fact in world.facts("incircle", "circumcircle", "excircle"):
            if fact.args[0] == name:
                kind = fact.head.replace("circle", "center")
                if fact.head != "circumcircle" or world.recall(kind, *fact.args[1:]):
                    label = placed(world, kind, *fact.args[1:], label=label)
    return placed(world, "center", name, label=label)


def put_on(world: World, point: str, figure: Thing) -> None:
    match figure:
        case Line():
            _put_on_line(world, point, figure)
        case Circle(name, is_half=False):
            if world.recall("center", name) == world.name(point):
                raise MisfitError("a circle's center cannot lie on it")
            if world.name(point) not in points_on(world, figure):
                world.state("on", point, name)
        case Circle(name) if diameter := [
            n.args[1] for n in world.facts("diameter") if n.args[0] == name
        ]:
            for other in sorted(points_on(world, figure) - {point, *names_in(diameter[0])})[:1]:
                world.state("same_side", point, other, diameter[0])
            world.state("on", point, name)
        case Arc(Call("minor_arc" | "major_arc" as kind, (start, end, str(circle)))):
            centre = centre_of(world, Circle(circle))
            world.state(f"on_{kind}", point, start, end, centre, circle)
        case Arc(Call("arc", (start, middle, end, circle))):
            world.state("on", point, circle)
            world.state("same_side", point, middle, Call("segment", (start, end)))
        case Polygon():
            world.add(Call("or", tuple(Call("between", (a, point, b)) for a, b in figure.sides)))
        case _:
            raise MisfitError("a point cannot lie on that")


def _put_on_line(world: World, point: str, line: Line) -> None:
    (start, end), point = drawn(world, line), world.name(point)
    if point in (start, end):
        return
    if point in points_on(world, line) and line.extent is Extent.LINE:
        return
    if loose := [handle for handle in (start, end) if handle in world.loose]:
        world.unify(loose[0], point)
    elif line.extent in (Extent.SEGMENT, Extent.UNSAID):
        world.state("between", start, point, end)
    elif line.extent is Extent.BEYOND:
        world.state("between", start, end, point)
    elif line.extent is not Extent.LINE:
        world.state(f"on_{line.extent}", point, start, end)
    else:
        world.state("collinear", start, end, point)


def put_inside(world: World, point: str, figure: Thing) -> None:
    if isinstance(figure, Line):
        put_on(world, point, Line(drawn(world, figure)))
    elif isinstance(figure, Polygon | Circle):
        world.state("inside", point, figure.term if isinstance(figure, Polygon) else figure.name)
    else:
        raise MisfitError("nothing can be inside that")


def meeting(world: World, figures: Sequence[Thing], label: str | None = None) -> str:
    """A point that they all share."""
    figures = [_as_met(world, figure) for figure in figures]
    lines = [figure for figure in figures if isinstance(figure, Line)]
    touching = [pair for pair in combinations(figures, 2) if _touch(world, *pair)]
    pairs = [*combinations(lines, 2), *touching]
    shared = {p for a, b in pairs for p in points_on(world, a) & points_on(world, b)}
    point = label or next(iter(sorted(shared)), None) or world.new_name()
    for known in sorted(shared - {*world.loose}):
        point = world.unify(known, point)
    for figure in figures:
        put_on(world, point, figure)
    return world.name(point)


def _as_met(world: World, figure: Thing) -> Thing:
    """A bare AB is the whole line if the text has placed its ends, and else the segment."""
    if not isinstance(figure, Line):
        return figure
    ends = drawn(world, figure)
    if figure.extent is Extent.UNSAID and not any(map(world.is_new, ends)):
        is_inner = any(world.knows("inner", segment(way)) for way in (ends, ends[::-1]))
        return Line(ends, Extent.SEGMENT if is_inner else Extent.LINE)
    return figure


def _touch(world: World, one: Thing, other: Thing) -> bool:
    line, circle = (one, other) if isinstance(one, Line) else (other, one)
    if not (isinstance(line, Line) and isinstance(circle, Circle)):
        return False
    along = points_on(world, line)
    notes = (note for note in world.facts("touches") if note.args[0] == world.name(circle.name))
    return any({*names_in(note.args[1])} <= along for note in notes)


def touch(world: World, line: Line, circle: Circle, contact: str | None = None) -> None:
    ends = drawn(world, line)
    world.note("touches", circle.name, segment(ends))
    shared = sorted(points_on(world, line) & points_on(world, circle))
    if contact or shared:
        contact = meeting(world, [line, circle], contact)
        for end in world.names(ends):
            if end != contact:
                world.state("tangent", end, contact, circle.name)
    else:
        world.state("touches_line", circle.name, centre_of(world, circle), *ends)


def settle_contacts(world: World) -> None:
    """A point that has since been put on both a tangent and its circle is where they touch."""
    for note in world.facts("touches"):
        circle, line = Circle(str(note.args[0])), Line(names_in(note.args[1]), Extent.LINE)
        for contact in sorted(points_on(world, line) & points_on(world, circle))[:1]:
            for end in sorted({*line.points} - {contact}):
                world.state("tangent", end, contact, circle.name)
