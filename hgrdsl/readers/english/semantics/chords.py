"""Nouns for radii, diameters, chords and secants."""

from hgrdsl.readers.english.discourse.incidence import centre_of, points_on, put_on
from hgrdsl.readers.english.discourse.meanings import formula
from hgrdsl.readers.english.discourse.things import (
    Circle,
    Extent,
    Line,
    Name,
    Points,
    Sector,
    points_of,
    segment,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.circles import implied_circle
from hgrdsl.readers.english.semantics.heads import is_names
from hgrdsl.readers.english.semantics.lines import starts_of
from hgrdsl.readers.english.semantics.naming import as_figure, as_point, the_circle
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.reference import earlier, owners_of, the_extreme
from hgrdsl.readers.english.semantics.shapes import how_many
from hgrdsl.runtime.ir.terms import call


def circles_of(phrase: Phrase) -> list[Circle]:
    world = phrase.world
    owners = [as_figure(world, owner) for owner in phrase.take_owners() or phrase.take("to")]
    if not owners:
        owners = (
            [the_circle(world) or only(owners_of(phrase, lambda shape: isinstance(shape, Circle)))]
            if world.mentioned(Circle)
            else [implied_circle(world)]
        )
    circles = [Circle(str(o.arc.args[-1])) if isinstance(o, Sector) else o for o in owners]
    if not all(isinstance(circle, Circle) for circle in circles):
        raise MisfitError(f"only a circle has a {phrase.noun}")
    return [circle for circle in circles if isinstance(circle, Circle)]


def common_circles(phrase: Phrase) -> list[Circle]:
    return (
        circles_of(phrase)
        if phrase.owners or phrase.complements
        else phrase.world.mentioned(Circle)
    )


@noun("radius", "diameter")
def _radii(phrase: Phrase) -> Things:
    world, labels = phrase.world, phrase.take_labels()
    if phrase.owners and any(word == "of" and is_names(node) for word, node in phrase.complements):
        labels = phrase.take("of")
    if extreme := phrase.take_quality("largest", "smallest"):
        phrase.owners = the_extreme(
            world, phrase.take_owners() or world.mentioned(Circle), extreme, 1
        )
    if not (labels or phrase.owners or phrase.complements or world.mentioned(Circle)):
        raise MisfitError(f"it is not clear whose {phrase.noun} is meant")
    circles, lines = circles_of(phrase), []
    if len(circles) > 1 and labels and len(labels) != len(circles):
        raise MisfitError("each circle needs its own")
    for at in range(max(len(circles), len(labels))):
        circle, label = circles[at % len(circles)], labels[at] if labels else None
        size = (
            call("radius", circle.name)
            if phrase.noun == "radius"
            else formula("diameter_length", circle.name)
        )
        if isinstance(label, Name) and len(label.points) == 2:
            lines.append(_named_radius(world, phrase.noun, label.points, circle))
        else:
            phrase.values += [label] if label else []
            lines.append(Line((), size=size))
    return list(lines)


def _named_radius(world: World, noun: str, ends: Points, circle: Circle) -> Line:
    if noun == "diameter":
        world.note("inner", segment(ends))
        centre = centre_of(world, circle, world.recall("midpoint", *ends))
        world.state("diameter", *ends, centre, circle.name)
        world.note("diameter", circle.name, segment(ends))
        world.note("the midpoint", centre, *ends)
        return Line(ends)
    centre = centre_of(world, circle)
    if centre not in ends:
        centre = world.unify(centre, ends[0])
    put_on(world, next(end for end in ends if end != centre), circle)
    return Line(ends)


@noun("chord")
def _chords(phrase: Phrase) -> Things:
    world, names = phrase.world, phrase.take_names(2)
    if not names and (found := earlier(phrase)):
        phrase.take_owners()
        return found
    is_common = phrase.take_quality("common")
    circles = common_circles(phrase) if is_common else circles_of(phrase)
    lines = [
        Line(ends)
        for ends in names or [(world.new_name(), world.new_name()) for _ in range(how_many(phrase))]
    ]
    for line in lines:
        world.state("segment", *line.points)
        world.mention(line, "chord")
        for circle in circles:
            for end in line.points:
                put_on(world, end, circle)
    return list(lines)


@noun("secant")
def _secants(phrase: Phrase) -> Things:
    """PAB is named from outside, and AB by where it cuts the circle."""
    world, labels, starts = phrase.world, phrase.take_labels(), starts_of(phrase)
    circle, lines = only(circles_of(phrase)), []
    for label in labels:
        points = label.points if isinstance(label, Name) else ()
        if len(points) not in (2, 3):
            raise MisfitError("that is no name for a secant")
        is_from_outside = len(points) == 2 and (
            points[0] in [as_point(world, start) for start in starts]
            or any(other != label and points[0] in points_of(other) for other in labels)
            or not (world.is_new(points[0]) or points[0] in points_on(world, circle))
        )
        for point in points[-1 if is_from_outside else -2 :]:
            put_on(world, point, circle)
        if len(points) == 3:
            world.state("between", *points)
        lines.append(Line((points[0], points[-1]), Extent.LINE))
    if not labels:
        start = as_point(world, only(starts)) if starts else world.loose_point()
        lines = [Line((start, world.loose_point()), Extent.LINE)]
        world.mention(lines[0], "secant", "line")
    return list(lines)
