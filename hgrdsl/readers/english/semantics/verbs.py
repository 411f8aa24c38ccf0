"""What verbs say of their subjects."""

from itertools import product

from hgrdsl.readers.english.discourse.incidence import drawn, meeting, placed, put_inside, put_on
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Arc,
    Circle,
    Extent,
    Line,
    Name,
    Polygon,
    Proportion,
    Unordered,
    Value,
    segment,
    size_of,
)
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.angles import angle_between
from hgrdsl.readers.english.semantics.cevians import bisect_angle
from hgrdsl.readers.english.semantics.formulas import name_in
from hgrdsl.readers.english.semantics.heads import head_noun, senses
from hgrdsl.readers.english.semantics.lines import bisect_segment, extended
from hgrdsl.readers.english.semantics.naming import (
    as_figure,
    as_line,
    as_point,
    as_polygon,
    as_shape,
    is_a_point,
    labelled,
    points_in,
)
from hgrdsl.readers.english.semantics.numbers import put_in_progression
from hgrdsl.readers.english.semantics.phrase import Predicate, Things, only, predicate
from hgrdsl.readers.english.semantics.points import centre, halve_arc
from hgrdsl.readers.english.semantics.quantities import compare, equate, folded, paired, sizes_of
from hgrdsl.readers.english.semantics.shapes import SIDES, is_a_triangle
from hgrdsl.runtime.ir.terms import call


@predicate("meet", "concurrent")
def _meets(words: Predicate, subjects: Things) -> None:
    world, is_square = words.world, words.take_quality("perpendicularly")
    words.take_quality("again")
    figures = [as_figure(world, thing) for thing in subjects]
    others = _opposite_sides(words, figures) or words.take_objects("with")
    if others and all(is_a_point(one) and not labelled(world, one) for one in others):
        for figure, point in product(figures, points_in(world, others)):
            put_on(world, point, figure)
        return
    others = [as_figure(world, thing) for thing in others]
    region, curves = words.take("inside"), [as_figure(world, thing) for thing in words.take("on")]
    labels = points_in(world, words.take("at", "in"))
    groups = [list(pair) for pair in paired(world, figures, others)] if others else [figures]
    if len(groups) == 1:
        groups *= max(len(labels), 1)
    elif len(labels) == 1:
        groups = [[*figures, *others]]
    if len(groups[0]) < 2 or len(labels) not in (0, len(groups)):
        raise MisfitError("it is not clear what meets where")
    for at, group in enumerate(groups):
        if any(isinstance(figure, Circle) for figure in group) and not labels:
            raise MisfitError("it does not say where they meet")
        point = meeting(world, group, labels[at] if labels else None)
        for figure in region:
            put_inside(world, point, as_figure(world, figure))
        for curve in curves:
            put_on(world, point, curve)
        if is_square:
            world.state("perpendicular", *(segment(drawn(world, as_line(world, f))) for f in group))


def _opposite_sides(words: Predicate, lines: Things) -> Things:
    """The side that each cevian runs to, if the object is just "the opposite side"."""
    world = words.world
    if not words.object or senses(words.object) != ["the", "opposite", "side"]:
        return []
    words.object, triangle = None, only([p for p in [world.topic] if p and is_a_triangle(p)])
    ends = (drawn(world, as_line(world, line)) for line in lines)
    return [
        only([Line(s) for s in as_polygon(world, triangle).sides if {*s}.isdisjoint(own)])
        for own in ends
    ]


@predicate("bisect")
def _bisects(words: Predicate, subjects: Things) -> Things | None:
    world, is_square = words.world, words.take_quality("perpendicularly")
    halved, middles = words.take_objects(), points_in(world, words.take("at"))
    pairs = (
        paired(world, subjects, halved)
        if halved
        else [(a, b) for a in subjects for b in subjects if a != b]
    )
    if not pairs:
        raise MisfitError("it does not say what is bisected")
    for subject, whole in pairs:
        if isinstance(whole, Angle) and whole.points and not middles:
            ray = bisect_angle(world, as_line(world, subject), whole)
            subjects = [ray] if len(pairs) == 1 else subjects
            continue
        if isinstance(whole, Arc) and is_a_point(subject):
            halve_arc(world, as_point(world, subject), whole)
            continue
        ends = drawn(world, as_line(world, whole))
        if is_a_point(subject):
            placed(world, "midpoint", *ends, label=as_point(world, subject))
            continue
        line = as_line(world, subject)
        if middles:
            put_on(world, placed(world, "midpoint", *ends, label=middles[0]), line)
        else:
            bisect_segment(world, line, ends)
        if is_square:
            world.state("perpendicular", segment(drawn(world, line)), segment(ends))
    return subjects


