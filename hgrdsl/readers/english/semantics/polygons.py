"""Nouns for polygons, and the adjectives that go with them."""

from fractions import Fraction

from hgrdsl.readers.english.discourse.symmetry import turns
from hgrdsl.readers.english.discourse.things import (
    Circle,
    Name,
    Ngon,
    Polygon,
    Thing,
    Unordered,
    Value,
    angle_at,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.formulas import number
from hgrdsl.readers.english.semantics.naming import (
    NEEDS_A_FIGURE,
    as_shape,
    labelled,
    polygon_named,
)
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.quantities import make_equal
from hgrdsl.readers.english.semantics.reference import earlier
from hgrdsl.readers.english.semantics.roles import apex_of, right_corner_of
from hgrdsl.readers.english.semantics.shapes import (
    QUADRILATERALS,
    QUALITIES,
    SIDES,
    inscribe,
    liken,
    one_for_each,
    tell_apart,
)
from hgrdsl.runtime.ir.terms import Call, Term, call

_MOST_UNNAMED_CORNERS = 10


@noun(*SIDES)
def _polygons(phrase: Phrase) -> Things:
    world = phrase.world
    if phrase.noun == "square" and any(word == "of" for word, _ in phrase.complements):
        bases = phrase.take("of")
        return Unordered.like(
            bases, (Value(call("^", size_of(b).term, Fraction(2))) for b in bases)
        )
    if found := earlier(phrase):
        world.attend([as_shape(world, thing) for thing in found])
        return _qualified(phrase, found)
    before, was_focused = world.mentioned(Polygon), world.is_focus_set
    sides = _number_of_sides(phrase)
    labels = phrase.take_labels() or list(phrase.take_tags())
    polygons = [_polygon(phrase, sides, label) for label in one_for_each(phrase, labels)]
    world.is_focus_set = was_focused
    world.attend(polygons)
    found = _qualified(phrase, list(polygons))
    if relation := phrase.take_quality("similar", "congruent"):
        liken(world, relation, found if len(found) > 1 else [*before[-1:], *found])
    _give_dimensions(phrase, found)
    if how := phrase.take_quality("inscribed"):
        for polygon in found:
            circles = phrase.take_owners() or list(world.mentioned(Circle))
            inscribe(world, polygon, as_shape(world, only(circles)))
            world.mention(polygon, how)
    return found


def _number_of_sides(phrase: Phrase) -> Term | None:
    for node in [node for node in phrase.modifiers if node.kind == "sided"]:
        phrase.modifiers.remove(node)
        return number(phrase.world, node.parts[0]).term
    return Fraction(count) if (count := SIDES[phrase.noun]) else None


def _polygon(phrase: Phrase, sides: Term | None, label: Thing | None) -> Polygon | Ngon:
    world, tag = phrase.world, ""
    polygon: Thing
    if isinstance(label, Name) and len(label.points) > 2:
        polygon = polygon_named(world, label.points)
    elif isinstance(label, Ngon):
        polygon = label
    elif label and (known := labelled(world, label)):
        polygon = known
    elif phrase.noun == "figure":
        raise MisfitError(f"{NEEDS_A_FIGURE} what the figure is")
    elif isinstance(label, Name) and len(label.points) == 2:
        raise MisfitError("a polygon needs three corners")
    else:
        polygon, tag = _unnamed(world, sides), str(size_of(label).term) if label else ""
    if not isinstance(polygon, Polygon | Ngon) or (
        isinstance(polygon, Polygon) and sides not in (None, len(polygon.points))
    ):
        raise MisfitError(f"that is no {phrase.noun}")
    if phrase.noun in QUADRILATERALS and isinstance(polygon, Polygon):
        world.state(phrase.noun, *polygon.points)
    world.mention(
        polygon, phrase.noun, "polygon", "figure", *phrase.everyday_words.split(), label=tag
    )
    return polygon


def _unnamed(world: World, sides: Term | None) -> Polygon | Ngon:
    if (
        isinstance(sides, Fraction)
        and sides.denominator == 1
        and 3 <= sides <= _MOST_UNNAMED_CORNERS
    ):
        return polygon_named(world, tuple(world.new_name() for _ in range(int(sides))))
    ngon = Ngon(world.new_name("polygon"))
    if sides is not None:
        world.state("=", call("sides", ngon.name), sides)
    return ngon


def _qualified(phrase: Phrase, polygons: Things) -> Things:
    for quality in sorted({*phrase.qualities} & {*QUALITIES}, key=QUALITIES.index):
        phrase.take_quality(quality)
        for polygon in polygons:
            qualify(phrase.world, polygon, quality)
    tell_apart(phrase, polygons)
    return polygons


def qualify(world: World, polygon: Thing, quality: str) -> None:
    world.mention(polygon, quality)
    if isinstance(polygon, Ngon) and quality in ("regular", "convex", "equiangular"):
        return
    if not isinstance(polygon, Polygon):
        raise MisfitError(f"it cannot be {quality}")
    corners = polygon.points
    is_free = corners in world.interchangeable and not world.is_claiming
    match quality, len(corners):
        case "right", 3 if is_free:
            right_corner_of(world, polygon)
        case "isosceles", 3 if is_free:
            apex_of(world, polygon)
        case "isosceles", 3:
            world.state(quality, *corners)
        case "right" | "acute" | "obtuse" | "scalene", 3:
            world.state(f"{quality}_triangle", *corners)
        case "right" | "isosceles", 4:
            world.state(f"{quality}_trapezoid", *corners)
        case "equilateral" | "regular" | "convex", _:
            world.state(quality, polygon.term)
        case "equiangular", _:
            world.state("convex", polygon.term)
            make_equal(world, [angle_at(*polygon.corner(vertex)) for vertex in corners])
        case "cyclic", count if count > 3:
            world.state("concyclic", *corners)
        case "unit", _ if world.words_for(polygon) & {"square", "equilateral", "regular"}:
            world.state("=", Call("length", corners[:2]), Fraction(1))
        case _:
            raise MisfitError(f"it cannot be {quality}")


def _give_dimensions(phrase: Phrase, polygons: Things) -> None:
    """As in "a 3 by 4 rectangle", "a 30-60-90 triangle" and "a 5-inch square"."""
    world = phrase.world
    for node in [node for node in phrase.modifiers if node.kind == "angle_sizes"]:
        phrase.modifiers.remove(node)
        sizes = [Fraction(part.sense) for part in node.parts]
        for polygon in polygons:
            if not isinstance(polygon, Polygon) or len(polygon.points) != 3:
                raise MisfitError("only a triangle is told by three numbers")
            order = world.choose(list(turns(polygon.points)), lambda way: Call("in order", way))
            for vertex, size in zip(order, sizes, strict=True):
                corner = polygon.corner(str(vertex))
                is_an_angle = sum(sizes) == 180
                world.state(
                    "=", Call("angle", corner) if is_an_angle else Call("length", corner[::2]), size
                )
    if phrase.noun == "square" and len(phrase.values) == 1:
        side = size_of(phrase.values.pop())
        if side.dimension != "length":
            raise MisfitError("that is no side of a square")
        for polygon in polygons:
            assert isinstance(polygon, Polygon)
            world.state("=", Call("length", polygon.points[:2]), side.term)
