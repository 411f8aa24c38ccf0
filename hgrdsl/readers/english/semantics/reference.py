"""Finds what "the circle", "the larger square" or a bare "the area" refers to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from hgrdsl.readers.english.discourse.things import (
    Circle,
    Ngon,
    Polygon,
    Sector,
    Shape,
    Thing,
    size_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.naming import NEEDS_A_FIGURE, as_shape, polygon_named
from hgrdsl.readers.english.semantics.phrase import ORDINALS, Phrase, Things
from hgrdsl.readers.english.semantics.quantities import identity
from hgrdsl.runtime.ir.terms import Call, Term, call


def earlier(phrase: Phrase) -> Things:
    """What a definite phrase refers back to, or nothing if it brings in something new."""
    world = phrase.world
    said = {phrase.noun, *phrase.everyday_words.split()}
    found = [known.thing for known in world.mentions if said <= known.words]
    is_restricted = (phrase.modifiers or phrase.values) and phrase.determiner != "this"
    if not phrase.is_definite or not found or phrase.labels or is_restricted:
        return []
    for quality in [*phrase.qualities]:
        if having := [thing for thing in found if quality in world.words_for(thing)]:
            found = having
            phrase.take_quality(quality)
    if "new" in phrase.qualities and len(found) == 1:
        raise MisfitError(f"it does not say what the new {phrase.noun} is")
    is_latest = phrase.take_quality("equal", "new", "other") or phrase.determiner == "this"
    if ordinal := phrase.take_quality(*ORDINALS, "original"):
        found = found[ORDINALS.index(ordinal) if ordinal in ORDINALS else 0 :][:1]
    is_several = phrase.is_plural or phrase.determiner == "each"
    if extreme := phrase.take_quality("largest", "smallest"):
        found = the_extreme(world, found, extreme, 1 if not is_several else phrase.count)
    if is_latest and not is_several:
        found = found[-1:]
    if not found or (len(found) > 1 and not is_several) or phrase.count not in (None, len(found)):
        raise MisfitError(f"it is not clear which {phrase.noun} is meant")
    return found


def the_extreme(world: World, things: Sequence[Thing], which: str, count: int | None) -> Things:
    """Any may be the largest, in a world of its own in which the others are no larger."""
    if not count or len(things) <= count:
        raise MisfitError(f"it is not clear which is the {which}")

    def bounds(chosen: Sequence[Thing]) -> list[tuple[Term, ...]]:
        pairs = ((_size(o), _size(c)) for c in chosen for o in things if o not in chosen)
        return [pair if which == "largest" else pair[::-1] for pair in pairs]

    def is_open(chosen: Sequence[Thing]) -> bool:
        return not any(world.knows("<=", large, small) for small, large in bounds(chosen))

    options = list(filter(is_open, combinations(things, count)))
    chosen = world.choose(options, lambda option: Call("or", tuple(map(identity, option))))
    for bound in bounds(chosen):
        world.state("<=", *bound)
    return list(chosen)


def _size(thing: Thing) -> Term:
    if isinstance(thing, Circle):
        return call("radius", thing.name)
    return call("area", thing.term) if isinstance(thing, Polygon) else size_of(thing).term


def owners_of(phrase: Phrase, fits: Callable[[Shape], bool] = lambda shape: True) -> list[Shape]:
    """The figures whose part or measure it is, whether they are said or understood."""
    world = phrase.world
    if owners := [as_shape(world, owner) for owner in phrase.take_owners()]:
        if not all(map(fits, owners)):
            raise MisfitError(f"it has no {phrase.noun}")
        return owners
    shapes: list[Shape] = world.mentioned(Polygon, Ngon, Circle, Sector)
    found = list(filter(fits, shapes))
    if not found:
        ahead = (corners for corners in world.text.polygons if fits(Polygon(corners)))
        found = [polygon_named(world, corners) for corners in list(ahead)[:1]]
    is_named = isinstance(world.topic, Polygon) and not world.is_unnamed(world.topic.points[0])
    if len(found) > 1 and world.topic in found and (is_named or world.knows("setting")):
        return [world.topic]
    if len(found) > 1 and world.is_focus_set and world.focus[0] in found:
        return world.focus
    if len(found) != 1:
        cause = "it is not clear" if found else NEEDS_A_FIGURE
        raise MisfitError(f"{cause} whose {phrase.noun} is meant")
    return found


def has_corners(shape: Shape) -> bool:
    return isinstance(shape, Polygon | Ngon)


def for_each_owner(
    phrase: Phrase, owners: Sequence[Shape], parts: Callable[[Phrase, Shape], Things]
) -> Things:
    if len(owners) == 1:
        return parts(phrase, owners[0])
    found: Things = []
    for owner in owners:
        own = replace(phrase, qualities=[*phrase.qualities], count=None, values=[], is_plural=False)
        found += parts(own, owner)
    phrase.qualities = own.qualities
    return found
