"""Nouns for measures, and for arithmetic on them."""

from hgrdsl.readers.english.discourse.incidence import drawn
from hgrdsl.readers.english.discourse.meanings import formula
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Arc,
    Circle,
    Dimension,
    Gap,
    Line,
    Name,
    Ngon,
    Polygon,
    Sector,
    Shape,
    Thing,
    Unordered,
    Value,
    points_of,
    segment,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.circles import circle_of
from hgrdsl.readers.english.semantics.heads import adjective
from hgrdsl.readers.english.semantics.naming import (
    as_angle,
    as_figure,
    as_line,
    as_point,
    is_a_point,
    labelled,
    points_in,
)
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.points import centre
from hgrdsl.readers.english.semantics.quantities import paired
from hgrdsl.readers.english.semantics.reference import owners_of
from hgrdsl.readers.english.semantics.selection import select
from hgrdsl.readers.english.semantics.settings import gap_between_uprights
from hgrdsl.readers.english.semantics.shapes import side_of
from hgrdsl.runtime.ir.terms import Term, call

_OF_NUMBERS = ("integer", "positive", "distinct")
OF_VALUES = (
    *("sum", "total", "difference", "product", "average", "ratio", "square", "square root"),
    *("floor", "remainder", "number", "sum of candidates", "product of candidates"),
    *("sine", "cosine", "tangent", "supplement", "complement"),
)


@noun("length", "measure", "width")
def _sizes(phrase: Phrase) -> Things:
    world, is_a_length = phrase.world, phrase.noun != "measure"
    phrase.take_quality("common")
    owners = phrase.take_owners()
    if isinstance(owners, Unordered) and owners.total and not owners:
        return owners  # only their sum is known
    owners = owners or [label for label in phrase.take_labels() if _names_a_segment(label)]
    phrase.value_labels()
    if numeric := [quality for quality in phrase.qualities if quality in _OF_NUMBERS]:
        phrase.modifiers += (adjective(phrase.take_quality(quality)) for quality in numeric)
    if not owners and not is_a_length:
        values, phrase.values = phrase.values, []
        if not values:
            raise MisfitError("it is not clear what is measured")
        return values
    if (
        not owners
        and phrase.noun == "length"
        and phrase.values
        and not phrase.is_definite
        and not any(_is_oblong(world, shape) for shape in world.mentioned(Polygon))
    ):
        raise MisfitError("it is not clear what is measured")
    owners = owners or list(owners_of(phrase, lambda shape: _is_oblong(world, shape)))
    sizes = Unordered.like(owners, (_size(world, phrase.noun, owner) for owner in owners))
    if phrase.pick or {*phrase.qualities} & {"largest", "smallest", "other"}:
        return select(phrase, sizes)
    return sizes


def _names_a_segment(label: Thing) -> bool:
    if not isinstance(label, Name) or len(label.points) != 2:
        raise MisfitError("only a segment can follow it")
    return True


def _is_oblong(world: World, shape: Thing) -> bool:
    return isinstance(shape, Polygon) and bool(world.words_for(shape) & {"rectangle", "square"})


def _size(world: World, word: str, thing: Thing) -> Thing:
    if word == "measure":
        is_an_angle = isinstance(thing, Name) and len(thing.points) == 3
        return size_of(as_angle(world, thing) if is_an_angle else thing)
    if isinstance(thing, Name) and (len(thing.points) > 2 or labelled(world, thing)):
        thing = as_figure(world, thing)
    if isinstance(thing, Polygon) and _is_oblong(world, thing):
        return _dimensions(world, thing)[word == "width"]
    if word == "width" or isinstance(thing, Angle):
        raise MisfitError(f"it has no {word}")
    return size_of(thing, Dimension.LENGTH)


def _dimensions(world: World, rectangle: Polygon) -> Things:
    """Its length and its width, of which either may be the greater."""
    sides = rectangle.sides[:2]
    known = [side for side in sides if world.knows("length of", rectangle.term, segment(side))]
    is_alike = "square" in world.words_for(rectangle)
    length = world.choose(known or sides[: 1 if is_alike else 2], segment)
    world.note("length of", rectangle.term, segment(length))
    return [Line(length), *(Line(side) for side in sides if side != length)]


@noun("dimension")
def _both_dimensions(phrase: Phrase) -> Things:
    rectangle = only(owners_of(phrase, lambda shape: _is_oblong(phrase.world, shape)))
    assert isinstance(rectangle, Polygon)
    return _dimensions(phrase.world, rectangle)


