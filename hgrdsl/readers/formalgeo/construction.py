"""The clauses that lay out the figure: `Collinear`, `Cocircular` and `Shape`."""

from collections.abc import Callable, Sequence
from itertools import combinations

from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formalgeo.arguments import Run, corners, distinct, letters
from hgrdsl.readers.formalgeo.context import Context
from hgrdsl.readers.formalgeo.faces import Edge, Walk, edges_along
from hgrdsl.runtime.ir.terms import Call


def collinear(clause: Call, context: Context) -> None:
    points = distinct(letters(clause.args[0]))
    if len(clause.args) > 1 or len(points) < 2:
        raise FormError("`Collinear` is written `Collinear(AMB)`")
    context.line(points)
    if len(points) == 2:
        context.state("segment", *points)


def cocircular(clause: Call, context: Context) -> None:
    letter, *rest = map(letters, clause.args)
    if len(letter) > 1 or len(rest) > 1:
        raise FormError("`Cocircular` is written `Cocircular(O,ABC)`")
    circle, rim = context.circle(letter), distinct("".join(rest))
    context.rims[letter] = max(context.rims.get(letter, ""), rim, key=len)
    for point in rim:
        context.state("on", point, circle)
    for triple in map("".join, combinations(rim, 3)):
        if context.orientations.is_straight(triple):  # no slip in an order, so it must clash
            context.state("counterclockwise", *triple)
        else:
            context.counterclockwise(triple)


def sides_of_shape(clause: Call) -> list[Run]:
    """Segments and arcs, or else a single point."""
    sides = list(map(letters, clause.args))
    for side in sides:
        if len(side) not in (2, 3) and not len(sides) == len(side) == 1:
            raise FormError(f"`{side}` is neither a segment such as `AB` nor an arc such as `OAB`")
        distinct(side[-2:])
    return sides


def shape(clause: Call, context: Context) -> None:
    sides = sides_of_shape(clause)
    if len(sides[0]) == 1:
        context.state("point", sides[0])
        return
    for side in sides:
        if len(side) == 2:
            context.state("segment", *sorted(side))
        elif not set(side[1:]) <= set(context.rims.get(side[0], "")):
            context.warn(f"no `Cocircular` has the arc {side}")
    chains = [edges for start in sides[0][-2:] if (edges := _chained(sides, start, context))]
    if not chains:
        context.warn("the sides do not follow on from each other, so they are only drawn")
    elif len(chains) == 1:  # one arc, or two with the same ends, can be walked either way
        context.walks.append(walk := Walk(chains[0], context.clause))
        _state_polygon(walk, context)


def _chained(sides: Sequence[Run], start: str, context: Context) -> tuple[Edge, ...]:
    """The sides as a walk from this point, if they are one. An arc may be walked backwards."""
    edges: list[Edge] = []
    for side in sides:
        if len(side) == 3 and start in side[1:]:
            edges.append(Edge(start, side[1:].replace(start, ""), side))
        elif len(side) == 2 and start == side[0]:
            edges += edges_along(context.orientations.path(*side))
        else:
            return ()
        start = edges[-1].end
    return tuple(edges)


def _state_polygon(walk: Walk, context: Context) -> None:
    ring = "".join(edge.start for edge in walk.edges)
    is_simple = len(set(ring)) == len(ring) > 2
    if walk.is_closed and is_simple and not any(edge.arc for edge in walk.edges):
        bends = [
            triple[1] for triple in corners(ring) if not context.orientations.is_straight(triple)
        ]
        if len(bends) > 2:
            polygon("".join(bends), context)


def polygon(ring: Run, context: Context) -> Call:
    """States a polygon, which FormalGeo always names counterclockwise."""
    figure = Call("triangle" if len(ring) == 3 else "polygon", tuple(ring))
    context.state(figure.head, *ring)
    if len(ring) == 3:
        context.counterclockwise(ring)
    return figure


CONSTRUCTIONS: dict[str, Callable[[Call, Context], None]] = {
    "Collinear": collinear,
    "Cocircular": cocircular,
    "Shape": shape,
}
