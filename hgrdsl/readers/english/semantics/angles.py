"""Nouns for angles."""

from fractions import Fraction

from hgrdsl.readers.english.discourse.incidence import centre_of, drawn, points_on, put_on
from hgrdsl.readers.english.discourse.meanings import formula
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Arc,
    Circle,
    Dimension,
    Extent,
    Name,
    Ngon,
    Point,
    Polygon,
    Sector,
    Shape,
    Thing,
    Unordered,
    Value,
    angle_at,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.circles import implied_circle
from hgrdsl.readers.english.semantics.naming import angle_named, as_figure, as_line, the_circle
from hgrdsl.readers.english.semantics.phrase import ORDINALS, Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.reference import for_each_owner, owners_of
from hgrdsl.readers.english.semantics.roles import apex_of, base_of, right_corner_of
from hgrdsl.readers.english.semantics.selection import select
from hgrdsl.readers.english.semantics.shapes import how_many
from hgrdsl.runtime.ir.terms import Term, call


@noun(
    "angle",
    "exterior angle",
    "base angle",
    "vertex angle",
    "inscribed angle",
    "central angle",
    "included angle",
)
def _angles(phrase: Phrase) -> Things:
    world, kind = phrase.world, phrase.take_quality("right", "acute", "obtuse")
    is_a_feature = bool(phrase.owners) or phrase.determiner == "a"
    labels = (
        phrase.take_labels()
        or list(() if is_a_feature else phrase.take_tags())
        or phrase.take("at")
    )
    is_ownerless = not (phrase.owners or phrase.complements)
    angles: Things
    if labels:
        phrase.take_quality(*ORDINALS, "other")
        phrase.take("at" if world.text.has_diagram else "")
        owners = [as_figure(world, owner) for owner in phrase.take_owners() or phrase.take("in")]
        named = [_named_angle(phrase, label, owners) for label in labels]
        is_reflex = phrase.take_quality("reflex")
        angles = [Angle(formula("reflex", one.size)) if is_reflex else one for one in named]
    elif arms := phrase.take("between") or _formed_by(phrase):
        angles = [angle_between(world, arms)]
    elif phrase.noun == "central angle":
        angles = [
            _central_angle(
                world, only(phrase.take_owners() or world.mentioned(Sector) or owners_of(phrase))
            )
        ]
    elif phrase.noun == "included angle":
        phrase.take_owners()
        angles = [angle_between(world, world.last_parts)]
    elif is_ownerless and not phrase.is_definite and kind == "right":
        return [Value(formula("right_angle", Fraction(1)), Dimension.ANGLE)]
    elif is_ownerless and (found := world.mentioned(Angle)):
        angles = select(phrase, found)
    elif is_ownerless and not (
        phrase.is_definite or world.mentioned(Polygon, Ngon) or world.text.polygons
    ):
        angles = Unordered(Angle(world.new_name("angle")) for _ in range(how_many(phrase)))
        for angle in angles:
            world.mention(angle, "angle")
    else:
        phrase.complements = [("of" if word == "in" else word, n) for word, n in phrase.complements]
        angles = for_each_owner(
            phrase, owners_of(phrase, _has_angles), lambda p, s: _unnamed_angles(p, s, kind)
        )
    for angle in angles if kind else ():
        assert isinstance(angle, Angle)
        world.state(kind, angle.size)
    return angles


def _has_angles(shape: Shape) -> bool:
    return isinstance(shape, Polygon | Ngon | Sector)


def _formed_by(phrase: Phrase) -> Things:
    for node in phrase.modifiers:
        if [leaf.sense for leaf in node.leaves()][:2] == ["form", "by"] and len(node.parts) == 2:
            phrase.modifiers.remove(node)
            return phrase.evaluate(node.parts[1].parts[1])
    return []


def _named_angle(phrase: Phrase, label: Thing, owners: Things) -> Angle:
    world, polygon = phrase.world, next((o for o in owners if isinstance(o, Polygon)), None)
    label = Name((label.name,)) if isinstance(label, Point) else label
    if (
        polygon
        and isinstance(label, Name)
        and label.points[0] in polygon.points
        and not label.points[1:]
    ):
        angle = angle_at(*polygon.corner(label.points[0]))
    else:
        angle = label if isinstance(label, Angle) else angle_named(world, label)
    is_by_vertex = isinstance(label, Name) and len(label.points) == 1
    if phrase.noun == "exterior angle" and is_by_vertex:
        return Angle(formula("supplement", angle.size))
    if phrase.noun in ("vertex angle", "base angle") and angle.points:
        triangle = Polygon(angle.points)
        apex_of(
            world,
            triangle,
            angle.points[1:2] if phrase.noun == "vertex angle" else angle.points[::2],
        )
    if phrase.noun in ("inscribed angle", "central angle") and not world.text.has_diagram:
        circle = the_circle(world) if world.mentioned(Circle) else implied_circle(world)
        if not circle or not angle.points:
            raise MisfitError("it does not say which circle is meant")
        for point in angle.points[:: 2 if phrase.noun == "central angle" else 1]:
            put_on(world, point, circle)
        if phrase.noun == "central angle":
            centre_of(world, circle, angle.points[1])
    return angle


