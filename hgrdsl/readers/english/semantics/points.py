"""Nouns for points."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from hgrdsl.readers.english.discourse.incidence import (
    centre_of,
    drawn,
    meeting,
    placed,
    points_on,
    put_inside,
    put_on,
    touch,
)
from hgrdsl.readers.english.discourse.things import (
    Arc,
    Circle,
    Extent,
    Line,
    Name,
    Point,
    Polygon,
    Sector,
    Thing,
    segment,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.circles import facing, implied_circle
from hgrdsl.readers.english.semantics.naming import (
    as_figure,
    as_line,
    as_point,
    points_in,
    the_circle,
)
from hgrdsl.readers.english.semantics.phrase import ORDINALS, Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.quantities import arranged
from hgrdsl.readers.english.semantics.reference import earlier, owners_of
from hgrdsl.readers.english.semantics.settings import end_of, is_of_a_setting
from hgrdsl.readers.english.semantics.shapes import is_a_triangle
from hgrdsl.runtime.ir.terms import call, names_in

Placer = Callable[[Thing, str | None], str]


@noun("point")
def _points(phrase: Phrase) -> Things:
    world = phrase.world
    phrase.take_quality("distinct", "other", *ORDINALS)
    if found := earlier(phrase):
        return found
    if phrase.take_quality("internal") and not phrase.modifiers:
        owner, inner = only(owners_of(phrase)), _points(phrase)
        for name in points_in(world, inner):
            put_inside(world, name, owner)
        return inner
    if phrase.take_quality("external"):
        circle, outer = the_circle(world) or implied_circle(world), _points(phrase)
        for name in points_in(world, outer):
            world.state("outside_circle", name, centre_of(world, circle), circle.name)
            world.note("outside", name, circle.name)
        return outer
    names = [as_point(world, label) for label in phrase.take_labels()]
    if not names and phrase.is_plural and not 0 < (phrase.count or 0) < 5:
        raise MisfitError("it does not say how many there are")
    points: Things = [
        Point(name) for name in names or [world.new_name() for _ in range(phrase.count or 1)]
    ]
    for point in points if not names else ():
        world.mention(point, "point")
    for figure in phrase.take("of"):
        if not isinstance(host := as_figure(world, figure), Line | Circle | Arc):
            raise MisfitError("it is not clear whether it is inside that or on it")
        for name in points_in(world, points):
            put_on(world, name, host)
    if phrase.take_quality("collinear"):
        world.state("collinear", *names)
    return points


def _each(phrase: Phrase, owners: Sequence[Thing], place: Placer) -> Things:
    """A point for each owner, under the names that the phrase has."""
    world = phrase.world
    labels = [as_point(world, label) for label in phrase.take_labels()]
    if len(labels) == 1:
        labels *= len(owners)
    elif labels:
        owners = arranged(world, owners, len(labels))
    if not owners or len(labels) not in (0, len(owners)):
        raise MisfitError(f"it is not clear which {phrase.noun} is meant")
    return [Point(place(owner, labels[at] if labels else None)) for at, owner in enumerate(owners)]


def halve_arc(world: World, middle: str, arc: Arc) -> str:
    if world.text.has_diagram:
        world.state("IsMidpointOf", middle, arc.term)
    else:
        put_on(world, middle, arc)
        ends = arc.term.args[0], arc.term.args[-2]
        world.state("=", *(call("length", middle, end) for end in ends))
    return middle


@noun("midpoint")
def _midpoints(phrase: Phrase) -> Things:
    world = phrase.world

    def place(owner: Thing, label: str | None) -> str:
        if isinstance(owner, Arc):
            return halve_arc(world, label or world.new_name(), owner)
        return placed(world, "midpoint", *drawn(world, as_line(world, owner)), label=label)

    return _each(phrase, phrase.take_owners(), place)


@noun("centroid", "incenter", "circumcenter", "orthocenter")
def _centres_of_triangles(phrase: Phrase) -> Things:
    world, kind = phrase.world, phrase.noun

    def place(triangle: Thing, label: str | None) -> str:
        assert isinstance(triangle, Polygon)
        centre = placed(world, kind, *triangle.points, label=label)
        if circle := world.recall(kind.replace("center", "circle"), *triangle.points):
            return centre_of(world, Circle(circle), centre) if "center" in kind else centre
        return centre

    return _each(phrase, owners_of(phrase, is_a_triangle), place)


@noun("excenter")
def _excentre(phrase: Phrase) -> Things:
    corners = facing(phrase)
    return _each(
        phrase,
        [Name(corners)],
        lambda _, label: placed(phrase.world, "excenter", *corners, label=label),
    )


@noun("center")
def _centres(phrase: Phrase) -> Things:
    world = phrase.world
    is_bare = not (phrase.owners or phrase.complements)
    fits = (
        (lambda shape: isinstance(shape, Circle)) if is_bare and world.mentioned(Circle) else bool
    )
    return _each(phrase, owners_of(phrase, fits), lambda owner, label: centre(world, owner, label))


def centre(world: World, shape: Thing, label: str | None = None) -> str:
    words = world.words_for(shape)
    match shape:
        case Circle() | Sector():
            circle = shape if isinstance(shape, Circle) else Circle(str(shape.arc.args[-1]))
            found = centre_of(world, circle, label)
            world.mention(circle, label=found)
            return found
        case Polygon((a, b, c, d)) if words & {"square", "rectangle", "rhombus", "parallelogram"}:
            return placed(
                world, "midpoint", b, d, label=placed(world, "midpoint", a, c, label=label)
            )
        case Polygon() if words & {"regular", "equilateral"}:
            own = world.recall("circumcircle", *shape.points)
            own = own or world.recall("the incircle", shape.term)
            label = centre_of(world, Circle(own), label) if own else label
            return placed(world, "polygon_center", shape.term, label=label)
    raise MisfitError("it has no center")


@noun("foot")
def _feet(phrase: Phrase) -> Things:
    world = phrase.world
    if is_of_a_setting(phrase):
        return end_of(phrase)
    if phrase.labels and not (phrase.owners or phrase.complements):
        return _feet_of_the_last_perpendiculars(phrase)
    owners, lines = phrase.take_owners() or phrase.take("from"), phrase.take("on")
    if lines:
        owners = [
            Name((as_point(world, o), *drawn(world, as_line(world, line))))
            for o in owners
            for line in lines
        ]

    def place(owner: Thing, label: str | None) -> str:
        if isinstance(owner, Name) and len(owner.points) == 3:
            return placed(world, "foot", *owner.points, label=label)
        line = as_line(world, owner)
        if not line.base:
            raise MisfitError("it has no foot")
        foot = drawn(world, line)[1]
        return world.unify(foot, label) if label else foot

    return _each(phrase, owners, place)


def _feet_of_the_last_perpendiculars(phrase: Phrase) -> Things:
    """As in "CD ⊥ AB, and the foot is D"."""
    world, labels = phrase.world, points_in(phrase.world, phrase.take_labels())
    facts = world.facts("perpendicular")[-len(labels) :]
    if len(facts) < len(labels):
        raise MisfitError("it is not clear which foot is meant")
    for label, fact in zip(labels, facts, strict=True):
        meeting(world, [Line(names_in(line), Extent.LINE) for line in fact.args], label)
    return [Point(label) for label in labels]


@noun("intersection")
def _intersections(phrase: Phrase) -> Things:
    world = phrase.world
    phrase.take_quality("second", "other")
    figures = [
        as_figure(world, thing)
        for thing in (*phrase.take_owners(), *phrase.take("with", "between"))
    ]
    if len(figures) < 2:
        raise MisfitError("it does not say what meets")
    labels = [as_point(world, label) for label in phrase.take_labels()]
    if not labels and any(isinstance(figure, Circle) for figure in figures):
        labels = [world.new_name()]
    return [Point(meeting(world, figures, label)) for label in labels] or [
        Point(meeting(world, figures))
    ]


@noun("contact")
def _contacts(phrase: Phrase) -> Things:
    world = phrase.world
    things = [*phrase.take_owners(), *phrase.take("with", "on", "to")]
    figures = [as_figure(world, thing) for thing in things]
    circles = [figure for figure in figures if isinstance(figure, Circle)]
    lines: Things = [figure for figure in figures if isinstance(figure, Line)]
    circle = only(circles or world.mentioned(Circle))
    assert isinstance(circle, Circle)
    notes = [note for note in world.facts("touches") if note.args[0] == world.name(circle.name)]
    lines = lines or [Line(names_in(note.args[1])) for note in notes]

    def place(line: Thing, label: str | None) -> str:
        assert isinstance(line, Line)
        contact = label or next(
            iter(points_on(world, line) & points_on(world, circle)), world.new_name()
        )
        touch(world, line, circle, contact)
        return world.name(contact)

    return _each(phrase, lines, place)


@noun("reflection")
def _reflections(phrase: Phrase) -> Things:
    world, originals = phrase.world, phrase.take_owners()
    mirror = only(phrase.take("about", "in"))
    return _each(
        phrase,
        originals,
        lambda point, label: reflected(world, as_point(world, point), mirror, label),
    )


def reflected(world: World, point: str, mirror: Thing, label: str | None) -> str:
    if isinstance(mirror, Point) or (isinstance(mirror, Name) and len(mirror.points) == 1):
        return placed(world, "point_reflection", point, as_point(world, mirror), label=label)
    return placed(
        world, "reflection", point, segment(drawn(world, as_line(world, mirror))), label=label
    )


@noun("origin")
def _origin(phrase: Phrase) -> Things:
    world = phrase.world
    labels = [as_point(world, label) for label in phrase.take_labels()]
    known = world.recall("origin")
    origin = (
        world.unify(known, labels[0])
        if known and labels
        else known or next(iter(labels), None) or world.new_name()
    )
    world.note("origin", origin)
    world.add(*(call("=", call(axis, origin), Fraction(0)) for axis in "xy"))
    return [Point(origin)]