@predicate("trisect")
def _trisects(words: Predicate, subjects: Things) -> None:
    """They are taken in the order in which the whole is named."""
    world, whole = words.world, only(words.take_objects())
    if len(subjects) != 2:
        raise MisfitError("it takes two to trisect")
    if isinstance(whole, Angle) and whole.points:
        vertex = world.name(whole.points[1])
        cuts = [p for line in subjects for p in drawn(world, as_line(world, line)) if p != vertex]
        relation, ends = "angle_trisection", whole.points
    else:
        cuts = points_in(world, subjects)
        relation, ends = "trisection", drawn(world, as_line(world, whole))
    if len(cuts) != 2:
        raise MisfitError("they must begin at the angle's vertex")
    if not all(map(world.is_new, cuts)):
        cuts = world.choose([cuts, cuts[::-1]], repr)
    world.state(relation, *cuts, *ends)


@predicate("divide")
def _divides(words: Predicate, subjects: Things) -> None:
    world = words.world
    whole, into = as_line(world, only(words.take_objects())), words.take_node("in")
    ends, cut = drawn(world, whole), only(subjects)
    words.take_quality("internally")
    point = (
        as_point(world, cut)
        if is_a_point(cut)
        else meeting(world, [as_figure(world, cut), Line(ends)])
    )
    if into and head_noun(into) == "segment":
        pieces = words.evaluator.phrase(world, into, [], [])
        pieces.require_used()
        if len(pieces.values) != 2 or pieces.modifiers or pieces.labels:
            raise MisfitError("it does not say how long they are")
        put_on(world, point, Line(ends))
        equate(world, Unordered(Line((end, point)) for end in ends), pieces.values)
        return
    ratio = only(words.evaluate(into)) if into else None
    if not isinstance(ratio, Proportion) or len(ratio.terms) != 2:
        raise MisfitError("it does not say in what ratio")
    world.state("divides", point, *ends, *ratio.terms)


@predicate("add up", "differ", "exceed")
def _arithmetic(words: Predicate, subjects: Things) -> None:
    things = [*subjects, *(words.take_objects() if words.word == "exceed" else words.take("from"))]
    size = only(words.take("to" if words.word == "add up" else "by"))
    if len(things) < 2 or (words.word != "add up" and len(things) > 2):
        raise MisfitError("it is not clear which are meant")
    terms, dimension = sizes_of(things)
    result = folded("+" if words.word == "add up" else "-", terms)
    compare(
        words.world,
        Value(call("abs", result) if words.word == "differ" else result, dimension),
        "=",
        size,
    )


@predicate("form")
def _forms(words: Predicate, subjects: Things) -> None:
    world, node = words.world, words.object
    words.object, made = None, head_noun(node) if node else None
    if words.patients and isinstance(polygon := words.patients.pop(), Polygon):
        if len(subjects) != 3 or len(polygon.points) != 3:
            raise MisfitError("only a triangle is told by its corners in any order")
        for corner, point in zip(polygon.points, points_in(world, subjects), strict=True):
            world.unify(corner, point)
        return
    if node and made == "angle":
        words.describe(node, [angle_between(world, [*subjects, *words.take("with")])])
    elif (
        node
        and made in SIDES
        and any(len(name_in(n).points) > 2 for n in node.leaves() if n.kind == "NAME")
    ):
        words.evaluate(node)
    elif made == "progression":
        put_in_progression(world, subjects)
    elif node and len(subjects) > 2 and all(map(is_a_point, subjects)):
        words.describe(node, [Name(tuple(points_in(world, subjects)))])
    else:
        raise MisfitError("it is not clear what they form")


@predicate("subtend")
def _subtends(words: Predicate, subjects: Things) -> None:
    world, node, subject = words.world, words.object, only(subjects)
    words.object = None
    if not node or head_noun(node) not in ("angle", "central angle"):
        raise MisfitError("only an angle is subtended")
    at = words.take("at") or [Name((centre(world, only(world.mentioned(Circle))),))]
    vertex = as_point(world, only(at))
    if isinstance(subject, Arc) and world.recall("center", subject.term.args[-1]) == vertex:
        angle = Angle(size_of(subject).term)
    else:
        start, end = drawn(world, as_line(world, subject))
        angle = Angle(call("angle", start, vertex, end), (start, vertex, end))
    words.describe(node, [angle])


@predicate("extend")
def _extends(words: Predicate, subjects: Things) -> Things:
    """ "BC is extended to D" goes on past C. With no point to end at, it may be either way."""
    world, past, ends = words.world, words.take("through"), words.take("to")
    if len(past) not in (0, len(subjects)) or len(ends) not in (0, len(subjects)):
        raise MisfitError("it is not clear which is extended where")
    lines: Things = []
    for at, subject in enumerate(subjects):
        own = [end for end in past if as_point(world, end) in drawn(world, as_line(world, subject))]
        line = extended(world, subject, own if len(own) == 1 else past[at : at + 1])
        if ends:
            line = Line(line.points, Extent.BEYOND)
            put_on(world, as_point(world, ends[at]), line)
        lines.append(line)
    return lines


@predicate("center")
def _centred(words: Predicate, subjects: Things) -> None:
    world = words.world
    for shape, point in paired(world, subjects, words.take("at", "on")):
        if is_a_point(point):
            centre(world, as_shape(world, shape), as_point(world, point))
        else:
            put_on(world, centre(world, as_shape(world, shape)), as_figure(world, point))
