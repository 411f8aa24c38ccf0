"""Nouns for ladders, and for upright things and their shadows."""

from hgrdsl.readers.english.discourse.meanings import formula
from hgrdsl.readers.english.discourse.things import (
    Angle,
    Line,
    Point,
    Points,
    Thing,
    Value,
    angle_at,
    points_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.heads import head_noun
from hgrdsl.readers.english.semantics.naming import as_point
from hgrdsl.readers.english.semantics.phrase import (
    ORDINALS,
    Phrase,
    Predicate,
    Things,
    noun,
    only,
    predicate,
)
from hgrdsl.readers.english.semantics.quantities import equate
from hgrdsl.readers.english.semantics.reference import earlier
from hgrdsl.readers.english.semantics.shapes import how_many
from hgrdsl.runtime.ir.terms import names_in


def is_of_a_setting(phrase: Phrase) -> bool:
    return not phrase.world.text.nouns.isdisjoint(("ladder", "upright"))


def _ladder(world: World) -> Points:
    """Where the wall meets the ground, and the ladder's top and foot."""
    if "ladder" not in world.text.nouns:
        raise MisfitError("there is no ladder")
    if not world.facts("ladder"):
        world.note("ladder", *(world.new_name() for _ in range(3)))
        world.state("stands", *world.facts("ladder")[0].args)
    return names_in(world.facts("ladder")[0])


@noun("ladder")
def _the_ladder(phrase: Phrase) -> Things:
    world = phrase.world
    if world.facts("a ladder") and not phrase.is_definite:
        raise MisfitError("only one ladder is understood")
    world.note("a ladder")
    _, top, foot = _ladder(world)
    return [Line((foot, top))]


@noun("wall", "ground")
def _wall_or_ground(phrase: Phrase) -> Things:
    """Neither ends where the ladder meets it, so the size of each is an unknown."""
    corner, top, foot = _ladder(phrase.world)
    return [Line((corner, top if phrase.noun == "wall" else foot), size=f"?{phrase.noun} 0")]


@noun("upright")
def _uprights(phrase: Phrase) -> Things:
    world = phrase.world
    if "ladder" in world.text.nouns:
        phrase.noun = "wall"
        return _wall_or_ground(phrase)
    if found := earlier(phrase):
        return found
    phrase.take_quality(*ORDINALS)
    uprights: Things = [Line((world.new_name(), world.new_name())) for _ in range(how_many(phrase))]
    for upright in uprights:
        world.mention(upright, "upright", phrase.everyday_words)
    world.subjects = uprights if uprights[1:] else world.subjects
    return uprights


def gap_between_uprights(world: World, one: Thing, other: Thing) -> Line | None:
    lines = [t for t in (one, other) if isinstance(t, Line) and "upright" in world.words_for(t)]
    if len(lines) != 2:
        return None
    world.state("side_by_side", *lines[0].points, *lines[1].points)
    return Line((lines[0].points[0], lines[1].points[0]))


@noun("top", "bottom")
def end_of(phrase: Phrase) -> Things:
    world, owners = phrase.world, phrase.take_owners()
    lines = [Line(_ladder(world)[:0:-1])] if world.facts("ladder") else world.mentioned(Line)
    ends: Things = []
    for owner in owners or [only(lines)]:
        if not isinstance(owner, Line) or (owner.size and phrase.noun == "top"):
            raise MisfitError(f"it has no {phrase.noun}")
        ends.append(Point(owner.points[phrase.noun == "top"]))
    return ends


def height_of(phrase: Phrase) -> Things:
    world, owners = phrase.world, phrase.take_owners()
    if world.facts("ladder") and not owners:
        return [Line(_ladder(world)[:2])]
    uprights = owners or [only(world.mentioned(Line))]
    if any("upright" not in world.words_for(upright) for upright in uprights):
        raise MisfitError("it has no height")
    return uprights


@noun("shadow")
def _shadows(phrase: Phrase) -> Things:
    world = phrase.world
    uprights = [thing for thing in world.mentioned(Line) if "upright" in world.words_for(thing)]
    upright = only(phrase.take_owners() or uprights[-1 if not phrase.is_definite else 0 :])
    if not isinstance(upright, Line) or upright not in uprights:
        raise MisfitError("it casts no shadow")
    if not (tip := world.recall("shadow", *upright.points)):
        tip = world.new_name()
        world.state("stands", *upright.points, tip)
        for other in world.facts("shadow")[:1]:
            world.state("in_one_light", *upright.points, tip, *other.args[1:], other.args[0])
        world.note("shadow", tip, *upright.points)
    return [Line((upright.points[0], tip))]


@noun("angle of elevation")
def _elevation(phrase: Phrase) -> Things:
    """From a point on the ground. That of the sun is the one from the tip of a shadow."""
    world = phrase.world
    target = phrase.take_node("of", "to")
    if target and [leaf.sense for leaf in target.leaves()][-1] == "sun":
        tip, base, top = names_in(only(world.facts("shadow")[:1]))
        return [angle_at(base, tip, top)]
    seen = only(phrase.evaluate(target)) if target else None
    uprights = [line for line in world.mentioned(Line) if "upright" in world.words_for(line)]
    upright = only([u for u in uprights if seen in (None, u, Point(u.points[1]))])
    assert isinstance(upright, Line)
    place = as_point(world, only(phrase.take("from") or world.mentioned(Point)))
    world.state("stands", *upright.points, place)
    return [angle_at(upright.points[0], place, upright.points[1])]


@noun("angle of depression")
def _depression(phrase: Phrase) -> Things:
    """From the top of something upright, to a point on the ground."""
    world = phrase.world
    eye = only(phrase.take("from") or [Point(only(world.mentioned(Line)).points[1])])
    uprights = [line for line in world.mentioned(Line) if "upright" in world.words_for(line)]
    base, top = only([u for u in uprights if eye == Point(u.points[1])]).points
    place = as_point(world, only(phrase.take("of", "to")))
    world.state("stands", base, top, place)
    return [Angle(formula("depression", base, top, place))]


@predicate("cast")
def _casts(words: Predicate, subjects: Things) -> None:
    node, words.object = words.object, None
    if not node or head_noun(node) != "shadow":
        raise MisfitError("only a shadow is cast")
    words.describe(node, owners=subjects)


@predicate("lean")
def _leans(words: Predicate, subjects: Things) -> None:
    corner, top, foot = _ladder(words.world)
    support = only(words.take("against", "on"))
    if subjects not in ([Line((foot, top))], [Point(top)]) or points_of(support) != (
        corner,
        top,
    ):
        raise MisfitError("only a ladder leans, and only on a wall")


@predicate("reach")
def _reaches(words: Predicate, subjects: Things) -> None:
    """As in "reaches 12 feet up the wall", and "reaches a height of 12 feet"."""
    corner, top, foot = _ladder(words.world)
    if subjects not in ([Line((foot, top))], [Point(top)]):
        raise MisfitError("only a ladder reaches")
    height, wall = only(words.take_objects("to")), words.take("up", "on")
    if isinstance(height, Value) and [points_of(w) for w in wall] == [(corner, top)]:
        equate(words.world, [Line((corner, top))], [height])
    elif height not in (Line((corner, top)), Point(top)):
        raise MisfitError("it does not say how high it reaches")
