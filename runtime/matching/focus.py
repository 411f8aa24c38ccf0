"""Chooses the points on which theorems are matched, so that work follows what the target needs.

A small figure is taken whole. A large one is taken from the target outwards, twice as much each
time that nothing more follows.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, zip_longest

from hgrdsl.runtime.hologram.figures import points_of
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.quantities import UNKNOWN
from hgrdsl.runtime.ir.terms import names_in

FIRST_FOCUS = 12
_OF_WHOLE_LINES = ("point", "parallel", "perpendicular")


def points_by_relevance(hologram: Hologram) -> list[int]:
    """Points that merely lie inside one line, with nothing said of them, are left out."""
    lines, numbers = hologram.facts.lines, hologram.numbers
    said = [
        [numbers[name] for name in names_in(statement) if name in numbers]
        for statement in (hologram.target or "", *hologram.comparisons)
    ]
    measured = {point for points in said for point in points}
    related = [row for relation, row, _ in hologram.facts.log if relation not in _OF_WHOLE_LINES]
    wanted = measured | points_of(tuple(related))
    wanted.update(end for line in lines.points.values() for end in (line[0], line[-1]))
    crossings = Counter(point for line in lines.points.values() for point in line)
    points = [row[0] for row in hologram.facts.table("point").rows]
    points = [p for p in points if p in wanted or crossings[p] != 1 or not lines.is_ordered(p)]
    if len(points) <= FIRST_FOCUS:
        return points

    nearest = _by_distance(hologram, points, said)
    # The lines of two measures may cross far from both, and tie them together there.
    bearing = Counter(
        p for line in lines.points.values() if len(measured & {*line}) > 1 for p in line
    )
    centres = {row[0] for row in hologram.facts.table("center").rows}
    orders = (
        [point for point in nearest if point in measured or point in centres],
        sorted(nearest, key=lambda point: -bearing[point]),
        nearest,
    )
    merged = chain(said[0], *zip_longest(*orders))
    return [point for point in dict.fromkeys(merged) if point in points]


def _by_distance(hologram: Hologram, points: list[int], said: list[list[int]]) -> list[int]:
    """Breadth first from the target, along segments and through the givens."""
    algebra, meanings = hologram.algebra.linear, hologram.quantities.meanings
    groups: list[Sequence[int]] = [
        *said,
        *(pair for line in hologram.facts.lines.points.values() for pair in pairwise(line)),
    ]
    near: dict[int, list[int]] = {}
    for group in groups:
        for point in group:
            near.setdefault(point, []).extend(group)
    # An unknown in the target stands where the measures are that depend on it.
    free = algebra.free_variables({tuple(hologram.sought()): 1})
    sought = [
        quantity.of
        for variable, quantity in meanings.items()
        if quantity.kind != UNKNOWN and free & algebra.free_variables({(variable,): 1})
    ]
    order = dict.fromkeys([*said[0], *sorted(points_of(tuple(sought)))])
    ring = list(order)
    while ring:
        ring = [*dict.fromkeys(p for point in ring for p in near.get(point, ()) if p not in order)]
        order |= dict.fromkeys(ring)
    return [point for point in order | dict.fromkeys(points) if point in points]
