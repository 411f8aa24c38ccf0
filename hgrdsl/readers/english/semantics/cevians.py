"""Nouns for the altitudes, medians and bisectors of a polygon."""

from collections.abc import Sequence
from dataclasses import replace

from hgrdsl.readers.english.discourse.incidence import drawn, placed, points_on
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Extent,
    Line,
    Name,
    Points,
    Polygon,
    Shape,
    Thing,
    angle_at,
    segment,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.naming import as_angle, as_line, as_point
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.reference import for_each_owner, owners_of
from hgrdsl.readers.english.semantics.roles import base_of, bases_of, corresponding_base
from hgrdsl.readers.english.semantics.selection import select
from hgrdsl.readers.english.semantics.settings import height_of, is_of_a_setting
from hgrdsl.runtime.ir.terms import call


@noun("altitude", "height", "median", "midsegment", "bisector")
def _cevians(phrase: Phrase) -> Things:
    world = phrase.world
    if phrase.noun == "height" and is_of_a_setting(phrase):
        return height_of(phrase)
    side = phrase.take_quality("external", "internal")
    owners = phrase.take_owners() or (phrase.take("at") if phrase.noun == "bisector" else [])
    if phrase.noun == "bisector" and owners and (side == "external" or _are_angles(owners)):
        return _bisectors(phrase, [as_angle(world, owner) for owner in owners], side == "external")
    phrase.owners, names = owners, phrase.take_names(2)
    starts = [_vertex(world, thing) for thing in phrase.take("from", "through")]
    bases = [as_line(world, thing) for thing in phrase.take("to", "on")]

    def fits(shape: Shape) -> bool:
        if not isinstance(shape, Polygon):
            return False
        corners = {*world.names(shape.points)}
        is_a_midline = phrase.noun == "midsegment" or (phrase.noun == "median" and len(corners) > 3)
        has_ends = is_a_midline or phrase.noun == "height" or all(corners & {*n} for n in names)
        return has_ends and {*starts, *(p for b in bases for p in world.names(b.points))} <= corners

    def lines(own: Phrase, owner: Shape) -> Things:
        assert isinstance(owner, Polygon)
        return _of_a_polygon(own, owner, names, starts, bases)

    if names[1:] and not (owners or starts or bases or any(map(fits, world.mentioned(Polygon)))):
        # Each is of its own triangle.
        each = (replace(phrase, labels=[Name(ends)], count=None) for ends in names)
        return [line for own in each for line in _cevians(own)]

    return for_each_owner(phrase, owners_of(phrase, fits), lines)


def _are_angles(things: Things) -> bool:
    return all(isinstance(t, Angle) or (isinstance(t, Name) and len(t.points) == 1) for t in things)


def _vertex(world: World, thing: Thing) -> str:
    return thing.points[1] if isinstance(thing, Angle) and thing.points else as_point(world, thing)


def _bisectors(phrase: Phrase, angles: Sequence[Angle], is_external: bool) -> Things:
    world, names = phrase.world, phrase.take_names(2)
    if names and len(names) != len(angles):
        raise MisfitError("each angle needs its own bisector")
    lines: Things = []
    for at, angle in enumerate(angles):
        if not angle.points:
            raise MisfitError("it is not known where the angle is")
        ends = names[at] if names else (angle.points[1], world.loose_point())
        lines.append(bisect_angle(world, Line(ends, Extent.UNSAID), angle, is_external))
    return lines


def bisect_angle(world: World, line: Line, angle: Angle, is_external: bool = False) -> Line:
    ends, vertex = drawn(world, line), world.name(angle.points[1])
    if vertex not in ends:
        raise MisfitError("the bisector must begin at the angle's vertex")
    (toward,) = {*ends} - {vertex}
    world.state("external_bisector" if is_external else "bisects", toward, *angle.points)
    return Line((vertex, toward), Extent.LINE if is_external else Extent.RAY)


