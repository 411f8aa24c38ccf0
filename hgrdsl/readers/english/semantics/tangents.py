"""Words for tangents and for touching."""

from itertools import combinations

from hgrdsl.readers.english.discourse.incidence import centre_of, drawn, points_on, put_on, touch
from hgrdsl.readers.english.discourse.things import Circle, Extent, Line, Value, segment, size_of
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.chords import circles_of, common_circles
from hgrdsl.readers.english.semantics.formulas import trigonometric
from hgrdsl.readers.english.semantics.lines import starts_of
from hgrdsl.readers.english.semantics.naming import (
    as_angle,
    as_figure,
    as_line,
    as_point,
    labelled,
    points_in,
    the_circle,
)
from hgrdsl.readers.english.semantics.phrase import (
    ORDINALS,
    Phrase,
    Predicate,
    Things,
    noun,
    only,
    predicate,
)
from hgrdsl.readers.english.semantics.reference import earlier
from hgrdsl.readers.english.semantics.shapes import how_many
from hgrdsl.runtime.ir.terms import call


@noun("tangent")
def _tangents(phrase: Phrase) -> Things:
    world = phrase.world
    if ratio := _ratio_of_an_angle(phrase):
        return ratio
    names, starts = phrase.take_names(2), [as_point(world, p) for p in starts_of(phrase)]
    contacts = [as_point(world, point) for point in phrase.take("at")]
    if not (names or starts or contacts) and (found := earlier(phrase)):
        return found
    phrase.take_quality(*ORDINALS)
    side = phrase.take_quality("external", "internal")
    is_common = phrase.take_quality("common")
    circles = common_circles(phrase) if is_common else circles_of(phrase)
    for point in () if names else points_in(world, phrase.take_place("through")):
        (contacts if point in points_on(world, circles[0]) else starts).append(point)
    if len(circles) > 1:
        named = Line(only(names)) if names else None
        return [_common_tangent(world, named, circles, contacts, side)]
    if not names:
        is_a_pair = phrase.is_plural and len(starts) == 1 and not phrase.count
        count = len(contacts) or (2 if is_a_pair else how_many(phrase))
        touching = contacts or [world.new_name() for _ in range(count)]
        names = [(starts[0] if starts else world.loose_point(), contact) for contact in touching]
        contacts = touching
    lines = [Line(ends, Extent.LINE) for ends in names]
    make_tangent(world, lines, circles[0], contacts, starts)
    for line in lines:
        world.mention(line, "tangent", "line")
    return list(lines)


def make_tangent(
    world: World, lines: list[Line], circle: Circle, contacts: list[str], starts: list[str]
) -> None:
    """Tangents PA and PB from one point touch at A and B, unless the text says otherwise."""
    if contacts and len(contacts) != len(lines):
        raise MisfitError("each tangent touches at one point")
    shared = set.intersection(*({*line.points} for line in lines)) if len(lines) > 1 else {*starts}
    for at, line in enumerate(lines):
        contact = contacts[at] if contacts else None
        ends = drawn(world, line)
        outer = shared or {p for p in ends if world.knows("outside", p, circle.name)}
        far = [end for end in ends if end not in outer]
        if not contact and len(far) == 1 and world.is_new(far[0]):
            contact = far[0]
            world.warnings.append(f"took {contact} for the point of contact of {''.join(ends)}")
        touch(world, line, circle, contact)


def _common_tangent(
    world: World, line: Line | None, circles: list[Circle], contacts: list[str], side: str
) -> Line:
    if len(circles) != 2:
        raise MisfitError("it does not say which common tangent is meant")
    side = side or world.choose(["external", "internal"], str)
    ends = tuple(contacts or (line.points if line else (world.new_name(), world.new_name())))
    if len(ends) != 2 or (line and not contacts):
        raise MisfitError("it does not say where it touches each circle")
    for circle, contact in zip(circles, ends, strict=True):
        touch(world, Line(ends, Extent.LINE), circle, contact)
    for end in line.points if line else ():
        put_on(world, end, Line(ends, Extent.LINE))
    centres = [centre_of(world, circle) for circle in circles]
    world.state("same_side" if side == "external" else "opposite_sides", *centres, segment(ends))
    return line or Line(ends)


@noun("sine", "cosine")
def _ratio_of_an_angle(phrase: Phrase) -> Things:
    """Nothing, if "tangent" is a line."""
    world, (word, node) = phrase.world, next(iter(phrase.complements), ("", None))
    if word != "of" or not node:
        if phrase.noun != "tangent":
            raise MisfitError("it does not say of which angle")
        return []
    owner = only(phrase.take("of"))
    is_a_circle = isinstance(owner, Circle) or isinstance(labelled(world, owner), Circle)
    if phrase.noun == "tangent" and is_a_circle:
        phrase.owners = [owner]
        return []
    angle = owner if isinstance(owner, Value) else size_of(as_angle(world, owner))
    return [Value(trigonometric(phrase.noun[:3], angle))]


@predicate("tangent", "touch", "externally tangent", "internally tangent")
def _tangent(words: Predicate, subjects: Things) -> None:
    world = words.world
    side = words.take_quality("externally", "internally") or words.word.rpartition(" ")[0]
    others = words.take_objects("to")
    contacts = points_in(world, words.take("at"))
    figures = [as_figure(world, thing) for thing in subjects]
    if not others and all(isinstance(figure, Line) for figure in figures):
        others = [circle] if (circle := the_circle(world)) else []
    if others:
        pairs = [(one, as_figure(world, other)) for one in figures for other in others]
    else:
        pairs = list(combinations(figures, 2))
    if not pairs or len(contacts) not in (0, len(pairs)):
        raise MisfitError("it is not clear what touches what, and where")
    lines = [figure for figure in figures if isinstance(figure, Line)]
    if len(others) == 1 and isinstance(touched := pairs[0][1], Circle) and lines == figures:
        make_tangent(world, lines, touched, contacts, [])
        return
    for at, pair in enumerate(pairs):
        circles = [figure for figure in pair if isinstance(figure, Circle)]
        if len(circles) == 2:
            _touch_circles(world, circles, contacts[at] if contacts else world.new_name(), side)
        elif circles:
            line = as_line(world, next(figure for figure in pair if figure not in circles))
            own = contacts[at : at + 1]
            is_placed = not (circles[0].is_half or any(map(world.is_new, drawn(world, line))))
            if not own and pair[0] in circles and line.extent is Extent.SEGMENT and is_placed:
                shared = points_on(world, line) & points_on(world, circles[0])
                own = [] if shared else [world.new_name()]
            make_tangent(world, [line], circles[0], own, [])
        else:
            raise MisfitError("only a circle is touched")


def _touch_circles(world: World, circles: list[Circle], contact: str, side: str) -> None:
    names = [circle.name for circle in circles]
    ways = [call("touch_outside", contact, *names)] * (side != "internally")
    ways += [
        call("touch_inside", contact, *order)
        for order in (names, names[::-1])
        if side != "externally"
    ]
    for circle in circles:
        centre_of(world, circle)
    world.add(world.choose(ways, repr))
