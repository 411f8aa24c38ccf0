"""The noun for a region that lies between two figures."""

from hgrdsl.readers.english.discourse.things import Gap
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.naming import NEEDS_A_FIGURE, as_shape
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun
from hgrdsl.readers.english.semantics.quantities import identity
from hgrdsl.readers.english.semantics.reference import earlier


@noun("region")
def _region(phrase: Phrase) -> Things:
    """One figure must be known to lie within the other."""
    if found := earlier(phrase):
        return found
    world, holders = phrase.world, phrase.take_place("inside") or phrase.take_owners()
    figures = [*holders, *phrase.take_place("outside")] if holders else phrase.take_place("between")
    shapes = [as_shape(world, figure) for figure in figures]
    if len(shapes) == 1 and holders:
        return list(shapes)
    ways = [shapes[::-1]] if holders else [shapes, shapes[::-1]]
    if not any(world.knows("within", *map(identity, way)) for way in ways):
        raise MisfitError(f"{NEEDS_A_FIGURE} which region is meant")
    return [Gap(*shapes)]