@noun("area", "perimeter", "circumference", "semiperimeter")
def _of_regions(phrase: Phrase) -> Things:
    world, word = phrase.world, phrase.noun
    phrase.value_labels()
    phrase.take_quality("common")
    owners = phrase.take_owners()
    if word == "circumference" and owners and all(isinstance(owner, Arc) for owner in owners):
        return [size_of(arc, Dimension.LENGTH) for arc in owners]
    phrase.owners = owners
    is_round = word == "circumference" and not owners
    shapes = owners_of(phrase, lambda shape: isinstance(shape, Circle) or not is_round)
    dimension = Dimension.AREA if word == "area" else Dimension.LENGTH
    word = word if word in ("area", "semiperimeter") else "perimeter"
    return [Value(_of_a_region(world, word, shape), dimension) for shape in shapes]


def _of_a_region(world: World, word: str, shape: Shape) -> Term:
    match shape:
        case Polygon() if word == "semiperimeter":
            return formula(word, shape.term)
        case Polygon():
            return call(word, shape.term)
        case Circle(name, is_half=True):
            return formula(f"semicircle_{word}", name)
        case Circle(name):
            return call(word, name)
        case Gap(one, other) if word == "area":
            return formula("area_between", *(_of_a_region(world, word, s) for s in (one, other)))
        case Sector(arc):
            return call(word, call("sector", arc))
        case Ngon(name) if word == "area":
            return call("regular_area", name, side_of(world, shape))
        case Ngon(name) if word == "perimeter":
            return call("*", call("sides", name), side_of(world, shape))
    raise MisfitError(f"it has no {word}")


@noun("inradius", "circumradius", "apothem")
def _radii_of_polygons(phrase: Phrase) -> Things:
    world, word = phrase.world, phrase.noun
    phrase.value_labels()

    def size(shape: Shape) -> Term:
        if isinstance(shape, Ngon):
            measure = "regular_radius" if word == "circumradius" else "regular_apothem"
            return call(measure, shape.name, side_of(world, shape))
        assert isinstance(shape, Polygon)
        if word == "apothem":
            return formula(word, centre(world, shape), *shape.points[:2])
        return call("radius", circle_of(world, word.replace("radius", "circle"), shape).name)

    shapes = owners_of(phrase, lambda shape: isinstance(shape, Polygon | Ngon))
    return [Value(size(shape), Dimension.LENGTH) for shape in shapes]


@noun("distance")
def _distances(phrase: Phrase) -> Things:
    if phrase.labels and not (phrase.owners or phrase.complements):
        return [size_of(label) for label in phrase.take_labels() if _names_a_segment(label)]
    phrase.value_labels()
    ends = phrase.take("between")
    starts = ends[:1] or phrase.take_owners() or phrase.take("from")
    goals = ends[1:] or phrase.take("to", "from")
    if not starts and len(goals) == 0 and len(phrase.values) == 1:
        return [phrase.values.pop()]
    if not (starts and goals) or len(ends) > 2 or (len(starts) > 1 and len(goals) > 1):
        raise MisfitError("a distance is between two things")
    return [distance(phrase.world, start, goal) for start in starts for goal in goals]


def distance(world: World, one: Thing, other: Thing) -> Thing:
    if gap := gap_between_uprights(world, one, other):
        return size_of(gap)
    points = [as_point(world, t) for t in (one, other) if is_a_point(t)]
    lines = [drawn(world, as_line(world, t)) for t in (one, other) if len(points_of(t)) == 2]
    if len(points) == 2:
        return size_of(Line(tuple(points)))
    if len(lines) == 2 and "upright" not in world.words_for(one) | world.words_for(other):
        world.state("parallel", *map(segment, lines))
        points = [lines.pop()[0]]
    if len(points) != 1 or len(lines) != 1 or points[0] in lines[0]:
        raise MisfitError("a distance is between points and lines")
    return Value(call("distance", points[0], segment(lines[0])), Dimension.LENGTH)


@noun("scale factor")
def _scale_factor(phrase: Phrase) -> Things:
    world = phrase.world
    phrase.value_labels()
    figures = [as_figure(world, one) for one in (*phrase.take("of", "from"), *phrase.take("to"))]
    if len(figures) != 2 or not all(isinstance(figure, Polygon) for figure in figures):
        raise MisfitError("it does not say from which figure to which")
    return [Value(formula("scale_factor", *(f.term for f in figures if isinstance(f, Polygon))))]


@noun("coordinate", "abscissa", "ordinate")
def _coordinates(phrase: Phrase) -> Things:
    if phrase.noun == "coordinate" and phrase.labels:
        pairs = paired(phrase.world, phrase.take_owners(), phrase.take_labels())
        for pair in pairs:
            phrase.world.unify(*points_in(phrase.world, pair))
        return []
    phrase.value_labels()
    axes = {"abscissa": "x", "ordinate": "y"}.get(phrase.noun, "xy")
    return [
        Value(call(axis, as_point(phrase.world, point)))
        for point in phrase.take_owners()
        for axis in axes
    ]
