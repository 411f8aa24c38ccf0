"""Verbs that move a figure: folding, reflecting and rotating."""

from hgrdsl.readers.english.discourse.incidence import drawn, put_on
from hgrdsl.readers.english.discourse.symmetry import turns
from hgrdsl.readers.english.discourse.things import (
    Dimension,
    Extent,
    Line,
    Point,
    Points,
    Polygon,
    Thing,
    Value,
    segment,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.naming import as_figure, as_line, as_point, is_a_point
from hgrdsl.readers.english.semantics.phrase import Phrase, Predicate, Things, noun, only, predicate
from hgrdsl.readers.english.semantics.quantities import in_degrees, paired
from hgrdsl.runtime.ir.terms import names_in


@predicate("reflect", "fold")
def _reflected(words: Predicate, subjects: Things) -> None:
    """A figure's images may be named later, by "so that D falls on F" or "to get AFE"."""
    world, mirrors = words.world, words.take("about", "in", "along")
    if words.word == "fold":
        if any("crease" in known.words for known in world.mentions) and not mirrors:
            raise MisfitError("what is folded once cannot be followed through a second fold")
        mirrors = mirrors or [Line((world.loose_point(), world.loose_point()), Extent.LINE)]
        world.mention(as_line(world, only(mirrors)), "crease")
    mirror = only(mirrors)
    if is_a_point(mirror):
        world.note("motion", "point_reflection", as_point(world, mirror))
    else:
        world.note("motion", "reflection", segment(drawn(world, as_line(world, mirror))))
    if images := words.take("to", "on"):
        _move(world, subjects, images)


@noun("crease")
def _crease(phrase: Phrase) -> Things:
    creases = [known.thing for known in phrase.world.mentions if "crease" in known.words]
    for ends in phrase.take_names(2):
        for end in ends:
            put_on(phrase.world, end, only(creases))
        return [Line(ends)]
    return [only(creases)]


@predicate("rotate")
def _rotated(words: Predicate, subjects: Things) -> None:
    """With no figure, nothing shows which way is clockwise."""
    world, centre = words.world, only(words.take("about"))
    size = only(words.take_objects("by", "through"))
    words.take_quality("clockwise", "counterclockwise")
    if not isinstance(size, Value) or size.dimension in (Dimension.LENGTH, Dimension.AREA):
        raise MisfitError("it does not say by what angle")
    world.note("motion", "turned", as_point(world, centre), in_degrees(size))
    if images := words.take("to", "on"):
        _move(world, subjects, images)


@predicate("get")
def _gets(words: Predicate, subjects: Things) -> None:
    _move(words.world, subjects, words.take_objects())


@predicate("land")
def _lands(words: Predicate, subjects: Things) -> None:
    """After a motion it is said of an image. Otherwise it only places a point."""
    world, places = words.world, [*words.take("on", "to", "with"), *words.take("at")]
    points = [place for place in places if is_a_point(place)]
    figures = [as_figure(world, place) for place in places if not is_a_point(place)]
    if not places or len(points) not in (0, len(subjects)):
        raise MisfitError("it does not say where")
    is_an_image = all(world.knows("image", as_point(world, s)) for s in subjects if is_a_point(s))
    if world.facts("motion") and not is_an_image:
        points = points or [Point(world.new_name()) for _ in subjects]
        _move(world, subjects, points)
    elif points:
        raise MisfitError("nothing has been moved")
    for point, figure in paired(world, points or subjects, figures) if figures else ():
        put_on(world, as_point(world, point), figure)


def _move(world: World, originals: Things, images: Things) -> None:
    if not (motions := world.facts("motion")):
        raise MisfitError("nothing has been moved")
    relation, *rest = motions[-1].args
    for original, image in paired(world, originals, images):
        before, after = _corners(world, original), _corners(world, image)
        if len(before) != len(after):
            raise MisfitError("a figure and its image must be alike")
        if len(before) > 1:
            fixed = {*names_in(*rest)}
            before, after = _matched(world, before, after, fixed)
        for point, moved in zip(before, after, strict=True):
            if point != moved:
                world.state(str(relation), moved, point, *rest)
                world.note("image", moved)
        if len(before) > 2 and relation == "turned":
            world.state("congruent", Polygon(before).term, Polygon(after).term)


def _corners(world: World, thing: Thing) -> Points:
    if is_a_point(thing):
        return (as_point(world, thing),)
    if not isinstance(figure := as_figure(world, thing), Line | Polygon):
        raise MisfitError("only a point, a segment or a polygon is moved")
    return world.names(figure.points)


def _matched(world: World, before: Points, after: Points, fixed: set[str]) -> tuple[Points, Points]:
    """Names pair the corners in order, unless that would move a point that stays."""
    ways = (tuple(map(str, way)) for way in turns(after))
    for way in ways:
        keeps_them = all(p == q for p, q in zip(before, way, strict=True) if {p, q} & fixed)
        if keeps_them and (way == after or len({*before} - fixed) < 2):
            return before, way
    raise MisfitError("it is not clear which corner goes where")
