"""What polygons and circles share: how they are counted, likened and inscribed."""

from collections.abc import Sequence
from itertools import pairwise

from hgrdsl.readers.english.discourse.incidence import centre_of, placed
from hgrdsl.readers.english.discourse.symmetry import turns
from hgrdsl.readers.english.discourse.things import Circle, Ngon, Polygon, Thing
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.phrase import ORDINALS, Phrase, Things
from hgrdsl.readers.english.semantics.quantities import identity
from hgrdsl.runtime.ir.terms import Call, Term, call

QUADRILATERALS = ("parallelogram", "rectangle", "rhombus", "square", "trapezoid", "kite")
SIDES: dict[str, int | None] = {
    "triangle": 3,
    "quadrilateral": 4,
    **dict.fromkeys(QUADRILATERALS, 4),
    "pentagon": 5,
    "hexagon": 6,
    "heptagon": 7,
    "octagon": 8,
    "nonagon": 9,
    "decagon": 10,
    "dodecagon": 12,
    "polygon": None,
    "figure": None,
}
FIGURE_NOUNS = frozenset({*SIDES, "circle", "semicircle", "sector", "region"})
QUALITIES = (
    *("right", "isosceles", "acute", "obtuse", "scalene", "equilateral", "equiangular", "regular"),
    *("convex", "cyclic", "unit"),
)
_MOST_FIGURES = 8
_TELLING_APART = (*ORDINALS, "new", "original", "other", "largest", "smallest", "distinct")


def how_many(phrase: Phrase) -> int:
    """A list may tell, as in "circles with radii 3 and 4"."""
    lists = (
        len(n.parts)
        for m in phrase.modifiers
        for n in m.descendants()
        if n.kind in ("list", "labels")
    )
    count = phrase.count or (max(len(phrase.values), next(lists, 0)) if phrase.is_plural else 1)
    if not 0 < count <= _MOST_FIGURES:
        raise MisfitError(f"it does not say how many there are, up to {_MOST_FIGURES}")
    return count


def one_for_each(phrase: Phrase, labels: Things) -> Sequence[Thing | None]:
    """The label of each figure that it brings in."""
    return labels or [None] * how_many(phrase)


def tell_apart(phrase: Phrase, figures: Things) -> None:
    """Of a new figure these words say nothing, but they may find it again."""
    while word := phrase.take_quality(*_TELLING_APART):
        if (
            phrase.is_definite
            and word in ("largest", "smallest")
            and not phrase.world.text.has_diagram
        ):
            raise MisfitError(f"it asks for the {word} of all such figures")
        for figure in figures:
            phrase.world.mention(figure, word)


def liken(world: World, relation: str, figures: Things) -> None:
    """Names pair the corners in order. Where there are none, any pairing is possible."""
    if len(figures) < 2:
        raise MisfitError(f"it does not say to what it is {relation}")
    for one, other in pairwise(figures):
        if isinstance(one, Circle) and isinstance(other, Circle) and relation == "congruent":
            world.state("=", call("radius", one.name), call("radius", other.name))
        elif (
            isinstance(one, Polygon)
            and isinstance(other, Polygon)
            and len(one.points) == len(other.points)
        ):
            order: tuple[Term, ...] = other.points
            if world.is_unnamed(one.points[0]) or world.is_unnamed(other.points[0]):
                order = world.choose(list(turns(order)), lambda way: Call("in order", way))
            world.state(relation, one.term, Call(one.term.head, order))
        else:
            raise MisfitError(f"these cannot be {relation}")


def is_a_triangle(shape: Thing) -> bool:
    return isinstance(shape, Polygon) and len(shape.points) == 3


def inscribe(world: World, inner: Thing, outer: Thing) -> None:
    world.note("within", identity(inner), identity(outer))
    match inner, outer:
        case Polygon(corners), Circle(name, is_half=False):
            world.mention(outer, "circumcircle", "circumscribed")
            if len(corners) == 3:
                placed(world, "circumcircle", *corners, label=name)
            else:
                world.add(*(call("on", corner, name) for corner in corners))
                world.note("circumcircle", name, *corners)
            if world.recall("circumcenter", *corners) or world.recall("polygon_center", inner.term):
                centre_of(world, outer, world.recall("polygon_center", inner.term))
        case Circle(name, is_half=False), Polygon(corners):
            world.mention(inner, "incircle", "inscribed")
            if len(corners) == 3:
                placed(world, "incircle", *corners, label=name)
                centre_of(world, inner)
            elif not world.knows("the incircle", name, outer.term):
                world.note("the incircle", name, outer.term)
                _touch_each_side(world, inner, outer)
            for side in outer.sides:
                world.note("touches", name, Call("segment", side))
        case Ngon(name), Circle(circle, is_half=False):
            world.state(
                "=", call("radius", circle), call("regular_radius", name, side_of(world, inner))
            )
        case Circle(circle, is_half=False), Ngon(name):
            world.state(
                "=", call("radius", circle), call("regular_apothem", name, side_of(world, outer))
            )
        case Polygon(), Polygon():
            # Which corner is on which side is for the text to say.
            world.note("inscribed", inner.term, outer.term)
        case _:
            raise MisfitError("it cannot be inscribed in that")


def _touch_each_side(world: World, circle: Circle, polygon: Polygon) -> None:
    world.state("convex", polygon.term)
    centre_of(world, circle, world.recall("polygon_center", polygon.term))
    for start, end in polygon.sides:
        contact = world.new_name()
        world.state("between", start, contact, end)
        world.add(*(call("tangent", corner, contact, circle.name) for corner in (start, end)))


def side_of(world: World, ngon: Ngon) -> str:
    if "regular" not in world.words_for(ngon):
        raise MisfitError("its sides need not be equal")
    if not (side := world.recall("side", ngon.name)):
        world.note("side", side := world.new_name("side"), ngon.name)
    return side