def angle_between(world: World, arms: Things) -> Angle:
    """Two segments with a common end make one angle. Other lines make two: the less is meant."""
    if len(arms) != 2:
        raise MisfitError("an angle has two arms")
    lines = [as_line(world, arm) for arm in arms]
    one, other = (drawn(world, line) for line in lines)
    shared = {*one} & {*other}
    if len(shared) == 1 and all(line.extent is not Extent.LINE for line in lines):
        return angle_at(*({*one} - shared), *shared, *({*other} - shared))
    if len(crossing := points_on(world, lines[0]) & points_on(world, lines[1])) != 1:
        raise MisfitError("it does not say where they meet")
    ends = [sorted({*line} - crossing)[0] for line in (one, other)]
    size = angle_at(ends[0], *crossing, ends[1]).size
    least = world.choose([size, formula("supplement", size)], repr)
    world.state("<=", least, Fraction(90))
    return Angle(least)


def _central_angle(world: World, owner: Thing) -> Angle:
    match as_figure(world, owner):
        case Sector(arc) | Arc(arc):
            return Angle(call("measure", arc))
        case Ngon() | Polygon() as polygon if world.words_for(polygon) & {"regular", "square"}:
            return Angle(call("regular_exterior_angle", counted(world, polygon)))
    raise MisfitError("it has no central angle")


def counted(world: World, polygon: Polygon | Ngon) -> Term:
    """What stands for it in a measure that needs only its number of sides."""
    if isinstance(polygon, Ngon):
        return polygon.name
    if not (name := world.recall("counted", polygon.term)):
        world.note("counted", name := world.new_name("polygon"), polygon.term)
        world.state("=", call("sides", name), Fraction(len(polygon.points)))
    return name


def _unnamed_angles(phrase: Phrase, owner: Shape, kind: str) -> Things:
    world, is_exterior = phrase.world, phrase.noun == "exterior angle"
    if isinstance(owner, Sector):
        return [_central_angle(world, owner)]
    if isinstance(owner, Ngon):
        return _angles_of_an_ngon(phrase, owner)
    assert isinstance(owner, Polygon)
    vertices = list(owner.points)
    if phrase.noun in ("base angle", "vertex angle"):
        base = base_of(world, owner)
        vertices = [p for p in vertices if (p in base) == (phrase.noun == "base angle")]
    elif len(vertices) == 3 and "right" in world.words_for(owner) and kind:
        right = right_corner_of(world, owner)
        vertices = [p for p in vertices if (p == right) == (kind == "right")]
    if opposite := phrase.take_place("opposite"):
        sides = [world.names(as_line(world, side).points) for side in opposite]
        vertices = [p for side in sides for p in vertices if p not in side]
        if len(vertices) != len(sides):
            raise MisfitError("no one angle is opposite it")
        return [angle_at(*owner.corner(vertex)) for vertex in vertices]
    corners = map(owner.corner, vertices)
    if is_exterior:
        world.state("convex", owner.term)
    return select(
        phrase,
        [Angle(formula("exterior_angle", *c)) if is_exterior else angle_at(*c) for c in corners],
    )


def _angles_of_an_ngon(phrase: Phrase, ngon: Ngon) -> Things:
    """One stands for all, if they are equal or are all being given one size."""
    which = "exterior" if phrase.noun == "exterior angle" else "interior"
    is_regular = bool(phrase.world.words_for(ngon) & {"regular", "equiangular"})
    is_of_all = phrase.determiner == "each" or (phrase.is_plural and len(phrase.values) == 1)
    if phrase.count not in (None, 1) or not (
        is_regular or (not phrase.pick and (is_of_all or phrase.is_plural))
    ):
        raise MisfitError("its angles need not be equal")
    phrase.pick = None
    angles = Unordered(
        [Angle(call(f"regular_{which}_angle", ngon.name))] * (is_regular or is_of_all)
    )
    is_inner = which == "interior"
    angles.total = (
        call("interior_angle_sum", ngon.name)
        if is_inner
        else formula("exterior_angle_sum", ngon.name)
    )
    return angles
