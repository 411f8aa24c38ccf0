"""What words of place, such as "on" and "between", say of their subjects."""

from itertools import pairwise

from hgrdsl.readers.english.discourse.incidence import (
    centre_of,
    drawn,
    points_on,
    put_inside,
    put_on,
)
from hgrdsl.readers.english.discourse.meanings import formula
from hgrdsl.readers.english.discourse.things import (
    Circle,
    Extent,
    Line,
    Polygon,
    Thing,
    points_of,
    segment,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.heads import head_noun
from hgrdsl.readers.english.semantics.lines import extended
from hgrdsl.readers.english.semantics.naming import (
    as_figure,
    as_line,
    as_point,
    as_polygon,
    as_shape,
    is_a_point,
    is_a_polygon,
    points_in,
)
from hgrdsl.readers.english.semantics.numbers import put_in_progression
from hgrdsl.readers.english.semantics.phrase import Predicate, Things, only, predicate
from hgrdsl.readers.english.semantics.quantities import paired, put_in_ratio
from hgrdsl.runtime.ir.terms import Call


@predicate("on")
def _on(words: Predicate, subjects: Things) -> None:
    world, is_denied = words.world, words.take_quality("not")
    order = words.take_quality("in order")
    figures = words.take_objects()
    if past := words.take("through"):
        figures = [extended(world, only(figures), past)]
    if all(is_a_polygon(subject) for subject in subjects):
        _erect_on(words, subjects, figures)
        return
    for subject, figure in paired(world, subjects, figures):
        figure = as_figure(world, figure)
        if is_denied and isinstance(figure, Line) and figure.extent is Extent.LINE:
            world.state("off_line", as_point(world, subject), *drawn(world, figure))
        elif is_denied and isinstance(figure, Line) and figure.extent is Extent.SEGMENT:
            world.state("off_segment", as_point(world, subject), *drawn(world, figure))
        elif is_denied:
            raise MisfitError("only “not on” a line or a segment is understood")
        elif is_a_point(subject):
            put_on(world, as_point(world, subject), figure)
        else:
            line = as_line(world, figure)
            for end in drawn(world, as_line(world, subject)):
                put_on(world, end, line)
    if order:
        _put_in_order(world, points_in(world, subjects), as_figure(world, only(figures)))


def _put_in_order(world: World, points: list[str], figure: Thing | None) -> None:
    if isinstance(figure, Circle):
        world.state("convex", Polygon(tuple(points)).term)
    else:
        world.add(*(Call("between", tuple(points[at : at + 3])) for at in range(len(points) - 2)))


@predicate("inside")
def _inside(words: Predicate, subjects: Things) -> None:
    world = words.world
    if words.object and head_noun(words.object) == "progression":
        words.object = None
        put_in_progression(world, subjects)
    elif words.object and head_noun(words.object) == "ratio":
        put_in_ratio(world, subjects, only(words.take_objects()))
    else:
        _put_inside(world, subjects, words.take_objects())


def _put_inside(world: World, subjects: Things, figures: Things) -> None:
    for subject, figure in paired(world, subjects, figures):
        host = as_figure(world, figure)
        corners = (
            as_polygon(world, subject).points
            if is_a_polygon(subject)
            else (as_point(world, subject),)
        )
        rim = (
            {p for side in host.sides for p in points_on(world, Line(side))}
            if isinstance(host, Polygon) and corners[1:]
            else ()
        )
        if corners[1:] and any(map(world.is_unnamed, corners)):
            raise MisfitError("it does not say where its corners are")
        for corner in corners:
            if corner not in rim:
                put_inside(world, corner, host)


@predicate("outside")
def _outside(words: Predicate, subjects: Things) -> None:
    world = words.world
    for subject, figure in paired(world, subjects, words.take_objects()):
        if is_a_polygon(subject):
            _erect(world, as_polygon(world, subject), as_polygon(world, figure), "opposite_sides")
            continue
        point, shape = as_point(world, subject), as_shape(world, figure)
        if isinstance(shape, Circle):
            world.state("outside_circle", point, centre_of(world, shape), shape.name)
            world.note("outside", point, shape.name)
        elif isinstance(shape, Polygon) and (
            len(shape.points) == 3
            or world.words_for(shape)
            & {"convex", "regular", "square", "rectangle", "rhombus", "parallelogram"}
        ):
            beyond = (
                formula("beyond_side", point, *shape.corner(corner)) for corner in shape.points
            )
            world.add(Call("or", tuple(beyond)))
        else:
            raise MisfitError("the outside of that is not understood")


def _erect_on(words: Predicate, subjects: Things, bases: Things) -> None:
    """As in "squares are constructed externally on the sides"."""
    world, way = words.world, words.take_quality("externally", "internally")
    sides = [drawn(world, as_line(world, base)) for base in bases]
    for at, subject in enumerate(subjects):
        polygon = as_polygon(world, subject)
        if world.is_unnamed(polygon.points[0]) and len(sides) == len(subjects):
            for corner, end in zip(polygon.points, sides[at], strict=False):
                world.unify(corner, end)
        own = [
            side
            for side in sides
            if {*side} in map(set, Polygon(world.names(polygon.points)).sides)
        ]
        hosts = [
            p
            for p in world.mentioned(Polygon)
            if own and {*own[0]} < {*p.points} and p not in subjects
        ]
        if len(own) != 1 or (way and len(hosts) != 1):
            raise MisfitError("it is not clear on what it stands")
        if way:
            _erect(
                world, polygon, hosts[0], "same_side" if way == "internally" else "opposite_sides"
            )


def _erect(world: World, polygon: Polygon, host: Polygon, relation: str) -> None:
    own, others = world.names(polygon.points), world.names(host.points)
    if len(shared := tuple(point for point in own if point in others)) != 2:
        raise MisfitError("they must share a side")
    apart = (next(point for point in points if point not in shared) for points in (own, others))
    world.state(relation, *apart, segment(shared))


@predicate("between")
def _between(words: Predicate, subjects: Things) -> None:
    world, ends = words.world, points_in(words.world, words.take_objects())
    if len(ends) != 2:
        raise MisfitError("a point is between two others")
    for point in points_in(world, subjects):
        world.state("between", ends[0], point, ends[1])


@predicate("through", "pass", "contain", "join")
def _through(words: Predicate, subjects: Things) -> Things | None:
    world, points = words.world, words.take_objects("through")
    points += words.take("to", "with") if words.word == "join" else []
    if words.word == "join" and not points:
        return subjects
    if not points:
        raise MisfitError("it does not say through what")
    pairs = (
        paired(world, subjects, points) if len(subjects) > 1 else [(subjects[0], p) for p in points]
    )
    for subject, point in pairs:
        figure = as_figure(world, subject)
        if isinstance(figure, Line) and figure.extent is Extent.UNSAID:
            figure = Line(figure.points, Extent.LINE)
        put_on(world, as_point(world, point), figure)
    return None


@predicate("at")
def _at(words: Predicate, subjects: Things) -> None:
    world, places = words.world, words.take_objects()
    if len(places) != len(subjects):
        raise MisfitError("each needs its own place")
    for one, other in paired(world, subjects, places):
        world.unify(as_point(world, one), as_point(world, other))


@predicate("same_side", "opposite_sides")
def _sides_of_a_line(words: Predicate, subjects: Things) -> None:
    world = words.world
    line = as_line(world, only(words.take_objects()))
    along, points = points_on(world, line), []
    for thing in (*subjects, *words.take("as", "from", "to")):
        corners = (as_point(world, thing),) if is_a_point(thing) else points_of(thing)
        points += [point for point in world.names(corners) if point not in along][:1]
    if words.take_quality("not"):
        words.word = "same_side" if words.word != "same_side" else "opposite_sides"
    if len(points) < 2 or (words.word != "same_side" and len(points) > 2):
        raise MisfitError("it needs two things to compare")
    for pair in pairwise(points):
        world.state(words.word, *pair, segment(drawn(world, line)))


@predicate("collinear", "concyclic")
def _on_one_curve(words: Predicate, subjects: Things) -> None:
    world, points = words.world, points_in(words.world, subjects)
    if len(points) < 3 + (words.word == "concyclic"):
        raise MisfitError("there are too few points")
    world.state(words.word, *points)
    if words.take_quality("in order" if words.word == "collinear" else ""):
        _put_in_order(world, points, None)


@predicate("opposite")
def _opposite_rays(words: Predicate, subjects: Things) -> None:
    rays = [drawn(words.world, as_line(words.world, ray)) for ray in subjects]
    if words.object or len(rays) != 2 or rays[0][0] != rays[1][0]:
        raise MisfitError("only two rays from one point are opposite")
    words.world.state("between", rays[0][1], *rays[1])


@predicate("diametrically opposite")
def _across_a_circle(words: Predicate, subjects: Things) -> None:
    world = words.world
    ends = points_in(world, [*subjects, *words.take_objects()])
    circle = only(
        [as_figure(world, one) for one in words.take("on", "in")] or world.mentioned(Circle)
    )
    if len(ends) != 2 or not isinstance(circle, Circle):
        raise MisfitError("it is said of two points of a circle")
    world.state("diameter", *ends, centre_of(world, circle), circle.name)
