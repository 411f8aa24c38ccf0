"""Nouns for arcs and sectors."""

from hgrdsl.readers.english.discourse.incidence import centre_of
from hgrdsl.readers.english.discourse.things import Arc, Circle, Sector, Shown, points_of
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.circles import circle_called
from hgrdsl.readers.english.semantics.naming import arc_named, as_figure, circle_about, the_circle
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.reference import earlier
from hgrdsl.runtime.ir.terms import Call, call


@noun("arc")
def _arcs(phrase: Phrase) -> Things:
    world, extent = phrase.world, phrase.take_quality("minor", "major")
    owner = next(
        (as_figure(world, one) for one in phrase.take_owners() or phrase.take_place("on")), None
    )
    if isinstance(owner, Sector):
        return [Arc(owner.arc)]
    if owner and not isinstance(owner, Circle | Shown):
        raise MisfitError("only a circle has arcs")
    circle = owner if isinstance(owner, Circle) else None
    if labels := phrase.take_labels():
        return [
            label if isinstance(label, Arc) else arc_named(world, points_of(label), extent, circle)
            for label in labels
        ]
    if found := earlier(phrase) or [
        Arc(s.arc) for s in world.mentioned(Sector) if phrase.is_definite
    ]:
        return found
    arc = Arc(
        _unnamed_arc(world, circle or the_circle(world) or circle_called(world, None), extent)
    )
    world.mention(arc, "arc")
    return [arc]


def _unnamed_arc(world: World, circle: Circle, extent: str) -> Call:
    """It may be more or less than half of the circle."""
    ends = (world.new_name(), world.new_name())
    centre = centre_of(world, circle)
    world.add(*(call("on", end, circle.name) for end in ends))
    world.add(*(call("segment", centre, end) for end in ends))
    extent = extent or world.choose(["minor", "major"], str)
    return Call(f"{extent}_arc", (*ends, circle.name))


@noun("sector")
def _sectors(phrase: Phrase) -> Things:
    world = phrase.world
    if found := earlier(phrase):
        return found
    extent, owners = phrase.take_quality("minor", "major"), phrase.take_owners()
    circle = as_figure(world, only(owners)) if owners else the_circle(world)
    if not isinstance(circle, Circle | None):
        raise MisfitError("only a circle has sectors")
    if names := phrase.take_names(3):
        known = circle and world.recall("center", circle.name)
        centre = known or ("O" if "O" in names[0] else None)
        if centre not in names[0] or len(names) > 1:
            raise MisfitError("it does not say which point is the sector's center")
        ends = tuple(point for point in names[0] if point != centre)
        arc = arc_named(world, ends, extent, circle_about(world, str(centre))).term
    else:
        arc = _unnamed_arc(world, circle or circle_called(world, None), extent)
    world.mention(sector := Sector(arc), "sector", "figure", "region")
    world.attend([sector])
    return [sector]