def _of_a_polygon(
    phrase: Phrase, polygon: Polygon, names: Sequence[Points], starts: list[str], bases: list[Line]
) -> Things:
    world, corners = phrase.world, phrase.world.names(polygon.points)
    is_corresponding = phrase.take_quality("corresponding")
    if (
        is_corresponding
        and not (bases or starts or names)
        and (base := corresponding_base(world, polygon))
    ):
        bases = [Line(base)]
    is_upright = phrase.noun in ("altitude", "height")
    if phrase.noun == "midsegment" or (phrase.noun == "median" and len(corners) == 4):
        return [_midsegment(world, polygon, ends) for ends in names or [()]]
    if len(corners) != 3 and not (
        is_upright
        and world.words_for(polygon) & {"trapezoid", "parallelogram", "rhombus", "rectangle"}
    ):
        raise MisfitError(f"it has no {phrase.noun}")
    said = [world.names(base.points) for base in bases]
    if (
        phrase.noun == "bisector"
        and names[1:]
        and (met := set.intersection(*map(set, names)) - {*corners})
    ):
        # Bisectors that share an end stop where they meet, short of the sides.
        vertices = (only([p for p in ends if p in corners]) for ends in names)
        return [
            bisect_angle(world, Line((v, *met)), angle_at(*polygon.corner(v))) for v in vertices
        ]
    if names:
        return [
            _named(phrase, polygon, ends, said[at : at + 1] if len(said) > 1 else said, starts)
            for at, ends in enumerate(names)
        ]
    if not (said or starts) and (
        "trapezoid" in world.words_for(polygon)
        or (
            is_upright
            and not phrase.is_plural
            and not phrase.qualities
            and not phrase.pick
            and (phrase.is_definite or phrase.noun == "height" or is_corresponding)
        )
    ):
        said = [base_of(world, polygon)]
    pairs = [
        (v, b)
        for b in said or polygon.sides[: 3 if len(corners) == 3 else 2]
        for v in _facing(corners, b, starts)
    ]
    pairs.sort(key=lambda pair: starts.index(pair[0]) if starts else 0)
    lines = [_cevian(world, phrase.noun, vertex, base) for vertex, base in pairs]
    if is_corresponding and not said and is_upright:
        raise MisfitError("it is not clear which is the corresponding one")
    chosen = list[Thing](lines) if (said or starts) and lines else select(phrase, lines)
    for line in chosen if not is_upright else ():
        drawn(world, as_line(world, line))
    return chosen


def _facing(corners: Points, base: Points, starts: list[str]) -> list[str]:
    return [p for p in corners if p not in base and (not starts or p in starts)][:1]


def _cevian(world: World, noun: str, vertex: str, base: Points) -> Line:
    foot = world.new_name()
    if noun in ("altitude", "height"):
        size = call("distance", vertex, segment(base))
        return Line((vertex, foot), Extent.LINE, size, (call("foot", foot, vertex, *base),), base)
    fact = (
        call("midpoint", foot, *base)
        if noun == "median"
        else call("bisector_foot", foot, vertex, *sorted(base))
    )
    return Line((vertex, foot), Extent.RAY, None, (fact,), base)


def _named(
    phrase: Phrase, polygon: Polygon, ends: Points, bases: list[Points], starts: list[str]
) -> Line:
    world, corners = phrase.world, phrase.world.names(polygon.points)
    vertex, foot = ends if ends[0] in corners else ends[::-1]
    if (
        vertex not in corners
        or (starts and vertex not in starts)
        or (foot in corners and phrase.noun != "altitude")
    ):
        raise MisfitError(f"that is no {phrase.noun}")
    sides = [side for side in bases or map(world.names, polygon.sides) if vertex not in side]
    holding = [side for side in sides if foot in points_on(world, Line(side))]
    if "trapezoid" in world.words_for(polygon) and len(holding or sides) > 1:
        sides = [side for side in bases_of(world, polygon) if vertex not in side]
    base = world.choose(holding or sides, segment)
    if foot in base:
        world.state("perpendicular", segment(ends), segment(base))
        return Line(ends, Extent.LINE)
    line = _cevian(world, phrase.noun, vertex, base)
    (fact,) = line.pending
    placed(world, fact.head, *fact.args[1:], label=foot)
    return Line((vertex, foot), line.extent)


def _midsegment(world: World, polygon: Polygon, ends: Points) -> Line:
    sides = polygon.sides
    if len(sides) == 4:
        bases = bases_of(world, polygon)
        sides = [side for side in sides if side not in bases]
    options = [(one, other) for one in sides for other in sides if one != other]
    for at, end in enumerate(ends):
        options = [o for o in options if end in points_on(world, Line(o[at]))] or options
    pair = world.choose(options, lambda option: call("in order", *map(segment, option)))
    labels = ends or (None, None)
    return Line(
        tuple(
            placed(world, "midpoint", *side, label=end)
            for side, end in zip(pair, labels, strict=True)
        )
    )
